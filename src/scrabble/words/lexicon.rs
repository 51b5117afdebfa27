//! The words that may be played on a board, in the two forms that the move generators read.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::anagram_index::AnagramIndex;
use super::dawg::Dawg;
use super::word_map::WordList;

/// Building the index of anagrams takes about as long as it saves in so many searches.
const SEARCHES_TO_REPAY_INDEX: usize = 100;

pub struct Lexicon {
    pub dawg: Dawg,
    anagrams: OnceLock<AnagramIndex>,
    searches_without_index: AtomicUsize,
}

impl Lexicon {
    pub fn new(list: WordList) -> Self {
        Self {
            dawg: Dawg::new(list),
            anagrams: OnceLock::new(),
            searches_without_index: AtomicUsize::new(0),
        }
    }

    /// The index of anagrams, which is built now if it has not been yet.
    pub fn anagrams(&self) -> &AnagramIndex {
        let build = || AnagramIndex::new(&self.dawg.words(), self.dawg.letters());
        self.anagrams.get_or_init(build)
    }

    /// The index, for a search that can also do without it. A run that asks about one board never
    /// pays for building it. In a longer run one thread builds it while the others go on.
    pub fn anagrams_if_worthwhile(&self) -> Option<&AnagramIndex> {
        self.anagrams.get().or_else(|| {
            let searches = self.searches_without_index.fetch_add(1, Relaxed);
            (searches == SEARCHES_TO_REPAY_INDEX).then(|| self.anagrams())
        })
    }
}
