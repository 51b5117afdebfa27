//! `--play`: starts or resumes a game against the program, on the full screen.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::interactive::{self, Opening, is_followed, point_to_earlier_games};
use super::shared::analysis::Analysis;
use super::shared::record::Record;
use crate::cli::draw_seed;
use crate::name::Name;
use crate::output::Update;
use crate::scrabble::game::{BySeat, Replay, Transcript};
use crate::scrabble::notation::game_file::{DEFAULT_NICKNAMES, GameFile, Header};
use crate::scrabble::notation::stamp::{Opponent, Stamp};
use crate::scrabble::resources::{Engine, Resources};
use crate::scrabble::screen::{self, State, has_content};
use crate::scrabble::strategy::Level;
use crate::scrabble::tiles::STANDARD_RACK_SIZE;

/// What the user has said of the opponent. A game that is resumed has its own.
#[derive(Clone, Copy)]
pub struct WantedOpponent {
    pub level: Option<Level>,
    pub seed: Option<u64>,
}

/// A game that is ready to be played.
struct Prepared<'a> {
    engine: &'a Engine,
    state: State<'a>,
    opponent: Opponent,
}

pub fn run(
    path: Option<&Path>,
    wanted: WantedOpponent,
    analysis: &Analysis,
    resources: &Resources,
) -> Result<()> {
    let Prepared {
        engine,
        mut state,
        opponent,
    } = match path {
        Some(path) if has_content(path) => {
            let record = open(path, analysis, resources)?;
            // A game that was being followed goes on as it was, unless an opponent is asked for.
            if is_followed(&record) && wanted.level.is_none() && wanted.seed.is_none() {
                let (path, turn) = (path.into(), None);
                return interactive::run(&Opening::Game { path, turn }, None, analysis, resources);
            }
            resume(path, record, wanted, resources)?
        }
        _ => start(path, wanted, resources)?,
    };
    let searcher = analysis.searcher(&state, engine, resources)?;
    state.saving.resume_flags = resources.resume_flags();
    state.start_contest(opponent);
    screen::run(state, &searcher)
}

/// Has the game saved at `path`. Nobody should play a move only to find that it cannot be.
fn keep_in(state: &mut State, path: &Path) -> Result<()> {
    Update::begin(path)?;
    state.keep_in(screen::own_file(path));
    Ok(())
}

/// The name that a game without a file is about to get. Fails if it could not be saved.
fn next_new_path() -> Result<PathBuf> {
    match screen::begin_new_file(Path::new(""), "gcg") {
        Ok((path, _)) => Ok(path),
        Err(error) => bail!("{error:#}; a new game is saved in the current folder"),
    }
}

/// Names the players as the user and the program, so that no real player is given moves that they
/// did not make.
fn with_own_players(header: Header, level: Level) -> Header {
    Header {
        nicknames: BySeat(["You".into(), format!("Level{level}")]),
        full_names: BySeat(["You".into(), format!("Wordgames Level {level}")]),
        ..header
    }
}

fn new_opponent(wanted: WantedOpponent) -> Opponent {
    Opponent {
        level: wanted.level.unwrap_or_default(),
        seed: wanted.seed.unwrap_or_else(draw_seed),
    }
}

fn start<'a>(
    path: Option<&Path>,
    wanted: WantedOpponent,
    resources: &'a Resources,
) -> Result<Prepared<'a>> {
    let engine = resources.engine()?;
    let rules = &engine.rules;
    let tiles = rules.distribution.len();
    let needed = 2 * STANDARD_RACK_SIZE;
    ensure!(
        tiles >= needed,
        "--rules: found {tiles} tiles, expected {needed} or more for a game"
    );

    let opponent = new_opponent(wanted);
    let header = Header::new(DEFAULT_NICKNAMES, Stamp::new(rules, resources.list_name()));
    let lexicon = engine.lexicon_at(Some(opponent.level));
    let game = Transcript::new(Replay::new(rules, lexicon, STANDARD_RACK_SIZE));
    let mut state = State::new(with_own_players(header, opponent.level), game, 0);
    match path {
        Some(path) => keep_in(&mut state, path)?,
        None => {
            next_new_path()?;
            point_to_earlier_games(&mut state);
        }
    }
    Ok(Prepared {
        engine,
        state,
        opponent,
    })
}

/// The moves will be written afresh, so this refuses a record that would not come out the same.
fn open<'a>(path: &Path, analysis: &Analysis, resources: &'a Resources) -> Result<Record<'a>> {
    let name = Name::of(path);
    let file = GameFile::open(path, resources.charset())?;
    ensure!(
        file.looks_like_game(),
        "{name}: found a file that is not a game, expected one to resume or a new name"
    );
    let record = Record::replay(file, analysis.rack_size, resources)?;
    ensure!(
        !record.is_at_odds,
        "{name}: cannot resume a game that differs from the rules in use"
    );
    if let Some(surplus) = record.first_surplus() {
        bail!("{name}: {surplus}");
    }
    Ok(record)
}

/// Only a game against the program goes on in its own file.
fn resume<'a>(
    path: &Path,
    record: Record<'a>,
    wanted: WantedOpponent,
    resources: &'a Resources,
) -> Result<Prepared<'a>> {
    let saved = record.file.stamp().and_then(|stamp| stamp.opponent);
    let opponent = saved.unwrap_or_else(|| new_opponent(wanted));
    let game = record.transcript(Some(opponent.level))?;
    if wanted.level.is_some_and(|level| level != opponent.level) {
        record.warn(&format!(
            "ignored --level, since this game is at level {}",
            opponent.level
        ));
    }
    if wanted.seed.is_some_and(|seed| seed != opponent.seed) {
        record.warn("ignored --seed, since this game has its own");
    }
    let header = record.header(resources);
    let state = if game.is_over() {
        State::new(header, game, 0)
    } else if saved.is_some() {
        let mut state = State::new(header, game, 0);
        keep_in(&mut state, path)?;
        state
    } else {
        let (name, copy) = (Name::of(path), Name::of(&next_new_path()?));
        let mut state = State::new(with_own_players(header, opponent.level), game, 0);
        state.inform(format!("{name} stays as it is, and you play on in {copy}."));
        state
    };
    Ok(Prepared {
        engine: record.engine,
        state,
        opponent,
    })
}
