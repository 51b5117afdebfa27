//! Says whether a *terminator*, such as a full stop or a question mark, ends a sentence.
//!
//! Unicode's rules (UAX #29) decide, as ICU4X implements them. They look no further than one letter
//! to each side of a terminator, so ICU4X is shown only that much. A search for a rare word then
//! pays for the sentences around its hits, and not for the whole text.

use std::iter;
use std::ops::Range;

use compact_str::CompactString;
use icu_locale::langid;
use icu_properties::CodePointMapData;
use icu_properties::props::SentenceBreak;
use icu_segmenter::options::SentenceBreakOptions;
use icu_segmenter::{SentenceSegmenter, SentenceSegmenterBorrowed};

use super::abbreviations::Abbreviations;
use super::character::{is_letter, is_mark};
use crate::input::is_space;

/// Greek asks questions with a semicolon, or with this twin of it.
const GREEK_QUESTION_MARK: char = '\u{37e}';

const DASHES: [char; 3] = ['-', '–', '—'];

/// These stand around italics in plain text, and after a terminator they close as a bracket does.
const EMPHASIS_MARKS: [char; 2] = ['_', '*'];

/// These may stand between a terminator and its footnote mark.
const CLOSING_MARKS: [char; 10] = ['"', '\'', '”', '’', '“', '»', '«', ')', '」', '_'];

const RAISED_MARKS: [char; 12] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '†', '‡'];

/// The most characters between the brackets of a footnote mark.
const MAX_FOOTNOTE_MARK: usize = 24;

/// The lowest terminator outside ASCII in any other language.
const ARMENIAN_FULL_STOP: char = '։';

pub struct SentenceRules {
    segmenter: SentenceSegmenterBorrowed<'static>,
    is_greek: bool,
    abbreviations: Abbreviations,
}

impl SentenceRules {
    /// The rules of the language with this code. Their memory is never freed, since a run needs
    /// only one set, to the end.
    pub fn of(code: &str) -> &'static Self {
        let greek = matches!(code, "el" | "grc").then(greek_segmenter).flatten();
        Box::leak(Box::new(Self {
            segmenter: greek.unwrap_or(SentenceSegmenter::new(Default::default())),
            is_greek: greek.is_some(),
            abbreviations: Abbreviations::of(code),
        }))
    }

    #[inline]
    pub fn is_terminator(&self, character: char) -> bool {
        match character {
            '.' | '?' | '!' => true,
            ';' | GREEK_QUESTION_MARK => self.is_greek,
            ..ARMENIAN_FULL_STOP => false,
            _ => matches!(
                CodePointMapData::<SentenceBreak>::new().get(character),
                SentenceBreak::ATerm | SentenceBreak::STerm
            ),
        }
    }

    /// Where the next sentence starts, if one ends at the terminator that starts `text[gap]`.
    ///
    /// The `gap` must run up to and including the next letter or terminator after any `footnotes`,
    /// or else to the end of the paragraph.
    pub fn next_start(
        &self,
        text: &str,
        gap: Range<usize>,
        footnotes: Range<usize>,
    ) -> Option<usize> {
        let start = self.unicode_boundary(text, gap.clone(), footnotes)?;
        let start = start + length_of_french_closing_quote(&text[start..]);

        let before = &text[..gap.start];
        let is_unseen = |character| is_space(character) || EMPHASIS_MARKS.contains(&character);
        let punctuation = text[gap.start..start].trim_end_matches(is_unseen);
        let after = text[start..].trim_start_matches(is_space);
        let continues = if punctuation == "." {
            // The hyphen of `Mon.-Fri.` is no dash.
            let hyphenated = text[gap.start..].strip_prefix(".-");
            let is_hyphenated = hyphenated.is_some_and(|rest| rest.starts_with(is_letter));
            is_hyphenated || self.abbreviations.continues(before, after)
        } else {
            // `Oh! my dear` is one sentence, and so is `"Why?" she asked`. A stop of a script
            // without capitals, such as `。`, may well have a Latin small letter after it.
            let may_go_on = punctuation.starts_with(['!', '?', ';', GREEK_QUESTION_MARK])
                || punctuation.chars().count() > 1
                || after.starts_with(DASHES);
            let next = text[start..gap.end].chars().find(|it| it.is_alphanumeric());
            may_go_on && next.is_some_and(is_small_letter)
        };
        (!continues).then_some(start)
    }

    /// The boundary that Unicode's rules put inside `gap`, once [`stand_in`] has been applied.
    /// The `footnotes` are shown to them as closing brackets.
    fn unicode_boundary(
        &self,
        text: &str,
        gap: Range<usize>,
        footnotes: Range<usize>,
    ) -> Option<usize> {
        let start = text[..gap.start].rfind(|it| !is_mark(it)).unwrap_or(0);
        let mut window = CompactString::default();
        for (distance, character) in text[start..gap.end].char_indices() {
            let bracket = footnotes.contains(&(start + distance)).then_some(')');
            match bracket.or_else(|| stand_in(character)) {
                // One for each byte keeps the offsets as they are.
                Some(ascii) => window.extend(iter::repeat_n(ascii, character.len_utf8())),
                None => window.push(character),
            }
        }
        let mut boundaries = self.segmenter.segment_str(&window).map(|it| start + it);
        boundaries.find(|&boundary| gap.start < boundary && boundary < gap.end)
    }
}

