//! The full-screen board.
//!
//! It follows the model-view-update pattern, so that all but `terminal` can be tested without one.
//!
//! | File | Job |
//! |---|---|
//! | `terminal` | Takes over the terminal, runs the loop of events, and gives the terminal back |
//! | `keys` | Turns a key or a click into a `Command` |
//! | `state` | Everything that the screen shows |
//! | `update` | Changes the state for each command, with `best_moves`, `losses`, `editor` and `saving` |
//! | `contest` | What is different in a game against the program |
//! | `referee` | Reads a move as it is typed, and says whether it can be made |
//! | `analysis` | Keeps what the searches have found, and says which is wanted next |
//! | `search`, `worker` | Run a search, and do so on another thread |
//! | `storage` | Writes a game to its file |
//! | `commentary` | Puts the state into sentences, each of which is a `remark` |
//! | `draw/` | Draws the state, and only reads it |

mod analysis;
mod best_moves;
mod commentary;
mod contest;
mod draw;
mod editor;
mod keys;
mod losses;
mod referee;
mod remark;
mod saving;
mod search;
mod state;
mod storage;
mod terminal;
#[cfg(test)]
mod tests;
mod update;
mod worker;

pub use self::search::Searcher;
pub use self::state::State;
pub use self::storage::has_content;
pub use self::terminal::{require_terminal, run};
