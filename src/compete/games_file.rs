//! The file of deals: the number of games, then a pile size and two piles for each.

use std::mem;

use anyhow::{Context, Result, anyhow, bail};

use super::card::Rank;
use super::table::Deal;
use crate::input::{Chunk, Input, excerpt, is_space, unexpected};
use crate::name::Name;

#[derive(Debug, PartialEq)]
pub struct Game {
    pub number: u64,
    pub line: u64,
    pub deal: Deal,
}

/// The games of a chunk at a time. A fault comes last, after every game before it.
pub fn read(mut input: Input) -> impl Iterator<Item = Result<Vec<Game>>> {
    let mut parser = Some(Parser::default());
    let batches = std::iter::from_fn(move || {
        let mut current = parser.take()?;
        let mut games = Vec::new();
        let fault = match input.next() {
            Some(chunk) => {
                let fault = chunk.and_then(|chunk| current.read(&chunk, &mut games)).err();
                parser = fault.is_none().then_some(current);
                fault
            }
            None => current.finish(input.name()).err(),
        };
        Some([Ok(games)].into_iter().chain(fault.map(Err)))
    });
    batches.flatten()
}

#[derive(Default)]
struct Parser {
    next: Expected,
    declared: u64,
    count_line: u64,
    games: u64,
    line: u64,
    game_line: u64,
    cards: Vec<Rank>,
}

#[derive(Clone, Copy, Default)]
enum Expected {
    #[default]
    TitleOrCount,
    Count,
    PileSize,
    Pile {
        size: usize,
    },
}

impl Parser {
    fn read(&mut self, chunk: &Chunk, games: &mut Vec<Game>) -> Result<()> {
        for (number, line) in chunk.lines() {
            // A spreadsheet pads short rows, and empty ones, with separators.
            let line = line.trim_matches(is_separator);
            if !line.is_empty() {
                self.line = number;
                games.extend(self.read_line(line).with_context(|| chunk.file.at(number))?);
            }
        }
        Ok(())
    }

    fn read_line(&mut self, line: &str) -> Result<Option<Game>> {
        match self.next {
            Expected::TitleOrCount if is_title(line) => self.next = Expected::Count,
            Expected::TitleOrCount | Expected::Count => {
                self.declared = line.parse().map_err(|_| unexpected(line, self.expected()))?;
                (self.count_line, self.next) = (self.line, Expected::PileSize);
            }
            Expected::PileSize => {
                let size = line.parse().ok().filter(|size| {
                    (1..=Deal::LARGEST_PILE).contains(size) && self.games < self.declared
                });
                let size = size.ok_or_else(|| unexpected(line, self.expected()))?;
                self.cards.reserve(2 * size);
                (self.game_line, self.next) = (self.line, Expected::Pile { size });
            }
            Expected::Pile { size } => {
                read_pile(line, size, &mut self.cards)?;
                if self.cards.len() == 2 * size {
                    (self.games, self.next) = (self.games + 1, Expected::PileSize);
                    let (number, line) = (self.games, self.game_line);
                    let deal = Deal::new(mem::take(&mut self.cards));
                    return Ok(deal.map(|deal| Game { number, line, deal }));
                }
            }
        }
        Ok(None)
    }

    fn finish(&self, file: &Name) -> Result<()> {
        if matches!(self.next, Expected::PileSize) && self.games == self.declared {
            return Ok(());
        }
        let (place, expected) = (file.at(self.line + 1), self.expected());
        bail!("{place}: found the end of the file, expected {expected}")
    }

    fn expected(&self) -> String {
        let game = self.games + 1;
        let declared = format!("line {} declares {} game(s)", self.count_line, self.declared);
        match self.next {
            Expected::TitleOrCount | Expected::Count => "the number of games".into(),
            Expected::PileSize if game > self.declared => {
                format!("the end of the file: {declared}")
            }
            Expected::PileSize => {
                let largest = Deal::LARGEST_PILE;
                format!("the pile size (1 to {largest}) of game {game}: {declared}")
            }
            Expected::Pile { .. } => {
                let player = if self.cards.is_empty() { 1 } else { 2 };
                format!("player {player}'s pile in game {game}")
            }
        }
    }
}

/// A line such as `-3` or `2.5` is a bad count, and skipping it would hide that.
fn is_title(line: &str) -> bool {
    line.contains(char::is_alphabetic) || !line.contains(char::is_numeric)
}

fn is_separator(character: char) -> bool {
    matches!(character, ' ' | ',' | ';') || is_space(character)
}

fn read_pile(line: &str, size: usize, cards: &mut Vec<Rank>) -> Result<()> {
    let before = cards.len();
    let mut symbols = line.chars();
    while let Some(symbol) = symbols.next() {
        if let Some(rank) = Rank::from_symbol(symbol) {
            cards.push(rank);
        } else if symbol == '1' && symbols.next() == Some('0') {
            cards.push(Rank::TEN);
        } else if !is_separator(symbol) {
            return Err(unexpected(&symbol.to_string(), "a card: 2 to 9, T or 10, J, Q, K or A"));
        }
    }
    match cards.len() - before {
        found if found == size => Ok(()),
        found => Err(anyhow!("found {found} card(s) in {}, expected {size}", excerpt(line))),
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::super::table::tests::deal;
    use super::*;
    use crate::testing::seeded;

    fn games(text: &str, chunk_size: usize) -> Vec<Result<Game, String>> {
        let batches = read(Input::of(text).chunk_size(chunk_size));
        batches.flatten_ok().map(|game| game.map_err(|error| format!("{error:#}"))).collect()
    }

    #[test]
    fn a_spreadsheet_of_games_is_read() {
        let game = Game { number: 1, line: 4, deal: deal("TA2", "KT9") };
        assert_eq!(games("Friday;;\n1;;\n;;\n3;;\n10;a;2\nk10\t9\n", 99), [Ok(game)]);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn any_text_reads_the_same_wherever_it_is_cut(
            text in "[0-3x]\n(2\n([2A] 10\n){2}|[12é]\n([2A1, ]{1,3}\n){1,2}){0,4}",
            chunk_size in 1..9usize,
        ) {
            prop_assert_eq!(games(&text, chunk_size), games(&text, 999));
        }
    }
}
