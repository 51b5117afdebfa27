//! A rack, as people type it.

use anyhow::{Result, ensure};

use crate::input::{excerpt, is_space, unexpected};
use crate::scrabble::tiles::{Alphabet, Case, MAX_BLANKS, Rack, Word};

/// A rack, and the form in which it is echoed: as typed, in lower case, without padding.
pub struct TypedRack {
    pub rack: Rack,
    pub echo: String,
}

/// The tile, or other character, that `text` starts with.
pub fn first_symbol(text: &str) -> &str {
    let bracketed = text.find(']').filter(|_| text.starts_with('['));
    &text[..bracketed.map_or(text.chars().next().map_or(0, char::len_utf8), |end| end + 1)]
}

/// A tab is never a tile.
fn is_space_bar(character: char) -> bool {
    character.is_whitespace() && !character.is_control()
}

impl TypedRack {
    pub fn parse(line: &str, size: usize, alphabet: &Alphabet) -> Result<Self> {
        let line = alphabet.normalize(line);
        let tiles = line.trim_matches(is_space);
        let (mut echo, mut rack, mut count) = (String::with_capacity(size), Rack::default(), 0);
        let mut rest = tiles;
        while let Some(symbol) = rest.chars().next() {
            if let Some(tile) = alphabet.take_tile(&mut rest) {
                match alphabet.symbol(tile.letter, Case::Lower) {
                    // A byte is pushed in a step, and a text only by a call.
                    one if one.len() == 1 => echo.push(char::from(one.as_bytes()[0])),
                    several => echo.push_str(several),
                }
                if count < Word::MAX_LENGTH {
                    rack.letters = rack.letters + tile.letter.into();
                }
            } else if matches!(symbol, '?' | '_' | '*') || is_space_bar(symbol) {
                echo.push(if symbol.is_whitespace() { ' ' } else { symbol });
                (rack.blanks, rest) = (rack.blanks + 1, &rest[symbol.len_utf8()..]);
            } else {
                let expected = format!("a tile: {}, or ? for a blank", alphabet.describe());
                return Err(unexpected(first_symbol(rest), expected));
            }
            count += 1;
        }
        let blanks = rack.blanks;
        ensure!(count > 0, "found no tiles, expected 1 to {size}");
        ensure!(
            blanks <= MAX_BLANKS,
            "found {blanks} blanks in {}, expected at most {MAX_BLANKS}; a space is a blank too",
            excerpt(tiles)
        );
        ensure!(
            count <= size,
            "found {count} tiles in {}, expected at most {size}; --rack-size allows up to 15",
            excerpt(tiles)
        );

        // Spaces at the ends are blanks only where they complete the rack.
        let missing = size - count;
        if missing > 0 && blanks + missing <= MAX_BLANKS {
            let spaces = |end: &str| end.chars().filter(|&c| is_space_bar(c)).count();
            let (start, end) = line.split_once(tiles).unwrap_or_default();
            let before = spaces(start).min(missing);
            if before + spaces(end) >= missing {
                echo.insert_str(0, &" ".repeat(before));
                echo.push_str(&" ".repeat(missing - before));
                rack.blanks += missing;
            }
        }
        Ok(Self { rack, echo })
    }

    /// As it is shown beside a board.
    pub fn in_capitals(&self) -> String {
        self.echo.replace([' ', '_', '*'], "?").to_uppercase()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::scrabble::testing::english;
    use crate::testing::seeded;

    #[test]
    fn spaces_at_the_ends_are_blanks_only_where_they_fill_the_rack() {
        for (line, echo, tiles) in [
            ("bglefh ", "bglefh ", "befghl?"),
            (" BGLEFH  ", " bglefh", "befghl?"),
            (" glefh\u{a0}\t", " glefh ", "efghl??"),
            ("gl*efh ", "gl*efh ", "efghl??"),
            ("g_l?fh ", "g_l?fh", "fghl??"),
            ("  bglefh", " bglefh", "befghl?"),
            ("glefh ", "glefh", "efghl"),
            ("bglefh\t", "bglefh", "befghl"),
            ("  abcdefg ", "abcdefg", "abcdefg"),
            ("cafe     ", "cafe", "acef"),
        ] {
            let alphabet = english().alphabet;
            let typed = TypedRack::parse(line, 7, &alphabet).unwrap();
            assert_eq!(
                (
                    typed.echo.as_str(),
                    alphabet
                        .format_held(typed.rack.tiles(), Case::Lower)
                        .as_str()
                ),
                (echo, tiles)
            );
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn a_rack_reads_back_from_its_echo_and_its_tiles(
            tiles in r"([aCñ]|\[[cC]h\]){1,6}[?_*]?([aCñ]|\[CH\]){0,7}\??",
        ) {
            let alphabet = Alphabet::new(["a", "c", "ch", "ñ"], false);
            let typed = TypedRack::parse(&tiles, 15, &alphabet).unwrap();
            prop_assert_eq!(typed.echo.as_str(), tiles.to_lowercase());
            prop_assert_eq!(typed.rack.len(), tiles.to_lowercase().replace("[ch]", "c").chars().count());
            for written in [typed.in_capitals(), alphabet.format_rack(typed.rack).into()] {
                prop_assert_eq!(TypedRack::parse(&written, 15, &alphabet).unwrap().rack, typed.rack);
            }
        }

        #[test]
        fn a_line_is_a_rack_unless_it_breaks_a_rule(line in r"[aZ?é\[]{0,9}|a{14,20}", size in 1..=15usize) {
            let is_legal = (1..=size).contains(&line.len()) && line.matches('?').count() <= 2 && !line.contains(['é', '[']);
            prop_assert_eq!(TypedRack::parse(&line, size, &english().alphabet).is_ok(), is_legal);
        }
    }
}
