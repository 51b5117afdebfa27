//! Reads a PDF by running poppler's `pdftotext`, and writes each page as one line.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read, Seek};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail};

use super::paragraphs::ParagraphWriter;
use crate::input::{MAX_UNIT_SIZE, PARAGRAPH_MARK, WRAP_MARK};

const PROGRAM: &str = "pdftotext";

/// The program ends each page with this character.
const FORM_FEED: char = '\x0c';

const SOFT_HYPHEN: char = '\u{ad}';

/// How many bytes of the program's standard error are searched for a report of an error.
const MAX_LOG_SIZE: u64 = 64 << 10;

/// Writes out the text of a PDF, with a warning if there is none or some may be missing.
pub fn read(pdf: File, out: &mut ParagraphWriter) -> Result<()> {
    // Standard error goes to a file, because a second pipe could fill up and block the program.
    let log = tempfile::tempfile().context("cannot make a temporary file")?;
    let mut child = spawn(pdf, log.try_clone()?)?;
    let copied = match child.stdout.take() {
        Some(text) => copy_pages(text, out),
        None => Ok(false),
    };
    // If the copying failed, the closed pipe ends the program, so this does not wait for long.
    let status = child.wait()?;
    let has_text = copied?;

    let error = first_error(log)?;
    if !status.success() {
        let reason = error.unwrap_or_else(|| status.to_string());
        bail!("found a cut, mislabelled or encrypted file ({reason:.200}), expected a PDF");
    }
    if !has_text {
        out.warn("found no text; a scan needs OCR first, as by ocrmypdf")?;
    } else if let Some(error) = error {
        let warning = format!("text may be missing, as {PROGRAM} says: {error:.200}");
        out.warn(warning)?;
    }
    Ok(())
}

/// Starts the program, with its text going to a pipe and its messages to `log`.
fn spawn(pdf: File, log: File) -> Result<Child> {
    // The PDF is given as standard input, so that its name cannot be taken for an option. The
    // line end is named because it defaults to that of the system.
    let child = Command::new(PROGRAM)
        .args(["-enc", "UTF-8", "-eol", "unix", "-", "-"])
        .stdin(pdf)
        .stdout(Stdio::piped())
        .stderr(log)
        .spawn();
    match child {
        Ok(child) => Ok(child),
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(
            "found no {PROGRAM}, which a PDF needs; install it with `apt install poppler-utils`, \
             `brew install poppler` or the like"
        ),
        Err(error) => bail!("cannot run {PROGRAM}: {error}"),
    }
}

/// The first line of the program's messages that reports an error.
fn first_error(mut log: File) -> Result<Option<String>> {
    log.rewind()?;
    let log = BufReader::new(log.take(MAX_LOG_SIZE));
    let mut lines = log.lines().map_while(Result::ok);
    Ok(lines.find(|line| line.contains("Error")))
}

/// Writes out the program's output. Returns whether that had any letter or digit.
fn copy_pages(output: impl Read, out: &mut ParagraphWriter) -> Result<bool> {
    let mut output = BufReader::new(output);
    let mut bytes = Vec::new();
    let mut has_text = false;
    let mut follows_empty_line = false;
    loop {
        bytes.clear();
        // A very long line is read in pieces, to bound the memory.
        let mut limited = output.by_ref().take(MAX_UNIT_SIZE as u64);
        if limited.read_until(b'\n', &mut bytes)? == 0 {
            return Ok(has_text);
        }
        // A font without a table of its characters can give any bytes at all.
        let line = String::from_utf8_lossy(&bytes).replace('\0', " ");
        has_text |= line.contains(char::is_alphanumeric);

        if follows_empty_line {
            // Every page ends in an empty line, even in the middle of a sentence.
            let is_page_end = line.starts_with(FORM_FEED);
            let space = if is_page_end { ' ' } else { PARAGRAPH_MARK };
            out.write(&space.to_string())?;
        }
        follows_empty_line = line == "\n";
        if follows_empty_line {
            continue;
        }

        // After a soft hyphen the line end is dropped too, so the next line continues the word.
        let line = line.trim_end().strip_suffix(SOFT_HYPHEN).unwrap_or(&line);
        for (index, text) in line.split(FORM_FEED).enumerate() {
            if index > 0 {
                out.end_line()?;
            }
            out.write(&text.replace('\n', &WRAP_MARK.to_string()))?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::documents::testing::{Extracted, assert_never_panics, text_written_by};
    use crate::input::generators::{damaged, fragments};

    #[test]
    fn an_empty_line_is_marked_unless_it_ends_a_page() {
        let pages = "Title\n\nIt goes\n\n\x0con.\n".as_bytes();
        assert_eq!(
            Extracted::by(|out| copy_pages(pages, out).map(drop)).text,
            "Title\x0c\x0bIt goes\x0c \non.\x0c\n"
        );
    }

    #[test]
    fn each_page_is_a_line_even_if_it_is_empty() {
        let pages = "the\nhar\u{ad}\nbour\n\n\x0c\x0cwall\0\n\x0c".as_bytes();
        assert_eq!(
            text_written_by(|out| copy_pages(pages, out).map(drop)),
            "the harbour||wall"
        );
    }

    #[test]
    fn no_output_of_the_program_causes_a_panic() {
        let output = fragments(&["word", "é", " ", "\n", "\r", "\0", "\u{ad}", "\x0c"], 30);
        assert_never_panics(300, damaged(output), |bytes| {
            Extracted::by(|out| copy_pages(bytes.as_slice(), out).map(drop))
        });
    }
}
