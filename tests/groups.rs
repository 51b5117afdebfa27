//! `--by`, where it gives each group a list of its own.

mod common;

use common::{Folder, project_file};
use serde_json::Value;

fn reviews() -> Folder {
    Folder::new()
        .with("t.csv", project_file("data/examples/reviews.csv"))
        .with("other", project_file("sampletext.txt"))
}

fn rows(folder: &Folder, flags: &str) -> Vec<Value> {
    let json = folder.output(&format!(
        "concordance t.csv --text body --format json {flags}"
    ));
    let parse = |line| serde_json::from_str(line).unwrap();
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
