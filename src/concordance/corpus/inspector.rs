//! Looks over each passage for signs that its file is not what the flags take it for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};

use super::cleaning::has_gutenberg_marker;
use super::options::ReadingOptions;
use super::passage::Passage;
use crate::concordance::text::headwords::{Layer, Layers};
use crate::concordance::text::lemma_list::several_lemmas;
use crate::concordance::text::{segmentation, tagged};
use crate::input::excerpt;
use crate::name::Name;
use crate::output::{hint, warn};
use crate::warning::Warning;

const NO_TAGS: &str = "found no tags; --tagged reads them in a text of word_TAG";
const LEMMAS_HINT: &str = "for a list of them, add --lemmas";

pub struct Inspector {
    options: ReadingOptions,
    /// The lemmas or tags that the run needs, if no word of the current file has had any. It is
    /// `None` until the file has given a passage.
    lacking_in_file: Option<Layers>,
    /// The same for all the files so far.
    lacking_in_all: Layers,
    /// Tells other threads once that is nothing.
    has_layers: Arc<AtomicBool>,
    /// The first file that lacked a layer, and what it lacked. That is a warning once another file
    /// has had the layer, and an error if none has.
    unreported: Option<(Name, Layers)>,
}

impl Inspector {
    pub fn new(options: ReadingOptions, has_layers: Arc<AtomicBool>) -> Self {
        Self {
            options,
            lacking_in_file: None,
            lacking_in_all: options.needs,
            has_layers,
            unreported: None,
        }
    }

    pub fn inspect(&mut self, passage: &Passage, file: &Name) {
        let is_cut_into_words = passage.is_annotated() || self.options.language().splits_runs;
        if !is_cut_into_words && segmentation::is_needed_by(passage.text()) {
            warn(segmentation::warning(file.into()));
        }
        let is_start_of_file = self.lacking_in_file.is_none();
        // Text that is read with `--tagged` is annotated too.
        if is_start_of_file && !passage.is_annotated() {
            self.suggest_flags(passage.text(), file);
        }
        self.look_for_layers(passage);
        if self.options.is_tagged
            && let Some(word) = passage.tokens().first_untagged()
        {
            let word = excerpt(word);
            let problem = format!("found a word without a tag, {word}, and kept it whole");
            warn(Warning::at(file, problem).once_for("untagged word"));
        }
        if self.options.headwords.layer == Layer::Lemma
            && let Some(token) = passage.tokens().first_with_several_lemmas()
        {
            let first = token.lemmas().next().unwrap_or_default();
            let problem = several_lemmas(token.form, first);
            warn(Warning::at(file, problem).once_for("several lemmas"));
        }
    }

    pub fn end_file(&mut self, file: &Name) {
        let lacking = self.lacking_in_file.take().unwrap_or_default();
        if lacking != Layers::NONE {
            self.unreported.get_or_insert((file.clone(), lacking));
            self.warn_if_files_differ();
        }
    }

    /// Fails if the run needs a layer that no file has had.
    pub fn finish(&mut self) -> Result<()> {
        match self.unreported.take() {
            Some((file, _)) if self.lacking_in_all.tags => bail!("{file}: {NO_TAGS}"),
            Some((file, _)) => bail!("{file}: found no lemmas; {LEMMAS_HINT}"),
            None => Ok(()),
        }
    }

    /// Names any flag that a file with this `start` seems to need.
    fn suggest_flags(&self, start: &str, file: &Name) {
        let suggest = |advice: &str| hint(Warning::at(file, advice).once_for(advice));
        if !self.options.cleans && has_gutenberg_marker(start) {
            suggest(
                "Project Gutenberg's header and licence count as text; to drop them, add --clean",
            );
        }
        if tagged::is_plainly_tagged(start) {
            suggest("the tags of word_TAG count as words; to read them as tags, add --tagged");
        }
    }

    fn look_for_layers(&mut self, passage: &Passage) {
        let mut lacking = self.lacking_in_file.unwrap_or(self.options.needs);
        let mut annotations = passage.tokens().annotations();
        while lacking != Layers::NONE
            && let Some(annotation) = annotations.next()
        {
            let found = Layers::in_annotation(annotation);
            lacking = lacking.without(found);
            self.lacking_in_all = self.lacking_in_all.without(found);
        }
        self.lacking_in_file = Some(lacking);
        let has_layers = self.lacking_in_all == Layers::NONE;
        self.has_layers.store(has_layers, Ordering::Relaxed);
        self.warn_if_files_differ();
    }

    fn warn_if_files_differ(&mut self) {
        if self.lacking_in_all == Layers::NONE
            && let Some((file, lacking)) = self.unreported.take()
        {
            let problem = match lacking.tags {
                true => NO_TAGS.into(),
                false => format!("found no lemmas, so each word is its own; {LEMMAS_HINT}"),
            };
            warn(Warning::at(&file, problem).once_for("missing layer"));
        }
    }
}
