//! Tests both generators, and the position, against a plain generator.
//!
//! The plain generator tries every word on every square, and reads the result off the board. It
//! uses no DAWG, no anchors and no cross-checks, and scores its plays by itself.

use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::scrabble::game::{BestPlayListener, Board, Direction, Move, Setup, Square, best_plays};
use crate::scrabble::notation::{self, cgp, rule_file};
use crate::scrabble::testing::{english, rack, word_list};
use crate::scrabble::tiles::{LetterCounts, Rules, Tile};
use crate::scrabble::words::{AnagramIndex, WordIndex, WordList};
use crate::testing::for_all;

/// A play in a form that both generators can make: the tiles that it places, and its score.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Placement {
    /// The row, the column, the letter and whether it is a blank, in the order of the word.
    tiles: Vec<(usize, usize, Letter, bool)>,
    score: Score,
}

impl Placement {
    fn new(tiles: impl IntoIterator<Item = (Square, Tile)>, score: Score) -> Self {
        let flatten = |(square, tile): (Square, Tile)| {
            (square.row, square.column, tile.letter, tile.is_blank)
        };
        let tiles = tiles.into_iter().map(flatten).collect();
        Self { tiles, score }
    }
}

struct PlainGenerator<'a> {
    board: &'a Board,
    rack: Rack,
    rules: &'a Rules,
    list: &'a WordList,
}

impl PlainGenerator<'_> {
    /// Every legal play, sorted. The boards of the tests are symmetric, so a first play is listed
    /// only across.
    fn placements(&self) -> Vec<Placement> {
        let is_first_play = self.board.tiles().next().is_none();
        let mut placements = Vec::new();
        for lane in Lane::all() {
            if is_first_play && lane.direction() == Direction::Down {
                continue;
            }
            for (word, offset) in iproduct!(self.spellable_words(lane), 0..BOARD_SIZE) {
                if let Some(letters) = self.letters_to_add(word, lane, offset) {
                    placements.extend(self.assign_blanks(&letters));
                }
            }
        }
        // A single tile may have been found in both directions.
        placements.into_iter().sorted().dedup().collect()
    }

    /// The words that the rack and the tiles in `lane` have letters enough for.
    fn spellable_words(&self, lane: Lane) -> Vec<Word> {
        let in_lane = self.board.lane(lane).into_iter().flatten();
        let in_lane: LetterCounts = in_lane.map(|tile| tile.letter).sum();
        let is_spellable = |word: &Word| {
            let needed: LetterCounts = word.letters().sum();
            let missing = needed.without(in_lane).without(self.rack.letters);
            missing.letters().count() <= self.rack.blanks
        };
        let words = self.list.words().iter().copied();
        words.filter(is_spellable).collect()
    }

    /// The letters to place for `word` to stand at `offset`, if they fit and join the other tiles.
    fn letters_to_add(
        &self,
        word: Word,
        lane: Lane,
        offset: usize,
    ) -> Option<Vec<(Square, Letter)>> {
        if word.len() < 2 || offset + word.len() > BOARD_SIZE {
            return None;
        }
        let mut letters = Vec::new();
        for (offset, letter) in (offset..).zip(word.letters()) {
            let square = lane.square(offset);
            match self.board[square] {
                None => letters.push((square, letter)),
                Some(tile) if tile.letter == letter => {}
                Some(_) => return None,
            }
        }
        let needed: LetterCounts = letters.iter().map(|&(_, letter)| letter).sum();
        let is_on_rack = needed.without(self.rack.letters).letters().count() <= self.rack.blanks;
        let joins = letters.iter().any(|&(square, _)| self.joins(square));
        (is_on_rack && joins).then_some(letters)
    }

    fn joins(&self, square: Square) -> bool {
        let is_beside = |(other, _): (Square, Tile)| {
            other.row.abs_diff(square.row) + other.column.abs_diff(square.column) == 1
        };
        square == Square::CENTRE || self.board.tiles().any(is_beside)
    }

    /// Each way to play `letters` from the rack, if all the words that they form are legal.
    fn assign_blanks(&self, letters: &[(Square, Letter)]) -> Vec<Placement> {
        let choices = (0..letters.len()).powerset();
        let mut placements = Vec::new();
        for blanks in choices.take_while(|blanks| blanks.len() <= self.rack.blanks) {
            let mut tiles = Vec::new();
            for (index, &(square, letter)) in letters.iter().enumerate() {
                let is_blank = blanks.contains(&index);
                tiles.push((square, Tile { letter, is_blank }));
            }
            let used = tiles.iter().map(|(_, tile)| tile.on_rack()).sum();
            if self.rack.contains(used)
                && let Some(score) = self.score(&tiles)
            {
                placements.push(Placement::new(tiles, score));
            }
        }
        placements
    }

    /// Puts `tiles` on a copy of the board and scores its new words, unless one is not legal.
    fn score(&self, tiles: &[(Square, Tile)]) -> Option<Score> {
        let mut after = self.board.clone();
        for &(square, tile) in tiles {
            after[square] = Some(tile);
        }
        let mut score = self.rules.bonus(tiles.len());
        for (start, word) in after.words() {
            let offsets = start.offset()..start.offset() + word.len();
            let squares = offsets.map(|offset| start.lane.square(offset));
            if squares.clone().any(|square| self.board[square].is_none()) {
                self.list.words().binary_search(&word).ok()?;
                score += self.word_score(squares, &after);
            }
        }
        Some(score)
    }

    fn word_score(&self, squares: impl Iterator<Item = Square>, after: &Board) -> Score {
        let mut points = 0;
        let mut factor = 1;
        for square in squares {
            let value = self.rules.tile_value(after[square].unwrap());
            if self.board[square].is_some() {
                points += value;
            } else {
                let premium = self.rules.premium(square.row, square.column);
                points += value * Score::from(premium.letter);
                factor *= Score::from(premium.word);
            }
        }
        points * factor
    }
}

