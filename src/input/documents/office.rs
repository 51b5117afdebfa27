//! The files of Word and of LibreOffice Writer.

use anyhow::Result;

use super::archive::{Archive, resolve};
use super::events::attribute;
use super::markup::{Role, Syntax};
use super::paragraphs::Paragraphs;
use super::xml::{self, Dialect};
use crate::input::FileEncoding;

pub const WORD: Dialect = Dialect {
    syntax: Syntax::Xml,
    role: |element| match element.local_name().as_ref() {
        "t" => Role::Text,
        "p" => Role::Block,
        "tab" | "ptab" | "br" | "cr" | "sym" | "oMath" => Role::Break,
        "noBreakHyphen" => Role::Character("-"),
        "txbxContent" => Role::Note,
        "vanish"
            if !matches!(attribute(element, "val").as_deref(), Some("0" | "false" | "off")) =>
        {
            Role::HidesRun
        }
        // A fallback says again, for older programs, what stands before it.
        "del" | "moveFrom" | "Fallback" | "rt" | "pPr" | "rPrChange" => Role::Hidden,
        _ => Role::Inline,
    },
    has_bare_text: false,
};

pub const OPEN_DOCUMENT: Dialect = Dialect {
    syntax: Syntax::Xml,
    role: |element| match element.local_name().as_ref() {
        "p" | "h" => Role::Block,
        "s" | "tab" | "line-break" => Role::Break,
        "note-body" | "text-box" => Role::Note,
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
    },
    has_bare_text: true,
};

pub fn read_word(mut archive: Archive, out: &mut Paragraphs) -> Result<()> {
    const RELATIONSHIPS: &str = "_rels/.rels";
    let mut body = "word/document.xml".to_owned();
    if !archive.has(&body) && archive.has(RELATIONSHIPS) {
        // Word on the web gives the body another name.
        archive.for_each_element(RELATIONSHIPS, |element| {
            let part = attribute(element, "Target").map(|target| resolve("", &target));
            if let Some(part) = part.filter(|part| part.starts_with("word/document")) {
                body = part;
            }
        })?;
    }
    let notes =
        ["word/footnotes.xml", "word/endnotes.xml"].map(|part| archive.has(part).then_some(part));
    for part in [body.as_str()].into_iter().chain(notes.into_iter().flatten()) {
        archive.read(part, |bytes| xml::read(bytes, FileEncoding::of_format(), WORD, out))?;
    }
    Ok(())
}

pub fn read_open_document(mut archive: Archive, out: &mut Paragraphs) -> Result<()> {
    archive.read("content.xml", |bytes| {
        xml::read(bytes, FileEncoding::of_format(), OPEN_DOCUMENT, out)
    })
}

#[cfg(test)]
mod tests {
    use super::super::xml::tests::text;
    use super::*;

    #[test]
    fn word_shows_the_text_of_its_runs() {
        let body = "<w:body><w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>
            <w:r><w:t>har</w:t><w:softHyphen/></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>x</w:t></w:r>
            <w:r><w:rPr><w:vanish w:val='0'/></w:rPr><w:t>bour</w:t><w:tab/><w:t>to</w:t></w:r>
            <w:moveFrom><w:r><w:t>x</w:t></w:r></w:moveFrom><w:r><w:instrText>PAGE</w:instrText></w:r>
            <w:r><w:noBreakHyphen/><w:t>day</w:t><wp:align>center</wp:align>
            <mc:Choice><w:txbxContent><w:p><w:r><w:t>box</w:t></w:r></w:p></w:txbxContent></mc:Choice>
            <mc:Fallback><w:p><w:r><w:t>box</w:t></w:r></w:p></mc:Fallback><w:t>ends</w:t></w:r></w:p>
            <w:p/><w:p><w:r><w:t>R&amp;D</w:t></w:r></w:p></w:body>";
        assert_eq!(text(WORD, body), "harbour to-day ends|box|R&D");
    }

    #[test]
    fn writer_has_its_notes_after_their_paragraph() {
        let body = "<office:text><text:tracked-changes><text:p>x</text:p></text:tracked-changes>\
            <text:h><text:span>T</text:span>he<text:s/>white<text:note><text:note-citation>i\
            </text:note-citation><text:note-body><text:p>Or grey</text:p></text:note-body></text:note> \
            wh<office:annotation><text:p>x</text:p></office:annotation>ale</text:h></office:text>";
        assert_eq!(text(OPEN_DOCUMENT, body), "The white whale|Or grey");
    }
}
