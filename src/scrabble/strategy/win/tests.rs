//! Tests the pre-endgame against plain enumeration, and the simulation on positions whose best
//! moves are known.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;

use super::continuation::Continuation;
use super::playout::lead_of;
use super::timing::Timing;
use super::*;
use crate::scrabble::game::Setup;
use crate::scrabble::notation::cgp;
use crate::scrabble::strategy::advice::{EndgameResult, Proof};
use crate::scrabble::strategy::chance::result_of;
use crate::scrabble::strategy::leaves::LeaveValues;
use crate::scrabble::strategy::{EndgameSolver, Limit, by_score};
use crate::scrabble::testing::{
    built_in_leaves, english, english_lexicon, equity_ranker, few_short_words, play, rack,
    word_list,
};
use crate::scrabble::tiles::{Limits, Rack, RackTile, Rules, Score, TileCounts};
use crate::scrabble::words::Lexicon;
use crate::testing::for_all;

/// Time enough to prove anything in these tests.
const AMPLE_TIME: Limit = Limit::Time(Duration::from_secs(600));

fn win_ranker(leaves: &LeaveValues, limit: Limit, rack_size: usize) -> WinRanker<'_> {
    let threads = NonZeroUsize::new(2).unwrap();
    WinRanker {
        equity_ranker: EquityRanker {
            endgame_solver: EndgameSolver { limit, threads },
            rack_size,
            ..equity_ranker(leaves)
        },
        model: WinModel::built_in("scrabble").unwrap(),
        seed: 1,
    }
}

fn advise(win_ranker: &WinRanker, position: &Position, filter: MoveFilter) -> Advice {
    let budget = Budget::start(win_ranker.equity_ranker.endgame_solver.limit);
    win_ranker.advise(position, filter, None, &budget)
}

fn parse(line: &str) -> Setup {
    cgp::parse(line, cgp::MoversRack::Required, 7, &english().alphabet)
        .unwrap()
        .0
}

/// A pre-endgame on a real board, in which only a few short words are legal.
#[derive(Debug)]
struct PreEndgame {
    rack: String,
    /// The opponent's tiles and those in the bag.
    unseen: String,
    lead: Score,
    scoreless_turn_limit: u32,
    is_legal: Vec<bool>,
}

/// `rack` and `unseen` are regular expressions.
fn any_pre_endgame(rack: &'static str, unseen: &'static str) -> impl Strategy<Value = PreEndgame> {
    let is_legal = vec(prop::bool::weighted(0.2), 97);
    (rack, unseen, -12..12, 2..5u32, is_legal).prop_map(|(rack, unseen, lead, limit, is_legal)| {
        PreEndgame {
            rack,
            unseen,
            lead,
            scoreless_turn_limit: limit,
            is_legal,
        }
    })
}

/// How many chances were neither 0 nor 1, of moves that empty the bag and of those that do not.
type OpenResults = [usize; 2];

fn check_all(count: u32, pre_endgames: impl Strategy<Value = PreEndgame>) -> OpenResults {
    let totals = Cell::new([0, 0]);
    for_all(count, pre_endgames, |pre_endgame| {
        let ([emptying, others], found) = (totals.get(), pre_endgame.check());
        totals.set([emptying + found[0], others + found[1]]);
    });
    totals.get()
}

impl PreEndgame {
    /// Calls `check` with a ranker that has time to prove anything, and the position.
    fn with_position<T>(&self, check: impl FnOnce(&WinRanker, Position) -> T) -> T {
        let setup = Setup {
            racks: [rack(&self.rack), Rack::default()],
            scores: [self.lead, 0],
            ..parse(include_str!("../../../../data/examples/endgame.cgp"))
        };
        let on_board = setup.board.tiles().map(|(_, tile)| tile.on_rack());
        let off_board = (rack(&self.rack) + rack(&self.unseen)).tiles();
        let mut distribution = TileCounts::EMPTY;
        for tile in on_board.chain(off_board) {
            distribution.add(tile, 1);
        }
        let limits = Limits {
            scoreless_turns: self.scoreless_turn_limit,
            ..Limits::STANDARD
        };
        let rules = Rules {
            distribution,
            limits,
            ..english()
        };
        let lexicon = few_short_words(&self.is_legal);
        let leaves = LeaveValues::Listed(Default::default());
        let win_ranker = win_ranker(&leaves, AMPLE_TIME, self.rack.len());
        check(&win_ranker, Position::new(setup, &rules, &lexicon))
    }

