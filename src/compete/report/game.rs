//! A game's result and its trace, as users see them.

use std::io::{self, Write};

use itertools::Itertools;

use crate::compete::card::Deck;
use crate::compete::deal::Deal;
use crate::compete::game::{Ending, Outcome};
use crate::compete::rules::Rules;
use crate::compete::table::{Pair, Player, Table};
use crate::output::{Cell, Format};

pub fn result(out: &mut impl Write, format: Format, game: u64, outcome: Outcome) -> io::Result<()> {
    let Outcome { ending, rounds } = outcome;
    let fields = || {
        let result = match ending {
            Ending::Win(Player::One) => "player1",
            Ending::Win(Player::Two) => "player2",
            Ending::Tie => "tie",
            Ending::Loop { .. } => "loop",
        };
        let period = outcome
            .period()
            .map_or(Cell::Absent, |period| Cell::Count(period.into()));
        [
            ("game", game.into()),
            ("result", result.into()),
            ("rounds", Cell::Count(rounds.into())),
            ("period", period),
        ]
    };
    format.write(out, fields, |out| {
        write!(out, "Game {game}: After {rounds} round(s), ")?;
        match ending {
            Ending::Win(player) => writeln!(out, "{player} wins"),
            Ending::Tie => writeln!(out, "the game ends in a tie"),
            Ending::Loop { period } => {
                writeln!(
                    out,
                    "the game repeats every {period} round(s) and never ends"
                )
            }
        }
    })
}

/// Plays a decided game again, a line a round.
pub fn trace(
    out: &mut impl Write,
    deal: &Deal,
    deck: Deck,
    rules: Rules,
    outcome: Outcome,
) -> io::Result<()> {
    let (mut table, cards) = (Table::new(deal, rules), deal.size());
    let rounds = outcome.rounds_to_decide();
    let (round_digits, card_digits) = (rounds.to_string().len(), cards.to_string().len());
    for round in 1..=rounds {
        let (before, mut pairs) = ([table.one.len(), table.two.len()], Vec::new());
        table.play_round(rules, |pair| pairs.push(pair));
        let (one, two) = (table.one.len(), table.two.len());

        let (bar, turned) = (lead_bar(one, two, cards), turned(&pairs, deck));
        write!(
            out,
            "Round {round:round_digits$}  {one:card_digits$} {bar} {two:<card_digits$}  "
        )?;
        match [
            (Player::One, one > before[0]),
            (Player::Two, two > before[1]),
        ] {
            [(taker, true), _] | [_, (taker, true)] => writeln!(out, "{taker} takes {turned}")?,
            _ => writeln!(out, "  Nobody takes {turned}")?,
        }
    }
    Ok(())
}

/// Such as `7=7 (3 down) K>4`.
fn turned(pairs: &[Pair], deck: Deck) -> String {
    let steps = pairs.chunk_by(|a, b| matches!((a, b), (Pair::FaceDown, Pair::FaceDown)));
    let mut shown = steps.map(|step| match step {
        &[Pair::FaceUp(one, two)] => {
            let sign = if one == two {
                '='
            } else if one > two {
                '>'
            } else {
                '<'
            };
            format!("{}{sign}{}", deck.name(one), deck.name(two))
        }
        down => format!("({} down)", down.len()),
    });
    shown.join(" ")
}

/// Player 1's share of the cards in solid blocks, and player 2's in light ones.
fn lead_bar(one: usize, two: usize, cards: usize) -> String {
    let width = cards.min(26);
    if one + two == 0 {
        return " ".repeat(width);
    }
    // A player keeps a block for as long as they have a card.
    let solid = ((one * width + cards / 2) / cards).clamp(one.min(1), width - two.min(1));
    "█".repeat(solid) + &"░".repeat(width - solid)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_is_all_one_players_only_when_the_game_is_won() {
        let solid = |one| lead_bar(one, 208 - one, 208).matches('█').count();
        assert_eq!([0, 1, 104, 207, 208].map(solid), [0, 1, 13, 25, 26]);
    }
}
