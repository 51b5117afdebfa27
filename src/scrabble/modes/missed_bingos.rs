//! Finds the bingos that were missed in recorded games, for `--quiz` with `--game`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::review;
use super::shared::analysis::Analysis;
use super::shared::game_folder::{is_folder, open_records};
use crate::output::complain;
use crate::scrabble::notation::game_file::GameFile;
use crate::scrabble::notation::stamp::Opponent;
use crate::scrabble::resources::Resources;
use crate::scrabble::strategy::review::ReviewedTurn;
use crate::scrabble::strategy::{MoveFilter, by_score};
use crate::scrabble::tiles::Word;

/// A game or a folder of them, and how their turns are judged.
pub struct Games {
    pub path: PathBuf,
    pub analysis: Analysis,
}

type IsWanted<'a> = &'a (dyn Fn(Word) -> bool + Sync);

/// For each turn that missed a bingo, the word of its best one that `is_wanted`. As in a review, a
/// bad record in a folder is reported, and shows only in the exit status.
pub fn find(
    games: &Games,
    is_wanted: IsWanted,
    resources: &Resources,
) -> Result<(Vec<Word>, ExitCode)> {
    let in_file = |file| in_game(file, is_wanted, &games.analysis, resources);
    let mut status = ExitCode::SUCCESS;
    if !is_folder(&games.path) {
        let file = GameFile::open(&games.path, resources.charset())?;
        return Ok((in_file(file)?, status));
    }
    let mut words = Vec::new();
    for file in open_records(&games.path, resources.charset())? {
        match file.and_then(in_file) {
            Ok(found) => words.extend(found),
            Err(error) => {
                status = ExitCode::FAILURE;
                complain(error);
            }
        }
    }
    Ok((words, status))
}

fn in_game(
    file: GameFile,
    is_wanted: IsWanted,
    analysis: &Analysis,
    resources: &Resources,
) -> Result<Vec<Word>> {
    let record = review::replay(file, analysis, resources)?;
    let [found, expected] = [&record.engine.rules, &resources.rules].map(|it| &it.language);
    ensure!(
        found == expected,
        "{}: found a game in {found}, expected {expected} as in the quiz; add --rules {found}",
        record.file.name
    );
    let turns = review::review(&record, analysis, resources, |_| ())?.turns;
    if turns.iter().all(|it| it.judgement.is_none()) {
        record.warn("found no whole rack, so no bingo can be seen to be missed");
    }

    let has_program = record.file.stamp().is_some_and(|it| it.opponent.is_some());
    let is_by_program = |it: &ReviewedTurn| has_program && it.turn.seat == Opponent::SEAT;
    let turns = turns.iter().filter(|it| !is_by_program(it));
    Ok(turns.filter_map(|it| best_missed(it, is_wanted)).collect())
}

/// The very best bingo may have eight letters where the quiz asks for seven.
fn best_missed(reviewed: &ReviewedTurn, is_wanted: IsWanted) -> Option<Word> {
    if !reviewed.judgement.as_ref()?.misses_bingo(reviewed.turn) {
        return None;
    }
    let filter = MoveFilter {
        word: Some(is_wanted),
        ..MoveFilter::ALL
    };
    let plays = by_score(&reviewed.position, filter);
    let best = plays.iter().find(|it| it.mv.is_bingo())?;
    Some(best.mv.play()?.word)
}
