//! Tests of the Word reader, from the XML parts of a file to its text.

use super::read;
use crate::input::documents::testing::{Extracted, assert_never_panics, text_of_archive, zip};
use crate::input::generators::{markup, well_formed};

/// `Secret` hides text, and `Heir` inherits that. `Seen` undoes it. `Mark` hides only the mark at
/// the end of a paragraph, and is based on itself.
const STYLES: &str = "<styles>\
    <style styleId='Secret'><rPr><vanish/></rPr></style>\
    <style styleId='Heir'><basedOn val='Secret'/></style>\
    <style styleId='Seen'><basedOn val='Secret'/><rPr><vanish val='0'/></rPr></style>\
    <style styleId='Mark'><pPr><rPr><vanish/></rPr></pPr><basedOn val='Mark'/></style></styles>";

/// The text of a file with this style sheet and this content in its body.
fn with_styles(styles: &str, body: &str) -> String {
    let body = format!("<body>{body}</body>");
    text_of_archive(
        &[("word/document.xml", &body), ("word/styles.xml", styles)],
        read,
    )
}

fn text(body: &str) -> String {
    with_styles(STYLES, body)
}

/// The XML of a run.
fn run(properties: &str, text: &str) -> String {
    format!("<r><rPr>{properties}</rPr><t>{text}</t></r>")
}

/// The XML of a paragraph.
fn paragraph(properties: &str, runs: &[String]) -> String {
    format!("<p><pPr>{properties}</pPr>{}</p>", runs.concat())
}

#[test]
fn the_text_is_that_of_the_runs() {
    let body = "<w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>
        <w:r><w:t>har</w:t><w:softHyphen/></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>x</w:t></w:r>
        <w:r><w:rPr><w:vanish w:val='0'/></w:rPr><w:t>bour</w:t><w:tab/><w:t>to</w:t></w:r>
        <w:moveFrom><w:r><w:t>x</w:t></w:r></w:moveFrom><w:r><w:instrText>PAGE</w:instrText></w:r>
        <w:r><w:noBreakHyphen/><w:t>day</w:t><wp:align>center</wp:align>
        <mc:Choice><w:txbxContent><w:p><w:r><w:t>box</w:t></w:r></w:p></w:txbxContent></mc:Choice>
        <mc:Fallback><w:p><w:r><w:t>box</w:t></w:r></w:p></mc:Fallback><w:t>ends</w:t></w:r></w:p>
        <w:p/><w:p><w:r><w:t>R&amp;D</w:t></w:r></w:p>";
    assert_eq!(text(body), "harbour to-day ends|box|R&D");
}

#[test]
fn a_drop_cap_is_part_of_its_word() {
    for (frame, paragraphs) in [
        ("drop", "Winter|x"),
        ("margin", "Winter|x"),
        ("none", "W|inter|x"),
    ] {
        let cap = paragraph(&format!("<framePr dropCap='{frame}'/>"), &[run("", "W")]);
        let rest = paragraph("", &[run("", "inter")]) + &paragraph("", &[run("", "x")]);
        assert_eq!(text(&(cap + &rest)), paragraphs);
    }
}

#[test]
fn a_style_hides_text_unless_the_run_or_a_second_style_undoes_it() {
    for (of_paragraph, of_run, shown) in [
        ("", "<rStyle val='Secret'/>", "a"),
        ("<pStyle val='Heir'/>", "", "a"),
        ("<pStyle val='Secret'/>", "<rStyle val='Seen'/>", "a"),
        ("<pStyle val='Seen'/>", "<rStyle val='Mark'/>", "a|b"),
        ("<pStyle val='Secret'/>", "<rStyle val='Heir'/>", "a|b"),
        ("<pStyle val='Secret'/>", "<vanish val='false'/>", "a|b"),
        (
            "<rPr><rStyle val='Secret'/></rPr>",
            "<rPrChange><rPr><vanish/></rPr></rPrChange>",
            "a|b",
        ),
    ] {
        let body = paragraph("", &[run("", "a")]) + &paragraph(of_paragraph, &[run(of_run, "b")]);
        assert_eq!(text(&body), shown, "{of_paragraph} {of_run}");
    }
}

/// A paragraph with an `x` that its styles may hide, and an `a` that is shown whatever they say.
fn paragraph_with_one_run_shown() -> String {
    paragraph("", &[run("", "x"), run("<vanish val='0'/>", "a")])
}

#[test]
fn the_style_of_a_table_hides_text() {
    let cell = paragraph_with_one_run_shown();
    let table = format!("<tbl><tblPr><tblStyle val='Secret'/></tblPr>{cell}</tbl>");
    assert_eq!(text(&table), "a");
}

