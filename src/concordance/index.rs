//! The index of a book: words or n-grams, with how often and where they occur.

use std::collections::VecDeque;

use anyhow::Result;
use compact_str::CompactStringExt;
use foldhash::HashMap;
use itertools::Itertools;

use super::corpus::{Passage, Place};
use super::lists::{Concordance, Entry};
use super::stop_words::StopWords;
use super::vocabulary::{Vocabulary, WordId};
use super::word::Case;

pub const LONGEST_GRAM: usize = 8;

#[derive(Default)]
pub struct Occurrences {
    pub count: u64,
    /// Indices into [`Index::lines`].
    lines: Vec<usize>,
}

pub struct Index {
    pub concordance: Concordance<Occurrences>,
    /// Every line that has a word, in text order.
    lines: Vec<Place>,
}

#[derive(Clone, Copy)]
pub struct Settings {
    /// The words in an entry: 1, or the n of n-grams.
    pub length: usize,
    pub with_places: bool,
    pub case: Case,
}

impl Index {
    pub fn build(
        passages: impl Iterator<Item = Result<Passage>>,
        Settings { length, with_places, case }: Settings,
        stop_words: &StopWords,
    ) -> Result<Self> {
        let (mut vocabulary, mut is_stopped) = (Vocabulary::new(case), Vec::new());
        let mut found = HashMap::<[WordId; LONGEST_GRAM], Occurrences>::default();
        let mut lines = Vec::new();
        // The latest words, and the line that each is on.
        let (mut gram, mut gram_lines) = (Vec::new(), VecDeque::new());

        let mut line = None;
        for passage in passages {
            let passage = passage?;
            let tokens = vocabulary.tokenize(&passage.text);
            vocabulary.extend_table(&mut is_stopped, |word| stop_words.contains(word));
            if passage.opens_file {
                (gram, gram_lines, line) = Default::default();
            }
            let mut line_of = passage.line_counter();
            for token in tokens {
                if is_stopped[token.word.index()] {
                    gram.clear();
                    gram_lines.clear();
                    continue;
                }
                gram.push(token.word);
                if with_places {
                    let number = line_of(token.span.start);
                    if line.replace(number) != Some(number) {
                        lines.push(passage.place(number));
                    }
                    gram_lines.push_back(lines.len() - 1);
                }
                if gram.len() == length {
                    let key = std::array::from_fn(|at| gram.get(at).copied().unwrap_or_default());
                    found.entry(key).or_default().add(gram_lines.pop_front());
                    gram.remove(0);
                }
            }
        }

        let entries = found.into_iter().map(|(gram, value)| {
            let words = gram[..length].iter().map(|&word| &vocabulary[word]).collect_vec();
            Entry { word: words.join_compact(" "), value }
        });
        // Each n-gram has one key, so there are no duplicates to merge.
        let concordance = Concordance::new(rayon::iter::once(entries), |_, _| {});
        Ok(Self { concordance, lines })
    }

    /// The lines that an entry starts on, each once, in text order.
    pub fn places(&self, occurrences: &Occurrences) -> impl Iterator<Item = &Place> {
        occurrences.lines.iter().map(|&line| &self.lines[line])
    }
}

impl Occurrences {
    fn add(&mut self, line: Option<usize>) {
        self.count += 1;
        if self.lines.last().copied() != line {
            self.lines.extend(line);
        }
    }
}
