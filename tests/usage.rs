//! The command line itself: its help, its usage errors, the completions and manual page that it
//! generates, and the examples in the docs.

mod common;

use common::{Folder, Run};

/// What `--generate` prints for `kind`.
fn generated(kind: &str) -> String {
    Folder::new().output(&format!("--generate {kind}"))
}

#[test]
fn the_examples_in_the_manual_are_true() {
    trycmd::TestCases::new()
        .env("WORDGAMES_WORDS", "")
        .case("README.md")
        .case("docs/**/*.md");
}

#[test]
fn usage() {
    let misuses = [
        "nonsense",
        "--generate wwf",
        "--generate man wwf",
        "--generate rules chess",
    ];
    common::usage("", &misuses);
}

#[test]
fn completions_and_the_manual_page_cover_every_command() {
    // Each kind has some syntax that is its own, and the flags are one of each command's.
    for (kind, syntax) in [
        ("bash", "complete -F"),
        ("zsh", "#compdef"),
        ("fish", "complete -c"),
        ("powershell", "Register-ArgumentCompleter"),
        ("man", ".TH"),
    ] {
        let text = generated(kind);
        for word in [syntax, "kwic", "simulate", "positions"] {
            assert!(text.contains(word), "{kind} lacks {word}");
        }
    }
}

#[test]
fn completions_offer_paths_and_flags_in_any_order() {
    assert!(generated("zsh").contains("'*:paths"));

    let bash = generated("bash");
    assert!(bash.contains("compopt -o filenames"));
    // Such a condition would keep bash from offering a path as a command's first argument.
    assert!(!bash.contains("-eq 2"));
}

#[test]
fn completions_offer_the_names_and_files_of_rules() {
    for (shell, files) in [("zsh", r"_files -g \*.toml"), ("fish", "[.]toml")] {
        let script = generated(shell);
        let line = script
            .lines()
            .find(|line| line.contains("basic scrabble wwf"))
            .unwrap();
        assert!(line.contains("rules") && line.contains(files), "{line}");
    }
}

#[test]
#[cfg(unix)]
fn bash_completes_the_names_and_files_of_rules() {
    let folder = Folder::new()
        .with("w b.toml", "")
        .with("w.txt", "")
        .with("work/a", "");
    // This does what bash does when Tab is pressed after `--rules w`, and prints the offers.
    let press_tab = r#"
        COMP_WORDS=(wordgames scrabble --rules w) COMP_CWORD=3
        _wordgames wordgames w --rules
        printf '%s|' "${COMPREPLY[@]}""#;
    let mut bash = std::process::Command::new("bash");
    bash.arg("-c").arg(generated("bash") + press_tab);
    let run = Run::of(bash.current_dir(folder.path("")));
    assert_eq!(run.stdout, "wwf|wordfeud|w b.toml|work|");
}

#[test]
fn a_usage_error_passes_no_escape_through() {
    for args in [
        "compete a b\x1b]\u{9b}",
        "compete --b\x1b]",
        "scrabble --match (\x1b]",
        "scrabble --top \x1b]",
    ] {
        // Without colour, clap would strip the escapes by itself.
        let run = Run::of(Folder::new().command(args).env("CLICOLOR_FORCE", "1"));
        assert_eq!(run.status, 2, "{run:?}");
        assert!(run.stderr.contains("\u{fffd}]"), "{run:?}");
        assert!(!run.stderr.contains("\x1b]"), "{run:?}");
        assert!(!run.stderr.contains('\u{9b}'), "{run:?}");
    }
}

#[test]
fn the_long_help_is_grouped_by_job() {
    let help = Folder::new().output("scrabble --help");
    assert!(help.contains("\nWhat to solve:\n"));
}
