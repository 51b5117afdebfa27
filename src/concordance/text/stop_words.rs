//! Words to leave out.

use anyhow::Result;
use foldhash::HashSet;
use itertools::Itertools;

use super::language::Language;
use super::spelling::Word;
use crate::input::{Input, excerpt};

#[derive(Default)]
pub struct StopWords {
    words: HashSet<Word>,
    language: Language,
}

impl StopWords {
    /// The words of `input` outside comments, and perhaps a warning. Where most lines hold one
    /// word, an entry of several is a phrase: `so-called` is no reason to leave out `called`.
    pub fn read(input: Input, language: Language) -> Result<(Self, Option<String>)> {
        let (name, language) = (input.name().clone(), language.in_lower_case());
        let (mut single, mut in_phrases) = (HashSet::default(), HashSet::default());
        let (mut phrases, mut first_phrase, mut lead_of_single_lines) = (0, None, 0i64);
        input.for_each_line(|number, line| {
            let line = line.split(['#', '|']).next().unwrap_or_default();
            for entry in line.split([',', ';', '\t']) {
                let words = language
                    .words(entry)
                    .map(|span| language.standardize(&entry[span]));
                match words.at_most_one() {
                    Ok(word) => single.extend(word),
                    Err(words) => {
                        in_phrases.extend(words);
                        first_phrase.get_or_insert_with(|| (number, excerpt(entry.trim())));
                        phrases += 1;
                    }
                }
            }
            let fields = line.split([',', ';', '\t', ' ', '\u{a0}']);
            lead_of_single_lines += match fields
                .filter(|field| field.contains(char::is_alphabetic))
                .count()
            {
                0 => 0,
                1 => 1,
                _ => -1,
            };
            Ok(())
        })?;

        if lead_of_single_lines <= 0 {
            single.extend(in_phrases);
            first_phrase = None;
        }
        let warning = first_phrase.map(|(line, phrase)| {
            let place = name.at(line);
            format!("{place}: warning: skipped {phrases} stop word(s) of several parts, such as {phrase}")
        });
        Ok((
            Self {
                words: single,
                language,
            },
            warning,
        ))
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// In any case: whoever leaves out `the` means `The` too.
    pub fn contains(&self, word: &str) -> bool {
        !self.is_empty() && {
            // Published lists give an elided word without its apostrophe.
            let word = self.language.standardize(word);
            self.words.contains(&word)
                || word
                    .strip_suffix('\'')
                    .is_some_and(|stem| self.words.contains(stem))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(list: &str) -> (String, Option<String>) {
        let (words, warning) = StopWords::read(Input::of(list), Language::default()).unwrap();
        (words.words.iter().sorted().join(" "), warning)
    }

    #[test]
    fn words_may_be_laid_out_in_any_way_between_comments() {
        for list in [
            " | about\nof   | and\nThe # or\nto",
            "of the to",
            "of, the\nto",
            "of\nthe\nto; of",
            "of the\nto",
        ] {
            assert_eq!(read(list), ("of the to".into(), None), "{list}");
        }
    }

    #[test]
    fn a_phrase_among_single_words_stops_none_of_its_own() {
        let warning =
            "in:2: warning: skipped 2 stop word(s) of several parts, such as \"so-called 8\"";
        assert_eq!(
            read("so 9\nso-called 8\nup 7\nup to date 6"),
            ("so up".into(), Some(warning.into()))
        );
    }
}
