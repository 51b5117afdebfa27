//! Parses a language tag such as `sv` or `de-AT`, and checks it against Unicode's locale data.

use std::str::FromStr;

use icu_locale::subtags::{Language, Region};
use icu_locale::{LanguageIdentifier, Locale, LocaleCanonicalizer, LocaleExpander};

/// The message for a tag that cannot be used.
pub const EXPECTED: &str = "expected a language tag such as sv, fr, ja or de-AT";

/// A BCP 47 tag in its canonical form, so that `swe` has become `sv`.
#[derive(Clone)]
pub struct LanguageTag(Locale);

impl FromStr for LanguageTag {
    type Err = &'static str;

    fn from_str(tag: &str) -> Result<Self, Self::Err> {
        let mut locale = tag.parse().map_err(|_| EXPECTED)?;
        LocaleCanonicalizer::new_extended().canonicalize(&mut locale);
        Ok(Self(locale))
    }
}

impl LanguageTag {
    pub fn locale(&self) -> &Locale {
        &self.0
    }

    /// The language alone, such as `de` for `de-AT`.
    pub fn code(&self) -> &str {
        self.0.id.language.as_str()
    }

    /// What to tell the user if the tag is well formed but names no known language.
    pub fn unknown_language_warning(&self) -> Option<String> {
        let language = self.0.id.language;
        // `Language::UNKNOWN` is the tag `und`, which asks for no language in particular.
        if language == Language::UNKNOWN || is_in_locale_data(language) {
            return None;
        }
        // The usual mistake is to give the code of a country, such as `dk` for Danish.
        let country = language.as_str().parse::<Region>().ok();
        let advice = match country.and_then(main_language) {
            Some(main) => format!("for the main language of that country, use {main}"),
            None => EXPECTED.into(),
        };
        Some(format!("{language} names no known language; {advice}"))
    }
}

/// The data has a likely script for every language that it knows.
fn is_in_locale_data(language: Language) -> bool {
    add_likely_subtags(language.into()).script.is_some()
}

/// The most likely language of a country. English counts as none, because the data also gives it
/// for any code that it does not know.
fn main_language(country: Region) -> Option<Language> {
    let only_country = LanguageIdentifier::from((Language::UNKNOWN, None, Some(country)));
    let language = add_likely_subtags(only_country).language;
    match language.as_str() {
        "en" | "und" => None,
        _ => Some(language),
    }
}

/// Fills in the language, script and region that `id` lacks, unless its language is not known.
fn add_likely_subtags(mut id: LanguageIdentifier) -> LanguageIdentifier {
    LocaleExpander::new_extended().maximize(&mut id);
    id
}

#[cfg(test)]
mod tests {
    use super::*;

    fn warning(tag: &str) -> Option<String> {
        tag.parse::<LanguageTag>()
            .unwrap()
            .unknown_language_warning()
    }

    #[test]
    fn a_real_language_gets_no_warning() {
        for tag in [
            "sv", "swe", "ger", "en-GB", "la", "grc", "ang", "eo", "no", "iw", "und",
        ] {
            assert_eq!(warning(tag), None, "{tag}");
        }
    }

    #[test]
    fn a_country_is_pointed_to_its_language() {
        for (tag, end) in [
            ("cz", "use cs"),
            ("DK", "use da"),
            ("jp-JP", "use ja"),
            ("xx", "de-AT"),
        ] {
            assert!(warning(tag).unwrap().ends_with(end), "{tag}");
        }
    }
}
