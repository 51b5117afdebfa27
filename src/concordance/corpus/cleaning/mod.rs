//! What `--clean` does: it drops Project Gutenberg's `boilerplate` and web `addresses`, and rejoins
//! `split_words`.
//!
//! None of those changes the length of a text or its number of lines. So line numbers stay those of
//! the file, and the offsets at which fields change stay true. Nothing counts the lines or the
//! offsets inside a record, so that also has its entities decoded.

mod addresses;
mod boilerplate;
mod credits;
mod markers;
mod split_words;

use std::mem;

use anyhow::Result;

use self::boilerplate::Boilerplate;
use super::options::ReadingOptions;
use crate::input::documents::decode_entities;
use crate::input::{Chunk, Input, count_line_ends, is_space};
use crate::output::warn;
use crate::warning::Warning;

/// A file is held back until it has this many bytes, to see whether it has a header to drop. As
/// many may be held while waiting for the end of a line.
const MAX_HELD: usize = 1 << 20;

/// A cut is judged by this many bytes before it, so none falls in a marker or the credits after it.
const LOOK_BACK: usize = 2 * markers::MAX_MARKER_SIZE + credits::MAX_CREDITS_SIZE;

pub fn has_gutenberg_marker(text: &str) -> bool {
    markers::find(text).iter().any(|it| it.names_project)
}

/// Cleans a text that is all in memory, and has no labels.
pub fn clean_record(text: &str, options: ReadingOptions) -> String {
    let mut text = decode_entities(text);
    Boilerplate::default().blank(&mut text);
    addresses::blank(&mut text, false);
    let options = ReadingOptions {
        has_labels: false,
        ..options
    };
    split_words::join(text, options)
}

/// The chunks of a file, cleaned. They are cut afresh, so that none ends inside what is cleaned.
pub struct CleanChunks {
    input: Input,
    options: ReadingOptions,
    boilerplate: Boilerplate,
    /// Text that has been read and not passed on, and the line that it starts in.
    held: String,
    line: u64,
    /// How much must be held before the next chunk is passed on.
    min_held: usize,
}

impl CleanChunks {
    pub fn new(input: Input, options: ReadingOptions, lines_are_paragraphs: bool) -> Self {
        Self {
            input,
            options,
            boilerplate: Boilerplate::of_file(lines_are_paragraphs),
            held: String::new(),
            line: 1,
            min_held: MAX_HELD,
        }
    }

    fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        while let Some(chunk) = self.input.next().transpose()? {
            let old_length = self.held.len();
            self.held.push_str(&chunk.text);
            if self.held.len() < self.min_held {
                continue;
            }
            let cut = self
                .last_cut_after(old_length, |it| it == '\n')
                .or_else(|| {
                    let in_line = || self.last_cut_after(old_length, is_space);
                    (self.held.len() > MAX_HELD).then(|| in_line().unwrap_or(self.held.len()))
                });
            if let Some(cut) = cut {
                return Ok(Some(self.pass_on(cut)));
            }
        }
        Ok((!self.held.is_empty()).then(|| self.pass_on(self.held.len())))
    }

    /// The last safe place from `start` on to cut the held text after a `separator`.
    fn last_cut_after(&self, start: usize, separator: fn(char) -> bool) -> Option<usize> {
        let separators = self.held[start..].rmatch_indices(separator);
        let mut cuts = separators.map(|(offset, found)| start + offset + found.len());
        cuts.find(|&cut| {
            let mut starts = cut.saturating_sub(LOOK_BACK)..cut;
            let before = starts
                .find_map(|start| self.held.get(start..cut))
                .unwrap_or_default();
            self.options.tokenizer().can_cut_at(&self.held, cut)
                && !split_words::may_be_inside_one(before)
                && !markers::may_be_in(before)
        })
    }

    fn pass_on(&mut self, length: usize) -> Chunk {
        let rest = self.held.split_off(length);
        let mut text = mem::replace(&mut self.held, rest);
        let file = self.input.name().clone();
        let blanking = self.boilerplate.blank(&mut text);
        if blanking.has_guessed {
            let problem =
                "found no *** START OF, but dropped what looks like Gutenberg's credit or ending";
            warn(Warning::at(&file, problem));
        }
        if blanking.has_late_start {
            let problem = "found *** START OF after the first MiB, and kept what is above";
            warn(Warning::at(&file, problem));
        }
        addresses::blank(&mut text, self.options.has_labels);
        let first_line = self.line;
        self.line += count_line_ends(&text);
        self.min_held = 0;
        Chunk {
            file,
            first_line,
            text: split_words::join(text, self.options),
        }
    }
}

impl Iterator for CleanChunks {
    type Item = Result<Chunk>;

    fn next(&mut self) -> Option<Result<Chunk>> {
        self.next_chunk().transpose()
    }
}

#[cfg(test)]
mod tests {
    use proptest::arbitrary::any;

    use super::*;
    use crate::concordance::corpus::Corpus;
    use crate::input::generators::fragments;
    use crate::testing::for_all;

    #[test]
    fn cleaning_keeps_the_length_and_lines_and_survives_any_cut() {
        const PIECES: &[&str] = &[
            "a",
            "é-\n",
            "b-\n",
            "-",
            "’",
            " ",
            "\n",
            "\n",
            "\u{ad}",
            "\n*** END OF THE PROJECT GUTENBERG EBOOK\nA ***\n",
            "\n*** END OF GUTENBERG\n*** START OF A\nB ***\n",
            "Produced by ",
            "\n*END*THE SMALL PRINT!\n*END*a",
            "<<THIS ELECTRONIC VERSION\n>>",
            "End of Project Gutenberg",
            "\n*** END OF A\nEnd of Project Gutenberg ***\n",
        ];
        let cases = (fragments(PIECES, 30), 1..9usize, any::<bool>());
        for_all(500, cases, |(body, chunk_size, has_labels)| {
            let text = format!("*** START OF IT ***{}\n{body}", " ".repeat(LOOK_BACK));
            let cleaned = |chunk_size| -> String {
                let mut options = Corpus::of("", 1).options;
                options.has_labels = has_labels;
                let input = Input::of(text.as_str()).chunk_size(chunk_size);
                let input = input.cut_between(options.tokenizer().chunk_unit());
                let mut chunks = CleanChunks::new(input, options, false);
                chunks.min_held = 0;
                chunks.map(|chunk| chunk.unwrap().text).collect()
            };
            let whole = cleaned(9999);
            assert_eq!(whole.len(), text.len());
            assert_eq!(count_line_ends(&whole), count_line_ends(&text));
            assert_eq!(cleaned(chunk_size), whole);
        });
    }
}
