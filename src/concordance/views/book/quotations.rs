//! Quotes the lines that hold the uses of a word.
//!
//! A line is quoted once, however often it has the word. A very long line is cut round the word,
//! and is quoted again for each use that the cuts so far have left out.

use std::iter::{self, Peekable};
use std::ops::Range;

use itertools::Itertools;

use super::full_text::FullText;
use crate::concordance::corpus::place::Place;
use crate::concordance::views::kwic::context::push_collapsed;
use crate::input::{is_space, next_char_boundary};

/// A line of more characters than this is cut. The longest verse of the Bible has about half.
const MAX_WHOLE_LINE: usize = 1000;

/// The characters that are then kept on each side of the word.
const CUT_WIDTH: usize = 100;

/// The most that UTF-8 takes.
const MAX_CHARACTER_BYTES: usize = 4;

/// Stands for what has been cut off.
const ELLIPSIS: char = '…';

pub struct Quotation<'a> {
    /// The line on which its first use starts.
    pub place: Place,
    /// The label there, if the corpus has labels.
    pub label: Option<&'a str>,
    /// As it was written, but with one space for each run of white space, and none at the ends.
    pub text: String,
    /// The byte ranges of the uses in `text`. They are in order, and do not overlap.
    marks: Vec<Range<usize>>,
}

impl Quotation<'_> {
    /// The text in order, as pairs of a part that is not marked and the mark after it. The last
    /// mark is empty.
    pub fn parts(&self) -> impl Iterator<Item = (&str, &str)> {
        let end = self.text.len();
        let marks = self.marks.iter().cloned().chain(iter::once(end..end));
        let mut done = 0;
        marks.map(move |mark| {
            let plain = &self.text[done..mark.start];
            done = mark.end;
            (plain, &self.text[mark])
        })
    }
}

/// Says how much text is quoted.
#[derive(Clone, Copy)]
pub struct Quoter {
    /// Whether the units of `--within` are quoted in place of lines.
    pub quotes_units: bool,
    /// The characters to keep on each side of a word, however short its line is.
    pub width: Option<usize>,
}

impl Quoter {
    /// Quotes the `spans` of `full_text`, which must be in the order of their starts.
    pub fn quote<'a>(
        self,
        full_text: &'a FullText,
        spans: &[Range<usize>],
    ) -> impl Iterator<Item = Quotation<'a>> {
        let spans = spans.iter().map(|it| in_whole_characters(full_text, it));
        spans.peekable().batching(move |spans| {
            let first = spans.next()?;
            Some(self.quote_from(full_text, first, spans))
        })
    }

    /// How many of the `spans`, from `minimum` up, can be quoted apart from the rest, because no
    /// quotation of theirs could show the next.
    pub fn first_break(
        self,
        full_text: &FullText,
        spans: &[Range<usize>],
        minimum: usize,
    ) -> usize {
        let is_out_of_reach = |&index: &usize| {
            let last = in_whole_characters(full_text, &spans[index - 1]);
            let line = self.line_around(full_text, &last);
            let width = self.width_for(&full_text.text[line.clone()]);
            let reach = width.map_or(line.end, |it| last.end + it * MAX_CHARACTER_BYTES);
            line.end.min(reach) <= spans[index].start
        };
        (minimum..spans.len())
            .find(is_out_of_reach)
            .unwrap_or(spans.len())
    }

    /// Quotes the use `first`, and takes any of the `later` uses that the quotation shows too.
    fn quote_from<'a>(
        self,
        full_text: &'a FullText,
        first: Range<usize>,
        later: &mut Peekable<impl Iterator<Item = Range<usize>>>,
    ) -> Quotation<'a> {
        let text = full_text.text.as_str();
        let mut line = self.line_around(full_text, &first);
        let width = self.width_for(&text[line.clone()]);
        let mut shown = width.map_or(line.clone(), |it| cut_around(text, &first, &line, it));
        let mut uses = vec![first.clone()];
        uses.extend(later.peeking_take_while(|span| match width {
            Some(_) => span.end <= shown.end,
            None => span.start < shown.end,
        }));

        // A phrase that starts in a whole line may run on into the next.
        let last = uses.iter().max_by_key(|span| span.end).unwrap_or(&first);
        if last.end > shown.end {
            let last_lines = self.line_around(full_text, last);
            let width = self.width_for(&text[last_lines.clone()]);
            line.end = last_lines.end;
            shown.end = width.map_or(line.end, |it| cut_around(text, last, &line, it).end);
        }
        let (rendered, marks) = render(text, &line, shown, &uses);
        Quotation {
            place: full_text.place_at(first.start),
            label: full_text.label_at(first.start),
            text: rendered,
            marks,
        }
    }

    /// The characters to keep on each side of a word of `line`, unless all of it is kept.
    fn width_for(self, line: &str) -> Option<usize> {
        let is_very_long =
            line.len() > MAX_WHOLE_LINE && line.chars().nth(MAX_WHOLE_LINE).is_some();
        self.width.or(is_very_long.then_some(CUT_WIDTH))
    }

    /// The line or unit that holds `span`, without any white space at its ends outside that.
    fn line_around(self, full_text: &FullText, span: &Range<usize>) -> Range<usize> {
        let line = if self.quotes_units {
            full_text.units_around(span)
        } else {
            full_text.lines_around(span)
        };
        let text = full_text.text.as_str();
        let leading = blank_length(text[line.start..span.start].chars());
        let trailing = blank_length(text[span.end..line.end].chars().rev());
        line.start + leading..line.end - trailing
    }
}

