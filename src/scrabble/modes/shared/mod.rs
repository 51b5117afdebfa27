//! What several modes need.
//!
//! `line_by_line` answers a file on all threads, `given_position` reads a board or a line of CGP,
//! and `record` replays a recorded game, perhaps from a `game_folder`. `move_lister` ranks the
//! moves of a position as an `analysis` says, with the user's `own_move` among them. A `listing`
//! chooses what is shown.

pub mod analysis;
pub mod game_folder;
pub mod given_position;
pub mod line_by_line;
pub mod listing;
pub mod move_lister;
mod own_move;
pub mod record;
