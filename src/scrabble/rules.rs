//! Rule sets, as data.

use super::letters::Letter;

pub type Score = u32;

#[derive(Clone, Copy)]
pub struct Rules {
    /// The letter map, from a to z.
    values: [u8; 26],
    /// For playing seven tiles or more.
    pub bonus: Score,
    pub layout: Option<Layout>,
}

/// The top left quarter of a board, centre included; the rest mirrors it.
/// `d` and `t` multiply a letter, `D` and `T` a word.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout([&'static [u8; 8]; 8]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Premium {
    pub letter: Score,
    pub word: Score,
}

/// The `i` is worth 2 on purpose.
pub const BASIC: Rules = Rules {
    values: [1, 3, 3, 2, 1, 4, 2, 4, 2, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10],
    bonus: 0,
    layout: None,
};

#[rustfmt::skip]
pub const SCRABBLE: Rules = Rules {
    values: [1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10],
    bonus: 50,
    layout: Some(Layout([
        b"T..d...T",
        b".D...t..",
        b"..D...d.",
        b"d..D...d",
        b"....D...",
        b".t...t..",
        b"..d...d.",
        b"T..d...D",
    ])),
};

#[rustfmt::skip]
pub const WORDS_WITH_FRIENDS: Rules = Rules {
    values: [1, 4, 4, 2, 1, 4, 3, 3, 1, 10, 5, 2, 4, 2, 1, 4, 10, 1, 1, 1, 2, 5, 4, 8, 3, 10],
    bonus: 35,
    layout: Some(Layout([
        b"...T..t.",
        b"..d..D..",
        b".d..d...",
        b"T..t...D",
        b"..d...d.",
        b".D...t..",
        b"t...d...",
        b"...D....",
    ])),
};

impl Rules {
    pub fn value(&self, letter: Letter) -> Score {
        self.values[letter.index()].into()
    }

    pub fn total(&self, letters: impl Iterator<Item = Letter>) -> Score {
        letters.map(|letter| self.value(letter)).sum()
    }

    pub fn bonus(&self, tiles_played: usize) -> Score {
        if tiles_played >= 7 { self.bonus } else { 0 }
    }

    pub fn premium(&self, row: usize, column: usize) -> Premium {
        let mirrored = |index: usize| index.min(14 - index);
        let symbol = self.layout.as_ref().map(|layout| layout.0[mirrored(row)][mirrored(column)]);
        let (letter, word) = match symbol {
            Some(b'd') => (2, 1),
            Some(b't') => (3, 1),
            Some(b'D') => (1, 2),
            Some(b'T') => (1, 3),
            _ => (1, 1),
        };
        Premium { letter, word }
    }
}
