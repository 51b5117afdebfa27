//! Gathers all the rules by which words are found, normalized and ordered.
//!
//! By default a word is a *run* of letters, as the `word` module defines it. With a language tag a
//! run may be split further: by a dictionary in scripts without spaces, and after an elided word
//! in French and Italian.

use std::iter;
use std::ops::Range;

use compact_str::CompactStringExt;
use itertools::{Either, Itertools};

use super::accents;
use super::collation::Collation;
use super::elision::Elision;
use super::language_tag::{self, LanguageTag};
use super::segmentation;
use super::spelling::{self, Case, Word};
use super::word::{self, WordOptions};
use crate::escape::printable;
use crate::input::split_at_spaces;

/// The rules for words. The default has no rule that belongs to one language only.
#[derive(Clone, Copy, Default)]
pub struct Language {
    pub case: Case,
    pub ignores_accents: bool,
    pub word_options: WordOptions,
    pub collation: Collation,
    /// Whether one run of letters may be several words, by a dictionary or by elision.
    pub splits_runs: bool,
    pub elision: Option<Elision>,
    /// Whether the lower case of `I` is `ı`, as in Turkish.
    pub has_dotless_i: bool,
}

impl Language {
    /// The rules of the language that `tag` names. The error says what kind of tag was expected.
    pub fn new(tag: &LanguageTag) -> Result<Self, &'static str> {
        let code = tag.code();
        let elision = match code {
            "fr" => Some(Elision::French),
            "it" => Some(Elision::Italian),
            _ => None,
        };
        Ok(Self {
            collation: Collation::of(tag.locale()).ok_or(language_tag::EXPECTED)?,
            splits_runs: true,
            elision,
            has_dotless_i: matches!(code, "tr" | "az"),
            ..Self::default()
        })
    }

    /// The capital under which a dictionary files a word that starts with `character`.
    pub fn initial_letter(self, character: char) -> Option<char> {
        let bare = accents::remove(&character.to_string(), self.collation);
        self.to_capitals(&bare)
            .chars()
            .next()
            .filter(|it| it.is_alphabetic())
    }

    pub fn to_capitals(self, text: &str) -> String {
        if self.has_dotless_i {
            text.replace('i', "İ").to_uppercase()
        } else {
            text.to_uppercase()
        }
    }

    /// The byte ranges of the words of `text`.
    pub fn words(self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let runs = word::find_all(text, self.word_options);
        if !self.splits_runs {
            return Either::Left(runs);
        }
        let words = runs
            .flat_map(move |run| split_by_dictionary(text, run))
            .flat_map(move |piece| self.split_after_elisions(text, piece));
        Either::Right(words)
    }

    /// The elided words at the start of `piece`, and then the rest of it.
    fn split_after_elisions(
        self,
        text: &str,
        piece: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> {
        let mut end = piece.start;
        iter::from_fn(move || {
            // An elided word may have taken an apostrophe from just past the end of the piece.
            let rest = text.get(end..piece.end)?;
            let start = end + word::start_of_next(rest, self.word_options)?;
            let elided_length = self
                .elision
                .and_then(|elision| elision.elided_length(&text[start..], piece.end - start));
            let length = match elided_length {
                Some(length) => length,
                // The dictionary may have cut after a hyphen or the like, which must be left out.
                None => word::length_of_word(&text[start..piece.end], self.word_options),
            };
            end = start + length;
            Some(start..end)
        })
    }

    /// The one form of all the spellings that a reader takes for the same word.
    #[inline]
    pub fn normalize(self, spelling: impl Into<Word>) -> Word {
        let word = if self.has_dotless_i && !self.keeps_case() {
            // An I with a combining dot must become İ first, or it would be taken for a plain I.
            let composed = spelling::normalize(spelling, Case::Keep);
            spelling::normalize(composed.replace('I', "ı"), Case::Lower)
        } else {
            spelling::normalize(spelling, self.case)
        };
        self.without_ignored_accents(word)
    }

    #[inline]
    fn without_ignored_accents(self, word: Word) -> Word {
        if self.ignores_accents && !word.is_ascii() {
            accents::remove(&word, self.collation)
        } else {
            word
        }
    }

    /// Normalizes a token that is kept whole, and so may hold spaces and control characters.
    pub fn normalize_token(self, token: &str) -> Word {
        split_at_spaces(token)
            .map(|part| self.normalize(printable(part)))
            .join_compact(" ")
    }

    /// Normalizes a literal part of a regular expression.
    ///
    /// The expression ignores case by itself, so capitals stay. The exceptions are the two kinds
    /// of `I` that it would not pair with their small letters.
    pub fn normalize_literal(self, literal: &str) -> String {
        let literal = spelling::normalize(literal, Case::Keep);
        let literal = self.without_ignored_accents(literal).into_string();
        match self.case {
            Case::Keep => literal,
            Case::Lower if self.has_dotless_i => literal.replace('İ', "i").replace('I', "ı"),
            Case::Lower => literal.replace('İ', "i"),
        }
    }

    pub fn keeps_case(self) -> bool {
        self.case == Case::Keep
    }

    /// The same rules, except that words are always put in lower case.
    pub fn in_lower_case(self) -> Self {
        Self {
            case: Case::Lower,
            ..self
        }
    }
}