fn plain_placements(position: &Position, list: &WordList) -> Vec<Placement> {
    let generator = PlainGenerator {
        board: &position.setup().board,
        rack: position.rack(),
        rules: position.rules,
        list,
    };
    generator.placements()
}

/// Collects the plays that score at least `min_score`, and checks the tiles that each keeps.
struct Collector {
    rack: Rack,
    min_score: Score,
    plays: Vec<Play>,
}

impl PlayListener for Collector {
    fn min_score(&self, _: Subrack) -> Score {
        self.min_score
    }

    fn on_play(&mut self, play: Play, kept: Subrack) {
        let leave = self.rack.without(Move::Place(play).tiles_used());
        assert_eq!(kept, Subrack::from_tiles(leave, self.rack));
        self.plays.push(play);
    }
}

fn generate(position: &Position, min_score: Score) -> Vec<Play> {
    let mut collector = Collector {
        rack: position.rack(),
        min_score,
        plays: Vec::new(),
    };
    Generator::new(position.lexicon, position.rack()).plays(position, &mut collector);
    collector.plays
}

/// Wants the `count` plays that are worth the most, and those that tie with them.
struct BestCollector {
    count: usize,
    /// Varies the made-up values of the leaves.
    salt: u16,
    /// The most valuable first.
    plays: Vec<(Score, Play)>,
}

impl PlayListener for BestCollector {
    fn min_score(&self, kept: Subrack) -> Score {
        self.min_worth().saturating_sub(self.leave_value(kept))
    }

    fn on_play(&mut self, play: Play, kept: Subrack) {
        let worth = play.score + self.leave_value(kept);
        let place = self.plays.partition_point(|&other| other > (worth, play));
        self.plays.insert(place, (worth, play));
        let min_worth = self.min_worth();
        self.plays.retain(|&(worth, _)| worth >= min_worth);
    }
}

impl BestPlayListener for BestCollector {
    fn leave_value(&self, kept: Subrack) -> Score {
        Score::from(kept.0 * self.salt % 41) - 20
    }

    fn min_worth(&self) -> Score {
        let last = self.plays.get(self.count - 1);
        last.map_or(Score::MIN, |&(worth, _)| worth)
    }
}

/// Checks that the best-first generator finds the best of `plays`, which are all that there are.
fn check_best_plays(position: &Position, index: &WordIndex, plays: &[Play]) {
    let rack = position.rack();
    for (count, salt) in [(1, 0), (1, 7), (4, 23), (usize::MAX, 5)] {
        let [mut expected, mut found] = [(); 2].map(|()| BestCollector {
            count,
            salt,
            plays: Vec::new(),
        });
        for &play in plays {
            let leave = rack.without(Move::Place(play).tiles_used());
            expected.on_play(play, Subrack::from_tiles(leave, rack));
        }
        best_plays(position, index, &mut found);
        assert_eq!(found.plays, expected.plays);
    }
}

fn sorted_placements(plays: &[Play]) -> Vec<Placement> {
    let placement = |play: &Play| Placement::new(play.new_tiles(), play.score);
    plays.iter().map(placement).sorted().collect()
}

