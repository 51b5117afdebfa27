//! Connects html5gum's tokenizer to html5ever's tree builder, and writes out the resulting text.
//!
//! The tokenizer reports a start tag in pieces, which are gathered here into one token for the
//! builder. After each token, the builder's [`Tree`] has the text that the token added, if any.

use std::rc::Rc;

use anyhow::Result;
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{Doctype, Tag, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::TreeBuilder;
use html5ever::{Attribute, LocalName, QualName, ns};
use html5gum::State;
use html5gum::emitters::callback::CallbackEvent as Event;

use super::elements::{self, DISPLAY_ATTRIBUTES};
use super::tree::{Element, Piece, Tree};
use crate::input::documents::paragraphs::ParagraphWriter;
use crate::input::documents::syntax::Syntax;
use crate::input::excerpt;

/// Elements deeper than this are closed as soon as they open, because for most tags the builder
/// looks through all open elements. Chromium flattens its tree at this depth too.
const MAX_DEPTH: usize = 512;

/// The attributes that are passed to the builder: two that it looks at, and one that holds text.
const BUILDER_ATTRIBUTES: [&str; 3] = ["type", "encoding", "srcdoc"];

/// The builder takes a line number with each token, but only for errors, which are ignored.
const NO_LINE_NUMBER: u64 = 0;

/// The state of reading one page.
pub struct Page<'a> {
    builder: TreeBuilder<Rc<Element>, Tree>,
    syntax: Syntax,
    /// The start tag that is being read.
    tag: StartTag,
    out: &'a mut ParagraphWriter,
}

/// What the builder has made of a token.
struct Outcome {
    /// The state that the tokenizer must switch to, after a tag such as `<script>` whose content
    /// is not markup.
    next_state: Option<State>,
    /// The last element that the token opened.
    opened: Option<Rc<Element>>,
}

impl<'a> Page<'a> {
    pub fn new(syntax: Syntax, out: &'a mut ParagraphWriter) -> Self {
        Self {
            builder: TreeBuilder::new(Tree::new(), Default::default()),
            syntax,
            tag: StartTag::default(),
            out,
        }
    }

    /// Takes the tokenizer's next event. Returns the state that it must switch to, if any.
    pub fn handle(&mut self, event: Event) -> Result<Option<State>> {
        match event {
            Event::OpenStartTag { name } => self.tag = StartTag::new(to_name(name)),
            Event::AttributeName { name } => self.tag.add_attribute(name),
            Event::AttributeValue { value } => self.tag.add_value(value),
            Event::CloseStartTag { self_closing } => return self.start_element(self_closing),
            Event::EndTag { name } => self.end_element(to_name(name))?,
            Event::String { value } => {
                self.process(Token::CharacterTokens(to_tendril(value)))?;
            }
            // The doctype matters because it decides whether a table ends a paragraph.
            Event::Doctype {
                name,
                public_identifier,
                system_identifier,
                force_quirks,
            } => {
                self.process(Token::DoctypeToken(Doctype {
                    name: Some(to_tendril(name)),
                    public_id: public_identifier.map(to_tendril),
                    system_id: system_identifier.map(to_tendril),
                    force_quirks,
                }))?;
            }
            // The builder holds back the text of a table until the next token of another kind, so
            // it is told of a comment, though not of its content.
            Event::Comment { .. } | Event::ProcessingInstruction { .. } => {
                self.process(Token::CommentToken(StrTendril::new()))?;
            }
            Event::Error(_) => {}
        }
        Ok(None)
    }

    /// Whether `<![CDATA[` starts text here. In HTML it does so only inside SVG or MathML.
    pub fn allows_cdata(&self) -> bool {
        self.syntax != Syntax::Html
            || self
                .builder
                .adjusted_current_node_present_but_not_in_html_namespace()
    }

    /// Ends the page, with a warning if an element that was never closed has hidden the rest.
    pub fn finish(mut self) -> Result<()> {
        let _ = self.builder.process_token(Token::EOFToken, NO_LINE_NUMBER);
        self.builder.end();
        let changes = self.builder.sink.take_changes();
        self.write(changes.pieces)?;
        self.out.end_paragraph();

        // The builder has just closed all that was open, from the inside out.
        if let Some(outermost) = changes.closed.iter().rfind(|element| element.hides())
            && !elements::has_optional_end_tag(outermost.name())
        {
            let name = excerpt(outermost.name());
            let warning = format!("skipped all that follows the unclosed element {name}");
            self.out.warn(warning)?;
        }
        Ok(())
    }

