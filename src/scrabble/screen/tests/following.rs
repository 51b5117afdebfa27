//! Following a game in which only one rack is known.

use super::*;
use crate::scrabble::game::Seat;
use crate::scrabble::testing::rack;

/// It is the second player's turn, and they have kept B, C, D and G.
fn after_three_turns() -> State<'static> {
    let mut state = open("");
    press(&mut state, "8d joked\n^rabcdefg\nh8 deaf\n-3\n");
    state
}

#[test]
fn a_turn_without_a_rack_says_what_to_do() {
    assert_eq!(
        open("").remarks_in_full(),
        "Turn 1: player1 to move. If that is you, press Tab. If not, type their move.\n\n\
         To name the players in their order, type: names Ann Bob"
    );
    let said = holding("aeinrst").remarks_in_full();
    assert_eq!(said, "Turn 1: player1 to move.");
}

#[test]
fn asking_for_advice_first_asks_for_the_tiles_that_were_drawn() {
    let mut state = after_three_turns();
    let said = said_after(&mut state, "\t");
    assert!(said.starts_with("Which tiles has player2 drawn?"), "{said}");

    press(&mut state, "st?\n");
    search_once(&mut state);
    assert_eq!(state.rack(), rack("BCDGST?"));
    assert!(state.chosen_move().is_some());
}

#[test]
fn advice_can_still_be_had_for_the_kept_tiles_alone() {
    let mut state = after_three_turns();
    let said = said_after(&mut state, "\t\n");
    assert!(said.starts_with("This is with only 4 tiles"), "{said}");
}

#[test]
fn the_other_players_move_can_be_corrected_to_any_other() {
    for slip in ["8d joked", "8d JOKeD", "8d retains"] {
        let mut state = open("");
        press(&mut state, &format!("{slip}\npass\n⇱8g quiz\n"));
        assert_eq!(state.game.turns().len(), 2, "{slip}");
        assert_eq!(state.game.rack(0, Seat::First), rack("IQUZ"), "{slip}");
        assert_eq!(state.rack(), rack(""), "{slip}");
    }
}

#[test]
fn a_move_overrules_the_kept_tiles_with_a_warning_but_not_a_rack_that_was_given_whole() {
    let mut state = after_three_turns();
    let said = said_after(&mut state, "d8 justify");
    assert!(said.ends_with("to have BCDG. This move overrules that."));
    press(&mut state, "\n");
    assert_eq!(state.game.rack(3, Seat::Second), rack("FISTUY"));

    let said = said_after(&mut after_three_turns(), "^r+eee\n⎋d8 justify");
    assert!(said.starts_with("The rack lacks"), "{said}");
    let said = said_after(&mut open(EXAMPLE_GAME), "8g quiz");
    assert!(said.starts_with("The rack lacks"), "{said}");
}

#[test]
fn the_players_can_be_named_and_the_file_keeps_their_names() {
    for (typed, expected) in [
        ("names Ann Bob", ["Ann", "Bob"]),
        ("NAMES Zoë 2b", ["Zoë", "2b"]),
        ("names Mary  Ann, A:B", ["Mary_Ann", "A_B"]),
    ] {
        let mut state = after_three_turns();
        press(&mut state, &format!("{typed}\n"));
        let reopened = open(&super::contests::saved(&mut state).unwrap());
        assert_eq!(reopened.header.nicknames.0, expected);
        assert!(reopened.game.turns() == state.game.turns());
    }
}

#[test]
fn names_without_two_of_them_is_a_word_or_a_mistake() {
    for (typed, expected) in [
        ("names", "8H NAMES scores"),
        ("names down", "H8 NAMES scores"),
        ("names 8d", "8D NAMES scores"),
        ("names Ann\n", "Give two names"),
        ("names Ann Ann\n", "The two names must differ."),
    ] {
        let said = said_after(&mut open(""), typed);
        assert!(said.starts_with(expected), "{said}");
    }
}