/// Where a phrase crosses from one passage to the next, the overlap may have shortened a huge gap in
/// it. Its `span` then ends too early, and perhaps inside a character.
fn in_whole_characters(full_text: &FullText, span: &Range<usize>) -> Range<usize> {
    span.start..next_char_boundary(&full_text.text, span.end)
}

/// The bytes of white space that `characters` start with. The search has a limit, because a huge
/// line is searched again for each of its words.
fn blank_length(characters: impl Iterator<Item = char>) -> usize {
    let blank = characters
        .take(MAX_WHOLE_LINE)
        .take_while(|&it| is_space(it));
    blank.map(char::len_utf8).sum()
}

/// `span` with up to `width` characters of its `line` on each side. A cut moves inward to a space,
/// if there is one, so that it leaves no part of a word.
fn cut_around(text: &str, span: &Range<usize>, line: &Range<usize>, width: usize) -> Range<usize> {
    let before = &text[line.start..span.start];
    let start = match before.char_indices().nth_back(width) {
        Some((dropped, character)) => {
            let to_space = before[dropped..].find(is_space);
            line.start + dropped + to_space.unwrap_or(character.len_utf8())
        }
        None => line.start,
    };
    let after = &text[span.end..line.end];
    let kept = match after.char_indices().nth(width) {
        Some((dropped, character)) => {
            let with_next = &after[..dropped + character.len_utf8()];
            with_next.rfind(is_space).unwrap_or(dropped)
        }
        None => after.len(),
    };
    start..span.end + kept
}

