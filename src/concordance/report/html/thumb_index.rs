//! Finds where each letter starts in an alphabetical list, like the thumb index of a dictionary.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use crate::concordance::text::language::Language;

/// With more initials than this, as Chinese has, only a list mostly from A to Z gets tabs.
const MAX_LETTERS: usize = 64;

/// A letter outside A to Z gets no tab if it starts fewer words than one in this many, as the Greek
/// in an English novel does.
const RARE_ONE_IN: usize = 1000;

#[derive(Serialize)]
pub struct Tab {
    pub letter: char,
    /// The index of the first word that starts with the letter, if any does.
    pub first: Option<usize>,
}

/// The words that start with one letter.
struct Section {
    first: usize,
    size: usize,
}

/// A tab for each initial of `words`, in order. If most are from A to Z, all those 26 get one.
pub fn of<'a>(words: impl Iterator<Item = &'a str>, language: Language) -> Vec<Tab> {
    let first_characters = words.map(|word| word.chars().next());
    let mut sections = BTreeMap::new();
    let mut word_count = 0;
    for (run_length, character) in first_characters.dedup_with_count() {
        if let Some(letter) = character.and_then(|it| language.initial_letter(it)) {
            let first = word_count;
            sections
                .entry(letter)
                .or_insert(Section { first, size: 0 })
                .size += run_length;
        }
        word_count += run_length;
    }
    let from_a_to_z: usize = sections.range('A'..='Z').map(|(_, it)| it.size).sum();
    let mut firsts: BTreeMap<_, _> = sections
        .into_iter()
        .filter(|(letter, section)| letter.is_ascii() || section.size * RARE_ONE_IN >= word_count)
        .map(|(letter, section)| (letter, Some(section.first)))
        .collect();
    let is_mostly_a_to_z = 2 * from_a_to_z > word_count;
    if firsts.len() > MAX_LETTERS {
        firsts.retain(|letter, _| is_mostly_a_to_z && letter.is_ascii());
    }
    if is_mostly_a_to_z {
        for letter in 'A'..='Z' {
            firsts.entry(letter).or_insert(None);
        }
    }
    let tabs = firsts
        .into_iter()
        .map(|(letter, first)| Tab { letter, first });
    tabs.sorted_by_cached_key(|tab| language.collation.sort_key(&tab.letter.to_string()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tabs that lead to a word, as "LETTER INDEX", and the number of all tabs.
    fn tabs(words: &str, tag: &str) -> (String, usize) {
        let language = Language::new(&tag.parse().unwrap()).unwrap();
        let tabs = of(words.split(' '), language);
        let show = |tab: &Tab| Some(format!("{}{}", tab.letter, tab.first?));
        (tabs.iter().filter_map(show).join(" "), tabs.len())
    }

    #[test]
    fn an_accent_makes_a_letter_only_where_the_language_says_so() {
        assert_eq!(tabs("1 a ål Ask écu", "en"), ("A1 E4".into(), 26));
        assert_eq!(tabs("a ask zon ål", "sv"), ("A0 Z2 Å3".into(), 27));
        assert_eq!(tabs("ada ılık iyi", "tr"), ("A0 I1 İ2".into(), 27));
    }

    #[test]
    fn another_alphabet_has_its_own_letters() {
        assert_eq!(tabs("ἀρχή αὐτός θεός via", "el"), ("Α0 Θ2 V3".into(), 3));
        let mostly_english = "a ".repeat(RARE_ONE_IN) + "θεός";
        assert_eq!(tabs(&mostly_english, "en"), ("A0".into(), 26));
        let ideographs = ('一'..).take(MAX_LETTERS + 1).join(" ");
        assert_eq!(
            tabs(&format!("iphone {ideographs}"), "zh"),
            (String::new(), 0)
        );
    }
}
