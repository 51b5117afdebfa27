//! Reads a rule set from a TOML file. The built-in rule sets are such files too, in `data/rules`.
//!
//! Serde checks the shape of a file. The rest of this module checks its values, and names the line
//! of any that is wrong.

use std::collections::BTreeMap;
use std::iter;
use std::ops::RangeInclusive;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use itertools::Itertools;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use toml::Spanned;

use crate::escape::printable;
use crate::input::{count_line_ends, excerpt, is_space, unexpected};
use crate::name::{Location, Name};
use crate::scrabble::tiles::{
    Alphabet, BOARD_SIZE, GoingOut, Layout, Letter, Limits, MAX_BLANKS, Premium, RackTile, Rules,
    Score, TileCounts,
};

/// Pairs the name of a built-in rule set with the text of its file.
macro_rules! built_in_file {
    ($name:literal) => {
        (
            $name,
            include_str!(concat!("../../../data/rules/", $name, ".toml")),
        )
    };
}

/// The built-in rule sets that have a board.
pub const BUILT_IN: [(&str, &str); 8] = [
    built_in_file!("scrabble"),
    built_in_file!("wwf"),
    built_in_file!("wordfeud"),
    built_in_file!("french"),
    built_in_file!("german"),
    built_in_file!("spanish"),
    built_in_file!("dutch"),
    built_in_file!("polish"),
];

// Together these limits keep every score far within its integer.
const TILE_COUNTS: RangeInclusive<i16> = 0..=99;
const TILE_VALUES: RangeInclusive<i16> = 0..=99;
const BONUSES: RangeInclusive<i16> = 0..=9999;
/// The most that all the premiums of one row or column may multiply a word by.
const MAX_WORD_FACTOR: u32 = 729;

const MAX_TILE_LENGTH: usize = 3;

/// The message of a TOML error may quote the file, so it is cut to this many characters.
const MAX_MESSAGE_LENGTH: usize = 200;

/// A number, with its place in the file.
type Number = Spanned<i64>;

/// The version is read by itself first, because a later version may have keys that we would refuse.
#[derive(Deserialize)]
struct VersionOnly {
    version: Number,
}

/// The keys of a rule file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RuleFile {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    language: String,
    bonus: Number,
    blanks: Number,
    tiles_for_exchange: Option<Number>,
    scoreless_turns: Option<Number>,
    only_passes_count: Option<Spanned<bool>>,
    goes_on_at_zero: Option<Spanned<bool>>,
    going_out: Option<Spanned<GoingOut>>,
    /// Without it, the board is Scrabble's.
    board: Option<Spanned<String>>,
    tiles: Spanned<BTreeMap<Spanned<String>, TileEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TileEntry {
    count: Number,
    value: Number,
}

/// The name of the one of [`BUILT_IN`] that is the same as `rules` in every way.
pub fn built_in_name(rules: &Rules) -> Option<&'static str> {
    find_built_in(|known| known == rules)
}

/// The name of the one of [`BUILT_IN`] that has the same tiles as `rules`, in any order.
pub fn built_in_with_tiles_of(rules: &Rules) -> Option<&'static str> {
    let tiles = spelt_tiles(rules);
    find_built_in(|known| spelt_tiles(known) == tiles)
}

/// The name of the first of [`BUILT_IN`] whose rules pass `test`.
fn find_built_in(test: impl Fn(&Rules) -> bool) -> Option<&'static str> {
    let mut names = BUILT_IN.into_iter().map(|(name, _)| name);
    names.find(|name| built_in(name).is_some_and(|rules| test(&rules)))
}

/// The spelling and the value of every tile in the set, sorted.
fn spelt_tiles(rules: &Rules) -> Vec<(String, Score)> {
    let describe = |tile: RackTile| {
        let spelling = rules.alphabet.format_rack(tile.into());
        (spelling.into(), rules.rack_value(tile.into()))
    };
    rules.distribution.tiles().map(describe).sorted().collect()
}

/// The name and the text of every built-in rule set: `basic`, which the plain command uses, and
/// those of [`BUILT_IN`].
pub fn built_in_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    iter::once(built_in_file!("basic")).chain(BUILT_IN)
}

pub fn built_in(name: &str) -> Option<Rules> {
    let (_, text) = built_in_files().find(|&(known, _)| known == name)?;
    let mut rules = parse(text, &Name::of(name.as_ref())).ok()?;
    if name == "basic" {
        rules.layout = None;
    }
    Some(rules)
}

