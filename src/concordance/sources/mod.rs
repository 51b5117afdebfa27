//! Gathers everything that a run reads: its texts, any reference texts, and any lists of words.

mod built_in_stop_words;
pub mod common_folder;
mod files;
pub mod frequency_list;
mod lemma_file;
pub mod options;
pub mod reference;
mod stop_word_file;
mod tables;
mod word_lists;

use std::path::{Path, PathBuf};

use anyhow::Result;

use self::options::SourceOptions;
use self::reference::{Reference, ReferenceKind};
use self::tables::TableRule;
use self::word_lists::WordLists;
use super::corpus::Corpus;
use super::corpus::options::{Completeness, ReadingOptions};
use super::corpus::selection::Selection;
use super::corpus::where_filter::Portion;
use super::text::headwords::Layers;
use super::text::stop_words::StopWords;
use crate::cli::refuse_any;
use crate::input::Charset;
use crate::input::content::{self, Request};
use crate::input::kind::{AnnotatedFormat, FileType, Kind};
use crate::input::records::columns::ColumnOrder;
use crate::output::{progress, warn};
use crate::warning::Warning;

const NO_LABELS: &str = "--labels finds none in .conllu or .vrt; try --cite sent_id";

/// The files of a run, with each folder replaced by what is in it.
pub struct FileLists {
    texts: Vec<PathBuf>,
    references: Vec<PathBuf>,
    /// Whether each group is compared with the others. The `references` then leave out the texts,
    /// so that they are read only once.
    compares_groups: bool,
    table_rule: TableRule,
    /// What any of the files has, by its format or by a flag.
    layers: Layers,
    is_mixed: bool,
}

impl FileLists {
    pub fn find(options: &SourceOptions) -> Result<Self> {
        let SourceOptions { out, charset, .. } = options;
        let texts = files::list(&options.inputs, out, *charset)?;
        let references = files::list(options.reference.as_slice(), out, *charset)?;
        let may_compare_groups = options.is_by_group && options.reference.is_some();
        let other_references = may_compare_groups
            .then(|| files::besides_all_texts(&references, &texts))
            .flatten();
        let compares_groups = other_references.is_some();
        let references = match other_references {
            Some(others) => others,
            // Conditions may divide a file between the two sides.
            None if !options.selection.tests.is_empty() => references,
            None => files::without_texts(references, &texts),
        };
        let all = texts.iter().chain(&references);
        let table_rule = TableRule::new(&options.text_fields, all.clone())?;

        let is_annotated = all.clone().any(|path| is_annotated_file(path));
        let is_all_annotated = all.clone().all(|path| is_annotated_file(path));
        let has_records =
            |path: &PathBuf| is_annotated_file(path) || !table_rule.text_fields_of(path).is_empty();
        refuse_any([
            (
                options.selection.headings.is_some() && texts.iter().all(has_records),
                "--sections divides running text; give --by a field of the table, .conllu or .vrt",
            ),
            (
                options.columns.is_some() && !all.clone().any(|path| is_vertical_file(path)),
                "--columns is for vertical text, and no file is named .vrt or .vert",
            ),
            (options.has_labels && is_all_annotated, NO_LABELS),
            (
                options.is_tagged && is_all_annotated,
                "--tagged is for a text of word_TAG; .conllu and .vrt are read without it",
            ),
            (
                options.cleans && is_all_annotated,
                "--clean is for books, and changes nothing in .conllu or .vrt",
            ),
        ])?;
        if is_annotated && options.has_labels {
            warn(Warning::new(NO_LABELS));
        }
        let layers = Layers {
            lemmas: is_annotated || options.lemma_list.is_some(),
            tags: is_annotated || options.is_tagged,
        };
        let has_plain_text =
            !options.is_tagged && !texts.iter().all(|path| is_annotated_file(path));
        Ok(Self {
            is_mixed: is_annotated && has_plain_text,
            texts,
            references,
            compares_groups,
            table_rule,
            layers,
        })
    }

    /// Indexed by file number.
    pub fn texts(&self) -> &[PathBuf] {
        &self.texts
    }

