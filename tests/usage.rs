//! The command line itself, and the manual's examples of it.

mod common;

use common::{Folder, snapshot};

#[test]
fn the_examples_in_the_manual_are_true() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}

#[test]
fn short_help_fits_a_screen() {
    let runs = ["-h", "concordance -h", "compete -h", "scrabble -h"];
    let folder = Folder::new();
    folder.snapshot("usage_help", &runs);
    for help in runs.map(|args| folder.output(args)) {
        assert!(help.lines().count() <= 24 && help.lines().all(|line| line.len() <= 80), "{help}");
    }
}

#[test]
fn flags_that_make_no_sense_are_a_usage_error_that_says_so() {
    let folder = Folder::new();
    let problems = [
        "nonsense",
        "concordance a b c",
        "concordance a --counts --kwic x",
        "concordance a --ngrams 2 --collocates x",
        "concordance a --ngrams 9",
        "concordance a --kwic x --stop-words b",
        "concordance a --kwic x --sort count",
        "concordance a --kwic 12",
        "concordance a --collocates 'x y'",
        "concordance a --sort left",
        "concordance a --width 5",
        "concordance a --span 5",
        "concordance a --top 0",
        "concordance a --encoding klingon",
        "concordance a --threads 0",
        "compete",
        "compete a --seed 1",
        "compete a --cards 5",
        "compete a --trace --format json",
        "compete --simulate 5 --trace",
        "compete --simulate 5 --cards 27",
        "scrabble",
        "scrabble a --rack x",
        "scrabble a --top 1 --all",
        "scrabble a --match (",
        "scrabble a --rack-size 16",
        "scrabble a --rack-size 8 --exhaustive",
        "scrabble --board a",
        "scrabble --board a --rack x --rules basic",
        "scrabble --positions a --exhaustive",
    ]
    .map(|args| {
        let run = folder.run(args);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{args}");
        format!("{args}\n    {}\n", run.stderr.lines().next().unwrap())
    });
    snapshot("usage_errors", &problems.concat());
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
