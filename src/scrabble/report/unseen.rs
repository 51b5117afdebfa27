//! Describes the tiles that a player cannot see, in the way that players track them.

use itertools::Itertools;

use super::counted;
use crate::scrabble::game::Position;
use crate::scrabble::tiles::{Case, RackTile};

/// The tiles with a group for each letter, as in `AAA B DD EEEE ?`.
pub fn by_letter(position: &Position) -> String {
    let alphabet = &position.rules.alphabet;
    let counts = position.unseen().tiles().dedup_with_count();
    let group = |(count, tile)| alphabet.format_held(vec![tile; count], Case::Upper);
    counts.map(group).join(" ")
}

/// How many there are of each kind, as in `3 vowels, 5 consonants, 1 blank`.
pub fn by_kind(position: &Position) -> String {
    let unseen = position.unseen();
    let all_vowels = position.rules.alphabet.vowels();
    let vowels: usize = all_vowels.letters().map(|it| unseen.count(it.into())).sum();
    let blanks = unseen.count(RackTile::Blank);
    format!(
        "{}, {}, {}",
        counted(vowels, "vowel"),
        counted(unseen.len() - vowels - blanks, "consonant"),
        counted(blanks, "blank"),
    )
}
