//! Reads and writes files of leave values. There are two formats in text, both with a name and a
//! value on each line. The binary `.klv2` is left to `word_graph`.
//!
//! The CSV that Macondo and wolges export has lines such as `ERS,15.2`, each the whole value of one
//! leave. Our own format starts with `wordgames leaves,1` and holds a learnt [`Model`]:
//!
//! ```text
//! vowels,AEIOU
//! 2+3,-1.50
//! ER,1.25
//! ```
//!
//! These are the vowels, the value of two vowels with three consonants, and the value of a term.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, iproduct};

use super::fields::{SEPARATORS, check_version, is_comment_or_empty, is_keyword, is_padding};
use super::game_file;
use super::rack::TypedRack;
use super::word_graph::LeaveGraph;
use crate::input::{Charset, Input, excerpt, is_space, unexpected};
use crate::name::Name;
use crate::output::warn;
use crate::scrabble::strategy::Equity;
use crate::scrabble::strategy::leaves::{Balance, Leave, LeaveValues, Model};
use crate::scrabble::tiles::{Alphabet, Case, LetterSet, STANDARD_RACK_SIZE, Word};
use crate::warning::Warning;

/// The text of the built-in values that were learnt under the rule set with this name.
pub fn built_in(rule_set: &str) -> Option<&'static str> {
    Some(match rule_set {
        "scrabble" => include_str!("../../../data/leaves/scrabble.txt"),
        "wwf" => include_str!("../../../data/leaves/wwf.txt"),
        "wordfeud" => include_str!("../../../data/leaves/wordfeud.txt"),
        "french" => include_str!("../../../data/leaves/french.txt"),
        "german" => include_str!("../../../data/leaves/german.txt"),
        "spanish" => include_str!("../../../data/leaves/spanish.txt"),
        "dutch" => include_str!("../../../data/leaves/dutch.txt"),
        "polish" => include_str!("../../../data/leaves/polish.txt"),
        _ => return None,
    })
}

/// The name on the first line of our format. Its value is the version.
const FORMAT_NAME: &str = "wordgames leaves";
const VERSION: &str = "1";

/// Writes our format. `origin` is a comment that says how the model was made.
pub fn write(
    out: &mut impl Write,
    model: &Model,
    alphabet: &Alphabet,
    origin: &str,
) -> io::Result<()> {
    writeln!(out, "{FORMAT_NAME},{VERSION}")?;
    writeln!(out, "# {origin}")?;
    writeln!(
        out,
        "# A leave is worth the sum of the terms that it contains, and of its vowels+consonants."
    )?;
    let vowels = alphabet.format_held(model.vowels.letters(), Case::Upper);
    writeln!(out, "vowels,{vowels}")?;
    for (vowels, consonants) in iproduct!(0..=STANDARD_RACK_SIZE, 0..=STANDARD_RACK_SIZE) {
        let value = model.balance_value(Balance { vowels, consonants });
        if value != Equity::ZERO {
            writeln!(out, "{vowels}+{consonants},{:.2}", value.points())?;
        }
    }
    for (term, value) in model.terms.iter().sorted() {
        let tiles = alphabet.format_rack(term.rack());
        writeln!(out, "{tiles},{:.2}", value.points())?;
    }
    Ok(())
}

/// Reads a file in any of the formats.
pub fn open(path: &Path, charset: Charset, alphabet: &Alphabet) -> Result<LeaveValues> {
    let Some(graph) = LeaveGraph::open(path)? else {
        return read(Input::open(path, charset)?, alphabet);
    };
    let name = Name::of(path);
    let values = graph.values(alphabet).with_context(|| name.clone())?;
    if let Some(problem) = graph.warning(alphabet) {
        warn(Warning::at(&name, problem));
    }
    Ok(values)
}

/// Reads either format of text, even after a spreadsheet has saved it.
pub fn read(input: Input, alphabet: &Alphabet) -> Result<LeaveValues> {
    let name = input.name().clone();
    let mut reader = Reader {
        alphabet,
        is_at_first_line: true,
        is_our_format: false,
        model: Model::default(),
    };
    input.for_each_line(|_, line| reader.read_line(line))?;
    if reader.is_our_format {
        return Ok(LeaveValues::Learnt(reader.model));
    }
    ensure!(
        !reader.model.terms.is_empty(),
        "{}: found no value, expected lines such as ERS,15.2",
        name.at(1)
    );
    Ok(LeaveValues::Listed(reader.model.terms))
}

