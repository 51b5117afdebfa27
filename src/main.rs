//! wordgames is three commands in one program: `concordance`, `compete` and `scrabble`.
//!
//! This file parses the command line, runs a command, and turns its error into an exit status: 0
//! for success, 1 for bad input or a failed write, and 2 for wrong usage. A command may return a
//! status of its own. The doc comments on [`Cli`] and its fields are the text of `--help`.

mod cli;
mod compete;
mod concordance;
mod escape;
mod input;
mod name;
mod output;
mod parallel;
mod random;
mod scrabble;
#[cfg(test)]
mod testing;
mod top;
mod warning;

use std::hint;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

use crate::cli::Misuse;
use crate::cli::generate::{self, Document};
use crate::input::CHUNK_SIZE;
use crate::output::{Output, complain, progress};

const EXAMPLES: &str = "\
Examples:
  wordgames concordance book.txt list.txt    List a text's distinct words
  wordgames compete games.txt                Play each game of a file
  wordgames scrabble racks.txt               Find each rack's best words
  wordgames --generate man > wordgames.1     Write the manual page
  wordgames --generate rules wwf > my.toml   Write a rule set to edit

Each command has more in its own --help.";

/// A concordancer, a card game laboratory and a word game solver
#[derive(Parser)]
#[command(bin_name = "wordgames", version)]
#[command(arg_required_else_help = true, disable_help_subcommand = true)]
#[command(args_conflicts_with_subcommands = true, after_long_help = EXAMPLES)]
#[command(override_usage = "wordgames <COMMAND>\n       wordgames --generate <KIND> [NAME]")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// Print man, rules, or the completions for a shell
    ///
    /// The shells are bash, zsh, fish and powershell. The NAME of a built-in rule set may follow
    /// rules, which otherwise prints those of scrabble.
    #[arg(long, value_names = ["KIND", "NAME"], num_args = 1..=2)]
    #[arg(value_parser = words_after_generate(), hide_possible_values = true)]
    generate: Option<Vec<String>>,
}

#[derive(Subcommand)]
enum Command {
    Concordance(Box<concordance::Args>),
    Compete(compete::Args),
    Scrabble(Box<scrabble::Args>),
}

fn main() -> ExitCode {
    keep_freed_memory();
    let matches = cli::parse(Cli::command());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let result = run(cli);
    progress::finish();

    let error = match result {
        Ok(status) => {
            output::show_hints();
            return status;
        }
        Err(error) => error,
    };
    if let Some(misuse) = error.downcast_ref::<Misuse>() {
        misuse.exit(Cli::command(), &matches);
    }
    if is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    complain(error);
    ExitCode::FAILURE
}

/// The allocator of glibc gives freed memory back to the system once that is twice the largest
/// block that it has freed. Chunks of text would then be mapped again and again, which slows a
/// search by a fifth. So this frees a larger block, which is never touched.
fn keep_freed_memory() {
    drop(hint::black_box(Vec::<u8>::with_capacity(16 * CHUNK_SIZE)));
}

fn run(cli: Cli) -> Result<ExitCode> {
    match cli.command {
        Some(Command::Concordance(args)) => concordance::run(*args),
        Some(Command::Compete(args)) => compete::run(args),
        Some(Command::Scrabble(args)) => scrabble::run(*args),
        None => match cli.generate {
            Some(words) => print_document(&words),
            None => cli::refuse("give a command"),
        },
    }
}

/// The kinds of document, and the names that may follow `rules`.
fn words_after_generate() -> PossibleValuesParser {
    let documents = Document::value_variants().iter();
    let kinds = documents.filter_map(Document::to_possible_value);
    let names = scrabble::rule_files().map(|(name, _)| PossibleValue::new(name).hide(true));
    PossibleValuesParser::new(kinds.chain(["rules".into()]).chain(names))
}

fn print_document(words: &[String]) -> Result<ExitCode> {
    let rule_file = |wanted: &str| scrabble::rule_files().find(|&(name, _)| name == wanted);
    let mut out = Output::stdout();
    if let [kind] = words
        && let Ok(document) = Document::from_str(kind, false)
    {
        generate::write(&mut out, document, Cli::command())?;
    } else if words[0] == "rules"
        && let Some((_, text)) = rule_file(words.get(1).map_or("scrabble", String::as_str))
    {
        out.write_all(text.as_bytes())?;
    } else {
        return cli::refuse("--generate takes one KIND, or rules and then a rule set's NAME");
    }
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}

/// Whether the reader of the output has stopped early, as `head` does. That is not a failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let io_error = error.downcast_ref::<io::Error>();
    io_error.is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
