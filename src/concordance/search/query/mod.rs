//! Parses what a user searches for.
//!
//! A query is one or more words in a row. In the usual syntax, `*` stands for any letters and `|`
//! separates the alternatives for one word, as in `he|she lov*`. In the other, each word is a
//! regular expression. Either way the result is a `term` for each word.
//!
//! The text is first split at spaces into *parts*. For plain text, `word_splitting` finds the words
//! of each. `annotated` reads `{go}` and `_VERB`, which are refused unless the text has lemmas or
//! tags.
//!
//! The script of a page reads the usual syntax too, in `report/html/assets/query.js`.
//!
//! An error's message is the end of a sentence, such as "needs a word", whose subject the caller
//! supplies.

mod annotated;
mod regex_letters;
mod regex_needs;
mod term;
mod word_splitting;

use anyhow::{Result, ensure};
use itertools::Itertools;
use regex::Regex;

use self::annotated::Syntax;
pub use self::term::Term;
use self::term::{compile_regex, compile_words};
use crate::concordance::text::character::is_apostrophe;
use crate::concordance::text::headwords::Layers;
use crate::concordance::text::language::Language;
use crate::input::excerpt;

const BRACES: [char; 2] = ['{', '}'];

#[derive(Clone, Default)]
pub struct Query {
    /// One for each word of the query, and at least one.
    pub terms: Vec<Term>,
    /// These let a search skip most of a text. A term for which none are known is left out.
    pub literals: Vec<Literals>,
    /// The indices of the terms that were written with a `|`.
    pub terms_with_bars: Vec<usize>,
    /// The characters that match nothing, although the user may have meant them to.
    pub ignored: String,
}

/// Strings of lower-case ASCII letters, one of which is in every word that a term matches.
#[derive(Clone)]
pub struct Literals {
    /// The index of the term.
    pub term: usize,
    pub strings: Vec<String>,
}

impl Query {
    /// Parses words with `*` and `|`, for texts that have these `layers`.
    pub fn parse(text: &str, language: Language, layers: Layers) -> Result<Self> {
        let mut query = Self::default();
        // The last mark of `'la casa'` closes a quotation, and must not make `casa` an elided word.
        let is_quotation = !layers.tags && text.starts_with(is_apostrophe);
        let unquoted = text.strip_suffix(is_apostrophe).filter(|_| is_quotation);
        for part in split_into_parts(unquoted.unwrap_or(text)) {
            let asked = Layers {
                lemmas: part.contains(BRACES),
                tags: asks_for_tag(&part, language, layers),
            };
            require_layers(&part, asked, layers)?;
            let first_term = query.terms.len();
            if layers.tags {
                query.add_token(&part, language)?;
            } else if asked.lemmas {
                let term = annotated::parse(&part, Syntax::Wildcards, language)?;
                query.terms.push(term);
            } else {
                query.add_words(&part, language)?;
            }
            if part.contains('|') {
                query.terms_with_bars.extend(first_term..query.terms.len());
            }
        }
        ensure!(
            !query.terms.is_empty(),
            "needs a word: digits and punctuation are not part of any"
        );
        query.ignored = query.ignored.chars().unique().collect();
        Ok(query)
    }

    /// Parses regular expressions between spaces, each of which is for one whole word.
    pub fn parse_regex(text: &str, language: Language, layers: Layers) -> Result<Self> {
        let parts = split_into_parts(text);
        let terms: Vec<_> = parts
            .iter()
            .map(|part| {
                if !part.contains('{') && !asks_for_tag(part, language, layers) {
                    return compile_regex(part, language).map(Term::word);
                }
                // Only parsing tells whether a brace counts repeats, or a `_` is between brackets.
                let term = annotated::parse(part, Syntax::Regex, language)?;
                require_layers(part, term.needs(), layers).map(|()| term)
            })
            .try_collect()?;
        ensure!(!terms.is_empty(), "needs a regular expression");
        Ok(Self {
            terms,
            terms_with_bars: parts.iter().positions(|part| part.contains('|')).collect(),
            ..Self::default()
        })
    }

    /// A query for any `count` words in a row.
    pub fn any_words(count: usize) -> Self {
        Self {
            terms: vec![Term::any(); count],
            ..Self::default()
        }
    }

    /// The layers that the query asks about.
    pub fn needs(&self) -> Layers {
        self.terms
            .iter()
            .map(Term::needs)
            .fold(Layers::NONE, Layers::union)
    }

    /// Some characters that no word has, and without which the query can match nothing.
    pub fn lacking_characters(&self, language: Language, layers: Layers) -> String {
        let patterns = self.terms.iter().flat_map(Term::words);
        let lacking = |pattern: &Regex| {
            regex_needs::lacking_characters(pattern.as_str(), language.word_options, layers.tags)
        };
        patterns.map(lacking).join("").chars().unique().collect()
    }

