//! `scrabble --quiz`, and the cards that it keeps between sittings.

mod common;

use std::io::Write;
use std::process::{Child, Stdio};

use common::Folder;
use jiff::{ToSpan, ZonedDateTime};

const LIST: &str = "ACT\nAT\nATE\tdid eat\nCAT\nEAT\nQAT\nSEAT\nTA\nTEA\nTEAS";
const QUIZ: &str = "scrabble --quiz ??? --cards cards";

fn folder() -> Folder {
    Folder::new().with_usual_list(LIST)
}

/// The lines of the cards' file after its heading, with each date as a number of days from now.
fn cards(folder: &Folder) -> Vec<String> {
    let today = ZonedDateTime::now().date();
    let mut text = folder.read("cards");
    for days in 0..10 {
        let day = today + days.days();
        text = text.replace(&day.to_string(), &format!("+{days}"));
    }
    text.lines().skip(2).map(String::from).collect()
}

/// Starts a quiz in which the user gives up on `count` questions.
fn start_giving_up(folder: &Folder, args: &str, count: usize) -> Child {
    let mut command = folder.command(&format!("scrabble --quiz {args}"));
    command.stdin(Stdio::piped()).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all("\n".repeat(count).as_bytes()).unwrap();
    child
}

#[test]
fn sittings() {
    let folder = folder();
    let runs = [
        ("???", "tea TAE e\x1b]t\nCat, act\n\neat tea ate eat\nqat"),
        ("??? --top 2 --format json", "eat\ncat act tac\nate eat tea"),
        ("t* --match a$", "at ta\n"),
        ("??? --match z", ""),
        ("3", ""),
    ];
    let transcripts = runs.map(|(args, typed)| {
        let run = folder.run_typing(&format!("scrabble --quiz {args}"), typed);
        format!("$ --quiz {args} < {typed:?}\n{}", run.shown())
    });
    common::snapshot("scrabble_quiz", &transcripts.join("\n"));
}

#[test]
fn a_question_comes_before_any_reply() {
    let question = folder().first_answer("scrabble --quiz ??? --format json", "");
    assert_eq!(question, r#"{"question":"AET","answers":3}"#);
}

#[test]
fn what_was_missed_is_due_at_the_next_sitting_and_the_rest_waits() {
    let folder = folder();
    folder.run_typing(QUIZ, "ate eat tea\ncat\nqat\nact cat");
    assert_eq!(cards(&folder), ["AET,1,+1", "ACT,0,+0", "AQT,1,+1"]);

    let second = folder.run_typing(QUIZ, "act cat");
    assert!(second.stdout.starts_with("1 of 1:  ACT"), "{second:?}");
    assert_eq!(cards(&folder), ["AET,1,+1", "ACT,1,+1", "AQT,1,+1"]);
    assert!(folder.output(QUIZ).starts_with("Nothing is due until 2"));
    let names = std::fs::read_dir(folder.path(".")).unwrap();
    assert_eq!(names.count(), ["usual.txt", "typed", "cards"].len());
}

#[test]
fn due_cards_come_before_new_ones_and_other_lines_are_kept() {
    let old = "wordgames cards,1\n#\nAÑO,1,2020-01-01\n# hard\nAQT,3,2020-01-01\nAT,1,2020-01-01";
    let folder = folder().with("cards", old);
    folder.run_typing(QUIZ, "qat");
    let expected = ["AÑO,1,2020-01-01", "# hard", "AQT,4,+8", "AT,1,2020-01-01"];
    assert_eq!(cards(&folder), expected);
}

#[test]
fn two_sittings_at_once_keep_all_their_cards() {
    let folder = Folder::new();
    let start =
        |pattern| start_giving_up(&folder, &format!("{pattern} --top 50 --cards cards"), 50);
    for mut child in ["???", "????"].map(start) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(cards(&folder).len(), 100);
}

#[test]
fn a_file_that_is_not_ours_is_left_alone() {
    for (text, problem) in [
        ("# my notes", "cards:1: found \"# my notes\", expected"),
        ("wordgames leaves,1", "name a new file for --cards"),
        ("wordgames cards,2", "a later release may read it"),
        ("wordgames cards,1\nAET,1,1/30/2027", "expected a date"),
        ("wordgames cards,1\nAET,1", "cards:2: found \"AET,1\""),
    ] {
        let folder = folder().with("cards", text);
        let run = folder.run_typing(QUIZ, "tea");
        assert_eq!((run.status, run.stdout.as_str()), (1, ""));
        assert!(run.stderr.contains(problem), "{run:?}");
        assert_eq!(folder.read("cards"), text);
    }
}

#[test]
fn cards_that_could_not_be_saved_are_refused_before_any_question() {
    for path in ["-", ".", "missing/cards"] {
        let run = folder().run(&format!("scrabble --quiz ??? --cards {path}"));
        assert_eq!((run.status, run.stdout.as_str()), (1, ""), "{path}");
    }
}

#[cfg(unix)]
#[test]
fn a_sitting_that_is_interrupted_has_saved_every_reply() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = folder();
    let mut command = folder.command(QUIZ);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"ate eat tea\ncat\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("3 of 3")));

    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    assert_eq!(cards(&folder), ["AET,1,+1", "ACT,0,+0"]);
}

