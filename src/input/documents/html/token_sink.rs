//! Passes the tokens of a page to html5ever's tree builder, and writes out the resulting text.
//!
//! After each token, the builder's [`Tree`] has the text that the token added, if any.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use anyhow::{Error, Result};
use html5ever::tokenizer::{Tag, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::TreeBuilder;
use html5ever::{Attribute, LocalName, QualName, local_name, ns};

use super::tree::{Element, Piece, Tree};
use super::{attribute_count, elements};
use crate::input::documents::paragraphs::ParagraphWriter;
use crate::input::documents::syntax::Syntax;
use crate::input::excerpt;

/// Elements deeper than this are closed as soon as they open, because for most tags the builder
/// looks through all open elements. Chromium flattens its tree at this depth too.
const MAX_DEPTH: usize = 512;

/// The builder takes a line number with each token, but only for errors, which are ignored.
const NO_LINE_NUMBER: u64 = 0;

/// How the tokenizer is to go on. After a tag such as `<script>`, what follows is not markup.
type NextState = TokenSinkResult<()>;

/// The state of reading one page. The tokenizer calls it through a shared reference, which is why
/// its fields are cells.
pub struct PageSink<'a> {
    builder: TreeBuilder<Rc<Element>, Tree>,
    syntax: Syntax,
    out: RefCell<&'a mut ParagraphWriter>,
    /// The bytes that have been read since the last tag or comment.
    token_size: &'a Cell<usize>,
    has_had_token: Cell<bool>,
    /// The tokenizer takes no errors, so the first waits here.
    error: RefCell<Option<Error>>,
}

impl TokenSink for PageSink<'_> {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> NextState {
        match token {
            // A syntax error is reported in the middle of a token, and does not end it.
            Token::ParseError(_) | Token::EOFToken => return NextState::Continue,
            Token::CharacterTokens(_) | Token::NullCharacterToken => {}
            _ => self.token_size.set(0),
        }
        self.has_had_token.set(true);
        let result = match token {
            Token::TagToken(tag) if tag.kind == TagKind::StartTag => self.start_element(tag),
            _ => self.build(token).map(|(next_state, _)| next_state),
        };
        result.unwrap_or_else(|error| {
            self.error.borrow_mut().get_or_insert(error);
            NextState::Continue
        })
    }

    /// Whether `<![CDATA[` starts text here. In HTML it does so only inside SVG or MathML.
    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        let builder = &self.builder;
        self.syntax != Syntax::Html
            || builder.adjusted_current_node_present_but_not_in_html_namespace()
    }
}

impl<'a> PageSink<'a> {
    pub fn new(syntax: Syntax, out: &'a mut ParagraphWriter, token_size: &'a Cell<usize>) -> Self {
        Self {
            builder: TreeBuilder::new(Tree::new(), Default::default()),
            syntax,
            out: RefCell::new(out),
            token_size,
            has_had_token: Cell::new(false),
            error: RefCell::default(),
        }
    }

    /// Whether a token has ended since the last call. Fails if one could not be written.
    pub fn take_has_had_token(&self) -> Result<bool> {
        self.error.take().map_or(Ok(self.has_had_token.take()), Err)
    }

    /// Ends the page, with a warning if an element that was never closed has hidden the rest.
    pub fn finish(&self) -> Result<()> {
        self.take_has_had_token()?;
        let _ = self.builder.process_token(Token::EOFToken, NO_LINE_NUMBER);
        self.builder.end();
        let changes = self.builder.sink.take_changes();
        self.write(changes.pieces)?;
        let mut out = self.out.borrow_mut();
        out.end_paragraph();

        // The builder has just closed all that was open, from the inside out.
        if let Some(outermost) = changes.closed.iter().rfind(|element| element.hides())
            && !elements::has_optional_end_tag(outermost.name())
        {
            let name = excerpt(outermost.name());
            out.warn(format!(
                "skipped all that follows the unclosed element {name}"
            ))?;
        }
        Ok(())
    }

