//! Standard output or an atomically replaced file, and standard error.

mod align;
mod cell;
mod mark;
pub mod progress;
mod replacement;
mod rows;
mod signals;
mod table;
mod workbook;

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf, is_separator};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use anyhow::{Context, Result};
use same_file::Handle;

pub use self::align::{Aligner, Column};
pub use self::cell::Cell;
use self::replacement::{Replacement, folder_of};
pub use self::rows::{Format, Rows};
use crate::name::{Name, is_standard_stream, regular_file};

/// What the reader of the output can see.
#[derive(Clone, Copy, Default)]
pub struct Screen {
    colour: bool,
    pub is_terminal: bool,
    /// Known only on a terminal.
    pub columns: Option<usize>,
}

impl Screen {
    pub fn of(path: &Path) -> Self {
        if is_standard_stream(path) {
            Self::stdout()
        } else {
            Self::default()
        }
    }

    pub fn stdout() -> Self {
        Self {
            colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            is_terminal: io::stdout().is_terminal(),
            columns: terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into()),
        }
    }

    /// `style` where colour is wanted, and otherwise one that prints nothing.
    pub fn paint(self, style: Style) -> Style {
        if self.colour { style } else { Style::new() }
    }
}

/// Prints a line on standard error.
pub fn complain(message: impl Display) {
    let line = format!("{message:#}\n");
    // If standard error is gone there is nowhere left to say so.
    progress::suspend(|| drop(io::stderr().write_all(line.as_bytes())));
}

/// A buffered destination whose errors name it. A file changes only in [`Output::finish`].
pub struct Output(BufWriter<Sink>);

struct Sink {
    name: String,
    target: Target,
}

enum Target {
    Terminal(AutoStream<io::Stdout>),
    Stream(Box<dyn Write>),
    /// A FIFO, a device or the like.
    Special(File),
    Replacement(Replacement),
}

impl Output {
    pub fn stdout() -> Self {
        Self::new("standard output".into(), Target::stdout())
    }

    pub fn create(path: &Path) -> Result<Self> {
        // Replacing the file behind `/dev/stdout` would undo a shell's `>>`.
        if is_standard_stream(path) || regular_file(path).is_some_and(is_stdout) {
            return Ok(Self::stdout());
        }
        let name = Name::of(path).to_string();
        let target = Target::open(path).map_err(|error| cannot_write(&name, error))?;
        Ok(Self::new(name, target))
    }

    fn new(name: String, target: Target) -> Self {
        Self(BufWriter::with_capacity(64 << 10, Sink { name, target }))
    }

    pub fn is_terminal(&self) -> bool {
        match &self.0.get_ref().target {
            Target::Terminal(_) => true,
            Target::Special(file) => file.is_terminal(),
            Target::Stream(_) | Target::Replacement(_) => false,
        }
    }

    /// Whether this is a file that [`Output::finish`] makes or replaces.
    pub fn is_file(&self) -> bool {
        matches!(self.0.get_ref().target, Target::Replacement(_))
    }

    /// Completes the output. A slip of the command line can name a text as the output, so a file
    /// that is no result of ours is kept as a copy, with a warning.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        let (Sink { name, target }, _) = self.0.into_parts();
        let Target::Replacement(file) = target else {
            return Ok(());
        };
        let warn = |copy: &Path| {
            let copy = Name::of(copy);
            let advice = "to read every path and print, add -o -";
            complain(format!(
                "{name}: warning: written over, and kept as {copy}; {advice}"
            ));
        };
        file.commit(warn).with_context(|| name.clone())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Target {
    fn stdout() -> Self {
        if io::stdout().is_terminal() {
            Self::Terminal(AutoStream::always(io::stdout()))
        } else {
            Self::Stream(Box::new(io::stdout()))
        }
    }

    fn open(path: &Path) -> io::Result<Self> {
        // Opening changes nothing, and fails for a folder or a file that the user may not write.
        match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => Ok(Self::Special(file)),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            Err(error) if path.to_string_lossy().ends_with(is_separator) => Err(error),
            // The shell has opened the file behind `/dev/fd/3`, and emptied it if that was wanted.
            _ if links(path).any(|link| is_descriptor(&link)) => Ok(Self::Stream(Box::new(
                File::options().append(true).open(path)?,
            ))),
            _ => Replacement::of(links(path).last().unwrap_or_default()).map(Self::Replacement),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Terminal(terminal) => {
                // Results show progress by themselves, and the bar would garble them.
                progress::finish();
                terminal
            }
            Self::Stream(stream) => stream,
            Self::Special(file) => file,
            Self::Replacement(file) => &mut file.draft,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.target.writer().write(bytes);
        written.map_err(|error| cannot_write(&self.name, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.target.writer().flush();
        flushed.map_err(|error| cannot_write(&self.name, error))
    }
}

/// Keeps the error's kind, by which `main` knows a closed pipe.
fn cannot_write(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{name}: cannot write: {error}"))
}

/// `path` and all that it leads to, even a target that does not exist yet.
/// A circle of links has already failed to open.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let target = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), target)
}

fn is_descriptor(path: &Path) -> bool {
    let real = |folder: &Path| folder.canonicalize().ok();
    real(folder_of(path)).is_some_and(|folder| Some(folder) == real(Path::new("/dev/fd")))
}

fn is_stdout(file: Handle) -> bool {
    Handle::stdout().is_ok_and(|stdout| stdout == file)
}
