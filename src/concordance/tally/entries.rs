//! An alphabetical list of words, each with a value such as its count or its places.
//!
//! The words are kept in 26 lists, one for each initial letter, which are sorted in parallel. Each
//! thread that reads the corpus has its own entry for a word, so equal words are merged after the
//! sort has brought them together.
//!
//! A word that starts with no letter from a to z goes in the list of the last letter that sorts
//! before it, so Greek words end the list for z. The lists in turn are therefore always in order.

use std::mem;

use rayon::prelude::*;

use super::frequency::Frequency;
use crate::concordance::text::collation::{Collation, LETTERS};
use crate::concordance::text::headwords::Headwords;
use crate::concordance::text::scanner::Scanner;
use crate::concordance::text::spelling::Word;
use crate::concordance::text::stop_words::StopWords;

/// A word, or several joined by spaces, and what is known of it.
pub struct WordEntry<T> {
    pub word: Word,
    pub value: T,
}

impl WordEntry<usize> {
    /// Each of the `words` that is no stop word, with its index among them all.
    pub fn numbered(words: impl Iterator<Item = Word>, stop_words: &StopWords) -> Vec<Self> {
        let entries = words.enumerate().map(|(value, word)| Self { word, value });
        entries
            .filter(|it| !stop_words.contains(&it.word))
            .collect()
    }
}

type Lists<T> = [Vec<WordEntry<T>>; LETTERS];

/// Entries in alphabetical order, with each word once.
#[derive(Default)]
pub struct Concordance<T> {
    lists: Lists<T>,
}

impl<T: Default + Send> Concordance<T> {
    /// Sorts the entries of all `sources`, which are read in parallel. Where a word comes more than
    /// once, `merge` adds the value of the duplicate to that of the entry that stays.
    pub fn from_entries(
        sources: impl ParallelIterator<Item = impl Iterator<Item = WordEntry<T>>>,
        collation: Collation,
        merge: impl Fn(&mut T, T) + Sync,
    ) -> Self {
        let mut lists = sources
            .map(|entries| file_by_initial(entries, collation))
            .reduce_with(concatenate)
            .unwrap_or_default();
        lists.par_iter_mut().for_each(|list| {
            collation.sort_by(list, |entry| &entry.word);
            merge_duplicates(list, &merge);
        });
        Self { lists }
    }

    /// The words that `scanners` have met. `merge` combines the values of one word's spellings.
    pub fn from_scanners(
        scanners: impl IntoParallelIterator<Item = Scanner<T>>,
        headwords: Headwords,
        merge: impl Fn(&mut T, T) + Sync,
    ) -> Self {
        let sources = scanners.into_par_iter().map(|scanner| {
            scanner.into_spellings().map(|(spelling, value)| WordEntry {
                word: headwords.headword(spelling),
                value,
            })
        });
        Self::from_entries(sources, headwords.language.collation, merge)
    }

    /// For a list of single words.
    pub fn drop_stop_words(&mut self, stop_words: &StopWords) {
        if !stop_words.is_empty() {
            self.lists
                .par_iter_mut()
                .for_each(|list| list.retain(|entry| !stop_words.contains(&entry.word)));
        }
    }

    /// Keeps only the entries whose value `is_wanted`.
    pub fn retain(&mut self, is_wanted: impl Fn(&T) -> bool + Sync) {
        self.lists
            .par_iter_mut()
            .for_each(|list| list.retain(|entry| is_wanted(&entry.value)));
    }
}

impl Concordance<Frequency> {
    /// The sum of the counts.
    pub fn total(&self) -> u64 {
        self.entries().map(|entry| entry.value.count).sum()
    }
}

impl<T> Concordance<T> {
    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Concordance<U> {
        let convert_entry = |WordEntry { word, value }| {
            let value = convert(value);
            WordEntry { word, value }
        };
        let lists = self
            .lists
            .map(|list| list.into_iter().map(convert_entry).collect());
        Concordance { lists }
    }

    pub fn entries(&self) -> impl Iterator<Item = &WordEntry<T>> {
        self.lists.iter().flatten()
    }

    /// The words must not be changed.
    pub fn entries_mut(&mut self) -> impl Iterator<Item = &mut WordEntry<T>> {
        self.lists.iter_mut().flatten()
    }

    pub fn into_entries(self) -> impl Iterator<Item = WordEntry<T>> {
        self.lists.into_iter().flatten()
    }
}

fn file_by_initial<T>(
    entries: impl Iterator<Item = WordEntry<T>>,
    collation: Collation,
) -> Lists<T> {
    let mut lists = Lists::default();
    for entry in entries {
        lists[collation.initial(&entry.word)].push(entry);
    }
    lists
}

/// Appends each of the `other` lists to the list for the same letter.
fn concatenate<T: Send>(mut lists: Lists<T>, other: Lists<T>) -> Lists<T> {
    let pairs = lists.par_iter_mut().zip(other);
    pairs.for_each(|(list, more)| list.extend(more));
    lists
}

fn merge_duplicates<T: Default>(sorted: &mut Vec<WordEntry<T>>, merge: impl Fn(&mut T, T)) {
    sorted.dedup_by(|entry, previous| {
        let is_duplicate = entry.word == previous.word;
        if is_duplicate {
            merge(&mut previous.value, mem::take(&mut entry.value));
        }
        is_duplicate
    });
}
