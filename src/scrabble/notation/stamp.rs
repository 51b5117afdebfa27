//! The *stamp*, in which a game that we saved says what only this program needs to know, as in
//! `wordgames version=2,rules=wwf,words=built-in,level=2,seed=7,waiting=4:BIRTUVV`.
//!
//! GCG has no place for such things, and other programs refuse a pragma that they do not know. But
//! an `#id` names an authority, and the rest of it is up to that authority. In CGP the stamp is an
//! operation, `id`, which other programs skip.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::input::{excerpt, unexpected};
use crate::name::Name;
use crate::scrabble::game::Seat;
use crate::scrabble::notation::{lexicon_name, rule_file};
use crate::scrabble::strategy::Level;
use crate::scrabble::tiles::Rules;

const PREFIX: &str = "wordgames version=";

/// Version 1 lacks `waiting`, `stand-ins` and `from`, and is otherwise the same.
const VERSION: &str = "2";

/// What stands for rules from a file, and for the built-in word list.
const OWN_RULES: &str = "own";
const BUILT_IN_WORDS: &str = "built-in";

#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    /// The name of a built-in rule set, or `None` for rules from a file.
    pub rules: Option<&'static str>,
    /// The name of the word list's file, without its folder, and with only harmless characters.
    pub words: String,
    /// Present in a game against the program.
    pub opponent: Option<Opponent>,
    /// The rack of the player who is not to move, at the record's last event.
    pub waiting_rack: Option<TilesAtEvent>,
    /// The tiles that were made up for each turn whose rack is too little known.
    pub stand_ins: Vec<TilesAtEvent>,
    /// The `#id` that the record had elsewhere, since there may be only one.
    pub former_id: Option<String>,
}

/// Some tiles, and the event that they belong to. They stay text until the alphabet is known.
#[derive(Clone, Debug, PartialEq)]
pub struct TilesAtEvent {
    /// Counted from 1.
    pub event: usize,
    pub tiles: String,
}

/// The program as the second player, who also deals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opponent {
    pub level: Level,
    /// Fixes the draws from the bag.
    pub seed: u64,
}

impl Opponent {
    pub const SEAT: Seat = Seat::Second;
}

impl Stamp {
    pub fn level(&self) -> Option<Level> {
        self.opponent.map(|opponent| opponent.level)
    }

    /// The seat whose turns a review does not judge, because an easy level loses points on purpose.
    pub fn unjudged_seat(&self) -> Option<Seat> {
        self.level()?.is_easy().then_some(Opponent::SEAT)
    }

    /// `list` is the file of the word list, unless that is the built-in one.
    pub fn new(rules: &Rules, list: Option<&Name>) -> Self {
        let file_name = list.and_then(|list| Path::new(list.as_str()).file_name());
        let is_harmful = |character: char| !character.is_alphanumeric() && character != '.';
        let words = file_name.map(|name| name.to_string_lossy().replace(is_harmful, "-"));
        Self {
            rules: rule_file::built_in_name(rules),
            words: words.unwrap_or(BUILT_IN_WORDS.into()),
            opponent: None,
            waiting_rack: None,
            stand_ins: Vec::new(),
            former_id: None,
        }
    }

    /// Parses the text of an id, which has single spaces. Gives `None` if it is not one of ours.
    pub fn parse(id: &str) -> Result<Option<Self>> {
        let Some(fields) = id.strip_prefix(PREFIX) else {
            return Ok(None);
        };
        let mut fields = fields.split(',');
        let version = fields.next().unwrap_or_default();
        ensure!(
            ["1", VERSION].contains(&version),
            "found a game saved as version {}, expected 1 or {VERSION}; \
             it may need a newer wordgames",
            excerpt(version)
        );
        let value_of = |key: &str| {
            let mut pairs = fields.clone().filter_map(|field| field.split_once('='));
            let pair = pairs.find(|&(name, _)| name == key);
            pair.map(|(_, value)| value)
                .with_context(|| format!("found no {key}= in the id"))
        };
        let opponent = match value_of("level") {
            Ok(level) => Some(parse_opponent(level, value_of("seed")?)?),
            Err(_) => None,
        };
        let stand_ins = value_of("stand-ins").into_iter();
        let stand_ins = stand_ins.flat_map(|list| list.split('/'));
        Ok(Some(Self {
            opponent,
            rules: parse_rules(value_of("rules")?)?,
            words: value_of("words")?.into(),
            waiting_rack: value_of("waiting").ok().map(parse_tiles).transpose()?,
            stand_ins: stand_ins.map(parse_tiles).try_collect()?,
            former_id: value_of("from").ok().map(String::from),
        }))
    }

    /// Says so if the game was played under other `rules`.
    pub fn about_other_rules(&self, rules: &Rules) -> Option<String> {
        let name = self.rules.unwrap_or("FILE.toml");
        (self.rules != rule_file::built_in_name(rules))
            .then(|| format!("found a game under other rules, expected --rules {name}"))
    }

    /// What other programs call the word list. They refuse a name that they do not know, so an
    /// English list has one only if they may have it too. In another language, that refusal is
    /// better than judging the game by their usual English list.
    pub fn lexicon(&self, language: &str) -> Option<&str> {
        let file = Path::new(&self.words);
        let is_theirs = lexicon_name::language_of_file(file).is_some()
            || file.extension().is_some_and(|it| it == "kwg");
        let name = file.file_stem()?.to_str();
        name.filter(|_| is_theirs || language != "english")
    }
}

fn parse_tiles(text: &str) -> Result<TilesAtEvent> {
    let parsed = text.split_once(':').and_then(|(event, tiles)| {
        Some(TilesAtEvent {
            event: event.parse().ok()?,
            tiles: tiles.into(),
        })
    });
    parsed.ok_or_else(|| unexpected(text, "an event and its tiles, such as 4:AET"))
}

fn parse_rules(name: &str) -> Result<Option<&'static str>> {
    let mut names = rule_file::BUILT_IN.into_iter().map(|(name, _)| name);
    match names.find(|&known| known == name) {
        None if name != OWN_RULES => Err(unexpected(name, "a rule set after rules=")),
        found => Ok(found),
    }
}

fn parse_opponent(level: &str, seed: &str) -> Result<Opponent> {
    Ok(Opponent {
        level: level
            .parse()
            .map_err(|_| unexpected(level, "1 to 5 after level="))?,
        seed: seed
            .parse()
            .map_err(|_| unexpected(seed, "a number after seed="))?,
    })
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.rules.unwrap_or(OWN_RULES);
        write!(f, "{PREFIX}{VERSION},rules={rules},words={}", self.words)?;
        if let Some(Opponent { level, seed }) = self.opponent {
            write!(f, ",level={level},seed={seed}")?;
        }
        if let Some(rack) = &self.waiting_rack {
            write!(f, ",waiting={rack}")?;
        }
        if !self.stand_ins.is_empty() {
            write!(f, ",stand-ins={}", self.stand_ins.iter().join("/"))?;
        }
        if let Some(id) = &self.former_id {
            write!(f, ",from={}", id.replace([' ', ','], ":"))?;
        }
        Ok(())
    }
}

impl fmt::Display for TilesAtEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.event, self.tiles)
    }
}
