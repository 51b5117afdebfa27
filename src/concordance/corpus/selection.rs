//! Says what a run does with fields: which text it keeps, how it groups that, and how it cites it.

use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use super::condition::{Condition, Value};
use super::sections::{HeadingPattern, SectionLine};
use super::where_filter::Test;
use super::where_hints::ConditionLog;
use crate::input::fields::{FieldId, Fields, WantedFields, is_same_name};
use crate::input::shared_text::Memo;
use crate::name::Name;

/// The flags that a [`Selection`] is made from.
#[derive(Default)]
pub struct FieldOptions<'a> {
    pub conditions: &'a [Condition],
    pub group_by: Option<&'a str>,
    pub cited: &'a [String],
    /// Whether each line starts with a label, which is then a field too.
    pub has_labels: bool,
    pub headings: Option<&'a HeadingPattern>,
}

/// The fields of `--where`, `--by` and `--cite`. The default keeps everything, by file.
#[derive(Clone, Default)]
pub struct Selection {
    /// Tells the readers of files to keep the values of the fields that are named below.
    pub wanted: WantedFields,
    pub tests: Vec<Test>,
    pub group_by: Option<FieldLookup>,
    pub citation: Citation,
    /// The fields that are cited after the first.
    pub further_cited: Vec<FieldLookup>,
    /// What divides running text into sections.
    pub headings: Option<HeadingPattern>,
    /// What groups and labels call each file, by its number. Without these they use its path.
    pub file_names: Vec<Name>,
}

/// What a place is shown as.
#[derive(Clone, Copy, Default)]
pub enum Citation {
    #[default]
    Number,
    /// The label that its line starts with.
    Label,
    /// Its section, and its line there.
    Section,
    Field(FieldLookup),
}

/// Finds the value of one field.
#[derive(Clone, Copy)]
pub struct FieldLookup {
    id: FieldId,
    /// What the field is where a text has none of its own by that name.
    fallback: Option<CommonField>,
}

/// A field that texts of every format have.
#[derive(Clone, Copy)]
enum CommonField {
    File,
    Folder,
    Label,
    Section,
}

impl FieldOptions<'_> {
    /// The names of the common fields.
    fn common_fields(&self) -> impl Iterator<Item = (&'static str, CommonField)> {
        let label = self.has_labels.then_some(("label", CommonField::Label));
        let section = self.headings.map(|_| ("section", CommonField::Section));
        let always = [("file", CommonField::File), ("folder", CommonField::Folder)];
        always.into_iter().chain(label).chain(section)
    }
}

impl Selection {
    pub fn new(options: FieldOptions) -> Self {
        let mut wanted = WantedFields::default();
        for (name, _) in options.common_fields() {
            wanted.offer(name);
        }
        let mut field = |name: &str| {
            let fallback = options
                .common_fields()
                .find(|(common_name, _)| is_same_name(common_name, name))
                .map(|(_, field)| field);
            let id = wanted.want(name, fallback.is_none());
            FieldLookup { id, fallback }
        };
        let test = |condition: &Condition| Test {
            condition: condition.clone(),
            field: field(&condition.field),
            log: ConditionLog::default(),
        };
        Self {
            tests: options.conditions.iter().map(test).collect(),
            group_by: options.group_by.map(&mut field),
            citation: match options.cited.first() {
                Some(name) => Citation::Field(field(name)),
                None if options.has_labels => Citation::Label,
                None if options.headings.is_some() => Citation::Section,
                None => Citation::Number,
            },
            further_cited: options
                .cited
                .iter()
                .skip(1)
                .map(|name| field(name))
                .collect(),
            headings: options.headings.cloned(),
            file_names: Vec::new(),
            wanted,
        }
    }

    /// Fails if the text so far has lacked a field that is asked for, or any heading.
    pub fn require_found(&self) -> Result<()> {
        self.wanted.require_offered()?;
        self.headings
            .iter()
            .try_for_each(HeadingPattern::require_match)
    }

    /// Whether fields decide which text is kept, or in which group.
    pub fn divides_files(&self) -> bool {
        !self.tests.is_empty() || self.group_by.is_some()
    }

    pub fn groups_by_section(&self) -> bool {
        self.group_by.is_some_and(FieldLookup::is_section)
    }

    pub fn shows_labels(&self) -> bool {
        !matches!(self.citation, Citation::Number)
    }

    /// What is asked of a file in a comparison. The field of an exclusion may exist on the other
    /// side only, so a table need not have it. A file that `is_only_reference` needs no other
    /// field.
    pub fn wanted_in_comparison(&self, is_only_reference: bool) -> WantedFields {
        let exclusions = self.tests.iter().filter(|it| it.condition.is_exclusion);
        let excluding_fields = exclusions.map(|test| test.field.id).collect_vec();
        match (is_only_reference, excluding_fields.is_empty()) {
            (true, true) => WantedFields::default(),
            (true, false) => self.wanted.without_requiring(|_| true),
            (false, _) => self
                .wanted
                .without_requiring(|field| excluding_fields.contains(&field)),
        }
    }

    /// The same conditions, for a corpus that is only counted.
    pub fn conditions_only(&self) -> Self {
        Self {
            group_by: None,
            citation: Citation::Number,
            headings: self.headings.as_ref().map(HeadingPattern::unshared),
            file_names: Vec::new(),
            ..self.clone()
        }
    }
}

/// All the fields of some text.
#[derive(Clone, Copy)]
pub struct TextFields<'a> {
    /// Those that its format gives it.
    pub own: &'a Fields,
    /// The label that its line starts with, under `--labels`.
    pub label: &'a str,
    /// Only running text has sections.
    pub section: Option<&'a SectionLine>,
}

impl FieldLookup {
    fn is_section(self) -> bool {
        matches!(self.fallback, Some(CommonField::Section))
    }

    /// Whether text with these `fields` has this one, even if it is empty.
    pub fn is_in(self, fields: TextFields) -> bool {
        self.fallback.is_some() || fields.own.get(self.id).is_some()
    }

    /// Applies `function` to the value of this field for some text in `file`. The `memo` must
    /// always come with the same function.
    #[inline]
    pub fn map<T: Clone>(
        self,
        fields: TextFields,
        file: &Name,
        memo: &mut Memo<T>,
        function: impl FnOnce(Value) -> T,
    ) -> T {
        // Under `--sections`, a heading wins over an attribute that is also called `section`.
        let section = fields.section.filter(|_| self.is_section());
        let value = section.map(|it| &it.name).or(fields.own.get(self.id));
        match (value, self.fallback) {
            (Some(value), _) => memo.get_or(value, || function(Value::Text(value))),
            (None, Some(CommonField::File)) => function(Value::Path(file.as_str())),
            (None, Some(CommonField::Folder)) => function(Value::Path(folder_of(file))),
            (None, Some(CommonField::Label)) => function(Value::Text(fields.label)),
            (None, Some(CommonField::Section) | None) => function(Value::Text("")),
        }
    }
}

fn folder_of(file: &Name) -> &str {
    let parent = Path::new(file.as_str()).parent().and_then(Path::to_str);
    parent.filter(|path| !path.is_empty()).unwrap_or(".")
}

#[cfg(test)]
impl Selection {
    pub fn of_labels(has_labels: bool, group_by: Option<&str>) -> Self {
        Self::new(FieldOptions {
            group_by,
            has_labels,
            ..FieldOptions::default()
        })
    }
}
