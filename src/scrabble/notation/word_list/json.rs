//! A word list in JSON.

use itertools::Itertools;
use serde_json::Value;

use super::line::is_separator;
use crate::input::is_space;

/// The entries of a list in JSON, one a line.
pub fn lines(text: &str) -> Option<String> {
    let text = Some(text.trim_matches(is_space)).filter(|text| text.starts_with(['[', '{']))?;
    let values: Vec<Value> = serde_json::Deserializer::from_str(text)
        .into_iter()
        .try_collect()
        .ok()?;
    Some(
        values
            .iter()
            .flat_map(entries)
            .filter(|entry| !entry.contains(is_separator))
            .join("\n"),
    )
}

fn entries(value: &Value) -> Vec<&str> {
    match value {
        Value::String(entry) => vec![entry],
        Value::Array(items) if items.iter().skip(1).any(Value::is_number) => entries(&items[0]),
        Value::Array(items) => items.iter().flat_map(item_entries).collect(),
        // A few keys may be a record, or hold lists of words. Many are the words themselves.
        Value::Object(fields) => {
            let named = fields.iter().find(|(key, field)| {
                field.is_string() && key.eq_ignore_ascii_case("word")
                    || field.is_object() && key.eq_ignore_ascii_case("words")
            });
            let lists = fields
                .values()
                .filter(|field| field.is_array())
                .flat_map(entries);
            let listed = lists.filter(|entry| !entry.contains(' ')).collect_vec();
            match named {
                Some((_, field)) if fields.len() < 50 => entries(field),
                _ if fields.len() < listed.len().min(50) => listed,
                _ => fields.keys().map(String::as_str).collect(),
            }
        }
        _ => Vec::new(),
    }
}

/// In an array, a record that has figures and one text has that for its word.
fn item_entries(item: &Value) -> Vec<&str> {
    let record = item
        .as_object()
        .filter(|fields| fields.values().any(Value::is_number));
    let text =
        record.and_then(|fields| fields.values().filter_map(Value::as_str).exactly_one().ok());
    text.map_or_else(|| entries(item), |word| vec![word])
}
