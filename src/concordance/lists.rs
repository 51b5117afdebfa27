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
    /// Files each of `sources` on a thread of its own. `merge` adds the value of a duplicate
    /// to that of the entry that stays.
    pub fn new(
        sources: impl ParallelIterator<Item = impl Iterator<Item = Entry<T>>>,
        merge: impl Fn(&mut T, T) + Sync,
    ) -> Self {
        let empty = || (0..alphabet::LETTERS).map(|_| Vec::new()).collect::<Vec<_>>();
        let filed = sources.map(|entries| {
            let mut lists = empty();
            entries.for_each(|entry| lists[alphabet::initial(&entry.word)].push(entry));
            lists
        });
        let joined = filed.reduce_with(|mut lists, more| {
            lists.par_iter_mut().zip(more).for_each(|(list, more)| list.extend(more));
            lists
        });
        let mut lists = joined.unwrap_or_else(empty);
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
    let sources = scanners.into_par_iter().map(|scanner| {
        (scanner.into_spellings())
            .map(|(spelling, value)| Entry { word: word::standardize(spelling, case), value })
            .filter(|entry| !stop_words.contains(&entry.word))
    });
    Ok(Concordance::new(sources, |count, more| *count += more))
}