/// The part `shown` of a `line` of `text` as it is printed, and where the `uses` are in that.
fn render(
    text: &str,
    line: &Range<usize>,
    shown: Range<usize>,
    uses: &[Range<usize>],
) -> (String, Vec<Range<usize>>) {
    let mut rendered = String::with_capacity(shown.len());
    let mut marks = Vec::with_capacity(uses.len());
    if shown.start > line.start {
        rendered.push(ELLIPSIS);
    }
    let mut done = shown.end - text[shown.clone()].trim_start_matches(is_space).len();
    // Two uses of a phrase may overlap.
    for span in uses {
        let start = span.start.max(done);
        if start < span.end {
            push_collapsed(&mut rendered, &text[done..start]);
            let mark_start = rendered.len();
            push_collapsed(&mut rendered, &text[start..span.end]);
            marks.push(mark_start..rendered.len());
            done = span.end;
        }
    }
    push_collapsed(
        &mut rendered,
        text[done..shown.end].trim_end_matches(is_space),
    );
    if shown.end < line.end {
        rendered.push(ELLIPSIS);
    }
    (rendered, marks)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::concordance::corpus::Corpus;
    use crate::testing::for_all;

    /// Each quotation of `sought` as "LINE TEXT", with brackets round the marks. They must be
    /// the same if the uses are quoted in two parts.
    fn quoted(text: &str, sought: &str, width: Option<usize>) -> Vec<String> {
        let full_text = FullText::of(Corpus::of(text, 7));
        let starts = (0..text.len()).filter(|&start| {
            let rest = text.get(start..).unwrap_or_default();
            rest.chars()
                .map(|it| if it == '\n' { ' ' } else { it })
                .take(sought.chars().count())
                .eq(sought.chars())
        });
        let spans = starts
            .map(|start| start..start + sought.len())
            .collect_vec();
        let quoter = Quoter {
            quotes_units: false,
            width,
        };
        let show = |mut quotation: Quotation| {
            for mark in quotation.marks.iter().rev() {
                quotation.text.insert(mark.end, ']');
                quotation.text.insert(mark.start, '[');
            }
            format!("{} {}", quotation.place.line(), quotation.text)
        };
        let quote = |spans| quoter.quote(&full_text, spans).map(show).collect_vec();
        let whole = quote(&spans);
        for minimum in 1..spans.len().min(9) {
            let (first, rest) = spans.split_at(quoter.first_break(&full_text, &spans, minimum));
            assert_eq!([quote(first), quote(rest)].concat(), whole);
        }
        whole
    }

    #[test]
    fn a_line_is_quoted_once_with_all_its_uses_marked() {
        let text = "  the sea,\tthe   sea \nno\nsea";
        let want = ["1 the [sea], the [sea]", "3 [sea]"];
        assert_eq!(quoted(text, "sea", None), want);
    }

    #[test]
    fn a_phrase_brings_the_line_that_it_runs_on_to() {
        let text = "to be or to\nbe not\nto be";
        let want = ["1 [to be] or [to be] not", "3 [to be]"];
        assert_eq!(quoted(text, "to be", None), want);
        assert_eq!(quoted("ha ha ha", "ha ha", None), ["1 [ha ha][ ha]"]);
    }

    #[test]
    fn a_very_long_line_is_cut_between_words_for_each_use() {
        let filler = "wávé ".repeat(300);
        let text = format!("sea {filler}sea sea {filler}");
        let side = |count| vec!["wávé"; count].join(" ");
        let want = [
            format!("1 [sea] {}…", side(20)),
            format!("1 …{} [sea] [sea] {}…", side(20), side(19)),
        ];
        assert_eq!(quoted(&text, "sea", None), want);
    }

    #[test]
    fn a_width_cuts_any_line() {
        assert_eq!(
            quoted("on the sea at dusk", "sea", Some(5)),
            ["1 …the [sea] at…"]
        );
        assert_eq!(
            quoted("一二三海四五六", "海", Some(2)),
            ["1 …二三[海]四五…"]
        );
        assert_eq!(quoted(" sea \n", "sea", Some(0)), ["1 [sea]"]);
    }

    #[test]
    fn a_treebank_may_give_its_words_a_span_of_white_space() {
        assert_eq!(quoted("mar ", " ", None), ["1 mar[ ]"]);
        assert_eq!(quoted(" ", " ", None), ["1 "]);
        assert_eq!(quoted(" mar", " ", Some(1)), ["1 m…"]);
    }

    #[test]
    fn every_use_is_marked_at_any_width() {
        let widths = proptest::option::of(0..6_usize);
        for_all(300, ("[xé \n\t.]{0,40}", widths), |(text, width)| {
            let quotations = quoted(&text, "x", width).concat();
            assert_eq!(quotations.matches("[x]").count(), text.matches('x').count());
        });
    }
}
