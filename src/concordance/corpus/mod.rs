//! A corpus is all the files to be studied, read as one stream of passages.
//!
//! A view sees only a `segment` at a time: a stretch of text that nothing matches across. A
//! `passage` is as many segments, or as much of one, as a thread takes at a time. `running_text`
//! makes passages of a file, with the help of `labels`, `sections`, `piece` and `overlap`, and
//! `record_file` makes them of a table or a treebank. Both ask the `intake` which text to keep, and
//! that follows the `selection` and its `where_filter`.

mod cleaning;
pub mod collector;
pub mod condition;
pub mod groups;
mod inspector;
mod intake;
pub mod labels;
pub mod options;
pub mod overlap;
pub mod passage;
mod piece;
pub mod place;
mod record_file;
mod running_text;
pub mod sample;
pub mod sections;
pub mod segment;
pub mod selection;
pub mod where_filter;
mod where_hints;

use std::iter;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow};
use itertools::Itertools;

use self::collector::Collector;
use self::groups::GroupNames;
use self::inspector::Inspector;
use self::intake::Intake;
use self::options::{Completeness, ReadingOptions};
use self::overlap::Overlap;
use self::passage::Passage;
use self::record_file::RecordFile;
use self::running_text::RunningText;
use self::sample::TokenSample;
use self::selection::Selection;
use self::where_filter::Portion;
use super::text::headwords::Headwords;
use super::text::language::Language;
use super::text::stretch::Stretch;
use crate::input::content::Content;
use crate::name::Name;
use crate::parallel;

/// The files of a corpus, which are opened one at a time as they are needed.
type Files = Box<dyn Iterator<Item = (Result<Content>, Portion)> + Send>;

/// Where the passages of a corpus come from.
enum Text {
    Files(Files),
    /// They have been read already, with this overlap.
    Loaded(Vec<Passage>, Overlap),
}

/// The text to read, and how to find its words.
pub struct Corpus {
    text: Text,
    pub options: ReadingOptions,
    pub selection: Selection,
    /// This fills as the corpus is read.
    pub groups: GroupNames,
    /// The first tokens of any annotated text. This too fills as the corpus is read.
    pub sample: TokenSample,
    /// Whether the lemmas or tags that the run needs have been seen yet.
    has_layers: Arc<AtomicBool>,
}

/// A corpus with all of its text in memory. So the text can be seen twice, even if it came from a
/// pipe.
pub struct LoadedCorpus {
    pub passages: Vec<Passage>,
    pub options: ReadingOptions,
    pub groups: GroupNames,
    sample: TokenSample,
    overlap: Overlap,
}

/// The result is for a view that needs the overlap with which the corpus was loaded.
impl From<LoadedCorpus> for Corpus {
    fn from(loaded: LoadedCorpus) -> Self {
        Self {
            text: Text::Loaded(loaded.passages, loaded.overlap),
            options: loaded.options,
            // The selection has been made.
            selection: Selection::default(),
            groups: loaded.groups,
            sample: loaded.sample,
            has_layers: Arc::new(true.into()),
        }
    }
}

impl Corpus {
    pub fn new(files: Files, options: ReadingOptions, selection: Selection) -> Self {
        Self {
            text: Text::Files(files),
            options,
            selection,
            groups: GroupNames::default(),
            sample: TokenSample::default(),
            has_layers: Arc::default(),
        }
    }

    pub fn language(&self) -> Language {
        self.options.language()
    }

    pub fn headwords(&self) -> Headwords {
        self.options.headwords
    }

    /// Reads the corpus on all threads, each with a collector from `new`, and merges those.
    pub fn collect<C: Collector>(
        self,
        overlap: Overlap,
        new: impl Fn() -> C + Sync,
    ) -> Result<C::Total> {
        let headwords = self.headwords();
        let parts = parallel::fold(self.passages(overlap), new, |collector, passage| {
            for segment in passage.segments() {
                collector.add(&segment);
            }
        })?;
        Ok(C::merge(parts, headwords))
    }

