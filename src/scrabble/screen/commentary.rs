//! Puts the state into sentences: those above the prompt, the prompt itself, and the keys below it.

use std::cmp::Ordering;

use itertools::Itertools;

use super::remark::{Remark, Tone};
use super::state::{Focus, State};
use crate::escape::shell_word;
use crate::name::Name;
use crate::scrabble::game::{Move, Position, RecordedTurn, Seat, SeenMove};
use crate::scrabble::report::counted;
use crate::scrabble::report::moves::MoveNotation;
use crate::scrabble::report::scoresheet::describe_loss;
use crate::scrabble::strategy::review::Judgement;

pub const SAVE_BEFORE_LEAVING: &str = "There are changes. Save them before leaving?";

pub struct Prompt {
    pub label: &'static str,
    /// What stands there until something is typed.
    pub placeholder: String,
}

/// What there is to say now, with the most important first.
pub fn remarks(state: &State) -> Vec<Remark> {
    let mut remarks = Vec::from_iter(state.notice.clone());
    if let Some(attempt) = state.attempt() {
        remarks.push(match attempt.ruling {
            Ok(seen) => Remark::new(Tone::Good, &describe_move(seen, &state.position())),
            Err(error) => Remark::new(Tone::Bad, &format!("{error:#}")),
        });
        return remarks;
    }
    if let Some(chosen) = state.chosen_move() {
        let text = describe_move(SeenMove::Whole(chosen.mv), &state.position());
        remarks.push(Remark::new(Tone::Good, &text));
    }
    let paragraphs = match &state.focus {
        Focus::Move if state.opponent.is_some() => about_contest(state),
        Focus::Move => about_turn(state),
        Focus::BestMoves { .. } => about_chosen_move(state),
        Focus::Rack => vec![format!("Which tiles are on the rack, with {} to move?", viewer_name(state))],
        Focus::Editor(_) => vec![
            "Type letters to put them down, with ? before a blank. Backspace, Delete and . take them off.".into(),
        ],
        Focus::Scores(_) => vec![format!("What are the scores, with {} first?", viewer_name(state))],
        Focus::FileName if state.game.is_set_up() => vec![
            "This game starts from a board that was set up, so only its last position is saved."
                .into(),
        ],
        Focus::FileName => vec!["Under what name is the game to be saved?".into()],
        Focus::ConfirmReplace(path) => vec![format!("Replace {}?", Name::of(path))],
        Focus::ConfirmQuit => vec![SAVE_BEFORE_LEAVING.into()],
        Focus::Page { .. } => Vec::new(),
    };
    remarks.extend(paragraphs.iter().map(|it| Remark::new(Tone::Plain, it)));
    remarks
}

/// The same as one text, for when they do not fit above the prompt.
pub fn in_full(state: &State) -> String {
    remarks(state).iter().map(Remark::text).join("\n\n")
}

fn viewer_name<'s>(state: &'s State) -> &'s str {
    state.name_of(state.viewer())
}

/// Says what a move that could be made would do.
fn describe_move(seen: SeenMove, position: &Position) -> String {
    let mv = match seen {
        SeenMove::Whole(mv) => mv,
        SeenMove::HiddenExchange(count) => return format!("Exchange {}.", counted(count, "tile")),
    };
    let alphabet = &position.rules.alphabet;
    let mut text = match mv {
        Move::Place(play) => {
            let notation = MoveNotation::new(mv, alphabet);
            let words = position.scored_words(play).into_iter();
            let mut parts = words
                .map(|it| format!("{} {}", alphabet.spell(it.word).to_uppercase(), it.score))
                .collect_vec();
            let bonus = position.rules.bonus(play.new_tile_count());
            parts.extend((bonus > 0).then(|| format!("bonus {bonus}")));
            match parts.len() {
                1 => format!("{notation} scores {}", play.score),
                _ => format!("{notation} scores {} ({})", play.score, parts.join(" + ")),
            }
        }
        Move::Exchange(tiles) => format!("Exchange {}", alphabet.format_rack(tiles)),
        Move::Pass => return "Pass, and keep all the tiles.".into(),
    };
    let kept = position.rack().without(mv.tiles_used());
    if !kept.is_empty() {
        text += &format!(", keeping {}", alphabet.format_rack(kept));
    }
    text + "."
}

fn about_chosen_move(state: &State) -> Vec<String> {
    let mut paragraphs = Vec::new();
    let chosen = state.chosen_move();
    if let Some(chance) = chosen.and_then(|chosen| state.analysis.advice().chance(chosen.mv)) {
        let win = 100.0 * chance.win;
        paragraphs.push(match chance.error {
            Some(error) => format!(
                "It wins {win:.1}% of the time, give or take {:.1}.",
                100.0 * error
            ),
            None => format!("It wins exactly {win:.1}% of the time."),
        });
    }
    if state.unknown_tiles() > 0 {
        let known = counted(state.rack().len(), "tile");
        paragraphs.push(format!(
            "This is with only {known} of the rack. Ctrl-R sets it."
        ));
    }
    paragraphs
}

/// The last move of each player, and what is to happen now.
fn about_contest(state: &State) -> Vec<String> {
    let turns = state.game.turns();
    if turns.is_empty() {
        return vec!["You start. The first word must cover the centre, H8.".into()];
    }
    let count = if state.is_opponent_to_move() { 1 } else { 2 };
    let latest = turns.iter().skip(turns.len().saturating_sub(count));
    let mut paragraphs = vec![
        latest
            .map(|turn| describe_turn(&state.as_seen(turn), state))
            .join(" "),
    ];
    if state.is_opponent_to_move() {
        paragraphs.push(state.describe_wait());
    } else if state.shows_result() {
        paragraphs.push(format!(
            "{} Press Enter to review it.",
            describe_result(state)
        ));
    }
    paragraphs
}

