//! Tests the questions about words that need no rack: `--judge` and `--define`.

mod common;

use common::{Folder, Run};
use serde_json::Value;

#[test]
fn a_challenge_gets_one_verdict() {
    let folder = Folder::new()
        .with("club.txt", "cat\nqi\nza\nelectroplatings")
        .with("es", "chao\naño");
    let runs = [
        "'QI za' --words club.txt",
        "qi, Za;cat --words club.txt --format json",
        "'qi zo' --words club.txt",
        "'zo qi' --words club.txt --format json",
        "electroplatingss --words club.txt",
        "zo",
        "zo --format json",
        "'[CH]AO chao AÑO' --words es --rules spanish",
        "q?",
        "' , '",
    ];
    let runs = runs.map(|run| format!("scrabble --judge {run}"));
    folder.snapshot("scrabble_judge", &runs.each_ref().map(String::as_str));
}

#[test]
fn the_status_is_the_verdict_even_if_nobody_reads_the_output() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    let run = Run::of(folder.command("scrabble --judge xqz").stdout(writer));
    assert_eq!((run.status, run.stderr.as_str()), (3, ""));
}

/// The definition of each word of `list`, as JSON has it.
fn definitions(list: &str) -> Vec<Value> {
    let folder = Folder::new().with("list", list);
    let run = folder.run("scrabble --lookup * --define --words list --format json");
    let definition = |line: &str| line.parse::<Value>().unwrap()["definition"].take();
    run.stdout.lines().map(definition).collect()
}

#[test]
fn definitions_are_found_in_every_form_of_list() {
    for list in [
        "AA\trough lava\nAT\nQI\tlife, or \"force\"",
        "AA rough  lava\r\nAT\r\nQI# life, or \"force\" \r\n",
        "aa: rough lava\nat # a comment\nqi - life, or \"force\"",
        "word,meaning\naa,rough lava,\nat,12\n\"qi\",\"life, or \"\"force\"\"\"",
        "1. AA rough lava\n2. AT\n3. QI life, or \"force\"",
        "b\tAA\ths\trough lava\nbc\tAT\te\n\tQI\t\tlife, or \"force\"",
        r#"{"aa": "rough\nlava", "at": 1, "qi": ["life, or \"force\""]}"#,
        r#"[{"word": "aa", "definition": "rough lava", "class": "noun"}, {"word": "at"},
            {"word": "qi", "meaning": "life, or \"force\""}]"#,
    ] {
        let expected = [
            "rough lava".into(),
            Value::Null,
            "life, or \"force\"".into(),
        ];
        assert_eq!(definitions(list), expected, "{list}");
    }
}

#[test]
fn a_word_gets_the_definitions_of_all_its_own_entries() {
    let list = "Polish\tof Poland\npolish\tto shine\npolish\twax\npolish\twax";
    assert_eq!(definitions(list), ["to shine; wax"]);
}

#[test]
fn definitions_are_shown_as_text_and_missed_once() {
    let folder = Folder::new()
        .with("defined", "AA\trough \x1b[31mlava\nAT\nBAA\tto bleat")
        .with("counted", "aa 12\nat 900");
    let runs = [
        "* --words defined",
        "?? --words defined --sort probability",
        "at --words defined",
        "* --words counted",
        "qi",
    ];
    let runs = runs.map(|run| format!("scrabble --define --lookup {run}"));
    folder.snapshot("scrabble_definitions", &runs.each_ref().map(String::as_str));
}
