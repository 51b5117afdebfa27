//! Reads OpenDocument text (`.odt`), the format of LibreOffice Writer.
//!
//! The file is a ZIP archive with its text in `content.xml`. A style can hide text, so the styles
//! are collected first: from `styles.xml`, and then from the start of `content.xml`.

use anyhow::Result;
use quick_xml::events::BytesStart;

use super::archive::Archive;
use super::dialect::{Dialect, TextExtractor};
use super::events::{Event, attribute};
use super::paragraphs::ParagraphWriter;
use super::role::Role;
use super::styles::Styles;

/// Writes out the text of the body, with its tables, text boxes and notes.
pub fn read(mut archive: Archive, out: &mut ParagraphWriter) -> Result<()> {
    let mut dialect = OpenDocument::default();
    if archive.has("styles.xml") {
        archive.for_each_event("styles.xml", |event| dialect.collect_styles(&event))?;
    }
    let mut extractor = TextExtractor::new(out);
    archive.for_each_event("content.xml", |event| {
        dialect.collect_styles(&event)?;
        extractor.handle(event, &dialect)
    })
}

/// The dialect of OpenDocument, with the styles of one file.
#[derive(Default)]
struct OpenDocument {
    styles: Styles,
    /// How many elements are open in the definition of a style, counting the `style` itself. It is
    /// 0 outside such a definition.
    depth_in_style: usize,
}

impl OpenDocument {
    /// Records what an event says about a style, if it is part of the definition of one.
    fn collect_styles(&mut self, event: &Event) -> Result<()> {
        match event {
            Event::Start(element) if self.depth_in_style > 0 => {
                self.depth_in_style += 1;
                if element.local_name().as_ref() == "text-properties"
                    && let Some(display) = attribute(element, "display")
                {
                    self.styles.set_hidden(display == "none");
                }
            }
            Event::Start(element) if element.local_name().as_ref() == "style" => {
                self.depth_in_style = 1;
                self.define_style(element)?;
            }
            Event::End if self.depth_in_style > 0 => self.depth_in_style -= 1,
            _ => {}
        }
        Ok(())
    }

    fn define_style(&mut self, style: &BytesStart) -> Result<()> {
        let family = attribute(style, "family").unwrap_or_default();
        let key = attribute(style, "name").map(|name| style_key(&family, &name));
        self.styles.define(key.unwrap_or_default())?;
        if let Some(parent) = attribute(style, "parent-style-name") {
            self.styles.set_parent(style_key(&family, &parent))?;
        }
        Ok(())
    }
}

/// What a style is stored under. Its name is not enough, because a style for paragraphs and one
/// for characters (two families) may have the same name.
fn style_key(family: &str, name: &str) -> String {
    format!("{family} {name}")
}

impl Dialect for OpenDocument {
    fn role(&self, element: &BytesStart) -> Role {
        let has = |name, value| attribute(element, name).is_some_and(|found| found == value);
        match element.local_name().as_ref() {
            "p" | "h" => Role::Block,
            // An `s` is a run of spaces.
            "s" | "tab" | "line-break" => Role::Break,
            "note-body" | "text-box" => Role::Note,
            "object" | "object-ole" => Role::Skipped("an embedded object"),
            "section" if has("display", "none") => Role::Hidden,
            "section" | "hidden-text" if has("is-hidden", "true") => Role::Hidden,
            // Definitions and data.
            "automatic-styles" | "scripts" | "script" | "forms" | "binary-data" => Role::Hidden,
            "index-title-template" => Role::Hidden,
            // Deleted text and comments.
            "tracked-changes" | "annotation" => Role::Hidden,
            // The mark of a note, the number of a heading or an item, and a guide to pronunciation.
            "note-citation" | "number" | "ruby-text" => Role::Hidden,
            // What describes a picture. A `text:title` is a field that is shown.
            "desc" => Role::Hidden,
            "title" if element.name().as_ref() == "svg:title" => Role::Hidden,
            _ => Role::Inline,
        }
    }

    fn is_hidden_by_style(&self, element: &BytesStart) -> Option<bool> {
        let family = match element.local_name().as_ref() {
            "p" | "h" => "paragraph",
            "span" | "a" => "text",
            _ => return None,
        };
        let name = attribute(element, "style-name")?;
        self.styles.is_hidden(&style_key(family, &name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::documents::testing::{Extracted, assert_never_panics, text_of_archive, zip};
    use crate::input::generators::{markup, well_formed};

    #[test]
    fn notes_come_after_their_paragraph() {
        let body = "<office:text><text:tracked-changes><text:p>x</text:p></text:tracked-changes>\
            <text:h><text:span>T</text:span>he<text:s/>white<text:note><text:note-citation>i\
            </text:note-citation><text:note-body><text:p>Or grey</text:p></text:note-body>\
            </text:note> wh<office:annotation><text:p>x</text:p></office:annotation>ale</text:h>\
            </office:text>";
        assert_eq!(
            text_of_archive(&[("content.xml", body)], read),
            "The white whale|Or grey"
        );
    }

    #[test]
    fn a_style_hides_text_until_another_shows_it() {
        let styles = "<styles>\
            <style name='Secret' family='paragraph'><text-properties display='none'/></style>\
            <style name='Gone' family='text'><text-properties display='none'/></style>\
            <style name='Seen' family='text'><text-properties display='true'/></style>\
            <style name='Loop' family='text' parent-style-name='Loop'/>\
            <list-style><text-properties display='none'/></list-style></styles>";
        let text_of_body = |body: &str| {
            let own = "<style name='P1' family='paragraph' parent-style-name='Secret'/>";
            let content = format!("<a><automatic-styles>{own}</automatic-styles>{body}</a>");
            text_of_archive(&[("styles.xml", styles), ("content.xml", &content)], read)
        };
        for body in [
            "<p style-name='P1'>x<note-body><p>x</p></note-body><object/></p><p>ab</p>",
            "<p>a<span style-name='Gone'>x<s/><span>x</span></span>b</p>",
            "<h style-name='Secret'>x<span style-name='Seen'>ab</span></h>",
            "<p style-name='Gone'>a<span style-name='Loop'>b</span></p>",
            "<section display='none'><p>x</p></section><section><p>ab</p></section>",
        ] {
            assert_eq!(text_of_body(body), "ab", "{body}");
        }
        assert_eq!(
            text_of_body("<p>a<object/></p>"),
            "a|!skipped any text in an embedded object"
        );
    }

    /// Tags of every role, and styles that may be based on each other in a circle.
    const TAGS: &[&str] = &[
        "text:p",
        "text:h style-name='A'",
        "text:span style-name='A'",
        "text:span style-name='B'",
        "text:s",
        "note-body",
        "text-box",
        "object",
        "annotation",
        "svg:title",
        "section display='none'",
        "style name='A' family='paragraph' > text-properties display='none'",
        "style name='A' family='text' parent-style-name='B'",
        "style name='B' family='text' parent-style-name='A'",
        "text-properties display='true'",
        "text-properties display='none'",
    ];

    #[test]
    fn no_content_or_styles_cause_a_panic() {
        let parts = (markup("content", TAGS), well_formed("styles", TAGS));
        assert_never_panics(300, parts, |(content, styles)| {
            let file = zip(&[("content.xml", content), ("styles.xml", styles.into())]);
            Extracted::from_zip(&file, read)
        });
    }
}
