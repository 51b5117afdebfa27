//! Reads the spoken text of subtitles in SubRip (`.srt`) or WebVTT (`.vtt`).
//!
//! Both are a series of *cues*: perhaps a line with a number or a name, a line with two times, and
//! lines of text. Each line of text keeps its number in the file.

mod markup;
mod rolling;

use std::mem;
use std::ops::Range;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use self::markup::ShownLine;
use self::rolling::Caption;
use super::paragraphs::ParagraphWriter;
use crate::input::fields::{Fields, WantedFields};
use crate::input::{Input, excerpt, is_space, unexpected};

/// The first words of the blocks of WebVTT that are not cues.
const OTHER_BLOCKS: [&str; 4] = ["WEBVTT", "NOTE", "STYLE", "REGION"];

/// The most lines of a cue that are held back. No screen has room for so many.
const MAX_HELD_LINES: usize = 20;

/// Matches a line that was meant for the times of a cue, whatever is wrong with it.
static ATTEMPT_AT_TIMES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"\d:\S*\s*-->|-->\s*\d+:|^\d+:\d+(:\d+)?[,.]\d{3}|^[\d:]+:\d+[ \-–—=>→]+\d+:[\d:]+$",
    )
    .expect("the pattern is valid")
});

/// Writes out the text of the cues, with the fields `time` and, where a voice is named, `speaker`.
pub fn read(mut input: Input, wanted: WantedFields, out: &mut ParagraphWriter) -> Result<()> {
    let mut reader = SubtitleReader {
        out,
        wanted,
        fields: Fields::default(),
        lines_read: 0,
        lines_written: 0,
        held: Vec::new(),
        times: None,
        previous: Caption::default(),
        is_after_blank_line: true,
        is_in_other_block: false,
        is_web_vtt: false,
        has_cue: false,
    };
    loop {
        // An error gets its place from whoever reads what is written here.
        match input.read_whole_units() {
            Ok(Some(text)) => text.lines().try_for_each(|line| reader.add_line(line))?,
            Ok(None) => return reader.write_held_lines(),
            Err(error) => {
                reader.write_held_lines()?;
                reader.move_to_line(reader.lines_read + 1)?;
                return Err(error);
            }
        }
    }
}

struct SubtitleReader<'a> {
    out: &'a mut ParagraphWriter,
    wanted: WantedFields,
    fields: Fields,
    lines_read: u64,
    /// The lines of output that have been ended.
    lines_written: u64,
    /// The lines since the last times. The last of them may turn out only to name the next cue.
    held: Vec<Line>,
    /// Those of the current cue, in milliseconds.
    times: Option<Range<u64>>,
    previous: Caption,
    is_after_blank_line: bool,
    is_in_other_block: bool,
    is_web_vtt: bool,
    has_cue: bool,
}

struct Line {
    number: u64,
    text: String,
    starts_block: bool,
}

