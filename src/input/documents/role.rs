//! The ways in which an element of HTML or XML can affect the text that is extracted.

/// What an element does to the text in and around it.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It has no effect, so it may hold part of a word, as `<b>` does.
    Inline,
    /// It separates words within a paragraph, as `<br>` does.
    Break,
    /// It separates paragraphs, as `<p>` does.
    Block,
    /// Nothing inside it is read.
    Hidden,
    /// Its text is moved to after the paragraph that it stands in, as a footnote's is.
    Note,
    /// It is a line break inside a word, whose two halves are to be joined.
    Join,
    /// It stands for text that is kept elsewhere, and is not read. The string describes that text
    /// for a warning.
    Skipped(&'static str),
    /// Its name is not known. It is taken to be inline within running text, and otherwise a block.
    Unknown,
}
