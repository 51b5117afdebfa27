//! What all commands share on the command line: general flags, values and usage errors.

pub mod generate;

use std::env;
use std::fmt::{self, Display};
use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{ArgMatches, Command, value_parser};

use crate::escape::printable;
use crate::input::Charset;
use crate::output::Format;

/// The flags that every command has.
#[derive(clap::Args)]
#[command(next_help_heading = "General")]
pub struct General {
    /// Read files as, say, windows-1252
    #[arg(long, value_name = "LABEL", default_value = "utf-8")]
    pub encoding: Charset,

    /// Use N threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl General {
    pub fn start_threads(&self) -> Result<()> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build_global()
            .context("cannot start threads; ask for fewer with --threads")
    }
}

pub fn at_least_one(number: &str) -> Result<usize, &'static str> {
    number
        .parse()
        .ok()
        .filter(|&number| number > 0)
        .ok_or("expected a whole number from 1 up")
}

/// The formats of a command whose results make no flat table.
pub fn text_or_json() -> impl TypedValueParser<Value = Format> {
    let format = |name: String| {
        if name == "json" {
            Format::Json
        } else {
            Format::Text
        }
    };
    PossibleValuesParser::new(["text", "json"]).map(format)
}

/// Below 2^53, so that a JSON reader's floating point keeps it whole.
pub fn draw_seed() -> u64 {
    RandomState::new().hash_one(()) >> 11
}

/// Flags that make no sense together, where clap cannot tell by itself.
#[derive(Debug)]
pub struct Misuse(String);

pub fn refuse<T>(problem: impl Display) -> Result<T> {
    Err(anyhow::Error::msg(Misuse(problem.to_string())))
}

/// Refuses the first of `misuses` that is so.
pub fn refuse_any<const N: usize>(misuses: [(bool, &str); N]) -> Result<()> {
    misuses
        .into_iter()
        .find(|&(is_so, _)| is_so)
        .map_or(Ok(()), |(_, problem)| refuse(problem))
}

impl Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.0))
    }
}

impl Misuse {
    /// Ends the run as clap does, with the usage of the command that was given.
    pub fn exit(&self, mut cli: Command, matches: &ArgMatches) -> ! {
        cli.build();
        let command = matches
            .subcommand_name()
            .and_then(|name| cli.find_subcommand(name));
        command
            .unwrap_or(&cli)
            .clone()
            .error(ErrorKind::ArgumentConflict, self)
            .exit()
    }
}

/// Ends the run if the command line is wrong, or asks for help.
pub fn parse(mut cli: Command) -> ArgMatches {
    // With its headings, a command's `-h` would not fit a screen, so only `--help` has them.
    if env::args_os().any(|arg| arg == "-h") {
        let flat = "{about}\n\n{usage-heading} {usage}\n\n{positionals}\n{options}";
        cli = cli.mut_subcommands(|command| command.help_template(flat));
    }
    cli.try_get_matches_from_mut(env::args_os())
        .unwrap_or_else(|usage| {
            // clap quotes arguments as they are, so it is asked again with harmless ones.
            let harmless = env::args_os().map(|arg| printable(&arg.to_string_lossy()).into_owned());
            let again = cli.try_get_matches_from_mut(harmless).err();
            again
                .unwrap_or_else(|| clap::Error::new(usage.kind()).with_cmd(&cli))
                .exit()
        })
}
