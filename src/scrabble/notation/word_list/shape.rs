//! Finds the entries of a word list by the shape that most of its lines have.

use std::borrow::Cow;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::line::{Case, Line, Shape, Tail, fields};
use super::{hooks, json};
use crate::input::{excerpt, is_space, split_lines};

/// How many lines have each part of a shape.
#[derive(Default)]
struct Census {
    lines: usize,
    numbered: usize,
    by_case: [usize; 4],
    with_tail: usize,
    rows_in_capitals: usize,
}

impl Census {
    fn of<'a>(lines: impl Iterator<Item = Line<'a>>) -> Self {
        let mut census = Self::default();
        for line @ Line { shape, .. } in lines {
            census.lines += 1;
            census.numbered += usize::from(shape.is_numbered);
            census.by_case[shape.case as usize] += 1;
            census.with_tail += usize::from(shape.tail != Tail::None);
            census.rows_in_capitals += usize::from(line.is_row_of(Case::Capitals));
        }
        census
    }

    fn is_usual(&self, count: usize) -> bool {
        count > self.lines / 2
    }

    /// Among lower-case words, `Aaron` is a name, `AAA` an abbreviation and `ad hoc` a phrase.
    fn allows(
        &self,
        Line {
            shape, is_tabbed, ..
        }: Line,
        has_capitalised_nouns: bool,
    ) -> bool {
        let count = |case| self.by_case[case as usize];
        let case_fits = match shape.case {
            Case::Lower => true,
            Case::Capitals => self.is_usual(count(Case::Capitals)),
            Case::Capitalised if has_capitalised_nouns => true,
            Case::Capitalised => count(Case::Lower) == 0 && self.is_usual(count(Case::Capitalised)),
            Case::Other => false,
        };
        let tail_fits = shape.tail == Tail::None
            || is_tabbed
            || shape.case == Case::Capitals
            || self.is_usual(self.with_tail)
                && (has_capitalised_nouns || self.is_usual(count(shape.case)));
        case_fits && tail_fits && (!shape.is_numbered || self.is_usual(self.numbered))
    }
}

/// The lines of a list that hold its entries, and what most of them are like.
pub struct Body<'a> {
    text: Cow<'a, str>,
    census: Census,
    has_capitalised_nouns: bool,
    pub layout: Layout,
}

/// What was guessed about how the entries lie in the file.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub has_title: bool,
    /// Whether several lines were each taken as several words.
    pub has_rows: bool,
}

impl<'a> Body<'a> {
    pub fn of(text: &'a str, has_capitalised_nouns: bool) -> Result<Self> {
        let (text, layout) = match json::lines(text).or_else(|| hooks::lines(text)) {
            Some(entries) => (entries.into(), Layout::default()),
            None => {
                refuse_hunspell(text)?;
                one_entry_a_line(text)
            }
        };
        // In a long list, a few thousand lines from end to end speak for all.
        let sample = split_lines(&text).step_by(1 + text.len() / 50_000);
        let census = Census::of(sample.filter_map(Line::read));
        Ok(Self {
            text,
            census,
            has_capitalised_nouns,
            layout,
        })
    }

    pub fn allows(&self, line: Line) -> bool {
        self.census.allows(line, self.has_capitalised_nouns)
    }

    /// Whether most lines are like `CAT DOG`, which may be a word and its definition, or two words.
    pub fn has_rows_in_capitals(&self) -> bool {
        self.census.is_usual(self.census.rows_in_capitals)
    }

    /// The lines in order, as runs that threads can share.
    pub fn runs(&self) -> Vec<impl Iterator<Item = Line<'_>> + Send> {
        const RUN: usize = 64 << 10;
        let (mut rest, mut runs) = (&*self.text, Vec::new());
        while !rest.is_empty() {
            let end = rest.bytes().skip(RUN).position(|byte| byte == b'\n');
            let (run, later) = rest.split_at(end.map_or(rest.len(), |end| RUN + end));
            runs.push(split_lines(run).filter_map(Line::read));
            rest = later;
        }
        runs
    }
}

