//! Gathers everything that a run reads: its texts, any reference texts, and any lists of words.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::corpus::groups::GroupNames;
use super::corpus::options::{Completeness, ReadingOptions};
use super::corpus::selection::Selection;
use super::corpus::{Corpus, Portion};
use super::files;
use super::settings::Settings;
use super::tables::TableRule;
use super::text::frequency_list::FrequencyList;
use super::text::lexicon::Layers;
use super::text::stop_words::StopWords;
use super::word_lists::WordLists;
use crate::input::Charset;
use crate::input::content::{self, Request};
use crate::input::fields::FieldFinder;
use crate::input::kind::{FileType, Kind};
use crate::name::Name;
use crate::output::{complain, progress};

/// The files of a run, with each folder replaced by what is in it.
pub struct FileLists {
    texts: Vec<PathBuf>,
    references: Vec<PathBuf>,
    table_rule: TableRule,
    /// What any of the files has, by its format or by a flag.
    layers: Layers,
    is_mixed: bool,
}

impl FileLists {
    pub fn find(settings: &Settings) -> Result<Self> {
        let Settings { out, charset, .. } = settings;
        let texts = files::list(&settings.inputs, out, *charset)?;
        let references = files::list(settings.reference.as_slice(), out, *charset)?;
        let mut all = texts.iter().chain(&references);
        let table_rule = TableRule::new(settings.text_field.as_deref(), all.clone())?;

        let is_annotated = all.any(|path| is_annotated_file(path));
        if is_annotated && settings.has_labels {
            complain("warning: --labels finds none in .conllu or .vrt; try --cite sent_id");
        }
        let layers = Layers {
            lemmas: is_annotated || settings.lemma_list.is_some(),
            tags: is_annotated || settings.is_tagged,
        };
        let has_plain_text =
            !settings.is_tagged && !texts.iter().all(|path| is_annotated_file(path));
        Ok(Self {
            is_mixed: is_annotated && has_plain_text,
            texts,
            references,
            table_rule,
            layers,
        })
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

pub struct Sources {
    pub corpus: Corpus,
    /// The names of the files of `corpus`, indexed by file number.
    pub file_names: Vec<Name>,
    pub reference: Reference,
    pub stop_words: StopWords,
}

/// What the corpus is compared with.
pub enum Reference {
    /// The texts of `--against`. Without that flag there are no files.
    Texts(Box<Corpus>),
    Counts(FrequencyList),
}

impl Sources {
    /// Reads the lists of words and starts the progress bar. The texts are not read yet.
    pub fn open(files: FileLists, settings: &Settings, query_needs: Layers) -> Result<Self> {
        let FileLists {
            texts,
            references,
            table_rule,
            layers,
            ..
        } = files;
        let text_portions = vec![Portion::Selected; texts.len()];
        let reference_portions = reference_portions(&references, &texts, &settings.selection);

        let charset = settings
            .charset
            .shared_by(texts.len() + references.len() + WordLists::count(settings));
        let lists = WordLists::read(settings, layers, charset)?;
        let mut needs = Layers::of(settings.layer).union(query_needs);
        needs.lemmas &= lists.lexicon.lemma_list.is_none();
        let options = ReadingOptions {
            lexicon: lists.lexicon,
            needs,
            has_labels: settings.has_labels,
            is_tagged: settings.is_tagged,
            cleans: settings.cleans,
            within: settings.within,
            completeness: Completeness::AllWords,
        };

        progress::start_reading(&[texts.as_slice(), &references].concat());
        let reader = Reader {
            table_rule,
            charset,
            options,
        };
        let reference = match lists.reference_counts {
            Some(list) => Reference::Counts(list),
            None => {
                let selection = settings.selection.conditions_only();
                let corpus = reader.corpus(references, reference_portions, selection);
                Reference::Texts(corpus.into())
            }
        };
        Ok(Self {
            file_names: texts.iter().map(|path| Name::of(path)).collect(),
            corpus: reader.corpus(texts, text_portions, settings.selection.clone()),
            reference,
            stop_words: lists.stop_words,
        })
    }
}

/// How much of each of the `references` is compared with.
fn reference_portions(
    references: &[PathBuf],
    texts: &[PathBuf],
    selection: &Selection,
) -> Vec<Portion> {
    let shared = files::among_texts(references, texts);
    if selection.conditions.is_empty() {
        files::warn_of_shared_files(shared.into_iter().flatten());
        return vec![Portion::Whole; references.len()];
    }
    let portion = |text: Option<&Path>| match text.map(Name::of) {
        Some(name_in_texts) => Portion::LeftOut { name_in_texts },
        None => Portion::Whole,
    };
    shared.into_iter().map(portion).collect()
}

/// How the texts and the references alike are read.
struct Reader {
    table_rule: TableRule,
    charset: Charset,
    options: ReadingOptions,
}

impl Reader {
    /// There is one of the `portions` for each of the `files`.
    fn corpus(&self, files: Vec<PathBuf>, portions: Vec<Portion>, selection: Selection) -> Corpus {
        let table_rule = self.table_rule.clone();
        let finder = selection.finder.clone();
        let request = move |(path, portion): (PathBuf, Portion)| Request {
            text_field: table_rule.text_field_of(&path),
            finder: match portion {
                Portion::Selected | Portion::LeftOut { .. } => finder.clone(),
                Portion::Whole => FieldFinder::default(),
            },
            path,
        };
        let requests = files.into_iter().zip(portions.clone()).map(request);
        Corpus {
            files: Box::new(content::open_all(requests, self.charset).zip(portions)),
            kept_passages: Vec::new(),
            options: self.options,
            selection,
            groups: GroupNames::default(),
        }
    }
}
