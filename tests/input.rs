//! What holds for every file that any command reads.

mod common;

use std::fs::File;

use common::{Folder, Run, project_file};

/// For each kind of input: a command that reads it from `in`, and a clean sample.
fn every_kind() -> [(&'static str, String); 6] {
    [
        ("concordance in --counts", project_file("sampletext.txt")),
        (
            "concordance words.txt --stop-words in",
            "face\nquiz\n".into(),
        ),
        ("compete in", project_file("data/examples/games.txt")),
        ("scrabble in", project_file("tests/data/racks.txt")),
        (
            "scrabble --rack abcdef? --all --words in",
            "badge\ncafe\nface\n".into(),
        ),
        (
            "scrabble --rack cafe --built-in --board in",
            project_file("data/examples/board.txt").to_uppercase(),
        ),
    ]
}

fn folder_with(input: impl AsRef<[u8]>) -> Folder {
    Folder::new()
        .with("words.txt", project_file("tests/data/words.txt"))
        .with("in", input)
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_file_as_people_save_it_reads_as_a_clean_one() {
    for (args, clean) in every_kind() {
        let expected = folder_with(&clean).output(args);
        let saved = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.trim_end().into(),
            format!("\n{}", clean.replace('\n', " \t\n\n  \n")),
            clean.replace(' ', "\u{a0}"),
            clean.to_uppercase(),
            clean.to_lowercase(),
            format!("\u{feff}{}", clean.replace('\n', "\n\u{feff}")),
        ];
        for bytes in saved
            .map(String::into_bytes)
            .into_iter()
            .chain([utf16(&format!("\u{feff}{clean}"))])
        {
            assert_eq!(
                folder_with(&bytes).output(args),
                expected,
                "{args}: {bytes:?}"
            );
        }
        let named = format!("{args} --encoding utf-16le");
        let marked_list = format!("\u{feff}{}", project_file("tests/data/words.txt"));
        assert_eq!(
            folder_with(utf16(&clean))
                .with("words.txt", marked_list)
                .output(&named),
            expected
        );
    }
}

#[test]
fn every_input_may_be_standard_input() {
    for (args, clean) in every_kind() {
        let folder = folder_with(clean);
        let mut piped = folder.command(&args.replace(" in", " -"));
        assert_eq!(
            Run::of(piped.stdin(File::open(folder.path("in")).unwrap())),
            folder.run(args)
        );
    }
}

#[test]
fn every_input_is_refused_at_the_line_that_is_not_text_or_too_long() {
    for (args, _) in every_kind() {
        for (line, message) in [
            (
                b"caf\xe9 ".to_vec(),
                "in:3: found the byte 0xE9, expected UTF-8",
            ),
            (b"a\0".to_vec(), "in:3: found a NUL"),
            (vec![b'a'; (1 << 20) + 1], "in:3: found a "),
        ] {
            let run = folder_with([b"\r\n\n", line.as_slice()].concat()).run(args);
            assert_eq!((run.status, run.stdout.as_str()), (1, ""), "{args}");
            assert!(
                run.stderr.starts_with(message) && run.stderr.len() < 250,
                "{}",
                run.stderr
            );
        }
    }
}

#[test]
fn messages() {
    Folder::new()
        .with("old", b"tea\ncaf\xe9\n")
        .with("books/a", "café")
        .with("books/b.html", b"<p>caf\xe9")
        .with("marked", b"\xef\xbb\xbfcaf\xe9")
        .with("declared.html", b"<meta charset=utf-8>caf\xe9")
        .with("wide", utf16("cat"))
        .with("long", "é".repeat(1 << 20))
        .with("label", "a.".repeat(1 << 20))
        .snapshot(
            "input_messages",
            &[
                "concordance old",
                "concordance old --encoding utf-8",
                "concordance old --encoding windows-1252",
                "concordance old --encoding shift_jis",
                "concordance books",
                "concordance books/a --against old --encoding shift_jis",
                "scrabble books/a --words old",
                "concordance marked",
                "concordance declared.html",
                "concordance wide",
                "concordance long",
                "concordance label --labels",
                "scrabble long",
                "concordance - --stop-words -",
            ],
        );
}

#[test]
fn a_missing_file_is_named() {
    for (args, _) in every_kind() {
        let run = folder_with("").run(&args.replace(" in", " nowhere\x1b"));
        assert_eq!(run.status, 1);
        assert!(
            run.stderr.starts_with("nowhere\u{fffd}: cannot read: "),
            "{}",
            run.stderr
        );
    }
}

#[test]
#[cfg(unix)]
fn the_command_that_is_advised_for_one_file_of_several_mends_it() {
    let folder = Folder::new()
        .with("books/a", "café")
        .with("books/it's old", b"caf\xe9");
    let said = folder.run("concordance books").stderr;
    let (_, advised) = said.split_once("as in: ").unwrap();
    let mut shell = std::process::Command::new("sh");
    assert!(
        shell
            .args(["-c", advised])
            .current_dir(folder.path(""))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(folder.output("concordance books --counts"), "café\t2\n");
}
