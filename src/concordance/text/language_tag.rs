//! The tag that `--language` names, checked against the languages in Unicode's locale data.

use std::str::FromStr;

use icu_locale::subtags::{Language, Region};
use icu_locale::{LanguageIdentifier, Locale, LocaleCanonicalizer, LocaleExpander};

pub const EXPECTED: &str = "expected a language tag such as sv, fr, ja or de-AT";

/// A tag of BCP 47 in its canonical form, so that `swe` has become `sv`.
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

    /// What to tell the user if the tag is well formed, but names no language.
    pub fn doubt(&self) -> Option<String> {
        let language = self.0.id.language;
        // `und` is the tag for asking for no language in particular.
        if language.is_unknown() || most_likely(language.into()).script.is_some() {
            return None;
        }
        // The usual slip is the code of a country: `dk` for Danish.
        let advice = match language.as_str().parse().ok().and_then(main_language) {
            Some(main) => format!("for the main language of that country, use {main}"),
            None => EXPECTED.into(),
        };
        Some(format!(
            "--language {language} names no known language; {advice}"
        ))
    }
}

/// Fills in the parts that `id` lacks. It stays as it is if its language is not known.
fn most_likely(mut id: LanguageIdentifier) -> LanguageIdentifier {
    LocaleExpander::new_extended().maximize(&mut id);
    id
}

/// None for English too, which the data gives for any code that it does not know.
fn main_language(country: Region) -> Option<Language> {
    let language = most_likely((Language::UNKNOWN, None, Some(country)).into()).language;
    Some(language).filter(|language| !matches!(language.as_str(), "en" | "und"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn doubt(tag: &str) -> Option<String> {
        tag.parse::<LanguageTag>().unwrap().doubt()
    }

    #[test]
    fn a_real_language_is_not_doubted() {
        for tag in [
            "sv", "swe", "ger", "en-GB", "la", "grc", "ang", "eo", "no", "iw", "und",
        ] {
            assert_eq!(doubt(tag), None, "{tag}");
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
            assert!(doubt(tag).unwrap().ends_with(end), "{tag}");
        }
    }
}
