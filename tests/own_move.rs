//! `scrabble --move`: what is said of a move of the user's own.

mod common;

use common::{Folder, boards, project_file};
use serde_json::Value;

const BOARD: &str = "scrabble --board board --rack aeglmr?";

fn answer(folder: &Folder, args: &str) -> Value {
    let json = folder.output(&format!("{args} --format json"));
    json.parse().unwrap()
}

/// A listed move as `--move` takes it.
fn notation(listed: &Value) -> String {
    match listed["exchange"].as_str() {
        Some(tiles) => format!("'-{tiles}'"),
        None => format!("'{} {}'", listed["square"], listed["word"]).replace('"', ""),
    }
}

/// Checks a spread of the moves that `--all` lists against what `--move` says of each.
fn assert_agrees_with_the_list(folder: &Folder, args: &str, measure: &str) {
    let all = answer(folder, &format!("{args} --all"));
    let all = all["plays"].as_array().unwrap();
    let value = |listed: &Value| listed[measure].as_f64().unwrap();
    for index in [0, 1, 2, 3, all.len() / 2, all.len() - 1] {
        let listed = &all[index];
        let found = answer(
            folder,
            &format!("{args} --top 3 --move {}", notation(listed)),
        );
        let own = &found["move"];
        let better = all.iter().filter(|other| value(other) > value(listed));
        assert_eq!(own["rank"], better.count() + 1, "{own}");
        let loss = value(&all[0]) - value(listed);
        assert!((own["loss"].as_f64().unwrap() - loss).abs() < 1e-6, "{own}");
        assert_eq!(own[measure], listed[measure]);
        assert_eq!([&own["valid"], &own["estimate"]], [true, false]);
        let top = found["plays"].as_array().unwrap();
        assert!(top.iter().map(value).eq(all[..3].iter().map(value)));
    }
}

#[test]
fn rank_and_loss_agree_with_the_list_of_all_moves() {
    assert_agrees_with_the_list(&boards(), BOARD, "score");
    assert_agrees_with_the_list(&boards(), &format!("{BOARD} --rank equity"), "equity");
}

#[test]
fn they_do_so_in_an_endgame_that_is_proved() {
    let folder = Folder::new().with("game", project_file("data/examples/game.gcg"));
    let args = "scrabble --game game --turn 22 --rank equity --seconds 100";
    assert_agrees_with_the_list(&folder, args, "equity");
}

#[test]
fn a_move_is_scored_word_by_word() {
    let runs = [
        "'4I GAMbLER'",
        "'9G (N)L'",
        "'7G MAL.G' --rank equity",
        "'L2 MALGREs' --rank equity",
        "'4i  gale' --format json",
        "-GL --rank equity",
        "PASS --format json",
        "'4I GALE' --match ^z",
        "'4I GALE' --rank win --iterations 300",
    ];
    let runs = runs.map(|run| format!("scrabble --positions in --move {run}"));
    let position = project_file("data/examples/positions.cgp");
    let position = position
        .lines()
        .last()
        .unwrap()
        .replace("AEGLMRT", "AEGLMR?");
    let folder = Folder::new().with("in", position);
    folder.snapshot("scrabble_own_move", &runs.each_ref().map(String::as_str));
}

#[test]
fn the_words_of_every_listed_play_add_up() {
    let folder = boards();
    let listed = answer(&folder, &format!("{BOARD} --through G7 --top 8"));
    for play in listed["plays"].as_array().unwrap() {
        let own = &answer(&folder, &format!("{BOARD} --move {}", notation(play)))["move"];
        let words = own["words"].as_array().unwrap();
        let points = words
            .iter()
            .map(|word| &word["score"])
            .chain([&own["bonus"]]);
        assert_eq!(points.filter_map(Value::as_i64).sum::<i64>(), play["score"]);
        assert!(words.len() > 1, "{own}");
    }
}

#[test]
fn a_word_without_capitals_is_blanks_only_if_it_must_be() {
    let score = |rack| {
        let args = format!("scrabble --board empty --rack {rack} --move 'h8 qi'");
        answer(&boards(), &args)["move"]["score"].take()
    };
    assert_eq!(["qi??", "ab??"].map(score), [22, 0]);
}

#[test]
fn the_drawing_shows_the_users_play() {
    let drawing = boards().output(&format!("{BOARD} --move '4I GALE'"));
    assert!(drawing.contains("[G][A][L][E] ."), "{drawing}");
    assert!(drawing.contains("[A] your play"), "{drawing}");
}

#[test]
fn a_move_that_cannot_be_made_is_an_error() {
    let folder = boards().with("game", project_file("data/examples/game.gcg"));
    let endgame = "scrabble --game game --turn 22";
    for (args, mv, problem) in [
        (
            BOARD,
            "'4I ZAZ'",
            "needs ZZ, expected only tiles of AEGLMR?\n",
        ),
        (BOARD, "'4I GAme'", "AEGLMR?; a blank is a small letter"),
        (BOARD, "-Q", "needs Q,"),
        (BOARD, "'1A GALE'", "stands apart"),
        (BOARD, "'8K GALE'", "K8"),
        (BOARD, "'8N GALE'", "runs off the board"),
        (BOARD, "-3", "expected a move such as"),
        (BOARD, "GALE", "expected a square"),
        (BOARD, "' '", "expected a move such as"),
        (endgame, "-E", "at most 0 with 0 in the bag"),
    ] {
        let run = folder.run(&format!("{args} --move {mv}"));
        assert_eq!((run.status, run.stdout.as_str()), (1, ""), "{mv}");
        assert!(run.stderr.contains(problem), "{run:?}");
    }
}

#[test]
fn a_move_has_one_value_in_an_endgame_that_is_not_proved() {
    let folder = Folder::new().with("game", project_file("data/examples/game.gcg"));
    let args = "scrabble --game game --turn 21 --rank win --iterations 300 --top 20";
    let mut compared = 0;
    for listed in &answer(&folder, args)["plays"].as_array().unwrap()[1..6] {
        let found = answer(&folder, &format!("{args} --move {}", notation(listed)));
        let own = &found["move"];
        assert_eq!(own["estimate"], true);
        let plays = found["plays"].as_array().unwrap();
        if let Some(again) = plays.iter().find(|it| notation(it) == notation(own)) {
            assert_eq!(again["equity"], own["equity"]);
            compared += 1;
        }
    }
    assert!(compared > 0);
}
