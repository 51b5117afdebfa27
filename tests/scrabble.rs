mod common;

use common::{Folder, Run, project_file, snapshot};

fn small_list() -> Folder {
    Folder::new()
        .with("words.txt", project_file("tests/data/words.txt"))
        .with("racks", project_file("tests/data/racks.txt"))
}

fn boards() -> Folder {
    Folder::new()
        .with("board", project_file("data/examples/board.txt"))
        .with("empty", project_file("data/examples/empty-board.txt"))
        .with("positions", project_file("data/examples/positions.cgp"))
}

/// A board with `row` in the middle.
fn grid(row: &str) -> String {
    let half = "...............\n".repeat(7);
    format!("{half}{row}\n{half}")
}

#[test]
fn best_words() {
    let folder = small_list();
    folder.snapshot("scrabble_best_words", &["scrabble racks"]);
    assert_eq!(folder.output("scrabble racks --exhaustive"), folder.output("scrabble racks"));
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
            "scrabble --rack prot?st --top 2 --rules scrabble",
            "scrabble --rack prot?st --top 2 --rules wwf",
            "scrabble --rack quizzicalsub?? --rack-size 15 --top 3 --rules scrabble",
        ],
    );
}

#[test]
fn every_letter_has_its_value() {
    let letters: String = ('a'..='z').flat_map(|letter| [letter, '\n']).collect();
    let folder = Folder::new().with("words.txt", &letters);
    for (rules, values) in [
        ("basic", "1 3 3 2 1 4 2 4 2 8 5 1 3 1 1 3 10 1 1 1 1 4 4 8 4 10"),
        ("scrabble", "1 3 3 2 1 4 2 4 1 8 5 1 3 1 1 3 10 1 1 1 1 4 4 8 4 10"),
        ("wwf", "1 4 4 2 1 4 3 3 1 10 5 2 4 2 1 4 10 1 1 1 2 5 4 8 3 10"),
    ] {
        let output = folder.output(&format!("scrabble words.txt --rules {rules}"));
        let scores: Vec<_> = output.lines().map(|line| line[..2].trim()).collect();
        assert_eq!(scores.join(" "), values);
    }
}

#[test]
fn the_word_list_is_the_named_one_else_the_local_one_else_the_built_in_one() {
    let folder = Folder::new().with("named", "at");
    let answer = |folder: &Folder, flags| folder.output(&format!("scrabble --rack qat {flags}"));
    assert_eq!(answer(&folder, ""), "12 qat: qat\n");
    let folder = folder.with("words.txt", "ta");
    assert_eq!(answer(&folder, ""), " 2 qat: ta\n");
    assert_eq!(answer(&folder, "--words named"), " 2 qat: at\n");
    assert_eq!(answer(&folder, "--built-in"), "12 qat: qat\n");
}

