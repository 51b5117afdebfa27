//! Prints the results of each mode, as text or as JSON. Nothing here searches or decides.

mod assessment;
mod bars;
pub mod best_moves;
pub mod drawing;
pub mod folder;
pub mod game_state;
pub mod graph;
pub mod lookup;
pub mod move_notation;
pub mod quiz;
pub mod reason;
pub mod review;
pub mod scoresheet;
pub mod unseen;
pub mod verdict;
pub mod warnings;
pub mod words;

use anstyle::{AnsiColor, Style};

use crate::name::Name;

/// The styles of good news and of bad.
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// What a sentence calls the word list in the file `name`, or else the built-in one.
fn describe_list(name: Option<&Name>) -> String {
    name.map_or_else(|| "the built-in list".into(), Name::to_string)
}

/// The sentence that ends a review, and says which word list it used.
fn word_list_sentence(name: Option<&Name>, are_common: bool) -> String {
    let which = if are_common {
        "the common ones"
    } else {
        "those"
    };
    format!("The words are {which} of {}.", describe_list(name))
}

/// Shows an empty list of tiles as `-`, so that its column does not look left out.
fn or_dash(tiles: &str) -> &str {
    if tiles.is_empty() { "-" } else { tiles }
}

/// A number with its noun, such as `1 word` or `3 words`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
