//! Reads a word list in JSON, or in JSON Lines.
//!
//! There is no standard structure, so the usual ones are recognised: an array of words, an object
//! whose keys are the words, records that have a word each, and an object that wraps any of those.

use itertools::Itertools;
use serde_json::{Deserializer, Map, Value};

use super::line::{Remarks, is_separator};
use crate::input::is_space;

/// An object with at least this many keys is not a record or a wrapper: its keys are the words.
const MANY_KEYS: usize = 50;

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
    let entries = values.iter().flat_map(entries_of);
    let mut lines = entries
        .filter(|entry| !entry.word.contains(is_separator))
        .map(|entry| remarks.line(entry.word, || entry.remark()));
    Some(lines.join("\n"))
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
        Value::Array(items) => items.iter().flat_map(entries_of_item).collect(),
        Value::Object(fields) => entries_of_object(fields, context),
        Value::Null | Value::Bool(_) | Value::Number(_) => Vec::new(),
    }
}

/// The entries in an item of an array. A record that has numbers and just one string, such as
/// `{"text": "cat", "count": 12}`, has that string for its word, whatever the key.
fn entries_of_item(context: &Value) -> Vec<Entry<'_>> {
    if let Value::Object(fields) = context
        && fields.values().any(Value::is_number)
        && let Ok(word) = fields.values().filter_map(Value::as_str).exactly_one()
    {
        return vec![Entry { word, context }];
    }
    entries_of(context)
}

/// `context` is the object that has the `fields`.
fn entries_of_object<'a>(fields: &'a Map<String, Value>, context: &'a Value) -> Vec<Entry<'a>> {
    let of_key = |(word, context): (&'a String, _)| Entry { word, context };
    let keys = || fields.iter().map(of_key).collect();
    if fields.len() >= MANY_KEYS {
        return keys();
    }
    for (key, value) in fields {
        if let Value::String(word) = value
            && key.eq_ignore_ascii_case("word")
        {
            return vec![Entry { word, context }];
        }
        let is_wrapper = value.is_object() && key.eq_ignore_ascii_case("words");
        if is_wrapper {
            return entries_of(value);
        }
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
