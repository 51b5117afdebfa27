//! Extracts the text from the body of a Word file, or from its footnotes or endnotes.
//!
//! A table (`tbl`) holds paragraphs (`p`), a paragraph holds runs (`r`), and a run holds texts
//! (`t`), tabs, drawings and the like. Tables, paragraphs and runs start with their properties
//! (`tblPr`, `pPr`, `rPr`), so whether text is hidden is known before that text comes.

use anyhow::Result;
use quick_xml::events::BytesStart;

use super::style_sheet::{StyleSheet, is_on};
use crate::input::documents::dialect::warn_of_entity;
use crate::input::documents::events::{Event, attribute};
use crate::input::documents::paragraphs::ParagraphWriter;

/// Writes out the text of one part as its events come.
pub struct BodyReader<'a> {
    styles: &'a StyleSheet,
    out: &'a mut ParagraphWriter,
    /// The elements that have started and not ended, the outermost first.
    stack: Vec<OpenElement>,
    /// Whether the last paragraph was a drop cap. Word stores such a large initial letter as a
    /// paragraph of its own, so the next paragraph continues its word.
    follows_drop_cap: bool,
    has_found_body: bool,
}

#[derive(Clone, Copy)]
struct OpenElement {
    kind: Kind,
    /// This starts as a copy of the parent's, and the element's properties then change it.
    hiding: Hiding,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Table,
    Paragraph {
        is_drop_cap: bool,
    },
    Run,
    /// The properties of the table, paragraph or run that holds this element.
    Properties,
    /// The only kind whose character data is text of the document.
    Text,
    /// An element that separates words at both its ends.
    Break,
    TextBox,
    /// An element in which nothing is read.
    Ignored,
    Other,
}

/// What each level of formatting says about hiding the text.
#[derive(Clone, Copy, Default)]
struct Hiding {
    by_table_style: bool,
    by_paragraph_style: bool,
    by_character_style: bool,
    /// What the run's own properties say, if anything. It overrides all styles.
    by_run: Option<bool>,
}

impl Hiding {
    /// Like bold, `vanish` is a toggle: in two styles at once it cancels out (ECMA-376, 17.7.3).
    fn is_hidden(self, styles: &StyleSheet) -> bool {
        let by_styles = self.by_table_style ^ self.by_paragraph_style ^ self.by_character_style;
        self.by_run.unwrap_or(styles.hides_by_default || by_styles)
    }
}

impl<'a> BodyReader<'a> {
    pub fn new(styles: &'a StyleSheet, out: &'a mut ParagraphWriter) -> Self {
        Self {
            styles,
            out,
            stack: Vec::new(),
            follows_drop_cap: false,
            has_found_body: false,
        }
    }

    /// Whether there has been a `document` or `body` element, which only a Word file has.
    pub fn has_found_body(&self) -> bool {
        self.has_found_body
    }

    /// Takes the next event of the part.
    pub fn handle(&mut self, event: Event) -> Result<()> {
        let parent = self.stack.last();
        let is_in_text = parent.is_some_and(|parent| parent.kind == Kind::Text);
        match event {
            Event::Start(element) => self.start_element(&element),
            Event::End => self.end_element(),
            Event::Text(text) if is_in_text => self.out.write(&text),
            Event::UnknownEntity(name) if is_in_text => {
                warn_of_entity(&name, self.out)?;
                self.out.write(" ")
            }
            Event::Text(_) | Event::UnknownEntity(_) => Ok(()),
        }
    }

    fn start_element(&mut self, element: &BytesStart) -> Result<()> {
        let parent = self.stack.last().copied().unwrap_or(OpenElement {
            kind: Kind::Other,
            hiding: Hiding::default(),
        });
        let mut hiding = parent.hiding;
        let kind = match (parent.kind, element.local_name().as_ref()) {
            (Kind::Ignored, _) => Kind::Ignored,
            (Kind::Properties, _) => {
                self.apply_property(element);
                Kind::Ignored
            }
            (_, "tblPr" | "pPr" | "rPr") => Kind::Properties,
            (Kind::Run, _) if hiding.is_hidden(self.styles) => Kind::Ignored,
            (_, name) => self.start_content(name, &mut hiding)?,
        };
        self.stack.push(OpenElement { kind, hiding });
        Ok(())
    }

