//! Recorded games.

mod common;

use common::{Folder, project_file};
use serde_json::Value;

const GAME: &str = "\
#player1 a A
#player2 b B
#lexicon CLUB
>a: DEJKOST 8D JOKED +50 50
#note A good
start.
>b: AEINRST H8 .E +9 9
>a: AEGLSTU -GU +0 50
>b: AINRSTV 8C V..... +21 30
>b: AINRSTV -- -21 9
>a: AEILSTU -2 +0 50
>b: S 8D JOKEDS +18 27
>b: (challenge) +5 31
>a: - +0 50
";

fn folder() -> Folder {
    Folder::new()
        .with("list", "de\ndelt\njoked\njokeds\nretained")
        .with("leaves", "S,8\nAELST,20")
}

#[test]
fn a_review() {
    let runs = [
        "",
        "--format json",
        "--rack aeinrt? --top 1 --rank equity",
        "--rack aeinrt? --top 1 --rank equity --format json",
    ];
    let runs = runs.map(|more| format!("scrabble --game in --words list --leaves leaves {more}"));
    folder()
        .with("in", GAME)
        .snapshot("scrabble_review", &runs.each_ref().map(String::as_str));
}

#[test]
fn moves_may_be_typed_in_many_ways() {
    let review = |moves| {
        folder()
            .with("in", moves)
            .output("scrabble --game in --words list")
    };
    let clean = review("8D JOKED\npass\nH8 DELT\n");
    assert!(clean.contains("player1: 55 points"), "{clean}");
    for moves in [
        "8d joked 50\r\n-\r\n\r\nh8 .elt +5 55",
        "# ours\n1. 8D JOKED\n2. PASS\n3. H8 (D)ELT",
        "#title Ours\n8D JOKED\n#note x\n-\nH9 ELT",
    ] {
        assert_eq!(review(moves), clean, "{moves}");
    }
    assert!(review("8D JOKED\npass\nH8 .ELt").contains("player1: 54 points"));
}

#[test]
fn a_move_that_cannot_be_is_refused_at_its_line() {
    let moves = [
        "8L JOKED",
        "8D RE",
        "1A DE",
        "H7 (A)DE",
        "8D JOKED",
        "A1 D",
        "H8",
        "9Z DE",
        "H8 DE 3 3 x",
        "H8 D4",
        "H8 DELTDELT.",
        "9H ELTELTEL",
        "--\n--",
        "pass\n--",
        "H8 5",
        "H8 (DE",
        "H8 DELTDELTDELTDELT",
        "8P DE",
        "+8H DE",
        "H8 DE 99999999",
        "(time)",
        "(time -10",
        "time) -10",
    ];
    let refusals = moves.map(|bad| {
        let run = folder()
            .with("in", format!("8D JOKED\n{bad}"))
            .run("scrabble --game in --words list");
        assert_eq!((run.status, run.stdout.as_str()), (1, ""), "{bad}");
        format!("{bad:?}\n    {}", run.stderr)
    });
    common::snapshot("scrabble_game_faults", &refusals.concat());
}

#[test]
fn a_game_without_moves_can_be_started_but_not_reviewed() {
    let folder = folder().with("in", "#player1 a A\n#player2 b B\n");
    let review = folder.run("scrabble --game in --words list");
    assert!(
        review.status == 1 && review.stderr.starts_with("in: found no move"),
        "{review:?}"
    );
    assert!(
        folder
            .output("scrabble --game in --words list --rack dejko")
            .contains("8D  JOKED")
    );
}

#[test]
fn a_record_given_to_another_flag_is_pointed_to_the_right_one() {
    let record = GAME.replace("start.\n", "");
    for args in [
        "in",
        "--positions in",
        "--board in --rack a",
        "--board in",
        "--rack a --words in",
        "--rack a --rules ./in",
        "--game in --words list --leaves ./in",
    ] {
        let run = folder()
            .with("in", &record)
            .run(&format!("scrabble {args}"));
        assert!(
            run.status > 0 && run.stderr.matches("only --game reads").count() == 1,
            "{run:?}"
        );
    }
}