    /// Whether any text is a reference too.
    pub fn share_a_file(&self) -> bool {
        let shared = files::among_texts(&self.references, &self.texts);
        shared.iter().any(Option::is_some)
    }

    pub fn compares_groups(&self) -> bool {
        self.compares_groups
    }

    pub fn layers(&self) -> Layers {
        self.layers
    }

    /// Whether some of the texts are annotated and others are plain.
    pub fn is_mixed(&self) -> bool {
        self.is_mixed
    }
}

fn is_annotated_file(path: &Path) -> bool {
    matches!(FileType::of(path).kind, Kind::Annotated(_))
}

fn is_vertical_file(path: &Path) -> bool {
    let kind = FileType::of(path).kind;
    matches!(kind, Kind::Annotated(AnnotatedFormat::Vertical))
}

pub struct Sources {
    pub corpus: Corpus,
    /// There is one if keywords are asked for.
    pub reference: Option<Reference>,
    pub stop_words: StopWords,
    /// What a query may ask of these files.
    pub layers: Layers,
}

impl Sources {
    /// Reads the lists of words, starts the progress bar and counts any reference. The texts are
    /// read later, so what is then said of `--where` is true of both sides.
    pub fn open(files: FileLists, options: &SourceOptions, query_needs: Layers) -> Result<Self> {
        let FileLists {
            texts,
            references,
            compares_groups,
            table_rule,
            layers,
            ..
        } = files;
        let text_portions = vec![Portion::Chosen; texts.len()];
        let reference_portions = reference::portions(&references, &texts, &options.selection)?;

        let lists = WordLists::read(options, layers)?;
        let mut needs = Layers::of(options.layer).union(query_needs);
        let is_relied_on = needs != Layers::NONE;
        let column_order = match options.columns.clone() {
            Some(columns) => ColumnOrder::Given(columns),
            None => ColumnOrder::Assumed { is_relied_on },
        };
        needs.lemmas &= lists.headwords.lemma_list.is_none();
        let reading = ReadingOptions {
            headwords: lists.headwords,
            needs,
            has_labels: options.has_labels,
            is_tagged: options.is_tagged,
            cleans: options.cleans,
            within: options.within,
            completeness: Completeness::AllWords,
        };

        progress::start_reading(&[texts.as_slice(), &references].concat());
        let reader = Reader {
            table_rule,
            column_order,
            charset: options.charset,
            options: reading,
            has_references: !references.is_empty(),
        };
        let reference = match &options.reference {
            Some(path) => {
                let selection = options.selection.conditions_only();
                let corpus = reader.corpus(references, reference_portions, selection);
                let kind = match compares_groups {
                    true => ReferenceKind::OtherGroups,
                    false => ReferenceKind::Text,
                };
                Some(reference::count(corpus, path, kind, options.gram_length)?)
            }
            None => lists.reference,
        };
        Ok(Self {
            corpus: reader.corpus(texts, text_portions, options.selection.clone()),
            reference,
            stop_words: lists.stop_words,
            layers,
        })
    }
}

/// How the texts and the references alike are read.
struct Reader {
    table_rule: TableRule,
    column_order: ColumnOrder,
    charset: Charset,
    options: ReadingOptions,
    has_references: bool,
}

impl Reader {
    /// There is one of the `portions` for each of the `files`.
    fn corpus(&self, files: Vec<PathBuf>, portions: Vec<Portion>, selection: Selection) -> Corpus {
        let table_rule = self.table_rule.clone();
        let column_order = self.column_order.clone();
        let wanted_in_reference = selection.wanted_in_comparison(true);
        let wanted = if self.has_references {
            selection.wanted_in_comparison(false)
        } else {
            selection.wanted.clone()
        };
        let request = move |(path, portion): (PathBuf, Portion)| Request {
            text_fields: table_rule.text_fields_of(&path).into(),
            column_order: column_order.clone(),
            wanted: match portion {
                Portion::Chosen | Portion::Rest { .. } => wanted.clone(),
                Portion::Whole => wanted_in_reference.clone(),
            },
            path,
        };
        let requests = files.into_iter().zip(portions.clone()).map(request);
        let files = content::open_all(requests, self.charset).zip(portions);
        Corpus::new(Box::new(files), self.options, selection)
    }
}
