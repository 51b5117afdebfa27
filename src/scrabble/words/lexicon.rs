//! The words that may be played on a board, in the two forms that the move generators read.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::anagram_index::AnagramIndex;
use super::dawg::Dawg;
use super::neighbours::Neighbours;
use super::word_map::WordList;
use crate::scrabble::tiles::Word;

/// The index saves about as much time in this many searches as it takes to build.
const SEARCHES_TO_REPAY_INDEX: usize = 100;

pub struct Lexicon {
    /// The words that the generators form, as main words and as cross-words.
    pub dawg: Dawg,
    /// The words that a player may form, if those are more.
    all_valid: Option<Dawg>,
    index: OnceLock<WordIndex>,
    searches_without_index: AtomicUsize,
}

/// What the best-first generator looks words up in.
pub struct WordIndex {
    pub anagrams: AnagramIndex,
    pub neighbours: Neighbours,
}

impl WordIndex {
    pub fn new(dawg: &Dawg) -> Self {
        let words = dawg.words();
        Self {
            anagrams: AnagramIndex::new(&words, dawg.letters()),
            neighbours: Neighbours::new(&words),
        }
    }
}

impl Lexicon {
    pub fn new(list: WordList) -> Self {
        Self {
            dawg: Dawg::new(list),
            all_valid: None,
            index: OnceLock::new(),
            searches_without_index: AtomicUsize::new(0),
        }
    }

    /// A lexicon in which the same words are valid, but every search forms only `wanted` ones.
    pub fn narrowed_to(&self, mut wanted: WordList) -> Self {
        wanted.retain(|word| self.is_valid(word));
        Self {
            all_valid: Some(self.valid_words().clone()),
            ..Self::new(wanted)
        }
    }

    pub fn is_narrowed(&self) -> bool {
        self.all_valid.is_some()
    }

    pub fn is_valid(&self, word: Word) -> bool {
        self.valid_words().contains(word)
    }

    fn valid_words(&self) -> &Dawg {
        self.all_valid.as_ref().unwrap_or(&self.dawg)
    }

    /// The index, which is built now if it has not been yet.
    pub fn index(&self) -> &WordIndex {
        self.index.get_or_init(|| WordIndex::new(&self.dawg))
    }

    /// The index, for a search that can also do without it. A run that asks about one board never
    /// pays for building it. In a longer run one thread builds it while the others go on.
    pub fn index_if_worthwhile(&self) -> Option<&WordIndex> {
        self.index.get().or_else(|| {
            let searches = self.searches_without_index.fetch_add(1, Relaxed);
            (searches == SEARCHES_TO_REPAY_INDEX).then(|| self.index())
        })
    }
}
