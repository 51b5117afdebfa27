//! Reads the chapters of an EPUB e-book, in the order of reading.
//!
//! An EPUB is a ZIP archive. Its `container.xml` names the package document, which has a manifest
//! (every file of the book, by id) and a spine (the ids of the chapters, in order).

use anyhow::{Context, Result, bail, ensure};
use foldhash::{HashMap, HashSet};

use super::archive::{Archive, resolve};
use super::events::attribute;
use super::html;
use super::paragraphs::ParagraphWriter;
use super::syntax::Syntax;
use crate::input::{FileEncoding, excerpt};

/// The most items that are tried for one chapter, since fallbacks could lead in a circle.
const MAX_FALLBACK_CHAIN: usize = 10;

/// Writes out the text of each chapter. A file that the spine names twice is read once.
pub fn read(mut archive: Archive, out: &mut ParagraphWriter) -> Result<()> {
    let package_part = find_package(&mut archive)?;
    let package = Package::read(&mut archive, &package_part)?;
    let has_chapters = !package.spine.is_empty();
    ensure!(has_chapters, "found no chapters, expected an e-book");

    let mut parts_read = HashSet::default();
    for id in &package.spine {
        let Some(chapter) = package.manifest.get(id) else {
            let id = excerpt(id);
            bail!("found the chapter {id}, expected one that the book lists");
        };
        let Some(page) = package.as_page(chapter) else {
            let link = excerpt(&chapter.link);
            let warning = format!("skipped chapters that are not pages, such as {link}");
            out.warn(warning)?;
            continue;
        };
        let part = resolve(&package_part, &page.link);
        let is_new = parts_read.insert(part.clone());
        if is_new {
            // Chapters should be well-formed XHTML but often are not, so HTML's parser is used.
            archive.read(&part, |bytes| {
                html::read(bytes, FileEncoding::fixed_utf8(), Syntax::Xhtml, out)
            })?;
        }
    }
    Ok(())
}

/// The name of the package document. If the container names several, the first is taken.
fn find_package(archive: &mut Archive) -> Result<String> {
    let mut part = None;
    archive.for_each_element("META-INF/container.xml", |element| {
        if part.is_none() {
            part = attribute(element, "full-path");
        }
    })?;
    part.context("found no rootfile in container.xml, expected one")
}

/// What the package document says of the book's files.
#[derive(Default)]
struct Package {
    /// The files by their ids.
    manifest: HashMap<String, Item>,
    /// The ids of the chapters, in the order of reading.
    spine: Vec<String>,
}

impl Package {
    fn read(archive: &mut Archive, part: &str) -> Result<Self> {
        let mut package = Self::default();
        archive.for_each_element(part, |element| {
            let value_of = |name| attribute(element, name).unwrap_or_default();
            match element.local_name().as_ref() {
                "item" => {
                    let item = Item {
                        link: value_of("href"),
                        media_type: value_of("media-type"),
                        fallback: attribute(element, "fallback").filter(|id| !id.is_empty()),
                    };
                    package.manifest.insert(value_of("id"), item);
                }
                "itemref" => package.spine.push(value_of("idref")),
                _ => {}
            }
        })?;
        Ok(package)
    }

    /// `item` if it is a page, or else the first page in its chain of fallbacks.
    fn as_page<'a>(&'a self, mut item: &'a Item) -> Option<&'a Item> {
        for _ in 0..MAX_FALLBACK_CHAIN {
            if item.is_page() {
                return Some(item);
            }
            item = self.manifest.get(item.fallback.as_ref()?)?;
        }
        None
    }
}

/// A file in the manifest.
struct Item {
    /// Where the file is, as a URL relative to the package document.
    link: String,
    media_type: String,
    /// The id of an item that has the same content in another format.
    fallback: Option<String>,
}

impl Item {
    /// Whether it is text or markup, as opposed to a picture, a PDF or the like. An item with no
    /// media type is taken to be.
    fn is_page(&self) -> bool {
        let without_parameters = self.media_type.split(';').next().unwrap_or_default();
        let media_type = without_parameters.trim().to_ascii_lowercase();
        media_type.is_empty()
            || media_type.starts_with("text/")
            || media_type.ends_with("xml")
            || media_type.ends_with("html")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::input::documents::testing::{Extracted, HTML_TAGS, assert_never_panics, zip};
    use crate::input::generators::{damaged, markup};

    /// Items that are pages, pictures or missing, with fallbacks that may lead in a circle.
    const PACKAGE_TAGS: &[&str] = &[
        "item id='a' href='a.html' > itemref idref='a'",
        "item id='a' href='./x/../%61.html#top' media-type='Text/HTML; x'",
        "item id='b' href='/book/a.html' media-type='image/svg+xml' > itemref idref='b'",
        "item id='b' href='b.png' media-type='image/png' fallback='c'",
        "item id='c' href='c.png' media-type='image/png' fallback='b' > itemref idref='c'",
        "item id='d' href='../../gone%ff' > itemref idref='d'",
        "itemref idref='a'",
    ];

    #[test]
    fn no_container_package_or_chapter_causes_a_panic() {
        let valid = Just(Vec::from(
            "<container><rootfile full-path='book/p.opf'/></container>",
        ));
        let container = prop_oneof![9 => valid.clone(), 1 => damaged(valid)];
        let parts = (
            container,
            markup("package", PACKAGE_TAGS),
            markup("html", HTML_TAGS),
        );
        assert_never_panics(300, parts, |(container, package, chapter)| {
            let file = zip(&[
                ("META-INF/container.xml", container),
                ("book/p.opf", package),
                ("book/a.html", chapter),
            ]);
            Extracted::from_zip(&file, read)
        });
    }
}
