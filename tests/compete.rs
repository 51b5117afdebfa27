//! `wordgames compete`, run as a user runs it.

mod common;

use common::{Folder, project_file};
use serde_json::Value;

/// A folder with the manual's four example games in the file `games`.
fn examples() -> Folder {
    Folder::new().with("games", project_file("data/examples/games.txt"))
}

/// The one JSON object that `compete` prints for `args`.
fn json(folder: &Folder, args: &str) -> Value {
    serde_json::from_str(&folder.output(&format!("compete {args} --format json"))).unwrap()
}

#[test]
fn results() {
    let runs = [
        "compete games",
        "compete games --format json",
        "compete games --face-down 1",
    ];
    examples().snapshot("compete_results", &runs);
}

#[test]
fn traces() {
    examples()
        .with("war", "2\n6\n5 2 3 4 9 7\n5 6 7 8 8 2\n3\n5 2 3\n5 6 7\n")
        .snapshot(
            "compete_traces",
            &["compete games --trace", "compete war --trace --face-down 3"],
        );
}

/// A seed must give the same deals in every release, so the figures in this snapshot must not
/// change.
#[test]
fn seeded_simulations() {
    Folder::new().snapshot(
        "compete_simulations",
        &[
            "compete --simulate 10000 --seed 1",
            "compete --simulate 10000 --seed 2 --cards 5 --face-down 1",
            "compete --simulate 10000 --seed 2 --cards 5 --format json",
            "compete --simulate 3 --seed 3 --cards 1",
        ],
    );
}

#[test]
fn a_drawn_seed_repeats_its_run_on_any_number_of_threads() {
    let folder = Folder::new();
    let args = "--simulate 20000 --cards 6";
    let drawn = json(&folder, args);
    let seed = drawn["seed"].as_u64().unwrap();
    assert!(seed < 1 << 53);
    assert_ne!(json(&folder, args)["seed"], seed);
    for threads in [1, 5] {
        let repeated = json(
            &folder,
            &format!("{args} --seed {seed} --threads {threads}"),
        );
        assert_eq!(repeated, drawn);
    }
}

#[test]
fn the_deals_of_a_simulation_can_be_pasted_into_a_games_file() {
    let summary = Folder::new().output("compete --simulate 5000 --seed 1 --cards 5");
    // The summary ends with two paragraphs, each a title and a deal.
    let mut paragraphs = summary.rsplit("\n\n");
    let (looping_title, looping_deal) = paragraphs.next().unwrap().split_once('\n').unwrap();
    let (longest_title, longest_deal) = paragraphs.next().unwrap().split_once('\n').unwrap();

    let folder = Folder::new().with("games", format!("2\n{longest_deal}\n{looping_deal}"));
    let results = folder.output("compete games --format json");
    let games: Vec<Value> = results.lines().map(|line| line.parse().unwrap()).collect();

    let rounds = &games[0]["rounds"];
    let expected = format!("The longest deal ends after {rounds} round(s):");
    assert_eq!(longest_title, expected);

    let rounds = &games[1]["rounds"];
    let period = &games[1]["period"];
    let expected = format!("This deal repeats every {period} round(s) after {rounds}:");
    assert_eq!(looping_title, expected);
}

#[test]
fn cards_may_be_typed_in_many_ways() {
    let expected = "Game 1: After 1 round(s), the game ends in a tie\n";
    for games in [
        "1\n3\nAKT\nak10",
        "Friday, 2 pm\n1\n3\nA, K, 10\nA;K\tT",
        "---\n1,,\n3,,\nA,K,T\nAKT",
    ] {
        let folder = Folder::new().with("games", games);
        assert_eq!(folder.output("compete games"), expected);
    }
}

#[test]
fn a_file_may_hold_no_games() {
    assert_eq!(Folder::new().with("games", "0").output("compete games"), "");
}

#[test]
fn the_largest_piles_are_played() {
    let games = format!("1\n104\n{}A\n{}2", "5".repeat(103), "5".repeat(103));
    let output = Folder::new().with("games", games).output("compete games");
    assert_eq!(output, "Game 1: After 1 round(s), Player 1 wins\n");
}

#[test]
fn a_fault_stops_the_run_after_the_games_before_it() {
    let cases = [
        ("bad-card", "2\n1\nA\nK\n2\nA X\nK K"),
        ("half-a-ten", "1\n2\nA 1\nK K"),
        ("short-pile", "2\n1\nA\nK\n2\nA K\nK"),
        ("no-cards", "1\n0\n"),
        ("large-pile", "1\n105\n"),
        ("large-piles", "1\n200 9\n"),
        ("one-pile", "1\n1 0\nA\n"),
        ("bad-count", "-1\n1\nA\nK"),
        ("two-titles", "Games\nof Friday\n1"),
        ("too-few", "99999999999\n1\nA\nK\n"),
        ("too-many", "1\n1\nA\nK\n1\nA\nK"),
        ("cut-short", "1\n1\nA\n"),
        ("empty", ""),
    ];
    let mut folder = Folder::new();
    for (name, text) in cases {
        folder = folder.with(name, text);
    }
    let runs = cases.map(|(name, _)| format!("compete {name}"));
    folder.snapshot("compete_faults", &runs.each_ref().map(String::as_str));
}

