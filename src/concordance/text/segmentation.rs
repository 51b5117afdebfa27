//! Finds the words of scripts that are written without spaces, with ICU's dictionaries.

use std::sync::LazyLock;

use icu_properties::CodePointMapData;
use icu_properties::props::Script;
use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

use super::character::is_letter;
use crate::input::next_char_boundary;
use crate::name::Location;
use crate::warning::Warning;

static SEGMENTER: LazyLock<WordSegmenterBorrowed> =
    LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));

/// The segmenter takes quadratic time over a run, so a long run is given to it in windows of about
/// this many bytes.
const WINDOW: usize = 2048;

/// Whether `character` is Chinese, Japanese, Thai, Lao, Khmer or Burmese.
pub fn is_unspaced(character: char) -> bool {
    /// No character of these scripts comes before this one.
    const FIRST_THAI_LETTER: char = 'ก';
    /// Unicode assigns this Japanese mark to no single script.
    const LONG_VOWEL_MARK: char = 'ー';
    if character < FIRST_THAI_LETTER {
        return false;
    }
    character == LONG_VOWEL_MARK
        || matches!(
            CodePointMapData::<Script>::new().get(character),
            Script::Han
                | Script::Hiragana
                | Script::Katakana
                | Script::Thai
                | Script::Lao
                | Script::Khmer
                | Script::Myanmar
        )
}

/// The offsets inside a `run` of letters at which one word ends and the next starts.
pub fn word_boundaries(run: &str) -> Vec<usize> {
    let mut boundaries = Vec::new();
    let Some(last_unspaced) = run.rfind(is_unspaced) else {
        return boundaries;
    };
    let mut start = 0;
    while start <= last_unspaced {
        let end = next_char_boundary(run, start + WINDOW);
        let window = &run[start..end];
        for offset in SEGMENTER.segment_str(window) {
            if 0 < offset && offset < window.len() {
                boundaries.push(start + offset);
            }
        }
        if end == run.len() {
            break;
        }
        // The window may have cut its last word short, so the next window starts with that word,
        // unless it is so long that this would make too little progress.
        start = match boundaries.last() {
            Some(&last) if last > end - WINDOW / 2 => last,
            _ => end,
        };
    }
    boundaries.retain(|&offset| can_split_at(run, offset));
    boundaries
}

/// Letters of an alphabet stay together, and a word cannot start with a mark or punctuation.
fn can_split_at(run: &str, offset: usize) -> bool {
    let (before, after) = run.split_at(offset);
    let touches_unspaced = before.ends_with(is_unspaced) || after.starts_with(is_unspaced);
    touches_unspaced && after.starts_with(|first| is_letter(first) || first.is_numeric())
}

/// Whether at least a tenth of `text` is written without spaces, judged by evenly spread samples.
pub fn is_needed_by(text: &str) -> bool {
    const SAMPLES: usize = 100;
    let unspaced_samples = (0..SAMPLES)
        .map(|sample| next_char_boundary(text, sample * text.len() / SAMPLES))
        .filter(|&offset| text[offset..].starts_with(is_unspaced))
        .count();
    unspaced_samples >= SAMPLES / 10
}

/// The warning for a text or a query that is not cut into words, although it needs that.
pub fn warning(location: Location) -> Warning {
    let problem =
        "text without spaces is not cut into words; add --language zh, ja, th, lo, km or my";
    Warning::at(location, problem).once_for(problem)
}
