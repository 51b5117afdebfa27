//! Tests what `scrabble` shows on a terminal, where it lays out its answers to fit the screen.

#![cfg(unix)]

mod common;

use common::{Folder, boards, project_file, snapshot};

const BY_SCORE: &str = "scrabble --board board --rack aeglmrt --top 4";
const BY_EQUITY: &str = "scrabble --board board --rack aeglmrt --top 4 --rank equity";

/// The lines that a run shows on a terminal of so many columns.
fn screen(args: &str, columns: u16) -> Vec<String> {
    let run = boards().on_terminal(args, columns);
    assert_eq!(run.status, 0, "{run:?}");
    run.stdout.lines().map(String::from).collect()
}

fn width(lines: &[String]) -> usize {
    lines.iter().map(|line| line.chars().count()).max().unwrap()
}

#[test]
fn a_short_list_of_moves_goes_beside_the_board() {
    let screens = [screen(BY_SCORE, 80), screen(BY_EQUITY, 80)];
    let shown = screens.map(|lines| lines.join("\n")).join("\n\n");
    snapshot("scrabble_terminal", &shown);
}

#[test]
fn the_usual_ten_moves_fit_a_screen_of_80_by_24() {
    let lines = screen("scrabble --board board --rack aeglmr? --rank equity", 80);
    assert!(lines[0].ends_with("leave"), "{lines:#?}");
    assert!(lines.len() < 24 && width(&lines) <= 80, "{lines:#?}");
}

#[test]
fn the_moves_go_above_the_board_once_the_terminal_is_a_column_too_narrow() {
    let side_by_side = screen(BY_EQUITY, 200);
    let needed = width(&side_by_side) as u16;
    assert_eq!(screen(BY_EQUITY, needed), side_by_side);

    let piped = boards().output(BY_EQUITY);
    let (board, moves) = piped.trim_end().split_once("\n\n").unwrap();
    let too_narrow = screen(BY_EQUITY, needed - 1).join("\n");
    assert_eq!(too_narrow, format!("{moves}\n\n{board}"));
}

#[test]
fn more_moves_than_the_board_has_rows_follow_it_as_in_a_file() {
    let with_top = |count| format!("scrabble --board board --rack aeglmrt --top {count}");
    let piped = |count| boards().output(&with_top(count));
    assert_eq!(screen(&with_top(16), 200).join("\n") + "\n", piped(16));
    assert_ne!(screen(&with_top(15), 200).join("\n") + "\n", piped(15));
}

#[test]
fn a_board_with_moves_beside_it_can_be_pasted_back() {
    let next_turn = |drawing: String| {
        let folder = boards().with("in", drawing);
        folder.output("scrabble --board in --rack s")
    };
    let from_terminal = boards().on_colour_terminal(BY_EQUITY, 80).stdout;
    assert_eq!(
        next_turn(from_terminal),
        next_turn(boards().output(BY_EQUITY))
    );
}

#[test]
fn colour_changes_nothing_but_the_colours() {
    let folder = boards().with("game", project_file("data/examples/game.gcg"));
    let review = "scrabble --game game --seconds 0";
    for args in [BY_EQUITY, review, "scrabble --lookup c?t"] {
        let plain = folder.on_terminal(args, 80).stdout;
        let coloured = folder.on_colour_terminal(args, 80).stdout;
        assert_ne!(coloured, plain, "{args}");
        assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
    }
}

#[test]
fn the_plain_command_is_the_same_on_a_terminal() {
    let folder = Folder::new().with("racks", "cafe\nvvv\n");
    let shown = folder.on_colour_terminal("scrabble racks", 80).stdout;
    assert_eq!(shown, " 9 cafe: cafe face\n 0 vvv: No words found.\n");
}

#[test]
fn a_review_ends_with_its_table_and_names_its_list() {
    let moves = "#player1 a A\n>a: DEJKOST 8D JOKED +50 50\n>b: AEINRST H8 .E +3 3\n";
    let folder = Folder::new()
        .with("game", moves)
        .with("club.txt", "de\njoked\ndetrains");
    let shown = folder.on_terminal("scrabble --game game --words club.txt", 80);
    snapshot("scrabble_review_terminal", &shown.stdout);
    let shown = folder.on_terminal("scrabble --game game", 80);
    assert!(shown.stdout.contains("the built-in list."), "{shown:?}");
}

#[test]
fn a_turn_shows_its_unseen_tiles_by_letter_and_fits_the_screen() {
    let game = project_file("data/examples/game.gcg").replace("+26 26", "+26 26\n#note \x1b[1mOh");
    let folder = Folder::new().with("game", game);
    let shown = folder.on_terminal("scrabble --game game --turn 2 --rank equity", 80);
    assert!(shown.stdout.lines().count() <= 24, "{shown:?}");
    snapshot("scrabble_turn_terminal", &shown.stdout);
}
