//! Reads JSON objects as records, whether they are in an array or follow one another.
//!
//! A member of a nested object is a field with a dotted name, such as `user.name`. Values are left
//! unparsed until they turn out to be wanted.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Error, Result, anyhow, bail};
use compact_str::{CompactString, format_compact};
use itertools::Itertools;
use serde::Deserializer as _;
use serde::de::Visitor;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::buffer::{Buffer, Unread};
use super::parsing_ahead::SpeculativeParser;
use super::{Record, RecordReader, TEXT_SEPARATOR};
use crate::input::fields::{WantedFields, is_same_name, missing_field};
use crate::input::{is_space, unexpected};

/// The members of objects that lie deeper than this are no fields.
const MAX_DEPTH: usize = 32;

/// Nor are those of an object whose name has more bytes than this, since each would repeat it.
const MAX_NESTED_NAME: usize = 200;

type Object<'a> = BTreeMap<CompactString, &'a RawValue>;

pub struct JsonReader {
    buffer: Buffer,
    parser: ObjectParser,
    is_in_array: bool,
    is_parsing_ahead: bool,
}

impl JsonReader {
    pub fn new(buffer: Buffer, text_fields: &[String], wanted: WantedFields) -> Self {
        let text_field = |name: &String| TextField {
            name: name.clone(),
            complaint: None,
        };
        let parser = ObjectParser {
            wants_nested: text_fields.iter().any(|it| it.contains('.')) || wanted.wants_nested(),
            text_fields: text_fields.iter().map(text_field).collect(),
            wanted,
            objects_read: 0,
        };
        Self {
            buffer,
            parser,
            is_in_array: false,
            is_parsing_ahead: false,
        }
    }

    /// Moves past what stands between objects. Returns false if no object follows.
    fn find_object(&mut self) -> Result<bool> {
        while let Some(next) = self.buffer.first_visible()? {
            let unread = self.buffer.unread();
            let spaces = unread.len() - unread.trim_start_matches(is_space).len();
            self.buffer.advance(spaces)?;
            match (next, self.is_in_array) {
                ('{', _) => return Ok(true),
                ('[', false) => self.is_in_array = true,
                (']', true) => self.is_in_array = false,
                (',', _) => {}
                _ => {
                    let line = self.buffer.unread().lines().next().unwrap_or_default();
                    return Err(unexpected(line, "a JSON object").context(self.buffer.place()));
                }
            }
            self.buffer.advance(1)?;
        }
        if self.is_in_array {
            bail!(
                "{}: found the end of the file, expected \"]\"",
                self.buffer.place()
            );
        }
        Ok(false)
    }
}

impl RecordReader for JsonReader {
    fn read(&mut self, record: &mut Record) -> Result<bool> {
        if !self.find_object()? {
            let mut fields = self.parser.text_fields.iter_mut();
            return match fields.find_map(|field| field.complaint.take()) {
                Some(complaint) => bail!("{}: {complaint}", self.buffer.name().at(1)),
                None => Ok(false),
            };
        }
        self.parser.objects_read += 1;
        record.number = self.parser.objects_read;
        let length = match self.buffer.take_parsed(record) {
            None => self.buffer.parse(|text| self.parser.parse(text, record))?,
            length => length,
        };
        self.buffer.advance(length.unwrap_or_default())?;
        // The answer may never be yes, and so is asked for ever more seldom.
        let is_time_to_ask = record.number > 1 && record.number.is_power_of_two();
        if !self.is_parsing_ahead && is_time_to_ask && self.parser.has_found_all_fields() {
            self.is_parsing_ahead = true;
            self.buffer.parse_ahead(self.parser.clone());
        }
        Ok(length.is_some())
    }
}

/// Makes a record of one object.
#[derive(Clone)]
struct ObjectParser {
    text_fields: Vec<TextField>,
    wanted: WantedFields,
    wants_nested: bool,
    objects_read: u64,
}

