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

impl<T: Default> PhraseTable<T> {
    #[inline]
    pub fn value_of(&mut self, words: &[Token]) -> &mut T {
        self.key.clear();
        self.key.extend(words.iter().map(|token| token.word));
        let key = self.key.as_slice();
        let index = match self.values.get_index_of(key) {
            Some(index) => index,
            None => self.values.insert_full(key.into(), T::default()).0,
        };
        &mut self.values[index]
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
