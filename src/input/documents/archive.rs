//! Reads the ZIP archive that an office file or an e-book is, within limits on its size.
//!
//! The files inside are called parts, as they are in the standard for Word files. A part's name
//! may come from the document, so messages cut it to 200 characters.

use std::fs::File;
use std::io::{BufReader, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};
use foldhash::HashMap;
use percent_encoding::percent_decode_str;
use quick_xml::events::BytesStart;
use zip::ZipArchive;

use super::events::{Event, for_each_event};
use super::syntax::Syntax;
use crate::input::FileEncoding;

/// The most bytes that one document may unpack to, which stops a small file from taking for ever.
pub const MAX_UNPACKED_SIZE: u64 = 1 << 30;

/// The most bytes in a part that lists other parts. Such a list is kept in memory.
const MAX_LIST_SIZE: u64 = 16 << 20;

/// Fails if `size` is over [`MAX_UNPACKED_SIZE`].
pub fn check_unpacked_size(size: u64) -> Result<()> {
    if size > MAX_UNPACKED_SIZE {
        bail!("found over 1 GiB when unpacked, expected at most 1 GiB");
    }
    Ok(())
}

/// An open ZIP archive, whose parts are read by name.
pub struct Archive {
    zip: ZipArchive<BufReader<File>>,
    index_by_lower_case_name: HashMap<String, usize>,
    /// The total size of the parts that have been read.
    unpacked_size: u64,
}

impl Archive {
    pub fn new(file: File) -> Result<Self> {
        let Ok(zip) = ZipArchive::new(BufReader::new(file)) else {
            bail!(
                "found a cut, mislabelled or encrypted file, \
                 expected the ZIP archive that its extension calls for"
            );
        };
        let mut index_by_lower_case_name = HashMap::default();
        for (index, name) in zip.file_names().enumerate() {
            if let Ok(name) = name {
                index_by_lower_case_name.insert(name.to_lowercase(), index);
            }
        }
        Ok(Self {
            zip,
            index_by_lower_case_name,
            unpacked_size: 0,
        })
    }

    pub fn has(&self, part: &str) -> bool {
        self.index_of(part).is_some()
    }

    /// Letter case does not matter in the names of an office file's parts, but an exact match
    /// comes first.
    fn index_of(&self, part: &str) -> Option<usize> {
        if let Some(index) = self.zip.index_for_name(part) {
            return Some(index);
        }
        let lower_case = part.to_lowercase();
        self.index_by_lower_case_name.get(&lower_case).copied()
    }

    /// Calls `consume` on the unpacked bytes of a part, and names the part in any error. The part's
    /// checksum is verified only if `consume` reads to the end.
    pub fn read(
        &mut self,
        part: &str,
        consume: impl FnOnce(&mut dyn Read) -> Result<()>,
    ) -> Result<()> {
        let Some(index) = self.index_of(part) else {
            bail!("found no {part:.200} inside, expected one in this kind of file");
        };
        let file = self.zip.by_index(index).map_err(|error| {
            anyhow!("found an encrypted or damaged {part:.200} ({error}), expected text")
        })?;
        let size = file.size();
        self.unpacked_size = self.unpacked_size.saturating_add(size);
        check_unpacked_size(self.unpacked_size)?;

        // The stated size may be false, so no more than that is read. The one byte extra shows if
        // it was, and allows the read past the end that makes the library test the checksum.
        let mut bytes = file.take(size + 1);
        consume(&mut bytes)
            .with_context(|| format!("in {part:.200}, which may be damaged or encrypted"))?;
        ensure!(
            bytes.limit() > 0,
            "found more in {part:.200} than the archive says, expected {size} bytes"
        );
        Ok(())
    }

    /// Parses a part as XML, and calls `visit` on each event.
    pub fn for_each_event(
        &mut self,
        part: &str,
        visit: impl FnMut(Event) -> Result<()>,
    ) -> Result<()> {
        self.read(part, |bytes| {
            for_each_event(bytes, FileEncoding::fixed_utf8(), Syntax::Xml, visit)
        })
    }

    /// Calls `visit` on each element, even an empty one, of a part that lists other parts. The part
    /// may have at most [`MAX_LIST_SIZE`] bytes, so `visit` can keep all that it sees.
    pub fn for_each_element(
        &mut self,
        part: &str,
        mut visit: impl FnMut(&BytesStart),
    ) -> Result<()> {
        if let Some(index) = self.index_of(part)
            && let Ok(file) = self.zip.by_index(index)
            && file.size() > MAX_LIST_SIZE
        {
            bail!("found {part:.200} of over 16 MiB, expected at most 16 MiB");
        }
        self.for_each_event(part, |event| {
            if let Event::Start(element) = event {
                visit(&element);
            }
            Ok(())
        })
    }
}

/// The name of the part that `link`, a relative URL in the part `source`, leads to.
pub fn resolve(source: &str, link: &str) -> String {
    let without_fragment = link.split('#').next().unwrap_or_default();
    let link = percent_decode_str(without_fragment).decode_utf8_lossy();

    // A link starts from the folder of its source, unless a slash takes it to the root.
    let mut path = Vec::new();
    if !link.starts_with('/') {
        path.extend(source.split('/'));
        path.pop();
    }
    for segment in link.split('/') {
        match segment {
            "" | "." => {}
            ".." => {
                path.pop();
            }
            name => path.push(name),
        }
    }
    path.join("/")
}

#[cfg(test)]
mod tests {
    use proptest::strategy::Just;

    use super::*;
    use crate::input::documents::paragraphs::ParagraphWriter;
    use crate::input::documents::testing::{Extracted, assert_never_panics, zip};
    use crate::input::generators::damaged;

    #[test]
    fn a_link_starts_from_the_folder_of_its_part() {
        assert_eq!(
            resolve("a/b/list.opf", "../c/./caf%C3%A9%201.html#top"),
            "a/c/café 1.html"
        );
        assert_eq!(resolve("a/list.opf", "/../word/d.xml"), "word/d.xml");
    }

    /// Writes out the character data of the two parts that the test's archive has.
    fn read_both_parts(mut archive: Archive, out: &mut ParagraphWriter) -> Result<()> {
        for part in ["first.xml", "folder/second.xml"] {
            archive.for_each_event(part, |event| match event {
                Event::Text(text) => out.write(&text),
                _ => Ok(()),
            })?;
        }
        Ok(())
    }

    #[test]
    fn a_damaged_archive_gives_its_own_text_or_an_error() {
        let file = zip(&[
            ("first.xml", "<a>har</a>"),
            ("Folder/Second.xml", "<a>bour</a>"),
        ]);
        assert_never_panics(1000, damaged(Just(file)), |bytes| {
            let extracted = Extracted::from_zip(&bytes, read_both_parts);
            assert!(extracted.error.is_some() || extracted.text == "harbour\n");
            extracted
        });
    }
}
