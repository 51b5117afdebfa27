//! The concordance itself: a list of words for each initial letter.

use std::mem;

use anyhow::Result;
use rayon::prelude::*;

use super::alphabet;
use super::corpus::Passage;
use super::scanner::Scanner;
use super::stop_words::StopWords;
use super::word::{self, Case, Word};
use crate::parallel;

/// A word or an n-gram, and what is known of it.
pub struct Entry<T> {
    pub word: Word,
    pub value: T,
}

/// Words in alphabetical order, each once.
pub struct Concordance<T> {
    lists: Vec<Vec<Entry<T>>>,
}

impl<T: Default + Send> Concordance<T> {
    /// `merge` adds the value of a duplicate to that of the entry that stays.
    pub fn new(entries: impl Iterator<Item = Entry<T>>, merge: impl Fn(&mut T, T) + Sync) -> Self {
        let mut lists: Vec<_> = (0..alphabet::LETTERS).map(|_| Vec::new()).collect();
        for entry in entries {
            lists[alphabet::initial(&entry.word)].push(entry);
        }
        lists.par_iter_mut().for_each(|list| {
            alphabet::sort_by(list, |entry| &entry.word);
            list.dedup_by(|duplicate, kept| {
                let same = duplicate.word == kept.word;
                if same {
                    merge(&mut kept.value, mem::take(&mut duplicate.value));
                }
                same
            });
        });
        Self { lists }
    }
}

impl<T> Concordance<T> {
    pub fn entries(&self) -> impl Iterator<Item = &Entry<T>> {
        self.lists.iter().flatten()
    }
}

/// Counts every word. Order does not matter here, so all threads scan at once.
pub fn count_words(
    passages: impl Iterator<Item = Result<Passage>> + Send,
    case: Case,
    stop_words: &StopWords,
) -> Result<Concordance<u64>> {
    let scanners = parallel::fold(passages, |scanner: &mut Scanner<u64>, passage| {
        scanner.scan(&passage.text, |_| 0, |_, count| *count += 1);
    })?;
    let entries = (scanners.into_iter().flat_map(Scanner::into_spellings))
        .map(|(spelling, value)| Entry { word: word::standardize(&spelling, case), value })
        .filter(|entry| !stop_words.contains(&entry.word));
    Ok(Concordance::new(entries, |count, more| *count += more))
}
