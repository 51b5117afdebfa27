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

    /// Yields the squares that share a side with this one.
    fn neighbours(self) -> impl Iterator<Item = Self> {
        let Self { row, column } = self;
        // A step off the top or the left wraps round to a huge number, and is dropped too.
        let steps = [
            (row.wrapping_sub(1), column),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
        ];
        steps
            .into_iter()
            .filter(|&(row, column)| row < BOARD_SIZE && column < BOARD_SIZE)
            .map(|(row, column)| Self { row, column })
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

/// The tiles of one row or column. An empty square is `None`.
pub type Row = [Option<Tile>; BOARD_SIZE];

/// The tiles on the board, row by row. It may hold any tiles, even ones that no game could reach.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board(pub [Row; BOARD_SIZE]);

impl Board {
    /// Yields every tile with its square, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Square, Tile)> {
        Square::all().filter_map(|square| Some((square, self[square]?)))
    }

    pub fn lane(&self, lane: Lane) -> Row {
        std::array::from_fn(|offset| self[lane.square(offset)])
    }

    /// The first tile that no chain of tiles joins to the centre.
    pub fn stray_tile(&self) -> Option<Square> {
        // A flood fill from the centre lifts every tile that it reaches.
        let mut unreached = self.clone();
        let mut to_visit = vec![Square::CENTRE];
        while let Some(square) = to_visit.pop() {
            if unreached[square].take().is_some() {
                to_visit.extend(square.neighbours());
            }
        }
        unreached.tiles().next().map(|(square, _)| square)
    }

    /// Every unbroken run of two tiles or more, whether or not it is a legal word.
    pub fn words(&self) -> Vec<(Start, Word)> {
        let mut words = Vec::new();
        for lane in Lane::all() {
            let mut offset = 0;
            for run in self.lane(lane).split(Option::is_none) {
                if run.len() >= 2 {
                    let letters = run.iter().flatten().map(|tile| tile.letter);
                    words.push((Start::new(lane, offset), letters.collect()));
                }
                offset += run.len() + 1;
            }
        }
        words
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
