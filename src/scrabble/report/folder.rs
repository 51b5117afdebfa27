//! Adds up the reviews of many games, and prints how each player did and the worst turns.

use std::io::{self, Write};

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use serde::Serialize;

use super::move_notation::MoveNotation;
use super::review::ReviewReport;
use super::scoresheet::describe_loss;
use super::{counted, reason, word_list_sentence};
use crate::escape::printable;
use crate::name::Name;
use crate::output::width::GUTTER;
use crate::output::{Aligner, Cell, Column, Format, Terminal};
use crate::scrabble::game::Seat;
use crate::scrabble::strategy::{Ranking, chance};
use crate::top::highest_first;

const WORST_TURN_COUNT: usize = 10;

const REASON_INDENT: &str = "      ";

pub struct FolderReport<'a> {
    ranking: Ranking,
    /// The file of the word list, unless that is the built-in one.
    list: Option<&'a Name>,
    /// Whether every review so far has kept to the common words of that list.
    keeps_to_common: bool,
    /// By nickname, in the order in which they first appear.
    players: IndexMap<String, Totals, RandomState>,
    /// The greatest loss first.
    worst_turns: Vec<WorstTurn>,
}

/// The sums over one player's games.
#[derive(Default, Serialize)]
struct Totals {
    games: usize,
    /// How many of those were played to the end. Only they can be won.
    finished: usize,
    /// A tie is half a win.
    wins: f64,
    /// The player's points less their opponents'.
    spread: i64,
    score: i64,
    bingos: usize,
    turns: usize,
    /// How many turns were judged.
    judged: usize,
    loss: f64,
}

impl Totals {
    fn add(&mut self, review: &ReviewReport, seat: Seat) {
        let score = i64::from(review.final_scores[seat]);
        let spread = score - i64::from(review.final_scores[seat.other()]);
        self.games += 1;
        if review.is_finished {
            self.finished += 1;
            self.wins += chance::result_of(spread as f64);
        }
        self.spread += spread;
        self.score += score;
        self.bingos += review.bingo_count(seat);
        self.turns += review.turns_of(seat).count();
        self.judged += review.judgements_of(seat).count();
        self.loss = chance::round_finely(self.loss + review.total_loss(seat));
    }

    /// The loss of a judged turn, unless most turns were not judged. A record that shows only the
    /// tiles played has whole racks only for bingos, which would flatter their player.
    fn mean_loss(&self) -> Option<f64> {
        let is_fair = self.judged > 0 && 2 * self.judged >= self.turns;
        is_fair.then(|| chance::round_finely(self.loss / self.judged as f64))
    }
}

#[derive(Serialize)]
struct PlayerJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    totals: &'a Totals,
    mean_loss: Option<f64>,
}

#[derive(Serialize)]
struct WorstTurn {
    file: String,
    turn: usize,
    player: String,
    loss: f64,
    reason: String,
    /// Its row of the table. JSON has all that in the turn's own object.
    #[serde(skip)]
    row: [String; 6],
}

impl<'a> FolderReport<'a> {
    pub fn new(ranking: Ranking, list: Option<&'a Name>) -> Self {
        Self {
            ranking,
            list,
            keeps_to_common: true,
            players: IndexMap::default(),
            worst_turns: Vec::new(),
        }
    }

    pub fn add(&mut self, review: &ReviewReport, file: &Name) {
        self.keeps_to_common &= review.keeps_to_common();
        for seat in Seat::BOTH {
            let name = review.players[seat].clone();
            self.players.entry(name).or_default().add(review, seat);
        }
        for (number, reviewed, judgement) in review.losing_turns() {
            let player = &review.players[reviewed.turn.seat];
            let alphabet = &reviewed.position.rules.alphabet;
            let mut played = MoveNotation::recorded(reviewed.turn, alphabet).padded();
            if reviewed.turn.is_withdrawn {
                played += " (came off)";
            }
            let best = match judgement.is_best_played(reviewed.turn, &reviewed.position) {
                true => "same".into(),
                false => MoveNotation::new(judgement.best.mv, alphabet).padded(),
            };
            self.worst_turns.push(WorstTurn {
                file: file.as_str().into(),
                turn: number,
                player: player.clone(),
                loss: judgement.ranked_loss(),
                reason: reason::sentence(judgement.reason, alphabet),
                row: [
                    describe_loss(judgement),
                    printable(player).into(),
                    played,
                    best,
                    number.to_string(),
                    file.to_string(),
                ],
            });
        }
        self.worst_turns
            .sort_by_key(|turn| highest_first(turn.loss));
        self.worst_turns.truncate(WORST_TURN_COUNT);
    }

