//! Tests the endgame search against plain minimax, which plays every pass up to the rules' limit
//! and states the rules of the end again for itself.

use std::cell::Cell;
use std::thread;
use std::time::Duration;

use itertools::iproduct;
use proptest::collection::vec;
use proptest::prelude::*;

use super::candidates::INFINITY;
use super::deepening::{Standings, step};
use super::search::{EndgameSearch, Expectation, Shared, Window};
use super::*;
use crate::scrabble::game::{Replay, Seat, SeenMove, Setup, Transcript};
use crate::scrabble::notation::{cgp, word_list};
use crate::scrabble::strategy::review::Judgement;
use crate::scrabble::strategy::{Assessment, Budget};
use crate::scrabble::testing::{
    english, english_lexicon, english_rules, few_short_words, play, rack, win_ranker, word,
};
use crate::scrabble::tiles::{Limits, Rules, Score, TileCounts, Word};
use crate::scrabble::words::Lexicon;
use crate::testing::for_all;

/// Time enough to prove any endgame of these tests.
const AMPLE_TIME: Duration = Duration::from_secs(600);

/// A depth at which no endgame of these tests needs an estimate.
const FULL_DEPTH: u8 = 20;

/// An endgame on a real board. Only a few short words are legal, so it has few moves and is long.
#[derive(Debug)]
struct Endgame {
    racks: [String; 2],
    scoreless_turns: u32,
    scoreless_turn_limit: u32,
    /// A pattern, repeated along the list of short words, that says which are legal.
    is_legal: Vec<bool>,
}

/// `racks` is a regular expression for each rack.
fn any_endgame(racks: &'static str) -> impl Strategy<Value = Endgame> {
    let is_legal = vec(prop::bool::weighted(0.25), 97);
    ([racks, racks], 0..4u32, 1..5u32, is_legal).prop_map(|(racks, turns, limit, is_legal)| {
        Endgame {
            racks,
            scoreless_turns: turns,
            scoreless_turn_limit: limit,
            is_legal,
        }
    })
}

fn example_setup() -> Setup {
    let example = include_str!("../../../../data/examples/endgame.cgp");
    let (setup, _) =
        cgp::parse(example, cgp::MoversRack::Required, 7, &english().alphabet).unwrap();
    setup
}

impl Endgame {
    fn with_position(&self, check: impl FnOnce(&mut Position)) {
        let lexicon = few_short_words(&self.is_legal);

        let setup = Setup {
            racks: self.racks.each_ref().map(|tiles| rack(tiles)),
            scoreless_turns: self.scoreless_turns,
            ..example_setup()
        };
        // The set has only the tiles on the board and the racks, so that the bag is empty.
        let on_board = setup.board.tiles().map(|(_, tile)| tile.on_rack());
        let mut distribution = TileCounts::EMPTY;
        for tile in on_board.chain(setup.racks.into_iter().flat_map(Rack::tiles)) {
            distribution.add(tile, 1);
        }
        let rules = Rules {
            distribution,
            limits: Limits {
                scoreless_turns: self.scoreless_turn_limit,
                ..Limits::STANDARD
            },
            ..english()
        };
        check(&mut Position::new(setup, &rules, &lexicon));
    }
}

fn all_moves(position: &Position) -> Vec<Move> {
    let plays = ranking::by_score(position, MoveFilter::ALL);
    let plays = plays.into_iter().map(|ranked| ranked.mv);
    plays.chain([Move::Pass]).collect()
}

/// The spread of `mv`. If the game goes on, `value_of_rest` values the position after it.
fn spread_of(
    position: &mut Position,
    mv: Move,
    value_of_rest: impl FnOnce(&mut Position) -> Score,
) -> Score {
    let undo = position.make(mv);
    let [other_rack, own_rack] = position.setup().racks;
    let other_value = position.rules.rack_value(other_rack);
    let own_value = position.rules.rack_value(own_rack);
    let spread = if own_rack.is_empty() {
        mv.score() + 2 * other_value
    } else if position.setup().scoreless_turns >= position.rules.limits.scoreless_turns {
        other_value - own_value
    } else {
        mv.score() - value_of_rest(position)
    };
    position.unmake(undo);
    spread
}

