//! Lays out the text of a document with one paragraph to a line, and sends it on in batches.
//!
//! The reader of each format walks through its document and calls a [`ParagraphWriter`]. That
//! drops empty paragraphs, moves each note to after its paragraph and joins words that were split
//! over two lines. It sends the result down a channel, together with any warning or error.

use std::mem;
use std::sync::mpsc::SyncSender;

use anyhow::Result;

use super::field_changes::{ChangeLog, FieldChange};
use crate::input::fields::Fields;
use crate::input::text::{WRAP_MARK, is_space, next_char_boundary};

/// Text is sent once this many bytes of it have gathered.
const BATCH_SIZE: usize = 64 << 10;

/// This many bytes at the end of a batch are kept for the next, because
/// [`ParagraphWriter::join_split_word`] may yet remove a hyphen and white space from them.
const HELD_BACK_SIZE: usize = 4 << 10;

/// Notes wait for the end of their paragraph until they have this many bytes.
const MAX_WAITING_NOTES_SIZE: usize = 1 << 20;

/// The hyphens that editions print at the end of a line. The last two come from blackletter type
/// and from OCR.
const HYPHENS: [char; 6] = ['-', '‐', '‑', '\u{ad}', '⸗', '¬'];

/// What a [`ParagraphWriter`] sends.
pub enum Message {
    /// A batch of text, which may end anywhere in a paragraph, and the changes of fields in it.
    /// Their offsets count from the start of the batch.
    Text(String, Vec<FieldChange>),
    Warning(String),
    /// Why the document could not be read to its end. No message follows this one.
    Error(String),
}

/// Receives the text of one document. Its methods fail only if the channel has lost its receiver.
pub struct ParagraphWriter {
    sender: SyncSender<Message>,
    body: Buffer,
    /// The footnotes and text boxes of the current paragraph. They stand inside it in the source,
    /// but would cut its phrases in two if they were written there.
    notes: Buffer,
    /// How many notes are open, one inside another.
    note_depth: usize,
    has_letters: bool,
    has_warned: bool,
}

impl ParagraphWriter {
    pub fn new(sender: SyncSender<Message>) -> Self {
        Self {
            sender,
            body: Buffer::default(),
            notes: Buffer::default(),
            note_depth: 0,
            has_letters: false,
            has_warned: false,
        }
    }

    /// Adds text to the current paragraph or note. Line ends in it become spaces.
    pub fn write(&mut self, text: &str) -> Result<()> {
        self.has_letters = self.has_letters || text.contains(char::is_alphabetic);
        self.current_buffer().push(text);
        if self.notes.text.len() > MAX_WAITING_NOTES_SIZE {
            self.end_body_paragraph();
        }
        self.send_full_batch()
    }

    /// As [`Self::write`], for text that has these `fields`.
    pub fn write_with_fields(&mut self, text: &str, fields: &Fields) -> Result<()> {
        let (spaces, rest) = text.split_at(text.len() - text.trim_start_matches(is_space).len());
        let buffer = self.current_buffer();
        buffer.push(spaces);
        if !rest.is_empty() {
            buffer.changes.record(buffer.text.len(), fields);
        }
        self.write(rest)
    }

    /// Makes the next text continue the last word, which a line's end has split. The white space
    /// between the halves is dropped, and so is one hyphen.
    pub fn join_split_word(&mut self) {
        self.current_buffer().join_split_word();
    }

    /// Goes on with the paragraph in a new line, as soon as the current word has ended.
    pub fn start_line(&mut self) {
        self.current_buffer().start_line();
    }

    /// Ends the current paragraph. One without text makes no line, and so gets no number.
    pub fn end_paragraph(&mut self) {
        if self.note_depth == 0 {
            self.end_body_paragraph();
        } else {
            self.notes.end_paragraph();
        }
    }

    /// Ends a line even if it is empty, so that the numbers of lines are those of pages,
    /// or of the lines in the file.
    pub fn end_line(&mut self) -> Result<()> {
        self.body.end_line();
        self.send_full_batch()
    }

    /// Sets aside all text until the matching [`Self::end_note`], to follow the current paragraph.
    pub fn start_note(&mut self) -> Result<()> {
        self.write(" ")?;
        self.note_depth += 1;
        Ok(())
    }

    pub fn end_note(&mut self) {
        self.notes.end_paragraph();
        self.note_depth -= 1;
    }

    /// Warns that the document has something, such as "a chart", whose text is not read.
    pub fn warn_of_skipping(&mut self, what: &str) -> Result<()> {
        self.warn(format!("skipped any text in {what}"))
    }

