//! Following a game in which only one rack is known.

use super::*;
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
        "Turn 1: player1 to move. If that is you, press Tab. If not, type their move."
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
