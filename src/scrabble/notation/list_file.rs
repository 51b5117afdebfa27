//! A word list's file in memory, whether it is text or another program's graph.

use std::path::Path;

use anyhow::{Context, Result};

use super::word_graph::WordGraph;
use super::word_list::{self, Definitions};
use crate::input::{Charset, Input};
use crate::name::Name;
use crate::output::warn;
use crate::scrabble::tiles::{Rules, Word};
use crate::scrabble::words::WordList;
use crate::warning::Warning;

/// The content is not turned into words at once, because each alphabet reads it in its own way.
pub struct ListFile {
    pub name: Name,
    content: Content,
}

enum Content {
    Text(String),
    Graph(WordGraph),
}

impl ListFile {
    pub fn open(path: &Path, charset: Charset) -> Result<Self> {
        let content = match WordGraph::open(path)? {
            Some(graph) => Content::Graph(graph),
            None => Content::Text(word_list::read_text(Input::open(path, charset)?)?),
        };
        let name = Name::of(path);
        Ok(Self { name, content })
    }

    /// The legal words of up to `max_length` tiles.
    pub fn words(&self, rules: &Rules, max_length: usize) -> Result<WordList> {
        let name = &self.name;
        match &self.content {
            Content::Text(text) => word_list::parse(text, name, rules, max_length),
            Content::Graph(graph) => {
                let words = graph.words(&rules.alphabet, max_length);
                let words = words.with_context(|| name.clone())?;
                if let Some(problem) = graph.warning(&rules.alphabet) {
                    warn(Warning::at(name, problem));
                }
                Ok(words)
            }
        }
    }

    /// What the list says of the `wanted` words. A graph holds nothing but the words.
    pub fn definitions(&self, rules: &Rules, wanted: &[Word]) -> Result<Definitions> {
        match &self.content {
            Content::Text(text) => word_list::definitions(text, rules, wanted),
            Content::Graph(_) => Ok(Definitions::default()),
        }
    }
}
