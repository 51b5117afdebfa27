//! A stretch is some text to be read as words.

use std::ops::Range;

use crate::input::annotation::TokenSlice;

/// The part `range` of a `text`. The spans of its words are offsets in all of that text.
#[derive(Clone)]
pub struct Stretch<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
    /// The words of the text, if its file says what they are. Otherwise they are still to be found.
    pub tokens: Option<TokenSlice<'a>>,
}

impl<'a> From<&'a str> for Stretch<'a> {
    fn from(text: &'a str) -> Self {
        Self {
            text,
            range: 0..text.len(),
            tokens: None,
        }
    }
}