    /// Adds a part for plain text, which may be any number of words.
    fn add_words(&mut self, part: &str, language: Language) -> Result<()> {
        for spellings in word_splitting::parse(part, language)? {
            // One alternative without a literal makes those of the others useless.
            let strings = spellings.iter().map(|it| longest_literal(it, language));
            if let Some(strings) = strings.collect() {
                let term = self.terms.len();
                self.literals.push(Literals { term, strings });
            }
            self.terms
                .push(Term::word(compile_words(&spellings, language)?));
        }
        self.ignored += &word_splitting::ignored_characters(part, language);
        Ok(())
    }

    /// Adds a part for a text of tokens, unless it is one that is no word.
    fn add_token(&mut self, part: &str, language: Language) -> Result<()> {
        // A phrase that is copied from a context may have the punctuation after a word.
        let bare_length = part.trim_end_matches([',', ';', ':']).len();
        let (part, punctuation) = if part.contains('_') {
            (part, "")
        } else {
            part.split_at(bare_length)
        };
        self.ignored += punctuation;
        let form = part.rsplit_once('_').map_or(part, |(form, _tag)| form);
        if part.starts_with('_') || form.contains('*') || language.word_options.is_word(form) {
            self.terms
                .push(annotated::parse(part, Syntax::Wildcards, language)?);
        } else {
            self.ignored += part;
        }
        Ok(())
    }

    /// A query for plain text, which must be valid.
    #[cfg(test)]
    pub fn of(text: &str, language: Language) -> Self {
        Self::parse(text, language, Layers::NONE).unwrap()
    }
}

/// In a text without tags, the user may have made `_` a letter, as for `@user_name`.
fn asks_for_tag(part: &str, language: Language, available: Layers) -> bool {
    part.contains('_') && (available.tags || !language.word_options.keeps('_'))
}

/// Fails if `part` has `asked` for a layer that the texts do not have.
fn require_layers(part: &str, asked: Layers, available: Layers) -> Result<()> {
    let lacking = asked.without(available);
    let part = excerpt(part);
    ensure!(
        !lacking.lemmas,
        "has {part}, but the text has no lemmas; for a list of them, add --lemmas FILE"
    );
    ensure!(
        !lacking.tags,
        "has {part}, but the text has no tags; for a text of word_TAG, add --tagged, \
         for two words put a space between them, and for one add --keep-chars _"
    );
    Ok(())
}

/// Splits a query at white space, except where that is next to a `|`.
pub fn split_into_parts(text: &str) -> Vec<String> {
    let tightened = text.split('|').map(str::trim).join("|");
    tightened.split_whitespace().map(String::from).collect()
}

/// The longest run of ASCII letters in the normal form of `spelling`, in lower case.
fn longest_literal(spelling: &str, language: Language) -> Option<String> {
    // A sign such as ™ is normalized to letters, and the prefilter does not know that it is kept.
    if !language.word_options.keep_chars.is_ascii() {
        return None;
    }
    language
        .normalize(spelling)
        .split(|character: char| !character.is_ascii_alphabetic())
        .filter(|run| !run.is_empty())
        .max_by_key(|run| run.len())
        .map(str::to_ascii_lowercase)
}

#[cfg(test)]
mod tests {
    use proptest::arbitrary::any;

    use super::*;
    use crate::concordance::text::headwords::Headwords;
    use crate::concordance::text::spelling::Case;
    use crate::concordance::text::testing::{any_language, language};
    use crate::testing::for_all;

    /// For each word of the query, those of `words` that it matches. Or else the query's error.
    fn matched(query: Result<Query>, words: &str) -> String {
        let matched_by = |term: &Term| {
            let accepts = |word: &&str| {
                // An annotated token is written `form/lemma/tag/own_tag`.
                let packed = format!("/{word}").replace('/', "\0");
                let key = if word.contains('/') { &packed } else { *word };
                term.accepts(&Headwords::default().analyze(key))
            };
            words.split(' ').filter(accepts).join(" ")
        };
        match query {
            Ok(query) => query.terms.iter().map(matched_by).join(", "),
            Err(error) => error.to_string(),
        }
    }