#[test]
fn the_short_racks_of_an_endgame_are_whole_and_its_losses_are_proved() {
    let folder = Folder::new().with("in", project_file("data/examples/game.gcg"));
    for (seconds, is_exact) in [(0, false), (600, true)] {
        let output = folder.output(&format!(
            "scrabble --game in --format json --seconds {seconds}"
        ));
        let records: Vec<Value> = output.lines().map(|line| line.parse().unwrap()).collect();
        let [turns @ .., last_turn, end] = &records[..] else {
            panic!()
        };
        assert!(
            turns
                .iter()
                .all(|turn| turn["loss"].as_f64().unwrap() >= 0.0)
        );
        assert_eq!(
            (&turns[0]["exact"], &last_turn["exact"]),
            (&Value::Null, &is_exact.into())
        );

        let own = records.iter().filter(|turn| turn["player"] == "north");
        let lost: f64 = own.map(|turn| turn["loss"].as_f64().unwrap()).sum();
        assert!((end["players"][0]["loss"].as_f64().unwrap() - lost).abs() < 1e-6);
    }
}

fn turns(folder: &Folder, flags: &str) -> (Vec<Value>, String) {
    let run = folder.run(&format!(
        "scrabble --game in --format json --seconds 0 {flags}"
    ));
    (
        run.stdout
            .lines()
            .map(|line| line.parse().unwrap())
            .collect(),
        run.stderr,
    )
}

#[test]
fn a_missed_bingo_is_marked_and_a_phony_gains_nothing() {
    let folder = folder().with(
        "in",
        ">a: DEJKOST 8D JOKED +50 50\n>b: AEINRST H8 .E +3 3\n>a: QUXZZST 7H QU +27 77",
    );
    let folder = folder.with("list", "joked\nde\nretained\ndetrains");
    let review = folder.run("scrabble --game in --words list");
    assert_eq!(review.stdout.matches("missed a bingo").count(), 1);
    assert!(
        review
            .stderr
            .contains("at turn 3, found more of the tile Z"),
        "{review:?}"
    );
    assert_eq!(turns(&folder, "--words list").0[2]["loss"], Value::Null);
    assert_eq!(
        turns(&folder.with("in", ">a: DEJKQST 8D JQKESTD"), "--words list").0[0]["loss"],
        0.0
    );
}

#[test]
fn a_record_that_contradicts_itself_says_so() {
    let said = |record: String| turns(&folder().with("in", record), "--words list").1;
    assert!(
        said(">a: AEINRST 8D JOKED".into())
            .contains("in:1: warning: found a move that its rack cannot make")
    );
    assert!(said(">a: 8D JOKED\n>b: -- -50 -50".into()).starts_with("in:2: found a withdrawal"));
    assert!(said("pass\n".repeat(2001)).starts_with("in:2001: found over 2000 moves"));
    assert!(said("16H DE".into()).starts_with("in:1: found \"16H\""));
    assert_eq!(said("8D JOKED\n--\n8D JOKED".into()), "");
}

#[test]
fn a_withdrawn_play_in_the_endgame_gives_its_tiles_back() {
    let game = project_file("data/examples/game.gcg");
    let again = ">north: CHIINRY L12 YUCH\n>north: --\n>south: -\n>north: CHIINRY L12 YUCH";
    let (turns, _) = turns(
        &Folder::new().with("in", game.replace(">north: CHIINRY L12 YUCH", again)),
        "",
    );
    assert_eq!(
        (&turns[22]["rack"], turns[22]["loss"].is_number()),
        (&"CHIINRY".into(), true)
    );
}

