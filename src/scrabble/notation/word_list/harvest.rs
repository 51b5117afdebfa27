//! The words that the lines of a list give, and what the user should know of those that gave none.

use super::line::{Case, Line};
use super::shape::Body;
use crate::input::excerpt;
use crate::scrabble::tiles::{Alphabet, Word, WordError};

#[derive(Default)]
pub struct Harvest<'a> {
    pub words: Vec<Word>,
    /// The lines that fit the list's shape.
    entries: Count<'a>,
    /// Entries that are all letters, of which one has no tile.
    foreign: Count<'a>,
    /// Entries that may be several words, of which only the first was taken.
    rows: Count<'a>,
    /// Lines that do not fit and have a word in capitals, or a capitalised one.
    in_capitals: Count<'a>,
    capitalised: Count<'a>,
}

/// How many lines are of some kind, and the word of the first.
#[derive(Default)]
struct Count<'a> {
    lines: usize,
    example: Option<&'a str>,
}

impl<'a> Count<'a> {
    fn add(&mut self, word: &'a str) {
        self.merge(Self {
            lines: 1,
            example: Some(word),
        });
    }

    fn merge(&mut self, later: Self) {
        self.lines += later.lines;
        self.example = self.example.or(later.example);
    }

    /// `remark`, and then the example. None if there is no such line.
    fn describe(&self, remark: &str) -> Option<String> {
        Some(format!("{remark}, such as {}", excerpt(self.example?)))
    }
}

impl<'a> Harvest<'a> {
    pub fn of(
        lines: impl Iterator<Item = Line<'a>>,
        body: &Body,
        alphabet: &Alphabet,
        longest: usize,
    ) -> Self {
        let is_sign = |symbol: char| symbol.is_ascii() && !symbol.is_alphabetic() || symbol == '’';
        let case_of_rows = if body.has_rows_in_capitals() {
            Case::Capitals
        } else {
            Case::Lower
        };
        let mut all = Self::default();
        for line in lines {
            if !body.allows(line) {
                match line.shape.case {
                    Case::Capitals => all.in_capitals.add(line.word),
                    Case::Capitalised => all.capitalised.add(line.word),
                    Case::Lower | Case::Other => {}
                }
                continue;
            }
            all.entries.add(line.word);
            if line.is_row_of(case_of_rows) {
                all.rows.add(line.word);
            }
            match alphabet.word(&alphabet.normalize(line.word), longest) {
                Ok(word) => all.words.push(word),
                Err(WordError::NoSuchTile) if line.word.rfind(is_sign).is_none() => {
                    all.foreign.add(line.word)
                }
                Err(_) => {}
            }
        }
        all
    }

    /// `runs` are in the order of the file.
    pub fn join(runs: Vec<Self>) -> Self {
        let mut all = Self::default();
        all.words
            .reserve(runs.iter().map(|run| run.words.len()).sum());
        for run in runs {
            all.words.extend(run.words);
            all.entries.merge(run.entries);
            all.foreign.merge(run.foreign);
            all.rows.merge(run.rows);
            all.in_capitals.merge(run.in_capitals);
            all.capitalised.merge(run.capitalised);
        }
        all
    }

    /// One remark for each guess that could change an answer.
    pub fn doubts(&self, body: &Body) -> impl Iterator<Item = String> {
        let Self {
            entries,
            foreign,
            rows,
            in_capitals,
            capitalised,
            ..
        } = self;
        let all = entries.lines + in_capitals.lines + capitalised.lines;
        let skipped = |count: &Count, of, reason| {
            count.describe(&format!(
                "skipped {} of {of} words for {reason}",
                count.lines
            ))
        };
        let doubts = [
            (
                body.layout.has_rows,
                Some("took all the words of each line, not only the first".into()),
            ),
            (
                !body.layout.has_title,
                rows.describe("took only the first word of each line"),
            ),
            (
                10 * in_capitals.lines >= all,
                skipped(in_capitals, all, "being in capitals"),
            ),
            // An ordinary dictionary has many names, but they are not half of it.
            (
                2 * capitalised.lines >= all,
                skipped(capitalised, all, "starting with a capital"),
            ),
            (
                10 * foreign.lines >= entries.lines,
                skipped(foreign, entries.lines, "letters that have no tile"),
            ),
        ];
        doubts
            .into_iter()
            .filter_map(|(matters, doubt)| doubt.filter(|_| matters))
    }
}