fn place_again(position: &Position, play: Play) -> Option<Play> {
    let tiles = play.tiles().map(|(_, tile)| Some(tile)).collect_vec();
    position.place(play.start, &tiles).ok()
}

/// Checks that a sample of the plays stay as they are after any other that avoids their squares.
fn check_squares_to_keep_free(position: &mut Position, plays: &[Play]) {
    for &play in plays.iter().step_by(plays.len() / 8 + 1) {
        let free = position.squares_to_keep_free(play);
        let words = position.words_formed(play).collect_vec();
        for &other in plays {
            if free[other.start.lane.index()] & other.filled_squares() == 0 {
                let undo = position.make(Move::Place(other));
                assert_eq!(place_again(position, play), Some(play));
                assert_eq!(position.words_formed(play).collect_vec(), words);
                position.unmake(undo);
            }
        }
    }
}

/// Checks the plays of the mover's rack, and returns them.
fn check_plays(position: &mut Position, list: &WordList) -> Vec<Play> {
    let mut expected = plain_placements(position, list);
    for min_score in [0, 20, 40] {
        expected.retain(|placement| placement.score >= min_score);
        assert_eq!(sorted_placements(&generate(position, min_score)), expected);
    }
    let plays = generate(position, 0);
    for &play in &plays {
        assert_eq!(place_again(position, play), Some(play));
    }
    check_squares_to_keep_free(position, &plays);

    let dawg = &position.lexicon.dawg;
    let unfiltered = WordIndex {
        anagrams: AnagramIndex::with_collisions(&dawg.words(), dawg.letters()),
        ..WordIndex::new(dawg)
    };
    for index in [position.lexicon.index(), &unfiltered] {
        check_best_plays(position, index, &plays);
    }
    plays
}

/// Plays a game with the given rack and choice of move for each turn, and then takes it all back.
fn check_game(rules: &Rules, list: &WordList, turns: &[(String, Index)]) {
    let lexicon = Lexicon::new(list.clone());
    let from_scratch = |setup: &Setup| Position::new(setup.clone(), rules, &lexicon);
    let mut position = from_scratch(&Setup::default());
    let mut history = Vec::new();
    for (tiles, choice) in turns {
        position.set_rack(rack(tiles));
        let plays = check_plays(&mut position, list);
        let mut moves = plays.into_iter().map(Move::Place).collect_vec();
        moves.extend([Move::Pass, Move::Exchange(position.rack())]);

        let before = position.setup().clone();
        let undo = position.make(*choice.get(&moves));
        history.push((before, undo));
        assert!(position == from_scratch(position.setup()));
    }
    for (before, undo) in history.into_iter().rev() {
        position.unmake(undo);
        assert!(position == from_scratch(&before));
    }
}

#[test]
fn every_turn_of_a_random_game_agrees_with_the_plain_generator() {
    let rule_sets = "scrabble|wwf";
    let words = vec("[abz]{1,3}|[abz]{2,9}", 25);
    let racks = r"[abz]{1,7}|[abz]{4,6}\?|[abz]{0,5}\?\?";
    let turns = vec((racks, any::<Index>()), 9);
    for_all(24, (rule_sets, words, turns), |(name, words, turns)| {
        let rules = rule_file::built_in(&name).unwrap();
        check_game(&rules, &word_list(&words), &turns);
    });
}

/// Like the `perft` counts of a chess engine, these figures change if any play is lost, repeated or
/// scored wrongly. The boards come from games that the program played against itself.
#[test]
fn real_positions_have_their_known_numbers_of_plays() {
    let rules = english();
    let list = notation::word_list::built_in(&rules.alphabet, Word::MAX_LENGTH);
    let lexicon = Lexicon::new(list.clone());
    let table = include_str!("../../../../tests/data/play-counts.tsv");
    for line in table.lines().skip(1) {
        let [count, score_sum, cgp] = line.split('\t').collect_array().unwrap();
        let (setup, _) = cgp::parse(cgp, cgp::MoversRack::Required, 7, &rules.alphabet).unwrap();
        let position = Position::new(setup, &rules, &lexicon);

        let plays = generate(&position, 0);
        check_best_plays(&position, lexicon.index(), &plays);
        let found = sorted_placements(&plays);
        assert!(found == plain_placements(&position, &list), "{cgp}");
        let found_sum: Score = found.iter().map(|placement| placement.score).sum();
        assert_eq!(found.len().to_string(), count, "{cgp}");
        assert_eq!(found_sum.to_string(), score_sum, "{cgp}");
    }
}
