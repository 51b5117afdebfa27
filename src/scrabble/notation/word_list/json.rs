//! Reads a word list in JSON, or in JSON Lines.
//!
//! There is no standard structure, so the usual ones are recognised: an array of words, an object
//! whose keys are the words, records that have a word each, and an object that wraps any of those.

use itertools::Itertools;
use serde_json::{Deserializer, Map, Value};

use super::line::is_separator;
use crate::input::is_space;

/// An object with at least this many keys is not a record or a wrapper: its keys are the words.
const MANY_KEYS: usize = 50;

/// The words, one to a line, or `None` if `text` is not JSON. Phrases are left out.
pub fn entries(text: &str) -> Option<String> {
    let text = text.trim_matches(is_space);
    if !text.starts_with(['[', '{']) {
        return None;
    }
    let values = Deserializer::from_str(text).into_iter();
    let values: Vec<Value> = values.try_collect().ok()?;
    let words = values.iter().flat_map(words_of);
    Some(words.filter(|word| !word.contains(is_separator)).join("\n"))
}

fn words_of(value: &Value) -> Vec<&str> {
    match value {
        Value::String(word) => vec![word],
        // This is a row such as `["cat", 12, "noun"]`, whose word comes first.
        Value::Array(items) if items.iter().skip(1).any(Value::is_number) => words_of(&items[0]),
        Value::Array(items) => items.iter().flat_map(words_of_item).collect(),
        Value::Object(fields) => words_of_object(fields),
        Value::Null | Value::Bool(_) | Value::Number(_) => Vec::new(),
    }
}

/// The words of an item of an array. A record that has numbers and just one string, such as
/// `{"text": "cat", "count": 12}`, has that string for its word, whatever the key.
fn words_of_item(item: &Value) -> Vec<&str> {
    if let Value::Object(fields) = item
        && fields.values().any(Value::is_number)
        && let Ok(word) = fields.values().filter_map(Value::as_str).exactly_one()
    {
        return vec![word];
    }
    words_of(item)
}

fn words_of_object(fields: &Map<String, Value>) -> Vec<&str> {
    let keys = || fields.keys().map(String::as_str).collect();
    if fields.len() >= MANY_KEYS {
        return keys();
    }
    for (key, value) in fields {
        let is_record = value.is_string() && key.eq_ignore_ascii_case("word");
        let is_wrapper = value.is_object() && key.eq_ignore_ascii_case("words");
        if is_record || is_wrapper {
            return words_of(value);
        }
    }

    // Arrays are taken for the list if they hold more words than the object has keys. Otherwise
    // they may be the definitions of those keys.
    let arrays = fields.values().filter(|value| value.is_array());
    let mut listed = arrays.flat_map(words_of).collect_vec();
    listed.retain(|word| !word.contains(' '));
    if listed.len() > fields.len() {
        listed
    } else {
        keys()
    }
}
