//! Shell completions and the manual page, made from the command line's own definition.

use std::io::{self, Write};

use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Document {
    Bash,
    Zsh,
    Fish,
    Man,
    Rules,
}

pub fn write(out: &mut impl Write, document: Document, cli: Command) -> io::Result<()> {
    let shell = match document {
        Document::Bash => Shell::Bash,
        Document::Zsh => Shell::Zsh,
        Document::Fish => Shell::Fish,
        Document::Rules => return out.write_all(include_bytes!("../../data/rules/scrabble.toml")),
        Document::Man => return manual(out, cli),
    };
    // The generator panics if a write fails, so it writes to memory.
    let (mut cli, mut script) =
        (cli.mut_subcommands(|command| command.mut_args(hinted)), Vec::new());
    clap_complete::generate(shell, &mut cli, env!("CARGO_PKG_NAME"), &mut script);
    // As generated, zsh offers no flag after a path, and bash no path right after the command.
    let script = String::from_utf8_lossy(&script).replace("'*::paths", "'*:paths");
    out.write_all(script.replace(" || ${COMP_CWORD} -eq 2 ", " ").as_bytes())
}

/// Without a hint, bash splits a path at its spaces and offers files for a number.
fn hinted(arg: Arg) -> Arg {
    match arg.get_value_hint() {
        ValueHint::AnyPath => arg.value_hint(ValueHint::FilePath),
        ValueHint::Unknown if arg.get_action().takes_values() => arg.value_hint(ValueHint::Other),
        _ => arg,
    }
}

/// One page for all the commands, where clap_mangen would make a page for each.
fn manual(out: &mut impl Write, cli: Command) -> io::Result<()> {
    let page = Man::new(cli.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;

    for command in cli.get_subcommands() {
        let help = command.clone().term_width(72).render_long_help().to_string();
        let mut section = Roff::new();
        section.control("SH", [command.get_name().to_uppercase().as_str()]).control("nf", []);
        section.text([roman(help)]).control("fi", []).to_writer(out)?;
    }
    let status = "0 on success, 1 for bad input or a failed write, 2 for wrong usage.";
    Roff::new().control("SH", ["EXIT STATUS"]).text([roman(status)]).to_writer(out)
}
