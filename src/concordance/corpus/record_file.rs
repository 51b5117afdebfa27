//! Gathers the records of a file into passages. Each text of a record is one whole segment.

use anyhow::Result;

use super::cleaning::clean_record;
use super::intake::{FileEntry, Intake};
use super::options::ReadingOptions;
use super::passage::Passage;
use super::segment::Origin;
use super::selection::TextFields;
use crate::input::records::{Record, RecordReader, TEXT_SEPARATOR};
use crate::input::{CHUNK_SIZE, is_space, split_at_ascii};

/// A file of records that is being read.
pub struct RecordFile {
    reader: Box<dyn RecordReader>,
    options: ReadingOptions,
    entry: FileEntry,
    record: Record,
}

impl RecordFile {
    pub fn new(reader: Box<dyn RecordReader>, options: ReadingOptions, entry: FileEntry) -> Self {
        Self {
            reader,
            options,
            entry,
            record: Record::default(),
        }
    }

    /// Reads records until a passage is as large as a chunk, or the file has no more.
    pub fn next_passage(&mut self, intake: &mut Intake) -> Result<Option<Passage>> {
        // There is room for the last record too. Growing the text would take a fifth of the time.
        let mut passage = Passage::with_capacity(2 * CHUNK_SIZE);
        while passage.size() < CHUNK_SIZE && self.reader.read(&mut self.record)? {
            self.add_record(&mut passage, intake);
        }
        passage.divider = self.options.divider_of_record(passage.is_annotated());
        Ok((!passage.is_empty()).then_some(passage))
    }

    fn add_record(&mut self, passage: &mut Passage, intake: &mut Intake) {
        let Record {
            number,
            text,
            fields,
            is_annotated,
            tokens,
        } = &self.record;
        let mut digits = itoa::Buffer::new();
        let (label, text) = if self.options.has_labels && !is_annotated {
            let text = text.trim_start_matches(is_space);
            let ends_label = |character| character == TEXT_SEPARATOR || is_space(character);
            text.split_once(ends_label).unwrap_or((text, ""))
        } else {
            // Beside texts with labels or sections, a record that has neither goes by its number.
            (digits.format(*number), text.as_str())
        };
        let text_fields = TextFields {
            own: fields,
            label,
            section: None,
        };
        let group = intake.admit(&mut self.entry, text_fields);
        for text in split_at_ascii(text, TEXT_SEPARATOR as u8) {
            let text = if *is_annotated {
                text
            } else {
                text.trim_matches(is_space)
            };
            let is_cleaned = self.options.cleans && !is_annotated;
            let cleaned = is_cleaned.then(|| clean_record(text, self.options));
            let text = cleaned.as_deref().unwrap_or(text);
            if let Some(group) = group
                && !text.is_empty()
            {
                let origin = Origin {
                    is_record: true,
                    ..intake.origin(&self.entry, *number, group)
                };
                passage.push_record(text, origin, intake.label(&self.entry, text_fields));
                let word_options = self.options.language().word_options;
                if *is_annotated {
                    passage.annotate_last(tokens, word_options);
                } else if self.options.is_tagged {
                    passage.strip_tags_of_last(word_options);
                }
            }
            intake.advance(text.len());
        }
    }
}
