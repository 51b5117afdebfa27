//! Turns the events of an XML document into paragraphs.
//!
//! XML itself does not say which elements are paragraphs and which are mere formatting. A
//! [`Dialect`] says that for one vocabulary, and the [`TextExtractor`] does the rest.

use std::mem;

use anyhow::Result;
use quick_xml::events::BytesStart;

use super::events::Event;
use super::paragraphs::ParagraphWriter;
use super::role::Role;
use crate::input::attributes::{AttributeStack, Enclosure};
use crate::input::fields::WantedFields;
use crate::input::text::{excerpt, is_space};

/// A vocabulary of XML, such as XHTML or OpenDocument.
pub trait Dialect {
    /// What the element does to the text in and around it.
    fn role(&self, element: &BytesStart) -> Role;

    /// Whether the element's style hides it, or `None` if it inherits that from its parent. Unlike
    /// [`Role::Hidden`], this may be undone by an element inside.
    fn is_hidden_by_style(&self, _: &BytesStart) -> Option<bool> {
        None
    }

    /// Whether the element is a part of the text in its own right even in the middle of a
    /// paragraph, as a stage direction is. All that is in it has its name as `element`.
    fn is_inset(&self, _: &BytesStart) -> bool {
        false
    }

    /// Whether the text after the element is a new line of the same paragraph.
    fn starts_line(&self, _: &BytesStart) -> bool {
        false
    }
}

/// Writes out the text of a document as its events come.
pub struct TextExtractor<'a> {
    out: &'a mut ParagraphWriter,
    /// The elements that have started and not ended, the outermost first.
    stack: Vec<OpenElement>,
    /// The index in `stack` of the element whose role is to hide all that it holds, if one is open.
    hidden_from: Option<usize>,
    /// Whether an element has ended, and no text has come since.
    is_after_end_tag: bool,
    /// Whether the last event was the start of an element.
    is_after_start_tag: bool,
    /// This is `None` unless fields are wanted.
    attributes: Option<AttributeStack>,
}

struct OpenElement {
    /// This is never [`Role::Unknown`], which has been decided by now.
    role: Role,
    /// Whether it holds running text, so that a child with an unknown name is inline. Paragraphs
    /// and inline elements always do, and others do once text has been seen in them.
    has_running_text: bool,
    is_hidden_by_style: bool,
    /// Whether it is a note or another inset, or is inside one. Only fields need this.
    is_inset: bool,
}

impl<'a> TextExtractor<'a> {
    pub fn new(out: &'a mut ParagraphWriter) -> Self {
        Self {
            out,
            stack: Vec::new(),
            hidden_from: None,
            is_after_end_tag: false,
            is_after_start_tag: false,
            attributes: None,
        }
    }

    /// Makes fields of attributes, and the field `element` of the name of the enclosing block.
    pub fn with_fields(self, wanted: WantedFields) -> Self {
        let attributes = wanted.wants_any().then(|| AttributeStack::new(wanted));
        Self { attributes, ..self }
    }

    /// Takes the next event. The dialect comes with each one because it may still be learning the
    /// document's styles from the same events.
    pub fn handle(&mut self, event: Event, dialect: &impl Dialect) -> Result<()> {
        let is_start = matches!(event, Event::Start(_));
        let was_after_start_tag = mem::replace(&mut self.is_after_start_tag, is_start);
        match event {
            Event::Start(element) => self.start_element(&element, dialect),
            Event::End => self.end_element(was_after_start_tag),
            Event::Text(_) | Event::UnknownEntity(_) if self.is_hidden() => Ok(()),
            Event::Text(text) => self.write_text(&text),
            Event::UnknownEntity(name) => {
                warn_of_entity(&name, self.out)?;
                self.write_text(" ")
            }
        }
    }

