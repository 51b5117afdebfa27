//! Tests the reading of records, and that the moves which we print can be read again.

use std::cell::Cell;

use itertools::Itertools;
use proptest::collection::vec;

use super::*;
use crate::output::warnings_of;
use crate::scrabble::game::{Move, Replay};
use crate::scrabble::notation::rule_file;
use crate::scrabble::report::move_notation::MoveNotation;
use crate::scrabble::testing::{english, rack, word_list};
use crate::scrabble::tiles::Rules;
use crate::scrabble::words::Lexicon;
use crate::testing::for_all;

fn read(text: &str) -> GameFile {
    GameFile::read(Input::of(text)).unwrap()
}

fn events(text: &str) -> Result<Vec<Event>> {
    let events = GameFile::read(Input::of(text))?.events(&english().alphabet)?;
    Ok(events.into_iter().map(|(_, event)| event).collect())
}

fn seats(text: &str) -> Vec<Seat> {
    let events = events(text).unwrap();
    events.iter().map(|event| event.seat).collect()
}

#[test]
fn a_note_may_run_on_and_a_rack_may_be_missing() {
    let record = "\
#player1 a A
#player2 b B
#note 8D is
better
>c: said so
>b: UNKNOWN -4 +0 0
>a: -- +-24 -9
>b: Q (Q) -10 5 x";
    let event = |seat, tiles, action, score, total| Event {
        seat,
        rack: rack(tiles),
        action,
        score: Some(score),
        total: Some(total),
    };
    let expected = [
        event(Seat::Second, "", Action::HiddenExchange(4), 0, 0),
        event(Seat::First, "", Action::Withdrawal, -24, -9),
        event(Seat::Second, "Q", Action::Adjustment("(Q)".into()), -10, 5),
    ];
    assert_eq!(events(record).unwrap(), expected);
}

#[test]
fn a_first_word_in_small_letters_is_blanks_if_the_rack_has_them() {
    let blanks_played = |record| {
        let mut action = events(record).unwrap().remove(0).action;
        action.tiles_mut().filter(|tile| tile.is_blank).count()
    };
    assert_eq!(blanks_played(">a: ??QUVVW 8G at +0 0"), 2);
    assert_eq!(blanks_played(">a: ?ATUVVW 8G at +4 4"), 0);
}

#[test]
fn a_stamp_reads_back_and_a_later_version_is_refused() {
    let list = Name::of(Path::new("lists/my list,1.txt"));
    let stamp = Stamp::new(&english(), Some(&list));
    assert_eq!(
        (stamp.rules, &*stamp.words),
        (Some("scrabble"), "my-list-1.txt")
    );
    assert_eq!(read(&format!("#id {stamp}")).stamp(), Some(&stamp));
    assert_eq!(read("#id wordgames 7").stamp(), None);

    for (fields, problem) in [
        ("3,colour=red", "newer wordgames"),
        ("2,rules=own,words=a,stand-ins=A", "an event and its tiles"),
        ("1,words=a", "no rules="),
        ("1,rules=own,words=a,level=6,seed=1", "1 to 5"),
        ("1,rules=own,words=a,level=1", "no seed="),
        ("1,rules=chess,words=a", "a rule set"),
    ] {
        let error = events(&format!("#id wordgames version={fields}")).unwrap_err();
        assert!(format!("{error:#}").contains(problem), "{error:#}");
    }
}

/// The record of a game with no moves.
fn written(header: &Header, rules: &Rules) -> String {
    let lexicon = Lexicon::new(word_list(&["ab"]));
    write(header, &Transcript::new(Replay::new(rules, &lexicon, 7)))
}

#[test]
fn a_nickname_is_written_without_what_would_end_it() {
    let header = Header::new(["a:b", "c d"], Stamp::new(&english(), None));
    let record = written(&header, &english());
    assert_eq!(read(&record).players().0, ["a_b", "c_d"]);
}

