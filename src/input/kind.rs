//! Decides from a file's extension how the file is to be read.

use std::path::Path;

/// What the name of a file says about it. `page.html.gz` is HTML that gzip has compressed.
pub struct FileType {
    pub kind: Kind,
    pub compression: Compression,
}

/// What a file holds, once it has been decompressed.
pub enum Kind {
    /// Plain text, which is what a file with any unknown extension is taken for.
    Text,
    Document(DocumentFormat),
    /// It is plain text too, unless the user says which of its fields has the text.
    Table(TableFormat),
    /// A token to a line, with its lemma and tags.
    Annotated(AnnotatedFormat),
    /// A format that is known not to be plain text, and has no reader.
    Unsupported {
        advice: &'static str,
    },
}

/// The formats of document that have a reader.
#[derive(Clone, Copy)]
pub enum DocumentFormat {
    Html,
    Xhtml,
    Xml,
    Word,
    OpenDocument,
    Epub,
    Pdf,
    Subtitles,
}

impl DocumentFormat {
    pub fn has_fields(self) -> bool {
        matches!(self, Self::Xhtml | Self::Xml | Self::Subtitles)
    }
}

#[derive(Clone, Copy)]
pub enum TableFormat {
    /// Rows with commas, tabs or the like between their cells.
    Delimited,
    /// Objects, in an array or one after another.
    Json,
}

#[derive(Clone, Copy)]
pub enum AnnotatedFormat {
    Conllu,
    Vertical,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Compression {
    None,
    Gzip,
}

impl FileType {
    pub fn of(path: &Path) -> Self {
        let extension = lower_case_extension(path);
        if extension == "gz" {
            let inner_extension = lower_case_extension(&path.with_extension(""));
            Self {
                kind: Kind::from_extension(&inner_extension),
                compression: Compression::Gzip,
            }
        } else {
            Self {
                kind: Kind::from_extension(&extension),
                compression: Compression::None,
            }
        }
    }
}

fn lower_case_extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

impl Kind {
    /// Whether its reader gives a paragraph to a line, and not a page or a line of the file.
    pub fn has_paragraph_lines(&self) -> bool {
        match self {
            Self::Document(format) => {
                !matches!(format, DocumentFormat::Pdf | DocumentFormat::Subtitles)
            }
            _ => false,
        }
    }

    fn from_extension(extension: &str) -> Self {
        let unsupported = |advice| Self::Unsupported { advice };
        match extension {
            "html" | "htm" => Self::Document(DocumentFormat::Html),
            "xhtml" => Self::Document(DocumentFormat::Xhtml),
            "xml" => Self::Document(DocumentFormat::Xml),
            "docx" => Self::Document(DocumentFormat::Word),
            "odt" => Self::Document(DocumentFormat::OpenDocument),
            "epub" => Self::Document(DocumentFormat::Epub),
            "pdf" => Self::Document(DocumentFormat::Pdf),
            "srt" | "vtt" => Self::Document(DocumentFormat::Subtitles),
            "csv" | "tsv" => Self::Table(TableFormat::Delimited),
            "json" | "jsonl" | "ndjson" => Self::Table(TableFormat::Json),
            "conllu" => Self::Annotated(AnnotatedFormat::Conllu),
            "vrt" | "vert" => Self::Annotated(AnnotatedFormat::Vertical),
            "doc" | "docm" | "rtf" | "wpd" | "wps" | "pages" | "sxw" => {
                unsupported("save it as .docx or .txt")
            }
            "mobi" | "azw" | "azw3" => unsupported("save it as .epub"),
            "ppt" | "pptx" | "odp" | "djvu" => unsupported("save it as .pdf"),
            "xls" | "xlsx" | "ods" => unsupported("save it as .csv"),
            "mht" | "mhtml" | "webarchive" => unsupported("save it as .html"),
            "zip" | "tar" | "tgz" | "gz" | "bz2" | "xz" | "zst" | "7z" | "rar" => {
                unsupported("unpack it first")
            }
            _ => Self::Text,
        }
    }
}
