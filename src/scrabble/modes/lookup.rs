//! `--lookup`: lists the words that fit a pattern, with their hooks.

use std::cmp::Reverse;
use std::io::Write;

use anyhow::{Context, Result};

use super::shared::listing::Listing;
use crate::input::excerpt;
use crate::output::{Output, Terminal, complain, warn};
use crate::scrabble::notation::pattern;
use crate::scrabble::notation::word_list::Definitions;
use crate::scrabble::report::lookup::LookupReport;
use crate::scrabble::report::warnings;
use crate::scrabble::resources::Resources;
use crate::scrabble::tiles::{Alphabet, Word};
use crate::scrabble::words::WordList;
use crate::scrabble::words::lookup::{self, PatternPart};
use crate::top;

/// The words that are looked up, or asked in a quiz.
pub struct WordSettings {
    /// As it was typed.
    pub pattern: String,
    /// Whether the user asked for definitions.
    pub wants_definitions: bool,
    pub listing: Listing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LookupOrder {
    Alphabetical,
    /// By the number of ways in which a word's tiles can be drawn.
    MostProbableFirst,
}

pub fn run(
    out: &mut Output,
    order: LookupOrder,
    settings: &WordSettings,
    resources: &Resources,
) -> Result<()> {
    let rules = &resources.rules;
    let valid = resources.words(rules, Word::MAX_LENGTH)?;
    let list = resources.words_to_offer(valid, Word::MAX_LENGTH);
    let pattern = pattern::parse(&settings.pattern, &rules.alphabet).context("--lookup")?;

    let wanted = wanted_words(&pattern, &list, settings, &rules.alphabet);
    let count = settings.listing.top.unwrap_or(usize::MAX);
    let words = match order {
        LookupOrder::Alphabetical => wanted.take(count).collect(),
        LookupOrder::MostProbableFirst => top::best(wanted, count, |&word| {
            Reverse(lookup::combinations(word, &rules.distribution))
        }),
    };
    if words.is_empty() {
        return explain_no_words(out, &pattern, &list, settings, resources);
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
    Ok(report.write(out, settings.listing.format, Terminal::stdout())?)
}

/// The words that fit `pattern` and pass `--match`, in alphabetical order.
pub fn wanted_words(
    pattern: &[PatternPart],
    list: &WordList,
    settings: &WordSettings,
    alphabet: &Alphabet,
) -> impl Iterator<Item = Word> {
    let words = list.words().iter().copied();
    words.filter(|&word| lookup::matches(pattern, word) && settings.listing.accepts(word, alphabet))
}

/// Says why there are no [`wanted_words`].
pub fn explain_no_words(
    out: &mut Output,
    pattern: &[PatternPart],
    list: &WordList,
    settings: &WordSettings,
    resources: &Resources,
) -> Result<()> {
    let typed = excerpt(&settings.pattern);
    let fits = |&word: &Word| lookup::matches(pattern, word);
    let message = match list.words().iter().any(fits) {
        true => format!("{typed} has no word that passes --match."),
        false if resources.keeps_to_common() => format!("{typed} is not among the common words."),
        false => format!("{typed} is not in the list."),
    };
    say_instead(out, &message, settings)
}

/// Prints a `message` in place of an answer.
pub fn say_instead(out: &mut Output, message: &str, settings: &WordSettings) -> Result<()> {
    // A sentence among the JSON would break the program that reads it.
    if settings.listing.format.is_text() {
        writeln!(out, "{message}")?;
    } else {
        complain(message);
    }
    Ok(())
}

/// What the list says of `words`, with a warning if the user asked for that and it defines none.
pub fn find_definitions(
    words: &[Word],
    settings: &WordSettings,
    resources: &Resources,
) -> Result<Definitions> {
    let definitions = resources.definitions(words)?;
    if settings.wants_definitions && !definitions.is_any_in_list {
        warn(warnings::about_no_definitions(resources.list_name()));
    }
    Ok(definitions)
}
