//! Tells which lines of a caption are only carried over from the one before.
//!
//! Live and automatic captions *roll*: a line moves up and stays in view while the next is said.
//! YouTube also shows it alone for a moment in between, so its files have each line three times.

use std::ops::Range;

use super::markup::ShownLine;

/// A caption goes on from the last if it starts within this many milliseconds of that one's end.
/// Subtitles that are made by hand are at least two frames apart.
const MAX_PAUSE: u64 = 50;

/// Nothing is said in a caption that lasts fewer milliseconds than this.
const MIN_SPOKEN_DURATION: u64 = 100;

/// What the next caption is compared with.
#[derive(Default)]
pub struct Caption {
    lines: Vec<ShownLine>,
    end: Option<u64>,
    /// Whether it carried a line over, or timed its words.
    is_rolling: bool,
}

impl Caption {
    pub fn new(times: Option<&Range<u64>>, lines: Vec<ShownLine>, carried_over: usize) -> Self {
        Self {
            is_rolling: carried_over > 0 || lines.iter().any(|line| line.is_timed),
            end: times.map(|times| times.end),
            lines,
        }
    }

    /// How many of the first `lines` of the next caption are carried over from this one.
    pub fn carried_over(&self, times: Option<&Range<u64>>, lines: &[ShownLine]) -> usize {
        let follows =
            |times: &&Range<u64>| self.end.is_some_and(|end| times.start <= end + MAX_PAUSE);
        let Some(times) = times.filter(follows) else {
            return 0;
        };
        let is_brief = times.end < times.start + MIN_SPOKEN_DURATION;
        let is_all_repeated = self.ends_with(lines);
        let part = (1..lines.len()).rfind(|&count| self.ends_with(&lines[..count]));
        // A caption with nothing new may be said again, unless all else shows that it rolls.
        match part {
            _ if is_all_repeated && is_brief => lines.len(),
            Some(count) => count,
            None if is_all_repeated && self.is_rolling => lines.len(),
            None => 0,
        }
    }

    fn ends_with(&self, lines: &[ShownLine]) -> bool {
        let mut pairs = self.lines.iter().rev().zip(lines.iter().rev());
        lines.len() <= self.lines.len()
            && pairs.all(|(old, new)| !new.is_timed && new.says_the_same_as(old))
    }
}