/// The footnote marks after the terminator that ends at `offset`, as in `stone.[4]` or `so."²`.
/// Where there are none, it is an empty range at `offset`.
pub fn footnotes_after(text: &str, offset: usize) -> Range<usize> {
    let marks = text[offset..].trim_start_matches(CLOSING_MARKS);
    let mut rest = marks;
    while let Some(shorter) = rest
        .strip_prefix(RAISED_MARKS)
        .or_else(|| strip_bracketed(rest))
    {
        rest = shorter;
    }
    if rest.len() == marks.len() {
        return offset..offset;
    }
    text.len() - marks.len()..text.len() - rest.len()
}

/// `text` without a first mark such as `[4]` or `[citation needed]`, if it has one.
fn strip_bracketed(text: &str) -> Option<&str> {
    let text = text.strip_prefix('[')?;
    let mut inside = text.char_indices().take(MAX_FOOTNOTE_MARK + 1);
    let (end, _) = inside.find(|&(_, it)| !it.is_alphanumeric() && !" ,-–*".contains(it))?;
    text[end..].strip_prefix(']')
}

/// Georgian starts a sentence with what Rust calls lower case, and Unicode's rules do not.
fn is_small_letter(character: char) -> bool {
    CodePointMapData::<SentenceBreak>::new().get(character) == SentenceBreak::Lower
}

/// What Unicode's rules are shown in place of a character that they would misjudge.
fn stand_in(character: char) -> Option<char> {
    if is_space(character) {
        // They end a sentence at every line end.
        Some(' ')
    } else if DASHES.contains(&character) {
        // They start none at a dash, but dialogue and lists do. This sign has no rule of its own.
        Some('#')
    } else {
        EMPHASIS_MARKS.contains(&character).then_some(')')
    }
}

fn greek_segmenter() -> Option<SentenceSegmenterBorrowed<'static>> {
    let greek = langid!("el");
    let mut options = SentenceBreakOptions::default();
    options.content_locale = Some(&greek);
    let segmenter = SentenceSegmenter::try_new(options).ok()?;
    Some(Box::leak(Box::new(segmenter)).as_borrowed())
}

/// French has a space before a closing `»`, so Unicode's rules give that to the next sentence.
/// Where the mark opens a quotation, as in German, no space follows it.
fn length_of_french_closing_quote(text: &str) -> usize {
    match text.strip_prefix('»') {
        Some(rest) if rest.is_empty() || rest.starts_with(is_space) => '»'.len_utf8(),
        _ => 0,
    }
}
