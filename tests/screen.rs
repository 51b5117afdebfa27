//! The full screen on a real terminal: its flags, its files, and how it ends. What each key does is
//! tested without a terminal, in `src/scrabble/screen/tests`.

#![cfg(unix)]

mod common;

use common::console::Console;
use common::{Folder, boards, project_file};
use rustix::process::Signal;

const PAGE_DOWN: &str = "\x1b[6~";
const CTRL_C: &str = "\x03";
const CTRL_E: &str = "\x05";
const CTRL_Z: &str = "\x1a";

fn start(folder: &Folder, args: &str) -> Console {
    Console::start(folder.command(&format!("scrabble {args}")))
}

fn names(folder: &Folder) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path("")).unwrap();
    let name = |entry: std::fs::DirEntry| entry.file_name().into_string().unwrap();
    let mut names: Vec<_> = entries.flatten().map(name).collect();
    names.sort();
    names
}

fn with_game() -> Folder {
    Folder::new().with("g.gcg", project_file("data/examples/game.gcg"))
}

#[test]
fn a_record_is_stepped_through_and_left_as_it_is() {
    let record = ">a: DEJKOST 8D JOKED +49 50\n#note a fine start\n>b: AEINRST H8 .E +3 3\n";
    let folder = Folder::new().with("g.gcg", record);
    let mut console = start(&folder, "--game g.gcg --interactive");
    let warning = "g.gcg:1: warning: found a score of 49, expected 50";
    console.wait_for(warning);
    console.wait_for("a fine start");
    console.type_keys(PAGE_DOWN);
    console.wait_for("b played H8 DE");
    console.type_keys(CTRL_C);

    let exit = console.finish();
    assert_eq!((exit.status.exit_code(), &*exit.shown), (0, warning));
    assert_eq!(folder.read("g.gcg"), record);
}

#[test]
fn the_flags_choose_what_is_shown_first() {
    let folder = boards()
        .with("g.gcg", project_file("data/examples/game.gcg"))
        .with("moves", "8D JOKED\n#rack2 QZ\n")
        .with(
            "cgp",
            "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 / 123/45 0",
        );
    for (args, expected) in [
        ("--game g.gcg --turn 8", "Turn 8: south played"),
        ("--game moves --rack qz", "Q    Z    _"),
        (
            "--game g.gcg --rank win --iterations 64",
            "Chance for north",
        ),
        ("--board board --rack qz", "Q    Z    _"),
        ("--board cgp", "123"),
        ("--scores 123,45", "123"),
    ] {
        start(&folder, &format!("{args} --interactive")).wait_for(expected);
    }
}

#[test]
fn a_signal_ends_the_run_once_the_terminal_is_restored() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let folder = with_game();
        let mut console = start(&folder, "--game g.gcg --interactive");
        console.wait_for("Turn 1");
        console.signal(signal);
        assert!(console.finish().status.signal().is_some());
    }
}

#[test]
fn a_click_and_a_resize_are_obeyed() {
    let folder = Folder::new();
    let mut console = start(&folder, "--interactive");
    console.wait_for("Move>");
    console.type_keys("\x1b[<0;14;9Mjoked");
    console.wait_for("8D JOKED scores 50");
    console.resize(70, 24);
    console.wait_for("too small: 70 by 24");
    console.resize(100, 40);
    console.wait_for("8D JOKED scores 50");
}

#[test]
fn a_search_does_not_block_the_keys() {
    let folder = with_game();
    let mut console = start(&folder, "--game g.gcg --interactive --seconds 100000");
    console.wait_for("Best: 8F GJU");
    console.type_keys("\t");
    console.wait_for("searching");
    console.type_keys("8G JUST");
    console.wait_for("8G JUST scores 22");
    console.type_keys(CTRL_C);
    assert!(console.finish().status.success());
}

#[test]
fn a_saved_game_is_reviewed_under_its_own_rules() {
    let folder = Folder::new();
    let mut console = start(&folder, "--interactive --rules wwf");
    console.wait_for("Move>");
    console.type_keys(&format!("8d joked\r{CTRL_C}"));
    let advice = "Saved. To go on: wordgames scrabble --interactive --game game-1.gcg";
    assert_eq!(console.finish().shown, advice);

    assert!(
        folder
            .output("scrabble --game game-1.gcg")
            .contains("player1: 38 points")
    );
    let run = folder.run("scrabble --game game-1.gcg --rules scrabble");
    assert!(run.stderr.contains("expected --rules wwf"), "{run:?}");
}

