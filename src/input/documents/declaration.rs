//! Finds the encoding that a web page or an XML file declares at its start.
//!
//! XML declares it in `<?xml encoding="..."?>`, and HTML in a `<meta>` tag. Both are looked for in
//! the raw bytes, since the file cannot be decoded until they are found.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::html;
use super::syntax::Syntax;
use crate::input::FileEncoding;

/// How many bytes at the start of a file are searched. Browsers search as many.
pub const PRESCAN_SIZE: usize = 1024;

/// Matches an XML declaration, and captures the label of its encoding if it has one. By the
/// standard nothing may come before the declaration, but real files have white space there.
static XML_DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i-u)^\s*<\?xml\s(?:[^>]*?encoding\s*=\s*["']?([\w:.-]+))?"#)
        .expect("the pattern is valid")
});

/// The encoding that a file declares in `start`, its first bytes. An unknown label is ignored.
pub fn declared_encoding(start: &[u8], syntax: Syntax) -> Option<FileEncoding> {
    match syntax {
        Syntax::Html => from_meta_tag(start).or_else(|| from_xml_declaration(start)),
        // An XML declaration overrules a `<meta>` even if it names no encoding, because a
        // converter often leaves in the `<meta>` of the page that it started from.
        Syntax::Xhtml if XML_DECLARATION.is_match(start) => from_xml_declaration(start),
        Syntax::Xhtml => from_meta_tag(start),
        Syntax::Xml => from_xml_declaration(start),
    }
}

fn from_xml_declaration(start: &[u8]) -> Option<FileEncoding> {
    let label = XML_DECLARATION.captures(start)?.get(1)?;
    FileEncoding::declared(label.as_bytes())
}

fn from_meta_tag(start: &[u8]) -> Option<FileEncoding> {
    let mut labels = html::encoding_labels(&String::from_utf8_lossy(start));
    labels.find_map(|label| FileEncoding::declared(label.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::generators::{damaged, fragments};
    use crate::testing::for_all;

    /// The name of the encoding that `start` declares, or "none".
    fn declared(start: &str, syntax: Syntax) -> &'static str {
        match declared_encoding(start.as_bytes(), syntax) {
            Some(declared) => declared.encoding.name(),
            None => "none",
        }
    }

    #[test]
    fn the_first_meta_with_a_known_label_declares_the_encoding() {
        for start in [
            "<META Content='text/html; Charset=koi8-r' HTTP-EQUIV=Content-Type>",
            "<meta charset=nonsense><meta charset='koi8-r'/>",
            "<!-- <meta charset=latin1> --><meta charset=koi8-r>",
        ] {
            assert_eq!(declared(start, Syntax::Html), "KOI8-R", "{start}");
        }
    }

    #[test]
    fn what_only_looks_like_a_declaration_is_ignored() {
        for start in [
            "<meta name=description content='set charset=latin1'>",
            "<script>'<meta charset=latin1>'</script><a title='<meta charset=latin1>'>",
            "<metadata charset=latin1><!-- <?xml encoding='latin1'?> -->",
            "<meta charset=iso-8859-1",
            "<link rel=stylesheet charset=latin1>",
        ] {
            assert_eq!(declared(start, Syntax::Html), "none", "{start}");
        }
    }

    #[test]
    fn no_start_of_a_file_panics_or_declares_utf16() {
        const PIECES: &[&str] = &[
            "<?xml version='1.0' encoding='utf-16'?>",
            "<meta charset=koi8-r>",
            "<meta http-equiv=content-type content='a; charset=utf-16be'>",
            "<script>",
            "<!--",
            " ",
        ];
        for_all(500, damaged(fragments(PIECES, 4)), |start| {
            for syntax in [Syntax::Html, Syntax::Xhtml, Syntax::Xml] {
                let declared = declared_encoding(&start, syntax);
                assert!(declared.is_none_or(|it| !it.encoding.name().starts_with("UTF-16")));
            }
        });
    }

    #[test]
    fn each_syntax_has_its_own_order_of_precedence() {
        let only_xml = "\n<?xml version='1.0' encoding='big5'?>";
        let both = "<?xml encoding='big5'?><meta charset='gbk'/>";
        let xml_without_label = "<?xml version='1.0'?><meta charset='gbk'/>";
        let only_meta = "<meta charset='gbk'/>";
        for (start, in_html, in_xhtml, in_xml) in [
            (only_xml, "Big5", "Big5", "Big5"),
            (both, "GBK", "Big5", "Big5"),
            (xml_without_label, "GBK", "none", "none"),
            (only_meta, "GBK", "GBK", "none"),
        ] {
            assert_eq!(declared(start, Syntax::Html), in_html, "{start}");
            assert_eq!(declared(start, Syntax::Xhtml), in_xhtml, "{start}");
            assert_eq!(declared(start, Syntax::Xml), in_xml, "{start}");
        }
    }
}
