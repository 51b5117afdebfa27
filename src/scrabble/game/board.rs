//! The board: its squares, and the tiles on them.

use std::fmt;
use std::ops::{Index, IndexMut};

use itertools::iproduct;

use crate::scrabble::tiles::{BOARD_SIZE, Tile, Word};

/// Counted from 0 at the top left.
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

    /// Row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        iproduct!(0..BOARD_SIZE, 0..BOARD_SIZE).map(|(row, column)| Self { row, column })
    }

    pub fn column_name(self) -> char {
        char::from(b'A' + self.column as u8)
    }
}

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

/// A row read across, or a column read down. The rows come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lane(u8);

impl Lane {
    pub const COUNT: usize = 2 * BOARD_SIZE;

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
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

    pub fn square(self, at: usize) -> Square {
        match self.direction() {
            Direction::Across => Square {
                row: self.index(),
                column: at,
            },
            Direction::Down => Square {
                row: at,
                column: self.index() - BOARD_SIZE,
            },
        }
    }

    /// The lane that crosses this one `at` squares along, and how far along that one it does.
    pub fn crossing(self, at: usize) -> (Self, usize) {
        match self.direction() {
            Direction::Across => (Self((BOARD_SIZE + at) as u8), self.index()),
            Direction::Down => (Self(at as u8), self.index() - BOARD_SIZE),
        }
    }
}

/// Where a word starts and which way it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Start {
    pub lane: Lane,
    at: u8,
}

impl Start {
    pub fn new(lane: Lane, at: usize) -> Self {
        Self { lane, at: at as u8 }
    }

    pub fn of(Square { row, column }: Square, direction: Direction) -> Self {
        match direction {
            Direction::Across => Self::new(Lane(row as u8), column),
            Direction::Down => Self::new(Lane((BOARD_SIZE + column) as u8), row),
        }
    }

    pub fn at(self) -> usize {
        self.at.into()
    }

    pub fn square(self) -> Square {
        self.lane.square(self.at())
    }
}

/// `8G` runs across, and `G8` down.
impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let square = self.square();
        match self.lane.direction() {
            Direction::Across => write!(f, "{}{}", square.row + 1, square.column_name()),
            Direction::Down => square.fmt(f),
        }
    }
}

pub type Row = [Option<Tile>; BOARD_SIZE];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board(pub [Row; BOARD_SIZE]);

impl Board {
    pub fn tiles(&self) -> impl Iterator<Item = (Square, Tile)> {
        Square::all().filter_map(|square| Some((square, self[square]?)))
    }

    pub fn lane(&self, lane: Lane) -> Row {
        std::array::from_fn(|at| self[lane.square(at)])
    }

    /// The first tile that no chain of tiles joins to the centre.
    pub fn stray_tile(&self) -> Option<Square> {
        let (mut rest, mut reached) = (self.clone(), vec![Square::CENTRE]);
        while let Some(square @ Square { row, column }) = reached.pop() {
            if row < BOARD_SIZE && column < BOARD_SIZE && rest[square].take().is_some() {
                reached.extend([row.wrapping_sub(1), row + 1].map(|row| Square { row, column }));
                reached.extend(
                    [column.wrapping_sub(1), column + 1].map(|column| Square { row, column }),
                );
            }
        }
        rest.tiles().next().map(|(square, _)| square)
    }

    /// Every run of two tiles or more.
    pub fn words(&self) -> Vec<(Start, Word)> {
        let mut words = Vec::new();
        for lane in Lane::all() {
            let mut at = 0;
            for run in self.lane(lane).split(Option::is_none) {
                if run.len() >= 2 {
                    let letters = run.iter().flatten().map(|tile| tile.letter);
                    words.push((Start::new(lane, at), letters.collect()));
                }
                at += run.len() + 1;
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
