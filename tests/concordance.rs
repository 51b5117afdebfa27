//! Tests `concordance` through the real binary: its lists, keywords in context, folders and usage
//! errors.

mod common;

use common::{Folder, Run, project_file, snapshot};

/// Labelled lines, with one label used twice and text that a spreadsheet would take for a formula.
const VERSES: &str = "\
Ge1 The LORD saw the son of man; the Lord, the son
Ge2 of Manasseh.  The Son   of
Ge3 Man loved =1+1, \"love's\" labour.
Ge1 man
";

fn verses() -> Folder {
    Folder::new()
        .with("in", VERSES)
        .with("stop", "# common\nTHE of # and more\n")
}

/// The plain list of `text`, with a space in place of each line end.
fn words(text: &str) -> String {
    Folder::new()
        .with("in", text)
        .output("concordance in")
        .replace('\n', " ")
}

#[test]
fn the_plain_list_goes_to_standard_output_or_to_a_file() {
    let folder = Folder::new().with("in", project_file("sampletext.txt"));
    folder.snapshot("concordance_sample", &["concordance in"]);
    assert_eq!(folder.output("concordance in out"), "");
    assert_eq!(folder.read("out"), folder.output("concordance in -"));
}

#[test]
fn words_are_in_alphabetical_order_in_any_script() {
    assert_eq!(words("cats cat's Cat 2cat-a"), "a cat cat's cats ");
    assert_eq!(
        words("zoo edge мир éclair φως echo 🐈 Ænd"),
        "ænd echo éclair edge zoo φως мир "
    );
    assert_eq!(words("Maße Masse café cafe\u{301}"), "café masse maße ");
    assert_eq!(
        words("wonderfully wonderful wonderfuls"),
        "wonderful wonderfully wonderfuls "
    );
    assert_eq!(words("12 ..."), "");
}

#[test]
fn the_plain_list_has_the_words_of_the_counted_one() {
    let text = project_file("sampletext.txt") + "Éclair éclair ZOO zoo мир l'eau 日本政府 1984";
    let folder = Folder::new().with("in", text);
    for flags in ["", "--keep-case --keep-digits", "--language fr --labels"] {
        let plain = folder.output(&format!("concordance in {flags}"));
        let counted = folder.output(&format!("concordance in --counts {flags}"));
        let words = counted.lines().map(|row| row.split_once('\t').unwrap().0);
        assert_eq!(Vec::from_iter(plain.lines()), Vec::from_iter(words));
    }
}

#[test]
fn lists_of_words_and_ngrams_in_each_format() {
    verses().snapshot(
        "concordance_lists",
        &[
            "concordance in --labels --counts",
            "concordance in --labels --counts --sort count --top 3 --format json",
            "concordance in --labels --counts --sort count --top 3 --format csv",
            "concordance in --labels --keep-case --stop-words stop",
            "concordance in --top 2 --format json",
            "concordance in --top 2 --format csv",
            "concordance in --labels --ngrams 3 --counts --sort count --top 4",
            "concordance in --labels --ngrams 2 --stop-words stop",
        ],
    );
}

#[test]
fn the_top_of_a_counted_list_is_the_most_frequent_unless_it_is_sorted() {
    let folder = Folder::new().with("in", "the sea and the sky and the sea gull");
    let top = |flags| folder.output(&format!("concordance in --top 2 {flags}"));
    assert_eq!(top("--counts"), "the\t3\nand\t2\n");
    assert_eq!(top("--counts --ngrams 2"), "and the\t2\nthe sea\t2\n");
    assert_eq!(top("--counts --kwic g*|s*"), "sea\t2\ngull\t1\n");
    assert_eq!(top("--counts --sort word"), "and\t2\ngull\t1\n");
    assert_eq!(top(""), "and\ngull\n");
}

#[test]
fn stop_words_are_built_in_where_no_file_has_the_name_of_their_language() {
    let folder = Folder::new()
        .with("en/in", "The gull isn’t at sea")
        .with("french", "mer")
        .with("greek.txt", "προς θάλασσα ως")
        .with("in", "L’eau et la mer");
    let list = |args| folder.output(&format!("concordance {args}"));
    assert_eq!(list("en --stop-words en"), "gull\nsea\n");
    assert_eq!(list("en --stop-words English"), "gull\nsea\n");
    assert_eq!(list("in --language fr --stop-words fr"), "eau\nmer\n");
    assert_eq!(list("in --stop-words french"), "et\nl'eau\nla\n");
    assert_eq!(list("french --stop-words french"), "mer\n");
    assert_eq!(list("greek.txt --stop-words greek"), "θάλασσα\n");
    // This list has phrases.
    assert_eq!(list("in --stop-words tajik"), list("in"));

    let run = folder.run("concordance in --stop-words polish");
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains("or one of ar, az, be"), "{run:?}");
}

