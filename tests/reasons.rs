//! Tests the sentence that gives the reason for each verdict of `scrabble`.

mod common;

use common::{Folder, boards, project_file, snapshot};
use serde_json::Value;

/// The reason for turn 8 of the example game, which loses 10.7.
const NIFF: &str = "NIFF scores 8 less, but keeps the blank, which gains about 19 later.";

fn folder() -> Folder {
    boards()
        .with("games/game.gcg", project_file("data/examples/game.gcg"))
        .with("endgame", project_file("data/examples/endgame.cgp"))
        .with("last-tile", project_file("data/examples/last-tile.cgp"))
}

fn objects(folder: &Folder, args: &str) -> Vec<Value> {
    let output = folder.output(&format!("scrabble {args} --format json"));
    output.lines().map(|line| line.parse().unwrap()).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn each_cause_has_its_sentence() {
    let folder = folder().with("no-blank", "?,-30\nV?,-30\n");
    let mut transcript = String::new();
    for args in [
        "--board empty --rack ajmor?v --move '8D MAJOR'",
        "--board empty --rack ajmor?v --move '8H JAM'",
        "--board empty --rack jmor?vu --move '8D MaJOR' --rank equity",
        "--board empty --rack jmor?vu --move '8D JORUM' --rank equity --leaves no-blank",
        "--board empty --rack aeinrst --move '8H TEA' --rank equity",
        "--board empty --rack aeinrst --move '8H RETAINS' --rank equity",
        "--board empty --rack aejmorz --move '8D JORAM' --rank equity --common",
        "--board empty --rack uuvvwii --move pass --rank equity",
        "--board empty --rack aeglmrt --move 'swap gl' --rank equity",
        "--board board --rack aeglmrt --move '4H GRAME' --rank equity",
        "--board board --rack aeglmrt --move '4I MALGRE' --rank equity",
        "--positions endgame --move 'L12 YUCH' --rank equity --seconds 0",
        "--positions endgame --move 'K11 HYLIC' --rank win --iterations 9000",
        "--game games/game.gcg --turn 22 --move pass --seconds 0",
        "--game games/game.gcg --turn 12 --move 'D1 DIKA'",
        "--positions last-tile --move pass --rank win --iterations 5000",
    ] {
        let reason = &objects(&folder, args)[0]["move"]["reason"];
        transcript += &format!("{args}\n  {}\n", reason.as_str().unwrap());
    }
    snapshot("scrabble_reasons", &transcript);
}

#[test]
fn a_turn_whose_own_move_was_not_valued_says_so() {
    let record = ">a: AEIOQVV 8H QVV +36 36\n>a: AEIOQVV -- -36 0\n>b: AEIOUWW -3 +0 0\n>a: - +0 0";
    let turns = objects(&Folder::new().with("in", record), "--game in");
    assert!(turns[0]["reason"].as_str().unwrap().contains("came off"));
    assert!(turns[1]["reason"].as_str().unwrap().contains("not known"));
    assert!(turns[2]["reason"].is_null());
}

#[test]
fn one_turn_has_the_reason_of_its_review_unless_it_has_other_tiles() {
    let folder = folder();
    let game = "--game games/game.gcg --seconds 0";
    let review = objects(&folder, game);
    for turn in [2, 8, 18, 21] {
        let alone = objects(&folder, &format!("{game} --turn {turn}"));
        assert_eq!(alone[0]["reason"], review[turn - 1]["reason"]);
    }
    assert_eq!(review[7]["reason"], NIFF);
    let other = objects(&folder, &format!("{game} --turn 8 --rack aeinrst"));
    assert!(other[0]["reason"].is_null());
}

#[test]
fn the_figures_of_a_review_by_chances_support_its_reasons() {
    let review = objects(
        &folder(),
        "--game games/game.gcg --rank win --iterations 3000",
    );
    let mut openings = 0;
    for turn in review.iter().filter(|turn| turn["reason"].is_string()) {
        let reason = turn["reason"].as_str().unwrap();
        let [best, played] = [&turn["best"], &turn["played"]];
        assert_eq!(reason.contains("too close"), turn["within_noise"], "{turn}");
        if reason.contains("their reply") {
            let [low, high] = [best, played].map(|it| number(&it["reply"]["score"]));
            assert!(high > low + 2.0, "{turn}");
            assert!(reason.contains(&format!("averages {high:.0}")), "{turn}");
            openings += 1;
        } else if reason.contains(" scores ") {
            assert!(
                number(&best["equity"]) > number(&played["equity"]),
                "{turn}"
            );
        }
    }
    assert!(openings > 0);
}

#[cfg(unix)]
#[test]
fn only_a_terminal_gets_reasons_in_text() {
    let folder = folder();
    for args in [
        "--game games/game.gcg",
        "--game games",
        "--game games/game.gcg --turn 8",
        "--game games/game.gcg --turn 8 --move 'E2 FAWNING'",
    ] {
        let args = format!("scrabble --seconds 0 {args}");
        assert!(
            folder.on_terminal(&args, 80).stdout.contains(NIFF),
            "{args}"
        );
        assert!(!folder.output(&args).contains("keeps"), "{args}");
    }
}
