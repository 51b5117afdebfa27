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
    let (sender, messages) = mpsc::sync_channel(BATCHES_AHEAD);
    let work = move || {
        let mut out = Paragraphs {
            sender,
            body: Flow::default(),
            notes: Flow::default(),
            depth_of_notes: 0,
            has_warned: false,
        };
        let result = extract(&mut out);
        out.release_notes();
        // A reader that has gone wants no more.
        let _ = out.send();
        if let Err(fault) = result {
            let _ = out.sender.send(Message::Fault(format!("{fault:#}")));
        }
    };
    thread::Builder::new().spawn(work).with_context(|| format!("{name}: cannot start to read"))?;
    Ok(Stream { name, messages, text: Cursor::default() })
}

pub struct Paragraphs {
    sender: SyncSender<Message>,
    body: Flow,
    /// Footnotes and text boxes stand inside a paragraph, and would cut its phrases.
    notes: Flow,
    depth_of_notes: usize,
    has_warned: bool,
}

#[derive(Default)]
struct Flow {
    text: String,
    /// Whether the last paragraph has text, and has not ended.
    is_open: bool,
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
        let flow = self.flow();
        let text = if flow.is_open { text } else { text.trim_start_matches(is_space) };
        flow.is_open |= !text.is_empty();
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()) {
            flow.text.extend([&text[mem::replace(&mut start, end + 1)..end], " "]);
        }
        flow.text.push_str(&text[start..]);
        if self.notes.text.len() > LONGEST_WAIT {
            self.release_notes();
        }
        if self.body.text.len() >= BATCH { self.send() } else { Ok(()) }
    }

    /// A paragraph without text has no number.
    pub fn end_paragraph(&mut self) {
        if self.depth_of_notes == 0 { self.release_notes() } else { self.notes.end_paragraph() }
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

    /// Only a document's first warning is shown.
    pub fn warn(&mut self, warning: impl Into<String>) -> Result<()> {
        if !mem::replace(&mut self.has_warned, true) {
            self.sender.send(Message::Warning(warning.into()))?;
        }
        Ok(())
    }

    fn flow(&mut self) -> &mut Flow {
        if self.depth_of_notes == 0 { &mut self.body } else { &mut self.notes }
    }

    fn release_notes(&mut self) {
        self.body.end_paragraph();
        self.body.text.push_str(&mem::take(&mut self.notes.text));
    }

    fn send(&mut self) -> Result<()> {
        Ok(self.sender.send(Message::Text(mem::take(&mut self.body.text)))?)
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

/// The paragraphs that `extract` writes, with bars between them, and then any fault.
#[cfg(test)]
pub fn collect(extract: impl FnOnce(&mut Paragraphs) -> Result<()> + Send + 'static) -> String {
    let (mut text, (done, has_ended)) = (String::new(), mpsc::channel());
    let extract = move |out: &mut Paragraphs| (extract(out), done.send(())).0;
    let result = stream(Name::of("in".as_ref()), extract).unwrap().read_to_string(&mut text);
    has_ended.recv().expect("the reader panicked");
    let paragraphs = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    paragraphs.chain(result.err().map(|fault| fault.to_string())).collect::<Vec<_>>().join("|")
}
