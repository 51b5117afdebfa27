//! Games against the program.

use proptest::prelude::*;

use super::*;
use crate::scrabble::game::{Move, Seat};
use crate::scrabble::notation::stamp::Opponent;
use crate::scrabble::screen::search::Finding;
use crate::scrabble::screen::state::OwnFile;
use crate::scrabble::strategy::Level;
use crate::scrabble::testing::lexicon_at;
use crate::testing::for_all;

const PLAYERS: &str = "#player1 You\n#player2 Level1\n";

/// Starts or resumes the game that has this `record`.
pub fn contest(record: &str, level: Level, seed: u64) -> State<'static> {
    let mut state = open_under(english_rules(), lexicon_at(level), record);
    state.keep_in(OwnFile::new("g.gcg".into(), record.into()));
    state.start_contest(Opponent { level, seed });
    state
}

/// The text that the state asks to have saved, if it asks.
pub fn saved(state: &mut State) -> Option<String> {
    let mut text = None;
    state.save_if_requested(|request| {
        text = Some(request.text.clone());
        Ok("g.gcg".into())
    });
    text
}

/// Plays the best move by equity, and lets the program reply.
pub fn take_turn(state: &mut State) {
    search_to_the_end(state);
    press(state, "\t\n");
    search_to_the_end(state);
}

#[test]
fn a_whole_game_is_played_saved_and_reviewed() {
    let mut state = contest(PLAYERS, Level::One, 1);
    let mut screens = vec![shown(&state)];
    assert!(saved(&mut state).unwrap().contains(",waiting=0:"));
    take_turn(&mut state);
    screens.push(shown(&state));
    while !state.game.is_over() {
        take_turn(&mut state);
    }
    screens.push(shown(&state));
    snapshot("contest", &screens.join("\n\n"));
    let record = saved(&mut state).unwrap();
    snapshot("contest_record", &record);

    assert!(said_after(&mut state, "^z").starts_with("A finished game stays"));
    press(&mut state, "\n");
    for _ in 0..=state.game.turns().len() {
        search_once(&mut state);
    }
    assert!(said_after(&mut state, "").contains("That was the best move."));
    // The program's mistakes are of no interest, and trying a move does not touch the file.
    assert!(state.judgement(0).is_some() && state.judgement(1).is_none());
    assert!(state.worst_turns().iter().all(|turn| turn % 2 == 0));
    press(&mut state, "pass\n");
    assert_eq!(saved(&mut state), None);

    assert_eq!(saved(&mut contest(&record, Level::One, 1)), None);
}

#[test]
fn the_seed_fixes_the_game_even_across_a_pause_or_a_move_taken_back() {
    for_all(3, any::<u64>(), |seed| {
        let mut straight = contest(PLAYERS, Level::Two, seed);
        let mut paused = contest(PLAYERS, Level::Two, seed);
        for _ in 0..3 {
            take_turn(&mut straight);
            press(&mut paused, "pass\n");
            search_to_the_end(&mut paused);
            press(&mut paused, "^z");
            take_turn(&mut paused);
            paused = contest(&saved(&mut paused).unwrap(), Level::Two, seed);
        }
        assert_eq!(paused.text_to_save(), straight.text_to_save());
        let other = contest(PLAYERS, Level::Two, seed ^ 1);
        assert_ne!(other.rack(), straight.game.rack(0, Seat::First));
    });
}

#[test]
fn the_user_may_type_ahead_or_take_back_while_the_program_thinks() {
    let mut state = contest(PLAYERS, Level::One, 1);
    let before = state.text_to_save();
    press(&mut state, "pass\n");
    assert!(saved(&mut state).unwrap().contains(" - +0 0\n"));
    assert_eq!(said_after(&mut state, "pass\n"), "Level1 is thinking…");
    search_to_the_end(&mut state);
    saved(&mut state);
    assert_eq!((state.game.turns().len(), &*state.typed), (2, "pass"));

    press(&mut state, "\n^z^z");
    assert_eq!(saved(&mut state), Some(before));
}

#[test]
fn nothing_shows_what_the_program_holds() {
    let screens = ["QUUVVWW", "IIIIIII"].map(|tiles| {
        let record = format!("{PLAYERS}>You: AEINRST - +0 0\n#rack1 AEINRST\n#rack2 {tiles}");
        let mut state = contest(&record, Level::Four, 1);
        let while_thinking = shown_on(&state, 140, 40);
        let exchange = Move::Exchange(state.game.rack(1, Seat::Second));
        let search = state.wanted_search().unwrap();
        state.receive(&search, Finding::Reply(exchange));
        search_to_the_end(&mut state);
        press(&mut state, "⇞⇱^f^r^e");
        while_thinking + &shown_on(&state, 140, 40)
    });
    assert_eq!(screens[0], screens[1]);
    assert!(screens[0].contains("Level1 exchanged 7 tiles."));
}

#[test]
fn a_phony_is_refused_even_with_a_star() {
    let mut state = contest(&format!("{PLAYERS}#rack1 AEINRST"), Level::One, 1);
    assert_eq!(
        said_after(&mut state, "8H NRST*\n"),
        "Not in the list: NRST."
    );
}

#[test]
fn scoreless_turns_end_the_game_and_both_lose_their_tiles() {
    let passes = ">You: - +0 0\n>Level1: - +0 0\n".repeat(2);
    let record = format!("{PLAYERS}>Level1: - +0 0\n{passes}#rack1 AEINRST\n#rack2 QZAEIOU");
    let mut state = contest(&record, Level::One, 1);
    press(&mut state, "pass\n");
    let ending = ">You: AEINRST (AEINRST) -7 -7\n>Level1: AEIOQUZ (AEIOQUZ) -25 -25\n";
    assert!(saved(&mut state).unwrap().ends_with(ending));
}

#[test]
fn an_opening_of_two_blanks_reads_back() {
    let mut state = contest(&format!("{PLAYERS}#rack1 ??UUVVW"), Level::One, 1);
    press(&mut state, "8H at\n");
    let record = saved(&mut state).unwrap();
    assert_eq!(contest(&record, Level::One, 1).text_to_save(), record);
}

#[test]
fn a_failed_save_is_reported_and_leaving_then_asks() {
    let mut state = contest(PLAYERS, Level::One, 1);
    state.save_if_requested(|_| anyhow::bail!("the disk is full"));
    assert!(said_after(&mut state, "").starts_with("Not saved: the disk is full"));
    assert!(said_after(&mut state, "^c").starts_with("There are changes."));
}
