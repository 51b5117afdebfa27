//! Makes fields of the attributes of the elements around some text.
//!
//! An element gives its attributes to the text inside it. A *milestone*, as TEI calls an empty
//! element that marks a place, gives them to the text after it, until the next of its kind. Of two
//! that give the same field, the later wins, except that a page does not interrupt a line.
//!
//! An attribute goes by its name, with or without a prefix such as `xml:`. It also goes by its
//! element's name and its own, as `div.n`, which reaches past a nearer `n`.

use compact_str::{CompactString, format_compact};
use itertools::Itertools;
use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;

use super::fields::{FieldId, Fields, WantedFields};

/// They mark the start of a line, a page, a column, a gathering, and any other unit.
const MILESTONES: [&str; 5] = ["lb", "pb", "cb", "gb", "milestone"];

/// The values of `unit` that make a `milestone` a line. The Folger editions use the second.
const LINE_UNITS: [&str; 2] = ["line", "ftln"];

/// The most kinds of milestone that hold at once. One more ends the oldest.
const MAX_MILESTONES: usize = 32;

/// Which milestones inside an element end with it.
#[derive(Clone, Copy, PartialEq)]
pub enum Enclosure {
    /// None do.
    Inline,
    /// Lines do.
    Block,
    /// All do, and those from before it go on after it.
    Note,
}

/// The fields at the current point of a file of nested elements.
pub struct AttributeStack {
    wanted: WantedFields,
    /// The outermost first.
    open: Vec<OpenElement>,
    /// Those that give a wanted field. Each overrides the ones before it.
    scopes: Vec<Scope>,
    /// What the scopes come to.
    current: Fields,
}

struct OpenElement {
    enclosure: Enclosure,
    /// What it leaves behind if it turns out to be empty.
    milestone: Option<Scope>,
}

/// The fields of one element.
struct Scope {
    fields: Fields,
    /// It ends when fewer than this many elements are open.
    depth: usize,
    is_line: bool,
    /// The name of a milestone, with its unit.
    kind: Option<CompactString>,
}

impl AttributeStack {
    pub fn new(wanted: WantedFields) -> Self {
        Self {
            wanted,
            open: Vec::new(),
            scopes: Vec::new(),
            current: Fields::default(),
        }
    }

    pub fn fields(&self) -> &Fields {
        &self.current
    }

    pub fn start_element(&mut self, element: &BytesStart, enclosure: Enclosure) {
        let name = element.local_name();
        let name: &str = name.as_ref();
        let (fields, unit) = self.read_attributes(element);
        let milestone = MILESTONES.contains(&name).then(|| {
            let is_line = name == "lb" || LINE_UNITS.contains(&unit.as_str());
            Scope {
                fields: fields.clone(),
                depth: self
                    .depth_of(|it| it == Enclosure::Note || (is_line && it == Enclosure::Block)),
                is_line,
                kind: Some(format_compact!("{name} {unit}")),
            }
        });
        self.open.push(OpenElement {
            enclosure,
            milestone,
        });
        self.add_to_innermost(fields, name == "l");
    }

    /// `is_empty` says that nothing has come since the element's start.
    pub fn end_element(&mut self, is_empty: bool) {
        let element = self.open.pop();
        let scope_count = self.scopes.len();
        self.scopes.retain(|scope| scope.depth <= self.open.len());
        match element.and_then(|it| it.milestone) {
            Some(milestone) if is_empty => self.pass(milestone),
            _ if self.scopes.len() == scope_count => return,
            _ => {}
        }
        self.current.clear();
        for scope in &self.scopes {
            self.current.override_with(&scope.fields);
        }
    }

    /// Gives a field a value until the innermost element ends.
    pub fn set(&mut self, name: &str, value: &str) {
        if let Some(field) = self.wanted.offer(name) {
            let mut fields = Fields::default();
            fields.set(field, value);
            self.add_to_innermost(fields, false);
        }
    }

    fn add_to_innermost(&mut self, fields: Fields, is_line: bool) {
        if !fields.is_empty() {
            self.current.override_with(&fields);
            self.scopes.push(Scope {
                fields,
                depth: self.open.len(),
                is_line,
                kind: None,
            });
        }
    }

    /// Puts a `milestone` in the place of the last of its kind.
    fn pass(&mut self, milestone: Scope) {
        let note_depth = self.depth_of(|it| it == Enclosure::Note);
        self.scopes
            .retain(|scope| scope.kind != milestone.kind || scope.depth < note_depth);
        if milestone.fields.is_empty() {
            return;
        }
        let others = self.scopes.iter().positions(|it| it.kind.is_some());
        if let Some(oldest) = others.rev().nth(MAX_MILESTONES - 1) {
            self.scopes.remove(oldest);
        }
        let line = self.scopes.iter().position(|scope| scope.is_line);
        match line {
            Some(line) if !milestone.is_line => self.scopes.insert(line, milestone),
            _ => self.scopes.push(milestone),
        }
    }

    /// The number of open elements up to the innermost that `is_wanted`, or 0 if none is.
    fn depth_of(&self, is_wanted: impl Fn(Enclosure) -> bool) -> usize {
        let index = self.open.iter().rposition(|it| is_wanted(it.enclosure));
        index.map_or(0, |index| index + 1)
    }

    /// The wanted fields of `element`, and its attribute `unit`.
    fn read_attributes(&mut self, element: &BytesStart) -> (Fields, CompactString) {
        let mut fields = Fields::default();
        let mut unit = CompactString::default();
        // The rules of HTML also take values without quotation marks.
        let mut attributes = element.html_attributes();
        for attribute in attributes.with_checks(false).map_while(Result::ok) {
            if attribute.key.as_namespace_binding().is_some() {
                continue;
            }
            let value = attribute.normalized_value(XmlVersion::default());
            let value = value.as_deref().unwrap_or(&attribute.value);
            let (owner, name) = (element.local_name(), attribute.key.local_name());
            let (owner, name): (&str, &str) = (owner.as_ref(), name.as_ref());
            let wants_nested = self.wanted.wants_nested();
            let nested_name = wants_nested.then(|| format_compact!("{owner}.{name}"));
            let ids = [
                self.wanted.offer(name),
                self.offer_if_wanted(attribute.key.as_ref()),
                nested_name.and_then(|name| self.offer_if_wanted(&name)),
            ];
            for id in ids.into_iter().flatten() {
                fields.set(id, value);
            }
            if name == "unit" {
                unit = value.into();
            }
        }
        (fields, unit)
    }

    /// For a second name, which would only clutter a list of the fields that were found.
    fn offer_if_wanted(&mut self, name: &str) -> Option<FieldId> {
        self.wanted.id_of(name)?;
        self.wanted.offer(name)
    }
}