    /// Gives the builder the start tag that has been gathered. `self_closing` is whether it ended
    /// in `/>`. Returns the state that the tokenizer must switch to, if any.
    fn start_element(&mut self, self_closing: bool) -> Result<Option<State>> {
        let name = self.tag.name.clone();
        // HTML ignores the slash of `<script/>`, but in XHTML any element may close itself. The
        // builder knows only HTML, so it gets a start tag and an end tag for such an element.
        let needs_end_tag = self_closing && self.syntax != Syntax::Html;
        let tag = Tag {
            self_closing: self_closing && !needs_end_tag,
            attrs: self.tag.attributes_for_builder(),
            ..bare_tag(TagKind::StartTag, name.clone())
        };
        let Outcome { next_state, opened } = self.process(Token::TagToken(tag))?;
        let Some(element) = opened else {
            // The builder ignores a cell outside a table, but in a fragment of a page the cells
            // should still be separate paragraphs.
            if matches!(&*name, "td" | "th") {
                self.out.end_paragraph();
            }
            return Ok(next_state);
        };

        let is_parent_shown = element.parent().is_some_and(|parent| parent.is_shown());
        if is_parent_shown && self.tag.has_inline_page() && !self.tag.is_hidden() {
            self.out.warn_of_skipping(elements::INLINE_PAGE)?;
        }

        // An element whose content is not markup, or where hiding starts, may be one level over
        // the limit. If it were closed at once, its content would be read as text of the page.
        let is_exempt = next_state.is_some() || (is_parent_shown && element.hides());
        let is_too_deep = !is_exempt && element.ancestors().count() > MAX_DEPTH;
        if is_too_deep && !is_parent_shown {
            self.out.warn(format!(
                "hidden text may be counted, as it is over {MAX_DEPTH} elements deep"
            ))?;
        }
        if needs_end_tag || is_too_deep {
            self.end_element(name)?;
            return Ok(None);
        }
        Ok(next_state)
    }

    fn end_element(&mut self, name: LocalName) -> Result<()> {
        self.process(Token::TagToken(bare_tag(TagKind::EndTag, name)))?;
        Ok(())
    }

    /// Gives a token to the builder, and writes out whatever text it adds.
    fn process(&mut self, token: Token) -> Result<Outcome> {
        let next_state = match self.builder.process_token(token, NO_LINE_NUMBER) {
            TokenSinkResult::RawData(RawKind::Rcdata) => Some(State::RcData),
            TokenSinkResult::RawData(RawKind::Rawtext) => Some(State::RawText),
            TokenSinkResult::RawData(_) => Some(State::ScriptData),
            TokenSinkResult::Plaintext => Some(State::PlainText),
            _ => None,
        };
        let changes = self.builder.sink.take_changes();
        self.write(changes.pieces)?;

        // The text of an element that has been moved into view was dropped while it was hidden.
        if changes.moved_while_hidden.iter().any(Element::is_shown) {
            let warning = "text may be missing where a hidden element overlaps another";
            self.out.warn(warning)?;
        }
        Ok(Outcome {
            next_state,
            opened: changes.opened,
        })
    }

    fn write(&mut self, pieces: Vec<Piece>) -> Result<()> {
        for piece in pieces {
            match piece {
                Piece::Text(text) => self.out.write(&text)?,
                Piece::Space => self.out.write(" ")?,
                Piece::ParagraphEnd => self.out.end_paragraph(),
            }
        }
        Ok(())
    }
}

/// A start tag, with only the attributes that matter, so that it may have any number of others.
#[derive(Default)]
struct StartTag {
    name: LocalName,
    /// The name and the value of each attribute that is kept.
    attributes: Vec<(&'static str, String)>,
    /// Whether the next value belongs to the last of the `attributes`.
    awaits_value: bool,
}

impl StartTag {
    fn new(name: LocalName) -> Self {
        Self {
            name,
            ..Self::default()
        }
    }

    /// Adds an attribute with an empty value. Of two attributes with one name, the first counts.
    fn add_attribute(&mut self, name: &[u8]) {
        self.awaits_value = false;
        let mut wanted = DISPLAY_ATTRIBUTES.into_iter().chain(BUILDER_ATTRIBUTES);
        if let Some(name) = wanted.find(|wanted| wanted.as_bytes() == name)
            && self.attribute(name).is_none()
        {
            self.attributes.push((name, String::new()));
            self.awaits_value = true;
        }
    }

    fn add_value(&mut self, bytes: &[u8]) {
        if self.awaits_value
            && let Some((_, value)) = self.attributes.last_mut()
        {
            *value = String::from_utf8_lossy(bytes).into();
        }
        self.awaits_value = false;
    }

    fn attribute(&self, wanted: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(name, _)| *name == wanted)?;
        Some(value)
    }

    /// Whether it holds a whole page in an attribute, as an `iframe` may.
    fn has_inline_page(&self) -> bool {
        let page = self.attribute("srcdoc");
        page.is_some_and(|page| !page.is_empty())
    }

    fn is_hidden(&self) -> bool {
        let value_of = |name: &str| self.attribute(name).map(String::from);
        elements::is_hidden_by_attributes(&self.name, value_of)
    }

    /// Whatever hides the element becomes a bare `hidden`, which is all that [`Tree`] looks for.
    fn attributes_for_builder(&self) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        for (name, value) in &self.attributes {
            if BUILDER_ATTRIBUTES.contains(name) {
                attributes.push(builder_attribute(name, value));
            }
        }
        if self.is_hidden() {
            attributes.push(builder_attribute("hidden", ""));
        }
        attributes
    }
}

fn builder_attribute(name: &str, value: &str) -> Attribute {
    Attribute {
        name: QualName::new(None, ns!(), name.into()),
        value: value.into(),
    }
}

/// A tag without attributes.
fn bare_tag(kind: TagKind, name: LocalName) -> Tag {
    Tag {
        kind,
        name,
        self_closing: false,
        attrs: Vec::new(),
        had_duplicate_attributes: false,
    }
}

fn to_name(bytes: &[u8]) -> LocalName {
    String::from_utf8_lossy(bytes).into()
}

/// A tendril is html5ever's type of string.
fn to_tendril(bytes: &[u8]) -> StrTendril {
    String::from_utf8_lossy(bytes).as_ref().into()
}
