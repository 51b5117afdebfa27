//! Divides running text into sections, such as chapters or poems, at the lines that are headings.

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use compact_str::CompactString;
use foldhash::HashSet;
use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;
use regex::Regex;

use super::groups::shown_value;
use crate::concordance::text::spelling::to_nfc;
use crate::escape::shell_word;
use crate::input::fields::{fold, tidy};
use crate::input::shared_text::SharedText;
use crate::input::{excerpt, is_space};
use crate::name::Location;
use crate::output::hint;
use crate::warning::Warning;

/// A heading is not counted, and its name may be in the place of every line after it. So a longer
/// one, which is surely a paragraph, is refused.
const MAX_HEADING_BYTES: usize = 1000;

/// The pattern of `--sections`. Clones share the knowledge of whether it has matched.
#[derive(Clone)]
pub struct HeadingPattern {
    regex: Regex,
    has_matched: Arc<AtomicBool>,
}

impl FromStr for HeadingPattern {
    type Err = regex::Error;

    fn from_str(pattern: &str) -> Result<Self, Self::Err> {
        Regex::new(&to_nfc(pattern)).map(Self::new)
    }
}

impl HeadingPattern {
    fn new(regex: Regex) -> Self {
        let has_matched = Arc::default();
        Self { regex, has_matched }
    }

    /// A copy for another corpus, whose headings are not to count for this one.
    pub fn unshared(&self) -> Self {
        Self::new(self.regex.clone())
    }

    pub fn require_match(&self) -> Result<()> {
        ensure!(
            self.has_matched.load(Ordering::Relaxed),
            "found no line that --sections {} matches, expected a heading; capitals matter",
            shell_word(self.regex.as_str())
        );
        Ok(())
    }

    /// The name that a trimmed `line` gives, if it is a heading. Double or non-breaking spaces and
    /// separate accents cannot be seen, and so must not keep it from being one.
    fn name_in(&self, line: &str) -> Option<SharedText> {
        let name_as_written = |line: &str| {
            // Most lines end here, which is quicker than looking for groups.
            if !self.regex.is_match(line) {
                return None;
            }
            let group = self.regex.captures(line)?.get(1);
            let name = group
                .map(|it| it.as_str())
                .filter(|it| !it.trim().is_empty());
            Some(tidy(name.unwrap_or(line)).as_str().into())
        };
        let name_as_seen =
            || may_hide_something(line).then(|| name_as_written(&to_nfc(&tidy(line))))?;
        name_as_written(line).or_else(name_as_seen)
    }
}

/// Whether `line` may differ from what is seen of it. Most lines do not, and that is much quicker
/// to find out than what they would become.
fn may_hide_something(line: &str) -> bool {
    let bytes = line.as_bytes();
    // This fold has no early exit, so the compiler can vectorize it.
    let is_odd_space = |a: u8, b: u8| (a < b' ') | ((a == b' ') & (b == b' '));
    let pairs = bytes.iter().zip(bytes.iter().skip(1));
    if pairs.fold(false, |found, (&a, &b)| found | is_odd_space(a, b)) {
        return true;
    }
    let is_wide_space = |character: char| !character.is_ascii() && is_space(character);
    !line.is_ascii() && (line.contains(is_wide_space) || !Normalizer::new_nfc().is_normalized(line))
}

/// Where a line is among the sections of its file.
pub struct SectionLine {
    /// This is empty before the first heading.
    pub name: SharedText,
    /// It counts from 1 at each heading, and skips empty lines.
    number: u64,
}

impl SectionLine {
    pub fn label(&self) -> SharedText {
        // Every line has one, and `format!` would take as long as all else that a line needs.
        let mut label = CompactString::new(shown_value(&self.name));
        label.push(':');
        label.push_str(itoa::Buffer::new().format(self.number));
        label.as_str().into()
    }
}

/// Follows the sections of one file, a line at a time.
pub struct SectionReader {
    pattern: HeadingPattern,
    pub current: SectionLine,
    /// The folded names of the sections that have had text.
    names: HashSet<SharedText>,
}

impl SectionReader {
    pub fn new(pattern: HeadingPattern) -> Self {
        Self {
            pattern,
            current: SectionLine {
                name: "".into(),
                number: 0,
            },
            names: HashSet::default(),
        }
    }

    /// Moves on to `line`, and returns whether it is a heading.
    pub fn read(&mut self, line: &str, location: impl Fn() -> Location) -> Result<bool> {
        let line = line.trim_matches(is_space);
        if line.is_empty() {
            return Ok(false);
        }
        let Some(name) = self.pattern.name_in(line) else {
            self.current.number += 1;
            if self.current.number == 1 {
                self.point_out_any_repeat(location);
            }
            return Ok(false);
        };
        ensure!(
            line.len() <= MAX_HEADING_BYTES,
            "{}: found a heading of over {MAX_HEADING_BYTES} bytes ({}), expected a short line; \
             put the pattern of --sections between ^ and $",
            location(),
            excerpt(line)
        );
        self.pattern.has_matched.store(true, Ordering::Relaxed);
        self.current = SectionLine { name, number: 0 };
        Ok(true)
    }

    /// A repeat is wanted where the headings are speakers. But it may also be the first chapter of
    /// a second volume, or follow a table of contents.
    fn point_out_any_repeat(&mut self, location: impl Fn() -> Location) {
        let name = &self.current.name;
        if !self.names.insert(fold(name).as_str().into()) {
            let name = excerpt(name);
            let problem =
                format!("two sections called {name} count as one; is there a table of contents?");
            hint(Warning::at(location(), problem).once_for("repeated section"));
        }
    }
}
