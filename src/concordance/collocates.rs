//! The words that keep company with a node word, and how strongly.

use std::collections::VecDeque;

use anyhow::Result;

use super::alphabet;
use super::corpus::Passage;
use super::phrase::Pattern;
use super::stop_words::StopWords;
use super::vocabulary::{Vocabulary, WordId};
use super::word::{Case, Word};

pub struct Collocate {
    pub word: Word,
    /// The times that it stands within the span of an occurrence of the node.
    pub count: u64,
    pub log_dice: f64,
    pub mi: f64,
}

#[derive(Default)]
struct Tally {
    is_node: bool,
    frequency: u64,
    near_node: u64,
}

/// The collocates of `node` within `span` words either side, in alphabetical order.
pub fn find(
    passages: impl Iterator<Item = Result<Passage>>,
    node: &Pattern,
    span: usize,
    case: Case,
    stop_words: &StopWords,
) -> Result<Vec<Collocate>> {
    let (mut vocabulary, mut tallies) = (Vocabulary::new(case), Vec::new());
    let mut window = Window::default();
    for passage in passages {
        let passage = passage?;
        if passage.opens_file {
            window = Window::default();
        }
        let tokens = vocabulary.tokenize(&passage.text);
        let unseen = |word: &str| Tally { is_node: node.matches(word), ..Tally::default() };
        vocabulary.extend_table(&mut tallies, unseen);
        for token in tokens {
            window.advance(token.word, span, &mut tallies);
        }
    }

    let frequency = |tally: &Tally| tally.frequency as f64;
    let all: f64 = tallies.iter().map(frequency).sum();
    let x: f64 = tallies.iter().filter(|tally| tally.is_node).map(frequency).sum();
    let mut collocates: Vec<_> = (vocabulary.words().zip(&tallies))
        .filter(|(word, tally)| tally.near_node > 0 && !stop_words.contains(word))
        .map(|(word, tally)| {
            let (a, y) = (tally.near_node as f64, frequency(tally));
            Collocate {
                word: word.into(),
                count: tally.near_node,
                log_dice: 14.0 + (2.0 * a / (x + y)).log2(),
                mi: (a * all / (x * y)).log2(),
            }
        })
        .collect();
    alphabet::sort_by(&mut collocates, |collocate| &collocate.word);
    Ok(collocates)
}

/// The last `span` words. Each pair of neighbours is counted when its later word arrives.
#[derive(Default)]
struct Window {
    words: VecDeque<WordId>,
    nodes: u64,
}

impl Window {
    fn advance(&mut self, word: WordId, span: usize, tallies: &mut [Tally]) {
        let tally = &mut tallies[word.index()];
        tally.frequency += 1;
        tally.near_node += self.nodes;
        if tally.is_node {
            self.nodes += 1;
            for earlier in &self.words {
                tallies[earlier.index()].near_node += 1;
            }
        }
        self.words.push_back(word);
        if self.words.len() > span
            && let Some(oldest) = self.words.pop_front()
        {
            self.nodes -= u64::from(tallies[oldest.index()].is_node);
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::{corpus, phrase};
    use super::*;
    use crate::input::Input;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn counts_are_the_pairs_within_the_span(
            words in vec("[abc]", 0..20),
            span in 1..5usize,
            chunk_size in 1..20usize,
        ) {
            let input = Input::of(words.join(" ")).chunk_size(chunk_size);
            let node = &phrase::parse("a", Case::Lower).unwrap()[0];
            let passages = corpus::passages(input, false);
            let found = find(passages, node, span, Case::Lower, &StopWords::default()).unwrap();

            let pairs = iproduct!(0..words.len(), 0..words.len())
                .filter(|&(node, other)| words[node] == "a" && (1..=span).contains(&node.abs_diff(other)));
            let expected = pairs.map(|(_, other)| words[other].as_str()).counts();
            let found = found.iter().map(|each| (each.word.as_str(), each.count as usize));
            prop_assert_eq!(found.collect_vec(), expected.into_iter().sorted().collect_vec());
        }
    }
}
