//! A rule set as a TOML file. The built-in ones are such files too.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use serde::Deserialize;
use toml::Spanned;

use crate::input::{count_line_ends, excerpt, is_space, unexpected};
use crate::name::Name;
use crate::scrabble::tiles::{
    Alphabet, BOARD_SIZE, Layout, Letter, Limits, MAX_BLANKS, Premium, RackTile, Rules, TileCounts,
};

pub const BUILT_IN: [(&str, &str); 8] = [
    (
        "scrabble",
        include_str!("../../../data/rules/scrabble.toml"),
    ),
    ("wwf", include_str!("../../../data/rules/wwf.toml")),
    (
        "wordfeud",
        include_str!("../../../data/rules/wordfeud.toml"),
    ),
    ("french", include_str!("../../../data/rules/french.toml")),
    ("german", include_str!("../../../data/rules/german.toml")),
    ("spanish", include_str!("../../../data/rules/spanish.toml")),
    ("dutch", include_str!("../../../data/rules/dutch.toml")),
    ("polish", include_str!("../../../data/rules/polish.toml")),
];

/// With the limits on tiles, this keeps every score far within its integer.
const MOST_WORD_FACTOR: u32 = 729;

type Number = Spanned<i64>;

#[derive(Deserialize)]
struct Versioned {
    version: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Number,
    language: String,
    bonus: Number,
    blanks: Number,
    /// These two came with version 2.
    tiles_for_exchange: Option<Number>,
    scoreless_turns: Option<Number>,
    board: Option<Spanned<String>>,
    tiles: Spanned<BTreeMap<Spanned<String>, TileFacts>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TileFacts {
    count: Number,
    value: Number,
}

pub fn built_in(name: &str) -> Option<Rules> {
    if name == "basic" {
        // The `i` is worth 2 on purpose.
        let mut rules = Rules {
            bonus: 0,
            layout: None,
            ..built_in("scrabble")?
        };
        rules.values[usize::from(b'i' - b'a')] = 2;
        return Some(rules);
    }
    let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
    parse(text, &Name::of(name.as_ref())).ok()
}

pub fn parse(text: &str, name: &Name) -> Result<Rules> {
    let place =
        |offset: usize| name.at(1 + count_line_ends(text.get(..offset).unwrap_or_default()));
    let toml_fault = |fault: toml::de::Error| {
        let at = fault.span().map_or(0, |span| span.start);
        let line = text
            .lines()
            .nth(count_line_ends(text.get(..at).unwrap_or_default()) as usize);
        let shown = line
            .filter(|_| at > 0)
            .map(|line| format!(", in {}", excerpt(line)))
            .unwrap_or_default();
        anyhow!(
            "{}: {}{shown}",
            place(at),
            crate::escape::printable(fault.message())
                .chars()
                .take(200)
                .join("")
        )
    };
    let within = |key: &str, number: &Number, least: i64, most: i64| {
        let found = *number.get_ref();
        ensure!(
            (least..=most).contains(&found),
            "{}: found {key} = {found}, expected {least} to {most}",
            place(number.span().start)
        );
        Ok(found as i16)
    };
    let number = |key: &str, number: &Number, most| within(key, number, 0, most);

    let Versioned { version } = toml::from_str(text).map_err(toml_fault)?;
    let found = *version.get_ref();
    ensure!(
        matches!(found, 1 | 2),
        "{}: found version = {found}, expected 1 or 2; a later release may read it",
        place(version.span().start)
    );
    let File {
        language,
        bonus,
        blanks,
        tiles_for_exchange,
        scoreless_turns,
        board,
        tiles,
        ..
    } = toml::from_str(text).map_err(toml_fault)?;

    let limit = |key: &str, number: Number| {
        let line = place(number.span().start);
        ensure!(
            found >= 2,
            "{line}: found {key} under version = 1, expected version = 2"
        );
        within(key, &number, 1, Limits::MAX_VALUE.into())
    };
    let mut limits = Limits::STANDARD;
    if let Some(tiles) = tiles_for_exchange {
        limits.tiles_for_exchange = limit("tiles_for_exchange", tiles)? as usize;
    }
    if let Some(turns) = scoreless_turns {
        limits.scoreless_turns = limit("scoreless_turns", turns)? as u32;
    }

    let (kinds, tiles_place) = (tiles.get_ref().len(), place(tiles.span().start));
    ensure!(
        (1..=Letter::MAX_KINDS).contains(&kinds),
        "{tiles_place}: found {kinds} kinds of tiles, expected 1 to {}",
        Letter::MAX_KINDS
    );
    let tiles = tiles
        .into_inner()
        .into_iter()
        .sorted_by_key(|(tile, _)| tile.span().start)
        .collect_vec();
    for (at, (tile, _)) in tiles.iter().enumerate() {
        let earlier = tiles[..at].iter().map(|(tile, _)| tile.get_ref().as_str());
        check_tile(tile.get_ref(), earlier).with_context(|| place(tile.span().start))?;
    }

    let language = language.to_lowercase();
    let alphabet = Alphabet::new(
        tiles.iter().map(|(tile, _)| tile.get_ref().as_str()),
        language != "english",
    );
    let (mut bag, mut values) = (TileCounts::EMPTY, [0; Letter::MAX_KINDS]);
    bag.add(
        RackTile::Blank,
        number("blanks", &blanks, MAX_BLANKS as i64)?,
    );
    for (letter, (tile, facts)) in alphabet.all().letters().zip(&tiles) {
        bag.add(
            letter.into(),
            number(&format!("{}.count", tile.get_ref()), &facts.count, 99)?,
        );
        values[letter.index()] =
            number(&format!("{}.value", tile.get_ref()), &facts.value, 99)? as u8;
    }
    ensure!(
        bag.len() > 0,
        "{tiles_place}: found a count of 0 for all tiles, expected some to play with"
    );

    let layout = match board {
        Some(board) => Some(
            layout(board.get_ref())
                .with_context(|| format!("{}: board", place(board.span().start)))?,
        ),
        None => built_in("scrabble").and_then(|usual| usual.layout),
    };
    Ok(Rules {
        language,
        alphabet,
        values,
        distribution: bag,
        bonus: number("bonus", &bonus, 9999)?.into(),
        layout,
        limits,
    })
}

/// A blank is written in lower case, so a tile needs both cases.
fn check_tile<'a>(tile: &str, mut earlier: impl Iterator<Item = &'a str>) -> Result<()> {
    let (lower, upper) = (tile.to_lowercase(), tile.to_uppercase());
    let has_cases = lower.chars().all(char::is_lowercase) && upper.chars().all(char::is_uppercase);
    if !(1..=3).contains(&tile.chars().count()) || !has_cases || upper.to_lowercase() != lower {
        return Err(unexpected(
            tile,
            "a tile of 1 to 3 letters that have a capital and a small form",
        ));
    }
    ensure!(
        !earlier.any(|other| other.to_lowercase() == lower),
        "found the tile {upper} twice, expected it once"
    );
    Ok(())
}