    fn check(&self) -> OpenResults {
        self.with_position(|win_ranker, position| self.check_chances(win_ranker, position))
    }

    /// Checks the chance of every move.
    fn check_chances(&self, win_ranker: &WinRanker, mut position: Position) -> OpenResults {
        let all = advise(win_ranker, &position, MoveFilter::ALL);
        assert_eq!(all.moves.len(), all_moves(&position).len());

        let bag_size = self.unseen.len() - self.rack.len();
        let mut open_results = [0, 0];
        for ranked in &all.moves {
            let chance = all.chances[&ranked.mv];
            let empties_bag = ranked
                .mv
                .play()
                .is_some_and(|it| it.new_tile_count() >= bag_size);
            assert_eq!(chance.is_exact(), empties_bag, "{ranked:?}");
            let expected = share_of_draws_won(&mut position, ranked.mv, bag_size);
            // A chance that is not exact is rounded down to a thousandth.
            let tolerance = if empties_bag { 1e-6 } else { 1e-3 };
            assert!(
                (chance.win - expected).abs() < tolerance,
                "{ranked:?} {chance:?} {expected}"
            );
            open_results[usize::from(!empties_bag)] +=
                usize::from(0.0 < expected && expected < 1.0);
        }

        // Asked for one move, the search skips those that cannot beat it.
        let best = advise(win_ranker, &position, MoveFilter::BEST);
        let win_of_first = |advice: &Advice| advice.chances[&advice.moves[0].mv].win;
        assert_eq!(win_of_first(&best), win_of_first(&all));
        open_results
    }
}

fn all_moves(position: &Position) -> Vec<Move> {
    let plays = by_score(position, MoveFilter::ALL).into_iter();
    plays.map(|ranked| ranked.mv).chain([Move::Pass]).collect()
}

/// Tries every way to take the bag's tiles from the unseen ones, equal tiles and all.
fn share_of_draws_won(position: &mut Position, mv: Move, bag_size: usize) -> f64 {
    let unseen: Vec<RackTile> = position.unseen().tiles().collect();
    let mut results = Vec::new();
    for bag in unseen.iter().copied().permutations(bag_size) {
        let in_bag: Rack = bag.iter().copied().sum();
        position.set_opponent_rack(unseen.iter().copied().sum::<Rack>().without(in_bag));
        let result = result_after(position, mv, &bag);
        // A player who passes, and would tie if both passed to the end, is taken to be content.
        let [own, other] = position
            .setup()
            .racks
            .map(|it| position.rules.rack_value(it));
        let is_content = mv == Move::Pass && lead_of(position) - own + other == 0;
        results.push(if is_content { result.min(0.5) } else { result });
    }
    results.iter().sum::<f64>() / results.len() as f64
}

/// Whether `mv` wins, if the tiles of `bag` are drawn in their order and both players see them all.
fn result_after(position: &mut Position, mv: Move, bag: &[RackTile]) -> f64 {
    let (drawn, rest) = bag.split_at(bag.len().min(mv.tiles_used().len()));
    let undo = position.make(mv);
    position.set_opponent_rack(position.opponent_rack() + drawn.iter().copied().sum());
    let result = 1.0 - result_by_minimax(position, rest);
    position.unmake(undo);
    result
}

/// Whether the mover wins, with the rules of the end stated afresh.
fn result_by_minimax(position: &mut Position, bag: &[RackTile]) -> f64 {
    let [own, other] = position.setup().racks;
    let value = |rack| position.rules.rack_value(rack);
    if other.is_empty() {
        return result_of((lead_of(position) - 2 * value(own)).into());
    }
    if position.scoreless_turns_left() == 0 {
        return result_of((lead_of(position) - value(own) + value(other)).into());
    }
    let mut best = 0.0;
    for mv in all_moves(position) {
        best = f64::max(best, result_after(position, mv, bag));
        if best == 1.0 {
            break;
        }
    }
    best
}

