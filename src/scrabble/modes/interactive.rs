//! `--interactive`: opens a recorded game, a board or an empty board on the full screen.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};

use super::lines::Reply;
use super::question::{Question, Warner};
use super::record::Record;
use crate::input::Input;
use crate::output::Output;
use crate::scrabble::game::{BySeat, Replay, Seat, Setup, Transcript};
use crate::scrabble::notation::board_file::BoardFile;
use crate::scrabble::notation::cgp::MoversRack;
use crate::scrabble::notation::game_file::DEFAULT_NICKNAMES;
use crate::scrabble::resources::{Engine, Resources};
use crate::scrabble::screen::{self, State};
use crate::scrabble::settings::{Opening, Settings};
use crate::scrabble::tiles::Rules;

/// `tiles` is the rack from the command line, for the turn that is shown first.
pub fn run(
    out: &mut Output,
    opening: &Opening,
    tiles: Option<&str>,
    settings: &Settings,
    resources: &Resources,
) -> Result<()> {
    match opening {
        Opening::Game { path, turn } => open_game(path, *turn, tiles, settings, resources),
        Opening::Board { path } => open_board(out, path, tiles, settings, resources),
        Opening::EmptyBoard => {
            let engine = resources.engine(None)?;
            let setup = Setup {
                scores: settings.scores.unwrap_or_default(),
                ..Setup::default()
            };
            show(set_up(&setup, &engine.rules, engine, settings), tiles)
        }
    }
}

/// As without the screen, a rack is for the turn after the last, unless a `number` is given.
fn open_game(
    path: &Path,
    number: Option<usize>,
    tiles: Option<&str>,
    settings: &Settings,
    resources: &Resources,
) -> Result<()> {
    let record = Record::open(path, settings, resources)?;
    if let Some(surplus) = record.first_surplus() {
        record.warn(&surplus);
    }
    let turn = match (number, tiles) {
        (Some(number), _) => record.index_of_turn(number)?,
        (None, Some(_)) => record.replay.turns.len(),
        (None, None) => 0,
    };
    let players = record.file.players().clone();
    show(State::new(players, record.transcript()?, turn), tiles)
}

fn open_board(
    out: &mut Output,
    path: &Path,
    tiles: Option<&str>,
    settings: &Settings,
    resources: &Resources,
) -> Result<()> {
    let file = BoardFile::read(Input::open(path, resources.charset())?)?;
    let mut reply = Reply::default();
    let mut warner = Warner {
        reply: &mut reply,
        place_of_row: &|row| file.place(row),
    };
    let rack = MoversRack::Optional;
    let question = Question::from_file(&file, rack, settings, resources, &mut warner)?;
    let position = question.position();
    warner.check_board(&position);
    warner.check_surplus(&position);
    reply.deliver(out, &mut HashSet::new())?;
    let state = set_up(position.setup(), position.rules, question.engine, settings);
    show(state, tiles)
}

/// `rules` are those of `engine`, with any numbers that the position has set for itself.
fn set_up<'a>(
    setup: &Setup,
    rules: &'a Rules,
    engine: &'a Engine,
    settings: &Settings,
) -> State<'a> {
    let empty = Transcript::new(Replay::new(rules, &engine.lexicon, settings.rack_size));
    let players = BySeat(DEFAULT_NICKNAMES.map(String::from));
    State::new(players, empty.restarted(setup, Seat::First), 0)
}

fn show(mut state: State, tiles: Option<&str>) -> Result<()> {
    if let Some(tiles) = tiles {
        state.set_rack(tiles).context("--rack")?;
    }
    screen::run(state)
}
