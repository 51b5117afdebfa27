//! What the prompt and the line of keys say, for each focus.

use itertools::Itertools;

use crate::scrabble::screen::state::{Focus, State};

pub struct Prompt {
    /// Empty where nothing is to be typed.
    pub label: &'static str,
    /// What stands there until something is typed.
    pub placeholder: String,
}

pub fn prompt(state: &State) -> Prompt {
    let scores = state.position().setup().scores.iter().join(",");
    let offered_name = match state.own_file_name() {
        Some(name) => name.to_string(),
        None => "a new name; or Enter to have one chosen".into(),
    };
    let (label, placeholder) = match &state.focus {
        Focus::Move if state.shows_result() => ("", ""),
        Focus::Move if state.recorded_turn().is_some() => (
            "Move",
            "a move to try in place of this one; Page Down goes to the next turn",
        ),
        Focus::Move => (
            "Move",
            "a word, or d8 word across; or hint, swap TILES, pass, undo, help, quit",
        ),
        Focus::BestMoves { .. } | Focus::Choices { .. } => (
            "Move",
            "Enter plays the move on the board; or type your own",
        ),
        Focus::Rack => ("Rack", "all the tiles, or + and the new ones; ? is a blank"),
        Focus::Editor(_) => ("Tile", ""),
        Focus::Scores(_) => ("Scores", scores.as_str()),
        Focus::FileName => ("Save as", offered_name.as_str()),
        Focus::ConfirmQuit => ("Answer", "y or n"),
        Focus::Page { .. } => ("", ""),
    };
    let placeholder = placeholder.into();
    Prompt { label, placeholder }
}

/// The keys that matter most now, each with what it does. They fit the narrowest screen.
pub fn keys_in_view(state: &State) -> &'static [(&'static str, &'static str)] {
    match &state.focus {
        Focus::Move if !state.typed.is_empty() => &[
            ("Enter", "confirm"),
            ("^U", "clear"),
            ("←↑↓→", "square"),
            ("Space", "direction"),
            ("^X", "shuffle"),
            ("^C", "leave"),
        ],
        Focus::Move if state.opponent.is_some() && state.shows_result() => {
            &[("Enter", "review"), ("^C", "leave")]
        }
        Focus::Move if state.opponent.is_some() => &[
            ("Tab", "best moves"),
            ("←↑↓→", "square"),
            ("^X", "shuffle"),
            ("^Z", "take back"),
            ("?", "help"),
            ("^C", "leave"),
        ],
        Focus::Move if state.recorded_turn().is_some() => &[
            ("PgUp/Dn", "turn"),
            ("^F", "worst turn"),
            ("Tab", "best moves"),
            ("^R", "rack"),
            ("?", "help"),
            ("^C", "leave"),
        ],
        Focus::Move => &[
            ("PgUp/Dn", "turn"),
            ("Tab", "best"),
            ("^R", "rack"),
            ("^E", "edit"),
            ("^Z", "undo"),
            ("^S", "save"),
            ("?", "help"),
            ("^C", "leave"),
        ],
        Focus::BestMoves { .. } | Focus::Choices { .. } => &[
            ("↑↓", "choose"),
            ("Enter", "play"),
            ("Esc", "close"),
            ("^C", "leave"),
        ],
        Focus::ConfirmQuit => &[
            ("y", "save"),
            ("n", "leave without saving"),
            ("Esc", "stay"),
        ],
        Focus::Editor(_) => &[
            ("←↑↓→", "square"),
            ("Space", "direction"),
            ("Enter", "set the scores"),
            ("Esc", "done"),
        ],
        Focus::Rack | Focus::Scores(_) | Focus::FileName => {
            &[("Enter", "accept"), ("^U", "clear"), ("Esc", "cancel")]
        }
        Focus::Page { .. } => &[("↑↓", "scroll"), ("Esc", "back")],
    }
}
