//! Reads the binary files in which other programs keep their word lists and leave values.
//!
//! Each holds a DAWG as an array of nodes, in which siblings lie side by side. `kurnia` and
//! `quackle` decode the nodes of their formats, `graph` checks the links and walks them, and
//! `tile_code` says which letter each number stands for.

mod graph;
mod kurnia;
mod quackle;
#[cfg(test)]
mod tests;
mod tile_code;

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use foldhash::HashMap;
use itertools::Itertools;

use self::graph::Graph;
use self::tile_code::TileCode;
use crate::input::open_file;
use crate::name::Name;
use crate::scrabble::strategy::Equity;
use crate::scrabble::strategy::leaves::{Leave, LeaveValues};
use crate::scrabble::tiles::{Alphabet, RackTile, STANDARD_RACK_SIZE, WordBuilder};
use crate::scrabble::words::WordList;

/// The most bytes in a file. No link of any of the formats can reach so far.
const MAX_FILE_SIZE: u64 = 128 << 20;

/// A word list that another program has compiled.
pub struct WordGraph {
    graph: Graph,
    tiles: TileCode,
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
                word = word.with(letter.ok_or_else(|| self.tiles.unknown_tile(tile, alphabet))?);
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

/// Leave values that another program has compiled.
pub struct LeaveGraph {
    /// Its words are the leaves.
    graph: Graph,
    /// The value of each leave, in the order in which a walk meets them.
    points: Vec<f32>,
}

impl LeaveGraph {
    /// Reads the file, or returns `None` if its extension is not that of compiled values.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        if extension(path).as_deref() != Some("klv2") {
            return Ok(None);
        }
        let graph = kurnia::read_klv2(&read_bytes(path)?).with_context(|| Name::of(path))?;
        Ok(Some(graph))
    }

    pub fn values(&self, alphabet: &Alphabet) -> Result<LeaveValues> {
        let code = TileCode::ByPosition;
        let letters = code.letters(alphabet);
        let rack_tile = |&tile: &u8| match letters.get(usize::from(tile)) {
            Some(&Some(letter)) => Ok(RackTile::Letter(letter)),
            Some(None) => Ok(RackTile::Blank),
            None => Err(code.unknown_tile(tile, alphabet)),
        };
        let mut all_points = self.points.iter().copied();
        let mut values = HashMap::default();
        values.reserve(self.points.len());
        self.graph.for_each_word(|tiles| {
            // One tile too many is enough to refuse, and more might not fit a rack.
            let tiles = tiles.iter().take(STANDARD_RACK_SIZE + 1);
            let rack = tiles.map(rack_tile).process_results(|tiles| tiles.sum())?;
            let leave =
                Leave::new(rack).context("found a leave of over 7 tiles, expected fewer")?;
            let points = all_points.next().unwrap_or_default();
            let value = Equity::of_leave(points.into())
                .with_context(|| format!("found the value {points:?}, expected one in points"))?;
            values.insert(leave, value);
            Ok(())
        })?;
        ensure!(!values.is_empty(), "found no value, expected some leaves");
        Ok(LeaveValues::Listed(values))
    }

    /// A warning if the file may have been made for another alphabet.
    pub fn warning(&self, alphabet: &Alphabet) -> Option<String> {
        kurnia::shorter_alphabet_warning(&self.graph, alphabet)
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