    fn start_element(&mut self, element: &BytesStart, dialect: &impl Dialect) -> Result<()> {
        let parent = self.stack.last();
        let is_in_running_text = parent.is_some_and(|parent| parent.has_running_text);
        let is_in_inset = parent.is_some_and(|parent| parent.is_inset);
        let is_hidden_by_style = match dialect.is_hidden_by_style(element) {
            Some(is_hidden) => is_hidden,
            None => parent.is_some_and(|parent| parent.is_hidden_by_style),
        };

        // What is hidden must not separate words, make a note or cause a warning.
        let stated_role = match dialect.role(element) {
            _ if self.hidden_from.is_some() => Role::Inline,
            Role::Note | Role::Skipped(_) if is_hidden_by_style => Role::Hidden,
            Role::Break if is_hidden_by_style => Role::Inline,
            role => role,
        };
        let role = match stated_role {
            Role::Unknown if is_in_running_text => {
                // Unknown elements side by side are words or fields: <w>to</w><w>be</w>.
                if self.is_after_end_tag {
                    self.out.write(" ")?;
                }
                Role::Inline
            }
            Role::Unknown => Role::Block,
            known => known,
        };
        self.enter(role)?;
        if self.hidden_from.is_none() && dialect.starts_line(element) {
            self.out.start_line();
        }
        let mut is_inset = false;
        if let Some(attributes) = &mut self.attributes {
            let enclosure = match role {
                Role::Note => Enclosure::Note,
                Role::Block => Enclosure::Block,
                _ => Enclosure::Inline,
            };
            attributes.start_element(element, enclosure);
            is_inset = role == Role::Note || dialect.is_inset(element);
            if is_inset || (role == Role::Block && !is_in_inset) {
                attributes.set("element", element.local_name().as_ref());
            }
        }

        // A `div` is a block that usually holds other blocks, and not text.
        let is_paragraph = stated_role == Role::Block && element.local_name().as_ref() != "div";
        self.stack.push(OpenElement {
            role,
            has_running_text: is_paragraph || role == Role::Inline,
            is_hidden_by_style,
            is_inset: is_inset || is_in_inset,
        });
        Ok(())
    }

    /// Does what `role` calls for at the start of an element, which is not on the stack yet.
    fn enter(&mut self, role: Role) -> Result<()> {
        match role {
            Role::Block => self.out.end_paragraph(),
            Role::Break => self.out.write(" ")?,
            Role::Join => self.out.join_split_word(),
            Role::Note => self.out.start_note()?,
            Role::Hidden => self.hidden_from = Some(self.stack.len()),
            Role::Skipped(what) => {
                self.out.warn_of_skipping(what)?;
                self.hidden_from = Some(self.stack.len());
            }
            Role::Inline | Role::Unknown => {}
        }
        Ok(())
    }

    fn end_element(&mut self, is_empty: bool) -> Result<()> {
        match self.stack.pop().map(|element| element.role) {
            Some(Role::Block) => self.out.end_paragraph(),
            Some(Role::Break) => self.out.write(" ")?,
            Some(Role::Note) => self.out.end_note(),
            _ => {}
        }
        if self.hidden_from == Some(self.stack.len()) {
            self.hidden_from = None;
        }
        if let Some(attributes) = &mut self.attributes {
            attributes.end_element(is_empty);
        }
        self.is_after_end_tag = true;
        Ok(())
    }

    /// Whether text is hidden at this point of the document.
    fn is_hidden(&self) -> bool {
        let parent = self.stack.last();
        self.hidden_from.is_some() || parent.is_some_and(|parent| parent.is_hidden_by_style)
    }

    fn write_text(&mut self, text: &str) -> Result<()> {
        if let Some(parent) = self.stack.last_mut() {
            parent.has_running_text |= !text.chars().all(is_space);
        }
        self.is_after_end_tag = false;
        match &self.attributes {
            Some(attributes) => self.out.write_with_fields(text, attributes.fields()),
            None => self.out.write(text),
        }
    }
}

/// Warns that the entity `&name;` was skipped, because its text is not known.
pub fn warn_of_entity(name: &str, out: &mut ParagraphWriter) -> Result<()> {
    let name = excerpt(name);
    out.warn(format!(
        "skipped entities that stand for no plain text in the file, such as {name}"
    ))
}