#[test]
fn places_are_lines_or_labels() {
    verses().with("other", "Ge1 man\n").snapshot(
        "concordance_places",
        &[
            "concordance in --places",
            "concordance in --places --labels --sort count --top 3",
            "concordance in --places --labels --ngrams 3 --sort count --top 2",
            "concordance in --places --sort count --top 2 --format json",
            "concordance in --places --labels --sort count --top 2 --format json",
            "concordance -o - in other --places --labels --sort count --top 2 --format csv",
        ],
    );
}

#[test]
fn an_ngram_is_placed_where_it_starts() {
    let folder = Folder::new()
        .with("in", "lone\nthe\nblack\ncat")
        .with("stop", "the");
    let index = folder.output("concordance in --ngrams 2 --places --stop-words stop");
    assert_eq!(index, "black cat\t3\n");
}

#[test]
fn keywords_in_context() {
    verses()
        .with(
            "other",
            "日本語のテキスト man 漢字ばかり\n\x1b[2J man\u{9b}",
        )
        .snapshot(
            "concordance_kwic",
            &[
                "concordance in --labels --kwic 'son of man'",
                "concordance in --labels --kwic lov* --width 12 --format json",
                "concordance in --labels --kwic lov* --width 6 --format csv",
                "concordance in --labels --kwic the --width 15 --sort left",
                "concordance in --labels --kwic the --width 15 --sort right --top 3",
                "concordance in --kwic The --keep-case --width 5 --top 1 --format csv",
                "concordance -o - other in --kwic man --width 8",
                "concordance other --kwic man --width 8 --format json",
                "concordance in --kwic absent",
                "concordance in --kwic 'saw 99' --width 5",
            ],
        );
}

#[test]
fn keywords_are_coloured_unless_no_color_is_set() {
    let folder = verses();
    let mut command = folder.command("concordance in --kwic saw --width 5");
    snapshot(
        "concordance_colour",
        &Run::of(command.env("CLICOLOR_FORCE", "1")).shown(),
    );
    assert_eq!(
        Run::of(command.env("NO_COLOR", "1")).stdout,
        "1  LORD saw the\n"
    );
}

#[test]
fn collocates_in_each_format() {
    verses().snapshot(
        "concordance_collocates",
        &[
            "concordance in --labels --collocates son",
            "concordance in --labels --collocates lov* --span 1 --sort word --format json",
            "concordance in --labels --collocates the --stop-words stop --sort count --format csv",
        ],
    );
}

#[test]
fn a_folder_is_its_files_in_order_without_hidden_ones_or_the_output() {
    let folder = Folder::new()
        .with(".books/b.txt", "bee")
        .with(".books/a/z.txt", "bee")
        .with(".books/.hidden", "secret")
        .with(".books/.git/config", "secret");
    // This puts an earlier result in the folder, whose words must not be read.
    folder.output("concordance .books/.hidden .books/index");
    folder.output("concordance .books .books/index --places");
    let index = folder.read(".books/index").replace('\\', "/");
    assert_eq!(index, "bee\t.books/a/z.txt:1, .books/b.txt:1\n");
}

#[test]
#[cfg(unix)]
fn a_broken_link_in_a_folder_is_an_error_unless_it_is_hidden() {
    use std::os::unix::fs::symlink;
    let folder = Folder::new().with("books/a", "ant");
    symlink("nowhere", folder.path("books/.#a")).unwrap();
    symlink(".", folder.path("books/.here")).unwrap();
    assert_eq!(folder.output("concordance books"), "ant\n");
    symlink("nowhere", folder.path("books/b")).unwrap();
    let run = folder.run("concordance books");
    assert!(run.stderr.starts_with("books/b: cannot read"), "{run:?}");
}

#[test]
#[cfg(unix)]
fn a_folder_gives_each_text_once_and_no_binary_file() {
    let folder = Folder::new()
        .with("books/a", "ant")
        .with("books/Thumbs.db", b"\xd0\xcf\x11\xe0\0\0\0");
    std::os::unix::fs::symlink("a", folder.path("books/b")).unwrap();
    std::os::unix::fs::symlink(".", folder.path("books/again")).unwrap();
    std::fs::hard_link(folder.path("books/a"), folder.path("books/c")).unwrap();
    let shown = "ant\t1\n! books/Thumbs.db: warning: skipped this binary file\n[status 0]\n";
    assert_eq!(folder.run("concordance books --counts").shown(), shown);
    let run = folder.run("concordance books/Thumbs.db");
    assert!(run.stderr.contains("found a binary file"), "{run:?}");
}

