//! The words of scripts that are written without spaces.

use std::fmt::Display;
use std::sync::{LazyLock, Once};

use icu_properties::CodePointMapData;
use icu_properties::props::Script;
use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

use super::character::{Class, class};
use crate::output::complain;

static DICTIONARIES: LazyLock<WordSegmenterBorrowed> =
    LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));

/// The library takes quadratic time over a run, so a long one is cut this many bytes at a time.
const WINDOW: usize = 2048;

/// Chinese, Japanese, Thai, Lao, Khmer or Burmese.
pub fn is_unspaced(character: char) -> bool {
    const LONG_VOWEL: char = 'ー';
    character >= 'ก'
        && (character == LONG_VOWEL
            || matches!(
                CodePointMapData::<Script>::new().get(character),
                Script::Han
                    | Script::Hiragana
                    | Script::Katakana
                    | Script::Thai
                    | Script::Lao
                    | Script::Khmer
                    | Script::Myanmar
            ))
}

/// The offsets inside a run of letters at which one word ends and the next starts.
pub fn cuts(run: &str) -> Vec<usize> {
    let (mut cuts, mut start) = (Vec::new(), 0);
    while run[start..].contains(is_unspaced) {
        let end = (start + WINDOW..run.len()).find(|&end| run.is_char_boundary(end));
        let window = &run[start..end.unwrap_or(run.len())];
        let inside = DICTIONARIES
            .segment_str(window)
            .filter(|&at| 0 < at && at < window.len());
        cuts.extend(inside.map(|at| start + at));
        let Some(end) = end else { break };
        // The window's last word may go on, so the next window starts with it.
        start = cuts
            .last()
            .copied()
            .filter(|&cut| cut > end - WINDOW / 2)
            .unwrap_or(end);
    }
    // Letters of an alphabet stay together, and a word starts with neither a mark nor a sign.
    cuts.retain(|&at| {
        (run[..at].ends_with(is_unspaced) || run[at..].starts_with(is_unspaced))
            && run[at..].starts_with(|first| class(first) == Class::Letter || first.is_numeric())
    });
    cuts
}

/// Whether a tenth of `text` is written without spaces, going by a few places spread over it.
pub fn is_needed_by(text: &str) -> bool {
    const PROBES: usize = 100;
    let places = (0..PROBES).map(|probe| probe * text.len() / PROBES);
    let found = places.filter_map(|at| (at..text.len()).find_map(|at| text.get(at..)));
    found.filter(|rest| rest.starts_with(is_unspaced)).count() >= PROBES / 10
}

/// Says once in a run that the text or query at `place` is not cut into words.
pub fn warn(place: impl Display) {
    static WARNING: Once = Once::new();
    WARNING.call_once(|| {
        complain(format!(
            "{place}: warning: text without spaces is not cut into words; add --language zh, ja, th, lo, km or my"
        ));
    });
}
