//! `--interactive`: opens a recorded game, a board or an empty board on the full screen.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::shared::analysis::Analysis;
use super::shared::given_position::{GivenPosition, Warner};
use super::shared::record::Record;
use crate::input::Input;
use crate::output::warn;
use crate::scrabble::game::{Position, Replay, Seat, Setup, Transcript};
use crate::scrabble::notation::board_file::BoardFile;
use crate::scrabble::notation::cgp::{self, MoversRack};
use crate::scrabble::notation::game_file::{DEFAULT_NICKNAMES, Header};
use crate::scrabble::notation::stamp::Stamp;
use crate::scrabble::resources::{Engine, Resources};
use crate::scrabble::screen::{self, State};
use crate::scrabble::tiles::STANDARD_RACK_SIZE;

/// What the full screen shows first.
pub enum Opening {
    /// A recorded game, perhaps at a turn that is counted from 1.
    Game {
        path: PathBuf,
        turn: Option<usize>,
    },
    Board {
        path: PathBuf,
    },
    EmptyBoard,
}

/// `tiles` is the rack from the command line, for the turn that is shown first.
pub fn run(
    opening: &Opening,
    tiles: Option<&str>,
    analysis: &Analysis,
    resources: &Resources,
) -> Result<()> {
    let show = |mut state: State, engine| {
        state.ranking = analysis.ranking;
        state.saving.resume_flags = resources.resume_flags();
        if analysis.rack_size != STANDARD_RACK_SIZE {
            state.saving.resume_flags += &format!(" --rack-size {}", analysis.rack_size);
        }
        state.disclose(analysis.other_rack(&state.position())?);
        if let Some(tiles) = tiles {
            state.set_rack(tiles).context("--rack")?;
            // The rack may have taken tiles that were unseen.
            analysis.other_rack(&state.position())?;
            state.count_as_saved();
        }
        let searcher = analysis.searcher(&state, engine, resources)?;
        screen::run(state, &searcher)
    };
    match opening {
        Opening::Game { path, turn } => {
            let record = Record::open(path, analysis.rack_size, resources)?;
            let is_followed = is_followed(&record);
            // As without the screen, a rack is for the turn after the last.
            let turn = match *turn {
                Some(number) => record.index_of_turn(number)?,
                None if is_followed || tiles.is_some() => record.replay.turns.len(),
                None => 0,
            };
            if let Some(surplus) = record.first_surplus() {
                record.warn(&surplus);
            }
            let header = record.header(resources);
            let game = record.transcript(header.stamp.level())?;
            let mut state = State::new(header, game, turn);
            // Saving would score the game afresh, under rules that may not be its own.
            if is_followed && !record.is_at_odds {
                state.keep_in(screen::own_file(path));
            }
            show(state, record.engine)
        }
        Opening::Board { path } => {
            let file = BoardFile::read(Input::open(path, resources.charset())?)?;
            let given = read_board(&file, analysis, resources)?;
            let position = given.position();
            let mut state = set_up(&position, given.engine, analysis, resources);
            if given.is_own {
                state.keep_in(screen::own_file(path));
            } else {
                analysis.hint_at_other_rack(&position);
            }
            if let Some(line) = file.cgp() {
                state.saving.cgp_operations = cgp::operations(line).into();
                state.count_as_saved();
            }
            show(state, given.engine)
        }
        Opening::EmptyBoard => {
            let engine = resources.engine()?;
            let setup = Setup {
                scores: analysis.scores.unwrap_or_default(),
                ..Setup::default()
            };
            let position = Position::new(setup, &engine.rules, engine.lexicon());
            let mut state = set_up(&position, engine, analysis, resources);
            point_to_earlier_games(&mut state);
            show(state, engine)
        }
    }
}

/// Someone who repeats the command that began a game may expect to find that game again.
pub fn point_to_earlier_games(state: &mut State) {
    let names = (1..).map(|number| format!("game-{number}.gcg"));
    if let Some(last) = names.take_while(|name| Path::new(name).exists()).last() {
        state.inform(format!(
            "This is a new game. To resume one: wordgames scrabble --play {last}"
        ));
    }
}

/// Whether we saved the record under `--interactive`, and its game goes on.
pub fn is_followed(record: &Record) -> bool {
    let stamp = record.file.stamp();
    stamp.is_some_and(|stamp| stamp.opponent.is_none()) && !record.replay.is_over()
}

fn read_board<'a>(
    file: &BoardFile,
    analysis: &Analysis,
    resources: &'a Resources,
) -> Result<GivenPosition<'a>> {
    let mut warner = Warner {
        location_of_row: &|row| file.place(row),
        sink: &mut warn,
    };
    let rack = MoversRack::Optional;
    let given = GivenPosition::from_file(file, rack, analysis, resources, &mut warner)?;
    warner.check_board(&given.position());
    warner.check_surplus(&given.position());
    Ok(given)
}

/// A game with no moves, which starts from `position`.
fn set_up<'a>(
    position: &Position<'a>,
    engine: &Engine,
    analysis: &Analysis,
    resources: &Resources,
) -> State<'a> {
    let empty = Transcript::new(Replay::new(
        position.rules,
        position.lexicon,
        analysis.rack_size,
    ));
    let game = empty.restarted(position.setup(), Seat::First);
    // A position is saved with the numbers by which it has changed the rules, and a record is not.
    let rules = match game.is_set_up() {
        true => &engine.rules,
        false => position.rules,
    };
    let stamp = Stamp::new(rules, resources.list_name());
    State::new(Header::new(DEFAULT_NICKNAMES, stamp), game, 0)
}
