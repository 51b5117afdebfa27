//! Reads a frequency list: a word and its count to a line, in either order.
//!
//! This covers what `--counts` writes as text, CSV or JSON, and what `uniq -c` writes. Entries are
//! read by the rules of the text that they are compared with, so `The` and `the` become one.

use std::mem;

use anyhow::{Context, Error, Result, bail};
use compact_str::CompactStringExt;
use foldhash::HashMap;
use itertools::Itertools;
use serde::Deserialize;

use super::character::is_apostrophe;
use super::lexicon::{Layer, Lexicon};
use super::spelling::Word;
use crate::input::{Input, excerpt, is_space, unexpected};
use crate::name::Name;

/// What starts a line that is not data. A `#` alone might start a hashtag, and `sep=` is for Excel.
const COMMENT_MARKS: [&str; 2] = ["# ", "sep="];

const CELL_SEPARATORS: [char; 2] = [',', ';'];

/// What programs write where they have no number.
const MISSING_VALUES: [&str; 5] = ["nan", "na", "n/a", "inf", "null"];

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
    pub lexicon: Lexicon,
    /// Whether the text keeps its tokens whole, so that `u.s.` is one word.
    pub has_tokens: bool,
    /// The words in each entry.
    pub gram_length: usize,
}

impl FrequencyList {
    /// Reads a list. If it has entries of another length, a warning about them is returned too.
    pub fn read(input: Input, rules: EntryRules) -> Result<(Self, Option<String>)> {
        let mut reader = Reader {
            name: input.name().clone(),
            rules,
            list: Self::default(),
            count_column: None,
            undecided: Vec::new(),
            first_skipped: None,
            skipped_count: 0,
        };
        let mut is_first = true;
        for chunk in input {
            for (number, line) in chunk?.lines() {
                let line = line.trim_matches(is_space);
                if COMMENT_MARKS.iter().any(|mark| line.starts_with(mark)) {
                    continue;
                }
                let is_header = mem::take(&mut is_first) && is_header(line);
                // `uniq -c` counts empty lines and punctuation too, which a text's count does not.
                let has_word = rules.lexicon.language.word_options.is_word(line);
                if !is_header && has_word && !is_number(line) {
                    reader.add_line(number, line)?;
                }
            }
        }
        let (list, warning) = reader.finish()?;
        Ok((list.lemmatized(rules.lexicon), warning))
    }

    /// The same list by lemma, if that is what `lexicon` counts. A list that has only lemmas stays
    /// as it is, since one such as `found` may be a form of another.
    fn lemmatized(self, lexicon: Lexicon) -> Self {
        let is_lemma = |word: &str| lexicon.analyze(word).lemmas().iter().any(|it| it == word);
        let mut words = self.counts.keys().flat_map(|entry| entry.split(' '));
        if lexicon.layer != Layer::Lemma || words.all(is_lemma) {
            return self;
        }
        let mut counts = HashMap::default();
        for (entry, count) in self.counts {
            let lemmas = entry.split(' ').map(|word| lexicon.headword(word));
            *counts.entry(lemmas.join_compact(" ")).or_default() += count;
        }
        Self { counts, ..self }
    }

    /// Fails only if the total grows too large.
    fn add(&mut self, entry: Word, count: u64) -> Result<()> {
        let total = self.total.checked_add(count);
        self.total = total.context("found counts that add up to over 2^64")?;
        *self.counts.entry(entry).or_default() += count;
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum CountColumn {
    First,
    Last,
}

/// A line without its separators and quotation marks.
struct Row<'a> {
    /// What stands between the spaces of its entry.
    fields: Vec<&'a str>,
    count: u64,
}

impl<'a> Row<'a> {
    /// Returns `None` unless `count` is a whole number.
    fn new(entry: &'a str, count: &str) -> Option<Self> {
        let is_padding = |character| character == '"' || is_space(character);
        let fields = entry.trim_matches(is_padding).split(is_space);
        Some(Self {
            fields: fields.filter(|field| !field.is_empty()).collect(),
            count: count.trim_matches(is_padding).parse().ok()?,
        })
    }
}

#[derive(Deserialize)]
struct JsonRow {
    word: String,
    count: u64,
}

impl CountColumn {
    /// Returns `None` unless `line` has a count in this column, and no more than one other column.
    /// White space is tried first, because a comma beside it may be part of an entry.
    fn split(self, line: &str) -> Option<Row<'_>> {
        if line.split('\t').filter(|cell| !cell.is_empty()).count() > 2 {
            return None;
        }
        self.split_at_spaces(line)
            .or_else(|| self.split_as_csv(line))
    }

