//! Writes the shell completions and the manual page for `--generate`.
//!
//! The completions and the page are made from clap's definition of the command line, so they cannot
//! fall out of step with it. Where clap_complete cannot express something, its script is patched as
//! text, and `tests/usage.rs` checks that the patches still apply.

use std::io::{self, Write};

use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

/// The width at which help is wrapped for the manual page, so that it fits 80 columns once
/// indented.
const MANUAL_COLUMNS: usize = 72;

const EXIT_STATUSES: &str = "0 on success, 1 for bad input or a failed write, 2 for wrong usage, \
    3 for a play that --judge finds not valid.";

/// A value of `--generate`, besides `rules`.
// The cases have no doc comments, because clap would put those in the completions.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Document {
    Bash,
    Zsh,
    Fish,
    Powershell,
    Man,
}

/// Writes `document` for the program whose whole command line is `cli`.
pub fn write(out: &mut impl Write, document: Document, cli: Command) -> io::Result<()> {
    match document {
        Document::Bash => out.write_all(bash_completions(cli).as_bytes()),
        Document::Zsh => out.write_all(zsh_completions(cli).as_bytes()),
        Document::Fish => out.write_all(fish_completions(cli).as_bytes()),
        Document::Powershell => out.write_all(generated_script(Shell::PowerShell, cli).as_bytes()),
        Document::Man => write_manual(out, &cli),
    }
}

fn bash_completions(cli: Command) -> String {
    let names = rule_set_names(&cli).join(" ");
    let list_names = format!(r#"compgen -W "{names}" -- "${{cur}}""#);
    let list_files = r#"compgen -o plusdirs -f -X '!*.toml' -- "${cur}""#;
    let only_names = format!("COMPREPLY=($({list_names}))");
    let names_and_files = format!(
        r#"while IFS= read -r each; do COMPREPLY+=("$each"); done < <({list_names}; {list_files})
                    compopt -o filenames 2>/dev/null"#
    );
    generated_script(Shell::Bash, cli)
        // With this condition, bash would offer no path right after the command.
        .replace(" || ${COMP_CWORD} -eq 2 ", " ")
        .replace(&only_names, &names_and_files)
}

fn zsh_completions(cli: Command) -> String {
    let names = rule_set_names(&cli).join(" ");
    let only_names = format!(":({names})'");
    // The leading space makes zsh run the command with no options of its own added.
    let names_and_files =
        format!(r#": _alternative "names\:rule set\:({names})" "files\:file\:_files -g \*.toml"'"#);
    generated_script(Shell::Zsh, cli)
        // With two colons, zsh would offer no flag after a path.
        .replace("'*::paths", "'*:paths")
        .replace(&only_names, &names_and_files)
}

fn fish_completions(cli: Command) -> String {
    let names = rule_set_names(&cli);
    // As generated, each name is on a line of its own, with an empty description.
    let only_names = names.join("\\t''\n") + "\\t''";
    let list_paths = "__fish_complete_path (commandline -ct)";
    let keep_rule_files = r"string match --entire --regex '(?:[.]toml|/)(?:\t|\z)'";
    let names_and_files = format!("{} ({list_paths} | {keep_rule_files})", names.join(" "));
    generated_script(Shell::Fish, cli).replace(&only_names, &names_and_files)
}

/// The names of the built-in rule sets. `--rules` takes one of these or a `.toml` file, but
/// clap_complete offers only the names, so each shell's script is patched to offer both.
fn rule_set_names(cli: &Command) -> Vec<String> {
    cli.get_subcommands()
        .flat_map(Command::get_arguments)
        .filter(|flag| flag.get_long() == Some("rules"))
        .flat_map(Arg::get_possible_values)
        .map(|value| value.get_name().to_owned())
        .collect()
}

/// The completions for `shell` as clap_complete makes them.
fn generated_script(shell: Shell, cli: Command) -> String {
    let mut cli = cli.mut_subcommands(|command| command.mut_args(with_value_hint));
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, env!("CARGO_PKG_NAME"), &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// Says what kind of value `arg` takes. Without that, bash splits a path at its spaces and offers
/// files for a number.
fn with_value_hint(arg: Arg) -> Arg {
    match arg.get_value_hint() {
        ValueHint::AnyPath => arg.value_hint(ValueHint::FilePath),
        ValueHint::Unknown if arg.get_action().takes_values() => arg.value_hint(ValueHint::Other),
        _ => arg,
    }
}

/// Writes one page with a section for each command, where clap_mangen would make a page for each.
fn write_manual(out: &mut impl Write, cli: &Command) -> io::Result<()> {
    let page = Man::new(cli.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    for command in cli.get_subcommands() {
        command_section(command).to_writer(out)?;
    }
    let mut section = Roff::new();
    section.control("SH", ["EXIT STATUS"]);
    section.text([roman(EXIT_STATUSES)]);
    section.to_writer(out)
}

/// A section of the manual that holds the `--help` of `command`.
fn command_section(command: &Command) -> Roff {
    let heading = command.get_name().to_uppercase();
    let mut command = command.clone().term_width(MANUAL_COLUMNS);
    let help = command.render_long_help().to_string();

    // In roff, `SH` starts a section, and lines between `nf` and `fi` are kept as they are.
    let mut section = Roff::new();
    section.control("SH", [heading.as_str()]);
    section.control("nf", []);
    section.text([roman(help)]);
    section.control("fi", []);
    section
}
