//! Answers a recorded game: with its review, or with the best moves to go on with.

use anyhow::{Context, Result, anyhow, ensure};

use super::boards::BoardSolver;
use super::game::{Position, RecordedTurn, Replay, Seat};
use super::notation::game_file::{CONDITION_NAMES, GameFile};
use super::notation::rack::TypedRack;
use super::report::plays::PlaysReport;
use super::report::review::ReviewReport;
use super::report::warnings;
use super::shelf::Kit;
use super::strategy::review::{Judgement, ReviewedTurn};
use super::tiles::Rack;
use crate::output::{Output, Screen, complain, progress};

impl BoardSolver {
    pub fn answer_game(
        &self,
        out: &mut Output,
        file: &GameFile,
        tiles: Option<&str>,
    ) -> Result<()> {
        file.warnings().iter().for_each(complain);
        let operations = file.conditions();
        let kit = self.shelf.kit(operations.language())?;
        for ignored in operations.ignored(&CONDITION_NAMES, &kit.rules, self.shelf.is_built_in()) {
            complain(format!("{}: warning: {}", file.name, ignored.warning));
        }
        let replay = self.replay(file, kit)?;
        warn_of_surplus(file, &replay, tiles.is_none());
        match tiles {
            Some(tiles) => self.go_on(out, file, kit, &replay, tiles),
            None => self.review(out, file, kit, &replay),
        }
    }

    fn replay<'a>(&self, file: &GameFile, kit: &'a Kit) -> Result<Replay<'a>> {
        let rack_size = self.settings.rack_size;
        let mut replay = Replay::new(&kit.rules, &kit.lexicon, rack_size);
        for (line, event) in file.events(&kit.rules.alphabet)? {
            let place = file.name.at(line);
            let explain = |fault| {
                anyhow!(
                    "{place}: {}",
                    warnings::about_replay_error(fault, rack_size)
                )
            };
            for doubt in replay.apply(&event).map_err(explain)? {
                complain(format!(
                    "{place}: warning: {}",
                    warnings::about_discrepancy(doubt, rack_size)
                ));
            }
        }
        Ok(replay)
    }

    fn review(&self, out: &mut Output, file: &GameFile, kit: &Kit, replay: &Replay) -> Result<()> {
        let (name, advice) = (&file.name, "for a first move, add --rack TILES");
        ensure!(
            !replay.turns.is_empty(),
            "{name}: found no move, expected a game; {advice}"
        );
        let position = |setup| Position::new(setup, &kit.rules, &kit.lexicon);
        if replay
            .turns
            .iter()
            .any(|turn| turn.can_be_judged(&position(turn.setup.clone())))
        {
            self.shelf.require_leaves(kit)?;
        }
        let coach = self.coach(kit);
        progress::start_counting(replay.turns.len() as u64);
        let turns = replay.turns.iter().map(|turn| {
            let position = position(turn.setup.clone());
            let judgement = coach
                .as_ref()
                .and_then(|coach| Judgement::of(turn, &position, coach));
            progress::advance(1);
            ReviewedTurn {
                turn,
                position,
                judgement,
            }
        });
        let end = replay.position(Seat::First, Rack::default());
        let review = ReviewReport {
            players: file.players(),
            final_scores: replay.scores(),
            turns: turns.collect(),
            final_position: end,
        };
        Ok(review.write(out, self.settings.format, Screen::stdout())?)
    }

    fn go_on(
        &self,
        out: &mut Output,
        file: &GameFile,
        kit: &Kit,
        replay: &Replay,
        tiles: &str,
    ) -> Result<()> {
        let (rules, mover) = (&kit.rules, replay.to_move());
        let typed =
            TypedRack::parse(tiles, self.settings.rack_size, &rules.alphabet).context("--rack")?;
        // In an endgame, a tile too few would be dealt to the other player, and the result proved.
        if kit.leaves.is_some() && replay.bag_size() == 0 {
            let (name, found, held) = (&file.name, typed.rack.len(), replay.tiles_held[mover]);
            ensure!(
                !replay.tiles_held.0.contains(&0),
                "{name}: found a game that is over, expected one to go on with"
            );
            ensure!(
                found == held,
                "--rack: found {found} tile(s), expected the {held} that {name} leaves the mover"
            );
        }
        let position = replay.position(mover, typed.rack);
        let advice = self
            .advise(&position, kit, 10)
            .with_context(|| file.name.clone())?;
        let of_board = warnings::about_board(&position)
            .into_iter()
            .map(|warning| warning.message);
        for doubt in of_board.chain(warnings::about_surplus(&position)) {
            complain(format!("{}: warning: {doubt}", file.name));
        }
        let answer = PlaysReport {
            position: &position,
            typed: &typed,
            advice,
            ranking: if kit.leaves.is_some() {
                super::strategy::Ranking::Equity
            } else {
                super::strategy::Ranking::Score
            },
            players: Some(super::report::plays::Players {
                mover: &file.players()[mover],
                opponent: &file.players()[mover.other()],
            }),
        };
        Ok(answer.write(out, self.settings.format, Some(Screen::stdout()))?)
    }
}

/// Points out the first turn whose board and rack have more of a tile than the set does.
fn warn_of_surplus(file: &GameFile, replay: &Replay, is_review: bool) {
    let surplus = |turn: &RecordedTurn| warnings::about_surplus(&replay.position_before(turn));
    let mut turns = (1..).zip(&replay.turns);
    if let Some((number, surplus)) = turns.find_map(|(number, turn)| Some((number, surplus(turn)?)))
    {
        let effect = if is_review {
            "; such turns are not judged"
        } else {
            ""
        };
        complain(format!(
            "{}: warning: at turn {number}, {surplus}{effect}",
            file.name
        ));
    }
}
