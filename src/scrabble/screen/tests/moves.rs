//! Typing a move: what is understood, what is refused, and how it is shown.

use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::*;
use crate::scrabble::game::Square;
use crate::scrabble::notation::rule_file;
use crate::scrabble::screen::draw::BoardArea;

#[test]
fn a_blank_is_used_where_it_is_needed_or_asked_for() {
    for (rack, typed, expected) in [
        ("ACT?XYZ", "8H CAT", "8H CAT scores 10. Keeps: XYZ?"),
        ("ACT?XYZ", "8h cat", "8H CAT scores 10. Keeps: XYZ?"),
        ("ACT?XYZ", "8h Cat", "8H CAT scores 10. Keeps: XYZ?"),
        ("ACT?XYZ", "8H CaT", "8H CaT scores 8. Keeps: AXYZ"),
        ("ACT?XYZ", "8H At", "8H At scores 2. Keeps: CTXYZ"),
        ("ACT?XYZ", "8H CATS", "8H CATs scores 10. Keeps: XYZ"),
        ("??UUVVW", "8H at", "8H at scores 0. Keeps: UUVVW"),
        // The real K goes on the double letter, whichever end of the word that is.
        ("K?NACUU", "8D knack", "8D KNACk scores 30. Keeps: UU"),
        ("K?NACUU", "8H knack", "8H kNACK scores 30. Keeps: UU"),
    ] {
        assert_eq!(said_after(&mut holding(rack), typed), expected, "{typed}");
    }
}

#[test]
fn a_move_that_cannot_be_made_says_why_and_is_not_played() {
    let mut transcript = String::new();
    for typed in [
        "8",
        "8D",
        "16A AT",
        "1A AT",
        "8N CATS",
        "H7 ASS",
        "8G CAT",
        "H9 .T",
        "8G SAT",
        "8G CATZ",
        "8G CATs",
        "8G CAT?",
        "8G CAT!",
        "9A RETINAST",
        "9G AT",
        "-Z",
        "-3",
        "--",
    ] {
        let mut state = open("8G CAT");
        press(&mut state, "⇲^raeinrst\n⎋");
        let said = said_after(&mut state, &format!("{typed}\n"));
        assert_eq!((state.game.turns().len(), &*state.typed), (1, typed));
        transcript += &format!("{typed:12}{said}\n");
    }
    snapshot("refusals", &transcript);
}

#[test]
fn an_unknown_rack_may_hold_any_tile_that_is_left() {
    let mut state = open("8G QUIZ");
    let said = said_after(&mut state, "⇲J8 ZZZ");
    assert_eq!(said, "J8 Zzz scores 10.");
    assert_eq!(said_after(&mut state, "^u-3"), "Exchange 3 tiles.");
    assert_eq!(said_after(&mut state, "^u-8"), "The rack has only 7 tiles.");
    let said = said_after(&mut state, "^u-Q");
    assert_eq!(said, "The tiles that are left do not include all of Q.");
}

#[test]
fn a_star_lets_a_phony_stand() {
    let mut state = open("");
    press(&mut state, "8G ZZT\n");
    assert_eq!(state.game.turns().len(), 0);
    let said = said_after(&mut state, "*\n⇞");
    assert!(
        said.contains("8G zZT* for 22 (* not in the list)"),
        "{said}"
    );
}

#[test]
fn an_exchange_needs_a_full_enough_bag() {
    let said = said_after(&mut open(EXAMPLE_GAME), "⇲⇞⇞-C");
    assert_eq!(said, "That exchange needs 7 tiles in the bag, which has 0.");
}

#[test]
fn the_cursor_gives_a_word_its_square() {
    let mut state = holding("ACT");
    let mut start_after = |keys| {
        press(&mut state, keys);
        state.attempt().unwrap().start.unwrap().to_string()
    };
    assert_eq!(start_after("cat"), "8H");
    assert_eq!(start_after("←"), "8G");
    assert_eq!(start_after("↑"), "G7");
    assert_eq!(start_after(" "), "7G");
    assert_eq!(start_after("↑↑↑↑↑↑↑↑"), "G1");
    assert_eq!(start_after("^uh8 cat"), "H8");
}

