//! Draws the state. Nothing here changes it, or decides anything but where things go.

mod board;
mod findings;
mod heading;
mod hints;
mod layout;
mod panels;
mod prompt;
mod table;
mod theme;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin};
use ratatui::text::Text;

pub use self::layout::BoardArea;
use self::layout::{Areas, MIN_SIZE};
pub use self::theme::Theme;
use super::state::{Focus, State};

pub fn screen(frame: &mut Frame, state: &State, theme: Theme) {
    let Some(areas) = Areas::on_screen(frame.area()) else {
        return too_small(frame, state);
    };
    if let Focus::Page { lines, first } = &state.focus {
        return page(frame, &lines[*first..], state, theme);
    }
    board::board(frame.buffer_mut(), areas.board, state, theme);
    board::rack(frame.buffer_mut(), areas.rack, state, theme);
    panels::all(frame, areas.side, state, theme);
    prompt::remarks(frame, areas.remarks, state, theme);
    prompt::prompt(frame, areas.prompt, state, theme);
    prompt::keys(frame, areas.keys, state, theme);
}

fn too_small(frame: &mut Frame, state: &State) {
    let area = frame.area();
    let way_out = match state.focus {
        Focus::ConfirmQuit => state.remarks_in_full() + " y or n",
        _ => "Ctrl-C leaves.".into(),
    };
    let message = format!(
        "The terminal is too small: {} by {}. The board needs {} by {}. {way_out}",
        area.width, area.height, MIN_SIZE.width, MIN_SIZE.height
    );
    let text = textwrap::fill(&message, usize::from(area.width));
    frame.render_widget(Text::from(text), area);
}

fn page(frame: &mut Frame, lines: &[String], state: &State, theme: Theme) {
    let rows = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).spacing(1);
    let [body, keys] = rows.areas(frame.area());
    let text: Text = lines.iter().map(String::as_str).collect();
    frame.render_widget(text, body.inner(Margin::new(1, 0)));
    prompt::keys(frame, keys, state, theme);
}
