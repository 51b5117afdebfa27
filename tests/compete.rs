mod common;

use common::{Folder, project_file};
use serde_json::Value;

fn examples() -> Folder {
    Folder::new().with("games", project_file("data/examples/games.txt"))
}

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

/// Seeds are promised to last: a change to the deals here is a break.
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
    let (folder, args) = (Folder::new(), "--simulate 20000 --cards 6");
    let drawn = json(&folder, args);
    let seed = drawn["seed"].as_u64().unwrap();
    assert!(seed < 1 << 53);
    assert_ne!(json(&folder, args)["seed"], seed);
    for threads in [1, 5] {
        assert_eq!(
            json(
                &folder,
                &format!("{args} --seed {seed} --threads {threads}")
            ),
            drawn
        );
    }
}

#[test]
fn the_deals_of_a_simulation_can_be_pasted_into_a_games_file() {
    let summary = Folder::new().output("compete --simulate 5000 --seed 1 --cards 5");
    let [.., longest, looping] = summary.split("\n\n").collect::<Vec<_>>()[..] else {
        panic!()
    };
    let [(longest, first), (looping, second)] =
        [longest, looping].map(|deal| deal.split_once('\n').unwrap());

    let folder = Folder::new().with("games", format!("2\n{first}\n{second}"));
    let results = folder.output("compete games --format json");
    let games: Vec<Value> = results.lines().map(|line| line.parse().unwrap()).collect();
    let (rounds, period) = (&games[1]["rounds"], &games[1]["period"]);
    assert_eq!(
        longest,
        format!(
            "The longest deal ends after {} round(s):",
            games[0]["rounds"]
        )
    );
    assert_eq!(
        looping,
        format!("This deal repeats every {period} round(s) after {rounds}:")
    );
}

#[test]
fn cards_may_be_typed_in_many_ways() {
    let expected = "Game 1: After 1 round(s), the game ends in a tie\n";
    for games in [
        "1\n3\nAKT\nak10",
        "Friday, 2 pm\n1\n3\nA, K, 10\nA;K\tT",
        "---\n1,,\n3,,\nA,K,T\nAKT",
    ] {
        assert_eq!(
            Folder::new().with("games", games).output("compete games"),
            expected
        );
    }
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
    let folder = cases.iter().fold(Folder::new(), |folder, (name, text)| {
        folder.with(name, text)
    });
    let runs = cases.map(|(name, _)| format!("compete {name}"));
    folder.snapshot("compete_faults", &runs.each_ref().map(String::as_str));
}

#[test]
fn games_keep_their_order_on_any_number_of_threads() {
    let deals = project_file("data/examples/games.txt")[2..].repeat(20_000);
    let folder = Folder::new().with("games", format!("80000\n{deals}"));
    let output = folder.output("compete games --threads 5");
    assert!(output == folder.output("compete games --threads 1"));
    assert!(
        output
            .lines()
            .last()
            .unwrap()
            .starts_with("Game 80000: After 23 round(s)")
    );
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
    Folder::new().with("in", "1\n3 1\n14 3 20\n14").snapshot("compete_variants", &[
        "compete in --deck 20x2 --pickup loser-first --trace",
        "compete --every-deal --deck 4x2 --pickup player1-first",
        "compete --every-deal --deck 1x2",
        "compete --every-deal --deck 15x1 --cards 1 --format json",
        "compete --simulate 9 --deck 3x3 --pickup shuffled --face-down 1 --seed 1 --format json",
    ]);
}

#[test]
fn a_seed_repeats_the_shuffles_of_a_file_and_its_trace_shows_them() {
    let drawn = examples().run("compete games --pickup shuffled --trace");
    let seed = drawn.stderr.trim().strip_prefix("shuffling with ").unwrap();
    assert_eq!(
        examples().output(&format!(
            "compete games --pickup shuffled --trace {seed} --threads 3"
        )),
        drawn.stdout
    );
    let lines: Vec<_> = drawn.stdout.lines().collect();
    for pair in lines.windows(2).filter(|pair| pair[1].ends_with("wins")) {
        assert!(pair[0].contains(" 0 "), "{pair:?}");
    }
}

/// The larger decks of the table would take too long.
#[test]
fn the_manual_has_the_true_share_of_loops() {
    let manual = project_file("docs/compete.md");
    for deck in ["6x1", "8x1", "4x2", "3x4"] {
        let shares = ["compete", "winner-first", "loser-first", "player1-first"].map(|pickup| {
            let summary = json(
                &Folder::new(),
                &format!("--every-deal --deck {deck} --pickup {pickup}"),
            );
            format!(
                "{:.2}%",
                100.0 * summary["loop"].as_f64().unwrap() / summary["games"].as_f64().unwrap()
            )
        });
        let row = manual
            .lines()
            .find(|line| line.starts_with(&format!("| {deck} ")))
            .unwrap();
        assert!(
            row.ends_with(&format!("| {} |", shares.join(" | "))),
            "{row}"
        );
    }
}
