//! Answers a file line by line, on all threads, going on past a bad line.

use std::collections::HashSet;
use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;

use super::notation::game_file;
use super::shelf::Unplayable;
use crate::input::{Chunk, Input};
use crate::output::{Output, complain};
use crate::parallel;

/// Bytes to a batch: a few milliseconds' work, so that threads share it evenly.
pub const QUICK_RACKS: usize = 32 << 10;
pub const POSITIONS: usize = 2 << 10;
/// Shorter than any position, since a ranking can be many megabytes.
pub const ONE_AT_A_TIME: usize = 32;

/// What is said in answer to some lines.
#[derive(Default)]
pub struct Reply {
    pub text: Vec<u8>,
    /// For standard error, each with the length of `text` when it arose, and any topic.
    messages: Vec<(usize, Option<String>, String)>,
    failed: bool,
}

impl Reply {
    pub fn warn(&mut self, message: String) {
        self.messages.push((self.text.len(), None, message));
    }

    /// Of the warnings on one topic, only the run's first is shown.
    pub fn warn_once(&mut self, topic: &str, message: String) {
        self.messages
            .push((self.text.len(), Some(topic.into()), message));
    }

    pub fn deliver(&self, out: &mut Output, topics: &mut HashSet<String>) -> Result<()> {
        let mut written = 0;
        for (at, _, message) in self
            .messages
            .iter()
            .filter(|(_, topic, _)| topic.clone().is_none_or(|topic| topics.insert(topic)))
        {
            out.write_all(&self.text[written..*at])?;
            out.flush()?;
            complain(message);
            written = *at;
        }
        out.write_all(&self.text[written..])?;
        Ok(out.flush()?)
    }
}

/// `answer` gets its thread's tools, each line and its number.
/// The exit status says whether it refused any.
pub fn each_line<Tools: Default + 'static>(
    out: &mut Output,
    input: Input,
    answer: impl Fn(&mut Tools, &mut Reply, u64, &str) -> Result<()> + Send + Sync + 'static,
) -> Result<ExitCode> {
    let replies = parallel::map_with(input, Tools::default, move |tools, chunk: Result<Chunk>| {
        let (chunk, mut reply) = (chunk?, Reply::default());
        for (number, line) in chunk.lines() {
            if let Err(fault) = answer(tools, &mut reply, number, line) {
                if game_file::is_gcg(line) {
                    reply.warn_once(
                        "game",
                        format!("{}: {}", chunk.file.at(number), game_file::MISPLACED_RECORD),
                    );
                } else if fault.is::<Unplayable>() {
                    reply.warn_once(&fault.to_string(), fault.to_string());
                } else {
                    reply.warn(format!("{}: {fault:#}", chunk.file.at(number)));
                }
                reply.failed = true;
            }
        }
        anyhow::Ok(reply)
    });
    let (mut status, mut topics) = (ExitCode::SUCCESS, HashSet::new());
    for reply in replies {
        let reply = reply?;
        reply.deliver(out, &mut topics)?;
        if reply.failed {
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
