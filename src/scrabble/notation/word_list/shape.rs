//! Finds the entries of a word list by the shape that most of its lines have.

use anyhow::{Result, bail};
use itertools::Itertools;
use serde_json::Value;

use crate::input::{excerpt, is_space, split_lines};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Case {
    Lower,
    Capitals,
    Capitalised,
    /// Such as `McCoy`, or no word at all.
    Other,
}

impl Case {
    fn of(word: &str) -> Self {
        if word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase() || byte == b'\'') {
            match word.as_bytes() {
                [b'a'..=b'z', ..] => return Self::Lower,
                [b'A'..=b'Z', b'a'..=b'z', ..] => return Self::Capitalised,
                _ => {}
            }
        }
        let rest = &word[word.chars().next().map_or(0, char::len_utf8)..];
        match (word.starts_with(char::is_uppercase), rest.contains(char::is_uppercase)) {
            _ if !word.starts_with(char::is_alphabetic) => Self::Other,
            (false, false) => Self::Lower,
            (true, _) if !rest.contains(char::is_lowercase) => Self::Capitals,
            (true, false) => Self::Capitalised,
            (_, true) => Self::Other,
        }
    }
}

/// What follows a line's word.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tail {
    None,
    Number,
    Text(Case),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Shape {
    /// Whether a number stands before the word.
    is_numbered: bool,
    case: Case,
    tail: Tail,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    word: &'a str,
    shape: Shape,
    /// Whether the tail comes after a tab, which shows that it is no part of the entry.
    is_tabbed: bool,
}

pub fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|') || is_space(character)
}

/// The words and numbers of a line, up to any comment.
fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    let fields = line.split(is_separator).take_while(|field| !field.starts_with('#'));
    let bare = fields.map(|field| {
        field.trim_matches(['"', '[', ']', '{', '}', '=']).trim_end_matches([':', '"'])
    });
    bare.filter(|field| field.contains(char::is_alphanumeric)).map(|field| {
        // Zyzzyva marks the words that are new, or are in one lexicon only.
        let unmarked = field.trim_end_matches(['#', '$', '+', '^']);
        if unmarked.len() < field.len() && Case::of(unmarked) == Case::Capitals {
            unmarked
        } else {
            field
        }
    })
}

impl<'a> Line<'a> {
    fn bare(word: &'a str, case: Case) -> Self {
        Self { word, shape: Shape { is_numbered: false, case, tail: Tail::None }, is_tabbed: false }
    }

    #[inline]
    fn read(line: &'a str) -> Option<Self> {
        let is_plain = !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_lowercase());
        if is_plain {
            return Some(Self::bare(line, Case::Lower));
        }
        // Nearly all other lines are one word too.
        let is_bare = line.starts_with(char::is_alphabetic)
            && line.chars().all(|symbol| symbol.is_alphabetic() || symbol == '\'');
        if is_bare { Some(Self::bare(line, Case::of(line))) } else { Self::read_fields(line) }
    }

    fn read_fields(line: &'a str) -> Option<Self> {
        let is_number = |field: &&str| !field.contains(char::is_alphabetic);
        let mut fields = fields(line).peekable();
        let is_numbered = fields.peeking_take_while(is_number).count() > 0;
        let word = fields.next()?;
        let tail = match fields.next() {
            None => Tail::None,
            Some(field) if is_number(&field) => Tail::Number,
            Some(field) => Tail::Text(Case::of(field)),
        };
        let after = line.split_once(word).unwrap_or_default().1;
        let is_tabbed = after.chars().take_while(|&c| is_separator(c) || c == '"').contains(&'\t');
        Some(Self { word, shape: Shape { is_numbered, case: Case::of(word), tail }, is_tabbed })
    }
}

/// How many lines have each part of a shape.
#[derive(Default)]
struct Census {
    lines: usize,
    numbered: usize,
    by_case: [usize; 4],
    with_tail: usize,
}

