//! Counts the attributes of a tag while it is still being read.
//!
//! html5ever compares each attribute of a tag with all before it, and says nothing until the tag
//! ends. A damaged file with a million of them would take hours, so it is refused on the way.

use anyhow::{Result, ensure};

const MAX_ATTRIBUTES: usize = 10_000;

pub fn check(attribute_count: usize) -> Result<()> {
    ensure!(
        attribute_count <= MAX_ATTRIBUTES,
        "found a tag with over 10,000 attributes, expected at most that many"
    );
    Ok(())
}

#[derive(Default)]
pub struct AttributeCounter {
    place: Place,
    pub count: usize,
}

/// Where in a tag the last byte was.
#[derive(Clone, Copy, Default)]
enum Place {
    #[default]
    Start,
    Name,
    Gap,
    AfterEquals,
    BareValue,
    QuotedValue(u8),
    /// A comment or a declaration, which has no attributes.
    Comment,
}

impl AttributeCounter {
    /// Takes more of the tag, which starts with its `<`.
    pub fn read(&mut self, text: &str) {
        for byte in text.bytes() {
            let is_space = byte.is_ascii_whitespace();
            self.place = match (self.place, byte) {
                (Place::Start, b'<') => Place::Start,
                (Place::Start, b'!' | b'?') | (Place::Comment, _) => Place::Comment,
                (Place::QuotedValue(quote), _) if byte == quote => Place::Gap,
                (Place::AfterEquals, b'"' | b'\'') => Place::QuotedValue(byte),
                (Place::AfterEquals, _) if !is_space => Place::BareValue,
                (Place::Name | Place::Gap, b'=') => Place::AfterEquals,
                (Place::Name | Place::Gap, b'/') => Place::Gap,
                (Place::Name | Place::Gap | Place::BareValue, _) if is_space => Place::Gap,
                (Place::Start, _) => Place::Name,
                (Place::Gap, _) => {
                    self.count += 1;
                    Place::Name
                }
                (place, _) => place,
            };
        }
    }
}
