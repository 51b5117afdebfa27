//! The search, against plain minimax that plays every pass up to the rules' limit.

use std::sync::LazyLock;

use itertools::iproduct;
use proptest::collection::vec;
use proptest::prelude::*;

use super::choices::UNBOUNDED;
use super::deepening::{Standing, step};
use super::search::{Search, Window};
use super::table::Record;
use super::*;
use crate::scrabble::game::Setup;
use crate::scrabble::notation::{cgp, word_list};
use crate::scrabble::testing::{english, rack};
use crate::scrabble::tiles::{Limits, Rules, Score, TileCounts};
use crate::scrabble::words::{Dawg, WordList};
use crate::testing::seeded;

const ALL: MoveFilter = MoveFilter {
    count: usize::MAX,
    ..MoveFilter::BEST
};
const AGES: Duration = Duration::from_secs(600);

/// A real board, where a few short words make for few moves and long games.
#[derive(Debug)]
struct Endgame {
    racks: [String; 2],
    scoreless_turns: u32,
    limit: u32,
    /// Which of every so many words are legal.
    legal: Vec<bool>,
}

fn any_endgame(racks: &'static str) -> impl Strategy<Value = Endgame> {
    let legal = vec(prop::bool::weighted(0.25), 97);
    ([racks, racks], 0..4u32, 1..5u32, legal).prop_map(|(racks, scoreless_turns, limit, legal)| {
        Endgame {
            racks,
            scoreless_turns,
            limit,
            legal,
        }
    })
}

impl Endgame {
    fn check(&self, check: impl FnOnce(&mut Position)) {
        static WORDS: LazyLock<WordList> =
            LazyLock::new(|| word_list::built_in(&english().alphabet, 3));
        let example = include_str!("../../../../data/examples/endgame.cgp");
        let board = cgp::parse(example, None, 7, &english().alphabet)
            .unwrap()
            .0
            .board;
        let racks = self.racks.each_ref().map(|tiles| rack(tiles));

        let (mut bag, on_board) = (
            TileCounts::EMPTY,
            board.tiles().map(|(_, tile)| tile.on_rack()),
        );
        on_board
            .chain((racks[0] + racks[1]).tiles())
            .for_each(|kind| bag.add(kind, 1));
        let words = WORDS.words().iter().zip(self.legal.iter().cycle());
        let lexicon = Dawg::new(
            words
                .filter(|(_, is_legal)| **is_legal)
                .map(|(word, _)| *word)
                .collect(),
        );
        let setup = Setup {
            board,
            racks,
            scoreless_turns: self.scoreless_turns,
            ..Setup::default()
        };
        let limits = Limits {
            scoreless_turns: self.limit,
            ..Limits::STANDARD
        };
        check(&mut Position::new(
            setup,
            &Rules {
                distribution: bag,
                limits,
                ..english()
            },
            &lexicon,
        ));
    }
}

fn moves(position: &Position) -> Vec<Move> {
    let plays = ranking::by_score(position, ALL)
        .into_iter()
        .map(|ranked| ranked.mv);
    plays.chain([Move::Pass]).collect()
}

/// What `made` gains, where `rest` values the position after it if the game goes on.
fn gain(position: &mut Position, made: Move, rest: impl FnOnce(&mut Position) -> Score) -> Score {
    let undo = position.make(made);
    let [other, own] = position.setup().racks;
    let [other_value, own_value] = [other, own].map(|rack| position.rules.rack_value(rack));
    let gain = match position.setup().scoreless_turns {
        _ if own.is_empty() => made.score() + 2 * other_value,
        turns if turns >= position.rules.limits.scoreless_turns => other_value - own_value,
        _ => made.score() - rest(position),
    };
    position.unmake(undo);
    gain
}

fn minimax(position: &mut Position) -> Score {
    moves(position)
        .into_iter()
        .map(|made| gain(position, made, minimax))
        .max()
        .unwrap()
}

/// Minimax that passes over what cannot change a value between `floor` and `ceiling`.
fn alpha_beta(position: &mut Position, mut floor: Score, ceiling: Score) -> Score {
    for made in moves(position) {
        let score = made.score();
        floor = floor.max(gain(position, made, |next| {
            alpha_beta(next, score - ceiling, score - floor)
        }));
        if floor >= ceiling {
            break;
        }
    }
    floor
}

fn value(position: &mut Position) -> Score {
    alpha_beta(position, -UNBOUNDED, UNBOUNDED)
}

/// Every move with its true value, the best first.
fn truth(position: &mut Position, value: fn(&mut Position) -> Score) -> Vec<RankedMove> {
    let all = moves(position).into_iter();
    all.map(|made| RankedMove::new(made, gain(position, made, value).into()))
        .sorted()
        .collect()
}

/// A line that stops before the game does must end in two passes, which stand for the rest.
fn follow(position: &mut Position, line: &[Move]) -> Score {
    let Some((&made, rest)) = line.split_first() else {
        assert!(position.setup().scoreless_turns >= 2);
        return gain(position, Move::Pass, |position| follow(position, &[]));
    };
    assert!(moves(position).contains(&made));
    gain(position, made, |position| follow(position, rest))
}

