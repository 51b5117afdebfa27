//! `--positions`: lists the best moves for each line of a file of CGP, on all threads.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::Result;

use super::shared::given_position::{GivenPosition, Warner};
use super::shared::line_by_line::{self, Reply};
use super::shared::move_lister::{MoveLister, MoveSettings};
use crate::input::Input;
use crate::name::Name;
use crate::output::{Output, progress};
use crate::scrabble::notation::cgp::MoversRack;
use crate::scrabble::resources::Resources;
use crate::scrabble::strategy::Ranking;

/// The bytes of positions that a thread takes at a time: a few milliseconds' work. With less, the
/// threads lose several per cent of their time in handing batches over.
const BATCH_BYTES: usize = 8 << 10;

/// The same where any position may take seconds, so that answers do not wait long to be printed.
const BATCH_BYTES_WITH_SEARCHES: usize = 2 << 10;

/// With more moves than this in each answer, a thread takes one position at a time, to save memory.
const MAX_MOVES_FOR_BATCHES: usize = 100;

pub fn run(
    out: &mut Output,
    path: &Path,
    settings: MoveSettings,
    resources: Resources,
) -> Result<ExitCode> {
    let charset = resources.charset();
    let job = Job {
        file: Name::of(path),
        settings,
        resources,
        cores: Mutex::new(()),
    };
    if job.settings.analysis.ranking == Ranking::Win {
        // Every position is a search on all the threads.
        let input = Input::open(path, charset)?.chunk_size(line_by_line::SMALL_BATCH_BYTES);
        progress::start_searching_lines(path);
        return line_by_line::answer_serially(out, input, |reply, number, line| {
            job.answer(reply, number, line)
        });
    }

    let batch_bytes = match job.settings.count {
        count if count > MAX_MOVES_FOR_BATCHES => line_by_line::SMALL_BATCH_BYTES,
        _ if job.settings.analysis.searches_endgames() => BATCH_BYTES_WITH_SEARCHES,
        _ => BATCH_BYTES,
    };
    progress::start_reading(&[path]);
    let input = Input::open(path, charset)?.chunk_size(batch_bytes);
    line_by_line::answer_each(out, input, move |(), reply, number, line| {
        job.answer(reply, number, line)
    })
}

/// What the threads share.
struct Job {
    file: Name,
    settings: MoveSettings,
    resources: Resources,
    /// `--seconds` promises each endgame that much time on all the cores, so the threads of this
    /// mode take turns to search. That also keeps the memory to that of one search.
    cores: Mutex<()>,
}

impl Job {
    fn answer(&self, reply: &mut Reply, number: u64, line: &str) -> Result<()> {
        let settings = &self.settings;
        let mut warner = Warner {
            location_of_row: &|_| self.file.at(number),
            sink: &mut |warning| reply.warn(warning),
        };
        let given = GivenPosition::from_cgp(
            line,
            MoversRack::Required,
            &settings.analysis,
            &self.resources,
            &mut warner,
        )?;
        let position = given.position_for(&settings.analysis)?;
        let lister = MoveLister::new(given.engine, &settings.analysis, &self.resources)?;
        let turn_on_cores = lister
            .will_search_endgame(&position)
            .then(|| self.cores.lock());
        let report = lister.report(&position, &given.typed, None, settings, &mut warner)?;
        drop(turn_on_cores);
        Ok(report.write(&mut reply.text, settings.listing.format, None)?)
    }
}
