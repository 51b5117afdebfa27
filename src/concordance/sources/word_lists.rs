//! Reads the lists of words that flags name: stop words, lemmas and a reference's frequencies.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::frequency_list::{EntryRules, FrequencyList};
use super::options::SourceOptions;
use super::reference::{Reference, ReferenceKind};
use super::{built_in_stop_words, files, lemma_file, stop_word_file};
use crate::concordance::text::headwords::{Headwords, Layer, Layers};
use crate::concordance::text::lemma_list::LemmaList;
use crate::concordance::text::stop_words::StopWords;
use crate::input::{self, Input, documents};
use crate::name::{Name, is_standard_stream};
use crate::output::warn;
use crate::warning::Warning;

pub struct WordLists {
    pub stop_words: StopWords,
    /// It holds any list of lemmas.
    pub headwords: Headwords,
    pub reference: Option<Reference>,
}

impl WordLists {
    /// `layers` are those of the texts that the lists are for.
    pub fn read(options: &SourceOptions, layers: Layers) -> Result<Self> {
        let open = |path: &Option<PathBuf>| {
            let input = path.as_ref().map(|it| open_list(it, options));
            input.transpose()
        };
        let stop_words = match &options.stop_words {
            Some(path) => read_stop_words(path, options, layers.tags)?,
            None => StopWords::default(),
        };
        let lemma_list = match open(&options.lemma_list)? {
            Some(input) => Some(read_lemma_list(input, options)?),
            None => None,
        };
        let headwords = Headwords {
            language: options.language,
            layer: options.layer,
            lemma_list,
        };
        let rules = EntryRules {
            headwords,
            has_tokens: layers.tags,
            gram_length: options.gram_length,
        };
        let reference = match open(&options.reference_counts)? {
            Some(input) => Some(Reference {
                name: input.name().clone(),
                kind: ReferenceKind::List,
                counts: FrequencyList::read(input, rules)?,
            }),
            None => None,
        };
        Ok(Self {
            stop_words,
            headwords,
            reference,
        })
    }
}

fn open_list(path: &Path, options: &SourceOptions) -> Result<Input> {
    input::refuse_output(path, files::destination(&options.out).as_ref())?;
    documents::open(path, options.charset)
}

/// Reads the file at `path`, or if there is none, takes `path` for the name of a language.
fn read_stop_words(path: &Path, options: &SourceOptions, has_tokens: bool) -> Result<StopWords> {
    let language = options.language;
    let is_file = is_standard_stream(path) || (path.exists() && !path.is_dir());
    // A French text may well be called `fr`, and as its own stop words would leave nothing.
    let is_text = options.inputs.iter().any(|input| input == path);
    match path.to_str().and_then(built_in_stop_words::find) {
        Some(list) if !is_file || is_text => {
            Ok(stop_word_file::from_entries(list, language, has_tokens))
        }
        None if !is_file => {
            let name = Name::of(path);
            let codes = stop_words::available_languages().join(", ");
            bail!("{name}: cannot read: found no such file, expected a file or one of {codes}")
        }
        _ => stop_word_file::read(open_list(path, options)?, language, has_tokens),
    }
}

/// The list is never freed, so that every thread can hold a copy of the [`Headwords`].
fn read_lemma_list(input: Input, options: &SourceOptions) -> Result<&'static LemmaList> {
    let name = input.name().clone();
    let list = lemma_file::read(input, options.language)?;
    if options.layer == Layer::Lemma
        && let Some(problem) = list.ambiguity()
    {
        warn(Warning::at(&name, problem));
    }
    Ok(Box::leak(Box::new(list)))
}