impl SpeculativeParser for ObjectParser {
    fn likely_start(text: &[u8], offset: usize) -> Option<usize> {
        Some(offset + memchr::memchr(b'{', &text[offset..])?)
    }

    fn parse_ordinary(&mut self, text: &str, record: &mut Record) -> Option<usize> {
        let is_all = false;
        self.parse(Unread { text, is_all }, record).ok()?
    }
}

impl ObjectParser {
    /// Until then no other thread may help, since it might find a field in an inner object and
    /// take that for a record.
    fn has_found_all_fields(&self) -> bool {
        let has_texts = self.text_fields.iter().all(|it| it.complaint.is_none());
        has_texts && self.wanted.require_offered().is_ok()
    }

    /// Fills `record` from the object at the start of `unread`, and returns that object's length,
    /// or `None` if it goes on past the text.
    fn parse(&mut self, unread: Unread, record: &mut Record) -> Result<Option<usize>> {
        let mut objects = Deserializer::from_str(unread.text).into_iter::<Object>();
        match objects.next() {
            Some(Ok(object)) => self.fill(record, object)?,
            Some(Err(error)) if unread.is_all || !may_be_cut(&error, unread.text) => {
                return Err(explain(&error, unread.text));
            }
            _ => return Ok(None),
        }
        Ok(Some(objects.byte_offset()))
    }

    fn fill(&mut self, record: &mut Record, mut members: Object) -> Result<()> {
        // The first object is opened in any case, so that a message can list what it has.
        if self.wants_nested || self.objects_read == 1 {
            members = flatten(members);
        }
        record.text.clear();
        for field in &mut self.text_fields {
            let text = field.text_in(&members, self.objects_read)?;
            record.text.push_str(&text);
            record.text.push(TEXT_SEPARATOR);
        }
        record.text.pop();
        record.fields.clear();
        for (name, value) in &members {
            if let Some(field) = self.wanted.offer(name)
                && (record.fields.get(field).is_none() || name == self.wanted.name_of(field))
            {
                record
                    .fields
                    .set(field, &to_text(value).unwrap_or(value.get().into()));
            }
        }
        Ok(())
    }
}

/// A field that has text in some of the objects, or so the user thinks.
#[derive(Clone)]
struct TextField {
    name: String,
    /// What to say if no object has it. This is `None` once one has, and before the first.
    complaint: Option<String>,
}

impl TextField {
    /// Its text in the object of this `number`, which is empty if the object lacks it.
    fn text_in<'a>(&mut self, members: &Object<'a>, number: u64) -> Result<Cow<'a, str>> {
        let field = self.name.as_str();
        let in_any_case = || members.iter().find(|(name, _)| is_same_name(name, field));
        let Some((_, value)) = members.get_key_value(field).or_else(in_any_case) else {
            if number == 1 {
                let names = members.keys().map(ToString::to_string).collect_vec();
                let error = locate(missing_field(field, &names), members, number);
                self.complaint = Some(error.to_string());
            }
            return Ok("".into());
        };
        self.complaint = None;
        to_text(value).ok_or_else(|| locate(unexpected(value.get(), "text"), members, number))
    }
}

/// Adds to an `error` about an object which one that is, or what may be wrong with the whole file.
/// That may be one object that wraps the table, or has a member for each column.
fn locate(error: Error, members: &Object, number: u64) -> Error {
    let has_numbered_rows = members.keys().any(|name| name.ends_with(".0"));
    let has_objects = |value: &&RawValue| value.get().starts_with('[') && to_text(value).is_none();
    match number {
        1 if has_numbered_rows || members.values().any(has_objects) => {
            anyhow!("{error}; a table is an array with an object for each row")
        }
        1 => error,
        number => anyhow!("{error} in object {number}"),
    }
}