pub fn parse(text: &str, name: &Name) -> Result<Rules> {
    let source = Source { text, name };
    let version = source.version()?;
    let file: RuleFile = source.deserialize()?;
    source.refuse_later_keys(&file, version)?;
    let limits = source.limits(&file)?;
    let tiles = source.tiles_in_order(&file)?;

    let language = file.language.to_lowercase();
    let drops_accents = language != "english";
    let spellings = tiles.iter().map(|(tile, _)| tile.get_ref().as_str());
    let alphabet = Alphabet::new(spellings, drops_accents);

    let mut distribution = TileCounts::EMPTY;
    let mut values = [0; Letter::MAX_KINDS];
    let blanks = source.number("blanks", &file.blanks, 0..=MAX_BLANKS as i16)?;
    distribution.add(RackTile::Blank, blanks);
    for (letter, (tile, entry)) in alphabet.all().letters().zip(tiles) {
        let tile = tile.get_ref();
        let count = source.number(&format!("{tile}.count"), &entry.count, TILE_COUNTS)?;
        let value = source.number(&format!("{tile}.value"), &entry.value, TILE_VALUES)?;
        distribution.add(letter.into(), count);
        values[letter.index()] = value as u8;
    }
    ensure!(
        distribution.len() > 0,
        "{}: found a count of 0 for all tiles, expected some to play with",
        source.place_of(&file.tiles)
    );

    let layout = match &file.board {
        Some(board) => {
            let place = || format!("{}: board", source.place_of(board));
            Some(parse_layout(board.get_ref()).with_context(place)?)
        }
        None => built_in("scrabble").and_then(|standard| standard.layout),
    };
    Ok(Rules {
        language,
        alphabet,
        values,
        distribution,
        bonus: source.number("bonus", &file.bonus, BONUSES)?.into(),
        layout,
        limits,
        going_out: value_or_default(&file.going_out),
    })
}

fn value_or_default<T: Copy + Default>(key: &Option<Spanned<T>>) -> T {
    key.as_ref().map(|it| *it.get_ref()).unwrap_or_default()
}

/// The file that is being read. Its methods check values, and put `file:line` before each error.
struct Source<'a> {
    text: &'a str,
    name: &'a Name,
}

