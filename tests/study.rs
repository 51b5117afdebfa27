//! Tests the views of `concordance` that compare texts or follow a query through them.

mod common;

use std::fs::File;
use std::io::Read;

use common::{Folder, project_file};
use zip::ZipArchive;

fn books() -> Folder {
    let whale = "v1 As white as the whale, as big as the sea.\nv2 The whale went.\n";
    Folder::new()
        .with("books/a", whale)
        .with("books/b", "v1 She goes to the ball as white as snow.\n")
        .with("books/empty", "")
        .with("stop", "whale")
}

#[test]
fn queries_with_wildcards_alternatives_and_regular_expressions() {
    books().snapshot(
        "concordance_queries",
        &[
            "concordance books --kwic 'whale | she go*|went' --width 8",
            "concordance books --kwic 'W.{3}[aeiou]' --regex --counts",
            "concordance books --kwic '[A-Z].*' --regex --keep-case --counts",
            "concordance books --kwic wh[ai]le",
            "concordance books --collocates wh.le --regex --top 1",
            "concordance books/b --dispersion s.ow --regex",
            "concordance books --kwic v1! --keep-digits --counts",
            "concordance books --kwic 'as * as' --counts --sort count --format json",
            "concordance books --kwic * --labels --sample 3 --seed 1 --width 5",
        ],
    );
}

#[test]
fn a_drawn_seed_gives_the_same_sample_again() {
    let folder = books();
    let args = "concordance books --kwic * --sample 5";
    let first = folder.run(args);
    let (_, seed_flag) = first.stderr.split_once("add ").unwrap();
    assert_eq!(
        folder.output(&format!("{args} {seed_flag} --threads 3")),
        first.stdout
    );
}

#[test]
fn keywords_against_a_reference() {
    books().snapshot(
        "concordance_keywords",
        &[
            "concordance books/a --labels --against books/b",
            "concordance books/a --labels --against books/b --stop-words stop --top 1 --format json",
            "concordance books/a --labels --against books/b --ngrams 2 --min-count 2 --format csv",
            "concordance books/b --labels --against books --sort word --top 3",
            "concordance books/a --against books/empty",
        ],
    );
}

#[test]
fn dispersion_and_the_summary_have_a_row_for_each_file() {
    books().snapshot(
        "concordance_files",
        &[
            "concordance books --labels --dispersion as",
            "concordance books --labels --dispersion snow --sort count --top 1 --format json",
            "concordance books/a --dispersion whale --format csv",
            "concordance books --labels --summary",
            "concordance books --summary --keep-case --format json",
            "concordance books --summary --format csv",
            "concordance books/a --summary",
        ],
    );
}

#[test]
fn measures_of_collocates() {
    books().snapshot(
        "concordance_measures",
        &[
            "concordance books --labels --collocates 'white|big as' --span 0,1 --sort mi",
            "concordance books --labels --collocates the --span 2,0 --sort t-score --format csv",
            "concordance books --labels --collocates as --span 1 --sort log-likelihood --format json",
        ],
    );
}

#[test]
fn thresholds_thin_out_every_list() {
    let folder = books().with("other", "v1 other");
    // Each view comes with the entries that occur twice, and then those that occur in two files.
    for (view, frequent, widespread) in [
        ("", "as,the,whale,white", "as,the,white"),
        ("--places", "as,the,whale,white", "as,the,white"),
        (
            "--ngrams 2",
            "as the,as white,the whale,white as",
            "as white,white as",
        ),
        ("--kwic 'as *' --counts", "as the,as white", "as white"),
        (
            "--collocates as --span 0,1 --sort word",
            "the,white",
            "white",
        ),
        (
            "--against other --sort word",
            "as,the,whale,white",
            "as,the,white",
        ),
    ] {
        for (threshold, expected) in [("--min-count 2", frequent), ("--min-files 2", widespread)] {
            let list = folder.output(&format!("concordance books --labels {view} {threshold}"));
            let words: Vec<_> = list
                .lines()
                .flat_map(|line| line.split('\t').next())
                .collect();
            assert_eq!(words.join(","), expected, "{view} {threshold}");
        }
    }
}

/// The XML of one part of the workbook `out.xlsx`, which is a zip archive.
fn workbook_part(folder: &Folder, name: &str) -> String {
    let mut workbook = ZipArchive::new(File::open(folder.path("out.xlsx")).unwrap()).unwrap();
    let mut text = String::new();
    workbook
        .by_name(name)
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    text
}

#[test]
fn a_workbook_has_numbers_as_numbers_and_text_as_written() {
    let folder = Folder::new().with("in", "\n\n=café sperm-whale <&\x1b\u{ffff}");
    folder.output("concordance in out.xlsx --kwic sperm");
    let sheet = workbook_part(&folder, "xl/worksheets/sheet1.xml")
        + &workbook_part(&folder, "xl/sharedStrings.xml");
    for cell in [
        ">match<",
        "<v>3</v>",
        ">=café <",
        ">-whale &lt;&amp;_x001B__xFFFF_<",
    ] {
        assert!(sheet.contains(cell), "{cell} in {sheet}");
    }
    assert!(!sheet.contains("<f>"), "a formula in {sheet}");
}

