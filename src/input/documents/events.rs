//! One whole XML document, within limits, as a stream of events.

use std::cell::Cell;
use std::io::Read;

use anyhow::{Result, anyhow, bail, ensure};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::markup::{Markup, Syntax};
use crate::input::{FileEncoding, excerpt};

pub const DEEPEST: usize = 1000;
const LONGEST_NAME: usize = 1000;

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
    let (token, mut buffer, mut depth, mut has_root) = (Cell::new(0), Vec::new(), 0, false);
    let mut reader = Reader::from_reader(Markup::new(bytes, encoding, syntax, &token)?);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    loop {
        token.set(0);
        buffer.clear();
        let event = reader.read_event_into(&mut buffer).map_err(|error| match error {
            quick_xml::Error::Io(cause) => anyhow!("{cause}"),
            other => anyhow!(
                "found a fault near byte {} ({:.200}), expected XML",
                reader.error_position(),
                other.to_string()
            ),
        })?;
        match &event {
            Event::Start(element) => {
                (depth, has_root) = (depth + 1, true);
                ensure!(depth <= DEEPEST, "found elements over {DEEPEST} deep, expected fewer");
                let name = element.name().0;
                ensure!(
                    name.len() <= LONGEST_NAME,
                    "found the element {}, expected a shorter name",
                    excerpt(name)
                );
            }
            Event::End(_) => depth -= 1,
            Event::Eof if depth > 0 => {
                bail!("found the end of the file, expected {depth} more end tag(s)")
            }
            Event::Eof if !has_root => bail!("found no element, expected XML"),
            Event::Eof => return Ok(()),
            _ => {}
        }
        visit(event)?;
    }
}
