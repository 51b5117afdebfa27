//! Tests `--rules`: the built-in rule sets of other games and languages, and rule files.

mod common;

use common::{Folder, boards, project_file};

/// A line of CGP with an empty board, and `rest` after it.
fn opening(rest: &str) -> String {
    format!("{} {rest}\n", ["15"; 15].join("/"))
}

#[test]
fn other_languages() {
    let spanish_words = "ocho\naño\nchao\nhoc\nkilo\nllama\na\ne\no\nu\ny";
    let positions = opening("KIWI/ 0/0 0 ld french;") + &opening("KIWI/ 0/0 0");
    let folder = boards()
        .with("mots", "école\nœuf\nkiwi\nParis")
        .with("wörter", "Tür\nMaß\nRUT\nruft")
        .with("palabras", spanish_words)
        .with("positions", positions);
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

#[test]
fn a_lexicon_chooses_the_tiles_of_its_language_where_nothing_else_does() {
    let folder = |text: &str| Folder::new().with("list", "kiwi").with("in", text);
    let score = |operations: &str, flags: &str| -> u32 {
        let position = opening(&format!("KIWI/ 0/0 0 {operations}"));
        let args = format!("scrabble --positions in --words list {flags}");
        folder(&position).output(&args)[..3].trim().parse().unwrap()
    };
    assert_eq!(score("lex FRA24;", ""), 44);
    assert_eq!(score("lex DSW25;", ""), 20);
    assert_eq!(score("lex rd28;", ""), 18);
    // In each of these the tiles are English.
    for (operations, flags) in [
        ("lex CSW21;", ""),
        ("lex FRANK;", ""),
        ("lex FRA24; ld english;", ""),
        ("lex FRA24;", "--rules scrabble"),
    ] {
        assert_eq!(score(operations, flags), 22, "{operations} {flags}");
    }
    let record = folder("#lexicon FRA24\n8H KIWI");
    let answer = record.output("scrabble --game in --words list --rack a");
    assert!(answer.contains("player1 44"), "{answer}");
}

#[test]
fn the_name_of_a_list_chooses_its_language_where_nothing_else_does() {
    let answer = |operations: &str, args: &str| {
        let folder = Folder::new()
            .with("FRA24.txt", "kiwi")
            .with("racks", "kiwi")
            .with("in", opening(&format!("KIWI/ 0/0 0 {operations}")));
        folder.output(&format!("scrabble {args} --words FRA24.txt"))
    };
    for (operations, args, score) in [
        ("", "--rack kiwi", "22"),
        ("", "racks", "22"),
        ("", "--rack kiwi --rules scrabble", "11"),
        ("", "--positions in", " 44"),
        ("ld english;", "--positions in", " 22"),
        ("lex CSW21;", "--positions in", " 22"),
        ("lex DSW25;", "--positions in", " 20"),
    ] {
        let answer = answer(operations, args);
        assert!(answer.starts_with(score), "{operations} {args}: {answer}");
    }
}

#[test]
fn a_language_whose_tiles_are_not_built_in_needs_a_file_of_rules() {
    let folder = Folder::new()
        .with("DISC2.txt", "at")
        .with("list", "at")
        .with("r.toml", Folder::new().output("--generate rules"))
        .with("game", "#lexicon NSF23\n8H AT")
        .with("cgp", opening("AT/ 0/0 0 ld Catalan;"));
    for (args, problem) in [
        ("--judge at --words DISC2.txt", "DISC2.txt: "),
        ("--game game --words list", "game: "),
        ("--positions cgp --words list", "cgp:1: "),
    ] {
        let run = folder.run(&format!("scrabble {args}"));
        assert_eq!((run.status, run.stdout.as_str()), (1, ""), "{args}");
        assert!(run.stderr.starts_with(problem), "{run:?}");
        assert!(run.stderr.ends_with("--rules FILE\n"), "{run:?}");
        let run = folder.run(&format!("scrabble {args} --rules r.toml"));
        assert_eq!(run.status, 0, "{run:?}");
    }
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

/// This is a stored format too.
#[test]
fn a_saved_position_names_its_own_rules() {
    let folder = Folder::new().with("in", project_file("tests/data/position-version-2.cgp"));
    let answer = folder.output("scrabble --positions in --move '8D JOKEDS'");
    assert!(answer.contains("JOKEDS for 20"), "{answer}");
    let run = folder.run("scrabble --positions in --rules scrabble");
    assert!(run.stderr.contains("expected --rules wwf"), "{run:?}");
}

#[test]
fn the_printed_rules_are_the_built_in_ones() {
    for (printed, name) in [
        ("", "scrabble"),
        ("wordfeud", "wordfeud"),
        ("polish", "polish"),
    ] {
        let text = Folder::new().output(&format!("--generate rules {printed}"));
        let folder = boards().with("r.toml", text).with("list", "gram\nmiler");
        let question = "scrabble --board empty --rack aegilmr --words list --rank equity";
        let plays = |rules| folder.output(&format!("{question} --rules {rules}"));
        assert_eq!(plays("r.toml"), plays(name));
    }
    let folder = Folder::new().with("r.toml", Folder::new().output("--generate rules basic"));
    let answer = folder.output("scrabble --rack quizzed --rules r.toml");
    assert_eq!(answer, "36 quizzed: quizzed\n");
}

#[test]
fn the_usual_board_is_pointed_out_under_other_rules() {
    let position = opening("AT/ 0/0 0 bdn CrosswordGame; ld english;");
    let folder = Folder::new().with("in", position);
    let warnings = folder.run("scrabble --positions in --rules wwf").stderr;
    assert!(warnings.contains("ignored bdn"), "{warnings}");
    assert!(warnings.contains("ignored ld"), "{warnings}");
}

#[test]
fn a_tile_of_several_letters_counts_once_in_the_built_in_list() {
    let rules = Folder::new().output("--generate rules") + "TH = { count = 1, value = 9 }\n";
    let words = Folder::new()
        .with("r.toml", rules)
        .output("scrabble --rules r.toml --rack [th]e --rack-size 2");
    assert_eq!(words, "10 [th]e: eth the\n");
}

#[test]
fn a_file_of_rules_is_short() {
    let run = Folder::new()
        .with("r.toml", "#\n".repeat(600_000))
        .run("scrabble --rules r.toml --rack a");
    assert!(
        run.stderr.starts_with("r.toml: found over 1 MiB"),
        "{run:?}"
    );
}
