//! Everything that the program writes: results, messages and the progress bar.
//!
//! A command opens an [`Output`], which is standard output or a file that is replaced in one step.
//! It writes its results there in the [`Format`] that the user chose: as a [`Table`], as [`Rows`]
//! one at a time, or as text in a layout of its own, for which [`Terminal`] and [`Aligner`] help.
//! A warning goes to standard error through [`warn`] or [`hint`], and any other message through
//! [`complain`].

mod align;
mod cell;
mod destination;
mod format;
mod mark;
pub mod progress;
mod replacement;
mod rows;
pub mod short_names;
pub mod signals;
mod stderr;
mod table;
mod terminal;
mod terminal_table;
pub mod width;
mod workbook;

pub use self::align::{Aligner, Column, styled_width};
pub use self::cell::Cell;
pub use self::destination::{Output, Update};
pub use self::format::Format;
pub use self::rows::Rows;
#[cfg(test)]
pub use self::stderr::warnings_of;
pub use self::stderr::{complain, first_complaints, hint, is_repeat, show_hints, warn};
pub use self::table::{RowGroup, Table, TableBuilder};
pub use self::terminal::Terminal;
