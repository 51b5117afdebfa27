//! Draws a board with a play on it. Colour only repeats what the characters say.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::output::Screen;
use crate::scrabble::game::{Board, Play, Position, Square};
use crate::scrabble::tiles::{Premium, Rules, SIZE};

const NEW_TILE: Style = AnsiColor::BrightYellow.on_default().bold().invert();
const OLD_TILE: Style = Style::new().bold();
const QUIET: Style = Style::new().dimmed();

pub fn draw(
    out: &mut impl Write,
    position: &Position,
    play: Option<Play>,
    screen: Screen,
) -> io::Result<()> {
    let (board, rules, mut played) = (&position.setup().board, position.rules, Board::default());
    for (square, tile) in play.into_iter().flat_map(Play::new_tiles) {
        played[square] = Some(tile);
    }

    let columns: String =
        (0..SIZE).map(|column| format!("  {}", Square { row: 0, column }.column_name())).collect();
    writeln!(out, "  {columns}")?;
    for row in 0..SIZE {
        write!(out, "{:2} ", row + 1)?;
        for square in (0..SIZE).map(|column| Square { row, column }) {
            let (text, style) = match (board[square], played[square]) {
                (Some(old), _) => (format!(" {} ", rules.alphabet.played([old])), OLD_TILE),
                (None, Some(new)) => (format!("[{}]", rules.alphabet.played([new])), NEW_TILE),
                (None, None) => empty_square(square, rules),
            };
            let style = screen.paint(style);
            write!(out, "{style}{text}{style:#}")?;
        }
        writeln!(out, " {}", row + 1)?;
    }
    writeln!(out, "    ' double letter   - double word   [A] best play")?;
    writeln!(out, "    \" triple letter   = triple word    a  blank\n")
}

/// Premiums are punctuation, so that only tiles look like letters.
fn empty_square(square: Square, rules: &Rules) -> (String, Style) {
    let (symbol, style) = match rules.premium(square.row, square.column) {
        Premium { word: 3, .. } => ('=', AnsiColor::White.on(AnsiColor::Red)),
        Premium { word: 2, .. } => ('-', AnsiColor::White.on(AnsiColor::Magenta)),
        Premium { letter: 3, .. } => ('"', AnsiColor::White.on(AnsiColor::Blue)),
        Premium { letter: 2, .. } => ('\'', AnsiColor::Black.on(AnsiColor::Cyan)),
        _ => ('.', QUIET),
    };
    (format!(" {} ", if square == Square::CENTRE { '*' } else { symbol }), style)
}
