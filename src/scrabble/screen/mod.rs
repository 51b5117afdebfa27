//! The full-screen board.
//!
//! It follows the model-view-update pattern, so that all but `terminal` can be tested without one.
//!
//! | File | Job |
//! |---|---|
//! | `terminal` | Takes over the terminal, runs the loop of events, and gives the terminal back |
//! | `keys` | Turns a key or a click into a `Command` |
//! | `state` | Everything that the screen shows |
//! | `update` | Changes the state for each command |
//! | `referee` | Reads a move as it is typed, and says whether it can be made |
//! | `commentary` | Puts the state into sentences |
//! | `draw/` | Draws the state, and only reads it |

mod commentary;
mod draw;
mod keys;
mod referee;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod update;

pub use self::state::State;
pub use self::terminal::{require_terminal, run};
