//! Replays the record of a game for `--game`, and points out what is doubtful in it.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use crate::input::excerpt;
use crate::output::warn;
use crate::scrabble::game::{Replay, Transcript};
use crate::scrabble::notation::game_file::{CONDITION_NAMES, GameFile, Header};
use crate::scrabble::notation::stamp::Stamp;
use crate::scrabble::report::{counted, warnings};
use crate::scrabble::resources::{Engine, Resources};
use crate::scrabble::strategy::Level;
use crate::warning::Warning;

/// A record that has been replayed to its end.
pub struct Record<'a> {
    pub file: GameFile,
    /// The engine for the record's language.
    pub engine: &'a Engine,
    pub replay: Replay<'a>,
    /// Whether the record names other rules than those in use, or has figures that they refute.
    pub is_at_odds: bool,
    /// The number of the line that each turn is on.
    turn_lines: Vec<u64>,
}

impl<'a> Record<'a> {
    pub fn open(path: &Path, rack_size: usize, resources: &'a Resources) -> Result<Self> {
        let file = GameFile::open(path, resources.charset())?;
        Self::replay(file, rack_size, resources)
    }

    pub fn replay(file: GameFile, rack_size: usize, resources: &'a Resources) -> Result<Self> {
        file.warnings().iter().cloned().for_each(warn);
        let engine = resources.engine_for(file.conditions());
        let engine = engine.with_context(|| file.name.clone())?;
        let lexicon = engine.lexicon_at(file.stamp().and_then(Stamp::level));
        let mut record = Self {
            file,
            engine,
            replay: Replay::new(&engine.rules, lexicon, rack_size),
            is_at_odds: false,
            turn_lines: Vec::new(),
        };
        let stamp = record.file.stamp();
        if let Some(mismatch) = stamp.and_then(|it| it.about_other_rules(&engine.rules)) {
            record.warn(&mismatch);
            record.is_at_odds = true;
        }
        let is_built_in = resources.is_list_built_in();
        let conditions = record.file.conditions();
        for ignored in conditions.ignored(&CONDITION_NAMES, &engine.rules, is_built_in) {
            // All the games of a club name the same lexicon, which is worth saying only once.
            warn(Warning::at(&record.file.name, &ignored.warning).once_for(&ignored.warning));
        }
        record.apply_events()?;
        Ok(record)
    }

    /// The header with which to save the record again. If we saved it with another word list than
    /// that in use, there is a warning.
    pub fn header(&self, resources: &Resources) -> Header {
        let stamp = Stamp {
            opponent: self.file.stamp().and_then(|old| old.opponent),
            ..Stamp::new(&self.engine.rules, resources.list_name())
        };
        // A `#lexicon` beside the built-in list has had its own warning.
        let is_told = resources.is_list_built_in() && self.file.conditions().names_lexicon();
        if let Some(old) = self
            .file
            .stamp()
            .filter(|old| old.words != stamp.words && !is_told)
        {
            let [old, new] = [old, &stamp].map(|it| excerpt(&it.words));
            self.warn(&format!(
                "the word list was {old}, and is now {new}; --words names one"
            ));
        }
        self.file.header(stamp)
    }

    /// Applies every event, with a warning for each detail that the record has wrong.
    fn apply_events(&mut self) -> Result<()> {
        let rack_size = self.replay.rack_size;
        for (line, event) in self.file.events(&self.engine.rules.alphabet)? {
            let place = self.file.name.at(line);
            let discrepancies = self.replay.apply(&event).map_err(|error| {
                let problem = warnings::about_replay_error(error, rack_size);
                anyhow!("{place}: {problem}")
            })?;
            self.is_at_odds |= !discrepancies.is_empty();
            for discrepancy in discrepancies {
                let problem = warnings::about_discrepancy(discrepancy, rack_size);
                warn(Warning::at(place.clone(), problem));
            }
            if self.replay.turns.len() > self.turn_lines.len() {
                self.turn_lines.push(line);
            }
        }
        Ok(())
    }

    /// The index of the turn that `--turn` calls `number`.
    pub fn index_of_turn(&self, number: usize) -> Result<usize> {
        let count = self.replay.turns.len();
        ensure!(
            (1..=count).contains(&number),
            "--turn: found {number}, but {} has {}",
            self.file.name,
            counted(count, "turn")
        );
        Ok(number - 1)
    }

    /// The same game in a form that can be changed, which is to go on at `level` if at any.
    pub fn transcript(&self, level: Option<Level>) -> Result<Transcript<'a>> {
        let lexicon = self.engine.lexicon_at(level);
        let start = Replay::new(&self.engine.rules, lexicon, self.replay.rack_size);
        self.file.transcript(start)
    }

    /// What the record's notes say between the turn at `index` and the next.
    pub fn note(&self, index: usize) -> Option<String> {
        let start = *self.turn_lines.get(index)?;
        let end = self.turn_lines.get(index + 1).copied().unwrap_or(u64::MAX);
        self.file.note_within(start..end)
    }

    /// Describes the first turn whose board and rack have more of a tile than the set does.
    pub fn first_surplus(&self) -> Option<String> {
        (1..).zip(&self.replay.turns).find_map(|(number, turn)| {
            let surplus = warnings::about_surplus(&self.replay.position_before(turn))?;
            Some(format!("at turn {number}, {surplus}"))
        })
    }

    pub fn warn(&self, problem: &str) {
        warn(Warning::at(&self.file.name, problem));
    }
}