#[test]
fn the_defaults_of_a_document_hide_text() {
    for styles in [
        "<style type='paragraph' default='1' styleId='Normal'><rPr><vanish/></rPr></style>",
        "<rPrDefault><rPr><vanish/></rPr></rPrDefault>",
    ] {
        assert_eq!(with_styles(styles, &paragraph_with_one_run_shown()), "a");
    }
}

#[test]
fn text_that_is_kept_elsewhere_gets_one_warning() {
    let text_with = |rest| text(&(paragraph("", &[run("", "a")]) + rest));
    assert_eq!(
        text_with("<dgm:relIds/><c:chart/>"),
        "a|!skipped any text in SmartArt"
    );
    assert!(text_with("<w:altChunk/>").contains("altChunk"));
    assert_eq!(
        text_with("<del><altChunk/></del><r><rPr><vanish/></rPr><chart/></r>"),
        "a"
    );
}

fn relationship(kind: &str, target: &str) -> String {
    format!("<Relationship Type='http://x/{kind}' Target='{target}'/>")
}

fn part_with_text(text: &str) -> String {
    format!("<body>{}</body>", paragraph("", &[run("", text)]))
}

/// The text of a file whose main part has an unusual name, this content and these relationships.
/// The parts with the usual names are there too, and must not be read.
fn with_relationships(main_part: &str, relationships: &str) -> String {
    let root = relationship("thumbnail", "x") + &relationship("officeDocument", "/text/main.xml");
    let parts = [
        ("_rels/.rels", root.as_str()),
        ("text/main.xml", main_part),
        ("text/_rels/main.xml.rels", relationships),
        ("Notes/a b.xml", &part_with_text("note")),
        ("word/document.xml", &part_with_text("stale")),
        ("text/footnotes.xml", &part_with_text("stale")),
    ];
    text_of_archive(&parts, read)
}

#[test]
fn parts_are_found_by_their_relationships() {
    let endnotes = relationship("endnotes", "../notes/a%20b.xml");
    let found = with_relationships(&part_with_text("a"), &endnotes);
    assert_eq!(found, "a|note");
}

#[test]
fn missing_notes_get_a_warning() {
    let footnotes = relationship("footnotes", "gone");
    let found = with_relationships(&part_with_text("a"), &footnotes);
    assert!(found.starts_with("a|!found no text/gone"), "{found}");
}

#[test]
fn a_workbook_is_refused() {
    let found = with_relationships("<workbook/>", "<none/>");
    assert!(found.starts_with("found no body"), "{found}");
}

/// Tags of every kind that a body has, and every property that is read.
const BODY_TAGS: &[&str] = &[
    "p",
    "p > r > t",
    "r > t",
    "t",
    "tab",
    "noBreakHyphen",
    "r > txbxContent",
    "del",
    "chart",
    "rPr",
    "r > rPr > vanish",
    "r > rPr > rStyle val='Secret'",
    "p > pPr > pStyle val='Heir'",
    "p > pPr > framePr dropCap='drop'",
    "tbl > tblPr > tblStyle val='Secret'",
];

/// The tags of a style sheet, whose styles may be based on each other in a circle.
const STYLE_TAGS: &[&str] = &[
    "style styleId='Secret' > rPr > vanish",
    "style styleId='Heir' > basedOn val='Secret'",
    "style type='paragraph' default='1' styleId='Heir'",
    "basedOn val='Heir'",
    "rPr > vanish val='0'",
    "rPrDefault > rPr > vanish val='0'",
];

/// Relationships that lead to the right part, to a wrong one and to none.
const RELATIONSHIP_TAGS: &[&str] = &[
    "Relationship Type='x/styles' Target='styles.xml'",
    "Relationship Type='x/styles' Target='/word/document.xml'",
    "Relationship Type='x/footnotes' Target='./document.xml#a'",
    "Relationship Type='x/endnotes' Target='../../%ff'",
    "Relationship Type='x/endnotes'",
];

#[test]
fn no_body_or_style_sheet_causes_a_panic() {
    let parts = (markup("body", BODY_TAGS), well_formed("styles", STYLE_TAGS));
    assert_never_panics(300, parts, |(body, styles)| {
        let file = zip(&[
            ("word/document.xml", body),
            ("word/styles.xml", styles.into()),
        ]);
        Extracted::from_zip(&file, read)
    });
}

#[test]
fn no_relationships_cause_a_panic() {
    assert_never_panics(100, markup("Relationships", RELATIONSHIP_TAGS), |list| {
        let file = zip(&[
            ("word/document.xml", part_with_text("a").into()),
            ("word/styles.xml", STYLES.into()),
            ("word/_rels/document.xml.rels", list),
        ]);
        Extracted::from_zip(&file, read)
    });
}
