//! Stepping through a record, and changing it.

use super::*;
use crate::scrabble::game::Seat;
use crate::scrabble::notation::rule_file;
use crate::scrabble::testing::rack;
use crate::scrabble::tiles::GoingOut;

#[test]
fn the_keys_step_through_a_record() {
    let mut state = open(EXAMPLE_GAME);
    for (keys, turn) in [
        ("⇞", 0),
        ("⇟⇟^n", 3),
        ("^p", 2),
        ("⇲", 22),
        ("⇟", 22),
        ("⇱", 0),
    ] {
        press(&mut state, keys);
        assert_eq!(state.turn, turn, "{keys}");
    }
    let said = said_after(&mut state, "⇲pass\n");
    assert_eq!((said.as_str(), state.turn), ("The game is over.", 22));
}

#[test]
fn the_screen_suits_each_size() {
    let mut state = open(EXAMPLE_GAME);
    press(&mut state, "⇟⇟⇟⇟⇟⇟⇟");
    for (width, height) in [(80, 24), (120, 30), (100, 40), (60, 4)] {
        let name = format!("{width}_by_{height}");
        snapshot(&name, &shown_on(&state, width, height));
    }
    press(&mut state, "⇲");
    snapshot("end_of_record", &shown(&state));
    press(&mut state, "?");
    snapshot("help", &shown(&state));
}

#[test]
fn another_move_drops_what_no_longer_fits_until_it_is_taken_back() {
    let mut state = open(EXAMPLE_GAME);
    press(&mut state, "8E GJUS\n");
    assert_eq!((state.turn, state.game.turns().len()), (1, 22));

    let said = said_after(&mut state, "H7 ASPS⌫\n");
    assert!(said.starts_with("The game now ends after turn 2"), "{said}");
    assert_eq!((state.turn, state.game.turns().len()), (2, 2));
    // The other player had drawn already, while the mover has only the leave.
    assert_eq!(state.rack(), rack("AGOPTXZ"));
    assert_eq!(state.game.rack(2, Seat::Second), rack("FGNTV"));

    press(&mut state, "^z");
    assert_eq!((state.turn, state.game.turns().len()), (1, 22));
    assert!(said_after(&mut state, "^z").starts_with("There is nothing to take back."));
    press(&mut state, "⇲^z");
    assert_eq!(
        (state.game.turns().len(), state.rack()),
        (21, rack("EEINRS"))
    );
}

#[test]
fn a_corrected_move_keeps_the_later_ones_that_fit() {
    let record = "\
>a: 8D JOKED
#note on the first
>b: AEILRST 9G TAIL
>b: (challenge) +5
>a: E7 Z.O
>a: --
>b: ERSUUVW -3
>a: 10J OX
#note on the last
#rack2 EGRS";
    for (keys, turns) in [
        ("8D POKED\n", 5),
        // TAIL would form YA, which is in the list.
        ("8D HOKEY\n", 5),
        // TAIL would form RA, which is not.
        ("8D JOKER\n", 1),
        // TAIL would not join.
        ("H7 OX\n", 1),
        // The set has one X.
        ("8D BOXED\n", 4),
    ] {
        let mut state = open(record);
        press(&mut state, keys);
        assert_eq!(state.game.turns().len(), turns, "{keys}");
        assert!(state.text_to_save().contains("\n#note on the first\n"));
    }

    let mut state = open(record);
    let said = said_after(&mut state, "8D POKED\n");
    assert!(said.starts_with("The later turns still fit"), "{said}");
    let typed_rightly = open(&record.replace("JOKED", "POKED")).text_to_save();
    assert_eq!(state.text_to_save(), typed_rightly);
}

#[test]
fn a_corrected_move_keeps_the_notes_after_its_challenge() {
    let mut state = open(">a: 8D JOKED\n#note one\n>a: (challenge) +5\n#note two");
    press(&mut state, "8D POKED\n");
    let saved = state.text_to_save();
    assert!(saved.ends_with("+30 30\n#note one\n#note two\n"), "{saved}");
    assert!(said_after(&mut state, "⇱").ends_with("Note: one two"));
}

