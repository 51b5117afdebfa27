//! Prints the questions of a quiz, the grade for each reply, and the summary.

use std::io::{self, Write};

use anstyle::Style;
use compact_str::CompactString;
use foldhash::HashMap;
use itertools::Itertools;
use jiff::civil::Date;

use super::lookup::LookupReport;
use super::{BAD, GOOD, counted};
use crate::escape::printable;
use crate::output::{Cell, Format, Terminal};
use crate::scrabble::notation::word_list::Definitions;
use crate::scrabble::quiz::{Grade, Question, Sitting};
use crate::scrabble::tiles::{Case, Rules, Word};
use crate::scrabble::words::lookup::Hooks;

const QUESTION_STYLE: Style = Style::new().bold();

/// The keys that end the input of a terminal.
const END_OF_INPUT: &str = if cfg!(windows) {
    "Ctrl-Z and Enter"
} else {
    "Ctrl-D"
};

pub struct QuizReport<'a> {
    pub rules: &'a Rules,
    /// The hooks of every answer.
    pub hooks: HashMap<Word, Hooks>,
    pub definitions: Definitions,
    pub format: Format,
    pub terminal: Terminal,
}

impl QuizReport<'_> {
    pub fn write_question(
        &self,
        out: &mut impl Write,
        question: &Question,
        sitting: &Sitting,
    ) -> io::Result<()> {
        let letters = self.letters(question.alphagram);
        let count = question.answers.len();
        let json = || {
            [
                ("question", letters.as_str().into()),
                ("answers", Cell::json(&count)),
            ]
        };
        self.format.write(out, json, |out| {
            if self.terminal.is_attached && sitting.tried_count == 0 {
                writeln!(
                    out,
                    "Type all the words on one line, or nothing to give up."
                )?;
                writeln!(out, "Press {END_OF_INPUT} to stop.\n")?;
            }
            let number = match sitting.is_first_try() {
                true => format!("{} of {}", sitting.tried_count + 1, sitting.question_count),
                false => "Again".into(),
            };
            let style = self.terminal.paint(QUESTION_STYLE);
            let words = counted(count, "word");
            writeln!(out, "{number}:  {style}{letters}{style:#}  {words}")?;
            if self.terminal.is_attached {
                write!(out, "> ")?;
            }
            Ok(())
        })
    }

    pub fn write_grade(
        &self,
        out: &mut impl Write,
        question: &Question,
        grade: &Grade,
    ) -> io::Result<()> {
        let spell = |words: &[Word]| {
            Cell::json_list(words.iter().map(|&word| self.rules.alphabet.spell(word)))
        };
        let json = || {
            [
                ("right", Cell::json(&grade.is_right())),
                ("words", spell(&question.answers)),
                ("missed", spell(&grade.missed)),
                ("wrong", Cell::json(&grade.wrong)),
            ]
        };
        self.format
            .write(out, json, |out| self.write_grade_as_text(out, grade))
    }

    fn write_grade_as_text(&self, out: &mut impl Write, grade: &Grade) -> io::Result<()> {
        let good = self.terminal.paint(GOOD);
        let bad = self.terminal.paint(BAD);
        if grade.is_right() {
            writeln!(out, "{good}Right.{good:#}")?;
        }
        if !grade.wrong.is_empty() {
            let typed = grade.wrong.join(" ");
            writeln!(out, "{bad}Wrong:{bad:#} {}", printable(&typed))?;
        }
        if !grade.missed.is_empty() {
            writeln!(out, "{bad}Missed:{bad:#}")?;
            let hooks_of = |word| self.hooks.get(word).copied().unwrap_or_default();
            let missed = LookupReport {
                rules: self.rules,
                words: &grade.missed,
                hooks: &grade.missed.iter().map(hooks_of).collect_vec(),
                shows_combinations: false,
                definitions: Some(&self.definitions),
            };
            missed.write(out, Format::Text, self.terminal)?;
        }
        writeln!(out)
    }

    /// `next_due` is the day on which the first of the resting cards is due.
    pub fn write_summary(
        &self,
        out: &mut impl Write,
        sitting: &Sitting,
        next_due: Option<Date>,
    ) -> io::Result<()> {
        let missed = sitting
            .missed
            .iter()
            .map(|&it| self.letters(it))
            .collect_vec();
        let tried = sitting.tried_count;
        let known = tried - missed.len();
        let json = || {
            [
                ("asked", Cell::json(&tried)),
                ("known", Cell::json(&known)),
                ("missed", Cell::json(&missed)),
                ("next_due", Cell::json(&next_due.map(|day| day.to_string()))),
            ]
        };
        self.format.write(out, json, |out| {
            if let (0, Some(day)) = (sitting.question_count, next_due) {
                return writeln!(out, "Nothing is due until {day}.");
            }
            if sitting.question().is_some() {
                // On a terminal this also ends the line of the prompt.
                writeln!(out, "\nStopped early.")?;
            }
            writeln!(out, "{known} of {tried} right at the first try.")?;
            if !missed.is_empty() {
                writeln!(out, "Missed: {}", missed.join(" "))?;
            }
            Ok(())
        })
    }

    fn letters(&self, alphagram: Word) -> CompactString {
        self.rules
            .alphabet
            .format_held(alphagram.letters(), Case::Upper)
    }
}
