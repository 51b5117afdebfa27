//! Prints the result of one game, and its trace, which has a line for each round.

use std::cmp::Ordering;
use std::io::{self, Write};

use crate::compete::card::{Deck, Rank};
use crate::compete::deal::Deal;
use crate::compete::game::{Ending, GameOutcome};
use crate::compete::position::{Pair, Player, Position};
use crate::compete::rules::Rules;
use crate::output::{Cell, Format};

/// The bar in a trace has a block for each card, up to this many.
const MAX_BAR_WIDTH: usize = 26;

/// Prints how the game of that `number` turned out, as a sentence or as a row of fields.
pub fn result(
    out: &mut impl Write,
    format: Format,
    number: u64,
    outcome: GameOutcome,
) -> io::Result<()> {
    format.write(
        out,
        || result_fields(number, outcome),
        |out| result_sentence(out, number, outcome),
    )
}

fn result_fields(number: u64, outcome: GameOutcome) -> [(&'static str, Cell<'static>); 4] {
    let result = match outcome.ending {
        Ending::Win(Player::One) => "player1",
        Ending::Win(Player::Two) => "player2",
        Ending::Tie => "tie",
        Ending::Loop { .. } => "loop",
    };
    let period = match outcome.period() {
        Some(period) => Cell::Count(period.into()),
        None => Cell::Absent,
    };
    [
        ("game", number.into()),
        ("result", result.into()),
        ("rounds", Cell::Count(outcome.rounds.into())),
        ("period", period),
    ]
}

fn result_sentence(out: &mut impl Write, number: u64, outcome: GameOutcome) -> io::Result<()> {
    write!(out, "Game {number}: After {} round(s), ", outcome.rounds)?;
    match outcome.ending {
        Ending::Win(player) => writeln!(out, "{player} wins"),
        Ending::Tie => writeln!(out, "the game ends in a tie"),
        Ending::Loop { period } => writeln!(
            out,
            "the game repeats every {period} round(s) and never ends"
        ),
    }
}

/// Plays a game whose `outcome` is known once more, and prints a line for each round. A line has
/// the sizes of the piles after the round, and the cards that were laid in it:
///
/// ```text
/// Round  7  4 ████░░░░ 4  Player 1 takes K=K Q>9
/// ```
///
/// A game that never ends is shown until a position first comes back.
pub fn trace(
    out: &mut impl Write,
    deal: &Deal,
    deck: Deck,
    rules: Rules,
    outcome: GameOutcome,
) -> io::Result<()> {
    let rounds = outcome.rounds_to_decide();
    let round_digits = rounds.to_string().len();
    let size_digits = deal.size().to_string().len();

    let mut position = Position::new(deal, rules);
    for round in 1..=rounds {
        let one_before = position.one.len();
        let two_before = position.two.len();
        let mut pairs = Vec::new();
        position.play_round(rules, |pair| pairs.push(pair));
        let one = position.one.len();
        let two = position.two.len();

        let taker = if one > one_before {
            "Player 1"
        } else if two > two_before {
            "Player 2"
        } else {
            "Nobody"
        };
        let bar = share_bar(one, two, deal.size());
        let laid = describe_pairs(&pairs, deck);
        write!(out, "Round {round:round_digits$}  ")?;
        write!(out, "{one:size_digits$} {bar} {two:<size_digits$}  ")?;
        writeln!(out, "{taker:>8} takes {laid}")?;
    }
    Ok(())
}

/// The cards that were laid in a round, such as `7=7 (3 down) K>4`.
fn describe_pairs(pairs: &[Pair], deck: Deck) -> String {
    let are_both_face_down =
        |a: &Pair, b: &Pair| matches!((a, b), (Pair::FaceDown, Pair::FaceDown));
    let mut text = String::new();
    // A group is one face-up pair, or a run of face-down ones.
    for group in pairs.chunk_by(are_both_face_down) {
        if !text.is_empty() {
            text.push(' ');
        }
        text += &match group {
            &[Pair::FaceUp(one, two)] => comparison(one, two, deck),
            face_down => format!("({} down)", face_down.len()),
        };
    }
    text
}

/// Player 1's card and player 2's with the sign between them, such as `K>4`.
fn comparison(one: Rank, two: Rank, deck: Deck) -> String {
    let sign = match one.cmp(&two) {
        Ordering::Less => '<',
        Ordering::Equal => '=',
        Ordering::Greater => '>',
    };
    format!("{}{sign}{}", deck.name(one), deck.name(two))
}

/// Draws player 1's share of the `total` cards in solid blocks, and player 2's in light ones. `one`
/// and `two` are the sizes of their piles.
fn share_bar(one: usize, two: usize, total: usize) -> String {
    let width = total.min(MAX_BAR_WIDTH);
    if one == 0 && two == 0 {
        return " ".repeat(width);
    }
    let rounded_share = (one * width + total / 2) / total;
    // A player keeps a block for as long as they have a card.
    let min_solid = usize::from(one > 0);
    let min_light = usize::from(two > 0);
    let solid = rounded_share.clamp(min_solid, width - min_light);
    "█".repeat(solid) + &"░".repeat(width - solid)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_is_all_one_players_only_when_the_game_is_won() {
        for (cards, solid_blocks) in [(0, 0), (1, 1), (104, 13), (207, 25), (208, 26)] {
            let bar = share_bar(cards, 208 - cards, 208);
            assert_eq!(bar.matches('█').count(), solid_blocks);
        }
    }
}
