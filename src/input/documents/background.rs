//! Extracts a document's text on a thread of its own, and offers that text as an ordinary reader.
//!
//! The parsers push their text out as they go, while the rest of the program pulls it in. A thread
//! and a bounded channel connect the two, without ever holding the whole document.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver, RecvError, Sender};
use std::thread;

use anyhow::{Context, Result};

use super::field_changes::{FieldChange, FieldChanges};
use super::paragraphs::{Message, ParagraphWriter};
use crate::escape::printable;
use crate::name::Name;
use crate::output::warn;
use crate::warning::Warning;

/// How many batches of text the thread may be ahead of the reader.
const CHANNEL_CAPACITY: usize = 16;

/// Runs `extract` on a new thread, and returns a reader of what it writes, in UTF-8, and the
/// changes of fields in that.
///
/// A warning is printed after `name` when the reader gets to it. An error from `extract` becomes
/// an error of the reader, after all the text before it.
pub fn spawn(
    name: Name,
    extract: impl FnOnce(&mut ParagraphWriter) -> Result<()> + Send + 'static,
) -> Result<(impl Read + Send, FieldChanges)> {
    let (sender, messages) = mpsc::sync_channel(CHANNEL_CAPACITY);
    let work = move || {
        let mut out = ParagraphWriter::new(sender);
        let outcome = extract(&mut out);
        // This fails only if the reader has been dropped, and so wants no more.
        let _ = out.finish(outcome);
    };
    thread::Builder::new()
        .spawn(work)
        .with_context(|| format!("{name}: cannot start to read"))?;
    let (field_changes, receiver) = mpsc::channel();
    let reader = ChannelReader {
        name,
        messages,
        batch: Cursor::default(),
        bytes_received: 0,
        field_changes,
    };
    Ok((reader, FieldChanges::new(receiver)))
}

/// The receiving end of the channel.
struct ChannelReader {
    name: Name,
    messages: Receiver<Message>,
    /// The latest batch of text, and how much of it has been read.
    batch: Cursor<String>,
    bytes_received: u64,
    field_changes: Sender<FieldChange>,
}

impl ChannelReader {
    fn start_batch(&mut self, text: String, changes: Vec<FieldChange>) {
        for mut change in changes {
            change.offset += self.bytes_received;
            // This fails only if nobody wants the changes.
            let _ = self.field_changes.send(change);
        }
        self.bytes_received += text.len() as u64;
        self.batch = Cursor::new(text);
    }
}

impl Read for ChannelReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.batch.read(buffer)?;
            if length > 0 {
                return Ok(length);
            }
            match self.messages.recv() {
                Ok(Message::Text(text, changes)) => self.start_batch(text, changes),
                Ok(Message::Warning(problem)) => warn(Warning::at(&self.name, problem)),
                Ok(Message::Error(error)) => return Err(io::Error::other(printable(&error))),
                // The thread has ended, so the text is complete.
                Err(RecvError) => return Ok(0),
            }
        }
    }
}
