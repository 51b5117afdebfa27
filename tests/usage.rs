//! The command line itself, and the manual's examples of it.

mod common;

use common::Folder;

#[test]
fn the_examples_in_the_manual_are_true() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}

#[test]
fn usage() {
    common::usage("", &["nonsense"]);
}

#[test]
fn completions_and_the_manual_page_cover_every_command() {
    for (kind, mark) in [
        ("bash", "complete -F"),
        ("zsh", "#compdef"),
        ("fish", "complete -c"),
        ("man", ".TH"),
    ] {
        let text = Folder::new().output(&format!("--generate {kind}"));
        for word in [mark, "kwic", "simulate", "positions"] {
            assert!(text.contains(word), "{kind} lacks {word}");
        }
    }
}

#[test]
fn completions_offer_paths_and_flags_in_any_order() {
    let script = |shell| Folder::new().output(&format!("--generate {shell}"));
    assert!(script("zsh").contains("'*:paths"));
    assert!(script("bash").contains("compopt -o filenames") && !script("bash").contains("-eq 2"));
}

#[test]
fn completions_offer_the_names_and_files_of_rules() {
    for (shell, files) in [("zsh", r"_files -g \*.toml"), ("fish", "[.]toml")] {
        let script = Folder::new().output(&format!("--generate {shell}"));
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
    let ask = r#"
        COMP_WORDS=(wordgames scrabble --rules w) COMP_CWORD=3
        _wordgames wordgames w --rules
        printf '%s|' "${COMPREPLY[@]}""#;
    let mut bash = std::process::Command::new("bash");
    bash.arg("-c")
        .arg(folder.output("--generate bash") + ask)
        .current_dir(folder.path(""));
    assert_eq!(
        common::Run::of(&mut bash).stdout,
        "wwf|wordfeud|w b.toml|work|"
    );
}

#[test]
fn a_usage_error_passes_no_escape_through() {
    for args in [
        "compete a b\x1b]\u{9b}",
        "compete --b\x1b]",
        "scrabble --match (\x1b]",
        "scrabble --top \x1b]",
    ] {
        let run = common::Run::of(Folder::new().command(args).env("CLICOLOR_FORCE", "1"));
        assert!(
            run.status == 2 && run.stderr.contains("\u{fffd}]"),
            "{run:?}"
        );
        assert!(!run.stderr.contains("\x1b]") && !run.stderr.contains('\u{9b}'));
    }
}

#[test]
fn the_long_help_is_grouped_by_job() {
    assert!(
        Folder::new()
            .output("scrabble --help")
            .contains("\nWhat to solve:\n")
    );
}