    /// Gives each thread an accumulator from `new`, and returns them all. This is for a view that
    /// needs the words but not where they are. It gets many short segments as one stretch, which is
    /// quicker to scan.
    pub fn fold_words_per_thread<T: Send>(
        self,
        new: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, Stretch) + Sync,
    ) -> Result<Vec<T>> {
        parallel::fold(self.passages(Overlap::NONE), new, |accumulator, passage| {
            if passage.is_annotated() {
                for segment in passage.segments() {
                    add(accumulator, segment.owned_words());
                }
            } else {
                add(accumulator, passage.text().into());
            }
        })
    }

    /// Calls `work` on each passage, on all threads, and yields the results in text order. Each
    /// thread has its own state, from `new_state`.
    pub fn map_passages<State, R: Send + 'static>(
        self,
        overlap: Overlap,
        new_state: impl Fn() -> State + Send + Sync + 'static,
        work: impl Fn(&mut State, Passage) -> R + Send + Sync + 'static,
    ) -> impl Iterator<Item = Result<R>> {
        let passages = self.passages(overlap).take_while_inclusive(Result::is_ok);
        parallel::map_with(passages, new_state, move |state, passage| {
            Ok(work(state, passage?))
        })
    }

    /// As [`Self::map_passages`], but the results end with the first of which `is_enough` is true.
    /// A misspelt field, or a missing heading or layer, is still an error. So the reading goes on
    /// until each has been seen.
    pub fn map_first_passages<State, R: Send + 'static>(
        self,
        overlap: Overlap,
        new_state: impl Fn() -> State + Send + Sync + 'static,
        work: impl Fn(&mut State, Passage) -> R + Send + Sync + 'static,
        mut is_enough: impl FnMut(&R) -> bool,
    ) -> impl Iterator<Item = Result<R>> {
        let selection = self.selection.clone();
        let has_layers = self.has_layers.clone();
        let mut results = self.map_passages(overlap, new_state, work);
        let mut has_enough = false;
        iter::from_fn(move || {
            if !has_enough {
                let result = results.next()?;
                return Some(result.inspect(|result| has_enough = is_enough(result)));
            }
            while selection.require_found().is_err() || !has_layers.load(Ordering::Relaxed) {
                if let Err(error) = results.next()? {
                    return Some(Err(error));
                }
            }
            None
        })
    }

    /// The passages in text order, for a view that keeps all of the text.
    pub fn all_passages(
        mut self,
        overlap: Overlap,
    ) -> impl Iterator<Item = Result<Passage>> + Send {
        self.options.completeness = Completeness::AllText;
        self.passages(overlap)
    }

    /// Reads all of the text now. An error from `check`, which is called on each passage, ends the
    /// reading.
    pub fn load(
        self,
        overlap: Overlap,
        mut check: impl FnMut(&Passage) -> Result<()>,
    ) -> Result<LoadedCorpus> {
        let mut loaded = LoadedCorpus {
            passages: Vec::new(),
            options: self.options,
            groups: self.groups.clone(),
            sample: self.sample.clone(),
            overlap,
        };
        for passage in self.all_passages(overlap) {
            let passage = passage?;
            check(&passage)?;
            loaded.passages.push(passage);
        }
        Ok(loaded)
    }

    /// The passages in text order. Each is of one file.
    fn passages(self, overlap: Overlap) -> Box<dyn Iterator<Item = Result<Passage>> + Send> {
        match self.text {
            Text::Files(files) => Box::new(Passages {
                files,
                options: self.options,
                overlap,
                intake: Intake::new(self.selection, self.groups),
                inspector: Inspector::new(self.options, self.has_layers),
                sample: self.sample,
                file: None,
            }),
            Text::Loaded(passages, loaded_with) if loaded_with == overlap => {
                Box::new(passages.into_iter().map(Ok))
            }
            Text::Loaded(..) => Box::new(iter::once(Err(anyhow!(
                "the text was loaded for another view"
            )))),
        }
    }
}

/// Reads the files of a corpus as passages.
struct Passages {
    files: Files,
    options: ReadingOptions,
    overlap: Overlap,
    intake: Intake,
    inspector: Inspector,
    sample: TokenSample,
    /// The file that is being read.
    file: Option<(Name, OpenFile)>,
}

