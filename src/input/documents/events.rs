//! One whole XML document, within limits, as a stream of events.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::Read;
use std::sync::LazyLock;

use anyhow::{Result, anyhow, bail, ensure};
use foldhash::HashMap;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesRef, BytesStart, Event as RawEvent};
use quick_xml::{Reader, XmlVersion};
use regex::Regex;

use super::html;
use super::markup::MarkupReader;
use super::syntax::Syntax;
use crate::input::{FileEncoding, excerpt};

pub const DEEPEST: usize = 1000;
const LONGEST_NAME: usize = 1000;

/// An entity that a file defines as a short piece of plain text. Others could name a file, or
/// multiply one another.
static ENTITY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"<!ENTITY\s+(\S+)\s+(?:"([^"<]{0,200})"|'([^'<]{0,200})')"#)
        .expect("the pattern is sound")
});

pub enum Event<'a> {
    Start(BytesStart<'a>),
    End,
    /// Character data, CDATA, or what an entity stands for.
    Text(Cow<'a, str>),
    /// The name of an entity that stands for no plain text.
    UnknownEntity(String),
}

/// The value of the attribute with this name, under any prefix.
pub fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = element.attributes();
    let mut sound = attributes.with_checks(false).map_while(Result::ok);
    let found = sound.find(|each| each.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::default()).ok()?.into())
}

/// Visits the events of one whole document. An empty element has a start and an end.
pub fn for_each_event(
    bytes: impl Read,
    encoding: FileEncoding,
    syntax: Syntax,
    mut visit: impl FnMut(Event) -> Result<()>,
) -> Result<()> {
    let token = Cell::new(0);
    let mut buffer = Vec::new();
    let mut entities = HashMap::default();
    let mut depth = 0;
    let mut has_root = false;
    let mut reader = Reader::from_reader(MarkupReader::new(bytes, encoding, syntax, &token)?);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    loop {
        token.set(0);
        buffer.clear();
        let event = reader
            .read_event_into(&mut buffer)
            .map_err(|error| match error {
                quick_xml::Error::Io(cause) => anyhow!("{cause}"),
                other => anyhow!(
                    "found a fault near byte {} ({:.200}), expected XML",
                    reader.error_position(),
                    other.to_string()
                ),
            })?;
        match event {
            RawEvent::Start(element) => {
                depth += 1;
                has_root = true;
                ensure!(
                    depth <= DEEPEST,
                    "found elements over {DEEPEST} deep, expected fewer"
                );
                let name = element.name().0;
                ensure!(
                    name.len() <= LONGEST_NAME,
                    "found the element {}, expected a shorter name",
                    excerpt(name)
                );
                visit(Event::Start(element))?;
            }
            RawEvent::End(_) => {
                depth -= 1;
                visit(Event::End)?;
            }
            RawEvent::Text(text) => visit(Event::Text(Cow::Borrowed(&text)))?,
            RawEvent::CData(text) => visit(Event::Text(Cow::Borrowed(&text)))?,
            RawEvent::GeneralRef(reference) => visit(expand(&reference, &entities))?,
            RawEvent::DocType(declarations) => entities = declared_entities(&declarations),
            RawEvent::Eof if depth > 0 => {
                bail!("found the end of the file, expected {depth} more end tag(s)")
            }
            RawEvent::Eof if !has_root => bail!("found no element, expected XML"),
            RawEvent::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn declared_entities(declarations: &str) -> HashMap<String, String> {
    let found = ENTITY
        .captures_iter(declarations)
        .map(|found| found.extract().1);
    found
        .filter_map(|[name, text]| Some((name.into(), unescape(text).ok()?.into())))
        .take(10_000)
        .collect()
}

fn expand(reference: &BytesRef, entities: &HashMap<String, String>) -> Event<'static> {
    let name: &str = reference;
    let character = reference
        .resolve_char_ref()
        .ok()
        .flatten()
        .map(String::from);
    let text = character
        .or_else(|| entities.get(name).cloned())
        .or_else(|| html::entity_text(name));
    text.map_or_else(
        || Event::UnknownEntity(name.into()),
        |text| Event::Text(text.into()),
    )
}
