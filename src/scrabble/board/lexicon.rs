//! The words as a graph of letters, in which words share their endings as well as their starts.
//! Sharing keeps it small enough for the processor's cache.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;

use crate::scrabble::letters::{Letter, LetterSet, Word};
use crate::scrabble::word_list::WordList;

pub struct Lexicon {
    pub root: Node,
    nodes: Vec<Node>,
}

/// The start of some words. Its children lie side by side, in alphabetical order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Node {
    /// The letters that can come next.
    pub next: LetterSet,
    pub is_word: bool,
    first_child: u32,
}

impl Lexicon {
    pub fn new(mut list: WordList) -> Self {
        list.retain(|word| word.len() >= 2);
        let mut builder = Builder::default();
        let root = builder.grow(list.words(), 0);
        Self { root, nodes: builder.nodes }
    }

    pub fn child(&self, node: Node, letter: Letter) -> Option<Node> {
        let child = || self.nodes[(node.first_child + node.next.count_before(letter)) as usize];
        node.next.contains(letter).then(child)
    }

    pub fn follow(&self, node: Node, mut letters: impl Iterator<Item = Letter>) -> Option<Node> {
        letters.try_fold(node, |node, letter| self.child(node, letter))
    }

    pub fn contains(&self, word: Word) -> bool {
        self.follow(self.root, word.letters()).is_some_and(|node| node.is_word)
    }
}

#[derive(Default)]
struct Builder {
    nodes: Vec<Node>,
    /// The children so far of each node that is being built.
    unplaced: Vec<Node>,
    /// Where children with this hash were last placed.
    placed: HashMap<u64, u32>,
    hasher: RandomState,
}

impl Builder {
    /// The node for `words`, which are in order and share their first `depth` letters.
    fn grow(&mut self, words: &[Word], depth: usize) -> Node {
        let (mut node, first) = (Node::default(), self.unplaced.len());
        for branch in words.chunk_by(|a, b| a.get(depth) == b.get(depth)) {
            let Some(letter) = branch[0].get(depth) else {
                node.is_word = true;
                continue;
            };
            let child = self.grow(branch, depth + 1);
            self.unplaced.push(child);
            node.next = node.next | letter.into();
        }

        let (children, end) = (&self.unplaced[first..], self.nodes.len() as u32);
        let place = self.placed.entry(self.hasher.hash_one(children)).or_insert(end);
        if !self.nodes[*place as usize..].starts_with(children) {
            *place = end;
            self.nodes.extend(children);
        }
        self.unplaced.truncate(first);
        Node { first_child: *place, ..node }
    }
}
