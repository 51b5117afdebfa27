//! What other threads tell the loop of events.

use std::io;

use ratatui::crossterm::event::Event;

use super::search::{Finding, SearchRequest};

pub enum Message {
    Terminal(io::Result<Event>),
    Found(Box<SearchRequest>, Finding),
}
