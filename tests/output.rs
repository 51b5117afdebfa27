//! How results are written: no file of the user's is ever lost, and a failed write is reported.
//!
//! Most of these tests run `concordance IN OUT`, the one command that writes to a named file.
#![cfg(unix)]

mod common;

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};

use common::{Folder, Run, project_file};
use rustix::process::{Pid, Signal, kill_process};

/// What `concordance in` prints.
const RESULT: &str = "a\nb\n";

/// What the file `out` holds at first.
const USERS_TEXT: &str = "precious\n";

/// How often a test tries something that depends on timing before it gives up.
const ATTEMPTS: usize = 1000;

/// A folder with a text to read, `in`, and a file of the user's own, `out`.
fn folder() -> Folder {
    Folder::new().with("in", "b a").with("out", USERS_TEXT)
}

/// The number of entries, hidden ones too, in a subfolder of `folder`.
fn count_files(folder: &Folder, subfolder: &str) -> usize {
    fs::read_dir(folder.path(subfolder)).unwrap().count()
}

/// Opens a file as a shell's `>>` does.
fn open_to_append(folder: &Folder, name: &str) -> File {
    File::options()
        .append(true)
        .open(folder.path(name))
        .unwrap()
}

fn set_mode(folder: &Folder, name: &str, mode: u32) {
    fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
}

#[track_caller]
fn assert_refused_as_input_and_output(run: &Run, args: &str) {
    assert_eq!(run.status, 1, "{args}");
    let message = "is both an input and the output";
    assert!(run.stderr.contains(message), "{args}: {run:?}");
}

/// Checks that `run` succeeded, and warned that it kept a backup of that name.
#[track_caller]
fn assert_kept_as(run: &Run, backup: &str) {
    assert_eq!(run.status, 0, "{run:?}");
    assert!(run.stderr.contains(&format!("kept as {backup}")), "{run:?}");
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
        let run = folder.run(&format!("concordance {args}"));
        assert_eq!(run.status, status, "{args}");
    }
    assert_eq!(folder.read("out"), USERS_TEXT);
    assert_eq!(count_files(&folder, ""), 3);
}

#[test]
fn a_killed_run_leaves_the_old_output() {
    let folder = folder();
    let mut command = folder.command("concordance - out");
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    // This is more than a pipe holds, so the run is under way when the write returns.
    let text = b"word ".repeat(1 << 18);
    child.stdin.as_mut().unwrap().write_all(&text).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.read("out"), USERS_TEXT);
}

/// Runs `args`, which write to `to/out`, and sends `signal` as soon as a temporary file is beside
/// that. Returns `None` if the run ended before one was seen.
fn interrupt_last_write(folder: &Folder, args: &str, signal: Signal) -> Option<ExitStatus> {
    fs::write(folder.path("to/out"), "").unwrap();
    let mut child = folder.command(args).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        if count_files(folder, "to") > 1 {
            kill_process(Pid::from_child(&child), signal).unwrap();
            return Some(child.wait().unwrap());
        }
    }
    None
}

#[test]
fn a_signal_during_the_last_write_leaves_the_whole_result_and_nothing_else() {
    let folder = folder().with("in", "a ".repeat(1000)).with("to/out", "");
    let args = "concordance in to/out --kwic a --width 2000";
    folder.output(args);
    let whole_result = folder.read("to/out");

    for (signal, ended_by) in [
        (Signal::INT, Some(Signal::INT.as_raw())),
        (Signal::TERM, Some(Signal::TERM.as_raw())),
        (Signal::HUP, None),
    ] {
        // A signal may come too late to end the run, so it is sent until it has come in time.
        let mut came_in_time = false;
        for _ in 0..ATTEMPTS {
            let status = interrupt_last_write(&folder, args, signal);
            assert_eq!(count_files(&folder, "to"), 1, "{signal:?}");
            assert!(folder.read("to/out") == whole_result, "{signal:?}");
            if status.is_some_and(|status| status.signal() == ended_by) {
                came_in_time = true;
                break;
            }
        }
        assert!(came_in_time, "{signal:?}");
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
        command.stdin(File::open(folder.path("out")).unwrap());
        assert_refused_as_input_and_output(&Run::of(&mut command), args);
    }
    assert_eq!(folder.read("out"), USERS_TEXT);
}

#[test]
fn a_file_in_the_folder_of_a_reference_is_written_over_as_any_other() {
    let folder = folder()
        .with("books/a", "A chapter.")
        .with("books/keys", "unmarked\t1\n");
    let args = "concordance in -o books/keys --against books";
    assert_kept_as(&folder.run(args), "books/.keys.old1");
    folder.output(args);
    assert!(folder.read("books/keys").starts_with("b\t1\t0\t"));
    assert_eq!(folder.read("books/.keys.old1"), "unmarked\t1\n");
}

