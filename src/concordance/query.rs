//! What a user searches for: words with `*` and `|`, or regular expressions.

use std::ops::Range;

use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use regex::{Regex, RegexBuilder};

use super::text::character::{is_apostrophe, is_hyphen};
use super::text::language::Language;
use crate::input::{excerpt, is_space};

/// One word or more, in a row.
#[derive(Clone)]
pub struct Query {
    /// Each matches whole, standardized words.
    pub words: Vec<Regex>,
    /// Lower-case ASCII letters, one of which is in any first word. Empty if there are none.
    pub clues: Vec<String>,
}

impl Query {
    pub fn parse(text: &str, language: Language) -> Result<Self> {
        let (parts, mut slots) = (parts(text), Vec::new());
        for part in &parts {
            let spelt = part
                .split('|')
                .map(|choice| (choice, spellings(choice, language)));
            let choices = spelt.filter(|(_, words)| !words.is_empty()).collect_vec();
            if let [(_, phrase)] = choices.as_slice() {
                slots.extend(phrase.iter().map(|&word| vec![word]));
            } else if !choices.is_empty() {
                for (choice, words) in &choices {
                    let (found, words) = (excerpt(choice), words.len());
                    ensure!(
                        words == 1,
                        "has {found}, which is {words} words; expected one beside a |"
                    );
                }
                slots.push(choices.into_iter().flat_map(|(_, words)| words).collect());
            }
        }
        ensure!(
            !slots.is_empty(),
            "needs a word: digits and punctuation are not part of any"
        );
        let words = slots.iter().map(|choices| {
            let mut patterns = choices.iter().map(|spelling| pattern(spelling, language));
            Regex::new(&format!("^(?:{})$", patterns.join("|")))
        });
        let words = words
            .try_collect()
            .map_err(|_| anyhow!("has too long a word"))?;
        let clues: Option<_> = slots[0]
            .iter()
            .map(|spelling| clue(spelling, language))
            .collect();
        Ok(Self {
            words,
            clues: clues.unwrap_or_default(),
        })
    }

    /// Each part between spaces is a regular expression for one whole word.
    pub fn parse_regex(text: &str, language: Language) -> Result<Self> {
        let compile = |part: &String| {
            let pattern = super::pattern::standardize(part, language);
            let build = |pattern: &str| {
                RegexBuilder::new(pattern)
                    .case_insensitive(!language.keeps_case())
                    .build()
            };
            // Alone first, or `a)|(b` would pass for sound inside the brackets.
            build(&pattern)
                .and_then(|_| build(&format!("^(?:{pattern})$")))
                .map_err(|error| {
                    let error = error.to_string();
                    let reason = error.rsplit("error: ").next().unwrap_or_default();
                    anyhow!(
                        "has {}, expected a regular expression: {reason}",
                        excerpt(part)
                    )
                })
        };
        let words: Vec<_> = parts(text).iter().map(compile).try_collect()?;
        ensure!(!words.is_empty(), "needs a regular expression");
        Ok(Self {
            words,
            clues: Vec::new(),
        })
    }
}

/// The characters that [`Query::parse`] passes over although the user may have meant something.
pub fn dropped(text: &str, language: Language) -> String {
    let words = spans(text, language);
    let outside = text
        .char_indices()
        .filter(|(at, _)| !words.iter().any(|word| word.contains(at)));
    let is_meant =
        |&character: &char| !is_space(character) && !is_hyphen(character) && character != '|';
    outside
        .map(|(_, character)| character)
        .filter(is_meant)
        .unique()
        .collect()
}

/// What stands between spaces, other than those round a bar.
fn parts(text: &str) -> Vec<String> {
    text.split('|')
        .map(str::trim)
        .join("|")
        .split_whitespace()
        .map_into()
        .collect()
}

fn spellings(text: &str, language: Language) -> Vec<&str> {
    spans(text, language)
        .into_iter()
        .map(|span| &text[span])
        .collect()
}

fn spans(text: &str, language: Language) -> Vec<Range<usize>> {
    // Standing in as a letter, a `*` belongs to a word exactly where a letter would.
    let lettered = text.replace('*', "x");
    // No word follows to show that `vent'` is elided.
    let with_apostrophe = |word: Range<usize>| {
        let next = text[word.end..].chars().next();
        let is_elided = |&next: &char| {
            language.elision.is_some()
                && is_apostrophe(next)
                && !text.starts_with(is_apostrophe)
                && text[word.end + next.len_utf8()..]
                    .chars()
                    .next()
                    .is_none_or(|after| " |".contains(after))
        };
        word.start..word.end + next.filter(is_elided).map_or(0, char::len_utf8)
    };
    // A dictionary cuts between its script and that letter.
    let rejoin = |first: Range<usize>, second: Range<usize>| {
        let (before, after) = text.split_at(second.start);
        let is_at_star =
            before.ends_with('*') || after.starts_with('*') && !before.ends_with(is_apostrophe);
        if first.end == second.start && is_at_star {
            Ok(first.start..second.end)
        } else {
            Err((first, second))
        }
    };
    language
        .words(&lettered)
        .coalesce(rejoin)
        .map(with_apostrophe)
        .collect()
}

fn pattern(spelling: &str, language: Language) -> String {
    let mut parts = spelling.split('*').map(|part| {
        let letters = regex::escape(&language.normalize(part));
        // Whether a sigma is final depends on what the `*` beside it stands for.
        if part == spelling {
            letters
        } else {
            letters.replace(['σ', 'ς'], "[σς]")
        }
    });
    parts.join(".*")
}

fn clue(spelling: &str, language: Language) -> Option<String> {
    let word = language.normalize(spelling);
    let longest = word
        .split(|letter: char| !letter.is_ascii_alphabetic())
        .max_by_key(|run| run.len());
    longest
        .filter(|run| !run.is_empty())
        .map(str::to_ascii_lowercase)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::text::testing::{any_language, language};
    use super::*;
    use crate::testing::seeded;

    /// Those of `words` that each word of the query matches.
    fn matched(query: Result<Query>, words: &str) -> String {
        let of = |pattern: &Regex| {
            words
                .split(' ')
                .filter(|word| pattern.is_match(word))
                .join(" ")
        };
        query.map_or_else(
            |error| error.to_string(),
            |query| query.words.iter().map(of).join(", "),
        )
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
    fn an_alternative_without_a_clue_leaves_the_query_none() {
        let clues = |query| Query::parse(query, Language::default()).unwrap().clues;
        assert_eq!(clues("Go|wen* home"), ["go", "wen"]);
        assert!(clues("go|é").is_empty());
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
        let matching = |tag, query, words| {
            matched(
                Query::parse(query, crate::concordance::text::testing::language(tag)),
                words,
            )
        };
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
    fn only_what_may_have_been_meant_is_reported_as_dropped() {
        assert_eq!(dropped("wom[ae]n? [x] 9", Language::default()), "[]?9");
        assert_eq!(dropped("cat’s to-day | l*", Language::default()), "");
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn no_query_panics(text in r"([a*| '’(\[\\.政\u{ad}\n-]|\PC){0,12}", rules in any_language()) {
            let language = rules.build();
            dropped(&text, language);
            for query in [Query::parse(&text, language), Query::parse_regex(&text, language)] {
                prop_assert!(query.is_err() || !query.unwrap().words.is_empty());
            }
        }

        #[test]
        fn a_listed_word_finds_itself(text in r"\PC{1,12}") {
            let language = Language::default();
            for word in language.words(&text).map(|span| language.normalize(&text[span])) {
                prop_assert_eq!(matching(&word, &word), word.as_str());
            }
        }
    }
}