#[test]
fn any_other_record_is_played_on_in_a_new_file_and_under_other_names() {
    let moves = ">ann: DEJKOST 8D JOKED +50 50\n#note worth keeping\n";
    let followed = format!("#id wordgames version=1,rules=scrabble,words=built-in\n{moves}");
    for (record, flags) in [(moves, ""), (&followed, " --level 2")] {
        let folder = Folder::new().with("club.gcg", record);
        let mut console = start(&folder, &format!("--play club.gcg{flags}"));
        console.wait_for("club.gcg stays as it is, and you play on in game-1.gcg.");
        console.wait_for("Level2 played");
        let copy = folder.read("game-1.gcg");
        assert!(copy.contains(&moves.replace("ann", "You")), "{copy}");

        console.type_keys(&format!("{CTRL_Z}{CTRL_C}"));
        assert!(console.finish().shown.ends_with("--play game-1.gcg"));
        assert_eq!(folder.read("club.gcg"), record);
    }
}

#[test]
fn a_finished_game_is_shown_however_it_was_saved() {
    let stamp = "#id wordgames version=1,rules=scrabble,words=built-in\n";
    let record = format!("{stamp}{}", common::project_file("data/examples/game.gcg"));
    start(&Folder::new().with("g.gcg", record), "--play g.gcg").wait_for("The game is over");
}

#[test]
fn the_command_that_opens_a_game_again_has_its_rack_size() {
    let folder = Folder::new();
    let mut console = start(&folder, "--interactive --rack-size 9");
    console.wait_for("Move>");
    console.type_keys(&format!("8d education\r{CTRL_C}"));
    assert!(console.finish().shown.ends_with("game-1.gcg --rack-size 9"));
}

#[test]
fn a_board_is_saved_as_its_last_position() {
    let rows = |middle| format!("15/15/15/15/15/15/15/{middle}/15/15/15/15/15/15/15");
    let position = format!("{} SZ/AB 10/20 0 bb 35;\n", rows("6CAT6"));
    let folder = Folder::new().with("p.cgp", &position);
    let mut console = start(&folder, "--interactive --board p.cgp");
    console.wait_for("Move>");
    console.type_keys(&format!("8g cats\r{CTRL_C}"));
    assert!(console.finish().status.success());
    let stamp = "id wordgames version=2,rules=scrabble,words=built-in";
    let expected = format!("{} AB/Z 20/16 0 bb 35; {stamp};\n", rows("6CATS5"));
    assert_eq!(folder.read("game-1.cgp"), expected);
    assert_eq!(folder.read("p.cgp"), position);
}

#[test]
fn what_was_opened_is_no_change_to_be_saved() {
    let position = format!("{} SZ/AB 10/20 0 bb 35;\n", ["15"; 15].join("/"));
    let folder = Folder::new().with("p.cgp", position);
    for args in ["--board p.cgp", "--rack qz"] {
        let mut console = start(&folder, &format!("--interactive {args}"));
        console.wait_for("Move>");
        // If leaving asked about changes, the keys after it would save them.
        console.type_keys(&format!("{CTRL_C}ynew\r"));
        assert!(console.finish().status.success());
        assert_eq!(names(&folder), ["p.cgp"], "{args}");
    }
}

#[test]
fn a_record_from_elsewhere_is_saved_under_a_new_name() {
    let finished = project_file("data/examples/game.gcg");
    let other_rules = "#id wordgames version=2,rules=wwf,words=built-in\n>a: 8D JOKED";
    for (record, flags, keys) in [
        (&*finished, "", format!("pass\r{CTRL_C}y\r")),
        ("8D JOKED", "", format!("{PAGE_DOWN}pass\r{CTRL_C}")),
        (other_rules, "--rules scrabble", format!("pass\r{CTRL_C}")),
    ] {
        let folder = Folder::new().with("g.gcg", record);
        let mut console = start(&folder, &format!("--game g.gcg --interactive {flags}"));
        console.wait_for("Move>");
        console.type_keys(&keys);
        assert!(console.finish().status.success());
        assert_eq!(folder.read("g.gcg"), record);
        assert!(folder.read("game-1.gcg").contains(" - +0 0\n"));
    }
}

#[test]
fn a_followed_game_outlives_its_terminal_and_goes_on_at_its_end() {
    let folder = Folder::new();
    for (args, keys, shown) in [
        ("--rules wwf", "8d joked\r-3\r", "Turn 3"),
        ("--game game-1.gcg", "9g tail\r", "Turn 4"),
    ] {
        let mut console = start(&folder, &format!("--interactive {args}"));
        console.wait_for("Move>");
        console.type_keys(keys);
        console.wait_for(shown);
        console.signal(Signal::HUP);
        console.finish();
    }
    assert_eq!(names(&folder), ["game-1.gcg"]);
    let record = folder.read("game-1.gcg");
    assert!(record.ends_with(" 9G TAIL +10 48\n"), "{record}");
}