/// The pieces of a `run` of letters. Only a script without spaces gives more than one.
fn split_by_dictionary(text: &str, run: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let Range { start, end } = run;
    let boundaries = segmentation::word_boundaries(&text[start..end]);
    iter::once(start)
        .chain(boundaries.into_iter().map(move |offset| start + offset))
        .chain([end])
        .tuple_windows()
        .map(|(start, end)| start..end)
}

#[cfg(test)]
mod tests {
    use proptest::prop_oneof;

    use super::super::testing::{LanguageSpec, language, words_in};
    use super::*;
    use crate::testing::for_all;

    const KEEP_BOTH: WordOptions = WordOptions {
        keep_hyphens: true,
        keep_digits: true,
        keep_chars: "",
    };

    fn words(tag: &str, text: &str) -> String {
        words_in(language(tag), text)
    }

    fn words_with(tag: &'static str, word_options: WordOptions, text: &str) -> String {
        words_in(LanguageSpec { tag, word_options }.build(), text)
    }

    #[test]
    fn turkish_has_two_kinds_of_i() {
        assert_eq!(words("tr", "IŞIK İZ I\u{307}z Îma"), "ışık iz iz îma");
        assert_eq!(words("en", "IŞIK İZ"), "işik iz");
    }

    #[test]
    fn an_elided_word_is_a_word_of_its_own() {
        assert_eq!(
            words(
                "fr-CA",
                "L’homme qu'aujourd'hui jusqu'à l'«eau» d' or 'mot' quelqu'un"
            ),
            "l' homme qu' aujourd'hui jusqu' à l' eau d' or mot quelqu'un"
        );
        assert_eq!(
            words("it", "dell'acqua vent'anni C'È l'8 po' McDonald's O'Hara"),
            "dell' acqua vent' anni c' è l' po mcdonald's o'hara"
        );
        assert_eq!(words("it", "po'' a"), "po a");
        assert_eq!(words("en", "l'homme"), "l'homme");
    }

    #[test]
    fn text_without_spaces_is_cut_by_a_dictionary() {
        assert_eq!(
            words("zh", "日本政府和Debian's政府。"),
            "日本 政府 和 debian's 政府"
        );
        assert_eq!(words("th", "ภาษาไทยง่าย"), "ภาษา ไทย ง่าย");
        assert_eq!(
            words_with("zh", KEEP_BOTH, "政府-政府2020年covid-19"),
            "政府 政府 2020 年 covid-19"
        );
        assert_eq!(words("ja", "コーヒーとビール"), "コーヒー と ビール");
        assert_eq!(words("", "日本政府"), "日本政府");
    }

    #[test]
    fn a_run_of_any_length_is_cut_as_a_short_one_is() {
        assert_eq!(
            words("zh", &"我们的".repeat(5000)),
            ["我们 的"; 5000].join(" ")
        );
    }

    #[test]
    fn a_long_run_of_an_alphabet_is_cut_only_where_chinese_starts() {
        let latin = "a".repeat(10_000);
        assert_eq!(
            words("zh", &format!("{latin}政府")),
            format!("{latin} 政府")
        );
    }

    #[test]
    fn other_characters_count_as_letters_on_request() {
        let words = |keep_chars, text| {
            let options = WordOptions {
                keep_chars,
                ..WordOptions::default()
            };
            words_with("", options, text)
        };
        assert_eq!(
            words("#@", "#Fail, @Ann's C# @ a_b"),
            "#fail @ann's c# @ a b"
        );
        assert_eq!(words("€🐈", "5€ a🐈\u{fe0f}b"), "€ a🐈b");
        assert_eq!(words("'", "’Tis goin'"), "'tis goin'");
        assert_eq!(words("\"", "\"é\" צה\"ל"), "\"é\" צה״ל");
    }

    #[test]
    fn hyphens_and_digits_stay_on_request() {
        let text = "To‑morrow--COVID-19 -a- 1984's ﬁ-１ x²";
        let hyphens = WordOptions {
            keep_digits: false,
            ..KEEP_BOTH
        };
        let digits = WordOptions {
            keep_hyphens: false,
            ..KEEP_BOTH
        };
        assert_eq!(words_with("", hyphens, text), "to-morrow covid a s fi x");
        assert_eq!(
            words_with("", digits, text),
            "to morrow covid 19 a 1984's fi 1 x"
        );
        assert_eq!(
            words_with("", KEEP_BOTH, text),
            "to-morrow covid-19 a 1984's fi-1 x"
        );
    }

    #[test]
    fn no_language_tag_panics() {
        let well_formed = "[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})?(-u-(co|ka|kf|kn|rg)-[a-z]{2,8})?";
        let tags = prop_oneof![well_formed, "([a-z_-]|\\PC){0,12}"];
        for_all(1000, tags, |tag| {
            let language = tag.parse().and_then(|tag: LanguageTag| {
                tag.unknown_language_warning();
                Language::new(&tag)
            });
            match language {
                Ok(language) => assert_eq!(words_in(language, "A b"), "a b"),
                Err(message) => assert_eq!(message, language_tag::EXPECTED),
            }
        });
    }
}
