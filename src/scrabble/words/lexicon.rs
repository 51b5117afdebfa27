//! The words as a graph of letters, in which words share their endings as well as their starts.
//! Sharing keeps it small enough for the processor's cache.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;

use foldhash::HashMap;
use foldhash::fast::RandomState;

use super::word_map::WordList;
use crate::scrabble::tiles::{Letter, LetterSet, Word};

pub struct Lexicon {
    pub root: Node,
    nodes: Vec<Node>,
}

/// The start of some words. Its children lie side by side, in alphabetical order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
pub struct Node {
    next: LetterSet,
    /// The place of the first child, doubled, and 1 if a word ends here.
    link: u32,
}

impl Node {
    /// The letters that can come next.
    pub fn next(self) -> LetterSet {
        self.next
    }

    pub fn is_word(self) -> bool {
        self.link % 2 == 1
    }
}

impl Lexicon {
    pub fn new(mut list: WordList) -> Self {
        list.retain(|word| word.len() >= 2);
        let mut builder = Builder::default();
        let root = builder.grow(list.words(), 0);
        Self {
            root,
            nodes: builder.nodes,
        }
    }

    /// `letter` is one that can come next.
    pub fn child(&self, node: Node, letter: Letter) -> Node {
        self.nodes[(node.link / 2 + node.next().count_before(letter)) as usize]
    }

    pub fn follow(&self, node: Node, letters: impl IntoIterator<Item = Letter>) -> Option<Node> {
        let step = |node: Node, letter| {
            node.next()
                .contains(letter)
                .then(|| self.child(node, letter))
        };
        letters.into_iter().try_fold(node, step)
    }

    /// The letters that make a word between `stem` and `ending`.
    pub fn between(&self, stem: Node, ending: Word) -> LetterSet {
        let first = ending.get(0);
        // Most letters fail at the first step, which is taken for all of them without a branch.
        let children = stem
            .next()
            .letters()
            .zip(&self.nodes[(stem.link / 2) as usize..]);
        let likely = children.fold(LetterSet::EMPTY, |likely, (letter, child)| {
            let fits = first.map_or(child.is_word(), |first| child.next().contains(first));
            likely | select_unpredictable(fits, letter.into(), LetterSet::EMPTY)
        });
        if first.is_none() {
            return likely;
        }
        let end = |letter| self.follow(self.child(stem, letter), ending.letters());
        likely
            .letters()
            .filter(|&letter| end(letter).is_some_and(Node::is_word))
            .collect()
    }

    pub fn contains(&self, word: Word) -> bool {
        self.follow(self.root, word.letters())
            .is_some_and(Node::is_word)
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
                node.link = 1;
                continue;
            };
            let child = self.grow(branch, depth + 1);
            self.unplaced.push(child);
            node.next = node.next() | letter.into();
        }

        let (children, end) = (&self.unplaced[first..], self.nodes.len() as u32);
        let place = self
            .placed
            .entry(self.hasher.hash_one(children))
            .or_insert(end);
        if !self.nodes[*place as usize..].starts_with(children) {
            *place = end;
            self.nodes.extend(children);
        }
        self.unplaced.truncate(first);
        Node {
            link: 2 * *place + node.link,
            ..node
        }
    }
}