#[test]
fn the_extension_of_the_output_chooses_its_format_unless_a_flag_does() {
    let folder = Folder::new().with("in", "sea");
    for (name, flags, start) in [
        ("a.csv", "", "word\nsea\n"),
        ("b.CSV", "--counts", "word,count\nsea,1\n"),
        ("a.json", "", "{\"word\":\"sea\"}\n"),
        ("a.jsonl", "", "{\"word\":\"sea\"}\n"),
        ("a.html", "", "<!doctype html>"),
        ("a.tsv", "--counts", "sea\t1\n"),
        ("a.csv.txt", "", "sea\n"),
        ("csv", "", "sea\n"),
        ("a.xlsx", "--format text", "sea\n"),
        ("a.txt", "--format csv", "word\nsea\n"),
    ] {
        for out in [name, &format!("-o {name}")] {
            folder.output(&format!("concordance in {out} {flags}"));
            assert!(folder.read(name).starts_with(start), "{out} {flags}");
        }
    }
}

#[test]
fn a_file_that_is_in_the_reference_too_is_pointed_out() {
    let warning = |args| books().run(&format!("concordance {args}")).stderr;
    assert!(
        warning("./books/b --against books")
            .starts_with("./books/b: warning: --against leaves out this file")
    );
    assert!(warning("books --against .").contains("this file, and 2 more"));
    assert_eq!(warning("books/a --against books/b"), "");
}

#[test]
fn the_summary_says_how_much_of_a_text_a_list_covers() {
    let folder = books()
        .with("known", "THE as go")
        .with("lemmas", "go -> goes,went");
    let summary = |flags| {
        let args = "concordance books --labels --summary --stop-words known";
        folder.output(&format!("{args} {flags}"))
    };
    assert_eq!(
        summary("--keep-case --format csv"),
        "file,words,distinct,covered\nbooks/a,13,9,0.54\nbooks/b,9,8,0.33\n\
         books/empty,0,0,0.00\n,22,14,0.45\n"
    );
    assert_eq!(
        summary("--lemmas lemmas --as lemma --top 1 --format json"),
        "{\"file\":\"books/a\",\"words\":13,\"distinct\":7,\"covered\":0.6154}\n"
    );
}

#[test]
fn any_list_can_say_in_how_many_files_an_entry_occurs() {
    books().with("other", "v1 other").snapshot(
        "concordance_ranges",
        &[
            "concordance books --labels --files --top 2",
            "concordance books --labels --files --counts --places --min-count 2 --format csv",
            "concordance books --labels --files --counts --ngrams 2 --sort count --top 2",
            "concordance books --labels --files --counts --kwic the|whale --by label",
            "concordance books --labels --files --collocates as --span 0,1 --format csv",
            "concordance books --labels --files --against other --top 1 --format json",
        ],
    );
}

#[test]
fn the_matches_of_a_query_make_an_index_of_terms() {
    books().snapshot(
        "concordance_terms",
        &[
            "concordance books/a --kwic 'the *' --places",
            "concordance books/a --kwic 'the *' --places --counts --sort count --format json",
            "concordance books --labels --kwic 'the *' --places --min-count 2",
            "concordance books --kwic white --places --cite folder --files",
            "concordance books --labels --kwic nothing --places",
        ],
    );
}

#[test]
fn a_frequency_list_serves_as_its_text_does() {
    let folder = Folder::new()
        .with("in", project_file("sampletext.txt"))
        .with("lemmas", "be -> is,was")
        .with("text", project_file("LICENSE") + "1984 L'eau d'été")
        .with(
            "treebank.conllu",
            project_file("data/examples/keeper.conllu"),
        );
    for (input, flags) in [
        ("in", ""),
        ("in", "--ngrams 2 --language fr"),
        ("in", "--keep-digits --keep-case"),
        ("in", "--lemmas lemmas --as lemma"),
        ("treebank.conllu", "--keep-hyphens"),
    ] {
        let keywords = |against| folder.output(&format!("concordance {input} {flags} {against}"));
        let expected = keywords("--against text");
        assert!(!expected.is_empty());
        for format in ["text", "csv", "json"] {
            folder.output(&format!(
                "concordance text list --counts {flags} --format {format}"
            ));
            assert_eq!(keywords("--against-counts list"), expected, "{flags}");
        }
    }
}

#[test]
fn a_frequency_list_that_is_read_as_prose_is_pointed_out() {
    let folder = books().with("text", project_file("LICENSE"));
    folder.output("concordance text list --counts");
    for flags in ["", "--ngrams 4"] {
        let run = folder.run(&format!("concordance books --against list {flags}"));
        assert!(run.stderr.ends_with("use --against-counts\n"), "{run:?}");
        let run = folder.run(&format!("concordance books --against text {flags}"));
        assert_eq!(run.stderr, "");
    }
}

#[test]
fn a_text_is_left_out_of_a_reference_that_has_others() {
    let folder = Folder::new()
        .with("books/a", "sea sea land")
        .with("books/b", "land land");
    let run = folder.run("concordance books/a --against books");
    assert_eq!(
        run.stdout,
        folder.output("concordance books/a --against books/b")
    );
    assert!(
        run.stderr.contains("--against leaves out this file"),
        "{run:?}"
    );
    let run = folder.run("concordance books --against books/b");
    assert!(
        run.stderr.contains("--against has only this file"),
        "{run:?}"
    );
}

#[test]
fn the_tags_of_a_frequency_list_are_not_words() {
    let folder = Folder::new()
        .with("in", "the sea the sea")
        .with("plain", "the 60\nsea 3\n")
        .with("tagged", "the_DET 60\nsea_NN1 2\nsea_NP 1\n");
    let against = |list| folder.output(&format!("concordance in --against-counts {list}"));
    assert!(against("plain").starts_with("sea\t2\t3\t"));
    assert_eq!(against("tagged"), against("plain"));
}
