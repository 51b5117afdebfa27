//! PDFs, through poppler's `pdftotext`, one page to a line.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read, Seek};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};

use super::paragraphs::ParagraphWriter;
use crate::input::LONGEST_UNIT;

const PROGRAM: &str = "pdftotext";
const PAGE_END: char = '\x0c';

pub fn read(pdf: File, out: &mut ParagraphWriter) -> Result<()> {
    let mut log = tempfile::tempfile().context("cannot make a temporary file")?;
    // As standard input, the file has no name that could pass for an option.
    let mut command = Command::new(PROGRAM);
    command
        .args(["-enc", "UTF-8", "-", "-"])
        .stdin(pdf)
        .stdout(Stdio::piped());
    let mut child = command.stderr(log.try_clone()?).spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!(
            "found no {PROGRAM}, which a PDF needs; install it with `apt install poppler-utils`, \
             `brew install poppler` or the like"
        ),
        _ => anyhow!("cannot run {PROGRAM}: {error}"),
    })?;
    // If this fails, the closed pipe ends the program.
    let has_text = child
        .stdout
        .take()
        .map_or(Ok(false), |text| copy_pages(text, out));
    let (status, has_text) = (child.wait()?, has_text?);

    log.rewind()?;
    let mut complaints = BufReader::new(log.take(64 << 10))
        .lines()
        .map_while(Result::ok);
    let fault = complaints.find(|line| line.contains("Error"));
    ensure!(
        status.success(),
        "found a cut, mislabelled or encrypted file ({:.200}), expected a PDF",
        fault.unwrap_or_else(|| status.to_string())
    );
    match fault {
        _ if !has_text => out.warn("found no text; a scan needs OCR first, as by ocrmypdf"),
        Some(fault) => out.warn(format!(
            "text may be missing, as {PROGRAM} says: {fault:.200}"
        )),
        None => Ok(()),
    }
}

/// Whether there was any text.
fn copy_pages(text: impl Read, out: &mut ParagraphWriter) -> Result<bool> {
    let (mut lines, mut line, mut has_text) = (BufReader::new(text), Vec::new(), false);
    while lines
        .by_ref()
        .take(LONGEST_UNIT as u64)
        .read_until(b'\n', &mut line)?
        > 0
    {
        // A font without a table of its characters gives any bytes at all.
        let text = String::from_utf8_lossy(&line).replace('\0', " ");
        has_text |= text.contains(char::is_alphanumeric);
        let joined = text.trim_end().strip_suffix('\u{ad}').unwrap_or(&text);
        for (number, page) in joined.split(PAGE_END).enumerate() {
            if number > 0 {
                out.end_page()?;
            }
            out.write(page)?;
        }
        line.clear();
    }
    Ok(has_text)
}

#[cfg(test)]
mod tests {
    use super::super::testing::text_written_by;
    use super::*;

    #[test]
    fn each_page_is_a_line_even_if_it_is_empty() {
        let pages = "the\nhar\u{ad}\nbour\n\n\x0c\x0cwall\0\n\x0c".as_bytes();
        assert_eq!(
            text_written_by(|out| copy_pages(pages, out).map(drop)),
            "the harbour||wall"
        );
    }
}
