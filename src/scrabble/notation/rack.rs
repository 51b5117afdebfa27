//! Reads a rack as people type it: in any case, with `?`, `_`, `*` or a space for a blank.

use anyhow::{Result, ensure};

use super::text::unexpected_symbol;
use crate::input::{excerpt, is_space};
use crate::scrabble::tiles::{Alphabet, Case, MAX_BLANKS, Rack, Word};

/// A rack, with the text in which it is shown back to the user.
pub struct TypedRack {
    pub rack: Rack,
    /// The tiles in the order in which they were typed, in lower case and without padding.
    pub echo: String,
}

impl TypedRack {
    /// Parses a rack of 1 to `rack_size` tiles.
    pub fn parse(line: &str, rack_size: usize, alphabet: &Alphabet) -> Result<Self> {
        let line = alphabet.normalize(line);
        let tiles = line.trim_matches(is_space);
        let mut typed = Self {
            rack: Rack::default(),
            echo: String::with_capacity(rack_size),
        };
        let count = typed.add_tiles(tiles, alphabet)?;

        let blanks = typed.rack.blanks;
        ensure!(count > 0, "found no tiles, expected 1 to {rack_size}");
        ensure!(
            blanks <= MAX_BLANKS,
            "found {blanks} blanks in {}, expected at most {MAX_BLANKS}; a space is a blank too",
            excerpt(tiles)
        );
        ensure!(
            count <= rack_size,
            "found {count} tiles in {}, expected at most {rack_size}; --rack-size allows up to 15",
            excerpt(tiles)
        );

        let missing = rack_size - count;
        if missing > 0 && blanks + missing <= MAX_BLANKS {
            let (before, after) = line.split_once(tiles).unwrap_or_default();
            typed.fill_from_spaces(missing, before, after);
        }
        Ok(typed)
    }

    /// A rack that nobody typed, which is shown in alphabetical order.
    pub fn of(rack: Rack, alphabet: &Alphabet) -> Self {
        let echo = alphabet.format_held(rack.tiles(), Case::Lower).into();
        Self { rack, echo }
    }

    /// Adds each tile of `text`, and returns how many there were.
    #[inline]
    fn add_tiles(&mut self, mut text: &str, alphabet: &Alphabet) -> Result<usize> {
        let mut count = 0;
        while let Some(symbol) = text.chars().next() {
            if let Some(tile) = alphabet.take_tile(&mut text) {
                let written = alphabet.symbol(tile.letter, Case::Lower);
                match written.as_bytes() {
                    // Pushing a byte is inlined, while pushing a string calls `memcpy`.
                    &[byte] => self.echo.push(char::from(byte)),
                    _ => self.echo.push_str(written),
                }
                // More would overflow the counts. Such a rack is refused once it has been counted.
                if count < Word::MAX_LENGTH {
                    self.rack.letters = self.rack.letters + tile.letter.into();
                }
            } else if matches!(symbol, '?' | '_' | '*') || is_blank_space(symbol) {
                self.echo
                    .push(if symbol.is_whitespace() { ' ' } else { symbol });
                self.rack.blanks += 1;
                text = &text[symbol.len_utf8()..];
            } else {
                let expected = format!("a tile: {}, or ? for a blank", alphabet.describe());
                return Err(unexpected_symbol(text, expected));
            }
            count += 1;
        }
        Ok(count)
    }

    /// A space at either end of a line may be a blank, or only padding. Such spaces are taken for
    /// blanks if there are enough of them to supply all the tiles that the rack is `missing`.
    fn fill_from_spaces(&mut self, missing: usize, before: &str, after: &str) {
        let leading = before.matches(is_blank_space).count().min(missing);
        let trailing = missing - leading;
        if after.matches(is_blank_space).count() >= trailing {
            self.echo.insert_str(0, &" ".repeat(leading));
            self.echo.push_str(&" ".repeat(trailing));
            self.rack.blanks += missing;
        }
    }

    /// The rack as it is shown beside a board: in capitals, with `?` for each blank.
    pub fn in_capitals(&self) -> String {
        self.echo.replace([' ', '_', '*'], "?").to_uppercase()
    }
}

/// Whether a character is a space that can stand for a blank. A tab cannot.
fn is_blank_space(character: char) -> bool {
    character.is_whitespace() && !character.is_control()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scrabble::testing::english;
    use crate::testing::for_all;

    #[test]
    fn spaces_at_the_ends_are_blanks_only_where_they_fill_the_rack() {
        let alphabet = english().alphabet;
        for (line, echo, tiles) in [
            ("bglefh ", "bglefh ", "BEFGHL?"),
            (" BGLEFH  ", " bglefh", "BEFGHL?"),
            (" glefh\u{a0}\t", " glefh ", "EFGHL??"),
            ("gl*efh ", "gl*efh ", "EFGHL??"),
            ("g_l?fh ", "g_l?fh", "FGHL??"),
            ("  bglefh", " bglefh", "BEFGHL?"),
            ("glefh ", "glefh", "EFGHL"),
            ("bglefh\t", "bglefh", "BEFGHL"),
            ("  abcdefg ", "abcdefg", "ABCDEFG"),
            ("cafe     ", "cafe", "ACEF"),
        ] {
            let typed = TypedRack::parse(line, 7, &alphabet).unwrap();
            assert_eq!(typed.echo, echo);
            assert_eq!(alphabet.format_rack(typed.rack), tiles);
        }
    }

    #[test]
    fn a_rack_reads_back_from_its_echo_and_its_tiles() {
        let alphabet = Alphabet::new(["a", "c", "ch", "ñ"], false);
        let parse = |text: &str| TypedRack::parse(text, 15, &alphabet).unwrap();
        let racks = r"([aCñ]|\[[cC]h\]){1,6}[?_*]?([aCñ]|\[CH\]){0,7}\??";
        for_all(1000, racks, |tiles| {
            let typed = parse(&tiles);
            assert_eq!(typed.echo, tiles.to_lowercase());
            let one_character_a_tile = typed.echo.replace("[ch]", "c");
            assert_eq!(typed.rack.len(), one_character_a_tile.chars().count());
            assert_eq!(parse(&typed.in_capitals()).rack, typed.rack);
            assert_eq!(parse(&alphabet.format_rack(typed.rack)).rack, typed.rack);
        });
    }

    #[test]
    fn a_line_is_a_rack_unless_it_breaks_a_rule() {
        let alphabet = english().alphabet;
        let lines = r"[aZ?é\[]{0,9}|a{14,20}";
        for_all(1000, (lines, 1..=15usize), |(line, size)| {
            let is_legal = (1..=size).contains(&line.len())
                && line.matches('?').count() <= MAX_BLANKS
                && !line.contains(['é', '[']);
            assert_eq!(TypedRack::parse(&line, size, &alphabet).is_ok(), is_legal);
        });
    }
}
