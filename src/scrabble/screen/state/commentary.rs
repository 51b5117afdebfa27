//! Puts the state into the sentences that stand above the prompt.

use std::cmp::Ordering;

use itertools::Itertools;

use super::{Focus, State};
use crate::scrabble::game::{Move, Position, RecordedTurn, Seat, SeenMove};
use crate::scrabble::notation::game_file::DEFAULT_NICKNAMES;
use crate::scrabble::report::move_notation::{MoveNotation, score_parts};
use crate::scrabble::report::scoresheet::describe_loss;
use crate::scrabble::report::{counted, reason};
use crate::scrabble::screen::keys;
use crate::scrabble::screen::referee::Attempt;
use crate::scrabble::screen::remark::{Remark, Tone};
use crate::scrabble::strategy::reason::Cause;
use crate::scrabble::strategy::review::Judgement;

/// What to do at a turn whose rack is not known, as in a game on a phone.
const HOW_TO_FOLLOW: &str = "If that is you, press Tab. If not, type their move.";

impl State<'_> {
    /// What there is to say now, with the most important first.
    pub fn remarks(&self) -> Vec<Remark> {
        let mut remarks = self.notices.clone();
        let about_prompt = about_prompt(self);
        let is_typing = about_prompt.is_some();
        remarks.extend(about_prompt.into_iter().flatten());
        let hint = self.describe_hint().filter(|_| self.focus == Focus::Move);
        remarks.extend(hint.map(|hint| Remark::new(Tone::Plain, &hint)));
        if is_typing {
            return remarks;
        }
        if let Some(chosen) = self.chosen_move() {
            let text = describe_move(SeenMove::Whole(chosen.mv), &self.position());
            remarks.push(Remark::new(Tone::Good, &text));
        }
        remarks.extend(
            about_focus(self)
                .iter()
                .map(|it| Remark::new(Tone::Plain, it)),
        );
        remarks
    }

    /// The same as one text, for when they do not fit above the prompt.
    pub fn remarks_in_full(&self) -> String {
        self.remarks().iter().map(Remark::text).join("\n\n")
    }
}

/// What Enter would do with the move or the command that is being typed, if one is.
fn about_prompt(state: &State) -> Option<Vec<Remark>> {
    if let Some(attempt) = state.attempt() {
        return Some(about_attempt(attempt, state));
    }
    if state.focus != Focus::Move {
        return None;
    }
    if let Some(names) = state.typed_names() {
        return Some(vec![match names {
            Ok([first, second]) => {
                let text = format!(
                    "Press Enter to call the first player {first}, and the second {second}."
                );
                Remark::new(Tone::Good, &text)
            }
            Err(error) => Remark::new(Tone::Bad, &error.to_string()),
        }]);
    }
    let (_, purpose) = keys::of_word(&state.typed)?;
    let mut text = format!("Press Enter to {purpose}.");
    if !state.rule_on(&state.typed).is_hopeless() {
        text += " To play this word, add across or down.";
    }
    Some(vec![Remark::new(Tone::Good, &text)])
}

fn about_attempt(attempt: Attempt, state: &State) -> Vec<Remark> {
    let mut remarks = Vec::new();
    match attempt.ruling {
        Ok(seen) => {
            let mut position = state.position();
            position.set_rack(attempt.rack);
            remarks.push(Remark::new(Tone::Good, &describe_move(seen, &position)));
        }
        Err(error) if attempt.places.is_empty() => {
            return vec![Remark::new(Tone::Bad, &format!("{error:#}"))];
        }
        Err(error) => {
            if state.has_moved_cursor {
                remarks.push(Remark::new(Tone::Bad, &format!("{error:#}")));
            }
            let places = counted(attempt.places.len(), "place");
            let offer = format!("The word fits in {places}. Press Enter to see where.");
            remarks.push(Remark::new(Tone::Good, &offer));
        }
    }
    let known = state.rack_for_move();
    if attempt.rack != known {
        let tiles = state.alphabet().format_rack(known);
        let doubt = format!("The rack was thought to have {tiles}. This move overrules that.");
        remarks.push(Remark::new(Tone::Bad, &doubt));
    }
    remarks
}

fn about_focus(state: &State) -> Vec<String> {
    let name = viewer_name(state);
    let paragraph = match &state.focus {
        Focus::Move if state.opponent.is_some() => return about_contest(state),
        Focus::Move => return about_turn(state),
        Focus::BestMoves { .. } => return about_chosen_move(state),
        Focus::Choices { moves, .. } if moves.len() > 1 => {
            "The up and down arrows show the other places.".into()
        }
        Focus::Choices { .. } | Focus::Page { .. } => return Vec::new(),
        Focus::Rack if state.typed.starts_with('+') => {
            format!("Which tiles has {name} drawn? Type ? for a blank.")
        }
        Focus::Rack => format!("Which tiles are on the rack, with {name} to move?"),
        Focus::Editor(_) => {
            "Type the tiles, with ? before a blank. Backspace takes one off.".into()
        }
        Focus::Scores(_) => format!("What are the scores, with {name} first?"),
        Focus::FileName if state.game.is_set_up() => {
            "This board was set up, so only the last position is saved.".into()
        }
        Focus::FileName => "Under what name is the game to be saved?".into(),
        Focus::ConfirmQuit if state.is_trial() => {
            "The finished game stays as it was. Save the moves that you tried, too?".into()
        }
        Focus::ConfirmQuit => "There are changes. Save them before leaving?".into(),
    };
    vec![paragraph]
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
    let text = match mv {
        Move::Place(play) => {
            let notation = MoveNotation::new(mv, alphabet);
            let parts = score_parts(play, position);
            match parts.len() {
                1 => format!("{notation} scores {}", play.score),
                _ => format!("{notation} scores {} ({})", play.score, parts.join(" + ")),
            }
        }
        Move::Exchange(tiles) => format!("Exchange {}", alphabet.format_rack(tiles)),
        Move::Pass => return "Pass, and keep all the tiles.".into(),
    };
    let kept = position.rack().without(mv.tiles_used());
    match kept.is_empty() {
        true => format!("{text}."),
        false => format!("{text}. Keeps: {}", alphabet.format_rack(kept)),
    }
}