#[cfg(unix)]
#[test]
fn a_hang_up_during_a_save_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::new().with("own/cards", "");
    let count_files = || std::fs::read_dir(folder.path("own")).unwrap().count();
    let mut child = start_giving_up(&folder, "????? --all --cards own/cards", 10_000);
    while count_files() == 1 {
        assert_eq!(child.try_wait().unwrap(), None);
    }
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::HUP.as_raw()));
    assert_eq!(count_files(), 1);
}

/// Both players miss a bingo. The best for `b` has eight letters, through the D.
const MISSES: &str = ">a: DEJKOSY 8D JOKED +50 50\n>b: AEINRST H8 .E +3 3\n>a: AEGLOST - +0 50\n";

/// The questions of a sitting in which every reply is empty, as far as the replies last.
fn questions_of(run: &common::Run) -> Vec<&str> {
    let lines = run
        .stdout
        .lines()
        .filter(|line| line.contains(" of ") && line.contains(':'));
    let mut questions: Vec<_> = lines.filter_map(|line| line.split("  ").nth(1)).collect();
    questions.sort_unstable();
    questions
}

#[test]
fn a_game_gives_the_bingos_that_were_missed_and_fit_the_pattern() {
    let stamp = "#id wordgames version=2,rules=scrabble,words=built-in,level=3,seed=1";
    let folder = Folder::new()
        .with("game", MISSES)
        .with("contest", format!("{stamp}\n{MISSES}"));
    for (args, expected) in [
        ("??????? --game game", vec!["AEGLOST", "AEINRST"]),
        ("???????? --game game --match ^d", vec!["ADEINRST"]),
        ("??????? --game contest", vec!["AEGLOST"]),
    ] {
        let run = folder.run_typing(&format!("scrabble --quiz {args}"), "\n\n");
        assert_eq!(questions_of(&run), expected, "{run:?}");
    }
    let said = folder.output("scrabble --quiz ??? --game game");
    assert_eq!(said, "No bingo that fits \"???\" was missed in game.\n");
}

#[test]
fn a_folder_gives_each_bingo_once_and_goes_on_past_a_bad_game() {
    let folder = Folder::new()
        .with("games/1.gcg", MISSES)
        .with("games/2.gcg", "#tile-distribution french\n8H KIWI")
        .with("games/3.gcg", MISSES)
        .with("list", "joked\nde\nretains\nstained\ndetrains\nkiwi");
    let run = folder.run_typing("scrabble --quiz * --game games --words list", "\n\n");
    assert_eq!((run.status, questions_of(&run)), (1, vec!["ADEINRST"]));
    assert!(run.stderr.contains("found a game in french"), "{run:?}");
}