#[test]
fn links_are_followed_and_the_mode_is_kept() {
    let folder = folder().with("sub/file", "").with("out", "");
    set_mode(&folder, "out", 0o640);
    for (link, target, written_file) in [
        ("sub/link", "../out", "out"),
        ("sub/dangling", "new", "sub/new"),
    ] {
        symlink(target, folder.path(link)).unwrap();
        folder.output(&format!("concordance in {link}"));
        assert!(folder.path(link).is_symlink());
        assert_eq!(folder.read(written_file), RESULT);
    }
    let mode = fs::metadata(folder.path("out")).unwrap().mode();
    assert_eq!(mode & 0o777, 0o640);
}

#[test]
fn a_fifo_is_written_to() {
    let folder = folder();
    let fifo = folder.path("pipe");
    let made = Command::new("mkfifo").arg(&fifo).status().unwrap();
    assert!(made.success());

    let mut child = folder.command("concordance in pipe").spawn().unwrap();
    assert_eq!(folder.read("pipe"), RESULT);
    assert!(child.wait().unwrap().success());
    assert!(fs::metadata(fifo).unwrap().file_type().is_fifo());
}

#[test]
fn a_file_that_the_shell_appends_to_is_neither_replaced_nor_read() {
    let folder = Folder::new().with("in", "b a").with("log", "earlier\n");
    for args in ["concordance in log", "concordance ."] {
        let log = open_to_append(&folder, "log");
        assert_eq!(Run::of(folder.command(args).stdout(log)).status, 0);
    }
    assert_eq!(folder.read("log"), format!("earlier\n{RESULT}{RESULT}"));
}

#[test]
fn standard_output_is_never_an_input() {
    let folder = folder();
    for args in [
        "concordance out",
        "concordance -o - in out --kwic a",
        "compete -",
        "scrabble out",
        "scrabble in --words out",
    ] {
        let mut command = folder.command(args);
        command.stdin(File::open(folder.path("out")).unwrap());
        command.stdout(open_to_append(&folder, "out"));
        assert_refused_as_input_and_output(&Run::of(&mut command), args);
    }
    assert_eq!(folder.read("out"), USERS_TEXT);
}

#[test]
#[cfg(target_os = "linux")]
fn the_log_behind_a_descriptor_is_added_to() {
    let folder = folder();
    symlink("/dev/fd/2", folder.path("link")).unwrap();
    let mut command = folder.command("concordance in link");
    command.stderr(open_to_append(&folder, "out"));
    assert_eq!(Run::of(&mut command).status, 0);
    assert_eq!(folder.read("out"), format!("{USERS_TEXT}{RESULT}"));
}

#[test]
fn a_users_own_file_is_kept_under_a_name_that_is_never_written_over() {
    let mut folder = folder();
    for (text, backup) in [("Chapter 1.\n", ".out.old1"), ("Chapter 2.\n", ".out.old2")] {
        folder = folder.with("out", text);
        let run = folder.run("concordance in -o out --kwic zebra");
        assert_kept_as(&run, backup);
        assert!(run.stderr.contains("-o -"), "{run:?}");
        assert_eq!(folder.read("out"), "");
        assert_eq!(folder.read(backup), text);
    }
    assert_eq!(folder.read(".out.old1"), "Chapter 1.\n");
}

#[test]
fn a_view_never_takes_a_second_text_for_its_output() {
    let folder = folder().with("books/a", "c");
    for view in ["--summary", "--kwic zebra", "--top 1", "--format html"] {
        let run = folder.run(&format!("concordance in out {view}"));
        assert_eq!(run.status, 2, "{run:?}");
        assert!(run.stderr.contains("-o -,") && run.stderr.contains("-o out"));
    }
    let run = folder.run("concordance in books --summary");
    assert!(run.status == 2 && run.stderr.contains("-o -"), "{run:?}");
    assert_eq!(folder.read("out"), USERS_TEXT);
    assert_eq!(count_files(&folder, ""), 3);
}

#[test]
fn a_view_replaces_its_own_result_even_without_a_mark() {
    let folder = folder().with("out", "a\t1\nb\t1\n");
    folder.output("concordance in out --counts");
    folder.output("concordance in out --top 1");
    assert_eq!(folder.read("out"), "a\n");
}

#[test]
fn a_file_that_only_looks_like_a_result_is_kept() {
    for text in [
        "buy milk\ncall mum\n",
        "ann\t5551234\n",
        "床前明月光\n",
        "ant\nbee\n",
        "word\na\n",
    ] {
        let folder = folder().with("out", text);
        assert_kept_as(&folder.run("concordance in out"), ".out.old1");
        assert_eq!(folder.read(".out.old1"), text);
    }
}

#[test]
fn a_file_that_is_empty_or_equals_the_result_is_replaced_quietly() {
    for text in ["", RESULT] {
        let folder = folder().with("out", text);
        folder.output("concordance in out");
        assert_eq!(folder.read("out"), RESULT);
        assert!(!folder.path(".out.old1").exists());
    }
}

