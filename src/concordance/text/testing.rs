//! Texts and languages that the unit tests of the concordancer share.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use super::language::Language;
use super::word::WordOptions;

/// A regular expression that generates text with a little of every class of character.
pub const AWKWARD_TEXT: &str =
    "([abA]{1,12}|[ \n.'’é\u{301}\u{ad}\u{200d}—я·ה׳\"1-]|政府|l'|\u{ad} ?\n|ה\"ה){0,60}";

/// Describes a [`Language`] in a form that a failing property test can print.
#[derive(Clone, Copy, Debug)]
pub struct LanguageSpec {
    /// Empty for the default language.
    pub tag: &'static str,
    pub word_options: WordOptions,
}

impl LanguageSpec {
    pub fn build(self) -> Language {
        Language {
            word_options: self.word_options,
            ..language(self.tag)
        }
    }
}

/// Generates a language for each kind of special rule, with any word options.
pub fn any_language() -> impl Strategy<Value = LanguageSpec> {
    let tag = select(vec!["", "", "fr", "it", "tr"]);
    let kept = select(vec!["", "", "", "#.", "-'\"", "—·1"]);
    (tag, any::<bool>(), any::<bool>(), kept).prop_map(
        |(tag, keep_hyphens, keep_digits, keep_chars)| LanguageSpec {
            tag,
            word_options: WordOptions {
                keep_hyphens,
                keep_digits,
                keep_chars,
            },
        },
    )
}

/// The language that `tag` names, or the default one if `tag` is empty.
pub fn language(tag: &str) -> Language {
    if tag.is_empty() {
        return Language::default();
    }
    Language::new(&tag.parse().unwrap()).unwrap()
}

/// The normalized words of `text`, joined by spaces.
pub fn words_in(language: Language, text: &str) -> String {
    language
        .words(text)
        .map(|span| language.normalize(&text[span]))
        .join(" ")
}

/// As [`words_in`], for the default language.
pub fn words(text: &str) -> String {
    words_in(Language::default(), text)
}