#[test]
fn with_one_tile_in_the_bag_each_move_wins_the_draws_that_plain_minimax_says() {
    let two_tiles = any_pre_endgame("[aeqst]{2}", r"[aeqst]{2}[aeqst?]");
    let three_tiles = any_pre_endgame("[cqvyz]{2}[ae]", "[cqvyz]{3}[aes]");
    let open_results = check_all(24, prop_oneof![two_tiles, three_tiles]);
    assert!(
        open_results[0] >= 30 && open_results[1] >= 3,
        "{open_results:?}"
    );
}

#[test]
fn with_two_tiles_in_the_bag_so_does_each_move_whether_or_not_it_takes_both() {
    let open_results = check_all(16, any_pre_endgame("[aeost]{2}", "[aeqst]{4}"));
    assert!(
        open_results[0] >= 10 && open_results[1] >= 30,
        "{open_results:?}"
    );
}

#[test]
fn the_played_move_is_proved_even_if_it_cannot_be_the_best() {
    // With this lead every move wins, so the first to be proved rules out all the others.
    let pre_endgame = PreEndgame {
        rack: "aet".into(),
        unseen: "aest".into(),
        lead: 500,
        scoreless_turn_limit: 2,
        is_legal: vec![true, false, false, false, false],
    };
    pre_endgame.with_position(|win_ranker, position| {
        let worst = by_score(&position, MoveFilter::ALL).last().unwrap().mv;
        let budget = Budget::start(AMPLE_TIME);
        let advice = win_ranker.advise(&position, MoveFilter::BEST, Some(worst), &budget);
        assert!(advice.chances[&worst].is_exact());
    });
}

pub(super) const LAST_TILE: &str = include_str!("../../../../data/examples/last-tile.cgp");

/// The same position with other `scores`, at the turn on which a pass ends the game.
fn last_tile_after_five_passes(scores: &str) -> String {
    LAST_TILE.replace("389/404 0", &format!("{scores} 5"))
}

#[test]
fn a_pass_that_loses_at_once_is_not_advised_for_want_of_time() {
    let (best, chance) = best_of(&last_tile_after_five_passes("389/404"), 1);
    assert!(best.mv != Move::Pass && chance.win > 0.0, "{best:?}");
}

#[test]
fn a_move_that_there_was_no_time_for_comes_behind_those_that_were_looked_at() {
    with_simulation(LAST_TILE, 3, |win_ranker, position| {
        let advice = advise(win_ranker, position, MoveFilter::ALL);
        let errors = advice.moves.iter().map(|it| advice.chances[&it.mv].error);
        let are_guesses = errors.map(|error| error == Some(pre_endgame::ERROR_OF_GUESS));
        assert_eq!(are_guesses.dedup().collect_vec(), [false, true]);
    });
}

#[test]
fn without_time_a_final_pass_and_the_played_move_do_not_crowd_out_the_best() {
    let line = last_tile_after_five_passes("389/404");
    with_simulation(&line, 0, |win_ranker, position| {
        let worst = by_score(position, MoveFilter::ALL).last().unwrap().mv;
        let budget = Budget::start(Limit::Iterations(0));
        let advice = win_ranker.advise(position, MoveFilter::BEST, Some(worst), &budget);
        assert!(advice.chance(worst).is_some());
        assert_eq!(
            advice.moves,
            [win_ranker.equity_ranker.quick_move(position)]
        );
    });
}

#[test]
fn the_last_tiles_are_simulated_if_part_of_the_rack_is_unknown() {
    let line = LAST_TILE.replace("DEEHILR/", "DEEHIL/");
    let advice = with_simulation(&line, 5, |win_ranker, position| {
        advise(win_ranker, position, MoveFilter::BEST)
    });
    assert_eq!(advice.continuations, 5);
}

#[test]
fn beside_a_proved_best_move_another_is_an_estimate_and_no_likelier_to_win() {
    let best = RankedMove::new(Move::Pass, (-1).into());
    let other = RankedMove::new(Move::Exchange(rack("a")), (-2).into());
    let mut advice = Advice {
        moves: vec![best, other],
        endgame: Some(EndgameResult {
            proof: Proof::BestMove,
            line: Vec::new(),
            steps: 0,
        }),
        ..Advice::default()
    };
    let rules = english();
    let level = Position::new(Setup::default(), &rules, english_lexicon());
    empty_bag::add_chances(&mut advice, &level);
    let chances = advice.chances;
    assert_eq!(chances[&best.mv], Chance::exact(0.0, -1.0));
    assert!(!chances[&other.mv].is_exact());
    assert_eq!(chances[&other.mv].win, 0.0);
}

