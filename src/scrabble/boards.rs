//! Answers boards and positions with plays.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result, bail};

use super::answers::{self, Reply};
use super::game::{Position, Setup};
use super::notation::board_file::BoardFile;
use super::notation::cgp;
use super::notation::rack::TypedRack;
use super::report::plays::PlaysReport;
use super::report::warnings;
use super::settings::Settings;
use super::shelf::{Kit, Shelf, Unplayable};
use super::strategy::{self, Advice, Coach, EndgameSolver, MoveFilter};
use super::tiles::Rules;
use crate::cli::refuse;
use crate::input::Input;
use crate::output::{Output, Screen};

pub const NO_RACK: &str = "--board needs the tiles to play: add --rack TILES";

pub struct BoardSolver {
    pub settings: Settings,
    pub shelf: Shelf,
}

/// A position as it was read.
struct Question<'a> {
    kit: &'a Kit,
    /// The kit's, but for the numbers that the position itself sets.
    rules: Cow<'a, Rules>,
    setup: Setup,
    typed: TypedRack,
}

impl BoardSolver {
    pub fn answer_board(
        &self,
        out: &mut Output,
        file: &BoardFile,
        tiles: Option<&str>,
    ) -> Result<()> {
        let mut reply = Reply::default();
        let question = self.read_board(file, tiles, &mut reply)?;
        let answered = self.answer(
            &question,
            &mut reply,
            |row| file.place(row),
            10,
            Some(Screen::stdout()),
        );
        reply
            .deliver(out, &mut Default::default())
            .and(answered.with_context(|| file.name.clone()))
    }

    pub fn answer_positions(self, out: &mut Output, input: Input) -> Result<ExitCode> {
        let (file, is_short) = (
            input.name().clone(),
            self.settings.top.is_none_or(|top| top <= 100),
        );
        let input = input.chunk_size(if is_short {
            answers::POSITIONS
        } else {
            answers::ONE_AT_A_TIME
        });
        answers::each_line(out, input, move |(), reply, number, line| {
            let question = self.read_cgp(line, None, || file.at(number), reply)?;
            self.answer(&question, reply, |_| file.at(number), 1, None)
        })
    }

    fn read_board(
        &self,
        file: &BoardFile,
        tiles: Option<&str>,
        reply: &mut Reply,
    ) -> Result<Question<'_>> {
        if let Some(line) = file.cgp() {
            let question = self.read_cgp(line, tiles, || file.place(0), reply);
            return question.map_err(|fault| {
                if fault.is::<Unplayable>() {
                    fault
                } else {
                    fault.context(file.place(0))
                }
            });
        }
        let Some(tiles) = tiles else {
            return refuse(NO_RACK);
        };
        let alphabet = &self.shelf.rules.alphabet;
        let typed = TypedRack::parse(tiles, self.settings.rack_size, alphabet).context("--rack")?;
        let setup = Setup {
            board: file.board(alphabet)?,
            racks: [typed.rack, Default::default()],
            ..Setup::default()
        };
        if file.drawing_count > 1 {
            reply.warn(format!(
                "{}: warning: took this, the last of {} boards",
                file.place(0),
                file.drawing_count
            ));
        }
        let kit = self.shelf.kit(None)?;
        Ok(Question {
            kit,
            rules: Cow::Borrowed(&kit.rules),
            setup,
            typed,
        })
    }

    /// `tiles` stand in for the position's own rack.
    fn read_cgp(
        &self,
        line: &str,
        tiles: Option<&str>,
        place: impl Fn() -> String,
        reply: &mut Reply,
    ) -> Result<Question<'_>> {
        let operations = cgp::parse_conditions(line)?;
        let kit = self.shelf.kit(operations.language())?;
        let (setup, typed) = cgp::parse(line, tiles, self.settings.rack_size, &kit.rules.alphabet)?;
        let is_built_in = self.shelf.is_built_in();
        for super::notation::conditions::Ignored { name, warning } in
            operations.ignored(&cgp::CONDITION_NAMES, &kit.rules, is_built_in)
        {
            reply.warn_once(name, format!("{}: warning: {warning}", place()));
        }
        Ok(Question {
            kit,
            rules: operations.apply_to(&kit.rules),
            setup,
            typed,
        })
    }

    /// With a `screen`, the board is drawn too. `place` says where a row of it is written.
    fn answer(
        &self,
        question: &Question,
        reply: &mut Reply,
        place: impl Fn(usize) -> String,
        usual_top: usize,
        screen: Option<Screen>,
    ) -> Result<()> {
        let position = Position::new(
            question.setup.clone(),
            &question.rules,
            &question.kit.lexicon,
        );
        for warnings::BoardWarning {
            row,
            message: doubt,
        } in warnings::about_board(&position)
        {
            reply.warn(format!("{}: warning: {doubt}", place(row)));
        }
        let advice = self.advise(&position, question.kit, usual_top)?;
        // Ranking by equity has refused such a position. By score it can still be answered.
        if let Some(surplus) = warnings::about_surplus(&position) {
            reply.warn_once("surplus", format!("{}: warning: {surplus}", place(0)));
        }
        let answer = PlaysReport {
            position: &position,
            typed: &question.typed,
            advice,
            ranking: if question.kit.leaves.is_some() {
                super::strategy::Ranking::Equity
            } else {
                super::strategy::Ranking::Score
            },
            players: None,
        };
        Ok(answer.write(&mut reply.text, self.settings.format, screen)?)
    }

    pub fn advise(&self, position: &Position, kit: &Kit, usual_top: usize) -> Result<Advice> {
        let Settings {
            pattern,
            through,
            top,
            ..
        } = &self.settings;
        let wanted = |word| self.settings.wants(word, &position.rules.alphabet);
        let wish = MoveFilter {
            count: top.unwrap_or(usual_top),
            word: pattern.as_ref().map(|_| &wanted as _),
            through: *through,
        };
        let Some(coach) = self.coach(kit) else {
            return Ok(Advice {
                moves: strategy::by_score(position, wish),
                ..Advice::default()
            });
        };
        if let Some(surplus) = warnings::about_surplus(position) {
            bail!(surplus);
        }
        Ok(coach.advise(position, wish, None))
    }

    /// None where moves are ranked by score.
    pub fn coach<'a>(&self, kit: &'a Kit) -> Option<Coach<'a>> {
        let Settings {
            time, rack_size, ..
        } = self.settings;
        let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let threads =
            NonZeroUsize::new(rayon::current_num_threads()).map_or(cores, |n| n.min(cores));
        kit.leaves.as_ref().map(|leaves| Coach {
            leaves,
            endgame_solver: EndgameSolver { time, threads },
            rack_size,
        })
    }
}
