//! Reads and writes the file of `--cards`. After its first line, each line is a [`Card`]: the
//! letters of a question, its streak, and the day on which it is due.
//!
//! ```text
//! wordgames cards,1
//! AET,2,2027-01-30
//! ```

use std::fmt;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::fields::{SEPARATORS, check_version, is_comment_or_empty, is_keyword, is_padding};
use crate::input::{Input, unexpected};
use crate::scrabble::quiz::{Card, Cardbox};
use crate::scrabble::tiles::{Alphabet, Case, Word};

/// The name on the first line. Its value is the version.
const FORMAT_NAME: &str = "wordgames cards";
const VERSION: &str = "1";

const HEADING: &str = "# letters, times running right at the first try, next due";

/// The lines of a file. They are kept as they were, so that saving changes nothing but one card.
#[derive(Default)]
pub struct CardFile {
    lines: Vec<Line>,
}

struct Line {
    text: String,
    /// `None` for the version, a comment, or a card with letters of another language.
    card: Option<(Word, Card)>,
}

impl CardFile {
    /// Fails for any file that is neither ours nor empty, so that it is never written over.
    pub fn read(input: Input, alphabet: &Alphabet) -> Result<Self> {
        let mut lines = Vec::new();
        input.for_each_line(|_, text| {
            let mut card = None;
            if lines.is_empty() {
                check_first_line(text)?;
            } else if !is_comment_or_empty(text) {
                card = parse_card(text, alphabet)?;
            }
            let text = text.into();
            lines.push(Line { text, card });
            Ok(())
        })?;
        Ok(Self { lines })
    }

    /// Of two lines with the same letters, the later counts.
    pub fn cards(&self) -> Cardbox {
        self.lines.iter().filter_map(|line| line.card).collect()
    }

    /// Gives `alphagram` the card that `change` makes of the one that it has, if any.
    pub fn update(
        &mut self,
        alphagram: Word,
        alphabet: &Alphabet,
        change: impl FnOnce(Option<Card>) -> Card,
    ) {
        if self.lines.is_empty() {
            for text in [format!("{FORMAT_NAME},{VERSION}"), HEADING.into()] {
                self.lines.push(Line { text, card: None });
            }
        }
        let is_its_line = |line: &&mut Line| line.card.is_some_and(|(own, _)| own == alphagram);
        let old_line = self.lines.iter_mut().rfind(is_its_line);
        let old_card = old_line.as_ref().and_then(|line| line.card);

        let card = change(old_card.map(|(_, card)| card));
        let letters = alphabet.format_held(alphagram.letters(), Case::Upper);
        let line = Line {
            text: format!("{letters},{},{}", card.streak, card.due),
            card: Some((alphagram, card)),
        };
        match old_line {
            Some(old_line) => *old_line = line,
            None => self.lines.push(line),
        }
    }
}

impl fmt::Display for CardFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = self.lines.iter();
        lines.try_for_each(|line| writeln!(f, "{}", line.text))
    }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let fields = line.trim_matches(is_padding).split(SEPARATORS);
    fields.map(|field| field.trim_matches(is_padding))
}

fn check_first_line(line: &str) -> Result<()> {
    let mut fields = fields(line);
    let is_ours = fields.next().is_some_and(|it| is_keyword(it, FORMAT_NAME));
    let expected = format!("\"{FORMAT_NAME},{VERSION}\"; name a new file for --cards");
    ensure!(is_ours, unexpected(line, expected));
    check_version(fields.next().unwrap_or_default(), VERSION)
}

/// Returns `None` for a card that cannot be asked with this alphabet.
fn parse_card(line: &str, alphabet: &Alphabet) -> Result<Option<(Word, Card)>> {
    let Some([letters, streak, due]) = fields(line).collect_array() else {
        return Err(unexpected(line, "a card such as AET,2,2027-01-30"));
    };
    let Ok(streak) = streak.parse() else {
        return Err(unexpected(streak, "a number of right answers"));
    };
    let Ok(due) = due.parse() else {
        return Err(unexpected(due, "a date such as 2027-01-30"));
    };
    let alphagram = parse_alphagram(letters, alphabet);
    Ok(alphagram.map(|alphagram| (alphagram, Card { streak, due })))
}

fn parse_alphagram(mut text: &str, alphabet: &Alphabet) -> Option<Word> {
    let tiles = std::iter::from_fn(|| alphabet.take_tile(&mut text));
    let letters = tiles.map(|tile| tile.letter).collect_vec();
    let is_word = text.is_empty() && letters.len() <= Word::MAX_LENGTH;
    is_word.then(|| Word::from_iter(letters).alphagram())
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::scrabble::testing::{english, word};
    use crate::testing::for_all;

    const SAMPLE: &str = include_str!("../../../tests/data/cards-version-1.txt");

    fn read(text: &str) -> Result<CardFile> {
        CardFile::read(Input::of(text), &english().alphabet)
    }

    #[test]
    fn version_1_is_read_whole_however_it_was_saved() {
        let card = |letters, streak, due| (word(letters), Card { streak, due });
        let expected = Cardbox::from_iter([
            card("aet", 2, date(2027, 1, 30)),
            card("act", 0, date(2027, 1, 28)),
        ]);
        for text in [
            SAMPLE.into(),
            SAMPLE.replace(',', ";").replace('\n', ";;\r\n"),
            SAMPLE.replace(',', "\"\t\"").replace("AET", "tea"),
        ] {
            assert_eq!(read(&text).unwrap().cards(), expected, "{text}");
        }
    }

    #[test]
    fn a_file_is_refused_or_keeps_all_but_the_card_that_changes() {
        let line = r"(AT|ta|Ñ|\[|A{16})?[,;](0|-1|9{3,12}),(2027-0[12]-30|9999-12-31)|#.|.{0,4}";
        let text = format!("(wordgames cards,[112]\n)?(({line})\n){{0,3}}");
        let alphabet = english().alphabet;
        let card = Card::after(None, true, date(2027, 1, 1));
        for_all(1000, text.as_str(), |text| {
            let Ok(mut file) = read(&text) else { return };
            let mut expected = file.cards();
            expected.insert(word("at"), card);
            let old_line_count = file.lines.len();

            file.update(word("at"), &alphabet, |_| card);
            let saved = read(&file.to_string()).unwrap();
            assert_eq!(saved.cards(), expected);
            assert!(saved.lines.len() >= old_line_count);
        });
    }
}
