//! A simulation's summary, as users see it.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use crate::compete::game::Outcome;
use crate::compete::simulation::Simulation;
use crate::compete::summary::{Bin, Spread, Summary, interval};
use crate::compete::table::Deal;
use crate::output::{Cell, Format};

pub fn write(
    out: &mut impl Write,
    format: Format,
    simulation: Simulation,
    summary: &Summary,
) -> io::Result<()> {
    format.write(out, || fields(simulation, summary), |out| text(out, simulation, summary))
}

fn text(out: &mut impl Write, simulation: Simulation, summary: &Summary) -> io::Result<()> {
    let Simulation { games, cards, seed, rules } = simulation;
    write!(out, "{games} game(s), {cards} card(s) a pile, ")?;
    if rules.face_down > 0 {
        write!(out, "{} face down, ", rules.face_down)?;
    }
    writeln!(out, "seed {seed}\n")?;
    shares(out, games, summary)?;

    if let Some(Spread { mean, median, min, max }) = summary.lengths.spread() {
        writeln!(out, "\nRounds in the games that end")?;
        writeln!(out, "mean {mean:.1}, median {median}, shortest {min}, longest {max}\n")?;
        histogram(out, &summary.lengths.histogram())?;
    }
    for (outcome, deal) in summary.longest.iter().chain(&summary.first_loop) {
        let rounds = outcome.rounds;
        match outcome.period() {
            None => writeln!(out, "\nThe longest deal ends after {rounds} round(s):")?,
            Some(period) => {
                writeln!(out, "\nThis deal repeats every {period} round(s) after {rounds}:")?;
            }
        }
        let [one, two] = piles(deal);
        writeln!(out, "{}\n{one}\n{two}", deal.pile_size())?;
    }
    Ok(())
}

fn shares(out: &mut impl Write, games: u64, summary: &Summary) -> io::Result<()> {
    let digits = games.to_string().len().max("Games".len());
    // Enough decimals that an interval never looks like a point.
    let decimals = digits.saturating_sub(3).max(3);
    let width = decimals + 4;
    writeln!(out, "Result         {:>digits$}   {:>width$}  95% interval", "Games", "Share")?;
    for (result, count) in [
        ("Player 1 wins", summary.player_one),
        ("Player 2 wins", summary.player_two),
        ("Tie", summary.ties),
        ("Never ends", summary.loops),
    ] {
        let share = 100.0 * count as f64 / games as f64;
        let [low, high] = interval(count, games).map(|end| 100.0 * end);
        write!(out, "{result:13}  {count:digits$}  {share:width$.decimals$}%  ")?;
        writeln!(out, "{low:.decimals$}% to {high:.decimals$}%")?;
    }
    Ok(())
}

fn histogram(out: &mut impl Write, bins: &[Bin]) -> io::Result<()> {
    let tallest = bins.iter().map(|bin| bin.games).max().unwrap_or(1);
    let label = |&Bin { from, to, .. }| match to - from {
        0 => format!("{from}"),
        _ => format!("{from}-{to}"),
    };
    let width = bins.last().map_or(0, |bin| label(bin).len());
    let digits = tallest.to_string().len();
    for bin in bins {
        let bar = "█".repeat((40.0 * bin.games as f64 / tallest as f64).ceil() as usize);
        let line = format!("{:>width$}  {:digits$}  {bar}", label(bin), bin.games);
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn piles(deal: &Deal) -> [String; 2] {
    deal.piles().map(|pile| pile.iter().join(" "))
}

#[derive(Serialize)]
struct Example {
    piles: [String; 2],
    rounds: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<u32>,
}

fn fields(simulation: Simulation, summary: &Summary) -> [(&'static str, Cell<'static>); 12] {
    let example = |(outcome, deal): &(Outcome, Deal)| Example {
        piles: piles(deal),
        rounds: outcome.rounds,
        period: outcome.period(),
    };
    [
        ("games", simulation.games.into()),
        ("seed", simulation.seed.into()),
        ("cards", Cell::Count(simulation.cards.into())),
        ("face_down", Cell::Count(simulation.rules.face_down.into())),
        ("player1", summary.player_one.into()),
        ("player2", summary.player_two.into()),
        ("tie", summary.ties.into()),
        ("loop", summary.loops.into()),
        ("rounds", Cell::json(&summary.lengths.spread())),
        ("histogram", Cell::json(&summary.lengths.histogram())),
        ("longest_deal", Cell::json(&summary.longest.as_ref().map(example))),
        ("looping_deal", Cell::json(&summary.first_loop.as_ref().map(example))),
    ]
}
