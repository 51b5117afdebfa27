//! Tests the words of racks, which the plain command prints, and `--lookup` and the usage errors.

mod common;

use common::{Folder, project_file};

fn small_list() -> Folder {
    Folder::new()
        .with_usual_list(project_file("tests/data/words.txt"))
        .with("racks", project_file("tests/data/racks.txt"))
}

#[test]
fn best_words() {
    let folder = small_list();
    folder.snapshot("scrabble_best_words", &["scrabble racks"]);
    assert_eq!(
        folder.output("scrabble racks --exhaustive"),
        folder.output("scrabble racks")
    );
}

#[test]
fn ranked_words() {
    small_list().snapshot(
        "scrabble_ranked_words",
        &[
            "scrabble --rack 'B GLEFH' --format json",
            "scrabble --rack vvv --format json",
            "scrabble --rack abcdefg --all",
            "scrabble --rack abcde?? --top 4",
            "scrabble --rack abcdef? --top 2 --format json",
            "scrabble --rack abcdef? --match ^.A.E$",
            "scrabble --rack ?? --all",
            "scrabble --rack prot?st --top 2",
            "scrabble --rack prot?st --top 2 --rules wwf",
            "scrabble --rack quizzicalsub?? --rack-size 15 --top 3 --rules scrabble",
        ],
    );
}

#[test]
fn every_letter_has_its_value() {
    let letters: String = ('a'..='z').flat_map(|letter| [letter, '\n']).collect();
    let folder = Folder::new()
        .with("words.txt", &letters)
        .with("racks", &letters);
    for (rules, values) in [
        (
            "basic",
            "1 3 3 2 1 4 2 4 2 8 5 1 3 1 1 3 10 1 1 1 1 4 4 8 4 10",
        ),
        (
            "scrabble",
            "1 3 3 2 1 4 2 4 1 8 5 1 3 1 1 3 10 1 1 1 1 4 4 8 4 10",
        ),
        (
            "wwf",
            "1 4 4 2 1 4 3 3 1 10 5 2 4 2 1 4 10 1 1 1 2 5 4 8 3 10",
        ),
    ] {
        let output = folder.output(&format!("scrabble racks --rules {rules}"));
        let scores: Vec<_> = output.lines().map(|line| line[..2].trim()).collect();
        assert_eq!(scores.join(" "), values);
    }
}

#[test]
fn the_word_list_is_the_named_one_else_the_local_one_else_the_built_in_one() {
    let folder = Folder::new().with("named", "at").with("racks", "qat");
    let answer = |folder: &Folder, flags| folder.output(&format!("scrabble racks {flags}"));
    assert_eq!(answer(&folder, ""), "12 qat: qat\n");
    let folder = folder.with("words.txt", "ta");
    assert_eq!(answer(&folder, ""), " 2 qat: ta\n");
    assert_eq!(answer(&folder, "--words named"), " 2 qat: at\n");
    assert_eq!(answer(&folder, "--built-in"), "12 qat: qat\n");
}

#[test]
fn only_a_file_of_racks_takes_the_local_list_and_the_basic_values() {
    let stray = common::boards()
        .with("words.txt", "quiz")
        .with("racks", "quiz\ndoge");
    let expected = "23 quiz: quiz\n 0 doge: No words found.\n";
    assert_eq!(stray.output("scrabble racks"), expected);
    assert_eq!(stray.output("scrabble --rack quiz"), "22 quiz: quiz\n");
    for question in [
        "--rack doge",
        "--lookup doge",
        "--judge doge",
        "--quiz doge",
        "--board empty --rack doge",
        "--positions positions",
    ] {
        let args = format!("scrabble {question}");
        assert_eq!(stray.output(&args), common::boards().output(&args));
    }
}

#[test]
fn the_racks_are_not_the_word_list() {
    let folder = Folder::new().with("words.txt", "at").with("list", "at");
    for args in ["words.txt", "./words.txt", "list --words list"] {
        let run = folder.run(&format!("scrabble {args}"));
        assert_eq!((run.status, run.stdout.as_str()), (1, ""), "{args}");
        assert!(run.stderr.contains("both the racks and the word list"));
    }
    let answer = folder.output("scrabble words.txt --built-in");
    assert_eq!(answer, " 2 at: at ta\n");
}

#[test]
fn bad_racks_are_reported_and_the_rest_answered() {
    small_list()
        .with(
            "racks",
            "cafe\nabc1\ncafé\nabcdefgh\na b c d\na\tb\n\x1b[2J\nb_glefh\n",
        )
        .with("numbers", "1\n2\n")
        .snapshot(
            "scrabble_faults",
            &[
                "scrabble racks",
                "scrabble --rack ''",
                "scrabble racks --words numbers",
            ],
        );
}

