//! Prints the statistics of many games, as a page of text or as one JSON object.
//!
//! The page has the settings, a table of how often each result came up, a histogram of the games'
//! lengths, and the longest deal and the first that never ends.

use std::io::{self, Write};

use serde::Serialize;

use crate::compete::card::Deck;
use crate::compete::pile_text;
use crate::compete::rules::Pickup;
use crate::compete::settings::Settings;
use crate::compete::summary::{Bin, PlayedGame, Statistics, Summary, wilson_interval};
use crate::output::width::GUTTER;
use crate::output::{Aligner, Cell, Column};

/// The blocks in the longest bar of the histogram.
const MAX_BAR_LENGTH: f64 = 40.0;

/// The fewest decimals that a percentage has.
const MIN_DECIMALS: usize = 3;

/// How the deals were chosen.
#[derive(Clone, Copy)]
pub enum Sampling {
    /// At random, so each share is an estimate.
    Random,
    /// Every distinct deal once, so each share is exact.
    Exhaustive,
}

/// A summary, with all that is needed to print it.
pub struct SummaryReport {
    settings: Settings,
    sampling: Sampling,
    summary: Summary,
}

/// A deal that is shown as an example. Its fields are those of the JSON object.
#[derive(Serialize)]
struct Example {
    piles: [String; 2],
    rounds: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<u32>,
}

impl SummaryReport {
    pub fn new(settings: Settings, sampling: Sampling, summary: Summary) -> Self {
        Self {
            settings,
            sampling,
            summary,
        }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let format = self.settings.format;
        format.write(out, || self.fields(), |out| self.write_text(out))
    }

    fn fields(&self) -> [(&'static str, Cell<'static>); 14] {
        let summary = &self.summary;
        let rules = self.settings.rules;
        let seed = match self.sampling {
            Sampling::Random => rules.seed.into(),
            Sampling::Exhaustive => Cell::Absent,
        };
        let deck = self.unusual_deck().map_or(Cell::Absent, Cell::from);
        let pickup = self.unusual_pickup().map_or(Cell::Absent, Cell::from);
        let longest = summary.longest.as_ref().map(|game| self.example(game));
        let first_loop = summary.first_loop.as_ref().map(|game| self.example(game));
        [
            ("games", summary.games().into()),
            ("seed", seed),
            ("cards", Cell::json(&self.settings.pile_size)),
            ("face_down", Cell::json(&rules.face_down)),
            ("deck", deck),
            ("pickup", pickup),
            ("player1", summary.player_one_wins.into()),
            ("player2", summary.player_two_wins.into()),
            ("tie", summary.ties.into()),
            ("loop", summary.loops.into()),
            ("rounds", Cell::json(&summary.lengths.statistics())),
            ("histogram", Cell::json(&summary.lengths.histogram())),
            ("longest_deal", Cell::json(&longest)),
            ("looping_deal", Cell::json(&first_loop)),
        ]
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}\n", self.heading())?;
        self.write_results(out)?;
        if let Some(statistics) = self.summary.lengths.statistics() {
            write_statistics(out, statistics)?;
            write_histogram(out, &self.summary.lengths.histogram())?;
        }
        if let Some(game) = &self.summary.longest {
            self.write_example(out, game)?;
        }
        if let Some(game) = &self.summary.first_loop {
            self.write_example(out, game)?;
        }
        Ok(())
    }

    /// The settings, such as `1000 game(s), 5 card(s) a pile, seed 1`.
    fn heading(&self) -> String {
        let rules = self.settings.rules;
        let mut parts = vec![
            format!("{} game(s)", self.summary.games()),
            format!("{} card(s) a pile", self.settings.pile_size),
        ];
        if rules.face_down > 0 {
            parts.push(format!("{} face down", rules.face_down));
        }
        if let Some(deck) = self.unusual_deck() {
            parts.push(format!("deck {deck}"));
        }
        if let Some(pickup) = self.unusual_pickup() {
            parts.push(format!("pickup {pickup}"));
        }
        parts.push(match self.sampling {
            Sampling::Random => format!("seed {}", rules.seed),
            Sampling::Exhaustive => "every deal".into(),
        });
        parts.join(", ")
    }

    /// The name of the deck, unless it is the standard one.
    fn unusual_deck(&self) -> Option<String> {
        let deck = self.settings.deck;
        (deck != Deck::STANDARD).then(|| deck.to_string())
    }

    /// The name of the pickup, unless it is the default.
    fn unusual_pickup(&self) -> Option<&'static str> {
        let pickup = self.settings.rules.pickup;
        (pickup != Pickup::default()).then_some(pickup.name())
    }

    /// Prints the table of how often each result came up.
    fn write_results(&self, out: &mut impl Write) -> io::Result<()> {
        let games = self.summary.games();
        let digits = games.to_string().len();
        // More games narrow an interval, and need more decimals to keep its two ends apart.
        let decimals = digits.saturating_sub(3).max(MIN_DECIMALS);

        let last_heading = match self.sampling {
            Sampling::Random => "95% interval",
            Sampling::Exhaustive => "Exactly",
        };
        let mut rows = vec![["Result", "Games", "Share", last_heading].map(String::from)];
        for (result, count) in [
            ("Player 1 wins", self.summary.player_one_wins),
            ("Player 2 wins", self.summary.player_two_wins),
            ("Tie", self.summary.ties),
            ("Never ends", self.summary.loops),
        ] {
            let share = format!("{:.decimals$}%", 100.0 * count as f64 / games as f64);
            let true_share = match self.sampling {
                Sampling::Random => {
                    let [low, high] = wilson_interval(count, games).map(|end| 100.0 * end);
                    format!("{low:.decimals$}% to {high:.decimals$}%")
                }
                Sampling::Exhaustive => fraction(count, games),
            };
            rows.push([result.into(), count.to_string(), share, true_share]);
        }

        // The numbers have room for a result that every game had.
        let columns = [
            Column::LEFT,
            Column::RIGHT.with_min_width(digits),
            Column::RIGHT.with_min_width("100.%".len() + decimals),
            Column::LEFT,
        ];
        let lines = Aligner::new(columns, GUTTER).lines(&rows);
        writeln!(out, "{}", lines.join("\n"))
    }

    /// Prints a deal as the three lines that it would have in a file of games.
    fn write_example(&self, out: &mut impl Write, game: &PlayedGame) -> io::Result<()> {
        let example = self.example(game);
        let rounds = example.rounds;
        let title = match example.period {
            None => format!("The longest deal ends after {rounds} round(s)"),
            Some(period) => format!("This deal repeats every {period} round(s) after {rounds}"),
        };
        writeln!(out, "\n{title}:")?;
        writeln!(out, "{}", self.settings.pile_size)?;
        writeln!(out, "{}", example.piles.join("\n"))
    }

    fn example(&self, game: &PlayedGame) -> Example {
        let deck = self.settings.deck;
        Example {
            piles: game.deal.piles().map(|pile| pile_text::write(pile, deck)),
            rounds: game.outcome.rounds,
            period: game.outcome.period(),
        }
    }
}

