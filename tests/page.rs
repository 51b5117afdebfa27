//! Tests what `concordance --format html` puts in a page. `tests/browser/` tests what the page does
//! with that.

mod common;

use base64::prelude::{BASE64_STANDARD, Engine};
use common::Folder;
use flate2::read::GzDecoder;
use itertools::Itertools;
use serde_json::Value;
use sha2::{Digest, Sha256};

fn texts() -> Folder {
    Folder::new()
        .with("poems/a", "v1 The sea, the 𐌰 sea\n\nv2 is wide.\n")
        .with("poems/b", "w1 A gull is at sea\n")
}

/// What stands in `html` between `start` and the next `end`.
fn content_of<'a>(html: &'a str, start: &str, end: &str) -> &'a str {
    let (_, from_start) = html.split_once(start).unwrap();
    from_start.split_once(end).unwrap().0
}

fn data_of(html: &str) -> Value {
    let packed = content_of(html, r#"type="application/gzip">"#, "</script>");
    let gzip = BASE64_STANDARD.decode(packed).unwrap();
    serde_json::from_reader(GzDecoder::new(gzip.as_slice())).unwrap()
}

#[test]
fn a_page_holds_its_text_and_the_list_that_was_asked_for() {
    let folder = texts();
    let show = |part: &str, flags: &str| {
        let html = folder.output(&format!("concordance poems --labels --format html {flags}"));
        let data = data_of(&html);
        let fields = data[part].as_object().unwrap().iter();
        let fields = fields.filter(|(name, _)| *name != "tabs");
        let lines = fields.map(|(name, value)| format!("  {name}: {value}\n"));
        let title = content_of(&html, "<title>", "</title>");
        format!("$ {flags}\n{title}\n{}", lines.format(""))
    };
    let lists = [
        "--places --sort count --top 2",
        "--ngrams 2 --min-count 1 --top 2 --where file=a",
        "--kwic sea|gull --sort left --top 2",
        "--collocates sea --span 1,2 --top 2 --near the",
        "--kwic sea --counts --by file",
        "--dispersion gull --top 1 --sort count",
    ];
    let mut shown = lists.iter().map(|flags| show("list", flags));
    let all = show("edition", "--within line") + &shown.join("");
    common::snapshot("concordance_page_data", &all);
}

#[test]
fn standard_input_is_read_once_for_both_the_text_and_the_list() {
    let run = texts().run_typing("concordance - --format html", "sea to sea");
    let data = data_of(&run.stdout);
    assert_eq!(data["edition"]["text"], "sea to sea");
    assert_eq!(data["list"]["columns"][1]["values"].to_string(), "[2,1]");
}

#[test]
fn the_policy_has_the_hashes_of_the_style_and_the_script() {
    let html = texts().output("concordance poems --format html");
    let policy = content_of(&html, r#"Policy" content=""#, "\"");
    assert!(policy.starts_with("default-src 'none';"));
    for (directive, start, end) in [
        ("style-src", "<style>", "</style>"),
        ("script-src", r#"<script type="module">"#, "</script>"),
    ] {
        let hash = BASE64_STANDARD.encode(Sha256::digest(content_of(&html, start, end)));
        assert!(policy.contains(&format!("{directive} 'sha256-{hash}';")));
    }
}

#[test]
fn too_much_text_is_refused_and_no_page_is_left() {
    let folder = Folder::new().with("in", "wave ".repeat(10_000_001));
    let run = folder.run("concordance in out.html --format html");
    assert_eq!(run.status, 1);
    assert!(run.stderr.starts_with("found over 50 MB of text"));
    assert!(!folder.path("out.html").exists());
}

#[test]
fn flags_that_a_page_cannot_follow_are_refused() {
    for (flags, cause) in [
        ("--summary", "--summary has no lines"),
        ("--kwic sea --width 9", "--width has no use in a page"),
    ] {
        let run = texts().run(&format!("concordance poems --format html {flags}"));
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{flags}");
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_subtitle_says_what_was_compared_and_what_was_left_out() {
    let folder = texts();
    for (flags, subtitle) in [
        (
            "--where file=a --against ./poems",
            "Keywords against the rest of poems, where file=a",
        ),
        (
            "--kwic sea --sample 2",
            "Uses of “sea”, a random sample of 2",
        ),
        ("--kwic sea --sample 500 --top 3", "Uses of “sea”"),
        (
            "--full --stop-words en --min-count 2 --top 5",
            "A concordance of words, without stop words, with a count of 2 or more, \
             listing at most 5",
        ),
    ] {
        let run = folder.run(&format!("concordance poems --format html {flags}"));
        assert_eq!(
            content_of(&run.stdout, "<title>poems: ", "</title>"),
            subtitle
        );
    }
}

#[test]
fn a_title_is_text_and_only_html_has_one() {
    let html = texts().output("concordance poems --format html --title <Sea>");
    assert!(content_of(&html, "<title>", "</title>").starts_with("&lt;Sea&gt;: "));
    let run = texts().run("concordance poems --counts --title Sea");
    assert_eq!(run.status, 2);
    assert!(
        run.stderr
            .contains("--title is for an OUT that ends in .html")
    );
}

#[test]
fn no_path_above_the_common_folder_is_in_a_page_or_a_book() {
    let folder = Folder::new()
        .with("private/texts/a", "sea")
        .with("private/texts/old/b", "sea");
    for flags in [
        "--cite file",
        "--cite folder",
        "--by folder",
        "--dispersion sea --by folder",
        "--where folder=private/texts/old",
        "--full --cite file",
    ] {
        let mut html = folder.output(&format!("concordance private/texts --format html {flags}"));
        if !flags.contains("--full") {
            html += &data_of(&html).to_string();
        }
        assert!(html.contains("old") && !html.contains("private"), "{flags}");
    }
}

#[test]
fn a_page_of_hits_holds_nothing_beyond_their_paragraphs() {
    let far = format!(
        "secret {}sea{} secret",
        "on ".repeat(100),
        " on".repeat(100)
    );
    let folder = Folder::new()
        .with(
            "in/a",
            format!("secret1 secret\nv2 The sea.\nsecret3 x\nv4 {far}\n"),
        )
        .with("in/secret", "secret5 secret");
    for flags in ["", "--counts", "--counts --by file --min-count 1"] {
        let command = format!("concordance in --labels --format html --kwic sea {flags}");
        let html = folder.output(command.trim_end());
        assert!(html.contains("Holds only the passages"));
        let edition = &data_of(&html)["edition"];
        assert!(!edition.to_string().contains("secret"), "{edition}");
        assert_eq!(
            edition["text"],
            format!(" The sea.{}", far.replace("secret", "…"))
        );
        assert_eq!(edition["labels"].to_string(), r#"["v2","v4"]"#);
        assert_eq!(edition["passagePositionSteps"].to_string(), "[1,4]");
    }
}

#[test]
fn a_paragraph_ends_at_an_empty_line_unless_each_line_is_one() {
    let long = "word ".repeat(30);
    let folder = Folder::new()
        .with("poem", "One.\n\nTwo,\nthe sea,\nthree.\n\nFour.\n")
        .with("turns", format!("Ann: {long}\nBob: The sea.\nAnn: Yes.\n"))
        .with("web.html", "<p>one</p><p>the sea</p><p>two</p>");
    for (name, text) in [
        ("poem", "Two,\nthe sea,\nthree."),
        ("turns", "Bob: The sea."),
        ("web.html", "the sea"),
    ] {
        let html = folder.output(&format!("concordance {name} --format html --kwic sea"));
        assert_eq!(data_of(&html)["edition"]["text"], text);
    }
}

#[test]
fn a_page_holds_no_passage_of_a_hit_that_it_does_not_list() {
    let table = "who,body\nann,sea one\nann,sea two\nann,seal three\nbob,sea four\nbob,seal seal\ncarl,no\n";
    let folder = Folder::new().with("in.csv", table);
    for (flags, text) in [
        ("--top 1", "sea one"),
        ("--counts --by who --top 1", "sea onesea twoseal seal"),
    ] {
        let html = folder.output(&format!(
            "concordance in.csv --text body --format html --kwic sea* {flags}"
        ));
        assert_eq!(data_of(&html)["edition"]["text"], text);
        assert!(!data_of(&html).to_string().contains("carl"));
    }
}

#[test]
fn the_wrapped_prose_of_a_section_is_still_set_as_paragraphs() {
    let paragraph =
        "The keeper climbed the stair at dusk, as he had done on each of\nMay's days.\n\n";
    let folder = Folder::new().with("in", format!("I\n{paragraph}{paragraph}II\n{paragraph}"));
    let html = folder.output("concordance in --sections ^I+$ --format html");
    let edition = &data_of(&html)["edition"];
    assert_eq!(edition["paragraphSteps"].as_array().unwrap().len(), 3);
    assert_eq!(edition["labels"].as_array().unwrap().len(), 6);
}
