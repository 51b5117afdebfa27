//! Parses an XML document into a stream of simple events.
//!
//! quick-xml does the parsing. This module adds decoding, the expansion of entities, limits that
//! bound the memory, and the check that the document is complete.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::Read;
use std::sync::LazyLock;

use anyhow::{Error, Result, anyhow, bail, ensure};
use foldhash::HashMap;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesRef, BytesStart, Event as RawEvent};
use quick_xml::{Reader, XmlVersion};
use regex::Regex;

use super::html;
use super::markup::MarkupReader;
use super::syntax::Syntax;
use crate::input::{FileEncoding, excerpt};

/// The most elements that may be open at once.
pub const MAX_DEPTH: usize = 1000;

/// The most bytes in the name of an element. The parser keeps the name of each open one.
const MAX_NAME_LENGTH: usize = 1000;

/// The most entities that are kept of those that a document declares.
const MAX_ENTITIES: usize = 10_000;

/// Captures the name and the value of an entity that is declared as a short piece of text. Other
/// declarations, such as those that name a file, do not match.
static ENTITY_DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"<!ENTITY\s+(\S+)\s+(?:"([^"<]{0,200})"|'([^'<]{0,200})')"#)
        .expect("the pattern is valid")
});

/// One step through a document. An empty element, such as `<br/>`, gives a start and an end.
pub enum Event<'a> {
    Start(BytesStart<'a>),
    /// The end of the innermost open element.
    End,
    /// Character data, CDATA, or what an entity stands for.
    Text(Cow<'a, str>),
    /// The name of an entity that stands for no plain text.
    UnknownEntity(String),
}

/// The value of the attribute called `name`, with any namespace prefix or none. Attributes after
/// a malformed one are not looked at.
pub fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = element.attributes();
    let mut well_formed = attributes.with_checks(false).map_while(Result::ok);
    let found = well_formed.find(|attribute| attribute.key.local_name().as_ref() == name)?;
    let value = found.normalized_value(XmlVersion::default()).ok()?;
    Some(value.into())
}

/// Calls `visit` on each event of a document. `encoding` applies if the document declares none.
pub fn for_each_event(
    bytes: impl Read,
    encoding: FileEncoding,
    syntax: Syntax,
    mut visit: impl FnMut(Event) -> Result<()>,
) -> Result<()> {
    let token_size = Cell::new(0);
    let mut reader = Reader::from_reader(MarkupReader::new(bytes, encoding, syntax, &token_size)?);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;

    let mut buffer = Vec::new();
    let mut entities = HashMap::default();
    let mut depth = 0;
    let mut has_root = false;
    loop {
        token_size.set(0);
        buffer.clear();
        let event = reader
            .read_event_into(&mut buffer)
            .map_err(|error| explain(error, reader.error_position()))?;
        match event {
            RawEvent::Start(element) => {
                depth += 1;
                has_root = true;
                check_limits(&element, depth)?;
                visit(Event::Start(element))?;
            }
            // The parser has checked that an end tag matches an open element.
            RawEvent::End(_) => {
                depth -= 1;
                visit(Event::End)?;
            }
            RawEvent::Text(text) => visit(Event::Text(Cow::Borrowed(&text)))?,
            RawEvent::CData(text) => visit(Event::Text(Cow::Borrowed(&text)))?,
            RawEvent::GeneralRef(reference) => visit(expand(&reference, &entities))?,
            RawEvent::DocType(doctype) => entities = declared_entities(&doctype),
            RawEvent::Eof if depth > 0 => {
                bail!("found the end of the file, expected {depth} more end tag(s)")
            }
            RawEvent::Eof if !has_root => bail!("found no element, expected XML"),
            RawEvent::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// Words an error of the parser, which arose near the byte at `position`, for the user.
fn explain(error: quick_xml::Error, position: u64) -> Error {
    if let quick_xml::Error::Io(cause) = error {
        return anyhow!("{cause}");
    }
    let reason = error.to_string();
    anyhow!("found a fault near byte {position} ({reason:.200}), expected XML")
}

#[inline]
fn check_limits(element: &BytesStart, depth: usize) -> Result<()> {
    ensure!(
        depth <= MAX_DEPTH,
        "found elements over {MAX_DEPTH} deep, expected fewer"
    );
    let name = element.name().0;
    if name.len() > MAX_NAME_LENGTH {
        let name = excerpt(name);
        bail!("found the element {name}, expected a shorter name");
    }
    Ok(())
}

/// The text of each entity that a doctype declares as plain text, by its name.
///
/// An entity that refers to another declared one fails to unescape, and is left out. Such
/// entities could multiply one another, as in the "billion laughs" attack.
fn declared_entities(doctype: &str) -> HashMap<String, String> {
    let declarations = ENTITY_DECLARATION.captures_iter(doctype);
    let entities = declarations.filter_map(|declaration| {
        let (_, [name, value]) = declaration.extract();
        let text = unescape(value).ok()?;
        Some((name.into(), text.into()))
    });
    entities.take(MAX_ENTITIES).collect()
}

/// The event for a reference such as `&#233;` or `&eacute;`. A name is looked up among the
/// document's own `entities` first, and then among those of HTML.
fn expand(reference: &BytesRef, entities: &HashMap<String, String>) -> Event<'static> {
    let name: &str = reference;
    let text = if let Ok(Some(character)) = reference.resolve_char_ref() {
        character.to_string()
    } else if let Some(text) = entities.get(name) {
        text.clone()
    } else if let Some(text) = html::entity_text(name) {
        text
    } else {
        return Event::UnknownEntity(name.into());
    };
    Event::Text(text.into())
}
