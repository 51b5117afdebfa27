//! A group is what a summary has a row for: a file, or all the text with one value of a field.

use std::sync::Arc;

use compact_str::CompactString;
use foldhash::HashMap;
use parking_lot::Mutex;

use super::condition::{Value, whole_number};
use crate::input::fields::{fold, tidy};

/// The value of a field or a label as it is shown, which is never empty.
pub fn shown_value(value: &str) -> &str {
    if value.is_empty() { "(none)" } else { value }
}

/// A group's number. Groups are numbered from 0 in the order that they are met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group(pub usize);

/// The names of the groups that have been met. Clones share one list, so a view keeps a clone
/// while the corpus is read, and then finds all the names in it.
#[derive(Clone, Default)]
pub struct GroupNames(Arc<Mutex<Vec<CompactString>>>);

impl GroupNames {
    /// The names, indexed by group.
    pub fn to_vec(&self) -> Vec<CompactString> {
        self.0.lock().clone()
    }

    pub fn count(&self) -> usize {
        self.0.lock().len()
    }

    fn add(&self, name: &str) -> Group {
        let mut names = self.0.lock();
        names.push(name.into());
        Group(names.len() - 1)
    }
}

/// Makes the groups of a corpus while it is read.
pub(super) struct Grouper {
    names: GroupNames,
    by_value: HashMap<CompactString, Group>,
}

impl Grouper {
    pub fn new(names: GroupNames) -> Self {
        let by_value = HashMap::default();
        Self { names, by_value }
    }

    /// A new group, even if another has this name.
    pub fn add(&self, name: &str) -> Group {
        self.names.add(name)
    }

    /// The group of all text that has this value. It is named as the value was first written.
    pub fn group_of(&mut self, value: Value) -> Group {
        let key = match value {
            Value::Text(text) => {
                let folded = fold(text);
                whole_number(&folded)
                    .map(CompactString::new)
                    .unwrap_or(folded)
            }
            // Paths that differ only in case may be two files.
            Value::Path(path) => path.into(),
        };
        let group = self.by_value.entry(key).or_insert_with(|| match value {
            Value::Text(text) => self.names.add(shown_value(&tidy(text))),
            Value::Path(path) => self.names.add(shown_value(path)),
        });
        *group
    }
}
