//! Tests `--rank win`: its flags, its three methods, and the review in chances.

mod common;

use common::{Folder, boards, project_file};
use serde_json::Value;

fn folder() -> Folder {
    boards()
        .with("middle", project_file("data/examples/positions.cgp"))
        .with("last-tile", project_file("data/examples/last-tile.cgp"))
        .with("endgame", project_file("data/examples/endgame.cgp"))
        .with("game", project_file("data/examples/game.gcg"))
}

fn answers(folder: &Folder, args: &str) -> Vec<Value> {
    let output = folder.output(&format!("scrabble --rank win --format json {args}"));
    output.lines().map(|line| line.parse().unwrap()).collect()
}

fn best_move(args: &str) -> Value {
    answers(&folder(), args)[0]["plays"][0].clone()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn each_stage_of_a_game_has_its_own_report() {
    let runs = [
        "--board board --rack aeglmrt --scores 80,142 --top 3",
        "--board board --rack aeglm --top 1 --format json",
        "--positions middle --top 2",
        "--positions middle --match ^zzz",
        "--positions last-tile --top 2",
        "--positions endgame",
        "--positions endgame --scores=-8,0 --format json",
    ];
    let runs = runs.map(|run| format!("scrabble --rank win --iterations 600 {run}"));
    folder().snapshot("scrabble_win", &runs.each_ref().map(String::as_str));
}

#[test]
fn the_later_of_two_limits_counts() {
    let continuations = |limits| {
        let args = format!("--positions middle {limits}");
        answers(&folder(), &args)[0]["continuations"].clone()
    };
    assert_eq!(continuations("--seconds 0 --iterations 50"), 50);
    assert_eq!(continuations("--iterations 50 --seconds 0"), 0);
}

#[test]
fn a_simulated_move_has_the_replies_that_it_met() {
    let reply_to = |mv| {
        let args = format!("--board empty --rack aeinrst --iterations 2000 --move {mv}");
        answers(&folder(), &args)[0]["move"]["reply"].clone()
    };
    let [after_pass, after_bingo] = ["pass", "'8B RETAINS'"].map(reply_to);
    assert!(
        (25.0..45.0).contains(&number(&after_pass["score"])),
        "{after_pass}"
    );
    assert!(
        (0.05..0.3).contains(&number(&after_pass["bingo"])),
        "{after_pass}"
    );
    assert!(
        number(&after_bingo["score"]) > number(&after_pass["score"]) + 5.0,
        "{after_bingo}"
    );
    assert!(best_move("--positions last-tile --iterations 50")["reply"].is_null());
}

#[test]
fn a_seed_and_a_number_of_iterations_fix_the_answer_on_any_number_of_threads() {
    let all_stages = ["middle", "last-tile", "endgame"].map(|name| folder().read(name));
    let folder = folder().with("in", all_stages.concat());
    let run = |more| {
        answers(
            &folder,
            &format!("--positions in --top 3 --iterations 200 {more}"),
        )
    };
    let first = run("--seed 1 --threads 1");
    assert_eq!(first[0]["continuations"], 200);
    assert_eq!(run("--seed 1 --threads 3"), first);
    assert_ne!(run("--seed 2 --threads 1"), first);
}

#[test]
fn the_scores_come_from_the_flag_or_else_from_the_position_or_game() {
    let folder = folder().with("moves", "8D JOKED");
    for question in [
        "--positions middle",
        "--board board --rack aeglmrt",
        "--game moves --rack aeglmrt",
    ] {
        let win = |scores| {
            let args = format!("{question} --iterations 50 --scores {scores}");
            number(&answers(&folder, &args)[0]["plays"][0]["win"])
        };
        assert!(win("400,0") > 0.95 && win("-400,0") < 0.05, "{question}");
    }
    let from_game = |more| {
        answers(
            &folder,
            &format!("--game moves --rack aeglmrt --iterations 50 {more}"),
        )
    };
    assert_eq!(from_game(""), from_game("--scores 0,50"));
}

#[test]
fn without_time_every_move_is_a_guess_that_is_never_exact() {
    for file in ["middle", "last-tile", "endgame"] {
        let answer = &answers(&folder(), &format!("--positions {file} --seconds 0 --all"))[0];
        let moves = answer["plays"].as_array().unwrap();
        assert!(moves.len() > 100 && answer["exact"] == false, "{file}");
        assert!(moves.iter().all(|mv| mv["exact"] == false), "{file}");
        assert!(moves.is_sorted_by_key(|mv| -number(&mv["win"])), "{file}");
    }
}

#[test]
fn an_endgame_is_won_tied_or_lost_by_the_score_and_the_search() {
    // The best move gains 8.
    for (scores, win, spread) in [("0,7", 1.0, 1.0), ("0,8", 0.5, 0.0), ("0,9", 0.0, -1.0)] {
        let best = best_move(&format!(
            "--positions endgame --seconds 600 --scores {scores}"
        ));
        assert_eq!(
            [number(&best["win"]), number(&best["spread"])],
            [win, spread]
        );
        assert_eq!(best["exact"], true);
    }
}

/// DAUTIES goes out, and gains 114 with the other rack.
const BINGO_OUT: &str = "6AA6O/5WHICKER1AX/10E1NU1/10LEONE/10W1ET1/5J4O1LI1/4DAB3R2EL/3FOLIA2M3i/\
    5ODIC1s3V/5P3T4I/3RUSHIER4N/2PA4FAVE2G/2ED5N1YOBS/2TI5QUERY1/3I1GOGOS2TEA ADEISTU/ 0/112 0";

#[test]
fn a_move_that_goes_out_is_exact_without_a_search() {
    let folder = folder().with("in", BINGO_OUT);
    for limit in ["--seconds 0", "--iterations 5"] {
        let best = &answers(&folder, &format!("--positions in --top 10 {limit}"))[0]["plays"][0];
        assert!(
            best["word"] == "DAUTIES" && best["win"] == 1.0 && best["exact"] == true,
            "{best}"
        );
        let text = folder.output(&format!("scrabble --positions in --rank win {limit}"));
        assert!(text.ends_with("The mover wins by 2.\n"), "{text}");
    }
}

#[test]
fn a_proved_winner_is_exact_though_the_margin_is_not_proved() {
    let position = "COWIER1A4FOG/3N3NAZI1U2/REDTAILS4R2/O2O3AXITES2/BO1N3E2I4/AY1EH5P4/N3E1J3C4/\
        D3FLOG1RAVINE/4T1B3R4/3REM4T4/3ODE4s4/3I1O9/1PULQUE8/GET3LUNK5/7HEAD4 AISVWY?/ 317/349 0";
    let args = "scrabble --positions in --rank win --iterations 300";
    let text = folder().with("in", position).output(args);
    assert!(
        text.contains("100.0% exact") && text.contains("Not proved."),
        "{text}"
    );
    assert!(text.contains("The mover wins by about 6."), "{text}");
}

#[test]
fn a_strong_other_rack_lowers_the_chance_and_a_weak_one_raises_it() {
    let folder = folder().with("moves", "8D JOKED");
    for question in [
        "--board board --rack aeilnru --scores 0,0",
        "--game moves --rack aeilnru",
    ] {
        let win = |known| {
            let args = format!("{question} --iterations 500 {known}");
            number(&answers(&folder, &args)[0]["plays"][0]["win"])
        };
        let wins = ["--other-rack ?aerst", "", "--other-rack QVVWU"].map(win);
        assert!(
            wins.is_sorted_by(|lower, higher| lower + 0.03 < *higher),
            "{wins:?}"
        );
    }
}

#[test]
fn with_the_whole_other_rack_known_the_last_tile_is_known_too() {
    let unseen = "DGIMOORS";
    let win_with_last = |tile: char| {
        let known = unseen.replacen(tile, "", 1);
        let args = format!(
            "--positions last-tile --seconds 600 --through N1 --match ^bridle$ --other-rack {known}"
        );
        number(&best_move(&args)["win"])
    };
    let mut wins: Vec<_> = unseen.chars().map(win_with_last).collect();
    wins.sort_by(f64::total_cmp);
    assert_eq!(wins, [0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]);
}

#[cfg(unix)]
#[test]
fn a_second_rack_in_a_position_is_not_used_and_only_a_terminal_is_told() {
    let open = folder()
        .read("last-tile")
        .replace("DEEHILR/", "DEEHILR/DGO");
    let folder = folder().with("open", open);
    let args = |file| format!("scrabble --positions {file} --rank win --iterations 50");
    assert_eq!(
        folder.output(&args("open")),
        folder.output(&args("last-tile"))
    );
    let is_told = |args: &str| folder.said_on_terminal(args).contains("--other-rack 'DGO'");
    assert!(is_told(&args("open")));
    assert!(!is_told(&(args("open") + " --other-rack d")));
    assert!(!is_told("scrabble --positions open --rank equity"));
}

#[test]
fn the_tiles_of_a_withdrawn_play_are_known_until_they_are_played_or_exchanged() {
    let start = "#player1 a A\n#player2 b B\n>a: QVVWWXZ 8H QVVW +44 44\n>a: QVVWWXZ -- -44 0\n";
    let method_after = |moves: &str, more| {
        let folder = folder().with("in", format!("{start}{moves}"));
        let args = format!("scrabble --game in --rack aeilnru --rank win --iterations 20 {more}");
        let output = folder.run(&args).stdout;
        let method = output
            .lines()
            .find(|line| line.starts_with("Chances at"))
            .unwrap();
        method
            .split_once(" against ")
            .map(|(_, rest)| rest.split(',').next().unwrap().to_owned())
    };
    assert_eq!(method_after("", "").unwrap(), "QVVW");
    assert_eq!(method_after("", "--other-rack vx").unwrap(), "QVVWX");
    let after_reply = |mv| method_after(&format!(">b: OT 8G TO +4 4\n>a: QVVWWXZ {mv}\n"), "");
    assert_eq!(after_reply("- +0 0").unwrap(), "QVVW");
    assert_eq!(after_reply("8G ..W +6 6").unwrap(), "QVV");
    assert_eq!(after_reply("-Z +0 0"), None);
}

#[test]
fn an_other_rack_that_cannot_be_or_would_do_nothing_is_refused() {
    let runs = [
        "--positions middle --rank win --other-rack qq",
        "--positions middle --rank win --other-rack aaaaeeee",
        "--positions middle --rank win --other-rack a1",
        "--positions middle --rank equity --other-rack a",
        "--game game --rank win --other-rack a",
        "--play --other-rack a",
    ];
    let runs = runs.map(|run| format!("scrabble {run}"));
    folder().snapshot("scrabble_other_rack", &runs.each_ref().map(String::as_str));
}

#[test]
fn a_pass_that_wins_at_once_is_found_with_one_tile_in_the_bag_and_hardly_any_time() {
    let sixth_turn = folder().read("last-tile").replace("389/404 0", "420/400 5");
    let answer = &answers(
        &folder().with("in", sixth_turn),
        "--positions in --iterations 1",
    )[0];
    let best = &answer["plays"][0];
    assert!(
        best["exchange"] == "" && best["win"] == 1.0 && best["exact"] == true,
        "{best}"
    );
}

#[test]
fn every_rule_set_and_rack_size_can_be_simulated() {
    let empty_board = ["15"; 15].join("/");
    let folder = folder()
        .with("in", format!("{empty_board} AEINST?/ 0/0 0"))
        .with("list", "as\nat\nat\nten\nsat\nneat");
    let rule_sets = [
        "wwf", "wordfeud", "french", "german", "spanish", "dutch", "polish",
    ];
    let variants = rule_sets.map(|name| format!("--rules {name}"));
    for variant in variants.iter().map(String::as_str).chain(["--rack-size 9"]) {
        let args =
            format!("scrabble --positions in --words list --rank win --iterations 40 {variant}");
        let run = folder.run(&args);
        assert!(
            run.status == 0 && run.stdout.contains("% ±"),
            "{variant}: {run:?}"
        );
    }
}

#[test]
fn a_review_loses_the_difference_between_two_chances() {
    let mut turns = answers(&folder(), "--game game --iterations 150");
    let players = turns.pop().unwrap();
    let mut total = 0.0;
    for turn in &turns {
        let [best, played] = ["best", "played"].map(|name| &turn[name]);
        let loss = number(&turn["loss"]);
        assert!(
            (number(&best["win"]) - number(&played["win"]) - loss).abs() < 1e-9,
            "{turn}"
        );
        let noise = 2.0 * number(&best["error"]).hypot(number(&played["error"]));
        assert_eq!(turn["within_noise"], 0.0 < loss && loss <= noise, "{turn}");
        if turn["player"] == players["players"][0]["name"] {
            total += loss;
        }
    }
    assert!(total > 0.0 && (total - number(&players["players"][0]["loss"])).abs() < 1e-9);
}

#[test]
fn a_review_shows_how_the_game_swung() {
    let with_gaps = ">a: DEJKOST 8D JOKED\n>b: AEINRST H8 .E\n>a: 7G AH\n>b: AINRSTU -2";
    let runs = [
        "scrabble --game game --rank win --iterations 150",
        "scrabble --game gaps --rank win --iterations 150",
    ];
    folder()
        .with("gaps", with_gaps)
        .snapshot("scrabble_win_review", &runs);
}

#[test]
#[cfg(unix)]
fn a_review_by_equity_names_the_flag_only_on_a_terminal() {
    let review = "scrabble --game game --seconds 0";
    assert!(
        folder()
            .on_terminal(review, 80)
            .stdout
            .contains("--rank win")
    );
    assert!(!folder().output(review).contains("--rank win"));
}

#[test]
#[cfg(unix)]
fn chances_go_beside_the_board_or_under_it_within_the_width() {
    let args =
        "scrabble --board board --rack aeglmrt --rank win --scores 80,142 --iterations 100 --top 3";
    let screens = [80, 110].map(|columns| {
        let screen = folder().on_terminal(args, columns).stdout;
        assert!(
            screen
                .lines()
                .all(|line| line.chars().count() <= columns.into())
        );
        let pasted = folder()
            .with("in", &screen)
            .output("scrabble --board in --rack s");
        (screen, pasted)
    });
    assert_eq!(screens[0].1, screens[1].1);
    common::snapshot(
        "scrabble_win_terminal",
        &screens.map(|(screen, _)| screen).join("\n"),
    );
}

#[test]
#[cfg(unix)]
fn a_long_search_shows_a_progress_bar() {
    for question in [
        "--positions middle",
        "--board board --rack aeglmrt --scores 0,0",
        "--game game",
    ] {
        let args = format!("scrabble {question} --rank win --seconds 30");
        folder().wait_until_said_on_terminal(&args, "%, ");
    }
}
