//! The ways to choose from a rack, from the highest score down.
//!
//! That order depends only on what the tiles are worth, and racks share few patterns of values.
//! So it is worked out once for each pattern, when a rack first has it.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::hint::select_unpredictable;
use std::sync::OnceLock;

use itertools::{Itertools, iproduct};

use super::letters::{Letter, LetterCounts, LetterSet, Word};
use super::rack::USUAL_SIZE;
use super::rules::{Rules, Score};

/// Some real tiles and some blanks, which fix the score whatever they spell.
#[derive(Clone, Copy)]
pub struct Combination {
    pub score: Score,
    /// A bit for each real tile.
    pub tiles: u16,
    pub blanks: u8,
}

pub struct Combinations {
    rules: &'static Rules,
    /// Every choice of one tile or more from a full rack, as bits and as a list.
    choices: Vec<(u16, Vec<usize>)>,
    /// For each letter, how many different values are lower than its own, a blank's included.
    grades: Vec<usize>,
    by_pattern: Vec<OnceLock<Vec<Combination>>>,
}

impl Combinations {
    pub fn new(rules: &'static Rules, rack_size: usize) -> Self {
        let bits = |chosen: &[usize]| chosen.iter().map(|at| 1 << at).sum();
        let choices = (0..rack_size).powerset().skip(1).map(|chosen| (bits(&chosen), chosen));

        let values = LetterSet::ALL.letters().map(|letter| rules.value(letter));
        let distinct = values.clone().unique().collect_vec();
        let grades = values.map(|value| 1 + distinct.iter().filter(|&&low| low < value).count());
        let by_pattern = vec![OnceLock::new(); 1 << (USUAL_SIZE + distinct.len())];
        Self { rules, choices: choices.collect(), grades: grades.collect(), by_pattern }
    }

    /// By value from low to high, and equal letters side by side.
    pub fn arrange(&self, letters: LetterCounts) -> Vec<Letter> {
        let mut tiles = Vec::with_capacity(Word::LONGEST);
        for letter in letters.letters() {
            // An insertion sort without branches, which would be mispredicted on every rack.
            let mut carried = letter;
            for tile in &mut tiles {
                let key = |letter: Letter| self.grades[letter.index()] * 32 + letter.index();
                let is_lower = key(carried) < key(*tile);
                (*tile, carried) =
                    select_unpredictable(is_lower, (carried, *tile), (*tile, carried));
            }
            tiles.push(carried);
        }
        tiles
    }

    /// `tiles` come from [`Self::arrange`].
    pub fn of(&self, tiles: &[Letter], blanks: usize) -> Cow<'_, [Combination]> {
        if tiles.len() + blanks > USUAL_SIZE {
            return self.list(tiles, blanks).into();
        }
        // A 1 for each tile, blanks first, and a 0 for each step up in value.
        let real = tiles.iter().enumerate().map(|(at, tile)| 1 << (at + self.grades[tile.index()]));
        let pattern = real.sum::<usize>() << blanks | ((1 << blanks) - 1);
        self.by_pattern[pattern].get_or_init(|| self.list(tiles, blanks)).into()
    }

    fn list(&self, tiles: &[Letter], blanks: usize) -> Vec<Combination> {
        let choices = self.choices.iter().filter(|(bits, _)| bits >> tiles.len() == 0);
        let all = iproduct!(choices, 0..=blanks).map(|((bits, chosen), blanks)| Combination {
            score: self.rules.total(chosen.iter().map(|&at| tiles[at]))
                + self.rules.bonus(chosen.len() + blanks),
            tiles: *bits,
            blanks: blanks as u8,
        });
        all.sorted_unstable_by_key(|combination| Reverse(combination.score)).collect()
    }
}