#[test]
fn a_corrected_game_ends_with_the_points_for_the_tiles_that_are_now_left() {
    // This record counts the tiles once, which holds as long as they are the same.
    let record = EXAMPLE_GAME.replace("(IINR) +8 381", "(IINR) +4 377") + ">north: (time) -10";
    for (word, points) in [("UYCH", "(IINR) +4 377"), ("RUCH", "(IINY) +14 387")] {
        let mut state = open(&record);
        press(&mut state, &format!("⇲⇞⇞L12 {word}*\n"));
        let saved = state.text_to_save();
        let ending = format!(">south:  {points}\n>north:  (time) -10 ");
        assert!(saved.contains(&ending), "{saved}");
    }
}

#[test]
fn a_rack_that_allows_the_recorded_move_keeps_the_record() {
    let mut state = open("8D JOKED\nH8 DO");
    press(&mut state, "^rjokedxy\n");
    assert_eq!(
        (state.game.turns().len(), state.rack()),
        (2, rack("DEJKOXY"))
    );
    press(&mut state, "^raaa\n");
    assert_eq!((state.game.turns().len(), state.rack()), (0, rack("AAA")));
}

#[test]
fn a_changed_turn_stays_with_its_player_whoever_started() {
    let record = "#player1 a\n#player2 b\n>b: DEJKOST 8D JOKED\n>b: AEIOSTU H8 .O";
    for (keys, expected) in [
        ("8D JOKES\n", ">b: DEJKOST 8D JOKES +48 48\n"),
        ("^rjokedxy\n", ">b: DEJKOXY 8D JOKED +50 50\n"),
        ("⇟pass\n", ">b: AEIOSTU - +0 50\n"),
    ] {
        let mut state = open(record);
        press(&mut state, keys);
        assert!(state.text_to_save().contains(expected), "{keys}");
    }
}

#[test]
fn a_game_is_followed_with_only_one_rack() {
    let mut state = open("");
    press(&mut state, "8d joked\n^rabcdefg\nh8 deaf\n-3\n");
    assert_eq!(state.rack(), rack("BCDG"));
    let said = said_after(&mut state, "^r+stuv\n");
    assert!(
        said.starts_with("That makes 8 tiles, and the rack has 7."),
        "{said}"
    );
    let said = said_after(&mut state, "^u+j\n");
    assert!(
        said.starts_with("The set has only 1 of the tile J."),
        "{said}"
    );
    press(&mut state, "^u+st?\n");
    assert_eq!(state.rack(), rack("BCDGST?"));
}

#[test]
fn going_out_earns_the_tiles_that_must_be_left() {
    let moves = EXAMPLE_GAME.lines().skip(2).take(21);
    let bare_list = moves
        .map(|line| line.split(' ').skip(2).take(2).join(" "))
        .join("\n");
    let said = said_after(&mut open(&bare_list), "⇲15h drisheen\n");
    assert!(
        said.starts_with("The game is over: player1 won by 431 to 381."),
        "{said}"
    );
}

#[test]
fn a_phone_game_ends_with_the_phones_totals() {
    let mut rules = english_rules().clone();
    rules.going_out = GoingOut::Transfer;
    let (moves, _) = EXAMPLE_GAME.split_once(">south: EEINRS").unwrap();
    let mut state = open_under(&rules, english_lexicon(), moves);
    press(&mut state, "⇲15h drisheen\n");
    let ending = ">south:  (IINR) +4 377\n>north: IINR (IINR) -4 427\n";
    assert!(state.text_to_save().ends_with(ending));
}

#[test]
fn an_exchange_of_unknown_tiles_is_no_pass() {
    let rules = rule_file::built_in("wordfeud").unwrap();
    let mut state = open_under(&rules, english_lexicon(), "");
    press(&mut state, "pass\npass\n-3\npass\npass\n");
    assert!(!state.game.is_over());
    assert!(said_after(&mut state, "pass\n").starts_with("The game is over"));
}

#[test]
fn names_and_notes_stay_text_and_a_long_note_can_be_read() {
    let note = "word ".repeat(500);
    let record = format!("#player1 a\x1b[2J\n>a\x1b[2J: 8D JOKED\n#note \u{202e}{note}end");
    let mut state = open(&record);
    let screen = shown(&state);
    assert!(screen.contains("a\u{fffd}[2J played") && screen.contains("Note: \u{fffd}word"));
    assert!(screen.contains("… ^O more") && !screen.contains(" end"));
    press(&mut state, "^o⇟⇟");
    assert!(shown(&state).contains("word end"));
    press(&mut state, "⎋");
    assert_eq!(shown(&state), screen);
}
