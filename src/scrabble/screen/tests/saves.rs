//! Saving and leaving.

use std::path::MAIN_SEPARATOR;
use std::{env, fs};

use tempfile::TempDir;

use super::contests::{contest, saved};
use super::*;
use crate::scrabble::screen::storage;
use crate::scrabble::strategy::Level;

/// A state, with the folder in which it saves.
struct Desk {
    state: State<'static>,
    folder: TempDir,
}

impl Desk {
    fn new(record: &str) -> Self {
        Self {
            state: open(record),
            folder: TempDir::new().unwrap(),
        }
    }

    /// Presses `keys`, in which `@` stands for the folder, and saves whenever the state asks.
    fn said_after(&mut self, keys: &str) -> String {
        let folder = format!("{}{MAIN_SEPARATOR}", self.folder.path().display());
        // A `^` and its letter are one key.
        for key in keys.split_inclusive(|symbol| symbol != '^') {
            match key {
                "@" => self.state.typed += &folder,
                _ => press(&mut self.state, key),
            }
            storage::carry_out(&mut self.state, self.folder.path());
        }
        self.state.remarks_in_full().replace(&folder, "@")
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    /// The name of each file, with its number of events.
    fn files(&self) -> String {
        let entries = fs::read_dir(&self.folder).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let describe = |name: String| format!("{name}:{}", self.read(&name).matches('>').count());
        names.sorted().map(describe).join(" ")
    }

    #[track_caller]
    fn assert_files_after(&mut self, steps: &[(&str, &str)]) {
        for &(keys, expected) in steps {
            self.said_after(keys);
            assert_eq!(self.files(), expected, "{keys}");
        }
    }
}

#[test]
fn a_followed_game_is_saved_after_every_change() {
    let mut desk = Desk::new("");
    desk.write("game-1.gcg", "");
    let said = desk.said_after("8d joked\n");
    assert!(said.starts_with("This game saves itself in @game-2.gcg."));
    desk.assert_files_after(&[
        ("-3\n9g tail\n", "game-1.gcg:0 game-2.gcg:3"),
        ("^z", "game-1.gcg:0 game-2.gcg:2"),
        ("⇱8d poked\n⇲^raeinrst\n", "game-1.gcg:0 game-2.gcg:2"),
    ]);
    assert_eq!(desk.read("game-2.gcg"), desk.state.text_to_save());
    desk.assert_files_after(&[
        ("^s@phone\n", "game-1.gcg:0 game-2.gcg:2 phone:2"),
        ("pass\n^c", "game-1.gcg:0 game-2.gcg:2 phone:3"),
    ]);
    assert!(desk.state.has_quit);
}

#[test]
fn a_change_that_drops_moves_gets_a_file_of_its_own_until_it_is_taken_back() {
    Desk::new("").assert_files_after(&[
        ("8d joked\n-3\n9g tail\n", "game-1.gcg:3"),
        ("⇱h7 ox\n", "game-1.gcg:3 game-2.gcg:2"),
        ("⇲pass\npass\n", "game-1.gcg:3 game-2.gcg:4"),
        ("^z^z^z", "game-1.gcg:3"),
        ("⇲pass\n", "game-1.gcg:4"),
        ("⇱^raaa\n", "game-1.gcg:4 game-2.gcg:0"),
        // A variation that the user has saved stays.
        ("^s\n^z", "game-1.gcg:4 game-2.gcg:0"),
        ("⇲^e↑↑a⎋", "game-1.cgp:0 game-1.gcg:4 game-2.gcg:0"),
    ]);
}

#[test]
fn a_copied_board_goes_on_in_one_file() {
    let mut desk = Desk::new("");
    desk.assert_files_after(&[
        ("^ecat⎋", "game-1.cgp:0"),
        ("8h cats\n^e←←←←b^c", "game-1.cgp:0"),
    ]);
    assert!(desk.state.has_quit);
    assert!(desk.read("game-1.cgp").contains("/6BCATS4/"));
}

#[test]
fn a_finished_game_stays_as_it_ended_and_its_variations_are_saved_only_on_request() {
    Desk::new("").assert_files_after(&[
        (&"pass\n".repeat(6), "game-1.gcg:6"),
        ("⇞8d joked\npass\n", "game-1.gcg:6"),
        ("^s\npass\n", "game-1.gcg:6 game-2.gcg:8"),
    ]);
    Desk::new(EXAMPLE_GAME).assert_files_after(&[("⇟pass\n^z⇲^z", "")]);
}

#[test]
fn leaving_asks_first_only_if_something_is_not_saved() {
    let quits_after = |keys| {
        let mut desk = Desk::new(EXAMPLE_GAME);
        desk.said_after(keys);
        desk.state.has_quit
    };
    for keys in [
        "⇟\t^x⇲^c",
        "8E GJUS\n^c",
        "pass\n^z^c",
        "pass\n^cn",
        "pass\n^c^c",
        "pass\n^cy\n",
    ] {
        assert!(quits_after(keys), "{keys}");
    }
    for keys in [
        "pass\n^c",
        "pass\n^c\n",
        "pass\n^c⎋n",
        "pass\n^cy",
        "pass\n^cy⎋^s\n",
        "⇲^z^c",
        "^ea^c",
    ] {
        assert!(!quits_after(keys), "{keys}");
    }
}

#[test]
fn no_file_but_the_games_own_is_written_over() {
    let mut desk = Desk::new(EXAMPLE_GAME);
    let files = [("notes", "my notes"), ("club.gcg", EXAMPLE_GAME)];
    for (name, text) in files {
        desk.write(name, text);
    }
    desk.write("empty", "");
    for (keys, expected) in [
        ("pass\n^s@notes\n", "@notes holds something else"),
        ("^u@club.gcg\n", "@club.gcg holds something else"),
        ("^u@none/new\n", "@none/new: cannot write"),
        ("^u@\n", "@: cannot save there"),
        ("^u@empty\n", "The game is saved in @empty."),
        ("^s@empty\n", "The game is saved in @empty."),
    ] {
        let said = desk.said_after(keys);
        assert!(said.starts_with(expected), "{said}");
    }
    assert!(files.iter().all(|&(name, text)| desk.read(name) == text));
}

#[test]
fn a_file_that_something_else_has_changed_is_neither_written_over_nor_removed() {
    let mut desk = Desk::new("8D JOKED\n9G TAIL");
    desk.said_after("h7 ox\n");
    desk.write("game-1.gcg", "8D CAT");
    let said = desk.said_after("pass\n");
    assert!(said.starts_with("Not saved: @game-1.gcg holds"), "{said}");
    assert!(desk.state.parting_words().unwrap().contains("not saved"));
    desk.said_after("^z^z");
    assert_eq!(desk.read("game-1.gcg"), "8D CAT");
}

#[test]
fn a_tilde_in_a_name_stands_for_the_home_folder() {
    let mut state = open("");
    press(&mut state, "^s~/g.gcg\n");
    let mut path = None;
    state.save_if_requested(|request| {
        path = request.file.clone().map(|file| file.path);
        Ok("g.gcg".into())
    });
    assert_eq!(path, Some(env::home_dir().unwrap().join("g.gcg")));
}

#[test]
fn the_question_on_leaving_can_be_answered_on_a_screen_that_is_too_small() {
    let mut state = open(EXAMPLE_GAME);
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

#[test]
fn a_game_with_no_move_keeps_whose_turn_it_is() {
    let mut state = open("#player1 a\n#player2 b\n>b: AEQ 8H QA");
    press(&mut state, "⇲^z");
    let reopened = open(&state.text_to_save());
    assert_eq!(reopened.remarks_in_full(), state.remarks_in_full());
    assert!(reopened.remarks_in_full().starts_with("Turn 1: b to move."));
}
