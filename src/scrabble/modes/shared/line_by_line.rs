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
use crate::output::{Output, complain, is_repeat, warn};
use crate::parallel;
use crate::scrabble::notation::game_file;
use crate::scrabble::resources::EngineError;
use crate::warning::Warning;

/// The bytes that a thread takes at a time where one answer may be slow, or many megabytes long.
/// This is a few racks, and less than any position.
pub const SMALL_BATCH_BYTES: usize = 32;

/// The answers to some lines, and the messages for standard error that go between them.
#[derive(Default)]
pub struct Reply {
    pub text: Vec<u8>,
    /// Each with the length of the text that comes before it.
    messages: Vec<(usize, Message)>,
}

enum Message {
    Warning(Warning),
    /// A line could not be answered.
    Error {
        text: String,
        /// A fault that other lines share. Only the first of their errors is shown.
        common_cause: Option<String>,
    },
}

impl Reply {
    pub fn warn(&mut self, warning: Warning) {
        let message = Message::Warning(warning);
        self.messages.push((self.text.len(), message));
    }

    /// Notes that `line`, which is at `location`, could not be answered.
    fn add_error(&mut self, error: Error, line: &str, location: &Location) {
        let (text, common_cause) = if game_file::is_gcg(line) {
            let cause = game_file::MISPLACED_RECORD;
            (format!("{location}: {cause}"), Some(cause.into()))
        } else if error.is::<EngineError>() {
            (error.to_string(), Some(error.to_string()))
        } else {
            (format!("{location}: {error:#}"), None)
        };
        let message = Message::Error { text, common_cause };
        self.messages.push((self.text.len(), message));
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

/// Prints the text of each reply, with each message at its place in it.
fn deliver_all(out: &mut Output, replies: impl Iterator<Item = Result<Reply>>) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    let mut known_causes = HashSet::new();
    for reply in replies {
        let reply = reply?;
        let mut printed = 0;
        let mut print_up_to = |end| {
            out.write_all(&reply.text[printed..end])?;
            printed = end;
            out.flush()
        };
        for (offset, message) in reply.messages {
            match message {
                // Every line may repeat a warning, and a flush for each would be slow.
                Message::Warning(warning) if is_repeat(&warning) => {}
                Message::Warning(warning) => {
                    print_up_to(offset)?;
                    warn(warning);
                }
                Message::Error { text, common_cause } => {
                    status = ExitCode::FAILURE;
                    if common_cause.is_none_or(|cause| known_causes.insert(cause)) {
                        print_up_to(offset)?;
                        complain(text);
                    }
                }
            }
        }
        print_up_to(reply.text.len())?;
    }
    Ok(status)
}
