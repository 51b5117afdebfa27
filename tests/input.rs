//! Tests of what holds for every file of plain text that any command reads: its encoding, its
//! line ends, and the messages when it cannot be read.

mod common;

use std::fs::File;

use common::{Folder, Run, project_file};

/// For each kind of input, a command that reads it from the file `in`, and a tidy sample of it.
fn every_kind() -> [(&'static str, String); 6] {
    [
        ("concordance in --counts", project_file("sampletext.txt")),
        (
            "concordance usual.txt --stop-words in",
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

/// A folder with a word list, and with `input` as the file `in`.
fn folder_with(input: impl AsRef<[u8]>) -> Folder {
    Folder::new()
        .with_usual_list(project_file("tests/data/words.txt"))
        .with("in", input)
}

fn utf16le(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The same text in the forms that editors, other systems and `cat` may leave it in.
fn untidy_forms(clean: &str) -> [Vec<u8>; 9] {
    [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.trim_end().into(),
        format!("\n{}", clean.replace('\n', " \t\n\n  \n")).into(),
        clean.replace(' ', "\u{a0}").into(),
        clean.to_uppercase().into(),
        clean.to_lowercase().into(),
        format!("\u{feff}{}", clean.replace('\n', "\n\u{feff}")).into(),
        utf16le(&format!("\u{feff}{clean}")),
    ]
}

#[test]
fn a_file_as_people_save_it_reads_as_a_clean_one() {
    for (args, clean) in every_kind() {
        let expected = folder_with(&clean).output(args);
        for bytes in untidy_forms(&clean) {
            let found = folder_with(&bytes).output(args);
            assert_eq!(found, expected, "{args}: {bytes:?}");
        }
    }
}

#[test]
fn a_named_encoding_applies_to_every_file_without_a_byte_order_mark() {
    let marked_list = format!("\u{feff}{}", project_file("tests/data/words.txt"));
    for (args, clean) in every_kind() {
        let expected = folder_with(&clean).output(args);
        let folder = folder_with(utf16le(&clean)).with_usual_list(&marked_list);
        let found = folder.output(&format!("{args} --encoding utf-16le"));
        assert_eq!(found, expected, "{args}");
    }
}

#[test]
fn every_input_may_be_standard_input() {
    for (args, clean) in every_kind() {
        let folder = folder_with(clean);
        let mut piped = folder.command(&args.replace(" in", " -"));
        piped.stdin(File::open(folder.path("in")).unwrap());
        assert_eq!(Run::of(&mut piped), folder.run(args));
    }
}

#[test]
fn every_input_is_refused_at_the_line_that_is_not_text_or_too_long() {
    let too_long = vec![b'a'; (1 << 20) + 1];
    let bad_lines: [(&[u8], &str); 3] = [
        (b"caf\xe9 ", "in:3: found the byte 0xE9, expected UTF-8"),
        (b"a\0", "in:3: found a NUL"),
        (&too_long, "in:3: found a "),
    ];
    for (args, _) in every_kind() {
        for (line, message) in bad_lines {
            let run = folder_with([b"\r\n\n", line].concat()).run(args);
            assert_eq!(run.status, 1, "{args}");
            assert_eq!(run.stdout, "", "{args}");
            assert!(run.stderr.starts_with(message), "{run:?}");
            assert!(run.stderr.len() < 250, "the message must not quote it all");
        }
    }
}

#[test]
fn messages_say_what_was_found_and_how_to_mend_it() {
    Folder::new()
        .with("old", b"tea\ncaf\xe9\n")
        .with("books/a", "café")
        .with("books/b.html", b"<p>caf\xe9")
        .with("marked", b"\xef\xbb\xbfcaf\xe9")
        .with("declared.html", b"<meta charset=utf-8>caf\xe9")
        .with("wide", utf16le("cat"))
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
fn a_missing_file_is_named_without_control_characters() {
    for (args, _) in every_kind() {
        let run = folder_with("").run(&args.replace(" in", " nowhere\x1b"));
        assert_eq!(run.status, 1);
        let message = "nowhere\u{fffd}: cannot read: ";
        assert!(run.stderr.starts_with(message), "{run:?}");
    }
}

#[test]
#[cfg(unix)]
fn the_command_that_is_advised_for_one_file_of_several_mends_it() {
    let folder = Folder::new()
        .with("books/a", "café")
        .with("books/it's old", b"caf\xe9");
    let message = folder.run("concordance books").stderr;
    let (_, advised_command) = message.split_once("this one: ").unwrap();

    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", advised_command])
        .current_dir(folder.path(""));
    assert!(shell.status().unwrap().success());
    assert_eq!(folder.output("concordance books --counts"), "café\t2\n");
}
