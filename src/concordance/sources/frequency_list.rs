//! Holds a frequency list, and reads one from a file.
//!
//! Entries are read by the rules of the text that they are compared with, so `The` and `the` become
//! one.

use anyhow::{Context, Result, ensure};
use compact_str::CompactStringExt;
use foldhash::HashMap;
use itertools::Itertools;

use crate::concordance::text::character::is_apostrophe;
use crate::concordance::text::headwords::{Headwords, Layer};
use crate::concordance::text::spelling::Word;
use crate::input::records::counts::{Counted, for_each_count, is_number};
use crate::input::{Input, excerpt, split_at_spaces};
use crate::output::warn;
use crate::warning::Warning;

/// The least overlap of a text's tags with a list of the same tags.
const MIN_TAG_OVERLAP: f64 = 0.05;

/// By chance, a text's words may overlap a list of lemmas this much more than its lemmas do.
const CHANCE_OVERLAP: f64 = 0.001;

/// How often each word or n-gram occurs in some corpus.
#[derive(Default)]
pub struct FrequencyList {
    pub counts: HashMap<Word, u64>,
    /// The sum of the counts.
    pub total: u64,
}

/// What the entries of a list are to be.
#[derive(Clone, Copy)]
pub struct EntryRules {
    pub headwords: Headwords,
    /// Whether the text keeps its tokens whole, so that `u.s.` is one word.
    pub has_tokens: bool,
    /// The words in each entry.
    pub gram_length: usize,
}

impl FrequencyList {
    pub fn count_of(&self, word: &str) -> u64 {
        self.counts.get(word).copied().unwrap_or(0)
    }

    /// Reads a list. Entries of another length are skipped, with a warning.
    pub fn read(input: Input, rules: EntryRules) -> Result<Self> {
        let name = input.name().clone();
        let mut list = Self::default();
        let mut first_skipped = None;
        let mut skipped_count = 0;
        for_each_count(input, rules.column_names(), |row| {
            let Some(entries) = rules.entries(&row)? else {
                first_skipped.get_or_insert_with(|| (name.at(row.line), excerpt(&row.entry)));
                skipped_count += 1;
                return Ok(());
            };
            entries
                .into_iter()
                .try_for_each(|entry| list.add(entry, row.count))
        })?;

        let length = rules.gram_length;
        if let Some((place, entry)) = first_skipped {
            ensure!(
                !list.counts.is_empty(),
                "{place}: found {entry}, expected {length} word(s); \
                 for a list of phrases, --ngrams must be that of the list"
            );
            let problem = format!(
                "skipped {skipped_count} line(s) that do not have {length} word(s), such as {entry}"
            );
            warn(Warning::at(place, problem));
        }
        Ok(list.lemmatized(rules.headwords))
    }

    /// The same list by lemma, if that is what `headwords` counts. A list that has only lemmas
    /// stays as it is, since one such as `found` may be a form of another.
    fn lemmatized(self, headwords: Headwords) -> Self {
        let is_lemma = |word: &str| headwords.analyze(word).lemmas().iter().any(|it| it == word);
        let mut words = self.counts.keys().flat_map(|entry| entry.split(' '));
        if headwords.layer != Layer::Lemma || words.all(is_lemma) {
            return self;
        }
        let mut counts = HashMap::default();
        for (entry, count) in self.counts {
            let lemmas = entry.split(' ').map(|word| headwords.headword(word));
            *counts.entry(lemmas.join_compact(" ")).or_default() += count;
        }
        Self { counts, ..self }
    }

    /// Fails if a text is counted by lemma or tag, and a `sample` of its tokens shows that the
    /// list does not. Otherwise `be` would be a keyword, since a list of words has most of its
    /// uses under `is` and `was`.
    pub fn require_layer_of(&self, headwords: Headwords, sample: &[Word]) -> Result<()> {
        let overlap = |layer| self.overlap(sample, Headwords { layer, ..headwords });
        match headwords.layer {
            Layer::Word => {}
            Layer::Lemma => ensure!(
                overlap(Layer::Word) <= overlap(Layer::Lemma) + CHANCE_OVERLAP,
                "found words as they are written, expected lemmas for --as lemma; \
                 --lemmas FILE gives a list's words their lemmas"
            ),
            Layer::Tag => ensure!(
                sample.is_empty() || overlap(Layer::Tag) >= MIN_TAG_OVERLAP,
                "found hardly any tag of the text, expected a list of the same tags for --as tag"
            ),
        }
        Ok(())
    }

