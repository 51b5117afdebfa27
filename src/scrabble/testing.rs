//! Helpers for the unit tests of `scrabble`, which make English tiles and words from text.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::{Strategy, any};
use proptest::sample::Index;

use super::game::{Move, Position};
use super::notation::rack::TypedRack;
use super::notation::{self, coordinates, leave_file, rule_file};
use super::strategy::leaves::LeaveValues;
use super::strategy::{EndgameSolver, EquityRanker, Level, Limit, WinModel, WinRanker};
use super::tiles::{Rack, Rules, STANDARD_RACK_SIZE, Word};
use super::words::{Lexicon, WordList};
use crate::input::Input;
use crate::testing::for_all;

pub fn english() -> Rules {
    english_rules().clone()
}

/// The same rules, for what must borrow them for the whole of a test.
pub fn english_rules() -> &'static Rules {
    static RULES: LazyLock<Rules> = LazyLock::new(|| rule_file::built_in("scrabble").unwrap());
    &RULES
}

pub fn rack(tiles: &str) -> Rack {
    if tiles.is_empty() {
        return Rack::default();
    }
    let typed = TypedRack::parse(tiles, Word::MAX_LENGTH, &english().alphabet);
    typed.unwrap().rack
}

pub fn word(text: &str) -> Word {
    english().alphabet.word(text, Word::MAX_LENGTH).unwrap()
}

pub fn word_list(words: &[impl AsRef<str>]) -> WordList {
    let alphabet = english().alphabet;
    let word = |text| alphabet.word(text, Word::MAX_LENGTH).unwrap();
    words.iter().map(AsRef::as_ref).map(word).collect()
}

/// The move that a text such as `8G CAT` means in `position`. Its words need not be legal.
pub fn play(position: &Position, text: &str) -> Move {
    let (square, mut word) = text.split_once(' ').unwrap();
    let start = coordinates::parse_start(square).unwrap();
    let alphabet = &position.rules.alphabet;
    let tiles = std::iter::from_fn(|| alphabet.take_tile(&mut word));
    let tiles: Vec<_> = tiles.map(Some).collect();
    Move::Place(position.place(start, &tiles).unwrap())
}

/// The built-in word list, which all the tests share.
pub fn english_lexicon() -> &'static Lexicon {
    static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
        Lexicon::new(notation::word_list::built_in(
            &english().alphabet,
            Word::MAX_LENGTH,
        ))
    });
    &LEXICON
}

/// The same list as a game at `level` has it.
pub fn lexicon_at(level: Level) -> &'static Lexicon {
    static COMMON: LazyLock<Lexicon> = LazyLock::new(|| {
        let common = notation::word_list::common(&english().alphabet, Word::MAX_LENGTH);
        english_lexicon().narrowed_to(common)
    });
    if level.is_easy() {
        &COMMON
    } else {
        english_lexicon()
    }
}

/// Some of the words of up to three letters. `is_legal` is a pattern, repeated along their list.
pub fn few_short_words(is_legal: &[bool]) -> Lexicon {
    static SHORT_WORDS: LazyLock<WordList> =
        LazyLock::new(|| notation::word_list::built_in(&english().alphabet, 3));
    let words = SHORT_WORDS.words().iter().zip(is_legal.iter().cycle());
    let legal = words.filter_map(|(&word, is_legal)| is_legal.then_some(word));
    Lexicon::new(legal.collect())
}

pub fn built_in_leaves(rule_set: &str) -> LeaveValues {
    let text = leave_file::built_in(rule_set).unwrap();
    let alphabet = rule_file::built_in(rule_set).unwrap().alphabet;
    leave_file::read(Input::of(text), &alphabet).unwrap()
}

/// A ranker for standard racks, which searches no endgame.
pub fn equity_ranker(leaves: &LeaveValues) -> EquityRanker<'_> {
    EquityRanker {
        leaves,
        endgame_solver: EndgameSolver {
            limit: Limit::Time(Duration::ZERO),
            threads: NonZeroUsize::MIN,
        },
        rack_size: STANDARD_RACK_SIZE,
    }
}

/// A ranker whose searches are limited to `iterations`, and so always give the same answer.
pub fn win_ranker(iterations: u64) -> WinRanker<'static> {
    static LEAVES: LazyLock<LeaveValues> = LazyLock::new(|| built_in_leaves("scrabble"));
    let mut equity_ranker = equity_ranker(&LEAVES);
    equity_ranker.endgame_solver.limit = Limit::Iterations(iterations);
    WinRanker {
        equity_ranker,
        model: WinModel::built_in("scrabble").unwrap(),
        seed: 0,
    }
}

/// Generates `text` with up to two characters at one place replaced by a match of the regular
/// expression `insertion`.
pub fn damaged_text(text: &str, insertion: &'static str) -> impl Strategy<Value = String> + use<> {
    let characters = text.chars().collect_vec();
    let damage = (any::<Index>(), insertion, 0..3usize);
    damage.prop_map(move |(index, inserted, removed)| {
        let mut damaged = characters.clone();
        let start = index.index(damaged.len() - removed);
        damaged.splice(start..start + removed, inserted.chars());
        String::from_iter(damaged)
    })
}

/// As [`for_all`], for a reader that must not panic. `accepts` says whether it took a value. It
/// must take a tenth of them and refuse some, or the values would reach little of its code.
#[track_caller]
pub fn for_all_inputs<S: Strategy>(cases: u32, strategy: S, accepts: impl Fn(S::Value) -> bool) {
    let accepted = Cell::new(0);
    for_all(cases, strategy, |value| {
        accepted.set(accepted.get() + u32::from(accepts(value)));
    });
    let accepted = accepted.get();
    assert!(
        (cases / 10..cases).contains(&accepted),
        "accepted {accepted} of {cases}"
    );
}
