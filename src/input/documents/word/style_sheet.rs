//! Reads the styles of a Word file, to learn which of them hide their text.
//!
//! Text is hidden by the property `vanish`, which stands among the run properties (`rPr`) of a
//! `style`, or among those that are the default for the whole document (`rPrDefault`).

use anyhow::Result;
use compact_str::CompactString;
use quick_xml::events::BytesStart;

use crate::input::documents::archive::Archive;
use crate::input::documents::events::{Event, attribute};
use crate::input::documents::styles::Styles;

/// What a file's styles say about hidden text. The default value hides nothing.
#[derive(Default)]
pub struct StyleSheet {
    styles: Styles,
    /// Whether all text is hidden unless its run says otherwise.
    pub hides_by_default: bool,
    /// The id of the style of a paragraph that names none.
    pub default_paragraph_style: String,
}

impl StyleSheet {
    pub fn read(archive: &mut Archive, part: &str) -> Result<Self> {
        let mut sheet = Self::default();
        let mut open_names = Vec::<CompactString>::new();
        archive.for_each_event(part, |event| {
            match event {
                Event::Start(element) => {
                    let grandparent = match open_names.as_slice() {
                        [.., grandparent, _parent] => grandparent.as_str(),
                        _ => "",
                    };
                    sheet.record(&element, grandparent)?;
                    open_names.push(element.local_name().as_ref().into());
                }
                Event::End => {
                    open_names.pop();
                }
                Event::Text(_) | Event::UnknownEntity(_) => {}
            }
            Ok(())
        })?;
        Ok(sheet)
    }

    /// Whether the style with this id hides its text. An unknown style does not.
    pub fn hides(&self, style_id: &str) -> bool {
        self.styles.is_hidden(style_id).unwrap_or(false)
    }

    /// Records what one element says. The name of its grandparent shows what a `vanish` applies to.
    fn record(&mut self, element: &BytesStart, grandparent: &str) -> Result<()> {
        let value_of = |name| attribute(element, name).unwrap_or_default();
        match element.local_name().as_ref() {
            "style" => {
                let is_default = matches!(value_of("default").as_str(), "1" | "true" | "on");
                if is_default && value_of("type") == "paragraph" {
                    self.default_paragraph_style = value_of("styleId");
                }
                self.styles.define(value_of("styleId"))?;
            }
            "basedOn" => self.styles.set_parent(value_of("val"))?,
            "vanish" if grandparent == "style" => self.styles.set_hidden(is_on(element)),
            "vanish" if grandparent == "rPrDefault" => self.hides_by_default = is_on(element),
            _ => {}
        }
        Ok(())
    }
}

/// Whether a property such as `vanish` is on, which it is unless its value says otherwise.
pub fn is_on(property: &BytesStart) -> bool {
    let value = attribute(property, "val");
    !matches!(value.as_deref(), Some("0" | "false" | "off"))
}
