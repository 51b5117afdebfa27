//! `--game`: says what each turn of a recorded game lost against the best move.

use std::path::Path;

use anyhow::{Result, ensure};

use super::shared::analysis::Analysis;
use super::shared::move_lister::MoveLister;
use super::shared::record::Record;
use crate::output::{Format, Output, Terminal, progress};
use crate::scrabble::game::Seat;
use crate::scrabble::notation::game_file::GameFile;
use crate::scrabble::notation::stamp::Stamp;
use crate::scrabble::report::review::ReviewReport;
use crate::scrabble::resources::Resources;
use crate::scrabble::strategy::review::ReviewedTurn;
use crate::scrabble::tiles::Rack;

pub fn run(
    out: &mut Output,
    path: &Path,
    analysis: &Analysis,
    format: Format,
    resources: &Resources,
) -> Result<()> {
    let record = replay(
        GameFile::open(path, resources.charset())?,
        analysis,
        resources,
    )?;
    let report = review(&record, analysis, resources, progress::start_searches)?;
    Ok(report.write(out, format, Terminal::stdout())?)
}

/// Fails if there is nothing to review, and warns of turns that will not be judged.
pub fn replay<'a>(
    file: GameFile,
    analysis: &Analysis,
    resources: &'a Resources,
) -> Result<Record<'a>> {
    let record = Record::replay(file, analysis.rack_size, resources)?;
    if let Some(surplus) = record.first_surplus() {
        record.warn(&format!("{surplus}; such turns are not judged"));
    }
    ensure!(
        !record.replay.turns.is_empty(),
        "{}: found no move, expected a game; for a first move, add --rack TILES",
        record.file.name
    );
    Ok(record)
}

/// Judges each turn that can be judged. `before_searches` is first told how many those are.
pub fn review<'a>(
    record: &'a Record,
    analysis: &Analysis,
    resources: &'a Resources,
    before_searches: impl FnOnce(usize),
) -> Result<ReviewReport<'a>> {
    let replay = &record.replay;
    let turns = replay.turns.iter().map(|turn| ReviewedTurn {
        turn,
        position: replay.position_before(turn),
        judgement: None,
    });
    let mut turns: Vec<_> = turns.collect();

    let unjudged_seat = record.file.stamp().and_then(Stamp::unjudged_seat);
    let to_judge = turns
        .iter_mut()
        .filter(|it| Some(it.turn.seat) != unjudged_seat && it.turn.can_be_judged(&it.position));
    let to_judge: Vec<_> = to_judge.collect();
    // A record that shows no whole rack can be reviewed without leave values.
    if !to_judge.is_empty() {
        let lister = MoveLister::new(record.engine, analysis, resources)?;
        before_searches(to_judge.len());
        for reviewed in to_judge {
            reviewed.judgement = lister.judge(reviewed.turn, &reviewed.position);
        }
    }
    Ok(ReviewReport {
        players: record.file.players(),
        turns,
        unjudged_seat,
        ranking: analysis.ranking,
        final_scores: replay.scores(),
        is_finished: replay.is_over(),
        final_position: replay.position(Seat::First, Rack::default()),
        list: resources.list_name(),
    })
}
