//! Tests the questions about words that need no rack: `--judge` and `--define`.

mod common;

use common::{Folder, Run};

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
