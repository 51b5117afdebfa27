//! XML, in any dialect that says what its elements do.

use std::io::Read;

use anyhow::Result;
use quick_xml::events::BytesStart;

use super::events::{Event, attribute, for_each_event};
use super::html::elements;
use super::markup::{Role, Syntax};
use super::paragraphs::Paragraphs;
use super::readings::Readings;
use crate::input::{FileEncoding, excerpt, is_space};

pub trait Dialect {
    fn role(&self, element: &BytesStart) -> Role;

    /// Whether the element's style hides it, if it has one that says. Unlike [`Role::Hidden`],
    /// this may be undone by an element inside.
    fn is_hidden_by_style(&self, _: &BytesStart) -> Option<bool> {
        None
    }
}

struct Xhtml;

impl Dialect for Xhtml {
    fn role(&self, element: &BytesStart) -> Role {
        let name = element.local_name();
        match name.as_ref() {
            name if elements::is_switched_off(name, |key| attribute(element, key)) => Role::Hidden,
            "iframe" if attribute(element, "srcdoc").is_some() => {
                Role::Skipped(elements::INLINE_PAGE)
            }
            name => elements::role(name),
        }
    }
}

/// The names that TEI, DocBook and HTML agree on, or do not quarrel over.
struct AnyXml;

impl Dialect for AnyXml {
    fn role(&self, element: &BytesStart) -> Role {
        let is_inside_word = || attribute(element, "break").as_deref() == Some("no");
        match element.local_name().as_ref() {
            "lb" | "pb" | "cb" | "gb" | "milestone" if is_inside_word() => Role::Join,
            "lb" | "pb" | "cb" | "br" | "gap" | "space" => Role::Break,
            "b" | "i" | "u" | "em" | "strong" | "span" | "sub" | "sup" | "hi" | "emph"
            | "emphasis" | "ex" => Role::Inline,
            "p" | "para" | "l" | "ab" | "head" | "div" | "item" | "li" | "cell" | "td"
            | "entry" => Role::Block,
            // A running head or a catchword, TEI's `fw`, may stand in the middle of a word.
            "note" | "footnote" | "fw" => Role::Note,
            "teiHeader" | "del" | "script" | "style" | "indexterm" => Role::Hidden,
            _ => Role::Unknown,
        }
    }
}

pub fn read_xhtml(bytes: impl Read, encoding: FileEncoding, out: &mut Paragraphs) -> Result<()> {
    let mut walk = Walk::new(out);
    for_each_event(bytes, encoding, Syntax::Xhtml, |event| {
        walk.follow(event, &Xhtml)
    })
}

pub fn read_any(bytes: impl Read, encoding: FileEncoding, out: &mut Paragraphs) -> Result<()> {
    let mut walk = Walk::new(out);
    let mut readings = Readings::new(|event| walk.follow(event, &AnyXml));
    for_each_event(bytes, encoding, Syntax::Xml, |event| readings.follow(event))
}

/// Writes out the text of a document as its events come.
pub struct Walk<'a> {
    out: &'a mut Paragraphs,
    open: Vec<Element>,
    /// The depth of the outermost element whose role is to hide all that it holds.
    hidden_from: Option<usize>,
    /// Whether no text has come since the end of an element.
    is_after_end: bool,
}

struct Element {
    role: Role,
    has_running_text: bool,
    is_hidden_by_style: bool,
}

impl<'a> Walk<'a> {
    pub fn new(out: &'a mut Paragraphs) -> Self {
        Self {
            out,
            open: Vec::new(),
            hidden_from: None,
            is_after_end: false,
        }
    }

    pub fn follow(&mut self, event: Event, dialect: &impl Dialect) -> Result<()> {
        match event {
            Event::Start(element) => self.start(&element, dialect),
            Event::End => self.end(),
            Event::Text(text) => self.text(&text),
            Event::UnknownEntity(name) if self.shows_text() => {
                warn_of_entity(&name, self.out)?;
                self.text(" ")
            }
            Event::UnknownEntity(_) => Ok(()),
        }
    }

