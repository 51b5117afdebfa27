//! Web pages, however loosely they are written.

use std::cell::Cell;
use std::io::Read;
use std::mem;

use anyhow::Result;
use compact_str::CompactString;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent as Event};
use html5gum::{IoReader, Span, State, Token, Tokenizer};

use super::markup::{Markup, Role};
use super::paragraphs::Paragraphs;
use crate::input::{FileEncoding, excerpt};

pub fn role(name: &str) -> Role {
    match name {
        "script" | "style" | "title" | "template" | "noscript" | "noframes" | "noembed"
        | "iframe" | "desc" | "metadata" | "annotation" | "datalist" | "del" | "rt" | "rp" => {
            Role::Hidden
        }
        "br" | "img" | "input" | "button" | "label" | "select" | "option" | "textarea" | "q"
        | "svg" | "text" | "math" => Role::Break,
        "address" | "article" | "aside" | "blockquote" | "body" | "caption" | "center" | "dd"
        | "details" | "dialog" | "div" | "dl" | "dt" | "fieldset" | "figcaption" | "figure"
        | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "header" | "hgroup"
        | "hr" | "legend" | "li" | "main" | "menu" | "nav" | "ol" | "p" | "pre" | "section"
        | "summary" | "table" | "td" | "th" | "tr" | "ul" | "xmp" => Role::Block,
        _ => Role::Inline,
    }
}

pub fn hides(attribute: &str, value: &str) -> bool {
    attribute == "hidden" && value != "until-found"
        || attribute == "style"
            && value.replace(' ', "").to_ascii_lowercase().contains("display:none")
}

/// The text of one of HTML's entities, which many XML files use too.
pub fn entity(name: &str) -> Option<String> {
    let reference = format!("&{name};");
    let Some(Ok(Token::String(text))) = Tokenizer::new(&reference).next() else { return None };
    String::from_utf8(text.to_vec()).ok().filter(|text| name == "semi" || !text.ends_with(';'))
}

pub fn read(bytes: impl Read, encoding: FileEncoding, out: &mut Paragraphs) -> Result<()> {
    let (token, mut page) = (Cell::new(0), Page::default());
    let emitter = CallbackEmitter::new(|event: Event<'_>, _: Span<()>| {
        if !matches!(event, Event::Error(_)) {
            token.set(0);
        }
        page.follow(event, out).transpose()
    });
    let source = IoReader::new(Markup::new(bytes, encoding, &token)?);
    let mut tokenizer = Tokenizer::new_with_emitter(source, emitter);
    while let Some(state) = tokenizer.next() {
        tokenizer.set_state(state??);
    }
    drop(tokenizer);
    out.end_paragraph();
    page.hidden.map_or(Ok(()), |(name, _)| {
        out.warn(format!("skipped all that follows the unclosed element {}", excerpt(&name)))
    })
}

#[derive(Default)]
struct Page {
    /// The start tag that is being read, its latest attribute, and whether any hides it.
    tag: CompactString,
    attribute: CompactString,
    is_hiding: bool,
    /// The element that is being skipped, and how many of its name are open.
    hidden: Option<(CompactString, usize)>,
}

impl Page {
    /// Returns the state for the tokenizer to go on in, after a tag whose content is no markup.
    fn follow(&mut self, event: Event, out: &mut Paragraphs) -> Result<Option<State>> {
        let text = String::from_utf8_lossy;
        match event {
            Event::String { value } if self.hidden.is_none() => out.write(&text(value))?,
            Event::OpenStartTag { name } => self.tag = text(name).into(),
            Event::AttributeName { name } => {
                self.attribute = text(name).into();
                self.is_hiding |= hides(&self.attribute, "");
            }
            Event::AttributeValue { value } if self.attribute == "hidden" => {
                self.is_hiding = hides("hidden", &text(value))
            }
            Event::AttributeValue { value } if self.attribute == "style" => {
                self.is_hiding |= hides("style", &text(value))
            }
            // The chapters of an e-book are XHTML, where even a script may close itself.
            Event::CloseStartTag { self_closing } => {
                self.start(self_closing || is_void(&self.tag), out)?;
                return Ok(content(&self.tag).filter(|_| !self_closing));
            }
            Event::EndTag { name } => {
                self.is_hiding = false;
                self.end(&text(name), out)?;
            }
            _ => {}
        }
        Ok(None)
    }

    fn start(&mut self, is_empty: bool, out: &mut Paragraphs) -> Result<()> {
        let is_hiding = mem::take(&mut self.is_hiding) || role(&self.tag) == Role::Hidden;
        self.hidden.take_if(|(name, _)| may_stay_open(name) && *name == self.tag);
        match &mut self.hidden {
            Some((name, depth)) => *depth += usize::from(*name == self.tag && !is_empty),
            // A page that hides all of itself means to show it once its scripts have run.
            None if is_hiding && !is_empty && !matches!(&*self.tag, "html" | "body") => {
                self.hidden = Some((self.tag.clone(), 1))
            }
            None => mark_edge(&self.tag, out)?,
        }
        Ok(())
    }

