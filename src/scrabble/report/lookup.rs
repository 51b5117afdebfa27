//! Words that were looked up, between their hooks.

use std::io::{self, Write};

use anstyle::Style;
use itertools::Itertools;

use super::or_dash;
use crate::output::{Cell, Format, Screen};
use crate::scrabble::tiles::{Case, LetterSet, Rules, Word};
use crate::scrabble::words::lookup::{Hooks, combinations};

pub fn entries(
    out: &mut impl Write,
    format: Format,
    rules: &Rules,
    words: &[Word],
    hooks: &[Hooks],
    with_draws: bool,
) -> io::Result<()> {
    let letters = |set: LetterSet| rules.alphabet.format_held(set.letters(), Case::Lower);
    let texts = words.iter().zip(hooks).map(|(&word, hooks)| {
        [
            letters(hooks.front),
            rules.alphabet.spell(word),
            letters(hooks.back),
        ]
    });
    let texts = texts.collect_vec();
    let widest = |column: usize| {
        texts
            .iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let ([front_width, width, back_width], bold) = (
        [0, 1, 2].map(widest),
        Screen::stdout().paint(Style::new().bold()),
    );

    for (&word, [front, text, back]) in words.iter().zip(&texts) {
        let (score, draws) = (rules.total_value(word.letters()), || {
            combinations(word, &rules.distribution)
        });
        let fields = || {
            let [text, front, back] = [text, front, back].map(|text| Cell::from(text.as_str()));
            [
                ("word", text),
                ("score", Cell::json(&score)),
                ("front", front),
                ("back", back),
                ("combinations", Cell::json(&draws())),
            ]
        };
        format.write(out, fields, |out| {
            let (front, back) = (or_dash(front), or_dash(back));
            write!(
                out,
                "{front:>front_width$}  {bold}{text:width$}{bold:#}  {back:back_width$}  {score:2}"
            )?;
            if with_draws {
                writeln!(out, "  {} ways", draws())
            } else {
                writeln!(out)
            }
        })?;
    }
    Ok(())
}
