//! `--game FOLDER`: reviews every game in a folder, and goes on past a bad record.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use super::review;
use super::shared::analysis::Analysis;
use super::shared::game_folder::open_records;
use crate::output::{Format, Output, Terminal, complain, progress};
use crate::scrabble::report::folder::FolderReport;
use crate::scrabble::resources::Resources;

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
        match file.and_then(|file| review::replay(file, analysis, resources)) {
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
