//! Carries a document's text from its thread to the reader, one paragraph to a line.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{mem, thread};

use anyhow::{Context, Result};

use crate::escape::printable;
use crate::input::is_space;
use crate::name::Name;
use crate::output::complain;

const BATCH: usize = 64 << 10;
const BATCHES_AHEAD: usize = 16;

/// The end of a batch waits for the next, in case [`Paragraphs::join`] must take some of it back.
const HELD_BACK: usize = 4 << 10;

/// As editions print them at a line's end. The last two are from blackletter and from OCR.
const HYPHENS: [char; 6] = ['-', '‐', '‑', '\u{ad}', '⸗', '¬'];

/// Notes wait for the end of their paragraph, up to this many bytes.
const LONGEST_WAIT: usize = 1 << 20;

enum Message {
    Text(String),
    Warning(String),
    Fault(String),
}

/// What `extract` writes, as it comes.
pub fn stream(
    name: Name,
    extract: impl FnOnce(&mut Paragraphs) -> Result<()> + Send + 'static,
) -> Result<impl Read + Send> {
    let messages = start(extract).with_context(|| format!("{name}: cannot start to read"))?;
    Ok(Stream {
        name,
        messages,
        text: Cursor::default(),
    })
}

fn start(
    extract: impl FnOnce(&mut Paragraphs) -> Result<()> + Send + 'static,
) -> io::Result<Receiver<Message>> {
    let (sender, messages) = mpsc::sync_channel(BATCHES_AHEAD);
    thread::Builder::new().spawn(move || {
        let mut out = Paragraphs {
            sender,
            body: Flow::default(),
            notes: Flow::default(),
            depth_of_notes: 0,
            has_letters: false,
            has_warned: false,
        };
        let result = extract(&mut out);
        // A reader that has gone wants no more.
        let _ = out.finish(result);
    })?;
    Ok(messages)
}

pub struct Paragraphs {
    sender: SyncSender<Message>,
    body: Flow,
    /// Footnotes and text boxes stand inside a paragraph, and would cut its phrases.
    notes: Flow,
    depth_of_notes: usize,
    has_letters: bool,
    has_warned: bool,
}

#[derive(Default)]
struct Flow {
    text: String,
    /// Whether the last paragraph has text, and has not ended.
    is_open: bool,
    /// Whether the next text continues the last word, across any white space.
    is_joining: bool,
}

impl Flow {
    fn end_paragraph(&mut self) {
        if mem::take(&mut self.is_open) {
            self.text.push('\n');
        }
    }
}

impl Paragraphs {
    pub fn write(&mut self, text: &str) -> Result<()> {
        self.has_letters = self.has_letters || text.contains(char::is_alphabetic);
        let flow = self.flow();
        let keeps_space = flow.is_open && !flow.is_joining;
        let text = if keeps_space {
            text
        } else {
            text.trim_start_matches(is_space)
        };
        flow.is_open |= !text.is_empty();
        flow.is_joining &= text.is_empty();
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()) {
            flow.text
                .extend([&text[mem::replace(&mut start, end + 1)..end], " "]);
        }
        flow.text.push_str(&text[start..]);
        if self.notes.text.len() > LONGEST_WAIT {
            self.release_notes();
        }
        if self.body.text.len() >= BATCH {
            self.send(HELD_BACK)
        } else {
            Ok(())
        }
    }

    /// Joins the halves of a word that a line's end has split, perhaps with a hyphen.
    pub fn join(&mut self) {
        let flow = self.flow();
        if flow.is_open && !mem::replace(&mut flow.is_joining, true) {
            let is_gap = |character| character != '\n' && is_space(character);
            let half = flow.text.trim_end_matches(is_gap);
            let half = half
                .strip_suffix(HYPHENS)
                .unwrap_or(half)
                .trim_end_matches(is_gap);
            flow.text.truncate(half.len());
        }
    }

    /// A paragraph without text has no number.
    pub fn end_paragraph(&mut self) {
        if self.depth_of_notes == 0 {
            self.release_notes()
        } else {
            self.notes.end_paragraph()
        }
    }

    /// Ends a line that has a number even if it is empty.
    pub fn end_page(&mut self) -> Result<()> {
        self.body.is_open = true;
        self.body.end_paragraph();
        self.write("")
    }

    pub fn start_note(&mut self) -> Result<()> {
        self.write(" ")?;
        self.depth_of_notes += 1;
        Ok(())
    }

    pub fn end_note(&mut self) {
        self.notes.end_paragraph();
        self.depth_of_notes -= 1;
    }

    pub fn warn_of_skipping(&mut self, what: &str) -> Result<()> {
        self.warn(format!("skipped any text in {what}"))
    }

    /// Only a document's first warning is shown.
    pub fn warn(&mut self, warning: impl Into<String>) -> Result<()> {
        if !mem::replace(&mut self.has_warned, true) {
            self.sender.send(Message::Warning(warning.into()))?;
        }
        Ok(())
    }

    fn finish(mut self, result: Result<()>) -> Result<()> {
        self.release_notes();
        self.send(0)?;
        match result {
            Err(fault) => Ok(self.sender.send(Message::Fault(format!("{fault:#}")))?),
            Ok(()) if !self.has_letters => self.warn("found no letters to make words of"),
            Ok(()) => Ok(()),
        }
    }

    fn flow(&mut self) -> &mut Flow {
        if self.depth_of_notes == 0 {
            &mut self.body
        } else {
            &mut self.notes
        }
    }

    fn release_notes(&mut self) {
        self.body.end_paragraph();
        self.body.text.push_str(&mem::take(&mut self.notes.text));
    }

    /// Passes on all the body's text but its last `kept` bytes.
    fn send(&mut self, kept: usize) -> Result<()> {
        let text = &mut self.body.text;
        let cut = (text.len() - kept..text.len()).find(|&at| text.is_char_boundary(at));
        let rest = text.split_off(cut.unwrap_or(text.len()));
        Ok(self.sender.send(Message::Text(mem::replace(text, rest)))?)
    }
}

struct Stream {
    name: Name,
    messages: Receiver<Message>,
    text: Cursor<String>,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let length @ 1.. = self.text.read(buffer)? {
                return Ok(length);
            }
            match self.messages.recv() {
                Ok(Message::Text(text)) => self.text = Cursor::new(text),
                Ok(Message::Warning(warning)) => {
                    complain(format!("{}: warning: {}", self.name, printable(&warning)))
                }
                Ok(Message::Fault(fault)) => return Err(io::Error::other(printable(&fault))),
                Err(_) => return Ok(0),
            }
        }
    }
}

/// The paragraphs that `extract` writes, with bars between them. Any warning follows after a `!`,
/// and then any fault.
#[cfg(test)]
pub fn collect(extract: impl FnOnce(&mut Paragraphs) -> Result<()> + Send + 'static) -> String {
    let (done, has_ended) = mpsc::channel();
    let extract = move |out: &mut Paragraphs| (extract(out), done.send(())).0;
    let mut text = String::new();
    let mut remarks = Vec::new();
    for message in start(extract).unwrap() {
        match message {
            Message::Text(more) => text.push_str(&more),
            Message::Warning(warning) => remarks.push(format!("!{warning}")),
            Message::Fault(fault) => remarks.push(fault),
        }
    }
    has_ended.recv().expect("the reader panicked");
    let paragraphs = text
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    paragraphs.chain(remarks).collect::<Vec<_>>().join("|")
}
