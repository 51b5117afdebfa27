//! A corpus is all the files to be studied, read as one stream of passages.
//!
//! A file arrives in chunks that cut no word. Each chunk has its labels stripped, if lines have
//! any, and becomes a [`Passage`] once enough text of its neighbours has been added to it.

pub mod labels;
pub mod overlap;
pub mod passage;
pub mod place;

use anyhow::Result;

use self::labels::LabelStripper;
use self::overlap::{Overlap, Overlapper};
use self::passage::Passage;
use self::place::Place;
use super::text::language::Language;
use super::text::segmentation;
use crate::input::{Chunk, Input};
use crate::name::Name;
use crate::parallel;

/// The files to read, and how to find their words.
pub struct Corpus {
    /// The files, which are opened one at a time as they are needed.
    pub inputs: Box<dyn Iterator<Item = Result<Input>> + Send>,
    pub language: Language,
    /// Whether the first field of each line is a label and not part of the text.
    pub has_labels: bool,
    /// Called with a file's name whenever a chunk of it is in a script without spaces, such as
    /// Chinese, that `language` does not cut into words.
    pub on_unsegmented_text: fn(&Name),
}

impl Corpus {
    /// Reads the corpus on all threads, and returns one accumulator for each thread.
    ///
    /// Each thread starts with `new()`, and calls `add` on the passages that it takes. Every
    /// passage goes to exactly one thread, and it is not fixed to which.
    pub fn fold_per_thread<T: Send>(
        self,
        overlap: Overlap,
        new: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &Passage) + Sync,
    ) -> Result<Vec<T>> {
        parallel::fold(self.passages(overlap), new, |accumulator, passage| {
            add(accumulator, &passage)
        })
    }

    /// The passages in text order. No passage overlaps from one file into the next.
    pub fn passages(self, overlap: Overlap) -> impl Iterator<Item = Result<Passage>> + Send {
        Passages {
            corpus: self,
            overlap,
            file: None,
            files_opened: 0,
            bytes_read: 0,
        }
    }
}

/// The iterator behind [`Corpus::passages`].
struct Passages {
    corpus: Corpus,
    overlap: Overlap,
    /// The file that is being read.
    file: Option<OpenFile>,
    files_opened: usize,
    /// The bytes of text so far in all files, without labels.
    bytes_read: u64,
}

struct OpenFile {
    number: usize,
    chunks: Input,
    label_stripper: Option<LabelStripper>,
    overlapper: Overlapper,
}

impl Iterator for Passages {
    type Item = Result<Passage>;

    fn next(&mut self) -> Option<Result<Passage>> {
        self.try_next().transpose()
    }
}

impl Passages {
    fn try_next(&mut self) -> Result<Option<Passage>> {
        loop {
            if let Some(passage) = self.next_in_file()? {
                return Ok(Some(passage));
            }
            let Some(input) = self.corpus.inputs.next() else {
                return Ok(None);
            };
            self.start_file(input?);
        }
    }

    fn start_file(&mut self, input: Input) {
        let language = self.corpus.language;
        self.file = Some(OpenFile {
            number: self.files_opened,
            chunks: input.cut_between(language.chunk_unit()),
            label_stripper: self.corpus.has_labels.then(LabelStripper::default),
            overlapper: Overlapper::new(self.overlap, language),
        });
        self.files_opened += 1;
    }

    /// Reads chunks of the open file until a passage is complete, or the file has no more.
    fn next_in_file(&mut self) -> Result<Option<Passage>> {
        let Some(file) = &mut self.file else {
            return Ok(None);
        };
        loop {
            if let Some(passage) = file.overlapper.pop_complete() {
                return Ok(Some(passage));
            }
            let Some(chunk) = file.chunks.next().transpose()? else {
                return Ok(file.overlapper.pop_at_end_of_file());
            };
            if !self.corpus.language.splits_runs && segmentation::is_needed_by(&chunk.text) {
                (self.corpus.on_unsegmented_text)(&chunk.file);
            }
            let passage = file.passage_without_overlap(chunk, self.bytes_read)?;
            self.bytes_read += passage.text.len() as u64;
            file.overlapper.push(passage);
        }
    }
}

impl OpenFile {
    fn passage_without_overlap(&mut self, mut chunk: Chunk, bytes_before: u64) -> Result<Passage> {
        let labels = match &mut self.label_stripper {
            Some(stripper) => stripper.strip(&mut chunk)?,
            None => Vec::new(),
        };
        Ok(Passage {
            owned: 0..chunk.text.len(),
            text: chunk.text,
            start: Place::new(self.number, chunk.first_line),
            bytes_before,
            labels,
        })
    }
}

#[cfg(test)]
impl Corpus {
    /// A corpus of one file, which is read `chunk_size` bytes at a time.
    pub fn of(text: &str, chunk_size: usize) -> Self {
        let input = Input::of(text).chunk_size(chunk_size);
        Self {
            inputs: Box::new(std::iter::once(Ok(input))),
            language: Language::default(),
            has_labels: false,
            on_unsegmented_text: |_| {},
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::overlap::Reach;
    use super::*;
    use crate::concordance::text::testing::{AWKWARD_TEXT, any_language};
    use crate::input::CHUNK_SIZE;
    use crate::testing::for_all;

    /// Each word of `text` as "LINE LABEL WORD".
    fn labelled_words(text: &str, language: Language, chunk_size: usize) -> Vec<String> {
        let corpus = Corpus {
            has_labels: true,
            language,
            ..Corpus::of(text, chunk_size)
        };
        let mut found = Vec::new();
        for passage in corpus.passages(Overlap::NONE) {
            let passage = passage.unwrap();
            let mut cursor = passage.line_cursor();
            for span in language.words(&passage.text) {
                let place = cursor.advance_to(span.start);
                let label = passage.label(place).unwrap();
                let word = &passage.text[span];
                found.push(format!("{} {label} {word}", place.line()));
            }
        }
        found
    }

    #[test]
    fn the_first_field_is_a_label() {
        let text = "Ge1:1 In the\n\nalone\n  v2\tbeginning";
        let found = labelled_words(text, Language::default(), 99);
        assert_eq!(found, ["1 Ge1:1 In", "1 Ge1:1 the", "4 v2 beginning"]);
    }

    #[test]
    fn words_and_labels_survive_any_cut() {
        let cases = (AWKWARD_TEXT, any_language(), 1..9usize);
        for_all(300, cases, |(text, spec, chunk_size)| {
            let words = |chunk_size| labelled_words(&text, spec.build(), chunk_size);
            assert_eq!(words(chunk_size), words(9999));
        });
    }

    #[test]
    fn a_gap_of_any_length_makes_a_short_overlap() {
        let overlap = Overlap {
            before: Reach::words(1),
            after: Reach::words(1),
        };
        let corpus = Corpus::of(&format!("a{}b", "1 \n".repeat(1 << 20)), 10_000);
        let passages = corpus.passages(overlap).map(Result::unwrap).collect_vec();
        assert_eq!(passages.len(), 2);
        for Passage { text, .. } in passages {
            assert!(text.starts_with('a') && text.ends_with('b'));
            assert!(text.len() < 2 * CHUNK_SIZE);
        }
    }
}