#[test]
fn a_board_that_is_being_copied_outlives_its_terminal_with_its_rules() {
    let folder = Folder::new();
    let mut console = start(&folder, "--interactive --rules wwf");
    console.wait_for("Move>");
    console.type_keys(&format!("{CTRL_E}job"));
    console.wait_for("Unseen 101");
    console.signal(Signal::HUP);
    let advice = "Saved. To go on: wordgames scrabble --interactive --board game-1.cgp";
    assert_eq!(console.finish().shown, advice);

    let mut console = start(&folder, "--interactive --board game-1.cgp");
    console.wait_for("Move>");
    console.type_keys(&format!("8h jobs\r{CTRL_C}"));
    assert_eq!(console.finish().shown, advice);
    assert_eq!(names(&folder), ["game-1.cgp"]);
    assert!(folder.read("game-1.cgp").contains(" / 0/16 0 "));
}

#[test]
fn a_followed_game_is_pointed_to_and_goes_on_under_play() {
    let folder = Folder::new();
    let mut console = start(&folder, "--interactive --rules wwf");
    console.wait_for("Move>");
    console.type_keys(&format!("8d joked\r{CTRL_C}"));
    assert!(console.finish().status.success());

    let mut console = start(&folder, "--interactive --rules wwf");
    console.wait_for("To resume one: wordgames scrabble --play game-1.gcg");
    console.type_keys(CTRL_C);
    assert!(console.finish().status.success());

    let mut console = start(&folder, "--play game-1.gcg");
    console.wait_for("Turn 2: player2 to move.");
    console.type_keys(&format!("9g tail\r{CTRL_C}"));
    assert!(console.finish().status.success());
    assert_eq!(names(&folder), ["game-1.gcg"]);
    assert!(folder.read("game-1.gcg").ends_with(" 9G TAIL +10 10\n"));
}

#[test]
fn the_command_to_go_on_keeps_to_the_built_in_list() {
    let folder = Folder::new().with_usual_list("cat\n");
    let mut console = start(&folder, "--play --built-in --seed 7");
    console.wait_for("You start.");
    console.type_keys(CTRL_C);
    assert!(
        console
            .finish()
            .shown
            .ends_with("--play game-1.gcg --built-in")
    );
}

#[test]
fn a_game_gets_a_new_name_and_is_resumed_at_its_level() {
    let folder = Folder::new().with("game-1.gcg", "");
    let mut console = start(&folder, "--play --level 1 --seed 7 --rules wwf");
    console.wait_for("This is a new game.");
    console.wait_for("You start.");
    assert!(folder.read("game-2.gcg").contains("\n#rack1 "));
    console.type_keys("pass\r");
    console.wait_for("Level1 played");
    console.signal(Signal::HUP);
    let advice = "Saved. To go on: wordgames scrabble --play game-2.gcg";
    assert_eq!(console.finish().shown, advice);

    let before = folder.read("game-2.gcg");
    let mut console = start(&folder, "--play game-2.gcg --level 3 --seed 8");
    console.wait_for("ignored --seed");
    console.wait_for("ignored --level, since this game is at level 1");
    console.type_keys(&format!("pass\r{CTRL_C}"));
    assert!(console.finish().status.success());
    let moves = |record: &str| record.matches("\n>").count();
    let after = folder.read("game-2.gcg");
    let mut kept = before.lines().filter(|line| line.starts_with('>'));
    assert!(kept.all(|line| after.contains(line)));
    assert!(moves(&after) > moves(&before));
    folder.output("scrabble --game game-2.gcg --seconds 0");
}

#[test]
fn an_easy_level_has_common_words_however_its_game_is_opened() {
    let foreign = "#player1 a A\n#player2 b B\n#rack1 AEIIPRW\n";
    let folder = Folder::new().with("club.gcg", foreign);
    // With every word, the first reply would be ABED.
    for (args, reply) in [
        ("--play g.gcg --level 1 --seed 7", "7G BOA"),
        ("--play g.gcg", "7G BOA"),
        ("--play club.gcg --level 1 --seed 7", "7G ROAD"),
    ] {
        let mut console = start(&folder, args);
        console.wait_for("You start.");
        console.type_keys("8D WIPER\r");
        console.wait_for(&format!("Level1 played {reply}"));
        console.type_keys(&format!("{CTRL_Z}{CTRL_C}"));
        assert!(console.finish().status.success());
    }
}

