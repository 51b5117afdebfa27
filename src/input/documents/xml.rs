//! Reads `.xhtml` and `.xml` files, by saying what the elements of each do to their text.

use std::io::Read;

use anyhow::Result;
use quick_xml::events::BytesStart;

use super::dialect::{Dialect, TextExtractor};
use super::events::{attribute, for_each_event};
use super::html::elements;
use super::paragraphs::ParagraphWriter;
use super::readings::ReadingFilter;
use super::role::Role;
use super::syntax::Syntax;
use crate::input::FileEncoding;
use crate::input::fields::WantedFields;

/// Writes out the text of a well-formed XHTML page. `encoding` applies if it declares none.
pub fn read_xhtml(
    bytes: impl Read,
    encoding: FileEncoding,
    wanted: WantedFields,
    out: &mut ParagraphWriter,
) -> Result<()> {
    let mut extractor = TextExtractor::new(out).with_fields(wanted);
    for_each_event(bytes, encoding, Syntax::Xhtml, |event| {
        extractor.handle(event, &Xhtml)
    })
}

/// Writes out the text of XML in any vocabulary. `encoding` applies if it declares none.
///
/// Where a TEI edition gives several readings of a passage, only one of them is written.
pub fn read_any(
    bytes: impl Read,
    encoding: FileEncoding,
    wanted: WantedFields,
    out: &mut ParagraphWriter,
) -> Result<()> {
    let mut extractor = TextExtractor::new(out).with_fields(wanted);
    let mut filter = ReadingFilter::new(|event| extractor.handle(event, &AnyXml));
    for_each_event(bytes, encoding, Syntax::Xml, |event| filter.handle(event))
}

/// The dialect in which elements do what they do in HTML.
struct Xhtml;

impl Dialect for Xhtml {
    fn role(&self, element: &BytesStart) -> Role {
        let name = element.local_name();
        let name = name.as_ref();
        if elements::is_hidden_by_attributes(name, |key| attribute(element, key)) {
            Role::Hidden
        } else if name == "iframe" && attribute(element, "srcdoc").is_some() {
            Role::Skipped(elements::INLINE_PAGE)
        } else {
            elements::role(name)
        }
    }
}

/// The dialect for XML whose vocabulary is not known. It has the usual names of TEI (the Text
/// Encoding Initiative), DocBook and HTML, where those do not conflict.
struct AnyXml;

impl Dialect for AnyXml {
    fn role(&self, element: &BytesStart) -> Role {
        let is_inside_word = || attribute(element, "break").as_deref() == Some("no");
        match element.local_name().as_ref() {
            // In TEI, the first four mark the start of a line, a page, a column and a gathering.
            "lb" | "pb" | "cb" | "gb" | "milestone" if is_inside_word() => Role::Join,
            "lb" | "pb" | "cb" | "br" | "gap" | "space" => Role::Break,
            "b" | "i" | "u" | "em" | "strong" | "span" | "sub" | "sup" | "hi" | "emph"
            | "emphasis" | "ex" => Role::Inline,
            "p" | "para" | "l" | "ab" | "head" | "div" | "item" | "li" | "cell" | "td"
            | "entry" => Role::Block,
            // TEI's `fw` is a running head or a catchword, and may stand in the middle of a word.
            "note" | "footnote" | "fw" => Role::Note,
            "teiHeader" | "del" | "script" | "style" | "indexterm" => Role::Hidden,
            _ => Role::Unknown,
        }
    }

    fn is_inset(&self, element: &BytesStart) -> bool {
        matches!(element.local_name().as_ref(), "speaker" | "stage")
    }

