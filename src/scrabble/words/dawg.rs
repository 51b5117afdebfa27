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
#[derive(Clone)]
pub struct Dawg {
    /// The node of the empty prefix.
    pub root: Node,
    /// All other nodes. The children of one node are adjacent, in alphabetical order.
    nodes: Vec<Node>,
    /// For each letter, the letters that make a two-letter word when they go before it.
    ///
    /// The DAWG reads only forwards. Without this table and the next, finding what can go before a
    /// word on the board would mean trying every letter from the root.
    front_hooks_of_letters: [LetterSet; Letter::MAX_KINDS],
    /// The three-letter prefixes, indexed by their second letter and then by their third. Each is
    /// stored as its first letter and its node.
    openings: Vec<[Vec<(Letter, Node)>; Letter::MAX_KINDS]>,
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
        let mut dawg = Self {
            root,
            nodes: builder.nodes,
            front_hooks_of_letters: [LetterSet::EMPTY; Letter::MAX_KINDS],
            openings: vec![std::array::from_fn(|_| Vec::new()); Letter::MAX_KINDS],
        };
        dawg.list_openings();
        dawg
    }

    fn list_openings(&mut self) {
        for (first, node) in children(&self.nodes, self.root) {
            for (second, node) in children(&self.nodes, node) {
                if node.is_word() {
                    let hooks = &mut self.front_hooks_of_letters[second.index()];
                    *hooks = *hooks | first.into();
                }
                for (third, node) in children(&self.nodes, node) {
                    self.openings[second.index()][third.index()].push((first, node));
                }
            }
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
        for (letter, child) in children(&self.nodes, node) {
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
    pub fn letters_between(&self, prefix: Word, suffix: Word) -> LetterSet {
        match (prefix.get(0), suffix.get(0), suffix.get(1)) {
            (None, Some(second), None) => self.front_hooks_of_letters[second.index()],
            (None, Some(second), Some(third)) => {
                let openings = &self.openings[second.index()][third.index()];
                self.letters_ending_in(openings.iter().copied(), suffix.without_first(2).letters())
            }
            _ => match self.follow(self.root, prefix.letters()) {
                Some(node) => self.letters_ending_in(children(&self.nodes, node), suffix.letters()),
                None => LetterSet::EMPTY,
            },
        }
    }

    /// The letters of those `branches` whose nodes lead through `ending` to a word.
    fn letters_ending_in(
        &self,
        branches: impl Iterator<Item = (Letter, Node)>,
        ending: impl Iterator<Item = Letter> + Clone,
    ) -> LetterSet {
        if ending.clone().next().is_none() {
            // Which nodes are words is hard for the processor to predict, so there is no branch.
            return branches.fold(LetterSet::EMPTY, |letters, (letter, node)| {
                letters | select_unpredictable(node.is_word(), letter.into(), LetterSet::EMPTY)
            });
        }
        let makes_word =
            |&(_, node): &_| self.follow(node, ending.clone()).is_some_and(Node::is_word);
        branches
            .filter(makes_word)
            .map(|(letter, _)| letter)
            .collect()
    }
}

/// Yields each next letter of `node`, with the child that it leads to.
fn children(nodes: &[Node], node: Node) -> impl Iterator<Item = (Letter, Node)> {
    let children = nodes[node.first_child()..].iter().copied();
    node.next_letters().letters().zip(children)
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
