//! No file is lost, and a failed write is reported.
#![cfg(unix)]

mod common;

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use common::{Folder, Run};
use rustix::process::{Pid, Signal, kill_process};

fn folder() -> Folder {
    Folder::new().with("in", "b a").with("out", "precious\n")
}

#[test]
fn a_failed_run_leaves_the_old_output_and_nothing_else() {
    let folder = folder().with("bad", b"fine\n\xff");
    for (args, status) in [
        ("nowhere out", 1),
        ("bad out", 1),
        ("bad new", 1),
        ("in out bad", 2),
        ("in .", 1),
        ("in new/", 1),
    ] {
        assert_eq!(
            folder.run(&format!("concordance {args}")).status,
            status,
            "{args}"
        );
    }
    assert_eq!(folder.read("out"), "precious\n");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[test]
fn a_killed_run_leaves_the_old_output() {
    let folder = folder();
    let mut child = folder
        .command("concordance - out")
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    // More than a pipe holds, so the run is under way when this returns.
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(&b"word ".repeat(1 << 18))
        .unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.read("out"), "precious\n");
}

#[test]
fn a_signal_during_the_last_write_leaves_the_whole_result_and_nothing_else() {
    let folder = folder().with("in", "a ".repeat(1000)).with("to/out", "");
    let args = "concordance in to/out --kwic a --width 2000";
    folder.output(args);
    let whole = folder.read("to/out");
    let files = || fs::read_dir(folder.path("to")).unwrap().count();
    // Sends the signal as soon as a temporary file is there. None if the run was too quick.
    let interrupt = |signal| {
        fs::write(folder.path("to/out"), "").unwrap();
        let mut child = folder.command(args).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            if files() > 1 {
                kill_process(Pid::from_child(&child), signal).unwrap();
                let status = child.wait().unwrap();
                assert!(files() == 1 && folder.read("to/out") == whole, "{signal:?}");
                return Some(status.signal());
            }
        }
        None
    };
    for (signal, ends_by) in [
        (Signal::INT, Some(2)),
        (Signal::TERM, Some(15)),
        (Signal::HUP, None),
    ] {
        assert!(
            (0..1000).any(|_| interrupt(signal) == Some(ends_by)),
            "{signal:?}"
        );
    }
}

#[test]
fn an_input_is_never_the_output() {
    let folder = folder();
    fs::hard_link(folder.path("out"), folder.path("twin")).unwrap();
    symlink("out", folder.path("link")).unwrap();
    for args in [
        "out ./out",
        "out twin",
        "link out",
        "-o out in out",
        "in out --stop-words out",
        "in out --against out",
        "- out",
    ] {
        let mut command = folder.command(&format!("concordance {args}"));
        let run = Run::of(command.stdin(File::open(folder.path("out")).unwrap()));
        assert_eq!(run.status, 1, "{args}");
        assert!(
            run.stderr.contains("is both an input and the output"),
            "{args}"
        );
    }
    assert_eq!(folder.read("out"), "precious\n");
}

#[test]
fn a_file_in_the_folder_of_a_reference_is_written_over_as_any_other() {
    let folder = folder()
        .with("books/a", "A chapter.")
        .with("books/keys", "unmarked\t1\n");
    let args = "concordance in books/keys --against books";
    assert!(folder.run(args).stderr.contains("kept as books/.keys.old1"));
    folder.output(args);
    assert!(folder.read("books/keys").starts_with("b\t1\t0\t"));
    assert_eq!(folder.read("books/.keys.old1"), "unmarked\t1\n");
}