    fn start(&mut self, element: &BytesStart, dialect: &impl Dialect) -> Result<()> {
        let parent = self.open.last();
        let is_in_text = parent.is_some_and(|parent| parent.has_running_text);
        let inherited = parent.is_some_and(|parent| parent.is_hidden_by_style);
        let is_hidden_by_style = dialect.is_hidden_by_style(element).unwrap_or(inherited);
        let given = match dialect.role(element) {
            _ if self.hidden_from.is_some() => Role::Inline,
            Role::Note | Role::Skipped(_) if is_hidden_by_style => Role::Hidden,
            Role::Break if is_hidden_by_style => Role::Inline,
            role => role,
        };
        let role = match given {
            Role::Unknown if is_in_text => Role::Inline,
            Role::Unknown => Role::Block,
            known => known,
        };
        match role {
            Role::Block => self.out.end_paragraph(),
            Role::Break => self.out.write(" ")?,
            // Side by side, they are words or fields: <w>to</w><w>be</w>.
            Role::Inline if given == Role::Unknown && self.is_after_end => self.out.write(" ")?,
            Role::Join => self.out.join(),
            Role::Note => self.out.start_note()?,
            Role::Hidden => self.hidden_from = Some(self.open.len()),
            Role::Skipped(what) => {
                self.out.warn_of_skipping(what)?;
                self.hidden_from = Some(self.open.len());
            }
            Role::Inline | Role::Unknown => {}
        }
        let is_paragraph = given == Role::Block && element.local_name().as_ref() != "div";
        let has_running_text = is_paragraph || role == Role::Inline;
        self.open.push(Element {
            role,
            has_running_text,
            is_hidden_by_style,
        });
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        match self.open.pop().map(|element| element.role) {
            Some(Role::Block) => self.out.end_paragraph(),
            Some(Role::Break) => self.out.write(" ")?,
            Some(Role::Note) => self.out.end_note(),
            _ => {}
        }
        self.hidden_from.take_if(|depth| *depth == self.open.len());
        self.is_after_end = true;
        Ok(())
    }

    fn shows_text(&self) -> bool {
        self.hidden_from.is_none()
            && self
                .open
                .last()
                .is_none_or(|parent| !parent.is_hidden_by_style)
    }

    fn text(&mut self, text: &str) -> Result<()> {
        if !self.shows_text() {
            return Ok(());
        }
        if let Some(parent) = self.open.last_mut() {
            parent.has_running_text |= !text.chars().all(is_space);
        }
        self.is_after_end = false;
        self.out.write(text)
    }
}

pub fn warn_of_entity(name: &str, out: &mut Paragraphs) -> Result<()> {
    let name = excerpt(name);
    out.warn(format!(
        "skipped entities that stand for no plain text in the file, such as {name}"
    ))
}

#[cfg(test)]
pub mod tests {
    use proptest::prelude::*;

    use super::super::events::DEEPEST;
    use super::super::paragraphs::collect;
    use super::*;
    use crate::testing::seeded;

    pub fn text(xml: &str) -> String {
        let xml = xml.to_owned();
        collect(move |out| read_any(xml.as_bytes(), FileEncoding::of_format(), out))
    }

    fn xhtml_text(xml: &str) -> String {
        let xml = xml.to_owned();
        collect(move |out| read_xhtml(xml.as_bytes(), FileEncoding::of_format(), out))
    }