fn about_chosen_move(state: &State) -> Vec<String> {
    let mut paragraphs = Vec::new();
    let chosen = state.chosen_move();
    if let Some(chance) = chosen.and_then(|chosen| state.analysis.advice().chance(chosen.mv)) {
        let win = 100.0 * chance.win;
        paragraphs.push(match chance.error {
            Some(error) => format!(
                "It wins {win:.1}% of the time, give or take {:.1}.",
                f64::max(100.0 * error, 0.1)
            ),
            None => format!("It wins exactly {win:.1}% of the time."),
        });
    }
    if state.played_move().is_some() {
        paragraphs.push("The > marks the move that was played.".into());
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
        return vec![
            "You start. Type a word from your tiles. It must cover the centre, H8.".into(),
        ];
    }
    let count = if state.is_opponent_to_move() { 1 } else { 2 };
    let latest = turns.iter().skip(turns.len().saturating_sub(count));
    let mut sentences = latest.map(|turn| describe_turn(&state.as_seen(turn), state));
    let mut paragraphs = vec![sentences.join(" ")];
    if state.is_opponent_to_move() {
        paragraphs.push(state.describe_wait());
    } else if state.shows_result() {
        paragraphs.extend(describe_going_out(state));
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
        return about_end_of_record(state);
    };
    let mut summary = format!("Turn {number}: {}", describe_turn(turn, state));
    let judgement = state.judgement(state.turn);
    if let Some(judgement) = judgement {
        summary += &format!(" {}", describe_judgement(judgement, turn, state));
    } else if !turn.is_rack_whole {
        summary += " Its whole rack is not known.";
    }
    let mut paragraphs = vec![summary];
    let notes = state.game.notes(state.turn).flat_map(str::lines).join(" ");
    if !notes.is_empty() {
        paragraphs.push(format!("Note: {notes}"));
    }
    // This comes last, so that it does not push a note that is being read out of view.
    paragraphs.extend(judgement.map(|it| reason::sentence(it.reason, state.alphabet())));
    paragraphs
}

fn about_end_of_record(state: &State) -> Vec<String> {
    if state.shows_result() {
        return vec![describe_result(state)];
    }
    let whose_turn = format!("Turn {}: {} to move.", state.turn + 1, viewer_name(state));
    if state.unknown_tiles() == 0 {
        return vec![whose_turn];
    }
    let mut paragraphs = vec![format!("{whose_turn} {HOW_TO_FOLLOW}")];
    if state.turn == 0 && state.header.nicknames.0 == DEFAULT_NICKNAMES && !state.game.is_set_up() {
        paragraphs.push("To name the players in their order, type: names Ann Bob".into());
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
        ", which came off after a challenge"
    } else if !turn.phonies.is_empty() {
        " (* not in the list)"
    } else {
        ""
    };
    format!("{} {deed}{sequel}.", state.name_of(turn.seat))
}

fn describe_judgement(judgement: &Judgement, turn: &RecordedTurn, state: &State) -> String {
    let unit = if judgement.chances.is_some() {
        "%"
    } else {
        " pts"
    };
    let loss = format!("Loss: {}{unit}.", describe_loss(judgement));
    // An equal move, or one with a word too rare to be advised, has nothing to learn from another.
    let is_faultless =
        matches!(judgement.reason.cause, Cause::NoneBetter { .. }) && turn.phonies.is_empty();
    let is_best = judgement.is_best_played(turn, &state.position());
    if is_faultless && !is_best {
        "That lost nothing.".into()
    } else if !is_best {
        let best = judgement.best.mv;
        let notation = MoveNotation::new(best, state.alphabet());
        let score = best.play().map(|play| format!(" for {}", play.score));
        format!("Best: {notation}{}. {loss}", score.unwrap_or_default())
    } else if turn.is_withdrawn {
        format!("By this list it was the best move. {loss}")
    } else {
        "That was the best move.".into()
    }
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

/// Explains a jump in the score of a player who has used all their tiles.
fn describe_going_out(state: &State) -> Option<String> {
    let last = state
        .game
        .turns()
        .last()
        .filter(|turn| turn.leave().is_empty())?;
    let gain = last.adjustments.iter().rfind(|it| it.points > 0)?;
    let name = state.name_of(gain.seat);
    Some(format!(
        "{name} ran out of tiles, and got {} for those left on the other rack.",
        gain.points
    ))
}