/// Holds advice to what it claims, and says whether it claims all.
fn check_advice(position: &mut Position, truth: &[RankedMove], top: usize, time: Duration) -> bool {
    let asked = truth[3 * top % truth.len()].mv;
    let Advice {
        moves,
        played,
        verdict,
    } = advise(
        position,
        MoveFilter { count: top, ..ALL },
        Some(asked),
        time,
    );
    let Verdict {
        is_best_proved,
        is_all_proved,
        line,
    } = verdict.unwrap();
    let equities =
        |moves: &[RankedMove]| moves.iter().take(top).map(|it| it.equity()).collect_vec();
    assert_eq!(
        moves
            .iter()
            .map(|ranked| ranked.mv)
            .sorted()
            .dedup()
            .count(),
        top.min(truth.len())
    );
    assert!(equities(&moves).iter().rev().is_sorted());
    assert_eq!((line[0], played.unwrap().mv), (moves[0].mv, asked));

    let reached = Equity::from(follow(position, &line));
    assert_eq!(moves[0].equity(), reached);
    if is_best_proved {
        assert!(truth.contains(&moves[0]));
        assert_eq!(reached, truth[0].equity());
    }
    if is_all_proved {
        assert!(
            moves
                .iter()
                .chain(&played)
                .all(|ranked| truth.contains(ranked))
        );
        assert_eq!(equities(&moves), equities(truth));
    }
    is_best_proved && is_all_proved
}

#[test]
fn a_record_comes_back_whole_and_only_for_its_own_key() {
    let table = Table::new(4);
    for (points, is_least, depth, tag) in [(-7, true, Record::PROVED, 2), (9, false, 1, 0xff_ffff)]
    {
        let record = Record {
            points,
            is_least,
            is_most: !is_least,
            depth,
            tag,
        };
        table.put(0x105, record);
        assert_eq!([table.get(0x105), table.get(0x205)], [Some(record), None]);
    }
    assert!(table.claim(5) && !table.claim(5));
    table.release(5);
    assert!(table.claim(5));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_proved_value_is_that_of_minimax(endgame in any_endgame("[aeqstz]{1,2}"), top in 1..4usize) {
        endgame.check(|position| {
            let all = truth(position, minimax);
            assert_eq!(all, truth(position, value));
            assert!(check_advice(position, &all, top, AGES));
            assert!(!check_advice(position, &all, top, Duration::ZERO));
        });
    }

    #[test]
    fn a_longer_endgame_is_called_proved_only_when_it_is_right(
        endgame in any_endgame(r"[aehqtvz]{2,3}|[qvz]{3}[aeh]|[qv]\?"),
        top in 1..6usize,
    ) {
        endgame.check(|position| {
            let all = truth(position, value);
            assert!(check_advice(position, &all, top, AGES));
            // Wherever these cut the search short, what it claims must hold.
            for microseconds in [300, 1000, 3000] {
                check_advice(position, &all, top, Duration::from_micros(microseconds));
            }
        });
    }

    #[test]
    fn a_step_that_is_cut_short_loses_no_move_and_proves_nothing(
        endgame in any_endgame("[aehqtvz]{3}"),
    ) {
        endgame.check(|position| {
            let (all, table) = (truth(position, value), Table::new(12));
            // A pass that ends the game needs no search, so it is valued however late it is.
            let mut setup = position.setup().clone();
            setup.scoreless_turns = u32::MAX;
            let position = Position::new(setup, position.rules, position.lexicon);
            let moves = all.iter().copied().sorted_by_key(|it| it.mv != Move::Pass).collect();
            let last = Standing { moves, depth: 20, ..Standing::default() };
            let past = Instant::now() - Duration::from_millis(1);
            let passes = Passes::for_any_move(&position);
            let mut search = Search::new(position.clone(), passes, &table, past, usize::MAX);

            let next = step(&mut search, &last, 1).unwrap();
            let made = |moves: &[RankedMove]| moves.iter().map(|it| it.mv).sorted().collect_vec();
            let needs_search = all.iter().any(|it| line::final_gain(&position, passes, it.mv).is_none());
            assert_eq!(made(&next.moves), made(&all));
            assert_eq!((next.is_proved, next.depth > 20), (!needs_search, !needs_search));
        });
    }

    #[test]
    fn a_proved_bound_holds_at_any_depth_and_whatever_is_on_record(
        endgame in any_endgame("[aehqtvz]{2,3}|[qvz]{3}[aeh]"),
        windows in vec((-9..9, prop_oneof![Just(1), 2..30]), 4),
        most_bytes in prop_oneof![Just(20_000), Just(usize::MAX)],
    ) {
        endgame.check(|position| {
            let (all, table) = (truth(position, value), Table::new(12));
            let mut search = Search::new(position.clone(), Passes::for_any_move(position), &table, Instant::now() + AGES, most_bytes);
            for (depth, ranked, &(offset, width)) in iproduct!([0, 1, 2, 3, 20, 1], &all, &windows) {
                let exact = ranked.equity().points() as Score;
                let (floor, ceiling) = (exact + offset - 1, exact + offset - 1 + width);
                let found = search.try_move(ranked.mv, depth, Window { floor, ceiling }, offset % 2 == 0).unwrap();
                assert!(found.is_proved || depth < 20);
                assert!(!found.is_proved || found.points <= floor || exact >= found.points);
                assert!(!found.is_proved || found.points >= ceiling || exact <= found.points);
            }
        });
    }
}