impl SubtitleReader<'_> {
    fn add_line(&mut self, line: &str) -> Result<()> {
        self.lines_read += 1;
        let line = line.trim_matches(is_space);
        if line.is_empty() {
            self.is_in_other_block = false;
        } else if let Some((start, times)) = parse_times(line) {
            self.start_cue(start, Some(times))?;
        } else if self.is_in_other_block || self.starts_other_block(line) {
            self.is_in_other_block = true;
            self.is_web_vtt = true;
        } else if self.has_broken_times(line) {
            self.start_cue("", None)?;
            let (number, line) = (self.lines_read, excerpt(line));
            self.out.warn(format!(
                "found {line} in line {number}, expected two times with --> between them, \
                 so that caption has no time"
            ))?;
        } else {
            if self.held.len() == MAX_HELD_LINES {
                self.write_held_lines()?;
                self.times = None;
            }
            self.held.push(Line {
                number: self.lines_read,
                text: line.into(),
                starts_block: self.is_after_blank_line,
            });
        }
        self.is_after_blank_line = line.is_empty();
        Ok(())
    }

    fn starts_other_block(&self, line: &str) -> bool {
        let first_word = line.split(is_space).next().unwrap_or_default();
        let may_have_them = self.is_web_vtt || !self.has_cue;
        may_have_them && self.is_after_blank_line && OTHER_BLOCKS.contains(&first_word)
    }

    /// Without an arrow, a line such as `9:00 - 17:00` is text unless it stands where times do.
    fn has_broken_times(&self, line: &str) -> bool {
        let is_after_name = self.held.last().is_some_and(|it| self.names_cue(it));
        let may_have_times = self.is_after_blank_line || is_after_name || line.contains("-->");
        may_have_times && ATTEMPT_AT_TIMES.is_match(line)
    }

    /// Whether `line`, which is the last that was held, would name a cue if times came next.
    fn names_cue(&self, line: &Line) -> bool {
        // A file that was edited by hand may lack the blank line before a number, or add one after.
        let is_directly_above = !self.is_after_blank_line;
        match line.text.parse::<u64>() {
            Ok(_) => line.starts_block || is_directly_above,
            Err(_) => line.starts_block && is_directly_above,
        }
    }

    fn start_cue(&mut self, start: &str, times: Option<Range<u64>>) -> Result<()> {
        if self.held.last().is_some_and(|line| self.names_cue(line)) {
            self.held.pop();
        }
        self.write_held_lines()?;
        self.has_cue = true;
        self.is_in_other_block = false;
        self.times = times;
        self.fields.clear();
        self.set_field("time", start);
        Ok(())
    }

    fn write_held_lines(&mut self) -> Result<()> {
        if !self.has_cue
            && let Some(line) = mem::take(&mut self.held).first()
        {
            self.move_to_line(line.number)?;
            return Err(unexpected(&line.text, "the times of a subtitle"));
        }
        let held = self.held.drain(..);
        let (numbers, lines): (Vec<_>, Vec<_>) = held
            .map(|line| (line.number, ShownLine::of(&line.text)))
            .filter(|(_, line)| !line.text.trim().is_empty() || !line.voices.is_empty())
            .unzip();
        let carried_over = self.previous.carried_over(self.times.as_ref(), &lines);
        for (index, (number, line)) in numbers.into_iter().zip(&lines).enumerate() {
            self.move_to_line(number)?;
            // The voice of a line that is carried over may go on into the next.
            let is_new = index >= carried_over;
            let mut start = 0;
            for (offset, name) in &line.voices {
                if is_new {
                    self.write(&line.text[start..*offset])?;
                }
                self.set_field("speaker", name);
                start = *offset;
            }
            if is_new {
                self.write(&line.text[start..])?;
            }
        }
        self.previous = Caption::new(self.times.as_ref(), lines, carried_over);
        Ok(())
    }

    fn write(&mut self, text: &str) -> Result<()> {
        if self.wanted.wants_any() {
            self.out.write_with_fields(text, &self.fields)
        } else {
            self.out.write(text)
        }
    }

    fn set_field(&mut self, name: &str, value: &str) {
        if let Some(field) = self.wanted.offer(name) {
            self.fields.set(field, value);
        }
    }

    fn move_to_line(&mut self, number: u64) -> Result<()> {
        while self.lines_written + 1 < number {
            self.out.end_line()?;
            self.lines_written += 1;
        }
        Ok(())
    }
}

/// The first time of a line such as `00:01:02,000 --> 00:01:04,500` as it is written, and both
/// times in milliseconds.
fn parse_times(line: &str) -> Option<(&str, Range<u64>)> {
    let (start, rest) = line.split_once("-->")?;
    let start = start.trim_matches(is_space);
    // Settings such as `align:start` may follow.
    let end = rest.split(char::is_alphabetic).next()?;
    Some((start, milliseconds(start)?..milliseconds(end)?))
}

