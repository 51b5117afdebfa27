//! XML, in any dialect that says what its elements do.

use std::io::Read;
use std::sync::LazyLock;

use anyhow::Result;
use foldhash::HashMap;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesRef, BytesStart, Event};
use regex::Regex;

use super::events::{attribute, for_each_event};
use super::html;
use super::markup::{Role, Syntax};
use super::paragraphs::Paragraphs;
use crate::input::{FileEncoding, excerpt, is_space};

/// An entity that a file defines as a short piece of plain text. Others could name a file, or
/// multiply one another.
static ENTITY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"<!ENTITY\s+(\S+)\s+(?:"([^"<]{0,200})"|'([^'<]{0,200})')"#)
        .expect("the pattern is sound")
});

#[derive(Clone, Copy)]
pub struct Dialect {
    pub syntax: Syntax,
    pub role: fn(&BytesStart) -> Role,
    /// Whether what stands outside a [`Role::Text`] is text too.
    pub has_bare_text: bool,
}

pub const XHTML: Dialect = Dialect {
    syntax: Syntax::Xhtml,
    role: |element| {
        let name = element.local_name();
        if html::elements::is_switched_off(name.as_ref(), |key| attribute(element, key)) {
            Role::Hidden
        } else {
            html::elements::role(name.as_ref())
        }
    },
    has_bare_text: true,
};

/// The names that TEI, DocBook and HTML agree on, or do not quarrel over.
pub const ANY: Dialect = Dialect {
    syntax: Syntax::Xml,
    role: |element| match element.local_name().as_ref() {
        "lb" | "pb" | "cb" if attribute(element, "break").as_deref() == Some("no") => Role::Inline,
        "lb" | "pb" | "cb" | "br" | "gap" | "space" => Role::Break,
        "b" | "i" | "u" | "em" | "strong" | "span" | "sub" | "sup" | "hi" | "emph" | "emphasis" => {
            Role::Inline
        }
        "p" | "para" | "l" | "ab" | "head" | "div" | "item" | "li" | "cell" | "td" | "entry" => {
            Role::Block
        }
        "note" | "footnote" => Role::Note,
        "teiHeader" | "del" | "script" | "style" | "indexterm" => Role::Hidden,
        _ => Role::Unknown,
    },
    has_bare_text: true,
};

pub fn read(
    bytes: impl Read,
    encoding: FileEncoding,
    dialect: Dialect,
    out: &mut Paragraphs,
) -> Result<()> {
    let mut walk = Walk {
        dialect,
        out,
        open: Vec::new(),
        hidden_from: None,
        is_after_end: false,
        entities: HashMap::default(),
    };
    for_each_event(bytes, encoding, dialect.syntax, |event| match event {
        Event::Start(element) => walk.start(&element),
        Event::End(_) => walk.end(),
        Event::Text(text) => walk.text(&text),
        Event::CData(text) => walk.text(&text),
        Event::GeneralRef(reference) => walk.reference(&reference),
        Event::DocType(declarations) => {
            walk.entities = entities(&declarations);
            Ok(())
        }
        _ => Ok(()),
    })?;
    out.end_paragraph();
    Ok(())
}

fn entities(declarations: &str) -> HashMap<String, String> {
    let found = ENTITY.captures_iter(declarations).map(|found| found.extract().1);
    found
        .filter_map(|[name, text]| Some((name.into(), unescape(text).ok()?.into())))
        .take(10_000)
        .collect()
}

struct Walk<'a> {
    dialect: Dialect,
    out: &'a mut Paragraphs,
    open: Vec<Element>,
    /// The depth of the outermost element that is not shown.
    hidden_from: Option<usize>,
    /// Whether no text has come since the end of an element.
    is_after_end: bool,
    entities: HashMap<String, String>,
}

struct Element {
    role: Role,
    has_running_text: bool,
}

