//! `--interactive`: opens a recorded game, a board or an empty board on the full screen.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};

use super::advisor;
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
    let show = |mut state: State, engine| {
        state.ranking = settings.ranking;
        if let Some(tiles) = tiles {
            state.set_rack(tiles).context("--rack")?;
        }
        let searcher = advisor::searcher(state.rules(), engine, settings, resources)?;
        screen::run(state, &searcher)
    };
    match opening {
        Opening::Game { path, turn } => {
            let record = Record::open(path, settings, resources)?;
            show(open_record(&record, *turn, tiles.is_some())?, record.engine)
        }
        Opening::Board { path } => {
            let question = read_board(out, path, settings, resources)?;
            let position = question.position();
            let engine = question.engine;
            show(
                set_up(position.setup(), position.rules, engine, settings),
                engine,
            )
        }
        Opening::EmptyBoard => {
            let engine = resources.engine(None)?;
            let setup = Setup {
                scores: settings.scores.unwrap_or_default(),
                ..Setup::default()
            };
            show(set_up(&setup, &engine.rules, engine, settings), engine)
        }
    }
}

/// As without the screen, a rack is for the turn after the last, unless a `number` is given.
fn open_record<'a>(
    record: &Record<'a>,
    number: Option<usize>,
    has_rack: bool,
) -> Result<State<'a>> {
    if let Some(surplus) = record.first_surplus() {
        record.warn(&surplus);
    }
    let turn = match number {
        Some(number) => record.index_of_turn(number)?,
        None if has_rack => record.replay.turns.len(),
        None => 0,
    };
    let players = record.file.players().clone();
    Ok(State::new(players, record.transcript()?, turn))
}

fn read_board<'a>(
    out: &mut Output,
    path: &Path,
    settings: &Settings,
    resources: &'a Resources,
) -> Result<Question<'a>> {
    let file = BoardFile::read(Input::open(path, resources.charset())?)?;
    let mut reply = Reply::default();
    let mut warner = Warner {
        reply: &mut reply,
        place_of_row: &|row| file.place(row),
    };
    let rack = MoversRack::Optional;
    let question = Question::from_file(&file, rack, settings, resources, &mut warner)?;
    warner.check_board(&question.position());
    warner.check_surplus(&question.position());
    reply.deliver(out, &mut HashSet::new())?;
    Ok(question)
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
