//! Records which named styles of an office file hide their text.
//!
//! A style may be based on a parent, from which it inherits what it does not say itself.

use anyhow::{Result, ensure};
use foldhash::HashMap;

/// The most bytes of memory that a file's styles may take.
const MAX_MEMORY: usize = 64 << 20;

/// The most styles that one look-up goes through, since parents could lead in a circle.
const MAX_ANCESTORS: usize = 100;

/// The styles of one file, which are added one at a time as the file is parsed.
#[derive(Default)]
pub struct Styles {
    by_name: HashMap<String, Style>,
    /// The name of the style that is being defined.
    current: String,
    /// An estimate of the bytes that the styles take.
    memory: usize,
}

#[derive(Default)]
struct Style {
    parent: Option<String>,
    /// This is `None` where the style inherits the answer from its parent.
    is_hidden: Option<bool>,
}

impl Styles {
    /// Starts a new style, to which the setters then apply.
    pub fn define(&mut self, name: String) -> Result<()> {
        self.count_memory(size_of::<(String, Style)>() + name.len())?;
        self.current.clone_from(&name);
        self.by_name.insert(name, Style::default());
        Ok(())
    }

    pub fn set_parent(&mut self, parent: String) -> Result<()> {
        self.count_memory(parent.len())?;
        if let Some(style) = self.by_name.get_mut(&self.current) {
            style.parent = Some(parent);
        }
        Ok(())
    }

    pub fn set_hidden(&mut self, is_hidden: bool) {
        if let Some(style) = self.by_name.get_mut(&self.current) {
            style.is_hidden = Some(is_hidden);
        }
    }

    /// Whether the style hides its text, according to itself or else its nearest ancestor that
    /// says. This is `None` if none of them says, or if there is no such style.
    pub fn is_hidden(&self, name: &str) -> Option<bool> {
        let mut style = self.by_name.get(name)?;
        for _ in 0..MAX_ANCESTORS {
            if style.is_hidden.is_some() {
                return style.is_hidden;
            }
            style = self.by_name.get(style.parent.as_ref()?)?;
        }
        None
    }

    fn count_memory(&mut self, bytes: usize) -> Result<()> {
        self.memory += bytes;
        ensure!(
            self.memory <= MAX_MEMORY,
            "found over 64 MiB of styles, expected fewer"
        );
        Ok(())
    }
}
