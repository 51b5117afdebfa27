//! `--lookup`: lists the words that fit a pattern, with their hooks.

use std::cmp::Reverse;
use std::io::Write;

use anyhow::{Context, Result};

use crate::input::excerpt;
use crate::output::{Format, Output, Terminal, complain, warn};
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

    let wanted = wanted_words(&pattern, &list, settings, &rules.alphabet);
    let count = settings.top.unwrap_or(usize::MAX);
    let words = match order {
        LookupOrder::Alphabetical => wanted.take(count).collect(),
        LookupOrder::MostProbableFirst => top::best(wanted, count, |&word| {
            Reverse(lookup::combinations(word, &rules.distribution))
        }),
    };
    if words.is_empty() {
        return explain_no_words(out, typed, &pattern, &list, settings.format);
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
    Ok(report.write(out, settings.format, Terminal::stdout())?)
}

/// The words that fit `pattern` and pass `--match`, in alphabetical order.
pub fn wanted_words(
    pattern: &[PatternPart],
    list: &WordList,
    settings: &Settings,
    alphabet: &Alphabet,
) -> impl Iterator<Item = Word> {
    let words = list.words().iter().copied();
    words.filter(|&word| lookup::matches(pattern, word) && settings.accepts(word, alphabet))
}

/// Says why there are no [`wanted_words`]. `typed` is the text of the pattern.
pub fn explain_no_words(
    out: &mut Output,
    typed: &str,
    pattern: &[PatternPart],
    list: &WordList,
    format: Format,
) -> Result<()> {
    let fits = |&word: &Word| lookup::matches(pattern, word);
    let message = match list.words().iter().any(fits) {
        true => format!("{} has no word that passes --match.", excerpt(typed)),
        false => format!("{} is not in the list.", excerpt(typed)),
    };
    // A sentence among the JSON would break the program that reads it.
    if format.is_text() {
        writeln!(out, "{message}")?;
    } else {
        complain(message);
    }
    Ok(())
}

/// What the list says of `words`, with a warning if the user asked for that and it defines none.
pub fn find_definitions(
    words: &[Word],
    settings: &Settings,
    resources: &Resources,
) -> Result<Definitions> {
    let definitions = resources.definitions(words)?;
    if settings.wants_definitions && !definitions.is_any_in_list {
        warn(warnings::about_no_definitions(resources.list_name()));
    }
    Ok(definitions)
}
