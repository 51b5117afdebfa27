//! Gives each passage as much of its neighbours as a view can look at.
//! No other code knows that a text comes in chunks.

use std::collections::VecDeque;
use std::ops::Range;

use itertools::Itertools;

use super::language::Language;
use super::passage::Passage;
use crate::input::{CHUNK_SIZE, is_space};

/// How far a view looks to one side of a word: some words, and then some characters.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Reach {
    pub words: usize,
    pub characters: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Overlap {
    pub before: Reach,
    pub after: Reach,
}

impl Reach {
    fn is_met_by(self, text: &str, language: Language) -> bool {
        let last_word = self
            .words
            .checked_sub(1)
            .map(|last| language.words(text).nth(last));
        last_word.unwrap_or(Some(0..0)).is_some_and(|word| {
            let visible = text[word.end..]
                .chars()
                .filter(|&character| !is_space(character));
            visible.take(self.characters).count() == self.characters
        })
    }

    /// Numbers of bytes to try, from one that is usually enough.
    fn guesses(self) -> impl Iterator<Item = usize> {
        let first = 8 * self.words + self.characters * 3 / 2;
        std::iter::successors(Some(first), |bytes| Some(2 * bytes + 1))
    }

    /// An offset that is far enough before `at` and cuts no word, or else 0.
    pub fn start_before(self, text: &str, at: usize, language: Language) -> usize {
        let mut starts = self.guesses().map(|bytes| {
            (1..=at.saturating_sub(bytes))
                .rfind(|&start| is_cut(text, start, language))
                .unwrap_or(0)
        });
        starts
            .find(|&start| start == 0 || self.is_met_by(&text[start..at], language))
            .unwrap_or(0)
    }

    /// An offset that is far enough after `at` and cuts no word, or else the end.
    pub fn end_after(self, text: &str, at: usize, language: Language) -> usize {
        let all = text.len();
        let mut ends = self.guesses().map(|bytes| {
            (at + bytes..all)
                .find(|&end| is_cut(text, end, language))
                .unwrap_or(all)
        });
        ends.find(|&end| end == all || self.is_met_by(&text[at..end], language))
            .unwrap_or(all)
    }
}

fn is_cut(text: &str, at: usize, language: Language) -> bool {
    text.get(..at).is_some_and(language.unit().ends)
}

impl Overlap {
    /// `range` of `text`, and as much again as a view can see from it.
    pub fn around(self, text: &str, range: Range<usize>, language: Language) -> Range<usize> {
        self.before.start_before(text, range.start, language)
            ..self.after.end_after(text, range.end, language)
    }
}

/// Turns the bare passages of one file into ones that overlap.
pub struct Overlapper {
    overlap: Overlap,
    language: Language,
    /// The end of the file so far.
    behind: String,
    /// In order. Only the first few can have all that they need.
    waiting: VecDeque<Passage>,
}

impl Overlapper {
    pub fn new(overlap: Overlap, language: Language) -> Self {
        Self {
            overlap,
            language,
            behind: String::new(),
            waiting: VecDeque::new(),
        }
    }

    /// `next` owns all its text.
    pub fn push(&mut self, mut next: Passage) {
        let (Overlap { before, after }, language) = (self.overlap, self.language);
        let kept = before.characters.max(after.characters).max(1000);
        if !self.waiting.is_empty() {
            let ahead = &next.text[..after.end_after(&next.text, 0, language)];
            for passage in &mut self.waiting {
                passage.text.push_str(ahead);
                abridge(&mut passage.text, passage.owned.end, kept, language);
            }
        }
        let has_word = language.words(&next.text).next().is_some();
        if before != Reach::default() {
            next.text.insert_str(0, &self.behind);
            next.owned = self.behind.len()..next.text.len();
            self.behind =
                next.text[before.start_before(&next.text, next.text.len(), language)..].into();
            abridge(&mut self.behind, 0, kept, language);
        }
        self.waiting.extend(has_word.then_some(next));
    }

    /// The next passage that has all it needs, or all that it can get if the file `is_over`.
    pub fn pop(&mut self, is_over: bool) -> Option<Passage> {
        let first = self.waiting.front()?;
        let is_ready = self
            .overlap
            .after
            .is_met_by(&first.text[first.owned.end..], self.language);
        (is_over || is_ready).then(|| self.waiting.pop_front())?
    }
}

/// Nothing limits the gap between two words. So where an overlap, which starts `from`, has grown
/// long, each gap loses its repeated white space, and all but `kept` characters at either end.
fn abridge(text: &mut String, from: usize, kept: usize, language: Language) {
    if text.len() - from <= CHUNK_SIZE {
        return;
    }
    let (long, mut end) = (text.split_off(from), 0);
    for word in language.words(&long).chain(Some(long.len()..long.len())) {
        let gap = long[end..word.start]
            .chars()
            .dedup_by(|&a, &b| is_space(a) && is_space(b));
        let gap = gap.collect_vec();
        let (head, rest) = gap.split_at(kept.min(gap.len()));
        text.extend(head.iter().chain(&rest[rest.len().saturating_sub(kept)..]));
        end = word.end;
        text.push_str(&long[word]);
    }
}

#[cfg(test)]
mod tests {
    use super::super::corpus::Corpus;
    use super::*;

    #[test]
    fn a_long_gap_keeps_its_two_ends() {
        let mut text = format!("own,  a. \n12{}34;  b,,", " 0".repeat(CHUNK_SIZE));
        abridge(&mut text, 3, 4, Language::default());
        assert_eq!(text, "own, a. 1234; b,,");
    }

    #[test]
    fn a_gap_of_any_length_makes_a_short_overlap() {
        let one_word = Reach {
            words: 1,
            characters: 0,
        };
        let corpus = Corpus::of(&format!("a{}b", "1 \n".repeat(1 << 20)), 10_000);
        let passages = corpus.passages(Overlap {
            before: one_word,
            after: one_word,
        });
        let texts = passages.map(|passage| passage.unwrap().text).collect_vec();
        assert_eq!(texts.len(), 2);
        for text in texts {
            assert!(text.starts_with('a') && text.ends_with('b') && text.len() < 2 * CHUNK_SIZE);
        }
    }
}
