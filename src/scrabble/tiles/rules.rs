//! Rule sets, as data.

use super::alphabet::Alphabet;
use super::bag::Bag;
use super::letters::Letter;
use super::rack::{Rack, Tile, USUAL_SIZE};

pub type Score = i32;

/// The squares along a side of the board.
pub const SIZE: usize = 15;

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub alphabet: Alphabet,
    /// The letter map.
    pub values: [u8; Letter::KINDS],
    /// All the tiles of a game.
    pub bag: Bag,
    /// For playing seven tiles or more.
    pub bonus: Score,
    pub layout: Option<[[Premium; SIZE]; SIZE]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Premium {
    pub letter: u8,
    pub word: u8,
}

impl Premium {
    pub const NONE: Self = Self { letter: 1, word: 1 };
}

impl Rules {
    pub fn value(&self, letter: Letter) -> Score {
        self.values[letter.index()].into()
    }

    pub fn tile_value(&self, tile: Tile) -> Score {
        if tile.is_blank { 0 } else { self.value(tile.letter) }
    }

    pub fn total(&self, letters: impl Iterator<Item = Letter>) -> Score {
        letters.map(|letter| self.value(letter)).sum()
    }

    pub fn rack_value(&self, rack: Rack) -> Score {
        self.total(rack.letters.letters())
    }

    pub fn bonus(&self, tiles_played: usize) -> Score {
        if tiles_played >= USUAL_SIZE { self.bonus } else { 0 }
    }

    pub fn premium(&self, row: usize, column: usize) -> Premium {
        self.layout.as_ref().map_or(Premium::NONE, |layout| layout[row][column])
    }

    /// The `i` is worth 2 on purpose.
    pub fn basic() -> Self {
        let mut rules = Self { bonus: 0, layout: None, ..Self::scrabble() };
        rules.values[8] = 2;
        rules
    }

    #[rustfmt::skip]
    pub fn scrabble() -> Self {
        Self::english(
            [1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10],
            [9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1],
            50,
            [b"T..d...T", b".D...t..", b"..D...d.", b"d..D...d", b"....D...", b".t...t..", b"..d...d.", b"T..d...D"],
        )
    }

    #[rustfmt::skip]
    pub fn words_with_friends() -> Self {
        Self::english(
            [1, 4, 4, 2, 1, 4, 3, 3, 1, 10, 5, 2, 4, 2, 1, 4, 10, 1, 1, 1, 2, 5, 4, 8, 3, 10],
            [9, 2, 2, 5, 13, 2, 3, 4, 8, 1, 1, 4, 2, 5, 8, 2, 1, 6, 5, 7, 4, 2, 2, 1, 2, 1],
            35,
            [b"...T..t.", b"..d..D..", b".d..d...", b"T..t...D", b"..d...d.", b".D...t..", b"t...d...", b"...D...."],
        )
    }

    /// The rest of the board mirrors its top left `quarter`.
    fn english(values: [u8; 26], counts: [i16; 26], bonus: Score, quarter: [&[u8; 8]; 8]) -> Self {
        let alphabet = Alphabet::new("abcdefghijklmnopqrstuvwxyz".split_inclusive(|_| true));
        let mut bag = Bag::EMPTY;
        alphabet
            .all()
            .letters()
            .zip(counts)
            .for_each(|(letter, count)| bag.add(Some(letter), count));
        bag.add(None, 2);
        let mirrored = |index: usize| index.min(SIZE - 1 - index);
        let layout = std::array::from_fn(|row| {
            std::array::from_fn(|column| match quarter[mirrored(row)][mirrored(column)] {
                b'd' => Premium { letter: 2, word: 1 },
                b't' => Premium { letter: 3, word: 1 },
                b'D' => Premium { letter: 1, word: 2 },
                b'T' => Premium { letter: 1, word: 3 },
                _ => Premium::NONE,
            })
        });
        let values = std::array::from_fn(|at| values.get(at).copied().unwrap_or(0));
        Self { alphabet, values, bag, bonus, layout: Some(layout) }
    }
}