#[test]
fn a_note_ends_only_where_a_move_is_meant() {
    let said = |record: &str| turns(&folder().with("in", record), "--words list");
    let (read, warnings) = said("#player1 a\n#title Ours\n1. pass\n#note x\n2. 8D JOKED\n-UV");
    assert_eq!(
        (read.len(), &read[1]["player"], warnings.as_str()),
        (4, &"player2".into(), "")
    );
    assert!(
        said("#note Ours\nof 2024\n8D JOKED")
            .1
            .starts_with("in:2: found")
    );
    let start = "#player1 a\n#player2 b\n#note x\n";
    assert_eq!(
        said(&format!("{start}8D is 50\n>a:  8D   JOKED")).0.len(),
        2
    );
    assert!(
        said(&format!("{start}>c: 8D JOKED +50 50"))
            .1
            .starts_with("in:4: warning: took")
    );
    assert!(
        said("#player1 a\n#player2 b\n>c: 8D JOKED")
            .1
            .starts_with("in:3: found \"c\"")
    );
    assert!(
        said(&format!("{start}>a: 8D JOKED\nH8 DE"))
            .1
            .starts_with("in:5: found \"H8 DE\"")
    );
    assert!(
        said(&format!("{start}>a 8D JOKED"))
            .1
            .starts_with("in:4: found \">a 8D")
    );
    assert!(said(">a: 8D JOKED +50 x").1.contains("expected a move"));
}

#[test]
fn only_a_rack_that_is_shown_whole_is_judged() {
    let is_judged = |rack| {
        let record = folder().with("in", format!(">a: {rack} 8D JOKED"));
        turns(&record, "--words list").0[0]["loss"].is_number()
    };
    assert_eq!(
        ["DEJKOST", "DEJKOS", "ST", "DEJKOSTT"].map(is_judged),
        [true, false, false, false]
    );
}

#[test]
fn an_exchange_of_unnamed_tiles_is_the_best_of_so_many() {
    let equity = |count| {
        let record = folder().with("in", format!(">a: AELSTUV -{count}"));
        turns(&record, "--words list --leaves leaves").0[0]["played"]["equity"].as_f64()
    };
    assert_eq!([2, 4, 6].map(equity), [20.0, 0.0, 8.0].map(Some));
}

#[test]
fn a_bingo_counts_only_if_it_stays_on_the_board() {
    let review = |moves: &str| {
        let folder = folder().with("in", moves).with("list", "retains");
        let text = folder.output("scrabble --game in --words list");
        (text.contains("missed a bingo"), text.contains("1 bingo"))
    };
    assert_eq!(review(">a: AEINRST 8D RETAINS"), (false, true));
    assert_eq!(review(">a: AEINRST 8D RETAINS\n>a: --"), (true, false));
    assert_eq!(review(">a: AEINRST -AEINRST"), (true, false));
}

#[test]
fn a_game_goes_on_with_the_player_whose_turn_it_is() {
    let folder = folder().with(
        "in",
        "#lexicon CLUB\n>a: H4 JOKED\n>b: 8H .EE +9 9\n>a: -\n>b: - +0 4",
    );
    let run = folder.run("scrabble --game in --rack s --top 1");
    assert!(run.stdout.contains("a 50 (to move), b 4"), "{run:?}");
    // The last total is the true one, so the slip before it is the only one.
    assert!(
        run.stderr.contains("#lexicon") && !run.stderr.contains("total"),
        "{run:?}"
    );
    assert!(
        folder
            .run("scrabble --game in --rack s --words list")
            .stderr
            .contains("found DEE")
    );
}

#[test]
fn a_withdrawn_play_leaves_a_short_rack_short() {
    let game = project_file("data/examples/game.gcg");
    let again =
        ">south: EEINRS 15H DRISHEEN\n>south: --\n>north: IINR -\n>south: EEINRS 15H DRISHEEN";
    let (turns, _) = turns(
        &Folder::new().with("in", game.replace(">south: EEINRS 15H DRISHEEN", again)),
        "",
    );
    assert!(turns[22..24].iter().all(|turn| turn["loss"].is_number()));
}

#[test]
fn a_pragma_that_is_not_followed_is_pointed_out() {
    let said = |pragmas| {
        turns(
            &folder().with("in", format!("{pragmas}\n>a: 8D JOKED")),
            "--words list",
        )
        .1
    };
    assert_eq!(
        said("#game-type classic\n#board-layout CrosswordGame\n#tile-distribution English"),
        ""
    );
    assert_eq!(said("#board-layout standard15"), "");
    for pragma in ["#game-type", "#board-layout", "#tile-distribution"] {
        let record = folder().with("in", format!("{pragma} odd\n>a: 8D JOKED"));
        assert!(
            turns(&record, "--words list")
                .1
                .contains(&format!("ignored {pragma} \"odd\""))
        );
    }
}

