//! The full-screen board, for `--play` and `--interactive`.
//!
//! It follows the model-view-update pattern: a key becomes a command, the command changes the
//! state, and the state is drawn. The state does no input or output and runs no search. It says
//! which search or save it wants, and is told the result. So tests need no terminal.
//!
//! | File | Job |
//! |---|---|
//! | `terminal` | Takes over the terminal, runs the loop of `thread_message`s, and gives it back |
//! | `worker`, `search` | Run a search on another thread |
//! | `storage` | Writes a game to its file |
//! | `draw/` | Draws the state, and only reads it |
//! | `state/` | Everything that the screen shows, and how each command changes it |
//! | `keys` | Turns a key or a click into a `Command` |
//! | `referee` | Says whether the move that is being typed can be made |
//! | `remark` | A paragraph that is safe to show |

mod draw;
mod keys;
mod referee;
mod remark;
mod search;
mod state;
mod storage;
mod terminal;
#[cfg(test)]
mod tests;
mod thread_message;
mod worker;

pub use self::search::Searcher;
pub use self::state::State;
pub use self::storage::{begin_new_file, has_content, own_file};
pub use self::terminal::run;
