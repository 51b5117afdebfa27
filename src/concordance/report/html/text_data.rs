//! Serializes the text of an edition for the script of a page. `assets/data.js` has the types.
//!
//! JavaScript counts UTF-16 code units and not bytes, so every offset is translated. Numbers that
//! grow are delta-encoded, as the *steps* from one to the next, which are short and compress well.

use std::borrow::Cow;

use itertools::Itertools;
use serde::Serialize;

use crate::concordance::corpus::groups::shown_value;
use crate::concordance::views::layout::Layout;
use crate::concordance::views::page::edition::Edition;
use crate::concordance::views::page::word_types::WordTypes;
use crate::escape::printable;
use crate::input::is_space;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TextData<'a> {
    text: String,
    #[serde(flatten)]
    types: &'a WordTypes,
    /// For each word, its distance from the end of the one before, its length and its type.
    word_gaps: Vec<i32>,
    word_lengths: Vec<i32>,
    word_types: Vec<u32>,
    line_steps: Vec<i32>,
    unit_steps: Vec<i32>,
    paragraph_steps: Vec<i32>,
    /// For each segment, the index of its first line, its file and the number of that line.
    segment_line_steps: Vec<i32>,
    segment_files: Vec<usize>,
    segment_line_numbers: Vec<u64>,
    label_steps: Vec<i32>,
    /// For each label, the index of its text among `labels`.
    label_ids: &'a [u32],
    labels: Vec<Cow<'a, str>>,
    /// A file of which no text is held has no name.
    files: Vec<Cow<'a, str>>,
    /// These three are positions in the whole text, even if only its passages are held.
    file_position_steps: Vec<i32>,
    whole_length: usize,
    passage_position_steps: Option<Vec<i32>>,
}

impl<'a> TextData<'a> {
    pub fn new(edition: &'a Edition, layout: &'a Layout) -> Self {
        let Edition {
            text: full,
            types,
            words,
            ..
        } = edition;
        let text = full.text.as_str();
        let offset_steps = |offsets: &[usize]| steps(utf16_offsets(text, offsets.iter().copied()));

        let spans = words.iter().map(|word| word.span.clone());
        let word_lengths: Vec<_> = spans.map(|it| utf16_length(&text[it]) as i32).collect();
        let mut word_gaps = steps(utf16_offsets(text, words.iter().map(|it| it.span.start)));
        for (gap, length_before) in word_gaps.iter_mut().skip(1).zip(&word_lengths) {
            *gap -= length_before;
        }

        let segments = full.segments.iter();
        let labels = full
            .label_texts
            .iter()
            .map(|label| printable(shown_value(label)));
        let mut files = vec![Cow::default(); layout.files.len()];
        for file in segments.clone().map(|it| it.place.file()).dedup() {
            files[file] = printable(layout.files[file].as_str());
        }
        let position_steps = |positions: &Vec<usize>| steps(positions.iter().copied());
        Self {
            text: without_controls(text),
            types,
            word_gaps,
            word_lengths,
            word_types: words.iter().map(|word| word.word_type as u32).collect(),
            line_steps: offset_steps(full.line_starts.as_slice()),
            unit_steps: offset_steps(full.unit_starts.as_slice()),
            paragraph_steps: offset_steps(&edition.paragraph_starts),
            segment_line_steps: steps(segments.clone().map(|it| it.first_line)),
            segment_files: segments.clone().map(|it| it.place.file()).collect(),
            segment_line_numbers: segments.map(|it| it.place.line()).collect(),
            label_steps: offset_steps(full.label_starts.as_slice()),
            label_ids: &full.label_ids,
            labels: labels.collect(),
            files,
            file_position_steps: position_steps(&edition.file_positions),
            whole_length: edition.whole_length,
            passage_position_steps: edition.passage_positions.as_ref().map(position_steps),
        }
    }
}

/// How much each of `numbers` exceeds the one before it, or 0 for the first. No number of an
/// edition is too large for the result.
pub fn steps(numbers: impl Iterator<Item = usize>) -> Vec<i32> {
    let mut previous = 0;
    let step = |number: usize| {
        let step = number as i32 - previous;
        previous = number as i32;
        step
    };
    numbers.map(step).collect()
}

/// Translates byte `offsets` of `text`, which must not decrease.
fn utf16_offsets(text: &str, offsets: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
    let mut bytes = 0;
    let mut units = 0;
    offsets.map(move |offset| {
        units += utf16_length(&text[bytes..offset]);
        bytes = offset;
        units
    })
}

fn utf16_length(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

/// Replaces whatever a terminal would not show either, and keeps the length in UTF-16. All white
/// space but a line feed becomes a space.
fn without_controls(text: &str) -> String {
    let lines = text.split('\n').map(|line| line.replace(is_space, " "));
    let lines: Vec<_> = lines.map(|line| printable(&line).into_owned()).collect();
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::for_all;

    #[test]
    fn an_offset_leads_to_the_same_character_after_controls_are_replaced() {
        for_all(
            300,
            "[aé𐌰海\n\t\u{7}\u{85}\u{202e}\u{feff}]{0,12}",
            |text| {
                let shown: Vec<_> = without_controls(&text).encode_utf16().collect();
                let letters = text.char_indices().filter(|(_, it)| it.is_alphabetic());
                let offsets = utf16_offsets(&text, letters.clone().map(|(offset, _)| offset));
                for (offset, (_, letter)) in offsets.zip(letters) {
                    assert!(shown[offset..].starts_with(letter.encode_utf16(&mut [0; 2])));
                }
                assert!(!shown.contains(&0x7) && !shown.contains(&0x202e));
            },
        );
    }
}
