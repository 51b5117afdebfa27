//! What the integration tests share: they put files in a temporary [`Folder`], run the real binary
//! there, and check the [`Run`] or compare it with a snapshot.

// Each test file uses a different part of this.
#![allow(dead_code)]

#[cfg(unix)]
pub mod console;
#[cfg(unix)]
mod terminal;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

/// How long a test waits for something that should happen at once. It only turns a hang into a
/// failure.
const DEADLINE: Duration = Duration::from_secs(60);

/// The size of the smallest terminal that the program is meant for.
const SCREEN_ROWS: u16 = 24;
const SCREEN_COLUMNS: u16 = 80;

const USUAL_LIST: &str = "usual.txt";

/// A temporary folder in which the binary runs. It is removed when it is dropped.
pub struct Folder(TempDir);

/// The exit status of a finished run, and all that it printed.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The content of a file of the project, by its path from the top of the repository.
pub fn project_file(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// A folder with the example boards.
pub fn boards() -> Folder {
    Folder::new()
        .with("board", project_file("data/examples/board.txt"))
        .with("empty", project_file("data/examples/empty-board.txt"))
        .with("positions", project_file("data/examples/positions.cgp"))
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Writes a file, and makes any folders that its name needs.
    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Writes a word list, which every run in this folder then has in `WORDGAMES_WORDS`.
    pub fn with_usual_list(self, content: impl AsRef<[u8]>) -> Self {
        self.with(USUAL_LIST, content)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A command that runs the binary in this folder, with nothing on standard input. `args` are
    /// split at spaces, except between single quotes.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wordgames"));
        for (index, part) in args.split('\'').enumerate() {
            let is_quoted = index % 2 == 1;
            if is_quoted {
                command.arg(part);
            } else {
                command.args(part.split_whitespace());
            }
        }
        // The settings of whoever runs the tests must not change the output.
        for variable in ["CLICOLOR_FORCE", "NO_COLOR", "COLUMNS", "WORDGAMES_WORDS"] {
            command.env_remove(variable);
        }
        if self.path(USUAL_LIST).exists() {
            command.env("WORDGAMES_WORDS", USUAL_LIST);
        }
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub fn run(&self, args: &str) -> Run {
        Run::of(&mut self.command(args))
    }

    /// Runs with `typed` on standard input.
    pub fn run_typing(&self, args: &str, typed: &str) -> Run {
        fs::write(self.path("typed"), typed).unwrap();
        let stdin = fs::File::open(self.path("typed")).unwrap();
        Run::of(self.command(args).stdin(stdin))
    }

    /// The output of a run that must succeed without a message.
    pub fn output(&self, args: &str) -> String {
        let run = self.run(args);
        assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{args}");
        run.stdout
    }

    /// Runs with standard output on a terminal that is `columns` wide and shows no colour.
    #[cfg(unix)]
    pub fn on_terminal(&self, args: &str, columns: u16) -> Run {
        terminal::run(self.command(args), columns, terminal::Colour::Off)
    }

    /// Runs with standard output on a terminal that is `columns` wide and shows colour.
    #[cfg(unix)]
    pub fn on_colour_terminal(&self, args: &str, columns: u16) -> Run {
        terminal::run(self.command(args), columns, terminal::Colour::On)
    }

    /// What a run that must succeed says on standard error when that is a terminal.
    #[cfg(unix)]
    pub fn said_on_terminal(&self, args: &str) -> String {
        let run = terminal::run_with_stderr_on_terminal(self.command(args));
        assert_eq!(run.status, 0, "{args}");
        run.stderr
    }

    /// Starts a run that would go on for long, with standard error on a terminal and standard input
    /// left open. Fails unless the terminal comes to show `text`, and then kills the run.
    #[cfg(unix)]
    pub fn wait_until_said_on_terminal(&self, args: &str, text: &str) {
        terminal::wait_for_stderr(self.command(args), text);
    }

    /// Sends `typed` to standard input, and returns the first line of output, which must come while
    /// the input is still open.
    pub fn first_answer(&self, args: &str, typed: &str) -> String {
        let mut child = self
            .command(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(typed.as_bytes()).unwrap();

        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(stdout.lines().next()));
        let first_line = receiver.recv_timeout(DEADLINE);

        drop(stdin);
        child.wait().unwrap();
        let first_line = first_line.expect("no answer came while the input was open");
        first_line.expect("the output was empty").unwrap()
    }

    /// Runs each of `runs`, and compares their transcripts with the snapshot of that `name`.
    pub fn snapshot(&self, name: &str, runs: &[&str]) {
        let transcripts: Vec<String> = runs
            .iter()
            .map(|args| format!("$ wordgames {args}\n{}", self.run(args).shown()))
            .collect();
        snapshot(name, &transcripts.join("\n"));
    }
}

/// Checks that the short help of `command` fits a screen, and that each of `misuses` is refused as
/// wrong usage. The help and the first line of each refusal are compared with a snapshot. An empty
/// `command` stands for the program itself.
pub fn usage(command: &str, misuses: &[&str]) {
    let folder = Folder::new();
    let help = folder.output(&format!("{command} -h"));
    assert!(help.lines().count() <= SCREEN_ROWS.into(), "{help}");
    for line in help.lines() {
        assert!(line.len() <= SCREEN_COLUMNS.into(), "{line}");
    }

    let mut transcript = help;
    for args in misuses {
        let run = folder.run(&format!("{command} {args}"));
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{args}");
        let problem = run.stderr.lines().next().unwrap();
        // Each system has its own words for why a file cannot be read.
        let problem = problem.split(": cannot read").next().unwrap();
        transcript += &format!("\n$ {args}\n{problem}");
    }
    let name = match command {
        "" => "usage".to_string(),
        _ => format!("{command}_usage"),
    };
    snapshot(&name, &transcript);
}

/// Windows shows a file in a folder after a backslash, which JSON doubles. This changes that for
/// the folders that the tests use, so that they expect the same on every system.
fn with_unix_paths(mut text: String) -> String {
    if cfg!(windows) {
        for folder in ["books", "mixed"] {
            for separator in [r"\\", r"\"] {
                text = text.replace(&format!("{folder}{separator}"), &format!("{folder}/"));
            }
        }
    }
    text
}

/// Compares `text` with the file of that `name` in `snapshots/`.
pub fn snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path("../../snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    // Insta would overlook a carriage return, and an escape would not be seen in a diff.
    let text = text.replace('\r', "␍").replace('\x1b', "␛");
    settings.bind(|| insta::assert_snapshot!(name, text));
}

impl Run {
    /// Runs `command` to its end. A stream that it has not redirected is captured.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: with_unix_paths(String::from_utf8(output.stdout).unwrap()),
            stderr: with_unix_paths(String::from_utf8(output.stderr).unwrap()),
        }
    }

    /// The run as text for a snapshot: its output, each line of its messages after a `!`, and its
    /// status. The status comes last, so that a missing final line end shows too.
    pub fn shown(&self) -> String {
        let mut transcript = self.stdout.clone();
        for line in self.stderr.lines() {
            transcript += &format!("! {line}\n");
        }
        transcript + &format!("[status {}]\n", self.status)
    }
}