#[test]
fn games_keep_their_order_on_any_number_of_threads() {
    let examples = project_file("data/examples/games.txt");
    let four_deals = examples.strip_prefix("4\n").unwrap();
    let folder = Folder::new().with("games", format!("80000\n{}", four_deals.repeat(20_000)));
    let output = folder.output("compete games --threads 5");
    // `assert_eq!` would print megabytes.
    assert!(output == folder.output("compete games --threads 1"));
    let last_line = output.lines().last().unwrap();
    assert!(last_line.starts_with("Game 80000: After 23 round(s)"));
}

#[test]
fn a_game_is_answered_as_it_arrives() {
    let answer = Folder::new().first_answer("compete -", "2\r1\rA\rK\r");
    assert_eq!(answer, "Game 1: After 1 round(s), Player 1 wins");
}

#[test]
fn usage() {
    common::usage(
        "compete",
        &[
            "",
            "a --seed 1",
            "a --deck 13x17",
            "a --pickup mine",
            "--every-deal",
            "--every-deal --deck 14x1",
            "--every-deal --deck 208x1",
            "--every-deal --deck 3x2 --cards 2",
            "--every-deal --deck 2x2 --cards 1",
            "--every-deal --deck 4x1 --pickup shuffled",
            "--every-deal --deck 4x1 --pickup reshuffled",
            "a --cards 5",
            "a --trace --format json",
            "--simulate 5 --trace",
            "--simulate 5 --cards 27",
            "a b\x1b]\u{9b}",
            "--b\x1b]",
        ],
    );
}

#[test]
fn other_decks_and_pickups() {
    let folder = Folder::new().with("in", "1\n3 1\n14 3 20\n14");
    let runs = [
        "compete in --deck 20x2 --pickup loser-first --trace",
        "compete --every-deal --deck 4x2 --pickup player1-first",
        "compete --every-deal --deck 1x2",
        "compete --every-deal --deck 15x1 --cards 1 --format json",
        "compete --simulate 9 --deck 3x3 --pickup shuffled --face-down 1 --seed 1 --format json",
        "compete --simulate 9 --deck 3x3 --pickup reshuffled --face-down 1 --seed 1 --format json",
    ];
    folder.snapshot("compete_variants", &runs);
}

#[test]
fn a_drawn_seed_repeats_the_shuffles_of_a_file() {
    let args = "compete games --pickup shuffled --trace";
    let drawn = examples().run(args);
    let seed_flag = drawn.stderr.trim().strip_prefix("shuffling with ").unwrap();
    let repeated = examples().output(&format!("{args} {seed_flag} --threads 3"));
    assert_eq!(repeated, drawn.stdout);
}

/// A trace plays its game again. With other shuffles, its last round would not empty a pile.
#[test]
fn a_trace_shows_the_shuffles_that_gave_the_result() {
    let output = examples().output("compete games --pickup shuffled --trace --seed 1");
    let lines: Vec<&str> = output.lines().collect();
    let results: Vec<usize> = (0..lines.len())
        .filter(|&index| lines[index].starts_with("Game"))
        .collect();
    assert_eq!(results.len(), 4);
    for index in results {
        let last_round = lines[index - 1];
        assert!(last_round.contains(" 0 "), "{last_round}");
    }
}

/// The percentage of a deck's deals that never end, as the manual's table prints it.
fn share_of_loops(deck: &str, pickup: &str) -> String {
    let args = format!("--every-deal --deck {deck} --pickup {pickup}");
    let summary = json(&Folder::new(), &args);
    let loops = summary["loop"].as_f64().unwrap();
    let games = summary["games"].as_f64().unwrap();
    format!("{:.2}%", 100.0 * loops / games)
}

/// The larger decks of the manual's table are left out, because they would take too long.
#[test]
fn the_manual_has_the_true_share_of_loops() {
    let manual = project_file("docs/compete/README.md");
    let pickups = ["compete", "winner-first", "loser-first", "player1-first"];
    for deck in ["6x1", "8x1", "4x2", "3x4"] {
        let shares = pickups.map(|pickup| share_of_loops(deck, pickup));
        let row_start = format!("| {deck} ");
        let row_end = format!("| {} |", shares.join(" | "));
        let row = manual.lines().find(|line| line.starts_with(&row_start));
        assert!(row.unwrap().ends_with(&row_end), "{row:?}");
    }
}

#[test]
#[cfg(unix)]
fn results_look_the_same_on_a_terminal_as_in_a_pipe() {
    let folder = examples();
    for args in [
        "compete games --trace",
        "compete games --format json",
        "compete --simulate 1000 --seed 1",
    ] {
        assert_eq!(folder.on_colour_terminal(args, 40), folder.run(args));
    }
}

#[test]
#[cfg(unix)]
fn a_long_run_shows_its_progress_on_a_terminal() {
    for (args, progress) in [
        ("--simulate 1000000000000", "/1,000,000,000,000, "),
        ("--every-deal --deck 13x1", "/6,227,020,800, "),
        ("-", "0 B read in "),
    ] {
        let args = format!("compete {args} --threads 1");
        Folder::new().wait_until_said_on_terminal(&args, progress);
    }
}
