//! Looks over each passage for signs that its file is not what the flags take it for.

use super::options::ReadingOptions;
use super::passage::Passage;
use crate::concordance::text::headwords::{Layer, Layers};
use crate::concordance::text::lemma_list::several_lemmas;
use crate::concordance::text::segmentation;
use crate::input::excerpt;
use crate::name::Name;
use crate::output::warn;
use crate::warning::Warning;

pub struct Inspector {
    options: ReadingOptions,
    /// What the run needs and no word of the current file has had. It is `None` until the file has
    /// given a passage.
    lacking: Option<Layers>,
    /// Whether a file has had a warning about its lemmas or tags. One is enough for a corpus.
    has_warned: bool,
}

impl Inspector {
    pub fn new(options: ReadingOptions) -> Self {
        Self {
            options,
            lacking: None,
            has_warned: false,
        }
    }

    pub fn inspect(&mut self, passage: &Passage, file: &Name) {
        let is_cut_into_words = passage.is_annotated() || self.options.language().splits_runs;
        if !is_cut_into_words && segmentation::is_needed_by(passage.text()) {
            warn(segmentation::warning(file.into()));
        }
        if self.has_warned {
            return;
        }
        let mut lacking = self.lacking.unwrap_or(self.options.needs);
        let mut annotations = passage.tokens().annotations();
        while lacking != Layers::NONE
            && let Some(annotation) = annotations.next()
        {
            lacking = lacking.without(Layers::in_annotation(annotation));
        }
        self.lacking = Some(lacking);

        if self.options.is_tagged
            && let Some(word) = passage.tokens().first_untagged()
        {
            let word = excerpt(word);
            self.warn(
                file,
                &format!("found a word without a tag, {word}, and kept it whole"),
            );
        }
        if self.options.headwords.layer == Layer::Lemma
            && let Some(token) = passage.tokens().first_with_several_lemmas()
        {
            let first = token.lemmas().next().unwrap_or_default();
            self.warn(file, &several_lemmas(token.form, first));
        }
    }

    pub fn end_file(&mut self, file: &Name) {
        let lacking = self.lacking.take().unwrap_or_default();
        if lacking.tags {
            self.warn(
                file,
                "found no tags; --tagged reads them in a text of word_TAG",
            );
        } else if lacking.lemmas {
            self.warn(
                file,
                "found no lemmas, so each word is its own; for a list of them, add --lemmas",
            );
        }
    }

    fn warn(&mut self, file: &Name, problem: &str) {
        if !self.has_warned {
            self.has_warned = true;
            warn(Warning::at(file, problem));
        }
    }
}
