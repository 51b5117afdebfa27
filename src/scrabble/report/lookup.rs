//! Prints the words that `--lookup` found, each between its front and back hooks.

use std::io::{self, Write};

use anstyle::Style;
use compact_str::{CompactString, ToCompactString};

use super::or_dash;
use crate::escape::printable;
use crate::output::{Aligner, Cell, Column, Format, Terminal};
use crate::scrabble::notation::word_list::Definitions;
use crate::scrabble::tiles::{Case, Rules, Score, Word};
use crate::scrabble::words::lookup::{Hooks, combinations};

const WORD_STYLE: Style = Style::new().bold();

/// The words of a look-up.
pub struct LookupReport<'a> {
    pub rules: &'a Rules,
    pub words: &'a [Word],
    /// The hooks of each of the words.
    pub hooks: &'a [Hooks],
    /// Whether the text says in how many ways each word can be drawn. JSON always does.
    pub shows_combinations: bool,
    /// `None` unless they are to be shown.
    pub definitions: Option<&'a Definitions>,
}

/// One word, with its letters as text.
struct Entry {
    word: Word,
    spelling: CompactString,
    front_hooks: CompactString,
    back_hooks: CompactString,
    score: Score,
}

impl LookupReport<'_> {
    pub fn write(
        &self,
        out: &mut impl Write,
        format: Format,
        terminal: Terminal,
    ) -> io::Result<()> {
        let pairs = self.words.iter().zip(self.hooks);
        let entries: Vec<_> = pairs
            .map(|(&word, hooks)| self.entry(word, hooks))
            .collect();

        let word_column = Column {
            style: terminal.paint(WORD_STYLE),
            ..Column::LEFT
        };
        let score_column = Column::RIGHT.with_min_width(2);
        let columns = [
            Column::RIGHT,
            word_column,
            Column::LEFT,
            score_column,
            Column::LEFT,
        ];
        let mut aligner = Aligner::new(columns, 2);
        if format.is_text() {
            for entry in &entries {
                aligner.fit(&entry.word_between_hooks());
            }
        }

        for entry in &entries {
            let json = || self.json_fields(entry);
            format.write(out, json, |out| self.write_line(out, entry, &aligner))?;
        }
        Ok(())
    }

    fn entry(&self, word: Word, hooks: &Hooks) -> Entry {
        let alphabet = &self.rules.alphabet;
        Entry {
            word,
            spelling: alphabet.spell(word),
            front_hooks: alphabet.format_held(hooks.front.letters(), Case::Lower),
            back_hooks: alphabet.format_held(hooks.back.letters(), Case::Lower),
            score: self.rules.total_value(word.letters()),
        }
    }

    fn combinations(&self, entry: &Entry) -> u128 {
        combinations(entry.word, &self.rules.distribution)
    }

    fn json_fields<'e>(&self, entry: &'e Entry) -> [(&'static str, Cell<'e>); 6] {
        let definition = |all: &Definitions| Cell::json(&all.get(entry.word));
        let definition = self.definitions.map_or(Cell::Absent, definition);
        [
            ("word", entry.spelling.as_str().into()),
            ("score", Cell::json(&entry.score)),
            ("front", entry.front_hooks.as_str().into()),
            ("back", entry.back_hooks.as_str().into()),
            ("combinations", Cell::json(&self.combinations(entry))),
            ("definition", definition),
        ]
    }

    fn write_line(&self, out: &mut impl Write, entry: &Entry, aligner: &Aligner) -> io::Result<()> {
        let [front, word, back] = entry.word_between_hooks();
        let score = entry.score.to_compact_string();
        let mut rest = Vec::new();
        if self.shows_combinations {
            rest.push(format!("{} ways", self.combinations(entry)));
        }
        rest.extend(self.definitions.and_then(|all| all.get(entry.word)));
        let rest = rest.join("  ");
        let cells = [front, word, back, &score, &printable(&rest)];
        writeln!(out, "{}", aligner.line(&cells))
    }
}

impl Entry {
    fn word_between_hooks(&self) -> [&str; 3] {
        let front = or_dash(&self.front_hooks);
        let back = or_dash(&self.back_hooks);
        [front, &self.spelling, back]
    }
}
