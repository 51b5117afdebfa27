//! Prints the best moves of a position: as a list, with a drawing of the board, or as JSON.

use std::io::{self, Write};

use itertools::Itertools;

use super::assessment::AssessmentReport;
use super::game_state::GameState;
use super::move_notation::{self, MoveJson, MoveNotation};
use super::{bars, drawing, reason};
use crate::escape::printable;
use crate::output::{Aligner, Cell, Column, Format, Terminal, styled_width};
use crate::scrabble::game::{Move, Position};
use crate::scrabble::notation::rack::TypedRack;
use crate::scrabble::strategy::reason::Reason;
use crate::scrabble::strategy::{
    Advice, Assessment, Chance, EndgameResult, Proof, RankedMove, Ranking,
};
use crate::scrabble::tiles::{Alphabet, BOARD_SIZE};

/// Scores and equities have columns of a fixed width, which a rare long figure overflows.
const SCORE_COLUMN: Column = Column::RIGHT.with_min_width(3).with_max_width(3);
const EQUITY_COLUMN: Column = Column::RIGHT.with_min_width(5).with_max_width(5);

/// The advice for one position, with all that is printed beside it.
pub struct BestMovesReport<'a> {
    pub position: &'a Position<'a>,
    /// The mover's rack, which is shown in the order in which it was typed.
    pub typed: &'a TypedRack,
    pub advice: Advice,
    /// Of the user's own move, if there is one.
    pub assessment: Option<Assessment>,
    /// For that move, or else for the one that was played.
    pub reason: Option<Reason>,
    pub ranking: Ranking,
    /// Present if the position is from a recorded game.
    pub game: Option<GameState<'a>>,
}

