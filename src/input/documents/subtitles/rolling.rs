//! Tells which lines of a caption are only carried over from the one before.
//!
//! Live and automatic captions *roll*: a line moves up and stays in view while the next is said.
//! YouTube also shows it alone for a moment in between, so its files have each line three times.

use std::ops::Range;

use compact_str::CompactString;

/// A caption goes on from the last if it starts within this many milliseconds of that one's end.
/// Subtitles that are made by hand are at least two frames apart.
const MAX_PAUSE: u64 = 50;

/// Nothing is said in a caption that lasts fewer milliseconds than this.
const MIN_SPOKEN_DURATION: u64 = 100;

pub struct ShownLine {
    /// What a viewer sees, with any speaker.
    pub text: CompactString,
    /// Whether its words have times of their own, and so are being said now.
    pub is_timed: bool,
}

/// What is known of the last caption.
#[derive(Default)]
pub struct RollingCaptions {
    lines: Vec<CompactString>,
    end: Option<u64>,
    /// Whether it carried a line over, or timed its words.
    is_rolling: bool,
}

impl RollingCaptions {
    /// Takes the next caption, and returns how many of its first `lines` are carried over.
    pub fn advance(&mut self, times: Option<Range<u64>>, lines: Vec<ShownLine>) -> usize {
        let untimed = lines.iter().take_while(|line| !line.is_timed).count();
        let lines: Vec<_> = lines.into_iter().map(|line| line.text).collect();
        let carried = match (&times, self.end) {
            (Some(times), Some(end)) if times.start <= end + MAX_PAUSE => {
                let is_brief = times.end < times.start + MIN_SPOKEN_DURATION;
                let repeats = |count: &usize| self.lines.ends_with(&lines[..*count]);
                let counts = (1..=untimed).rev().filter(repeats);
                // A caption with nothing new may be said again, unless all else shows that it rolls.
                let (whole, part): (Vec<_>, Vec<_>) = counts.partition(|&it| it == lines.len());
                match (whole.first(), part.first()) {
                    (Some(&count), _) if is_brief => count,
                    (_, Some(&count)) => count,
                    (Some(&count), None) if self.is_rolling => count,
                    _ => 0,
                }
            }
            _ => 0,
        };
        *self = Self {
            is_rolling: carried > 0 || untimed < lines.len(),
            end: times.map(|times| times.end),
            lines,
        };
        carried
    }
}
