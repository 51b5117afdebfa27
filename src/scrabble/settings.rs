//! What the flags of `scrabble` come to.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use regex::Regex;

use super::args::{Args, Rank, Sort};
use super::game::Square;
use super::tiles::{Alphabet, STANDARD_RACK_SIZE, Word};
use crate::cli::{draw_seed, refuse, refuse_any};
use crate::input::Charset;
use crate::output::Format;

/// What is asked of the answers.
pub struct Settings {
    pub rack_size: usize,
    pub pattern: Option<Regex>,
    pub through: Option<Square>,
    /// None where the user asked for no ranking.
    pub top: Option<usize>,
    /// For the search of each endgame.
    pub time: Duration,
    pub format: Format,
}

/// Where the rules and the words come from.
pub struct Sources {
    pub rules: RuleSet,
    pub are_rules_chosen: bool,
    /// None for the built-in list.
    pub words: Option<PathBuf>,
    pub is_list_chosen: bool,
    pub leaves_use: LeavesUse,
    /// None for those that are built in.
    pub leaves: Option<PathBuf>,
    pub charset: Charset,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LeavesUse {
    Never,
    /// A review needs leave values only if the record shows a whole rack.
    IfAvailable,
    Always,
}

#[derive(Clone, PartialEq)]
pub enum RuleSet {
    Named(&'static str),
    File(PathBuf),
}

pub enum Mode {
    Racks {
        path: PathBuf,
        is_exhaustive: bool,
    },
    Rack {
        tiles: String,
        is_exhaustive: bool,
    },
    Lookup {
        pattern: String,
        by_probability: bool,
    },
    Board {
        path: PathBuf,
        tiles: Option<String>,
    },
    Positions(PathBuf),
    Game {
        path: PathBuf,
        tiles: Option<String>,
    },
    Learn {
        games: u64,
        seed: u64,
    },
}

impl Settings {
    /// Whether a word passes `--match`.
    pub fn wants(&self, word: Word, alphabet: &Alphabet) -> bool {
        self.pattern
            .as_ref()
            .is_none_or(|pattern| pattern.is_match(&alphabet.spell(word)))
    }
}

pub fn resolve(args: Args) -> Result<(Settings, Sources, Mode)> {
    let mode = mode(&args)?;
    refuse_idle_flags(&args, &mode)?;
    let usual = if matches!(mode, Mode::Racks { .. } | Mode::Rack { .. }) {
        "basic"
    } else {
        "scrabble"
    };
    let local = Some(Path::new("words.txt")).filter(|path| !args.built_in && path.exists());
    let file_count = [
        &args.file,
        &args.board,
        &args.positions,
        &args.game,
        &args.leaves,
    ]
    .into_iter()
    .flatten()
    .count()
        + usize::from(args.words.is_some() || local.is_some())
        + usize::from(matches!(args.rules, Some(RuleSet::File(_))));
    let sources = Sources {
        leaves_use: match mode {
            Mode::Game { tiles: None, .. } => LeavesUse::IfAvailable,
            _ if is_by_equity(&args, &mode) => LeavesUse::Always,
            _ => LeavesUse::Never,
        },
        are_rules_chosen: args.rules.is_some(),
        rules: args.rules.unwrap_or(RuleSet::Named(usual)),
        is_list_chosen: args.words.is_some(),
        words: args.words.or(local.map(Path::to_owned)),
        leaves: args.leaves,
        charset: args.general.encoding.shared_by(file_count),
    };
    let settings = Settings {
        rack_size: args.rack_size.into(),
        pattern: args.pattern,
        through: args.through,
        top: if args.all { Some(usize::MAX) } else { args.top },
        time: args.seconds.unwrap_or(Duration::from_secs(2)),
        format: args.format,
    };
    Ok((settings, sources, mode))
}

fn is_by_equity(args: &Args, mode: &Mode) -> bool {
    args.rank == Some(Rank::Equity) || matches!(mode, Mode::Game { tiles: None, .. })
}

fn refuse_idle_flags(args: &Args, mode: &Mode) -> Result<()> {
    let is_on_board = matches!(
        mode,
        Mode::Board { .. } | Mode::Positions(_) | Mode::Game { .. }
    );
    let is_review = matches!(mode, Mode::Game { tiles: None, .. });
    let by_equity = is_by_equity(args, mode);
    let is_choosy = args.top.is_some()
        || args.all
        || args.pattern.is_some()
        || args.through.is_some()
        || args.rank == Some(Rank::Score);
    refuse_any([
        (
            args.exhaustive && usize::from(args.rack_size) > STANDARD_RACK_SIZE,
            "--exhaustive is for seven tiles at most, so lower --rack-size",
        ),
        (
            (is_on_board || args.learn.is_some()) && args.rules == Some(RuleSet::Named("basic")),
            "--rules basic has no board; use scrabble or wwf",
        ),
        (
            args.through.is_some() && !is_on_board,
            "--through needs a board: add --board, --positions or --game",
        ),
        (
            args.rank.is_some() && !is_on_board,
            "--rank needs a board: add --board, --positions or --game",
        ),
        (
            args.leaves.is_some() && !by_equity,
            "--leaves needs --rank equity",
        ),
        (
            args.seconds.is_some() && !by_equity,
            "--seconds needs --rank equity",
        ),
        (
            args.seed.is_some() && args.learn.is_none(),
            "--seed needs --learn N",
        ),
        (
            is_review && is_choosy,
            "a review shows each turn's best move by equity; to choose among moves, add --rack TILES",
        ),
        (
            args.sort.is_some() && args.lookup.is_none(),
            "--sort needs --lookup PATTERN",
        ),
    ])
}

fn mode(args: &Args) -> Result<Mode> {
    let (tiles, is_exhaustive) = (args.rack.clone(), args.exhaustive);
    Ok(if let Some(path) = args.file.clone() {
        Mode::Racks {
            path,
            is_exhaustive,
        }
    } else if let Some(pattern) = args.lookup.clone() {
        Mode::Lookup {
            pattern,
            by_probability: args.sort == Some(Sort::Probability),
        }
    } else if let Some(games) = args.learn {
        Mode::Learn {
            games,
            seed: args.seed.unwrap_or_else(draw_seed),
        }
    } else if let Some(path) = args.positions.clone() {
        Mode::Positions(path)
    } else if let Some(path) = args.game.clone() {
        Mode::Game { path, tiles }
    } else if let Some(path) = args.board.clone() {
        Mode::Board { path, tiles }
    } else if let Some(tiles) = tiles {
        Mode::Rack {
            tiles,
            is_exhaustive,
        }
    } else {
        return refuse("give a FILE of racks, or one of --rack, --lookup, --positions and --game");
    })
}
