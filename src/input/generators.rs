//! Generates input for the property tests which check that no file makes a reader panic.
//!
//! Random bytes would be refused at once, and test little. So these strategies start from the
//! vocabulary of a real format, or from a valid file, and then disorder or damage it.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// The text that may stand between tags, with references, CDATA and a comment.
const TEXTS: &[&str] = &[
    "a",
    "word",
    "é-",
    "𝔸",
    " ",
    "\n",
    "&amp;",
    "&#13;",
    "&#0;",
    "&eacute;",
    "&own;",
    "<![CDATA[<b>]]>",
    "<!-- c -->",
];

/// Pieces of markup that are incomplete, or that are allowed only at the start of a file.
const STRAY_MARKUP: &[&str] = &[
    "<",
    ">",
    "&",
    "&#",
    "='",
    "\"",
    "<!--",
    "<![CDATA[",
    "<!DOCTYPE",
    "<!DOCTYPE a [<!ENTITY own 'b&#233;'>]>",
    "<?xml version='1.0' encoding='shift_jis'?>",
    "<meta charset='koi8-r'/>",
];

/// Generates up to `max_count` of the `pieces`, joined in any order and with any repeats.
pub fn fragments(
    pieces: &'static [&'static str],
    max_count: usize,
) -> impl Strategy<Value = String> {
    vec(select(pieces), 0..=max_count).prop_map(|chosen| chosen.concat())
}

/// One change to the bytes of a file.
#[derive(Clone, Debug)]
enum Damage {
    Replace(u8),
    Insert(u8),
    Remove,
    /// The rest of the file is lost.
    Cut,
}

/// Generates the files of `valid`, each with one to three bytes changed, added or removed, or with
/// its end cut off.
pub fn damaged(valid: impl Strategy<Value: Into<Vec<u8>>>) -> impl Strategy<Value = Vec<u8>> {
    // ASCII seldom makes the decoder refuse a text, and the extremes suit sizes and offsets.
    let byte = prop_oneof![3 => 0x20..0x7f_u8, 1 => Just(0), 1 => Just(0xff), 1 => any::<u8>()];
    let damage = prop_oneof![
        6 => byte.clone().prop_map(Damage::Replace),
        1 => byte.prop_map(Damage::Insert),
        1 => Just(Damage::Remove),
        1 => Just(Damage::Cut),
    ];
    let damages = vec((any::<Index>(), damage), 1..=3);
    (valid, damages).prop_map(|(file, damages)| {
        let mut bytes: Vec<u8> = file.into();
        for (position, damage) in damages {
            if bytes.is_empty() {
                break;
            }
            let position = position.index(bytes.len());
            match damage {
                Damage::Replace(byte) => bytes[position] = byte,
                Damage::Insert(byte) => bytes.insert(position, byte),
                Damage::Remove => {
                    bytes.remove(position);
                }
                Damage::Cut => bytes.truncate(position),
            }
        }
        bytes
    })
}

/// Generates HTML or XML from a vocabulary of `tags`. Half of the files are well-formed, with the
/// element `root` round them. The others are such files with damage, or are tags in no order.
///
/// A tag is a name with any attributes, such as `lb break='no'`. An entry may also be a path of
/// nested tags, such as `r > rPr > vanish`, which would seldom come together by chance.
pub fn markup(root: &'static str, tags: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        2 => well_formed(root, tags).prop_map(String::into_bytes),
        1 => damaged(well_formed(root, tags)),
        1 => tag_soup(tags).prop_map(String::into_bytes),
    ]
}

/// One step in writing a well-formed document.
#[derive(Clone, Debug)]
enum Step {
    /// Opens each tag of a path.
    Open(&'static str),
    /// Closes up to this many elements.
    Close(usize),
    Text(&'static str),
}

/// Generates well-formed XML in which the `tags` nest in any way, inside the element `root`.
pub fn well_formed(
    root: &'static str,
    tags: &'static [&'static str],
) -> impl Strategy<Value = String> {
    let step = prop_oneof![
        select(tags).prop_map(Step::Open),
        (1..=3usize).prop_map(Step::Close),
        select(TEXTS).prop_map(Step::Text),
    ];
    vec(step, 0..60).prop_map(move |steps| {
        let mut xml = start_tag(root);
        let mut open = Vec::new();
        for step in steps {
            match step {
                Step::Open(path) => {
                    for tag in path.split(" > ") {
                        xml += &start_tag(tag);
                        open.push(tag);
                    }
                }
                Step::Close(count) => {
                    let closed = open.split_off(open.len().saturating_sub(count));
                    xml.extend(closed.into_iter().rev().map(end_tag));
                }
                Step::Text(text) => xml += text,
            }
        }
        xml.extend(open.into_iter().rev().map(end_tag));
        xml + &end_tag(root)
    })
}

/// Generates start tags, end tags, text and stray markup in any order.
fn tag_soup(paths: &'static [&'static str]) -> impl Strategy<Value = String> {
    let tags: Vec<_> = paths.iter().flat_map(|path| path.split(" > ")).collect();
    let tag = select(tags);
    let piece = prop_oneof![
        6 => tag.clone().prop_map(start_tag),
        4 => tag.clone().prop_map(end_tag),
        1 => tag.prop_map(|tag| format!("<{tag}/>")),
        4 => select(TEXTS).prop_map(String::from),
        1 => select(STRAY_MARKUP).prop_map(String::from),
    ];
    vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

fn start_tag(tag: &str) -> String {
    format!("<{tag}>")
}

fn end_tag(tag: &str) -> String {
    let name = tag.split(' ').next().unwrap();
    format!("</{name}>")
}
