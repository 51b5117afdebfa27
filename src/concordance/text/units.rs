//! Divides text into *units*: the lines or sentences that `--within` keeps a search inside.
//!
//! Two units meet at an *edge*. Every edge follows a *marker*, such as a line feed or a full stop,
//! and depends only on the text close to that. So the unit around any word is found by looking
//! outward from the word, without dividing the rest of the text.

use std::iter;
use std::ops::Range;

use super::character::is_letter;
use super::sentences::{SentenceRules, footnotes_after};
use super::word;
use crate::input::{PARAGRAPH_MARK, WRAP_MARK, is_space, next_char_boundary};

const PARAGRAPH_SEPARATOR: char = '\u{2029}';

/// The rule by which a text is divided.
#[derive(Clone, Copy, Default)]
pub enum Divider {
    /// All of the text is one unit.
    #[default]
    Whole,
    Lines,
    Sentences {
        rules: &'static SentenceRules,
        /// Whether each line is a paragraph. Otherwise a paragraph ends at an empty line.
        lines_are_paragraphs: bool,
    },
}

impl Divider {
    pub fn is_whole(self) -> bool {
        matches!(self, Self::Whole)
    }

    /// What a message calls a unit.
    pub fn unit_name(self) -> &'static str {
        match self {
            Self::Whole => "text",
            Self::Lines => "line",
            Self::Sentences { .. } => "sentence",
        }
    }

    /// The units of `text` in order.
    pub fn units(self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        iter::from_fn(move || {
            let unit = start..self.edge_from(text, start);
            start = unit.end;
            (!unit.is_empty()).then_some(unit)
        })
    }

    /// The edges of `text` that no text after it could change, from the last to the first.
    pub fn sure_edges(self, text: &str) -> impl Iterator<Item = usize> {
        // A sentence that seems to have ended may not have: `etc. 5` may go on with `apples`.
        let unsure = usize::from(matches!(self, Self::Sentences { .. }));
        self.edges_backwards(text, 0..text.len()).skip(unsure)
    }

    /// The edge after the first marker from `offset` on that makes one, or else the end of `text`.
    fn edge_from(self, text: &str, mut offset: usize) -> usize {
        while let Some(distance) = self.first_marker(&text[offset..]) {
            let marker = offset + distance;
            if let Some(edge) = self.edge_after(text, marker) {
                return edge;
            }
            offset = next_char_boundary(text, marker + 1);
        }
        text.len()
    }

    /// The edges that the markers in `range` make, from the last to the first.
    fn edges_backwards(self, text: &str, mut range: Range<usize>) -> impl Iterator<Item = usize> {
        let markers = iter::from_fn(move || {
            range.end = range.start + self.last_marker(&text[range.clone()])?;
            Some(range.end)
        });
        markers.filter_map(move |marker| self.edge_after(text, marker))
    }

    fn first_marker(self, text: &str) -> Option<usize> {
        match self {
            Self::Whole => None,
            Self::Lines => memchr::memchr(b'\n', text.as_bytes()),
            Self::Sentences { rules, .. } => text.find(|it| is_sentence_marker(it, rules)),
        }
    }

    fn last_marker(self, text: &str) -> Option<usize> {
        match self {
            Self::Whole => None,
            Self::Lines => memchr::memrchr(b'\n', text.as_bytes()),
            Self::Sentences { rules, .. } => text.rfind(|it| is_sentence_marker(it, rules)),
        }
    }

    /// The edge that the marker at this offset makes, if it makes one.
    fn edge_after(self, text: &str, marker: usize) -> Option<usize> {
        let end = next_char_boundary(text, marker + 1);
        match self {
            Self::Sentences { rules, .. } if !text[marker..].starts_with(is_space) => {
                let footnotes = footnotes_after(text, end);
                let end = footnotes.end;
                let mut following = text[end..].char_indices();
                let last = following.find(|&(distance, character)| {
                    is_letter(character)
                        || rules.is_terminator(character)
                        || self.is_break(text, end + distance)
                });
                let gap_end =
                    last.map_or(text.len(), |(distance, it)| end + distance + it.len_utf8());
                rules.next_start(text, marker..gap_end, footnotes)
            }
            _ => self.is_break(text, marker).then_some(end),
        }
    }

    /// Whether the character at `offset` is white space that ends a unit.
    fn is_break(self, text: &str, offset: usize) -> bool {
        let (before, rest) = text.split_at(offset);
        if !rest.starts_with('\n') {
            return rest.starts_with([PARAGRAPH_MARK, PARAGRAPH_SEPARATOR]);
        }
        let ends_unit = match self {
            Self::Sentences {
                lines_are_paragraphs: false,
                ..
            } => ends_in_empty_line(before),
            Self::Sentences { .. } => !before.ends_with(WRAP_MARK),
            _ => true,
        };
        ends_unit && !word::may_resume_after(before)
    }
}

