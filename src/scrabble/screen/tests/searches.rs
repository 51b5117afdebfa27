//! The best moves and the judgements, as the searches bring them in.

use super::*;
use crate::scrabble::game::SeenMove;
use crate::scrabble::screen::search::SearchRequest;
use crate::scrabble::strategy::Ranking;
use crate::scrabble::testing::{play, rack};

#[test]
fn the_best_moves_come_by_equity_and_then_by_chance() {
    let mut state = open(EXAMPLE_GAME);
    press(&mut state, "⇟⇟⇟⇟⇟⇟⇟");
    search_once(&mut state);
    press(&mut state, "\t↓");
    let at_once = shown(&state);
    let chosen = state.chosen_move();

    while !state.analysis.is_advice_final() {
        search_once(&mut state);
    }
    assert_eq!(state.chosen_move(), chosen);
    snapshot("best_moves", &format!("{at_once}\n\n{}", shown(&state)));
    press(&mut state, "\n");
    assert_eq!(state.game.turns()[7].mv, chosen.unwrap().mv);
}

#[test]
fn the_list_has_the_played_move_in_view_however_bad_it_is() {
    let mut state = open(">a: DEJKOST 8G OD\n>b: AEINRST -");
    press(&mut state, "\t");
    while !state.analysis.is_advice_final() {
        search_once(&mut state);
        assert_eq!(shown(&state).matches("> 8G  OD ").count(), 1);
    }
    press(&mut state, &"↓".repeat(20));
    assert_eq!(shown(&state).matches("> 8G  OD ").count(), 1);
    press(&mut state, "\n");
    assert!(state.turn == 1 && !state.has_unsaved_changes());
}

#[test]
fn the_list_asks_for_a_rack_that_is_not_known() {
    let mut state = open("8D JOKED");
    assert_eq!(
        said_after(&mut state, "⇲\t"),
        "Which tiles are on the rack, with player2 to move?"
    );
    press(&mut state, "aeinrst\n");
    search_once(&mut state);
    assert!(state.chosen_move().unwrap().mv.is_bingo());
    // Typing goes back to the prompt.
    assert!(said_after(&mut state, "h8 dr").starts_with("Not in the list: DR."));
}

#[test]
fn an_endgame_is_not_searched_with_part_of_a_rack() {
    let mut state = open(EXAMPLE_GAME);
    let said = said_after(&mut state, "⇲⇞⇞^rych\n");
    assert_eq!(said, "Which tiles are on the rack, with north to move?");
}

#[test]
fn a_result_for_an_earlier_position_is_dropped() {
    let mut state = open(EXAMPLE_GAME);
    let search = state.wanted_search().unwrap();
    let finding = searcher(&state).run(&search, &Arc::default());
    press(&mut state, "⇟");
    state.receive(&search, finding);
    assert!(state.analysis.advice().moves.is_empty());
}

#[test]
fn the_judgements_fill_in_and_lead_to_the_worst_turns() {
    let mut state = open(EXAMPLE_GAME);
    assert!(said_after(&mut state, "^f").starts_with("No turn has been found"));
    // These are the list, each turn by equity, and the first chances.
    for _ in 0..1 + 22 + 5 {
        search_once(&mut state);
    }
    press(&mut state, "^f");
    let early = shown(&state);
    assert_eq!(state.turn + 1, 18);
    press(&mut state, "^f");
    assert_eq!(state.turn + 1, 8);
    press(&mut state, "⇟⇞^f");
    assert_eq!(state.turn + 1, 18);

    search_to_the_end(&mut state);
    state.ranking = Ranking::Win;
    press(&mut state, "⇱⇟⇟⇟⇟⇟⇟⇟");
    let by_chance = shown_on(&state, 120, 30);
    snapshot("judgements", &format!("{early}\n\n{by_chance}"));
}

#[test]
fn the_list_opens_at_the_best_move_of_the_verdict() {
    let mut state = open(EXAMPLE_GAME);
    press(&mut state, "⇟⇟⇟⇟⇟⇟⇟");
    search_once(&mut state);
    search_once(&mut state);
    let best = state.judgement(state.turn).unwrap().best;
    press(&mut state, "\t");
    search_to_the_end(&mut state);
    assert_ne!(state.listed_moves()[0], best);
    assert_eq!(state.chosen_move(), Some(best));
}

#[test]
fn disclosed_tiles_reach_the_search_and_stay_known_until_they_are_played() {
    let mut state = holding("aeilnru");
    state.disclose(rack("QSS"));
    let Some(SearchRequest::BestMoves { setup, .. }) = state.wanted_search() else {
        panic!("the best moves are not searched");
    };
    assert_eq!(setup.shown, rack("QSS"));
    assert!(!state.game.is_set_up());

    for (text, shown) in [("8G LINE", ""), ("8G LINES", "QS")] {
        let mv = play(&state.position(), text);
        state.game.play(SeenMove::Whole(mv), None).unwrap();
        state.turn += 1;
        assert_eq!(state.position().setup().shown, rack(shown));
    }
}