    fn starts_line(&self, element: &BytesStart) -> bool {
        element.local_name().as_ref() == "lb" && attribute(element, "n").is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::documents::events::MAX_DEPTH;
    use crate::input::documents::testing::{
        Extracted, HTML_TAGS, assert_never_panics, text_written_by,
    };
    use crate::input::generators::markup;

    /// Wants fields, so that the tests exercise the code for fields too.
    fn wanted() -> WantedFields {
        let mut wanted = WantedFields::default();
        wanted.want("element", false);
        wanted.want("div.n", false);
        wanted.want("n", false);
        wanted
    }

    fn text(xml: &str) -> String {
        text_written_by(|out| read_any(xml.as_bytes(), FileEncoding::fixed_utf8(), wanted(), out))
    }

    fn xhtml_text(xml: &str) -> String {
        text_written_by(|out| read_xhtml(xml.as_bytes(), FileEncoding::fixed_utf8(), wanted(), out))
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
    }

    #[test]
    fn xhtml_has_the_roles_of_html() {
        let page = "<html><title/><p style='color:red'><a>T</a>he<i hidden=''>x</i></p>end</html>";
        assert_eq!(xhtml_text(page), "The|end");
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
        assert_eq!(nested(MAX_DEPTH), "!found no letters to make words of");
        assert_eq!(
            nested(MAX_DEPTH + 1),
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
            assert_eq!(paragraph(xml), paragraphs);
        }
        // This is long enough that some joins fall at the end of a batch.
        let long = paragraph(&"é-\n <lb break='no'/>b ".repeat(50_000));
        assert!(long.split(' ').all(|word| word == "éb"));
    }

    #[test]
    fn a_numbered_break_starts_a_line_after_any_word_that_it_splits() {
        for (xml, lines) in [
            ("<lb n='1'/>a <lb n='2'/> b<lb/>c<lb n='3'/>", "a|b c"),
            ("a-<lb n='2' break='no'/> b<hi>c</hi>, d e", "abc,|d e"),
            (
                "a<note>d</note><lb n='2'/>b<del><lb n='3'/></del>c",
                "a|bc|d",
            ),
            ("<l>a<lb n='2' break='no'/>b</l><l>c d</l>", "ab|c d"),
        ] {
            assert_eq!(paragraph(xml), lines);
        }
    }

    /// The text of one paragraph with this content.
    fn paragraph(content: &str) -> String {
        text(&format!("<p>{content}</p>"))
    }

    #[test]
    fn the_editors_reading_is_kept_wherever_it_stands() {
        for variant in [
            "<choice><orig>x</orig><reg>b</reg></choice>",
            "<choice>\n <corr>b</corr>\n <sic>x</sic>\n</choice>",
            "<choice><abbr>x</abbr><expan><ex>b</ex></expan><expan>x</expan></choice>",
            "<app><rdg>x</rdg><wit>X</wit><rdgGrp> <lem>b</lem><rdg>x</rdg></rdgGrp></app>",
            "<app><lem><choice><sic>x</sic><corr>b</corr></choice></lem><rdg><p>x</p></rdg></app>",
            "<choice><sic>x</sic><corr>b</corr></choice><app><lem/><rdg>x</rdg></app>",
        ] {
            let found = paragraph(&format!("a{variant}c"));
            assert_eq!(found, "abc", "{variant}");
        }
    }

    #[test]
    fn without_an_editors_reading_the_first_is_kept() {
        for variant in [
            "<choice><unclear>b</unclear><unclear>x</unclear></choice>",
            "<app><rdg><hi>b</hi><del>x</del></rdg><rdg>x</rdg></app>",
            "<app><rdgGrp><rdg><app><rdg>b</rdg><rdg>x</rdg></app></rdg></rdgGrp>\
             <rdg>x</rdg></app>",
        ] {
            let found = paragraph(&format!("a{variant}c"));
            assert_eq!(found, "abc", "{variant}");
        }
    }

    #[test]
    fn what_is_not_a_reading_of_a_variant_stays() {
        assert_eq!(paragraph("a <sic>b</sic> <orig>c</orig>"), "a b c");
        assert_eq!(paragraph("<app><note>b</note><lem>a</lem></app>"), "a|b");
        assert_eq!(
            paragraph("a<choice> <b>b</b> <b>c</b></choice><choice/>"),
            "a b c"
        );
        assert_eq!(
            text("<app><title>a</title><p>b</p><choice>c</choice></app>"),
            "a|b|c"
        );
    }

    #[test]
    fn a_buffered_reading_has_a_limit() {
        let long = format!("<app><rdg>{}</rdg></app>", "<lb/>".repeat(600_000));
        assert!(text(&long).starts_with("found a reading of over 32 MiB"));
    }

    /// Tags of every role, attributes good and bad, and variants with every kind of child.
    const TEI_TAGS: &[&str] = &[
        "p",
        "div",
        "div xmlns:t='a' t:n='é&amp;&own;'",
        "div n=1 n",
        "stage",
        "hi",
        "w",
        "lb",
        "lb break='no'",
        "lb n='1'",
        "lb n='1' break='no'",
        "milestone unit='a' n='1'",
        "note",
        "fw",
        "del",
        "choice",
        "choice > sic",
        "choice > corr",
        "sic",
        "corr",
        "app",
        "app > rdg",
        "app > lem",
        "app > rdgGrp > rdg",
        "rdgGrp",
        "rdg",
        "lem",
        "wit",
    ];

    #[test]
    fn no_xml_causes_a_panic() {
        assert_never_panics(500, markup("TEI", TEI_TAGS), |xml| {
            Extracted::by(|out| read_any(xml.as_slice(), FileEncoding::fixed_utf8(), wanted(), out))
        });
    }

    #[test]
    fn no_xhtml_causes_a_panic() {
        assert_never_panics(300, markup("html", HTML_TAGS), |page| {
            Extracted::by(|out| {
                read_xhtml(page.as_slice(), FileEncoding::fixed_utf8(), wanted(), out)
            })
        });
    }
}
