//! Tests `--rank equity`: leave values, exchanges, learning and endgames.

mod common;

use common::{Folder, project_file};
use serde_json::Value;

/// A line of CGP whose board has only `middle_row`.
fn position(middle_row: &str, rack: &str) -> String {
    let empty_rows = ["15"; 7].join("/");
    format!("{empty_rows}/{middle_row}/{empty_rows} {rack}/ 0/0 0\n")
}

fn example_endgame() -> String {
    project_file("data/examples/endgame.cgp")
}

fn folder() -> Folder {
    let openings = position("15", "IIIUUVV") + &position("15", "ABOVWW?");
    Folder::new()
        .with("in", position("6CAT6", "ASV"))
        .with("surplus", position("6CAT6", "ZZ"))
        .with("opening", openings)
        .with("endgame", example_endgame())
        .with("list", "cat\ncats\nvat\nas")
}

/// The JSON answer for each position, by equity.
fn answers(folder: &Folder, args: &str) -> Vec<Value> {
    let output = folder.output(&format!("scrabble --rank equity --format json {args}"));
    output.lines().map(|line| line.parse().unwrap()).collect()
}

fn first_answer(folder: &Folder, args: &str) -> Value {
    answers(folder, args).remove(0)
}

/// The moves of the first position.
fn moves(folder: &Folder, args: &str) -> Vec<Value> {
    let answer = first_answer(folder, args);
    answer["plays"].as_array().unwrap().clone()
}

fn equity(mv: &Value) -> f64 {
    mv["equity"].as_f64().unwrap()
}

/// The standard rules, with so many more Es that the example endgame has `count` tiles in its bag.
fn rules_with_tiles_in_bag(count: usize) -> String {
    let standard = Folder::new().output("--generate rules");
    standard.replace("count = 12", &format!("count = {}", 13 + count))
}

/// The learnt file is a stored format: it must open, and mean the same, in every release.
#[test]
fn equity_is_the_score_and_the_value_of_what_is_kept() {
    let folder = folder()
        .with("table", "S,8\nAS,11.5\nV,-6")
        .with("r.toml", rules_with_tiles_in_bag(1))
        .with("learnt", project_file("tests/data/leaves-version-1.txt"));
    let runs = [
        "scrabble --positions in --words list --rank equity --leaves table --all",
        "scrabble --positions in --words list --rank equity --leaves learnt --top 3 --format json",
        "scrabble --positions in --words list --rank equity --leaves table --all --match cats",
        "scrabble --positions surplus --words list --rank equity",
        "scrabble --positions in --words list --rank equity --rules r.toml",
    ];
    folder.snapshot("scrabble_equity", &runs);
}

#[test]
fn the_built_in_values_exchange_a_bad_rack_and_keep_a_blank() {
    for rules in ["scrabble", "wwf", "wordfeud"] {
        let answers = answers(&folder(), &format!("--positions opening --rules {rules}"));
        let exchanged = answers[0]["plays"][0]["exchange"].as_str().unwrap();
        assert!(exchanged.contains('V'), "{rules}");
        let kept = answers[1]["plays"][0]["leave"].as_str().unwrap();
        assert!(kept.contains('?'), "{rules}");
    }
}

#[test]
fn every_language_has_values_that_keep_a_blank_and_not_a_heap_of_vowels() {
    let folder = folder()
        .with("vowels", position("15", "EEEEEI?"))
        .with("list", "cat");
    for rules in ["french", "german", "spanish", "dutch", "polish"] {
        let best = &moves(
            &folder,
            &format!("--positions vowels --words list --rules {rules}"),
        )[0];
        assert!(
            best["leave"].as_str().unwrap().contains('?'),
            "{rules}: {best}"
        );
        assert!(
            best["exchange"].as_str().unwrap().contains("EEE"),
            "{rules}: {best}"
        );
    }
}

#[test]
fn a_rule_file_with_the_tiles_of_a_built_in_set_has_its_values() {
    let first_tile = "A = { count = 9, value = 1 }\n";
    let standard = Folder::new().output("--generate rules");
    assert!(standard.contains(first_tile));
    let reordered = standard.replace(first_tile, "") + first_tile;
    let folder = folder().with("r.toml", reordered.replace("bonus = 50", "bonus = 40"));
    let best = |rules| equity(&moves(&folder, &format!("--positions opening --rules {rules}"))[0]);
    assert_eq!(best("r.toml"), best("scrabble"));
}

fn learn(args: &str) -> String {
    Folder::new().output(&format!("scrabble --learn {args}"))
}

