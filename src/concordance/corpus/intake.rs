//! Admits text to a corpus. It decides whether each stretch is kept and in which group, and counts
//! what has come before.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::groups::{Group, GroupNames, Grouper};
use super::labels::Label;
use super::place::Place;
use super::sections::SectionLine;
use super::segment::Origin;
use super::selection::{Citation, FieldLookup, Selection, TextFields};
use super::where_filter::{Filter, FilteredFile, Portion};
use crate::input::content::Content;
use crate::input::fields::tidy;
use crate::input::shared_text::{Memo, SharedText};
use crate::name::{Name, and_more};
use crate::output::warn;

const SECTIONS_ADVICE: &str = "; for chapters, add --sections '^Chapter' or the like, \
                               and ask for the field section";

/// What lasts from one file of a corpus to the next.
pub struct Intake {
    selection: Selection,
    grouper: Grouper,
    filter: Filter,
    groups: Memo<Group>,
    labels: Memo<SharedText>,
    /// The files that have been selected from, for messages: the first, and how many.
    selected_files: Option<(Name, usize)>,
    files_opened: usize,
    /// Whether any file has been of a kind that has fields, as a table or XML does.
    has_own_fields: bool,
    /// The bytes of text so far in all files, without labels.
    bytes_read: u64,
    labels_made: u64,
}

/// What an [`Intake`] knows of the file that is being read.
pub struct FileEntry {
    number: usize,
    facts: FilteredFile,
    /// What groups and labels call it.
    shown_name: Name,
    /// The file's own group, once it has one.
    group: Option<Group>,
}

impl Intake {
    pub fn new(selection: Selection, groups: GroupNames) -> Self {
        Self {
            filter: Filter::new(&selection.tests),
            groups: Memo::default(),
            labels: Memo::default(),
            selection,
            grouper: Grouper::new(groups),
            selected_files: None,
            files_opened: 0,
            has_own_fields: false,
            bytes_read: 0,
            labels_made: 0,
        }
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn start_file(&mut self, content: &Content, portion: Portion) -> FileEntry {
        let name = match &portion {
            Portion::Rest { name_in_texts } => name_in_texts,
            Portion::Chosen | Portion::Whole => content.name(),
        };
        if matches!(portion, Portion::Chosen) {
            let (_, count) = self.selected_files.get_or_insert((name.clone(), 0));
            *count += 1;
        }
        // Unless fields decide, even a file without text is a group.
        let is_group = !self.selection.divides_files();
        let number = self.files_opened;
        let shown_name = self.selection.file_names.get(number).unwrap_or(name);
        self.files_opened += 1;
        self.has_own_fields |=
            content.has_optional_fields() || matches!(content, Content::Records { .. });
        FileEntry {
            number,
            shown_name: shown_name.clone(),
            group: is_group.then(|| self.grouper.add(shown_name.as_str())),
            facts: FilteredFile {
                name: name.clone(),
                has_optional_fields: content.has_optional_fields(),
                portion,
            },
        }
    }

    /// The group of the text of `file` that has these `fields`, or `None` if it is not kept.
    #[inline]
    pub fn admit(&mut self, file: &mut FileEntry, fields: TextFields) -> Option<Group> {
        if !self.filter.keeps(fields, &file.facts) {
            return None;
        }
        Some(match self.selection.group_by {
            Some(field) => field.map(fields, &file.shown_name, &mut self.groups, |value| {
                self.grouper.group_of(value)
            }),
            None => *file
                .group
                .get_or_insert_with(|| self.grouper.add(file.shown_name.as_str())),
        })
    }

    /// The origin of the text that comes next, which is on `line` of `file`.
    pub fn origin(&self, file: &FileEntry, line: u64, group: Group) -> Origin {
        Origin {
            place: Place::new(file.number, line),
            group,
            is_record: false,
            bytes_before: self.bytes_read,
        }
    }

    /// The label of the text that comes next, if the corpus has labels.
    #[inline]
    pub fn label(&mut self, file: &FileEntry, fields: TextFields) -> Option<Label> {
        let mut value_of = |field: FieldLookup| {
            field.map(fields, &file.shown_name, &mut self.labels, |value| {
                tidy(value.as_str()).as_str().into()
            })
        };
        let text = match self.selection.citation {
            Citation::Field(field) => value_of(field),
            Citation::Label => fields.label.into(),
            Citation::Section => fields
                .section
                .map_or_else(|| fields.label.into(), SectionLine::label),
            Citation::Number => return None,
        };
        let cited = &self.selection.further_cited;
        let further = (!cited.is_empty()).then(|| cited.iter().copied().map(value_of).collect());
        self.labels_made += 1;
        Some(Label {
            text,
            further: further.map(Arc::new),
            start: self.bytes_read,
            number: self.labels_made,
        })
    }

    /// Moves past this many bytes of text, whether they are kept or not.
    pub fn advance(&mut self, bytes: usize) {
        self.bytes_read += bytes as u64;
    }

    /// To be called when all files are read. Fails if none had a field or a heading that was asked
    /// for, and warns of conditions that kept nothing or left nothing out.
    pub fn finish(&mut self) -> Result<()> {
        let Some((first_file, count)) = self.selected_files.take() else {
            return Ok(());
        };
        if let Err(error) = self.selection.require_found() {
            let lacks_fields = !self.has_own_fields && self.selection.headings.is_none();
            let advice = if lacks_fields { SECTIONS_ADVICE } else { "" };
            bail!("{first_file}{}: {error}{advice}", and_more(count - 1));
        }
        self.filter.warnings().into_iter().for_each(warn);
        Ok(())
    }
}
