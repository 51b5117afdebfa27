//! A simulation's summary, as users see it.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::game::Outcome;
use super::simulation::Simulation;
use super::summary::{Bin, Spread, Summary, interval};
use super::table::Deal;
use crate::escape::write_json_line;

pub fn text(out: &mut impl Write, simulation: Simulation, summary: &Summary) -> io::Result<()> {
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
struct Record {
    games: u64,
    seed: u64,
    cards: u8,
    face_down: u8,
    player1: u64,
    player2: u64,
    tie: u64,
    r#loop: u64,
    rounds: Option<Spread>,
    histogram: Vec<Bin>,
    longest_deal: Option<Example>,
    looping_deal: Option<Example>,
}

#[derive(Serialize)]
struct Example {
    piles: [String; 2],
    rounds: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<u32>,
}

pub fn json(out: &mut impl Write, simulation: Simulation, summary: &Summary) -> io::Result<()> {
    let example = |(outcome, deal): &(Outcome, Deal)| Example {
        piles: piles(deal),
        rounds: outcome.rounds,
        period: outcome.period(),
    };
    let record = Record {
        games: simulation.games,
        seed: simulation.seed,
        cards: simulation.cards,
        face_down: simulation.rules.face_down,
        player1: summary.player_one,
        player2: summary.player_two,
        tie: summary.ties,
        r#loop: summary.loops,
        rounds: summary.lengths.spread(),
        histogram: summary.lengths.histogram(),
        longest_deal: summary.longest.as_ref().map(example),
        looping_deal: summary.first_loop.as_ref().map(example),
    };
    write_json_line(out, &record)
}