impl BestMovesReport<'_> {
    /// With a `screen`, the text has a drawing of the board, with the user's play or the best.
    pub fn write(
        &self,
        out: &mut impl Write,
        format: Format,
        terminal: Option<Terminal>,
    ) -> io::Result<()> {
        let json = || self.json_fields();
        format.write(out, json, |out| self.write_text(out, terminal))
    }

    fn alphabet(&self) -> &Alphabet {
        &self.position.rules.alphabet
    }

    fn reason(&self) -> Option<String> {
        self.reason.map(|it| reason::sentence(it, self.alphabet()))
    }

    fn assessment_report(&self) -> Option<AssessmentReport<'_>> {
        Some(AssessmentReport {
            assessment: self.assessment.as_ref()?,
            position: self.position,
            ranking: self.ranking,
        })
    }

    fn json_fields(&self) -> [(&'static str, Cell<'_>); 12] {
        let own_move = self.assessment_report();
        let mut continuations = Cell::Absent;
        let mut exact = Cell::Absent;
        if self.ranking == Ranking::Win {
            continuations = Cell::json(&self.advice.continuations);
            exact = Cell::json(&self.are_chances_exact());
        } else if let Some(endgame) = &self.advice.endgame {
            exact = Cell::json(&(endgame.proof == Proof::AllMoves));
        }
        let game = self.game.as_ref();
        let past = game.and_then(|game| game.past_turn.as_ref());
        let played = past.map(|past| MoveJson::recorded(past.turn, None, self.alphabet()));
        let reason = past.filter(|_| own_move.is_none()).map(|_| self.reason());
        let scores = game.map(|_| self.position.setup().scores);
        let mover = past.and(game).map(|game| game.mover);
        [
            ("rack", self.typed.in_capitals().into()),
            ("plays", Cell::json_list(self.json_moves())),
            (
                "move",
                Cell::json_if_any(own_move.map(|it| it.to_json(self.reason()))),
            ),
            ("exact", exact),
            ("continuations", continuations),
            ("scores", Cell::json_if_any(scores)),
            (
                "unseen",
                Cell::json_if_any(game.map(|it| it.unseen_tiles())),
            ),
            ("turn", Cell::json_if_any(past.map(|it| it.number))),
            ("player", Cell::json_if_any(mover)),
            ("played", Cell::json_if_any(played)),
            ("reason", Cell::json_if_any(reason)),
            ("note", Cell::json_if_any(past.map(|it| &it.note))),
        ]
    }

    fn are_chances_exact(&self) -> bool {
        let is_exact = |mv| self.advice.chance(mv).is_some_and(Chance::is_exact);
        let moves = &self.advice.moves;
        !moves.is_empty() && moves.iter().all(|ranked| is_exact(ranked.mv))
    }

    fn json_moves(&self) -> impl Iterator<Item = MoveJson> {
        self.advice.moves.iter().enumerate().map(|(index, ranked)| {
            let equity = (self.ranking != Ranking::Score).then_some(ranked.equity());
            let mut json = MoveJson::new(ranked.mv, equity, self.position.rack(), self.alphabet())
                .with_chance(self.advice.chance(ranked.mv));
            if index == 0
                && let Some(endgame) = &self.advice.endgame
            {
                json.add_line(&endgame.line, self.position);
            }
            json
        })
    }

    fn write_text(&self, out: &mut impl Write, terminal: Option<Terminal>) -> io::Result<()> {
        match terminal {
            Some(terminal) => self.write_board_and_moves(out, terminal)?,
            None => self.write_list(out, None)?,
        }
        if let Some(endgame) = &self.advice.endgame {
            self.write_best_line(out, endgame)?;
            self.write_winner(out, endgame)?;
        } else if self.ranking == Ranking::Win && terminal.is_some() {
            self.write_method(out)?;
        }
        if let Some(game) = &self.game {
            game.write_text(out, terminal.unwrap_or_default())?;
        }
        if let Some(report) = self.assessment_report() {
            report.write_text(out, terminal.unwrap_or_default())?;
        }
        if terminal.is_some_and(|it| it.is_attached)
            && let Some(reason) = self.reason()
        {
            writeln!(out, "{reason}")?;
        }
        Ok(())
    }

    /// Writes a line for each move, such as ` 30 AEGLMRT: 4I  MALGRE  leave T        equity  30.2`.
    fn write_list(&self, out: &mut impl Write, terminal: Option<Terminal>) -> io::Result<()> {
        let rack = self.typed.in_capitals();
        if self.advice.moves.is_empty() {
            return writeln!(out, "  0 {rack}: No plays found.");
        }
        let leave_column = Column::LEFT.with_min_width("leave ".len() + rack.chars().count());
        let mut aligner = Aligner::new([Column::LEFT, leave_column, Column::LEFT, Column::LEFT], 2);
        for ranked in &self.advice.moves {
            aligner.fit(&[MoveNotation::new(ranked.mv, self.alphabet()).word]);
        }

        for ranked in &self.advice.moves {
            let MoveNotation { square, word } = MoveNotation::new(ranked.mv, self.alphabet());
            let leave = format!("leave {}", move_notation::leave(ranked.mv, self.position));
            let equity = match self.ranking {
                Ranking::Score => String::new(),
                Ranking::Equity | Ranking::Win => {
                    format!("equity {:5.1}", ranked.equity().points())
                }
            };
            let chance = self.chance(ranked.mv, terminal);
            let columns = aligner.line(&[word.as_str(), &leave, &equity, &chance]);
            writeln!(out, "{:3} {rack}: {square:3} {columns}", ranked.mv.score())?;
        }
        Ok(())
    }

    /// The move's chance with its bar, or nothing if the moves are not ranked by that.
    fn chance(&self, mv: Move, terminal: Option<Terminal>) -> String {
        let chance = self.advice.chance(mv);
        chance.map_or_else(String::new, |chance| bars::chance(chance, terminal))
    }

    /// The list usually follows the board. But a terminal may have only 24 rows, so there a short
    /// list goes beside the board or, if the terminal is too narrow for that, above it.
    fn write_board_and_moves(&self, out: &mut impl Write, terminal: Terminal) -> io::Result<()> {
        let moves = &self.advice.moves;
        let (marked, caption) = match &self.assessment {
            Some(assessment) => (Some(assessment.mv()), "your play"),
            None => (moves.first().map(|best| best.mv), "best play"),
        };
        let bare_board = drawing::draw(self.position, marked.and_then(Move::play), terminal);
        let mut board = bare_board.clone();
        // On a terminal, the lines about a game and a verdict leave no room for a legend.
        if !(terminal.is_attached && self.game.is_some() && self.reason.is_some()) {
            board.extend(drawing::legend(caption));
        }
        let is_short = (1..=BOARD_SIZE).contains(&moves.len());
        let Some(screen_width) = terminal.columns.filter(|_| is_short) else {
            writeln!(out, "{}\n", board.join("\n"))?;
            return self.write_list(out, Some(terminal));
        };

        let board_width = drawing::width(self.position.rules) + 1;
        let table = self.compact_table(terminal);
        let fits = |line: &String| board_width + styled_width(line) <= screen_width;
        if !table.iter().all(fits) {
            // Chances are too wide for the usual terminal, and must not scroll off its top.
            if self.ranking == Ranking::Win {
                writeln!(out, "{}", bare_board.join("\n"))?;
                return self.write_list(out, Some(terminal));
            }
            self.write_list(out, Some(terminal))?;
            return writeln!(out, "\n{}", board.join("\n"));
        }

        let board_column = Column::LEFT.with_min_width(board_width);
        let side_by_side = Aligner::new([board_column, Column::LEFT], 0);
        for (index, board_line) in board.iter().enumerate() {
            let table_line = table.get(index).map_or("", String::as_str);
            writeln!(
                out,
                "{}",
                side_by_side.line(&[board_line.as_str(), table_line])
            )?;
        }
        Ok(())
    }

    /// The moves under a line of headings, in a form that is narrow enough to go beside the board.
    fn compact_table(&self, terminal: Terminal) -> Vec<String> {
        let headings = ["worth", "pts", &self.typed.in_capitals(), "leave", "   win"];
        let mut rows = vec![headings.map(String::from)];
        rows.extend(
            self.advice
                .moves
                .iter()
                .map(|&mv| self.compact_row(mv, terminal)),
        );

        let columns = [
            EQUITY_COLUMN,
            SCORE_COLUMN,
            Column::LEFT,
            Column::LEFT,
            Column::LEFT,
        ];
        let shown = match self.ranking {
            Ranking::Score => 1..4,
            Ranking::Equity => 0..4,
            Ranking::Win => 0..5,
        };
        let rows = rows.iter().map(|row| &row[shown.clone()]).collect_vec();
        Aligner::new(columns[shown].iter().copied(), 1).lines(&rows)
    }

    fn compact_row(&self, ranked: RankedMove, terminal: Terminal) -> [String; 5] {
        [
            format!("{:.1}", ranked.equity().points()),
            ranked.mv.score().to_string(),
            MoveNotation::new(ranked.mv, self.alphabet()).padded(),
            move_notation::leave(ranked.mv, self.position),
            self.chance(ranked.mv, Some(terminal)),
        ]
    }

    /// Says how an endgame ends after the best move, if the moves have chances.
    fn write_winner(&self, out: &mut impl Write, endgame: &EndgameResult) -> io::Result<()> {
        let best = self.advice.moves.first();
        let Some(chance) = best.and_then(|best| self.advice.chance(best.mv)) else {
            return Ok(());
        };
        let mover = self.game.as_ref().map_or("The mover", |game| game.mover);
        // A move that ends the game is all of its line.
        let is_margin_known = endgame.proof != Proof::Nothing || endgame.line.len() == 1;
        let about = if chance.is_exact() && !is_margin_known {
            "about "
        } else {
            ""
        };
        let margin = format!("{about}{}", chance.spread.abs());
        let result = match chance.spread {
            spread if spread > 0.0 => format!("wins by {margin}"),
            spread if spread < 0.0 => format!("loses by {margin}"),
            _ => "ties".into(),
        };
        let doubt = if chance.is_exact() {
            ""
        } else {
            " with that line"
        };
        writeln!(out, "{} {result}{doubt}.", printable(mover))
    }

    /// Says what the chances rest on, while the bag has tiles.
    fn write_method(&self, out: &mut impl Write) -> io::Result<()> {
        let [score, opponent_score] = self.position.setup().scores;
        let known = match self.position.setup().shown {
            shown if shown.is_empty() => String::new(),
            shown => format!(" against {}", self.alphabet().format_rack(shown)),
        };
        let basis = match self.advice.continuations {
            0 => String::new(),
            count => format!(", from {count} continuations"),
        };
        let key = if self.are_chances_exact() {
            ""
        } else {
            "; ± is a standard error"
        };
        writeln!(
            out,
            "Chances at {score} to {opponent_score}{known}{basis}{key}."
        )
    }

    fn write_best_line(&self, out: &mut impl Write, endgame: &EndgameResult) -> io::Result<()> {
        if endgame.line.is_empty() {
            return Ok(());
        }
        let status = match endgame.proof {
            Proof::AllMoves => "Proved",
            Proof::BestMove => "Proved for the first move only",
            Proof::Nothing => "Not proved",
        };
        let mut moves = endgame.line.iter().map(|&mv| {
            let notation = MoveNotation::new(mv, self.alphabet());
            format!("{notation} {}", mv.score())
        });
        writeln!(out, "{status}. Best line: {}", moves.join(", "))
    }
}
