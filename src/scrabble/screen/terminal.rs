//! Takes over the terminal, feeds its events to the state, and gives it back however the run ends.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{panic, thread};

use anyhow::{Context, Result};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};

use super::draw::{self, BoardArea, Theme};
use super::keys;
use super::search::Searcher;
use super::state::State;
use super::storage;
use super::thread_message::Message;
use super::worker::Worker;
use crate::output::{self, first_complaints, signals};

/// How often an idle screen checks whether it should end.
const CHECK_INTERVAL: Duration = Duration::from_millis(100);

/// Shows `state` until the user leaves, or a signal asks the program to stop.
pub fn run(mut state: State, searcher: &Searcher) -> Result<()> {
    // The screen is about to cover the warnings that were printed while the files were read.
    for warning in first_complaints() {
        state.warn(warning);
    }

    // A release build aborts on a panic, so no destructor could do this.
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore_terminal();
        print_panic(info);
    }));

    signals::defer_hang_up_too()?;
    signals::defer_during(|| {
        save_if_requested(&mut state);
        // A cancelled search may take a moment to end, and the terminal need not wait for it.
        thread::scope(|scope| {
            let (sender, messages) = mpsc::channel();
            let worker = Worker::new(scope, searcher, sender.clone());
            let outcome = take_over_terminal()
                .and_then(|()| forward_events(sender))
                .and_then(|()| run_loop(&mut state, worker, &messages));
            state.keep_edits();
            save_if_requested(&mut state);
            restore_terminal();
            if let Some(words) = state.parting_words() {
                // A terminal that has been closed has nobody to tell.
                let _ = writeln!(io::stdout(), "{words}");
            }
            outcome
        })
    })?
}

/// New files go in the current folder, and are named without it.
fn save_if_requested(state: &mut State) {
    storage::carry_out(state, Path::new(""));
}

fn take_over_terminal() -> Result<()> {
    terminal::enable_raw_mode()
        .and_then(|()| execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture))
        .context("cannot use the terminal")
}

/// A step that fails must not keep the others from being tried, and there is nowhere to report it.
fn restore_terminal() {
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

fn run_loop(state: &mut State, mut worker: Worker, messages: &Receiver<Message>) -> Result<()> {
    let backend = CrosstermBackend::new(BufWriter::new(io::stdout()));
    // Its destructor would only show the cursor, and panics if the terminal has been closed.
    let mut terminal = ManuallyDrop::new(Terminal::new(backend)?);
    let theme = Theme::new(output::Terminal::stdout().has_colour);
    let mut board = None;
    let mut needs_drawing = true;

    // `is_terminal` turns false when the window is closed, even if no signal comes.
    while !state.has_quit && !signals::is_stop_requested() && io::stdin().is_terminal() {
        if needs_drawing {
            worker.switch_to(state.wanted_search())?;
            let frame = terminal.draw(|frame| draw::screen(frame, state, theme))?;
            board = BoardArea::on_screen(frame.area);
        }
        needs_drawing = match messages.recv_timeout(CHECK_INTERVAL) {
            Ok(message) => deliver(message, state, board)?,
            Err(_) => false,
        };
        save_if_requested(state);
    }
    Ok(())
}

/// Passes a message to the state, and says whether the screen may have changed.
fn deliver(message: Message, state: &mut State, board: Option<BoardArea>) -> Result<bool> {
    match message {
        Message::Found(search, finding) => state.receive(&search, finding),
        Message::Terminal(event) => {
            let event = event.context("cannot read the terminal")?;
            match keys::command(&event, |x, y| board?.square_at(x, y)) {
                // While the screen is too small for the board, a key could make a move unseen.
                Some(command) if board.is_some() || state.is_about_leaving(command) => {
                    state.update(command);
                }
                _ => return Ok(matches!(event, Event::Resize(..))),
            }
        }
    }
    Ok(true)
}

/// Reads the terminal on a thread that is never joined. Once a terminal has been closed, crossterm
/// keeps trying to read it and never returns, so the loop must not be the one that waits.
fn forward_events(sender: Sender<Message>) -> Result<()> {
    let forward = move || while sender.send(Message::Terminal(event::read())).is_ok() {};
    thread::Builder::new().spawn(forward)?;
    Ok(())
}
