//! Cuts running text into passages.
//!
//! A file arrives in chunks that cut no word. Each chunk has its labels stripped, if lines have
//! any, and joins a passage once enough text of its neighbours has been added to it.
//!
//! The fields of running text may change at every line, and a phrase runs on all the same. A
//! segment ends only where text is left out, or where the group changes.

use std::borrow::Cow;
use std::mem;

use anyhow::{Context, Result};

use super::groups::Group;
use super::intake::{FileEntry, Intake};
use super::labels::LabelStripper;
use super::options::ReadingOptions;
use super::overlap::{Overlap, Overlapper, Piece};
use super::passage::Passage;
use super::selection::Facts;
use crate::input::fields::Fields;
use crate::input::{Chunk, Input, is_space};

/// A file of running text that is being read.
pub struct RunningText {
    chunks: Input,
    options: ReadingOptions,
    label_stripper: LabelStripper,
    entry: FileEntry,
    /// The file's own fields at this point.
    fields: Fields,
    /// The group of the current segment, or `None` while text is being left out.
    group: Option<Group>,
    /// What the current chunk has given of the current segment.
    piece: Option<Piece>,
    overlapper: Overlapper,
    /// The pieces that are complete.
    passage: Passage,
}

impl RunningText {
    pub fn new(input: Input, options: ReadingOptions, overlap: Overlap, entry: FileEntry) -> Self {
        Self {
            chunks: input.cut_between(options.language.chunk_unit()),
            options,
            label_stripper: LabelStripper::default(),
            entry,
            fields: Fields::default(),
            group: None,
            piece: None,
            overlapper: Overlapper::new(overlap, options.language),
            passage: Passage::default(),
        }
    }

    /// Judges the file as a whole, if none of its fields can change. Returns false if it need not
    /// be read.
    pub fn start(&mut self, intake: &mut Intake) -> bool {
        if self.has_changing_fields() {
            return true;
        }
        self.judge(intake);
        self.group.is_some()
    }

    fn has_changing_fields(&self) -> bool {
        self.options.has_labels
    }

    /// Reads chunks until a passage is complete, or the file has no more.
    pub fn next_passage(&mut self, intake: &mut Intake) -> Result<Option<Passage>> {
        while self.passage.is_empty() {
            let Some(chunk) = self.chunks.next().transpose()? else {
                self.end_segment();
                break;
            };
            self.options.check_for_spaces(&chunk.text, &chunk.file);
            self.add_chunk(chunk, intake)?;
            self.end_piece();
        }
        let passage = mem::take(&mut self.passage);
        Ok((!passage.is_empty()).then_some(passage))
    }

    fn add_chunk(&mut self, chunk: Chunk, intake: &mut Intake) -> Result<()> {
        if !self.options.has_labels {
            self.add_text(chunk.text.into(), chunk.first_line, intake);
            return Ok(());
        }
        for (number, line) in (chunk.first_line..).zip(chunk.text.split_inclusive('\n')) {
            let stripped = self.label_stripper.strip(line);
            let text = stripped.with_context(|| chunk.file.at(number))?;
            self.add_text(text.into(), number, intake);
        }
        Ok(())
    }

    /// Adds `text`, which starts on `line` and has the same fields throughout, if it is kept.
    fn add_text(&mut self, text: Cow<str>, line: u64, intake: &mut Intake) {
        // White space goes with the text before it.
        let is_blank = text.chars().all(is_space);
        if !is_blank && self.has_changing_fields() {
            self.judge(intake);
        }
        let Some(group) = self.group else {
            intake.advance(text.len());
            return;
        };
        let piece = self.piece.get_or_insert_with(|| Piece {
            text: String::new(),
            owned: 0..0,
            origin: intake.origin(&self.entry, line, group),
            labels: Vec::new(),
        });
        if !is_blank {
            let facts = Facts {
                own: &self.fields,
                label: self.label_stripper.label(),
            };
            piece.labels.extend(intake.label(&self.entry, facts));
        }
        intake.advance(text.len());
        if piece.text.is_empty() {
            piece.text = text.into_owned();
        } else {
            piece.text.push_str(&text);
        }
        piece.owned.end = piece.text.len();
    }

    /// Finds the group of the text that comes next, and ends the segment if that is another.
    fn judge(&mut self, intake: &mut Intake) {
        let facts = Facts {
            own: &self.fields,
            label: self.label_stripper.label(),
        };
        let group = intake.admit(&mut self.entry, facts);
        if group != self.group {
            self.end_segment();
            self.group = group;
        }
    }

    fn end_piece(&mut self) {
        if let Some(piece) = self.piece.take() {
            self.overlapper.push(piece);
        }
        while let Some(piece) = self.overlapper.pop_complete() {
            self.passage.push_piece(piece);
        }
    }

    fn end_segment(&mut self) {
        self.end_piece();
        for piece in self.overlapper.end_segment() {
            self.passage.push_piece(piece);
        }
    }
}
