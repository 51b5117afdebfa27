//! Tests `--game`: reading records, reviewing them, and going on from them.

mod common;

use common::{Folder, Run, project_file};
use serde_json::Value;

const GAME: &str = "\
#player1 a A
#player2 b B
#lexicon CLUB
>a: DEJKOST 8D JOKED +50 50
#note A good
start.
>b: AEINRST H8 .E +9 9
>a: AEGLSTU -GU +0 50
>b: AINRSTV 8C V..... +21 30
>b: AINRSTV -- -21 9
>a: AEILSTU -2 +0 50
>b: S 8D JOKEDS +18 27
>b: (challenge) +5 31
>a: - +0 50
";

/// A folder with `record` as the file `in`, a short word list and a few leave values.
fn folder(record: impl AsRef<[u8]>) -> Folder {
    Folder::new()
        .with("in", record)
        .with("list", "de\ndelt\njoked\njokeds\nretained")
        .with("leaves", "S,8\nAELST,20")
}

/// A whole game, to be read with the built-in list.
fn example_game() -> String {
    project_file("data/examples/game.gcg")
}

/// The text of a review with the short list, which must succeed without a message.
fn review_text(record: &str) -> String {
    folder(record).output("scrabble --game in --words list")
}

/// A review in JSON.
struct Review {
    /// An object for each turn, and then one for the players.
    objects: Vec<Value>,
    messages: String,
}

impl Review {
    fn of(folder: &Folder, flags: &str) -> Self {
        let run = folder.run(&format!("scrabble --game in --format json {flags}"));
        Self {
            objects: run
                .stdout
                .lines()
                .map(|line| line.parse().unwrap())
                .collect(),
            messages: run.stderr,
        }
    }

    fn with_short_list(record: &str) -> Self {
        Self::of(&folder(record), "--words list --seconds 0")
    }

    fn turns(&self) -> &[Value] {
        &self.objects[..self.objects.len() - 1]
    }
}

/// Checks that the messages about `record` start with `expected`.
#[track_caller]
fn assert_says(record: &str, expected: &str) {
    let messages = Review::with_short_list(record).messages;
    assert!(messages.starts_with(expected), "{record}\n{messages}");
}

