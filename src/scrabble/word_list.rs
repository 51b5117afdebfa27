//! Word lists, as they are published.

use anyhow::{Result, ensure};

use super::letters::{Letter, Word};
use crate::input::{Input, is_space, split_lines};

/// One lower-case word a line, in alphabetical order.
const BUILT_IN: &str = include_str!("../../data/words.txt");

/// Legal words in alphabetical order, each once.
pub struct WordList(Vec<Word>);

impl WordList {
    /// Start-up is most of a single rack's time, so this skips what only users' lists need.
    pub fn built_in(longest: usize) -> Self {
        let short = split_lines(BUILT_IN).filter(|line| line.len() <= longest);
        Self(short.filter_map(Word::new).collect())
    }

    pub fn read(input: Input, longest: usize) -> Result<Self> {
        let (name, mut reader) = (input.name().clone(), Reader { longest, ..Reader::default() });
        input.for_each_line(|_, line| {
            reader.read(line);
            Ok(())
        })?;
        let words = reader.finish();
        ensure!(
            !words.is_empty(),
            "{}: found no legal word in the list, expected lines of 1 to {longest} letters a to z",
            name.at(1)
        );
        Ok(words.into_iter().collect())
    }

    pub fn words(&self) -> &[Word] {
        &self.0
    }

    pub fn retain(&mut self, keep: impl Fn(Word) -> bool) {
        self.0.retain(|&word| keep(word));
    }
}

impl FromIterator<Word> for WordList {
    fn from_iter<I: IntoIterator<Item = Word>>(words: I) -> Self {
        let mut words: Vec<_> = words.into_iter().collect();
        words.sort_unstable();
        words.dedup();
        Self(words)
    }
}

/// Only the end of a list shows whether it is one in capitals, so both readings are kept.
#[derive(Default)]
struct Reader {
    longest: usize,
    in_lower_case: Vec<Word>,
    in_capitals: Vec<Word>,
    entries: u64,
    entries_in_capitals: u64,
    /// A first line of several words: a title, or else a word and its definition.
    opening: Option<String>,
    first_definition: Option<String>,
}

impl Reader {
    fn read(&mut self, line: &str) {
        let line = line.trim_start_matches(is_space);
        if line.starts_with('#') {
            return;
        }
        let (head, rest) = split_entry(line);
        if !rest.is_empty() && self.entries == 0 && self.opening.is_none() {
            self.opening = Some(line.into());
            return;
        }
        if !rest.is_empty() {
            self.first_definition.get_or_insert_with(|| rest.into());
        }
        self.add(head, rest);
    }

    fn add(&mut self, head: &str, rest: &str) {
        let in_capitals = head.bytes().all(|byte| byte.is_ascii_uppercase());
        self.entries += 1;
        self.entries_in_capitals += u64::from(in_capitals);
        if head.len() > self.longest {
            return;
        }
        if in_capitals {
            self.in_capitals.extend(Word::new(head));
        } else if rest.is_empty() && head.bytes().all(|byte| byte.is_ascii_lowercase()) {
            self.in_lower_case.extend(Word::new(head));
        }
    }

    fn finish(mut self) -> Vec<Word> {
        if let Some(opening) = self.opening.take() {
            let (head, rest) = split_entry(&opening);
            if !self.is_title(head, rest) {
                self.add(head, rest);
            }
        }
        if self.entries_in_capitals > self.entries / 2 {
            self.in_lower_case.append(&mut self.in_capitals);
        }
        self.in_lower_case
    }

    /// A title is out of alphabetical order or, where order tells nothing, unlike the entries.
    fn is_title(&self, head: &str, rest: &str) -> bool {
        if head.contains(|character: char| !character.is_ascii_uppercase()) {
            return true;
        }
        if let (Some(opening), Some(first)) = (Word::new(head), self.in_capitals.first())
            && opening.len() > 1
            && first.get(0) == Letter::new('a')
            && self.in_capitals.is_sorted()
        {
            return opening > *first;
        }
        let capitalized = |text: &str| text.starts_with(char::is_uppercase);
        match &self.first_definition {
            Some(definition) => capitalized(rest) && !capitalized(definition),
            None => self.entries > 0,
        }
    }
}

/// An entry's first word, and what follows after a space, up to a tab or a `#`.
fn split_entry(line: &str) -> (&str, &str) {
    if line.bytes().all(|byte| byte > b' ' && byte.is_ascii()) {
        return (line, "");
    }
    let (head, rest) = line.split_at(line.find(is_space).unwrap_or(line.len()));
    let end = rest.find(['\t', '#']).unwrap_or(rest.len());
    (head, rest[..end].trim_matches(is_space))
}

#[cfg(test)]
pub mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    pub fn word_list(words: &[String]) -> WordList {
        words.iter().map(|word| Word::new(word).unwrap()).collect()
    }

    fn read(text: &str) -> String {
        WordList::read(Input::of(text), 7).map_or("refused".into(), |list| list.0.iter().join(" "))
    }

    #[test]
    fn only_lower_case_words_are_legal_in_an_ordinary_list() {
        let list =
            "Aaron\nAAA\nzoo\n cat \nit's\nad hoc\nété\nlengthier\ncat\ndog\tpet\nox # beast";
        assert_eq!(read(list), "cat dog ox zoo");
        assert_eq!(read("AAA\ncat"), "cat");
        assert_eq!(read("Aaron\n# cat\n1"), "refused");
    }

    #[test]
    fn a_list_in_capitals_may_have_a_title_and_definitions() {
        for list in [
            "AA\nQI",
            "Club words\n\nAA\nQI",
            "CLUB WORDS\nAA\nQI",
            "CLUB Word List\nAA rough lava\nQI life force",
            "# Club\n# words\n# 2024\nAA\nQI",
            "# Club words\nAA rough lava\nQI life force",
            "AA ROUGH LAVA\nQI LIFE FORCE",
        ] {
            assert_eq!(read(list), "aa qi", "{list}");
        }
        for opening in ["AA Hawaiian lava", "TWL 2006\nAA lava", "OSPD word list\nAA lava"] {
            assert_eq!(read(&format!("{opening}\nAB a muscle\nBA")), "aa ab ba", "{opening}");
        }
        assert_eq!(read("A LIST\nAB\nBA"), "ab ba");
        assert_eq!(read("QI Chinese force\nZA Pizza\nBA Soul"), "ba qi za");
        assert_eq!(read("QI force\nAB muscle\nAA lava"), "aa ab qi");
        assert_eq!(read("CLUB Word List\nQI force"), "qi");
        assert_eq!(read("AA rough lava"), "aa");
        assert_eq!(read("Club words\nAA"), "aa");
    }

    #[test]
    fn the_built_in_list_reads_the_same_as_a_file() {
        for longest in [7, 15] {
            let file = WordList::read(Input::of(BUILT_IN), longest).unwrap();
            assert!(WordList::built_in(longest).words() == file.words());
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn any_list_gives_only_words_that_start_its_lines(text in "[aBé #\t\n\u{a0}]{0,30}") {
            let heads = text.lines().filter_map(|line| line.split_whitespace().next());
            let heads = heads.map(str::to_lowercase).collect_vec();
            let words = read(&text);
            prop_assert!(words == "refused" || words.split(' ').all(|w| heads.contains(&w.into())));
        }
    }
}
