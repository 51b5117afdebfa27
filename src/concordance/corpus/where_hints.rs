//! Explains why `--where` has kept nothing or left nothing out, with some of the values that it
//! might have asked for.

use std::sync::Arc;

use compact_str::CompactString;
use itertools::Itertools;
use parking_lot::Mutex;

use super::condition::{Condition, Value};
use crate::input::excerpt;
use crate::input::fields::tidy;
use crate::warning::Warning;

/// The most values that are shown of one field.
const MAX_EXAMPLES: usize = 8;

/// What one condition has seen. Clones share it, so it covers both the texts and the reference.
#[derive(Clone, Default)]
pub struct ConditionLog(Arc<Mutex<Seen>>);

#[derive(Default)]
struct Seen {
    was_met: bool,
    was_failed: bool,
    /// The first distinct values of its field, as they were written.
    examples: Vec<CompactString>,
}

impl ConditionLog {
    pub fn add(&self, value: Value, is_met: bool) {
        let mut seen = self.0.lock();
        seen.was_met |= is_met;
        seen.was_failed |= !is_met;
        let value = value.as_str();
        if seen.examples.len() < MAX_EXAMPLES && seen.examples.iter().all(|it| it != value) {
            seen.examples.push(value.into());
        }
    }

    fn describe(&self, condition: &Condition) -> String {
        let field = excerpt(&condition.field);
        let seen = self.0.lock();
        let values = seen.examples.iter().map(|value| tidy(value));
        let values = values.filter(|value| !value.is_empty()).unique();
        match values.map(|value| excerpt(&value)).join(", ").as_str() {
            "" => format!("{field} has no values"),
            examples => format!("{field} has values such as {examples}"),
        }
    }
}

/// The warning for a corpus in which no text met all of these conditions.
pub fn nothing_kept(logs: &[(&Condition, &ConditionLog)]) -> Warning {
    let describe = |(condition, log): &(&Condition, &ConditionLog)| log.describe(condition);
    match logs.iter().find(|(_, log)| !log.0.lock().was_met) {
        Some(never_met) => Warning::new(format!("--where keeps nothing; {}", describe(never_met))),
        None => {
            let fields = logs.iter().map(describe).unique().join("; ");
            Warning::new(format!(
                "--where keeps nothing, since all conditions must hold; {fields}"
            ))
        }
    }
}

/// The warning for a `!=` that all the text has met, if `condition` is one.
pub fn nothing_left_out(condition: &Condition, log: &ConditionLog) -> Option<Warning> {
    let is_idle = condition.is_exclusion && !log.0.lock().was_failed;
    is_idle.then(|| {
        let written = excerpt(&condition.written);
        let values = log.describe(condition);
        Warning::new(format!("--where {written} leaves nothing out; {values}"))
    })
}
