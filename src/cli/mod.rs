//! What all commands share on the command line: the general flags, parsers for common values, and
//! usage errors.

pub mod generate;

use std::env;
use std::fmt::{self, Display};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{ArgMatches, Command, ValueEnum, value_parser};

use crate::escape::printable;
use crate::input::Charset;
use crate::output::Format;

/// The layout of a command's `-h`, which lists the flags without their headings to fit one screen.
const SHORT_HELP_TEMPLATE: &str = "{about}\n{usage-heading} {usage}\n\n{positionals}\n{options}";

/// The flags that every command has.
#[derive(clap::Args)]
#[command(next_help_heading = "General")]
pub struct General {
    /// Read files as, say, windows-1252
    #[arg(long, value_name = "LABEL", default_value = "utf-8")]
    #[arg(hide_short_help = true)]
    pub encoding: Charset,

    /// Use N threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    #[arg(hide_short_help = true)]
    threads: Option<u16>,
}

impl General {
    /// Starts rayon's global pool of threads. Call it once, before any parallel work.
    pub fn start_threads(&self) -> Result<()> {
        let mut pool = rayon::ThreadPoolBuilder::new();
        if let Some(threads) = self.threads {
            pool = pool.num_threads(threads.into());
        }
        pool.build_global()
            .context("cannot start threads; ask for fewer with --threads")
    }
}

/// Parses the value of a flag that counts something, and cannot be 0.
pub fn at_least_one(text: &str) -> Result<usize, &'static str> {
    match text.parse() {
        Ok(0) | Err(_) => Err("expected a whole number from 1 up"),
        Ok(number) => Ok(number),
    }
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

/// Parses `--format` for a command whose results make no flat table, and so no CSV or workbook.
pub fn text_or_json() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(["text", "json"]).map(|name| match name.as_str() {
        "json" => Format::Json,
        _ => Format::Text,
    })
}

/// A random seed for a run that was given none. It is below 2^53, so that a program that reads JSON
/// numbers as floating point gets it exactly.
pub fn draw_seed() -> u64 {
    // The standard library seeds its hashers from the operating system.
    let random_bits = RandomState::new().hash_one(());
    random_bits >> (u64::BITS - f64::MANTISSA_DIGITS)
}

/// A usage error that clap cannot find by itself, such as flags that make no sense together. `main`
/// picks it out from other errors, and calls [`Misuse::exit`].
#[derive(Debug)]
pub struct Misuse(String);

impl Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.0))
    }
}

impl Misuse {
    /// Ends the run as clap does: with this message, the usage of the command that was given, and
    /// status 2.
    pub fn exit(&self, mut cli: Command, matches: &ArgMatches) -> ! {
        cli.build();
        let subcommand = matches
            .subcommand_name()
            .and_then(|name| cli.find_subcommand(name));
        let mut command = subcommand.unwrap_or(&cli).clone();
        command.error(ErrorKind::ArgumentConflict, self).exit()
    }
}

/// Fails with a [`Misuse`] that states `problem`.
pub fn refuse<T>(problem: impl Display) -> Result<T> {
    Err(anyhow::Error::msg(Misuse(problem.to_string())))
}

/// Takes pairs of a condition and a problem, and refuses with the first whose condition is true.
pub fn refuse_any<const N: usize>(checks: [(bool, &str); N]) -> Result<()> {
    for (has_problem, problem) in checks {
        if has_problem {
            return refuse(problem);
        }
    }
    Ok(())
}

/// Fails with a usage error unless there is a terminal that can show a full screen.
pub fn require_terminal(flag: &str) -> Result<()> {
    let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    if io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb {
        return Ok(());
    }
    refuse(format!("{flag} needs a terminal for its input and output"))
}

/// Parses the program's arguments. Ends the run if they are wrong, or ask for help or the version.
pub fn parse(mut cli: Command) -> ArgMatches {
    if env::args_os().any(|arg| arg == "-h") {
        cli = cli.mut_subcommands(|command| command.help_template(SHORT_HELP_TEMPLATE));
    }
    match cli.try_get_matches_from_mut(env::args_os()) {
        Ok(matches) => matches,
        Err(error) => with_printable_arguments(&error, cli).exit(),
    }
}

/// Makes `error` again without control characters. clap quotes arguments as they are, so it is
/// asked to parse harmless copies of them.
fn with_printable_arguments(error: &clap::Error, mut cli: Command) -> clap::Error {
    let arguments = env::args_os().map(|arg| printable(&arg.to_string_lossy()).into_owned());
    match cli.try_get_matches_from_mut(arguments) {
        Err(printable_error) => printable_error,
        // The fault was in what has been replaced, so only its kind can be told.
        Ok(_) => clap::Error::new(error.kind()).with_cmd(&cli),
    }
}
