//! The board: its squares, and the tiles on them.

use std::fmt;
use std::ops::{Index, IndexMut};

use anyhow::{Error, anyhow};
use itertools::iproduct;

use crate::scrabble::letters::{Letter, Word};
use crate::scrabble::rack::MOST_BLANKS;
use crate::scrabble::rules::{Rules, Score};

pub const SIZE: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub letter: Letter,
    pub is_blank: bool,
}

impl Tile {
    /// A capital is a tile, and a lower-case letter a blank.
    pub fn new(symbol: char) -> Option<Self> {
        Letter::new(symbol).map(|letter| Self { letter, is_blank: symbol.is_lowercase() })
    }

    pub fn symbol(self) -> char {
        if self.is_blank { self.letter.lower() } else { self.letter.upper() }
    }

    pub fn value(self, rules: &Rules) -> Score {
        if self.is_blank { 0 } else { rules.value(self.letter) }
    }
}

/// Counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    pub row: usize,
    pub column: usize,
}

impl Square {
    pub const CENTRE: Self = Self { row: SIZE / 2, column: SIZE / 2 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    Across,
    Down,
}

/// A row read across, or a column read down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lane {
    pub direction: Direction,
    pub number: usize,
}

impl Lane {
    pub fn all() -> impl Iterator<Item = Self> {
        iproduct!([Direction::Across, Direction::Down], 0..SIZE)
            .map(|(direction, number)| Self { direction, number })
    }

    pub fn square(self, at: usize) -> Square {
        match self.direction {
            Direction::Across => Square { row: self.number, column: at },
            Direction::Down => Square { row: at, column: self.number },
        }
    }

    /// The lane that crosses this one `at` squares along.
    pub fn crossing(self, at: usize) -> Self {
        let direction = match self.direction {
            Direction::Across => Direction::Down,
            Direction::Down => Direction::Across,
        };
        Self { direction, number: at }
    }
}

/// Where a word starts and which way it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Start {
    pub lane: Lane,
    pub at: usize,
}

impl Start {
    pub fn square(self) -> Square {
        self.lane.square(self.at)
    }
}

pub fn column_name(column: usize) -> char {
    char::from(b'A' + column as u8)
}

/// `8G` runs across, and `G8` down.
impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let square = self.square();
        let (row, column) = (square.row + 1, column_name(square.column));
        match self.lane.direction {
            Direction::Across => write!(f, "{row}{column}"),
            Direction::Down => write!(f, "{column}{row}"),
        }
    }
}

pub type Row = [Option<Tile>; SIZE];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board(pub [Row; SIZE]);

impl Board {
    pub fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().all(Option::is_none)
    }

    pub fn tiles(&self, lane: Lane) -> Row {
        std::array::from_fn(|at| self[lane.square(at)])
    }

    /// Fails with the row that has one blank too many.
    pub fn check_blanks(&self) -> Result<(), (usize, Error)> {
        let rows = self.0.iter().enumerate();
        let tiles =
            rows.flat_map(|(row, tiles)| tiles.iter().flatten().map(move |tile| (row, tile)));
        let Some((row, third)) = tiles.filter(|(_, tile)| tile.is_blank).nth(MOST_BLANKS) else {
            return Ok(());
        };
        let expected = "expected at most two; write other tiles in capitals";
        Err((row, anyhow!("found a third blank, \"{}\", {expected}", third.symbol())))
    }

    /// The first tile that no chain of tiles joins to the centre.
    pub fn stray_tile(&self) -> Option<Square> {
        let (mut rest, mut reached) = (self.clone(), vec![Square::CENTRE]);
        while let Some(square @ Square { row, column }) = reached.pop() {
            if row < SIZE && column < SIZE && rest[square].take().is_some() {
                reached.extend([row.wrapping_sub(1), row + 1].map(|row| Square { row, column }));
                reached.extend(
                    [column.wrapping_sub(1), column + 1].map(|column| Square { row, column }),
                );
            }
        }
        let at = rest.0.as_flattened().iter().position(Option::is_some)?;
        Some(Square { row: at / SIZE, column: at % SIZE })
    }

    /// Every run of two tiles or more.
    pub fn words(&self) -> Vec<(Start, Word)> {
        let mut words = Vec::new();
        for lane in Lane::all() {
            let mut at = 0;
            for run in self.tiles(lane).split(Option::is_none) {
                if run.len() >= 2 {
                    let letters = run.iter().flatten().map(|tile| tile.letter);
                    words.push((Start { lane, at }, letters.collect()));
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
