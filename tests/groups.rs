//! `--by`, where it gives each group a list of its own.

mod common;

use common::{Folder, project_file};
use serde_json::Value;

fn reviews() -> Folder {
    Folder::new()
        .with("t.csv", project_file("data/examples/reviews.csv"))
        .with("other", project_file("sampletext.txt"))
}

fn parse(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

fn rows(folder: &Folder, flags: &str) -> Vec<Value> {
    let json = folder.output(&format!(
        "concordance t.csv --text body --format json {flags}"
    ));
    json.lines().map(parse).collect()
}

#[test]
fn rows_start_with_their_group_and_counts_come_with_a_rate() {
    reviews().snapshot(
        "lists_by_group",
        &[
            "concordance t.csv --text body --by stars --top 2",
            "concordance t.csv --text body --by stars --counts --top 2",
            "concordance t.csv --text body --by year --counts --top 1 --ngrams 2 --format json",
            "concordance t.csv --text body --by year --counts --places --kwic lid --format csv",
            "concordance t.csv --text body --by year --collocates lid --top 1 --format csv",
            "concordance t.csv --text body --by year --against other --top 1 --format csv",
            "concordance -o - other t.csv --text body --by file --counts --top 1 --stop-words en",
            "concordance t.csv --text body --by year --counts --kwic gull --format csv",
        ],
    );
}

#[test]
fn the_list_of_a_group_is_that_of_its_text_alone() {
    let folder = reviews();
    for flags in [
        "--counts",
        "--counts --min-count 2 --stop-words en",
        "--counts --top 3 --ngrams 2 --stop-words en",
        "--places --sort count",
        "--places --ngrams 2 --cite id",
        "--counts --kwic 'l*|q* *' --near and",
        "--collocates and --sort t-score --stop-words en",
        "--collocates lid --within sentence --sort log-likelihood --top 4",
        "--against other --min-count 2",
        "--against other --ngrams 2 --sort word",
    ] {
        let mut expected = Vec::new();
        for stars in ["5", "1", "4"] {
            for mut row in rows(&folder, &format!("{flags} --where stars={stars}")) {
                row["group"] = stars.into();
                expected.push(row);
            }
        }
        let mut found = rows(&folder, &format!("{flags} --by stars"));
        for row in &mut found {
            row.as_object_mut().unwrap().remove("per_million");
        }
        assert!(!found.is_empty(), "{flags}");
        assert_eq!(found, expected, "{flags}");
    }
}

#[test]
fn a_rate_is_of_all_the_words_of_its_group_in_every_list() {
    let folder = reviews();
    // The one-star reviews have 23 words.
    let expected = (2e6 / 23.0 * 1e4_f64).round() / 1e4;
    for (flags, word) in [
        ("--counts --stop-words en", "lid"),
        ("--counts --ngrams 2", "lid broke"),
        ("--counts --kwic lid", "lid"),
        ("--collocates broke", "lid"),
        ("--against other --ngrams 2", "lid broke"),
    ] {
        let rows = rows(&folder, &format!("{flags} --by stars"));
        let is_wanted = |row: &&Value| row["group"] == "1" && row["word"] == word;
        let row = rows.iter().find(is_wanted).unwrap();
        assert_eq!(row["per_million"], expected, "{flags}");
    }
}

#[test]
fn against_its_own_text_a_group_is_compared_with_all_the_others() {
    let folder = reviews()
        .with("both/t.csv", project_file("data/examples/reviews.csv"))
        .with("both/other", project_file("sampletext.txt"));
    let keywords = |args: &str| {
        let json = folder.output(&format!("concordance {args} --text body --format json"));
        json.lines().map(parse).collect::<Vec<_>>()
    };
    for args in [
        "t.csv --against t.csv",
        "t.csv --against ./t.csv --ngrams 2 --top 3 --stop-words en",
        "t.csv --against t.csv --where id!=2",
        "both/t.csv --against both",
    ] {
        let one_by_one = |stars| keywords(&format!("{args} --where stars={stars}"));
        // Without the second review, the groups come in another order.
        let order = if args.contains("!=") {
            [5, 4, 1]
        } else {
            [5, 1, 4]
        };
        let expected = order.map(one_by_one).concat();
        let mut found = keywords(&format!("{args} --by stars"));
        for row in found.iter_mut().flat_map(Value::as_object_mut) {
            row.retain(|name, _| name != "group" && name != "per_million");
        }
        assert_eq!(found, expected, "{args}");
    }
}

#[test]
fn groups_are_compared_in_one_reading_and_there_must_be_two() {
    let folder = reviews();
    let by_year = "--text body --by year --top 2";
    let from_file = folder.output(&format!("concordance t.csv --against t.csv {by_year}"));
    let from_pipe = format!("concordance - --against - {by_year}");
    let run = folder.run_typing(&from_pipe, &folder.read("t.csv"));
    assert_eq!((run.stdout, run.stderr), (from_file, String::new()));

    let chosen = |condition| {
        rows(
            &folder,
            &format!("--by stars --against t.csv --where {condition}"),
        )
    };
    assert_eq!(chosen("stars=1|5"), chosen("stars!=4"));

    let run = folder.run("concordance other --by file --against other");
    assert!(
        run.status == 1 && run.stderr.contains("fewer than two groups"),
        "{run:?}"
    );
}

#[test]
#[cfg(unix)]
fn a_terminal_shows_each_group_under_its_name() {
    let folder = Folder::new().with(
        "t.csv",
        "who,text\nAnn,sea sea gull\nBob,1\nCy\x1b,lighthouse",
    );
    let shown = |flags| {
        let args = format!("concordance t.csv --text text --by who {flags}");
        folder.on_terminal(&args, 80).stdout
    };
    assert_eq!(shown(""), "Ann\ngull\nsea\n\nCy\u{fffd}\nlighthouse\n");
    let expected = [
        "Ann",
        "word        count  per_million",
        "sea             2    666666.67",
        "",
        "Cy\u{fffd}",
        "word        count  per_million",
        "lighthouse      1   1000000.00",
    ];
    assert_eq!(Vec::from_iter(shown("--counts --top 1").lines()), expected);
    assert!(shown("--format csv").starts_with("group,word\nAnn,gull\n"));
}
