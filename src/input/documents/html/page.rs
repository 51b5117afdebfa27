//! Feeds the tokens of a page to the tree builder, and writes out the text that comes of them.

use std::rc::Rc;

use anyhow::Result;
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

/// The builder looks through all open elements for most tags, so deeper ones are closed at once.
/// Chromium flattens its tree at this depth too.
const DEEPEST: usize = 512;

/// The attributes that the builder itself looks at, or that hold text.
const OTHER_ATTRIBUTES: [&str; 3] = ["type", "encoding", "srcdoc"];

pub struct Page<'a> {
    builder: TreeBuilder<Rc<Element>, Tree>,
    syntax: Syntax,
    /// The start tag that is being read.
    tag: StartTag,
    out: &'a mut ParagraphWriter,
}

/// Only the attributes that matter are kept, so a tag may have any number of others.
#[derive(Default)]
struct StartTag {
    name: LocalName,
    attributes: Vec<(&'static str, String)>,
    /// Whether the next value belongs to the last of the `attributes`.
    awaits_value: bool,
}

/// What the builder has made of a token.
struct Outcome {
    /// The state for the tokenizer to go on in, after a tag whose content is no markup.
    next_state: Option<State>,
    opened: Option<Rc<Element>>,
}

impl<'a> Page<'a> {
    pub fn new(syntax: Syntax, out: &'a mut ParagraphWriter) -> Self {
        let builder = TreeBuilder::new(Tree::new(), Default::default());
        Self {
            builder,
            syntax,
            tag: StartTag::default(),
            out,
        }
    }