enum OpenFile {
    Running(Box<RunningText>),
    Records(Box<RecordFile>),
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
            if let Some((name, file)) = &mut self.file {
                let passage = match file {
                    OpenFile::Running(file) => file.next_passage(&mut self.intake)?,
                    OpenFile::Records(file) => file.next_passage(&mut self.intake)?,
                };
                if let Some(passage) = passage {
                    self.inspector.inspect(&passage, name);
                    self.sample.fill_from(&passage);
                    return Ok(Some(passage));
                }
                self.inspector.end_file(name);
                self.file = None;
            }
            let Some((content, portion)) = self.files.next() else {
                self.intake.finish()?;
                self.inspector.finish()?;
                return Ok(None);
            };
            let content = content?;
            let name = content.name().clone();
            self.file = self.start_file(content, portion)?.map(|file| (name, file));
        }
    }

    /// Returns `None` for a file of which nothing can be kept.
    fn start_file(&mut self, content: Content, portion: Portion) -> Result<Option<OpenFile>> {
        let entry = self.intake.start_file(&content, portion);
        let options = self.options;
        match content {
            Content::Running {
                input,
                field_changes,
                lines_are_paragraphs,
            } => {
                let mut file = RunningText::new(
                    *input,
                    field_changes,
                    options,
                    lines_are_paragraphs,
                    self.overlap,
                    entry,
                    self.intake.selection().headings.clone(),
                );
                let is_needed = file.start(&mut self.intake)?;
                Ok(is_needed.then(|| OpenFile::Running(file.into())))
            }
            Content::Records { reader, .. } => {
                let file = RecordFile::new(reader, options, entry);
                Ok(Some(OpenFile::Records(file.into())))
            }
        }
    }
}

#[cfg(test)]
impl Corpus {
    /// A corpus of one file, which is read `chunk_size` bytes at a time.
    pub fn of(text: &str, chunk_size: usize) -> Self {
        let input = crate::input::Input::of(text).chunk_size(chunk_size);
        let content = Content::Running {
            input: input.into(),
            field_changes: None,
            lines_are_paragraphs: false,
        };
        let options = ReadingOptions {
            headwords: Headwords::default(),
            needs: Default::default(),
            has_labels: false,
            is_tagged: false,
            cleans: false,
            within: None,
            completeness: Completeness::AllWords,
        };
        let files = iter::once((Ok(content), Portion::Chosen));
        Self::new(Box::new(files), options, Selection::default())
    }

