//! Draws a board with a play on it. Colour only repeats what the characters say.

use anstyle::{AnsiColor, Style};

use crate::output::Screen;
use crate::scrabble::game::{Board, Play, Position, Square};
use crate::scrabble::tiles::{BOARD_SIZE, Premium, Rules};

const NEW_TILE: Style = AnsiColor::BrightYellow.on_default().bold().invert();
const OLD_TILE: Style = Style::new().bold();
const QUIET: Style = Style::new().dimmed();

/// The lines of the board itself, and then two of a legend.
pub fn draw(position: &Position, play: Option<Play>, screen: Screen) -> Vec<String> {
    let (board, rules, mut played) = (&position.setup().board, position.rules, Board::default());
    for (square, tile) in play.into_iter().flat_map(Play::new_tiles) {
        played[square] = Some(tile);
    }
    let inner = inner_width(rules);
    let bare = |tile| rules.alphabet.format_played([tile]).replace(['[', ']'], "");
    let columns = Square::all()
        .take(BOARD_SIZE)
        .map(|square| format!("  {:inner$}", square.column_name()));
    let mut lines = vec![format!("  {}", columns.collect::<String>().trim_end())];
    for row in 0..BOARD_SIZE {
        let squares = (0..BOARD_SIZE)
            .map(|column| Square { row, column })
            .map(|square| {
                let (text, style) = match (board[square], played[square]) {
                    (Some(old), _) => (format!(" {}", bare(old)), OLD_TILE),
                    (None, Some(new)) => (format!("[{}]", bare(new)), NEW_TILE),
                    (None, None) => empty_square(square, rules),
                };
                let style = screen.paint(style);
                format!("{style}{text:0$}{style:#}", inner + 2)
            });
        lines.push(format!("{:2} {} {0}", row + 1, squares.collect::<String>()));
    }
    lines.push("    ' double letter   - double word   [A] best play".into());
    lines.push("    \" triple letter   = triple word    a  blank".into());
    lines
}

/// The columns that the board takes on a screen.
pub fn width(rules: &Rules) -> usize {
    BOARD_SIZE * (inner_width(rules) + 2) + 6
}

fn inner_width(rules: &Rules) -> usize {
    let lengths = rules.alphabet.all().letters().map(|letter| {
        rules
            .alphabet
            .spell([letter].into_iter().collect())
            .chars()
            .count()
    });
    lengths.max().unwrap_or(1)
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
    (
        format!(
            " {}",
            if square == Square::CENTRE {
                '*'
            } else {
                symbol
            }
        ),
        style,
    )
}
