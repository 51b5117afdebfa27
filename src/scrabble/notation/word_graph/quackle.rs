//! Decodes version 1 of Quackle's `.dawg`.
//!
//! The header has a byte for the version, 16 of a hash, three for the number of words and one for
//! the number of tiles. Each tile follows in UTF-8, with a space after it. Then come the nodes:
//!
//! | Bytes | Hold |
//! |---|---|
//! | 0 to 2 | The index of the first child, big-endian, or 0 |
//! | 3 | The tile's index in bits 0 to 5, and in bit 6 whether this is the last sibling |
//! | 4 to 6 | Anything but 0 if a word ends here |

use anyhow::{Context, Result, ensure};

use super::graph::{CUT_SHORT, Graph, Node};
use super::{TileCode, WordGraph};

const VERSION: u8 = 1;
const HEADER_SIZE: usize = 21;
const NODE_SIZE: usize = 7;

/// The index of the node at which the words start.
const ROOT: u32 = 1;

pub fn read_dawg(bytes: &[u8]) -> Result<WordGraph> {
    let (header, mut rest) = bytes
        .split_first_chunk::<HEADER_SIZE>()
        .context(CUT_SHORT)?;
    let &[version, .., tile_count] = header;
    ensure!(
        version == VERSION,
        "found the first byte {version}, expected version {VERSION} of Quackle's format"
    );

    let mut spellings = Vec::new();
    for _ in 0..tile_count {
        let length = memchr::memchr(b' ', rest).context(CUT_SHORT)?;
        // Bars may enclose a tile of several letters, as brackets do on our racks.
        spellings.push(String::from_utf8_lossy(&rest[..length]).replace('|', ""));
        rest = &rest[length + 1..];
    }

    let (nodes, rest) = rest.as_chunks::<NODE_SIZE>();
    ensure!(rest.is_empty(), CUT_SHORT);
    Ok(WordGraph {
        graph: Graph::new(nodes.iter().copied().map(decode_node).collect(), ROOT)?,
        tiles: TileCode::Spelt(spellings),
    })
}

fn decode_node([high, middle, low, tile, end_of_word @ ..]: [u8; NODE_SIZE]) -> Node {
    Node {
        tile: tile & 0b11_1111,
        ends_word: end_of_word != [0; 3],
        is_last_sibling: tile & 1 << 6 != 0,
        first_child: u32::from_be_bytes([0, high, middle, low]),
    }
}