#[test]
fn bad_racks_are_reported_and_the_rest_answered() {
    small_list()
        .with("racks", "cafe\nabc1\ncafé\nabcdefgh\na b c d\na\tb\n\x1b[2J\nb_glefh\n")
        .with("numbers", "1\n2\n")
        .snapshot(
            "scrabble_faults",
            &["scrabble racks", "scrabble --rack ''", "scrabble racks --words numbers"],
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
    assert_eq!(small_list().first_answer("scrabble -", "cafe\n"), " 9 cafe: cafe face");
}

#[test]
fn plays_on_a_board() {
    boards().snapshot(
        "scrabble_boards",
        &[
            "scrabble --board board --rack aeglmr_",
            "scrabble --board board --rack AEGLMRT --match ^.....$ --top 2 --format json",
            "scrabble --board empty --rack jog --rules wwf --all",
            "scrabble --board empty --rack vvv",
            "scrabble --positions positions",
            "scrabble --positions positions --top 2 --format json",
        ],
    );
}

#[test]
fn a_board_in_colour() {
    let folder = boards();
    let mut command = folder.command("scrabble --board board --rack s --top 1");
    snapshot("scrabble_colour", &Run::of(command.env("CLICOLOR_FORCE", "1")).shown());
}

#[test]
fn boards_may_be_typed_in_many_ways() {
    let plays = |board: &str| {
        let folder = Folder::new().with("board", board).with("words.txt", "cat\ncats\nscat");
        folder.output("scrabble --board board --rack s")
    };
    let clean = grid("......CAT......");
    assert!(plays(&clean).ends_with("  6 S: 8G  CATS  leave -\n  6 S: 8F  SCAT  leave -\n"));
    let spaced: String = clean.chars().flat_map(|square| [square, ' ']).collect();
    for board in [clean.to_lowercase(), clean.replace('.', "-"), spaced] {
        assert_eq!(plays(&board), plays(&clean));
    }
    assert!(plays(&grid("......CaT......")).contains("  5 S: 8G  CaTS"));
}

#[test]
fn bad_boards_and_positions() {
    let rows = "15/".repeat(14);
    let positions = [
        "15/15 A/ 0/0 0".into(),
        format!("{rows}15/15 A/ 0/0 0"),
        format!("{rows}16 A/ 0/0 0"),
        format!("{rows}7é7 A/ 0/0 0"),
        format!("{rows}cat12 A/ 0/0 0"),
        format!("{rows}15 A/"),
        format!("{rows}15 /AB 0/0 0"),
        format!("{rows}15 A/ lex NWL20;"),
        format!("{rows}15 A/ 0/0 x"),
        format!("{rows}QQ13 V/ 0/0 0"),
        format!("{rows}13AT C/ 0/0 0"),
    ];
    let cases = [
        ("short-row", grid("......CAT.....")),
        ("long-row", grid("......CAT.......")),
        ("digit", grid("......C4T......")),
        ("three-blanks", grid("\n......catS.....")),
        ("few-rows", grid("")),
        ("many-rows", grid("...............\n...............")),
        ("off-centre", grid("CAT............")),
        ("phony", grid("......CAT.XQ...")),
    ];
    let folder = Folder::new().with("words.txt", "at\ncat\ncats").with("cgp", positions.join("\n"));
    let folder = cases.iter().fold(folder, |folder, (name, text)| folder.with(name, text));
    let runs = cases.map(|(name, _)| format!("scrabble --board {name} --rack s --format json"));
    let runs: Vec<_> =
        runs.iter().map(String::as_str).chain(["scrabble --positions cgp"]).collect();
    folder.snapshot("scrabble_board_faults", &runs);
}

#[test]
fn the_built_in_list_has_ordinary_words_that_a_filter_would_drop() {
    let answers = Folder::new().with("in", "pawn\nflange\nknob\nhell").output("scrabble in");
    for (answer, word) in answers.lines().zip(["pawn", "flange", "knob", "hell"]) {
        assert!(answer.split(' ').any(|found| found == word), "{answer}");
    }
}

#[test]
fn one_tile_is_listed_once_by_whichever_of_its_words_matches() {
    let position = "15/15/15/15/15/7C7/7A7/7TAXI4/8H6/15/15/15/15/15/15 S/ 0/0 0";
    let folder = Folder::new().with("in", position).with("words.txt", "ah\ncat\ncats\nsh\ntaxi");
    let plays =
        |pattern| folder.output(&format!("scrabble --positions in --all --match {pattern}"));
    assert_eq!(plays("cats"), " 11 S: H6  CATS  leave -\n");
    assert_eq!(plays(r"^\p{L}+$"), " 11 S: 9H  SH  leave -\n");
}

#[test]
fn operations_are_followed_or_pointed_out_once() {
    let position = |operations| format!("{}15 RETAINS/ 0/0 0 {operations}\n", "15/".repeat(14));
    let operations = [
        "bb 35; var classic; bdn CrosswordGame; ld English; gid x;",
        "lex NWL23; var wordsmog;",
        "lex NWL23; var wordsmog; bdn SuperCrosswordGame; ld klingon",
        "bb lots;",
    ];
    let folder =
        Folder::new().with("in", operations.map(position).concat()).with("list", "retains");
    folder.snapshot(
        "scrabble_operations",
        &["scrabble --positions in", "scrabble --positions in --words list"],
    );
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
            "--game a --board b",
            "--positions a --leaves b",
            "--positions a --seconds 1",
            "--positions a --rank equity --seconds=-1",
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
    let folder = Folder::new().with("words.txt", "at\nate\ncat\ncats\ncot\neat\nqat\nscat");
    let runs = [
        "AT",
        "c_t --format json",
        "*t --top 3",
        "??? --sort probability --match t$",
        "xqz",
        "at --match z",
        "c4t",
    ];
    let runs = runs.map(|run| format!("scrabble --lookup {run}"));
    folder.snapshot("scrabble_lookups", &runs.each_ref().map(String::as_str));
}

#[test]
fn other_languages() {
    let position = |rest| format!("{}15 {rest}\n", "15/".repeat(14));
    let folder =
        (boards().with("mots", "école\nœuf\nkiwi\nParis").with("wörter", "Tür\nMaß\nRUT\nruft"))
            .with("palabras", "ocho\naño\nchao\nhoc\nkilo\nllama\na\ne\no\nu\ny")
            .with("positions", position("KIWI/ 0/0 0 ld french;") + &position("KIWI/ 0/0 0"));
    folder.snapshot(
        "scrabble_languages",
        &[
            "scrabble --rules french --words mots --rack Écolefu --all",
            "scrabble --rules german --words wörter --rack tu\u{308}rmaß --all",
            "scrabble --rules spanish --words palabras --rack [CH]oa? --top 3",
            "scrabble --rules spanish --words palabras --rack choa",
            "scrabble --rules spanish --words palabras --lookup ch?o",
            "scrabble --rules spanish --words palabras --board empty --rack [ch]oo[ll] --top 1",
            "scrabble --words mots --positions positions",
            "scrabble --words mots --positions positions --rules wordfeud",
            "scrabble --positions positions",
        ],
    );
}

/// A stored format: this file must open, and mean the same, in every release.
#[test]
fn a_rule_file_of_version_1() {
    let folder = boards()
        .with("r.toml", project_file("tests/data/rules-version-1.toml"))
        .with("list", "qätlh\naq");
    let plays =
        folder.output("scrabble --rules r.toml --words list --board empty --rack äq[tlh]a --top 2");
    assert!(
        plays.ends_with(" 70 ÄQ[TLH]A: H7  QÄ[TLH]  leave A\n 42 ÄQ[TLH]A: H8  QÄ[TLH]  leave A\n"),
        "{plays}"
    );
}

#[test]
fn the_printed_rules_are_the_usual_ones() {
    let folder = boards().with("r.toml", Folder::new().output("--generate rules"));
    let plays = |rules| folder.output(&format!("scrabble --board board --rack aeglmr? {rules}"));
    assert_eq!(plays("--rules r.toml"), plays(""));
}

#[test]
fn a_board_may_be_pasted_from_any_program() {
    let folder = Folder::new()
        .with("words.txt", "at\ncat\ncats\nscat\nscats")
        .with("in", grid("......CaT......"));
    let plays = |board: &str| {
        Folder::new()
            .with("words.txt", folder.read("words.txt"))
            .with("in", board)
            .output("scrabble --board in --rack s")
    };
    let frame = |end| {
        let row = |row| {
            if row == 8 {
                "=     '     C a T     '     ="
            } else {
                "  -       \"       \"       -  "
            }
        };
        let rows: String = (1..=15)
            .map(|number| format!("{number:2}|{}{end}|  ?AAB  86\n", row(number)))
            .collect();
        format!("one: Turn 3\n   A B C D E F G H I J K L M N O  -> one\n   -----\n{rows}   -----\n")
    };
    let (first, cgp) = (plays(&folder.read("in")), format!("{0}6CaT6/{0}", "15/".repeat(7)));
    let cgp = cgp.trim_end_matches('/');
    for board in [frame(""), frame(" "), format!("{cgp} /AB 1/2 0")] {
        assert_eq!(plays(&board), first);
    }
    let second = plays(&first);
    assert_eq!(second, plays(&grid("......CaTS.....")));
    let coloured =
        Run::of(folder.command("scrabble --board in --rack s").env("CLICOLOR_FORCE", "1"));
    assert_eq!(plays(&coloured.stdout), second);

    let folder = folder.with("cgp", format!("{cgp} S/ 0/0 0")).with("log", first.clone() + &second);
    assert_eq!(folder.output("scrabble --board cgp"), first);
    assert!(folder.run("scrabble --board log --rack s").stderr.contains("the last of 2 boards"));
    assert!(
        folder
            .output("scrabble --board cgp --through f8")
            .ends_with("\n\n  5 S: 8F  SCaT  leave -\n")
    );
}

#[test]
fn a_drawing_with_a_row_missing_is_refused() {
    let drawing = boards().output("scrabble --board board --rack s").replacen("\n 5 ", "\n 6 ", 1);
    let run = boards().with("in", drawing).run("scrabble --board in --rack s");
    assert!(run.stderr.starts_with("in:6: ") && run.stderr.contains("expected row 5"), "{run:?}");
}

#[test]
fn the_usual_board_is_pointed_out_under_other_rules() {
    let folder =
        Folder::new().with("in", format!("{}15 AT/ 0/0 0 bdn CrosswordGame;", "15/".repeat(14)));
    assert!(folder.run("scrabble --positions in --rules wwf").stderr.contains("ignored bdn"));
}
