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
    for (kind, mark) in
        [("bash", "complete -F"), ("zsh", "#compdef"), ("fish", "complete -c"), ("man", ".TH")]
    {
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
fn a_usage_error_passes_no_escape_through() {
    for args in [
        "compete a b\x1b]\u{9b}",
        "compete --b\x1b]",
        "scrabble --match (\x1b]",
        "scrabble --top \x1b]",
    ] {
        let run = common::Run::of(Folder::new().command(args).env("CLICOLOR_FORCE", "1"));
        assert!(run.status == 2 && run.stderr.contains("\u{fffd}]"), "{run:?}");
        assert!(!run.stderr.contains("\x1b]") && !run.stderr.contains('\u{9b}'));
    }
}

#[test]
fn the_long_help_is_grouped_by_job() {
    assert!(Folder::new().output("scrabble --help").contains("\nWhat to solve:\n"));
}
