//! Cuts running text into passages.
//!
//! A file arrives in chunks that cut no word. Each chunk has its labels stripped, if lines have
//! any, and joins a passage once enough text of its neighbours has been added to it. Text that is
//! divided into units needs none of that, and is cut between two units instead.
//!
//! The fields of running text may change at every line, and a phrase runs on all the same. A
//! segment ends only at a heading, where text is left out, or where the group changes.

use std::borrow::Cow;
use std::mem;

use anyhow::{Context, Result};

use super::cleaning::CleanChunks;
use super::groups::Group;
use super::intake::{FileEntry, Intake};
use super::labels::{Label, LabelStripper};
use super::options::ReadingOptions;
use super::overlap::{Overlap, Overlapper};
use super::passage::Passage;
use super::piece::Piece;
use super::sections::{HeadingPattern, SectionReader};
use super::selection::TextFields;
use crate::concordance::text::units::Divider;
use crate::input::documents::field_changes::FieldChanges;
use crate::input::fields::Fields;
use crate::input::{
    CHUNK_SIZE, Chunk, ChunkUnit, Input, WRAP_MARK, count_line_ends, is_space, next_char_boundary,
    split_inclusive_at_ascii, split_lines_inclusive,
};
use crate::name::Name;

/// A file of running text that is being read.
pub struct RunningText {
    name: Name,
    chunks: Box<dyn Iterator<Item = Result<Chunk>> + Send>,
    options: ReadingOptions,
    divider: Divider,
    label_stripper: LabelStripper,
    sections: Option<SectionReader>,
    entry: FileEntry,
    /// The file's own fields at this point.
    fields: Fields,
    field_changes: Option<FieldChanges>,
    /// The bytes of the file so far.
    bytes_read: u64,
    /// The group of the current segment, or `None` while text is being left out.
    group: Option<Group>,
    /// What has been read of the current segment, and not yet passed on.
    piece: Option<Piece>,
    overlapper: Overlapper,
    /// The pieces that are complete.
    passage: Passage,
}

impl RunningText {
    pub fn new(
        input: Input,
        field_changes: Option<FieldChanges>,
        options: ReadingOptions,
        lines_are_paragraphs: bool,
        overlap: Overlap,
        entry: FileEntry,
        headings: Option<HeadingPattern>,
    ) -> Self {
        let tokenizer = options.tokenizer();
        // A heading can be recognized only if its line comes whole.
        let ends_line = move |text: &str| text.ends_with('\n') && tokenizer.can_cut_after(text);
        let input = input.cut_between(match headings {
            Some(_) => ChunkUnit::new("line", ends_line),
            None => tokenizer.chunk_unit(),
        });
        let divider = options.divider_of_running_text(lines_are_paragraphs);
        let overlap = if divider.is_whole() {
            overlap
        } else {
            Overlap::NONE
        };
        Self {
            name: input.name().clone(),
            chunks: if options.cleans {
                Box::new(CleanChunks::new(input, options, lines_are_paragraphs))
            } else {
                Box::new(input)
            },
            options,
            divider,
            label_stripper: LabelStripper::default(),
            sections: headings.map(SectionReader::new),
            entry,
            fields: Fields::default(),
            field_changes,
            bytes_read: 0,
            group: None,
            piece: None,
            overlapper: Overlapper::new(overlap, tokenizer, options.completeness),
            passage: Passage::default(),
        }
    }

    /// Decides whether the file is kept and in which group, unless that may change within it.
    /// Returns false if none of it is kept, so that it need not be read.
    pub fn start(&mut self, intake: &mut Intake) -> Result<bool> {
        if self.may_be_split(intake) {
            return Ok(true);
        }
        self.update_group(intake)?;
        Ok(self.group.is_some())
    }

    /// Whether some parts of the file may be left out, or belong to other groups than the rest.
    fn may_be_split(&self, intake: &Intake) -> bool {
        let has_changing_fields = self.options.has_labels || self.field_changes.is_some();
        self.sections.is_some() || (has_changing_fields && intake.selection().divides_files())
    }

    /// Reads chunks until a passage is complete, or the file has no more.
    pub fn next_passage(&mut self, intake: &mut Intake) -> Result<Option<Passage>> {
        while self.passage.is_empty() {
            let Some(chunk) = self.chunks.next().transpose()? else {
                self.end_segment()?;
                break;
            };
            self.add_chunk(chunk, intake)?;
            self.end_chunk()?;
        }
        let mut passage = mem::take(&mut self.passage);
        passage.divider = self.divider;
        Ok((!passage.is_empty()).then_some(passage))
    }

    fn add_chunk(&mut self, chunk: Chunk, intake: &mut Intake) -> Result<()> {
        if self.sections.is_none() {
            return self.add_body(chunk.text.into(), chunk.first_line, intake);
        }
        for (number, line) in (chunk.first_line..).zip(split_lines_inclusive(&chunk.text)) {
            // A page of a PDF counts as one line, and has a mark where each of its own lines ends.
            for line in split_inclusive_at_ascii(line, WRAP_MARK as u8) {
                if let Some(sections) = &mut self.sections
                    && sections.read(line, || self.name.at(number))?
                {
                    self.skip_heading(line, intake)?;
                } else {
                    self.add_body(line.into(), number, intake)?;
                }
            }
        }
        Ok(())
    }

    fn skip_heading(&mut self, heading: &str, intake: &mut Intake) -> Result<()> {
        if let Some((_, fields)) = self.changes_in(heading).pop() {
            self.fields = fields;
        }
        // Sections are listed in the order of their headings, even those that have no text.
        if intake.selection().groups_by_section() {
            self.update_group(intake)?;
        }
        intake.advance(heading.len());
        self.group = None;
        self.end_segment()
    }