/// `text` without any title and with its rows unfolded.
fn one_entry_a_line(text: &str) -> (Cow<'_, str>, Layout) {
    let first = split_lines(text)
        .find(|line| fields(line).next().is_some())
        .unwrap_or_default();
    let (_, rest) = text.split_once(first).unwrap_or_default();
    let others = || split_lines(rest).filter_map(Line::read);
    let has_title = Line::read(first).is_some_and(|first| is_title(first, others));
    let outweighs_first = split_lines(rest)
        .flat_map(fields)
        .nth(2 * fields(first).count())
        .is_some();
    let rows = if is_rows_of_words(text) {
        text
    } else if outweighs_first && is_rows_of_words(rest) {
        rest
    } else {
        return (
            if has_title { rest } else { text }.into(),
            Layout {
                has_title,
                has_rows: false,
            },
        );
    };
    // One line of words can be nothing but the whole list.
    let has_rows = split_lines(rows).filter_map(Line::read).nth(1).is_some();
    (
        split_lines(rows).flat_map(fields).join("\n").into(),
        Layout {
            has_title,
            has_rows,
        },
    )
}

/// A first line of several fields is a title, or a header, if it does not fit among the others:
/// in alphabetical order where they run from A, and otherwise in shape.
fn is_title<'a, Lines: Iterator<Item = Line<'a>>>(first: Line, others: impl Fn() -> Lines) -> bool {
    if first.shape.tail == Tail::None || first.is_tabbed && others().next().is_none() {
        return false;
    }
    let opening = others()
        .take(20)
        .map(|line| line.word.to_lowercase())
        .collect_vec();
    let Some(second) = opening.first() else {
        return false;
    };
    let (word, is_text) = (
        first.word.to_lowercase(),
        matches!(first.shape.tail, Tail::Text(_)),
    );
    let has_case = others().any(|line| line.shape.case == first.shape.case);
    if is_text && has_case && word.len() > 1 && second.starts_with('a') && opening.is_sorted() {
        return word > *second;
    }
    // What follows a tab is a remark, which the other lines need not have.
    let bare = Shape {
        tail: Tail::None,
        ..first.shape
    };
    let is_like = |line: Line| {
        line.shape == first.shape || first.is_tabbed && (!is_text || line.shape == bare)
    };
    is_text && word == "word" || !others().any(is_like)
}

/// Whether lines hold several words each: one such line alone, or many in alphabetical order.
fn is_rows_of_words(text: &str) -> bool {
    let rows = split_lines(text)
        .filter(|line| fields(line).next().is_some())
        .take(100)
        .collect_vec();
    let words = rows
        .iter()
        .flat_map(|row| fields(row))
        .take(1000)
        .collect_vec();
    let cases = words.iter().counts_by(|word| Case::of(word) as usize);
    let are_alike = cases
        .iter()
        .any(|(&case, &count)| case != Case::Other as usize && 4 * count >= 3 * words.len());
    let has_remark = |row: &&str| {
        row.split('\t')
            .skip(1)
            .any(|cell| fields(cell).nth(1).is_some())
    };
    if !are_alike || rows.iter().any(has_remark) || 2 * words.len() <= 3 * rows.len() {
        return false;
    }
    // A list by length starts again now and then, but a title breaks the order at once.
    let pairs = words.iter().map(|word| word.to_lowercase()).tuple_windows();
    let breaks = pairs.positions(|(word, next)| word > next).collect_vec();
    let starts_in_order = breaks
        .first()
        .is_none_or(|&at| at >= fields(rows[0]).count());
    rows.len() == 1 || words.len() > 4 && starts_in_order && 10 * breaks.len() <= words.len()
}

/// Its stems are a fraction of its words, and it starts with their number.
fn refuse_hunspell(text: &str) -> Result<()> {
    let mut lines = split_lines(text)
        .map(|line| line.trim_matches(is_space))
        .filter(|line| !line.is_empty())
        .peekable();
    let count = lines.peek().and_then(|first| first.parse::<usize>().ok());
    let start = lines.take(1000).collect_vec();
    // A list of whole words may start with a small number too, as Debian's Dutch one does.
    let is_counted = count.is_some_and(|count| count >= start.len() / 2);
    let has_flags = |line: &&&str| {
        line.split(is_space)
            .next()
            .is_some_and(|entry| entry.trim_start_matches('/').contains('/'))
    };
    if let flagged @ [example, ..] = start.iter().filter(has_flags).collect_vec().as_slice()
        && (is_counted || 4 * flagged.len() > start.len())
    {
        bail!(
            "found a hunspell entry, {}, expected whole words; expand the list with unmunch FILE.dic FILE.aff",
            excerpt(example)
        );
    }
    Ok(())
}
