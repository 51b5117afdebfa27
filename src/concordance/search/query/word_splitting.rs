//! Finds the words of a query, by the rules that find them in plain text.
//!
//! A *part* is what stands between two spaces of a query, so `he|she to-day` has two. A part is
//! most often one word, but punctuation may make it several, or none.

use std::ops::Range;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::concordance::text::character::{is_apostrophe, is_hyphen};
use crate::concordance::text::language::Language;
use crate::input::{excerpt, is_space};

/// The spellings that one word of a query may have. Each may hold `*`.
pub type Spellings<'a> = Vec<&'a str>;

/// The distinct characters of `text` that are taken only as separators, although the user may have
/// meant them to match something.
pub fn ignored_characters(text: &str, language: Language) -> String {
    let words = word_spans(text, language);
    text.char_indices()
        .filter(|(offset, _)| !words.iter().any(|word| word.contains(offset)))
        .map(|(_, character)| character)
        .filter(|&character| !is_space(character) && !is_hyphen(character) && character != '|')
        .unique()
        .collect()
}

/// The words of one part. `he|she` is one word with two alternatives, `to-day` is two words with
/// one each, and `99` is none.
pub fn parse(part: &str, language: Language) -> Result<Vec<Spellings<'_>>> {
    let mut choices = Vec::new();
    for choice in part.split('|') {
        let spans = word_spans(choice, language);
        let words = spans.into_iter().map(|span| &choice[span]).collect_vec();
        if !words.is_empty() {
            choices.push((choice, words));
        }
    }
    match choices.as_slice() {
        [] => Ok(Vec::new()),
        [(_, phrase)] => Ok(phrase.iter().map(|&word| vec![word]).collect()),
        _ => {
            let mut alternatives = Vec::new();
            for (choice, words) in choices {
                ensure!(
                    words.len() == 1,
                    "has {}, which is {} words; expected one beside a |, or a query of its own",
                    excerpt(choice),
                    words.len()
                );
                alternatives.push(words[0]);
            }
            Ok(vec![alternatives])
        }
    }
}

/// The byte ranges of the words of a query, where a `*` counts as part of a word.
fn word_spans(text: &str, language: Language) -> Vec<Range<usize>> {
    // With a letter in its place, a `*` belongs to a word exactly where a letter would.
    let without_stars = text.replace('*', "x");
    let mut spans: Vec<Range<usize>> = Vec::new();
    for span in language.words(&without_stars) {
        match spans.last_mut() {
            // The dictionary that finds words in Chinese or Thai cuts before and after that `x`.
            Some(previous) if previous.end == span.start && is_cut_at_star(text, span.start) => {
                previous.end = span.end;
            }
            _ => spans.push(span),
        }
    }
    if language.elision.is_some() {
        for span in &mut spans {
            span.end += length_of_final_apostrophe(text, span.end);
        }
    }
    spans
}

/// Whether there is a `*` on either side of `offset`. The cut after an elided word, as in `l'*`, is
/// a real one and does not count.
fn is_cut_at_star(text: &str, offset: usize) -> bool {
    let (before, after) = text.split_at(offset);
    before.ends_with('*') || (after.starts_with('*') && !before.ends_with(is_apostrophe))
}

/// The bytes of an apostrophe at `word_end` that marks the word as elided, or else 0.
///
/// In a query such as `vent'`, no next word shows the elision. So an apostrophe that ends `text` is
/// taken to mark one, unless it closes a quotation.
fn length_of_final_apostrophe(text: &str, word_end: usize) -> usize {
    let mut following = text[word_end..].chars();
    let Some(next) = following.next() else {
        return 0;
    };
    let ends_part = matches!(following.next(), None | Some('|'));
    let is_quotation = text.starts_with(is_apostrophe);
    if is_apostrophe(next) && ends_part && !is_quotation {
        next.len_utf8()
    } else {
        0
    }
}
