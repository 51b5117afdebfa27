//! Finds the best words for racks. This is the plain command, `wordgames scrabble file`, and
//! `--rack` without a board.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Error, Result, anyhow, ensure};

use super::shared::line_by_line;
use super::shared::listing::Listing;
use crate::input::Input;
use crate::name::Name;
use crate::output::{Output, progress};
use crate::scrabble::anagram::{RackSearch, Selection, exhaustive};
use crate::scrabble::notation::rack::TypedRack;
use crate::scrabble::report::words::WordsReport;
use crate::scrabble::resources::Resources;
use crate::scrabble::tiles::{Rules, STANDARD_RACK_SIZE};
use crate::scrabble::words::{AnagramIndex, WordMap};

/// The bytes of racks that a thread takes at a time, where each is quick: a few milliseconds' work.
const QUICK_BATCH_BYTES: usize = 32 << 10;

pub struct RackSettings {
    pub rack_size: usize,
    /// Whether a rack's words are found by trying every permutation.
    pub is_exhaustive: bool,
    pub listing: Listing,
}

/// Answers each line of a file.
pub fn answer_file(
    out: &mut Output,
    path: &Path,
    settings: RackSettings,
    resources: Resources,
) -> Result<ExitCode> {
    ensure!(
        !resources.is_list(path),
        "{}: is both the racks and the word list; name another with --words, or add --built-in",
        Name::of(path)
    );
    let is_quick = !settings.is_exhaustive
        && settings.listing.top.is_none()
        && settings.rack_size <= STANDARD_RACK_SIZE;
    let batch_bytes = if is_quick {
        QUICK_BATCH_BYTES
    } else {
        line_by_line::SMALL_BATCH_BYTES
    };
    let charset = resources.charset();
    let solver = RackSolver::new(settings, resources)?;

    progress::start_reading(&[path]);
    let input = Input::open(path, charset).map_err(|error| suggest_flag(error, path))?;
    let input = input.chunk_size(batch_bytes);
    line_by_line::answer_each(out, input, move |search, reply, _, line| {
        let typed = TypedRack::parse(line, solver.settings.rack_size, &solver.rules.alphabet)?;
        solver.answer(&mut reply.text, search, &typed)
    })
}

/// `scrabble retains` looks for a file of that name, which is seldom what was meant.
fn suggest_flag(error: Error, path: &Path) -> Error {
    let name = path.to_string_lossy();
    let is_tile = |character: char| character.is_alphabetic() || character == '?';
    if path.exists() || !name.chars().all(is_tile) {
        error
    } else if name.eq_ignore_ascii_case("play") {
        anyhow!("{error:#}; for a game against the program, use --play")
    } else {
        anyhow!("{error:#}; for a rack, put --rack before it")
    }
}

/// Answers one rack from the command line.
pub fn answer_one(
    out: &mut Output,
    tiles: &str,
    settings: RackSettings,
    resources: Resources,
) -> Result<()> {
    let alphabet = &resources.rules.alphabet;
    let typed = TypedRack::parse(tiles, settings.rack_size, alphabet).context("--rack")?;
    let solver = RackSolver::new(settings, resources)?;
    solver.answer(out, &mut RackSearch::default(), &typed)
}

/// The words, prepared for one of the two searches. All threads share it.
struct RackSolver {
    rules: Rules,
    settings: RackSettings,
    method: Method,
}

enum Method {
    Indexed(Box<AnagramIndex>),
    Exhaustive(WordMap),
}

impl RackSolver {
    fn new(settings: RackSettings, resources: Resources) -> Result<Self> {
        let valid = resources.words(&resources.rules, settings.rack_size)?;
        let mut list = resources.words_to_offer(valid, settings.rack_size);
        let rules = resources.rules;
        list.retain(|word| settings.listing.accepts(word, &rules.alphabet));
        let method = if settings.is_exhaustive {
            Method::Exhaustive(WordMap::new(list, &rules))
        } else {
            Method::Indexed(Box::new(AnagramIndex::new(
                list.words(),
                rules.alphabet.all(),
            )))
        };
        Ok(Self {
            rules,
            settings,
            method,
        })
    }

    fn answer(
        &self,
        out: &mut impl Write,
        search: &mut RackSearch,
        typed: &TypedRack,
    ) -> Result<()> {
        let selection = self
            .settings
            .listing
            .top
            .map_or(Selection::Best, Selection::Top);
        let found = match &self.method {
            Method::Indexed(index) => search.search(index, &self.rules, typed.rack, selection),
            Method::Exhaustive(words) => exhaustive::search(words, &self.rules, typed.rack),
        };
        let report = WordsReport {
            alphabet: &self.rules.alphabet,
            typed,
            words: &selection.apply(found),
            selection,
        };
        Ok(report.write(out, self.settings.listing.format)?)
    }
}
