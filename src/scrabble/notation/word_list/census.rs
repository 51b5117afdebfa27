//! Counts the shapes of the lines in a word list, to decide which lines are legal entries.
//!
//! Among lower-case words, `Aaron` is a name, `AAA` an abbreviation and `ad hoc` a phrase, and all
//! are skipped. But where most lines are in capitals, or have a definition after the word, that is
//! merely how the list is written.

use super::line::{Case, Tail, WordLine};
use crate::input::split_lines;

/// About how many bytes of a long list are counted. That is a few thousand lines, which are taken
/// at even intervals from its start to its end.
const SAMPLE_SIZE: usize = 50_000;

/// How the list's language writes ordinary nouns.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Nouns {
    #[default]
    LowerCase,
    /// With a capital first, as in German, so that such a word need not be a name.
    Capitalised,
}

/// How many lines of a sample have each feature.
#[derive(Default)]
pub struct Census {
    nouns: Nouns,
    lines: usize,
    numbered: usize,
    /// The lines whose word is in each case, indexed by [`Case`].
    by_case: [usize; Case::COUNT],
    with_tail: usize,
    rows_in_capitals: usize,
}

impl Census {
    /// Counts a sample of `entries`, which has one to a line.
    pub fn of(entries: &str, nouns: Nouns) -> Self {
        let mut census = Self {
            nouns,
            ..Self::default()
        };
        let sample = split_lines(entries).step_by(1 + entries.len() / SAMPLE_SIZE);
        for line in sample.filter_map(WordLine::parse) {
            census.lines += 1;
            census.numbered += usize::from(line.shape.is_numbered);
            census.by_case[line.shape.case as usize] += 1;
            census.with_tail += usize::from(line.shape.tail != Tail::None);
            census.rows_in_capitals += usize::from(line.may_be_row_in(Case::Capitals));
        }
        census
    }

    /// Whether the line's shape is that of a legal entry in this list.
    #[inline]
    pub fn allows(&self, line: WordLine) -> bool {
        self.allows_case(line.shape.case)
            && self.allows_tail(line)
            && (!line.shape.is_numbered || self.is_majority(self.numbered))
    }

    /// Whether most lines are like `CAT DOG`, which may be a word and its definition, or two words.
    pub fn has_mostly_rows_in_capitals(&self) -> bool {
        self.is_majority(self.rows_in_capitals)
    }

    #[inline]
    fn allows_case(&self, case: Case) -> bool {
        match case {
            Case::Lower => true,
            Case::Capitals => self.is_usual_case(case),
            Case::Capitalised if self.nouns == Nouns::Capitalised => true,
            Case::Capitalised => self.lines_in(Case::Lower) == 0 && self.is_usual_case(case),
            Case::Other => false,
        }
    }

    /// Whether anything after the word is a remark on it, as opposed to the rest of a phrase.
    #[inline]
    fn allows_tail(&self, line: WordLine) -> bool {
        let case = line.shape.case;
        if line.shape.tail == Tail::None || line.has_tab_after_word || case == Case::Capitals {
            return true;
        }
        self.is_majority(self.with_tail)
            && (self.nouns == Nouns::Capitalised || self.is_usual_case(case))
    }

    fn is_usual_case(&self, case: Case) -> bool {
        self.is_majority(self.lines_in(case))
    }

    fn lines_in(&self, case: Case) -> usize {
        self.by_case[case as usize]
    }

    fn is_majority(&self, count: usize) -> bool {
        count > self.lines / 2
    }
}
