//! Runs the real binary in a folder of its own.

// Each test file uses a different part of this.
#![allow(dead_code)]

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

pub struct Folder(TempDir);

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// A file of the project, by its path from the top.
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

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `args` are split at spaces, except between single quotes.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wordgames"));
        for (at, part) in args.split('\'').enumerate() {
            match at % 2 {
                0 => command.args(part.split_whitespace()),
                _ => command.arg(part),
            };
        }
        for setting in ["CLICOLOR_FORCE", "NO_COLOR", "COLUMNS"] {
            command.env_remove(setting);
        }
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub fn run(&self, args: &str) -> Run {
        Run::of(&mut self.command(args))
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

    /// The first line of output, which must come while the input is still open.
    pub fn first_answer(&self, args: &str, typed: &str) -> String {
        let mut command = self.command(args);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(typed.as_bytes())
            .unwrap();
        let (stdout, (sender, answer)) = (child.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || sender.send(BufReader::new(stdout).lines().next()));
        // The deadline only turns a hang into a failure.
        let answer = answer.recv_timeout(Duration::from_secs(60));
        child.wait().unwrap();
        answer.unwrap().unwrap().unwrap()
    }

    /// Locks everything that these runs print, and how they end, in `snapshots/`.
    pub fn snapshot(&self, name: &str, runs: &[&str]) {
        let shown = runs
            .iter()
            .map(|args| format!("$ wordgames {args}\n{}", self.run(args).shown()));
        snapshot(name, &shown.collect::<Vec<_>>().join("\n"));
    }
}

/// Locks a command's short help, which fits a screen, and what it says of each of `misuses`.
pub fn usage(command: &str, misuses: &[&str]) {
    let folder = Folder::new();
    let help = folder.output(&format!("{command} -h"));
    assert!(
        help.lines().count() <= 24 && help.lines().all(|line| line.len() <= 80),
        "{help}"
    );
    let problems = misuses.iter().map(|args| {
        let run = folder.run(&format!("{command} {args}"));
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{args}");
        format!("\n$ {args}\n{}", run.stderr.lines().next().unwrap())
    });
    snapshot(
        format!("{command}_usage").trim_start_matches('_'),
        &problems.fold(help, |all, next| all + &next),
    );
}

pub fn snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path("../../snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    // Insta would overlook a carriage return.
    let text = text.replace('\r', "␍").replace('\x1b', "␛");
    settings.bind(|| insta::assert_snapshot!(name, text));
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Self {
            status: output.status.code().unwrap(),
            stdout,
            stderr,
        }
    }

    /// The status comes last, so that the final line end is locked too.
    pub fn shown(&self) -> String {
        let messages: String = self
            .stderr
            .lines()
            .map(|line| format!("! {line}\n"))
            .collect();
        format!("{}{messages}[status {}]\n", self.stdout, self.status)
    }
}
