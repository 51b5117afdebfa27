//! `--game` with `--turn` or `--rack`: lists the best moves at one turn of a recorded game, or at
//! the turn that would come next.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::shared::given_position::Warner;
use super::shared::move_lister::{MoveLister, MoveSettings};
use super::shared::record::Record;
use crate::output::{Output, Terminal, progress, warn};
use crate::scrabble::game::{Position, RecordedTurn, Seat, Supply};
use crate::scrabble::notation::rack::TypedRack;
use crate::scrabble::report::counted;
use crate::scrabble::report::game_state::{GameState, PastTurn};
use crate::scrabble::resources::Resources;
use crate::scrabble::strategy::Ranking;

/// The moment of a game that the user asks about.
struct Moment<'a> {
    mover: Seat,
    typed: TypedRack,
    position: Position<'a>,
    supply: Supply,
    /// `None` at the end of the record.
    past_turn: Option<PastTurn<'a>>,
}

/// Prints the best moves for the player whose turn it is, who holds `tiles`.
pub fn answer_next(
    out: &mut Output,
    path: &Path,
    tiles: &str,
    settings: &MoveSettings,
    resources: &Resources,
) -> Result<()> {
    let record = Record::open(path, settings.analysis.rack_size, resources)?;
    if let Some(surplus) = record.first_surplus() {
        record.warn(&surplus);
    }
    let typed = parse_rack(tiles, &record, settings)?;
    let mover = record.replay.to_move();
    let setup = record.replay.position(mover, typed.rack).setup().clone();
    let moment = Moment {
        mover,
        // This is no review, so the level of a game against the program does not narrow the words.
        position: Position::new(setup, &record.engine.rules, record.engine.lexicon()),
        typed,
        supply: record.replay.supply(),
        past_turn: None,
    };
    answer(out, moment, &record, settings, resources)
}

/// Prints the best moves before the turn with this `number`. `tiles` replace the recorded rack.
pub fn answer_past(
    out: &mut Output,
    path: &Path,
    number: usize,
    tiles: Option<&str>,
    settings: &MoveSettings,
    resources: &Resources,
) -> Result<()> {
    let record = Record::open(path, settings.analysis.rack_size, resources)?;
    let index = record.index_of_turn(number)?;
    let turn = &record.replay.turns[index];
    let typed = match tiles {
        Some(tiles) => parse_rack(tiles, &record, settings)?,
        None => recorded_rack(turn, number, &record)?,
    };
    let mut position = record.replay.position_before(turn);
    position.set_rack(typed.rack);
    let note = record.note(index);
    let moment = Moment {
        mover: turn.seat,
        typed,
        position,
        supply: turn.supply,
        past_turn: Some(PastTurn { number, turn, note }),
    };
    answer(out, moment, &record, settings, resources)
}

fn parse_rack(tiles: &str, record: &Record, settings: &MoveSettings) -> Result<TypedRack> {
    let alphabet = &record.engine.rules.alphabet;
    TypedRack::parse(tiles, settings.analysis.rack_size, alphabet).context("--rack")
}

/// The tiles that the record shows or the move uses, with a warning if those are not all.
fn recorded_rack(turn: &RecordedTurn, number: usize, record: &Record) -> Result<TypedRack> {
    let [rack, _] = turn.setup.racks;
    let held = turn.supply.held[turn.seat];
    let problem = format!(
        "found {} of the rack at turn {number}, expected {held}; add --rack TILES",
        counted(rack.len(), "tile")
    );
    ensure!(!rack.is_empty(), "{}: {problem}", record.file.name);
    if rack.len() < held {
        record.warn(&problem);
    }
    Ok(TypedRack::of(rack, &record.engine.rules.alphabet))
}

fn answer(
    out: &mut Output,
    mut moment: Moment,
    record: &Record,
    settings: &MoveSettings,
    resources: &Resources,
) -> Result<()> {
    if settings.analysis.ranking != Ranking::Score && moment.supply.bag == 0 {
        check_endgame_rack(&moment, record)?;
    }
    if let Some(scores) = settings.analysis.scores {
        moment.position.set_scores(scores);
    }
    let other_rack = settings.analysis.other_rack(&moment.position)?;
    moment.position.show(other_rack);
    let position = &moment.position;
    let lister = MoveLister::new(record.engine, &settings.analysis, resources)?;
    progress::start_searches(1);
    let name = &record.file.name;
    let mut warner = Warner {
        location_of_row: &|_| name.into(),
        sink: &mut warn,
    };
    // With other tiles, the recorded move may not even be possible.
    let turn = moment.past_turn.as_ref().map(|past| past.turn);
    let turn = turn.filter(|turn| turn.setup.racks[0] == position.rack());
    let mut report = lister
        .report(position, &moment.typed, turn, settings, &mut warner)
        .with_context(|| name.clone())?;

    let players = record.file.players();
    report.game = Some(GameState {
        position,
        mover: &players[moment.mover],
        opponent: &players[moment.mover.other()],
        bag_size: moment.supply.bag,
        past_turn: moment.past_turn,
    });
    Ok(report.write(out, settings.listing.format, Some(Terminal::stdout()))?)
}

/// In an endgame the opponent is given all the unseen tiles. A rack with a tile too few would hand
/// that tile over, and the wrong result would be called proved.
fn check_endgame_rack(moment: &Moment, record: &Record) -> Result<()> {
    let name = &record.file.name;
    ensure!(
        Seat::BOTH.iter().all(|&seat| moment.supply.held[seat] > 0),
        "{name}: found a game that is over, expected one to go on with"
    );
    let found = moment.typed.rack.len();
    let held = moment.supply.held[moment.mover];
    ensure!(
        found == held,
        "--rack: found {found} tile(s), expected the {held} that {name} leaves the mover"
    );
    Ok(())
}