fn layout(board: &str) -> Result<Layout> {
    let premium = |symbol: char| match symbol {
        '.' => Ok(Premium::NONE),
        'd' | 't' => Ok(Premium {
            letter: 2 + u8::from(symbol == 't'),
            word: 1,
        }),
        'D' | 'T' => Ok(Premium {
            letter: 1,
            word: 2 + u8::from(symbol == 'T'),
        }),
        _ => Err(unexpected(&symbol.to_string(), "a square: ., d, t, D or T")),
    };
    let row = |line: &str| {
        let squares: Vec<_> = line
            .chars()
            .filter(|&symbol| !is_space(symbol))
            .map(premium)
            .try_collect()?;
        squares
            .try_into()
            .map_err(|_| unexpected(line, format!("a row of {BOARD_SIZE} squares")))
    };
    let rows: Vec<[Premium; BOARD_SIZE]> = board
        .lines()
        .filter(|line| !line.chars().all(is_space))
        .map(row)
        .try_collect()?;
    let layout: Layout = rows
        .try_into()
        .map_err(|rows: Vec<_>| anyhow!("found {} row(s), expected {BOARD_SIZE}", rows.len()))?;

    for lane in 0..BOARD_SIZE {
        let factors = [
            (0..BOARD_SIZE).map(|at| layout[lane][at]).collect_vec(),
            layout.map(|row| row[lane]).into(),
        ];
        if factors.iter().any(|lane| {
            lane.iter()
                .map(|square| u32::from(square.word))
                .product::<u32>()
                > MOST_WORD_FACTOR
        }) {
            bail!(
                "found a row or column that multiplies a word by over {MOST_WORD_FACTOR}, expected fewer D and T"
            );
        }
    }
    Ok(layout)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::testing::seeded;

    const ENGLISH: &str = BUILT_IN[0].1;

    fn fault(text: &str) -> String {
        format!("{:#}", parse(text, &Name::of("in".as_ref())).unwrap_err())
    }

    #[test]
    fn each_built_in_set_has_its_number_of_tiles_and_points() {
        let totals = BUILT_IN.map(|(name, _)| {
            let rules = built_in(name).unwrap();
            (
                rules.distribution.len(),
                rules.total_value(rules.distribution.tiles().filter_map(|tile| match tile {
                    RackTile::Letter(letter) => Some(letter),
                    RackTile::Blank => None,
                })),
            )
        });
        assert_eq!(
            totals,
            [
                (100, 187),
                (104, 220),
                (104, 210),
                (102, 197),
                (102, 202),
                (100, 192),
                (102, 230),
                (100, 190)
            ]
        );
    }

    #[test]
    fn each_set_has_its_limits_and_a_file_of_version_1_the_usual_ones() {
        let limits = |rules: Rules| {
            (
                rules.limits.tiles_for_exchange,
                rules.limits.scoreless_turns,
            )
        };
        assert_eq!(
            BUILT_IN.map(|(name, _)| limits(built_in(name).unwrap())),
            [
                (7, 6),
                (1, 3),
                (7, 6),
                (7, 6),
                (7, 4),
                (1, 4),
                (7, 6),
                (7, 4)
            ]
        );
        // These are stored formats, which must mean the same in every release.
        let samples = [
            include_str!("../../../tests/data/rules-version-1.toml"),
            include_str!("../../../tests/data/rules-version-2.toml"),
        ];
        let name = Name::of("in".as_ref());
        assert_eq!(
            samples.map(|text| limits(parse(text, &name).unwrap())),
            [(7, 6), (2, 3)]
        );
    }

    #[test]
    fn a_fault_names_its_line_and_its_key() {
        for (good, bad, says) in [
            ("bonus = 50", "bonsu = 50", "in:9: unknown field `bonsu`"),
            ("bonus = 50", "bonus = \"50\"", "in \"bonus = "),
            (
                "bonus = 50",
                "bonus = -1",
                "in:9: found bonus = -1, expected 0 to 9999",
            ),
            ("bonus = 50", "", "missing field `bonus`"),
            ("blanks = 2", "blanks = 3", "found blanks = 3"),
            (
                "version = 2",
                "version = 3\nnew = 1",
                "in:2: found version = 3",
            ),
            (
                "version = 2",
                "version = 1",
                "found tiles_for_exchange under version = 1",
            ),
            (
                "scoreless_turns = 6",
                "scoreless_turns = 0",
                "found scoreless_turns = 0, expected 1",
            ),
            ("count = 12", "count = 100", "found E.count = 100"),
            ("value = 5", "worth = 5", "unknown field `worth`"),
            ("Z = {", "a = {", "found the tile A twice"),
            ("Z = {", "\"ß\" = {", "found \"ß\", expected a tile"),
            ("Z = {", "ZZZZ = {", "found \"ZZZZ\", expected a tile"),
            ("Z = {", "1 = {", "found \"1\", expected a tile"),
            ("T . . d . . . T", "T . . d . . T", "board: found \"T . . d"),
            ("T . . d . . . T", "T . . q . . . T", "board: found \"q\""),
            ("T . . d . . . T", "T T T T T T T T", "over 729"),
        ] {
            let fault = fault(&ENGLISH.replacen(good, bad, 1));
            assert!(fault.contains(says), "{fault}");
        }
    }

    #[test]
    fn a_set_needs_a_tile_and_its_board_may_have_empty_lines() {
        let none = "version = 1\nlanguage = 'x'\nbonus = 0\nblanks = 0\ntiles.A = { count = 0, value = 1 }";
        assert!(fault(none).contains("a count of 0 for all tiles"));
        let spaced = ENGLISH.replace(" T\n", " T\n \n");
        assert_eq!(
            parse(&spaced, &Name::of("in".as_ref())).ok(),
            built_in("scrabble")
        );
    }

    #[test]
    fn a_set_has_at_most_48_kinds_of_tile() {
        let more = |count| {
            ('а'..='я')
                .take(count)
                .map(|tile| format!("'{tile}' = {{ count = 1, value = 1 }}\n"))
                .join("")
        };
        assert!(parse(&(ENGLISH.to_owned() + &more(22)), &Name::of("in".as_ref())).is_ok());
        assert!(fault(&(ENGLISH.to_owned() + &more(23))).contains("found 49 kinds of tiles"));
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_damaged_file_is_read_or_refused_at_a_line(at: Index, damage in "[\n\"=9{Añ\u{1b} ]{0,3}", lost in 0..3usize) {
            let mut text = ENGLISH.chars().collect_vec();
            let at = at.index(text.len() - lost);
            text.splice(at..at + lost, damage.chars());
            match parse(&String::from_iter(text), &Name::of("in".as_ref())) {
                Ok(rules) => prop_assert!(rules.layout.is_some() && rules.distribution.len() > 80),
                Err(fault) => prop_assert!(fault.to_string().starts_with("in:") && !format!("{fault:#}").contains('\x1b'), "{fault}"),
            }
        }
    }
}