/// Whether more text might mend the error. The parser takes a number that is cut, as `1e` may be,
/// for a bad one.
fn may_be_cut(error: &serde_json::Error, text: &str) -> bool {
    error.is_eof() || text.ends_with(['-', '+', '.', 'e', 'E'])
}

/// The `error` is in the record that starts `text`.
fn explain(error: &serde_json::Error, text: &str) -> Error {
    let message = error.to_string();
    let mut reason = message.split(" at line ").next().unwrap_or_default();
    let line = text.lines().nth(error.line().saturating_sub(1));
    // Python writes these two, and the parser says only that it expected a value.
    match line.and_then(|line| line.get(error.column().saturating_sub(1)..)) {
        Some(rest) if rest.starts_with("NaN") => reason = "NaN is no value; write null",
        Some(rest) if rest.starts_with("Infinity") => reason = "Infinity is no value; write null",
        _ => {}
    }
    match error.line() {
        ..=1 => anyhow!("found a fault in this record ({reason}), expected JSON"),
        line => anyhow!("found a fault in line {line} of this record ({reason}), expected JSON"),
    }
}

/// Adds the members of each nested object.
fn flatten(members: Object) -> Object {
    let mut flat = Object::new();
    let mut pending = members
        .into_iter()
        .map(|(name, value)| (name, value, 1))
        .collect_vec();
    while let Some((name, value, depth)) = pending.pop() {
        if value.get().starts_with('{')
            && depth < MAX_DEPTH
            && name.len() <= MAX_NESTED_NAME
            && let Ok(inner) = serde_json::from_str::<Object>(value.get())
        {
            let nest = |(key, value)| (format_compact!("{name}.{key}"), value, depth + 1);
            pending.extend(inner.into_iter().map(nest));
        }
        flat.insert(name, value);
    }
    flat
}

/// A value as text, unless it is or holds an object. The items of a list get spaces between them.
fn to_text(value: &RawValue) -> Option<Cow<'_, str>> {
    if !value.get().starts_with('[') {
        return scalar_to_text(value);
    }
    let items: Vec<&RawValue> = serde_json::from_str(value.get()).ok()?;
    let texts: Option<Vec<_>> = items.into_iter().map(scalar_to_text).collect();
    Some(texts?.join(" ").into())
}

fn scalar_to_text(value: &RawValue) -> Option<Cow<'_, str>> {
    let json = value.get();
    match json.as_bytes().first()? {
        b'{' | b'[' => None,
        b'n' => Some("".into()),
        b'"' if json.contains('\\') => {
            let text = Deserializer::from_str(json).deserialize_bytes(LossyText);
            Some(text.ok()?.into())
        }
        _ => Some(json.trim_matches('"').into()),
    }
}

/// Decodes a string as bytes, because as text the parser would refuse half of a surrogate pair.
/// Posts that were cut to a length often end in half an emoji.
struct LossyText;

impl Visitor<'_> for LossyText {
    type Value = String;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        // No other text has a NUL, and the readers of words rely on that.
        Ok(String::from_utf8_lossy(bytes).replace('\0', " "))
    }
}

#[cfg(test)]
mod tests {
    use proptest::strategy::{Just, Strategy};

    use super::super::testing::{Open, assert_any_cut_reads_alike, records};
    use super::*;
    use crate::input::generators::fragments;

    const OPEN: Open =
        |buffer, wanted| Ok(Box::new(JsonReader::new(buffer, &["text".into()], wanted)));

    fn read(json: &str) -> String {
        records(json, OPEN)
    }

    #[test]
    fn objects_may_be_in_an_array_or_follow_one_another() {
        for json in [
            "{\"id\":1,\"text\":\"a\"}\n\n{\"id\":2.50,\"text\":\"b\"}",
            "\u{feff}[\r\n {\r\n \"Text\": \"a\", \"ID\": \"1\"\r\n },\r\n\
             {\"id\":2.50,\"text\":\"b\"}]",
            "[{\"id\":1,\"text\":\"a\"}]\n\u{feff}[][{\"id\":2.50,\"Text\":\"x\",\"text\":\"b\"}]",
        ] {
            assert_eq!(read(json), "1 [1] a|2 [2.50] b", "{json}");
        }
    }

