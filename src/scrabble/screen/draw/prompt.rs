//! Draws the bottom of the screen: the remarks, the prompt and the keys.

use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Position, Rect};
use ratatui::text::{Line, Span, Text};

use super::hints;
use super::theme::Theme;
use crate::escape::printable;
use crate::output::styled_width;
use crate::scrabble::screen::state::State;

/// What ends the last line if the remarks do not fit.
const MORE: &str = "… ^O more";

pub fn remarks(frame: &mut Frame, area: Rect, state: &State, theme: Theme) {
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let mut lines = Vec::new();
    for remark in state.remarks() {
        let style = theme.tone(remark.tone);
        let wrapped = textwrap::wrap(remark.text(), width).into_iter();
        lines.extend(wrapped.map(|line| Span::styled(line.into_owned(), style)));
    }

    let is_cut = lines.len() > height;
    lines.truncate(height);
    let cut_line = lines.pop_if(|_| is_cut);
    let mut text: Text = lines.into_iter().collect();
    if let Some(line) = cut_line {
        let shorter = textwrap::wrap(&line.content, width - styled_width(MORE));
        let start = shorter.first().map(|it| it.to_string()).unwrap_or_default();
        text.push_line(Span::styled(start, line.style) + Span::styled(MORE, theme.accent()));
    }
    // Spare rows go above, where they set the remarks apart from the rack.
    let rows = Layout::vertical([Constraint::Length(text.height() as u16)]).flex(Flex::End);
    let [area] = rows.areas(area);
    frame.render_widget(text, area);
}

pub fn prompt(frame: &mut Frame, area: Rect, state: &State, theme: Theme) {
    let prompt = hints::prompt(state);
    if prompt.label.is_empty() && state.typed.is_empty() {
        return;
    }
    let label = Span::styled(format!("{}> ", prompt.label), theme.accent());
    let typed = printable(&state.typed);
    let room = usize::from(area.width) - label.width() - 1;
    let shown = end_that_fits(&typed, room);

    let x = area.x + (label.width() + styled_width(shown)) as u16;
    frame.set_cursor_position(Position::new(x, area.y));
    let text = match shown {
        "" => Span::styled(prompt.placeholder, theme.faint()),
        _ => Span::raw(shown),
    };
    frame.render_widget(label + text, area);
}

/// The longest end of `text` that takes no more than `width` columns.
fn end_that_fits(text: &str, width: usize) -> &str {
    let ends = text.char_indices().rev().map(|(offset, _)| &text[offset..]);
    let fitting = ends.take_while(|end| styled_width(end) <= width);
    fitting.last().unwrap_or_default()
}

pub fn keys(frame: &mut Frame, area: Rect, state: &State, theme: Theme) {
    let mut line = Line::default();
    for &(key, meaning) in hints::keys_in_view(state) {
        line.push_span(Span::styled(key, theme.accent()));
        line.push_span(Span::styled(format!(" {meaning}  "), theme.faint()));
    }
    frame.render_widget(line, area);
}