#[test]
fn a_seed_fixes_what_is_learnt_on_any_number_of_threads() {
    let learnt = learn("40 --seed 1 --threads 1");
    assert!(learnt == learn("40 --seed 1 --threads 3"));
    // The second line names the seed, so only the lines after it are compared.
    let with_other_seed = learn("40 --seed 2");
    assert!(learnt.lines().skip(2).ne(with_other_seed.lines().skip(2)));
}

#[test]
fn learning_finds_that_a_blank_is_worth_keeping() {
    let learnt = learn("400 --seed 1");
    let blank = learnt.lines().find_map(|line| line.strip_prefix("?,"));
    assert!(blank.unwrap().parse::<f64>().unwrap() > 10.0, "{blank:?}");

    let folder = folder().with("learnt", learnt);
    let answers = answers(&folder, "--positions opening --leaves learnt");
    let kept = answers[1]["plays"][0]["leave"].as_str().unwrap();
    assert!(kept.contains('?'), "{kept}");
}

#[test]
fn an_endgame_is_proved_only_by_a_search() {
    let answer = |seconds| {
        let args = format!("--positions endgame --seconds {seconds}");
        first_answer(&folder(), &args)
    };
    assert_eq!(answer("1e-9")["exact"], false);
    assert_eq!(answer("0")["exact"], false);
    assert_eq!(answer("0"), answer("0"));

    let proved = answer("600");
    assert_eq!(proved["exact"], true);
    let best = &proved["plays"][0];
    let line = best["line"].as_array().unwrap();
    assert_eq!(line[0]["word"], best["word"]);
    assert_eq!(line.last().unwrap()["leave"], "");
}

#[test]
fn each_endgame_of_a_file_is_proved_on_any_number_of_threads() {
    // The file is long enough to be shared among threads.
    let folder = folder().with("many", example_endgame().repeat(16));
    for threads in [1, 3] {
        let args = format!("--positions many --seconds 600 --threads {threads}");
        let answers = answers(&folder, &args);
        assert_eq!(answers.len(), 16);
        for answer in answers {
            assert_eq!(answer["exact"], true);
            assert_eq!(equity(&answer["plays"][0]), 8.0);
        }
    }
}

/// The value of a forced pass, where the mover's Q fits nowhere and the opponent can go out with
/// the S. `end_of_line` is the number of scoreless turns so far, and any operations.
fn value_of_forced_pass(end_of_line: &str) -> f64 {
    let mut rules =
        "version = 2\nlanguage = 'english'\nbonus = 0\nblanks = 0\n[tiles]\n".to_owned();
    for tile in "ACQST".chars() {
        rules += &format!("{tile} = {{ count = 1, value = 1 }}\n");
    }
    let position = position("6CAT6", "Q").replace(" 0\n", &format!(" {end_of_line}"));
    let folder = Folder::new()
        .with("r.toml", rules)
        .with("table", "S,1")
        .with("in", position)
        .with("list", "cat\ncats");
    let args = "--positions in --words list --rules r.toml --leaves table";
    let answer = first_answer(&folder, args);
    assert_eq!(answer["exact"], true);
    equity(&answer["plays"][0])
}

#[test]
fn a_pass_ends_the_game_only_at_the_limit_of_the_rules_or_the_position() {
    for game_goes_on in ["0", "1", "4", "5 mcnz 7;"] {
        assert_eq!(value_of_forced_pass(game_goes_on), -6.0, "{game_goes_on}");
    }
    for game_ends in ["5", "9", "2 mcnz 3;", "0 mcnz 1;"] {
        assert_eq!(value_of_forced_pass(game_ends), 0.0, "{game_ends}");
    }
}

#[test]
fn exchanges_need_seven_in_the_bag_and_leaves_count_for_less_after_that() {
    // HYLIC scores 26 and keeps INR, which has three points. It takes four tiles.
    for (bag_size, may_exchange, expected) in [
        (7, true, 26.0 + 10.0),
        (6, false, 26.0 + 9.0 - 0.3),
        (4, false, 26.0 + 7.0 - 0.9),
    ] {
        let folder = folder()
            .with("r.toml", rules_with_tiles_in_bag(bag_size))
            .with("table", "INR,10");
        let args = "--positions endgame --rules r.toml --leaves table --all";
        let all = moves(&folder, args);
        let is_hylic = |mv: &&Value| mv["word"] == "HYLIC" && mv["square"] == "K11";
        assert_eq!(equity(all.iter().find(is_hylic).unwrap()), expected);
        assert_eq!(all.iter().any(|mv| mv["exchange"] == "Y"), may_exchange);
    }
}

