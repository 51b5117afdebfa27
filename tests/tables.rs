//! Tables in CSV and JSON, read with `--text`.

mod common;

use std::io::Read;

use common::{Folder, project_file};
use flate2::Compression;
use flate2::read::GzEncoder;

fn reviews() -> Folder {
    Folder::new().with("t.csv", project_file("data/examples/reviews.csv"))
}

#[test]
fn every_view_reads_one_column() {
    reviews().snapshot(
        "table_views",
        &[
            "concordance t.csv --text body --where stars=4|5 --where year=2024",
            "concordance t.csv --text BODY --ngrams 2 --counts --min-count 2",
            "concordance t.csv --text body --places --min-count 3",
            "concordance t.csv --text body --places --min-count 4 --cite year",
            "concordance t.csv --text body --kwic 'well it'",
            "concordance t.csv --text body --kwic lid --sort right --cite stars --format json",
            "concordance t.csv --text body --kwic 'it *' --counts --by year --min-files 2",
            "concordance t.csv --text body --collocates quiet --span 1",
            "concordance t.csv --text body --dispersion leaks --by stars",
            "concordance t.csv --text body --summary --by year",
            "concordance t.csv --text body --where stars=1 --against t.csv --top 2",
            "concordance t.csv --text body --labels --cite label --kwic lid --width 0",
        ],
    );
}

#[test]
fn mistakes_with_tables_are_explained() {
    reviews()
        .with("short.csv", "body,id\na\nb\n")
        .with("late.csv", "id,text\n1,body\n2,a\n")
        .with("doubt.tsv", "who\tbody\nAnn\t\"Go.\nBob\tNow.\"\n")
        .with("a.xml", "<p>a</p>")
        .snapshot(
            "table_mistakes",
            &[
                "concordance t.csv --top 1",
                "concordance t.csv --text review",
                "concordance t.csv --text body --where star=1",
                "concordance t.csv --text body --where stars=2",
                "concordance short.csv --text body",
                "concordance late.csv --text body",
                "concordance doubt.tsv --text body",
                "concordance a.xml --text p",
                "concordance t.xlsx --text body",
            ],
        );
}

#[test]
fn a_table_is_the_same_in_any_format_and_wrapping() {
    let tabs = "who\tbody\r\nAnn\t\"Café,\nplease\"\r\nBob\tTea\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{tabs}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let lines =
        "{\"who\":\"Ann\",\"body\":\"Caf\\u00e9,\\nplease\"}\n{\"who\":\"Bob\",\"body\":\"Tea\"}";
    let mut packed = Vec::new();
    let mut encoder = GzEncoder::new(lines.as_bytes(), Compression::default());
    encoder.read_to_end(&mut packed).unwrap();
    let folder = Folder::new()
        .with("a.TSV", tabs)
        .with("excel.txt", utf16)
        .with("in/a.ndjson.gz", packed);

    let options = "--text body --cite who --places";
    let expected = "café\tAnn\nplease\tAnn\ntea\tBob\n";
    for file in ["a.TSV", "excel.txt", "in"] {
        assert_eq!(
            folder.output(&format!("concordance {file} {options}")),
            expected
        );
    }
    for typed in [tabs, lines] {
        let run = folder.run_typing(&format!("concordance - {options}"), typed);
        assert_eq!(run.stdout, expected);
    }
}

#[test]
fn a_reference_that_is_not_in_counts_whole() {
    let folder = reviews()
        .with("prose.txt", "It leaks, a body might say.")
        .with("other.csv", "body\n\"It leaks, a body might say.\"\n");
    let keywords = |reference| {
        folder.output(&format!(
            "concordance t.csv --text body --where stars=1 --against {reference}"
        ))
    };
    assert!(keywords("prose.txt").starts_with("the\t3\t0\t"));
    assert_eq!(keywords("prose.txt"), keywords("other.csv"));
}

#[test]
fn a_bad_row_leaves_the_output_whole() {
    let rows = "1,some words\n".repeat(50_000);
    let folder = Folder::new()
        .with("t.csv", format!("id,body\n{rows}2,one,too many\n"))
        .with("out", "old");
    let run = folder.run("concordance t.csv out --text body --kwic words");
    assert!(
        run.status == 1 && run.stderr.contains("t.csv:50002: found 3 cells"),
        "{run:?}"
    );
    assert_eq!(folder.read("out"), "old");
}

#[test]
fn many_groups_come_out_the_same_on_any_number_of_threads() {
    let words = ["sea", "ship", "the sea", "", "a ship at sea"];
    let row = |number: usize| format!("{},{}\n", number % 101, words[number % 7 % 5]);
    let rows: String = (0..30_000).map(row).collect();
    let folder = Folder::new().with("t.csv", format!("id,body\n{rows}"));
    for view in [
        "--by id --summary",
        "--by id --dispersion sea --format json",
        "--by id --ngrams 2 --min-files 101",
        "--cite id --places",
        "--where id!=1* --kwic sea --sample 20 --seed 1",
    ] {
        let on = |threads| {
            folder.output(&format!(
                "concordance t.csv --text body {view} --threads {threads}"
            ))
        };
        let on_one = on(1);
        assert!(on_one.lines().count() >= 4, "{view}");
        assert_eq!(on(3), on_one, "{view}");
    }
}

#[test]
#[cfg(unix)]
fn a_long_label_leaves_room_for_the_hit_on_a_terminal() {
    let table = "en,fr\nthe sea is calm,\"la mer est calme ce soir,\net la marée est haute\"\n";
    let folder = Folder::new().with("t.csv", table);
    let args = "concordance t.csv --text en --cite fr --kwic sea";
    assert!(
        folder
            .output(args)
            .starts_with("la mer est calme ce soir, et la marée est haute ")
    );
    let shown = folder.on_terminal(args, 50).stdout;
    assert_eq!(
        shown.trim_end(),
        "la mer est calme ce…          the sea is calm"
    );
}

#[test]
fn several_columns_are_texts_that_nothing_matches_across() {
    let objects = r#"{"title":"bad lid","body":"it leaks"} {"body":"fine"} {"title":"so so"}"#;
    let folder = Folder::new()
        .with(
            "a.csv",
            "title,body\nbad lid,it leaks\n,fine\ntitle,body\nso so,\n",
        )
        .with("a.jsonl", objects);
    for file in ["a.csv", "a.jsonl"] {
        let args = format!("concordance {file} --text title --text body --text TITLE");
        let output = |view| folder.output(&format!("{args} {view}"));
        assert_eq!(
            output("--ngrams 2 --counts"),
            "bad lid\t1\nit leaks\t1\nso so\t1\n"
        );
        assert_eq!(output("--summary"), format!("{file}\t7\t6\n"));
        assert!(output("--full --kwic leaks").ends_with("  it leaks\n"));

        let run = folder.run(&format!("{args} --text bodies"));
        assert!(
            run.status == 1 && run.stderr.ends_with("expected \"bodies\"\n"),
            "{run:?}"
        );
    }
}

#[test]
fn a_whole_number_is_one_group_with_or_without_decimals() {
    let folder = Folder::new().with("t.csv", "n;body\n5;a\n5.0;b\n5,00;c\n5.000;d\n");
    assert_eq!(
        folder.output("concordance t.csv --text body --by n --summary"),
        "5\t3\t3\n5.000\t1\t1\ntotal\t4\t4\n"
    );
}