#[test]
fn an_endgame_goes_on_only_with_as_many_tiles_as_the_record_leaves() {
    let said = |lines, rack| {
        let game = project_file("data/examples/game.gcg");
        let start: String = game.split_inclusive('\n').take(lines).collect();
        let args = format!("scrabble --game in --rank equity --seconds 0 --rack {rack}");
        Folder::new().with("in", start).run(&args).stderr
    };
    assert_eq!([said(22, "chiinry"), said(4, "agop")], ["", ""]);
    assert!(said(22, "chiinr").starts_with("--rack: found 6 tile(s), expected the 7"));
    assert!(said(23, "eeinrsi").starts_with("--rack: found 7 tile(s), expected the 6"));
    assert!(said(99, "iinr").contains("found a game that is over"));
}

#[test]
fn a_review_is_a_board_to_go_on_with() {
    let review = folder()
        .with("in", GAME)
        .run("scrabble --game in --words list")
        .stdout;
    let next = folder()
        .with("in", review)
        .output("scrabble --board in --words list --rack elt");
    assert!(next.contains("8  =  .  .  J  O  K  E  D  S"), "{next}");
}

#[test]
fn a_review_needs_leave_values_only_to_judge_a_rack() {
    let review = |record: &str, flags: &str| {
        let folder = Folder::new().with("mots", "écoles").with("in", record);
        folder.run(&format!("scrabble --game in --words mots {flags}"))
    };
    assert!(
        review("8D ECOLES", "--rules french")
            .stdout
            .contains("player1: 18 points")
    );
    for (pragma, flags, status) in [("", "--rules french", 2), ("#lexicon FRA24", "", 1)] {
        let run = review(&format!("{pragma}\n>a: CEELOSZ 8D ECOLES"), flags);
        assert!(
            run.status == status && run.stderr.contains("needs --leaves FILE"),
            "{run:?}"
        );
    }
}

#[test]
fn a_record_is_in_the_encoding_that_it_names() {
    let read = |label: &str, name: &[u8], flags: &str| {
        let record = [
            format!("#character-encoding {label}\r\n>").as_bytes(),
            name,
            b": -",
        ]
        .concat();
        let (turns, said) = turns(
            &folder().with("in", record),
            &format!("--words list {flags}"),
        );
        (turns[0]["player"].as_str().unwrap().to_owned(), said)
    };
    let quietly = ("César".to_owned(), String::new());
    assert_eq!(read("ISO-8859-1", b"C\xe9sar", ""), quietly);
    assert_eq!(
        read("UTF-8", "César".as_bytes(), "--encoding latin1"),
        quietly
    );
    assert_eq!(read("ISO-8859-1", "César".as_bytes(), ""), quietly);
    assert_eq!(read("UTF-8", b"C\xe9sar", "--encoding latin1"), quietly);
    assert_eq!(read("iso-8859-2", b"\xa3ucja", "").0, "Łucja");
    assert!(
        read("odd", b"a", "")
            .1
            .starts_with("in:1: warning: ignored #character-encoding")
    );
}

#[test]
fn a_rack_with_a_tile_that_has_run_out_gets_a_warning() {
    let board = format!("{0}3JOKED7/{0} J/ 0/0 0\n", "15/".repeat(7)).replace("/ J", " J");
    for (text, args) in [
        ("8D JOKED", "--game in --rack j"),
        (">a: 8D JOKED\n>b: AJ -", "--game in --rack e"),
        (">a: 8D JOKED\n>b: AJ -", "--game in"),
        (&board, "--board in"),
        (&board.repeat(2), "--positions in"),
    ] {
        let run = folder()
            .with("in", text)
            .run(&format!("scrabble {args} --words list"));
        assert_eq!(
            (run.status, run.stderr.matches("more of the tile J").count()),
            (0, 1),
            "{run:?}"
        );
    }
}
