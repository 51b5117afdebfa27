//! `--board`: lists the best moves on one board, and draws the board with the best play on it.

use std::path::Path;

use anyhow::{Context, Result};

use super::shared::given_position::{GivenPosition, NO_RACK, Warner};
use super::shared::move_lister::{MoveLister, MoveSettings};
use crate::cli::refuse;
use crate::input::Input;
use crate::output::{Output, Terminal, progress, warn};
use crate::scrabble::notation::board_file::BoardFile;
use crate::scrabble::notation::cgp::MoversRack;
use crate::scrabble::resources::Resources;

/// `tiles` is the rack from the command line. Only a board in CGP can do without it.
pub fn run(
    out: &mut Output,
    path: &Path,
    tiles: Option<&str>,
    settings: &MoveSettings,
    resources: &Resources,
) -> Result<()> {
    let file = match Input::open(path, resources.charset()).and_then(BoardFile::read) {
        Ok(file) => file,
        // Wrong usage is reported before a bad file, and with its own exit status.
        Err(error) if tiles.is_none() => return refuse(format!("{NO_RACK}; {error:#}")),
        Err(error) => return Err(error),
    };
    let mut warner = Warner {
        location_of_row: &|row| file.place(row),
        sink: &mut warn,
    };
    let rack = tiles.map_or(MoversRack::Required, MoversRack::Given);
    let given = GivenPosition::from_file(&file, rack, &settings.analysis, resources, &mut warner)?;

    let position = given.position_for(&settings.analysis)?;
    let lister = MoveLister::new(given.engine, &settings.analysis, resources)?;
    progress::start_searches(1);
    let report = lister
        .report(&position, &given.typed, None, settings, &mut warner)
        .with_context(|| file.name.clone())?;
    Ok(report.write(out, settings.listing.format, Some(Terminal::stdout()))?)
}