#[test]
fn a_result_is_replaced_quietly_until_it_is_changed() {
    let folder = folder();
    for format in ["xlsx", "json", "csv", "text"] {
        folder.output(&format!("concordance in new --counts --format {format}"));
    }
    // This edit keeps both the file's mark and its length.
    let edited = "a\t1\nb\t2\n";
    let folder = folder.with("new", edited);
    assert_kept_as(&folder.run("concordance in new"), ".new.old1");
    assert_eq!(folder.read(".new.old1"), edited);
}

/// Marks are stored with users' files, so every release must recognise this one.
#[test]
fn a_file_with_a_mark_of_version_1_is_replaced_quietly() {
    let folder = folder();
    let mark = project_file("tests/data/mark-version-1.txt");
    let attribute = "user.wordgames.result";
    xattr::set(folder.path("out"), attribute, mark.trim_end().as_bytes()).unwrap();
    folder.output("concordance in out");
    assert!(!folder.path(".out.old1").exists());
}

#[test]
fn a_terminal_is_told_what_was_written_and_where() {
    let folder = folder();
    for (args, expected) in [
        (
            "whale",
            "wrote 2 words to whale; to search the text, use --kwic whale\n",
        ),
        // The file is there by now, so its name is not taken for a mistaken search.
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
        let said = folder.said_on_terminal(&format!("concordance in {args}"));
        assert_eq!(said, expected);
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

#[test]
fn the_backup_of_a_file_with_a_long_name_has_a_shorter_one() {
    let name = "é".repeat(125);
    let folder = folder().with(&name, "Chapter 1.");
    let backup = format!(".{}.old1", "é".repeat(100));
    assert_kept_as(&folder.run(&format!("concordance in {name}")), &backup);
    assert_eq!(folder.read(&name), RESULT);
    assert_eq!(folder.read(&backup), "Chapter 1.");
}

/// The user and the group that own a file.
fn owner(folder: &Folder, name: &str) -> (u32, u32) {
    let metadata = fs::metadata(folder.path(name)).unwrap();
    (metadata.uid(), metadata.gid())
}

/// Runs a program that has just been copied. It cannot start while a child of another test still
/// holds the copy open for writing, so this tries again.
fn run_fresh_copy(command: &mut Command) -> ExitStatus {
    (0..ATTEMPTS).find_map(|_| command.status().ok()).unwrap()
}

/// Only root can give a file away and run as another user. For anyone else, this tests only the
/// folder that takes no new files.
#[test]
fn a_file_that_cannot_be_replaced_is_filled_and_keeps_its_owner() {
    const ROOT: u32 = 0;
    const FILE_OWNER: u32 = 4321;
    const STRANGER: u32 = 1234;
    const READ_ONLY: u32 = 0o555;
    const STICKY: u32 = 0o1777;
    const OPEN_TO_ALL: u32 = 0o777;

    for folder_mode in [READ_ONLY, STICKY, OPEN_TO_ALL] {
        // The old content is a longer result, so that any of it that is left over shows.
        let folder = folder().with("longer", "longer words").with("sub/out", "");
        folder.output("concordance longer sub/out");
        let is_root = chown(folder.path("sub/out"), Some(FILE_OWNER), Some(FILE_OWNER)).is_ok();
        let original_owner = owner(&folder, "sub/out");

        // Another user may not be able to reach the binary where it was built.
        fs::copy(env!("CARGO_BIN_EXE_wordgames"), folder.path("program")).unwrap();
        set_mode(&folder, "", 0o755);
        set_mode(&folder, "in", 0o644);
        set_mode(&folder, "sub/out", 0o666);
        set_mode(&folder, "sub", folder_mode);

        for user in [STRANGER, ROOT] {
            let mut command = Command::new(folder.path("program"));
            command.args(["concordance", "in", "sub/out"]);
            command.current_dir(folder.path(""));
            if is_root {
                command.uid(user).gid(user);
            }
            assert!(run_fresh_copy(&mut command).success());
            assert_eq!(folder.read("sub/out"), RESULT);
            assert_eq!(owner(&folder, "sub/out"), original_owner);
            assert_eq!(count_files(&folder, "sub"), 1);
        }

        // The result was marked, so it is replaced without a warning.
        folder.output("concordance longer sub/out");
        // A read-only folder could not be removed.
        set_mode(&folder, "sub", 0o755);
    }
}

/// A run for each way of writing results. Some write less than a buffer holds, and some more.
const EVERY_WRITER: [&str; 9] = [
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

fn folder_for_every_writer() -> Folder {
    folder()
        .with("text", "cat ".repeat(9000))
        .with("games", "1\n1\nA\nK")
        .with("words.txt", "cat")
        .with("racks", "cat")
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = folder_for_every_writer();
    for args in EVERY_WRITER {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::of(folder.command(args).stdout(writer));
        assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{args}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    let folder = folder_for_every_writer();
    for args in EVERY_WRITER {
        let full_disk = File::options().write(true).open("/dev/full").unwrap();
        let run = Run::of(folder.command(args).stdout(full_disk));
        assert_eq!(run.status, 1, "{args}");
        let message = "standard output: cannot write: No space";
        assert!(run.stderr.starts_with(message), "{args}: {run:?}");
    }
}