#[test]
fn the_list_and_the_built_in_tiles_of_another_language_are_named_once() {
    let french = rule_file::built_in("french").unwrap();
    let list = Name::of(Path::new("lexica/FRA24.kwg"));
    let mut header = Header::new(DEFAULT_NICKNAMES, Stamp::new(&french, Some(&list)));
    let record = written(&header, &french);
    assert!(
        record.ends_with("\n#lexicon FRA24\n#tile-distribution french\n"),
        "{record}"
    );
    let read_back = read(&record).header(header.stamp.clone());
    assert_eq!(written(&read_back, &french), record);

    // Rules from a file may have other tiles than the usual ones of their language.
    header.stamp.rules = None;
    assert!(!written(&header, &french).contains("#tile-distribution"));
}

#[test]
fn an_english_list_is_named_only_if_other_programs_may_have_it() {
    for (file, expected) in [
        (Some("CSW21.txt"), Some("CSW21")),
        (Some("ours.kwg"), Some("ours")),
        (Some("club.txt"), None),
        (None, None),
    ] {
        let list = file.map(|file| Name::of(Path::new(file)));
        let stamp = Stamp::new(&english(), list.as_ref());
        assert_eq!(stamp.lexicon("english"), expected);
    }
}

/// Reads `record`, and writes it again.
fn saved_again(record: &str) -> String {
    let rules = english();
    let lexicon = Lexicon::new(word_list(&["ab"]));
    let file = read(record);
    let (game, warnings) = warnings_of(|| file.transcript(Replay::new(&rules, &lexicon, 7)));
    assert!(warnings.is_empty(), "{warnings:?}");
    write(&file.header(Stamp::new(&rules, None)), &game.unwrap())
}

/// A stored format: this file must open, and mean the same, in every release.
#[test]
fn version_2_is_read_whole_without_its_stand_ins() {
    let saved = include_str!("../../../../tests/data/game-version-2.gcg");
    let as_followed = "\
#id org.example 7
>player1: 8D JOKED +50 50
>player2: AEILRST 9G TAIL +12 12
>player1: -3 +0 50
>player2: ?ENRSUW -UW +0 12
>player1: - +0 50
>player2: ?AENRSV H8 ..N +4 16
#rack1 QZ
#rack2 ?AERSV";
    assert_eq!(saved_again(as_followed), saved);
    assert_eq!(saved_again(saved), saved);
    assert_eq!(
        events(saved).unwrap()[1..],
        events(as_followed).unwrap()[1..]
    );

    // After a move that was added by hand, the stamp's rack is not the waiting player's.
    let longer = saved_again(&format!("{saved}>player1: QZ -Z"));
    assert!(longer.contains(",waiting=7:Q,") && longer.ends_with("#rack2 ?AERSV\n"));
}

#[test]
fn each_event_is_written_as_other_programs_need_it() {
    for (record, expected) in [
        (">a: -\n>b: AAAAAAA -", ">a: A - +0 0"),
        (">a: -3\n>b: AAAAAAA -", ">a: AAB -AAB +0 0"),
        (">a: XZ -1", ">a: XZ -X +0 0"),
        (">a: 8H AB\n>a: --", ">a: AB -- -8 0"),
        (">a: -\n>a: FW?LI (FW?LI) -10", ">a: ?FILW (?FILW) -10 -10"),
        (">a: -\n>a: (QA) -11", ">a: AQ (AQ) -11 -11"),
        (">a: -\n>a: ? (?) +0", ">a: ? (?) -0 0"),
        (">a: -\n>a: EIMT (time) -10", ">a: EIMT (time) -10 -10"),
    ] {
        let saved = saved_again(record);
        assert!(saved.lines().contains(&expected), "{saved}");
        assert_eq!(saved_again(&saved), saved);
    }
}

#[test]
fn a_late_play_from_an_unknown_rack_does_not_seem_to_go_out() {
    let game = include_str!("../../../../data/examples/game.gcg");
    let saved = saved_again(&game.replace("CHIINRY L12", "L12"));
    assert!(saved.contains(">north: CHIY L12 Y.CH "), "{saved}");
    assert!(saved.contains(",stand-ins=21:I\n"), "{saved}");
    assert_eq!(events(&saved).unwrap()[20].rack, rack("CHY"));
}

