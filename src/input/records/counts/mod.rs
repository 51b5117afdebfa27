//! Reads a frequency list: a table with an entry and its count in each row.
//!
//! Its `cells` are split as those of any table are, and JSON is read as any other. What differs is
//! that nobody names its columns, so `layout` finds them. `number` reads the counts.

mod cells;
mod layout;
mod number;

use std::iter;

use anyhow::{Context, Result};
use itertools::Itertools;
use memchr::memchr;

use self::layout::{CountColumns, EXPECTED, ListLine};
pub use self::number::is_number;
use self::number::{DecimalCheck, may_have_decimals, parse_count};
use super::buffer::Buffer;
use super::json::JsonReader;
use super::{Record, RecordReader};
use crate::input::fields::{WantedFields, fold};
use crate::input::{Input, is_space, unexpected};
use crate::name::Name;

/// The layout is worked out from this many lines with letters.
const SAMPLE_SIZE: usize = 1000;

/// One row of a list.
pub struct Counted {
    pub line: u64,
    pub entry: String,
    pub count: u64,
    /// Whether the entry has a number that may instead be a column, or a part of the count.
    pub has_loose_number: bool,
}

/// Calls `visit` on each row but that of a total. A header may call the entries by one of the
/// `entry_names`, which matters only if it has several columns of text.
pub fn for_each_count(
    input: Input,
    entry_names: &[&str],
    mut visit: impl FnMut(Counted) -> Result<()>,
) -> Result<()> {
    let name = input.name().clone();
    let mut visit = |row: Counted| {
        let line = row.line;
        visit(row).with_context(|| name.at(line))
    };
    let mut sum = 0;
    let mut row_count = 0;
    // "Total" is a word too, so only the other rows can show what such a row is.
    let mut possible_totals = Vec::new();
    let add = |row: Counted| {
        sum += u128::from(row.count);
        row_count += 1;
        if !may_be_total(&row.entry) {
            return visit(row);
        }
        possible_totals.push(row);
        Ok(())
    };
    let mut buffer = Buffer::new(input);
    if is_json(&mut buffer)? {
        read_objects(buffer, &name, add)?;
    } else {
        read_lines(buffer, &name, entry_names, add)?;
    }

    possible_totals.retain(|row| {
        let count = u128::from(row.count);
        let others = sum - count;
        match row.entry.starts_with(char::is_uppercase) {
            // The list may have been cut short since.
            true => count < others,
            false => count != others || row_count <= 2,
        }
    });
    possible_totals.into_iter().try_for_each(visit)
}

fn may_be_total(entry: &str) -> bool {
    const MAX_LENGTH: usize = 20;
    let is_total = |word| matches!(word, "total" | "totals" | "sum");
    entry.len() <= MAX_LENGTH && fold(entry).split([' ', ':', ',', ';']).any(is_total)
}

/// A bracket alone may be the first entry of a list.
fn is_json(buffer: &mut Buffer) -> Result<bool> {
    let start = buffer.parse(|unread| {
        let visible = unread.text.chars().filter(|&it| !is_space(it));
        Ok(visible.take(2).collect_tuple())
    })?;
    Ok(matches!(start, Some(('{', '"') | ('[', '{'))))
}

fn read_objects(
    buffer: Buffer,
    name: &Name,
    mut add: impl FnMut(Counted) -> Result<()>,
) -> Result<()> {
    let mut wanted = WantedFields::default();
    let count_field = wanted.want("count", false);
    let mut reader = JsonReader::new(buffer, &["word".into()], wanted);
    let mut record = Record::default();
    while reader.read(&mut record)? {
        let count = record.fields.get(count_field).map_or("", |count| count);
        let bad_count = || unexpected(count, "a whole number as \"count\"");
        // JSON has no mark for thousands.
        let count = parse_count(count).filter(|_| !may_have_decimals(count, '.'));
        add(Counted {
            line: record.number,
            entry: record.text.clone(),
            count: count.ok_or_else(|| bad_count().context(name.at(record.number)))?,
            has_loose_number: false,
        })?;
    }
    Ok(())
}

fn read_lines(
    mut buffer: Buffer,
    name: &Name,
    entry_names: &[&str],
    mut add: impl FnMut(Counted) -> Result<()>,
) -> Result<()> {
    let mut lines = iter::from_fn(|| next_line(&mut buffer).transpose());
    let mut first_lines = Vec::new();
    let mut lettered = 0;
    while lettered < SAMPLE_SIZE
        && let Some(line) = lines.next().transpose()?
    {
        lettered += usize::from(has_letters(&line));
        first_lines.push(line);
    }
    let sample = first_lines
        .iter()
        .filter(|it| has_letters(it))
        .collect_vec();
    let Some(first) = sample.first() else {
        return Ok(());
    };
    let layout = CountColumns::of(&sample, entry_names).with_context(|| name.at(first.number))?;

    let mut decimals = DecimalCheck::new(layout.delimiter);
    for line in first_lines.into_iter().map(Ok).chain(lines) {
        let line = line?;
        if line.number <= layout.header_line {
            continue;
        }
        let pair = layout.pair(&line.text);
        let count = pair.as_ref().and_then(|pair| parse_count(&pair.count));
        let (Some(pair), Some(count)) = (pair, count) else {
            // Punctuation may hold the delimiter, and a total need not keep to the columns.
            let words = line.text.trim_end_matches(|it: char| !it.is_alphabetic());
            if words.is_empty() || may_be_total(words) {
                continue;
            }
            return Err(unexpected(line.text.trim(), EXPECTED).context(name.at(line.number)));
        };
        decimals.add(line.number, &pair.count);
        add(Counted {
            line: line.number,
            entry: pair.entry.into(),
            count,
            has_loose_number: pair.has_loose_number,
        })?;
    }
    decimals.finish(name)
}

