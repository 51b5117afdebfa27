//! A condition is what one `--where` asks of a field: `year=19*`, or `who!=ann|bob`.

use std::path::{MAIN_SEPARATOR, is_separator};
use std::str::FromStr;

use itertools::Itertools;
use regex::Regex;

use crate::input::fields::fold;

#[derive(Clone)]
pub struct Condition {
    /// As the user wrote it.
    pub written: String,
    pub field: String,
    /// Whether it has `!=`.
    pub is_exclusion: bool,
    /// Matches whole, folded values.
    pattern: Regex,
    /// Only the alternatives that name a folder, if any do. `b*` is not meant to find `books/a`.
    path_pattern: Option<Regex>,
}

/// What some text has for a field. A field that it lacks is empty.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    Text(&'a str),
    /// The path of its file or folder, which also goes by its last name alone.
    Path(&'a str),
}

impl<'a> Value<'a> {
    pub fn as_str(self) -> &'a str {
        let (Self::Text(text) | Self::Path(text)) = self;
        text
    }
}

impl FromStr for Condition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected FIELD=VALUE or FIELD!=VALUE";
        const NO_RANGES: &str = "expected = or !=; for a range, give its values, as in 4|5 or 19*";
        let Some((field, values)) = text.split_once('=') else {
            let is_range = text.contains(['<', '>']);
            return Err(if is_range { NO_RANGES } else { EXPECTED });
        };
        let (field, is_exclusion) = match field.strip_suffix('!') {
            Some(field) => (field.trim(), true),
            None => (field.trim(), false),
        };
        if field.is_empty() {
            return Err(EXPECTED);
        } else if field.ends_with(['<', '>']) {
            return Err(NO_RANGES);
        }
        let paths = values
            .split('|')
            .filter(|value| value.contains(is_separator))
            .collect_vec();
        Ok(Self {
            written: text.into(),
            field: field.into(),
            is_exclusion,
            pattern: compile(values.split('|'))?,
            path_pattern: (!paths.is_empty()).then(|| compile(paths)).transpose()?,
        })
    }
}

fn compile<'a>(wildcards: impl IntoIterator<Item = &'a str>) -> Result<Regex, &'static str> {
    let alternatives = wildcards.into_iter().map(wildcard_to_regex).join("|");
    Regex::new(&format!("^(?:{alternatives})$")).map_err(|_| "expected a shorter value")
}

fn wildcard_to_regex(wildcard: &str) -> String {
    let folded = fold(wildcard);
    let folded = whole_number(&folded).unwrap_or(&folded);
    // Stars alone ask for some value, so that `who=*` is the text that has a speaker.
    if !folded.is_empty() && folded.trim_matches('*').is_empty() {
        return ".+".into();
    }
    folded.split('*').map(regex::escape).join(".*")
}

impl Condition {
    pub fn is_met_by(&self, value: Value) -> bool {
        let is_match = match value {
            Value::Text(text) => self.matches_text(&fold(text)),
            Value::Path(path) => self.matches_path(&fold(path)),
        };
        is_match != self.is_exclusion
    }

    fn matches_text(&self, text: &str) -> bool {
        let matches = |text| self.pattern.is_match(text);
        matches(text) || whole_number(text).is_some_and(matches)
    }

    fn matches_path(&self, path: &str) -> bool {
        let last_name = path.rsplit(is_separator).next().unwrap_or(path);
        // A shell completes the name of a folder with a separator after it.
        let matches_whole = |pattern: &Regex| {
            pattern.is_match(path) || pattern.is_match(&format!("{path}{MAIN_SEPARATOR}"))
        };
        self.pattern.is_match(last_name) || self.path_pattern.as_ref().is_some_and(matches_whole)
    }
}

/// The `1` of `1.0` or `1,00`, as a spreadsheet may save it. Three zeros may mean a thousand.
pub fn whole_number(text: &str) -> Option<&str> {
    let before_zeros = text.strip_suffix("00").or(text.strip_suffix('0'))?;
    let number = before_zeros.strip_suffix(['.', ','])?;
    number.parse::<i64>().is_ok().then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::for_all;

    /// Those of the `values`, between commas, that meet `condition`.
    fn meeting(condition: &str, values: &str) -> String {
        let condition: Condition = condition.parse().unwrap();
        let is_met = |value: &&str| condition.is_met_by(Value::Text(value));
        values.split(',').filter(is_met).join(",")
    }

    #[test]
    fn a_value_is_whole_and_in_any_case() {
        assert_eq!(meeting("a=Ann", "ann, ANN ,anne,"), "ann, ANN ");
        assert_eq!(
            meeting("a = 1.5 | 19*", "1.5,105,19,1984,219"),
            "1.5,19,1984"
        );
        assert_eq!(meeting("a!=x|y=z", "x,y=z,y,"), "y,");
        assert_eq!(
            meeting("a=ΦΩΣ*|é", "Φωσφόρος,E\u{301},e"),
            "Φωσφόρος,E\u{301}"
        );
    }

    #[test]
    fn a_comparison_gets_advice() {
        for text in ["stars<3", "stars >= 4"] {
            let error = text.parse::<Condition>().err().unwrap();
            assert!(error.contains("4|5"), "{text}");
        }
    }

    #[test]
    fn a_whole_number_may_have_been_saved_with_decimals() {
        assert_eq!(
            meeting("a=1|1.1", "1.0,1.00,1.000,10,1.10,1.1.0"),
            "1.0,1.00"
        );
        assert_eq!(meeting("a=1.0", "1,1.0,1.00,10"), "1,1.0,1.00");
    }

    #[test]
    fn only_an_empty_value_finds_an_empty_field() {
        assert_eq!(meeting("a=", "x, ,y"), " ");
        assert_eq!(meeting("a=*", "x, ,y"), "x,y");
    }

    #[test]
    fn a_path_goes_by_its_last_name_too() {
        let is_met = |text: &str| {
            let condition: Condition = text.parse().unwrap();
            condition.is_met_by(Value::Path("books/old/a.txt"))
        };
        assert!(is_met("file=a.txt") && is_met("file=books/*") && is_met("file!=old"));
        assert!(!is_met("file!=a*") && !is_met("file=b*|x/y"));
    }

    #[test]
    fn no_condition_panics_and_each_value_finds_itself() {
        for_all(300, "[^|]{0,12}", |value| {
            let _ = value.parse::<Condition>();
            let condition: Condition = format!("a={value}").parse().unwrap();
            assert!(condition.is_met_by(Value::Text(&value)));
        });
    }

    #[test]
    fn no_wildcards_panic_and_a_negated_condition_is_the_opposite() {
        let wildcards = r"([aΣ1*|/=!. (\[\\]|\PC){0,8}";
        let values = r"[aς1/. ]{0,5}([.,]00?)?";
        for_all(300, (wildcards, values), |(wildcards, value)| {
            let _ = wildcards.parse::<Condition>();
            let equal: Condition = format!("a={wildcards}").parse().unwrap();
            let unequal: Condition = format!("a!={wildcards}").parse().unwrap();
            for value in [Value::Text(&value), Value::Path(&value)] {
                assert_ne!(equal.is_met_by(value), unequal.is_met_by(value));
            }
        });
    }
}
