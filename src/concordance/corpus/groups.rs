//! A group is what a summary has a row for: a file.

use std::sync::{Arc, Mutex, PoisonError};

/// A group's number. Groups are numbered from 0 in the order that they are met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group(pub usize);

/// The names of the groups that have been met. Clones share one list, so a view keeps a clone
/// while the corpus is read, and then finds all the names in it.
#[derive(Clone, Default)]
pub struct GroupNames(Arc<Mutex<Vec<String>>>);

impl GroupNames {
    pub(super) fn add(&self, name: &str) -> Group {
        let mut names = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        names.push(name.into());
        Group(names.len() - 1)
    }

    /// The names, indexed by group.
    pub fn to_vec(&self) -> Vec<String> {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }
}
