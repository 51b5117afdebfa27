//! The three kinds of markup, which differ in how they are parsed and how they name an encoding.

/// The rules that a file of markup is written by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Html,
    /// HTML's elements in XML's syntax: any element may close itself, and CDATA is text.
    Xhtml,
    Xml,
}