impl Walk<'_> {
    fn start(&mut self, element: &BytesStart) -> Result<()> {
        let given =
            if self.hidden_from.is_some() { Role::Inline } else { (self.dialect.role)(element) };
        let is_in_text = self.open.last().is_some_and(|parent| parent.has_running_text);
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
            Role::Character(character) => self.out.write(character)?,
            Role::Note => self.out.start_note()?,
            Role::Hidden => self.hidden_from = Some(self.open.len()),
            Role::HidesRun => self.hidden_from = self.open.len().checked_sub(2),
            Role::Inline | Role::Text | Role::Unknown => {}
        }
        let is_paragraph = given == Role::Block && element.local_name().as_ref() != "div";
        self.open.push(Element { role, has_running_text: is_paragraph || role == Role::Inline });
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
        let is_in_text = self.open.last().is_some_and(|parent| parent.role == Role::Text);
        self.hidden_from.is_none() && (self.dialect.has_bare_text || is_in_text)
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

    fn reference(&mut self, reference: &BytesRef) -> Result<()> {
        let name: &str = reference;
        let character = reference.resolve_char_ref().ok().flatten().map(String::from);
        let text =
            character.or_else(|| self.entities.get(name).cloned().or_else(|| html::entity(name)));
        if text.is_none() && self.shows_text() {
            self.out.warn(format!(
                "skipped entities that stand for no plain text in the file, such as {}",
                excerpt(name)
            ))?;
        }
        self.text(text.as_deref().unwrap_or(" "))
    }
}

#[cfg(test)]
pub mod tests {
    use proptest::prelude::*;

    use super::super::events::DEEPEST;
    use super::super::office::{OPEN_DOCUMENT, WORD};
    use super::super::paragraphs::collect;
    use super::*;
    use crate::testing::seeded;

    pub fn text(dialect: Dialect, xml: &str) -> String {
        let xml = xml.to_owned();
        collect(move |out| read(xml.as_bytes(), FileEncoding::of_format(), dialect, out))
    }

    #[test]
    fn an_unknown_element_is_inline_only_within_running_text() {
        for (xml, paragraphs) in [
            ("<sp><who>Ham</who><line>to be</line><line>or</line></sp>", "Ham|to be|or"),
            ("<x>un<y>like</y>ly <hi>T</hi><hi>o</hi></x>", "unlikely To"),
            ("<div><x>to</x><x>be</x></div>", "to|be"),
            ("<p><hi><x>R</x></hi>&D</p>", "R&D"),
            ("<p><x>a</x>b<x>c</x><note>d</note><note>e</note></p>", "abc|d|e"),
            ("<p><name>Ahab</name>'s <w>own</w><w>leg</w></p>", "Ahab's own leg"),
            (
                "<p>har<lb break='no'/>bour<lb/>wa<del>x</del>ll<![CDATA[ <a>]]></p>",
                "harbour wall <a>",
            ),
            (
                "<x><p>white<note><p>Or grey.</p></note> whale</p><p>end</p></x>",
                "white whale|Or grey.|end",
            ),
        ] {
            assert_eq!(text(ANY, xml), paragraphs);
        }
        assert_eq!(
            text(
                XHTML,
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
        assert!(text(ANY, &xml).starts_with("Café’s & a b c|!skipped entities"));
    }

    #[test]
    fn what_is_not_one_whole_document_is_refused() {
        let nested = |depth| text(ANY, &("<a>".repeat(depth) + &"</a>".repeat(depth)));
        assert_eq!(nested(DEEPEST), "!found no letters to make words of");
        assert_eq!(nested(DEEPEST + 1), "found elements over 1000 deep, expected fewer");
        assert_eq!(text(ANY, "<a><b>"), "found the end of the file, expected 2 more end tag(s)");
        assert_eq!(text(ANY, "plain"), "plain|found no element, expected XML");
        assert!(text(ANY, &format!("<{}/>", "a".repeat(1001))).ends_with("a shorter name"));
        assert!(text(ANY, "<a></b>").starts_with("found a fault near byte 3"));
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn no_markup_panics(xml in "(<(p|note|del|r|t|vanish|note-body)/?>|</(p|note|r|t)>|&#?[0a];|<!DOCTYPE|[<>&aé ]){0,12}") {
            for dialect in [ANY, XHTML, WORD, OPEN_DOCUMENT] {
                prop_assert!(!text(dialect, &xml).contains('\0'));
            }
        }
    }
}
