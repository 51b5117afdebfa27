//! The word list as a DAWG (directed acyclic word graph): a trie that also shares endings.
//!
//! Each path from the root spells the start of a word. Two starts that can be completed in exactly
//! the same ways share their descendants, which keeps the graph small enough for the processor's
//! cache.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;

use foldhash::HashMap;
use foldhash::fast::RandomState;

use super::word_map::WordList;
use crate::scrabble::tiles::{Letter, LetterSet, Word, WordBuilder};

/// The words that may be played on a board.
pub struct Dawg {
    /// The node of the empty prefix.
    pub root: Node,
    /// All other nodes. The children of one node are adjacent, in alphabetical order.
    nodes: Vec<Node>,
}

/// The state that is reached by spelling a prefix. It is packed into 12 bytes to save cache.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
pub struct Node {
    next_letters: LetterSet,
    /// The lowest bit says whether the prefix is a word. The others are the first child's index.
    link: u32,
}

impl Node {
    fn new(next_letters: LetterSet, first_child: u32, is_word: bool) -> Self {
        Self {
            next_letters,
            link: first_child << 1 | u32::from(is_word),
        }
    }

    /// The letters that can follow the prefix in some word. The node has a child for each.
    pub fn next_letters(self) -> LetterSet {
        self.next_letters
    }

    /// Whether the prefix is a whole word.
    pub fn is_word(self) -> bool {
        self.link & 1 == 1
    }

    fn first_child(self) -> usize {
        (self.link >> 1) as usize
    }
}

impl Dawg {
    /// Leaves out words of one letter, which cannot be played on a board.
    pub fn new(mut list: WordList) -> Self {
        list.retain(|word| word.len() >= 2);
        let mut builder = Builder::default();
        let root = builder.build(list.words(), 0);
        Self {
            root,
            nodes: builder.nodes,
        }
    }

    /// The child of `node` for `letter`, which must be one of its next letters.
    pub fn child(&self, node: Node, letter: Letter) -> Node {
        let earlier_children = node.next_letters().count_before(letter);
        self.nodes[node.first_child() + earlier_children as usize]
    }

    /// The node that `letters` lead to from `node`, or `None` if no word goes on that way.
    pub fn follow(
        &self,
        mut node: Node,
        letters: impl IntoIterator<Item = Letter>,
    ) -> Option<Node> {
        for letter in letters {
            if !node.next_letters().contains(letter) {
                return None;
            }
            node = self.child(node, letter);
        }
        Some(node)
    }

    pub fn contains(&self, word: Word) -> bool {
        self.follow(self.root, word.letters())
            .is_some_and(Node::is_word)
    }

    /// Every word, in alphabetical order.
    pub fn words(&self) -> Vec<Word> {
        let mut words = Vec::new();
        self.add_words(self.root, WordBuilder::default(), &mut words);
        words
    }

    fn add_words(&self, node: Node, prefix: WordBuilder, words: &mut Vec<Word>) {
        if node.is_word() {
            words.push(prefix.finish());
        }
        let children = &self.nodes[node.first_child()..];
        for (letter, &child) in node.next_letters().letters().zip(children) {
            self.add_words(child, prefix.with(letter), words);
        }
    }

    /// The letters that are in some word.
    pub fn letters(&self) -> LetterSet {
        let nodes = self.nodes.iter();
        nodes.fold(self.root.next_letters(), |letters, node| {
            letters | node.next_letters()
        })
    }

    /// The letters that make a word when they stand between `prefix` and `suffix`. This is the
    /// cross-check set of an empty square with those tiles on either side of it.
    pub fn letters_between(&self, prefix: Node, suffix: Word) -> LetterSet {
        // Most letters fail at the step after their own. Which ones is hard for the processor to
        // predict, so that step is taken for all of them without a branch.
        let children = &self.nodes[prefix.first_child()..];
        let following = suffix.get(0);
        let mut candidates = LetterSet::EMPTY;
        for (letter, child) in prefix.next_letters().letters().zip(children) {
            let fits = match following {
                Some(following) => child.next_letters().contains(following),
                None => child.is_word(),
            };
            candidates = candidates | select_unpredictable(fits, letter.into(), LetterSet::EMPTY);
        }
        if following.is_none() {
            return candidates;
        }

        let makes_word = |&letter: &Letter| {
            self.follow(self.child(prefix, letter), suffix.letters())
                .is_some_and(Node::is_word)
        };
        candidates.letters().filter(makes_word).collect()
    }
}

/// Builds the graph from its leaves up, storing each distinct list of children only once.
#[derive(Default)]
struct Builder {
    nodes: Vec<Node>,
    /// A stack with the finished children of every node that is still being built.
    pending: Vec<Node>,
    /// For the hash of a list of children, where such a list was last stored in `nodes`.
    stored: HashMap<u64, u32>,
    hasher: RandomState,
}

impl Builder {
    /// Builds the node of the prefix that `words` share, which has `depth` letters. The words are
    /// in alphabetical order.
    fn build(&mut self, words: &[Word], depth: usize) -> Node {
        let children_start = self.pending.len();
        let mut next_letters = LetterSet::EMPTY;
        let mut is_word = false;
        for branch in words.chunk_by(|a, b| a.get(depth) == b.get(depth)) {
            match branch[0].get(depth) {
                None => is_word = true,
                Some(letter) => {
                    let child = self.build(branch, depth + 1);
                    self.pending.push(child);
                    next_letters = next_letters | letter.into();
                }
            }
        }
        Node::new(next_letters, self.store_children(children_start), is_word)
    }

    /// Takes the nodes from `start` on off the stack, and returns where that list is in `nodes`.
    fn store_children(&mut self, start: usize) -> u32 {
        let children = &self.pending[start..];
        let end = self.nodes.len() as u32;
        let hash = self.hasher.hash_one(children);
        let index = self.stored.entry(hash).or_insert(end);
        // Different lists may share a hash, so the stored one is compared before it is shared.
        if !self.nodes[*index as usize..].starts_with(children) {
            *index = end;
            self.nodes.extend(children);
        }
        self.pending.truncate(start);
        *index
    }
}