#[test]
fn racks_keep_their_order_on_any_number_of_threads() {
    let once = small_list().output("scrabble racks");
    let folder = small_list().with("racks", project_file("tests/data/racks.txt").repeat(3000));
    assert!(folder.output("scrabble racks --threads 5") == once.repeat(3000));
}

#[test]
fn a_rack_is_answered_as_it_arrives() {
    assert_eq!(
        small_list().first_answer("scrabble -", "cafe\n"),
        " 9 cafe: cafe face"
    );
}

#[test]
fn the_built_in_list_has_ordinary_words_that_a_filter_would_drop() {
    let answers = Folder::new()
        .with("in", "pawn\nflange\nknob\nhell")
        .output("scrabble in");
    assert_eq!(answers.lines().count(), 4);
    for (answer, word) in answers.lines().zip(["pawn", "flange", "knob", "hell"]) {
        assert!(answer.split(' ').any(|found| found == word), "{answer}");
    }
}

#[test]
fn usage() {
    common::usage(
        "scrabble",
        &[
            "",
            "a --rack x",
            "a --rules french",
            "a --rules klingon",
            "a --through H8",
            "a --rank equity",
            "a --seed 1",
            "--game a --top 3",
            "--game a --all",
            "--game a --match b",
            "--game a --through H8",
            "--game a --rank score",
            "--game a --board b",
            "--positions a --leaves b",
            "--positions a --seconds 1",
            "--positions a --rank equity --seconds=-1",
            "--positions a --rank equity --iterations 5",
            "--positions a --rank equity --scores 1,2",
            "--positions a --rank win --scores 1",
            "--positions a --rank win --iterations 0",
            "--game a --rank win --scores 1,2",
            "--judge a --match b",
            "a --define",
            "a --cards b",
            "a --move pass",
            "--game a --move pass",
            "--board a --turn 1",
            "--quiz a --game b --turn 1",
            "--judge qi --common",
            "--learn 5 --common",
            "--play",
            "--play --level 6",
            "--play --rack a",
            "--play a --game b",
            "--play --rules basic",
            "a --level 1",
            "--interactive",
            "--interactive a",
            "--interactive --top 3",
            "--interactive --rank score",
            "--interactive --game a --scores 1,2",
            "--learn 9 --rules basic",
            "a --sort probability",
            "--positions a --through Z9",
            "a --top 1 --all",
            "a --match (",
            "a --rack-size 16",
            "a --rack-size 8 --exhaustive",
            "--board a",
            "--board a --rack x --rules basic",
            "--positions a --exhaustive",
            "--match (\x1b]",
            "--top \x1b]",
        ],
    );
}

#[test]
fn lookups() {
    let folder = Folder::new().with_usual_list("at\nate\ncat\ncats\ncot\neat\nqat\nscat");
    let runs = [
        "AT",
        "c_t --format json",
        "*t --top 3",
        "??? --sort probability --match t$",
        "xqz",
        "at --match z",
        "c4t",
        "c[xy]t",
        "' '",
    ];
    let runs = runs.map(|run| format!("scrabble --lookup {run}"));
    folder.snapshot("scrabble_lookups", &runs.each_ref().map(String::as_str));
}

#[test]
fn a_word_must_pass_every_match() {
    let folder = common::boards().with_usual_list("at\nate\ncat\ncot\neat\ntea");
    for question in ["--lookup *", "--rack acet", "--board empty --rack acet"] {
        let answer = |matches| folder.output(&format!("scrabble {question} --all {matches}"));
        let both = answer("--match t$ --match ^.a");
        assert_eq!(both, answer("--match ^[ce]at$"), "{question}");
        assert_ne!(both, answer("--match t$"), "{question}");
    }
}

#[test]
fn a_rack_in_place_of_a_file_gets_a_hint() {
    let has_hint = |name| {
        let run = Folder::new().run(&format!("scrabble {name}"));
        assert_eq!(run.status, 1);
        run.stderr.contains("put --rack before it")
    };
    assert!(has_hint("retain?") && !has_hint("racks.txt"));
}

#[test]
fn play_without_its_dashes_gets_a_hint_unless_it_is_a_file() {
    let run = Folder::new().run("scrabble play");
    assert!(
        run.status == 1 && run.stderr.contains("use --play"),
        "{run:?}"
    );
    let folder = Folder::new().with("play", "cat");
    assert_eq!(folder.output("scrabble play"), " 5 cat: act cat\n");
}