impl Source<'_> {
    /// The number of lines before the one that holds the byte at `offset`.
    fn lines_before(&self, offset: usize) -> u64 {
        count_line_ends(self.text.get(..offset).unwrap_or_default())
    }

    fn place_of<T>(&self, value: &Spanned<T>) -> Location {
        self.name.at(self.lines_before(value.span().start) + 1)
    }

    fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(self.text).map_err(|error| self.describe(&error))
    }

    /// Puts a TOML error on one line, and quotes the line of the file that it is about.
    fn describe(&self, error: &toml::de::Error) -> Error {
        let offset = error.span().map_or(0, |span| span.start);
        let lines_before = self.lines_before(offset);
        let place = self.name.at(lines_before + 1);
        let message = printable(error.message());
        let message: String = message.chars().take(MAX_MESSAGE_LENGTH).collect();
        // An error at the very start, such as a missing key, is about the whole file.
        match self.text.lines().nth(lines_before as usize) {
            Some(line) if offset > 0 => anyhow!("{place}: {message}, in {}", excerpt(line)),
            _ => anyhow!("{place}: {message}"),
        }
    }

    fn version(&self) -> Result<i64> {
        let VersionOnly { version } = self.deserialize()?;
        let found = *version.get_ref();
        ensure!(
            matches!(found, 1..=3),
            "{}: found version = {found}, expected 1 to 3; a later release may read it",
            self.place_of(&version)
        );
        Ok(found)
    }

    fn number(&self, key: &str, number: &Number, allowed: RangeInclusive<i16>) -> Result<i16> {
        let found = *number.get_ref();
        match i16::try_from(found) {
            Ok(value) if allowed.contains(&value) => Ok(value),
            _ => {
                let place = self.place_of(number);
                let (min, max) = allowed.into_inner();
                Err(anyhow!(
                    "{place}: found {key} = {found}, expected {min} to {max}"
                ))
            }
        }
    }

    /// Fails if the file has a key that came with a later version than its own.
    fn refuse_later_keys(&self, file: &RuleFile, version: i64) -> Result<()> {
        let keys = [
            (2, "tiles_for_exchange", self.find(&file.tiles_for_exchange)),
            (2, "scoreless_turns", self.find(&file.scoreless_turns)),
            (3, "only_passes_count", self.find(&file.only_passes_count)),
            (3, "goes_on_at_zero", self.find(&file.goes_on_at_zero)),
            (3, "going_out", self.find(&file.going_out)),
        ];
        for (since, key, place) in keys {
            if let Some(place) = place.filter(|_| version < since) {
                bail!("{place}: found {key} under version = {version}, expected version = {since}");
            }
        }
        Ok(())
    }

    /// The place of an optional key, if the file has it.
    fn find<T>(&self, key: &Option<Spanned<T>>) -> Option<Location> {
        key.as_ref().map(|value| self.place_of(value))
    }

    fn limits(&self, file: &RuleFile) -> Result<Limits> {
        let read = |key, number| self.number(key, number, 1..=Limits::MAX_VALUE as i16);
        let mut limits = Limits {
            only_passes_count: value_or_default(&file.only_passes_count),
            goes_on_at_zero: value_or_default(&file.goes_on_at_zero),
            ..Limits::STANDARD
        };
        if let Some(tiles) = &file.tiles_for_exchange {
            limits.tiles_for_exchange = read("tiles_for_exchange", tiles)? as usize;
        }
        if let Some(turns) = &file.scoreless_turns {
            limits.scoreless_turns = read("scoreless_turns", turns)? as u32;
        }
        Ok(limits)
    }

    /// Checks the tiles' spellings. Returns them in the order of the file, which is the alphabet's.
    fn tiles_in_order<'f>(
        &self,
        file: &'f RuleFile,
    ) -> Result<Vec<(&'f Spanned<String>, &'f TileEntry)>> {
        let mut tiles = file.tiles.get_ref().iter().collect_vec();
        ensure!(
            (1..=Letter::MAX_KINDS).contains(&tiles.len()),
            "{}: found {} kinds of tiles, expected 1 to {}",
            self.place_of(&file.tiles),
            tiles.len(),
            Letter::MAX_KINDS
        );
        tiles.sort_by_key(|(tile, _)| tile.span().start);

        let mut earlier = Vec::new();
        for (tile, _) in &tiles {
            check_tile(tile.get_ref(), &earlier).with_context(|| self.place_of(tile))?;
            earlier.push(tile.get_ref().to_lowercase());
        }
        Ok(tiles)
    }
}

/// A blank is written in lower case, so a tile needs both cases. `earlier` is in lower case.
fn check_tile(tile: &str, earlier: &[String]) -> Result<()> {
    let lower = tile.to_lowercase();
    let upper = tile.to_uppercase();
    let has_both_cases = lower.chars().all(char::is_lowercase)
        && upper.chars().all(char::is_uppercase)
        && upper.to_lowercase() == lower;
    if !has_both_cases || !(1..=MAX_TILE_LENGTH).contains(&tile.chars().count()) {
        let expected = "a tile of 1 to 3 letters that have a capital and a small form";
        return Err(unexpected(tile, expected));
    }
    ensure!(
        !earlier.contains(&lower),
        "found the tile {upper} twice, expected it once"
    );
    Ok(())
}

/// Parses the premiums of a board, which has a line for each row.
fn parse_layout(board: &str) -> Result<Layout> {
    let lines = board.lines().filter(|line| !line.chars().all(is_space));
    let rows: Vec<_> = lines.map(parse_layout_row).try_collect()?;
    let row_count = rows.len();
    let layout = Layout::try_from(rows)
        .map_err(|_| anyhow!("found {row_count} row(s), expected {BOARD_SIZE}"))?;

    let columns = (0..BOARD_SIZE).map(|column| layout.map(|row| row[column]));
    for lane in layout.into_iter().chain(columns) {
        let factor: u32 = lane.iter().map(|premium| u32::from(premium.word)).product();
        ensure!(
            factor <= MAX_WORD_FACTOR,
            "found a row or column that multiplies a word by over {MAX_WORD_FACTOR}, \
             expected fewer D and T"
        );
    }
    Ok(layout)
}

fn parse_layout_row(line: &str) -> Result<[Premium; BOARD_SIZE]> {
    let symbols = line.chars().filter(|&symbol| !is_space(symbol));
    let squares: Vec<_> = symbols.map(parse_premium).try_collect()?;
    squares
        .try_into()
        .map_err(|_| unexpected(line, format!("a row of {BOARD_SIZE} squares")))
}

