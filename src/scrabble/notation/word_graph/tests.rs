//! Tests the binary formats on files that are written here, whole and damaged.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::Index;

use super::graph::Node;
use super::*;
use crate::input::Input;
use crate::scrabble::notation::{leave_file, rule_file};
use crate::scrabble::testing::english;
use crate::scrabble::tiles::Word;
use crate::testing::for_all;

const FEW: [&str; 6] = ["act", "at", "ate", "cat", "qi", "za"];

/// The nodes of a plain trie of `words`, which are in order. Node 0 leads to the rest.
fn trie(words: &[Vec<u8>]) -> Vec<Node> {
    let mut nodes = vec![Node {
        tile: 0,
        ends_word: false,
        is_last_sibling: true,
        first_child: 1,
    }];
    add_siblings(&mut nodes, words.iter().map(Vec::as_slice).collect());
    nodes
}

/// Adds a node for each first tile of `endings`, and returns the index of the first.
fn add_siblings(nodes: &mut Vec<Node>, endings: Vec<&[u8]>) -> u32 {
    let firsts = endings.iter().filter_map(|ending| ending.first());
    let tiles = firsts.copied().dedup().collect_vec();
    if tiles.is_empty() {
        return 0;
    }
    let first = nodes.len();
    nodes.resize(first + tiles.len(), nodes[0]);
    for (offset, &tile) in tiles.iter().enumerate() {
        let rests = endings.iter().filter_map(|it| it.strip_prefix(&[tile]));
        nodes[first + offset] = Node {
            tile,
            ends_word: endings.contains(&[tile].as_slice()),
            is_last_sibling: offset + 1 == tiles.len(),
            first_child: add_siblings(nodes, rests.collect()),
        };
    }
    first as u32
}

/// The trie of English `words`, in which A is the tile `first_tile`.
fn english_trie(words: &[impl AsRef<str>], first_tile: u8) -> Vec<Node> {
    let tiles = |word: &str| word.bytes().map(|byte| byte - b'a' + first_tile).collect();
    trie(&words.iter().map(|word| tiles(word.as_ref())).collect_vec())
}

fn kwg(nodes: &[Node]) -> Vec<u8> {
    let encode = |node: &Node| {
        let flags = u32::from(node.ends_word) << 23 | u32::from(node.is_last_sibling) << 22;
        (u32::from(node.tile) << 24 | flags | node.first_child).to_le_bytes()
    };
    nodes.iter().flat_map(encode).collect()
}

fn klv2(leaves: &[Vec<u8>], points: &[f32]) -> Vec<u8> {
    let nodes = trie(leaves);
    let mut bytes = (nodes.len() as u32).to_le_bytes().to_vec();
    bytes.extend(kwg(&nodes));
    bytes.extend((points.len() as u32).to_le_bytes());
    bytes.extend(points.iter().flat_map(|value| value.to_le_bytes()));
    bytes
}

/// The leaves ?, ?S, ER and Q.
fn few_leaves() -> Vec<u8> {
    let leaves = [vec![0], vec![0, 19], vec![5, 18], vec![17]];
    klv2(&leaves, &[25.5, 36.0, 12.1, -20.25])
}

/// `tiles` has a space after each.
fn dawg(tiles: &str, nodes: &[Node]) -> Vec<u8> {
    let mut bytes = vec![1];
    bytes.extend([0; 19]);
    bytes.push(tiles.matches(' ').count() as u8);
    bytes.extend(tiles.bytes());
    for node in nodes {
        bytes.extend(&node.first_child.to_be_bytes()[1..]);
        bytes.push(1 << 7 | u8::from(node.is_last_sibling) << 6 | node.tile);
        bytes.extend([0, u8::from(node.ends_word), 0]);
    }
    bytes
}

fn english_dawg(nodes: &[Node]) -> Vec<u8> {
    dawg(&(('A'..='Z').join(" ") + " "), nodes)
}

/// The words with spaces between them, or else the error.
fn listed(graph: Result<WordGraph>, alphabet: &Alphabet) -> Result<String, String> {
    let list = graph.and_then(|graph| graph.words(alphabet, Word::MAX_LENGTH));
    let list = list.map_err(|error| error.to_string())?;
    Ok(list.words().iter().map(|&it| alphabet.spell(it)).join(" "))
}

fn words_of_kwg(bytes: &[u8]) -> Result<String, String> {
    listed(kurnia::read_kwg(bytes), &english().alphabet)
}

fn words_of_dawg(bytes: &[u8]) -> Result<String, String> {
    listed(quackle::read_dawg(bytes), &english().alphabet)
}

fn values_of_klv2(bytes: &[u8]) -> Result<LeaveValues, String> {
    let values = kurnia::read_klv2(bytes).and_then(|graph| graph.values(&english().alphabet));
    values.map_err(|error| error.to_string())
}

/// A graph of `depth` runs of 26 siblings, each of which leads to the next run.
fn every_word_up_to(depth: u32) -> Vec<Node> {
    let mut nodes = trie(&[]);
    for (level, tile) in (1..=depth).cartesian_product(1..=26) {
        nodes.push(Node {
            tile,
            ends_word: true,
            is_last_sibling: tile == 26,
            first_child: if level < depth { 1 + 26 * level } else { 0 },
        });
    }
    nodes
}

