//! Opens a file or standard input as a stream of bytes, and makes sure that it is not also the
//! file that results are written to.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use crate::name::{Name, is_standard_stream, regular_file};
use crate::output::progress;

/// Fails if `path` is the same regular file as `output`, the file that results go to.
pub fn refuse_output(path: &Path, output: Option<&Handle>) -> Result<()> {
    if let Some(input) = regular_file(path)
        && Some(&input) == output
    {
        let name = Name::of(path);
        bail!("{name}: is both an input and the output; write to another file");
    }
    Ok(())
}

/// Fails if the shell has redirected standard output to `path`.
fn refuse_stdout(path: &Path) -> Result<()> {
    let stdout = Handle::stdout().ok();
    refuse_output(path, stdout.as_ref())
}

/// Opens a file, with its name in any error.
pub fn open_file(path: &Path) -> Result<File> {
    refuse_stdout(path)?;
    let name = Name::of(path);
    match File::open(path) {
        // No name on Windows has a `*`, and its shells pass a wildcard on as it is.
        Err(_) if cfg!(windows) && name.as_str().contains('*') => {
            bail!("{name}: found a wildcard, expected the name of each file or of their folder")
        }
        opened => opened.with_context(|| format!("{name}: cannot read")),
    }
}

/// Opens a file, or standard input for `-`. The bytes that are read advance the progress bar.
pub fn open_bytes(path: &Path) -> Result<Box<dyn Read + Send>> {
    static IS_STDIN_TAKEN: AtomicBool = AtomicBool::new(false);

    if !is_standard_stream(path) {
        return Ok(progress::counted(open_file(path)?));
    }
    refuse_stdout(path)?;
    let was_taken = IS_STDIN_TAKEN.swap(true, Ordering::Relaxed);
    let name = Name::of(path);
    ensure!(!was_taken, "{name}: standard input can be read only once");
    Ok(progress::counted(io::stdin()))
}

/// A reader that yields the bytes that [`peek`] has looked at, and then the rest of the stream.
pub type Peeked<R> = io::Chain<io::Cursor<Vec<u8>>, io::Take<R>>;

/// Calls `inspect` on the first `length` bytes of `reader`, or on all of them if there are fewer.
/// Returns its result, and a reader that still starts at the first byte.
pub fn peek<R: Read, T>(
    mut reader: R,
    length: usize,
    inspect: impl FnOnce(&[u8]) -> T,
) -> io::Result<(T, Peeked<R>)> {
    let mut start = Vec::new();
    let mut limited = reader.by_ref().take(length as u64);
    limited.read_to_end(&mut start)?;
    let result = inspect(&start);

    // A terminal reports the end of its input once, and would wait if it were read again.
    let has_ended = start.len() < length;
    let rest = reader.take(if has_ended { 0 } else { u64::MAX });
    Ok((result, io::Cursor::new(start).chain(rest)))
}
