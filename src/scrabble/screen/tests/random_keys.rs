//! Presses keys at random. Nothing may panic, and what would be saved must always be a legal game.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::contests::{contest, saved, take_turn};
use super::*;
use crate::scrabble::game::{Move, RecordedTurn, Seat};
use crate::scrabble::notation::cgp::{self, MoversRack};
use crate::scrabble::strategy::Level;
use crate::testing::for_all;

/// Stands for the end of the search that is running.
const SEARCH: &str = "search";

const WITHDRAWAL: &str = "#player1 a\n#player2 b\n>b: AEQ 8H QA\n>b: --\n>a: DEJKOST 8D JOKED";

/// Random letters would hardly ever make a move, so many steps are whole phrases.
fn steps() -> impl Strategy<Value = Vec<String>> {
    let step = prop_oneof![
        8 => Just(SEARCH.to_owned()),
        4 => "⎋\t↓{0,2}\n",
        2 => r"⎋(pass\n|-[aeio2]\n|\^z|⇲|⇞|\^s\n)",
        1 => r"⎋(\^r(aeinrs\?|\+e|qz)\n|\^e[←↑a?.]{1,4}\n(1,2)?\n)",
        2 => "⎋(hint\n|undo\n|swap [ae]\n|[aet]{2,3}( down)?\n↓?\n)",
        1 => "⎋([7-9][G-I]|[g-i][7-9]) [aeiST.]{1,4}[*]?\n",
        2 => r"(\^[a-z]|[\n\t⎋⌫⌦←→↑↓⇞⇟⇱⇲ ?*+,.yn\[\]()aeqZé8字\x1b-]){1,5}",
    ];
    vec(step, 0..120)
}

/// Reads the saved text as a review would, which must find nothing to warn of.
fn check_record(text: &str, state: &State) {
    let alphabet = &english_rules().alphabet;
    if state.game.is_set_up() {
        let (setup, _) =
            cgp::parse(text, MoversRack::Optional, STANDARD_RACK_SIZE, alphabet).unwrap();
        let last_position = state.game.position(state.game.turns().len());
        return assert_eq!(setup.board, last_position.setup().board);
    }
    let file = GameFile::read(Input::of(text)).unwrap();
    let mut replay = Replay::new(english_rules(), english_lexicon(), STANDARD_RACK_SIZE);
    for (_, event) in file.events(alphabet).unwrap() {
        assert!(replay.apply(&event).unwrap().is_empty(), "{text}");
    }
    let moves_of = |turns: &[RecordedTurn]| {
        turns
            .iter()
            .map(|it| (it.seen_move(), it.total))
            .collect_vec()
    };
    assert_eq!(moves_of(&replay.turns), moves_of(state.game.turns()));
    assert!(file.warnings().is_empty(), "{text}");
    // Reading may learn more of a last rack than was saved, from the tiles that its player kept.
    let mut reopened = open(text);
    reopened.opponent = state.opponent;
    let saved_again = reopened.text_to_save();
    let is_kept = |line: &str| {
        let has_gained_rack = |again: &str| again.starts_with(&format!("{line},waiting="));
        let mut lines = saved_again.lines();
        lines.any(|again| again == line || has_gained_rack(again))
    };
    assert!(text.lines().all(is_kept), "{text}{saved_again}");
}

/// In a contest every rack is whole, every word is in the list, and no tile is in two places.
fn check_contest(state: &State) {
    let game = &state.game;
    for (index, turn) in game.turns().iter().enumerate() {
        assert!(turn.is_rack_whole && turn.phonies.is_empty());
        assert_eq!(turn.seat, Seat::BOTH[index % 2]);
        assert!(game.rack(index + 1, turn.seat).contains(turn.leave()));
        assert!(!matches!(turn.mv, Move::Exchange(_)) || turn.supply.bag >= STANDARD_RACK_SIZE);
    }
    let mut position = game.last_position(Seat::First);
    position.set_opponent_rack(game.rack(state.turn, Seat::Second));
    assert_eq!(position.surplus_tile(), None);
    let held = position.setup().racks.map(|rack| rack.len());
    assert_eq!(held, game.supply(state.turn).held.0);
}

/// Takes the `steps`, and draws now and then on a screen of this size.
fn take_steps(state: &mut State, steps: &[String], (width, height): (u16, u16)) {
    let mut has_finished = state.game.is_over();
    for (index, step) in steps.iter().enumerate() {
        if step == SEARCH {
            search_once(state);
        } else {
            press(state, step);
        }
        saved(state);
        check_record(&state.text_to_save(), state);
        if state.opponent.is_some() {
            check_contest(state);
        }
        // Only a variation of a finished game may be left unsaved.
        has_finished |= state.game.is_over();
        assert!(has_finished || !state.has_unsaved_changes());
        if index % 4 == 0 {
            draw_on(state, width, height, Theme::new(index % 8 == 0));
        }
    }
}

fn sizes() -> impl Strategy<Value = (u16, u16)> {
    prop_oneof![1 => (0..90u16, 0..30u16), 3 => (80..160u16, 24..50u16)]
}

#[test]
fn a_contest_survives_any_keys() {
    let finished_games = Cell::new(0);
    let contests = (select(&Level::ALL), any::<u64>(), 0..12);
    for_all(
        20,
        (contests, steps(), sizes()),
        |((level, seed, turns), steps, size)| {
            let mut state = contest("", level, seed);
            // Random keys alone would seldom reach the end of a game.
            for _ in 0..turns {
                take_turn(&mut state);
            }
            take_steps(&mut state, &steps, size);
            finished_games.update(|count| count + usize::from(state.game.is_over()));
        },
    );
    assert!(finished_games.get() > 0);
}

#[test]
fn a_record_survives_any_keys() {
    let records = select(vec!["", "8D JOKED\n-3\nH8 DO", WITHDRAWAL, EXAMPLE_GAME]);
    for_all(20, (records, steps(), sizes()), |(record, steps, size)| {
        take_steps(&mut open(record), &steps, size);
    });
}
