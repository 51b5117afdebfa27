//! Tests `--common`, which keeps every answer of `scrabble` to everyday words.

mod common;

use std::collections::HashSet;

use common::{Folder, boards, project_file};
use serde_json::Value;

/// JOR is valid but rare, and so is OUD.
const GAME: &str = ">a: AEJMORZ 8G JOR +20 20\n>b: DEINTUU H8 .UD +4 4\n";

fn json_lines(text: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap();
    text.lines().map(parse).collect()
}

#[test]
fn racks_and_look_ups_keep_to_common_words() {
    let folder = Folder::new()
        .with("racks", "retains\n")
        .with("list", "CAT\nTAE\nTEA\nTEAS\nTEAD\n");
    let runs = [
        "scrabble racks --common",
        "scrabble racks --common --exhaustive",
        "scrabble --rack aect --common --words list --all",
        "scrabble --lookup t?? --common --words list",
        "scrabble --lookup anestri --common",
    ];
    folder.snapshot("scrabble_common", &runs);
}

#[test]
fn every_word_that_a_listed_play_forms_is_common() {
    let list = project_file("data/common.txt").to_uppercase();
    let common: HashSet<&str> = list.lines().collect();
    let folder = boards().with("list", &list);
    let ask = |flags: &str| {
        let args = format!("scrabble --board board --rack aeglmr? --format json {flags}");
        json_lines(&folder.run(&args).stdout).remove(0)
    };
    let answer = ask("--all --common");
    assert_eq!(answer, ask("--all --words list"));

    let best = &answer["plays"][0];
    let [square, word] = ["square", "word"].map(|field| best[field].as_str().unwrap());
    let judged = ask(&format!("--common --move '{square} {word}'"));
    for formed in judged["move"]["words"].as_array().unwrap() {
        assert!(common.contains(formed["word"].as_str().unwrap()));
    }
}

#[test]
fn a_rare_word_that_was_played_is_still_valid() {
    let folder = Folder::new().with("game", GAME);
    let turns = json_lines(&folder.output("scrabble --game game --common --format json"));
    for turn in &turns[..2] {
        assert_eq!(turn["phonies"], Value::Array(Vec::new()));
    }
    assert_eq!(turns[0]["best"]["word"], "MAJOR");

    let said = folder.output("scrabble --game game --common --turn 2 --move 'H8 OUD'");
    assert!(said.contains("Its words are valid."), "{said}");
}

#[test]
fn a_quiz_asks_for_common_words_and_lets_a_rare_one_pass() {
    let folder = Folder::new().with("list", "ate\neat\neta\ntae\nqat\n");
    let args = "scrabble --quiz ??? --common --words list --format json";
    let lines = json_lines(&folder.run_typing(args, "ate eat tae\n").stdout);
    assert_eq!(lines[0]["answers"], 2);
    assert_eq!(lines[1]["right"], true);
    assert_eq!(lines[2]["asked"], 1);
}

#[test]
fn another_language_is_refused_however_it_is_chosen() {
    let position = format!("{} KIWI/ 0/0 0 ld french;", ["15"; 15].join("/"));
    let folder = Folder::new().with("list", "kiwi\n").with("in", position);
    for (args, status) in [("--rack kiwi --rules french", 2), ("--positions in", 1)] {
        let run = folder.run(&format!("scrabble {args} --common --words list"));
        assert_eq!((run.status, run.stdout.as_str()), (status, ""));
        assert!(run.stderr.contains("only English"), "{run:?}");
    }
}

#[test]
fn the_review_of_an_easy_game_has_common_words_and_none_of_the_programs_losses() {
    let review_at = |level: u8| {
        let stamp = format!("version=2,rules=scrabble,words=built-in,level={level},seed=1");
        let folder = Folder::new().with("game", format!("#id wordgames {stamp}\n{GAME}"));
        let asked = folder.output("scrabble --game game --turn 1 --top 1 --format json");
        let turns = json_lines(&folder.output("scrabble --game game --format json"));
        assert_eq!(json_lines(&asked)[0]["plays"][0], turns[0]["best"]);
        (turns[0]["best"]["word"].clone(), turns[1]["loss"].is_null())
    };
    assert_eq!(review_at(2), ("MAJOR".into(), true));
    assert_eq!(review_at(3), ("JORAM".into(), false));
}
