//! Reads the position that the user asks about, from a board file or a line of CGP, and points out
//! what is doubtful in it.

use std::borrow::Cow;

use anyhow::Result;

use super::analysis::Analysis;
use crate::cli::refuse;
use crate::name::Location;
use crate::scrabble::game::{Position, Setup};
use crate::scrabble::notation::board_file::BoardFile;
use crate::scrabble::notation::cgp::{self, MoversRack};
use crate::scrabble::notation::rack::TypedRack;
use crate::scrabble::report::warnings;
use crate::scrabble::resources::{Engine, EngineError, Resources};
use crate::scrabble::strategy::Ranking;
use crate::scrabble::tiles::{Rack, Rules};
use crate::warning::Warning;

pub const NO_RACK: &str = "--board needs the tiles to play: add --rack TILES";

/// A position as it was read, with the engine that is to answer it.
pub struct GivenPosition<'a> {
    pub engine: &'a Engine,
    /// The engine's rules, with any numbers that the position sets for itself.
    rules: Cow<'a, Rules>,
    setup: Setup,
    pub typed: TypedRack,
    /// Whether we saved the position, under the rules that are in use.
    pub is_own: bool,
}

/// Gives the warnings about one position.
pub struct Warner<'a> {
    /// The file, and if possible the line, in which a row of the board is written.
    pub location_of_row: &'a dyn Fn(usize) -> Location,
    /// This is `output::warn`, unless the warnings must wait for the answers to earlier lines.
    pub sink: &'a mut dyn FnMut(Warning),
}

impl<'a> GivenPosition<'a> {
    /// Reads the board of a file, in any of its forms.
    pub fn from_file(
        file: &BoardFile,
        rack: MoversRack,
        analysis: &Analysis,
        resources: &'a Resources,
        warner: &mut Warner,
    ) -> Result<Self> {
        let Some(line) = file.cgp() else {
            return Self::from_board(file, rack, analysis, resources, warner);
        };
        match Self::from_cgp(line, rack, analysis, resources, warner) {
            Err(error) if !error.is::<EngineError>() => Err(error.context(file.place(0))),
            result => result,
        }
    }

    /// Reads a typed or drawn board, which has no rack of its own.
    fn from_board(
        file: &BoardFile,
        rack: MoversRack,
        analysis: &Analysis,
        resources: &'a Resources,
        warner: &mut Warner,
    ) -> Result<Self> {
        let alphabet = &resources.rules.alphabet;
        if matches!(rack, MoversRack::Required) {
            return refuse(NO_RACK);
        }
        let typed = rack.parse("", analysis.rack_size, alphabet)?;
        let setup = Setup {
            board: file.board(alphabet)?,
            racks: [typed.rack, Rack::default()],
            scores: analysis.scores.unwrap_or_default(),
            ..Setup::default()
        };
        let is_under_way = setup.board.tiles().next().is_some();
        if analysis.ranking == Ranking::Win && analysis.scores.is_none() && is_under_way {
            warner.warn(
                0,
                "a board has no scores, so they are taken as level; add --scores MINE,THEIRS",
            );
        }
        if file.drawing_count > 1 {
            let count = file.drawing_count;
            warner.warn(0, &format!("took this, the last of {count} boards"));
        }
        let engine = resources.engine()?;
        Ok(Self {
            engine,
            rules: Cow::Borrowed(&engine.rules),
            setup,
            typed,
            is_own: false,
        })
    }

    pub fn from_cgp(
        line: &str,
        rack: MoversRack,
        analysis: &Analysis,
        resources: &'a Resources,
        warner: &mut Warner,
    ) -> Result<Self> {
        let conditions = cgp::parse_conditions(line)?;
        let engine = resources.engine_for(&conditions)?;
        let stamp = conditions.stamp.as_ref();
        let other_rules = stamp.and_then(|stamp| stamp.about_other_rules(&engine.rules));
        if let Some(warning) = &other_rules {
            warner.warn_once("rules", warning);
        }
        let (mut setup, typed) =
            cgp::parse(line, rack, analysis.rack_size, &engine.rules.alphabet)?;
        setup.scores = analysis.scores.unwrap_or(setup.scores);
        let is_built_in = resources.is_list_built_in();
        for ignored in conditions.ignored(&cgp::CONDITION_NAMES, &engine.rules, is_built_in) {
            warner.warn_once(ignored.name, &ignored.warning);
        }
        Ok(Self {
            engine,
            rules: conditions.apply_to(&engine.rules),
            setup,
            typed,
            is_own: stamp.is_some() && other_rules.is_none(),
        })
    }

    /// The position to rank moves in, with what the user knows of the other rack.
    pub fn position_for(&self, analysis: &Analysis) -> Result<Position<'_>> {
        let mut position = self.position();
        position.show(analysis.other_rack(&position)?);
        if analysis.ranking == Ranking::Win {
            analysis.hint_at_other_rack(&position);
        }
        Ok(position)
    }

    pub fn position(&self) -> Position<'_> {
        Position::new(self.setup.clone(), &self.rules, self.engine.lexicon())
    }
}

impl Warner<'_> {
    /// Warns of the words that are not in the list, and of tiles that are not connected.
    pub fn check_board(&mut self, position: &Position) {
        for warning in warnings::about_board(position) {
            self.warn(warning.row, &warning.message);
        }
    }

    /// Warns if there is more of a tile than the set has.
    pub fn check_surplus(&mut self, position: &Position) {
        if let Some(surplus) = warnings::about_surplus(position) {
            self.warn_once("surplus", &surplus);
        }
    }

    fn warn(&mut self, row: usize, problem: &str) {
        (self.sink)(Warning::at((self.location_of_row)(row), problem));
    }

    /// Of the positions of a run, only the first gets a warning on `topic`.
    pub fn warn_once(&mut self, topic: &str, problem: &str) {
        (self.sink)(Warning::at((self.location_of_row)(0), problem).once_for(topic));
    }
}