    /// Sends a warning, unless the document has had one already.
    pub fn warn(&mut self, warning: impl Into<String>) -> Result<()> {
        if !self.has_warned {
            self.has_warned = true;
            self.sender.send(Message::Warning(warning.into()))?;
        }
        Ok(())
    }

    /// Sends the rest of the text. Then it sends the error that reading the document ended with,
    /// or else a warning if there were no letters.
    pub fn finish(mut self, outcome: Result<()>) -> Result<()> {
        // An error is in the paragraph that it has cut short, and not in the next.
        if outcome.is_ok() {
            self.end_body_paragraph();
        }
        self.send_text(self.body.text.len())?;
        if let Err(error) = outcome {
            self.sender.send(Message::Error(format!("{error:#}")))?;
        } else if !self.has_letters {
            self.warn("found no letters to make words of")?;
        }
        Ok(())
    }

    fn current_buffer(&mut self) -> &mut Buffer {
        if self.note_depth == 0 {
            &mut self.body
        } else {
            &mut self.notes
        }
    }

    /// Ends the paragraph of the body, and puts the waiting notes after it.
    fn end_body_paragraph(&mut self) {
        self.body.end_paragraph();
        let notes = mem::take(&mut self.notes.text);
        self.body
            .changes
            .append(self.body.text.len(), &mut self.notes.changes);
        self.body.text.push_str(&notes);
    }

    /// Sends the text of the body, except for its last few bytes, if there is enough for a batch.
    fn send_full_batch(&mut self) -> Result<()> {
        let text = &self.body.text;
        if text.len() < BATCH_SIZE {
            return Ok(());
        }
        self.send_text(next_char_boundary(text, text.len() - HELD_BACK_SIZE))
    }

    /// Sends the first `length` bytes of the body.
    fn send_text(&mut self, length: usize) -> Result<()> {
        let held_back = self.body.text.split_off(length);
        let batch = mem::replace(&mut self.body.text, held_back);
        let changes = self.body.changes.take_start(length);
        self.sender.send(Message::Text(batch, changes))?;
        Ok(())
    }
}

/// Paragraphs that have not been sent yet, one to a line.
#[derive(Default)]
struct Buffer {
    text: String,
    changes: ChangeLog,
    /// Whether the last line has text, and has not ended.
    is_in_paragraph: bool,
    /// Whether the next text continues the last word, across any white space.
    is_joining: bool,
    /// Whether a new line is to start after that word.
    is_line_due: bool,
}

impl Buffer {
    fn push(&mut self, mut text: &str) {
        if !self.is_in_paragraph || self.is_joining {
            text = text.trim_start_matches(is_space);
        }
        if text.is_empty() {
            return;
        }
        if self.is_line_due
            && let Some((rest_of_word, rest)) = text.split_once(is_space)
        {
            self.push(rest_of_word);
            self.start_line();
            return self.push(rest);
        }
        self.is_in_paragraph = true;
        self.is_joining = false;

        let mut start = 0;
        for line_end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()) {
            self.text.push_str(&text[start..line_end]);
            self.text.push(' ');
            start = line_end + 1;
        }
        self.text.push_str(&text[start..]);
    }

    fn join_split_word(&mut self) {
        // A page and a line may end at the same place, and must not remove a hyphen each.
        if !self.is_in_paragraph || self.is_joining {
            return;
        }
        self.is_joining = true;

        // A line feed is the end of the previous paragraph, which must stay.
        let is_gap = |character| character != '\n' && is_space(character);
        let kept = self.text.trim_end_matches(is_gap);
        let kept = kept.strip_suffix(HYPHENS).unwrap_or(kept);
        let kept = kept.trim_end_matches(is_gap);
        self.changes.truncate(kept.len());
        self.text.truncate(kept.len());
    }

    fn start_line(&mut self) {
        if self.is_in_paragraph && self.is_joining {
            self.is_line_due = true;
        } else if self.is_in_paragraph {
            self.text.push(WRAP_MARK);
            self.end_line();
        }
    }

    fn end_paragraph(&mut self) {
        if self.is_in_paragraph {
            self.end_line();
        } else if let Some(line) = self.text.strip_suffix('\n')
            && let Some(line) = line.strip_suffix(WRAP_MARK)
        {
            // Nothing has followed the start of a line, so the paragraph ends there.
            self.text.truncate(line.len());
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.is_in_paragraph = false;
        self.is_line_due = false;
    }
}
