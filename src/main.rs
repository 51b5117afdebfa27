//! Parses the command line, runs a command, and turns its error into an exit status.

mod compete;
mod concordance;
mod escape;
mod generate;
mod input;
mod name;
mod output;
mod parallel;
mod progress;
mod scrabble;

use std::env;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};

use crate::escape::printable;
use crate::generate::Document;
use crate::input::Charset;
use crate::output::{Output, complain};

const EXAMPLES: &str = "\
Examples:
  wordgames concordance book.txt list.txt    List a text's distinct words
  wordgames compete games.txt                Play each game of a file
  wordgames scrabble racks.txt               Find each rack's best words
  wordgames --generate man > wordgames.1     Write the manual page

Each command has more in its own --help.";

/// A concordancer, a card game laboratory and a word game solver
#[derive(Parser)]
#[command(version, arg_required_else_help = true, disable_help_subcommand = true)]
#[command(args_conflicts_with_subcommands = true, after_long_help = EXAMPLES)]
#[command(override_usage = "wordgames <COMMAND>\n       wordgames --generate <KIND>")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// Print bash, zsh or fish completions, or the man page
    #[arg(long, value_name = "KIND", hide_possible_values = true)]
    generate: Option<Document>,
}

#[derive(Subcommand)]
enum Command {
    Concordance(concordance::Args),
    Compete(compete::Args),
    Scrabble(scrabble::Args),
}

/// The flags that every command has.
#[derive(clap::Args)]
#[command(next_help_heading = "General")]
struct General {
    /// Read files as, say, windows-1252
    #[arg(long, value_name = "LABEL", default_value = "utf-8")]
    encoding: Charset,

    /// Use N threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl General {
    fn start_threads(&self) -> Result<()> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build_global()
            .context("cannot start threads; ask for fewer with --threads")
    }
}

fn at_least_one(number: &str) -> Result<usize, &'static str> {
    number.parse().ok().filter(|&number| number > 0).ok_or("expected a whole number from 1 up")
}

/// The error for flags that make no sense together, where clap cannot tell by itself.
fn misuse(command: &str, problem: &str) -> anyhow::Error {
    let mut cli = Cli::command();
    cli.build();
    let mut command = cli.find_subcommand(command).unwrap_or(&cli).clone();
    command.error(clap::error::ErrorKind::ArgumentConflict, printable(problem)).into()
}

fn main() -> ExitCode {
    let result = run();
    progress::finish();
    result.unwrap_or_else(|error| {
        if let Some(usage) = error.downcast_ref::<clap::Error>() {
            usage.exit();
        }
        if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        complain(error);
        ExitCode::FAILURE
    })
}

/// With its headings, a command's `-h` would not fit a screen, so only `--help` has them.
fn parse() -> Cli {
    let mut cli = Cli::command();
    if env::args_os().any(|arg| arg == "-h") {
        let flat = "{about}\n\n{usage-heading} {usage}\n\n{positionals}\n{options}";
        cli = cli.mut_subcommands(|command| command.help_template(flat));
    }
    let matches = cli.try_get_matches_from_mut(env::args_os()).unwrap_or_else(|usage| {
        // clap quotes arguments as they are, so it is asked again with harmless ones.
        let harmless = env::args_os().map(|arg| printable(&arg.to_string_lossy()).into_owned());
        let plain = || clap::Error::new(usage.kind()).with_cmd(&Cli::command());
        cli.try_get_matches_from_mut(harmless).err().unwrap_or_else(plain).exit()
    });
    Cli::from_arg_matches(&matches).unwrap_or_else(|usage| usage.exit())
}

fn run() -> Result<ExitCode> {
    let cli = parse();
    match (cli.command, cli.generate) {
        (Some(Command::Concordance(args)), _) => concordance::run(args),
        (Some(Command::Compete(args)), _) => compete::run(args),
        (Some(Command::Scrabble(args)), _) => scrabble::run(args),
        (None, Some(document)) => {
            let mut out = Output::stdout();
            generate::write(&mut out, document, Cli::command())?;
            out.finish().map(|()| ExitCode::SUCCESS)
        }
        (None, None) => Err(misuse("wordgames", "give a command")),
    }
}

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