const JOKED: &str = "15/15/15/15/15/15/15/3JOKED7/15/15/15/15/15/15/15";

/// Calls `check` with a ranker that plays so many continuations, and the position of `line`.
pub(super) fn with_simulation<T>(
    line: &str,
    count: u64,
    check: impl FnOnce(&WinRanker, &Position) -> T,
) -> T {
    let rules = english();
    let leaves = built_in_leaves("scrabble");
    let position = Position::new(parse(line), &rules, english_lexicon());
    check(&win_ranker(&leaves, Limit::Iterations(count), 7), &position)
}

fn best_of(line: &str, count: u64) -> (RankedMove, Chance) {
    with_simulation(line, count, |win_ranker, position| {
        let advice = advise(win_ranker, position, MoveFilter::BEST);
        (advice.moves[0], advice.chances[&advice.moves[0].mv])
    })
}

#[test]
fn the_chance_follows_the_score_and_a_decided_game_is_played_for_spread() {
    let at = |scores| best_of(&format!("{JOKED} AEINRST/ {scores} 0"), 300);
    let results = ["0/2147483647", "0/2000", "0/150", "150/0", "2000/0"].map(at);
    let wins = results.map(|(_, chance)| chance.win);
    assert!(
        matches!(wins, [0.0, 0.0, 0.05..0.4, 0.9..1.0, 1.0]),
        "{wins:?}"
    );
    for (best, chance) in results {
        assert!(best.mv.is_bingo() && !chance.is_exact(), "{best:?}");
    }
}

#[test]
fn a_turn_that_ends_the_game_is_taken_only_with_a_lead() {
    let (ahead, chance) = best_of(&format!("{JOKED} AEILNRU/ 50/0 5"), 300);
    assert!(ahead.mv.play().is_none() && chance.win == 1.0, "{ahead:?}");
    let (behind, _) = best_of(&format!("{JOKED} IIIUUVV/ 0/50 5"), 300);
    assert!(behind.mv.play().is_some(), "{behind:?}");
}

#[test]
fn a_continuation_passes_only_to_end_the_game_with_more_lead_than_the_rack_costs() {
    let passes = |lead, scoreless_turns| {
        // This rack is worth 7 points.
        let line = format!("{JOKED} AEILNRU/ {lead}/0 {scoreless_turns}");
        with_simulation(&line, 0, |win_ranker, position| {
            let playouts = Playouts::new(position, &win_ranker.equity_ranker, win_ranker.model, 1);
            let continuation = Continuation::new(playouts.deal(0), Timing::LEARNT);
            continuation.quick_move(playouts.equity_ranker).mv == Move::Pass
        })
    };
    assert!(passes(8, 5));
    assert!(!passes(7, 5));
    assert!(!passes(8, 4));
}

#[test]
fn a_continuation_is_played_to_the_end_from_a_bag_of_up_to_14_tiles() {
    let is_played_out = |bag_size: i16| {
        let tiles = rack("aaaaaaa");
        let mut distribution = TileCounts::EMPTY;
        distribution.add(tiles.tiles().next().unwrap(), bag_size + 2 * 7);
        let rules = Rules {
            distribution,
            ..english()
        };
        // With so short a word, the turns that are always played cannot empty the bag.
        let lexicon = Lexicon::new(word_list(&["aa"]));
        let setup = Setup {
            racks: [tiles, Rack::default()],
            ..Setup::default()
        };
        let position = Position::new(setup, &rules, &lexicon);
        let leaves = LeaveValues::Listed(Default::default());
        let win_ranker = win_ranker(&leaves, AMPLE_TIME, 7);
        // Only a continuation that stops early asks the model.
        let candidate = win_ranker.equity_ranker.quick_move(&position);
        let spreads = ["scrabble", "german"].map(|name| {
            let model = WinModel::built_in(name).unwrap();
            let playouts = Playouts::new(&position, &win_ranker.equity_ranker, model, 1);
            playouts.play(candidate, 0, |_| ()).spread
        });
        spreads[0] == spreads[1]
    };
    assert!(is_played_out(14));
    assert!(!is_played_out(15));
}

