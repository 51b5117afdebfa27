//! What a file is, by its extension.

use std::path::Path;

pub enum Kind {
    Text,
    Document(Document),
    /// Not for us to read, with what to do about that.
    Foreign(&'static str),
}

#[derive(Clone, Copy)]
pub enum Document {
    Html,
    Xhtml,
    Xml,
    Word,
    Writer,
    Epub,
    Pdf,
}

impl Kind {
    /// The kind, and whether gzip has packed it.
    pub fn of(path: &Path) -> (Self, bool) {
        let extension = |path: &Path| {
            path.extension()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase()
        };
        match extension(path).as_str() {
            "gz" => (Self::named(&extension(&path.with_extension(""))), true),
            other => (Self::named(other), false),
        }
    }

    fn named(extension: &str) -> Self {
        Self::Document(match extension {
            "html" | "htm" => Document::Html,
            "xhtml" => Document::Xhtml,
            "xml" => Document::Xml,
            "docx" => Document::Word,
            "odt" => Document::Writer,
            "epub" => Document::Epub,
            "pdf" => Document::Pdf,
            "doc" | "docm" | "rtf" | "wpd" | "wps" | "pages" | "sxw" => {
                return Self::Foreign("save it as .docx or .txt");
            }
            "mobi" | "azw" | "azw3" => return Self::Foreign("save it as .epub"),
            "ppt" | "pptx" | "odp" | "djvu" => return Self::Foreign("save it as .pdf"),
            "xls" | "xlsx" | "ods" => return Self::Foreign("save it as .csv"),
            "mht" | "mhtml" | "webarchive" => return Self::Foreign("save it as .html"),
            "zip" | "tar" | "tgz" | "gz" | "bz2" | "xz" | "zst" | "7z" | "rar" => {
                return Self::Foreign("unpack it first");
            }
            _ => return Self::Text,
        })
    }
}