    /// Adds `body`, which starts on `line` and has no heading in it.
    fn add_body(&mut self, body: Cow<str>, mut line: u64, intake: &mut Intake) -> Result<()> {
        let changes = self.changes_in(&body);
        if changes.is_empty() {
            return self.add_lines(body, line, intake);
        }
        let mut start = 0;
        for (end, fields) in changes {
            let text = &body[start..end];
            self.add_lines(text.into(), line, intake)?;
            self.fields = fields;
            line += count_line_ends(text);
            start = end;
        }
        self.add_lines(body[start..].into(), line, intake)
    }

    /// The fields that start in `text`, which comes next, each with its offset there. A word has
    /// the fields of its first letter, so a change inside one waits for its end.
    fn changes_in(&mut self, text: &str) -> Vec<(usize, Fields)> {
        let Some(field_changes) = &mut self.field_changes else {
            return Vec::new();
        };
        let chunk_start = self.bytes_read;
        self.bytes_read += text.len() as u64;

        let tokenizer = self.options.tokenizer();
        let mut words = tokenizer.words(text).peekable();
        let mut changes = Vec::new();
        while let Some(change) = field_changes.next_before(self.bytes_read) {
            // Cleaning may have moved a character to where the change is.
            let mut offset = next_char_boundary(text, (change.offset - chunk_start) as usize);
            if !tokenizer.can_cut_at(text, offset) {
                while words.next_if(|word| word.end <= offset).is_some() {}
                if let Some(word) = words.peek().filter(|word| word.start < offset) {
                    offset = word.end;
                }
            }
            changes.push((offset, change.fields));
        }
        changes
    }

    /// Adds `text`, which starts on `first_line` and has the same fields but for its labels.
    fn add_lines(&mut self, text: Cow<str>, first_line: u64, intake: &mut Intake) -> Result<()> {
        if !self.options.has_labels {
            return self.add_text(text, first_line, intake);
        }
        for (number, line) in (first_line..).zip(split_lines_inclusive(&text)) {
            let stripped = self.label_stripper.strip(line);
            let text = stripped.with_context(|| self.name.at(number))?;
            self.add_text(text.into(), number, intake)?;
        }
        Ok(())
    }

    /// Adds `text`, which starts on `line` and has the same fields throughout, if it is kept.
    #[inline]
    fn add_text(&mut self, text: Cow<str>, line: u64, intake: &mut Intake) -> Result<()> {
        // White space goes with the text before it.
        let is_blank = text.chars().all(is_space);
        let may_be_split = self.may_be_split(intake);
        if !is_blank && may_be_split {
            self.update_group(intake)?;
        }
        let Some(group) = self.group else {
            intake.advance(text.len());
            return Ok(());
        };
        let piece = self.piece.get_or_insert_with(|| Piece {
            text: String::new(),
            owned: 0..0,
            origin: intake.origin(&self.entry, line, group),
            labels: Vec::new(),
        });
        if !is_blank {
            let fields = TextFields {
                own: &self.fields,
                label: self.label_stripper.label(),
                section: self.sections.as_ref().map(|it| &it.current),
            };
            let label = intake.label(&self.entry, fields);
            let is_new = |label: &Label| {
                piece
                    .labels
                    .last()
                    .is_none_or(|last| !last.says_the_same_as(label))
            };
            piece.labels.extend(label.filter(is_new));
        }
        intake.advance(text.len());
        match text {
            Cow::Owned(chunk) if piece.text.is_empty() => piece.text = chunk,
            text => {
                if piece.text.is_empty() && !may_be_split {
                    // The rest of the chunk will follow.
                    piece.text.reserve(CHUNK_SIZE);
                }
                piece.text.push_str(&text);
            }
        }
        piece.owned.end = piece.text.len();
        Ok(())
    }

    /// Finds the group of the text that comes next, and ends the segment if that is another.
    fn update_group(&mut self, intake: &mut Intake) -> Result<()> {
        let fields = TextFields {
            own: &self.fields,
            label: self.label_stripper.label(),
            section: self.sections.as_ref().map(|it| &it.current),
        };
        let group = intake.admit(&mut self.entry, fields);
        if group != self.group {
            self.end_segment()?;
            self.group = group;
        }
        Ok(())
    }

    /// Passes on what has been read, except for any unit that the next chunk may add to.
    fn end_chunk(&mut self) -> Result<()> {
        let Some(mut piece) = self.take_piece()? else {
            return Ok(());
        };
        if !self.divider.is_whole() {
            self.piece = Some(piece.split_off_unfinished(self.divider, self.options.tokenizer()));
        }
        self.overlapper.push(piece);
        while let Some(piece) = self.overlapper.pop_complete() {
            add_to_passage(&mut self.passage, piece, self.options);
        }
        Ok(())
    }

    fn end_segment(&mut self) -> Result<()> {
        if let Some(piece) = self.take_piece()? {
            self.overlapper.push(piece);
        }
        for piece in self.overlapper.end_segment() {
            add_to_passage(&mut self.passage, piece, self.options);
        }
        Ok(())
    }

    fn take_piece(&mut self) -> Result<Option<Piece>> {
        if let Some(piece) = &self.piece {
            piece.check_units(self.divider, self.options.tokenizer(), &self.name)?;
        }
        Ok(self.piece.take())
    }
}

/// Tags are stripped only now, because a piece's overlap must have its tags too.
fn add_to_passage(passage: &mut Passage, piece: Piece, options: ReadingOptions) {
    passage.push_piece(piece);
    if options.is_tagged {
        passage.strip_tags_of_last(options.language().word_options);
    }
}
