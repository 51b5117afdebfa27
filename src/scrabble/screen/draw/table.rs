//! Draws the table of a panel, with each column as wide as its cells.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Row, Table, TableState};

/// How wide a column is.
#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Fitted,
    /// It takes what the others leave, and its cells are cut if they need more.
    Rest,
    Hidden,
}

impl Column {
    pub fn shown_if(self, is_shown: bool) -> Self {
        if is_shown { self } else { Self::Hidden }
    }
}

/// A cell for a number.
pub fn figure(value: impl ToString) -> Line<'static> {
    Line::raw(value.to_string()).right_aligned()
}

/// Draws `rows` with the `current` one marked and in the middle. With none, the last are in view.
pub fn draw(
    frame: &mut Frame,
    area: Rect,
    columns: &[Column],
    rows: Vec<Vec<Line>>,
    current: Option<usize>,
) {
    let widest = |index: usize| rows.iter().map(|row| row[index].width()).max();
    let constraint = |(index, column)| match column {
        Column::Fitted => Some(Constraint::Length(widest(index).unwrap_or(0) as u16)),
        Column::Rest => Some(Constraint::Fill(1)),
        Column::Hidden => None,
    };
    let widths = columns.iter().copied().enumerate().filter_map(constraint);
    let widths: Vec<_> = widths.collect();

    let height = usize::from(area.height);
    let last_offset = rows.len().saturating_sub(height);
    let offset = current.map_or(last_offset, |row| row.saturating_sub(height / 2));
    let mut scroll = TableState::new()
        .with_offset(offset.min(last_offset))
        .with_selected(current);

    let rows = rows.into_iter().map(|cells| {
        let shown = cells
            .into_iter()
            .zip(columns)
            .filter(|(_, column)| **column != Column::Hidden);
        Row::new(shown.map(|(cell, _)| cell))
    });
    let table = Table::new(rows, widths).row_highlight_style(Style::reset().reversed());
    frame.render_stateful_widget(table, area, &mut scroll);
}
