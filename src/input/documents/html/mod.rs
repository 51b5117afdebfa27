//! Reads web pages, however loosely they are written, in one pass and in bounded memory.
//!
//! html5ever cuts a page into tokens, and its tree builder decides what holds what as a browser
//! would. `token_sink` stands between the two, and `tree` turns the builder's actions into text.

mod attribute_count;
pub mod elements;
mod token_sink;
mod tree;

use std::cell::Cell;
use std::io::{BufRead, Read};
use std::iter;

use anyhow::Result;
use html5ever::TokenizerResult;
use html5ever::data::{C1_REPLACEMENTS, NAMED_ENTITIES};
use html5ever::tokenizer::{BufferQueue, TokenSink, Tokenizer, TokenizerOpts};
use html5ever::tree_builder::TreeBuilder;
use memchr::memchr;

use self::attribute_count::AttributeCounter;
use self::token_sink::PageSink;
use self::tree::Tree;
use super::markup::MarkupReader;
use super::paragraphs::ParagraphWriter;
use super::syntax::Syntax;
use crate::input::FileEncoding;
use crate::input::split_at_ascii;
use crate::input::text::next_char_boundary;

/// The tokenizer gets about this many bytes at most, before a tag's attributes are counted again.
const MAX_PIECE_SIZE: usize = 4 << 10;

/// Writes out the text that a browser would show. `encoding` applies if the page declares none.
pub fn read(
    bytes: impl Read,
    encoding: FileEncoding,
    syntax: Syntax,
    out: &mut ParagraphWriter,
) -> Result<()> {
    let token_size = Cell::new(0);
    let mut source = MarkupReader::new(bytes, encoding, syntax, &token_size)?;
    let tokenizer = tokenizer(PageSink::new(syntax, out, &token_size));
    let queue = BufferQueue::default();
    let mut attributes = AttributeCounter::default();
    while let Some(piece) = first_piece(source.unread_text()?) {
        queue.push_back(piece.into());
        // The tokenizer pauses only if its sink asks it to, which it never does.
        let _ = tokenizer.feed(&queue);
        if tokenizer.sink.take_has_had_token()? {
            attributes = AttributeCounter::default();
        } else {
            attributes.read(piece);
            attribute_count::check(attributes.count)?;
        }
        let length = piece.len();
        source.consume(length);
    }
    tokenizer.end();
    tokenizer.sink.finish()
}

/// The start of `text`, up to the next `<`. So a tag is always at the start of a piece.
fn first_piece(text: &str) -> Option<&str> {
    let start = &text[..next_char_boundary(text, MAX_PIECE_SIZE.min(text.len()))];
    let next_tag = memchr(b'<', start.as_bytes().get(1..)?);
    Some(next_tag.map_or(start, |offset| &start[..=offset]))
}

fn tokenizer<Sink: TokenSink>(sink: Sink) -> Tokenizer<Sink> {
    // It would drop a U+FEFF from the start of every piece, and not only of the page.
    let options = TokenizerOpts {
        discard_bom: false,
        ..TokenizerOpts::default()
    };
    Tokenizer::new(sink, options)
}

/// The label of each encoding that a `<meta>` gives in `start`. The page is parsed, because a plain
/// search would also find a `<meta>` that only stands in a comment, a script or an attribute.
pub fn encoding_labels(start: &str) -> impl Iterator<Item = String> + use<> {
    let tokenizer = tokenizer(TreeBuilder::new(Tree::new(), Default::default()));
    let queue = BufferQueue::default();
    queue.push_back(start.into());
    iter::from_fn(move || {
        loop {
            let pause = tokenizer.feed(&queue);
            // The builder also reports the `charset` of a `<link>`, which is another file's.
            let element = tokenizer.sink.sink.take_changes().opened;
            let is_meta = element.is_some_and(|element| element.name() == "meta");
            match pause {
                TokenizerResult::Done => return None,
                TokenizerResult::EncodingIndicator(label) if is_meta => return Some(label.into()),
                _ => {}
            }
        }
    })
}

