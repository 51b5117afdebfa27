//! The cursor, which gives a square and a direction to a word that is typed without them.

use super::State;
use crate::scrabble::game::{Direction, Square, Start};
use crate::scrabble::screen::keys::Arrow;
use crate::scrabble::tiles::BOARD_SIZE;

impl State<'_> {
    /// Moves the cursor by a square, and points it along that arrow's axis.
    pub(super) fn move_cursor(&mut self, arrow: Arrow) {
        let (direction, distance) = match arrow {
            Arrow::Left => (Direction::Across, -1),
            Arrow::Right => (Direction::Across, 1),
            Arrow::Up => (Direction::Down, -1),
            Arrow::Down => (Direction::Down, 1),
        };
        self.cursor = Start::of(self.cursor.square(), direction);
        self.slide_cursor(distance);
    }

    /// Moves the cursor along its lane, as far as the board allows.
    pub(super) fn slide_cursor(&mut self, distance: isize) {
        let offset = self.cursor.offset().saturating_add_signed(distance);
        self.put_cursor(Start::new(self.cursor.lane, offset.min(BOARD_SIZE - 1)));
    }

    pub(super) fn turn_cursor(&mut self) {
        let (lane, offset) = self.cursor.lane.crossing(self.cursor.offset());
        self.put_cursor(Start::new(lane, offset));
    }

    pub(super) fn click(&mut self, square: Square) {
        if square == self.cursor.square() {
            self.turn_cursor();
        } else {
            self.put_cursor(Start::of(square, self.cursor.lane.direction()));
        }
    }

    fn put_cursor(&mut self, start: Start) {
        self.cursor = start;
        self.has_moved_cursor = true;
    }
}
