//! Shell completions and the manual page, made from the command line's own definition.

use std::io::{self, Write};

use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use itertools::Itertools;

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
    let mut cli = cli.mut_subcommands(|command| command.mut_args(hinted));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, env!("CARGO_PKG_NAME"), &mut script);
    // As generated, zsh offers no flag after a path, and bash no path right after the command.
    let script = String::from_utf8_lossy(&script).replace("'*::paths", "'*:paths");
    let script = script.replace(" || ${COMP_CWORD} -eq 2 ", " ");
    out.write_all(with_rule_files(&script, shell, &cli).as_bytes())
}

/// clap_complete offers either names or files for a flag, and `--rules` takes both.
fn with_rule_files(script: &str, shell: Shell, cli: &Command) -> String {
    let names = cli
        .get_subcommands()
        .flat_map(Command::get_arguments)
        .filter(|flag| flag.get_long() == Some("rules"))
        .flat_map(Arg::get_possible_values)
        .map(|value| value.get_name().to_owned())
        .join(" ");
    match shell {
        Shell::Zsh => {
            // The leading space makes zsh run the command with no options of its own added.
            let both = format!(
                r#": _alternative "names\:rule set\:({names})" "files\:file\:_files -g \*.toml"'"#
            );
            script.replace(&format!(":({names})'"), &both)
        }
        Shell::Fish => {
            let only_names = names.replace(' ', "\\t''\n") + "\\t''";
            let paths = "__fish_complete_path (commandline -ct)";
            let filter = r"string match --entire --regex '(?:[.]toml|/)(?:\t|\z)'";
            script.replace(&only_names, &format!("{names} ({paths} | {filter})"))
        }
        _ => {
            let offer_names = format!(r#"compgen -W "{names}" -- "${{cur}}""#);
            let offer_files = r#"compgen -o plusdirs -f -X '!*.toml' -- "${cur}""#;
            let both = format!(
                r#"while IFS= read -r each; do COMPREPLY+=("$each"); done < <({offer_names}; {offer_files})
                    compopt -o filenames 2>/dev/null"#
            );
            script.replace(&format!("COMPREPLY=($({offer_names}))"), &both)
        }
    }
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
        let help = command
            .clone()
            .term_width(72)
            .render_long_help()
            .to_string();
        let mut section = Roff::new();
        section
            .control("SH", [command.get_name().to_uppercase().as_str()])
            .control("nf", []);
        section
            .text([roman(help)])
            .control("fi", [])
            .to_writer(out)?;
    }
    let status = "0 on success, 1 for bad input or a failed write, 2 for wrong usage.";
    Roff::new()
        .control("SH", ["EXIT STATUS"])
        .text([roman(status)])
        .to_writer(out)
}
