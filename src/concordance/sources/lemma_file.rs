//! Reads a list of lemmas and their forms.
//!
//! Published lists differ, but in all of them a line is a lemma and then some of its forms:
//! `go -> goes,went`, the same with tabs, or `go` and one form. A lemma may have several lines.

use anyhow::{Result, ensure};

use crate::concordance::text::language::Language;
use crate::concordance::text::lemma_list::LemmaList;
use crate::input::{Input, is_space};

const COMMENT_MARKS: [char; 3] = ['#', ';', '['];
const ARROWS: [&str; 3] = ["->", "=>", "→"];
const SEPARATORS: [char; 3] = ['\t', ',', ';'];

pub fn read(input: Input, language: Language) -> Result<LemmaList> {
    let name = input.name().clone();
    let mut list = LemmaList::default();
    let mut has_forms = false;
    input.for_each_line(|_, line| {
        let words = entries(line).map(|entry| language.normalize_token(entry));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        has_forms |= words.len() > 1;
        for form in &words {
            list.add(form, &words[0]);
        }
        Ok(())
    })?;
    ensure!(
        has_forms,
        "{name}: found no lemma with a form, expected lines such as \"go -> goes,went\""
    );
    Ok(list)
}

/// The lemma and the forms on one line.
fn entries(line: &str) -> impl Iterator<Item = &str> {
    let mut line = line.trim_matches(is_space);
    if line.starts_with(COMMENT_MARKS) {
        line = "";
    }
    let halves = ARROWS.iter().find_map(|arrow| line.split_once(arrow));
    let halves = halves.or_else(|| split_at_colon(line));
    let (lemma, forms) = halves.unwrap_or(("", line));
    // A phrase is one entry between tabs, and after an arrow if it has commas or is the lemma.
    let is_listed_with_commas = halves.is_some() && forms.contains(SEPARATORS);
    let has_phrases = line.contains('\t') || is_listed_with_commas || lemma.trim().contains(' ');
    let is_separator = move |it| SEPARATORS.contains(&it) || (!has_phrases && is_space(it));
    [lemma]
        .into_iter()
        .chain(forms.split(is_separator))
        .map(bare_entry)
}

/// Splits `go: went` or `go=went`, but not a line with a colon inside a word, as Swedish `EU:s` is.
fn split_at_colon(line: &str) -> Option<(&str, &str)> {
    let (lemma, forms) = line.split_once([':', '='])?;
    let ends_word = forms.is_empty() || forms.starts_with(is_space);
    let is_only_divider = !lemma.contains(is_space) && !line.contains('\t');
    (!lemma.contains(SEPARATORS) && (ends_word || is_only_divider)).then_some((lemma, forms))
}

/// An entry without any quotation marks from a spreadsheet, or a frequency as in `go/8841`.
fn bare_entry(entry: &str) -> &str {
    let entry = entry.trim_matches(|it| is_space(it) || it == '"' || SEPARATORS.contains(&it));
    match entry.rsplit_once('/') {
        Some((word, frequency)) if frequency.parse::<u64>().is_ok() => word,
        _ => entry,
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::concordance::text::spelling::Case;
    use crate::input::generators::fragments;
    use crate::testing::for_all;

    /// The lemmas of each of the `words`.
    fn lemmas(list: &str, language: Language, words: &str) -> String {
        let list = read(Input::of(list), language).unwrap();
        let lemmas_of = |word| list.lemmas_of(word, language).unwrap_or_default().join("+");
        words.split(' ').map(lemmas_of).join(",")
    }

    #[test]
    fn every_usual_layout_gives_the_same_list() {
        for list in [
            "[by someone]\ngo -> goes,went\nbe->is",
            "go\t->\tgo\tgoes\twent\r\nbe\t->\tis\r\n",
            "\u{feff}go\tgoes\nbe\tis\ngo\twent\n",
            "; lemma/frequency\nGO/8841 -> Goes, went\n\nbe/9 -> is",
            "go goes,went\nbe is",
            "go: went, goes\nbe:is",
            "go:\tgoes\twent\nbe = is",
            "# forms\ngo goes  went\nbe is",
            "\"go\";\"goes\";\"went\"\nbe;is;",
            "\"go -> goes,went\"\nbe → is\nby and by\tby and bys\nby far -> by far",
        ] {
            let found = lemmas(list, Language::default(), "go goes went is by");
            assert_eq!(found, "go,go,go,be,", "{list}");
        }
    }

    #[test]
    fn a_colon_may_be_inside_a_word() {
        let list = "tv tv:n\neu,eu:s\nc:a\tca";
        assert_eq!(
            lemmas(list, Language::default(), "tv:n eu:s ca"),
            "tv,eu,c:a"
        );
    }

    #[test]
    fn a_form_may_have_several_lemmas() {
        let list = "see -> saw\nsaw -> saws";
        assert_eq!(lemmas(list, Language::default(), "saw saws"), "see+saw,saw");
    }

    #[test]
    fn a_capital_that_is_kept_does_not_hide_a_form() {
        let case = Case::Keep;
        let language = Language {
            case,
            ..Language::default()
        };
        let list = "essen -> isst\nEssen -> Essens";
        assert_eq!(lemmas(list, language, "Isst Essen essens"), "essen,Essen,");
    }

    #[test]
    fn no_list_panics() {
        const PIECES: &[&str] = &[
            "a", "É", "\u{ad}", "->", " ", "\t", ",", "\n", "/1", "\"", "#",
        ];
        for_all(500, fragments(PIECES, 24), |list| {
            match read(Input::of(list), Language::default()) {
                Ok(list) => {
                    assert!(list.lemmas_of("", Language::default()).is_none());
                    let is_ambiguous = list.lemmas_by_form.values().any(|it| it.len() > 1);
                    assert_eq!(list.ambiguity().is_some(), is_ambiguous);
                }
                Err(error) => assert!(error.to_string().starts_with("in: found no lemma")),
            }
        });
    }
}
