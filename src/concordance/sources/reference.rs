//! Counts the reference of `--against`, and decides how much of each of its files that is.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::files;
use super::frequency_list::FrequencyList;
use crate::cli::refuse;
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::condition::Condition;
use crate::concordance::corpus::selection::Selection;
use crate::concordance::corpus::where_filter::Portion;
use crate::concordance::tally::counts;
use crate::concordance::tally::entries::Concordance;
use crate::concordance::tally::frequency::Frequency;
use crate::concordance::text::stop_words::StopWords;
use crate::escape::shell_word;
use crate::name::Name;
use crate::output::warn;
use crate::warning::Warning;

/// A text of at least this many distinct words is expected to repeat this share of them.
const MIN_WORDS_TO_JUDGE: u32 = 25;
const MIN_REPEATED_SHARE: f64 = 0.1;

/// What a corpus is compared with.
pub struct Reference {
    pub name: Name,
    pub kind: ReferenceKind,
    pub counts: FrequencyList,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReferenceKind {
    Text,
    /// A frequency list, which may count another layer than the corpus does.
    List,
    /// For each group, the rest of the corpus. The counts are only those of any further files.
    OtherGroups,
}

/// Counts every entry of `corpus`, which is at `path`. Stop words add to its size, and so are kept.
pub fn count(
    corpus: Corpus,
    path: &Path,
    kind: ReferenceKind,
    gram_length: usize,
) -> Result<Reference> {
    let name = Name::of(path);
    let counts = counts::count(corpus, gram_length, false, &StopWords::default())?;
    if hardly_repeats(&counts) {
        let problem = "hardly any word repeats; for a frequency list, use --against-counts";
        warn(Warning::at(&name, problem));
    }
    Ok(Reference {
        name,
        kind,
        counts: counts.into(),
    })
}

/// Whether the text that gave these counts was probably a list of words. In prose of any length,
/// a good share of the distinct words come again.
fn hardly_repeats(reference: &Concordance<Frequency>) -> bool {
    // Each word of a text starts one n-gram, and those of one word are side by side in the list.
    let by_first_word = reference
        .entries()
        .chunk_by(|entry| entry.word.split(' ').next());
    let mut distinct = 0;
    let mut repeated = 0;
    for (_, entries) in &by_first_word {
        let count: u64 = entries.map(|entry| entry.value.count).sum();
        distinct += 1;
        repeated += u32::from(count > 1);
    }
    distinct >= MIN_WORDS_TO_JUDGE && f64::from(repeated) < MIN_REPEATED_SHARE * f64::from(distinct)
}

impl From<Concordance<Frequency>> for FrequencyList {
    fn from(counts: Concordance<Frequency>) -> Self {
        let total = counts.total();
        let pairs = counts.into_entries().map(|it| (it.word, it.value.count));
        Self {
            counts: pairs.collect(),
            total,
        }
    }
}

/// How much of each of the `references` is compared with.
pub fn portions(
    references: &[PathBuf],
    texts: &[PathBuf],
    selection: &Selection,
) -> Result<Vec<Portion>> {
    let shared = files::among_texts(references, texts);
    let conditions = || selection.tests.iter().map(|test| &test.condition);
    let has_choice = conditions().any(|condition| !condition.is_exclusion);
    if !has_choice
        && let Some(file) = shared.iter().flatten().next()
        && let Some(exclusion) = conditions().next()
    {
        return refuse(undivided_file(file, exclusion, references.len() > 1));
    }
    let portion = |text: Option<&Path>| match text.map(Name::of) {
        Some(name_in_texts) if has_choice => Portion::Rest { name_in_texts },
        _ => Portion::Whole,
    };
    Ok(shared.into_iter().map(portion).collect())
}

/// The message for a `file` that is on both sides, where all conditions are exclusions.
fn undivided_file(file: &Path, exclusion: &Condition, has_other_references: bool) -> String {
    let choice = shell_word(&exclusion.written.replacen("!=", "=", 1));
    let mut message = format!(
        "--against has {} too, and != leaves text out on both sides; \
         choose what to study with =, as in --where {choice}",
        Name::of(file)
    );
    if has_other_references && let Some(name) = file.file_name() {
        let choice = shell_word(&format!("file={}", name.to_string_lossy()));
        message += &format!(", or for all of that file --where {choice}");
    }
    message
}
