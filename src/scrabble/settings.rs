//! What the flags of `scrabble` come to.

use std::path::{Path, PathBuf};

use anyhow::Result;
use regex::Regex;

use super::args::{Args, RuleSet};
use super::notation::rack::TypedRack;
use super::tiles::{Alphabet, Rules, USUAL_SIZE, Word};
use crate::cli::refuse;
use crate::input::Charset;
use crate::output::Format;

pub struct Settings {
    pub rules: Rules,
    pub rack_size: usize,
    /// None for the built-in list.
    pub words: Option<PathBuf>,
    pub charset: Charset,
    pattern: Option<Regex>,
    /// None where the user asked for no ranking.
    pub top: Option<usize>,
    pub format: Format,
}

pub enum Mode {
    Racks { path: PathBuf, is_exhaustive: bool },
    Rack { tiles: String, is_exhaustive: bool },
    Board { path: PathBuf, tiles: String },
    Positions(PathBuf),
}

impl Settings {
    pub fn rack(&self, typed: &str) -> Result<TypedRack> {
        TypedRack::parse(typed, self.rack_size, &self.rules.alphabet)
    }

    /// Whether a word passes `--match`.
    pub fn wants(&self, word: Word, alphabet: &Alphabet) -> bool {
        self.pattern.as_ref().is_none_or(|pattern| pattern.is_match(&alphabet.spell(word)))
    }
}

pub fn resolve(args: Args) -> Result<(Settings, Mode)> {
    let (rack_size, is_exhaustive) = (usize::from(args.rack_size), args.exhaustive);
    if is_exhaustive && rack_size > USUAL_SIZE {
        return refuse("--exhaustive is for seven tiles at most, so lower --rack-size");
    }
    let is_on_board = args.board.is_some() || args.positions.is_some();
    let rules =
        match args.rules.unwrap_or(if is_on_board { RuleSet::Scrabble } else { RuleSet::Basic }) {
            RuleSet::Basic => Rules::basic(),
            RuleSet::Scrabble => Rules::scrabble(),
            RuleSet::Wwf => Rules::words_with_friends(),
        };
    if is_on_board && rules.layout.is_none() {
        return refuse("--rules basic has no board; use scrabble or wwf");
    }
    let mode = match (args.file, args.positions, args.board, args.rack) {
        (Some(path), ..) => Mode::Racks { path, is_exhaustive },
        (_, Some(path), ..) => Mode::Positions(path),
        (.., Some(path), Some(tiles)) => Mode::Board { path, tiles },
        (.., None, Some(tiles)) => Mode::Rack { tiles, is_exhaustive },
        (.., Some(_), None) => return refuse("--board needs the tiles to play: add --rack TILES"),
        (.., None, None) => {
            return refuse("give a FILE of racks, --rack TILES or --positions FILE");
        }
    };
    let local = Some(Path::new("words.txt")).filter(|path| !args.built_in && path.exists());
    let settings = Settings {
        rules,
        rack_size,
        words: args.words.or(local.map(Path::to_owned)),
        charset: args.general.encoding,
        pattern: args.pattern,
        top: if args.all { Some(usize::MAX) } else { args.top },
        format: args.format,
    };
    Ok((settings, mode))
}
