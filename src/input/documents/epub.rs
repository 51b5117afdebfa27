//! An e-book's chapters, in the order of reading.

use std::iter;

use anyhow::{Context, Result, ensure};
use foldhash::{HashMap, HashSet};

use super::archive::{Archive, resolve};
use super::events::attribute;
use super::html;
use super::paragraphs::ParagraphWriter;
use super::syntax::Syntax;
use crate::input::{FileEncoding, excerpt};

/// Fallbacks could lead in a circle.
const MOST_FORMS: usize = 10;

pub fn read(mut archive: Archive, out: &mut ParagraphWriter) -> Result<()> {
    let mut package = None;
    archive.for_each_element("META-INF/container.xml", |element| {
        package = package.take().or_else(|| attribute(element, "full-path"));
    })?;
    let package = package.context("found no rootfile in container.xml, expected one")?;

    let mut items = HashMap::default();
    let mut spine = Vec::new();
    archive.for_each_element(&package, |element| {
        let get = |name| attribute(element, name).unwrap_or_default();
        match element.local_name().as_ref() {
            "item" => {
                let item = Item {
                    link: get("href"),
                    media_type: get("media-type"),
                    fallback: get("fallback"),
                };
                items.insert(get("id"), item);
            }
            "itemref" => spine.push(get("idref")),
            _ => {}
        }
    })?;
    ensure!(!spine.is_empty(), "found no chapters, expected an e-book");

    let mut parts_read = HashSet::default();
    for id in &spine {
        let chapter = items.get(id).with_context(|| {
            format!(
                "found the chapter {}, expected one that the book lists",
                excerpt(id)
            )
        })?;
        let forms = iter::successors(Some(chapter), |item| item.fallback_in(&items));
        let Some(page) = forms.take(MOST_FORMS).find(|item| item.is_page()) else {
            out.warn(format!(
                "skipped chapters that are not pages, such as {}",
                excerpt(&chapter.link)
            ))?;
            continue;
        };
        let part = resolve(&package, &page.link);
        if parts_read.insert(part.clone()) {
            // Books in the wild are often not the strict XHTML that they should be.
            let encoding = FileEncoding::of_format();
            archive.read(&part, |bytes| {
                html::read(bytes, encoding, Syntax::Xhtml, out)
            })?;
        }
    }
    Ok(())
}

/// A file in the book's manifest.
struct Item {
    link: String,
    media_type: String,
    /// The id of the same chapter in another form, or nothing.
    fallback: String,
}

impl Item {
    /// Whether it is text or markup, as opposed to a picture, a PDF or the like.
    fn is_page(&self) -> bool {
        let kind = self.media_type.to_ascii_lowercase();
        let kind = kind.split(';').next().unwrap_or_default().trim();
        kind.is_empty()
            || kind.starts_with("text/")
            || kind.ends_with("xml")
            || kind.ends_with("html")
    }

    fn fallback_in<'a>(&self, items: &'a HashMap<String, Self>) -> Option<&'a Self> {
        items
            .get(&self.fallback)
            .filter(|_| !self.fallback.is_empty())
    }
}
