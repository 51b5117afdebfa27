//! Reads a word list in JSON, or in JSON Lines.
//!
//! There is no standard structure, so the usual ones are recognised: an array of words, an object
//! whose keys are the words, records that have a word each, and an object that wraps any of those.

use anyhow::{Result, bail};
use itertools::Itertools;
use serde_json::{Deserializer, Map, Value};

use super::line::{Remarks, is_heading, is_separator};
use crate::input::is_space;

/// An object with at least this many keys is not a record or a wrapper: its keys are the words.
const MANY_KEYS: usize = 50;

/// How many lines at the start of a file show whether it was meant as JSON.
const SAMPLE_LINES: usize = 20;

/// A word, and the value in which the list may say more of it.
struct Entry<'a> {
    word: &'a str,
    context: &'a Value,
}

/// The words, one to a line, or `None` if `text` is not JSON. Phrases are left out.
pub fn entries(text: &str, remarks: Remarks) -> Option<String> {
    let text = text.trim_matches(is_space);
    if !text.starts_with(['[', '{']) {
        return None;
    }
    let values = Deserializer::from_str(text).into_iter();
    let values: Vec<Value> = values.try_collect().ok()?;
    let entries = match &values[..] {
        [whole] => entries_of(whole),
        lines => entries_of_items(lines),
    };
    let mut lines = entries
        .into_iter()
        .filter(|entry| !entry.word.contains(is_separator))
        .map(|entry| remarks.line(entry.word, || entry.remark()));
    Some(lines.join("\n"))
}

/// Fails if `text`, which [`entries`] could not read, has a JSON object on one of its first lines.
/// Read as plain text, its definitions would be taken for words.
pub fn refuse_broken(text: &str) -> Result<()> {
    let is_object = |line: &str| line.starts_with(['{', '[']) && line.matches("\":").count() > 1;
    let mut first_lines = text.lines().take(SAMPLE_LINES).map(str::trim_start);
    if first_lines.any(is_object)
        && let Some(error) = Deserializer::from_str(text)
            .into_iter::<Value>()
            .find_map(Result::err)
    {
        bail!("found JSON that is not valid: {error}");
    }
    Ok(())
}

impl Entry<'_> {
    fn remark(&self) -> String {
        let texts = texts_in(self.context).into_iter();
        texts.filter(|&text| text != self.word).join("; ")
    }
}

/// The strings in `value`. Of an object that has a `definition`, only that is taken.
fn texts_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(texts_in).collect(),
        Value::Object(fields) => match fields.get("definition") {
            Some(definition) => texts_in(definition),
            None => fields.values().flat_map(texts_in).collect(),
        },
        Value::Null | Value::Bool(_) | Value::Number(_) => Vec::new(),
    }
}

fn entries_of(context: &Value) -> Vec<Entry<'_>> {
    match context {
        Value::String(word) => vec![Entry { word, context }],
        // This is a row such as `["cat", 12, "noun"]`, whose word comes first.
        Value::Array(items) if items.iter().skip(1).any(Value::is_number) => match &items[0] {
            Value::String(word) => vec![Entry { word, context }],
            first => entries_of(first),
        },
        Value::Array(items) => entries_of_items(items),
        Value::Object(fields) => entries_of_object(fields, context),
        Value::Null | Value::Bool(_) | Value::Number(_) => Vec::new(),
    }
}

/// The entries in the items of an array, or in the lines of JSON Lines. WORD is a word too, so that
/// key marks a record only if most of the items have it.
fn entries_of_items(items: &[Value]) -> Vec<Entry<'_>> {
    let are_records = 2 * items.iter().filter_map(record_by_key).count() > items.len();
    let entries_of_item = |item| {
        let record = record_by_key(item).filter(|_| are_records);
        match record.or_else(|| record_by_only_text(item)) {
            Some(entry) => vec![entry],
            None => entries_of(item),
        }
    };
    items.iter().flat_map(entries_of_item).collect()
}

/// The entry of a record such as `{"word": "cat", "definition": "a pet"}`.
fn record_by_key(context: &Value) -> Option<Entry<'_>> {
    let fields = context.as_object().filter(|it| it.len() < MANY_KEYS)?;
    let word = value_of("word", fields)?.as_str()?;
    Some(Entry { word, context })
}

/// The entry of a record that has numbers and just one string, such as
/// `{"text": "cat", "count": 12}`, whatever the string's key.
fn record_by_only_text(context: &Value) -> Option<Entry<'_>> {
    let values = context.as_object()?.values();
    let word = values
        .clone()
        .filter_map(Value::as_str)
        .exactly_one()
        .ok()?;
    let has_number = values.clone().any(Value::is_number);
    has_number.then_some(Entry { word, context })
}

fn value_of<'a>(key: &str, fields: &'a Map<String, Value>) -> Option<&'a Value> {
    let (_, value) = fields.iter().find(|(it, _)| it.eq_ignore_ascii_case(key))?;
    Some(value)
}

/// The object under the key `words`, unless it is shaped like a neighbour and so defines WORDS.
fn wrapped_list(fields: &Map<String, Value>) -> Option<&Value> {
    let list = value_of("words", fields)?;
    let keys = list.as_object()?.keys();
    let has_the_keys = |value: &&Value| keys.clone().all(|key| value.get(key).is_some());
    (fields.values().filter(has_the_keys).count() == 1).then_some(list)
}

/// `context` is the object that has the `fields`.
fn entries_of_object<'a>(fields: &'a Map<String, Value>, context: &'a Value) -> Vec<Entry<'a>> {
    let of_key = |(word, context): (&'a String, _)| Entry { word, context };
    let keys = || fields.iter().map(of_key).collect();
    if fields.len() >= MANY_KEYS {
        return keys();
    }
    // With no neighbours to go by, it is a record only if all its keys are those of one.
    if let Some(entry) = record_by_key(context)
        && fields.len() > 1
        && fields.keys().all(|key| is_heading(key))
    {
        return vec![entry];
    }
    if let Some(list) = wrapped_list(fields) {
        return entries_of(list);
    }

    // Arrays are taken for the list if they hold more words than the object has keys. Otherwise
    // they may be the definitions of those keys.
    let arrays = fields.values().filter(|value| value.is_array());
    let mut listed = arrays.flat_map(entries_of).collect_vec();
    listed.retain(|entry| !entry.word.contains(' '));
    if listed.len() > fields.len() {
        listed
    } else {
        keys()
    }
}
