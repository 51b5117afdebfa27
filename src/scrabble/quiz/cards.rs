//! Spaced repetition, by Leitner's system: the better a question is known, the longer it rests.

use foldhash::HashMap;
use jiff::ToSpan;
use jiff::civil::Date;

use crate::scrabble::tiles::Word;

/// A rest stops doubling at about 90 years.
const MAX_DOUBLINGS: u32 = 15;

/// The card of each alphagram that has been asked.
pub type Cardbox = HashMap<Word, Card>;

/// What is remembered of one question.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Card {
    /// How many times running it was right at the first try.
    pub streak: u32,
    /// The first day on which it is asked again.
    pub due: Date,
}

impl Card {
    /// The card after the first try of a sitting. `earlier` is `None` for a new question.
    pub fn after(earlier: Option<Self>, is_right: bool, today: Date) -> Self {
        if !is_right {
            return Self {
                streak: 0,
                due: today,
            };
        }
        let earlier_streak = earlier.map_or(0, |card| card.streak);
        let days_of_rest: i32 = 1 << earlier_streak.min(MAX_DOUBLINGS);
        Self {
            streak: earlier_streak.saturating_add(1),
            due: today.saturating_add(days_of_rest.days()),
        }
    }

    pub fn was_missed(self) -> bool {
        self.streak == 0
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_rest_doubles_from_one_day_until_a_miss() {
        let mut card = None;
        let mut today = date(2028, 2, 26);
        let days = [true, true, true, false, true].map(|is_right| {
            let next = Card::after(card, is_right, today);
            card = Some(next);
            today = next.due;
            today.to_string()
        });
        let expected = ["02-27", "02-29", "03-04", "03-04", "03-05"];
        assert_eq!(days, expected.map(|day| format!("2028-{day}")));
    }

    #[test]
    fn the_longest_streak_does_not_overflow() {
        let card = Card {
            streak: u32::MAX,
            due: Date::MAX,
        };
        assert_eq!(Card::after(Some(card), true, Date::MAX), card);
    }
}