fn parse_premium(symbol: char) -> Result<Premium> {
    match symbol {
        '.' => Ok(Premium::NONE),
        'd' => Ok(Premium { letter: 2, word: 1 }),
        't' => Ok(Premium { letter: 3, word: 1 }),
        'D' => Ok(Premium { letter: 1, word: 2 }),
        'T' => Ok(Premium { letter: 1, word: 3 }),
        _ => Err(unexpected(&symbol.to_string(), "a square: ., d, t, D or T")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;

    use super::*;
    use crate::scrabble::notation::rack::TypedRack;
    use crate::scrabble::notation::{pattern, typed_words};
    use crate::scrabble::testing::{damaged_text, for_all_inputs};
    use crate::testing::for_all;

    const ENGLISH: &str = BUILT_IN[0].1;

    fn read(text: &str) -> Result<Rules> {
        parse(text, &Name::of("in".as_ref()))
    }

    fn error(text: &str) -> String {
        format!("{:#}", read(text).unwrap_err())
    }

    fn limits(tiles_for_exchange: usize, scoreless_turns: u32) -> Limits {
        Limits {
            tiles_for_exchange,
            scoreless_turns,
            ..Limits::STANDARD
        }
    }

    #[test]
    fn each_built_in_set_has_its_tiles_its_points_and_its_limits() {
        let by_passes = |limits| Limits {
            only_passes_count: true,
            ..limits
        };
        let once_scored = |limits| Limits {
            goes_on_at_zero: true,
            ..limits
        };
        for (name, tile_count, points, expected_limits) in [
            ("scrabble", 100, 187, limits(7, 6)),
            ("wwf", 104, 220, once_scored(limits(1, 3))),
            ("wordfeud", 104, 210, by_passes(limits(7, 3))),
            ("french", 102, 197, limits(7, 6)),
            ("german", 102, 202, by_passes(limits(7, 4))),
            ("spanish", 100, 192, by_passes(limits(1, 4))),
            ("dutch", 102, 230, limits(7, 6)),
            ("polish", 100, 190, by_passes(limits(7, 4))),
        ] {
            let rules = built_in(name).unwrap();
            let tiles = rules.distribution.tiles();
            let total: i32 = tiles.map(|tile| rules.rack_value(tile.into())).sum();
            assert_eq!(rules.distribution.len(), tile_count, "{name}");
            assert_eq!(total, points, "{name}");
            assert_eq!(rules.limits, expected_limits, "{name}");
            let is_on_phones = name.starts_with('w');
            assert_eq!(rules.going_out == GoingOut::Transfer, is_on_phones);
        }
    }

    /// Each kind of tile with its count and its value, in the order of the alphabet.
    fn describe_tiles(rules: &Rules) -> String {
        let describe = |(count, tile): (usize, RackTile)| {
            let name = rules.alphabet.format_rack(tile.into());
            format!("{count}{name}={}", rules.rack_value(tile.into()))
        };
        rules
            .distribution
            .tiles()
            .dedup_with_count()
            .map(describe)
            .join(" ")
    }

    /// This is a stored format, which must mean the same in every release.
    #[test]
    fn version_1_is_read_whole_and_has_the_standard_limits() {
        let rules = read(include_str!("../../../tests/data/rules-version-1.toml")).unwrap();
        let mut layout = [[Premium::NONE; BOARD_SIZE]; BOARD_SIZE];
        layout[7][7].word = 2;
        layout[8][7].letter = 3;

        assert_eq!((rules.language.as_str(), rules.bonus), ("klingon", 7));
        assert_eq!(describe_tiles(&rules), "9Q=2 9[TLH]=10 9Ä=3 9A=1 1?=0");
        assert_eq!(rules.layout, Some(layout));
        assert_eq!(rules.limits, limits(7, 6));
    }

    /// This is a stored format too.
    #[test]
    fn version_2_is_read_whole_and_has_its_own_limits() {
        let rules = read(include_str!("../../../tests/data/rules-version-2.toml")).unwrap();
        assert_eq!((rules.language.as_str(), rules.bonus), ("english", 10));
        assert_eq!(describe_tiles(&rules), "9A=1 9T=2 1?=0");
        assert_eq!(rules.layout, read(ENGLISH).unwrap().layout);
        assert_eq!(rules.limits, limits(2, 3));
        assert_eq!(rules.going_out, GoingOut::Double);
    }

    /// And so is this.
    #[test]
    fn version_3_is_read_whole_and_has_its_own_endings() {
        let rules = read(include_str!("../../../tests/data/rules-version-3.toml")).unwrap();
        assert_eq!(describe_tiles(&rules), "9A=1 9T=2 1?=0");
        assert!(rules.limits.only_passes_count && rules.limits.goes_on_at_zero);
        assert_eq!(rules.going_out, GoingOut::Transfer);
    }

    #[test]
    fn an_error_names_its_line_and_its_key() {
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
                "version = 3",
                "version = 4\nnew = 1",
                "in:2: found version = 4",
            ),
            (
                "version = 3",
                "version = 1",
                "found tiles_for_exchange under version = 1",
            ),
            (
                "version = 3",
                "version = 2",
                "found only_passes_count under version = 2, expected version = 3",
            ),
            (
                "out = \"double\"",
                "out = \"twice\"",
                "`double` or `transfer`",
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
            let message = error(&ENGLISH.replacen(good, bad, 1));
            assert!(message.contains(says), "{message}");
        }
    }

    #[test]
    fn a_set_needs_a_tile() {
        let text = "\
version = 1
language = 'x'
bonus = 0
blanks = 0
tiles.A = { count = 0, value = 1 }";
        assert!(error(text).contains("a count of 0 for all tiles"));
    }

    #[test]
    fn a_board_may_have_empty_lines() {
        let spaced = ENGLISH.replace(" T\n", " T\n \n");
        assert_ne!(spaced, ENGLISH);
        assert_eq!(read(&spaced).ok(), built_in("scrabble"));
    }

    #[test]
    fn a_set_has_at_most_48_kinds_of_tile() {
        let with_cyrillic_tiles = |count| {
            let line = |tile| format!("'{tile}' = {{ count = 1, value = 1 }}\n");
            ENGLISH.to_owned() + &('а'..='я').take(count).map(line).join("")
        };
        assert!(read(&with_cyrillic_tiles(22)).is_ok());
        assert!(error(&with_cyrillic_tiles(23)).contains("found 49 kinds of tiles"));
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_at_a_line() {
        let texts = damaged_text(ENGLISH, "[\n\"=9{Añ\u{1b} ]{0,3}");
        for_all(300, texts, |text| match read(&text) {
            Ok(rules) => assert!(rules.layout.is_some() && rules.distribution.len() > 80),
            Err(error) => {
                let message = format!("{error:#}");
                assert!(message.starts_with("in:"), "{message}");
                assert!(!message.contains('\x1b'), "{message}");
            }
        });
    }

    /// Some of these letters change their length with their case, or have no other case.
    #[test]
    fn no_alphabet_makes_the_readers_of_tiles_panic() {
        let tiles = vec("[ACHÑΣẞȺ]{1,3}|[aİßǅ1]", 1..5);
        let texts = vec("[aChñσςßⱥȺİœ\u{303}?* \u{a0}\t\\[\\]]{0,8}", 10);
        for_all_inputs(
            200,
            ("english|own", tiles, texts),
            |(language, tiles, texts)| {
                let entry = |tile| format!("tiles.'{tile}' = {{ count = 1, value = 1 }}");
                let keys = format!("version = 1\nlanguage = '{language}'\nbonus = 0\nblanks = 2");
                let file = format!("{keys}\n{}", tiles.iter().map(entry).join("\n"));
                let Ok(Rules { alphabet, .. }) = read(&file) else {
                    return false;
                };
                for text in texts.iter().chain(&tiles) {
                    if let Ok(typed) = TypedRack::parse(text, 3, &alphabet) {
                        let written = alphabet.format_rack(typed.rack);
                        let again = TypedRack::parse(&written, 3, &alphabet).unwrap();
                        assert_eq!(again.rack, typed.rack);
                    }
                    // Every word is also a pattern.
                    let is_word = !text.is_empty() && typed_words::parse(text, &alphabet).is_ok();
                    assert!(pattern::parse(text, &alphabet).is_ok() || !is_word);
                    let marked = alphabet.mark_digraphs(text);
                    assert_eq!(marked.replace(['[', ']'], ""), text.replace(['[', ']'], ""));
                }
                true
            },
        );
    }
}
