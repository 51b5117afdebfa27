//! Says which column of vertical text has the word, which its tag and which its lemma.
//!
//! Makers order them as they like, and few files say how. So where the order is only assumed, the
//! first words are looked at before anything is made to depend on it.

use std::str::FromStr;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::sentences::sort_cells;
use crate::input::annotation::SET_MARK;

/// The columns that are read, each into the slot of its index here.
const SLOTS: [&str; 4] = ["word", "tag", "lemma", "lempos"];
const WORD_SLOT: Option<usize> = Some(0);

/// An assumed order is judged by this many words, which are fewer than fill a passage.
const SAMPLE_SIZE: usize = 200;

/// In any language, one of this many words can be expected to be its own lemma.
const WORDS_PER_OWN_LEMMA: usize = 20;

/// The slot of each column. One of them is that of the word.
#[derive(Clone)]
pub struct Columns(Vec<Option<usize>>);

/// What is known of the columns before a file is read.
#[derive(Clone)]
pub enum ColumnOrder {
    /// By the user, whatever the file declares.
    Given(Columns),
    /// That of TreeTagger, unless the file declares another.
    Assumed {
        /// Whether the run asks for lemmas or tags.
        is_relied_on: bool,
    },
}

impl Columns {
    pub fn of_tree_tagger() -> Self {
        Self(["word", "tag", "lemma"].map(slot_of).into())
    }

    /// The columns that a comment such as `#vrt positional-attributes: word lemma pos` names.
    pub fn declared_by(comment: &str) -> Option<Self> {
        let (_, names) = comment.split_once("positional-attributes:")?;
        // A slash after a name says that its values are sets.
        let names = names.split_whitespace().map(|it| it.trim_end_matches('/'));
        let mut slots = Vec::new();
        for slot in names.map(slot_of) {
            slots.push(slot.filter(|_| !slots.contains(&slot)));
        }
        slots.contains(&WORD_SLOT).then_some(Self(slots))
    }

    /// The word, tag, lemma and lempos of a line. Each that it lacks is empty.
    #[inline]
    pub fn cells<'a>(&self, line: &'a str) -> [&'a str; SLOTS.len()] {
        let (cells, _) = sort_cells(line, &self.0);
        cells
    }
}

fn slot_of(name: &str) -> Option<usize> {
    let is_pos = name.eq_ignore_ascii_case("pos");
    let name = if is_pos { "tag" } else { name };
    SLOTS.iter().position(|it| it.eq_ignore_ascii_case(name))
}

impl FromStr for Columns {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let slot = |name| match name {
            "_" => Ok(None),
            _ => slot_of(name)
                .map(Some)
                .ok_or("expected word, lemma, tag, lempos or _, with commas between"),
        };
        let slots: Vec<_> = text.split(',').map(str::trim).map(slot).try_collect()?;
        if !slots.contains(&WORD_SLOT) || !slots.iter().flatten().all_unique() {
            return Err("expected word among them, and no name twice");
        }
        Ok(Self(slots))
    }
}

/// Evidence on whether an assumed order is right.
#[derive(Default)]
pub struct Sample {
    words: usize,
    with_lemma: usize,
    /// The words that are the same as their supposed lemma, and as their supposed tag.
    own_lemmas: usize,
    own_tags: usize,
}

impl Sample {
    pub fn add(&mut self, word: &str, tag: &str, lemma: &str) {
        // Numbers count, since the first column may only number the tokens.
        if word.contains(char::is_alphanumeric) {
            let word = word.to_lowercase();
            self.words += 1;
            self.with_lemma += usize::from(!lemma.is_empty());
            self.own_lemmas += usize::from(lemma.to_lowercase().split(SET_MARK).contains(&&*word));
            // Case counts here, because `TO` is the tag of `to`.
            self.own_tags += usize::from(tag == word);
        }
    }

    pub fn is_full(&self) -> bool {
        self.words >= SAMPLE_SIZE
    }

    pub fn judge(&self) -> Result<()> {
        let expected_own_lemmas = self.with_lemma / WORDS_PER_OWN_LEMMA;
        let expected_own_tags = self.words / WORDS_PER_OWN_LEMMA;
        ensure!(
            self.own_lemmas >= expected_own_lemmas
                && self.own_tags <= self.own_lemmas.max(expected_own_tags),
            "found columns that do not look like a word, its tag and its lemma; \
             give their order, as in --columns word,lemma,tag"
        );
        Ok(())
    }
}
