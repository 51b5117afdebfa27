//! Copying a board, tile by tile.

use super::*;

/// The rows of the saved position that have tiles, and then its other fields.
fn saved_position(state: &State) -> String {
    let text = state.text_to_save().replace("15/", "").replace("/15", "");
    text.replace(" id wordgames version=2,rules=scrabble,words=built-in;", "")
}

#[test]
fn tiles_are_put_down_and_taken_off_freely() {
    let mut state = holding("ACQ");
    press(&mut state, "^e←c?atx⌫←←↓oxy⌫↑⌦w");
    snapshot("editor", &shown(&state));
    press(&mut state, "\n12,30\n");
    assert_eq!(saved_position(&state), "6CaT6/7O7/7W7 ACQ/ 12/30 0\n");

    // The game goes on from there, and the board can be edited again.
    press(&mut state, "I8 TA*\n^e↑.\n\n");
    assert!(saved_position(&state).starts_with("6CaT6/7OA6 / 30/"));
    press(&mut state, "^z^z^z");
    assert_eq!(state.text_to_save(), holding("ACQ").text_to_save());
}

#[test]
fn the_set_limits_the_tiles_and_the_board_comes_before_the_rack() {
    let mut state = holding("QZ");
    assert!(said_after(&mut state, "^eqq").starts_with("The set has only 1 of the tile Q."));
    assert!(said_after(&mut state, "!").starts_with("found \"!\", expected a tile"));
    let said = said_after(&mut state, "←q?q\n\n");
    assert!(
        said.starts_with("Check the board: found QQ at 8H"),
        "{said}"
    );
    assert!(state.rack().is_empty());
}

#[test]
fn typing_runs_on_into_the_next_row() {
    let mut state = open("");
    press(&mut state, "^e→→→→→→abcd⌫⌫⌫ef\n1 2\n");
    assert_eq!(saved_position(&state), "13AE/F14 / 1/2 0\n");
}

#[test]
fn no_single_key_loses_a_copied_board() {
    for key in ["⎋", "^c", "\n^c", "^z\n\n"] {
        let mut state = open("");
        press(&mut state, &format!("^ecat{key}"));
        assert!(
            !state.has_quit && saved_position(&state).starts_with("7CAT5"),
            "{key}"
        );
    }
}

#[test]
fn editing_nothing_keeps_the_record() {
    for keys in ["⇟^e\n\n", "⇟^eabc⎋^z"] {
        let mut state = open(EXAMPLE_GAME);
        press(&mut state, keys);
        assert!(!state.has_unsaved_changes(), "{keys}");
    }
}

#[test]
fn the_rack_of_a_copied_endgame_says_how_the_tiles_are_shared() {
    let mut state = open(EXAMPLE_GAME);
    press(&mut state, "⇲⇞^e\n400,390\n^reeinrs\n");
    let supply = state.game.supply(0);
    assert_eq!((supply.bag, supply.held.0), (0, [4, 6]));
    search_once(&mut state);
    assert!(said_after(&mut state, "\n").starts_with("The game is over: south won"));
}
