//! `--play`: starts or resumes a game against the program, on the full screen.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};

use super::advisor;
use super::record::Record;
use crate::cli::draw_seed;
use crate::name::Name;
use crate::output::Update;
use crate::scrabble::game::{BySeat, Replay, Transcript};
use crate::scrabble::notation::game_file::{GameFile, Header};
use crate::scrabble::notation::stamp::{Opponent, Stamp};
use crate::scrabble::resources::{Engine, Resources};
use crate::scrabble::screen::{self, State, has_content};
use crate::scrabble::settings::{OpponentFlags, Settings};
use crate::scrabble::tiles::STANDARD_RACK_SIZE;

const NOT_RESUMED: &str = "This is a new game. To resume one, give its file to --play.";

/// A game that is ready to be played.
struct Prepared<'a> {
    engine: &'a Engine,
    state: State<'a>,
    opponent: Opponent,
}

pub fn run(
    path: Option<&Path>,
    flags: OpponentFlags,
    settings: &Settings,
    resources: &Resources,
) -> Result<()> {
    if let Some(path) = path {
        // Nobody should play a move only to find that it cannot be saved.
        Update::begin(path)?;
    }
    let Prepared {
        engine,
        mut state,
        opponent,
    } = match path.filter(|path| has_content(path)) {
        Some(path) => resume(path, flags, settings, resources)?,
        None => start(flags, resources)?,
    };
    let searcher = advisor::searcher(&engine.rules, engine, settings, resources)?;
    match path {
        Some(path) => state.keep_in(screen::own_file(path)),
        None => {
            let (path, _) = screen::begin_new_file(Path::new(""), "gcg")
                .map_err(|error| anyhow!("{error:#}; name a file after --play"))?;
            if path != Path::new("game-1.gcg") {
                state.inform(NOT_RESUMED.into());
            }
        }
    }
    state.filing.resume_flags = resources.file_flags();
    state.start_contest(opponent);
    screen::run(state, &searcher)
}

fn new_opponent(flags: OpponentFlags) -> Opponent {
    Opponent {
        level: flags.level.unwrap_or_default(),
        seed: flags.seed.unwrap_or_else(draw_seed),
    }
}

fn start(flags: OpponentFlags, resources: &Resources) -> Result<Prepared<'_>> {
    let engine = resources.engine()?;
    let rules = &engine.rules;
    let tiles = rules.distribution.len();
    let needed = 2 * STANDARD_RACK_SIZE;
    ensure!(
        tiles >= needed,
        "--rules: found {tiles} tiles, expected {needed} or more for a game"
    );

    let opponent = new_opponent(flags);
    let level = opponent.level;
    let stamp = Stamp::new(rules, resources.list_name());
    let header = Header {
        full_names: BySeat(["You".into(), format!("Wordgames Level {level}")]),
        ..Header::new(["You", &format!("Level{level}")], stamp)
    };
    let game = Transcript::new(Replay::new(rules, &engine.lexicon, STANDARD_RACK_SIZE));
    Ok(Prepared {
        engine,
        state: State::new(header, game, 0),
        opponent,
    })
}

/// The file will be written afresh, so this refuses one that would not come out the same.
fn resume<'a>(
    path: &Path,
    flags: OpponentFlags,
    settings: &Settings,
    resources: &'a Resources,
) -> Result<Prepared<'a>> {
    let name = Name::of(path);
    let file = GameFile::open(path, resources.charset())?;
    ensure!(
        file.looks_like_game(),
        "{name}: found a file that is not a game, expected one to resume or a new name"
    );
    let record = Record::replay(file, settings, resources, &mut HashSet::new())?;
    ensure!(
        !record.is_at_odds,
        "{name}: cannot resume a game that differs from the rules in use"
    );
    if let Some(surplus) = record.first_surplus() {
        bail!("{name}: {surplus}");
    }

    let game = record.transcript()?;
    let stamp = record.file.stamp();
    let saved = stamp.and_then(|stamp| stamp.opponent);
    // Playing on would deal tiles to the other player and move for them, in a game that is real.
    let is_followed = stamp.is_some() && saved.is_none() && !game.is_over();
    ensure!(
        !is_followed || flags.level.is_some(),
        "{name}: found a game that was saved under --interactive; open it with --interactive \
         --game, or add --level to play it on against the program"
    );
    let opponent = saved.unwrap_or_else(|| new_opponent(flags));
    if flags.level.is_some_and(|level| level != opponent.level) {
        record.warn(&format!(
            "ignored --level, since this game is at level {}",
            opponent.level
        ));
    }
    if flags.seed.is_some_and(|seed| seed != opponent.seed) {
        record.warn("ignored --seed, since this game has its own");
    }
    Ok(Prepared {
        engine: record.engine,
        state: State::new(record.header(resources), game, 0),
        opponent,
    })
}