impl Census {
    fn of<'a>(lines: impl Iterator<Item = Line<'a>>) -> Self {
        let mut census = Self::default();
        for Line { shape, .. } in lines {
            census.lines += 1;
            census.numbered += usize::from(shape.is_numbered);
            census.by_case[shape.case as usize] += 1;
            census.with_tail += usize::from(shape.tail != Tail::None);
        }
        census
    }

    fn is_usual(&self, count: usize) -> bool {
        count > self.lines / 2
    }

    /// Among lower-case words, `Aaron` is a name, `AAA` an abbreviation and `ad hoc` a phrase.
    fn allows(&self, Line { shape, is_tabbed, .. }: Line, has_capitalised_nouns: bool) -> bool {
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

/// Hands each entry of the list to `take`, and perhaps has a warning.
pub fn entries(
    text: &str,
    has_capitalised_nouns: bool,
    mut take: impl FnMut(&str),
) -> Result<Option<String>> {
    // The commonest shape of all needs no vote.
    if text
        .bytes()
        .fold(true, |is_bare, byte| is_bare & (byte.is_ascii_lowercase() | (byte == b'\n')))
    {
        split_lines(text).filter(|line| !line.is_empty()).for_each(take);
        return Ok(None);
    }
    let json = from_json(text);
    let text = json.as_deref().unwrap_or(text);
    refuse_hunspell(text)?;

    let mut texts = split_lines(text).filter(|line| fields(line).next().is_some());
    let (first, rest) = texts
        .next()
        .and_then(|first| text.split_once(first).map(|(_, rest)| (first, rest)))
        .unwrap_or_default();
    let lines = |text| split_lines(text).filter_map(Line::read);
    let has_title = Line::read(first).is_some_and(|first| is_title(first, || lines(rest)));

    let outweighs_first =
        split_lines(rest).flat_map(fields).nth(2 * fields(first).count()).is_some();
    let rows = [(text, true), (rest, outweighs_first)].into_iter();
    let rows =
        rows.filter(|&(text, may)| may && is_rows_of_words(text)).map(|(text, _)| text).next();
    let unfolded = rows.map(|rows| split_lines(rows).flat_map(fields).join("\n"));
    let body = unfolded.as_deref().unwrap_or(if has_title { rest } else { text });

    // In a long list, a few thousand lines from end to end speak for all.
    let census =
        Census::of(split_lines(body).step_by(1 + body.len() / 50_000).filter_map(Line::read));
    let mut doubtful = None;
    for line in lines(body).filter(|&line| census.allows(line, has_capitalised_nouns)) {
        take(line.word);
        if line.shape.tail == Tail::Text(Case::Lower)
            && line.shape.case == Case::Lower
            && !line.is_tabbed
        {
            doubtful = doubtful.or(Some(line.word));
        }
    }
    let warning =
        |word| format!("took only the first word of each line, such as {}", excerpt(word));
    Ok(doubtful.filter(|_| !has_title).map(warning))
}

/// A first line of several fields is a title, or a header, if it does not fit among the others:
/// in alphabetical order where they run from A, and otherwise in shape.
fn is_title<'a, Lines: Iterator<Item = Line<'a>>>(first: Line, others: impl Fn() -> Lines) -> bool {
    if first.shape.tail == Tail::None || first.is_tabbed && others().next().is_none() {
        return false;
    }
    let opening = others().take(20).map(|line| line.word.to_lowercase()).collect_vec();
    let Some(second) = opening.first() else { return false };
    let (word, is_text) = (first.word.to_lowercase(), matches!(first.shape.tail, Tail::Text(_)));
    let has_case = others().any(|line| line.shape.case == first.shape.case);
    if is_text && has_case && word.len() > 1 && second.starts_with('a') && opening.is_sorted() {
        return word > *second;
    }
    let is_like = |line: Line| line.shape == first.shape || first.is_tabbed && !is_text;
    is_text && word == "word" || !others().any(is_like)
}

/// Whether lines hold several words each: one such line alone, or many in alphabetical order.
fn is_rows_of_words(text: &str) -> bool {
    let rows =
        split_lines(text).filter(|line| fields(line).next().is_some()).take(100).collect_vec();
    let words = rows.iter().flat_map(|row| fields(row)).take(1000).collect_vec();
    let cases = words.iter().counts_by(|word| Case::of(word) as usize);
    let are_alike = cases
        .iter()
        .any(|(&case, &count)| case != Case::Other as usize && 4 * count >= 3 * words.len());
    if !are_alike || 2 * words.len() <= 3 * rows.len() {
        return false;
    }
    // A list by length starts again now and then, but a title breaks the order at once.
    let pairs = words.iter().map(|word| word.to_lowercase()).tuple_windows();
    let breaks = pairs.positions(|(word, next)| word > next).collect_vec();
    let starts_in_order = breaks.first().is_none_or(|&at| at >= fields(rows[0]).count());
    rows.len() == 1 || words.len() > 4 && starts_in_order && 10 * breaks.len() <= words.len()
}

/// Its stems are a fraction of its words, and it starts with their number.
fn refuse_hunspell(text: &str) -> Result<()> {
    let mut lines = split_lines(text)
        .map(|line| line.trim_matches(is_space))
        .filter(|line| !line.is_empty())
        .peekable();
    let is_counted = lines.peek().is_some_and(|first| first.parse::<u64>().is_ok());
    let start = lines.take(1000).collect_vec();
    let has_flags = |line: &&&str| {
        line.split(is_space).next().is_some_and(|entry| entry.trim_start_matches('/').contains('/'))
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

/// The entries of a list in JSON, one a line.
fn from_json(text: &str) -> Option<String> {
    fn entries(value: &Value) -> Vec<&str> {
        match value {
            Value::String(entry) => vec![entry],
            Value::Array(items) if items.iter().skip(1).any(Value::is_number) => entries(&items[0]),
            Value::Array(items) => items.iter().flat_map(entries).collect(),
            Value::Object(fields) => {
                // A few keys may be a record, or hold lists of words. Many are the words themselves.
                let lists = fields.values().filter(|field| field.is_array()).flat_map(entries);
                let listed = lists.filter(|entry| !entry.contains(' ')).collect_vec();
                match fields.get("word") {
                    Some(Value::String(word)) if fields.len() < 50 => vec![word],
                    _ if fields.len() < listed.len().min(50) => listed,
                    _ => fields.keys().map(String::as_str).collect(),
                }
            }
            _ => Vec::new(),
        }
    }
    let text = Some(text.trim_matches(is_space)).filter(|text| text.starts_with(['[', '{']))?;
    let values: Vec<Value> =
        serde_json::Deserializer::from_str(text).into_iter().try_collect().ok()?;
    Some(values.iter().flat_map(entries).filter(|entry| !entry.contains(is_separator)).join("\n"))
}
