//! Turns what html5ever's tree builder does into the text that a browser shows.
//!
//! The builder follows the HTML standard in deciding where each element ends. No document is kept:
//! an element knows only its parent, so it is freed soon after the builder has closed it.
//!
//! Much here walks up through an element's ancestors. That is cheap because `token_sink`, which
//! feeds the builder, limits the depth of the tree.

use std::borrow::Cow;
use std::cell::RefCell;
use std::iter;
use std::rc::Rc;

use html5ever::tendril::StrTendril;
use html5ever::tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::{Attribute, LocalName, QualName, local_name, ns};

use super::elements;
use crate::input::documents::role::Role;

/// A step in writing out a page.
pub enum Piece {
    Text(StrTendril),
    Space,
    ParagraphEnd,
}

/// A node of the page, as the builder holds it.
pub struct Element {
    name: QualName,
    role: Role,
    /// Whether it is a part of MathML that holds HTML, which the builder needs to be told.
    holds_html: bool,
    parent: RefCell<Option<Rc<Element>>>,
}

impl Element {
    /// Makes the node for the document or for a comment, which have no name.
    fn nameless() -> Rc<Self> {
        let name = QualName::new(None, ns!(), local_name!(""));
        Rc::new(Self {
            name,
            role: Role::Inline,
            holds_html: false,
            parent: RefCell::default(),
        })
    }

    pub fn name(&self) -> &LocalName {
        &self.name.local
    }

    pub fn parent(&self) -> Option<Rc<Self>> {
        self.parent.borrow().clone()
    }

    /// This element, and then those that hold it, from the inside out.
    pub fn ancestors(self: &Rc<Self>) -> impl Iterator<Item = Rc<Self>> + use<> {
        iter::successors(Some(self.clone()), |element| element.parent())
    }

    /// The address of the innermost of the [`Self::ancestors`] that has this role.
    fn closest(self: &Rc<Self>, role: Role) -> Option<*const Self> {
        let element = self.ancestors().find(|element| element.role == role)?;
        Some(Rc::as_ptr(&element))
    }

    /// Whether this element itself hides its content.
    pub fn hides(&self) -> bool {
        self.role == Role::Hidden
    }

    /// Whether neither this element nor any that holds it hides its content.
    pub fn is_shown(self: &Rc<Self>) -> bool {
        !self.ancestors().any(|element| element.hides())
    }
}

/// What the builder has done since the changes were last taken.
#[derive(Default)]
pub struct Changes {
    /// What is to be written out.
    pub pieces: Vec<Piece>,
    /// The last node that it put into the tree. After a start tag this is that tag's element, whose
    /// depth is then checked.
    pub opened: Option<Rc<Element>>,
    /// Elements that it has closed. It does not report them all in the course of a page, but at the
    /// end it reports each that is still open. That shows a hidden element that was never closed.
    pub closed: Vec<Rc<Element>>,
    /// Hidden elements that it has moved, as it does to mend tags that overlap. One that has been
    /// moved into view has already lost its text, and the user is warned of that.
    pub moved_while_hidden: Vec<Rc<Element>>,
}

/// The builder's [`TreeSink`]. It records [`Changes`] where another sink would build a document.
/// The builder calls it through shared references, which is why its fields are cells.
pub struct Tree {
    document: Rc<Element>,
    /// The element that got the last text that was shown.
    last_text_parent: RefCell<Rc<Element>>,
    changes: RefCell<Changes>,
}

impl Tree {
    pub fn new() -> Self {
        let document = Element::nameless();
        Self {
            last_text_parent: RefCell::new(document.clone()),
            document,
            changes: RefCell::default(),
        }
    }

    pub fn take_changes(&self) -> Changes {
        self.changes.take()
    }

    /// Puts `element` into `parent`. The builder does this both to open an element and to move one.
    fn add_element(&self, parent: &Rc<Element>, element: Rc<Element>) {
        let old_parent = element.parent.replace(Some(parent.clone()));
        if old_parent.is_some() {
            return;
        }
        let mut changes = self.changes.borrow_mut();
        match element.role {
            Role::Block if parent.is_shown() => changes.pieces.push(Piece::ParagraphEnd),
            Role::Break if parent.is_shown() => changes.pieces.push(Piece::Space),
            _ => {}
        }
        changes.opened = Some(element);
    }