/// The next line that is no comment. A `#` alone might start a hashtag, and `sep=` is for Excel.
fn next_line(buffer: &mut Buffer) -> Result<Option<ListLine>> {
    while let Some(end) = buffer.parse(|unread| Ok(memchr(b'\n', unread.text.as_bytes())))? {
        let line = ListLine {
            number: buffer.line(),
            text: buffer.unread()[..=end].to_owned(),
        };
        buffer.advance(end + 1)?;
        let text = line.text.trim_start_matches(is_space);
        let is_note = text.starts_with('#') && text.contains(": ");
        if !is_note && !text.starts_with("# ") && !text.starts_with("sep=") {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

fn has_letters(line: &ListLine) -> bool {
    line.text.contains(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rows of a list that has `/` between its lines, or else its error.
    fn read(list: &str) -> String {
        let mut rows = Vec::new();
        let input = Input::of(list.replace('/', "\n"));
        let outcome = for_each_count(input, &["word", "type"], |row| {
            if row.entry.contains(char::is_alphabetic) {
                rows.push(format!("{}={}", row.entry, row.count));
            }
            Ok(())
        });
        outcome.map_or_else(|error| format!("{error:#}"), |()| rows.join(" "))
    }

    #[test]
    fn a_list_is_the_same_whatever_made_it() {
        for list in [
            "the;5 000/sea;12",
            "Meine Liste/Wort;Anzahl/the;5.000/sea;12,0",
            "word,count/the,\"5,000\"/,,7/sea,12/Total,\"5,019\"",
            "the\t\t5000.0/sea\t12.0",
            "the 5,000/sea\t12/total 5012",
            "the 5\u{202f}000/sea\u{a0}12",
            "   5000 the/     40 /     12 sea",
            "the\t5000\t2/sea\t12\t1",
            "the\t5000\t997.6/sea\t12\t2.4",
            ",word,n/0,the,5000/1,sea,12",
            "\"x\" \"y\"/\"1\" \"the\" 5e+03/\"2\" \"sea\" 12",
            "[{\"word\":\"the\",\"count\":5000},/{\"word\":\"sea\",\"count\":12.0}]",
            // These are the layouts of AntConc 3 and 4, of CQPweb and of Sketch Engine.
            "#Word Types: 2/#Word Tokens: 5012/#Search Hits: 0/1\t5000\tthe\t/2\t12\tsea\t",
            "Type\tPOS\tHeadword\tRank\tFreq\tRange\tNormFreq/\
             the\t\t\t1\t5000\t9\t997605.746/sea\t\t\t1\t12\t9\t2394.254",
            "Words of \"BNC 2014\"/______//Number\tWord\tFrequency//\
             1\tthe\t5000/2\t\"\t70/3\tsea\t12//Total:\t\t5082",
            "\"corpus\",\"bnc\"/\"Item\",\"Frequency\",\"Relative frequency\"/\
             \"the\",5000,1000000/\"sea\",12,2400",
            "lemma,word,tag,freq/the,the,,5000/sea,sea,NN,12/Total,9999",
        ] {
            assert_eq!(read(list), "the=5000 sea=12", "{list}");
        }
    }

    #[test]
    fn counts_that_rise_or_a_word_that_is_total_are_what_they_seem() {
        assert_eq!(read("a\t1/b\t2/c\t3"), "a=1 b=2 c=3");
        assert_eq!(read("a\t1\t1/b\t2\t1"), "a=1 b=2");
        assert_eq!(read("a 5/total 2/b 4/Total 11"), "a=5 b=4 total=2");
        assert_eq!(read("1\t1\ta/2\t1\tb"), "a=1 b=1");
        assert_eq!(read("a 5/Total 2"), "a=5 Total=2");
    }

    #[test]
    fn a_list_that_is_unclear_is_an_error_that_says_why() {
        let numbered = (1..=10).map(|rank| format!("{rank} a")).join("/");
        for (list, line, cause) in [
            ("the\t0.5/a\t1", 1, "whole number"),
            ("the\t-5", 1, "whole number"),
            ("the\tNaN/of\t1", 1, "whole number"),
            ("the\t#REF!/of\t1", 1, "whole number"),
            ("the\tabout 500/of\t1", 1, "whole number"),
            ("Wort,Anzahl/the,many/of,1", 2, "whole number"),
            ("the,/of,1", 1, "whole number"),
            ("a,5/the,1,234/of,1", 2, "whole number"),
            ("a 5/the 12/9 of", 3, "whole number"),
            ("It was/a dark night.", 1, "whole number"),
            ("{\"word\":\"a\",\"count\":1.125}", 1, "whole number"),
            ("the 5 000", 1, "2 columns of numbers"),
            ("word,spoken,written/the,9,5", 1, "2 columns of numbers"),
            ("the\tDET\t12", 1, "several columns of text"),
            ("the\t5000.000/sea\t12.000", 2, "thousands or decimals"),
            (&numbered, 1, "numbers of the rows"),
        ] {
            let error = read(list);
            assert!(error.starts_with(&format!("in:{line}: found")), "{error}");
            assert!(error.contains(cause), "{error}");
        }
    }
}
