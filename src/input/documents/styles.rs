//! The named styles of an office file, as far as they hide text.

use std::iter;

use anyhow::{Result, ensure};
use foldhash::HashMap;

/// The memory that a file's styles may take.
const MOST_BYTES: usize = 64 << 20;

/// Styles could be based on one another in a circle.
const MOST_ANCESTORS: usize = 100;

#[derive(Default)]
pub struct Styles {
    by_name: HashMap<String, Style>,
    /// The name of the style that is being defined.
    latest: String,
    bytes: usize,
}

struct Style {
    parent: Option<String>,
    /// None where the style leaves that to its parent.
    is_hidden: Option<bool>,
}

impl Styles {
    /// Starts a style, to which the setters then apply.
    pub fn define(&mut self, name: String) -> Result<()> {
        self.reserve(size_of::<(String, Style)>() + name.len())?;
        self.latest.clone_from(&name);
        self.by_name.insert(
            name,
            Style {
                parent: None,
                is_hidden: None,
            },
        );
        Ok(())
    }

    pub fn set_parent(&mut self, parent: String) -> Result<()> {
        self.reserve(parent.len())?;
        if let Some(style) = self.by_name.get_mut(&self.latest) {
            style.parent = Some(parent);
        }
        Ok(())
    }

    pub fn set_hidden(&mut self, is_hidden: bool) {
        if let Some(style) = self.by_name.get_mut(&self.latest) {
            style.is_hidden = Some(is_hidden);
        }
    }

    /// What the style says, or else the nearest that it is based on. None if none of them says.
    pub fn is_hidden(&self, name: &str) -> Option<bool> {
        let parent = |style: &&Style| self.by_name.get(style.parent.as_ref()?);
        let lineage = iter::successors(self.by_name.get(name), parent);
        lineage
            .take(MOST_ANCESTORS)
            .find_map(|style| style.is_hidden)
    }

    fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        ensure!(
            self.bytes <= MOST_BYTES,
            "found over 64 MiB of styles, expected fewer"
        );
        Ok(())
    }
}
