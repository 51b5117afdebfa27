//! Readers and writers for the files that people and other programs use: racks, word lists, boards,
//! positions, recorded games, rule sets, leave values and the cards of a quiz.
//!
//! Each reader turns its input into the checked types of `tiles`, `words`, `game` and `strategy`,
//! or fails with a message of the form "found X, expected Y".

pub mod board_file;
pub mod card_file;
pub mod cgp;
pub mod conditions;
pub mod coordinates;
mod drawing;
mod fields;
pub mod game_file;
mod grid;
pub mod leave_file;
pub mod lexicon_name;
pub mod list_file;
pub mod pattern;
pub mod phrase;
pub mod rack;
pub mod rule_file;
pub mod scores;
pub mod stamp;
pub mod text;
pub mod typed_move;
pub mod typed_words;
mod word_graph;
pub mod word_list;
