mod common;

use common::{Folder, boards, project_file};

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
fn the_usual_board_is_pointed_out_under_other_rules() {
    let folder =
        Folder::new().with("in", format!("{}15 AT/ 0/0 0 bdn CrosswordGame;", "15/".repeat(14)));
    assert!(folder.run("scrabble --positions in --rules wwf").stderr.contains("ignored bdn"));
}
