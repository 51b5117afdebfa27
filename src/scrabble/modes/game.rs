//! `--game`: replays a recorded game, and then either reviews its turns or, given a rack, lists the
//! best moves to go on with.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::advisor::Advisor;
use crate::name::Name;
use crate::output::{Output, Screen, complain, progress};
use crate::scrabble::game::{Replay, Seat};
use crate::scrabble::notation::game_file::{CONDITION_NAMES, GameFile};
use crate::scrabble::notation::rack::TypedRack;
use crate::scrabble::report::plays::{Players, PlaysReport};
use crate::scrabble::report::review::ReviewReport;
use crate::scrabble::report::warnings;
use crate::scrabble::resources::{Engine, Resources};
use crate::scrabble::settings::Settings;
use crate::scrabble::strategy::Ranking;
use crate::scrabble::strategy::review::ReviewedTurn;
use crate::scrabble::tiles::Rack;

const DEFAULT_MOVE_COUNT: usize = 10;

/// Prints what each turn lost against the best move.
pub fn review(
    out: &mut Output,
    path: &Path,
    settings: &Settings,
    resources: &Resources,
) -> Result<()> {
    let file = GameFile::open(path, resources.charset())?;
    let engine = choose_engine(&file, resources)?;
    let replay = replay(&file, engine, settings.rack_size)?;
    if let Some(surplus) = first_surplus(&replay) {
        warn(&file.name, &format!("{surplus}; such turns are not judged"));
    }
    ensure!(
        !replay.turns.is_empty(),
        "{}: found no move, expected a game; for a first move, add --rack TILES",
        file.name
    );

    let turns = replay.turns.iter().map(|turn| ReviewedTurn {
        turn,
        position: replay.position_before(turn),
        judgement: None,
    });
    let mut turns: Vec<_> = turns.collect();
    judge(&mut turns, engine, settings, resources)?;

    let report = ReviewReport {
        players: file.players(),
        turns,
        ranking: settings.ranking,
        final_scores: replay.scores(),
        final_position: replay.position(Seat::First, Rack::default()),
        list: resources.list_name(),
    };
    Ok(report.write(out, settings.format, Screen::stdout())?)
}

/// Gives each turn its judgement, if it can be judged.
fn judge(
    turns: &mut [ReviewedTurn],
    engine: &Engine,
    settings: &Settings,
    resources: &Resources,
) -> Result<()> {
    let can_be_judged = |it: &&ReviewedTurn| it.turn.can_be_judged(&it.position);
    let count = turns.iter().filter(can_be_judged).count();
    // A record that shows no whole rack can be reviewed without leave values.
    if count == 0 {
        return Ok(());
    }
    let advisor = Advisor::new(engine, settings, resources)?;
    progress::start_searches(count);
    for reviewed in turns {
        reviewed.judgement = advisor.judge(reviewed.turn, &reviewed.position);
    }
    Ok(())
}

/// Prints the best moves for the player whose turn it is, who holds `tiles`.
pub fn next_move(
    out: &mut Output,
    path: &Path,
    tiles: &str,
    settings: &Settings,
    resources: &Resources,
) -> Result<()> {
    let file = GameFile::open(path, resources.charset())?;
    let engine = choose_engine(&file, resources)?;
    let replay = replay(&file, engine, settings.rack_size)?;
    if let Some(surplus) = first_surplus(&replay) {
        warn(&file.name, &surplus);
    }
    let alphabet = &engine.rules.alphabet;
    let typed = TypedRack::parse(tiles, settings.rack_size, alphabet).context("--rack")?;
    if settings.ranking != Ranking::Score && replay.bag_size() == 0 {
        check_endgame_rack(typed.rack, &replay, &file.name)?;
    }

    let mover = replay.to_move();
    let mut position = replay.position(mover, typed.rack);
    if let Some(scores) = settings.scores {
        position.set_scores(scores);
    }
    let advisor = Advisor::new(engine, settings, resources)?;
    progress::start_searches(1);
    let advice = advisor
        .advise(&position, DEFAULT_MOVE_COUNT)
        .with_context(|| file.name.clone())?;
    for warning in warnings::about_board(&position) {
        warn(&file.name, &warning.message);
    }
    let about_tiles = [
        warnings::about_surplus(&position),
        advisor.short_rack_warning(&position),
    ];
    for warning in about_tiles.into_iter().flatten() {
        warn(&file.name, &warning);
    }

    let report = PlaysReport {
        position: &position,
        typed: &typed,
        advice,
        ranking: settings.ranking,
        players: Some(Players {
            mover: &file.players()[mover],
            opponent: &file.players()[mover.other()],
        }),
    };
    Ok(report.write(out, settings.format, Some(Screen::stdout()))?)
}

/// Returns the engine for the record's language, and warns of what was ignored in its lines.
fn choose_engine<'a>(file: &GameFile, resources: &'a Resources) -> Result<&'a Engine> {
    for warning in file.warnings() {
        complain(warning);
    }
    let conditions = file.conditions();
    let engine = resources.engine(conditions.language())?;
    let is_built_in = resources.is_list_built_in();
    for ignored in conditions.ignored(&CONDITION_NAMES, &engine.rules, is_built_in) {
        warn(&file.name, &ignored.warning);
    }
    Ok(engine)
}

/// Replays every event, with a warning for each detail that the record has wrong.
fn replay<'a>(file: &GameFile, engine: &'a Engine, rack_size: usize) -> Result<Replay<'a>> {
    let mut replay = Replay::new(&engine.rules, &engine.lexicon, rack_size);
    for (line, event) in file.events(&engine.rules.alphabet)? {
        let place = file.name.at(line);
        let discrepancies = replay.apply(&event).map_err(|error| {
            anyhow!(
                "{place}: {}",
                warnings::about_replay_error(error, rack_size)
            )
        })?;
        for discrepancy in discrepancies {
            let warning = warnings::about_discrepancy(discrepancy, rack_size);
            complain(format!("{place}: warning: {warning}"));
        }
    }
    Ok(replay)
}

/// Describes the first turn whose board and rack have more of a tile than the set does.
fn first_surplus(replay: &Replay) -> Option<String> {
    (1..).zip(&replay.turns).find_map(|(number, turn)| {
        let surplus = warnings::about_surplus(&replay.position_before(turn))?;
        Some(format!("at turn {number}, {surplus}"))
    })
}

/// In an endgame the opponent is given all the unseen tiles. A rack with a tile too few would hand
/// that tile over, and the wrong result would be called proved.
fn check_endgame_rack(rack: Rack, replay: &Replay, name: &Name) -> Result<()> {
    ensure!(
        Seat::BOTH.iter().all(|&seat| replay.tiles_held[seat] > 0),
        "{name}: found a game that is over, expected one to go on with"
    );
    let found = rack.len();
    let held = replay.tiles_held[replay.to_move()];
    ensure!(
        found == held,
        "--rack: found {found} tile(s), expected the {held} that {name} leaves the mover"
    );
    Ok(())
}

fn warn(name: &Name, warning: &str) {
    complain(format!("{name}: warning: {warning}"));
}
