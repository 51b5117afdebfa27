//! Tiles, and the rules that give them their values.

mod alphabet;
mod bag;
mod letters;
mod rack;
mod rules;

pub use self::alphabet::{Alphabet, Case};
pub use self::bag::Bag;
pub use self::letters::{Letter, LetterCounts, LetterSet, Spelling, Word};
pub use self::rack::{MOST_BLANKS, Rack, Tile, USUAL_SIZE};
pub use self::rules::{Layout, Limits, Premium, Rules, SIZE, Score};
