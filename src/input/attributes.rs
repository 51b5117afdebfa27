//! Makes fields of the attributes of the elements that enclose some text, the nearest first.
//!
//! An attribute goes by its name, with or without a prefix such as `xml:`. It also goes by its
//! element's name and its own, as `div.n`, which reaches past a nearer `n`.

use compact_str::format_compact;
use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;

use super::fields::{FieldFinder, Fields};

/// The fields at the current point of a file of nested elements.
pub struct AttributeStack {
    finder: FieldFinder,
    current: Fields,
    /// For each open element, the fields to go back to at its end.
    outer: Vec<Fields>,
}

impl AttributeStack {
    pub fn new(finder: FieldFinder) -> Self {
        Self {
            finder,
            current: Fields::default(),
            outer: Vec::new(),
        }
    }

    pub fn fields(&self) -> &Fields {
        &self.current
    }

    pub fn start_element(&mut self, element: &BytesStart) {
        self.outer.push(self.current.clone());
        // The rules of HTML also take values without quotation marks.
        for attribute in element
            .html_attributes()
            .with_checks(false)
            .map_while(Result::ok)
        {
            if attribute.key.as_namespace_binding().is_some() {
                continue;
            }
            let value = attribute.normalized_value(XmlVersion::default());
            let value = value.as_deref().unwrap_or(&attribute.value);
            let name = attribute.key.local_name();
            self.set(name.as_ref(), value);
            self.set_if_wanted(attribute.key.as_ref(), value);
            if self.finder.wants_nested() {
                let owner = element.local_name();
                let (owner, name): (&str, &str) = (owner.as_ref(), name.as_ref());
                self.set_if_wanted(&format_compact!("{owner}.{name}"), value);
            }
        }
    }

    pub fn end_element(&mut self) {
        self.current = self.outer.pop().unwrap_or_default();
    }

    /// Gives a field a value until the innermost element ends.
    pub fn set(&mut self, name: &str, value: &str) {
        if let Some(field) = self.finder.offer(name) {
            self.current.set(field, value);
        }
    }

    /// For a second name, which would only clutter a list of the fields that were found.
    fn set_if_wanted(&mut self, name: &str, value: &str) {
        if self.finder.id_of(name).is_some() {
            self.set(name, value);
        }
    }
}
