//! Gathers everything that a run reads: its texts, any reference texts, and any stop words.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::corpus::groups::GroupNames;
use super::corpus::options::ReadingOptions;
use super::corpus::selection::Selection;
use super::corpus::{Corpus, Share};
use super::files;
use super::settings::{Settings, warn_of_unsegmented_text};
use super::tables::Tables;
use super::text::stop_words::StopWords;
use crate::input::content::{self, Request};
use crate::input::fields::FieldFinder;
use crate::input::{self, Charset, documents};
use crate::name::Name;
use crate::output::{complain, progress};

pub struct Sources {
    pub corpus: Corpus,
    /// The names of the files of `corpus`, indexed by file number.
    pub file_names: Vec<Name>,
    /// The texts of `--against`. Without that flag it has no files.
    pub reference: Corpus,
    pub stop_words: StopWords,
}

impl Sources {
    /// Finds the files, reads the stop words and starts the progress bar. The texts are not read
    /// yet.
    pub fn open(settings: &Settings) -> Result<Self> {
        let Settings { out, charset, .. } = settings;
        let texts = files::list(&settings.inputs, out, *charset)?;
        let references = files::list(settings.reference.as_slice(), out, *charset)?;
        let all_files = texts.iter().chain(&references);
        let tables = Tables::new(settings.text_field.as_deref(), all_files)?;
        let text_shares = vec![Share::Selected; texts.len()];
        let reference_shares = reference_shares(&references, &texts, &settings.selection);

        let stop_word_files = usize::from(settings.stop_words.is_some());
        let charset = charset.shared_by(texts.len() + references.len() + stop_word_files);
        let stop_words = match &settings.stop_words {
            Some(path) => read_stop_words(path, charset, settings)?,
            None => StopWords::default(),
        };

        progress::start_reading(&[texts.as_slice(), &references].concat());
        Ok(Self {
            file_names: texts.iter().map(|path| Name::of(path)).collect(),
            corpus: corpus_of(texts, text_shares, &tables, charset, settings),
            reference: Corpus {
                selection: settings.selection.conditions_only(),
                ..corpus_of(references, reference_shares, &tables, charset, settings)
            },
            stop_words,
        })
    }
}

/// How much of each of the `references` is compared with.
fn reference_shares(
    references: &[PathBuf],
    texts: &[PathBuf],
    selection: &Selection,
) -> Vec<Share> {
    let shared = files::among_texts(references, texts);
    if selection.conditions.is_empty() {
        files::warn_of_shared_files(shared.into_iter().flatten());
        return vec![Share::Whole; references.len()];
    }
    let share = |text: Option<&Path>| match text.map(Name::of) {
        Some(name_in_texts) => Share::LeftOut { name_in_texts },
        None => Share::Whole,
    };
    shared.into_iter().map(share).collect()
}

fn corpus_of(
    files: Vec<PathBuf>,
    shares: Vec<Share>,
    tables: &Tables,
    charset: Charset,
    settings: &Settings,
) -> Corpus {
    let tables = tables.clone();
    let finder = settings.selection.finder.clone();
    let request = move |(path, share): (PathBuf, Share)| Request {
        text_field: tables.text_field_of(&path),
        finder: match share {
            Share::Selected | Share::LeftOut { .. } => finder.clone(),
            Share::Whole => FieldFinder::default(),
        },
        path,
    };
    let requests = files.into_iter().zip(shares.clone()).map(request);
    Corpus {
        files: Box::new(content::open_all(requests, charset).zip(shares)),
        selection: settings.selection.clone(),
        options: ReadingOptions {
            language: settings.language,
            has_labels: settings.has_labels,
            on_unsegmented_text: |file| warn_of_unsegmented_text(file),
        },
        groups: GroupNames::default(),
    }
}

fn read_stop_words(path: &Path, charset: Charset, settings: &Settings) -> Result<StopWords> {
    input::refuse_output(path, files::destination(&settings.out).as_ref())?;
    let input = documents::open(path, charset)?;
    let (stop_words, warning) = StopWords::read(input, settings.language)?;
    if let Some(warning) = warning {
        complain(warning);
    }
    Ok(stop_words)
}
