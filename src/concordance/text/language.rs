//! How a run finds, spells and orders words.

use std::iter;
use std::ops::Range;

use itertools::{Either, Itertools};

use super::collation::Collation;
use super::elision::Elision;
use super::language_tag::{self, LanguageTag};
use super::segmentation;
use super::spelling::{self, Case, Word};
use super::word::{self, Extras};
use crate::input::Unit;

/// The default has no rule of any one language.
#[derive(Clone, Copy, Default)]
pub struct Language {
    pub case: Case,
    pub extras: Extras,
    pub collation: Collation,
    /// Whether one run of letters may be several words, by a dictionary or by elision.
    pub divides_runs: bool,
    pub elision: Option<Elision>,
    /// Whether the small letter of `I` is `ı`.
    pub has_dotless_i: bool,
}

impl Language {
    pub fn new(tag: &LanguageTag) -> Result<Self, &'static str> {
        let name = tag.locale().id.language.as_str();
        Ok(Self {
            collation: Collation::of(tag.locale()).ok_or(language_tag::EXPECTED)?,
            divides_runs: true,
            elision: match name {
                "fr" => Some(Elision::French),
                "it" => Some(Elision::Italian),
                _ => None,
            },
            has_dotless_i: matches!(name, "tr" | "az"),
            ..Self::default()
        })
    }

    /// Where the words of `text` are.
    pub fn words(self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let runs = word::find_all(text, self.extras);
        if !self.divides_runs {
            return Either::Left(runs);
        }
        let pieces = runs.flat_map(move |run| {
            let cuts = segmentation::cuts(&text[run.clone()])
                .into_iter()
                .map(move |cut| run.start + cut);
            iter::once(run.start)
                .chain(cuts)
                .chain([run.end])
                .tuple_windows()
        });
        Either::Right(pieces.flat_map(move |(start, end)| self.words_of_piece(text, start..end)))
    }

    /// The elided words that start a piece of a run, and then the rest of it.
    fn words_of_piece(
        self,
        text: &str,
        Range { mut start, end }: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> {
        iter::from_fn(move || {
            let rest = text.get(start..end)?;
            start += word::start_of_next(rest, self.extras)?;
            let elided = self
                .elision
                .and_then(|elision| elision.length(&text[start..], end - start));
            // A dictionary may have cut after a hyphen or the like, which ends no word.
            let length =
                elided.unwrap_or_else(|| word::length_of_word(&text[start..end], self.extras));
            start += length;
            Some(start - length..start)
        })
    }

    /// One form for all the spellings that a reader takes for the same word.
    #[inline]
    pub fn standardize(self, spelling: impl Into<Word>) -> Word {
        if self.has_dotless_i && !self.keeps_case() {
            let composed = spelling::standardize(spelling, Case::Keep);
            return spelling::standardize(composed.replace('I', "ı"), Case::Lower);
        }
        spelling::standardize(spelling, self.case)
    }

    /// Respells a literal part of a regular expression. That ignores case by itself, so capitals
    /// stay, except for the two kinds of `I` that it would not pair with their small letters.
    pub fn standardize_literal(self, literal: &str) -> String {
        let respelt = spelling::standardize(literal, Case::Keep).into_string();
        match (self.case, self.has_dotless_i) {
            (Case::Keep, _) => respelt,
            (Case::Lower, false) => respelt.replace('İ', "i"),
            (Case::Lower, true) => respelt.replace('İ', "i").replace('I', "ı"),
        }
    }

    pub fn keeps_case(self) -> bool {
        self.case == Case::Keep
    }

    pub fn in_lower_case(self) -> Self {
        Self {
            case: Case::Lower,
            ..self
        }
    }

    /// Where a text may be cut without changing its words.
    pub fn unit(self) -> Unit {
        self.extras.unit()
    }
}

#[cfg(test)]
impl Language {
    pub fn of(tag: &str) -> Result<Self, &'static str> {
        Self::new(&tag.parse()?)
    }
}

#[cfg(test)]
pub mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    /// One of each kind of rule, with any extras.
    pub fn any_language() -> impl Strategy<Value = (&'static str, Extras)> {
        let extras = any::<(bool, bool)>().prop_map(|(hyphens, digits)| Extras { hyphens, digits });
        (select(vec!["", "", "fr", "it", "tr"]), extras)
    }

    pub fn language((tag, extras): (&str, Extras)) -> Language {
        Language {
            extras,
            ..Language::of(tag).unwrap_or_default()
        }
    }

    fn words_with(tag: &str, hyphens: bool, digits: bool, text: &str) -> String {
        let language = language((tag, Extras { hyphens, digits }));
        language
            .words(text)
            .map(|word| language.standardize(&text[word]))
            .join(" ")
    }

    fn words(tag: &str, text: &str) -> String {
        words_with(tag, false, false, text)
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
            words_with("zh", true, true, "政府-政府2020年covid-19"),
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
    fn hyphens_and_digits_stay_on_request() {
        let text = "To‑morrow--COVID-19 -a- 1984's ﬁ-１ x²";
        assert_eq!(
            words_with("", true, false, text),
            "to-morrow covid a s fi x"
        );
        assert_eq!(
            words_with("", false, true, text),
            "to morrow covid 19 a 1984's fi 1 x"
        );
        assert_eq!(
            words_with("", true, true, text),
            "to-morrow covid-19 a 1984's fi-1 x"
        );
    }
}
