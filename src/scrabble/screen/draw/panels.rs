//! Draws what stands beside the board: the scores, the moves so far and the unseen tiles.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::findings;
use super::heading::heading;
use super::layout::{WIDE_PANEL, panel_columns};
use super::table::{Column, Table, figure};
use super::theme::Theme;
use crate::escape::printable;
use crate::scrabble::game::{BySeat, Seat};
use crate::scrabble::report::move_notation::MoveNotation;
use crate::scrabble::report::scoresheet::{describe_loss, short_names};
use crate::scrabble::report::unseen;
use crate::scrabble::screen::state::{Focus, State};
use crate::scrabble::strategy::Ranking;

const MIN_GRAPH_HEIGHT: u16 = 4;
const MAX_GRAPH_HEIGHT: u16 = 8;

const MAX_NAME_LENGTH: usize = 7;

/// The unseen tiles of a large set must not push the moves off the screen.
const MAX_UNSEEN_HEIGHT: usize = 8;

/// The panels stand in two columns where there is room. In one, the best moves take the place of
/// the moves so far.
pub fn all(frame: &mut Frame, area: Rect, state: &State, theme: Theme) {
    let names = BySeat(short_names(&state.header.nicknames.0, MAX_NAME_LENGTH));
    let is_listing = matches!(state.focus, Focus::BestMoves { .. } | Focus::Choices { .. });
    let (mut first, mut second) = panel_columns(area);
    let has_two_columns = second.is_some();
    scores(frame, take_top(&mut first, 2), state, theme);

    // The other panels fill a second column from its top, or else the first from its bottom.
    let take = if has_two_columns {
        take_top
    } else {
        take_bottom
    };
    let column = second.as_mut().unwrap_or(&mut first);
    let lines = unseen_lines(state, column.width);
    let height = 1 + lines.len().min(MAX_UNSEEN_HEIGHT) as u16;
    unseen_tiles(frame, take(column, height), lines, state, theme);

    if is_listing {
        findings::listed_moves(frame, *column, state, theme);
    } else if state.has_judged_turn() {
        let height = 1 + graph_height(column.height);
        findings::chances(frame, take(column, height), state, &names, theme);
    }
    if has_two_columns || !is_listing {
        moves(frame, first, state, &names, theme);
    }
}

/// The graph takes a third of the `room`, in an even number of rows so that it has a middle.
fn graph_height(room: u16) -> u16 {
    (room / 6 * 2).clamp(MIN_GRAPH_HEIGHT, MAX_GRAPH_HEIGHT)
}

/// Cuts rows off the top of `area`, and returns them.
fn take_top(area: &mut Rect, height: u16) -> Rect {
    let taken;
    [taken, *area] = Layout::vertical([Length(height), Fill(1)]).areas(*area);
    taken
}

fn take_bottom(area: &mut Rect, height: u16) -> Rect {
    let taken;
    [*area, taken] = Layout::vertical([Fill(1), Length(height)]).areas(*area);
    taken
}

fn scores(frame: &mut Frame, area: Rect, state: &State, theme: Theme) {
    let [own, others] = state.position().setup().scores;
    let mover = state.game.mover(state.turn);
    let rows = Seat::BOTH.map(|seat| {
        let score = if seat == state.viewer() { own } else { others };
        let is_to_move = seat == mover && !state.shows_result();
        vec![
            Line::styled(if is_to_move { ">" } else { " " }, theme.accent()),
            Line::raw(printable(state.name_of(seat))).bold(),
            figure(score).bold(),
        ]
    });
    let columns = [Column::Fitted, Column::Rest, Column::Fitted];
    let table = Table {
        columns: &columns,
        rows: rows.into(),
        ..Table::default()
    };
    table.draw(frame, area);
}

/// A narrow panel has room for the totals or the losses, and shows the losses if there are any.
fn moves(frame: &mut Frame, area: Rect, state: &State, names: &BySeat<String>, theme: Theme) {
    let is_wide = area.width >= WIDE_PANEL;
    let has_losses = state.has_judged_turn();
    let last_title = match state.ranking {
        _ if !has_losses => "Sum",
        Ranking::Win => "Win% lost",
        Ranking::Equity | Ranking::Score => "Equity lost",
    };
    let area = heading(frame, area, "Moves", last_title, theme);
    let name_of = |seat| Line::styled(&names[seat], theme.faint());
    let mut rows = Vec::new();
    let mut current_row = None;
    for (index, turn) in state.game.turns().iter().enumerate() {
        if index == state.turn {
            current_row = Some(rows.len());
        }
        let loss = state.judgement(index).map(describe_loss);
        rows.push(vec![
            figure(index + 1).style(theme.faint()),
            name_of(turn.seat),
            Line::raw(MoveNotation::recorded(&state.as_seen(turn), state.alphabet()).padded()),
            figure(turn.mv.score()),
            figure(turn.total),
            figure(loss.unwrap_or_default()),
        ]);
        for adjustment in &turn.adjustments {
            rows.push(vec![
                Line::default(),
                name_of(adjustment.seat),
                Line::raw(printable(&adjustment.reason)),
                figure(format!("{:+}", adjustment.points)),
                figure(adjustment.total),
                Line::default(),
            ]);
        }
    }
    let columns = [
        Column::Fitted.shown_if(is_wide),
        Column::Fitted,
        Column::Rest,
        Column::Fitted,
        Column::Fitted.shown_if(is_wide || !has_losses),
        Column::Fitted.shown_if(has_losses),
    ];
    let table = Table {
        columns: &columns,
        rows,
        current: current_row,
        ..Table::default()
    };
    table.draw(frame, area);
}

fn unseen_lines(state: &State, width: u16) -> Vec<String> {
    let position = state.position();
    let mut text = unseen::by_letter(&position);
    if width >= WIDE_PANEL {
        text += &format!("\n{}", unseen::by_kind(&position));
    }
    let lines = textwrap::wrap(&text, usize::from(width));
    lines.into_iter().map(String::from).collect()
}

fn unseen_tiles(frame: &mut Frame, area: Rect, lines: Vec<String>, state: &State, theme: Theme) {
    let count = format!("Unseen {}", state.position().unseen().len());
    let bag = format!("{} in the bag", state.bag_size());
    let area = heading(frame, area, &count, &bag, theme);
    frame.render_widget(Text::from_iter(lines), area);
}
