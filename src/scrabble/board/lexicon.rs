//! The words as a letter tree, compact enough to build at start-up and to stay in the cache.

use crate::scrabble::letters::{Letter, LetterSet, Word};
use crate::scrabble::word_list::WordList;

pub struct Lexicon {
    list: WordList,
    nodes: Vec<Node>,
}

/// The start of some words. Its children lie side by side, in alphabetical order.
#[derive(Clone, Copy)]
pub struct Node {
    /// The letters that can come next.
    pub next: LetterSet,
    first_child: u32,
    /// The word that ends here; past the end of the list if none does.
    word: u32,
}

const DEAD_END: Node = Node { next: LetterSet::EMPTY, first_child: 0, word: u32::MAX };

impl Lexicon {
    pub fn new(mut list: WordList) -> Self {
        list.retain(|word| word.len() >= 2);
        let mut nodes = vec![DEAD_END];
        nodes[0] = grow(&mut nodes, list.words(), 0, 0);
        Self { list, nodes }
    }

    pub fn root(&self) -> Node {
        self.nodes[0]
    }

    pub fn child(&self, node: Node, letter: Letter) -> Option<Node> {
        let child = || self.nodes[(node.first_child + node.next.count_before(letter)) as usize];
        node.next.contains(letter).then(child)
    }

    pub fn follow(&self, node: Node, mut letters: impl Iterator<Item = Letter>) -> Option<Node> {
        letters.try_fold(node, |node, letter| self.child(node, letter))
    }

    pub fn word(&self, node: Node) -> Option<&Word> {
        self.list.words().get(node.word as usize)
    }

    pub fn contains(&self, word: Word) -> bool {
        self.follow(self.root(), word.letters()).is_some_and(|node| self.word(node).is_some())
    }
}

/// The node for `words`, which share `depth` letters and start at `number` in the list.
fn grow(nodes: &mut Vec<Node>, mut words: &[Word], mut number: u32, depth: usize) -> Node {
    let mut node = Node { first_child: nodes.len() as u32, ..DEAD_END };
    if let [first, longer @ ..] = words
        && first.len() == depth
    {
        (node.word, words, number) = (number, longer, number + 1);
    }
    node.next = words.iter().filter_map(|word| word.get(depth)).collect();
    nodes.extend(node.next.letters().map(|_| DEAD_END));

    let branches = words.chunk_by(|a, b| a.get(depth) == b.get(depth));
    for (child, branch) in (node.first_child as usize..).zip(branches) {
        nodes[child] = grow(nodes, branch, number, depth + 1);
        number += branch.len() as u32;
    }
    node
}
