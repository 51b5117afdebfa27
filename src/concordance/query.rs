//! Parses what a user searches for.
//!
//! A query is one or more words in a row. In the usual syntax, `*` stands for any letters and `|`
//! separates the alternatives for one word, as in `he|she lov*`. In the other, each word is a
//! regular expression. Either way the result is a regular expression for each word.
//!
//! An error's message is the end of a sentence, such as "needs a word", whose subject the caller
//! supplies.

use std::ops::Range;

use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use regex::{Regex, RegexBuilder};

use super::pattern;
use super::text::character::{is_apostrophe, is_hyphen};
use super::text::language::Language;
use crate::input::{excerpt, is_space};

#[derive(Clone)]
pub struct Query {
    /// One for each word of the query, and at least one. Each matches whole, normalized words.
    pub patterns: Vec<Regex>,
    /// Strings of lower-case ASCII letters, one of which is in the first word of every match. They
    /// let a search skip most of a text. The list is empty if no such strings are known.
    pub literals: Vec<String>,
}

/// The spellings that one word of a query may have. Each may hold `*`.
type Alternatives<'a> = Vec<&'a str>;

impl Query {
    /// Parses words with `*` and `|`.
    pub fn parse(text: &str, language: Language) -> Result<Self> {
        let terms = split_into_terms(text);
        let mut words = Vec::new();
        for term in &terms {
            words.extend(parse_term(term, language)?);
        }
        ensure!(
            !words.is_empty(),
            "needs a word: digits and punctuation are not part of any"
        );
        let patterns = words
            .iter()
            .map(|alternatives| compile_alternatives(alternatives, language))
            .try_collect()?;
        // One alternative without a literal makes those of the others useless.
        let literals: Option<Vec<_>> = words[0]
            .iter()
            .map(|spelling| longest_literal(spelling, language))
            .collect();
        Ok(Self {
            patterns,
            literals: literals.unwrap_or_default(),
        })
    }

    /// Parses regular expressions between spaces, each of which is for one whole word.
    pub fn parse_regex(text: &str, language: Language) -> Result<Self> {
        let patterns: Vec<_> = split_into_terms(text)
            .iter()
            .map(|term| compile_regex(term, language))
            .try_collect()?;
        ensure!(!patterns.is_empty(), "needs a regular expression");
        Ok(Self {
            patterns,
            literals: Vec::new(),
        })
    }
}

/// The distinct characters that [`Query::parse`] takes only as separators, although the user may
/// have meant them to match something.
pub fn ignored_characters(text: &str, language: Language) -> String {
    let words = word_spans(text, language);
    text.char_indices()
        .filter(|(offset, _)| !words.iter().any(|word| word.contains(offset)))
        .map(|(_, character)| character)
        .filter(|&character| !is_space(character) && !is_hyphen(character) && character != '|')
        .unique()
        .collect()
}

/// Splits a query at white space, except where that is next to a `|`.
fn split_into_terms(text: &str) -> Vec<String> {
    let tightened = text.split('|').map(str::trim).join("|");
    tightened.split_whitespace().map(String::from).collect()
}

