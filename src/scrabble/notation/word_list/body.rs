//! Brings the text of a word list, whatever its format, to one entry a line.

use std::borrow::Cow;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::census::{Census, Nouns};
use super::layout::{self, Layout};
use super::line::Remarks;
use super::{hooks, json};
use crate::input::{excerpt, is_space, split_lines};

/// About how many bytes of a list one thread takes at a time.
const CHUNK_SIZE: usize = 64 << 10;

/// How many lines at the start of a file show whether it is a hunspell dictionary.
const HUNSPELL_SAMPLE_LINES: usize = 1000;

/// The entries of a list without any title, and what is known of their form.
pub struct Body<'a> {
    /// The entries, one to a line.
    text: Cow<'a, str>,
    pub layout: Layout,
    pub census: Census,
}

impl<'a> Body<'a> {
    /// Finds the entries in the text of a file. It fails only for broken JSON, or for a hunspell
    /// dictionary.
    pub fn of(text: &'a str, nouns: Nouns, remarks: Remarks) -> Result<Self> {
        let rewritten = json::entries(text, remarks).or_else(|| hooks::entries(text, remarks));
        let (text, layout) = match rewritten {
            Some(entries) => (entries.into(), Layout::default()),
            None => {
                json::refuse_broken(text)?;
                refuse_hunspell(text)?;
                layout::entries(text)
            }
        };
        let census = Census::of(&text, nouns);
        Ok(Self {
            text,
            layout,
            census,
        })
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        split_lines(&self.text)
    }

    /// Cuts the entries into chunks of whole lines, in order, for threads to share.
    pub fn chunks(&self) -> Vec<&str> {
        let mut chunks = Vec::new();
        let mut rest: &str = &self.text;
        while !rest.is_empty() {
            let mut after_minimum = rest.bytes().skip(CHUNK_SIZE);
            let length = match after_minimum.position(|byte| byte == b'\n') {
                Some(extra) => CHUNK_SIZE + extra,
                None => rest.len(),
            };
            chunks.push(&rest[..length]);
            rest = &rest[length..];
        }
        chunks
    }
}

/// Fails if `text` is a dictionary of the spelling checker hunspell.
///
/// Such a file starts with the number of its entries, each of which is a stem with flags for its
/// prefixes and suffixes, as in `act/SDG`. The stems alone are only a fraction of the words.
fn refuse_hunspell(text: &str) -> Result<()> {
    let sample = split_lines(text)
        .map(|line| line.trim_matches(is_space))
        .filter(|line| !line.is_empty())
        .take(HUNSPELL_SAMPLE_LINES)
        .collect_vec();
    let with_flags = sample.iter().filter(|line| has_flags(line)).collect_vec();
    let Some(example) = with_flags.first() else {
        return Ok(());
    };

    // A list of whole words may start with a small number too, as Debian's Dutch one does.
    let first_number = sample[0].parse::<usize>();
    let starts_with_count = first_number.is_ok_and(|count| count >= sample.len() / 2);
    let over_a_quarter_have_flags = 4 * with_flags.len() > sample.len();
    if starts_with_count || over_a_quarter_have_flags {
        let example = excerpt(example);
        bail!(
            "found a hunspell entry, {example}, expected whole words; \
             expand the list with unmunch FILE.dic FILE.aff"
        );
    }
    Ok(())
}

/// Whether the first word of a line has a slash after its start.
fn has_flags(line: &str) -> bool {
    let entry = line.split(is_space).next().unwrap_or_default();
    entry.trim_start_matches('/').contains('/')
}