    /// The histogram intersection of the list's words and the headwords of `tokens`. It is 1 if
    /// each has the same share of both, and 0 if they have none in common.
    fn overlap(&self, tokens: &[Word], headwords: Headwords) -> f64 {
        let headwords = tokens
            .iter()
            .map(|token| headwords.headword(token.as_str()));
        let in_text = headwords.counts();
        let mut in_list = HashMap::<_, u64>::default();
        for (entry, count) in &self.counts {
            // Nearly every word of a text starts one n-gram, so only an entry's first word counts.
            let word = entry.split(' ').next().unwrap_or_default();
            if in_text.contains_key(word) {
                *in_list.entry(word).or_default() += count;
            }
        }
        let smaller_share = |(word, count): (&str, u64)| {
            let of_text = in_text[word] as f64 / tokens.len() as f64;
            of_text.min(count as f64 / self.total as f64)
        };
        in_list.into_iter().map(smaller_share).sum()
    }

    /// Fails only if the total grows too large.
    fn add(&mut self, entry: Word, count: u64) -> Result<()> {
        let total = self.total.checked_add(count);
        self.total = total.context("found counts that add up to over 2^64")?;
        *self.counts.entry(entry).or_default() += count;
        Ok(())
    }
}

impl EntryRules {
    /// What a header may call the column of entries, the likeliest first.
    fn column_names(self) -> &'static [&'static str] {
        match self.headwords.layer {
            Layer::Word => &["word", "type", "token", "form", "item", "ngram"],
            Layer::Lemma => &["lemma", "headword", "word", "type"],
            Layer::Tag => &["tag", "pos"],
        }
    }

    /// The entries that a `row` counts for, or `None` if it has too many or too few words.
    fn entries(self, row: &Counted) -> Result<Option<Vec<Word>>> {
        // Other programs count punctuation too, which a text's count does not.
        if !self.headwords.language.word_options.is_word(&row.entry) {
            return Ok(Some(Vec::new()));
        }
        let fields = split_at_spaces(&row.entry).collect_vec();
        if row.has_loose_number {
            let others = fields.iter().copied().filter(|field| !is_number(field));
            ensure!(
                self.words(&others.collect_vec()).len() < self.gram_length,
                "found {} and another number, expected one count; put a tab before or after it",
                excerpt(&row.entry)
            );
        }
        let words = self.words(&fields);
        if words.len() == self.gram_length {
            return Ok(Some(vec![words.join_compact(" ")]));
        }
        // As in a text, a single field such as `well-known` counts for each of its words.
        Ok((self.gram_length == 1 && fields.len() == 1).then_some(words))
    }

    /// The words of `fields` in normal form, or the tags as they are.
    fn words(self, fields: &[&str]) -> Vec<Word> {
        let language = self.headwords.language;
        let mut words = Vec::new();
        for &field in fields {
            if self.headwords.layer == Layer::Tag {
                words.push(field.into());
                continue;
            }
            let field = self.without_tag(field);
            if self.is_one_word(field) {
                words.push(language.normalize_token(field));
            } else {
                let spellings = language.words(field).map(|span| &field[span]);
                words.extend(spellings.map(|spelling| language.normalize(spelling)));
            }
        }
        words
    }

    /// The `the` of `the_DET`. The tag would otherwise count as a word, and double the list's size.
    fn without_tag(self, field: &str) -> &str {
        let is_tag = |tag: &str| {
            tag.starts_with(|it: char| it.is_ascii_uppercase()) && !tag.contains(char::is_lowercase)
        };
        let is_letter = self.headwords.language.word_options.keeps('_');
        match field.rsplit_once('_') {
            Some((word, tag)) if is_tag(tag) && !is_letter => word,
            _ => field,
        }
    }

    /// Whether `field` is a word as it stands, although alone it would not be read as one. That
    /// holds for a token, and for an elided word such as `vent'`.
    fn is_one_word(self, field: &str) -> bool {
        let language = self.headwords.language;
        if self.has_tokens {
            return language.word_options.is_word(field);
        }
        // Only the word after it shows an elision.
        field.ends_with(is_apostrophe)
            && language.words(&format!("{field}a")).next() == Some(0..field.len())
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use proptest::prelude::*;

    use super::super::lemma_file;
    use super::*;
    use crate::concordance::text::testing::{any_language, language};
    use crate::output::warnings_of;
    use crate::testing::for_all;

    fn rules(gram_length: usize) -> EntryRules {
        EntryRules {
            headwords: Headwords::default(),
            has_tokens: false,
            gram_length,
        }
    }

    /// The entries in order and then any warning, or else the error.
    fn read(list: &str, rules: EntryRules) -> String {
        let (list, warnings) = warnings_of(|| FrequencyList::read(Input::of(list), rules));
        match list {
            Ok(list) => {
                assert_eq!(list.total, list.counts.values().sum::<u64>());
                let entries = list.counts.iter().sorted();
                let shown = entries.map(|(word, count)| format!("{word}={count}"));
                shown.chain(warnings).join(" ")
            }
            Err(error) => format!("{error:#}"),
        }
    }

    #[test]
    fn every_usual_layout_gives_the_same_list() {
        for list in [
            "cat's\t2\nthe\t12",
            "\nword,count,\r\ncat's,2,\r\nthe,12,\r\n",
            "\u{feff}sep=;\n\"Freq\";\"Word\"\n\"2\";\"cat’s\"\n\"12\";\"the\"",
            "    40 \n     3 ,\n     7 1984\n     2 cat's,\n     5 The\n     7 the",
            "# tokens: 1000000\nword count\ncat's, 2\nthe\u{a0}12 ",
            "{\"word\":\"cat's\",\"count\":2,\"files\":1}\n{\"word\":\"the\",\"count\":12}",
        ] {
            assert_eq!(read(list, rules(1)), "cat's=2 the=12", "{list}");
        }
    }

    #[test]
    fn entries_are_read_as_the_text_is() {
        assert_eq!(read("well-known 2\nwell 1", rules(1)), "known=2 well=3");
        let tokens = EntryRules {
            has_tokens: true,
            ..rules(1)
        };
        assert_eq!(read("U.S. 2\n's 1", tokens), "'s=1 u.s.=2");
        assert_eq!(read("\"1,000th\",2", tokens), "1,000th=2");

        let mut italian = rules(2);
        italian.headwords.language = language("it");
        let list = "vent' anni\t3\nl'acqua\t2";
        assert_eq!(read(list, italian), "l' acqua=2 vent' anni=3");
    }

    #[test]
    fn words_are_lemmatized_and_lemmas_are_not() {
        let lemmas = Input::of("find -> found\nfound -> founded");
        let lemmas = lemma_file::read(lemmas, language("")).unwrap();
        let mut rules = rules(1);
        rules.headwords.layer = Layer::Lemma;
        rules.headwords.lemma_list = Some(Box::leak(Box::new(lemmas)));
        assert_eq!(read("find 1\nfound 2\nfounded 4", rules), "find=3 found=4");
        assert_eq!(read("find 3\nfound 4", rules), "find=3 found=4");
    }

    #[test]
    fn a_word_of_digits_waits_for_the_order_of_the_columns() {
        let mut digits = rules(1);
        digits.headwords.language.word_options.keep_digits = true;
        assert_eq!(read("1984\t5\nyear\t2", digits), "1984=5 year=2");
        assert_eq!(read("1984 5\n2 year", digits), "5=1984 year=2");
    }

    #[test]
    fn a_doubtful_count_is_an_error() {
        for list in ["the 5 123\na 1\nb 1", "the 12 2\na 1\nb 1"] {
            assert!(read(list, rules(1)).starts_with("in:1: found \"the "));
        }
        let pairs = "3 in 1984\n2 of the\n1 to be";
        assert!(read(pairs, rules(2)).starts_with("of the=2 to be=1 in:1: warning"));
        let huge = format!("a {0}\nb {0}", u64::MAX);
        assert!(read(&huge, rules(1)).starts_with("in:2: found counts"));
    }

    #[test]
    fn entries_of_another_length_are_not_dropped_in_silence() {
        assert_eq!(
            read("of 5\nof course 2", rules(1)),
            "of=5 in:2: warning: skipped 1 line(s) that do not have 1 word(s), \
             such as \"of course\""
        );
        assert!(read("of 5", rules(2)).ends_with("--ngrams must be that of the list"));
    }

    #[test]
    fn no_rows_of_any_layout_panic() {
        let entry = "(a|É|1|l'|u\\.s|-|\u{ad}){1,2}( a)?";
        let count = "(0|7|7|18446744073709551615)";
        let list = [
            format!("({entry}[ \t,;]{count}\n){{1,4}}"),
            format!("( *{count} {entry}\n){{1,4}}"),
            format!("word,count\n(\"{entry}\",\"{count}\"\n){{1,4}}"),
            format!("(\\{{\"word\":\"({entry})?\",\"count\":{count}\\}}\n){{1,4}}"),
        ]
        .join("|");
        let cases = (
            list.as_str(),
            any_language(),
            1..3usize,
            0..3usize,
            any::<bool>(),
        );
        let accepted = Cell::new(0);
        for_all(500, cases, |(list, spec, length, layer, has_tokens)| {
            let mut rules = rules(length);
            rules.has_tokens = has_tokens;
            rules.headwords.language = spec.build();
            rules.headwords.layer = [Layer::Word, Layer::Lemma, Layer::Tag][layer];
            let is_error = read(&list, rules).starts_with("in:");
            accepted.set(accepted.get() + u32::from(!is_error));
        });
        assert!(accepted.get() >= 100, "{accepted:?}");
    }

    #[test]
    fn no_list_panics() {
        let list = "([ab1-3,;\"{}\t \n'-]|\\PC){0,40}";
        for_all(500, (list, any_language(), 1..3usize), |(list, spec, n)| {
            let mut rules = rules(n);
            rules.headwords.language = spec.build();
            if let Err(error) = FrequencyList::read(Input::of(list), rules) {
                assert!(error.to_string().starts_with("in:"), "{error:#}");
            }
        });
    }
}