    /// Writes nothing if no game could be reviewed.
    pub fn write(
        &self,
        out: &mut impl Write,
        format: Format,
        terminal: Terminal,
    ) -> io::Result<()> {
        if self.players.is_empty() {
            return Ok(());
        }
        let worst = &self.worst_turns;
        let players = self.players.iter().map(|(name, totals)| PlayerJson {
            name,
            totals,
            mean_loss: totals.mean_loss(),
        });
        let json = || {
            [
                ("players", Cell::json_list(players)),
                ("worst", Cell::json(worst)),
            ]
        };
        format.write(out, json, |out| {
            self.write_players(out)?;
            write_worst_turns(out, worst, terminal)?;
            if terminal.is_attached {
                writeln!(
                    out,
                    "{}",
                    word_list_sentence(self.list, self.keeps_to_common)
                )?;
            }
            Ok(())
        })
    }

    fn write_players(&self, out: &mut impl Write) -> io::Result<()> {
        let describe_mean = |loss: f64| match self.ranking {
            Ranking::Win => format!("{:.1}%", 100.0 * loss),
            Ranking::Score | Ranking::Equity => format!("{loss:.1}"),
        };
        let rows = self.players.iter().map(|(name, totals)| {
            [
                printable(name).into(),
                totals.games.to_string(),
                totals.wins.to_string(),
                format!("{:+}", totals.spread),
                totals.score.to_string(),
                format!("{:.1}", totals.score as f64 / totals.games as f64),
                totals.bingos.to_string(),
                totals.judged.to_string(),
                totals.mean_loss().map_or("-".into(), describe_mean),
            ]
        });
        let columns = [
            ("Player", Column::LEFT),
            ("Games", Column::RIGHT),
            ("Wins", Column::RIGHT),
            ("Spread", Column::RIGHT),
            ("Points", Column::RIGHT),
            ("Mean score", Column::RIGHT),
            ("Bingos", Column::RIGHT),
            ("Judged", Column::RIGHT),
            ("Mean loss", Column::RIGHT),
        ];
        writeln!(out, "{}", table(columns, rows).join("\n"))?;

        let unfinished = |totals: &Totals| totals.games - totals.finished;
        // Each game is counted for both of its players.
        match self.players.values().map(unfinished).sum::<usize>() / 2 {
            0 => Ok(()),
            count => writeln!(
                out,
                "The wins leave out {}.",
                counted(count, "unfinished game")
            ),
        }
    }
}

fn write_worst_turns(
    out: &mut impl Write,
    worst: &[WorstTurn],
    terminal: Terminal,
) -> io::Result<()> {
    if worst.is_empty() {
        return Ok(());
    }
    writeln!(out, "\nThe worst turns")?;
    let columns = [
        ("Loss", Column::RIGHT),
        ("Who", Column::LEFT),
        ("Played", Column::LEFT),
        ("Best", Column::LEFT),
        ("Turn", Column::RIGHT),
        ("File", Column::LEFT),
    ];
    let lines = table(columns, worst.iter().map(|turn| turn.row.clone()));
    writeln!(out, "{}", lines[0])?;
    for (line, turn) in lines[1..].iter().zip(worst) {
        writeln!(out, "{line}")?;
        if terminal.is_attached {
            writeln!(out, "{REASON_INDENT}{}", turn.reason)?;
        }
    }
    Ok(())
}

/// The line of the columns' headings, and then one for each of `rows`.
fn table<const N: usize>(
    columns: [(&str, Column); N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<String> {
    let headings = columns.map(|(heading, _)| heading.to_owned());
    let rows: Vec<_> = std::iter::once(headings).chain(rows).collect();
    Aligner::new(columns.map(|(_, layout)| layout), GUTTER).lines(&rows)
}