/// Writes a fraction in its lowest terms, or as a whole number if it is one.
fn fraction(numerator: u64, denominator: u64) -> String {
    let divisor = gcd(numerator, denominator);
    match (numerator / divisor, denominator / divisor) {
        (whole, 1) => whole.to_string(),
        (numerator, denominator) => format!("{numerator}/{denominator}"),
    }
}

/// The greatest common divisor, by Euclid's algorithm.
fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn write_statistics(out: &mut impl Write, statistics: Statistics) -> io::Result<()> {
    let Statistics {
        mean,
        median,
        min,
        max,
    } = statistics;
    writeln!(out, "\nRounds in the games that end")?;
    writeln!(
        out,
        "mean {mean:.1}, median {median}, shortest {min}, longest {max}\n"
    )
}

/// Prints a line for each bin: its range of rounds, its number of games and a bar.
fn write_histogram(out: &mut impl Write, bins: &[Bin]) -> io::Result<()> {
    let most_games = bins.iter().map(|bin| bin.games).max().unwrap_or(1);
    let mut rows = Vec::new();
    for bin in bins {
        // Rounding up gives a block to every bin that is not empty.
        let blocks = (MAX_BAR_LENGTH * bin.games as f64 / most_games as f64).ceil();
        let bar = "█".repeat(blocks as usize);
        rows.push([bin_label(bin), bin.games.to_string(), bar]);
    }
    let lines = Aligner::new([Column::RIGHT, Column::RIGHT, Column::LEFT], GUTTER).lines(&rows);
    writeln!(out, "{}", lines.join("\n"))
}

fn bin_label(bin: &Bin) -> String {
    if bin.from == bin.to {
        bin.from.to_string()
    } else {
        format!("{}-{}", bin.from, bin.to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_histogram_lines_up_when_its_last_label_is_not_the_widest() {
        let bin = |from, to| Bin { from, to, games: 1 };
        let mut text = Vec::new();
        write_histogram(&mut text, &[bin(29, 30), bin(31, 31)]).unwrap();
        let text = String::from_utf8(text).unwrap().replace('█', "");
        assert_eq!(text, "29-30  1  \n   31  1  \n");
    }
}
