//! Decodes the formats of Andy Kurnia's wolges, which Woogles, Macondo and MAGPIE use too.
//!
//! A `.kwg` (Kurnia word graph) is an array of nodes, each a little-endian number of 32 bits:
//!
//! | Bits | Hold |
//! |---|---|
//! | 24 to 31 | The tile, counted from 1 in the order of the alphabet |
//! | 23 | Whether a word ends here |
//! | 22 | Whether this is the last sibling |
//! | 0 to 21 | The index of the first child, or 0 |
//!
//! The words start at the child of node 0. Node 1 leads to a second graph, which we do not need.
//!
//! A `.klv2` (Kurnia leave values) has a count of nodes, those nodes, a count of values, and those
//! values as floats, all of 32 bits. Its words are leaves, in which tile 0 is the blank.

use anyhow::{Context, Result, ensure};

use super::graph::{CUT_SHORT, Graph, Node};
use super::{LeaveGraph, TileCode, WordGraph};
use crate::scrabble::tiles::{Alphabet, Case};

/// The bytes of a node, a count or a value.
type Item = [u8; 4];

/// A shorter list may well have no word with the last letter of its alphabet.
const MIN_WORDS_FOR_EVERY_TILE: usize = 10_000;

pub fn read_kwg(bytes: &[u8]) -> Result<WordGraph> {
    Ok(WordGraph {
        graph: decode_graph(split_into_items(bytes)?)?,
        tiles: TileCode::ByPosition,
    })
}

pub fn read_klv2(bytes: &[u8]) -> Result<LeaveGraph> {
    let (nodes, rest) = split_counted(split_into_items(bytes)?)?;
    let (values, rest) = split_counted(rest)?;
    let graph = decode_graph(nodes)?;
    let found = values.len() + rest.len();
    let expected = graph.word_count();
    ensure!(
        found == expected && rest.is_empty(),
        "found {found} values, expected one for each of the {expected} leaves; the file is damaged"
    );
    let points = values.iter().copied().map(f32::from_le_bytes).collect();
    Ok(LeaveGraph { graph, points })
}

fn split_into_items(bytes: &[u8]) -> Result<&[Item]> {
    let (items, rest) = bytes.as_chunks();
    ensure!(rest.is_empty(), CUT_SHORT);
    Ok(items)
}

/// Takes the first item as a count. Returns that many of the items after it, and the rest.
fn split_counted(items: &[Item]) -> Result<(&[Item], &[Item])> {
    let (&count, rest) = items.split_first().context(CUT_SHORT)?;
    let count = u32::from_le_bytes(count) as usize;
    rest.split_at_checked(count).context(CUT_SHORT)
}

fn decode_graph(nodes: &[Item]) -> Result<Graph> {
    let nodes: Vec<_> = nodes.iter().copied().map(decode_node).collect();
    let root = nodes.first().map_or(0, |node| node.first_child);
    Graph::new(nodes, root)
}

fn decode_node(bytes: Item) -> Node {
    let bits = u32::from_le_bytes(bytes);
    Node {
        tile: (bits >> 24) as u8,
        ends_word: bits & 1 << 23 != 0,
        is_last_sibling: bits & 1 << 22 != 0,
        first_child: bits & ((1 << 22) - 1),
    }
}

/// These files do not name their alphabet, so an English one would be read as nonsense in German.
/// The only sign of that is that the last tiles are never used.
pub fn shorter_alphabet_warning(graph: &Graph, alphabet: &Alphabet) -> Option<String> {
    let unused = alphabet.all().letters().skip(graph.highest_tile().into());
    let unused = alphabet.format_held(unused, Case::Upper);
    (graph.word_count() >= MIN_WORDS_FOR_EVERY_TILE && !unused.is_empty()).then(|| {
        format!("found no use of {unused}; if the file is for another alphabet, it is misread")
    })
}
