//! Draws the line that starts each panel.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders};

use super::theme::Theme;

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
