//! `--game FOLDER`: reviews every game in a folder, and goes on past a bad record.

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::review;
use super::shared::analysis::Analysis;
use super::shared::record::Record;
use crate::input::Charset;
use crate::input::folder::{file_id, walk};
use crate::name::{Name, and_more};
use crate::output::{Format, Output, Terminal, complain, progress, warn};
use crate::scrabble::notation::game_file::GameFile;
use crate::scrabble::report::folder::FolderReport;
use crate::scrabble::resources::Resources;
use crate::warning::Warning;

pub fn run(
    out: &mut Output,
    folder: &Path,
    analysis: &Analysis,
    format: Format,
    resources: &Resources,
) -> Result<ExitCode> {
    let files = open_records(folder, resources.charset())?;
    // A bar that ran while the files were read would count their bytes as games.
    progress::start_counting(files.len() as u64);

    let mut totals = FolderReport::new(analysis.ranking, resources.list_name());
    let mut status = ExitCode::SUCCESS;
    for file in files {
        match file.and_then(|file| replay(file, analysis, resources)) {
            Ok(record) => {
                let report = review::review(&record, analysis, resources, |_| ())?;
                report.write_turns_of_file(out, format, &record.file.name)?;
                if !format.is_text() {
                    // JSON is streamed. Text has nothing yet, and a flush would end the bar.
                    out.flush()?;
                }
                totals.add(&report, &record.file.name);
            }
            Err(error) => {
                status = ExitCode::FAILURE;
                complain(error);
            }
        }
        progress::advance(1);
    }
    totals.write(out, format, Terminal::stdout())?;
    Ok(status)
}

fn replay<'a>(file: GameFile, analysis: &Analysis, resources: &'a Resources) -> Result<Record<'a>> {
    let record = Record::replay(file, analysis.rack_size, resources)?;
    review::check(&record)?;
    Ok(record)
}

/// Opens each `.gcg`, and each other file that starts with a move. The rest get one warning.
fn open_records(folder: &Path, charset: Charset) -> Result<Vec<Result<GameFile>>> {
    let mut records = Vec::new();
    let mut skipped = Vec::new();
    let mut seen = HashSet::new();
    for path in walk(folder)? {
        // A link may lead to a game that has been counted already.
        if file_id(&path).is_some_and(|id| !seen.insert(id)) {
            continue;
        }
        let is_gcg = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("gcg"));
        let file = GameFile::open(&path, charset);
        if is_gcg || file.as_ref().is_ok_and(GameFile::starts_with_move) {
            records.push(file);
        } else {
            skipped.push(path);
        }
    }
    if let [first, others @ ..] = skipped.as_slice() {
        let others = and_more(others.len());
        let problem = format!("skipped this file{others}; a game is a .gcg or starts with a move");
        warn(Warning::at(&Name::of(first), problem));
    }
    let name = Name::of(folder);
    ensure!(
        !records.is_empty(),
        "{name}: found no game, expected files such as club.gcg"
    );
    Ok(records)
}
