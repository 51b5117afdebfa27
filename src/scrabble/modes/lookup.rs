//! `--lookup`: lists the words that fit a pattern, with their hooks.

use std::cmp::Reverse;
use std::io::Write;

use anyhow::{Context, Result};

use crate::input::excerpt;
use crate::output::{Output, Screen, complain};
use crate::scrabble::notation::pattern;
use crate::scrabble::notation::word_list::Definitions;
use crate::scrabble::report::lookup::LookupReport;
use crate::scrabble::report::warnings;
use crate::scrabble::resources::Resources;
use crate::scrabble::settings::{LookupOrder, Settings};
use crate::scrabble::tiles::{Alphabet, Word};
use crate::scrabble::words::WordList;
use crate::scrabble::words::lookup::{self, PatternPart};
use crate::top;

pub fn run(
    out: &mut Output,
    typed: &str,
    order: LookupOrder,
    settings: &Settings,
    resources: &Resources,
) -> Result<()> {
    let rules = &resources.rules;
    let list = resources.words(rules, Word::MAX_LENGTH)?;
    let pattern = pattern::parse(typed, &rules.alphabet).context("--lookup")?;

    let mut words = find_words(out, typed, &pattern, &list, settings, &rules.alphabet)?;
    if words.is_empty() {
        return Ok(());
    }
    let count = settings.top.unwrap_or(usize::MAX);
    match order {
        LookupOrder::Alphabetical => words.truncate(count),
        LookupOrder::MostProbableFirst => {
            let rank = |&word: &Word| Reverse(lookup::combinations(word, &rules.distribution));
            words = top::best(words, count, rank);
        }
    }

    let mut definitions = None;
    if settings.wants_definitions {
        definitions = Some(find_definitions(&words, settings, resources)?);
    }
    let report = LookupReport {
        rules,
        words: &words,
        hooks: &lookup::hooks(&words, &list),
        shows_combinations: order == LookupOrder::MostProbableFirst,
        definitions: definitions.as_ref(),
    };
    Ok(report.write(out, settings.format, Screen::stdout())?)
}

/// The words that fit `pattern` and pass `--match`. If there are none, this tells the user why.
pub fn find_words(
    out: &mut Output,
    typed: &str,
    pattern: &[PatternPart],
    list: &WordList,
    settings: &Settings,
    alphabet: &Alphabet,
) -> Result<Vec<Word>> {
    let fits = |&word: &Word| lookup::matches(pattern, word);
    let mut words: Vec<_> = list.words().iter().copied().filter(fits).collect();
    let is_any_in_list = !words.is_empty();
    words.retain(|&word| settings.accepts(word, alphabet));

    if words.is_empty() {
        let message = match is_any_in_list {
            true => format!("{} has no word that passes --match.", excerpt(typed)),
            false => format!("{} is not in the list.", excerpt(typed)),
        };
        // A sentence among the JSON would break the program that reads it.
        if settings.format.is_text() {
            writeln!(out, "{message}")?;
        } else {
            complain(message);
        }
    }
    Ok(words)
}

/// What the list says of `words`, with a warning if the user asked for that and it defines none.
pub fn find_definitions(
    words: &[Word],
    settings: &Settings,
    resources: &Resources,
) -> Result<Definitions> {
    let definitions = resources.definitions(words)?;
    if settings.wants_definitions && !definitions.is_any_in_list {
        complain(warnings::about_no_definitions(resources.list_name()));
    }
    Ok(definitions)
}
