//! A word that is typed without a square, and does not fit at the cursor.

use super::*;
use crate::scrabble::game::{Direction, Move};
use crate::scrabble::strategy::{MoveFilter, by_score};
use crate::scrabble::testing::{rack, word};

fn after_wiper(rack: &str) -> State<'static> {
    let mut state = open("8D WIPER");
    press(&mut state, &format!("⇲^r{rack}\n⎋"));
    state
}

#[test]
fn its_places_are_listed_and_enter_plays_the_chosen_one() {
    let mut state = after_wiper("AAIMNNW");
    let said = said_after(&mut state, "main");
    assert!(said.starts_with("The word fits in "), "{said}");
    press(&mut state, "\n↓");
    snapshot("places", &shown(&state));

    let chosen = state.listed_moves()[1].mv;
    press(&mut state, "\n");
    assert_eq!(state.game.turns()[1].mv, chosen);
}

#[test]
fn the_places_are_the_plays_that_the_generator_finds() {
    for (rack, typed) in [
        ("AAIMNNW", "man"),
        ("AEINRST", "tie"),
        ("DEIOPSX", "wipers"),
    ] {
        let mut state = after_wiper(rack);
        let is_typed = |found| found == word(typed);
        let filter = MoveFilter {
            word: Some(&is_typed),
            ..MoveFilter::ALL
        };
        let expected = by_score(&state.position(), filter);
        press(&mut state, &format!("{typed}\n"));
        assert_eq!(state.listed_moves(), expected, "{typed}");
    }
}

#[test]
fn a_direction_leaves_out_the_other_places() {
    let mut state = after_wiper("AAIMNNW");
    press(&mut state, "main down\n");
    let plays = state
        .listed_moves()
        .into_iter()
        .flat_map(|it| Move::play(it.mv));
    let directions = plays.map(|play| play.start.lane.direction()).dedup();
    assert_eq!(directions.collect_vec(), [Direction::Down]);
}

#[test]
fn a_word_with_no_place_says_why() {
    let mut transcript = String::new();
    for typed in [
        "m",
        "mwa",
        "quiz",
        "wan across",
        "naan down",
        "..",
        "qzq*",
        "←man",
        "←←←←←←mwa",
    ] {
        let mut state = after_wiper("AAIMNNW");
        transcript += &format!("{typed}\n{}\n\n", said_after(&mut state, typed));
    }
    snapshot("no_place", &transcript);
}

#[test]
fn the_other_players_word_is_placed_without_their_rack() {
    let mut state = open("8D WIPER");
    press(&mut state, "⇲quiz\n\n");
    assert_eq!(state.game.turns()[1].mv.tiles_used(), rack("QUZ"));
}

#[test]
fn a_few_more_points_are_not_worth_a_blank() {
    let mut state = after_wiper("AMSUVV?");
    press(&mut state, "maps\n");
    let moves = state
        .listed_moves()
        .into_iter()
        .map(|it| it.mv)
        .collect_vec();
    assert_eq!(moves[0].tiles_used(), rack("AMS"));
    assert!(moves.iter().any(|mv| mv.score() > moves[0].score()));
}

#[test]
fn a_word_that_needs_a_tile_of_the_board_says_what_is_in_its_way() {
    let mut state = open("8D WIPER\nG8 (E)VE");
    let said = said_after(&mut state, "⇲^raintuuu\n⎋paint");
    assert_eq!(
        said,
        "PAINT fits nowhere. From F8 it would also make AV, IE."
    );
}