#[test]
fn a_rack_that_the_mover_has_not_seen_changes_nothing() {
    let with = |other| best_of(&format!("{JOKED} AEGLMRT/{other} 0/50 0"), 200);
    assert_eq!(with("SS??ZAE"), with(""));
}

/// Calls `check` with the deals of the position in `line`, once these tiles have been shown.
fn with_shown(line: &str, tiles: &str, check: impl FnOnce(&Playouts)) {
    with_simulation(line, 0, |win_ranker, position| {
        let mut position = position.clone();
        position.show(rack(tiles));
        check(&Playouts::new(
            &position,
            &win_ranker.equity_ranker,
            win_ranker.model,
            1,
        ));
    });
}

#[test]
fn shown_tiles_are_on_the_other_rack_in_every_deal_unless_they_cannot_be() {
    // The only J is on the board.
    with_shown(&format!("{JOKED} AEGLMRT/ 0/50 0"), "JQSS?", |playouts| {
        let games = (0..100).map(|number| playouts.deal(number)).collect_vec();
        for game in &games {
            let other_rack = game.position().opponent_rack();
            assert!(other_rack.contains(rack("QSS?")) && other_rack.len() == 7);
            assert_eq!(
                (game.bag().len(), game.position().surplus_tile()),
                (81, None)
            );
        }
        assert!(
            games
                .iter()
                .map(|it| it.position().opponent_rack())
                .unique()
                .count()
                > 80
        );
    });
}

#[test]
fn the_rotations_of_a_shuffle_give_the_other_player_each_tile_about_equally_often() {
    with_shown(&format!("{JOKED} AEGLMRT/ 0/50 0"), "", |playouts| {
        // There are 88 tiles, so each shuffle gives 22 deals. A tile is dealt in one or two.
        for deals in &(0..220).chunks(22) {
            let blanks =
                deals.map(|number| playouts.deal(number).position().opponent_rack().blanks);
            assert!((2..=4).contains(&blanks.sum::<usize>()));
        }
    });
}

#[test]
fn a_phony_is_valued_but_never_advised() {
    with_simulation(
        &format!("{JOKED} QXZVVWW/ 0/50 0"),
        200,
        |win_ranker, position| {
            let phony = play(position, "H8 DQXZVVWW");
            let budget = Budget::start(Limit::Iterations(200));
            let advice = win_ranker.advise(position, MoveFilter::BEST, Some(phony), &budget);
            assert!(advice.chances[&phony].win > advice.chances[&advice.moves[0].mv].win);
        },
    );
}

/// The E on A5 lies between two triple words, but this rack does better elsewhere.
const OPEN_TRIPLE: &str =
    "15/15/15/15/EMPATHY8/6E8/6L8/6LOCK5/15/15/15/15/15/15/15 AJOSUXZ/ 200/60 0";

#[test]
fn the_candidates_have_blocks_exchanges_and_short_plays_that_equity_would_leave_out() {
    with_simulation(OPEN_TRIPLE, 1, |win_ranker, position| {
        let playouts = Playouts::new(position, &win_ranker.equity_ranker, win_ranker.model, 1);
        let candidates = |limit| {
            let shortlist =
                Shortlist::new(&playouts, MoveFilter::BEST, None, &Budget::start(limit));
            shortlist.moves().into_iter().map(|it| it.mv).collect_vec()
        };
        // Without time, no threats are found and so no blocks are added.
        let without_blocks = candidates(Limit::Time(Duration::ZERO));
        let added = &without_blocks[20..];
        assert!(added.iter().any(|mv| matches!(mv, Move::Exchange(_))));
        assert!(
            added
                .iter()
                .any(|mv| mv.score() > 0 && mv.tiles_used().len() == 1)
        );
        assert!(added.contains(&Move::Pass));

        let mut blocks = candidates(AMPLE_TIME);
        blocks.retain(|mv| !without_blocks.contains(mv));
        let mut tiles = blocks.iter().flat_map(|mv| mv.play().unwrap().new_tiles());
        assert!(tiles.any(|(square, _)| square.column == 0), "{blocks:?}");
    });
}