#[test]
fn a_move_may_be_typed_in_everyday_words() {
    for (typed, expected) in [
        ("d8 wiper across", "8D WIPER scores 28. Keeps: AI"),
        ("wiper down", "H8 WIPER scores 22. Keeps: AI"),
        ("wiper across", "8H WIPER scores 22. Keeps: AI"),
        ("swap ii", "Exchange II. Keeps: AEPRW"),
        ("exchange a w", "Exchange AW. Keeps: EIIPR"),
        ("play wiper across from d8", "8D WIPER scores 28. Keeps: AI"),
        (
            "I'm stuck?",
            "That is no move. Press Esc, and type one word, or hint, undo, help or quit.",
        ),
        ("swap", "Name the tiles to exchange, as in: swap UV"),
    ] {
        assert_eq!(said_after(&mut holding("AEIIPRW"), typed), expected);
    }
}

#[test]
fn a_click_chooses_a_square_and_another_turns_the_cursor() {
    for (width, height, column, row) in [(80, 24, 12, 8), (95, 39, 18, 16)] {
        let board = BoardArea::on_screen(Rect::new(0, 0, width, height));
        let click_at = |column, row| {
            let click = MouseEvent {
                kind: MouseEventKind::Down(MouseButton::Left),
                column,
                row,
                modifiers: KeyModifiers::NONE,
            };
            keys::command(&Event::Mouse(click), |x, y| board?.square_at(x, y))
        };
        assert_eq!(click_at(1, 1), None);
        let mut state = open("");
        for expected in ["8D", "D8", "8D"] {
            state.update(click_at(column, row).unwrap());
            assert_eq!(state.cursor.to_string(), expected);
        }
    }
}

#[test]
fn shuffling_changes_only_the_order() {
    let mut state = holding("ABCDEFG");
    let sorted = state.rack_in_order();
    press(&mut state, "^x");
    assert_ne!(state.rack_in_order(), sorted);
    assert!(state.rack_in_order().into_iter().sorted().eq(sorted));
}

#[test]
fn a_digraph_is_typed_as_it_is_spelt() {
    let rules = rule_file::built_in("spanish").unwrap();
    let words = ["chorro"].map(|word| rules.alphabet.word(word, 15).unwrap());
    let lexicon = Lexicon::new(words.into_iter().collect());
    let game = Transcript::new(Replay::new(&rules, &lexicon, STANDARD_RACK_SIZE));
    let mut state = State::new(open("").header, game, 0);
    let said = said_after(&mut state, "^r[ch]oo[rr]añ?\n⎋8G chorro");
    assert_eq!(said, "8G [CH]O[RR]O scores 30. Keeps: AÑ?");
    snapshot("digraphs", &shown(&state));
}

#[test]
fn a_move_is_shown_while_it_is_typed() {
    let mut state = open("8D JOKED");
    press(&mut state, "⇲^raeinrs?\n⎋h8 drainers");
    let accepted = shown(&state);
    press(&mut state, "^u1a rain");
    snapshot("typing", &format!("{accepted}\n\n{}", shown(&state)));
}

#[test]
fn colours_tell_the_tiles_apart_and_suit_any_background() {
    let mut state = open("8D JOKED\nD8 JAM");
    press(&mut state, "⇲H8 DO");
    let buffer = draw_on(&state, 80, 24, Theme::new(true));
    let cell = |Square { row, column }| &buffer[(4 + 3 * column as u16, 1 + row as u16)];
    let is_set = |square| cell(square).fg != Color::Reset && cell(square).bg != Color::Reset;
    assert!(Square::all().all(is_set));

    // These hold a settled tile, one of the last move, one that is being typed, and each premium.
    let squares = [
        (7, 4),
        (8, 3),
        (8, 7),
        (0, 0),
        (1, 1),
        (1, 5),
        (0, 3),
        (0, 1),
    ];
    let faces = squares.map(|(row, column)| cell(Square { row, column }).bg);
    assert!(faces.iter().all_unique());

    let plain = draw_on(&state, 80, 24, Theme::new(false));
    let is_plain = |cell: &ratatui::buffer::Cell| [cell.fg, cell.bg] == [Color::Reset; 2];
    assert!(plain.content.iter().all(is_plain));
}