struct Reader<'a> {
    alphabet: &'a Alphabet,
    /// Comments and empty lines do not count as the first.
    is_at_first_line: bool,
    is_our_format: bool,
    /// A CSV fills only its terms.
    model: Model,
}

impl Reader<'_> {
    fn read_line(&mut self, line: &str) -> Result<()> {
        if is_comment_or_empty(line) {
            return Ok(());
        }
        game_file::refuse_record(line)?;
        let (name, value) = split_line(line);

        if std::mem::take(&mut self.is_at_first_line) {
            if is_keyword(name, FORMAT_NAME) {
                self.is_our_format = true;
                return check_version(&value, VERSION);
            }
            if is_csv_header(name, &value) {
                return Ok(());
            }
        }
        if self.is_our_format {
            // With a number after it, VOWELS is a term of six tiles.
            if is_keyword(name, "vowels") && value.parse::<f64>().is_err() {
                self.model.vowels = parse_vowels(&value, self.alphabet)?;
                return Ok(());
            }
            if name.contains('+') {
                let points = parse_points(&value)?;
                self.model.set_balance_value(parse_balance(name)?, points);
                return Ok(());
            }
        }

        let leave = parse_leave(name, self.alphabet)?;
        let earlier = self.model.terms.insert(leave, parse_points(&value)?);
        ensure!(
            earlier.is_none(),
            "found {} again, expected each leave once",
            excerpt(name)
        );
        Ok(())
    }
}

/// Splits a line into its name and its value, without their padding.
fn split_line(line: &str) -> (&str, String) {
    let (name, value) = line.split_once(SEPARATORS).unwrap_or((line, ""));
    // Where fields end in a semicolon or a tab, a spreadsheet may write a decimal comma.
    let is_comma_separated = line[name.len()..].starts_with(',');
    let value = match is_comma_separated {
        true => value.to_owned(),
        false => value.replacen(',', ".", 1),
    };
    let name = name.trim_matches(is_padding);
    (name, value.trim_matches(is_padding).to_owned())
}

/// LEAVE and LEAVES are tiles too, so only a value that is a word makes them a heading.
fn is_csv_header(name: &str, value: &str) -> bool {
    let is_heading = is_keyword(name, "leave") || is_keyword(name, "leaves");
    is_heading && value.starts_with(char::is_alphabetic)
}

fn parse_vowels(mut text: &str, alphabet: &Alphabet) -> Result<LetterSet> {
    let tiles = std::iter::from_fn(|| alphabet.take_tile(&mut text));
    let vowels = tiles.map(|tile| tile.letter).collect();
    ensure!(text.is_empty(), unexpected(text, "vowels that have a tile"));
    Ok(vowels)
}

/// Parses a name such as `2+3`.
fn parse_balance(name: &str) -> Result<Balance> {
    let count = |text: &str| match text.parse() {
        Ok(count) if count <= STANDARD_RACK_SIZE => Ok(count),
        _ => Err(unexpected(name, "two numbers up to 7")),
    };
    let (vowels, consonants) = name.split_once('+').unwrap_or_default();
    Ok(Balance {
        vowels: count(vowels)?,
        consonants: count(consonants)?,
    })
}

fn parse_leave(text: &str, alphabet: &Alphabet) -> Result<Leave> {
    if text.is_empty() {
        return Ok(Leave::default());
    }
    let rack = TypedRack::parse(text, Word::MAX_LENGTH, alphabet)?.rack;
    match Leave::new(rack) {
        // On a rack a space is a blank, but here it more likely stands for a missing comma.
        Some(leave) if !text.contains(is_space) => Ok(leave),
        _ => {
            let expected = "a leave of up to 7 tiles, a comma and a value";
            Err(unexpected(text, expected))
        }
    }
}

