//! Plays and their scores.

use std::cmp::Reverse;

use itertools::Itertools;

use super::generator::Generator;
use super::grid::{Board, Direction, Square, Start, Tile};
use super::lexicon::Lexicon;
use super::slots::{self, Slot};
use crate::scrabble::letters::Word;
use crate::scrabble::rack::Rack;
use crate::scrabble::rules::{Rules, Score};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play {
    pub score: Score,
    /// The whole word, with the tiles that were on the board already.
    pub word: Word,
    pub start: Start,
    /// A bit for each letter of the word that a new blank stands for.
    new_blanks: u16,
}

impl Play {
    /// Every tile of the word, old and new.
    pub fn tiles(self, board: &Board) -> impl Iterator<Item = (Square, Tile)> {
        self.word.letters().enumerate().map(move |(at, letter)| {
            let square = self.start.lane.square(self.start.at + at);
            let new = Tile { letter, is_blank: self.new_blanks >> at & 1 == 1 };
            (square, board[square].unwrap_or(new))
        })
    }

    pub fn leave(self, board: &Board, rack: Rack) -> Rack {
        let new = || self.tiles(board).filter(|&(square, _)| board[square].is_none());
        let blanks = new().filter(|(_, tile)| tile.is_blank).map(|(_, tile)| tile.letter).sum();
        rack.leave(new().map(|(_, tile)| tile.letter).sum(), blanks)
    }

    /// The best first, and ties in a fixed order.
    fn rank(&self) -> impl Ord + use<> {
        (Reverse(self.score), self.word, self.start, self.new_blanks)
    }
}

/// The `top` plays whose words are `wanted`, the best first.
pub fn best(
    board: &Board,
    rack: Rack,
    lexicon: &Lexicon,
    rules: &Rules,
    wanted: impl Fn(Word) -> bool,
    top: usize,
) -> Vec<Play> {
    let generator = Generator::new(lexicon, rack);
    let mut ranking = Ranking { plays: Vec::new(), top, floor: 0 };
    for (lane, slots) in slots::survey(board, lexicon, rules) {
        for (word, end) in generator.fit_words(&slots) {
            let start = Start { lane, at: end - word.len() };
            let slots = &slots[start.at..end];
            // Blanks only lower a score, so a word that falls short without them is done with.
            let score = score(word, 0, slots, rules);
            let is_repeat = || across_word(board, start, word, slots).is_some_and(&wanted);
            if score >= ranking.floor && wanted(word) && !is_repeat() {
                let play = Play { score, word, start, new_blanks: 0 };
                place_blanks(play, 0, slots, rack, rules, &mut ranking);
            }
        }
    }
    ranking.trim();
    ranking.plays.sort_unstable_by_key(Play::rank);
    ranking.plays
}

/// One tile that makes a word both ways is one play, listed across if that word is wanted.
fn across_word(board: &Board, start: Start, word: Word, slots: &[Slot]) -> Option<Word> {
    let new = slots.iter().positions(|slot| slot.tile.is_none()).exactly_one().ok()?;
    slots[new].cross_value.filter(|_| start.lane.direction == Direction::Down)?;
    let (mut row, at) = (board.tiles(start.lane.crossing(start.at + new)), start.lane.number);
    row[at] = word.get(new).map(|letter| Tile { letter, is_blank: false });
    let first = row[..at].iter().rposition(Option::is_none).map_or(0, |gap| gap + 1);
    Some(row[first..].iter().map_while(|tile| tile.map(|tile| tile.letter)).collect())
}

fn score(word: Word, new_blanks: u16, slots: &[Slot], rules: &Rules) -> Score {
    let (mut main_word, mut factor, mut cross_words, mut new_tiles) = (0, 1, 0, 0);
    for (at, (letter, slot)) in word.letters().zip(slots).enumerate() {
        if let Some(tile) = slot.tile {
            main_word += tile.value(rules);
            continue;
        }
        let tile = Tile { letter, is_blank: new_blanks >> at & 1 == 1 };
        let value = tile.value(rules) * slot.premium.letter;
        main_word += value;
        factor *= slot.premium.word;
        cross_words += slot.cross_value.map_or(0, |others| (others + value) * slot.premium.word);
        new_tiles += 1;
    }
    main_word * factor + cross_words + rules.bonus(new_tiles)
}

/// Ranks each way for `rack` to make `play`, with further blanks only from letter `first` on.
fn place_blanks(
    play: Play,
    first: usize,
    slots: &[Slot],
    rack: Rack,
    rules: &Rules,
    ranking: &mut Ranking,
) {
    let letters = play.word.letters().zip(slots).enumerate();
    let new = letters.filter(|(_, (_, slot))| slot.tile.is_none());
    let real = new.clone().filter(|(at, _)| play.new_blanks >> at & 1 == 0);
    if rack.letters.contains(real.map(|(_, (letter, _))| letter).sum()) {
        ranking.add(play);
    }
    if (play.new_blanks.count_ones() as usize) < rack.blanks {
        for (at, _) in new.filter(|&(at, _)| at >= first) {
            let new_blanks = play.new_blanks | 1 << at;
            let score = score(play.word, new_blanks, slots, rules);
            if score >= ranking.floor {
                place_blanks(
                    Play { score, new_blanks, ..play },
                    at + 1,
                    slots,
                    rack,
                    rules,
                    ranking,
                );
            }
        }
    }
}

/// Holds at most twice the plays that are wanted, and knows the score that a new one must reach.
struct Ranking {
    plays: Vec<Play>,
    top: usize,
    floor: Score,
}

impl Ranking {
    fn add(&mut self, play: Play) {
        self.plays.push(play);
        if self.plays.len() / 2 >= self.top {
            self.trim();
        }
    }

    fn trim(&mut self) {
        if self.plays.len() > self.top {
            self.floor = self.plays.select_nth_unstable_by_key(self.top, Play::rank).1.score;
            self.plays.truncate(self.top);
        }
    }
}

#[cfg(test)]
mod tests;