#[test]
fn links_are_followed_and_the_mode_is_kept() {
    let folder = folder().with("sub/file", "").with("out", "");
    fs::set_permissions(folder.path("out"), Permissions::from_mode(0o640)).unwrap();
    for (link, target, file) in [
        ("sub/link", "../out", "out"),
        ("sub/dangling", "new", "sub/new"),
    ] {
        symlink(target, folder.path(link)).unwrap();
        folder.output(&format!("concordance in {link}"));
        assert!(folder.path(link).is_symlink());
        assert_eq!(folder.read(file), "a\nb\n");
    }
    assert_eq!(
        fs::metadata(folder.path("out"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
}

#[test]
fn a_fifo_is_written_to() {
    let folder = folder();
    assert!(
        Command::new("mkfifo")
            .arg(folder.path("pipe"))
            .status()
            .unwrap()
            .success()
    );
    let mut child = folder.command("concordance in pipe").spawn().unwrap();
    assert_eq!(folder.read("pipe"), "a\nb\n");
    assert!(child.wait().unwrap().success());
    assert!(
        fs::metadata(folder.path("pipe"))
            .unwrap()
            .file_type()
            .is_fifo()
    );
}

#[test]
fn a_file_that_the_shell_appends_to_is_neither_replaced_nor_read() {
    let folder = Folder::new().with("in", "b a").with("log", "earlier\n");
    for args in ["concordance in log", "concordance ."] {
        let log = File::options()
            .append(true)
            .open(folder.path("log"))
            .unwrap();
        assert_eq!(Run::of(folder.command(args).stdout(log)).status, 0);
    }
    assert_eq!(folder.read("log"), "earlier\na\nb\na\nb\n");
}

#[test]
fn standard_output_is_never_an_input() {
    let folder = folder().with("games", "1\n1\nA\nK");
    for args in [
        "concordance out",
        "concordance -o - in out --kwic a",
        "compete -",
        "scrabble out",
        "scrabble in --words out",
    ] {
        let mut command = folder.command(args);
        command.stdin(File::open(folder.path("out")).unwrap());
        let run = Run::of(
            command.stdout(
                File::options()
                    .append(true)
                    .open(folder.path("out"))
                    .unwrap(),
            ),
        );
        assert!(
            run.status == 1 && run.stderr.contains("is both an input and the output"),
            "{args}"
        );
    }
    assert_eq!(folder.read("out"), "precious\n");
}

#[test]
#[cfg(target_os = "linux")]
fn the_log_behind_a_descriptor_is_added_to() {
    let folder = folder();
    symlink("/dev/fd/2", folder.path("link")).unwrap();
    let log = File::options()
        .append(true)
        .open(folder.path("out"))
        .unwrap();
    assert_eq!(
        Run::of(folder.command("concordance in link").stderr(log)).status,
        0
    );
    assert_eq!(folder.read("out"), "precious\na\nb\n");
}

#[test]
fn a_users_own_file_is_kept_under_a_name_that_is_never_written_over() {
    let mut folder = folder();
    for (text, copy) in [("Chapter 1.\n", ".out.old1"), ("Chapter 2.\n", ".out.old2")] {
        folder = folder.with("out", text);
        let run = folder.run("concordance in out --kwic zebra");
        assert!(
            run.status == 0 && run.stderr.contains(copy) && run.stderr.contains("-o -"),
            "{run:?}"
        );
        assert_eq!(
            (folder.read("out"), folder.read(copy)),
            (String::new(), text.into())
        );
    }
    assert_eq!(folder.read(".out.old1"), "Chapter 1.\n");
}

#[test]
fn a_file_in_the_very_shape_of_a_result_is_kept() {
    for text in [
        "buy milk\ncall mum\n",
        "ann\t5551234\n",
        "床前明月光\n",
        "ant\nbee\n",
        "word\na\n",
    ] {
        let folder = folder().with("out", text);
        assert!(
            folder
                .run("concordance in out")
                .stderr
                .contains("kept as .out.old1"),
            "{text}"
        );
        assert_eq!(folder.read(".out.old1"), text);
    }
}

#[test]
fn a_file_that_is_empty_or_equals_the_result_is_replaced_quietly() {
    for text in ["", "a\nb\n"] {
        let folder = folder().with("out", text);
        folder.output("concordance in out");
        assert_eq!(folder.read("out"), "a\nb\n");
        assert!(!folder.path(".out.old1").exists());
    }
}

#[test]
fn a_result_is_replaced_quietly_until_it_is_changed() {
    let folder = folder();
    for format in ["xlsx", "json", "csv", "text"] {
        folder.output(&format!("concordance in new --counts --format {format}"));
    }
    // Writing in place keeps the mark, and the length is the same too.
    let folder = folder.with("new", "a\t1\nb\t2\n");
    assert!(
        folder
            .run("concordance in new")
            .stderr
            .contains("kept as .new.old1")
    );
    assert_eq!(folder.read(".new.old1"), "a\t1\nb\t2\n");
}

/// A stored format: this mark must be known in every release.
#[test]
fn a_mark_of_version_1() {
    let folder = folder();
    let mark = common::project_file("tests/data/mark-version-1.txt");
    xattr::set(
        folder.path("out"),
        "user.wordgames.result",
        mark.trim_end().as_bytes(),
    )
    .unwrap();
    folder.output("concordance in out");
}

#[test]
fn a_terminal_is_told_what_was_written_and_where() {
    let folder = folder();
    for (args, said) in [
        (
            "whale",
            "wrote 2 words to whale; to search the text, use --kwic whale\n",
        ),
        ("whale", "wrote 2 words to whale\n"),
        (
            "'a b' --counts",
            "wrote 2 words to a b; to search the text, use --kwic 'a b'\n",
        ),
        (
            "list.csv --ngrams 2 --format csv",
            "wrote 1 n-gram to list.csv\n",
        ),
        ("hits --kwic c", "wrote 0 hits to hits\n"),
        ("hits --kwic a|b", "wrote 2 hits to hits\n"),
        ("-", ""),
        ("/dev/null", ""),
    ] {
        assert_eq!(
            folder.said_on_terminal(&format!("concordance in {args}")),
            said
        );
    }
}

#[test]
fn the_output_may_have_a_long_name() {
    let (folder, name) = (folder(), "é".repeat(125));
    let folder = folder.with(&name, "Chapter 1.");
    assert_eq!(folder.run(&format!("concordance in {name}")).status, 0);
    assert_eq!(folder.read(&name), "a\nb\n");
    assert_eq!(
        folder.read(&format!(".{}.old1", "é".repeat(100))),
        "Chapter 1."
    );
}

/// Root gives files away and runs as another user. Anyone else can only close the folder.
#[test]
fn a_file_that_cannot_be_replaced_is_filled_and_keeps_its_owner() {
    use std::os::unix::fs::{MetadataExt, chown};
    use std::os::unix::process::CommandExt;
    for folder_mode in [0o555, 0o1777, 0o777] {
        let folder = folder().with("longer", "longer words").with("sub/out", "");
        folder.output("concordance longer sub/out");
        let is_root = chown(folder.path("sub/out"), Some(4321), Some(4321)).is_ok();
        fs::copy(env!("CARGO_BIN_EXE_wordgames"), folder.path("program")).unwrap();
        for (path, mode) in [
            ("", 0o755),
            ("in", 0o644),
            ("sub/out", 0o666),
            ("sub", folder_mode),
        ] {
            fs::set_permissions(folder.path(path), Permissions::from_mode(mode)).unwrap();
        }
        let owner = || {
            fs::metadata(folder.path("sub/out"))
                .map(|out| (out.uid(), out.gid()))
                .unwrap()
        };
        let before = owner();
        for user in [1234, 0] {
            let mut command = Command::new(folder.path("program"));
            if is_root {
                command.uid(user).gid(user);
            }
            // The copy stays busy while a child of another test holds it open.
            command
                .args(["concordance", "in", "sub/out"])
                .current_dir(folder.path(""));
            assert!(
                (0..1000)
                    .find_map(|_| command.status().ok())
                    .unwrap()
                    .success()
            );
            assert_eq!((folder.read("sub/out"), owner()), ("a\nb\n".into(), before));
            assert_eq!(fs::read_dir(folder.path("sub")).unwrap().count(), 1);
        }
        folder.output("concordance longer sub/out");
        fs::set_permissions(folder.path("sub"), Permissions::from_mode(0o755)).unwrap();
    }
}

/// Some write less than a buffer holds, and some more.
fn every_writer() -> (Folder, [&'static str; 9]) {
    let folder = (folder()
        .with("text", "cat ".repeat(9000))
        .with("games", "1\n1\nA\nK"))
    .with("words.txt", "cat")
    .with("racks", "cat");
    let runs = [
        "concordance in",
        "concordance text --kwic cat --format json",
        "concordance text --kwic cat --format csv",
        "compete games --trace",
        "compete --simulate 1",
        "scrabble racks",
        "scrabble --rack cat --format json",
        "--generate bash",
        "--generate man",
    ];
    (folder, runs)
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (folder, runs) = every_writer();
    for args in runs {
        let (_, closed) = std::io::pipe().unwrap();
        let run = Run::of(folder.command(args).stdout(closed));
        assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{args}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    let (folder, runs) = every_writer();
    for args in runs {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let run = Run::of(folder.command(args).stdout(full));
        assert_eq!(run.status, 1, "{args}");
        assert!(
            run.stderr
                .starts_with("standard output: cannot write: No space"),
            "{args}"
        );
    }
}

#[test]
fn rows_on_a_terminal_line_up_under_headings() {
    let folder = Folder::new().with("in", "b apple b");
    let args = "concordance in --counts";
    let plain = folder.on_terminal(args, 80);
    assert_eq!(plain.stdout, "word   count\napple      1\nb          2\n");
    let coloured = folder.on_colour_terminal(args, 80);
    assert!(coloured.stdout.starts_with("\x1b[1mword   count\x1b[0m\n"));
}
