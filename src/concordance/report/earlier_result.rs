//! Tells a result of ours from a user's own file, by its start.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use itertools::Itertools;

use super::earlier_hits;
use super::files::{SHADES, TOTAL};
use crate::concordance::text::word::{self, Extras};
use crate::concordance::views::index::LONGEST_GRAM;
use crate::output::is_untouched_workbook;

/// Enough for a line of the widest context.
const START: u64 = 128 << 10;

/// The fields of every view, in order.
const FIELDS: [&str; 11] = [
    "word",
    "word,count",
    "word,places",
    "word,count,log_dice,mi",
    "word,count,log_dice,mi,t_score",
    "word,count,log_dice,mi,log_likelihood",
    "word,count,reference,log_likelihood,log_ratio",
    "file,words,hits,per_million,plot",
    "file,words,distinct",
    "file,line,left,match,right",
    "file,line,label,left,match,right",
];

pub fn is_at(path: &Path) -> bool {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(START).read_to_end(&mut start)).is_ok()
        && (is_start_of_one(&start, start.len() as u64 == START) || is_untouched_workbook(path))
}

fn is_start_of_one(bytes: &[u8], goes_on: bool) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let lines = match text.rsplit_once('\n') {
        Some((whole, cut)) if goes_on || cut.is_empty() => whole.split('\n').collect_vec(),
        // The places of one word may fill the whole start.
        None if goes_on => vec![text.rsplit_once(", ").map_or(&*text, |(whole, _)| whole)],
        _ => return bytes.is_empty(),
    };
    let is_csv = lines[0].contains(',') && FIELDS.contains(&lines[0]);
    let words = lines.strip_prefix(&FIELDS[..1]).unwrap_or_default();
    !text.contains('\r')
        && (is_csv
            || is_json(lines[0])
            || is_list(&lines)
            || is_list(words)
            || earlier_hits::are_hits(&lines)
            || lines.iter().all(|line| is_about_a_file(line)))
}

fn is_json(line: &str) -> bool {
    // A quote within a string is escaped, so only a key stands between these.
    let mut keys = line.split("\":").filter_map(|before| {
        let (outside, key) = before.rsplit_once('"')?;
        (outside == "{" || outside.ends_with(',')).then_some(key)
    });
    line.starts_with("{\"") && FIELDS.contains(&keys.join(",").as_str())
}

/// A row of a dispersion or a summary. Anyone's table has names and numbers, so the file must exist.
fn is_about_a_file(line: &str) -> bool {
    let is_count = |field: &str| field.parse::<u64>().is_ok();
    match line.split('\t').collect_vec()[..] {
        [_, words, _, _, plot] => {
            is_count(words) && !plot.is_empty() && plot.chars().all(|block| SHADES.contains(&block))
        }
        [file, words, distinct] => {
            is_count(words)
                && is_count(distinct)
                && ([TOTAL, "<stdin>"].contains(&file) || Path::new(file).is_file())
        }
        _ => false,
    }
}