#[test]
fn a_game_saved_as_version_1_is_resumed_whole() {
    let record = project_file("tests/data/game-version-1.gcg");
    let folder = Folder::new().with("g.gcg", &record);
    let mut console = start(&folder, "--play g.gcg");
    console.wait_for("Move>");
    assert_eq!(folder.read("g.gcg"), record);
    console.type_keys("pass\r");
    console.wait_for("You passed. Level3 played");
    // The reply shows the level, the rules and the rack, and the new tiles show the seed.
    common::snapshot("screen_resumed_game", &folder.read("g.gcg"));
}

#[test]
fn a_file_that_changes_during_a_game_is_not_written_over() {
    for content in ["my notes", "8D JOKED"] {
        let folder = Folder::new();
        let mut console = start(&folder, "--play g");
        console.wait_for("Move>");
        let folder = folder.with("g", content);
        console.type_keys("pass\r");
        console.wait_for("Not saved");
        console.type_keys(&format!("{CTRL_C}yother\r"));
        assert!(console.finish().status.success());
        assert_eq!(folder.read("g"), content);
        assert!(folder.read("other").contains(" - +0 0"));
    }
}

#[test]
fn what_cannot_be_resumed_is_not_written_over() {
    let own_rules = "#player1 a\n#id wordgames version=1,rules=own,words=built-in\n";
    for (content, problem) in [
        ("my notes", "not a game"),
        ("# A title", "not a game"),
        ("8D JOKED\nand then", "g:2"),
        (">a: 8D JOKED +38 38", "differs from the rules"),
        (own_rules, "expected --rules FILE.toml"),
        ("#player1 a\n#id wordgames version=3", "newer wordgames"),
    ] {
        let folder = Folder::new().with("g", content);
        let exit = start(&folder, "--play g").finish();
        assert_eq!((exit.status.exit_code(), &*folder.read("g")), (1, content));
        assert!(exit.shown.contains(problem), "{}", exit.shown);
    }
}

#[test]
fn a_game_that_could_not_be_saved_is_not_started() {
    let exit = start(&Folder::new(), "--play none/g").finish();
    assert!(
        exit.shown.contains("none/g: cannot write"),
        "{}",
        exit.shown
    );
}

#[test]
fn a_game_with_more_tiles_than_the_set_is_not_resumed() {
    let folder = Folder::new().with("g", ">a: ZZ - +0 0");
    let exit = start(&folder, "--play g").finish();
    assert!(exit.shown.contains("more of the tile Z"), "{}", exit.shown);
}

#[test]
fn a_game_needs_just_enough_tiles_for_two_racks() {
    let with_tiles = |count| {
        let standard = project_file("data/rules/scrabble.toml").replace("blanks = 2", "blanks = 0");
        let (rules, _tiles) = standard.split_once("[tiles]").unwrap();
        let tiles = format!("[tiles]\nA = {{ count = {count}, value = 1 }}");
        Folder::new()
            .with("r.toml", format!("{rules}{tiles}"))
            .with("list", "aa")
    };
    let args = "--play g --rules r.toml --words list";
    let exit = start(&with_tiles(13), args).finish();
    assert!(exit.shown.contains("found 13 tiles"), "{}", exit.shown);
    start(&with_tiles(14), args).wait_for("Move>");
}

#[test]
fn rules_without_leave_values_can_be_played() {
    let rules = project_file("data/rules/scrabble.toml").replace("blanks = 2", "blanks = 1");
    let folder = Folder::new().with("r.toml", rules);
    let mut console = start(&folder, "--play g --rules r.toml --level 5 --iterations 20");
    console.wait_for("kept tiles count for nothing");
    console.type_keys("pass\r");
    console.wait_for("You passed. Level5 ");
    assert!(folder.read("g").contains("rules=own"));
    console.type_keys(CTRL_C);
    assert!(console.finish().shown.ends_with("--play g --rules r.toml"));
}

#[test]
fn a_screen_that_is_too_small_takes_no_move() {
    let folder = Folder::new();
    let mut console = start(&folder, "--play g");
    console.wait_for("Move>");
    console.resize(40, 10);
    console.wait_for("too small");
    console.type_keys(&format!("pass\r{CTRL_C}"));
    assert!(console.finish().status.success());
    assert!(!folder.read("g").contains('>'));
}
