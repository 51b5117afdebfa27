//! Writes the results of the views, in any format.
//!
//! A list is a table, which every format writes alike. Keywords in context and the book have
//! layouts of their own, in `kwic` and `book`, and `html` writes the documents for a browser.

mod book;
pub mod html;
mod kwic;
mod receipt;
mod styles;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use self::html::FrontMatter;
use self::receipt::Receipt;
use super::views::layout::Layout;
use super::views::{List, View};
use crate::cli::refuse;
use crate::name::Name;
use crate::output::{Output, complain};

/// Where the results go, and how they are to look.
pub struct ReportOptions {
    /// `-` for standard output.
    pub path: PathBuf,
    /// Whether the path may have been meant as a text to read.
    pub is_path_in_doubt: bool,
    pub layout: Layout,
    pub front: FrontMatter,
}

/// The output of a run. Each method that writes a result returns the number of its rows.
pub struct Report {
    pub out: Output,
    pub layout: Layout,
    front: FrontMatter,
    /// Whether the view searches for a tag.
    seeks_tags: bool,
    /// The output's name, if that may have been meant as a text to read.
    doubtful_name: Option<Name>,
    /// Only results that go to a file get one, since the user cannot see those.
    receipt: Option<Receipt>,
}

impl Report {
    /// Opens the output. Fails if it cannot take the results of `view`.
    pub fn start(options: ReportOptions, view: &View) -> Result<Self> {
        let out = Output::create(&options.path)?;
        if options.layout.format.is_document() && out.is_terminal() {
            let format = options.layout.format.name();
            return refuse(format!(
                "--format {format} cannot be shown on a terminal; name a file, as in -o out.{format}"
            ));
        }
        Ok(Self {
            layout: options.layout,
            front: options.front,
            seeks_tags: view.queried_layers().tags,
            doubtful_name: options.is_path_in_doubt.then(|| Name::of(&options.path)),
            receipt: out.is_file().then(|| Receipt::new(&options.path, view)),
            out,
        })
    }

    pub fn list(&mut self, list: List) -> io::Result<usize> {
        let Layout {
            format, terminal, ..
        } = self.layout;
        let rows = list.table.write(&mut self.out, format, terminal)?;
        self.end_list(rows, list.hit_count)
    }

    /// Tells a reader at a terminal how many hits a search had, or else if there were no `rows`.
    pub fn end_list(&mut self, rows: usize, hit_count: Option<u64>) -> io::Result<usize> {
        match hit_count {
            Some(0) if self.seeks_tags => self.note("no hits; --as tag lists the text's tags")?,
            Some(0) => self.note("no hits")?,
            Some(1) => self.note("1 hit")?,
            Some(hits) => self.note(&format!("{hits} hits"))?,
            None if rows == 0 => self.note("nothing to list")?,
            None => {}
        }
        Ok(rows)
    }

    /// If the results go to a terminal, prints `message` under them, on standard error.
    fn note(&mut self, message: &str) -> io::Result<()> {
        if self.layout.terminal.is_attached {
            self.out.flush()?;
            complain(message);
        }
        Ok(())
    }

    /// Completes the output, to which this many `rows` were written.
    pub fn finish(mut self, rows: usize) -> Result<()> {
        // This is asked last, because a file that equals the result may be replaced.
        if let Some(name) = &self.doubtful_name
            && self.out.would_lose_content()?
        {
            return refuse(format!(
                "{name} is not an earlier result, so it was left as it is; \
                 to read it too, add -o -, or to write over it, name it as -o {name}"
            ));
        }
        self.out.finish()?;
        if let Some(receipt) = self.receipt {
            receipt.show(rows);
        }
        Ok(())
    }
}
