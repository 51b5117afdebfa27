//! Applies the conditions of `--where` to the texts and to the reference.
//!
//! An *exclusion*, `FIELD!=VALUE`, leaves text out on both sides. Any other condition is a
//! *choice* of what is studied. If a file is on both sides, what is not chosen is its reference.

use itertools::Itertools;

use super::condition::Condition;
use super::selection::{FieldLookup, TextFields};
use super::where_hints::{self, ConditionLog};
use crate::input::shared_text::Memo;
use crate::name::Name;
use crate::warning::Warning;

/// How much of a file belongs to a corpus. Excluded text belongs to none.
#[derive(Clone)]
pub enum Portion {
    Chosen,
    /// The rest, for a reference that is a text too. It is judged by the name that it has there.
    Rest {
        name_in_texts: Name,
    },
    /// All of a file that is only a reference.
    Whole,
}

/// What a [`Filter`] needs to know of a file.
pub struct FilteredFile {
    /// The value of the field `file`.
    pub name: Name,
    pub portion: Portion,
    pub has_optional_fields: bool,
}

/// A condition, with the way to find its field.
#[derive(Clone)]
pub struct Test {
    pub condition: Condition,
    pub field: FieldLookup,
    pub log: ConditionLog,
}

pub struct Filter {
    tests: Vec<(Test, Memo<bool>)>,
    has_kept_text: bool,
}

impl Filter {
    pub fn new(tests: &[Test]) -> Self {
        let with_memo = |test: &Test| (test.clone(), Memo::default());
        Self {
            tests: tests.iter().map(with_memo).collect(),
            has_kept_text: false,
        }
    }

    /// Whether the text of `file` that has these `fields` is in its portion.
    #[inline]
    pub fn keeps(&mut self, fields: TextFields, file: &FilteredFile) -> bool {
        let mut is_chosen = true;
        let mut is_excluded = false;
        // Every test is made, so that its log is true.
        for (test, memo) in &mut self.tests {
            if !test.applies_to(fields, file) {
                continue;
            }
            let is_met = test.field.map(fields, &file.name, memo, |value| {
                let is_met = test.condition.is_met_by(value);
                test.log.add(value, is_met);
                is_met
            });
            if test.condition.is_exclusion {
                is_excluded |= !is_met;
            } else {
                is_chosen &= is_met;
            }
        }
        let is_in_portion = match file.portion {
            Portion::Chosen => is_chosen,
            Portion::Rest { .. } => !is_chosen,
            Portion::Whole => true,
        };
        let is_kept = is_in_portion && !is_excluded;
        self.has_kept_text |= is_kept;
        is_kept
    }

    /// What to tell the user once any reference and then the texts have been read.
    pub fn warnings(&self) -> Vec<Warning> {
        let tests = self.tests.iter();
        let logs = tests.map(|(test, _)| (&test.condition, &test.log));
        if !self.has_kept_text && !self.tests.is_empty() {
            return vec![where_hints::nothing_kept(&logs.collect_vec())];
        }
        logs.filter_map(|(condition, log)| where_hints::nothing_left_out(condition, log))
            .collect()
    }
}

impl Test {
    fn applies_to(&self, fields: TextFields, file: &FilteredFile) -> bool {
        if self.condition.is_exclusion {
            // Even `who!=` leaves a plain text alone, in which there is no such field to be empty.
            file.has_optional_fields || self.field.is_in(fields)
        } else {
            !matches!(file.portion, Portion::Whole)
        }
    }
}