/// The exchanges and the pass, the best first, with three tiles in the bag.
fn exchanges(tiles_for_exchange: usize, operations: &str) -> Vec<Value> {
    let limit = format!("exchange = {tiles_for_exchange}");
    let rules = rules_with_tiles_in_bag(3).replace("exchange = 7", &limit);
    let position = example_endgame().trim_end().to_owned() + operations;
    let folder = Folder::new()
        .with("r.toml", rules)
        .with("table", "IINR,10")
        .with("in", position);
    let mut all = moves(
        &folder,
        "--positions in --rules r.toml --leaves table --all",
    );
    all.retain(|mv| mv["exchange"].is_string());
    all
}

#[test]
fn the_rules_or_the_position_say_when_tiles_may_be_exchanged() {
    let allowed = exchanges(3, "");
    assert_eq!(allowed[0]["exchange"], "CHY");
    assert_eq!(equity(&allowed[0]), 9.0 - 0.4);
    let sizes = allowed
        .iter()
        .map(|mv| mv["exchange"].as_str().unwrap().len());
    assert_eq!(sizes.max(), Some(3));
    assert_eq!(exchanges(7, " etl 1;"), allowed);

    for only_a_pass in [exchanges(4, ""), exchanges(1, " etl 4;")] {
        assert_eq!(only_a_pass.len(), 1);
        assert_eq!(only_a_pass[0]["exchange"], "");
    }
}

#[test]
fn a_limit_that_is_no_number_is_refused() {
    for operation in ["etl x", "mcnz 0"] {
        let position = format!("{} {operation};", position("6CAT6", "ASV").trim_end());
        let run = folder().with("in", position).run("scrabble --positions in");
        assert_eq!(run.status, 1);
        assert!(run.stderr.contains("to 9999 after"), "{run:?}");
    }
}

#[test]
fn a_rule_file_of_version_1_keeps_the_built_in_values_of_its_set() {
    let rules = project_file("data/rules/wwf.toml")
        .replace("version = 2", "version = 1")
        .replace("tiles_for_exchange = 1\nscoreless_turns = 3\n", "");
    let folder = folder().with("r.toml", rules);
    assert_eq!(
        answers(&folder, "--positions in --rules r.toml"),
        answers(&folder, "--positions in --rules wwf")
    );
}

#[test]
fn an_endgame_can_be_estimated_and_its_moves_filtered() {
    let with_racks = |racks| example_endgame().replace("CHIINRY/EEINRS", racks);
    let folder = folder()
        .with("long", with_racks("CHIINRYE/EINRS"))
        .with("swapped", with_racks("EEINRS/CHIINRY"));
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
fn a_listed_leave_may_have_seven_tiles() {
    let folder = folder().with("table", "IIIUUVV,30");
    let best = &moves(&folder, "--positions opening --words list --leaves table")[0];
    assert_eq!(best["exchange"], "");
    assert_eq!(equity(best), 30.0);
}

#[test]
fn a_leave_of_over_six_tiles_has_the_balance_of_a_like_one_of_six() {
    let model = "wordgames leaves,1\nvowels,AEIOU\n6+0,-12\n0+6,-7\n3+3,4\n7+0,99\nB,0.5";
    for (rack, exchanged, expected) in [
        ("aaaeeeiii", "A", -12.0),
        ("aaaeeeiii", "AE", -12.0),
        ("bcdfghjkl", "L", -7.0 + 0.5),
        ("bcdfghjkl", "B", -7.0),
        ("aeiobcdfg", "G", 4.0 + 0.5),
    ] {
        let folder = folder()
            .with("in", position("6CAT6", rack))
            .with("model", model);
        let args = "--positions in --rack-size 9 --words list --leaves model --all";
        let all = moves(&folder, args);
        let exchange = all.iter().find(|mv| mv["exchange"] == exchanged).unwrap();
        assert_eq!(equity(exchange), expected, "{rack} -{exchanged}");
    }
}

#[test]
fn the_other_rack_counts_towards_a_surplus() {
    let position = position("6CAT6", "Z").replace("Z/", "Z/Z");
    let folder = folder().with("in", position);
    let run = folder.run("scrabble --positions in --rank equity");
    assert!(run.stderr.contains("more of the tile Z"), "{run:?}");
}

#[test]
fn the_best_by_equity_are_the_start_of_all_and_each_exchange_is_there_once() {
    let folder = folder().with("in", position("6CAT6", "AASS?"));
    let all = moves(&folder, "--positions in --all");
    assert_eq!(moves(&folder, "--positions in --top 3"), all[..3]);
    // An exchange has none to two As and none to two Ss, with or without the blank.
    let exchanges = all.iter().filter(|mv| mv["exchange"].is_string());
    assert_eq!(exchanges.count(), 3 * 3 * 2);
}
