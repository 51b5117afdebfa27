//! `--sections`, which divides a text at its headings.

mod common;

use common::Folder;

const POEMS: &str = "Songs of the tide\n\n  I\n\nThe tide is out,\nthe lamp is lit.\n\n\
                     \tII \r\n\r\nA gull\r\n \r\ncomes to the lamp.\r\nIII\n";

fn poems() -> Folder {
    Folder::new().with("in", POEMS)
}

#[test]
fn a_section_is_a_field_and_numbers_its_own_lines() {
    poems().with("other", "IV\nNo lamp").snapshot(
        "sections",
        &[
            "concordance in --sections ^[IVX]+$ --kwic lamp|tide --width 12",
            "concordance in --sections ^[IVX]+$ --kwic gull --width 4 --format json",
            "concordance in --sections ^[IVX]+$ --kwic lamp --width 0 --cite section",
            "concordance in --sections ^[IVX]+$ --where section=ii --places",
            "concordance in --sections ^[IVX]+$ --by section --summary",
            "concordance in --sections ^[IVX]+$ --by section --counts --top 1",
            "concordance in --sections ^[IVX]+$ --full --kwic lamp",
            "concordance -o - in other --sections ^[IVX]+$ --kwic lamp --places",
        ],
    );
}

#[test]
fn a_heading_is_not_counted_and_nothing_matches_across_it() {
    let folder = Folder::new().with("in", "a b\nPart\nc d\nPart\ne\nf");
    let list = |flags| folder.output(&format!("concordance in --sections Part {flags}"));
    assert_eq!(list(""), "a\nb\nc\nd\ne\nf\n");
    assert_eq!(list("--ngrams 2"), "a b\nc d\ne f\n");
    assert_eq!(
        list("--ngrams 2 --by section"),
        "(none)\ta b\nPart\tc d\nPart\te f\n"
    );
    assert_eq!(list("--kwic c --within sentence"), "Part:1  c d\n");
}

#[test]
fn the_name_is_the_first_group_or_else_the_line_as_it_is_seen() {
    let text = "Capi\u{301}tulo\u{a0}1. Uno\na\nCapítulo  2. Dos\nb\nFin del todo\nc";
    let folder = Folder::new().with("in", text);
    let names = |pattern| {
        folder.output(&format!(
            "concordance in --sections '{pattern}' --by section"
        ))
    };
    assert_eq!(
        names(r"^Capítulo (\d+)|^Fin"),
        "1\ta\n2\tb\nFin del todo\tc\n"
    );
    assert!(names(r"Capítulo \d").starts_with("Capítulo 1. Uno\ta\nCapítulo 2. Dos\tb\n"));
}

#[test]
fn sections_come_in_the_order_of_their_first_headings() {
    let contents = "I\nII\nwith a long title\n";
    let folder = Folder::new().with("in", format!("{contents}I\nsea\nII\nsea"));
    let hits = folder.output("concordance in --sections ^I+$ --by section --kwic sea --places");
    assert_eq!(hits, "I\tsea\tI:1\nII\tsea\tII:1\n");
}

#[test]
fn headings_are_found_wherever_a_long_text_is_cut() {
    let chapter = |number: usize| {
        format!(
            "Chapter {number}\n{}",
            "har\u{ad}\nbour wall\n".repeat(number % 7)
        )
    };
    let folder = Folder::new().with("in", (1..=30_000).map(chapter).collect::<String>());
    for flags in ["", "--clean", "--within line"] {
        let args =
            format!(r"concordance in --sections '^Chapter \d+$' {flags} --kwic harbour|wall");
        let counts = folder.output(&format!("{args} --counts"));
        assert_eq!(counts, "harbour\t90000\nwall\t90000\n");
        let last = folder.output(&format!("{args} --where section=*30000 --places"));
        assert!(
            last.ends_with("Chapter 30000:8, Chapter 30000:10\n"),
            "{last}"
        );
    }
}

#[test]
fn the_paragraphs_of_a_document_are_its_lines_and_keep_their_fields() {
    let folder = Folder::new()
        .with("a.html", "<h2>Chapter\n<b>1</b></h2><p>The sea<p>A\ngull<h2>Chapter 2</h2><p>gull")
        .with(
            "a.xml",
            r#"<a section="x"><p n="1">Chapter <hi n="2">1</hi></p><p n="3">a <hi n="4">gull</hi></p></a>"#,
        );
    let places = |args| {
        folder.output(&format!(
            "concordance {args} --sections 'Chapter (.)' --places"
        ))
    };
    assert_eq!(places("a.html --kwic gull"), "gull\t1:2, 2:1\n");
    assert_eq!(
        places("a.xml --where section=1 --cite n"),
        "a\t3\ngull\t4\n"
    );
}

#[test]
fn a_reference_loses_its_headings_too_and_need_have_none() {
    let folder = poems().with("plain", "the gull");
    let rest =
        folder.output("concordance in --sections ^I+$ --where section=II --against in --top 1");
    let others = folder.output("concordance in --sections ^I+$ --by section --against in --top 1");
    assert!(
        rest.starts_with("a\t1\t0\t2.32") && others.contains("II\ta\t1\t166666.67\t0\t2.32"),
        "{rest}{others}"
    );
    assert_ne!(
        folder.output("concordance in --sections ^I+$ --against plain"),
        ""
    );
    assert_eq!(
        folder
            .run("concordance plain --sections ^I+$ --against in")
            .status,
        1
    );
}

#[test]
fn a_pattern_that_cannot_work_is_an_error() {
    let folder = poems()
        .with("long", format!("\nChapter {}", "one ".repeat(300)))
        .with("t.csv", "text\nI\nsea");
    for (args, status, problem) in [
        (
            "in --sections ^i+$",
            1,
            "in: found no line that --sections '^i+$' matches",
        ),
        ("in --sections ^$ --kwic tide --top 1", 1, "found no line"),
        ("in --sections (I", 2, "unclosed group"),
        (
            "long --sections ^Chapter",
            1,
            "long:2: found a heading of over 1000 bytes",
        ),
        (
            "t.csv --text text --sections I",
            2,
            "--sections divides running text",
        ),
        ("in --by chapter --counts", 1, "add --sections"),
    ] {
        let run = folder.run(&format!("concordance {args}"));
        assert!(
            run.status == status && run.stderr.contains(problem),
            "{run:?}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_terminal_is_told_of_a_repeated_name_and_of_a_missing_flag() {
    let folder = poems()
        .with("contents", "I\nII\nI\nsea\nII\ngull")
        .with("volumes", "I\nsea\nI\ngull");
    let said = |args| folder.said_on_terminal(&format!("concordance {args} --sections ^I+$"));
    assert_eq!(said("contents --by section"), "");
    assert!(said("volumes --by section").starts_with("volumes:4: warning: two sections"));
    assert!(said("in --dispersion lamp").ends_with("add --by section\n"));
    assert_eq!(said("in --kwic lamp"), "");
}

#[test]
#[cfg(unix)]
fn a_terminal_is_told_how_to_drop_the_text_before_the_first_heading() {
    let folder = Folder::new().with("in", "Sonnets\nI\nsea\n");
    let command = "concordance in --sections ^I$ --full";
    assert!(
        folder
            .said_on_terminal(command)
            .contains("add --where 'section!='")
    );
    let command = format!("{command} --where section!=");
    assert_eq!(folder.said_on_terminal(&command), "");
    assert_eq!(folder.output(&command), "sea (1)\n  I:1  sea\n");
}
