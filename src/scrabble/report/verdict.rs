//! Prints the verdict on a challenge.

use std::io::{self, Write};

use super::{BAD, GOOD, describe_list};
use crate::name::Name;
use crate::output::{Cell, Format, Terminal};

pub struct Verdict<'a> {
    /// The words as they were typed, which have nothing but tiles.
    pub words: &'a [&'a str],
    /// Whether every one of them is in the list.
    pub is_valid: bool,
    /// The file of the word list, unless that is the built-in one.
    pub list: Option<&'a Name>,
}

impl Verdict<'_> {
    pub fn write(
        &self,
        out: &mut impl Write,
        format: Format,
        terminal: Terminal,
    ) -> io::Result<()> {
        format.write(out, || self.fields(), |out| self.write_text(out, terminal))
    }

    fn fields(&self) -> [(&'static str, Cell<'_>); 3] {
        let words = self.words.iter().map(|word| word.to_lowercase());
        [
            ("words", Cell::json_list(words)),
            ("valid", Cell::json(&self.is_valid)),
            ("list", self.list.map_or("built-in", Name::as_str).into()),
        ]
    }

    fn write_text(&self, out: &mut impl Write, terminal: Terminal) -> io::Result<()> {
        let (verdict, style) = match self.is_valid {
            true => ("valid", terminal.paint(GOOD)),
            false => ("not valid", terminal.paint(BAD)),
        };
        let words = self.words.join(" ").to_uppercase();
        let list = describe_list(self.list);
        writeln!(
            out,
            "The play {words} is {style}{verdict}{style:#} in {list}."
        )
    }
}
