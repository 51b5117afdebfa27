//! Reads the spoken text of subtitles in SubRip (`.srt`) or WebVTT (`.vtt`).
//!
//! Both are a series of *cues*: perhaps a line with a number or a name, a line with two times, and
//! lines of text. Each line of text keeps its number in the file.

use std::sync::LazyLock;

use anyhow::Result;
use quick_xml::escape::unescape;
use regex::Regex;

use super::html;
use super::paragraphs::ParagraphWriter;
use crate::input::fields::{FieldFinder, Fields};
use crate::input::{Input, is_space, unexpected};

/// The first words of the blocks of WebVTT that are not cues.
const OTHER_BLOCKS: [&str; 4] = ["WEBVTT", "NOTE", "STYLE", "REGION"];

/// Matches a ruby gloss, a tag, a time inside a cue, an override such as `{\an8}`, an escaped line
/// break or space, or an entity.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"<rt>[^<]*|</?[a-zA-Z][^<>]*>|<[0-9:.]+>|\{\\[^{}]*\}|\\[Nh]|&#?[a-zA-Z0-9]+;")
        .expect("the pattern is valid")
});

/// Writes out the text of the cues, with the fields `time` and, where a voice is named, `speaker`.
pub fn read(mut input: Input, finder: FieldFinder, out: &mut ParagraphWriter) -> Result<()> {
    let mut reader = SubtitleReader {
        out,
        finder,
        fields: Fields::default(),
        lines_read: 0,
        lines_written: 0,
        held: None,
        is_after_blank_line: true,
        is_in_other_block: false,
        is_web_vtt: false,
        has_cue: false,
    };
    loop {
        // An error gets its place from whoever reads what is written here.
        match input.read_whole_units() {
            Ok(Some(text)) => text.lines().try_for_each(|line| reader.add_line(line))?,
            Ok(None) => return reader.write_held_line(),
            Err(error) => {
                reader.write_held_line()?;
                reader.move_to_line(reader.lines_read + 1)?;
                return Err(error);
            }
        }
    }
}

struct SubtitleReader<'a> {
    out: &'a mut ParagraphWriter,
    finder: FieldFinder,
    fields: Fields,
    lines_read: u64,
    /// The lines of output that have been ended.
    lines_written: u64,
    /// The last line that is not blank, until the next shows whether it only names a cue.
    held: Option<Line>,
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
        } else if let Some(time) = start_time(line) {
            self.start_cue(time)?;
        } else if self.is_in_other_block || self.starts_other_block(line) {
            self.is_in_other_block = true;
            self.is_web_vtt = true;
        } else {
            self.write_held_line()?;
            self.held = Some(Line {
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

    fn start_cue(&mut self, time: &str) -> Result<()> {
        // A file that was edited by hand may lack the blank line before a number, or add one after.
        let is_directly_above = !self.is_after_blank_line;
        self.held.take_if(|line| match line.text.parse::<u64>() {
            Ok(_) => line.starts_block || is_directly_above,
            Err(_) => line.starts_block && is_directly_above,
        });
        self.write_held_line()?;
        self.has_cue = true;
        self.is_in_other_block = false;
        self.fields.clear();
        self.set_field("time", time);
        Ok(())
    }

    fn write_held_line(&mut self) -> Result<()> {
        let Some(Line { number, text, .. }) = self.held.take() else {
            return Ok(());
        };
        self.move_to_line(number)?;
        if !self.has_cue {
            return Err(unexpected(&text, "the times of a subtitle"));
        }
        let mut start = 0;
        for markup in MARKUP.find_iter(&text) {
            self.write(&text[start..markup.start()])?;
            self.apply_markup(markup.as_str())?;
            start = markup.end();
        }
        self.write(&text[start..])
    }

    fn apply_markup(&mut self, markup: &str) -> Result<()> {
        if let Some(name) = markup.strip_prefix('&') {
            let known = html::entity_text(name.trim_end_matches(';'));
            let text = known.or_else(|| Some(unescape(markup).ok()?.into()));
            return self.write(text.as_deref().unwrap_or(markup));
        }
        // A voice is `<v Ann>`, or with classes `<v.loud Ann>`.
        let tag = markup.trim_matches(['<', '>']);
        match tag.split(['.', ' ', '/']).next() {
            Some("v") => {
                let (_, name) = tag.split_once(' ').unwrap_or_default();
                self.set_field("speaker", &unescape(name).unwrap_or(name.into()));
            }
            Some("br" | "\\N" | "\\h") => self.write(" ")?,
            _ if tag == "/v" => self.set_field("speaker", ""),
            _ => {}
        }
        Ok(())
    }

    fn write(&mut self, text: &str) -> Result<()> {
        if self.finder.wants_any() {
            self.out.write_with_fields(text, &self.fields)
        } else {
            self.out.write(text)
        }
    }

    fn set_field(&mut self, name: &str, value: &str) {
        if let Some(field) = self.finder.offer(name) {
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

/// The first time of a line such as `00:01:02,000 --> 00:01:04,500`.
fn start_time(line: &str) -> Option<&str> {
    let start = line.split_once("-->")?.0.trim_matches(is_space);
    let is_time = start.contains(':') && !start.contains(char::is_alphabetic);
    is_time.then_some(start)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::input::documents::testing::{Extracted, assert_never_panics};
    use crate::input::generators::fragments;

    fn extracted(file: &str) -> Extracted {
        Extracted::by(|out| read(Input::of(file), FieldFinder::default(), out))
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
            let mut finder = FieldFinder::default();
            finder.want("speaker", false);
            Extracted::by(|out| read(Input::of(file), finder, out))
        });
    }
}