/// Distinct words or n-grams, one a line, alone or with figures or places after a tab.
fn is_list(lines: &[&str]) -> bool {
    let (entries, rests): (Vec<_>, Vec<_>) =
        lines.iter().map(|line| line.split_once('\t').unwrap_or((line, ""))).unzip();
    let lengths = entries.iter().map(|entry| entry.split(' ').count());
    let Ok(length @ ..=LONGEST_GRAM) = lengths.dedup().exactly_one() else { return false };
    let is_word = |text: &str| {
        let (text, extras) =
            (text.strip_suffix('\'').unwrap_or(text), Extras { hyphens: true, digits: true });
        word::find_all(text, extras).next() == Some(0..text.len())
    };
    // Numbers alone are somebody's data.
    if !entries.iter().all_unique()
        || !entries.iter().any(|entry| entry.contains(char::is_alphabetic))
        || !entries.iter().flat_map(|entry| entry.split(' ')).all(is_word)
    {
        return false;
    }
    if rests.iter().all(|rest| rest.is_empty()) {
        // Lines that all start with a capital are verse, or somebody's notes.
        let is_capitalised = entries.iter().all(|entry| entry.starts_with(char::is_uppercase));
        return !is_capitalised
            || length == 1 && entries.is_sorted_by_key(|entry| entry.to_lowercase());
    }
    let is_figures = |rest: &&str| rest.split('\t').all(|figure| figure.parse::<f64>().is_ok());
    // Unlike the meanings in a glossary, places hold numbers or come again.
    let places = || rests.iter().flat_map(|rest| rest.split(", "));
    let is_place = |place: &str| {
        let end = place.trim_end_matches(':').rsplit(':').next();
        end.is_some_and(|end| !end.is_empty() && !end.contains([' ', '\t']))
    };
    let are_numbered = places().all(|place| place.contains(char::is_numeric));
    rests.iter().all(is_figures)
        || places().all(is_place)
            && (are_numbered || 2 * places().unique().count() <= places().count() + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_people_write_is_no_result() {
        for text in [
            "precious",
            "It was a dark night.\n",
            "the keeper of the light\nkept a list\n",
            "My precious chapter\n",
            "Milk\nEggs\nBread\n",
            "milk\neggs\nmilk\n",
            "cat\r\ndog\r\n",
            "cat\n\ndog\n",
            "cat\tchat\ndog\tchien\nhen\tpoule\n",
            "cat\ta small pet\n",
            "Room 1\t20\t3\ntotal\t20\t3\n",
            "1990\t2.5\n1991\t3\n",
            "2024-01-01\n2024-01-02\n",
            "name,count\ncat,1\n",
            "{\"word\":\"cat\",\"meaning\":\"a pet\"}\n",
            "1  In the beginning was the word.\n2  And so it went on.\n3  Until today.\n",
            "It rained.  We stayed in.\n",
            "Dear Ann: it rained all week.  We stayed in and read.  Then the sun came out.\n",
            "Note:  the keeper of the light kept a list\n",
            "1.  Buy milk\n2.  Call the bank\n3.  Write the thesis\n",
            "1  Milk\n2  Eggs\n",
            "1  In the beginning\n2  So it went on\n3  Up to this day\n",
            "*  first point\n*  first point again\n",
            "HAMLET:  To be or not to be\nOPHELIA:  Good my lord\n",
            "9f86d081  a.txt\n60303ae2  b.txt\n",
            "word\nIt is the first.\n",
            "word,count\ncat,1\r\n",
            "We keep {\"a\":1,\"word\":2}\n",
            "Ann Lee\t30\t5\t2\tLeeds, UK\n",
            "Ann Lee\t30\t5\t2\t\n",
            "Ann Lee\tgood\t5\t2\t█░\n",
            "total\t20\tin all\n",
            "total\tin all\t20\n",
            "cat\t\ndog\t1\n",
            "Q:  Is it\ttrue\n",
            "Q:  Is it true \n",
            "    An indented line\n",
            "1.  A first line that goes on and on and on and on for over sixty columns.\n2.  I stop.\n",
            "\u{89}PNG\0\0\n",
        ] {
            assert!(!is_start_of_one(text.as_bytes(), false), "{text:?}");
        }
    }

    #[test]
    fn names_in_order_and_labels_that_come_again_are_results() {
        for text in ["Ann\nBob\n", "ant\tAnn:\nbee\tAnn:, Bob:\n", "1  cat\n2  cat\n"] {
            assert!(is_start_of_one(text.as_bytes(), false), "{text:?}");
        }
    }

    #[test]
    fn a_start_may_end_inside_a_line() {
        assert!(is_start_of_one(b"cat\t1\ndog\t2\nhe", true));
        assert!(is_start_of_one(b"the\t1, 2, 3,", true));
        assert!(is_start_of_one(b"{\"word\":\"the\",\"places\":[1,2,", true));
        assert!(!is_start_of_one(b"the cat, the hat, and", true));
    }
}
