//! The encoding that a page or an XML file declares at its start.

use std::sync::LazyLock;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use regex::bytes::Regex;

use super::syntax::Syntax;
use crate::input::FileEncoding;

/// Browsers look this many bytes into a file.
pub const PRESCAN_SIZE: usize = 1024;

/// The declaration must come first, but files in the wild have white space before it.
static XML_DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i-u)^\s*<\?xml\s(?:[^>]*?encoding\s*=\s*["']?([\w:.-]+))?"#)
        .expect("the pattern is sound")
});

/// In the `content` of a `<meta http-equiv="Content-Type">`.
static CHARSET_PARAMETER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i-u)charset\s*=\s*["']?([\w:.-]+)"#).expect("the pattern is sound")
});

pub fn declared_encoding(start: &[u8], syntax: Syntax) -> Option<FileEncoding> {
    let declaration = XML_DECLARATION.captures(start);
    let by_xml = || FileEncoding::declared(declaration.as_ref()?.get(1)?.as_bytes());
    match syntax {
        Syntax::Html => by_meta(start).or_else(by_xml),
        // A converter often leaves the `<meta>` of the page that it started from.
        Syntax::Xhtml if declaration.is_none() => by_meta(start),
        Syntax::Xhtml | Syntax::Xml => by_xml(),
    }
}

/// Tokens, and not a search, keep out what only stands in a comment, a script or an attribute.
fn by_meta(start: &[u8]) -> Option<FileEncoding> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(start, emitter)
        .flatten()
        .find_map(|token| match token {
            Token::StartTag(tag) if *tag.name == b"meta" => FileEncoding::declared(label(&tag)?),
            _ => None,
        })
}

fn label(meta: &StartTag<()>) -> Option<&[u8]> {
    let attribute = |name: &str| {
        meta.attributes
            .get(name.as_bytes())
            .map(|value| value.as_slice())
    };
    attribute("charset").or_else(|| {
        attribute("http-equiv").filter(|header| header.eq_ignore_ascii_case(b"content-type"))?;
        Some(
            CHARSET_PARAMETER
                .captures(attribute("content")?)?
                .get(1)?
                .as_bytes(),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn declared(start: &str, syntax: Syntax) -> &'static str {
        declared_encoding(start.as_bytes(), syntax).map_or("none", |found| found.encoding.name())
    }

    #[test]
    fn only_a_real_meta_declares_an_encoding() {
        for (start, name) in [
            (
                "<META Content='text/html; Charset=koi8-r' HTTP-EQUIV=Content-Type>",
                "KOI8-R",
            ),
            ("<meta charset=nonsense><meta charset='koi8-r'/>", "KOI8-R"),
            (
                "<!-- <meta charset=latin1> --><meta charset=koi8-r>",
                "KOI8-R",
            ),
            (
                "<meta name=description content='set charset=latin1'>",
                "none",
            ),
            (
                "<script>'<meta charset=latin1>'</script><a title='<meta charset=latin1>'>",
                "none",
            ),
            (
                "<metadata charset=latin1><!-- <?xml encoding='latin1'?> -->",
                "none",
            ),
            ("<meta charset=iso-8859-1", "none"),
        ] {
            assert_eq!(declared(start, Syntax::Html), name, "{start}");
        }
    }

    #[test]
    fn each_syntax_has_its_own_order() {
        let in_each =
            |start| [Syntax::Html, Syntax::Xhtml, Syntax::Xml].map(|it| declared(start, it));
        assert_eq!(
            in_each("\n<?xml version='1.0' encoding='big5'?>"),
            ["Big5"; 3]
        );
        assert_eq!(
            in_each("<?xml encoding='big5'?><meta charset='gbk'/>"),
            ["GBK", "Big5", "Big5"]
        );
        assert_eq!(
            in_each("<?xml version='1.0'?><meta charset='gbk'/>"),
            ["GBK", "none", "none"]
        );
        assert_eq!(in_each("<meta charset='gbk'/>"), ["GBK", "GBK", "none"]);
    }
}