/// The words of one term. `he|she` is one word with two alternatives, `to-day` is two words with
/// one each, and `99` is none.
fn parse_term(term: &str, language: Language) -> Result<Vec<Alternatives<'_>>> {
    let mut choices = Vec::new();
    for choice in term.split('|') {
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
                    "has {}, which is {} words; expected one beside a |",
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
            // A dictionary cuts between its own script and that letter, which must be undone.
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
/// In a query such as `vent'`, no next word shows the elision. So an apostrophe at the end of a
/// term is taken to, unless it closes a quotation.
fn length_of_final_apostrophe(text: &str, word_end: usize) -> usize {
    let mut following = text[word_end..].chars();
    let Some(next) = following.next() else {
        return 0;
    };
    let ends_term = matches!(following.next(), None | Some(' ' | '|'));
    let is_quotation = text.starts_with(is_apostrophe);
    if is_apostrophe(next) && ends_term && !is_quotation {
        next.len_utf8()
    } else {
        0
    }
}

fn compile_alternatives(alternatives: &[&str], language: Language) -> Result<Regex> {
    let pattern = alternatives
        .iter()
        .map(|spelling| wildcard_to_regex(spelling, language))
        .join("|");
    // The letters are escaped, so only the limit on an expression's size can make this fail.
    Regex::new(&anchored(&pattern)).map_err(|_| anyhow!("has too long a word"))
}

fn wildcard_to_regex(spelling: &str, language: Language) -> String {
    let pattern = spelling
        .split('*')
        .map(|letters| regex::escape(&language.normalize(letters)))
        .join(".*");
    if spelling.contains('*') {
        // Whether a sigma has its final form depends on what the `*` beside it stands for.
        pattern.replace(['σ', 'ς'], "[σς]")
    } else {
        pattern
    }
}

/// The longest run of ASCII letters in the normal form of `spelling`, in lower case.
fn longest_literal(spelling: &str, language: Language) -> Option<String> {
    language
        .normalize(spelling)
        .split(|character: char| !character.is_ascii_alphabetic())
        .filter(|run| !run.is_empty())
        .max_by_key(|run| run.len())
        .map(str::to_ascii_lowercase)
}

fn compile_regex(term: &str, language: Language) -> Result<Regex> {
    let pattern = pattern::normalize(term, language);
    let compile = |pattern: &str| {
        RegexBuilder::new(pattern)
            .case_insensitive(!language.keeps_case())
            .build()
            .map_err(|error| invalid_regex(term, &error))
    };
    // It is checked alone first, because the brackets around it would make `a)|(b` valid.
    compile(&pattern)?;
    compile(&anchored(&pattern))
}

fn invalid_regex(term: &str, error: &regex::Error) -> anyhow::Error {
    // The library's message draws the pattern over several lines, and ends with the reason.
    let message = error.to_string();
    let reason = message.rsplit("error: ").next().unwrap_or_default();
    let found = excerpt(term);
    anyhow!("has {found}, expected a regular expression: {reason}")
}

/// Makes `pattern` match only a whole word.
fn anchored(pattern: &str) -> String {
    format!("^(?:{pattern})$")
}

#[cfg(test)]
mod tests {
    use super::super::text::testing::{any_language, language};
    use super::*;
    use crate::testing::for_all;

    /// For each word of the query, those of `words` that it matches. Or else the query's error.
    fn matched(query: Result<Query>, words: &str) -> String {
        let matched_by = |pattern: &Regex| {
            let mut matches = words.split(' ').filter(|word| pattern.is_match(word));
            matches.join(" ")
        };
        match query {
            Ok(query) => query.patterns.iter().map(matched_by).join(", "),
            Err(error) => error.to_string(),
        }
    }

    fn matching(query: &str, words: &str) -> String {
        matched(Query::parse(query, Language::default()), words)
    }

    #[test]
    fn a_star_stands_for_any_letters() {
        assert_eq!(matching("Man", "man manasseh woman"), "man");
        assert_eq!(matching("lov*", "lov love love's glove"), "lov love love's");
        assert_eq!(matching("*’s", "cat's cats"), "cat's");
        assert_eq!(matching("a*b*a", "aba abba aa a"), "aba abba");
        assert_eq!(matching("ΦΩΣ", "φως φωσ"), "φως");
        assert_eq!(matching("ΦΩΣ*", "φως φωσφόρος"), "φως φωσφόρος");
    }

    #[test]
    fn a_bar_gives_alternatives_for_one_word() {
        for query in [
            "he|she said|cr*",
            "he | she said| cr*",
            "|he||she said |cr*|",
        ] {
            assert_eq!(
                matching(query, "he she her ashe said cried"),
                "he she, said cried"
            );
        }
        assert!(matching("to-day|today", "").starts_with("has \"to-day\", which is 2 words"));
    }

    #[test]
    fn an_alternative_without_a_literal_leaves_the_query_none() {
        let literals = |query| Query::parse(query, Language::default()).unwrap().literals;
        assert_eq!(literals("Go|wen* home"), ["go", "wen"]);
        assert!(literals("go|é").is_empty());
    }

    #[test]
    fn a_regular_expression_matches_a_whole_word_as_it_is_listed() {
        let matching =
            |query, words| matched(Query::parse_regex(query, Language::default()), words);
        assert_eq!(
            matching(r"WOM[ae]N | a \w{3}", "women a an cat womanly"),
            "women a, cat"
        );
        assert_eq!(matching("cafe\u{301}’?s", "cafés café's"), "cafés café's");
        assert_eq!(
            matching("a)|(b", ""),
            "has \"a)|(b\", expected a regular expression: unopened group"
        );
    }

    #[test]
    fn a_query_has_the_words_and_case_of_its_language() {
        let matching = |tag, query, words| matched(Query::parse(query, language(tag)), words);
        assert_eq!(matching("zh", "日本政府", "政府 日本"), "日本, 政府");
        assert_eq!(matching("zh", "政* *府", "政治 政府"), "政治 政府, 政府");
        assert_eq!(
            matching("fr", "l'* l'|le", "l' le eau"),
            "l', l' le eau, l' le"
        );
        assert_eq!(
            matching("it", "vent' anni", "vent' vent anni"),
            "vent', anni"
        );
        assert_eq!(matching("it", "vent, 'anni'", "vent anni"), "vent, anni");
        assert_eq!(matching("it", "'anni' vent'!", "vent anni"), "anni, vent");
        assert_eq!(matching("it", "vent'!", "vent"), "vent");
        assert_eq!(matching("en", "cats' a*-b", "cats ant b"), "cats, ant, b");
        assert_eq!(matching("tr", "IŞ*", "ışık işik"), "ışık");
        assert_eq!(
            matched(Query::parse_regex("Iİ.", language("tr")), "ıiz iiz"),
            "ıiz"
        );
    }

    #[test]
    fn only_what_may_have_been_meant_is_reported_as_ignored() {
        assert_eq!(
            ignored_characters("wom[ae]n? [x] 9", Language::default()),
            "[]?9"
        );
        assert_eq!(
            ignored_characters("cat’s to-day | l*", Language::default()),
            ""
        );
    }

    #[test]
    fn no_query_panics() {
        let text = r"([a*| '’(\[\\.政\u{ad}\n-]|\PC){0,12}";
        for_all(300, (text, any_language()), |(text, spec)| {
            let language = spec.build();
            ignored_characters(&text, language);
            for parse in [Query::parse, Query::parse_regex] {
                match parse(&text, language) {
                    Ok(query) => assert!(!query.patterns.is_empty()),
                    Err(error) => {
                        let message = error.to_string();
                        assert!(message.starts_with("has ") || message.starts_with("needs "));
                    }
                }
            }
        });
    }

    #[test]
    fn a_listed_word_finds_itself() {
        for_all(300, r"\PC{1,12}", |text| {
            let language = Language::default();
            for span in language.words(&text) {
                let word = language.normalize(&text[span]);
                assert_eq!(matching(&word, &word), word);
            }
        });
    }
}
