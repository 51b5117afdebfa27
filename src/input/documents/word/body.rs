//! The text of a Word file's body, or of its notes.
//!
//! A paragraph (`p`) holds runs (`r`), and a run holds texts (`t`), tabs, drawings and the like.
//! Each starts with its properties (`pPr`, `rPr`), so they are known before its content comes.

use std::mem;

use anyhow::Result;
use quick_xml::events::BytesStart;

use super::style_sheet::{StyleSheet, is_on};
use crate::input::documents::dialect::warn_of_entity;
use crate::input::documents::events::{Event, attribute};
use crate::input::documents::paragraphs::ParagraphWriter;

pub struct Body<'a> {
    styles: &'a StyleSheet,
    out: &'a mut ParagraphWriter,
    open: Vec<Element>,
    /// Whether the last paragraph was a drop cap, which is the start of the next one.
    follows_drop_cap: bool,
    /// Whether a `document` or `body` element has come, as it does only in a Word file.
    pub is_found: bool,
}

#[derive(Clone, Copy)]
struct Element {
    kind: Kind,
    hiding: Hiding,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Table,
    Paragraph {
        is_drop_cap: bool,
    },
    Run,
    /// Those of the table, paragraph or run that holds it.
    Properties,
    Text,
    /// Separates words at both its ends.
    Break,
    TextBox,
    /// Nothing in it is read.
    Ignored,
    Other,
}

/// What each level of formatting says about hiding the text.
#[derive(Clone, Copy, Default)]
struct Hiding {
    by_table_style: bool,
    by_paragraph_style: bool,
    by_character_style: bool,
    by_run: Option<bool>,
}

impl Hiding {
    /// Like bold, `vanish` is a toggle: in two styles at once it cancels out (ECMA-376, 17.7.3).
    fn is_hidden(self, by_default: bool) -> bool {
        let by_styles = self.by_table_style ^ self.by_paragraph_style ^ self.by_character_style;
        self.by_run.unwrap_or(by_default || by_styles)
    }
}

impl<'a> Body<'a> {
    pub fn new(styles: &'a StyleSheet, out: &'a mut ParagraphWriter) -> Self {
        Self {
            styles,
            out,
            open: Vec::new(),
            follows_drop_cap: false,
            is_found: false,
        }
    }

    pub fn handle(&mut self, event: Event) -> Result<()> {
        let is_in_text = self
            .open
            .last()
            .is_some_and(|parent| parent.kind == Kind::Text);
        match event {
            Event::Start(element) => self.start(&element),
            Event::End => self.end(),
            Event::Text(text) if is_in_text => self.out.write(&text),
            Event::UnknownEntity(name) if is_in_text => {
                warn_of_entity(&name, self.out)?;
                self.out.write(" ")
            }
            _ => Ok(()),
        }
    }

    fn start(&mut self, element: &BytesStart) -> Result<()> {
        let parent = self.open.last().copied();
        let mut hiding = parent.map(|parent| parent.hiding).unwrap_or_default();
        let name = element.local_name();
        let kind = match (parent.map(|parent| parent.kind), name.as_ref()) {
            (Some(Kind::Ignored), _) => Kind::Ignored,
            (Some(Kind::Properties), _) => {
                self.apply(element);
                Kind::Ignored
            }
            (_, "tblPr" | "pPr" | "rPr") => Kind::Properties,
            (Some(Kind::Run), _) if hiding.is_hidden(self.styles.hides_by_default) => Kind::Ignored,
            _ => self.start_content(element, &mut hiding)?,
        };
        self.open.push(Element { kind, hiding });
        Ok(())
    }

    fn start_content(&mut self, element: &BytesStart, hiding: &mut Hiding) -> Result<Kind> {
        let name = element.local_name();
        if let Some(what) = text_kept_elsewhere(name.as_ref()) {
            self.out.warn_of_skipping(what)?;
        }
        Ok(match name.as_ref() {
            "document" | "body" => {
                self.is_found = true;
                Kind::Other
            }
            "tbl" => {
                hiding.by_table_style = false;
                Kind::Table
            }
            "p" => {
                if !mem::take(&mut self.follows_drop_cap) {
                    self.out.end_paragraph();
                }
                hiding.by_paragraph_style = self.styles.hides(&self.styles.usual_paragraph);
                Kind::Paragraph { is_drop_cap: false }
            }
            "r" => {
                *hiding = Hiding {
                    by_character_style: false,
                    by_run: None,
                    ..*hiding
                };
                Kind::Run
            }
            "t" => Kind::Text,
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
            // A fallback says again, for older programs, what stands before it.
            "del" | "moveFrom" | "Fallback" | "rt" => Kind::Ignored,
            _ => Kind::Other,
        })
    }

    /// Gives a property to the element whose properties are open.
    fn apply(&mut self, property: &BytesStart) {
        let [.., Element { kind, hiding }, _] = &mut self.open[..] else {
            return;
        };
        let style_hides =
            || attribute(property, "val").is_some_and(|name| self.styles.hides(&name));
        match (kind, property.local_name().as_ref()) {
            (Kind::Table, "tblStyle") => hiding.by_table_style = style_hides(),
            (Kind::Paragraph { .. }, "pStyle") => hiding.by_paragraph_style = style_hides(),
            (Kind::Paragraph { is_drop_cap }, "framePr") => {
                *is_drop_cap = matches!(
                    attribute(property, "dropCap").as_deref(),
                    Some("drop" | "margin")
                );
            }
            (Kind::Run, "rStyle") => hiding.by_character_style = style_hides(),
            (Kind::Run, "vanish") => hiding.by_run = Some(is_on(property)),
            _ => {}
        }
    }

    fn end(&mut self) -> Result<()> {
        match self.open.pop().map(|element| element.kind) {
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

/// What an element stands for, if its text is in a part or a format that is not read.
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
