//! The words that a user asks for, with `*` for any letters.

use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use regex::Regex;

use super::text::language::Language;

/// One word or more, in a row.
#[derive(Clone)]
pub struct Query {
    /// Each matches whole, standardized words.
    pub words: Vec<Regex>,
    /// Lower-case ASCII letters, one of which is in any first word. Empty if there are none.
    pub clues: Vec<String>,
}

impl Query {
    pub fn parse(text: &str, language: Language) -> Result<Self> {
        // Standing in as a letter, a `*` belongs to a word exactly where a letter would.
        let spellings =
            language.words(&text.replace('*', "x")).map(|span| &text[span]).collect_vec();
        ensure!(!spellings.is_empty(), "needs a word: digits and punctuation are not part of any");
        let words = spellings
            .iter()
            .map(|spelling| Regex::new(&format!("^{}$", pattern(spelling, language))));
        let words = words.try_collect().map_err(|_| anyhow!("has too long a word"))?;
        Ok(Self { words, clues: clue(spellings[0], language).into_iter().collect() })
    }
}

fn pattern(spelling: &str, language: Language) -> String {
    let mut parts = spelling.split('*').map(|part| {
        let letters = regex::escape(&language.standardize(part));
        // Whether a sigma is final depends on what the `*` beside it stands for.
        if part == spelling { letters } else { letters.replace(['σ', 'ς'], "[σς]") }
    });
    parts.join(".*")
}

fn clue(spelling: &str, language: Language) -> Option<String> {
    let word = language.standardize(spelling);
    let longest =
        word.split(|letter: char| !letter.is_ascii_alphabetic()).max_by_key(|run| run.len());
    longest.filter(|run| !run.is_empty()).map(str::to_ascii_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matching(query: &str, words: &str) -> String {
        let query = Query::parse(query, Language::default()).unwrap();
        words.split(' ').filter(|word| query.words[0].is_match(word)).join(" ")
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
}
