//! The graph that all the formats share. A damaged file may have links that point outside it or in
//! a circle, so a [`Graph`] is checked once, when it is made.

use anyhow::{Result, ensure};

/// No list has a word of this many tiles, so a longer path must run in a circle.
const MAX_DEPTH: usize = 64;

/// The most nodes that a walk may visit, which is one for each distinct beginning of a word. A
/// small file can hold more words than any memory, because they share their endings.
const MAX_PREFIXES: usize = 20_000_000;

/// The error for a file that ends too early.
pub const CUT_SHORT: &str = "found the end of the file too early; it is cut short, \
                             or is not in the format that its extension names";

/// One tile, as the next in some words.
#[derive(Clone, Copy)]
pub struct Node {
    pub tile: u8,
    pub ends_word: bool,
    /// If not, the next node in the array is another choice for the same place in a word.
    pub is_last_sibling: bool,
    /// The index of the first choice for the next tile, or 0 if there is none.
    pub first_child: u32,
}

/// A graph in which every walk stays inside the array, and soon ends.
pub struct Graph {
    nodes: Vec<Node>,
    /// The index of the first choice for a word's first tile, or 0 if there is no word.
    root: u32,
    word_count: usize,
    highest_tile: u8,
}

impl Graph {
    pub fn new(mut nodes: Vec<Node>, root: u32) -> Result<Self> {
        // A run of siblings whose last one is missing is no use, and no link may lead to it. Every
        // link is checked, so that a cut shows even in a part of the file that we never walk.
        while nodes.pop_if(|node| !node.is_last_sibling).is_some() {}
        let mut links = nodes.iter().map(|node| node.first_child).chain([root]);
        ensure!(links.all(|link| (link as usize) < nodes.len()), CUT_SHORT);

        let graph = Self {
            nodes,
            root,
            word_count: 0,
            highest_tile: 0,
        };
        let mut prefix_count = 0;
        let mut word_count = 0;
        let mut highest_tile = 0;
        graph.walk(root, &mut Vec::new(), &mut |prefix, node| {
            prefix_count += 1;
            word_count += usize::from(node.ends_word);
            highest_tile = highest_tile.max(node.tile);
            ensure!(
                prefix.len() < MAX_DEPTH,
                "found links that run in a circle, expected every word to end; the file is damaged"
            );
            ensure!(
                prefix_count <= MAX_PREFIXES,
                "found over 20 million beginnings of words, expected fewer; the file may be damaged"
            );
            Ok(())
        })?;
        Ok(Self {
            word_count,
            highest_tile,
            ..graph
        })
    }

    pub fn word_count(&self) -> usize {
        self.word_count
    }

    pub fn highest_tile(&self) -> u8 {
        self.highest_tile
    }

    /// Calls `visit` with the tiles of each word, depth first: a word comes before its extensions.
    pub fn for_each_word(&self, mut visit: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let mut visit_prefix = |prefix: &[u8], node: Node| match node.ends_word {
            true => visit(prefix),
            false => Ok(()),
        };
        self.walk(self.root, &mut Vec::new(), &mut visit_prefix)
    }

    /// Visits the siblings that start at `first`, and all that follows each. `visit` gets the tiles
    /// that lead to a node, with its own as the last.
    fn walk(
        &self,
        first: u32,
        prefix: &mut Vec<u8>,
        visit: &mut impl FnMut(&[u8], Node) -> Result<()>,
    ) -> Result<()> {
        if first == 0 {
            return Ok(());
        }
        for &node in &self.nodes[first as usize..] {
            prefix.push(node.tile);
            visit(prefix, node)?;
            self.walk(node.first_child, prefix, visit)?;
            prefix.pop();
            if node.is_last_sibling {
                break;
            }
        }
        Ok(())
    }
}
