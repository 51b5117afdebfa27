//! Equity, leave values and endgames.

mod common;

use common::{Folder, project_file};
use serde_json::Value;

fn folder() -> Folder {
    let position = |board: &str, rack| {
        format!(
            "{0}{board}/{1} {rack}/ 0/0 0\n",
            "15/".repeat(7),
            ["15"; 7].join("/")
        )
    };
    (Folder::new()
        .with("in", position("6CAT6", "ASV"))
        .with("surplus", position("6CAT6", "ZZ")))
    .with(
        "opening",
        ["IIIUUVV", "ABOVWW?"]
            .map(|rack| position("15", rack))
            .concat(),
    )
    .with("endgame", project_file("data/examples/endgame.cgp"))
    .with("list", "cat\ncats\nvat\nas")
}

fn answers(folder: &Folder, args: &str) -> Vec<Value> {
    let output = folder.output(&format!("scrabble --rank equity --format json {args}"));
    output.lines().map(|line| line.parse().unwrap()).collect()
}

/// The learnt file is a stored format: it must open, and mean the same, in every release.
#[test]
fn equity_is_the_score_and_the_value_of_what_is_kept() {
    let folder = folder()
        .with("table", "S,8\nAS,11.5\nV,-6")
        .with("learnt", project_file("tests/data/leaves-version-1.txt"));
    folder.snapshot("scrabble_equity", &[
        "scrabble --positions in --words list --rank equity --leaves table --all",
        "scrabble --positions in --words list --rank equity --leaves learnt --top 3 --format json",
        "scrabble --positions in --words list --rank equity --leaves table --all --match cats",
        "scrabble --positions surplus --words list --rank equity",
        "scrabble --positions in --words list --rank equity --rules dutch",
    ]);
}

#[test]
fn the_built_in_values_exchange_a_bad_rack_and_keep_a_blank() {
    for rules in ["scrabble", "wwf", "wordfeud"] {
        let best = answers(&folder(), &format!("--positions opening --rules {rules}"));
        assert!(
            best[0]["plays"][0]["exchange"]
                .as_str()
                .unwrap()
                .contains('V'),
            "{rules}"
        );
        assert!(
            best[1]["plays"][0]["leave"].as_str().unwrap().contains('?'),
            "{rules}"
        );
    }
}

#[test]
fn a_seed_fixes_what_is_learnt_on_any_number_of_threads() {
    let learn = |more| Folder::new().output(&format!("scrabble --learn {more}"));
    let few = learn("40 --seed 1 --threads 1");
    assert!(
        few == learn("40 --seed 1 --threads 3")
            && few.lines().skip(2).ne(learn("40 --seed 2").lines().skip(2))
    );
    let learnt = learn("400 --seed 1");
    let blank = learnt
        .lines()
        .find_map(|line| line.strip_prefix("?,"))
        .unwrap();
    assert!(blank.parse::<f64>().unwrap() > 10.0, "{blank}");
    assert_eq!(
        answers(
            &folder().with("learnt", learnt),
            "--positions in --leaves learnt"
        )
        .len(),
        1
    );
}

#[test]
fn an_endgame_is_proved_only_by_a_search() {
    let answer = |seconds| {
        answers(
            &folder(),
            &format!("--positions endgame --seconds {seconds}"),
        )
        .remove(0)
    };
    let (proved, guessed) = (answer(600), answer(0));
    assert_eq!(
        (&proved["exact"], &guessed["exact"]),
        (&true.into(), &false.into())
    );
    assert_eq!(guessed, answer(0));
    let (best, line) = (
        &proved["plays"][0],
        proved["plays"][0]["line"].as_array().unwrap(),
    );
    assert_eq!(
        (&line[0]["word"], &line[line.len() - 1]["leave"]),
        (&best["word"], &"".into())
    );
}

#[test]
fn a_pass_ends_the_game_only_at_the_limit_of_the_rules_or_the_position() {
    // The mover's Q fits nowhere, and the other player can go out with the S.
    let pass = |count_and_operations: &str| {
        let rules = "version = 2\nlanguage = 'english'\nbonus = 0\nblanks = 0\n[tiles]\n"
            .to_owned()
            + &["A", "C", "Q", "S", "T"]
                .map(|tile| format!("{tile} = {{ count = 1, value = 1 }}\n"))
                .concat();
        let position = folder()
            .read("in")
            .replace("ASV/ 0/0 0", &format!("Q/ 0/0 {count_and_operations}"));
        let folder = folder()
            .with("r.toml", rules)
            .with("table", "S,1")
            .with("in", position)
            .with("list", "cat\ncats");
        let answer = answers(
            &folder,
            "--positions in --words list --rules r.toml --leaves table",
        );
        assert_eq!(answer[0]["exact"], true);
        answer[0]["plays"][0]["equity"].as_f64().unwrap()
    };
    assert_eq!(["0", "1", "4", "5 mcnz 7;"].map(pass), [-6.0; 4]);
    assert_eq!(["5", "9", "2 mcnz 3;", "0 mcnz 1;"].map(pass), [0.0; 4]);
}

#[test]
fn a_search_that_is_cut_short_proves_nothing() {
    assert_eq!(
        answers(&folder(), "--positions endgame --seconds 1e-9")[0]["exact"],
        false
    );
}

