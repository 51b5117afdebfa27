//! Answers a recorded game: with its review, or with the best moves to go on with.

use anyhow::{Context, Result, anyhow};

use super::boards::BoardSolver;
use super::game::{Doubt, Fault, Misfit, Position, Replay};
use super::notation::game_file::GameFile;
use super::notation::rack::TypedRack;
use super::report::plays::{self, Answer};
use super::report::review::Review;
use super::shelf::Kit;
use super::strategy::Coach;
use super::strategy::review::Judgement;
use super::tiles::Rack;
use crate::input::excerpt;
use crate::output::{Output, Screen, complain, progress};

impl BoardSolver {
    pub fn answer_game(
        &self,
        out: &mut Output,
        file: &GameFile,
        tiles: Option<&str>,
    ) -> Result<()> {
        let kit = self.shelf.kit(file.tiles.as_deref())?;
        if let Some(lexicon) = file.lexicon.as_deref().filter(|_| self.shelf.is_built_in()) {
            complain(format!(
                "{}: warning: ignored #lexicon {}, using the built-in list; name yours with --words",
                file.name,
                excerpt(lexicon)
            ));
        }
        let replay = self.replay(file, kit)?;
        match tiles {
            Some(tiles) => self.go_on(out, file, kit, &replay, tiles),
            None => self.review(out, file, kit, &replay),
        }
    }

    fn replay<'a>(&self, file: &GameFile, kit: &'a Kit) -> Result<Replay<'a>> {
        let rack_size = self.settings.rack_size;
        let mut replay = Replay::new(&kit.rules, &kit.lexicon, rack_size);
        for (line, event) in file.events(&kit.rules.alphabet)? {
            for doubt in replay
                .add(&event)
                .map_err(|fault| anyhow!("{}: {}", file.name.at(line), explain(fault, rack_size)))?
            {
                let doubt = match doubt {
                    Doubt::Score { recorded, own } => {
                        format!("found a score of {recorded}, expected {own}")
                    }
                    Doubt::Total { recorded, own } => {
                        format!("found a total of {recorded}, expected {own}")
                    }
                    Doubt::NotOnRack => format!(
                        "found a move that its rack cannot make, expected up to {rack_size} tiles with the move's among them"
                    ),
                };
                complain(format!("{}: warning: {doubt}", file.name.at(line)));
            }
        }
        Ok(replay)
    }

    fn review(&self, out: &mut Output, file: &GameFile, kit: &Kit, replay: &Replay) -> Result<()> {
        let position = |setup| Position::new(setup, &kit.rules, &kit.lexicon);
        let coach = kit.leaves.as_ref().map(|leaves| Coach {
            leaves,
            time: self.settings.time,
            rack_size: self.settings.rack_size,
        });
        progress::start_counting(replay.turns.len() as u64);
        let turns = replay.turns.iter().map(|turn| {
            let before = position(turn.setup.clone());
            let judgement = coach.as_ref().and_then(|coach| Judgement::of(turn, &before, coach));
            progress::advance(1);
            (turn, before, judgement)
        });
        let review = Review {
            players: &file.players,
            turns: turns.collect(),
            end: position(replay.setup(0, Rack::default())),
        };
        let positions = review.turns.iter().map(|(_, before, _)| before).chain([&review.end]);
        if let Some((at, surplus)) =
            positions.enumerate().find_map(|(at, position)| Some((at, plays::surplus(position)?)))
        {
            complain(format!(
                "{}: warning: at turn {}, {surplus}; such turns are not judged",
                file.name,
                at + 1
            ));
        }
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
        let typed = TypedRack::parse(tiles, self.settings.rack_size, &kit.rules.alphabet)
            .context("--rack")?;
        let position =
            Position::new(replay.setup(replay.mover(), typed.rack), &kit.rules, &kit.lexicon);
        let advice = self.advise(&position, kit, 10).with_context(|| file.name.clone())?;
        for doubt in plays::doubts(&position)
            .into_iter()
            .map(|(_, doubt)| doubt)
            .chain(plays::surplus(&position))
        {
            complain(format!("{}: warning: {doubt}", file.name));
        }
        let players =
            Some([replay.mover(), 1 - replay.mover()].map(|player| file.players[player].as_str()));
        let answer = Answer {
            position: &position,
            typed: &typed,
            advice,
            with_equity: kit.leaves.is_some(),
            players,
        };
        Ok(answer.write(out, self.settings.format, Some(Screen::stdout()))?)
    }
}

fn explain(fault: Fault, rack_size: usize) -> String {
    match fault {
        Fault::Misfit(Misfit::OffTheBoard) => {
            "found a word that runs off the board, expected one that fits".into()
        }
        Fault::Misfit(Misfit::Empty(square)) => {
            format!("found {square} empty, expected the tile that the word plays through")
        }
        Fault::Misfit(Misfit::Taken(square)) => format!(
            "found another tile on {square}, expected the word's letter; 8G runs across, and G8 down"
        ),
        Fault::Misfit(Misfit::NoNewTile) => {
            "found a word that is there already, expected a new tile".into()
        }
        Fault::Misfit(Misfit::NoWord) => "found a lone tile, expected a word of two or more".into(),
        Fault::Misfit(Misfit::Apart) => {
            "found a word that stands apart, expected it to join a tile, or at first to cover H8"
                .into()
        }
        Fault::TooManyTiles(count) => {
            format!("found a move of {count} tiles, expected at most {rack_size}")
        }
        Fault::NothingToWithdraw => {
            "found a withdrawal, expected it to follow a play of the same player".into()
        }
        Fault::BeforeAnyTurn => "found points before any move, expected a move first".into(),
    }
}
