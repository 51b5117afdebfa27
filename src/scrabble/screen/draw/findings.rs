//! Draws the panels that the searches fill: the best moves, and the graph of the chances.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::heading::heading;
use super::layout::WIDE_PANEL;
use super::table::{Column, Table, figure};
use super::theme::Theme;
use crate::scrabble::game::{BySeat, Seat};
use crate::scrabble::report::graph;
use crate::scrabble::report::move_notation::{MoveNotation, leave};
use crate::scrabble::screen::state::{Focus, State};
use crate::scrabble::strategy::{RankedMove, Ranking};

/// A turn gets up to this many columns of the graph.
const MAX_BAR_WIDTH: usize = 3;

/// The best moves, or choices such as the places of a word, which need only their scores.
pub fn listed_moves(frame: &mut Frame, area: Rect, state: &State, theme: Theme) {
    let is_advice = matches!(state.focus, Focus::BestMoves { .. });
    let (title, progress) = match is_advice {
        true if state.analysis.is_advice_final() => ("Best moves", ""),
        true => ("Best moves", "searching…"),
        false => ("Choices", ""),
    };
    let area = heading(frame, area, title, progress, theme);
    let position = state.position();
    let played = state.played_move();
    let cells = |ranked: &RankedMove| {
        let chance = state.analysis.advice().chance(ranked.mv);
        let win = chance.map(|chance| format!("{:.1}", 100.0 * chance.win));
        let mark = if Some(ranked.mv) == played { ">" } else { "" };
        vec![
            Line::styled(mark, theme.accent()),
            Line::raw(MoveNotation::new(ranked.mv, state.alphabet()).padded()),
            figure(ranked.mv.score()),
            Line::raw(leave(ranked.mv, &position)),
            figure(format!("{:.1}", ranked.equity().points()).replace("-0.0", "0.0")),
            figure(win.unwrap_or_default()),
        ]
    };
    let moves = state.listed_moves();
    let chosen = state.chosen_move().map(|chosen| chosen.mv);
    let row_of = |mv| moves.iter().position(|listed| Some(listed.mv) == mv);

    let columns = [
        Column::Fitted.shown_if(played.is_some()),
        Column::Rest,
        Column::Fitted,
        Column::Fitted.shown_if(area.width >= WIDE_PANEL),
        Column::Fitted.shown_if(is_advice),
        Column::Fitted.shown_if(is_advice),
    ];
    let titles = [
        Line::default(),
        Line::default(),
        figure("Pts"),
        Line::raw("Leave"),
        figure("Equity"),
        figure("Win%"),
    ];
    let table = Table {
        columns: &columns,
        titles: Some(titles.map(|title| title.style(theme.faint())).into()),
        rows: moves.iter().map(cells).collect(),
        current: row_of(chosen),
        pinned: row_of(played),
    };
    table.draw(frame, area);
}

/// Each bar is the first player's chance after a turn. A long game scrolls with the turn on show.
pub fn chances(frame: &mut Frame, area: Rect, state: &State, names: &BySeat<String>, theme: Theme) {
    let turns = state.game.turns();
    let chance_after = |index: usize| {
        let judgement = state.analysis.judgement(index, Ranking::Win)?;
        graph::first_players_chance(turns[index].seat, judgement)
    };
    let shown = state.turn.min(turns.len().saturating_sub(1));
    let percentage = chance_after(shown).map(|chance| format!("{:.0}%", 100.0 * chance));
    let title = format!("Chance for {}", names[Seat::First]);
    let area = heading(frame, area, &title, &percentage.unwrap_or_default(), theme);

    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let last_first = turns.len().saturating_sub(width);
    let first = shown.saturating_sub(width / 2).min(last_first);
    let bars = turns.len().min(width);
    let columns = width.min(bars * MAX_BAR_WIDTH);
    for (column, x) in (0..columns).zip(area.left()..) {
        let index = first + column * bars / columns;
        for (row, y) in (area.top()..area.bottom()).rev().enumerate() {
            let symbol = match graph::symbol(chance_after(index), row, height) {
                // Where no bar covers it, a line shows where the chances are even.
                ' ' if row == height / 2 => '_',
                symbol => symbol,
            };
            let style = match index == state.turn {
                true => Style::new(),
                false => theme.bar(row >= height / 2),
            };
            frame.buffer_mut()[(x, y)].set_char(symbol).set_style(style);
        }
    }
}
