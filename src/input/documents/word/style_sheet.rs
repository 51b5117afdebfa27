//! Which styles of a Word file hide their text.

use anyhow::Result;
use compact_str::CompactString;
use quick_xml::events::BytesStart;

use crate::input::documents::archive::Archive;
use crate::input::documents::events::{Event, attribute};
use crate::input::documents::styles::Styles;

#[derive(Default)]
pub struct StyleSheet {
    styles: Styles,
    /// Whether all text is hidden unless its run says otherwise.
    pub hides_by_default: bool,
    /// The style of a paragraph that names none.
    pub usual_paragraph: String,
}

impl StyleSheet {
    pub fn read(archive: &mut Archive, part: &str) -> Result<Self> {
        let mut sheet = Self::default();
        let mut open = Vec::<CompactString>::new();
        archive.for_each_event(part, |event| {
            match event {
                Event::Start(element) => {
                    let grandparent = open.iter().rev().nth(1).map_or("", CompactString::as_str);
                    sheet.learn(&element, grandparent)?;
                    open.push(element.local_name().as_ref().into());
                }
                Event::End => drop(open.pop()),
                _ => {}
            }
            Ok(())
        })?;
        Ok(sheet)
    }

    pub fn hides(&self, style: &str) -> bool {
        self.styles.is_hidden(style).unwrap_or(false)
    }

    fn learn(&mut self, element: &BytesStart, grandparent: &str) -> Result<()> {
        let get = |name| attribute(element, name).unwrap_or_default();
        match (grandparent, element.local_name().as_ref()) {
            (_, "style") => {
                if get("type") == "paragraph" && matches!(&*get("default"), "1" | "true" | "on") {
                    self.usual_paragraph = get("styleId");
                }
                self.styles.define(get("styleId"))?;
            }
            (_, "basedOn") => self.styles.set_parent(get("val"))?,
            ("style", "vanish") => self.styles.set_hidden(is_on(element)),
            ("rPrDefault", "vanish") => self.hides_by_default = is_on(element),
            _ => {}
        }
        Ok(())
    }
}

/// A property such as `vanish` is on unless its value says that it is not.
pub fn is_on(property: &BytesStart) -> bool {
    !matches!(
        attribute(property, "val").as_deref(),
        Some("0" | "false" | "off")
    )
}
