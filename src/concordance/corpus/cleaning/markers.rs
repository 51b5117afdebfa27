//! Finds the *markers* that Project Gutenberg has put around its books over the years.
//!
//! Since about 2002 they start with `*** START OF` and `*** END OF`. Before that, a book followed
//! the end of the licence, or "small print". A closing line without stars has been usual in both.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::chain;
use memchr::memmem;
use regex::Regex;

use crate::input::{is_space, next_char_boundary};

const STARS: &str = "***";
const SMALL_PRINT: &str = "THE SMALL PRINT!";
const NOTICE_OPENING: &str = "<<THIS ELECTRONIC VERSION";

/// The most bytes in a marker between stars, and in a notice.
pub const MAX_MARKER_SIZE: usize = 300;
const MAX_NOTICE_SIZE: usize = 1000;

/// The most bytes in a closing line before the name of the project ends.
const MAX_CLOSING_SIZE: usize = 80;

static CLOSING_LINE: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        "^[*\\[\"]*((End|END)(?i: (of )?(the |this |a )?project gutenberg)\
         |(Fin de|Ende dieses) Proje[ck]t Gutenberg\
         |(This is the|The)(?i: end of (the )?project gutenberg(.s)? (e-?text|e-?book|edition)))",
    )
});

pub struct Marker {
    pub range: Range<usize>,
    pub kind: Kind,
    pub names_project: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Start,
    End,
    ClosingLine,
    /// A book follows it, unless the licence comes last in its file.
    EndOfSmallPrint,
    /// A claim of copyright, which the Shakespeare of 1994 has between its scenes.
    Notice,
}

/// Compiles a `pattern` in which a space stands for any white space.
pub fn compile(pattern: &str) -> Regex {
    Regex::new(&pattern.replace(' ', r"\s+")).expect("the pattern is valid")
}

/// Whether `text` has a marker, or what may be the start of one.
pub fn may_be_in(text: &str) -> bool {
    let end = &text[next_char_boundary(text, text.len().saturating_sub(MAX_MARKER_SIZE))..];
    end.contains(STARS) || text.contains(NOTICE_OPENING) || !find(text).is_empty()
}

/// The markers of `text`, in order. None overlaps another.
pub fn find(text: &str) -> Vec<Marker> {
    let offsets = |part| memmem::find_iter(text.as_bytes(), part);
    let names = offsets("utenberg").chain(offsets("UTENBERG"));
    let mut markers: Vec<_> = chain!(
        offsets(STARS).filter_map(|start| starred_marker_at(text, start)),
        offsets(SMALL_PRINT).filter_map(|offset| small_print_marker_around(text, offset)),
        offsets(NOTICE_OPENING).filter_map(|start| notice_at(text, start)),
        names.filter_map(|offset| closing_line_around(text, offset)),
    )
    .collect();
    markers.sort_by_key(|marker| marker.range.start);
    markers.dedup_by(|later, kept| later.range.start < kept.range.end);
    markers
}

impl Marker {
    fn of_project(range: Range<usize>, kind: Kind) -> Self {
        Self {
            range,
            kind,
            names_project: true,
        }
    }
}

/// The marker that ends a book without stars, if the line of `offset` starts with one.
fn closing_line_around(text: &str, offset: usize) -> Option<Marker> {
    let earliest = next_char_boundary(text, offset.saturating_sub(MAX_CLOSING_SIZE));
    let line = text[earliest..offset].rsplit('\n').next()?;
    let start = offset - line.trim_start_matches(is_space).len();
    let candidate = &text[start..next_char_boundary(text, start + MAX_CLOSING_SIZE)];
    let length = CLOSING_LINE.find(candidate.lines().next()?)?.end();
    let marker = Marker::of_project(start..start + length, Kind::ClosingLine);
    ends_at_line_start(&text[..start]).then_some(marker)
}

/// The marker at either end of the small print, if those words at `offset` are in one.
fn small_print_marker_around(text: &str, offset: usize) -> Option<Marker> {
    let before = text[..offset].trim_end_matches(['*', ' ']);
    let (before, kind) = match before.strip_suffix("END") {
        Some(before) => (before, Kind::EndOfSmallPrint),
        // Any book that is above the licence ends here.
        None => (before.strip_suffix("***START")?, Kind::End),
    };
    // The first goes on as `FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*`, and may be wrapped.
    let rest = &text[offset..next_char_boundary(text, offset + MAX_CLOSING_SIZE)];
    let length = match rest.find("*END*").filter(|_| kind == Kind::EndOfSmallPrint) {
        Some(distance) => distance + "*END*".len(),
        None => rest.lines().next()?.len(),
    };
    let start = before.trim_end_matches('*').len();
    Some(Marker::of_project(start..offset + length, kind))
}

fn notice_at(text: &str, start: usize) -> Option<Marker> {
    let length = text[start..next_char_boundary(text, start + MAX_NOTICE_SIZE)].find(">>")?;
    Some(Marker::of_project(
        start..start + length + ">>".len(),
        Kind::Notice,
    ))
}

/// Whether only white space has come since the last line end of `text`.
pub fn ends_at_line_start(text: &str) -> bool {
    let text = text.trim_end_matches(|it| it != '\n' && is_space(it));
    text.is_empty() || text.ends_with('\n')
}

/// The marker that the stars at `start` open, if they do.
fn starred_marker_at(text: &str, start: usize) -> Option<Marker> {
    let candidate = &text[start..next_char_boundary(text, start + MAX_MARKER_SIZE)];
    let first_line = candidate.lines().next()?;
    let mut words = first_line.trim_start_matches('*').split_whitespace();
    let first_word = words.next()?;
    let is_start = first_word.eq_ignore_ascii_case("START");
    let is_end = first_word.eq_ignore_ascii_case("END");
    if !(is_start || is_end) || !words.next()?.eq_ignore_ascii_case("OF") {
        return None;
    }
    let closed_length = length_to_closing_stars(candidate);
    let length = closed_length.unwrap_or(first_line.len());
    let names_project = candidate[..length]
        .to_ascii_lowercase()
        .contains("gutenberg");

    // A page of a PDF is one line, as is a `<pre>` block, so a sure marker may stand anywhere.
    let starts_line = ends_at_line_start(&text[..start]);
    let is_sure = names_project && closed_length.is_some();
    (starts_line || is_sure).then_some(Marker {
        range: start..start + length,
        kind: if is_start { Kind::Start } else { Kind::End },
        names_project,
    })
}

/// The bytes up to the end of the stars that close the marker at the start of `text`. A long title
/// may be wrapped, but has no blank line in it.
fn length_to_closing_stars(text: &str) -> Option<usize> {
    let (title, after_stars) = text.trim_start_matches('*').split_once(STARS)?;
    let rest = after_stars.trim_start_matches('*');
    let mut later_lines = title.split_inclusive('\n').skip(1);
    let is_one_paragraph = later_lines.all(|line| !line.ends_with('\n') || !line.trim().is_empty());
    // Stars on a later line that have words after them open something else.
    let is_wrapped = title.contains('\n');
    let ends_line = rest
        .lines()
        .next()
        .is_none_or(|line| line.trim().is_empty());
    (is_one_paragraph && (!is_wrapped || ends_line)).then_some(text.len() - rest.len())
}
