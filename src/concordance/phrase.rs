//! The words that a user asks for, with `*` for any letters.

use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use regex::Regex;

use super::word::{self, Case};

/// Matches whole, standardized words.
pub struct Pattern(Regex);

impl Pattern {
    fn new(spelling: &str, case: Case) -> Result<Self> {
        let mut parts = spelling.split('*').map(|part| {
            let letters = regex::escape(&word::standardize(part, case));
            // Whether a sigma is final depends on what the `*` beside it stands for.
            if part == spelling { letters } else { letters.replace(['σ', 'ς'], "[σς]") }
        });
        let regex = Regex::new(&format!("^{}$", parts.join(".*")));
        regex.map(Self).map_err(|_| anyhow!("has too long a word"))
    }

    pub fn matches(&self, word: &str) -> bool {
        self.0.is_match(word)
    }
}

/// A pattern for each word of `phrase`: at least one.
pub fn parse(phrase: &str, case: Case) -> Result<Vec<Pattern>> {
    // Standing in as a letter, a `*` belongs to a word exactly where a letter would.
    let lettered = phrase.replace('*', "x");
    let patterns: Vec<_> =
        word::find_all(&lettered).map(|span| Pattern::new(&phrase[span], case)).try_collect()?;
    ensure!(!patterns.is_empty(), "needs a word: digits and punctuation are not part of any");
    Ok(patterns)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matching(pattern: &str, words: &str) -> String {
        let pattern = &parse(pattern, Case::Lower).unwrap()[0];
        words.split(' ').filter(|word| pattern.matches(word)).join(" ")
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
