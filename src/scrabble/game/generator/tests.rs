//! The generator and the position, against a plain search that tries each word on each square.

use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::scrabble::game::{Move, Setup, Square};
use crate::scrabble::notation::rule_file::built_in;
use crate::scrabble::testing::english;
use crate::scrabble::testing::{rack, word_list};
use crate::scrabble::tiles::Tile;
use crate::testing::seeded;

/// Every play that scores at least as much.
struct Above(Score, Vec<Play>, Rack);

impl Listener for Above {
    fn floor(&self, _: Hand) -> Score {
        self.0
    }

    fn take(&mut self, play: Play, kept: Hand) {
        assert_eq!(
            kept,
            Hand::keeping(self.2.without(Move::Place(play).spent()), self.2)
        );
        self.1.push(play);
    }
}

fn every_play(position: &mut Position, words: &[Word]) -> Vec<Play> {
    let mut plays = Vec::new();
    for (lane, at, &word) in iproduct!(Lane::all(), 0..BOARD_SIZE, words) {
        let start = Start::new(lane, at);
        let check = |blanks: &[usize]| {
            let tiles = word.letters().enumerate().map(|(at, letter)| {
                Some(Tile {
                    letter,
                    is_blank: blanks.contains(&at),
                })
            });
            position
                .check(start, &tiles.collect_vec())
                .ok()
                .filter(|play| (play.start, play.word) == (start, word))
        };
        let Some(play) = check(&[]) else { continue };
        let made = position.words_made(play).collect_vec();
        let is_repeat = position.is_opening() || play.new_tiles().count() == 1 && made.len() == 2;
        if made.iter().all(|word| words.contains(word))
            && !(is_repeat && lane.direction() == Direction::Down)
        {
            let blanks = (0..word.len())
                .powerset()
                .take_while(|blanks| blanks.len() <= position.rack().blanks);
            plays.extend(blanks.filter_map(|blanks| check(&blanks)));
        }
    }
    plays.retain(|&play| position.rack().contains(Move::Place(play).spent()));
    plays
        .into_iter()
        .sorted()
        .dedup()
        .inspect(|&play| check_by_making(position, play, words))
        .collect()
}

/// Reads the words and the score of a play off the board that it leads to.
fn check_by_making(position: &mut Position, play: Play, words: &[Word]) {
    let (before, rules) = (position.setup().board.clone(), position.rules);
    let undo = position.make(Move::Place(play));
    let after = position.setup().board.clone();
    position.unmake(undo);

    assert!(
        after.stray_tile().is_none() && after.words().iter().all(|(_, word)| words.contains(word))
    );
    let score = |(start, word): (Start, Word)| {
        let (mut sum, mut factor) = (0, 1);
        for square @ Square { row, column } in
            (0..word.len()).map(|offset| start.lane.square(start.at() + offset))
        {
            let (value, premium) = (
                rules.tile_value(after[square].unwrap()),
                rules.premium(row, column),
            );
            match before[square] {
                Some(_) => sum += value,
                None => {
                    (sum, factor) = (
                        sum + value * Score::from(premium.letter),
                        factor * Score::from(premium.word),
                    )
                }
            }
        }
        sum * factor
    };
    let old = before.words();
    let made: Score = after
        .words()
        .into_iter()
        .filter(|word| !old.contains(word))
        .map(score)
        .sum();
    assert_eq!(
        play.score,
        made + rules.bonus(after.tiles().count() - before.tiles().count())
    );
}

/// A play stays as it is after any other that keeps out of its room.
fn check_room(position: &mut Position, plays: &[Play]) {
    for &play in plays.iter().step_by(plays.len() / 8 + 1) {
        let (room, words) = (
            position.room_for(play),
            position.words_made(play).collect_vec(),
        );
        let tiles = play.tiles().map(|(_, tile)| Some(tile)).collect_vec();
        for &other in plays
            .iter()
            .filter(|other| room[other.start.lane.index()] & other.laid() == 0)
        {
            let undo = position.make(Move::Place(other));
            assert_eq!(position.check(play.start, &tiles), Ok(play));
            assert_eq!(position.words_made(play).collect_vec(), words);
            position.unmake(undo);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_turn_of_a_random_game_is_as_a_plain_search_and_a_fresh_position_have_it(
        words in vec("[abz]{1,3}|[abz]{2,9}", 25),
        turns in vec((r"[abz]{1,7}|[abz]{4,6}\?|[abz]{0,5}\?\?", any::<Index>()), 9),
        is_scrabble: bool,
    ) {
        let rules = if is_scrabble { english() } else { built_in("wwf").unwrap() };
        let (words, lexicon) = (word_list(&words), Dawg::new(word_list(&words)));
        let afresh = |setup: &Setup| Position::new(setup.clone(), &rules, &lexicon);
        let (mut position, mut history) = (afresh(&Setup::default()), Vec::new());
        for (tiles, choice) in turns {
            position.racks_mut()[0] = rack(&tiles);
            let expected = every_play(&mut position, words.words());
            for floor in [0, 20, 40] {
                let mut found = Above(floor, Vec::new(), position.rack());
                Generator::new(&lexicon, position.rack()).plays(&position, &mut found);
                prop_assert!(found.1.iter().sorted().eq(expected.iter().filter(|play| play.score >= floor)));
            }
            check_room(&mut position, &expected);
            let moves = expected.into_iter().map(Move::Place).chain([Move::Pass, Move::Exchange(position.rack())]);
            history.push((position.setup().clone(), position.make(*choice.get(&moves.collect_vec()))));
            prop_assert!(position == afresh(position.setup()));
        }
        for (setup, undo) in history.into_iter().rev() {
            position.unmake(undo);
            prop_assert!(position == afresh(&setup));
        }
    }
}
