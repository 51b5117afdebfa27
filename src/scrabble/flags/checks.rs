//! Refuses a flag that would do nothing beside the others. Each rule is a condition and a message.
//!
//! Clap has already refused the flags that name two modes at once.

use anyhow::Result;

use super::args::{Args, Rank};
use crate::cli::refuse_any;
use crate::scrabble::resources::RuleSet;
use crate::scrabble::strategy::Ranking;
use crate::scrabble::tiles::STANDARD_RACK_SIZE;

pub fn refuse_flags_without_effect(args: &Args, ranking: Ranking) -> Result<()> {
    let is_review = args.is_review();
    let is_full_screen = args.is_full_screen();
    let looks_ahead = ranking == Ranking::Win || is_full_screen;
    let ranks_moves =
        is_full_screen || args.board.is_some() || args.positions.is_some() || args.game.is_some();
    let needs_board = ranks_moves || args.learn.is_some();
    let chooses_moves = args.top.is_some()
        || args.all
        || !args.patterns.is_empty()
        || args.through.is_some()
        || args.own_move.is_some()
        || args.rank == Some(Rank::Score);
    refuse_any([
        (
            args.interactive && args.file.is_some(),
            "--interactive opens a file as --game FILE or --board FILE",
        ),
        (
            args.exhaustive && usize::from(args.rack_size) > STANDARD_RACK_SIZE,
            "--exhaustive is for seven tiles at most, so lower --rack-size",
        ),
        (
            needs_board && args.rules == Some(RuleSet::Named("basic")),
            "--rules basic has no board; use scrabble or wwf",
        ),
        (
            args.through.is_some() && !ranks_moves,
            "--through needs a board: add --board, --positions or --game",
        ),
        (
            args.own_move.is_some() && !ranks_moves,
            "--move needs a board: add --board, --positions or --game",
        ),
        (
            args.rank.is_some() && !ranks_moves,
            "--rank needs a board: add --board, --positions or --game",
        ),
        (
            args.leaves.is_some() && ranking == Ranking::Score,
            "--leaves needs --rank equity or --rank win",
        ),
        (
            args.seconds.is_some() && ranking == Ranking::Score,
            "--seconds needs --rank equity or --rank win",
        ),
        (
            args.iterations.is_some() && !looks_ahead,
            "--iterations needs --rank win",
        ),
        (
            args.scores.is_some() && !looks_ahead,
            "--scores needs --rank win",
        ),
        (
            args.other_rack.is_some() && !looks_ahead,
            "--other-rack needs --rank win",
        ),
        (
            is_review && args.other_rack.is_some(),
            "--other-rack is for one turn; add --turn N or --rack TILES",
        ),
        (
            args.seed.is_some() && args.learn.is_none() && !looks_ahead,
            "--seed needs --play, --learn N or --rank win",
        ),
        (
            is_review && chooses_moves,
            "a review shows each turn's best move; to choose among moves, add --turn N or --rack TILES",
        ),
        (
            is_review && args.scores.is_some(),
            "a review takes its scores from the game; for --scores, add --turn N or --rack TILES",
        ),
        (
            is_full_screen && args.scores.is_some() && args.game.is_some(),
            "--interactive takes the scores from the --game",
        ),
        (
            is_full_screen && args.rank == Some(Rank::Score),
            "--interactive judges turns by --rank equity or --rank win",
        ),
        (
            args.turn.is_some() && args.game.is_none(),
            "--turn needs --game FILE",
        ),
        (
            args.level.is_some() && args.play.is_none(),
            "--level needs --play",
        ),
        (
            args.sort.is_some() && args.lookup.is_none(),
            "--sort needs --lookup PATTERN",
        ),
        (
            args.define && args.lookup.is_none() && args.quiz.is_none(),
            "--define needs --lookup PATTERN or --quiz PATTERN",
        ),
        (
            args.cards.is_some() && args.quiz.is_none(),
            "--cards needs --quiz PATTERN",
        ),
    ])
}
