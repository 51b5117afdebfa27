//! The line by which a record that we saved says how it was played, as in
//! `#id wordgames version=1,rules=wwf,words=built-in,level=2,seed=7`.
//!
//! GCG has no place for such things, and other programs may refuse a pragma that they do not know.
//! But an `#id` names an authority, and the rest of it is up to that authority.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::input::{excerpt, unexpected};
use crate::name::Name;
use crate::scrabble::notation::rule_file;
use crate::scrabble::strategy::Level;
use crate::scrabble::tiles::Rules;

const PREFIX: &str = "#id wordgames version=";
const VERSION: &str = "1";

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
}

/// The program as the second player, who also deals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opponent {
    pub level: Level,
    /// Fixes the draws from the bag.
    pub seed: u64,
}

impl Stamp {
    /// `list` is the file of the word list, unless that is the built-in one.
    pub fn new(rules: &Rules, list: Option<&Name>) -> Self {
        let file_name = list.and_then(|list| Path::new(list.as_str()).file_name());
        let is_harmful = |character: char| !character.is_alphanumeric() && character != '.';
        let words = file_name.map(|name| name.to_string_lossy().replace(is_harmful, "-"));
        Self {
            rules: rule_file::built_in_name(rules),
            words: words.unwrap_or(BUILT_IN_WORDS.into()),
            opponent: None,
        }
    }

    /// Whether a line of a record, with single spaces between its fields, is a stamp.
    pub fn is_line(line: &str) -> bool {
        line.starts_with(PREFIX)
    }

    pub fn parse(line: &str) -> Result<Self> {
        let mut fields = line.trim_start_matches(PREFIX).split(',');
        let version = fields.next().unwrap_or_default();
        ensure!(
            version == VERSION,
            "found a game saved as version {}, expected {VERSION}; it may need a newer wordgames",
            excerpt(version)
        );
        let value_of = |key: &str| {
            let mut pairs = fields.clone().filter_map(|field| field.split_once('='));
            let pair = pairs.find(|&(name, _)| name == key);
            pair.map(|(_, value)| value)
                .with_context(|| format!("found no {key}= in the #id"))
        };
        let opponent = match value_of("level") {
            Ok(level) => Some(parse_opponent(level, value_of("seed")?)?),
            Err(_) => None,
        };
        Ok(Self {
            opponent,
            rules: parse_rules(value_of("rules")?)?,
            words: value_of("words")?.into(),
        })
    }

    /// The flag that gives the rules of the game, for a message.
    pub fn rules_flag(&self) -> String {
        format!("--rules {}", self.rules.unwrap_or("FILE.toml"))
    }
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
        match self.opponent {
            Some(Opponent { level, seed }) => write!(f, ",level={level},seed={seed}"),
            None => Ok(()),
        }
    }
}
