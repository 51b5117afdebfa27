//! Answers a pattern with the words that fit it.

use std::cmp::Reverse;
use std::io::Write;

use anyhow::{Context, Result};

use super::notation::pattern;
use super::report;
use super::settings::Settings;
use super::tiles::Rules;
use super::words::{WordList, lookup};
use crate::input::excerpt;
use crate::output::{Format, Output, complain};
use crate::top;

pub fn answer(
    out: &mut Output,
    typed: &str,
    by_probability: bool,
    list: &WordList,
    rules: &Rules,
    settings: &Settings,
) -> Result<()> {
    let pattern = pattern::parse(typed, &rules.alphabet).context("--lookup")?;
    let fitting = list
        .words()
        .iter()
        .copied()
        .filter(|&word| lookup::matches(&pattern, word));
    let is_listed = fitting.clone().next().is_some();
    let wanted = fitting.filter(|&word| settings.wants(word, &rules.alphabet));
    let draws = |&word: &_| {
        Reverse(if by_probability {
            lookup::combinations(word, &rules.distribution)
        } else {
            0
        })
    };
    let words = top::best(wanted, settings.top.unwrap_or(usize::MAX), draws);

    if words.is_empty() {
        let verdict = if is_listed {
            "has no word that passes --match"
        } else {
            "is not in the list"
        };
        match settings.format {
            Format::Text => writeln!(out, "{} {verdict}.", excerpt(typed))?,
            _ => complain(format!("{} {verdict}.", excerpt(typed))),
        }
    }
    let hooks = lookup::hooks(&words, list);
    Ok(report::lookup::LookupReport {
        rules,
        words: &words,
        hooks: &hooks,
        shows_combinations: by_probability,
    }
    .write(out, settings.format, crate::output::Screen::stdout())?)
}
