//! Tests `concordance --full`, which prints every word with its lines.

mod common;

use common::{Folder, project_file};

fn texts() -> Folder {
    let mut folder = Folder::new()
        .with("psalm", "Ps1:1 The sea,  the\tsea!\nPs1:10 It is wide.\n")
        .with("stop", "the it is");
    for name in [
        "poems.txt",
        "letter.txt",
        "reviews.csv",
        "scene.xml",
        "keeper.conllu",
        "tagged.txt",
    ] {
        folder = folder.with(name, project_file(&format!("data/examples/{name}")));
    }
    folder
}

#[test]
fn each_word_has_its_count_and_its_lines() {
    texts().snapshot(
        "concordance_book",
        &[
            "concordance psalm --full --labels",
            "concordance psalm --full --labels --stop-words stop --format json",
            "concordance psalm --full --labels --top 2 --format csv",
            "concordance psalm --full --top 1 --format csv",
            "concordance poems.txt --full --min-count 3 --sort count --stop-words stop --width 9",
            "concordance poems.txt --full --kwic 'w*' --kwic the --stop-words stop",
            "concordance poems.txt --full --ngrams 2 --min-count 3",
            "concordance -o - poems.txt letter.txt --full --min-files 2 --kwic lamp|sea",
            "concordance letter.txt --full --kwic 'the wind rose' --format json",
            "concordance letter.txt --full --kwic took|lamp --within sentence",
            "concordance reviews.csv --text body --full --cite stars --sort count --top 1",
            "concordance scene.xml --full --cite n --where element!=stage --kwic who|water",
            "concordance keeper.conllu --full --as lemma --sort count --top 2",
            "concordance tagged.txt --tagged --full --as tag --top 1",
        ],
    );
}

#[test]
fn the_counts_are_those_of_the_list() {
    let folder = texts();
    for flags in [
        "poems.txt --keep-case",
        "poems.txt --ngrams 3 --within line --stop-words stop",
        "letter.txt --ngrams 2 --within sentence",
        "letter.txt --kwic 'took up' --kwic 'took the' --gap 2",
        "keeper.conllu --as tag",
        "tagged.txt --tagged --ngrams 2",
        "reviews.csv --text body --where stars=1 --ngrams 2",
    ] {
        let book = folder.output(&format!("concordance {flags} --full"));
        let headings = book.lines().filter(|line| !line.starts_with(' '));
        let counted = headings.filter_map(|line| line.strip_suffix(')')?.rsplit_once(" ("));
        let got: String = counted
            .map(|(word, count)| format!("{word}\t{count}\n"))
            .collect();
        assert!(!got.is_empty(), "{flags}");
        assert_eq!(got, folder.output(&format!("concordance {flags} --counts")));
    }
}

#[test]
fn a_text_of_one_huge_line_is_quoted_in_short_parts() {
    let filler = "wave ".repeat(100_000);
    let folder = Folder::new().with("in", format!("{filler}gull {filler}"));
    let book = folder.output("concordance in --full");
    assert!(book.starts_with("gull (1)\n  1  …wave wave"));
    assert!(book.lines().all(|line| line.len() < 250));
}

#[cfg(unix)]
#[test]
fn a_terminal_marks_the_word_and_wraps_the_line() {
    let folder = Folder::new().with("in", "the sea \x1b[2J is wide, and the sea is very deep\n");
    let run = folder.on_colour_terminal("concordance in --full --kwic sea", 30);
    common::snapshot("concordance_book_terminal", &run.shown());
}

#[test]
fn a_line_of_the_book_runs_as_most_of_its_words_do() {
    let folder = Folder::new().with("in", "Google היא חברה\nGoogle says שלום\n");
    let html = folder.output("concordance in --full --kwic google --format html");
    assert!(html.contains(r#"<p dir="rtl"><i>1</i>"#) && html.contains("<p><i>2</i>"));
}

/// Windows allows no `<` in the name of a file.
#[cfg(unix)]
#[test]
fn the_book_in_html_has_letters_and_keeps_text_as_text() {
    let folder = Folder::new().with("<i>{{style}}", "\"a\" <b>&amp; {{title}}\nÉclair \x07\n");
    let html = folder.output("concordance <i>{{style}} --full --top 4 --format html --language fr");
    assert!(!html.contains("<script") && html.contains("script-src 'none'"));
    let (_head, body) = html.split_once("</head>").unwrap();
    common::snapshot("concordance_book_html", body);
}

#[cfg(unix)]
#[test]
fn html_is_not_written_to_a_terminal() {
    let run = texts().on_terminal("concordance psalm --full --format html", 80);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    assert!(run.stderr.contains("name a file, as in -o out.html"));
}

#[test]
fn an_output_that_is_named_as_a_pdf_gets_a_hint() {
    let run = texts().run("concordance psalm book.PDF --full");
    assert_eq!(run.status, 0);
    assert!(run.stderr.contains("name it .html"), "{run:?}");
}

#[test]
fn a_book_in_text_has_a_title_only_if_it_is_given_one() {
    let folder = Folder::new().with("in", "sea");
    assert_eq!(
        folder.output("concordance in --full"),
        "sea (1)\n  1  sea\n"
    );
    let titled = folder.output("concordance in --full --title Songs");
    assert_eq!(titled, "Songs\n\nsea (1)\n  1  sea\n");
    assert_eq!(
        folder
            .run("concordance in --full --title Songs --format csv")
            .status,
        2
    );
}

#[test]
fn an_entry_of_many_parts_is_still_one_entry() {
    let folder = Folder::new().with("in", "sea sea sea\n".repeat(2000));
    let text = folder.output("concordance in --full");
    assert_eq!(text.lines().count(), 2001);
    assert!(text.starts_with("sea (6000)\n") && text.ends_with("  2000  sea sea sea\n"));

    let json = folder.output("concordance in --full --format json");
    let entry: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(entry["lines"].as_array().unwrap().len(), 2000);
    let csv = folder.output("concordance in --full --format csv");
    assert_eq!(
        (csv.lines().count(), csv.matches("word").count()),
        (2001, 1)
    );
    let html = folder.output("concordance in --full --format html");
    assert_eq!(html.matches("</section>").count(), 1);
}