fn minimax(position: &mut Position) -> Score {
    let moves = all_moves(position).into_iter();
    let spreads = moves.map(|mv| spread_of(position, mv, minimax));
    spreads.max().unwrap()
}

/// Textbook alpha-beta, for the endgames that are too long for minimax.
fn plain_alpha_beta(position: &mut Position) -> Score {
    fn within(position: &mut Position, mut alpha: Score, beta: Score) -> Score {
        for mv in all_moves(position) {
            let score = mv.score();
            let reply = |next: &mut Position| within(next, score - beta, score - alpha);
            alpha = alpha.max(spread_of(position, mv, reply));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
    within(position, -INFINITY, INFINITY)
}

/// Every move with its true value by the search `value`, the best first.
fn true_values(position: &mut Position, value: fn(&mut Position) -> Score) -> Vec<RankedMove> {
    let moves = all_moves(position).into_iter();
    let ranked = moves.map(|mv| RankedMove::new(mv, spread_of(position, mv, value).into()));
    ranked.sorted().collect()
}

/// What a line adds up to. One that stops before the game does must end in two passes, which stand
/// for the rest.
fn spread_of_line(position: &mut Position, line: &[Move]) -> Score {
    let Some((&mv, rest)) = line.split_first() else {
        assert!(position.setup().scoreless_turns >= 2);
        return spread_of(position, Move::Pass, |next| spread_of_line(next, &[]));
    };
    assert!(all_moves(position).contains(&mv));
    spread_of(position, mv, |next| spread_of_line(next, rest))
}

fn solver(time: Duration, threads: usize) -> EndgameSolver {
    let threads = NonZeroUsize::new(threads).unwrap();
    EndgameSolver {
        limit: Limit::Time(time),
        threads,
    }
}

/// Asks for the best `count` moves, checks that whatever is called proved is true, and returns how
/// much was proved.
fn check_advice(
    position: &mut Position,
    truth: &[RankedMove],
    count: usize,
    solver: EndgameSolver,
) -> Proof {
    let filter = MoveFilter {
        count,
        ..MoveFilter::ALL
    };
    let asked_about = truth[3 * count % truth.len()].mv;
    let budget = Budget::start(solver.limit);
    let advice = solver.advise(position, filter, Some(asked_about), budget.deadline(1.0));
    let moves = advice.moves;
    let played = advice.played.unwrap();
    let EndgameResult { proof, line, .. } = advice.endgame.unwrap();

    let distinct_moves = moves.iter().map(|ranked| ranked.mv).sorted().dedup();
    assert_eq!(distinct_moves.count(), count.min(truth.len()));
    assert!(moves.is_sorted_by_key(|ranked| Reverse(ranked.equity())));
    assert_eq!(played.mv, asked_about);
    assert_eq!(line[0], moves[0].mv);
    assert_eq!(moves[0].equity(), spread_of_line(position, &line).into());

    let proved_moves = match proof {
        Proof::Nothing => 0,
        Proof::BestMove => 1,
        Proof::AllMoves => {
            assert!(truth.contains(&played));
            moves.len()
        }
    };
    for (found, expected) in moves[..proved_moves].iter().zip(truth) {
        assert!(truth.contains(found));
        assert_eq!(found.equity(), expected.equity());
    }
    proof
}

#[test]
fn a_proved_value_is_that_of_minimax() {
    let cases = (any_endgame("[aeqstz]{1,2}"), 1..4usize);
    for_all(40, cases, |(endgame, count)| {
        endgame.with_position(|position| {
            let truth = true_values(position, minimax);
            assert_eq!(truth, true_values(position, plain_alpha_beta));
            let mut proof = |solver| check_advice(position, &truth, count, solver);
            assert_eq!(proof(solver(AMPLE_TIME, 1)), Proof::AllMoves);
            assert_eq!(proof(solver(AMPLE_TIME, 2)), Proof::AllMoves);
            assert_eq!(proof(solver(Duration::ZERO, 1)), Proof::Nothing);
        });
    });
}

#[test]
fn a_longer_endgame_is_called_proved_only_when_it_is_right() {
    let endgames = any_endgame(r"[aehqtvz]{2,3}|[qvz]{3}[aeh]|[qv]\?");
    for_all(
        40,
        (endgames, 1..6usize, 1..4usize),
        |(endgame, count, threads)| {
            endgame.with_position(|position| {
                let truth = true_values(position, plain_alpha_beta);
                let mut proof = |time| check_advice(position, &truth, count, solver(time, threads));
                assert_eq!(proof(AMPLE_TIME), Proof::AllMoves);
                // Wherever these cut the search short, what it claims must hold.
                for microseconds in [300, 1000, 3000] {
                    proof(Duration::from_micros(microseconds));
                }
            });
        },
    );
}

#[test]
fn searches_on_one_thread_each_run_side_by_side_and_agree_exactly() {
    let rules = english();
    let lexicon = Lexicon::new(word_list::built_in(&rules.alphabet, Word::MAX_LENGTH));
    let position = Position::new(example_setup(), &rules, &lexicon);
    let solve = || {
        let budget = Budget::start(Limit::Time(AMPLE_TIME));
        let advice =
            solver(AMPLE_TIME, 1).advise(&position, MoveFilter::BEST, None, budget.deadline(1.0));
        let EndgameResult { proof, line, .. } = advice.endgame.unwrap();
        assert_eq!(proof, Proof::AllMoves);
        assert_eq!(advice.moves[0].equity(), Equity::from(8));
        line
    };
    let lines = thread::scope(|scope| {
        let searches = [(); 3].map(|()| scope.spawn(solve));
        searches.map(|search| search.join().unwrap())
    });
    assert!(lines.iter().all_equal());
}

#[test]
fn a_step_that_is_cut_short_loses_no_move_and_proves_nothing() {
    let cut_short = Cell::new(0);
    for_all(40, any_endgame("[aehqtvz]{3}"), |endgame| {
        endgame.with_position(|position| {
            // A pass that ends the game needs no search, so it is valued however late it is.
            let setup = Setup {
                scoreless_turns: u32::MAX,
                ..position.setup().clone()
            };
            let position = Position::new(setup, position.rules, position.lexicon);
            let passes = Passes::for_any_move(&position);
            let moves = all_moves(&position);
            let pass_first = moves.iter().rev();
            let previous = Standings {
                moves: pass_first
                    .map(|&mv| RankedMove::new(mv, Equity::ZERO))
                    .collect(),
                next_depth: FULL_DEPTH,
                ..Standings::default()
            };

            let shared = Shared::new(12);
            let spent = Budget::start(Limit::Time(Duration::ZERO));
            let past = spent.deadline(1.0);
            let mut search =
                EndgameSearch::new(position.clone(), passes, &shared, past, usize::MAX);
            let next = step(&mut search, &previous, 1).unwrap();

            let next_moves = next.moves.iter().map(|ranked| ranked.mv);
            assert!(next_moves.sorted().eq(moves.iter().copied().sorted()));
            let ends_game = |&mv: &Move| line::final_spread(&position, passes, mv).is_some();
            let needs_no_search = moves.iter().all(ends_game);
            assert_eq!(next.is_proved, needs_no_search);
            assert_eq!(next.next_depth > FULL_DEPTH, needs_no_search);
            cut_short.set(cut_short.get() + usize::from(!needs_no_search));
        });
    });
    assert!(cut_short.get() >= 20, "{cut_short:?}");
}

/// Searches one move in a window near its true value, and checks any bound that is called proved.
fn check_window(
    search: &mut EndgameSearch,
    truth: RankedMove,
    depth: u8,
    offset: Score,
    width: Score,
) {
    let exact = truth.equity().whole_points();
    let alpha = exact + offset - 1;
    let beta = alpha + width;
    let expectation = match offset % 2 {
        0 => Expectation::Best,
        _ => Expectation::Worse,
    };
    let found = search.search_move(truth.mv, depth, Window { alpha, beta }, expectation);
    let found = found.unwrap();
    if !found.is_proved {
        assert!(depth < FULL_DEPTH);
    } else if found.spread <= alpha {
        assert!(exact <= found.spread);
    } else if found.spread >= beta {
        assert!(exact >= found.spread);
    } else {
        assert_eq!(exact, found.spread);
    }
}

#[test]
fn a_proved_bound_holds_at_any_depth_and_whatever_the_table_holds() {
    let endgames = any_endgame("[aehqtvz]{2,3}|[qvz]{3}[aeh]");
    let windows = vec((-9..9, prop_oneof![Just(1), 2..30]), 4);
    let cache_sizes = prop_oneof![Just(20_000), Just(usize::MAX)];
    for_all(
        40,
        (endgames, windows, cache_sizes),
        |(endgame, windows, cache_bytes)| {
            endgame.with_position(|position| {
                let truth = true_values(position, plain_alpha_beta);
                let passes = Passes::for_any_move(position);
                let shared = Shared::new(12);
                let budget = Budget::start(Limit::Time(AMPLE_TIME));
                let deadline = budget.deadline(1.0);
                let mut search =
                    EndgameSearch::new(position.clone(), passes, &shared, deadline, cache_bytes);
                // The last depth is shallow again, so that it meets the deep entries.
                let depths = [0, 1, 2, 3, FULL_DEPTH, 1];
                for (depth, &ranked, &(offset, width)) in iproduct!(depths, &truth, &windows) {
                    check_window(&mut search, ranked, depth, offset, width);
                }
            });
        },
    );
}

/// The example, with the two ways to write its play of a Y on G14.
fn example_with_single_tile() -> (Position<'static>, [Move; 2]) {
    let position = Position::new(example_setup(), english_rules(), english_lexicon());
    let moves = ["14G YE", "G13 BY"].map(|text| play(&position, text));
    assert_eq!(moves.map(|mv| position.as_listed(mv)), [moves[0]; 2]);
    (position, moves)
}

#[test]
fn a_single_tile_has_one_estimate_whichever_of_its_words_a_filter_accepts() {
    let (position, [across, down]) = example_with_single_tile();
    let estimates_of = |text| {
        let accepts = |found| found == word(text);
        let filter = MoveFilter {
            word: Some(&accepts),
            ..MoveFilter::ALL
        };
        estimate(&position, filter, None).moves
    };
    let equity_of = |mv, text| {
        let mut estimates = estimates_of(text).into_iter();
        estimates.find(|it| it.mv == mv).unwrap().equity()
    };
    assert_eq!(equity_of(down, "by"), equity_of(across, "ye"));
}

#[test]
fn a_single_tile_loses_the_same_whichever_way_it_is_written() {
    let (position, moves) = example_with_single_tile();
    let equity_ranker = win_ranker(0).equity_ranker;
    let advise = |mv, count| {
        let filter = MoveFilter {
            count,
            ..MoveFilter::ALL
        };
        let budget = Budget::start(equity_ranker.endgame_solver.limit);
        equity_ranker.advise(&position, filter, Some(mv), &budget)
    };
    let [across, down] = moves.map(|mv| {
        let assessment = Assessment::with_advice(mv, &position, 1, advise).1.unwrap();
        assert_eq!(assessment.mv(), mv);

        let empty = Transcript::new(Replay::new(position.rules, position.lexicon, 7));
        let mut game = empty.restarted(position.setup(), Seat::First);
        game.play(SeenMove::Whole(mv), None).unwrap();
        let judgement = Judgement::of(&game.turns()[0], &position, &equity_ranker, |mv| {
            advise(mv, 1)
        });
        (
            assessment.rank,
            assessment.loss(),
            judgement.unwrap().loss(),
        )
    });
    assert_eq!(down, across);
}
