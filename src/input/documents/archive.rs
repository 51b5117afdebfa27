//! The ZIP archive that holds the parts of an office file or an e-book.

use std::fs::File;
use std::io::{BufReader, Read};

use anyhow::{Context, Result, anyhow, ensure};
use foldhash::HashMap;
use quick_xml::events::BytesStart;
use zip::ZipArchive;

use super::events::{Event, for_each_event};
use super::syntax::Syntax;
use crate::input::FileEncoding;

/// The bytes that one document may unpack to.
pub const MAX_UNPACKED_SIZE: u64 = 1 << 30;

/// A list of parts is kept in memory.
const LARGEST_LIST: u64 = 16 << 20;

pub struct Archive {
    zip: ZipArchive<BufReader<File>>,
    by_lower_case: HashMap<String, usize>,
    unpacked: u64,
}

impl Archive {
    pub fn new(file: File) -> Result<Self> {
        let zip = ZipArchive::new(BufReader::new(file)).map_err(|_| {
            anyhow!("found a cut, mislabelled or encrypted file, expected the ZIP archive that its extension calls for")
        })?;
        let names = zip.file_names().enumerate();
        let by_lower_case = names
            .filter_map(|(at, name)| Some((name.ok()?.to_lowercase(), at)))
            .collect();
        Ok(Self {
            zip,
            by_lower_case,
            unpacked: 0,
        })
    }

    pub fn has(&self, part: &str) -> bool {
        self.index(part).is_some()
    }

    /// The names of an office file's parts are alike in any case.
    fn index(&self, part: &str) -> Option<usize> {
        self.zip
            .index_for_name(part)
            .or_else(|| self.by_lower_case.get(&part.to_lowercase()).copied())
    }

    pub fn read(
        &mut self,
        part: &str,
        read: impl FnOnce(&mut dyn Read) -> Result<()>,
    ) -> Result<()> {
        let index = self.index(part).with_context(|| {
            format!("found no {part:.200} inside, expected one in this kind of file")
        })?;
        let file = self.zip.by_index(index).map_err(|error| {
            anyhow!("found an encrypted or damaged {part:.200} ({error}), expected text")
        })?;
        let size = file.size();
        self.unpacked = self.unpacked.saturating_add(size);
        ensure!(
            self.unpacked <= MAX_UNPACKED_SIZE,
            "found over 1 GiB when unpacked, expected at most 1 GiB"
        );
        // The checksum is tested only by a read past the end.
        let mut bytes = file.take(size + 1);
        read(&mut bytes)
            .with_context(|| format!("in {part:.200}, which may be damaged or encrypted"))?;
        ensure!(
            bytes.limit() > 0,
            "found more in {part:.200} than the archive says, expected {size} bytes"
        );
        Ok(())
    }

    pub fn for_each_event(
        &mut self,
        part: &str,
        visit: impl FnMut(Event) -> Result<()>,
    ) -> Result<()> {
        self.read(part, |bytes| {
            for_each_event(bytes, FileEncoding::of_format(), Syntax::Xml, visit)
        })
    }

    /// Visits the elements of a part that lists others.
    pub fn for_each_element(
        &mut self,
        part: &str,
        mut visit: impl FnMut(&BytesStart),
    ) -> Result<()> {
        let size = self
            .index(part)
            .and_then(|at| self.zip.by_index(at).ok())
            .map_or(0, |file| file.size());
        ensure!(
            size <= LARGEST_LIST,
            "found {part:.200} of over 16 MiB, expected at most 16 MiB"
        );
        self.for_each_event(part, |event| {
            if let Event::Start(element) = event {
                visit(&element);
            }
            Ok(())
        })
    }
}

/// The part that a `link` in the part `from` leads to.
pub fn resolve(from: &str, link: &str) -> String {
    let link = link.split('#').next().unwrap_or_default();
    let link = percent_encoding::percent_decode_str(link).decode_utf8_lossy();
    let mut path: Vec<_> = if link.starts_with('/') {
        Vec::new()
    } else {
        from.split('/').collect()
    };
    path.pop();
    for step in link.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(path.pop()),
            name => path.push(name),
        }
    }
    path.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_starts_from_the_folder_of_its_part() {
        assert_eq!(
            resolve("a/b/list.opf", "../c/./caf%C3%A9%201.html#top"),
            "a/c/café 1.html"
        );
        assert_eq!(resolve("a/list.opf", "/../word/d.xml"), "word/d.xml");
    }
}
