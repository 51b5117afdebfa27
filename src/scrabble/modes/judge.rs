//! `--judge`: rules on a challenge. As at a tournament, there is one verdict for all the words, so
//! that it does not tell the players which of them is wrong.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::output::{Format, Output, Terminal};
use crate::scrabble::notation::typed_words;
use crate::scrabble::report::verdict::Verdict;
use crate::scrabble::resources::Resources;
use crate::scrabble::tiles::Word;

/// The exit status for a play that is not valid. 1 and 2 mean that there was no verdict.
const NOT_VALID: u8 = 3;

pub fn run(mut out: Output, line: &str, format: Format, resources: &Resources) -> Result<ExitCode> {
    let rules = &resources.rules;
    let typed = typed_words::split(line).collect_vec();
    ensure!(!typed.is_empty(), "--judge: found nothing, expected words");
    // A slip of the finger gets an error, and not a verdict that would cost a player the turn.
    let parse = |word: &&str| typed_words::parse(word, &rules.alphabet).context("--judge");
    let words: Vec<_> = typed.iter().map(parse).try_collect()?;

    let list = resources.words(rules, Word::MAX_LENGTH)?;
    let is_listed = |word: &Option<Word>| word.is_some_and(|word| list.contains(word));
    let verdict = Verdict {
        words: &typed,
        is_valid: words.iter().all(is_listed),
        list: resources.list_name(),
    };
    let written = verdict.write(&mut out, format, Terminal::stdout());
    match written.and_then(|()| out.flush()) {
        // A closed pipe ends any other run with status 0, which here would be a verdict.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ if verdict.is_valid => Ok(ExitCode::SUCCESS),
        _ => Ok(NOT_VALID.into()),
    }
}
