//! Stop words are common words, such as `the`, to leave out of the results.

use foldhash::HashSet;

use super::language::Language;
use super::spelling::Word;

/// A set of words to leave out. The default is empty.
#[derive(Default)]
pub struct StopWords {
    /// These are normalized by `language`.
    pub words: HashSet<Word>,
    /// The text's language, but always in lower case.
    pub language: Language,
}

impl StopWords {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether `word` is a stop word. Case is ignored: whoever leaves out `the` means `The` too.
    pub fn contains(&self, word: &str) -> bool {
        if self.is_empty() {
            return false;
        }
        let word = self.language.normalize(word);
        // Published lists give an elided word, such as `l'`, without its apostrophe.
        let stem = word.strip_suffix('\'');
        self.words.contains(&word) || stem.is_some_and(|stem| self.words.contains(stem))
    }
}
