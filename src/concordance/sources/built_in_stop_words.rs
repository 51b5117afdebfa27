//! Finds a built-in list of stop words by its language. The lists are those of NLTK, the Natural
//! Language Toolkit, which hold only grammatical words.

use stop_words::Language::{self, *};

use crate::concordance::text::language_tag::LanguageTag;

/// The library has no way to go from a name to its language but to compare them all.
const LANGUAGES: [Language; 33] = [
    Albanian,
    Arabic,
    Azerbaijani,
    Basque,
    Belarusian,
    Bengali,
    Catalan,
    Chinese,
    Danish,
    Dutch,
    English,
    Finnish,
    French,
    German,
    Greek,
    Hebrew,
    Hinglish,
    Hungarian,
    Indonesian,
    Italian,
    Kazakh,
    Nepali,
    Norwegian,
    Portuguese,
    Romanian,
    Russian,
    Slovenian,
    Spanish,
    Swedish,
    Tajik,
    Tamil,
    Turkish,
    Uzbek,
];

/// The list for a language that is given by its English `name` or by a tag, in any case.
pub fn find(name: &str) -> Option<&'static [&'static str]> {
    let has_name = |language: &Language| format!("{language:?}").eq_ignore_ascii_case(name);
    match LANGUAGES.into_iter().find(has_name) {
        Some(language) => stop_words::lookup(language),
        None => stop_words::lookup(name.parse::<LanguageTag>().ok()?.code()),
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn every_language_of_the_library_has_its_name() {
        let codes = LANGUAGES.iter().map(Language::as_str).sorted();
        assert_eq!(codes.collect_vec(), stop_words::available_languages());
    }

    #[test]
    fn a_language_goes_by_its_name_or_its_tag() {
        for name in ["de", "DE", "de-AT", "deu", "german", "German"] {
            assert!(find(name).unwrap().contains(&"und"), "{name}");
        }
        for name in ["", "pl", "klingon", "./de", "de.txt"] {
            assert_eq!(find(name), None, "{name}");
        }
    }
}
