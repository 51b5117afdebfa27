//! A player's tiles, and how people type them.

use std::fmt;

use anyhow::{Result, ensure};

use super::letters::{Letter, LetterCounts};
use crate::input::{excerpt, is_space, unexpected};

pub const USUAL_SIZE: usize = 7;
pub const MOST_BLANKS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rack {
    pub letters: LetterCounts,
    pub blanks: usize,
}

/// A rack, and the form in which it is echoed: as typed, in lower case, without padding.
pub struct TypedRack {
    pub rack: Rack,
    pub echo: String,
}

impl Rack {
    /// What is left after playing `letters`, of which `blanks` were played by blanks.
    pub fn leave(self, letters: LetterCounts, blanks: LetterCounts) -> Self {
        Self {
            letters: self.letters - (letters - blanks),
            blanks: self.blanks - blanks.letters().count(),
        }
    }
}

/// In alphabetical order, blanks last.
impl fmt::Display for Rack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.letters, &"??"[..self.blanks])
    }
}

/// A tab is never a tile.
fn is_space_bar(character: char) -> bool {
    character.is_whitespace() && !character.is_control()
}

impl TypedRack {
    pub fn parse(line: &str, size: usize) -> Result<Self> {
        let tiles = line.trim_matches(is_space);
        let (mut echo, mut blanks) = (String::with_capacity(size), 0);
        for tile in tiles.chars() {
            if let Some(letter) = Letter::new(tile) {
                echo.push(letter.lower());
            } else if matches!(tile, '?' | '_' | '*') || is_space_bar(tile) {
                echo.push(if tile.is_whitespace() { ' ' } else { tile });
                blanks += 1;
            } else {
                return Err(unexpected(&tile.to_string(), "a tile: a to z, or ? for a blank"));
            }
        }
        ensure!(!echo.is_empty(), "found no tiles, expected 1 to {size}");
        ensure!(
            blanks <= MOST_BLANKS,
            "found {blanks} blanks in {}, expected at most {MOST_BLANKS}; a space is a blank too",
            excerpt(tiles)
        );
        ensure!(
            echo.len() <= size,
            "found {} tiles in {}, expected at most {size}; --rack-size allows up to 15",
            echo.len(),
            excerpt(tiles)
        );

        // Spaces at the ends are blanks only where they complete the rack.
        let missing = size - echo.len();
        if missing > 0 && blanks + missing <= MOST_BLANKS {
            let spaces = |end: &str| end.chars().filter(|&c| is_space_bar(c)).count();
            let (start, end) = line.split_once(tiles).unwrap_or_default();
            let before = spaces(start).min(missing);
            if before + spaces(end) >= missing {
                echo.insert_str(0, &" ".repeat(before));
                echo.push_str(&" ".repeat(missing - before));
                blanks += missing;
            }
        }
        let letters = echo.chars().filter_map(Letter::new).sum();
        Ok(Self { rack: Rack { letters, blanks }, echo })
    }
}

#[cfg(test)]
pub mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    pub fn rack(tiles: &str) -> Rack {
        TypedRack::parse(tiles, 15).unwrap().rack
    }

    #[test]
    fn spaces_at_the_ends_are_blanks_only_where_they_fill_the_rack() {
        for (line, echo, tiles) in [
            ("bglefh ", "bglefh ", "befghl?"),
            (" BGLEFH  ", " bglefh", "befghl?"),
            (" glefh\u{a0}\t", " glefh ", "efghl??"),
            ("gl*efh ", "gl*efh ", "efghl??"),
            ("g_l?fh ", "g_l?fh", "fghl??"),
            ("glefh ", "glefh", "efghl"),
            ("bglefh\t", "bglefh", "befghl"),
            ("  abcdefg ", "abcdefg", "abcdefg"),
            ("cafe     ", "cafe", "acef"),
        ] {
            let typed = TypedRack::parse(line, 7).unwrap();
            assert_eq!((typed.echo.as_str(), typed.rack.to_string().as_str()), (echo, tiles));
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn any_line_is_refused_or_makes_a_legal_rack(line in "[aZ ?\té\u{a0}]{0,9}|a{14,20}", size in 1..=15usize) {
            if let Ok(TypedRack { rack, echo }) = TypedRack::parse(&line, size) {
                prop_assert!(rack.blanks <= 2 && (1..=size).contains(&echo.len()));
                prop_assert_eq!(rack.to_string().len(), echo.len());
            }
        }
    }
}
