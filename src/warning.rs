//! A warning says that something was skipped, ignored or assumed, in a way that could change the
//! answer. The run goes on.
//!
//! This is only the value. [`crate::output::warn`] shows it.

use std::fmt::{self, Display};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::escape::printable;
use crate::name::Location;

/// It is displayed as `file:line: warning: problem`, with as much of a location as it has.
#[derive(Clone, Debug)]
pub struct Warning {
    location: Option<Location>,
    problem: String,
    topic: Option<String>,
}

impl Warning {
    /// A warning about the flags, or about the run as a whole.
    pub fn new(problem: impl Into<String>) -> Self {
        Self {
            location: None,
            problem: problem.into(),
            topic: None,
        }
    }

    /// A warning about a file, or a line of one.
    pub fn at(location: impl Into<Location>, problem: impl Into<String>) -> Self {
        Self {
            location: Some(location.into()),
            ..Self::new(problem)
        }
    }

    /// Makes this a repeat of any earlier warning on `topic`, whatever their words and locations.
    pub fn once_for(self, topic: impl Into<String>) -> Self {
        Self {
            topic: Some(topic.into()),
            ..self
        }
    }

    /// What this warning shares with its repeats: its topic, or else all that it says. It is a
    /// hash, because a run remembers it for each of what may be millions of warnings.
    pub fn identity(&self) -> u64 {
        let text = self.topic.clone().unwrap_or_else(|| self.to_string());
        BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        write!(f, "warning: {}", printable(&self.problem))
    }
}
