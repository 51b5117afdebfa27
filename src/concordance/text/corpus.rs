//! The texts as one stream of passages.

use std::iter;

use anyhow::Result;

use super::labels::Labeller;
use super::language::Language;
use super::overlap::{Overlap, Overlapper};
use super::passage::{Passage, Place};
use super::segmentation;
use crate::input::Input;
use crate::parallel;

pub struct Corpus {
    /// Opened one at a time, as they are needed.
    pub inputs: Box<dyn Iterator<Item = Result<Input>> + Send>,
    pub language: Language,
    pub has_labels: bool,
}

/// What a view that needs no order knows of the passages that one thread has seen.
pub trait Tally: Send {
    fn add(&mut self, passage: &Passage);
}

impl Corpus {
    /// A tally for each thread. Together they have seen each passage once.
    pub fn tally<T: Tally>(self, overlap: Overlap, new: impl Fn() -> T + Sync) -> Result<Vec<T>> {
        parallel::fold(self.passages(overlap), new, |tally, passage| {
            tally.add(&passage)
        })
    }

    /// Nothing overlaps from one file into the next.
    pub fn passages(self, overlap: Overlap) -> impl Iterator<Item = Result<Passage>> + Send {
        let Self {
            inputs,
            language,
            has_labels,
        } = self;
        let (mut inputs, mut reader, mut bytes) = (inputs.enumerate(), None::<Reader>, 0);
        iter::from_fn(move || {
            loop {
                if let Some(passage) = reader
                    .as_mut()
                    .and_then(|reader| reader.next(&mut bytes).transpose())
                {
                    return Some(passage);
                }
                reader = match inputs.next()? {
                    (_, Err(error)) => return Some(Err(error)),
                    (file, Ok(input)) => Some(Reader {
                        file,
                        language,
                        input: input.cut_between(language.unit()),
                        labeller: has_labels.then(Labeller::default),
                        overlapper: Overlapper::new(overlap, language),
                    }),
                };
            }
        })
    }
}

struct Reader {
    file: usize,
    language: Language,
    input: Input,
    labeller: Option<Labeller>,
    overlapper: Overlapper,
}

impl Reader {
    fn next(&mut self, bytes_read: &mut u64) -> Result<Option<Passage>> {
        loop {
            if let Some(passage) = self.overlapper.pop(false) {
                return Ok(Some(passage));
            }
            let Some(mut chunk) = self.input.next().transpose()? else {
                return Ok(self.overlapper.pop(true));
            };
            if !self.language.divides_runs && segmentation::is_needed_by(&chunk.text) {
                segmentation::warn(&chunk.file);
            }
            let labels = self
                .labeller
                .as_mut()
                .map(|labeller| labeller.split(&mut chunk))
                .transpose()?;
            let (start, bytes_before) = (Place::new(self.file, chunk.first_line), *bytes_read);
            *bytes_read += chunk.text.len() as u64;
            let (owned, labels) = (0..chunk.text.len(), labels.unwrap_or_default());
            self.overlapper.push(Passage {
                text: chunk.text,
                owned,
                start,
                bytes_before,
                labels,
            });
        }
    }
}

#[cfg(test)]
impl Corpus {
    pub fn of(text: &str, chunk_size: usize) -> Self {
        let inputs = Box::new(iter::once(Ok(Input::of(text).chunk_size(chunk_size))));
        Self {
            inputs,
            language: Language::default(),
            has_labels: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::language::tests::{any_language, language};
    use super::super::word;
    use super::*;
    use crate::testing::seeded;

    /// Each word with its line and label.
    fn labelled_words(text: &str, language: Language, chunk_size: usize) -> Vec<String> {
        let (corpus, mut found) = (
            Corpus {
                has_labels: true,
                language,
                ..Corpus::of(text, chunk_size)
            },
            Vec::new(),
        );
        for passage in corpus.passages(Overlap::default()).map(Result::unwrap) {
            let mut place_of = passage.place_finder();
            for span in language.words(&passage.text) {
                let place = place_of(span.start);
                found.push(format!(
                    "{} {} {}",
                    place.line(),
                    passage.label(place).unwrap(),
                    &passage.text[span]
                ));
            }
        }
        found
    }

    #[test]
    fn the_first_field_is_a_label() {
        let found = labelled_words(
            "Ge1:1 In the\n\nalone\n  v2\tbeginning",
            Language::default(),
            99,
        );
        assert_eq!(found, ["1 Ge1:1 In", "1 Ge1:1 the", "4 v2 beginning"]);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn words_and_labels_survive_any_cut(text in word::tests::AWKWARD_TEXT, rules in any_language(), chunk_size in 1..9usize) {
            let words = |chunk_size| labelled_words(&text, language(rules), chunk_size);
            prop_assert_eq!(words(chunk_size), words(9999));
        }
    }
}