    /// Starts an element that is neither ignored nor a property, and returns its kind. A table, a
    /// paragraph or a run resets its own level of `hiding`, which it does not inherit.
    fn start_content(&mut self, name: &str, hiding: &mut Hiding) -> Result<Kind> {
        if let Some(what) = text_kept_elsewhere(name) {
            self.out.warn_of_skipping(what)?;
        }
        let kind = match name {
            "document" | "body" => {
                self.has_found_body = true;
                Kind::Other
            }
            "tbl" => {
                hiding.by_table_style = false;
                Kind::Table
            }
            "p" => {
                if !self.follows_drop_cap {
                    self.out.end_paragraph();
                }
                self.follows_drop_cap = false;
                hiding.by_paragraph_style = self.styles.hides(&self.styles.default_paragraph_style);
                Kind::Paragraph { is_drop_cap: false }
            }
            "r" => {
                hiding.by_character_style = false;
                hiding.by_run = None;
                Kind::Run
            }
            "t" => Kind::Text,
            // Tabs, line breaks, a symbol from a special font, and a formula.
            "tab" | "ptab" | "br" | "cr" | "sym" | "oMath" => {
                self.out.write(" ")?;
                Kind::Break
            }
            "noBreakHyphen" => {
                self.out.write("-")?;
                Kind::Other
            }
            "txbxContent" => {
                self.out.start_note()?;
                Kind::TextBox
            }
            // Text that a tracked change has deleted or moved away, and a guide to pronunciation.
            "del" | "moveFrom" | "rt" => Kind::Ignored,
            // A fallback repeats, for older programs, what stands before it.
            "Fallback" => Kind::Ignored,
            _ => Kind::Other,
        };
        Ok(kind)
    }

    /// Applies a property to the table, paragraph or run whose properties are open.
    fn apply_property(&mut self, property: &BytesStart) {
        let [.., owner, _properties] = self.stack.as_mut_slice() else {
            return;
        };
        let style_hides = || attribute(property, "val").is_some_and(|id| self.styles.hides(&id));
        let hiding = &mut owner.hiding;
        match (&mut owner.kind, property.local_name().as_ref()) {
            (Kind::Table, "tblStyle") => hiding.by_table_style = style_hides(),
            (Kind::Paragraph { .. }, "pStyle") => hiding.by_paragraph_style = style_hides(),
            (Kind::Paragraph { is_drop_cap }, "framePr") => {
                let position = attribute(property, "dropCap");
                *is_drop_cap = matches!(position.as_deref(), Some("drop" | "margin"));
            }
            (Kind::Run, "rStyle") => hiding.by_character_style = style_hides(),
            (Kind::Run, "vanish") => hiding.by_run = Some(is_on(property)),
            _ => {}
        }
    }

    fn end_element(&mut self) -> Result<()> {
        match self.stack.pop().map(|element| element.kind) {
            Some(Kind::Paragraph { is_drop_cap: true }) => self.follows_drop_cap = true,
            Some(Kind::Paragraph { is_drop_cap: false }) => self.out.end_paragraph(),
            Some(Kind::Break) => self.out.write(" ")?,
            Some(Kind::TextBox) => {
                self.follows_drop_cap = false;
                self.out.end_note();
            }
            _ => {}
        }
        Ok(())
    }
}

/// Describes what an element stands for, if its text is in a part or a format that is not read.
fn text_kept_elsewhere(name: &str) -> Option<&'static str> {
    match name {
        "altChunk" | "subDoc" => Some("an inserted file (altChunk or subDoc)"),
        "relIds" => Some("SmartArt"),
        "chart" => Some("a chart"),
        "OLEObject" | "objectEmbed" => Some("an embedded object"),
        "textpath" => Some("WordArt"),
        _ => None,
    }
}
