//! The search, against plain minimax.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::scrabble::game::Setup;
use crate::scrabble::testing::{english, rack, word_list};
use crate::scrabble::tiles::{Bag, Rules, Score};
use crate::scrabble::words::Lexicon;
use crate::testing::seeded;

const ALL: Wish = Wish { top: usize::MAX, ..Wish::BEST };

fn moves(position: &Position) -> Vec<Move> {
    ranking::by_score(position, ALL)
        .into_iter()
        .map(|ranked| ranked.made)
        .chain([Move::Pass])
        .collect()
}

/// What `made` gains, where `rest` values the position after it if the game goes on.
fn gain(position: &mut Position, made: Move, rest: impl FnOnce(&mut Position) -> Score) -> Score {
    let undo = position.make(made);
    let [other, own] = position.setup().racks;
    let [other_value, own_value] = [other, own].map(|rack| position.rules.rack_value(rack));
    let gain = match position.setup().zero_turns {
        _ if own.is_empty() => made.score() + 2 * other_value,
        2.. => other_value - own_value,
        _ => made.score() - rest(position),
    };
    position.unmake(undo);
    gain
}

fn minimax(position: &mut Position) -> Score {
    moves(position).into_iter().map(|made| gain(position, made, minimax)).max().unwrap()
}

fn follow(position: &mut Position, line: &[Move]) -> Score {
    assert!(moves(position).contains(&line[0]));
    gain(position, line[0], |position| follow(position, &line[1..]))
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_proved_value_is_that_of_minimax_and_its_line_reaches_it(
        words in vec("[abz]{2,4}", 9),
        opening in vec(("[abz]{4}", any::<Index>()), 3),
        racks in [r"[abzq]{1,3}|[abz]\?", "[abzq]{1,3}"],
        zero_turns in 0..2u32,
        top in 1..4usize,
    ) {
        let (usual, lexicon) = (english(), Lexicon::new(word_list(&words)));
        let mut position = Position::new(Setup::default(), &usual, &lexicon);
        for (tiles, choice) in opening {
            position.racks_mut()[0] = rack(&tiles);
            position.make(*choice.get(&moves(&position)));
        }
        let setup = Setup { racks: racks.map(|tiles| rack(&tiles)), zero_turns, ..position.setup().clone() };
        let mut bag = Bag::EMPTY;
        let on_board = setup.board.tiles().map(|(_, tile)| tile.kind());
        on_board.chain(setup.racks.iter().flat_map(|rack| rack.tiles())).for_each(|kind| bag.add(kind, 1));
        let rules = Rules { bag, ..english() };
        let mut position = Position::new(setup, &rules, &lexicon);

        let Advice { moves: found, played, verdict } = advise(&position, Wish { top, ..ALL }, Some(Move::Pass), Duration::from_secs(600));
        let all = moves(&position).into_iter().map(|made| Ranked::new(made, gain(&mut position, made, minimax).into())).sorted().collect_vec();
        let verdict = verdict.unwrap();
        prop_assert!(verdict.is_best_proved && verdict.is_all_proved);
        prop_assert!(found.iter().chain(&played).all(|ranked| all.contains(ranked)));
        prop_assert!(found.iter().map(|ranked| ranked.equity()).eq(all.iter().take(top).map(|ranked| ranked.equity())));
        prop_assert_eq!((verdict.line[0], Equity::from(follow(&mut position, &verdict.line))), (found[0].made, all[0].equity()));

        // Without a search nothing is called proved, but the line still runs to the end.
        let guessed = advise(&position, ALL, None, Duration::ZERO).verdict.unwrap();
        follow(&mut position, &guessed.line);
        prop_assert!(!guessed.is_best_proved && !guessed.is_all_proved);
    }
}