/// `text` with its entities replaced. Any other `&` stays.
pub fn decode_entities(text: &str) -> String {
    let mut parts = split_at_ascii(text, b'&');
    let mut decoded = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let entity = part.split_once(';');
        match entity.and_then(|(name, rest)| Some((entity_text(name)?, rest))) {
            Some((replacement, rest)) => decoded.extend([&replacement, rest]),
            None => decoded.extend(["&", part]),
        }
    }
    decoded
}

/// The text that `&name;` stands for in HTML, if any. Many XML files use these entities too.
pub fn entity_text(name: &str) -> Option<String> {
    let Some(number) = name.strip_prefix('#') else {
        // An entity stands for one or two characters, and 0 is none.
        let &(first, second) = NAMED_ENTITIES.get(&format!("{name};"))?;
        let codes = [first, second].into_iter().filter(|&code| code != 0);
        return codes.map(char::from_u32).collect();
    };
    let code = match number.strip_prefix(['x', 'X']) {
        Some(digits) => u32::from_str_radix(digits, 16).ok()?,
        None => number.parse().ok()?,
    };
    // The numbers from 128 to 159 mean what they do in Windows-1252.
    let in_windows = code
        .checked_sub(128)
        .and_then(|index| *C1_REPLACEMENTS.get(index as usize)?);
    let character = in_windows.or(char::from_u32(code).filter(|_| code != 0));
    Some(character.unwrap_or(char::REPLACEMENT_CHARACTER).into())
}

#[cfg(test)]
mod tests {
    use proptest::sample::select;

    use super::*;
    use crate::input::Input;
    use crate::input::documents::testing::{
        Extracted, HTML_TAGS, assert_never_panics, text_written_by,
    };
    use crate::input::generators::markup;

    fn text_in(syntax: Syntax, page: impl Into<Vec<u8>>) -> String {
        let page = page.into();
        text_written_by(|out| read(&page[..], FileEncoding::fixed_utf8(), syntax, out))
    }

    fn text(page: impl Into<Vec<u8>>) -> String {
        text_in(Syntax::Html, page)
    }

    #[test]
    fn blocks_and_breaks_separate_words_and_inline_markup_does_not() {
        let page =
            "<P><b>T</b>he\ncaf&eacute;<br>isn&#8217;t<p> <li>a<td>b</li><x-y>c</x-y>d<!-- e -->f";
        assert_eq!(text(page), "The café isn’t|a|b|cdf");
    }

    #[test]
    fn what_a_browser_does_not_show_is_left_out() {
        for page in [
            "<title>t</title><style>p{}</style><script>if (a<b) w('<p>x<script>')</script>ab",
            "a<del>x<del>y</del>z</del>b",
            "<div hidden><div>x</div>y</div><img hidden>a<i style='DISPLAY: none'>x</i>b",
            "<ul><li hidden>x<li><ruby>a<rt>x</ruby>b<li hidden><p>x</p>y</ul>",
            "<dl><dd hidden>x</dl><select><option hidden>x</select><p style='color:red'>ab",
            "<p hidden><b>x</b>y</p><span hidden><b>x</div>y</b></span></i hidden><i>ab",
            "<dialog>x</dialog><video>x</video><dialog open>a<![CDATA[x]]>b",
            "<p style='display:\tnone !important;display:block'>x\
             <p style='DISPLAY : /**/ None'>x<p>ab",
            "<i style='--display:none;/*;display:none;*/'>a</i>\
             <i hidden style='display:none;display:inline'>b",
            "<dl><dd hidden><b>x</b>y</dl>ab",
            "<body style='display:none'><div><p hidden>x</div><p hidden=until-found>ab",
        ] {
            assert_eq!(text(page), "ab", "{page}");
        }
    }

    #[test]
    fn hidden_text_ends_where_a_browser_ends_it() {
        for (page, shown) in [
            ("<p hidden>x<h1>a</h1>", "a"),
            ("<dl><dt hidden>x<dd>a</dl>", "a"),
            (
                "<table><tr><td hidden>x<th>a<tbody hidden><tr><td>x<tbody><tr><td>b",
                "a|b",
            ),
            ("<ul><li hidden>x<ul><li>x</li></ul>x</li><li>a</ul>", "a"),
            ("<div><span hidden>x</div>a", "a"),
            ("<h1 hidden>x</h2>a", "a"),
            ("<p><b hidden>x<p>x</b>a", "a"),
            (
                "<div hidden/>x</div><svg><g hidden/><text><![CDATA[a]]></text></svg>",
                "a",
            ),
            ("<table hidden>a<tr><td>x</table>", "a"),
            ("<p hidden><table><td>x</table><p>a", "a"),
            ("<!doctype html><p hidden><table><td>a</table>", "a"),
            ("<b><p>a</b>b</div>c", "abc"),
            ("a<p hidden>x", "a"),
        ] {
            assert_eq!(text(page), shown, "{page}");
        }
    }