fn about_turn(state: &State) -> Vec<String> {
    let number = state.turn + 1;
    let Some(turn) = state.recorded_turn() else {
        return vec![if state.shows_result() {
            describe_result(state)
        } else {
            format!("Turn {number}: {} to move.", viewer_name(state))
        }];
    };
    let mut summary = format!("Turn {number}: {}", describe_turn(turn, state));
    if let Some(judgement) = state.judgement(state.turn) {
        summary += &format!(" {}", describe_judgement(judgement, turn, state));
    }
    let mut paragraphs = vec![summary];
    let notes = state.game.notes(state.turn).flat_map(str::lines).join(" ");
    if !notes.is_empty() {
        paragraphs.push(format!("Note: {notes}"));
    }
    paragraphs
}

/// Says who did what, as in `ann played 8D WINDY for 32.`
fn describe_turn(turn: &RecordedTurn, state: &State) -> String {
    let alphabet = state.alphabet();
    let deed = match turn.seen_move() {
        SeenMove::Whole(Move::Place(play)) => {
            let notation = MoveNotation::recorded(turn, alphabet);
            format!("played {notation} for {}", play.score)
        }
        SeenMove::Whole(Move::Exchange(tiles)) => {
            format!("exchanged {}", alphabet.format_rack(tiles))
        }
        SeenMove::HiddenExchange(count) => format!("exchanged {}", counted(count, "tile")),
        SeenMove::Whole(Move::Pass) => "passed".into(),
    };
    let sequel = if turn.is_withdrawn {
        ", which was withdrawn"
    } else if !turn.phonies.is_empty() {
        " (* not in the list)"
    } else {
        ""
    };
    format!("{} {deed}{sequel}.", state.name_of(turn.seat))
}

fn describe_judgement(judgement: &Judgement, turn: &RecordedTurn, state: &State) -> String {
    let best = judgement.best.mv;
    if best == turn.mv && !turn.is_withdrawn {
        return "That was the best move.".into();
    }
    let notation = MoveNotation::new(best, state.alphabet());
    let score = best.play().map(|play| format!(" for {}", play.score));
    let unit = if judgement.chances.is_some() { "%" } else { "" };
    let loss = describe_loss(judgement);
    format!(
        "Best: {notation}{}. Loss: {loss}{unit}",
        score.unwrap_or_default()
    )
}

fn describe_result(state: &State) -> String {
    let [first, second] = state.game.last_position(Seat::First).setup().scores;
    let win = |seat, high, low| format!("{} won by {high} to {low}", state.name_of(seat));
    let result = match first.cmp(&second) {
        Ordering::Greater => win(Seat::First, first, second),
        Ordering::Less => win(Seat::Second, second, first),
        Ordering::Equal => format!("it is a tie at {first}"),
    };
    format!("The game is over: {result}.")
}

pub fn prompt(state: &State) -> Prompt {
    let scores = state.position().setup().scores.iter().join(",");
    let offered_name = Name::of(state.offered_path()).to_string();
    let (label, placeholder) = match &state.focus {
        Focus::Move if state.shows_result() => ("", ""),
        Focus::Move => (
            "Move",
            "8D WORD, -UV or pass; or a word to start at the cursor",
        ),
        Focus::BestMoves { .. } => (
            "Move",
            "Enter plays the move on the board; or type your own",
        ),
        Focus::Rack => ("Rack", "all the tiles, or + and the new ones; ? is a blank"),
        Focus::Editor(_) => ("Tile", ""),
        Focus::Scores(_) => ("Scores", scores.as_str()),
        Focus::FileName => ("Save as", offered_name.as_str()),
        Focus::ConfirmReplace(_) | Focus::ConfirmQuit => ("Answer", "y or n"),
        Focus::Page { .. } => ("", ""),
    };
    let placeholder = placeholder.into();
    Prompt { label, placeholder }
}

/// The keys that matter most now, each with what it does. They fit the narrowest screen.
pub fn keys_in_view(state: &State) -> &'static [(&'static str, &'static str)] {
    match &state.focus {
        Focus::Move if !state.typed.is_empty() => &[
            ("Enter", "play"),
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
        Focus::BestMoves { .. } => &[
            ("↑↓", "choose"),
            ("Enter", "play"),
            ("Esc", "close"),
            ("^C", "leave"),
        ],
        Focus::ConfirmReplace(_) => &[
            ("y", "replace"),
            ("n", "choose another name"),
            ("Esc", "cancel"),
        ],
        Focus::ConfirmQuit => &[
            ("y", "save"),
            ("n", "leave without saving"),
            ("Esc", "stay"),
        ],
        Focus::Editor(_) => &[
            ("←↑↓→", "square"),
            ("Space", "direction"),
            ("Enter", "done"),
            ("Esc", "cancel"),
        ],
        Focus::Rack | Focus::Scores(_) | Focus::FileName => {
            &[("Enter", "accept"), ("^U", "clear"), ("Esc", "cancel")]
        }
        Focus::Page { .. } => &[("↑↓", "scroll"), ("Esc", "back")],
    }
}

/// What is printed once the screen has closed, so that the user can find the game again.
pub fn parting_words(state: &State) -> Option<String> {
    let name = shell_word(Name::of(state.filing.last_saved.as_ref()?).as_str());
    let is_paused = state.opponent.is_some() && !state.game.is_over();
    Some(match is_paused {
        true => format!("Saved in {name}. To go on, use --play {name}"),
        false => format!("Saved in {name}"),
    })
}
