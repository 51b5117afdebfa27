//! The summary of many games, as users see it.

use std::io::{self, Write};

use clap::ValueEnum;
use itertools::Itertools;
use serde::Serialize;

use crate::compete::args::Settings;
use crate::compete::card::Deck;
use crate::compete::deal::Deal;
use crate::compete::game::Outcome;
use crate::compete::rules::Pickup;
use crate::compete::summary::{Bin, Spread, Summary, interval};
use crate::output::{Aligner, Cell, Column};

/// Games that were dealt at random, or else every deal.
pub struct Trial {
    pub settings: Settings,
    pub games: u64,
    pub is_exact: bool,
    pub summary: Summary,
}

#[derive(Serialize)]
struct Example {
    piles: [String; 2],
    rounds: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<u32>,
}

impl Trial {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.settings
            .format
            .write(out, || self.fields(), |out| self.text(out))
    }

    /// The deck and the pickup, where they are not the usual ones.
    fn unusual(&self) -> [Option<String>; 2] {
        let Settings { deck, rules, .. } = self.settings;
        let pickup = rules
            .pickup
            .to_possible_value()
            .filter(|_| rules.pickup != Pickup::Compete);
        [
            (deck != Deck::USUAL).then(|| deck.to_string()),
            pickup.map(|pickup| pickup.get_name().into()),
        ]
    }

    fn example(&self, (outcome, deal): &(Outcome, Deal)) -> Example {
        let piles = deal.piles().map(|pile| {
            pile.iter()
                .map(|&card| self.settings.deck.name(card))
                .join(" ")
        });
        Example {
            piles,
            rounds: outcome.rounds,
            period: outcome.period(),
        }
    }

    fn fields(&self) -> [(&'static str, Cell<'static>); 14] {
        let Self {
            settings: Settings { rules, cards, .. },
            summary,
            ..
        } = self;
        let [deck, pickup] = self
            .unusual()
            .map(|name| name.map_or(Cell::Absent, Cell::from));
        [
            ("games", self.games.into()),
            (
                "seed",
                if self.is_exact {
                    Cell::Absent
                } else {
                    rules.seed.into()
                },
            ),
            ("cards", Cell::json(cards)),
            ("face_down", Cell::json(&rules.face_down)),
            ("deck", deck),
            ("pickup", pickup),
            ("player1", summary.player_one.into()),
            ("player2", summary.player_two.into()),
            ("tie", summary.ties.into()),
            ("loop", summary.loops.into()),
            ("rounds", Cell::json(&summary.lengths.spread())),
            ("histogram", Cell::json(&summary.lengths.histogram())),
            (
                "longest_deal",
                Cell::json(&summary.longest.as_ref().map(|game| self.example(game))),
            ),
            (
                "looping_deal",
                Cell::json(&summary.first_loop.as_ref().map(|game| self.example(game))),
            ),
        ]
    }

    fn text(&self, out: &mut impl Write) -> io::Result<()> {
        let (
            Self {
                settings: Settings { rules, cards, .. },
                summary,
                ..
            },
            [deck, pickup],
        ) = (self, self.unusual());
        let settings = [
            Some(format!("{} game(s), {cards} card(s) a pile", self.games)),
            (rules.face_down > 0).then(|| format!("{} face down", rules.face_down)),
            deck.map(|deck| format!("deck {deck}")),
            pickup.map(|pickup| format!("pickup {pickup}")),
            Some(if self.is_exact {
                "every deal".into()
            } else {
                format!("seed {}", rules.seed)
            }),
        ];
        writeln!(out, "{}\n", settings.iter().flatten().join(", "))?;
        self.shares(out)?;

        if let Some(Spread {
            mean,
            median,
            min,
            max,
        }) = summary.lengths.spread()
        {
            writeln!(out, "\nRounds in the games that end")?;
            writeln!(
                out,
                "mean {mean:.1}, median {median}, shortest {min}, longest {max}\n"
            )?;
            histogram(out, &summary.lengths.histogram())?;
        }
        for game in summary.longest.iter().chain(&summary.first_loop) {
            let Example {
                piles: [one, two],
                rounds,
                period,
            } = self.example(game);
            match period {
                None => writeln!(out, "\nThe longest deal ends after {rounds} round(s):")?,
                Some(period) => writeln!(
                    out,
                    "\nThis deal repeats every {period} round(s) after {rounds}:"
                )?,
            }
            writeln!(out, "{cards}\n{one}\n{two}")?;
        }
        Ok(())
    }

    fn shares(&self, out: &mut impl Write) -> io::Result<()> {
        let &Self {
            games,
            is_exact,
            ref summary,
            ..
        } = self;
        let digits = games.to_string().len().max("Games".len());
        // Enough decimals that an interval never looks like a point.
        let decimals = digits.saturating_sub(3).max(3);
        let last = if is_exact { "Exactly" } else { "95% interval" };
        let mut rows = vec![["Result", "Games", "Share", last].map(String::from)];
        for (result, count) in [
            ("Player 1 wins", summary.player_one),
            ("Player 2 wins", summary.player_two),
            ("Tie", summary.ties),
            ("Never ends", summary.loops),
        ] {
            let share = 100.0 * count as f64 / games as f64;
            let [low, high] = interval(count, games).map(|end| 100.0 * end);
            let last = if is_exact {
                fraction(count, games)
            } else {
                format!("{low:.decimals$}% to {high:.decimals$}%")
            };
            let share = format!("{share:.decimals$}%");
            rows.push([result.into(), count.to_string(), share, last]);
        }
        let columns = [
            Column::LEFT,
            Column::RIGHT.with_min_width(digits),
            Column::RIGHT.with_min_width("100.%".len() + decimals),
            Column::LEFT,
        ];
        write_table(out, columns, &rows)
    }
}

/// In lowest terms.
fn fraction(count: u64, games: u64) -> String {
    let (mut divisor, mut rest) = (games, count);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    if divisor == games {
        (count / games).to_string()
    } else {
        format!("{}/{}", count / divisor, games / divisor)
    }
}

fn histogram(out: &mut impl Write, bins: &[Bin]) -> io::Result<()> {
    let tallest = bins.iter().map(|bin| bin.games).max().unwrap_or(1);
    let label = |&Bin { from, to, .. }| match to - from {
        0 => format!("{from}"),
        _ => format!("{from}-{to}"),
    };
    let mut rows = Vec::new();
    for bin in bins {
        let bar = "█".repeat((40.0 * bin.games as f64 / tallest as f64).ceil() as usize);
        rows.push([label(bin), bin.games.to_string(), bar]);
    }
    let last_label_width = bins.last().map_or(0, |bin| label(bin).len());
    let labels = Column::RIGHT.with_max_width(last_label_width);
    write_table(out, [labels, Column::RIGHT, Column::LEFT], &rows)
}

fn write_table<const N: usize>(
    out: &mut impl Write,
    columns: [Column; N],
    rows: &[[String; N]],
) -> io::Result<()> {
    let mut aligner = Aligner::new(columns, 2);
    for row in rows {
        aligner.fit(row);
    }
    for row in rows {
        writeln!(out, "{}", aligner.line(row))?;
    }
    Ok(())
}
