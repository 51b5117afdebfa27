//! An e-book's chapters, in the order of reading.

use anyhow::{Context, Result, ensure};
use foldhash::HashMap;
use itertools::Itertools;

use super::archive::{Archive, resolve};
use super::events::attribute;
use super::html;
use super::paragraphs::Paragraphs;
use crate::input::{FileEncoding, excerpt};

pub fn read(mut archive: Archive, out: &mut Paragraphs) -> Result<()> {
    let mut package = None;
    archive.for_each_element("META-INF/container.xml", |element| {
        package = package.take().or_else(|| attribute(element, "full-path"));
    })?;
    let package = package.context("found no rootfile in container.xml, expected one")?;

    let (mut items, mut spine) = (HashMap::default(), Vec::new());
    archive.for_each_element(&package, |element| {
        let get = |name| attribute(element, name).unwrap_or_default();
        match element.local_name().as_ref() {
            "item" => drop(items.insert(get("id"), (get("href"), get("media-type")))),
            "itemref" => spine.push(get("idref")),
            _ => {}
        }
    })?;
    ensure!(!spine.is_empty(), "found no chapters, expected an e-book");

    for id in spine.iter().unique() {
        let (link, kind) = items.get(id).with_context(|| {
            format!("found the chapter {}, expected one that the book lists", excerpt(id))
        })?;
        // Books in the wild are often not the strict XHTML that they should be.
        if !kind.starts_with("image/") || kind.contains("svg") {
            archive.read(&resolve(&package, link), |bytes| {
                html::read(bytes, FileEncoding::of_format(), out)
            })?;
        }
    }
    Ok(())
}
