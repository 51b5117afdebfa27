//! The concordance itself: a list of words for each initial letter.

use std::mem;

use anyhow::Result;
use rayon::prelude::*;

use crate::concordance::text::collation::LETTERS;
use crate::concordance::text::corpus::{Corpus, Tally};
use crate::concordance::text::language::Language;
use crate::concordance::text::overlap::Overlap;
use crate::concordance::text::passage::Passage;
use crate::concordance::text::scanner::Scanner;
use crate::concordance::text::spelling::Word;
use crate::concordance::text::stop_words::StopWords;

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
        Language { collation, .. }: Language,
        merge: impl Fn(&mut T, T) + Sync,
    ) -> Self {
        let empty = || (0..LETTERS).map(|_| Vec::new()).collect::<Vec<_>>();
        let filed = sources.map(|entries| {
            let mut lists = empty();
            entries.for_each(|entry| lists[collation.initial(&entry.word)].push(entry));
            lists
        });
        let joined = filed.reduce_with(|mut lists, more| {
            lists
                .par_iter_mut()
                .zip(more)
                .for_each(|(list, more)| list.extend(more));
            lists
        });
        let mut lists = joined.unwrap_or_else(empty);
        lists.par_iter_mut().for_each(|list| {
            collation.sort_by(list, |entry| &entry.word);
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

    /// The words that `scanners` have met in any spelling.
    pub fn of_spellings(
        scanners: impl ParallelIterator<Item = Scanner<T>>,
        language: Language,
        stop_words: &StopWords,
        merge: impl Fn(&mut T, T) + Sync,
    ) -> Self {
        let sources = scanners.map(|scanner| {
            (scanner.into_spellings())
                .map(|(spelling, value)| Entry {
                    word: language.normalize(spelling),
                    value,
                })
                .filter(|entry| !stop_words.contains(&entry.word))
        });
        Self::new(sources, language, merge)
    }
}

impl<T> Concordance<T> {
    pub fn entries(&self) -> impl Iterator<Item = &Entry<T>> {
        self.lists.iter().flatten()
    }

    pub fn into_entries(self) -> impl Iterator<Item = Entry<T>> {
        self.lists.into_iter().flatten()
    }

    pub fn keeping(mut self, is_wanted: impl Fn(&T) -> bool + Sync) -> Self
    where
        T: Send,
    {
        self.lists
            .par_iter_mut()
            .for_each(|list| list.retain(|entry| is_wanted(&entry.value)));
        self
    }
}

/// The count of each spelling.
impl Tally for Scanner<u64> {
    fn add(&mut self, passage: &Passage) {
        self.count_words(passage.owned_text());
    }
}

pub fn count_words(corpus: Corpus, stop_words: &StopWords) -> Result<Concordance<u64>> {
    let language = corpus.language;
    let scanners = corpus.tally(Overlap::NONE, || Scanner::new(language))?;
    Ok(Concordance::of_spellings(
        scanners.into_par_iter(),
        language,
        stop_words,
        |count, more| *count += more,
    ))
}