    fn end(&mut self, tag: &str, out: &mut Paragraphs) -> Result<()> {
        match &mut self.hidden {
            Some((name, depth)) if *name == tag => *depth -= 1,
            Some((name, depth)) if may_stay_open(name) && holds(tag, name) => *depth = 0,
            _ => {}
        }
        self.hidden.take_if(|(_, depth)| *depth == 0);
        if self.hidden.is_none() { mark_edge(tag, out) } else { Ok(()) }
    }
}

fn mark_edge(tag: &str, out: &mut Paragraphs) -> Result<()> {
    match role(tag) {
        Role::Block => out.end_paragraph(),
        Role::Break => out.write(" ")?,
        _ => {}
    }
    Ok(())
}

fn content(tag: &str) -> Option<State> {
    match tag {
        "script" => Some(State::ScriptData),
        "title" | "textarea" => Some(State::RcData),
        "style" | "iframe" | "noscript" | "noframes" | "noembed" | "xmp" => Some(State::RawText),
        _ => None,
    }
}

fn is_void(tag: &str) -> bool {
    matches!(
        tag,
        "area"
            | "base"
            | "br"
            | "col"
            | "embed"
            | "hr"
            | "img"
            | "input"
            | "link"
            | "meta"
            | "param"
            | "source"
            | "track"
            | "wbr"
    )
}

/// Whether the next of its kind, or the end of what holds it, may stand for an element's end tag.
fn may_stay_open(tag: &str) -> bool {
    matches!(tag, "p" | "li" | "dt" | "dd" | "tr" | "td" | "th" | "option" | "rt" | "rp")
}

fn holds(outer: &str, inner: &str) -> bool {
    match inner {
        "li" => matches!(outer, "ul" | "ol" | "menu"),
        "dt" | "dd" => outer == "dl",
        "tr" | "td" | "th" => matches!(outer, "tr" | "table"),
        "option" => outer == "select",
        "rt" | "rp" => outer == "ruby",
        _ => role(outer) == Role::Block,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::paragraphs::collect;
    use super::*;
    use crate::testing::seeded;

    fn text(page: impl Into<Vec<u8>>) -> String {
        let page = page.into();
        collect(move |out| read(&page[..], FileEncoding::of_format(), out))
    }

    #[test]
    fn blocks_and_breaks_separate_words_and_inline_markup_does_not() {
        assert_eq!(
            text(
                "<P><b>T</b>he\ncaf&eacute;<br>isn&#8217;t<p> <li>a<td>b</td><x-y>c</x-y>d<!-- e -->f"
            ),
            "The café isn’t|a|b|cdf"
        );
    }

    #[test]
    fn what_a_browser_does_not_show_is_left_out() {
        for page in [
            "<title>t</title><style>p{}</style><script>if (a<b) w('<p>x<script>')</script>ab",
            "<script/><title/>a<del>x<del>y</del>z</del>b",
            "<div hidden><div>x</div>y</div><img hidden>a<i style='DISPLAY: none'>x</i>b",
            "<ul><li hidden>x<li><ruby>a<rt>x</ruby>b<li hidden><p>x</p>y</ul>",
            "<dl><dd hidden>x</dl><select><option hidden>x</select><p style='color:red'>ab",
            "<p hidden><b>x</b>y</p><span hidden><span/><b>x</div>y</span></i hidden><i>ab",
            "<dl><dd hidden><b>x</b>y</dl>ab",
            "<body style='display:none'><div><p hidden>x</div><p hidden=until-found>ab",
        ] {
            assert_eq!(text(page), "ab", "{page}");
        }
    }

    #[test]
    fn only_a_whole_name_is_an_entity() {
        assert_eq!(
            ["semi", "notit", "not"].map(entity),
            [Some(";".into()), None, Some("¬".into())]
        );
    }

    #[test]
    fn a_page_is_in_the_encoding_that_it_names() {
        assert_eq!(text(b"<meta content='text/html; Charset=ISO-8859-1'>caf\xe9"), "café");
        assert_eq!(text("<meta charset=utf-16>café"), "café");
        assert!(text(b"<p>caf\xe9").contains("found the byte 0xE9, expected UTF-8"));
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn any_markup_is_read(page in "(</?(p|del|rt|script|br|li)( hidden)?/?>|<!--|&#?|[<>;='\"aé\n]){0,30}") {
            prop_assert!(!text(page).contains("expected"));
        }
    }
}
