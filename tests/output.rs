//! No file is lost, and a failed write is reported.
#![cfg(unix)]

mod common;

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::{Command, Stdio};

use common::{Folder, Run};

fn folder() -> Folder {
    Folder::new().with("in", "b a").with("out", "precious")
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
        assert_eq!(folder.run(&format!("concordance {args}")).status, status, "{args}");
    }
    assert_eq!(folder.read("out"), "precious");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[test]
fn a_killed_run_leaves_the_old_output() {
    let folder = folder();
    let mut child = folder.command("concordance - out").stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the run is under way when this returns.
    child.stdin.as_mut().unwrap().write_all(&b"word ".repeat(1 << 18)).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.read("out"), "precious");
}

#[test]
fn an_input_is_never_the_output() {
    let folder = folder();
    fs::hard_link(folder.path("out"), folder.path("twin")).unwrap();
    symlink("out", folder.path("link")).unwrap();
    for args in
        ["out ./out", "out twin", "link out", "-o out in out", "in out --stop-words out", "- out"]
    {
        let mut command = folder.command(&format!("concordance {args}"));
        let run = Run::of(command.stdin(File::open(folder.path("out")).unwrap()));
        assert_eq!(run.status, 1, "{args}");
        assert!(run.stderr.contains("is both an input and the output"), "{args}");
    }
    assert_eq!(folder.read("out"), "precious");
}

#[test]
fn links_are_followed_and_the_mode_is_kept() {
    let folder = folder().with("sub/file", "");
    fs::set_permissions(folder.path("out"), Permissions::from_mode(0o640)).unwrap();
    for (link, target, file) in [("sub/link", "../out", "out"), ("sub/dangling", "new", "sub/new")]
    {
        symlink(target, folder.path(link)).unwrap();
        folder.output(&format!("concordance in {link}"));
        assert!(folder.path(link).is_symlink());
        assert_eq!(folder.read(file), "a\nb\n");
    }
    assert_eq!(fs::metadata(folder.path("out")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_fifo_is_written_to() {
    let folder = folder();
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    let mut child = folder.command("concordance in pipe").spawn().unwrap();
    assert_eq!(folder.read("pipe"), "a\nb\n");
    assert!(child.wait().unwrap().success());
    assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
}

#[test]
fn a_file_that_the_shell_appends_to_is_neither_replaced_nor_read() {
    let folder = Folder::new().with("in", "b a").with("log", "earlier\n");
    for args in ["concordance in log", "concordance ."] {
        let log = File::options().append(true).open(folder.path("log")).unwrap();
        assert_eq!(Run::of(folder.command(args).stdout(log)).status, 0);
    }
    assert_eq!(folder.read("log"), "earlier\na\nb\na\nb\n");
}

/// Some write less than a buffer holds, and some more.
fn every_writer() -> (Folder, [&'static str; 9]) {
    let folder = (folder().with("text", "cat ".repeat(9000)).with("games", "1\n1\nA\nK"))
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
        assert!(run.stderr.starts_with("standard output: cannot write: No space"), "{args}");
    }
}
