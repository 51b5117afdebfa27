//! Says what a run reads, and how.

use std::path::PathBuf;

use crate::concordance::corpus::options::Within;
use crate::concordance::corpus::selection::Selection;
use crate::concordance::text::headwords::Layer;
use crate::concordance::text::language::Language;
use crate::input::Charset;
use crate::input::records::columns::Columns;

pub struct SourceOptions {
    /// Files or folders.
    pub inputs: Vec<PathBuf>,
    /// The file or folder of `--against`.
    pub reference: Option<PathBuf>,
    /// Whether each group has a list of its own.
    pub is_by_group: bool,
    /// The frequency list of `--against-counts`.
    pub reference_counts: Option<PathBuf>,
    pub stop_words: Option<PathBuf>,
    pub lemma_list: Option<PathBuf>,
    pub charset: Charset,
    pub language: Language,
    pub layer: Layer,
    /// The words in an entry of a list.
    pub gram_length: usize,
    /// The fields of a table that have its text, once each.
    pub text_fields: Vec<String>,
    /// Those of vertical text.
    pub columns: Option<Columns>,
    /// Whether each line starts with a label.
    pub has_labels: bool,
    pub is_tagged: bool,
    pub cleans: bool,
    pub within: Option<Within>,
    pub selection: Selection,
    /// Where the results go, which must not be read. `-` is standard output.
    pub out: PathBuf,
}
