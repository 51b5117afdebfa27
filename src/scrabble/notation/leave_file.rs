//! Leave values: our own learnt terms, or the CSV that Macondo and wolges export.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use itertools::{Itertools, iproduct};

use super::game_file;
use super::rack::TypedRack;
use crate::input::{Input, excerpt, is_space, unexpected};
use crate::scrabble::strategy::Equity;
use crate::scrabble::strategy::leaves::{Leave, Leaves, Model};
use crate::scrabble::tiles::{Alphabet, Case, STANDARD_RACK_SIZE};

pub const BUILT_IN: [(&str, &str); 3] = [
    (
        "scrabble",
        include_str!("../../../data/leaves/scrabble.txt"),
    ),
    ("wwf", include_str!("../../../data/leaves/wwf.txt")),
    (
        "wordfeud",
        include_str!("../../../data/leaves/wordfeud.txt"),
    ),
];

const HEADING: &str = "wordgames leaves";
const MOST_POINTS: f64 = 10_000.0;

pub fn write(
    out: &mut impl Write,
    model: &Model,
    alphabet: &Alphabet,
    origin: &str,
) -> io::Result<()> {
    writeln!(out, "{HEADING},1\n# {origin}")?;
    writeln!(
        out,
        "# A leave is worth the sum of the terms that it contains, and of its vowels+consonants."
    )?;
    writeln!(
        out,
        "vowels,{}",
        alphabet.format_held(model.vowels.letters(), Case::Upper)
    )?;
    for (vowels, consonants) in iproduct!(0..=STANDARD_RACK_SIZE, 0..=STANDARD_RACK_SIZE) {
        let value = model.balances[vowels][consonants];
        if value != Equity(0) {
            writeln!(out, "{vowels}+{consonants},{:.2}", value.points())?;
        }
    }
    for (term, value) in model.terms.iter().sorted() {
        writeln!(
            out,
            "{},{:.2}",
            alphabet.format_rack(term.rack()),
            value.points()
        )?;
    }
    Ok(())
}

pub fn read(input: Input, alphabet: &Alphabet) -> Result<Leaves> {
    let (name, mut model, mut is_ours, mut lines) =
        (input.name().clone(), Model::default(), false, 0);
    input.for_each_line(|_, line| {
        let is_padding = |symbol| is_space(symbol) || matches!(symbol, '"' | ',' | ';');
        if line.trim_start_matches(is_padding).starts_with('#') || line.chars().all(is_padding) {
            return Ok(());
        }
        game_file::rule_out(line)?;
        lines += 1;
        let (key, value) = line.split_once([',', ';', '\t']).unwrap_or((line, ""));
        // Where fields end in a semicolon or a tab, a spreadsheet may write a decimal comma.
        let value = if line[key.len()..].starts_with(',') {
            value
        } else {
            &value.replacen(',', ".", 1)
        };
        let [key, value] = [key, value].map(|field| field.trim_matches(is_padding));
        let is = |word: &str| key.replace('\u{a0}', " ").eq_ignore_ascii_case(word);
        if lines == 1 && is(HEADING) {
            ensure!(
                value == "1",
                "found version {}, expected 1; a later release may read it",
                excerpt(value)
            );
            is_ours = true;
        } else if is_ours && is("vowels") && value.parse::<f64>().is_err() {
            let mut rest = value;
            model.vowels = std::iter::from_fn(|| alphabet.take_tile(&mut rest))
                .map(|tile| tile.letter)
                .collect();
            ensure!(rest.is_empty(), unexpected(rest, "vowels that have a tile"));
        } else if let Some((vowels, consonants)) = key.split_once('+').filter(|_| is_ours) {
            let count = |text: &str| {
                text.parse()
                    .ok()
                    .filter(|&count: &usize| count <= STANDARD_RACK_SIZE)
                    .ok_or_else(|| unexpected(key, "two numbers up to 7"))
            };
            model.balances[count(vowels)?][count(consonants)?] = points(value)?;
        } else if !(lines == 1
            && value.starts_with(char::is_alphabetic)
            && (is("leave") || is("leaves")))
        {
            let earlier = model.terms.insert(leave(key, alphabet)?, points(value)?);
            ensure!(
                earlier.is_none(),
                "found {} again, expected each leave once",
                excerpt(key)
            );
        }
        Ok(())
    })?;
    ensure!(
        is_ours || !model.terms.is_empty(),
        "{}: found no value, expected lines such as ERS,15.2",
        name.at(1)
    );
    Ok(if is_ours {
        Leaves::Learnt(model)
    } else {
        Leaves::Listed(model.terms)
    })
}

fn leave(text: &str, alphabet: &Alphabet) -> Result<Leave> {
    if text.is_empty() {
        return Ok(Leave::default());
    }
    let leave =
        Leave::new(TypedRack::parse(text, 15, alphabet)?.rack).filter(|_| !text.contains(is_space));
    leave.ok_or_else(|| unexpected(text, "a leave of up to 7 tiles, a comma and a value"))
}

fn points(text: &str) -> Result<Equity> {
    let points = text
        .parse()
        .ok()
        .filter(|points: &f64| points.abs() <= MOST_POINTS);
    points
        .map(Equity::of_points)
        .ok_or_else(|| unexpected(text, "a value in points, such as -2.5"))
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::scrabble::testing::{english, rack};
    use crate::testing::seeded;

    fn parse(text: &str) -> Result<Leaves, String> {
        read(Input::of(text), &english().alphabet).map_err(|fault| format!("{fault:#}"))
    }

    #[test]
    fn a_table_is_read_as_spreadsheets_save_it() {
        let values = [("ERS?", 3125), ("Q", -1300)]
            .map(|(tiles, value)| (Leave::new(rack(tiles)).unwrap(), Equity(value)));
        for text in [
            "?ERS,31.25\nQ,-13",
            "leave,value\n\"sre?\",31.251,\n,,\nq, -13.0",
            "Leaves,Equity\nERS?;31,25\nQ\t-1.3e1",
        ] {
            assert_eq!(
                parse(text),
                Ok(Leaves::Listed(values.into_iter().collect())),
                "{text}"
            );
        }
        assert!(
            parse("wordgames leaves,1\nVOWELS,1").is_ok(),
            "those are tiles too"
        );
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
            (
                "wordgames leaves,1\nvowels,A1",
                "expected vowels that have a tile",
            ),
            ("wordgames leaves,1\n8+0,1", "expected two numbers up to 7"),
            ("", "found no value"),
        ] {
            assert!(parse(text).unwrap_err().contains(says), "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_model_reads_back(terms in vec((r"[a-z]{1,3}\??|vowels", -9999..9999i64), 0..9), balance in (0..8usize, 0..8usize)) {
            let terms = terms.iter().map(|(tiles, value)| (Leave::new(rack(tiles)).unwrap(), Equity(*value))).collect();
            let (mut model, mut text) = (Model { terms, vowels: english().alphabet.vowels(), ..Model::default() }, Vec::new());
            model.balances[balance.0][balance.1] = Equity(-7);
            write(&mut text, &model, &english().alphabet, "a test").unwrap();
            prop_assert_eq!(parse(&String::from_utf8(text).unwrap()), Ok(Leaves::Learnt(model)));
        }

        #[test]
        fn any_text_is_read_or_refused_at_a_line(text in "(wordgames leaves,1\n)?(vowels|[Aé?9+,;. \n-]){0,20}") {
            prop_assert!(parse(&text).err().is_none_or(|fault| fault.starts_with("in:")));
        }
    }
}
