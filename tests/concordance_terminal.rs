//! Tests what `concordance` shows when its standard output is a terminal.

#![cfg(unix)]

mod common;

use common::{Folder, project_file};
use unicode_width::UnicodeWidthStr;

fn sample() -> Folder {
    Folder::new().with("in", project_file("sampletext.txt"))
}

fn pets() -> Folder {
    Folder::new().with("in", "the cat and the dog\nand the ferret cat\n")
}

/// What a run that must succeed shows on a terminal that is `columns` wide.
fn shown(folder: &Folder, args: &str, columns: u16) -> String {
    let run = folder.on_terminal(&format!("concordance {args}"), columns);
    assert_eq!(run.status, 0, "{run:?}");
    run.stdout
}

fn widest_line(text: &str) -> usize {
    text.lines().map(str::width).max().unwrap()
}

#[test]
fn keywords_in_context_fill_the_terminal_with_the_keyword_in_the_middle() {
    for columns in [30, 61, 120] {
        let hits = shown(&sample(), "in --kwic sea", columns);
        let columns = usize::from(columns);
        assert_eq!(hits.lines().count(), 4);
        assert_eq!(widest_line(&hits), columns, "{hits}");

        // The line number and the two spaces after it take three columns.
        let keyword_column = 3 + (columns - 3 - "sea".len()) / 2;
        for line in hits.lines() {
            assert!(line[keyword_column..].starts_with("sea"), "{hits}");
        }
    }
}

#[test]
fn wide_characters_and_longer_keywords_still_fit() {
    let text =
        "日本語日本語日本語 cat 日本語日本語日本語\nabcdefghijklmnop caterpillar abcdefghijklmnop";
    let hits = shown(&Folder::new().with("in", text), "in --kwic cat*", 30);
    let expected = [
        "1   本語日本語 cat 日本語日本",
        "2  fghijklmnop caterpillar abc",
    ];
    assert_eq!(Vec::from_iter(hits.lines()), expected);
}

#[test]
fn a_given_width_or_another_format_ignores_the_terminal() {
    for flags in ["--width 30", "--format json", "--format csv"] {
        let args = format!("in --kwic sea {flags}");
        let piped = sample().output(&format!("concordance {args}"));
        assert_eq!(shown(&sample(), &args, 20), piped, "{flags}");
    }
}

#[test]
fn places_and_keywords_are_coloured() {
    let run = pets().on_colour_terminal("concordance in --kwic dog --width 4", 80);
    assert_eq!(
        run.stdout.replace('\x1b', "␛"),
        "␛[32m1␛[0m  the ␛[1m␛[31mdog␛[0m and\n"
    );
}

#[test]
fn the_plain_list_is_one_word_a_line_without_a_heading() {
    assert_eq!(shown(&pets(), "in", 80), "and\ncat\ndog\nferret\nthe\n");
    assert_eq!(shown(&pets(), "in --top 2", 80), "and\ncat\n");
}

#[test]
fn words_and_counts_line_up_in_columns_under_headings() {
    let folder = Folder::new().with("in", "the cat and the dog and the 日本語 cat");
    let table = shown(&folder, "in --counts", 80);
    let expected = [
        "word    count",
        "and         2",
        "cat         2",
        "dog         1",
        "the         3",
        "日本語      1",
    ];
    assert_eq!(Vec::from_iter(table.lines()), expected);
}

#[test]
fn every_table_has_headings_and_lines_up() {
    let folder = pets().with("other", "the bird and the fish\n");
    let mut transcript = String::new();
    for args in [
        "in --places",
        "in --ngrams 2 --counts --sort count --top 2",
        "in --kwic 'the *' --counts",
        "in --collocates cat --span 1 --sort t-score",
        "in --against other",
        "-o - in other --summary",
        "-o - in other --dispersion the",
    ] {
        let run = folder.on_terminal(&format!("concordance {args}"), 80);
        transcript += &format!("$ wordgames concordance {args}\n{}\n", run.shown());
    }
    common::snapshot("concordance_terminal_tables", &transcript);
}

#[test]
fn a_plot_is_half_as_wide_on_a_terminal_of_under_95_columns() {
    let plot_width = |columns| {
        let table = shown(&sample(), "in --dispersion sea", columns);
        table.split_whitespace().last().unwrap().chars().count()
    };
    assert_eq!(plot_width(95), 50);
    assert_eq!(plot_width(94), 25);
}

#[test]
fn long_paths_are_shortened_to_fit() {
    let folder = Folder::new()
        .with("library/novels/persuasion.txt", "the sea")
        .with("library/novels/emma.txt", "a sea");
    let places = |columns| {
        let hits = shown(&folder, "library --kwic sea", columns);
        let first_fields = hits.lines().map(|line| line.split(' ').next().unwrap());
        Vec::from_iter(first_fields).join(" ")
    };
    assert_eq!(places(50), "emma.txt:1 per…on.txt:1");
    assert_eq!(
        places(200),
        "library/novels/emma.txt:1 library/novels/persuasion.txt:1"
    );
}

#[test]
fn a_last_line_gives_the_number_of_hits_or_says_that_a_list_is_empty() {
    let folder = pets().with("empty", "");
    for (args, note) in [
        ("in --kwic the", "3 hits\n"),
        ("in --kwic dog", "1 hit\n"),
        ("in --kwic bird", "no hits\n"),
        ("in --kwic the --top 2", "stopped at hit 2\n"),
        ("in --kwic the --top 2 --sort left", "2 of 3 hits\n"),
        ("in --kwic the --sample 1 --seed 1", "1 of 3 hits\n"),
        ("in --kwic 'the *' --counts --min-count 9", "3 hits\n"),
        ("in --collocates cat", "2 hits\n"),
        ("in --dispersion and", "2 hits\n"),
        ("in", ""),
        ("empty", "nothing to list\n"),
        ("in --counts --min-count 9", "nothing to list\n"),
    ] {
        let args = format!("concordance {args}");
        assert_eq!(folder.on_terminal(&args, 80).stderr, note, "{args}");
        assert_eq!(folder.run(&args).stderr, "", "{args} in a pipe");
    }
}

#[test]
fn a_workbook_is_refused() {
    let run = pets().on_terminal("concordance in --format xlsx", 80);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    assert!(
        run.stderr.contains("cannot be shown on a terminal"),
        "{run:?}"
    );
}

#[test]
fn a_text_that_needs_a_flag_gets_one_line_that_names_it() {
    let book = "Licence\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\nCall me\n";
    let folder = Folder::new()
        .with("books/a", book)
        .with("books/b", book)
        .with("tagged", project_file("data/examples/tagged.txt"))
        .with("parts", "*** START OF PART ONE ***\n");
    let said = |args: &str| folder.said_on_terminal(&format!("concordance {args} --counts"));
    for (text, flag) in [("books", "--clean"), ("tagged", "--tagged")] {
        let hint = said(text);
        assert!(hint.ends_with(&format!("add {flag}\n")), "{hint}");
        assert_eq!(hint.lines().count(), 1);
        assert_eq!(said(&format!("{text} {flag}")), "");
        assert_eq!(folder.run(&format!("concordance {text}")).stderr, "");
    }
    assert_eq!(said("parts"), "");
    let after_receipt = said("books out");
    assert!(after_receipt.starts_with("wrote ") && after_receipt.ends_with("--clean\n"));
}