    /// Records text unless it is hidden. The builder does not reliably say when an element ends, so
    /// the end of a block, such as `<p>`, or of a break that holds text, such as `<button>`, is
    /// found by comparing what holds this text and the last.
    fn add_text(&self, parent: &Rc<Element>, text: StrTendril) {
        if !parent.is_shown() {
            return;
        }
        let previous = self.last_text_parent.replace(parent.clone());
        let pieces = &mut self.changes.borrow_mut().pieces;
        if previous.closest(Role::Block) != parent.closest(Role::Block) {
            pieces.push(Piece::ParagraphEnd);
        } else if previous.closest(Role::Break) != parent.closest(Role::Break) {
            pieces.push(Piece::Space);
        }
        pieces.push(Piece::Text(text));
    }
}

impl TreeSink for Tree {
    type Handle = Rc<Element>;
    type Output = ();
    type ElemName<'a> = &'a QualName;

    fn create_element(
        &self,
        name: QualName,
        attributes: Vec<Attribute>,
        flags: ElementFlags,
    ) -> Rc<Element> {
        let is_hidden = |attribute: &Attribute| attribute.name.local == local_name!("hidden");
        let role = if attributes.iter().any(is_hidden) {
            Role::Hidden
        } else {
            elements::role(&name.local)
        };
        Rc::new(Element {
            name,
            role,
            holds_html: flags.mathml_annotation_xml_integration_point,
            parent: RefCell::default(),
        })
    }

    fn append(&self, parent: &Rc<Element>, child: NodeOrText<Rc<Element>>) {
        match child {
            NodeOrText::AppendNode(element) => self.add_element(parent, element),
            NodeOrText::AppendText(text) => self.add_text(parent, text),
        }
    }

    fn append_before_sibling(&self, sibling: &Rc<Element>, child: NodeOrText<Rc<Element>>) {
        self.append_based_on_parent_node(sibling, &self.document, child);
    }

    /// Content that strays between the cells of a table goes into the table's parent. The standard
    /// calls this foster parenting.
    fn append_based_on_parent_node(
        &self,
        table: &Rc<Element>,
        fallback_parent: &Rc<Element>,
        child: NodeOrText<Rc<Element>>,
    ) {
        self.append(table.parent().as_ref().unwrap_or(fallback_parent), child);
    }

    /// The builder is about to move the element. It keeps its parent until it gets the new one, so
    /// that it is not then taken for an element that has just opened.
    fn remove_from_parent(&self, element: &Rc<Element>) {
        if element.parent().is_some() && !element.is_shown() {
            let mut changes = self.changes.borrow_mut();
            changes.moved_while_hidden.push(element.clone());
        }
    }

    fn pop(&self, element: &Rc<Element>) {
        self.changes.borrow_mut().closed.push(element.clone());
    }

    fn get_document(&self) -> Rc<Element> {
        self.document.clone()
    }

    /// A template is hidden, so its content needs no separate fragment.
    fn get_template_contents(&self, template: &Rc<Element>) -> Rc<Element> {
        template.clone()
    }

    fn elem_name<'a>(&'a self, element: &'a Rc<Element>) -> &'a QualName {
        &element.name
    }

    fn same_node(&self, one: &Rc<Element>, other: &Rc<Element>) -> bool {
        Rc::ptr_eq(one, other)
    }

    fn is_mathml_annotation_xml_integration_point(&self, element: &Rc<Element>) -> bool {
        element.holds_html
    }

    fn create_comment(&self, _: StrTendril) -> Rc<Element> {
        Element::nameless()
    }

    fn create_pi(&self, _: StrTendril, _: StrTendril) -> Rc<Element> {
        Element::nameless()
    }

    /// The attributes of a second `<html>` or `<body>` tag are ignored.
    fn add_attrs_if_missing(&self, _: &Rc<Element>, _: Vec<Attribute>) {}

    /// No element knows its children, and their text has been written already.
    fn reparent_children(&self, _: &Rc<Element>, _: &Rc<Element>) {}

    // The remaining methods matter only to a sink that keeps the document.
    fn finish(self) {}
    fn parse_error(&self, _: Cow<'static, str>) {}
    fn set_quirks_mode(&self, _: QuirksMode) {}
    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}
}
