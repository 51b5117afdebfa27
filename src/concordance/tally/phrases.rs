//! Keeps a value, such as a count, for each distinct word or phrase that a finder meets.

use compact_str::CompactStringExt;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::entries::WordEntry;
use crate::concordance::search::finder::Finder;
use crate::concordance::text::stop_words::StopWords;
use crate::concordance::text::vocabulary::{Token, WordId};

#[derive(Default)]
pub struct PhraseTable<T> {
    /// The IDs are those of the finder's vocabulary.
    values: IndexMap<Box<[WordId]>, T, RandomState>,
    /// A buffer, so that looking up a known phrase allocates nothing.
    key: Vec<WordId>,
}

impl PhraseTable<usize> {
    /// Numbers phrases from 0 as they come. The value of each is its number.
    #[inline]
    pub fn number_of(&mut self, words: &[Token]) -> usize {
        let number = self.index_of(words);
        self.values[number] = number;
        number
    }
}

impl<T: Default> PhraseTable<T> {
    #[inline]
    pub fn value_of(&mut self, words: &[Token]) -> &mut T {
        let index = self.index_of(words);
        &mut self.values[index]
    }

    #[inline]
    fn index_of(&mut self, words: &[Token]) -> usize {
        self.key.clear();
        self.key.extend(words.iter().map(|token| token.word));
        let key = self.key.as_slice();
        match self.values.get_index_of(key) {
            Some(index) => index,
            None => self.values.insert_full(key.into(), T::default()).0,
        }
    }

    /// The phrases that hold no stop word, as a list would spell them. Two may be spelt alike.
    pub fn into_entries(
        self,
        finder: Finder,
        stop_words: &StopWords,
    ) -> impl Iterator<Item = WordEntry<T>> {
        self.values.into_iter().filter_map(move |(phrase, value)| {
            let words: Vec<_> = phrase.iter().map(|&word| finder.headword(word)).collect();
            let is_kept = !words.iter().any(|word| stop_words.contains(word));
            let word = words.join_compact(" ");
            is_kept.then_some(WordEntry { word, value })
        })
    }
}