    fn matching(query: &str, words: &str) -> String {
        matched(
            Query::parse(query, Language::default(), Layers::NONE),
            words,
        )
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
    fn a_star_does_not_join_the_words_beside_a_hyphen() {
        assert_eq!(matching("a-*b", "a cab"), "a, cab");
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
    fn an_alternative_without_a_literal_leaves_its_term_none() {
        let query = Query::of("Go|wen* go|é home", Language::default());
        let show = |it: &Literals| format!("{} {:?}", it.term, it.strings);
        let literals = query.literals.iter().map(show).collect_vec();
        assert_eq!(literals, [r#"0 ["go", "wen"]"#, r#"2 ["home"]"#]);
    }

    #[test]
    fn a_regular_expression_matches_a_whole_word_as_it_is_listed() {
        let matching = |query, words| {
            matched(
                Query::parse_regex(query, Language::default(), Layers::NONE),
                words,
            )
        };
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
    fn a_regular_expression_heeds_case_where_that_is_kept() {
        let language = Language {
            case: Case::Keep,
            ..Language::default()
        };
        let query = Query::parse_regex("Ros.", language, Layers::NONE);
        assert_eq!(matched(query, "rose Rose ROSE"), "Rose");
    }

    #[test]
    fn a_query_has_the_words_and_case_of_its_language() {
        let matching =
            |tag, query, words| matched(Query::parse(query, language(tag), Layers::NONE), words);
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
        assert_eq!(matching("it", "'la casa'", "la casa casa'"), "la, casa");
        assert_eq!(matching("it", "vent'!", "vent"), "vent");
        assert_eq!(matching("en", "cats' a*-b", "cats ant b"), "cats, ant, b");
        assert_eq!(matching("tr", "IŞ*", "ışık işik"), "ışık");
        assert_eq!(
            matched(
                Query::parse_regex("Iİ.", language("tr"), Layers::NONE),
                "ıiz iiz"
            ),
            "ıiz"
        );
    }

    #[test]
    fn only_what_may_have_been_meant_is_reported_as_ignored() {
        assert_eq!(
            Query::of("wom[ae]n? [x] 9", Language::default()).ignored,
            "[]?9"
        );
        assert_eq!(
            Query::of("to-day cat’s | l*", Language::default()).ignored,
            ""
        );
    }

    const BOTH: Layers = Layers {
        lemmas: true,
        tags: true,
    };

    /// The forms of the tokens that each word of `query` matches, or its error.
    fn forms(query: Result<Query>) -> String {
        let tokens = "Went/go/VERB/VBD go/go/NOUN/NN runs/run/VERB/VBZ run/run/NOUN/NN \
                      U.S./U.S./PROPN/NNP a_b//X/ its/its/PRON/PRP$";
        let annotation = regex::Regex::new("/[^ ,]*").unwrap();
        annotation.replace_all(&matched(query, tokens), "").into()
    }

    #[test]
    fn braces_ask_for_a_lemma_and_an_underscore_for_a_tag() {
        for (query, found) in [
            ("{GO}, ; ._PUNCT {go}_VERB", "Went go, Went"),
            ("*_VB* _noun", "Went runs, go run"),
            ("{go|run}_NN {r*}|went", "go run, Went runs run"),
            ("*_PROPN|PRP$", "U.S. its"),
            ("went|runs_VERB go_NOUN|runs_VERB", "Went runs, go runs"),
            ("go_NN|{run}", "go runs run"),
            ("u.s. a_b_* {a_b}", "U.S., a_b, a_b"),
            ("go_", "has \"go_\", expected a tag after the _"),
            (
                "{go went}",
                "has \"{go\", expected one lemma between braces, as in {go}",
            ),
        ] {
            assert_eq!(forms(Query::parse(query, Language::default(), BOTH)), found);
        }
        let regex = Query::parse_regex(
            r"{g.|run}_VB[DZ] \w{2} _N{2} (go|a_b)_NN|.*_VBZ {go}|{run}",
            Language::default(),
            BOTH,
        );
        assert_eq!(
            forms(regex),
            "Went runs, go, go run, go runs, Went go runs run"
        );
    }

    #[test]
    fn punctuation_after_an_underscore_is_part_of_the_tag() {
        let query = Query::parse("so_:", Language::default(), BOTH);
        assert_eq!(matched(query, "so//:/ so//RB/"), "so//:/");
    }

    #[test]
    fn empty_braces_are_refused() {
        assert_eq!(
            forms(Query::parse("go|{}", Language::default(), BOTH)),
            "has \"go|{}\", expected one lemma between braces, as in {go}"
        );
    }

    #[test]
    fn a_backslash_or_a_bracket_protects_an_underscore_only_in_a_regular_expression() {
        let regex = Query::parse_regex(r"a\_b a[_]b", Language::default(), BOTH);
        assert_eq!(forms(regex), "a_b, a_b");
        let wildcards = Query::parse(r"a\_X a[_X", Language::default(), BOTH);
        assert_eq!(matched(wildcards, r"a\//X/ a[//X/"), r"a\//X/, a[//X/");
    }

    #[test]
    fn a_missing_layer_is_refused_with_the_flag_that_gives_it() {
        for (lemmas, tags, flag) in [
            (false, false, "--lemmas"),
            (true, false, "--tagged"),
            (false, true, "--lemmas"),
        ] {
            for parse in [Query::parse, Query::parse_regex] {
                let query = parse("{go}_NOUN", Language::default(), Layers { lemmas, tags });
                assert!(forms(query).contains(flag));
            }
        }
    }

    #[test]
    fn a_regular_expression_for_plain_text_may_count_repeats_and_name_an_underscore() {
        let query = r"\p{Latin}{2} [^_]{3}|o{1,}";
        let query = Query::parse_regex(query, Language::default(), Layers::NONE);
        assert_eq!(matched(query, "o go ago"), "go, o ago");
    }

    #[test]
    fn no_query_panics() {
        let text = r"([a*|{}_ '’(\[\\.政\u{ad}\n-]|\PC){0,12}";
        let cases = (text, any_language(), any::<[bool; 2]>());
        for_all(600, cases, |(text, spec, [lemmas, tags])| {
            let language = spec.build();
            for parse in [Query::parse, Query::parse_regex] {
                match parse(&text, language, Layers { lemmas, tags }) {
                    Ok(query) => assert!(!query.terms.is_empty()),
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
