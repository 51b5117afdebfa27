//! Reads a list of stop words.
//!
//! Published lists come in many layouts, so the reader is lenient. Entries are separated by line
//! ends, commas, semicolons or tabs, and `#` or `|` starts a comment. An entry of several words is
//! ambiguous. If most lines hold one word, it is a phrase and is skipped, because `so-called` is no
//! reason to leave out `called`. Otherwise it is just several stop words.

use anyhow::Result;
use foldhash::HashSet;
use itertools::Itertools;

use crate::concordance::text::language::Language;
use crate::concordance::text::spelling::Word;
use crate::concordance::text::stop_words::StopWords;
use crate::input::{Input, excerpt, is_space};
use crate::output::warn;
use crate::warning::Warning;

const COMMENT_MARKS: [char; 2] = ['#', '|'];
const ENTRY_SEPARATORS: [char; 3] = [',', ';', '\t'];
const SPACES: [char; 2] = [' ', '\u{a0}'];

/// Reads a list. Phrases among its words are skipped, with a warning.
///
/// `has_tokens` says that the text keeps its tokens whole, so that `u.s.` and `'s` are words.
pub fn read(input: Input, language: Language, has_tokens: bool) -> Result<StopWords> {
    let name = input.name().clone();
    let mut entries = Entries::new(language, has_tokens);
    input.for_each_line(|number, line| {
        entries.add_line(number, line);
        Ok(())
    })?;

    let language = entries.language;
    let mut words = entries.single_words;
    if entries.lines_with_one_field <= entries.lines_with_more_fields {
        words.extend(entries.words_of_phrases);
    } else if let Some(Example { line, quoted }) = entries.first_phrase {
        let count = entries.phrase_count;
        let problem = format!("skipped {count} stop word(s) of several parts, such as {quoted}");
        warn(Warning::at(name.at(line), problem));
    }
    Ok(StopWords { words, language })
}

/// Takes the entries of a built-in list, as [`read`] would. A few are phrases, which the user could
/// do nothing about, and so they are skipped without a warning.
pub fn from_entries(list: &[&str], mut language: Language, has_tokens: bool) -> StopWords {
    // The Greek list has ancient accents or none, and so would miss most words of a modern text.
    language.ignores_accents |= list.contains(&"και");
    let mut entries = Entries::new(language, has_tokens);
    for (number, entry) in (1..).zip(list) {
        // The Greek list has many words only with the wrong sigma at their end.
        let respelt = entry.strip_suffix('σ').map(|start| format!("{start}ς"));
        entries.add_entry(number, respelt.as_deref().unwrap_or(entry));
    }
    StopWords {
        words: entries.single_words,
        language: entries.language,
    }
}

/// Where a mark counts as a letter, as in a hashtag, it starts a comment only before a space.
fn without_comment(line: &str, language: Language) -> &str {
    let is_in_word = |offset: usize| {
        let mut characters = line[offset..].chars();
        let is_kept = characters
            .next()
            .is_some_and(|mark| language.word_options.keeps(mark));
        is_kept && !characters.next().is_some_and(is_space)
    };
    let mut marks = line.match_indices(COMMENT_MARKS).map(|(offset, _)| offset);
    &line[..marks
        .find(|&offset| !is_in_word(offset))
        .unwrap_or(line.len())]
}

/// What has been read of a list, before it is known how to treat its phrases.
#[derive(Default)]
struct Entries {
    language: Language,
    has_tokens: bool,
    single_words: HashSet<Word>,
    words_of_phrases: HashSet<Word>,
    phrase_count: usize,
    first_phrase: Option<Example>,
    /// A field is text with a letter in it, between spaces or separators. So `so-called 8` is one.
    lines_with_one_field: usize,
    lines_with_more_fields: usize,
}

/// An entry to show in a warning.
struct Example {
    line: u64,
    quoted: String,
}

impl Entries {
    fn new(language: Language, has_tokens: bool) -> Self {
        Self {
            language: language.in_lower_case(),
            has_tokens,
            ..Self::default()
        }
    }

    fn add_line(&mut self, number: u64, line: &str) {
        let line = without_comment(line, self.language);
        let mut fields = 0;
        for entry in line.split(ENTRY_SEPARATORS) {
            self.add_entry(number, entry);
            fields += entry
                .split(SPACES)
                .filter(|field| field.contains(char::is_alphabetic))
                .count();
        }
        match fields {
            0 => {}
            1 => self.lines_with_one_field += 1,
            _ => self.lines_with_more_fields += 1,
        }
    }

    fn add_entry(&mut self, line: u64, entry: &str) {
        let language = self.language;
        let spans = language.words(entry);
        let mut words = spans
            .map(|span| language.normalize(&entry[span]))
            .collect_vec();
        let mut is_phrase = words.len() > 1;
        if self.has_tokens {
            let is_word = |token: &&str| language.word_options.is_word(token);
            let tokens = entry.split_whitespace().filter(is_word).collect_vec();
            // The `u` of `u.s.` is no stop word, but the `the` of `'the'` is.
            if words.len() > tokens.len() {
                words.clear();
            }
            is_phrase = tokens.len() > 1;
            words.extend(tokens.iter().map(|token| language.normalize_token(token)));
        }
        if !is_phrase {
            self.single_words.extend(words);
            return;
        }
        self.words_of_phrases.extend(words);
        self.phrase_count += 1;
        self.first_phrase.get_or_insert_with(|| Example {
            line,
            quoted: excerpt(entry.trim()),
        });
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::concordance::text::testing::any_language;
    use crate::output::warnings_of;
    use crate::testing::for_all;

    /// The sorted stop words of `list`, and the warning.
    fn read(list: &str) -> (String, Option<String>) {
        let read = || super::read(Input::of(list), Language::default(), false).unwrap();
        let (words, mut warnings) = warnings_of(read);
        (words.words.iter().sorted().join(" "), warnings.pop())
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

    #[test]
    fn no_list_panics() {
        let text = "([a-cI#|,;\t \n'’\u{ad}政-]|\\PC){0,40}".prop_map(String::into_bytes);
        let list = prop_oneof![3 => text, 1 => vec(any::<u8>(), 0..40)];
        for_all(
            500,
            (list, any_language(), any::<bool>()),
            |(list, spec, has_tokens)| match super::read(Input::of(list), spec.build(), has_tokens)
            {
                Ok(stop_words) => assert!(!stop_words.contains("")),
                Err(error) => assert!(error.to_string().starts_with("in:"), "{error:#}"),
            },
        );
    }
}
