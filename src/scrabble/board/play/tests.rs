//! The generator and its scores, against a plain checker that tries each word on each square.

use itertools::iproduct;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::super::grid::{Lane, SIZE};
use super::*;
use crate::scrabble::rack::tests::rack;
use crate::scrabble::rules::{SCRABBLE, WORDS_WITH_FRIENDS};
use crate::scrabble::word_list::tests::word_list;
use crate::testing::seeded;

fn every_play(board: &Board, rack: Rack, words: &[Word], rules: &Rules) -> Vec<Play> {
    let mut plays = Vec::new();
    for (lane, at, &word) in iproduct!(Lane::all(), 0..SIZE, words) {
        let (start, end) = (Start { lane, at }, at + word.len());
        let play = Play { score: 0, word, start, new_blanks: 0 };
        if end > SIZE || !is_legal(board, play, words) {
            continue;
        }
        let new = (0..word.len()).filter(|offset| board[lane.square(at + offset)].is_none());
        for blanks in new.powerset().take_while(|blanks| blanks.len() <= rack.blanks) {
            let play = Play { new_blanks: blanks.iter().map(|at| 1 << at).sum(), ..play };
            let real = new_tiles(board, play).filter(|(_, tile)| !tile.is_blank);
            let needed = real.map(|(_, tile)| tile.letter).counts();
            if needed.into_iter().all(|(letter, count)| count <= rack.letters.count(letter)) {
                plays.push(Play { score: plain_score(board, play, rules), ..play });
            }
        }
    }
    plays.sort_by_key(Play::rank);
    plays
}

fn new_tiles(board: &Board, play: Play) -> impl Iterator<Item = (Square, Tile)> {
    play.tiles(board).filter(|&(square, _)| board[square].is_none())
}

fn after(board: &Board, play: Play) -> Board {
    let mut after = board.clone();
    play.tiles(board).for_each(|(square, tile)| after[square] = Some(tile));
    after
}

fn words_formed(board: &Board, play: Play) -> Vec<(Start, Word)> {
    let old = board.words();
    after(board, play).words().into_iter().filter(|word| !old.contains(word)).collect()
}

fn is_legal(board: &Board, play: Play, words: &[Word]) -> bool {
    let is_across = play.start.lane.direction == Direction::Across;
    let touches = |(new, _): (Square, Tile)| {
        let rows = new.row.saturating_sub(1)..SIZE.min(new.row + 2);
        let columns = new.column.saturating_sub(1)..SIZE.min(new.column + 2);
        iproduct!(rows, columns).any(|(row, column)| {
            (row == new.row || column == new.column) && board[Square { row, column }].is_some()
        })
    };
    let is_joined = if board.is_empty() {
        is_across && play.tiles(board).any(|(square, _)| square == Square::CENTRE)
    } else {
        new_tiles(board, play).any(touches)
    };
    if !is_joined || play.tiles(board).map(|(_, tile)| tile.letter).ne(play.word.letters()) {
        return false;
    }
    let formed = words_formed(board, play);
    let is_repeat = !is_across && new_tiles(board, play).count() == 1 && formed.len() == 2;
    formed.contains(&(play.start, play.word))
        && formed.iter().all(|(_, word)| words.contains(word))
        && !is_repeat
}

fn plain_score(board: &Board, play: Play, rules: &Rules) -> Score {
    let after = after(board, play);
    let score = |(start, word): (Start, Word)| {
        let (mut sum, mut factor) = (0, 1);
        for square in (0..word.len()).map(|offset| start.lane.square(start.at + offset)) {
            let (value, premium) =
                (after[square].unwrap().value(rules), rules.premium(square.row, square.column));
            match board[square] {
                Some(_) => sum += value,
                None => (sum, factor) = (sum + value * premium.letter, factor * premium.word),
            }
        }
        sum * factor
    };
    let words: Score = words_formed(board, play).into_iter().map(score).sum();
    words + rules.bonus(new_tiles(board, play).count())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_turn_of_a_random_game_has_the_plays_that_the_checker_finds(
        words in vec("[abz]{1,3}|[abz]{2,9}", 25),
        turns in vec((r"[abz]{1,7}|[abz]{4,6}\?|[abz]{0,5}\?\?", any::<Index>()), 9),
        is_scrabble: bool,
    ) {
        let rules = if is_scrabble { &SCRABBLE } else { &WORDS_WITH_FRIENDS };
        let lexicon = Lexicon::new(word_list(&words));
        let words = word_list(&words);
        let mut board = Board::default();
        for (tiles, choice) in turns {
            let expected = every_play(&board, rack(&tiles), words.words(), rules);
            for top in [1, 3, usize::MAX] {
                let found = best(&board, rack(&tiles), &lexicon, rules, |_| true, top);
                prop_assert_eq!(&found, &expected[..top.min(expected.len())]);
            }
            if !expected.is_empty() {
                board = after(&board, *choice.get(&expected));
            }
        }
    }
}