#[inline]
fn is_sentence_marker(character: char, rules: &SentenceRules) -> bool {
    matches!(character, '\n' | PARAGRAPH_MARK | PARAGRAPH_SEPARATOR)
        || rules.is_terminator(character)
}

fn ends_in_empty_line(text: &str) -> bool {
    text.trim_end_matches(|character| character != '\n' && is_space(character))
        .ends_with('\n')
}

/// Finds the units around some offsets of a text, and examines each unit only once.
pub struct UnitCursor<'a> {
    text: &'a str,
    divider: Divider,
    unit: Range<usize>,
}

impl<'a> UnitCursor<'a> {
    #[inline]
    pub fn new(text: &'a str, divider: Divider) -> Self {
        let known_end = if divider.is_whole() { text.len() } else { 0 };
        Self {
            text,
            divider,
            unit: 0..known_end,
        }
    }

    /// The unit around `offset`, which must not be before the unit of the previous call.
    #[inline]
    pub fn advance_to(&mut self, offset: usize) -> Range<usize> {
        if offset >= self.unit.end {
            self.unit = self.find_unit(offset);
        }
        self.unit.clone()
    }

    fn find_unit(&self, offset: usize) -> Range<usize> {
        let Self { text, divider, .. } = *self;
        let mut start = self.unit.end;
        let mut end = None;
        for edge in divider.edges_backwards(text, start..offset) {
            if edge <= offset {
                start = edge;
                break;
            }
            // The offset is between a marker and its edge.
            end = Some(edge);
        }
        start..end.unwrap_or_else(|| divider.edge_from(text, offset))
    }
}

#[cfg(test)]
mod tests {
    use icu_segmenter::SentenceSegmenter;
    use itertools::Itertools;

    use super::*;
    use crate::testing::for_all;

    /// Text with a little of everything that decides where a unit ends.
    const TEXT: &str =
        "(a|B|Mr|The|no|5|政|\\[[a5]\\]|[.?!。,\"(»—_-]|[ \n]{1,3}|\u{ad}\n|\u{2029}|\\PC){0,30}";

    fn sentences(code: &str) -> Divider {
        Divider::Sentences {
            rules: SentenceRules::of(code),
            lines_are_paragraphs: false,
        }
    }

    /// Checks that `marked` is divided at each `|` in it, and nowhere else.
    #[track_caller]
    fn assert_divided(divider: Divider, marked: &str) {
        let text = marked.replace('|', "");
        let found = divider.units(&text).map(|unit| &text[unit]).join("|");
        assert_eq!(found, marked);
    }

    #[test]
    fn a_sentence_runs_over_line_ends_to_a_terminator_or_an_empty_line() {
        for marked in [
            "CHAPTER ONE\n \n|It was a dark\nnight.\n|Night fell! |Why? |\"Who knows.\" |Not I",
            "It costs 3.5 cents, etc. and so on.\r\n\r\n|and more\u{2029}|Then...  |No",
            "\"Why?\" she asked. |(Really!) he thought",
            "It rained.\n|—Hello.\n|- Who is it? |— Кто там? — спросила она. |Open Mon.-Fri",
            "Why? |—\n\n|she asked",
            "Was it _true?_ |_Mr._ Lee said **no.** |Then he left",
            "下雨了。|我们走吧！|好",
            "यह घर है। |वह नहीं",
        ] {
            assert_divided(sentences(""), marked);
        }
    }

