//! The two players of a game, named by the order in which they are listed.

use std::ops::{Index, IndexMut};

/// One of the two players. Unlike "the mover", a seat is the same player on every turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Seat {
    #[default]
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// 1 or 2.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A value for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BySeat<T>(pub [T; 2]);

impl<T> BySeat<T> {
    /// Takes the value of `seat`, and then that of the other.
    pub fn starting_with(seat: Seat, mut values: [T; 2]) -> Self {
        values.swap(0, seat as usize);
        Self(values)
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat as usize]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat as usize]
    }
}