#[test]
fn both_formats_give_the_words_that_fit_a_board() {
    let lists = btree_set("[abz]{1,4}|q{14,17}", 0..20);
    for_all(200, lists, |mut words: BTreeSet<String>| {
        words.insert("cat".into());
        let words = words.into_iter().collect_vec();
        let expected = Ok(words.iter().filter(|word| word.len() <= 15).join(" "));
        assert_eq!(words_of_kwg(&kwg(&english_trie(&words, 1))), expected);
        let file = english_dawg(&english_trie(&words, 0));
        assert_eq!(words_of_dawg(&file), expected);
    });
}

#[test]
fn compiled_leaves_have_the_values_of_their_table() {
    let table = Input::of("?,25.5\n?S,36\nER,12.1\nQ,-20.25");
    let expected = leave_file::read(table, &english().alphabet).unwrap();
    assert_eq!(values_of_klv2(&few_leaves()), Ok(expected));
}

#[test]
fn impossible_leaves_and_values_are_refused() {
    for (file, says) in [
        (klv2(&[vec![1], vec![2]], &[1.0]), "1 values, expected one"),
        (klv2(&[vec![1]], &[1.0, 2.0]), "2 values, expected one"),
        (klv2(&[vec![1]], &[f32::NAN]), "the value NaN"),
        (klv2(&[vec![1]], &[1e30]), "the value 1e30"),
        (klv2(&[vec![27]], &[1.0]), "tile number 27"),
        (klv2(&[vec![1; 20]], &[1.0]), "over 7 tiles"),
    ] {
        assert!(values_of_klv2(&file).unwrap_err().contains(says), "{says}");
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let expected = Err(graph::CUT_SHORT.to_owned());
    let whole = kwg(&english_trie(&FEW, 1));
    for length in 0..whole.len() {
        assert_eq!(words_of_kwg(&whole[..length]), expected, "{length}");
    }
    let whole = few_leaves();
    for length in 0..whole.len() {
        let error = values_of_klv2(&whole[..length]).unwrap_err();
        assert_eq!(error, graph::CUT_SHORT, "{length}");
    }
    let whole = english_dawg(&english_trie(&FEW, 0));
    for length in 0..whole.len() {
        assert_eq!(words_of_dawg(&whole[..length]), expected, "{length}");
    }
}

#[test]
fn a_cut_shows_even_where_no_word_leads() {
    let mut nodes = english_trie(&FEW, 1);
    nodes.push(nodes[0]);
    assert_eq!(words_of_kwg(&kwg(&nodes)), Ok(FEW.join(" ")));
    nodes.last_mut().unwrap().first_child = 99;
    assert_eq!(words_of_kwg(&kwg(&nodes)), Err(graph::CUT_SHORT.into()));
}

#[test]
fn a_circle_is_refused_and_so_is_a_graph_with_too_many_words() {
    let mut nodes = every_word_up_to(2);
    assert_eq!(words_of_kwg(&kwg(&nodes)).unwrap().split(' ').count(), 702);
    nodes[52].first_child = 1;
    assert!(words_of_kwg(&kwg(&nodes)).unwrap_err().contains("circle"));

    let error = words_of_kwg(&kwg(&every_word_up_to(15))).unwrap_err();
    assert!(error.contains("over 20 million"), "{error}");
}

#[test]
fn a_tile_that_the_rule_set_lacks_is_refused() {
    for (tile, says) in [(0, "tile number 0,"), (27, "tile number 27,")] {
        let error = words_of_kwg(&kwg(&trie(&[vec![1], vec![2, tile]]))).unwrap_err();
        assert!(error.contains(says), "{error}");
    }
    let spanish = dawg("O Ñ A |CH| ", &trie(&[vec![2, 1, 0], vec![3, 2, 0]]));
    let error = words_of_dawg(&spanish).unwrap_err();
    assert!(error.contains("tile \"Ñ\","), "{error}");

    let alphabet = rule_file::built_in("spanish").unwrap().alphabet;
    let words = listed(quackle::read_dawg(&spanish), &alphabet);
    assert_eq!(words.as_deref(), Ok("año chao"));
}

#[test]
fn a_long_list_that_never_uses_the_last_tiles_gets_a_warning() {
    let german = rule_file::built_in("german").unwrap().alphabet;
    let long = kurnia::read_kwg(&kwg(&every_word_up_to(3))).unwrap();
    assert_eq!(long.warning(&english().alphabet), None);
    assert!(long.warning(&german).unwrap().contains("no use of XYZ;"));
    let short = kurnia::read_kwg(&kwg(&every_word_up_to(2))).unwrap();
    assert_eq!(short.warning(&german), None);
}

#[test]
fn a_damaged_file_gives_words_or_says_what_was_found() {
    for_all(1000, vec((any::<Index>(), any::<u8>()), 1..4), |changes| {
        let damage = |mut bytes: Vec<u8>| {
            for (index, byte) in &changes {
                *index.get_mut(&mut bytes) = *byte;
            }
            bytes
        };
        for result in [
            words_of_kwg(&damage(kwg(&english_trie(&FEW, 1)))),
            words_of_dawg(&damage(english_dawg(&english_trie(&FEW, 0)))),
        ] {
            match result {
                Ok(words) => assert!(!words.is_empty()),
                Err(error) => assert!(error.starts_with("found "), "{error}"),
            }
        }
        if let Err(error) = values_of_klv2(&damage(few_leaves())) {
            assert!(error.starts_with("found "), "{error}");
        }
    });
}