/// The example's bag is empty, and a larger set puts tiles back in it.
#[test]
fn exchanges_need_seven_in_the_bag_and_leaves_count_for_less_after_that() {
    let moves = |bag: usize| {
        let rules = Folder::new()
            .output("--generate rules")
            .replace("count = 12", &format!("count = {}", 13 + bag));
        let folder = folder().with("r.toml", rules).with("table", "INR,10");
        let all = answers(
            &folder,
            "--positions endgame --rules r.toml --leaves table --all",
        )
        .remove(0);
        let all = all["plays"].as_array().unwrap();
        let hylic = all
            .iter()
            .find(|play| play["word"] == "HYLIC" && play["square"] == "K11")
            .unwrap();
        (
            all.iter().any(|play| play["exchange"] == "Y"),
            hylic["equity"].as_f64().unwrap(),
        )
    };
    assert_eq!(
        [7, 6, 4].map(moves),
        [
            (true, 36.0),
            (false, 26.0 + 9.0 - 0.3),
            (false, 26.0 + 7.0 - 0.9)
        ]
    );
}

#[test]
fn the_rules_or_the_position_say_when_tiles_may_be_exchanged() {
    // With three tiles in the bag, each exchange and its equity.
    let exchanges = |tiles_for_exchange: &str, operations: &str| {
        let rules = Folder::new()
            .output("--generate rules")
            .replace("count = 12", "count = 16");
        let rules = rules.replace("exchange = 7", &format!("exchange = {tiles_for_exchange}"));
        let position = folder().read("endgame").trim_end().to_owned() + operations;
        let folder = folder()
            .with("r.toml", rules)
            .with("table", "IINR,10")
            .with("in", position);
        let all = answers(
            &folder,
            "--positions in --rules r.toml --leaves table --all",
        )
        .remove(0);
        let exchange = |each: &Value| {
            Some((
                each["exchange"].as_str()?.to_owned(),
                each["equity"].as_f64()?,
            ))
        };
        all["plays"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(exchange)
            .collect::<Vec<_>>()
    };
    let allowed = exchanges("3", "");
    assert_eq!(allowed[0], ("CHY".into(), 9.0 - 0.4));
    assert_eq!(allowed.iter().map(|(tiles, _)| tiles.len()).max(), Some(3));
    assert_eq!(exchanges("7", " etl 1;"), allowed);
    for only_a_pass in [exchanges("4", ""), exchanges("1", " etl 4;")] {
        assert!(matches!(&only_a_pass[..], [(tiles, _)] if tiles.is_empty()));
    }
}

#[test]
fn a_limit_that_is_no_number_is_refused() {
    for operation in ["etl x", "mcnz 0"] {
        let position = format!("{} {operation};", folder().read("in").trim_end());
        let run = folder().with("in", position).run("scrabble --positions in");
        assert!(
            run.status == 1 && run.stderr.contains("to 9999 after"),
            "{run:?}"
        );
    }
}

#[test]
fn a_rule_file_of_version_1_keeps_the_built_in_values_of_its_set() {
    let rules = project_file("data/rules/wwf.toml").replace("version = 2", "version = 1");
    let rules = rules.replace("tiles_for_exchange = 1\nscoreless_turns = 3\n", "");
    let best = |name| {
        answers(
            &folder().with("r.toml", &rules),
            &format!("--positions in --rules {name}"),
        )
    };
    assert_eq!(best("r.toml"), best("wwf"));
}

#[test]
fn guesses_at_an_endgame_and_wishes_about_it() {
    let racks = |racks| project_file("data/examples/endgame.cgp").replace("CHIINRY/EEINRS", racks);
    let folder = folder()
        .with("long", racks("CHIINRYE/EINRS"))
        .with("swapped", racks("EEINRS/CHIINRY"));
    let runs = [
        "endgame --seconds 0 --top 12",
        "swapped --seconds 0 --top 12 --match ^...?.?$",
        "endgame --seconds 0 --top 2 --through A1",
        "endgame --seconds 600 --match ^yuch$ --through L12",
        "endgame --seconds 600 --match ^zz",
        "long --seconds 600 --rack-size 8",
        "in --through J8 --words list --all",
    ];
    let runs = runs.map(|run| format!("scrabble --rank equity --positions {run}"));
    folder.snapshot("scrabble_endgames", &runs.each_ref().map(String::as_str));
}

#[test]
fn a_leave_may_have_seven_tiles_and_a_long_rack_more() {
    let folder = folder().with("table", "IIIUUVV,30");
    let best = answers(&folder, "--positions opening --words list --leaves table").remove(0);
    assert_eq!(
        (&best["plays"][0]["exchange"], &best["plays"][0]["equity"]),
        (&"".into(), &30.0.into())
    );
    for rack in ["aaaeeeiii", "bcdfghjkl"] {
        let position = folder.read("in").replace("ASV", rack);
        assert_eq!(
            answers(
                &self::folder().with("in", position),
                "--positions in --rack-size 9"
            )
            .len(),
            1
        );
    }
}

#[test]
fn the_other_rack_counts_towards_a_surplus() {
    let position = folder().read("in").replace("ASV/", "Z/Z");
    let run = folder()
        .with("in", position)
        .run("scrabble --positions in --rank equity");
    assert!(run.stderr.contains("more of the tile Z"), "{run:?}");
}

#[test]
fn the_best_by_equity_are_the_start_of_all_and_each_exchange_is_there_once() {
    let folder = folder().with("in", folder().read("in").replace("ASV", "AASS?"));
    let moves =
        |many| answers(&folder, &format!("--positions in {many}")).remove(0)["plays"].take();
    let all = moves("--all");
    let all = all.as_array().unwrap();
    assert_eq!(moves("--top 3").as_array().unwrap(), &all[..3]);
    // None to two of A and of S, with or without the blank.
    assert_eq!(
        all.iter()
            .filter(|each| each["exchange"].is_string())
            .count(),
        3 * 3 * 2
    );
}