    fn split_at_spaces(self, line: &str) -> Option<Row<'_>> {
        match self {
            Self::First => line
                .split_once(is_space)
                .and_then(|(count, entry)| Row::new(entry, count)),
            Self::Last => line
                .rsplit_once(is_space)
                .and_then(|(entry, count)| Row::new(entry, count)),
        }
    }

    fn split_as_csv(self, line: &str) -> Option<Row<'_>> {
        let mut is_quoted = false;
        let cells = line.split(|character| {
            is_quoted ^= character == '"';
            !is_quoted && CELL_SEPARATORS.contains(&character)
        });
        let (first, last) = cells.filter(|cell| !cell.is_empty()).collect_tuple()?;
        match self {
            Self::First => Row::new(last, first),
            Self::Last => Row::new(first, last),
        }
    }

    /// The columns in which `line` may have its count.
    fn candidates(line: &str) -> impl Iterator<Item = Self> {
        let columns = [Self::First, Self::Last].into_iter();
        columns.filter(|column| column.split(line).is_some())
    }
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `line` names columns. A first row with a bad or missing count must not pass for that.
fn is_header(line: &str) -> bool {
    let is_separator = |character| is_space(character) || CELL_SEPARATORS.contains(&character);
    let names = line.split(is_separator).filter(|name| !name.is_empty());
    let is_missing_value = |name: &str| MISSING_VALUES.contains(&name.to_lowercase().as_str());
    !line.contains(char::is_numeric) && names.skip(1).last().is_some_and(|it| !is_missing_value(it))
}

struct Reader {
    name: Name,
    rules: EntryRules,
    list: FrequencyList,
    /// This is known from the first line that has a number at only one of its ends.
    count_column: Option<CountColumn>,
    /// The lines before that one, such as `1984 5`, with their numbers.
    undecided: Vec<(u64, String)>,
    first_skipped: Option<(u64, String)>,
    skipped_count: usize,
}

impl Reader {
    fn add_line(&mut self, number: u64, line: &str) -> Result<()> {
        if line.starts_with("{\"")
            && let Ok(JsonRow { word, count }) = serde_json::from_str(line)
        {
            let fields = word.split_whitespace().collect();
            return self.add_row(number, line, Row { fields, count });
        }
        if self.count_column.is_none() {
            let Ok(column) = CountColumn::candidates(line).at_most_one() else {
                self.undecided.push((number, line.into()));
                return Ok(());
            };
            self.count_column = column;
            if column.is_some() {
                for (number, line) in mem::take(&mut self.undecided) {
                    self.add_line(number, &line)?;
                }
            }
        }
        match self.count_column.and_then(|column| column.split(line)) {
            Some(row) => self.add_row(number, line, row),
            None => Err(self.malformed(number, line)),
        }
    }

    fn add_row(&mut self, number: u64, line: &str, Row { fields, count }: Row) -> Result<()> {
        let gram_length = self.rules.gram_length;
        // A number beside a whole entry is another column, or the start of a count such as 1,234.
        let other_fields = fields.iter().copied().filter(|field| !is_number(field));
        let other_fields = other_fields.collect_vec();
        if other_fields.len() < fields.len() && self.rules.words(&other_fields).len() >= gram_length
        {
            return Err(self.malformed(number, line));
        }

        let mut entries = self.rules.words(&fields);
        // As in a text, a single field such as `well-known` counts for each of its words.
        let is_single_field = gram_length == 1 && fields.len() == 1;
        if entries.len() == gram_length {
            entries = vec![entries.join_compact(" ")];
        } else if !is_single_field {
            self.first_skipped.get_or_insert((number, excerpt(line)));
            self.skipped_count += 1;
            return Ok(());
        }
        for entry in entries {
            let added = self.list.add(entry, count);
            added.with_context(|| self.name.at(number))?;
        }
        Ok(())
    }

    fn malformed(&self, number: u64, line: &str) -> Error {
        let expected = "two columns: a word, and its count as a whole number";
        unexpected(line, expected).context(self.name.at(number))
    }

    fn finish(self) -> Result<(FrequencyList, Option<String>)> {
        if let Some((number, line)) = self.undecided.first() {
            return Err(self.malformed(*number, line));
        }
        let Some((number, line)) = self.first_skipped else {
            return Ok((self.list, None));
        };
        let place = self.name.at(number);
        let length = self.rules.gram_length;
        if self.list.counts.is_empty() {
            bail!(
                "{place}: found {line}, expected {length} word(s) and a count; \
                 for a list of phrases, --ngrams must be that of the list"
            );
        }
        let count = self.skipped_count;
        let warning = format!(
            "{place}: warning: skipped {count} line(s) that do not have {length} word(s), \
             such as {line}"
        );
        Ok((self.list, Some(warning)))
    }
}

