//! The basic values of the game: letters, words, tiles, racks and rule sets.
//!
//! Everything else in `scrabble` is built on these types, and they depend on nothing else.

mod alphabet;
mod letters;
mod rack;
mod rules;
mod tile_counts;

pub use self::alphabet::{Alphabet, Case, WordError};
pub use self::letters::{Letter, LetterCounts, LetterSet, Word, WordBuilder};
pub use self::rack::{MAX_BLANKS, Rack, RackTile, STANDARD_RACK_SIZE, Tile};
pub use self::rules::{BOARD_SIZE, GoingOut, Layout, Limits, Premium, Rules, Score};
pub use self::tile_counts::TileCounts;