#[test]
fn a_text_of_another_encoding_in_a_folder_is_an_error_and_is_not_skipped() {
    for undecodable in [&b"caf\xe9"[..], b"c\0a\0t\0", b"c\0\0\0"] {
        let run = Folder::new()
            .with("books/a", undecodable)
            .run("concordance books");
        assert!(
            run.status == 1 && run.stderr.starts_with("books/a:1: found"),
            "{run:?}"
        );
    }
}

#[test]
fn nothing_matches_or_counts_across_files() {
    let folder = Folder::new().with("a", "one two").with("b", "three four");
    let output = |flags| folder.output(&format!("concordance -o - a b {flags}"));
    assert_eq!(output("--kwic 'two three'"), "");
    assert_eq!(
        output("--kwic t* --width 4"),
        "a:1  one two\nb:1      three fou\n"
    );
    assert_eq!(
        output("--kwic t* --sort left --top 1 --width 0"),
        "b:1  three\n"
    );
    assert_eq!(output("--ngrams 2"), "one two\nthree four\n");
    assert_eq!(output("--collocates two"), "one\t1\t14.00\t2.00\n");
}

#[test]
fn a_text_may_be_one_line_of_any_length_on_any_number_of_threads() {
    let folder = Folder::new().with("in", format!("v1 {}", "The cat’s,hat—".repeat(150_000)));
    for threads in [1, 5] {
        let output = |view| {
            folder.output(&format!(
                "concordance in --labels --threads {threads} {view}"
            ))
        };
        assert_eq!(
            output("--counts"),
            "cat's\t150000\nhat\t150000\nthe\t150000\n"
        );
        assert_eq!(output("--places --top 1"), "cat's\tv1\n");
    }
}

#[test]
fn a_divided_word_is_one_word_at_the_place_of_its_start() {
    let folder = Folder::new().with("in", "v1 har\u{ad}\r\nv2 bour wall\n".repeat(30_000));
    assert_eq!(
        folder.output("concordance in --labels --places"),
        "harbour\tv1\nwall\tv2\n"
    );
}

#[test]
fn help_and_usage_errors() {
    common::usage(
        "concordance",
        &[
            "a b c",
            "a --counts --collocates x",
            "a --ngrams 2 --collocates x",
            "a --ngrams 9",
            "a --kwic x --stop-words b",
            "a --kwic x --sort count",
            "a --kwic 12",
            "a --kwic to-day|today",
            "a --kwic wom[ae --regex",
            "a --regex",
            "a --gap 1",
            "a --kwic x --gap 1",
            "a --near x",
            "a --kwic x --near y-z --span 1",
            "a --within line",
            "a --kwic x --within verse",
            "a --kwic x --gap 1001",
            "a --language swedish",
            "a --sample 5",
            "a --kwic x --counts --sample 5",
            "a --kwic x --seed 5",
            "a --kwic x --min-count 5",
            "a --kwic x --min-files 5",
            "a --kwic x --files",
            "a --kwic x --places --width 5",
            "a --summary --files",
            "a --full --counts",
            "a --full --against b",
            "a --full --kwic x --sort left",
            "a --collocates x --span 0,0",
            "a --collocates x --span 1,1001",
            "a --against b --sort mi",
            "a --summary --sort word",
            "a --summary --min-files 2",
            "a --sort left",
            "a --width 5",
            "a --span 5",
            "a --top 0",
            "a --encoding klingon",
            "a --threads 0",
        ],
    );
}

#[test]
fn a_stop_word_that_is_skipped_is_pointed_out() {
    let folder = Folder::new()
        .with("in", "so called")
        .with("stop", "so\nso-called");
    let run = folder.run("concordance in --stop-words stop");
    assert!(
        run.stdout == "called\n" && run.stderr.starts_with("stop:2: warning"),
        "{run:?}"
    );
}

#[test]
fn context_reaches_across_a_gap_of_any_length() {
    let gap = format!("1,  2{}3;  4", " 0".repeat(400_000));
    let folder = Folder::new().with("in", format!("cat {gap} dog {gap} hen"));
    let hit = folder.output("concordance in --kwic dog --width 8");
    assert_eq!(hit, "1  0 03; 4 dog 1, 2 0\n");
    assert_eq!(folder.output("concordance in --ngrams 3"), "cat dog hen\n");
}
