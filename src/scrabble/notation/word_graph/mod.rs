//! Reads the binary files in which other programs keep their word lists and leave values.
//!
//! Each holds a DAWG as an array of nodes, in which siblings lie side by side. `kurnia` and
//! `quackle` decode the nodes of their formats, and `graph` checks the links and walks them.

mod graph;
mod kurnia;
mod quackle;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use self::graph::Graph;
use crate::input::{excerpt, open_file};
use crate::name::Name;
use crate::scrabble::tiles::{Alphabet, Letter, WordBuilder};
use crate::scrabble::words::WordList;

/// The most bytes in a file. No link of any of the formats can reach so far.
const MAX_FILE_SIZE: u64 = 128 << 20;

/// A word list that another program has compiled.
pub struct WordGraph {
    graph: Graph,
    tiles: TileCode,
}

/// What the numbers in a graph's nodes stand for.
enum TileCode {
    /// 1 is the first letter of an alphabet that the file does not name, 2 the second, and so on.
    ByPosition,
    /// Each number is an index into these spellings.
    Spelt(Vec<String>),
}

impl WordGraph {
    /// Reads the file, or returns `None` if its extension is not that of a compiled list.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        let decode = match extension(path).as_deref() {
            Some("kwg") => kurnia::read_kwg,
            Some("dawg") => quackle::read_dawg,
            _ => return Ok(None),
        };
        let graph = decode(&read_bytes(path)?).with_context(|| Name::of(path))?;
        Ok(Some(graph))
    }

    /// The words of up to `max_length` tiles. It fails if any word has a tile that `alphabet`
    /// lacks, because the list is then in another language.
    pub fn words(&self, alphabet: &Alphabet, max_length: usize) -> Result<WordList> {
        let letters = self.tiles.letters(alphabet);
        let mut words = Vec::with_capacity(self.graph.word_count());
        self.graph.for_each_word(|tiles| {
            let mut word = WordBuilder::default();
            for &tile in tiles {
                let letter = letters.get(usize::from(tile)).copied().flatten();
                word = word.with(letter.ok_or_else(|| self.tiles.foreign(tile, alphabet))?);
            }
            if tiles.len() <= max_length {
                words.push(word.finish());
            }
            Ok(())
        })?;
        ensure!(
            !words.is_empty(),
            "found no legal word, expected words of 1 to {max_length} letters"
        );
        Ok(words.into_iter().collect())
    }

    /// A warning if the file may have been made for another alphabet.
    pub fn warning(&self, alphabet: &Alphabet) -> Option<String> {
        match self.tiles {
            TileCode::ByPosition => kurnia::shorter_alphabet_warning(&self.graph, alphabet),
            TileCode::Spelt(_) => None,
        }
    }
}

impl TileCode {
    /// The letter for each number, where `alphabet` has one.
    fn letters(&self, alphabet: &Alphabet) -> Vec<Option<Letter>> {
        match self {
            Self::ByPosition => {
                let letters = alphabet.all().letters().map(Some);
                std::iter::once(None).chain(letters).collect()
            }
            Self::Spelt(spellings) => {
                let letter = |spelling: &String| alphabet.letter_spelt(spelling);
                spellings.iter().map(letter).collect()
            }
        }
    }

    /// The error for a number that stands for no letter of `alphabet`.
    fn foreign(&self, tile: u8, alphabet: &Alphabet) -> anyhow::Error {
        let spelling = match self {
            Self::ByPosition => None,
            Self::Spelt(spellings) => spellings.get(usize::from(tile)),
        };
        let found = spelling.map_or_else(|| format!("number {tile}"), |it| excerpt(it));
        let count = alphabet.all().letters().count();
        let letters = alphabet.describe();
        anyhow!(
            "found the tile {found}, expected one of the rule set's {count} ({letters}); \
             name the file's language with --rules"
        )
    }
}

/// The extension of `path`, in lower case.
fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let name = Name::of(path);
    let mut bytes = Vec::new();
    let mut file = open_file(path)?.take(MAX_FILE_SIZE + 1);
    let size = file
        .read_to_end(&mut bytes)
        .with_context(|| format!("{name}: cannot read"))?;
    ensure!(
        size as u64 <= MAX_FILE_SIZE,
        "{name}: found over 128 MiB, expected a graph of words"
    );
    Ok(bytes)
}