fn parse_points(text: &str) -> Result<Equity> {
    let value = text.parse().ok().and_then(Equity::of_leave);
    value.ok_or_else(|| unexpected(text, "a value in points, such as -2.5"))
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;

    use super::*;
    use crate::scrabble::testing::{english, for_all_inputs, rack};
    use crate::testing::for_all;

    fn parse(text: &str) -> Result<LeaveValues, String> {
        read(Input::of(text), &english().alphabet).map_err(|error| format!("{error:#}"))
    }

    fn leave(tiles: &str) -> Leave {
        Leave::new(rack(tiles)).unwrap()
    }

    #[test]
    fn a_table_is_read_as_spreadsheets_save_it() {
        let values = [(leave("ERS?"), Equity(3125)), (leave("Q"), Equity(-1300))];
        let expected = Ok(LeaveValues::Listed(values.into_iter().collect()));
        for text in [
            "?ERS,31.25\nQ,-13",
            "leave,value\n\"sre?\",31.251,\n,,\nq, -13.0",
            "Leaves,Equity\nERS?;31,25\nQ\t-1.3e1",
        ] {
            assert_eq!(parse(text), expected, "{text}");
        }
    }

    #[test]
    fn a_bad_line_says_what_was_expected() {
        for (text, says) in [
            ("S,1\nS4,2", "in:2: found \"4\""),
            ("S,NaN", "expected a value"),
            ("S,1e30", "expected a value"),
            ("S,1,2", "expected a value"),
            ("ER,1\nRE,2", "in:2: found \"RE\" again"),
            ("ABCDEFGH,1", "up to 7 tiles"),
            ("wordgames leaves,2", "found version \"2\""),
            ("S,1\nwordgames leaves,1", "in:2: found 16 tiles"),
            ("S,1\nleave,value", "in:2: found \"value\""),
            ("leave,1\nEVALE,2", "in:2: found \"EVALE\" again"),
            ("E R,1", "expected a leave"),
            ("1+1,2", "in:1: found \"1\""),
            ("vowels,AE", "expected a value"),
            ("wordgames leaves,1\nS,AE", "expected a value"),
            ("wordgames leaves,1\nvowels,A1", "expected vowels that"),
            ("wordgames leaves,1\n8+0,1", "expected two numbers up to 7"),
            ("", "found no value"),
        ] {
            assert!(parse(text).unwrap_err().contains(says), "{text}");
        }
    }

    #[test]
    fn a_model_reads_back() {
        let terms = vec((r"[a-z]{1,3}\??", -9999..9999i64), 0..9);
        let alphabet = english().alphabet;
        for_all(
            200,
            (terms, 0..8usize, 0..8usize),
            |(terms, vowels, consonants)| {
                let mut model = Model {
                    vowels: alphabet.vowels(),
                    ..Model::default()
                };
                for (tiles, value) in terms {
                    model.terms.insert(leave(&tiles), Equity(value));
                }
                model.set_balance_value(Balance { vowels, consonants }, Equity(-7));

                let mut text = Vec::new();
                write(&mut text, &model, &alphabet, "a test").unwrap();
                let text = String::from_utf8(text).unwrap();
                assert_eq!(parse(&text), Ok(LeaveValues::Learnt(model)));
            },
        );
    }

    #[test]
    fn vowels_with_a_number_is_a_term() {
        let mut model = Model::default();
        model.terms.insert(leave("VOWELS"), Equity(100));
        let expected = Ok(LeaveValues::Learnt(model));
        assert_eq!(parse("wordgames leaves,1\nVOWELS,1"), expected);
    }

    #[test]
    fn any_text_is_read_or_refused_at_a_line() {
        let texts = "(wordgames leaves,1\n)?(vowels|[Aé?9+,;. \n-]){0,20}";
        for_all(200, texts, |text| match parse(&text) {
            Ok(LeaveValues::Learnt(_)) => assert!(text.starts_with("wordgames")),
            Ok(LeaveValues::Listed(values)) => assert!(!values.is_empty()),
            Err(message) => assert!(message.starts_with("in:"), "{message}"),
        });
    }

    #[test]
    fn the_values_of_any_file_that_is_read_can_be_used() {
        let name = r"[AE?]{0,3}|[AE?]{7,8}|[078]\+[07]|vowels";
        let value = r"-?[0-9]{1,2}([.,]5)?|-?1e[45]|AE";
        let texts = format!("(wordgames leaves,1\n)?(({name})[,;]({value})\n){{1,2}}");
        for_all_inputs(500, texts.as_str(), |text| {
            let Ok(values) = parse(&text) else {
                return false;
            };
            for tiles in ["", "AAEERT?", "AAAAEEEE??"] {
                assert_eq!(values.of_subracks(rack(tiles)).len(), 1 << tiles.len());
            }
            true
        });
    }

    /// This is a stored format, which must mean the same in every release.
    #[test]
    fn version_1_is_read_whole() {
        let terms = [("S", 800), ("A", 100), ("AS", 225)];
        let mut model = Model {
            terms: terms
                .map(|(tiles, value)| (leave(tiles), Equity(value)))
                .into_iter()
                .collect(),
            vowels: english().alphabet.vowels(),
            ..Model::default()
        };
        model.set_balance_value(
            Balance {
                vowels: 1,
                consonants: 1,
            },
            Equity(-50),
        );
        let sample = include_str!("../../../tests/data/leaves-version-1.txt");
        assert_eq!(parse(sample), Ok(LeaveValues::Learnt(model)));
    }
}
