//! Draws what stands beside the board: the scores, the moves so far and the unseen tiles.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length, Min};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, Borders};

use super::layout::GAP;
use super::table::{self, Column, figure};
use super::theme::Theme;
use crate::escape::printable;
use crate::scrabble::game::{BySeat, Seat};
use crate::scrabble::report::moves::MoveNotation;
use crate::scrabble::report::scoresheet::short_names;
use crate::scrabble::report::unseen;
use crate::scrabble::screen::state::State;

/// A panel is at least as wide as on the smallest screen. A wide one has more columns of figures.
const NARROW_PANEL: u16 = 30;
pub const WIDE_PANEL: u16 = 38;
const WIDEST_PANEL: u16 = 50;

const MAX_NAME_LENGTH: usize = 7;

/// The unseen tiles of a large set must not push the moves off the screen.
const MAX_UNSEEN_HEIGHT: usize = 8;

/// The panels are one above the other, or in two columns where there is room.
pub fn all(frame: &mut Frame, area: Rect, state: &State, theme: Theme) {
    let (first, second) = if area.width >= WIDE_PANEL + GAP + NARROW_PANEL {
        let columns = Layout::horizontal([Min(WIDE_PANEL), Fill(1)]).spacing(GAP);
        let [first, second] = columns.areas(area);
        (first, Some(second))
    } else {
        let width = area.width.min(WIDEST_PANEL);
        (Rect { width, ..area }, None)
    };
    let [scores_area, mut moves_area] = Layout::vertical([Length(2), Fill(1)]).areas(first);
    scores(frame, scores_area, state, theme);

    let rest = second.unwrap_or(moves_area);
    let unseen_lines = unseen_lines(state, rest.width);
    let unseen_height = 1 + unseen_lines.len().min(MAX_UNSEEN_HEIGHT) as u16;
    let [top, unseen_area] = Layout::vertical([Fill(1), Length(unseen_height)]).areas(rest);
    unseen_tiles(frame, unseen_area, unseen_lines, state, theme);

    if second.is_none() {
        moves_area = top;
    }
    moves(frame, moves_area, state, theme);
}

/// Draws a rule with a heading at each end, and returns the area below it.
pub fn heading(frame: &mut Frame, area: Rect, left: &str, right: &str, theme: Theme) -> Rect {
    let mut block = Block::new()
        .borders(Borders::TOP)
        .border_style(theme.faint())
        .title(Line::styled(format!("{left} "), theme.accent()));
    if !right.is_empty() {
        block = block.title(Line::raw(format!(" {right}")).right_aligned());
    }
    frame.render_widget(&block, area);
    block.inner(area)
}

fn scores(frame: &mut Frame, area: Rect, state: &State, theme: Theme) {
    let [own, others] = state.position().setup().scores;
    let mover = state.game.mover(state.turn);
    let rows = Seat::BOTH.map(|seat| {
        let score = if seat == state.viewer() { own } else { others };
        let is_to_move = seat == mover && !state.shows_result();
        vec![
            Line::styled(if is_to_move { ">" } else { " " }, theme.accent()),
            Line::raw(printable(&state.players[seat])).bold(),
            figure(score).bold(),
        ]
    });
    let columns = [Column::Fitted, Column::Rest, Column::Fitted];
    table::draw(frame, area, &columns, rows.into(), None);
}

fn moves(frame: &mut Frame, area: Rect, state: &State, theme: Theme) {
    let area = heading(frame, area, "Moves", "", theme);
    let names = BySeat(short_names(&state.players.0, MAX_NAME_LENGTH));
    let name_of = |seat| Line::styled(&names[seat], theme.faint());
    let mut rows = Vec::new();
    let mut current_row = None;
    for (index, turn) in state.game.turns().iter().enumerate() {
        if index == state.turn {
            current_row = Some(rows.len());
        }
        rows.push(vec![
            figure(index + 1).style(theme.faint()),
            name_of(turn.seat),
            Line::raw(MoveNotation::recorded(turn, state.alphabet()).padded()),
            figure(turn.mv.score()),
            figure(turn.total),
        ]);
        for adjustment in &turn.adjustments {
            rows.push(vec![
                Line::default(),
                name_of(adjustment.seat),
                Line::raw(printable(&adjustment.reason)),
                figure(format!("{:+}", adjustment.points)),
                figure(adjustment.total),
            ]);
        }
    }
    let is_wide = area.width >= WIDE_PANEL;
    let columns = [
        Column::Fitted.shown_if(is_wide),
        Column::Fitted,
        Column::Rest,
        Column::Fitted,
        Column::Fitted,
    ];
    table::draw(frame, area, &columns, rows, current_row);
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
    let bag = format!("{} in the bag", state.game.supply(state.turn).bag);
    let area = heading(frame, area, &count, &bag, theme);
    frame.render_widget(Text::from_iter(lines), area);
}