    /// Returns the state for the tokenizer to go on in, if that must change.
    pub fn handle(&mut self, event: Event) -> Result<Option<State>> {
        let text = String::from_utf8_lossy;
        let tendril = |bytes| text(bytes).as_ref().into();
        match event {
            Event::OpenStartTag { name } => {
                self.tag = StartTag {
                    name: text(name).into(),
                    ..StartTag::default()
                };
            }
            Event::AttributeName { name } => self.tag.add_attribute(name),
            Event::AttributeValue { value } => self.tag.add_value(value),
            Event::CloseStartTag { self_closing } => return self.start(self_closing),
            Event::EndTag { name } => self.end(text(name).into())?,
            Event::String { value } => drop(self.build(Token::CharacterTokens(tendril(value)))?),
            // An old doctype decides whether a table ends a paragraph.
            Event::Doctype {
                name,
                public_identifier,
                system_identifier,
                force_quirks,
            } => {
                self.build(Token::DoctypeToken(Doctype {
                    name: Some(tendril(name)),
                    public_id: public_identifier.map(tendril),
                    system_id: system_identifier.map(tendril),
                    force_quirks,
                }))?;
            }
            // The builder holds back the text of a table until the next token of another kind.
            Event::Comment { .. } | Event::ProcessingInstruction { .. } => {
                self.build(Token::CommentToken(Default::default()))?;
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

    pub fn finish(mut self) -> Result<()> {
        let _ = self.builder.process_token(Token::EOFToken, 0);
        self.builder.end();
        let changes = self.builder.sink.changes.take();
        self.write(changes.pieces)?;
        self.out.end_paragraph();
        match changes.closed.iter().rfind(|element| element.hides()) {
            Some(unclosed) if !elements::may_stay_open(unclosed.name()) => {
                let name = excerpt(unclosed.name());
                self.out.warn(format!(
                    "skipped all that follows the unclosed element {name}"
                ))
            }
            _ => Ok(()),
        }
    }

    fn start(&mut self, self_closing: bool) -> Result<Option<State>> {
        let name = self.tag.name.clone();
        // HTML ignores the slash of `<script/>`, but in XHTML any element may close itself.
        let closes_itself = self_closing && self.syntax != Syntax::Html;
        let tag = Tag {
            self_closing: self_closing && !closes_itself,
            attrs: self.tag.attributes_for_builder(),
            ..bare_tag(TagKind::StartTag, name.clone())
        };
        let Outcome { next_state, opened } = self.build(Token::TagToken(tag))?;
        let Some(element) = opened else {
            // The builder ignores a cell that has no table, but a fragment's cells are still apart.
            if matches!(&*name, "td" | "th") {
                self.out.end_paragraph();
            }
            return Ok(next_state);
        };

        let is_in_view = element.parent().is_some_and(|parent| parent.is_shown());
        let has_own_page = self
            .tag
            .attribute("srcdoc")
            .is_some_and(|page| !page.is_empty());
        if has_own_page && is_in_view && !self.tag.is_hidden_by_attributes() {
            self.out.warn_of_skipping(elements::INLINE_PAGE)?;
        }
        // Where hiding starts, one more level is allowed.
        let may_be_deep = next_state.is_some() || is_in_view && element.hides();
        let is_too_deep = !may_be_deep && element.ancestors().count() > DEEPEST;
        if is_too_deep && !is_in_view {
            self.out.warn(format!(
                "hidden text may be counted, as it is over {DEEPEST} elements deep"
            ))?;
        }
        if closes_itself || is_too_deep {
            return self.end(name).map(|()| None);
        }
        Ok(next_state)
    }

    fn end(&mut self, name: LocalName) -> Result<()> {
        self.build(Token::TagToken(bare_tag(TagKind::EndTag, name)))
            .map(drop)
    }

    fn build(&mut self, token: Token) -> Result<Outcome> {
        let next_state = match self.builder.process_token(token, 0) {
            TokenSinkResult::RawData(RawKind::Rcdata) => Some(State::RcData),
            TokenSinkResult::RawData(RawKind::Rawtext) => Some(State::RawText),
            TokenSinkResult::RawData(_) => Some(State::ScriptData),
            TokenSinkResult::Plaintext => Some(State::PlainText),
            _ => None,
        };
        let changes = self.builder.sink.changes.take();
        self.write(changes.pieces)?;
        if changes
            .moved_while_hidden
            .iter()
            .any(|element| element.is_shown())
        {
            self.out
                .warn("text may be missing where a hidden element overlaps another")?;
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

impl StartTag {
    /// Of two attributes with one name, the first counts.
    fn add_attribute(&mut self, name: &[u8]) {
        let mut wanted = DISPLAY_ATTRIBUTES.into_iter().chain(OTHER_ATTRIBUTES);
        let known = wanted.find(|wanted| wanted.as_bytes() == name);
        let new = known.filter(|&name| self.attributes.iter().all(|&(other, _)| other != name));
        self.awaits_value = new.is_some();
        self.attributes
            .extend(new.map(|name| (name, String::new())));
    }

    fn add_value(&mut self, bytes: &[u8]) {
        if let Some((_, value)) = self.attributes.last_mut().filter(|_| self.awaits_value) {
            *value = String::from_utf8_lossy(bytes).into();
        }
        self.awaits_value = false;
    }

    fn attribute(&self, name: &str) -> Option<String> {
        self.attributes
            .iter()
            .find(|&&(each, _)| each == name)
            .map(|(_, value)| value.clone())
    }

    fn is_hidden_by_attributes(&self) -> bool {
        elements::is_hidden_by_attributes(&self.name, |name| self.attribute(name))
    }

    /// Whatever hides the element becomes a bare `hidden`, which is all that the tree looks for.
    fn attributes_for_builder(&self) -> Vec<Attribute> {
        let others = self
            .attributes
            .iter()
            .filter(|(name, _)| OTHER_ATTRIBUTES.contains(name));
        let others = others.map(|(name, value)| (*name, value.as_str()));
        let hidden = self.is_hidden_by_attributes().then_some(("hidden", ""));
        let attribute = |(name, value): (&str, &str)| Attribute {
            name: QualName::new(None, ns!(), name.into()),
            value: value.into(),
        };
        others.chain(hidden).map(attribute).collect()
    }
}

fn bare_tag(kind: TagKind, name: LocalName) -> Tag {
    Tag {
        kind,
        name,
        self_closing: false,
        attrs: Vec::new(),
        had_duplicate_attributes: false,
    }
}
