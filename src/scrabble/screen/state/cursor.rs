//! The cursor, which gives a square and a direction to a word that is typed without them.

use super::State;
use crate::scrabble::game::{Direction, Lane, Square, Start};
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
        let turned = Start::of(self.cursor.square(), direction);
        let offset = turned.offset().saturating_add_signed(distance);
        self.put_cursor(Start::new(turned.lane, offset.min(BOARD_SIZE - 1)));
    }

    /// Moves the cursor as in a text: the end of one row or column leads to the start of the next.
    pub(super) fn advance_cursor(&mut self, distance: isize) {
        let direction = self.cursor.lane.direction();
        let lanes = Lane::all().filter(|lane| lane.direction() == direction);
        let starts_in = |lane| (0..BOARD_SIZE).map(move |offset| Start::new(lane, offset));
        let starts: Vec<_> = lanes.flat_map(starts_in).collect();
        let index = starts.partition_point(|&start| start < self.cursor);
        if let Some(&next) = starts.get(index.saturating_add_signed(distance)) {
            self.put_cursor(next);
        }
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