    #[test]
    fn a_small_letter_goes_on_with_an_exclamation_or_a_question() {
        for marked in [
            "Oh! my dear… come in?  do! _do_ come! |20 people? |Yes",
            "好。|iPhone 很好",
            "რა? |არა",
        ] {
            assert_divided(sentences(""), marked);
        }
    }

    #[test]
    fn a_footnote_mark_stays_with_its_sentence() {
        for marked in [
            "It is stone.[4] |It is tall.[5][a]\n|\"Is it?\"[citation needed] |No.¹² |Yes.[6]",
            "It is stone, etc.[4] and tall. |[5] See below",
            "下雨了。[1]|我们走吧",
        ] {
            assert_divided(sentences(""), marked);
        }
    }

    #[test]
    fn initials_and_abbreviations_end_no_sentence() {
        for marked in [
            "Mr.\nDarcy met MRS. BENNET and Mme. Roland. |He left",
            "J. A. Smith and E\u{301}. Zola joined the U.S. Army, e.g. The Guard",
            "So did I. |The rest went to the U.S. |It was plan \"B.\" |Ann agreed",
            "See No. 10 Downing Street. |No. |Ann's. |The 1990s. |Room 5B. |Yes",
            "St. Paul lives in Baker St. |The house is red",
            "Ask Mr.\n\n|Darcy",
        ] {
            assert_divided(sentences(""), marked);
        }
    }

    #[test]
    fn a_language_has_its_own_rules() {
        for (code, marked) in [
            (
                "de",
                "Am 3. Oktober kam z. B. Hr. Meier. |Es war 1990. |»Ja",
            ),
            ("fr", "« Oui ? » dit M. Dupont. |« Non. »| Il y en a. |Puis"),
            ("es", "La Dra. García vino. |¿Quién?"),
            ("ru", "А. С. Пушкин жил в г. Москве в 1799 г. |Он"),
            ("el", "Τι είναι; |Ο κ. Παπάς"),
            ("sv", "Vad; Mr. Darcy. |Ja"),
        ] {
            assert_divided(sentences(code), marked);
        }
    }

    #[test]
    fn a_line_ends_unless_a_word_runs_on() {
        assert_divided(Divider::Lines, "A. B\n|\n|har\u{ad}\nbour\n|c");
        let paragraphs = Divider::Sentences {
            rules: SentenceRules::of(""),
            lines_are_paragraphs: true,
        };
        assert_divided(paragraphs, "A title\n|Go. |Stop.\n|and");
    }

    #[test]
    fn without_abbreviations_the_sentences_are_those_of_the_whole_text() {
        let divider = sentences("");
        let text = "(xyz|Xyz|XYZ|é\u{301}yz|政|55|[.。,:/ ]|\\. |[?!][\")]? Xyz| \\(Xyz){0,30}";
        for_all(2000, text, |text| {
            let segmenter = SentenceSegmenter::new(Default::default());
            let expected = segmenter.segment_str(&text).skip(1).collect_vec();
            let ends = divider.units(&text).map(|unit| unit.end);
            assert_eq!(ends.collect_vec(), expected);
        });
    }

    #[test]
    fn a_cursor_finds_the_same_units_from_any_offsets() {
        for divider in [Divider::Whole, Divider::Lines, sentences("")] {
            for_all(1000, (TEXT, 1..9usize), |(text, step)| {
                let units = divider.units(&text).collect_vec();
                let mut cursor = UnitCursor::new(&text, divider);
                for (offset, _) in text.char_indices().step_by(step) {
                    let expected = units.iter().find(|unit| unit.contains(&offset));
                    assert_eq!(Some(&cursor.advance_to(offset)), expected);
                }
            });
        }
    }
}
