//! What other threads tell the loop of events.

use std::io;

use ratatui::crossterm::event::Event;

use super::search::{Finding, Search};

pub enum Message {
    Terminal(io::Result<Event>),
    Found(Box<Search>, Finding),
}
