//! Guesses how the entries of a word list in plain text are laid out: whether its first line is a
//! title, and whether its lines are rows of several words each.
//!
//! A line such as `cat dog` may be two words, a word and its definition, or a title. The
//! evidence is the other lines' shape, and alphabetical order, which a definition would break.

use std::borrow::Cow;
use std::iter;

use itertools::Itertools;

use super::line::{Case, Tail, WordLine, fields, is_heading, parse_lines};
use crate::input::split_lines;

/// How many entries after a possible title must be sorted for the list to count as alphabetical.
const ORDER_SAMPLE_ENTRIES: usize = 20;

/// Whether lines are rows of words is judged by at most this many lines, and this many words.
const ROW_SAMPLE_LINES: usize = 100;
const ROW_SAMPLE_WORDS: usize = 1000;

/// Fewer words than this could be in alphabetical order by chance.
const MIN_WORDS_IN_ROWS: usize = 5;

/// What was guessed about how the entries lie in the file.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// Whether the first line looks like a title or a header.
    pub has_title: bool,
    /// Whether several lines were each taken as several words.
    pub has_rows: bool,
}

/// The entries of `text`, one to a line and without any title, and the layout that was guessed.
pub fn entries(text: &str) -> (Cow<'_, str>, Layout) {
    let first_line = lines_with_fields(text).next().unwrap_or_default();
    let (_, rest) = text.split_once(first_line).unwrap_or_default();
    let mut layout = Layout {
        has_title: is_title(first_line, rest),
        has_rows: false,
    };

    let without_title = if layout.has_title { rest } else { text };

    // Rows may follow a title or a line that is out of order, if they have over twice its words.
    let title_length = fields(first_line).count();
    let is_rest_much_longer = all_fields(rest).nth(2 * title_length).is_some();
    let rows = if is_rows_of_words(text) {
        text
    } else if is_rest_much_longer && is_rows_of_words(rest) {
        without_title
    } else {
        return (without_title.into(), layout);
    };
    // A single line of words can only be the whole list, so that is not a guess.
    layout.has_rows = parse_lines(rows).nth(1).is_some();
    (all_fields(rows).join("\n").into(), layout)
}

/// The lines that are neither blank nor comments.
fn lines_with_fields(text: &str) -> impl Iterator<Item = &str> {
    split_lines(text).filter(|line| fields(line).next().is_some())
}

fn all_fields(text: &str) -> impl Iterator<Item = &str> {
    split_lines(text).flat_map(fields)
}

/// Whether the first line is a title or a header, given the `rest` of the text. A line of several
/// fields is one if it says so, or if neither its shape nor its place in the order makes it a word.
fn is_title(first_line: &str, rest: &str) -> bool {
    let Some(first) = WordLine::parse(first_line).filter(|first| first.shape.tail != Tail::None)
    else {
        return false;
    };
    if parse_lines(rest).next().is_none() {
        return false;
    }
    let is_like_another = || parse_lines(rest).any(|other| has_like_shape(first, other));
    is_header(first_line, first) || !(is_like_another() || starts_the_alphabet(first, rest))
}

/// Whether some cell after the line's word only names a column or the list, as in `word,meaning`
/// and `OSPD word list`.
fn is_header(text: &str, line: WordLine) -> bool {
    let (_, after_word) = text.split_once(line.word).unwrap_or_default();
    let mut cells = after_word.split(['\t', ',', ';', '|']);
    cells.any(|cell| fields(cell).next().is_some() && fields(cell).all(is_heading))
}

/// Whether `other` is like enough to the first line to show that the first is an entry.
fn has_like_shape(first: WordLine, other: WordLine) -> bool {
    let starts_alike =
        first.shape.case == other.shape.case && first.shape.is_numbered == other.shape.is_numbered;
    match (first.shape.tail, other.shape.tail) {
        // A definition may start with a name, so its case says nothing.
        (Tail::Text(_), Tail::Text(_)) | (Tail::Number, Tail::Number) => starts_alike,
        // What follows a tab is a remark, which the other lines need not have.
        (Tail::Number, _) => first.has_tab_after_word,
        _ => first.has_tab_after_word && starts_alike,
    }
}

/// Whether the list runs in alphabetical order from A, and its first line has a word that fits
/// there.
fn starts_the_alphabet(first: WordLine, rest: &str) -> bool {
    let lines = iter::once(first).chain(parse_lines(rest).take(ORDER_SAMPLE_ENTRIES));
    let words = lines.map(|line| line.word.to_lowercase()).collect_vec();
    // A title that starts with the word "A" would come first in any order.
    words[0].len() > 1
        && words[1].starts_with('a')
        && words.is_sorted()
        && parse_lines(rest).any(|line| line.shape.case == first.shape.case)
}

/// Whether the lines hold several words each: one such line alone, or many in alphabetical order.
fn is_rows_of_words(text: &str) -> bool {
    let rows = lines_with_fields(text).take(ROW_SAMPLE_LINES).collect_vec();
    let words = rows.iter().flat_map(|row| fields(row));
    let words = words.take(ROW_SAMPLE_WORDS).collect_vec();

    let averages_over_one_and_a_half = 2 * words.len() > 3 * rows.len();
    if !averages_over_one_and_a_half
        || !are_mostly_in_one_case(&words)
        || rows.iter().any(|row| has_phrase_after_tab(row))
    {
        return false;
    }
    if rows.len() == 1 {
        return true;
    }
    let first_row_length = fields(rows[0]).count();
    words.len() >= MIN_WORDS_IN_ROWS && are_mostly_sorted(&words, first_row_length)
}

/// Whether at least three quarters of the words have the same case.
fn are_mostly_in_one_case(words: &[&str]) -> bool {
    let cases = words.iter().map(|word| Case::of(word));
    let counts = cases.filter(|&case| case != Case::Other).counts();
    counts.values().any(|count| 4 * count >= 3 * words.len())
}

/// Whether a cell after a tab has several fields, which makes it a definition or the like.
fn has_phrase_after_tab(row: &str) -> bool {
    let mut later_cells = row.split('\t').skip(1);
    later_cells.any(|cell| fields(cell).nth(1).is_some())
}

/// Whether alphabetical order holds through the first row and into the second, and then breaks
/// after at most a tenth of the words.
///
/// A list that is sorted by length starts again now and then, but a title breaks the order at once.
fn are_mostly_sorted(words: &[&str], first_row_length: usize) -> bool {
    let pairs = words.iter().map(|word| word.to_lowercase()).tuple_windows();
    let breaks = pairs.positions(|(word, next)| word > next).collect_vec();
    let starts_in_order = breaks.iter().all(|&index| index >= first_row_length);
    starts_in_order && 10 * breaks.len() <= words.len()
}
