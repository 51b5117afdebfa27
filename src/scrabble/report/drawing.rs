//! Draws the board in text, with a play marked on it.
//!
//! Colour only repeats what the characters say. So a drawing is just as clear in a file, and
//! `notation::drawing` can read it back.

use anstyle::{AnsiColor, Style};

use crate::output::Terminal;
use crate::scrabble::game::{Board, Play, Position, Square};
use crate::scrabble::tiles::{Alphabet, BOARD_SIZE, Premium, Rules, Tile, Word};

const NEW_TILE: Style = AnsiColor::BrightYellow.on_default().bold().invert();
const OLD_TILE: Style = Style::new().bold();
const PLAIN_SQUARE: Style = Style::new().dimmed();

/// What a row's number and its space take, on each side of the board.
const MARGIN_WIDTH: usize = 3;

/// The lines that explain a drawing. `marked` says whose play is on it.
pub fn legend(marked: &str) -> [String; 2] {
    [
        format!("    ' double letter   - double word   [A] {marked}"),
        "    \" triple letter   = triple word    a  blank".into(),
    ]
}

/// Returns a line with the columns' letters, and a line for each row, with `play` marked.
pub fn draw(position: &Position, play: Option<Play>, terminal: Terminal) -> Vec<String> {
    let mut new_tiles = Board::default();
    for (square, tile) in play.into_iter().flat_map(Play::new_tiles) {
        new_tiles[square] = Some(tile);
    }
    let width = square_width(position.rules);

    let mut heading = " ".repeat(MARGIN_WIDTH + 1);
    for square in Square::all().take(BOARD_SIZE) {
        heading += &format!("{:width$}", square.column_name());
    }
    let mut lines = vec![heading.trim_end().to_owned()];

    for row in 0..BOARD_SIZE {
        let mut squares = String::new();
        for column in 0..BOARD_SIZE {
            let (text, style) = draw_square(Square { row, column }, position, &new_tiles);
            let style = terminal.paint(style);
            squares += &format!("{style}{text:width$}{style:#}");
        }
        let number = row + 1;
        lines.push(format!("{number:2} {squares} {number}"));
    }
    lines
}

/// The number of terminal columns that the board takes.
pub fn width(rules: &Rules) -> usize {
    BOARD_SIZE * square_width(rules) + 2 * MARGIN_WIDTH
}

/// Every square is wide enough for the longest tile between the brackets that mark a new one.
fn square_width(rules: &Rules) -> usize {
    let length = |letter| {
        let spelling = rules.alphabet.spell(Word::from_iter([letter]));
        spelling.chars().count()
    };
    let longest = rules.alphabet.all().letters().map(length).max();
    longest.unwrap_or(1) + "[]".len()
}

fn draw_square(square: Square, position: &Position, new_tiles: &Board) -> (String, Style) {
    let text = |tile| tile_symbol(tile, &position.rules.alphabet);
    if let Some(tile) = position.setup().board[square] {
        return (format!(" {}", text(tile)), OLD_TILE);
    }
    if let Some(tile) = new_tiles[square] {
        return (format!("[{}]", text(tile)), NEW_TILE);
    }
    let premium = position.rules.premium(square.row, square.column);
    let symbol = premium_symbol(square, premium);
    (format!(" {symbol}"), premium_style(premium))
}

/// A tile on a square of its own, where a digraph needs no brackets.
pub fn tile_symbol(tile: Tile, alphabet: &Alphabet) -> String {
    alphabet.format_played([tile]).replace(['[', ']'], "")
}

/// Premiums are drawn as punctuation, so that only tiles look like letters.
pub fn premium_symbol(square: Square, premium: Premium) -> char {
    match premium {
        _ if square == Square::CENTRE => '*',
        Premium { word: 3, .. } => '=',
        Premium { word: 2, .. } => '-',
        Premium { letter: 3, .. } => '"',
        Premium { letter: 2, .. } => '\'',
        _ => '.',
    }
}

fn premium_style(premium: Premium) -> Style {
    match premium {
        Premium { word: 3, .. } => AnsiColor::White.on(AnsiColor::Red),
        Premium { word: 2, .. } => AnsiColor::White.on(AnsiColor::Magenta),
        Premium { letter: 3, .. } => AnsiColor::White.on(AnsiColor::Blue),
        Premium { letter: 2, .. } => AnsiColor::Black.on(AnsiColor::Cyan),
        _ => PLAIN_SQUARE,
    }
}
