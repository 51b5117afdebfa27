//! Draws the table of a panel, with each column as wide as its cells.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{self, Row, TableState};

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

#[derive(Default)]
pub struct Table<'a> {
    pub columns: &'a [Column],
    /// Like each row, this has a cell for every column, even a hidden one.
    pub titles: Option<Vec<Line<'a>>>,
    pub rows: Vec<Vec<Line<'a>>>,
    /// The row that is marked, and kept in the middle. With none, the last rows are in view.
    pub current: Option<usize>,
    /// A row that is shown at the foot for as long as it is out of view.
    pub pinned: Option<usize>,
}

impl<'a> Table<'a> {
    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let height = usize::from(area.height).saturating_sub(self.titles.iter().len());
        let last_offset = self.rows.len().saturating_sub(height);
        let offset = self
            .current
            .map_or(last_offset, |row| row.saturating_sub(height / 2));
        let offset = offset.min(last_offset);
        let mut scroll = TableState::new()
            .with_offset(offset)
            .with_selected(self.current);

        let rows = self.rows.iter().map(|cells| self.row(cells));
        let widths = (0..self.columns.len()).filter_map(|index| self.width(index));
        let mut table =
            widgets::Table::new(rows, widths).row_highlight_style(Style::reset().reversed());
        if let Some(titles) = &self.titles {
            table = table.header(self.row(titles));
        }
        let in_view = offset..offset + height;
        if let Some(pinned) = self.pinned.filter(|row| !in_view.contains(row)) {
            table = table.footer(self.row(&self.rows[pinned]));
        }
        frame.render_stateful_widget(table, area, &mut scroll);
    }

    fn row(&self, cells: &[Line<'a>]) -> Row<'a> {
        let cells = cells.iter().zip(self.columns);
        let shown = cells.filter(|&(_, &column)| column != Column::Hidden);
        Row::new(shown.map(|(cell, _)| cell.clone()))
    }

    fn width(&self, index: usize) -> Option<Constraint> {
        let rows = self.titles.iter().chain(&self.rows);
        let widest = rows.map(|cells| cells[index].width()).max();
        match self.columns[index] {
            Column::Fitted => Some(Constraint::Length(widest.unwrap_or(0) as u16)),
            Column::Rest => Some(Constraint::Fill(1)),
            Column::Hidden => None,
        }
    }
}
