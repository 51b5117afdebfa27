//! Holds the value of a field, so that it is stored and examined once.
//!
//! The long title of a document may hold for a million sentences. If each of them copied, compared
//! or matched it, time and memory would grow with the square of the file.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::ptr;
use std::sync::{Arc, Weak};

use compact_str::CompactString;
use foldhash::HashMap;

/// A [`Memo`] first forgets dropped texts when it has this many.
const MIN_PRUNED_SIZE: usize = 64;

/// A [`Memo`] remembers this many short texts, which is enough for years, speakers and the like.
const MAX_SHORT_TEXTS: usize = 1024;

/// A string that takes constant time to clone, and to compare with its clone.
#[derive(Clone, Eq)]
pub enum SharedText {
    /// It fits in a `CompactString` without an allocation.
    Short(CompactString),
    Long(Arc<str>),
}

impl From<&str> for SharedText {
    #[inline]
    fn from(text: &str) -> Self {
        if text.len() <= size_of::<CompactString>() {
            Self::Short(text.into())
        } else {
            Self::Long(text.into())
        }
    }
}

impl Deref for SharedText {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Self::Short(text) => text,
            Self::Long(text) => text,
        }
    }
}

impl PartialEq for SharedText {
    fn eq(&self, other: &Self) -> bool {
        let (text, other): (&str, &str) = (self, other);
        ptr::eq(text, other) || text == other
    }
}

impl Hash for SharedText {
    fn hash<H: Hasher>(&self, state: &mut H) {
        str::hash(self, state);
    }
}

/// Memoizes one function of a text, so that it is not computed again for a long text's clones, nor
/// for a common short one.
pub struct Memo<T> {
    short_results: HashMap<CompactString, T>,
    /// By the address of the text. The weak pointer keeps that from being given to another.
    results: HashMap<usize, (Weak<str>, T)>,
    /// The number of results at which those of dropped texts are next removed.
    pruned_size: usize,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self {
            short_results: HashMap::default(),
            results: HashMap::default(),
            pruned_size: MIN_PRUNED_SIZE,
        }
    }
}

impl<T: Clone> Memo<T> {
    #[inline]
    pub fn get_or(&mut self, text: &SharedText, compute: impl FnOnce() -> T) -> T {
        match text {
            SharedText::Short(text) => self.get_short_or(text, compute),
            SharedText::Long(text) => self.get_long_or(text, compute),
        }
    }

    #[inline]
    fn get_short_or(&mut self, text: &CompactString, compute: impl FnOnce() -> T) -> T {
        if self.short_results.len() == MAX_SHORT_TEXTS {
            // So many values will hardly repeat.
            return compute();
        }
        if let Some(result) = self.short_results.get(text) {
            return result.clone();
        }
        let result = compute();
        self.short_results.insert(text.clone(), result.clone());
        result
    }

    fn get_long_or(&mut self, text: &Arc<str>, compute: impl FnOnce() -> T) -> T {
        if self.results.len() >= self.pruned_size {
            self.results.retain(|_, (text, _)| text.strong_count() > 0);
            self.pruned_size = MIN_PRUNED_SIZE.max(2 * self.results.len());
        }
        let entry = self.results.entry(text.as_ptr().addr());
        let (_, result) = entry.or_insert_with(|| (Arc::downgrade(text), compute()));
        result.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_kept_for_as_long_as_its_text() {
        let mut memo = Memo::default();
        let title = SharedText::from("title ".repeat(9).as_str());
        assert_eq!(memo.get_or(&title, || 0), 0);
        for number in 1..1000 {
            let other = SharedText::from(format!("{number:50}").as_str());
            assert_eq!(memo.get_or(&other, || number), number);
            assert_eq!(memo.get_or(&title.clone(), || number), 0);
        }
        assert!(memo.results.len() <= MIN_PRUNED_SIZE + 1);
    }
}
