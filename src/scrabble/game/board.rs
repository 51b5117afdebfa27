//! The board: its squares, the rows and columns that words run along, and the tiles on it.

use std::fmt;
use std::ops::{Index, IndexMut};

use itertools::iproduct;

use crate::scrabble::tiles::{BOARD_SIZE, Tile, Word};

/// A square of the board. Rows and columns are counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    pub row: usize,
    pub column: usize,
}

impl Square {
    pub const CENTRE: Self = Self {
        row: BOARD_SIZE / 2,
        column: BOARD_SIZE / 2,
    };

    /// Yields every square, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        iproduct!(0..BOARD_SIZE, 0..BOARD_SIZE).map(|(row, column)| Self { row, column })
    }

    pub fn column_name(self) -> char {
        char::from(b'A' + self.column as u8)
    }
}

/// Writes the column's letter and then the row's number, as in `H8`.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.column_name(), self.row + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Across,
    Down,
}

/// A row read across, or a column read down. Code that works on lanes serves both directions.
///
/// The rows are numbered from 0 to 14, and the columns from 15 to 29. A square's *offset* in a lane
/// is its distance from the lane's first square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lane(u8);

impl Lane {
    pub const COUNT: usize = 2 * BOARD_SIZE;

    fn row(row: usize) -> Self {
        Self(row as u8)
    }

    fn column(column: usize) -> Self {
        Self((BOARD_SIZE + column) as u8)
    }

    /// Yields the rows and then the columns.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// Makes an array with a value for each lane, to be indexed by [`Lane::index`].
    pub fn map_all<T>(mut value: impl FnMut(Self) -> T) -> [T; Self::COUNT] {
        std::array::from_fn(|index| value(Self(index as u8)))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn direction(self) -> Direction {
        if self.index() < BOARD_SIZE {
            Direction::Across
        } else {
            Direction::Down
        }
    }

    pub fn square(self, offset: usize) -> Square {
        match self.direction() {
            Direction::Across => Square {
                row: self.index(),
                column: offset,
            },
            Direction::Down => Square {
                row: offset,
                column: self.index() - BOARD_SIZE,
            },
        }
    }

    /// The other lane through the square at `offset`, and that square's offset in it.
    pub fn crossing(self, offset: usize) -> (Self, usize) {
        match self.direction() {
            Direction::Across => (Self::column(offset), self.index()),
            Direction::Down => (Self::row(offset), self.index() - BOARD_SIZE),
        }
    }
}

/// Where a word starts, and which way it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Start {
    pub lane: Lane,
    offset: u8,
}

impl Start {
    pub fn new(lane: Lane, offset: usize) -> Self {
        Self {
            lane,
            offset: offset as u8,
        }
    }

    pub fn of(square: Square, direction: Direction) -> Self {
        match direction {
            Direction::Across => Self::new(Lane::row(square.row), square.column),
            Direction::Down => Self::new(Lane::column(square.column), square.row),
        }
    }

    /// The square as a place in its row, and as one in its column.
    pub fn both_of(square: Square) -> [Self; 2] {
        [Direction::Across, Direction::Down].map(|direction| Self::of(square, direction))
    }

    /// The same square, in another `direction` if one is given.
    pub fn turned(self, direction: Option<Direction>) -> Self {
        direction.map_or(self, |direction| Self::of(self.square(), direction))
    }

    pub fn offset(self) -> usize {
        self.offset.into()
    }

    pub fn square(self) -> Square {
        self.lane.square(self.offset())
    }
}

/// Writes the players' notation, in which `8G` runs across and `G8` runs down.
impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let square = self.square();
        match self.lane.direction() {
            Direction::Across => write!(f, "{}{}", square.row + 1, square.column_name()),
            Direction::Down => square.fmt(f),
        }
    }
}

/// A bit for each offset of a lane at which `test` holds.
pub(super) fn mask_of<T>(lane: &[T; BOARD_SIZE], test: impl Fn(&T) -> bool) -> u16 {
    let bits = lane.iter().enumerate();
    bits.fold(0, |mask, (offset, item)| {
        mask | u16::from(test(item)) << offset
    })
}

/// Yields the offsets of a lane that `mask` has a bit for, from the first on.
pub(super) fn offsets_in(mask: u16) -> impl Iterator<Item = usize> {
    let mut mask = mask & ((1 << BOARD_SIZE) - 1);
    std::iter::from_fn(move || {
        let first = mask.trailing_zeros() as usize;
        mask &= mask.checked_sub(1)?;
        Some(first)
    })
}

/// The tiles of one row or column. An empty square is `None`.
pub type Row = [Option<Tile>; BOARD_SIZE];

/// The tiles on the board, row by row. It may hold any tiles, even ones that no game could reach.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board(pub [Row; BOARD_SIZE]);

impl Board {
    /// Yields every tile with its square, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Square, Tile)> {
        self.0.iter().enumerate().flat_map(|(row, tiles)| {
            let columns = offsets_in(mask_of(tiles, Option::is_some));
            columns.filter_map(move |column| Some((Square { row, column }, tiles[column]?)))
        })
    }

    pub fn lane(&self, lane: Lane) -> Row {
        let Square { row, column } = lane.square(0);
        match lane.direction() {
            Direction::Across => self.0[row],
            Direction::Down => self.0.each_ref().map(|row| row[column]),
        }
    }

    /// The first tile that no chain of tiles joins to the centre.
    pub fn stray_tile(&self) -> Option<Square> {
        // This is a flood fill from the centre, with a bit for each square of a row.
        let tiles = self.0.each_ref().map(|row| mask_of(row, Option::is_some));
        let mut reached = [0; BOARD_SIZE];
        let Square { row, column } = Square::CENTRE;
        reached[row] = tiles[row] & 1 << column;
        loop {
            let before = reached;
            for row in 0..BOARD_SIZE {
                let above = reached[row.saturating_sub(1)];
                let below = reached[(row + 1).min(BOARD_SIZE - 1)];
                reached[row] |=
                    tiles[row] & (above | below | reached[row] << 1 | reached[row] >> 1);
            }
            if reached == before {
                break;
            }
        }
        (0..BOARD_SIZE).find_map(|row| {
            let column = offsets_in(tiles[row] & !reached[row]).next()?;
            Some(Square { row, column })
        })
    }

    /// Yields every unbroken run of two tiles or more, whether or not it is a legal word.
    pub fn words(&self) -> impl Iterator<Item = (Start, Word)> {
        Lane::all().flat_map(|lane| {
            let row = self.lane(lane);
            let tiles = mask_of(&row, Option::is_some);
            // A word starts at a tile that has another after it, and none before it.
            offsets_in(tiles & tiles >> 1 & !(tiles << 1)).map(move |offset| {
                let letters = row[offset..].iter().map_while(|&tile| Some(tile?.letter));
                (Start::new(lane, offset), letters.collect())
            })
        })
    }
}

impl Index<Square> for Board {
    type Output = Option<Tile>;

    fn index(&self, square: Square) -> &Option<Tile> {
        &self.0[square.row][square.column]
    }
}

impl IndexMut<Square> for Board {
    fn index_mut(&mut self, square: Square) -> &mut Option<Tile> {
        &mut self.0[square.row][square.column]
    }
}
