//! A paragraph for the user, which is safe to show whatever a file or a key has put into it.

use crate::escape::printable;

#[derive(Clone, PartialEq)]
pub struct Remark {
    text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

impl Remark {
    pub fn new(tone: Tone, text: &str) -> Self {
        let text = printable(text).into();
        Self { text, tone }
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
