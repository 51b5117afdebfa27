//! Adds up the reviews of many games, and prints how each player did and the worst turns.

use std::io::{self, Write};

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use serde::Serialize;

use super::moves::MoveNotation;
use super::review::ReviewReport;
use super::scoresheet::describe_loss;
use super::word_list_sentence;
use crate::escape::printable;
use crate::name::Name;
use crate::output::{Aligner, Cell, Column, Format, Screen};
use crate::scrabble::game::Seat;
use crate::scrabble::strategy::{Ranking, chance};
use crate::top::highest_first;

const WORST_TURN_COUNT: usize = 10;

/// The spaces between two columns.
const GUTTER: usize = 2;

pub struct FolderReport<'a> {
    ranking: Ranking,
    /// The file of the word list, unless that is the built-in one.
    list: Option<&'a Name>,
    /// By nickname, in the order in which they first appear.
    players: IndexMap<String, Totals, RandomState>,
    /// The greatest loss first.
    worst_turns: Vec<WorstTurn>,
}

/// The sums over one player's games.
#[derive(Default, Serialize)]
struct Totals {
    games: usize,
    score: i64,
    bingos: usize,
    /// How many turns were judged.
    judged: usize,
    loss: f64,
}

impl Totals {
    /// The loss of a judged turn, if there was any such turn.
    fn mean_loss(&self) -> Option<f64> {
        (self.judged > 0).then(|| chance::round_finely(self.loss / self.judged as f64))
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
    /// Its row of the table. JSON has all that in the turn's own object.
    #[serde(skip)]
    row: [String; 6],
}

impl<'a> FolderReport<'a> {
    pub fn new(ranking: Ranking, list: Option<&'a Name>) -> Self {
        Self {
            ranking,
            list,
            players: IndexMap::default(),
            worst_turns: Vec::new(),
        }
    }

    pub fn add(&mut self, review: &ReviewReport, file: &Name) {
        for seat in Seat::BOTH {
            let totals = self
                .players
                .entry(review.players[seat].clone())
                .or_default();
            totals.games += 1;
            totals.score += i64::from(review.final_scores[seat]);
            totals.bingos += review.bingo_count(seat);
            totals.judged += review.judgements_of(seat).count();
            totals.loss = chance::round_finely(totals.loss + review.total_loss(seat));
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
    pub fn write(&self, out: &mut impl Write, format: Format, screen: Screen) -> io::Result<()> {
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
            write_worst_turns(out, worst)?;
            if screen.is_terminal {
                writeln!(out, "{}", word_list_sentence(self.list))?;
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
            ("Points", Column::RIGHT),
            ("Mean score", Column::RIGHT),
            ("Bingos", Column::RIGHT),
            ("Turns judged", Column::RIGHT),
            ("Mean loss", Column::RIGHT),
        ];
        write_table(out, columns, rows)
    }
}

fn write_worst_turns(out: &mut impl Write, worst: &[WorstTurn]) -> io::Result<()> {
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
    write_table(out, columns, worst.iter().map(|turn| turn.row.clone()))
}

/// Writes `rows` under the heading of each column.
fn write_table<const N: usize>(
    out: &mut impl Write,
    columns: [(&str, Column); N],
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let headings = columns.map(|(heading, _)| heading.to_owned());
    let rows: Vec<_> = std::iter::once(headings).chain(rows).collect();
    let mut aligner = Aligner::new(columns.map(|(_, layout)| layout), GUTTER);
    for row in &rows {
        aligner.fit(row);
    }
    rows.iter()
        .try_for_each(|row| writeln!(out, "{}", aligner.line(row)))
}