    #[test]
    fn text_that_may_be_lost_gets_a_warning() {
        for (page, warning) in [
            (
                "a<script/>b",
                "skipped all that follows the unclosed element \"script\"",
            ),
            ("a<b><span hidden><p>b</b>", "text may be missing"),
            (
                "a<iframe srcdoc='b'></iframe>",
                "skipped any text in an iframe",
            ),
        ] {
            assert!(text(page).starts_with(&format!("a|!{warning}")), "{page}");
        }
    }

    #[test]
    fn a_page_may_have_any_depth() {
        let deep = |rest| text("<div><b>".repeat(5000) + rest);
        assert_eq!(deep("a<p hidden>x<h1>b<script>x</script>"), "a|b");
        assert!(deep("a<div hidden><div>x</div>y</div>").contains("!hidden text may be counted"));
    }

    #[test]
    fn a_tag_may_have_ten_thousand_attributes_and_values_of_any_length() {
        let names = |count| (0..count).map(|n| format!(" a{n}")).collect::<String>();
        let many = names(100_000);
        for page in [
            format!("<p{}>a", names(10_000)),
            format!("<p title = '<{many}' lang=\"'{many}\">a"),
            format!("<!-- <p{many} --><script><p{many}</script>a"),
        ] {
            assert_eq!(text(page), "a");
        }
        for attributes in [
            names(10_001),
            many.replace(' ', "/"),
            many.replace(' ', " b=''"),
        ] {
            assert!(text(format!("<p{attributes}>a")).contains("over 10,000 attributes"));
        }
    }

    #[test]
    fn in_xhtml_any_element_may_close_itself_and_cdata_is_text() {
        let page = "<title/><script/><p hidden=''/>a<![CDATA[b <c> & d]]><svg><g><g/></g></svg>";
        assert_eq!(text_in(Syntax::Xhtml, page), "ab <c> & d");
    }

    #[test]
    fn only_a_whole_name_is_an_entity() {
        assert_eq!(entity_text("semi").as_deref(), Some(";"));
        assert_eq!(entity_text("not").as_deref(), Some("¬"));
        assert_eq!(entity_text("notit"), None);
    }

    #[test]
    fn a_number_is_read_as_a_browser_reads_it() {
        for name in ["#233", "#xE9", "#146", "#129", "#0", "#xD800", "#1114112"] {
            assert_eq!(
                entity_text(name),
                Some(text(format!("&{name};a")).replace('a', ""))
            );
        }
    }

    #[test]
    fn a_page_is_in_the_encoding_that_it_names() {
        assert_eq!(text(b"<meta charset=latin1>caf\xe9"), "café");
        assert_eq!(text("<meta charset=utf-16>café"), "café");
        assert!(text(b"<p>caf\xe9").contains("found the byte 0xE9, expected UTF-8"));
    }

    #[test]
    fn any_page_that_decodes_is_read() {
        let syntax = select(vec![Syntax::Html, Syntax::Xhtml]);
        let pages = (markup("html", HTML_TAGS), syntax);
        assert_never_panics(1000, pages, |(page, syntax)| {
            let encoding = FileEncoding::fixed_utf8();
            let extracted = Extracted::by(|out| read(page.as_slice(), encoding, syntax, out));
            let mut decoded = Input::of(page.as_slice());
            let is_text = decoded.all(|chunk| chunk.is_ok());
            // A page in UTF-8 may declare another encoding, and not be valid in that.
            let is_misdeclared = page.starts_with(b"<?xml");
            assert!(extracted.error.is_none() || !is_text || is_misdeclared);
            extracted
        });
    }
}
