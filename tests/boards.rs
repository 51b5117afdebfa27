//! Tests `--board` and `--positions` by score, and the forms in which a board may be written.

mod common;

use common::{Folder, Run, boards, snapshot};

/// A typed board with `row` in the middle.
fn grid(row: &str) -> String {
    let half = "...............\n".repeat(7);
    format!("{half}{row}\n{half}")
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
    snapshot(
        "scrabble_colour",
        &Run::of(command.env("CLICOLOR_FORCE", "1")).shown(),
    );
}

#[test]
fn boards_may_be_typed_in_many_ways() {
    let plays = |board: &str| {
        let folder = Folder::new()
            .with("board", board)
            .with_usual_list("cat\ncats\nscat");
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
    let mut folder = Folder::new()
        .with_usual_list("at\ncat\ncats")
        .with("cgp", positions.join("\n"));
    let mut runs = Vec::new();
    for (name, text) in cases {
        folder = folder.with(name, text);
        runs.push(format!("scrabble --board {name} --rack s --format json"));
    }
    runs.push("scrabble --positions cgp".into());
    let runs: Vec<_> = runs.iter().map(String::as_str).collect();
    folder.snapshot("scrabble_board_faults", &runs);
}

#[test]
fn one_tile_is_listed_once_by_whichever_of_its_words_matches() {
    let position = "15/15/15/15/15/7C7/7A7/7TAXI4/8H6/15/15/15/15/15/15 S/ 0/0 0";
    let folder = Folder::new()
        .with("in", position)
        .with_usual_list("ah\ncat\ncats\nsh\ntaxi");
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
    let folder = Folder::new()
        .with("in", operations.map(position).concat())
        .with("list", "retains");
    folder.snapshot(
        "scrabble_operations",
        &[
            "scrabble --positions in",
            "scrabble --positions in --words list",
        ],
    );
}

/// A folder with `board` as the file `in`, and a list of the words that an S makes of CAT.
fn with_cat_words(board: &str) -> Folder {
    Folder::new()
        .with_usual_list("at\ncat\ncats\nscat\nscats")
        .with("in", board)
}

fn plays_of_s(board: &str) -> String {
    with_cat_words(board).output("scrabble --board in --rack s")
}

/// The board field of CGP, with CaT in the middle.
fn cat_in_cgp() -> String {
    let empty_rows = ["15"; 7].join("/");
    format!("{empty_rows}/6CaT6/{empty_rows}")
}

/// The same board as Quackle and Macondo draw it, with `padding` at the end of each row.
fn cat_in_frame(padding: &str) -> String {
    let mut text = "one: Turn 3\n   A B C D E F G H I J K L M N O  -> one\n   -----\n".to_owned();
    for number in 1..=15 {
        let row = match number {
            8 => "=     '     C a T     '     =",
            _ => "  -       \"       \"       -  ",
        };
        text += &format!("{number:2}|{row}{padding}|  ?AAB  86\n");
    }
    text + "   -----\n"
}

#[test]
fn a_board_may_be_pasted_from_another_program() {
    let expected = plays_of_s(&grid("......CaT......"));
    let cgp = format!("{} /AB 1/2 0", cat_in_cgp());
    for board in [cat_in_frame(""), cat_in_frame(" "), cgp] {
        assert_eq!(plays_of_s(&board), expected);
    }
}

#[test]
fn our_own_drawing_is_the_next_board_with_its_best_play_made() {
    let board = grid("......CaT......");
    let first = plays_of_s(&board);
    let second = plays_of_s(&first);
    assert_eq!(second, plays_of_s(&grid("......CaTS.....")));

    let folder = with_cat_words(&board);
    let mut command = folder.command("scrabble --board in --rack s");
    let coloured = Run::of(command.env("CLICOLOR_FORCE", "1"));
    assert_eq!(plays_of_s(&coloured.stdout), second);

    let log = with_cat_words(&(first + &second)).run("scrabble --board in --rack s");
    assert!(log.stderr.contains("the last of 2 boards"), "{log:?}");
}

#[test]
fn a_board_in_cgp_needs_no_rack_flag() {
    let folder = with_cat_words(&format!("{} S/ 0/0 0", cat_in_cgp()));
    let expected = plays_of_s(&grid("......CaT......"));
    assert_eq!(folder.output("scrabble --board in"), expected);

    let through = folder.output("scrabble --board in --through f8");
    assert!(through.ends_with("\n\n  5 S: 8F  SCaT  leave -\n"));
}

#[test]
fn a_drawing_with_a_row_missing_is_refused() {
    let drawing = boards().output("scrabble --board board --rack s");
    let folder = boards().with("in", drawing.replacen("\n 5 ", "\n 6 ", 1));
    let run = folder.run("scrabble --board in --rack s");
    assert!(run.stderr.starts_with("in:6: "), "{run:?}");
    assert!(run.stderr.contains("expected row 5"), "{run:?}");
}

#[test]
fn only_a_row_starts_a_drawing() {
    let drawing = boards().output("scrabble --board board --rack s");
    let plays = |text: String| {
        boards()
            .with("in", text)
            .output("scrabble --board in --rack s")
    };
    let beside =
        "  1 AEINRST: 8F  At   leave EINRS\n1st turn of the game of Friday\n1 to go\n#note x\n";
    assert_eq!(plays(drawing.clone() + beside), plays(drawing));
}

#[test]
fn the_fields_of_a_position_may_stand_far_apart() {
    let spaced = boards().read("positions").replace(' ', " \t ");
    let plays = |file| {
        boards()
            .with("spaced", &spaced)
            .output(&format!("scrabble --positions {file}"))
    };
    assert_eq!(plays("spaced"), plays("positions"));
}