    /// Calls `visit` on each segment in text order.
    pub fn for_each_segment(self, overlap: Overlap, mut visit: impl FnMut(segment::Segment)) {
        for passage in self.passages(overlap) {
            passage.unwrap().segments().for_each(&mut visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use itertools::iproduct;
    use proptest::arbitrary::any;

    use super::options::Within;
    use super::overlap::Reach;
    use super::*;
    use crate::concordance::text::scanner::Scanner;
    use crate::concordance::text::sentences::SentenceRules;
    use crate::concordance::text::testing::{AWKWARD_TEXT, any_language};
    use crate::input::{CHUNK_SIZE, MAX_UNIT_SIZE};
    use crate::testing::for_all;

    /// Each word of `text` as "LINE LABEL WORD".
    fn labelled_words(text: &str, language: Language, chunk_size: usize) -> Vec<String> {
        let mut corpus = Corpus::of(text, chunk_size);
        corpus.options.has_labels = true;
        corpus.selection = Selection::of_labels(true, None);
        corpus.options.headwords.language = language;
        let mut found = Vec::new();
        corpus.for_each_segment(Overlap::NONE, |segment| {
            let mut cursor = segment.line_cursor();
            for span in language.words(segment.text) {
                let line = cursor.advance_to(span.start).line();
                let label = &*segment.label_at(span.start).unwrap().text;
                let word = &segment.text[span];
                found.push(format!("{line} {label} {word}"));
            }
        });
        found
    }

    #[test]
    fn a_loaded_corpus_refuses_a_view_that_looks_further() {
        let loaded = || {
            Corpus::from(
                Corpus::of("a b", 1)
                    .load(Overlap::NONE, |_| Ok(()))
                    .unwrap(),
            )
        };
        let further = Overlap {
            after: Reach::words(1),
            ..Overlap::NONE
        };
        assert!(loaded().passages(Overlap::NONE).all(|it| it.is_ok()));
        assert!(loaded().passages(further).any(|it| it.is_err()));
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
    fn tagged_words_keep_their_neighbours_however_the_text_is_cut() {
        let overlap = Overlap {
            before: Reach::words(1),
            after: Reach::words(1),
        };
        let text = "((a|é|12|,|b/c)[_/](X|YY)[ \n]{1,2}){0,20}";
        for_all(300, (text, 1..20usize), |(text, chunk_size)| {
            let triples = |chunk_size| {
                let mut corpus = Corpus::of(&text, chunk_size);
                corpus.options.is_tagged = true;
                let mut triples = Vec::new();
                corpus.for_each_segment(overlap, |segment| {
                    let words = segment.tokens.unwrap().starting_in(0..segment.text.len());
                    for (before, (span, word), after) in words.tuple_windows() {
                        if segment.owned.contains(&span.start) {
                            let offset = segment.corpus_offset(span.start);
                            triples.push(format!("{offset}{}{word}{}", before.1, after.1));
                        }
                    }
                });
                triples
            };
            assert_eq!(triples(chunk_size), triples(9999));
        });
    }

    /// Each word as "OFFSET LINE LABEL UNIT", where the unit has its white space squeezed.
    fn words_in_units(mut corpus: Corpus, within: Within) -> Vec<String> {
        corpus.options.within = Some(within);
        let mut scanner = Scanner::new(corpus.language());
        let mut found = Vec::new();
        corpus.for_each_segment(Overlap::NONE, |segment| {
            let mut lines = segment.line_cursor();
            let mut units = segment.unit_cursor();
            let describe = |span: Range<usize>, _: &mut ()| {
                let offset = segment.corpus_offset(span.start);
                let line = lines.advance_to(span.start).line();
                let label = segment.label_at(span.start).map(|label| &*label.text);
                let unit = &segment.text[units.advance_to(span.start)];
                let unit = unit.split_whitespace().join(" ");
                found.push(format!("{offset} {line} {label:?} {unit}"));
            };
            scanner.scan(segment.owned_words(), |_| (), describe);
        });
        found
    }

    #[test]
    fn units_survive_any_cut() {
        let plain =
            "(a|B|Mr|The|no|5|政|\\[a B\\]|[.?!。,\"»’—_-]|[.?] |[ \n]{1,3}|\u{ad}\n){0,40}";
        let tagged = "((a|B|Mr\\.|The|5|a!B|[.?,\"])_X[ \n]{1,3}){0,30}";
        let units = [Within::Line, Within::Sentence(SentenceRules::of(""))];
        for (within, (text, is_tagged)) in iproduct!(units, [(plain, false), (tagged, true)]) {
            let cases = (text, any::<bool>(), 1..9usize);
            for_all(500, cases, |(text, has_labels, size)| {
                let words = |chunk_size| {
                    let mut corpus = Corpus::of(&text, chunk_size);
                    corpus.options.has_labels = has_labels;
                    corpus.options.is_tagged = is_tagged;
                    corpus.selection = Selection::of_labels(has_labels, None);
                    words_in_units(corpus, within)
                };
                assert_eq!(words(size), words(9999));
            });
        }
    }

    #[test]
    fn the_limit_on_a_unit_is_exact_wherever_chunks_end() {
        for chunk_size in [100_000, CHUNK_SIZE] {
            let error_for = |length: usize| {
                let text = format!("One.\nTwo. Long!{}Short.", " ".repeat(length - 5));
                let mut corpus = Corpus::of(&text, chunk_size);
                corpus.options.within = Some(Within::Sentence(SentenceRules::of("")));
                let error = corpus.passages(Overlap::NONE).find_map(Result::err);
                error.map(|error| format!("{error:#}"))
            };
            assert_eq!(error_for(MAX_UNIT_SIZE), None);
            let error = error_for(MAX_UNIT_SIZE + 1).unwrap();
            assert!(error.starts_with("in:2: found a sentence of over 1 MiB (\"Long!"));
        }
    }

    #[test]
    fn a_gap_of_any_length_makes_a_short_overlap() {
        let overlap = Overlap {
            before: Reach::words(1),
            after: Reach::words(1),
        };
        let corpus = Corpus::of(&format!("a{}b", "1 \n".repeat(1 << 20)), 10_000);
        let mut texts = Vec::new();
        corpus.for_each_segment(overlap, |segment| texts.push(segment.text.to_owned()));
        assert_eq!(texts.len(), 2);
        for text in texts {
            assert!(text.starts_with('a') && text.ends_with('b'));
            assert!(text.len() < 2 * CHUNK_SIZE);
        }
    }
}