/// Reads a time such as `1:02.5` or `00:01:02,500`. Some files have a colon before the fraction,
/// and machine translation adds spaces.
fn milliseconds(time: &str) -> Option<u64> {
    let number = |part: &str| part.trim().parse::<u32>().ok().map(u64::from);
    let (clock, fraction) = match time.matches(':').count() {
        1 | 2 => time.split_once([',', '.']).unwrap_or((time, "0")),
        3 => time.rsplit_once(':')?,
        _ => return None,
    };
    let mut seconds = 0;
    for part in clock.split(':') {
        seconds = 60 * seconds + number(part)?;
    }
    let places = u32::try_from(fraction.trim().len()).ok()?;
    Some(1000 * seconds + 1000 * number(fraction)? / 10u64.checked_pow(places)?)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::input::documents::testing::{Extracted, assert_never_panics};
    use crate::input::generators::fragments;

    fn extracted(file: &str) -> Extracted {
        Extracted::by(|out| read(Input::of(file), WantedFields::default(), out))
    }

    /// Each line that has text, after its number.
    fn spoken(file: &str) -> String {
        let text = extracted(file).text;
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty());
        lines
            .map(|(number, line)| format!("{number} {line}"))
            .join("|")
    }

    #[test]
    fn only_what_is_said_is_read() {
        let subrip = "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>Go</i>od\n1984\n\n\
                      NOTE a < b\n2\n00:00:03,000 --> 00:00:04,000 X1:5\nR&D\\Nwon --> 3";
        assert_eq!(spoken(subrip), "3 Good|4 1984|6 NOTE a < b|9 R&D won --> 3");
        let web = "WEBVTT film\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE a\nb\n\n\
                   intro\n00:01.000 --> 00:02.000 align:start\n\
                   <v.loud Ann>Caf&eacute;<00:01.500><c> &amp; t&#101;a</c>\n\n\
                   NOTE c\n\n0:3 --> 0:4\n1984\n\n0:5 --> 0:6";
        assert_eq!(spoken(web), "12 Café & tea|17 1984");
    }

    /// What is spoken in cues that are written as `START END LINE/LINE`, with times in seconds.
    fn spoken_in(cues: &[&str]) -> String {
        let expand = |cue: &&str| {
            let (start, end, lines) = cue.splitn(3, ' ').collect_tuple().unwrap();
            format!("0:{start} --> 0:{end}\n{}\n\n", lines.replace('/', "\n"))
        };
        let file: String = cues.iter().map(expand).collect();
        extracted(&file).text.split_whitespace().join(" ")
    }

    #[test]
    fn a_line_that_is_carried_over_counts_once() {
        let you_tube = [
            "0 2  /a<0:1.5><c> b",
            "2 2.01 a b/ ",
            "2.01 4 a b/a<0:3> b",
            "4 4.3 a b",
            "4.3 5 a b/c",
            "5 5.01 c",
            "5.01 6 c/c",
        ];
        assert_eq!(spoken_in(&you_tube), "a b a b c c");
        let roll_up = ["0 1 a", "1.03 2 a/b", "2 3 a/b/c", "3 4 b/c/d", "4 5 d"];
        assert_eq!(spoken_in(&roll_up), "a b c d");
    }

    #[test]
    fn a_line_that_is_said_again_counts_again() {
        assert_eq!(
            spoken_in(&["0 1 a", "1 2 a", "2 3 b/c", "3 4 b/c"]),
            "a a b c b c"
        );
        assert_eq!(spoken_in(&["0 1 a", "1.1 2 a/b"]), "a a b");
        assert_eq!(spoken_in(&["0 1 <v X>a", "1 2 <v Y>a/b"]), "a a b");
    }

    #[test]
    fn a_gloss_is_left_out_whatever_its_markup() {
        let line = "<ruby>a<rt.small>x</rt>b<rp>(</rp><rt><i>x</i></ruby>c<rt>x";
        assert_eq!(spoken(&format!("0:1 --> 0:2\n{line}")), "2 abc");
    }

    #[test]
    fn broken_times_get_a_warning() {
        for times in [
            "00:00:03,000 -> 00:00:04,000",
            "00:00:O3,000 --> 00:00:04,000",
            "00:00:03,000 -->",
            "00:03 - 00:04",
        ] {
            let found = extracted(&format!("1\n0:1 --> 0:2\na\n\n2\n{times}\nb"));
            assert_eq!(found.text.split_whitespace().join(" "), "a b");
            assert!(found.warning.unwrap().contains(" in line 6, "), "{times}");
        }
        assert_eq!(extracted("00: 00: 01,5 --> 00:00:02:500\na").warning, None);
        assert_eq!(extracted("0:1 --> 0:2\nOpen\n9:00 - 17:00").warning, None);
    }

    #[test]
    fn text_before_any_cue_is_an_error_on_its_line() {
        assert_eq!(
            extracted("\nmere\nprose").summary(),
            "|found \"mere\", expected the times of a subtitle"
        );
    }

    #[test]
    fn no_subtitles_cause_a_panic() {
        const PIECES: &[&str] = &[
            "0:1 --> 0:2\n",
            "0:1 -->",
            "\n",
            "\n",
            "1",
            "é",
            "NOTE",
            "<v a>",
            "<",
            ">",
            "&#0;",
            "&#13;",
        ];
        assert_never_panics(500, fragments(PIECES, 20), |file| extracted(&file));

        let cue = r"0:1 --> 0:2\n(é|\n|<v[. ]?(é|&amp;|&)?>|</v>|<rt>|\{\\a\}|\\N|&#x?[01d];){1,9}";
        assert_never_panics(300, cue, |file| {
            let mut wanted = WantedFields::default();
            wanted.want("speaker", false);
            Extracted::by(|out| read(Input::of(file), wanted, out))
        });
    }
}