    fn start_element(&self, mut tag: Tag) -> Result<NextState> {
        attribute_count::check(tag.attrs.len())?;
        let name = tag.name.clone();
        let attribute = |wanted: &str| {
            let found = tag.attrs.iter().find(|it| &*it.name.local == wanted)?;
            Some(String::from(&found.value))
        };
        let is_hidden = elements::is_hidden_by_attributes(&name, attribute);
        let has_inline_page = attribute("srcdoc").is_some_and(|page| !page.is_empty());
        reduce_attributes(&mut tag.attrs, is_hidden);

        // HTML ignores the slash of `<script/>`, but in XHTML any element may close itself. The
        // builder knows only HTML, so it gets a start tag and an end tag for such an element.
        let needs_end_tag = tag.self_closing && self.syntax != Syntax::Html;
        tag.self_closing &= !needs_end_tag;
        let (next_state, opened) = self.build(Token::TagToken(tag))?;
        let Some(element) = opened else {
            // The builder ignores a cell outside a table, but in a fragment of a page the cells
            // should still be separate paragraphs.
            if matches!(&*name, "td" | "th") {
                self.out.borrow_mut().end_paragraph();
            }
            return Ok(next_state);
        };

        let is_parent_shown = element.parent().is_some_and(|parent| parent.is_shown());
        if is_parent_shown && has_inline_page && !is_hidden {
            self.out
                .borrow_mut()
                .warn_of_skipping(elements::INLINE_PAGE)?;
        }

        // An element whose content is not markup, or where hiding starts, may be one level over
        // the limit. If it were closed at once, its content would be read as text of the page.
        let is_exempt = next_state != NextState::Continue || (is_parent_shown && element.hides());
        let is_too_deep = !is_exempt && element.ancestors().count() > MAX_DEPTH;
        if is_too_deep && !is_parent_shown {
            self.out.borrow_mut().warn(format!(
                "hidden text may be counted, as it is over {MAX_DEPTH} elements deep"
            ))?;
        }
        if needs_end_tag || is_too_deep {
            let _ = self.build(end_tag(name))?;
            return Ok(NextState::Continue);
        }
        Ok(next_state)
    }

    /// Gives a token to the builder, and writes out whatever text it adds. Also returns the last
    /// element that it opened.
    fn build(&self, token: Token) -> Result<(NextState, Option<Rc<Element>>)> {
        let next_state = match self.builder.process_token(token, NO_LINE_NUMBER) {
            TokenSinkResult::RawData(kind) => NextState::RawData(kind),
            TokenSinkResult::Plaintext => NextState::Plaintext,
            _ => NextState::Continue,
        };
        let changes = self.builder.sink.take_changes();
        self.write(changes.pieces)?;

        // The text of an element that has been moved into view was dropped while it was hidden.
        if changes.moved_while_hidden.iter().any(Element::is_shown) {
            let warning = "text may be missing where a hidden element overlaps another";
            self.out.borrow_mut().warn(warning)?;
        }
        Ok((next_state, changes.opened))
    }

    fn write(&self, pieces: Vec<Piece>) -> Result<()> {
        let mut out = self.out.borrow_mut();
        for piece in pieces {
            match piece {
                Piece::Text(text) => out.write(&text)?,
                Piece::Space => out.write(" ")?,
                Piece::ParagraphEnd => out.end_paragraph(),
            }
        }
        Ok(())
    }
}

/// The builder copies and compares attributes, so it gets only the two that tell it where text
/// goes. Whatever hides the element becomes a bare `hidden`, which is all that [`Tree`] looks for.
fn reduce_attributes(attributes: &mut Vec<Attribute>, is_hidden: bool) {
    attributes.retain(|it| matches!(&*it.name.local, "type" | "encoding"));
    if is_hidden {
        attributes.push(Attribute {
            name: QualName::new(None, ns!(), local_name!("hidden")),
            value: "".into(),
        });
    }
}

fn end_tag(name: LocalName) -> Token {
    Token::TagToken(Tag {
        kind: TagKind::EndTag,
        name,
        self_closing: false,
        attrs: Vec::new(),
        had_duplicate_attributes: false,
    })
}
