//! The words at the prompt that are no moves.

use super::contests::contest;
use super::*;
use crate::scrabble::screen::state::Focus;
use crate::scrabble::strategy::Level;

fn game_with(rack: &str) -> State<'static> {
    contest(
        &format!("#player1 You\n#player2 Level1\n#rack1 {rack}"),
        Level::One,
        7,
    )
}

#[test]
fn a_word_does_what_its_key_does() {
    for (word, key) in [
        ("help", "?"),
        ("Undo", "^z"),
        ("shuffle ", "^x"),
        ("QUIT", "^c"),
    ] {
        let screens = [format!("{word}\n"), key.into()].map(|keys| {
            let mut state = game_with("AEIIPRW");
            press(&mut state, "8d wiper\n");
            search_to_the_end(&mut state);
            super::contests::saved(&mut state);
            let before = (shown(&state), false);
            press(&mut state, &keys);
            // A space turns the cursor, which is of no interest here.
            let after = (shown(&state).replace('↓', "→"), state.has_quit);
            assert_ne!(after, before, "{keys}");
            after
        });
        assert_eq!(screens[0], screens[1], "{word}");
    }
}

#[test]
fn a_command_that_could_be_played_says_how() {
    let mut state = game_with("HINTUVV");
    assert_eq!(
        said_after(&mut state, "help"),
        "Press Enter to list all that you can type."
    );
    let said = said_after(&mut state, "^uhint");
    assert!(
        said.ends_with("To play this word, add across or down."),
        "{said}"
    );
    let said = said_after(&mut state, " across\n");
    assert!(said.starts_with("You played 8H HINT"), "{said}");
}

#[test]
fn hints_give_the_place_then_the_first_letter_then_the_move() {
    let mut state = game_with("AEIIPRW");
    // The first is asked for before the search has ended.
    press(&mut state, "hint\n");
    search_to_the_end(&mut state);
    let mut screens = vec![shown(&state)];
    assert_eq!(state.cursor.to_string(), "8D");
    for keys in ["hint\n", "wip", "^uhint\n"] {
        screens.push(said_after(&mut state, keys));
    }
    snapshot("hints", &screens.join("\n\n--\n"));

    press(&mut state, "\n");
    search_to_the_end(&mut state);
    let said = state.remarks_in_full();
    assert!(
        said.starts_with("You played 8D WIPER") && !said.contains("Hint"),
        "{said}"
    );
}

#[test]
fn a_hint_may_be_to_exchange() {
    let mut state = game_with("QUUVVWW");
    search_to_the_end(&mut state);
    let said = said_after(&mut state, "hint\nhint\n");
    assert!(
        said.starts_with("Hint: swap 7 tiles. Start with Q."),
        "{said}"
    );
}

#[test]
fn a_hint_needs_the_rack() {
    let mut state = open("");
    assert!(said_after(&mut state, "hint\n").starts_with("A hint needs the rack."));
    assert_eq!(state.focus, Focus::Move);
}

#[test]
fn a_hint_in_an_endgame_waits_for_a_search() {
    let mut state = open(EXAMPLE_GAME);
    press(&mut state, "⇲⇞⇞hint\n");
    search_once(&mut state);
    assert!(state.remarks_in_full().starts_with("Hint: thinking"));
    for _ in 0..3 {
        search_once(&mut state);
    }
    let said = state.remarks_in_full();
    assert!(
        said.starts_with("Hint: a word for 26 runs down from K11."),
        "{said}"
    );
}