#[track_caller]
fn assert_quiet(record: &str) {
    assert_eq!(Review::with_short_list(record).messages, "", "{record}");
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_review() {
    let runs = [
        "",
        "--format json",
        "--rack aeinrt? --top 1 --rank equity",
        "--rack aeinrt? --top 1 --rank equity --format json",
    ];
    let runs = runs.map(|more| format!("scrabble --game in --words list --leaves leaves {more}"));
    folder(GAME).snapshot("scrabble_review", &runs.each_ref().map(String::as_str));
}

#[test]
fn moves_may_be_typed_in_many_ways() {
    let clean = review_text("8D JOKED\npass\nH8 DELT\n");
    assert!(clean.contains("player1: 55 points"), "{clean}");
    for moves in [
        "8d joked 50\r\n-\r\n\r\nh8 .elt +5 55",
        "# ours\n1. 8D JOKED\n2. PASS\n3. H8 (D)ELT",
        "#title Ours\n8D JOKED\n#note x\n-\nH9 ELT",
    ] {
        assert_eq!(review_text(moves), clean, "{moves}");
    }
    let with_blank = review_text("8D JOKED\npass\nH8 .ELt");
    assert!(with_blank.contains("player1: 54 points"));
}

#[test]
fn a_move_that_cannot_be_is_refused_at_its_line() {
    let moves = [
        "8L JOKED",
        "8D RE",
        "1A DE",
        "H7 (A)DE",
        "8D JOKED",
        "A1 D",
        "H8",
        "9Z DE",
        "H8 DE 3 3 x",
        "H8 D4",
        "H8 DELTDELT.",
        "9H ELTELTEL",
        "--\n--",
        "pass\n--",
        "H8 5",
        "H8 (DE",
        "H8 DELTDELTDELTDELT",
        "8P DE",
        "+8H DE",
        "H8 DE 99999999",
        "(time)",
        "(time -10",
        "time) -10",
    ];
    let mut refusals = String::new();
    for bad in moves {
        let run = folder(format!("8D JOKED\n{bad}")).run("scrabble --game in --words list");
        assert_eq!(run.status, 1, "{bad}");
        assert_eq!(run.stdout, "", "{bad}");
        refusals += &format!("{bad:?}\n    {}", run.stderr);
    }
    common::snapshot("scrabble_game_faults", &refusals);
}

#[test]
fn a_game_without_moves_can_be_started_but_not_reviewed() {
    let folder = folder("#player1 a A\n#player2 b B\n");
    let review = folder.run("scrabble --game in --words list");
    assert_eq!(review.status, 1);
    assert!(review.stderr.starts_with("in: found no move"), "{review:?}");

    let first_move = folder.output("scrabble --game in --words list --rack dejko");
    assert!(first_move.contains("8D  JOKED"));
}

#[test]
fn a_record_given_to_another_flag_is_pointed_to_the_right_one() {
    let folder = folder(GAME.replace("start.\n", ""));
    for args in [
        "in",
        "--positions in",
        "--board in --rack a",
        "--board in",
        "--rack a --words in",
        "--rack a --rules ./in",
        "--game in --words list --leaves ./in",
    ] {
        let run = folder.run(&format!("scrabble {args}"));
        assert_ne!(run.status, 0, "{args}");
        assert_eq!(
            run.stderr.matches("only --game reads").count(),
            1,
            "{run:?}"
        );
    }
}

/// The example has no phony, so no move in it can be better than the best that we find.
#[test]
fn a_loss_is_the_best_equity_less_the_played_one_and_the_losses_add_up() {
    for seconds in [0, 600] {
        let review = Review::of(&folder(example_game()), &format!("--seconds {seconds}"));
        let mut lost_by_north = 0.0;
        for turn in review.turns() {
            let difference = number(&turn["best"]["equity"]) - number(&turn["played"]["equity"]);
            assert!((number(&turn["loss"]) - difference).abs() < 1e-6, "{turn}");
            if turn["player"] == "north" {
                lost_by_north += number(&turn["loss"]);
            }
        }
        let north = &review.objects.last().unwrap()["players"][0];
        assert!(lost_by_north > 0.0);
        assert!((number(&north["loss"]) - lost_by_north).abs() < 1e-6);
    }
}

#[test]
fn the_short_racks_of_an_endgame_are_judged_and_a_search_proves_their_losses() {
    for (seconds, is_exact) in [(0, false), (600, true)] {
        let review = Review::of(&folder(example_game()), &format!("--seconds {seconds}"));
        assert_eq!(review.messages, "");
        assert_eq!(review.turns()[0]["exact"], Value::Null);
        assert_eq!(review.turns().last().unwrap()["exact"], is_exact);
    }
}

#[test]
fn a_missed_bingo_is_marked_and_an_impossible_rack_is_not_judged() {
    let record = "\
>a: DEJKOST 8D JOKED +50 50
>b: AEINRST H8 .E +3 3
>a: QUXZZST 7H QU +27 77";
    let folder = folder(record).with("list", "joked\nde\nretained\ndetrains");
    let text = folder.run("scrabble --game in --words list").stdout;
    assert_eq!(text.matches("missed a bingo").count(), 1);

    let review = Review::of(&folder, "--words list");
    assert!(
        review
            .messages
            .contains("at turn 3, found more of the tile Z")
    );
    assert_eq!(review.turns()[2]["loss"], Value::Null);
}

#[test]
fn a_phony_that_beats_the_best_move_gains_nothing() {
    let review = Review::with_short_list(">a: DEJKQST 8D JQKESTD");
    let turn = &review.turns()[0];
    assert!(number(&turn["played"]["equity"]) > number(&turn["best"]["equity"]));
    assert_eq!(turn["loss"], 0.0);
}

#[test]
fn a_record_that_contradicts_itself_says_so() {
    let not_on_rack = "in:1: warning: found a move that its rack cannot make";
    assert_says(">a: AEINRST 8D JOKED", not_on_rack);
    assert_says(">a: 8D JOKED\n>b: -- -50 -50", "in:2: found a withdrawal");
    assert_says(&"pass\n".repeat(2001), "in:2001: found over 2000 moves");
    assert_says("16H DE", "in:1: found \"16H\"");
    assert_quiet("8D JOKED\n--\n8D JOKED");
}

/// Reviews the example with the play `line` withdrawn, `reply` made, and the play then repeated.
fn review_with_withdrawal(line: &str, reply: &str) -> Review {
    let (player, _) = line.split_once(' ').unwrap();
    let events = format!("{line}\n{player} --\n{reply}\n{line}");
    Review::of(
        &folder(example_game().replace(line, &events)),
        "--seconds 0",
    )
}

#[test]
fn a_withdrawn_play_in_the_endgame_gives_its_tiles_back() {
    let review = review_with_withdrawal(">north: CHIINRY L12 YUCH", ">south: -");
    let repeated = &review.turns()[22];
    assert_eq!(repeated["rack"], "CHIINRY");
    assert!(repeated["loss"].is_number());
}

#[test]
fn a_withdrawn_play_leaves_a_short_rack_short() {
    let review = review_with_withdrawal(">south: EEINRS 15H DRISHEEN", ">north: IINR -");
    for turn in &review.turns()[22..24] {
        assert!(turn["loss"].is_number(), "{turn}");
    }
}

#[test]
fn a_note_in_a_bare_list_has_one_line() {
    let record = "#player1 a\n#title Ours\n1. pass\n#note x\n2. 8D JOKED\n-UV";
    let review = Review::with_short_list(record);
    assert_eq!(review.messages, "");
    assert_eq!(review.turns().len(), 3);
    assert_eq!(review.turns()[1]["player"], "player2");
    assert_says("#note Ours\nof 2024\n8D JOKED", "in:2: found");
}

#[test]
fn a_note_in_gcg_ends_only_where_a_move_is_meant() {
    let after_note = |lines| format!("#player1 a\n#player2 b\n#note x\n{lines}");
    let review = Review::with_short_list(&after_note("8D is 50\n>a:  8D   JOKED"));
    assert_eq!(review.turns().len(), 1);
    assert_says(&after_note(">c: 8D JOKED +50 50"), "in:4: warning: took");
    assert_says(&after_note(">a: 8D JOKED\nH8 DE"), "in:5: found \"H8 DE\"");
    assert_says(&after_note(">a 8D JOKED"), "in:4: found \">a 8D");
}

#[test]
fn an_event_needs_a_known_player_and_nothing_but_a_move() {
    assert_says("#player1 a\n#player2 b\n>c: 8D JOKED", "in:3: found \"c\"");
    let extra_field = "in:1: found \"8D JOKED +50 x\", expected a move";
    assert_says(">a: 8D JOKED +50 x", extra_field);
}

#[test]
fn only_a_rack_that_is_shown_whole_is_judged() {
    let is_judged = |rack| {
        let review = Review::with_short_list(&format!(">a: {rack} 8D JOKED"));
        review.turns()[0]["loss"].is_number()
    };
    assert!(is_judged("DEJKOST"));
    for rack in ["DEJKOS", "ST", "DEJKOSTT"] {
        assert!(!is_judged(rack), "{rack}");
    }
}

#[test]
fn an_exchange_of_unnamed_tiles_is_the_best_of_so_many() {
    for (count, equity) in [(2, 20.0), (4, 0.0), (6, 8.0)] {
        let folder = folder(format!(">a: AELSTUV -{count}"));
        let review = Review::of(&folder, "--words list --leaves leaves");
        assert_eq!(review.turns()[0]["played"]["equity"], equity, "{count}");
    }
}

#[test]
fn a_bingo_counts_only_if_it_stays_on_the_board() {
    for (record, has_bingo, is_missed) in [
        (">a: AEINRST 8D RETAINS", true, false),
        (">a: AEINRST 8D RETAINS\n>a: --", false, false),
        (">a: AEINRST 8D RETIANS\n>a: --", false, true),
        (">a: AEINRST -AEINRST", false, true),
    ] {
        let folder = folder(record).with("list", "retains");
        let text = folder.output("scrabble --game in --words list");
        assert_eq!(text.contains("1 bingo"), has_bingo, "{record}");
        assert_eq!(text.contains("missed a bingo"), is_missed, "{record}");
    }
}

#[test]
fn a_withdrawn_play_is_said_to_have_come_off_and_is_not_advised() {
    let record = ">a: AEINRST 8B RETAINS\n>a: --";
    let folder = folder(record)
        .with("list", "retains")
        .with("club/a.gcg", record);
    for game in ["in", "club"] {
        let text = folder.output(&format!("scrabble --game {game} --words list"));
        assert!(text.contains("came off"), "{text}");
        assert_eq!(text.matches("RETAINS").count(), 1, "{text}");
    }
    let review = Review::of(&folder, "--words list");
    assert_eq!(review.turns()[0]["withdrawn"], true);
}

#[test]
fn a_game_goes_on_with_the_player_whose_turn_it_is() {
    let folder = folder("#lexicon CLUB\n>a: H4 JOKED\n>b: 8H .EE +9 9\n>a: -\n>b: - +0 4");
    let run = folder.run("scrabble --game in --rack s --top 1");
    assert!(run.stdout.contains("a 50 (to move), b 4"), "{run:?}");
    assert!(run.stderr.contains("#lexicon"), "{run:?}");
    // The last total is the true one, so the wrong score before it is the only slip.
    assert!(!run.stderr.contains("total"), "{run:?}");

    let with_short_list = folder.run("scrabble --game in --rack s --words list");
    assert!(with_short_list.stderr.contains("found DEE"));
}

#[test]
fn a_pragma_that_is_not_followed_is_pointed_out() {
    let record = |pragmas: &str| format!("{pragmas}\n>a: 8D JOKED");
    let followed = "#game-type classic\n#board-layout CrosswordGame\n#tile-distribution English";
    assert_quiet(&record(followed));
    assert_quiet(&record("#board-layout standard15"));
    for pragma in ["#game-type", "#board-layout", "#tile-distribution"] {
        let warning = format!("in: warning: ignored {pragma} \"odd\"");
        assert_says(&record(&format!("{pragma} odd")), &warning);
    }
}

#[test]
fn an_endgame_goes_on_only_with_as_many_tiles_as_the_record_leaves() {
    let messages = |lines, rack| {
        let start: String = example_game().split_inclusive('\n').take(lines).collect();
        let args = format!("scrabble --game in --rank equity --seconds 0 --rack {rack}");
        folder(start).run(&args).stderr
    };
    assert_eq!(messages(22, "chiinry"), "");
    assert_eq!(messages(4, "agop"), "");
    assert!(messages(22, "chiinr").starts_with("--rack: found 6 tile(s), expected the 7"));
    assert!(messages(23, "eeinrsi").starts_with("--rack: found 7 tile(s), expected the 6"));
    assert!(messages(99, "iinr").contains("found a game that is over"));
}

#[test]
fn a_review_is_a_board_to_go_on_with() {
    let review = folder(GAME).run("scrabble --game in --words list").stdout;
    let next = folder(review).output("scrabble --board in --words list --rack elt");
    assert!(next.contains("8  =  .  .  J  O  K  E  D  S"), "{next}");
}

#[test]
fn a_review_needs_leave_values_only_to_judge_a_rack() {
    let fewer_blanks = project_file("data/rules/french.toml").replace("blanks = 2", "blanks = 1");
    let review = |record: &str| -> Run {
        let folder = folder(record)
            .with("mots", "écoles")
            .with("r.toml", &fewer_blanks);
        folder.run("scrabble --game in --words mots --rules r.toml")
    };
    assert!(review("8D ECOLES").stdout.contains("player1: 18 points"));

    let with_rack = review(">a: CEELOSZ 8D ECOLES");
    assert_eq!(with_rack.status, 2);
    assert!(
        with_rack.stderr.contains("needs --leaves FILE"),
        "{with_rack:?}"
    );
}

#[test]
fn a_record_is_in_the_encoding_that_it_names_unless_its_bytes_deny_it() {
    let cases: [(&str, &[u8], &str, &str); 5] = [
        ("ISO-8859-1", b"C\xe9sar", "", "César"),
        ("iso-8859-2", b"\xa3ucja", "", "Łucja"),
        ("UTF-8", "César".as_bytes(), "--encoding latin1", "César"),
        ("ISO-8859-1", "César".as_bytes(), "", "César"),
        ("UTF-8", b"C\xe9sar", "--encoding latin1", "César"),
    ];
    for (label, nickname, flags, expected) in cases {
        let start = format!("#character-encoding {label}\r\n>");
        let record = [start.as_bytes(), nickname, b": -"].concat();
        let review = Review::of(&folder(record), &format!("--words list {flags}"));
        assert_eq!(review.turns()[0]["player"], expected, "{label}");
        assert_eq!(review.messages, "", "{label}");
    }
    let unknown = "#character-encoding odd\r\n>a: -";
    assert_says(unknown, "in:1: warning: ignored #character-encoding");
}

#[test]
fn a_record_that_names_no_encoding_is_utf_8_or_else_latin_1() {
    let cases: [(&[u8], &str, &str); 4] = [
        (">César: -".as_bytes(), "", "César"),
        (b">C\xe9sar: -", "", "César"),
        (b">\xa3ucja: -", "--encoding iso-8859-2", "Łucja"),
        (b"\xff\xfe>\0A\x01:\0-\0", "", "Ł"),
    ];
    for (record, flags, expected) in cases {
        let review = Review::of(&folder(record), &format!("--words list {flags}"));
        assert_eq!(review.turns()[0]["player"], expected);
    }
}

#[test]
fn a_rack_with_a_tile_that_has_run_out_gets_one_warning() {
    let empty_rows = ["15"; 7].join("/");
    let board = format!("{empty_rows}/3JOKED7/{empty_rows} J/ 0/0 0\n");
    for (text, args) in [
        ("8D JOKED", "--game in --rack j"),
        (">a: 8D JOKED\n>b: AJ -", "--game in --rack e"),
        (">a: 8D JOKED\n>b: AJ -", "--game in"),
        (&board, "--board in"),
        (&board.repeat(2), "--positions in"),
    ] {
        let run = folder(text).run(&format!("scrabble {args} --words list"));
        assert_eq!(run.status, 0, "{run:?}");
        assert_eq!(
            run.stderr.matches("more of the tile J").count(),
            1,
            "{run:?}"
        );
    }
}

#[test]
fn one_turn() {
    let runs = [
        "1 --top 1",
        "1 --top 1 --format json",
        "2 --top 2 --rank score --format json",
        "4 --top 1 --seconds 0",
        "5 --top 1 --format json",
        "6 --format json",
        "6 --rack s --format json",
        "7",
        "8",
        "0",
    ];
    let runs = runs.map(|run| format!("scrabble --game in --words list --turn {run}"));
    folder(GAME).snapshot("scrabble_turn", &runs.each_ref().map(String::as_str));
}

#[test]
fn every_turn_has_the_best_move_of_the_review() {
    let folder = folder(example_game());
    let review = Review::of(&folder, "--seconds 0");
    for number in [1, 12, 20, 21, 22] {
        let flags = format!("--seconds 0 --turn {number} --top 1");
        let answer = &Review::of(&folder, &flags).objects[0];
        let turn = &review.turns()[number - 1];
        assert_eq!(answer["plays"][0], turn["best"]);
        assert_eq!(answer["rack"], turn["rack"]);
        assert_eq!(answer["played"]["word"], turn["played"]["word"]);
    }
}

#[test]
fn a_note_belongs_to_the_turn_before_it() {
    let gcg = "#note First.\n>a: DE 8G DE +6 6\n#note One\n#tag\n>a: (time) -10 -4\n\
               #note Two\n#title No\nnor this\n>b: LT 8G ..LT +5 5\n#NOTE";
    let bare = "8G DE\n#note One\n# a comment\n8G DELT\n#note Two";
    for (record, expected) in [
        (gcg, ["One\n#tag\nTwo".into(), Value::Null]),
        (bare, ["One".into(), "Two".into()]),
    ] {
        let note = |number| {
            let mut answer = Review::of(&folder(record), &format!("--words list --turn {number}"));
            answer.objects[0]["note"].take()
        };
        assert_eq!([1, 2].map(note), expected);
    }
}

/// Three games, of which one is bad, and two files that are not games.
#[cfg(unix)]
fn club() -> Folder {
    let first = "#lexicon CLUB\n>ann: DEJKOST 8D JOKED +50 50\n>bo\x1b: AEINRST H8 .E +3 3";
    let second = "#lexicon CLUB\n>cy: ADEEINT 8H DE +6 6\n>ann: AEEINRT H1 RETAINED +80 80";
    folder("")
        .with("club/1.gcg", first)
        .with("club/2.GCG", ">ann: DEJKOST 1A JOKED +50 50")
        .with("club/2026/3.txt", second)
        .with("club/bare", "8D JOKED")
        .with("club/notes.txt", "Bring a clock")
        .with("club/photo", b"\x89PNG\0\0")
        .with("club/.hidden.gcg", "?")
        .with("none/notes.txt", "Bring a clock")
}

#[cfg(unix)]
#[test]
fn a_folder_of_games() {
    let runs = [
        "scrabble --game club --words list",
        "scrabble --game club --words list --rank win --iterations 200",
        "scrabble --game none",
    ];
    club().snapshot("scrabble_folder", &runs);
    let messages = club().run("scrabble --game club").stderr;
    assert_eq!(messages.matches("CLUB").count(), 1, "{messages}");
}

#[test]
fn a_folder_has_the_turns_of_its_games_and_their_sums() {
    let one = Review::of(&folder(example_game()), "--seconds 0");
    let twice = Folder::new()
        .with("in/a.gcg", example_game())
        .with("in/b.gcg", example_game());
    let mut both = Review::of(&twice, "--seconds 0");
    let last = both.objects.pop().unwrap();
    let mut files = Vec::new();
    for turn in &mut both.objects {
        files.extend(turn.as_object_mut().unwrap().remove("file"));
    }
    assert_eq!(both.objects, [one.turns(), one.turns()].concat());
    assert_eq!(files.len(), both.objects.len());

    let north = &last["players"][0];
    assert_eq!(
        [&north["games"], &north["score"], &north["bingos"]],
        [2, 862, 2]
    );
    let loss = number(&one.objects.last().unwrap()["players"][0]["loss"]);
    assert_eq!(north["loss"], 2.0 * loss);
    assert!((number(&north["mean_loss"]) - loss / 11.0).abs() < 1e-5);

    let mut losses: Vec<_> = both.objects.iter().map(|it| number(&it["loss"])).collect();
    losses.sort_by(|first, second| second.total_cmp(first));
    let worst = last["worst"].as_array().unwrap();
    assert!(
        worst
            .iter()
            .map(|it| number(&it["loss"]))
            .eq(losses.into_iter().take(10))
    );
    assert_eq!(
        [&worst[0]["file"], &worst[1]["file"]],
        [&files[0], &files[22]]
    );
}

#[test]
fn a_folder_counts_wins_and_gives_a_mean_loss_only_where_most_racks_are_known() {
    let tie = ">north: AB -\n>south: AB -\n".repeat(3);
    let unfinished = ">north: DEJKOST 8D JOKED\n>cy: AEINRST H8 .RAINEST\n>north: -\n>cy: -\n\
                      >north: -\n>cy: -";
    let folder = Folder::new()
        .with("in/a.gcg", example_game())
        .with("in/b.gcg", tie)
        .with("in/c.gcg", unfinished);
    let last = Review::of(&folder, "--seconds 0").objects.pop().unwrap();
    let totals = |player: &Value| {
        let figures = ["wins", "spread", "judged"].map(|field| number(&player[field]));
        (figures, player["mean_loss"].is_number())
    };
    let players = last["players"].as_array().unwrap();
    let expected = [
        ([1.5, 20.0, 12.0], true),
        ([0.5, -50.0, 11.0], true),
        ([0.0, 30.0, 1.0], false),
    ];
    assert_eq!(players.iter().map(totals).collect::<Vec<_>>(), expected);
}
