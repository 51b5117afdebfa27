//! Saving and leaving.

use std::path::Path;
use std::{env, fs};

use tempfile::TempDir;

use super::contests::{contest, saved};
use super::*;
use crate::scrabble::screen::state::SaveOutcome;
use crate::scrabble::screen::storage;
use crate::scrabble::strategy::Level;

/// Presses `keys`, in which `@` stands for `folder`, and carries out the save that they ask for.
fn said_after_saving(state: &mut State, folder: &TempDir, keys: &str) -> String {
    let folder = format!("{}/", folder.path().display());
    press(state, &keys.replace('@', &folder));
    state.save_if_requested(|request| storage::save(request, &english_rules().alphabet));
    state.remarks_in_full().replace(&folder, "@")
}

#[test]
fn leaving_asks_first_only_if_something_has_changed() {
    let quits_after = |keys| {
        let mut state = open(EXAMPLE_GAME);
        press(&mut state, keys);
        state.has_quit
    };
    for keys in [
        "⇟\t^x⇲^c",
        "8E GJUS\n^c",
        "pass\n^z^c",
        "pass\n^cn",
        "pass\n^c^c",
    ] {
        assert!(quits_after(keys), "{keys}");
    }
    for keys in ["pass\n^c", "pass\n^c\n", "pass\n^c⎋n", "pass\n^cy", "⇲^z^c"] {
        assert!(!quits_after(keys), "{keys}");
    }
}

#[test]
fn a_game_replaces_another_only_with_consent_and_anything_else_never() {
    let folder = TempDir::new().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let files = [
        ("notes", "my notes"),
        ("titled", "# Notes"),
        ("old", "8D CAT"),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut state = open("");
    for (keys, expected) in [
        (
            "8d joked\n^s@notes\n",
            "@notes is neither a game nor a board",
        ),
        ("^u@titled\n", "@titled is neither a game nor a board"),
        ("^u@none/new\n", "@none/new: cannot write"),
        ("^u@\n", "@: cannot save there"),
        ("^u@old\n", "Replace @old?"),
        ("n@new\n", "The game is saved in @new."),
        ("pass\n^s\n", "The game is saved in @new."),
    ] {
        let said = said_after_saving(&mut state, &folder, keys);
        assert!(said.starts_with(expected), "{said}");
    }
    assert!(files.iter().all(|&(name, text)| read(name) == text));
    assert_eq!(open(&read("new")).game.turns().len(), 2);

    said_after_saving(&mut state, &folder, "pass\n^cy@old\n");
    assert!(!state.has_quit);
    assert!(state.parting_words().unwrap().contains("not saved"));
    said_after_saving(&mut state, &folder, "y");
    assert!(state.has_quit);
    assert_eq!(open(&read("old")).game.turns().len(), 3);
}

#[test]
fn a_drawn_board_is_replaced_with_consent_but_notes_that_start_with_a_move_are_not() {
    let folder = TempDir::new().unwrap();
    let board = include_str!("../../../../data/examples/board.txt");
    for (text, expected) in [
        (board, "Replace @old?"),
        ("8D JOKED\nwas a fine start", "@old is neither a game"),
    ] {
        fs::write(folder.path().join("old"), text).unwrap();
        let said = said_after_saving(&mut open(""), &folder, "^s@old\n");
        assert!(said.starts_with(expected), "{said}");
    }
}

#[test]
fn an_empty_file_is_written_over_without_a_question() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("empty"), "").unwrap();
    let said = said_after_saving(&mut open(""), &folder, "^s@empty\n");
    assert!(said.starts_with("The game is saved in @empty."), "{said}");
}

#[test]
fn saving_again_asks_first_if_something_else_has_changed_the_file() {
    let folder = TempDir::new().unwrap();
    let mut state = open("");
    said_after_saving(&mut state, &folder, "^s@own\n");
    fs::write(folder.path().join("own"), "8D CAT").unwrap();
    let said = said_after_saving(&mut state, &folder, "pass\n^s\n");
    assert!(said.starts_with("Replace @own?"), "{said}");
}

#[test]
fn a_copy_of_the_saved_game_is_not_replaced_without_consent() {
    let folder = TempDir::new().unwrap();
    let mut state = open("");
    said_after_saving(&mut state, &folder, "^s@own\n");
    fs::copy(folder.path().join("own"), folder.path().join("copy")).unwrap();
    let said = said_after_saving(&mut state, &folder, "pass\n^s@copy\n");
    assert!(said.starts_with("Replace @copy?"), "{said}");
}

#[test]
fn the_name_on_offer_is_the_latest_that_suits_what_is_saved() {
    let mut state = open("");
    state.filing.source = Some("opened.gcg".into());
    assert_eq!(state.offered_path(), Path::new("opened.gcg"));
    press(&mut state, "^ssaved.GCG\n");
    saved(&mut state);
    assert_eq!(state.offered_path(), Path::new("saved.GCG"));
    // An edited board is saved as a position, which must not take the place of a record.
    press(&mut state, "^ecat⎋");
    assert_eq!(state.offered_path(), Path::new("board.cgp"));
}

#[test]
fn a_tilde_in_a_name_stands_for_the_home_folder() {
    let mut state = open("");
    press(&mut state, "^s~/g.gcg\n");
    let mut path = None;
    state.save_if_requested(|request| {
        path = Some(request.path.clone());
        Ok(SaveOutcome::Saved)
    });
    assert_eq!(path, Some(env::home_dir().unwrap().join("g.gcg")));
}

#[test]
fn a_save_does_not_leave_once_the_user_has_decided_to_stay() {
    let mut state = open("");
    press(&mut state, "pass\n^cy⎋^s\n");
    assert!(saved(&mut state).is_some() && !state.has_quit);
}

#[test]
fn the_question_on_leaving_can_be_answered_on_a_screen_that_is_too_small() {
    let mut state = open("");
    let answer = keys::Command::Type('n');
    assert!(!state.is_about_leaving(answer));
    press(&mut state, "pass\n^c");
    assert!(state.is_about_leaving(answer));
}

#[test]
fn nobody_is_told_how_to_go_on_with_a_finished_game() {
    let passes = ">You: - +0 0\n>Level1: - +0 0\n".repeat(2);
    let record = format!("#player1 You\n#player2 Level1\n>Level1: - +0 0\n{passes}");
    let mut state = contest(&record, Level::One, 1);
    press(&mut state, "pass\n");
    saved(&mut state);
    let advice = "Saved. To open it: wordgames scrabble --interactive --game g.gcg";
    assert_eq!(state.parting_words().unwrap(), advice);
}

#[test]
fn a_saved_record_keeps_all_that_it_said() {
    let record = "\
#character-encoding ISO-8859-1
#player1 ann Ann  Lee
#description Round 3,
  table 1
#id org.example 7
>ann: DEJKOST 8D JOKED +50 50
#note A fine
start
#rack2 AB
>Bo B: ?AEINRS H8 (D)ZaRE +13 13
>Bo B: ?AEINRS -- -13 0
>ann: -3 +0 50
>Bo B: ?AEINRS H8 DRAINErS +80 80
>Bo B: (challenge) +5 85
#incomplete 1A X
#rack1 ABCDEFG
";
    let mut state = open(record);
    press(&mut state, "⇲-ab\n");
    let saved = state.text_to_save();
    snapshot("saved_record", &saved);
    assert_eq!(open(&saved).text_to_save(), saved);
}
