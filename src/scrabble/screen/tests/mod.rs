//! Drives the state with keys, and reads the screen that it draws, all without a terminal.

mod commands;
mod contests;
mod editing;
mod following;
mod moves;
mod places;
mod random_keys;
mod records;
mod saves;
mod searches;

use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::draw::{self, Theme};
use super::keys;
use super::search::Searcher;
use super::state::State;
use crate::input::Input;
use crate::output::warnings_of;
use crate::scrabble::game::{Replay, Transcript};
use crate::scrabble::notation::game_file::GameFile;
use crate::scrabble::notation::stamp::Stamp;
use crate::scrabble::testing::{english_lexicon, english_rules, win_ranker};
use crate::scrabble::tiles::{Rules, STANDARD_RACK_SIZE};
use crate::scrabble::words::Lexicon;

const EXAMPLE_GAME: &str = include_str!("../../../../data/examples/game.gcg");

/// Opens the text of a record at its first turn.
fn open(record: &str) -> State<'static> {
    open_under(english_rules(), english_lexicon(), record)
}

fn open_under<'a>(rules: &'a Rules, lexicon: &'a Lexicon, record: &str) -> State<'a> {
    let file = GameFile::read(Input::of(record)).unwrap();
    let start = Replay::new(rules, lexicon, STANDARD_RACK_SIZE);
    let (game, warnings) = warnings_of(|| file.transcript(start));
    assert!(warnings.is_empty(), "{warnings:?}");
    static STAMP: LazyLock<Stamp> = LazyLock::new(|| Stamp::new(english_rules(), None));
    let stamp = Stamp {
        opponent: file.stamp().and_then(|stamp| stamp.opponent),
        ..STAMP.clone()
    };
    State::new(file.header(stamp), game.unwrap(), 0)
}

/// An empty board, with `tiles` on the first player's rack.
fn holding(tiles: &str) -> State<'static> {
    let mut state = open("");
    press(&mut state, &format!("^r{tiles}\n⎋"));
    state
}

/// Its searches are brief, and give the same answers on every run.
fn searcher<'a>(state: &State<'a>) -> Searcher<'a> {
    Searcher {
        rules: english_rules(),
        lexicon: state.position().lexicon,
        win_ranker: win_ranker(64),
    }
}

/// Runs the search that the state wants, and says whether there was one.
fn search_once(state: &mut State) -> bool {
    let Some(search) = state.wanted_search() else {
        return false;
    };
    state.receive(&search, searcher(state).run(&search, &Arc::default()));
    true
}

fn search_to_the_end(state: &mut State) {
    while search_once(state) {}
}

/// Presses `keys`, in which `^u` is Ctrl-U, a line end is Enter, and the other keys have symbols.
fn press(state: &mut State, keys: &str) {
    let mut symbols = keys.chars();
    while let Some(symbol) = symbols.next() {
        let key = match symbol {
            '^' => KeyEvent::new(
                KeyCode::Char(symbols.next().unwrap()),
                KeyModifiers::CONTROL,
            ),
            '\n' => KeyCode::Enter.into(),
            '\t' => KeyCode::Tab.into(),
            '⎋' => KeyCode::Esc.into(),
            '⌫' => KeyCode::Backspace.into(),
            '⌦' => KeyCode::Delete.into(),
            '←' => KeyCode::Left.into(),
            '→' => KeyCode::Right.into(),
            '↑' => KeyCode::Up.into(),
            '↓' => KeyCode::Down.into(),
            '⇞' => KeyCode::PageUp.into(),
            '⇟' => KeyCode::PageDown.into(),
            '⇱' => KeyCode::Home.into(),
            '⇲' => KeyCode::End.into(),
            _ => KeyCode::Char(symbol).into(),
        };
        if let Some(command) = keys::command(&Event::Key(key), |_, _| None) {
            state.update(command);
        }
    }
}

/// Presses `keys`, and returns what then stands above the prompt.
fn said_after(state: &mut State, keys: &str) -> String {
    press(state, keys);
    state.remarks_in_full()
}

fn draw_on(state: &State, width: u16, height: u16, theme: Theme) -> Buffer {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    let frame = terminal.draw(|frame| draw::screen(frame, state, theme));
    frame.unwrap().buffer.clone()
}

/// The characters on a screen without colour.
fn shown_on(state: &State, width: u16, height: u16) -> String {
    let buffer = draw_on(state, width, height, Theme::new(false));
    let row = |y| (0..width).map(|x| buffer[(x, y)].symbol()).join("");
    (0..height).map(|y| row(y).trim_end().to_owned()).join("\n")
}

fn shown(state: &State) -> String {
    shown_on(state, 80, 24)
}

/// Compares `text` with the file `screen_NAME` in `snapshots/`.
fn snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path("../../../../snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(format!("screen_{name}"), text));
}