    #[test]
    fn an_unknown_element_is_inline_only_within_running_text() {
        for (xml, paragraphs) in [
            (
                "<sp><who>Ham</who><line>to be</line><line>or</line></sp>",
                "Ham|to be|or",
            ),
            ("<x>un<y>like</y>ly <hi>T</hi><hi>o</hi></x>", "unlikely To"),
            ("<div><x>to</x><x>be</x></div>", "to|be"),
            ("<p><hi><x>R</x></hi>&D</p>", "R&D"),
            (
                "<p><x>a</x>b<x>c</x><note>d</note><note>e</note></p>",
                "abc|d|e",
            ),
            (
                "<p><name>Ahab</name>'s <w>own</w><w>leg</w></p>",
                "Ahab's own leg",
            ),
            (
                "<p>har<lb break='no'/>bour<lb/>wa<del>x</del>ll<![CDATA[ <a>]]></p>",
                "harbour wall <a>",
            ),
            (
                "<x><p>white<note><p>Or grey.</p></note> whale</p><p>end</p></x>",
                "white whale|Or grey.|end",
            ),
        ] {
            assert_eq!(text(xml), paragraphs);
        }
        assert_eq!(
            xhtml_text(
                "<html><title/><p style='color:red'><a>T</a>he<i hidden=''>x</i></p>end</html>"
            ),
            "The|end"
        );
    }

    #[test]
    fn only_entities_of_plain_text_are_expanded() {
        let entities =
            "<!ENTITY co 'Caf&#233;'><!ENTITY twice '&co;&co;'><!ENTITY file SYSTEM 'LICENSE'>";
        let xml = format!(
            "<!DOCTYPE a [{entities}]><a>&co;&rsquo;&#x73; &amp; a&twice;b&file;c&notit;</a>"
        );
        assert!(text(&xml).starts_with("Café’s & a b c|!skipped entities"));
    }

    #[test]
    fn what_is_not_one_whole_document_is_refused() {
        let nested = |depth| text(&("<a>".repeat(depth) + &"</a>".repeat(depth)));
        assert_eq!(nested(DEEPEST), "!found no letters to make words of");
        assert_eq!(
            nested(DEEPEST + 1),
            "found elements over 1000 deep, expected fewer"
        );
        assert_eq!(
            text("<a><b>"),
            "found the end of the file, expected 2 more end tag(s)"
        );
        assert_eq!(text("plain"), "plain|found no element, expected XML");
        assert!(text(&format!("<{}/>", "a".repeat(1001))).ends_with("a shorter name"));
        assert!(text("<a></b>").starts_with("found a fault near byte 3"));
    }

    #[test]
    fn a_break_inside_a_word_joins_its_halves() {
        for (xml, paragraphs) in [
            (
                "light\n  <lb break='no'/>\n house beau-<lb break='no'/>tiful",
                "lighthouse beautiful",
            ),
            (
                "<hi>a¬</hi> <pb/> <lb break='no'/> <lb/> <w>b</w> c",
                "ab c",
            ),
            ("a--<pb break='no'/><lb break='no'/>b c-<lb/>d", "a-b c- d"),
            (
                "a<pc>-</pc><fw>head</fw><pb break='no'/><note>d</note>b c",
                "ab c|head|d",
            ),
            (
                "<l>a</l><l>-<lb break='no'/>b</l><l><lb break='no'/>c</l>",
                "a|b|c",
            ),
        ] {
            assert_eq!(text(&format!("<p>{xml}</p>")), paragraphs);
        }
        let long = text(&format!(
            "<p>{}</p>",
            "é-\n <lb break='no'/>b ".repeat(50_000)
        ));
        assert!(long.split(' ').all(|word| word == "éb"));
    }

    const ANY_MARKUP: &str = "(<(p|note|del|choice|sic|corr|app|rdgGrp|lb break='no')/?>|\
                              </(p|note|choice|sic|corr|app|rdgGrp)>|&#?[0a];|<!DOCTYPE|[<>&aé -]){0,12}";

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn no_markup_panics(xml in ANY_MARKUP) {
            prop_assert!(!text(&xml).contains('\0') && !xhtml_text(&xml).contains('\0'));
        }
    }
}