#[test]
fn a_note_goes_on_until_a_known_pragma_or_a_real_event() {
    let record = |line| format!("#player1 a\n#player2 b\n>a: -\n#note x\n{line}\nmore\n>b: -");
    for (line, warnings) in [
        ("#1 was WINDY", 0),
        (">50% win: 8D WINDY", 0),
        (">a: I should have seen it", 0),
        (">a: 9Z WINDY", 1),
        (">c: 8D WINDY +32 32", 1),
    ] {
        assert_eq!(seats(&record(line)), Seat::BOTH, "{line}");
        assert_eq!(read(&record(line)).warnings().len(), warnings, "{line}");
    }
    // Once the note has ended, the line `more` is an error.
    for line in ["#rack1 ABC", ">a: 9Z WINDY +32 32", ">a 8D WINDY"] {
        assert!(events(&record(line)).is_err(), "{line}");
    }
}

#[test]
fn two_players_with_one_nickname_take_turns() {
    let moves = [
        ("8G CAT +10 10", Seat::First),
        ("8G ...S +6 6", Seat::Second),
        ("-- -6 0", Seat::Second),
        ("- +0 10", Seat::First),
        ("(challenge) +5 15", Seat::First),
        ("(time) -10 -10", Seat::Second),
    ];
    let lines = moves.map(|(text, _)| format!(">N: {text}\n"));
    let record = format!("#player1 N\n#player2 N\n{}", lines.concat());
    assert_eq!(seats(&record), moves.map(|(_, seat)| seat));
    assert_eq!(read(&record).players().0, ["N", "N#2"]);
}

#[derive(Debug, PartialEq)]
struct ReplayedMove {
    mv: Move,
    is_withdrawn: bool,
}

/// The moves of a record, or `None` if it is refused.
fn replay(text: &str) -> Option<Vec<ReplayedMove>> {
    let rules = english();
    let lexicon = Lexicon::new(word_list(&["ab"]));
    let mut replay = Replay::new(&rules, &lexicon, 7);
    for event in events(text).ok()? {
        replay.apply(&event).ok()?;
    }
    let moves = replay.turns.iter().map(|turn| ReplayedMove {
        mv: turn.mv,
        is_withdrawn: turn.is_withdrawn,
    });
    Some(moves.collect())
}

fn print(moves: &[ReplayedMove]) -> String {
    let mut lines = moves.iter().map(|replayed| {
        let MoveNotation { square, word } = MoveNotation::new(replayed.mv, &english().alphabet);
        let withdrawal = if replayed.is_withdrawn { "\n--" } else { "" };
        format!("{square} {word}{withdrawal}")
    });
    lines.join("\n")
}

#[test]
fn any_record_is_replayed_or_refused_without_a_panic() {
    let player = r"(>[ab]: ([AB?]{1,9} )?)?";
    let action = r"((8[GHI]|[HI][78]|15O) [ABa.(é]{1,9}|8H AB|H8 .B|-[AB9]{0,2}|--|\(x\))";
    let figures = r"( \+?[0-9]{1,9}){0,2}";
    let record = format!("({player}{action}{figures}\n){{1,4}}");

    let replayed = Cell::new(0);
    for_all(1000, record.as_str(), |text| {
        replayed.set(replayed.get() + usize::from(replay(&text).is_some()));
    });
    // Both outcomes must be common, or the cases would reach little of the reader.
    assert!((20..980).contains(&replayed.get()), "{replayed:?}");
}

#[test]
fn the_moves_of_a_record_read_back_as_they_are_printed() {
    // Each of these plays fits whichever of the others were made, and forms a word with a capital.
    let first = r"8G (ABA|AbA|aBA)";
    let later = [
        r"(G8 (\.|\(A\)|A)[AB]{1,3}b?)?",
        r"(I5 [AB]{3}(\.|\(A\))?(\n--)?)?",
        r"(8J [Ab]{1,3}( \+?[0-9]{1,3}){0,2})?",
    ];
    let scoreless = vec(r"-[AB?]{0,2}|pass|-[1-7]", 0..3);
    for_all(
        200,
        (first, later, scoreless),
        |(first, later, scoreless)| {
            let text = [vec![first], scoreless, later.into()].concat().join("\n");
            let moves = replay(&text).expect("every such record is legal");
            assert_eq!(replay(&print(&moves)), Some(moves));
        },
    );
}