    #[test]
    fn an_object_without_the_field_has_no_text() {
        assert_eq!(read(r#"{"id":1} {"text":"a"} {}"#), "1 [1] |2 [] a|3 [] ");
    }

    #[test]
    fn any_value_but_an_object_is_text() {
        let text = |value| read(&format!("{{\"text\":{value}}}"));
        assert_eq!(text(r#""caf\u00e9\n\"a\"\u0000b""#), "1 [] café\n\"a\" b");
        assert!(text(r#""cut \ud83d""#).starts_with("1 [] cut \u{fffd}"));
        assert_eq!(text(r#"["a", 1, true]"#), "1 [] a 1 true");
        assert_eq!(text("null"), "1 [] ");
        assert_eq!(text("{}"), "in:1: found \"{}\", expected text");
    }

    #[test]
    fn a_nested_member_has_a_dotted_name() {
        let json = r#"{"user":{"name":{"first":"a"}}} {"User":{"name":{"first":"b"}}}"#;
        let open: Open = |text, wanted| {
            Ok(Box::new(JsonReader::new(
                text,
                &["user.name.first".into()],
                wanted,
            )))
        };
        assert_eq!(records(json, open), "1 [] a|2 [] b");
        assert_eq!(
            read(json),
            "1 [] |2 [] |in:1: found the fields \"user\", \"user.name\", \"user.name.first\", \
             expected \"text\""
        );
        assert!(read(r#"{"data":[{"text":"a"}]}"#).ends_with("an object for each row"));
        let deep = "{\"a\":".repeat(100_000) + "1" + &"}".repeat(100_000);
        assert!(read(&deep).contains("in:1: found the fields \"a\", \"a.a\""));
    }

    #[test]
    fn a_bad_record_is_an_error_at_its_line() {
        let error = |rest| read(&format!("[{{\"text\":\"a\"}},\n{rest}"));
        assert_eq!(
            error("\"b\"]"),
            "1 [] a|in:2: found \"\\\"b\\\"]\", expected a JSON object"
        );
        assert_eq!(
            error("{\"text\":{}}]"),
            "1 [] a|in:2: found \"{}\", expected text in object 2"
        );
        assert!(error("{\"é\":1,\n\"b\": NaN}]").contains("(NaN is no value"));
        assert!(error("{\"é\":-Infinity}]").contains("(Infinity is no value"));
        assert_eq!(
            error("{\n\"text\" \"b\"}]"),
            "1 [] a|in:2: found a fault in line 2 of this record (expected `:`), expected JSON"
        );
        assert_eq!(
            error(""),
            "1 [] a|in:1: found the end of the file, expected \"]\""
        );
    }

    #[test]
    fn an_inner_object_is_no_record_wherever_a_chunk_starts() {
        let object = r#"{"id":"{}","more":[{"id":0,"text":"inner"}],"text":"a"}"#;
        let objects = (1..20usize).prop_map(|count| object.repeat(count));
        assert_any_cut_reads_alike((objects, Just(String::new())), OPEN);
    }

    #[test]
    fn no_json_panics_or_depends_on_where_it_is_cut() {
        const OBJECTS: &[&str] = &[
            r#"{"text":"é\u00e9","id":-1.5e+3}"#,
            r#"{"text":[null]}"#,
            r#"{"Text":"\ud83d\u0000","id":{"a":{"\ud83d":[{}]},"0":1}}"#,
            "\n",
        ];
        const PIECES: &[&str] = &[
            "[", "]", "{", "}", ",", ":", "\"text\"", "\"", "\\", "1", "\n",
        ];
        assert_any_cut_reads_alike((fragments(OBJECTS, 4), fragments(PIECES, 9)), OPEN);
    }
}