impl EntryRules {
    /// The words of `fields` in normal form, or the tags as they are.
    fn words(self, fields: &[&str]) -> Vec<Word> {
        let language = self.lexicon.language;
        let mut words = Vec::new();
        for &field in fields {
            if self.lexicon.layer == Layer::Tag {
                words.push(field.into());
            } else if self.is_one_word(field) {
                words.push(language.normalize_token(field));
            } else {
                let spellings = language.words(field).map(|span| &field[span]);
                words.extend(spellings.map(|spelling| language.normalize(spelling)));
            }
        }
        words
    }

    /// Whether `field` is a word as it stands, although alone it would not be read as one. That
    /// holds for a token, and for an elided word such as `vent'`.
    fn is_one_word(self, field: &str) -> bool {
        let language = self.lexicon.language;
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

    use super::super::lemma_list::LemmaList;
    use super::super::testing::{any_language, language};
    use super::*;
    use crate::testing::for_all;

    fn rules(gram_length: usize) -> EntryRules {
        EntryRules {
            lexicon: Lexicon::default(),
            has_tokens: false,
            gram_length,
        }
    }

    /// The entries in order and then any warning, or else the error.
    fn read(list: &str, rules: EntryRules) -> String {
        match FrequencyList::read(Input::of(list), rules) {
            Ok((list, warning)) => {
                assert_eq!(list.total, list.counts.values().sum::<u64>());
                let entries = list.counts.iter().sorted();
                let shown = entries.map(|(word, count)| format!("{word}={count}"));
                shown.chain(warning).join(" ")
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
        italian.lexicon.language = language("it");
        let list = "vent' anni\t3\nl'acqua\t2";
        assert_eq!(read(list, italian), "l' acqua=2 vent' anni=3");
    }

    #[test]
    fn words_are_lemmatized_and_lemmas_are_not() {
        let lemmas = Input::of("find -> found\nfound -> founded");
        let lemmas = LemmaList::read(lemmas, language("")).unwrap();
        let mut rules = rules(1);
        rules.lexicon.layer = Layer::Lemma;
        rules.lexicon.lemma_list = Some(Box::leak(Box::new(lemmas)));
        assert_eq!(read("find 1\nfound 2\nfounded 4", rules), "find=3 found=4");
        assert_eq!(read("find 3\nfound 4", rules), "find=3 found=4");
    }

    #[test]
    fn a_word_of_digits_waits_for_the_order_of_the_columns() {
        let mut digits = rules(1);
        digits.lexicon.language.word_options.keep_digits = true;
        assert_eq!(read("1984\t5\nyear\t2", digits), "1984=5 year=2");
        assert_eq!(read("1984 5\n2 year", digits), "5=1984 year=2");
    }

    #[test]
    fn a_doubtful_count_is_an_error() {
        for (list, line) in [
            ("the 1,234", 1),
            ("a 1\nthe\t1,234", 2),
            ("the\t0.5\na\t1", 1),
            ("the\t-5", 1),
            ("the\tNaN\nof\t1", 1),
            ("the,\nof,1", 1),
            ("the\t12\t2", 1),
            ("the 12 2", 1),
            ("the\tDET\t12", 1),
            ("the,DET,12", 1),
            ("the,\"1,234\"", 1),
            ("rank word count\n1 the 12\n2 of 9", 2),
            ("the 12\n9 of", 2),
            ("It was\na dark night.", 2),
        ] {
            let error = read(list, rules(1));
            assert!(error.starts_with(&format!("in:{line}: found")), "{error}");
            assert!(error.ends_with("as a whole number"), "{error}");
        }
        assert!(read("well-known 1,234", rules(2)).ends_with("as a whole number"));
        let huge = format!("a {0}\nb {0}", u64::MAX);
        assert!(read(&huge, rules(1)).starts_with("in:2: found counts"));
    }

    #[test]
    fn entries_of_another_length_are_not_dropped_in_silence() {
        assert_eq!(
            read("of 5\nof course 2", rules(1)),
            "of=5 in:2: warning: skipped 1 line(s) that do not have 1 word(s), \
             such as \"of course 2\""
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
            rules.lexicon.language = spec.build();
            rules.lexicon.layer = [Layer::Word, Layer::Lemma, Layer::Tag][layer];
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
            rules.lexicon.language = spec.build();
            if let Err(error) = FrequencyList::read(Input::of(list), rules) {
                assert!(error.to_string().starts_with("in:"), "{error:#}");
            }
        });
    }
}
