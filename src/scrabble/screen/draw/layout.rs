//! Where each part of the screen goes, for a terminal of any size.

use ratatui::layout::Constraint::{Fill, Length, Min};
use ratatui::layout::{Layout, Position, Rect, Size};

use crate::scrabble::game::Square;
use crate::scrabble::tiles::BOARD_SIZE;

pub const MIN_SIZE: Size = Size::new(80, 24);

/// A small square has room for any tile, and a large one for its value too.
const SMALL_SQUARE: Size = Size::new(3, 1);
const LARGE_SQUARE: Size = Size::new(4, 2);

/// What the rows' numbers take to the left of the board, and the columns' letters above it.
const LABELS: Size = Size::new(3, 1);

/// The columns between the board and the panels, and between two panels.
const GAP: u16 = 2;

/// A panel is at least as wide as on the smallest screen. A wide one has more columns of figures.
const NARROW_PANEL: u16 = 30;
pub const WIDE_PANEL: u16 = 38;
const WIDEST_PANEL: u16 = 50;

/// A rack has a row of letters and a row of values, with an empty row above them.
const RACK_HEIGHT: u16 = 3;

/// Anything more would only set things further apart.
const MAX_EXTRA_WIDTH: u16 = 60;
const MAX_EXTRA_HEIGHT: u16 = 14;

/// The remarks take these rows, and one more for each three that the screen has to spare.
const MIN_REMARKS_HEIGHT: u16 = 3;

pub struct Areas {
    pub board: BoardArea,
    pub rack: Rect,
    /// For the panels beside the board.
    pub side: Rect,
    pub remarks: Rect,
    pub prompt: Rect,
    pub keys: Rect,
}

/// Where the squares of the board are.
#[derive(Clone, Copy)]
pub struct BoardArea {
    /// The top left corner of A1.
    origin: Position,
    square: Size,
}

impl Areas {
    /// Returns `None` if the screen is too small.
    pub fn on_screen(screen: Rect) -> Option<Self> {
        let fits = |&square: &Size| {
            let needed = screen_size(square);
            screen.width >= needed.width && screen.height >= needed.height
        };
        let square = [LARGE_SQUARE, SMALL_SQUARE].into_iter().find(fits)?;
        let needed = screen_size(square);
        let width = screen.width.min(needed.width + MAX_EXTRA_WIDTH);
        let height = screen.height.min(needed.height + MAX_EXTRA_HEIGHT);
        let used = Rect::new((screen.width - width) / 2, 0, width, height);

        let remarks_height = MIN_REMARKS_HEIGHT + (height - needed.height) / 3;
        let rows = [Fill(1), Length(remarks_height), Length(1), Length(1)];
        let [top, remarks, prompt, keys] = Layout::vertical(rows).areas(used);

        let board = board_size(square);
        let columns = Layout::horizontal([Length(board.width), Fill(1)]).spacing(GAP);
        let [left, side] = columns.areas(top);
        let rack = Rect {
            x: left.x + LABELS.width,
            y: left.y + board.height + 1,
            width: left.width - LABELS.width,
            height: RACK_HEIGHT - 1,
        };
        let origin = Position::new(left.x + LABELS.width, left.y + LABELS.height);
        Some(Self {
            board: BoardArea { origin, square },
            rack,
            side,
            remarks,
            prompt,
            keys,
        })
    }
}

/// Divides the area beside the board into one column of panels, or two if there is room.
pub fn panel_columns(area: Rect) -> (Rect, Option<Rect>) {
    if area.width < WIDE_PANEL + GAP + NARROW_PANEL {
        let width = area.width.min(WIDEST_PANEL);
        return (Rect { width, ..area }, None);
    }
    let layout = Layout::horizontal([Min(WIDE_PANEL), Fill(1)]).spacing(GAP);
    let [first, second] = layout.areas(area);
    (first, Some(second))
}

/// What the board takes with its labels.
fn board_size(square: Size) -> Size {
    let count = BOARD_SIZE as u16;
    Size::new(
        LABELS.width + count * square.width,
        LABELS.height + count * square.height,
    )
}

/// The smallest screen for squares of this size.
fn screen_size(square: Size) -> Size {
    let board = board_size(square);
    let small_board = board_size(SMALL_SQUARE);
    Size::new(
        MIN_SIZE.width + board.width - small_board.width,
        MIN_SIZE.height + board.height - small_board.height,
    )
}

impl BoardArea {
    pub fn on_screen(screen: Rect) -> Option<Self> {
        Some(Areas::on_screen(screen)?.board)
    }

    pub fn square_at(self, x: u16, y: u16) -> Option<Square> {
        Square::all().find(|&square| self.of_square(square).contains(Position::new(x, y)))
    }

    pub(super) fn of_square(self, square: Square) -> Rect {
        let x = self.origin.x + square.column as u16 * self.square.width;
        let y = self.origin.y + square.row as u16 * self.square.height;
        Rect::new(x, y, self.square.width, self.square.height)
    }

    /// The place for the letter of a column.
    pub(super) fn above(self, column: usize) -> Position {
        let square = self.of_square(Square { row: 0, column });
        Position::new(square.x, square.y - LABELS.height)
    }

    /// The place for the number of a row.
    pub(super) fn left_of(self, row: usize) -> Position {
        let square = self.of_square(Square { row, column: 0 });
        Position::new(square.x - LABELS.width, square.y)
    }
}
