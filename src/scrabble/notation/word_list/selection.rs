//! Takes the legal words from the entries of a word list, and warns of what was left out.
//!
//! Every list has some lines that give no word. They are counted by their reason, and the user is
//! told only where there are so many that the list has probably been misunderstood.

use super::census::Census;
use super::layout::Layout;
use super::line::{Case, parse_lines};
use crate::input::excerpt;
use crate::scrabble::tiles::{Alphabet, Word, WordError};

/// The legal words of some lines, and counts of the kinds of line that a warning may be about.
#[derive(Default)]
pub struct Selection<'a> {
    pub words: Vec<Word>,
    /// How many lines fit the list's shape, whether or not their word can be played.
    entries: usize,
    /// The entries that have only letters, of which one has no tile.
    without_tile: LineCount<'a>,
    /// The entries that may be several words, of which only the first was taken.
    possible_rows: LineCount<'a>,
    /// The lines that do not fit the list's shape, and whose word is in capitals.
    in_capitals: LineCount<'a>,
    /// The lines that do not fit the list's shape, and whose word is capitalised.
    capitalised: LineCount<'a>,
}

impl<'a> Selection<'a> {
    /// Selects the words of at most `max_length` tiles from `text`, which has one entry a line.
    pub fn of(text: &'a str, census: &Census, alphabet: &Alphabet, max_length: usize) -> Self {
        let case_of_rows = if census.has_mostly_rows_in_capitals() {
            Case::Capitals
        } else {
            Case::Lower
        };
        let mut selection = Self::default();
        for line in parse_lines(text) {
            if !census.allows(line) {
                match line.shape.case {
                    Case::Capitals => selection.in_capitals.add(line.word),
                    Case::Capitalised => selection.capitalised.add(line.word),
                    Case::Lower | Case::Other => {}
                }
                continue;
            }
            selection.entries += 1;
            if line.may_be_row_in(case_of_rows) {
                selection.possible_rows.add(line.word);
            }
            match alphabet.word(&alphabet.normalize(line.word), max_length) {
                Ok(word) => selection.words.push(word),
                Err(WordError::NoSuchTile) if !has_punctuation_or_digit(line.word) => {
                    selection.without_tile.add(line.word);
                }
                Err(_) => {}
            }
        }
        selection
    }

    /// Joins the selections from the chunks of a list, which must be in the order of the file.
    pub fn concat(chunks: Vec<Self>) -> Self {
        let mut whole = Self::default();
        let word_count = chunks.iter().map(|chunk| chunk.words.len()).sum();
        whole.words.reserve(word_count);
        for chunk in chunks {
            whole.words.extend(chunk.words);
            whole.entries += chunk.entries;
            whole.without_tile.merge(chunk.without_tile);
            whole.possible_rows.merge(chunk.possible_rows);
            whole.in_capitals.merge(chunk.in_capitals);
            whole.capitalised.merge(chunk.capitalised);
        }
        whole
    }

    /// One warning for each guess that could change an answer.
    pub fn warnings(&self, layout: Layout) -> Vec<String> {
        let mut warnings = Vec::new();
        if layout.has_rows {
            warnings.push("took all the words of each line, not only the first".into());
        }
        if !layout.has_title {
            let warning = "took only the first word of each line";
            warnings.extend(self.possible_rows.with_example(warning));
        }

        let total = self.entries + self.in_capitals.lines + self.capitalised.lines;
        if 10 * self.in_capitals.lines >= total {
            warnings.extend(self.in_capitals.skipped(total, "being in capitals"));
        }
        // An ordinary dictionary has many names, but they are not half of it.
        if 2 * self.capitalised.lines >= total {
            warnings.extend(self.capitalised.skipped(total, "starting with a capital"));
        }
        if 10 * self.without_tile.lines >= self.entries {
            let reason = "letters that have no tile";
            warnings.extend(self.without_tile.skipped(self.entries, reason));
        }
        warnings
    }
}

/// Whether a word is like `it's` or `mp3`, which no language's tiles could spell.
fn has_punctuation_or_digit(word: &str) -> bool {
    // The search starts from the end, where the apostrophe of a possessive is.
    word.chars()
        .rev()
        .any(|character| (character.is_ascii() && !character.is_alphabetic()) || character == '’')
}

/// How many lines are of some kind, and the word of the first of them.
#[derive(Default)]
struct LineCount<'a> {
    lines: usize,
    example: Option<&'a str>,
}

impl<'a> LineCount<'a> {
    fn add(&mut self, word: &'a str) {
        self.lines += 1;
        self.example.get_or_insert(word);
    }

    fn merge(&mut self, later: Self) {
        self.lines += later.lines;
        self.example = self.example.or(later.example);
    }

    /// The warning that these lines were skipped, out of `total`. There is none for no lines.
    fn skipped(&self, total: usize, reason: &str) -> Option<String> {
        let count = self.lines;
        self.with_example(&format!("skipped {count} of {total} words for {reason}"))
    }

    /// `warning` with the example after it, or `None` if there are no such lines.
    fn with_example(&self, warning: &str) -> Option<String> {
        let example = excerpt(self.example?);
        Some(format!("{warning}, such as {example}"))
    }
}
