//! Cuts running text into passages.
//!
//! A file arrives in chunks that cut no word. Each chunk has its labels stripped, if lines have
//! any, and joins a passage once enough text of its neighbours has been added to it.

use std::borrow::Cow;
use std::mem;

use anyhow::{Context, Result};

use super::groups::Group;
use super::intake::Intake;
use super::labels::LabelStripper;
use super::options::ReadingOptions;
use super::overlap::{Overlap, Overlapper, Piece};
use super::passage::Passage;
use crate::input::{Chunk, Input, is_space};

/// A file of running text that is being read.
pub struct RunningText {
    chunks: Input,
    options: ReadingOptions,
    label_stripper: LabelStripper,
    group: Group,
    /// What the current chunk has given of the current segment.
    piece: Option<Piece>,
    overlapper: Overlapper,
    /// The pieces that are complete.
    passage: Passage,
}

impl RunningText {
    pub fn new(input: Input, options: ReadingOptions, overlap: Overlap, group: Group) -> Self {
        Self {
            chunks: input.cut_between(options.language.chunk_unit()),
            options,
            label_stripper: LabelStripper::default(),
            group,
            piece: None,
            overlapper: Overlapper::new(overlap, options.language),
            passage: Passage::default(),
        }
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

    /// Adds `text`, which starts on `line` and has one label throughout, to the current piece.
    fn add_text(&mut self, text: Cow<str>, line: u64, intake: &mut Intake) {
        let piece = self.piece.get_or_insert_with(|| Piece {
            text: String::new(),
            owned: 0..0,
            origin: intake.origin(line, self.group),
            labels: Vec::new(),
        });
        if self.options.has_labels && !text.chars().all(is_space) {
            piece.labels.push(intake.label(self.label_stripper.label()));
        }
        intake.advance(text.len());
        if piece.text.is_empty() {
            piece.text = text.into_owned();
        } else {
            piece.text.push_str(&text);
        }
        piece.owned.end = piece.text.len();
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
