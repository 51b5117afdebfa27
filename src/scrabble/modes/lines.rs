//! Answers a file line by line on all threads, and goes on past a bad line.
//!
//! Each thread answers a batch of lines into a [`Reply`] in memory. The replies are then delivered
//! in the order of the file, so the output is the same for any number of threads.

use std::collections::HashSet;
use std::io::Write;
use std::process::ExitCode;

use anyhow::{Error, Result};

use crate::input::{Chunk, Input};
use crate::name::Location;
use crate::output::{Output, complain};
use crate::parallel;
use crate::scrabble::notation::game_file;
use crate::scrabble::resources::EngineError;

/// The bytes that a thread takes at a time where one answer may be slow, or many megabytes long.
/// This is a few racks, and less than any position.
pub const SMALL_BATCH_BYTES: usize = 32;

/// The answers to some lines, and the messages for standard error that go between them.
#[derive(Default)]
pub struct Reply {
    pub text: Vec<u8>,
    messages: Vec<Message>,
    has_error: bool,
}

struct Message {
    /// How much of the reply's text comes before it.
    offset: usize,
    /// Of the messages that share a topic, only the first of the whole run is shown.
    topic: Option<String>,
    text: String,
}

impl Reply {
    pub fn warn(&mut self, text: String) {
        self.add_message(None, text);
    }

    /// Adds a message that is shown only if no earlier one had the same topic.
    pub fn warn_once(&mut self, topic: &str, text: String) {
        self.add_message(Some(topic.into()), text);
    }

    fn add_message(&mut self, topic: Option<String>, text: String) {
        self.messages.push(Message {
            offset: self.text.len(),
            topic,
            text,
        });
    }

    /// Notes that `line`, which is at `place`, could not be answered.
    fn add_error(&mut self, error: Error, line: &str, place: &Location) {
        self.has_error = true;
        if game_file::is_gcg(line) {
            self.warn_once("game", format!("{place}: {}", game_file::MISPLACED_RECORD));
        } else if error.is::<EngineError>() {
            self.warn_once(&error.to_string(), error.to_string());
        } else {
            self.warn(format!("{place}: {error:#}"));
        }
    }

    /// Prints the text, with each message at its place in it. `shown_topics` lasts for the run.
    pub fn deliver(self, out: &mut Output, shown_topics: &mut HashSet<String>) -> Result<()> {
        let mut written = 0;
        for message in self.messages {
            if message
                .topic
                .is_some_and(|topic| !shown_topics.insert(topic))
            {
                continue;
            }
            out.write_all(&self.text[written..message.offset])?;
            out.flush()?;
            written = message.offset;
            complain(message.text);
        }
        out.write_all(&self.text[written..])?;
        Ok(out.flush()?)
    }
}

/// Calls `answer` for each line that is not empty, with its thread's own state, the reply to add
/// to, the line's number and the line. The exit status is a failure if `answer` refused any line.
pub fn answer_each<State: Default + 'static>(
    out: &mut Output,
    input: Input,
    answer: impl Fn(&mut State, &mut Reply, u64, &str) -> Result<()> + Send + Sync + 'static,
) -> Result<ExitCode> {
    let work = move |state: &mut State, batch| {
        answer_batch(batch, |reply, number, line| {
            answer(state, reply, number, line)
        })
    };
    deliver_all(out, parallel::map_with(input, State::default, work))
}

/// As [`answer_each`], but one line at a time, for answers that each use all the threads.
pub fn answer_serially(
    out: &mut Output,
    input: Input,
    answer: impl Fn(&mut Reply, u64, &str) -> Result<()>,
) -> Result<ExitCode> {
    deliver_all(out, input.map(|batch| answer_batch(batch, &answer)))
}

fn answer_batch(
    batch: Result<Chunk>,
    mut answer: impl FnMut(&mut Reply, u64, &str) -> Result<()>,
) -> Result<Reply> {
    let batch = batch?;
    let mut reply = Reply::default();
    for (number, line) in batch.lines() {
        if let Err(error) = answer(&mut reply, number, line) {
            reply.add_error(error, line, &batch.file.at(number));
        }
    }
    Ok(reply)
}

fn deliver_all(out: &mut Output, replies: impl Iterator<Item = Result<Reply>>) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    let mut shown_topics = HashSet::new();
    for reply in replies {
        let reply = reply?;
        if reply.has_error {
            status = ExitCode::FAILURE;
        }
        reply.deliver(out, &mut shown_topics)?;
    }
    Ok(status)
}
