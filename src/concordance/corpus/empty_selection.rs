//! Explains why `--where` has kept nothing, with some of the values that it might have asked for.

use compact_str::CompactString;
use itertools::Itertools;

use super::condition::{Condition, Value};
use crate::input::excerpt;
use crate::input::fields::tidy;

/// The most values that are shown of one field.
const MAX_EXAMPLES: usize = 8;

/// What one condition has seen. It is kept only until some text meets all the conditions.
pub struct ConditionLog {
    condition: Condition,
    was_met: bool,
    /// The first distinct values of its field.
    examples: Vec<CompactString>,
}

impl ConditionLog {
    pub fn new(condition: &Condition) -> Self {
        Self {
            condition: condition.clone(),
            was_met: false,
            examples: Vec::new(),
        }
    }

    pub fn add(&mut self, value: Value) {
        self.was_met = self.was_met || self.condition.is_met_by(value);
        if self.examples.len() < MAX_EXAMPLES {
            let example = tidy(value.as_str());
            if !example.is_empty() && !self.examples.contains(&example) {
                self.examples.push(example);
            }
        }
    }

    fn describe(&self) -> String {
        let field = excerpt(&self.condition.field);
        if self.examples.is_empty() {
            return format!("{field} has no values");
        }
        let examples = self.examples.iter().map(|value| excerpt(value)).join(", ");
        format!("{field} has values such as {examples}")
    }
}

/// The warning for a corpus in which no text met all the conditions of these `logs`.
pub fn warning(logs: &[ConditionLog]) -> String {
    match logs.iter().find(|log| !log.was_met) {
        Some(never_met) => format!("warning: --where keeps nothing; {}", never_met.describe()),
        None => {
            let fields = logs.iter().map(ConditionLog::describe).unique().join("; ");
            format!("warning: --where keeps nothing, since all conditions must hold; {fields}")
        }
    }
}
