//! Saving and leaving.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::scrabble::screen::storage;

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
