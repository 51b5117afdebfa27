//! Answers boards and positions with plays.

use std::borrow::Cow;
use std::process::ExitCode;

use anyhow::Result;

use super::answers;
use super::game::{Play, Position, Setup};
use super::notation::rack::TypedRack;
use super::notation::{cgp, grid};
use super::report::{drawing, plays};
use super::settings::Settings;
use super::strategy::ranking;
use super::tiles::Rules;
use super::words::Lexicon;
use crate::input::Input;
use crate::output::{Format, Output, Screen, complain};

pub struct BoardSolver {
    pub settings: Settings,
    pub lexicon: Lexicon,
}

impl BoardSolver {
    pub fn answer_board(&self, out: &mut Output, input: Input, typed: &TypedRack) -> Result<()> {
        let (Settings { rules, format, .. }, file) = (&self.settings, input.name().clone());
        let (board, lines) = grid::read(input, &rules.alphabet)?;
        let setup = Setup { board, racks: [typed.rack, Default::default()], ..Setup::default() };
        let position = Position::new(setup, rules, &self.lexicon);
        for (row, doubt) in plays::doubts(&position) {
            complain(format!("{}: warning: {doubt}", file.at(lines[row])));
        }
        let best = self.best(&position, 10);
        if *format == Format::Text {
            drawing::draw(out, &position, best.first().copied(), Screen::stdout())?;
        }
        Ok(plays::answer(out, *format, &rules.alphabet, typed, &best)?)
    }

    pub fn answer_positions(self, out: &mut Output, input: Input) -> Result<ExitCode> {
        let (file, is_short) =
            (input.name().clone(), self.settings.top.is_none_or(|top| top <= 100));
        let input =
            input.chunk_size(if is_short { answers::POSITIONS } else { answers::ONE_AT_A_TIME });
        answers::each_line(out, input, move |(), reply, number, line| {
            let Settings { rules, rack_size, format, words, .. } = &self.settings;
            let (setup, typed, operations) = cgp::parse(line, *rack_size, &rules.alphabet)?;
            for (name, warning) in operations.ignored(rules, words.is_none()) {
                reply.warn_once(name, format!("{}: warning: {warning}", file.at(number)));
            }
            let with_bonus = |bonus| Cow::Owned(Rules { bonus, ..rules.clone() });
            let rules = operations.bonus.map_or(Cow::Borrowed(rules), with_bonus);
            let position = Position::new(setup, &rules, &self.lexicon);
            for (_, doubt) in plays::doubts(&position) {
                reply.warn(format!("{}: warning: {doubt}", file.at(number)));
            }
            Ok(plays::answer(
                &mut reply.text,
                *format,
                &rules.alphabet,
                &typed,
                &self.best(&position, 1),
            )?)
        })
    }

    fn best(&self, position: &Position, usual_top: usize) -> Vec<Play> {
        let wanted = |word| self.settings.wants(word, &position.rules.alphabet);
        ranking::best(position, wanted, self.settings.top.unwrap_or(usual_top))
    }
}
