//! The files of LibreOffice Writer: OpenDocument text, or `.odt`.

use anyhow::Result;
use quick_xml::events::BytesStart;

use super::archive::Archive;
use super::dialect::{Dialect, TextExtractor};
use super::events::{Event, attribute};
use super::paragraphs::ParagraphWriter;
use super::role::Role;
use super::styles::Styles;

pub fn read(mut archive: Archive, out: &mut ParagraphWriter) -> Result<()> {
    let mut document = OpenDocument::default();
    if archive.has("styles.xml") {
        archive.for_each_event("styles.xml", |event| document.learn_styles(&event))?;
    }
    // The content has styles of its own, which come before its text.
    let mut walk = TextExtractor::new(out);
    archive.for_each_event("content.xml", |event| {
        document.learn_styles(&event)?;
        walk.handle(event, &document)
    })
}

#[derive(Default)]
struct OpenDocument {
    styles: Styles,
    /// How many elements are open inside the definition of a style, with the style's own.
    depth_in_style: usize,
}

impl OpenDocument {
    fn learn_styles(&mut self, event: &Event) -> Result<()> {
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
                let family = attribute(element, "family").unwrap_or_default();
                let named = |key| attribute(element, key).map(|name| style_key(&family, &name));
                self.styles.define(named("name").unwrap_or_default())?;
                if let Some(parent) = named("parent-style-name") {
                    self.styles.set_parent(parent)?;
                }
            }
            Event::End => self.depth_in_style = self.depth_in_style.saturating_sub(1),
            _ => {}
        }
        Ok(())
    }
}

/// A style for paragraphs and one for characters may have the same name.
fn style_key(family: &str, name: &str) -> String {
    format!("{family} {name}")
}

impl Dialect for OpenDocument {
    fn role(&self, element: &BytesStart) -> Role {
        let says = |key, value| attribute(element, key).is_some_and(|found| found == value);
        match element.local_name().as_ref() {
            "p" | "h" => Role::Block,
            "s" | "tab" | "line-break" => Role::Break,
            "note-body" | "text-box" => Role::Note,
            "object" | "object-ole" => Role::Skipped("an embedded object"),
            "section" if says("display", "none") => Role::Hidden,
            "section" | "hidden-text" if says("is-hidden", "true") => Role::Hidden,
            "automatic-styles"
            | "scripts"
            | "script"
            | "forms"
            | "tracked-changes"
            | "annotation"
            | "note-citation"
            | "number"
            | "ruby-text"
            | "binary-data"
            | "desc"
            | "index-title-template" => Role::Hidden,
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
        self.styles
            .is_hidden(&style_key(family, &attribute(element, "style-name")?))
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::text_of_archive;
    use super::*;

    #[test]
    fn notes_come_after_their_paragraph() {
        let body = "<office:text><text:tracked-changes><text:p>x</text:p></text:tracked-changes>\
            <text:h><text:span>T</text:span>he<text:s/>white<text:note><text:note-citation>i\
            </text:note-citation><text:note-body><text:p>Or grey</text:p></text:note-body></text:note> \
            wh<office:annotation><text:p>x</text:p></office:annotation>ale</text:h></office:text>";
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
        let with = |body: &str| {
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
            assert_eq!(with(body), "ab", "{body}");
        }
        assert_eq!(
            with("<p>a<object/></p>"),
            "a|!skipped any text in an embedded object"
        );
    }
}
