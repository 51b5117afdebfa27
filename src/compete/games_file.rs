//! The file of deals: the number of games, then a pile size and two piles for each.

use std::mem;

use anyhow::{Context, Result, anyhow, bail};

use super::card::{Deck, Rank};
use super::deal::Deal;
use crate::input::{Chunk, Input, excerpt, is_space, unexpected};
use crate::name::Name;

#[derive(Debug, PartialEq)]
pub struct Game {
    pub number: u64,
    pub line: u64,
    pub deal: Deal,
}

/// The games of a chunk at a time. A fault comes last, after every game before it.
pub fn read(mut input: Input, deck: Deck) -> impl Iterator<Item = Result<Vec<Game>>> {
    let mut parser = Some(Parser::default());
    let batches = std::iter::from_fn(move || {
        let mut current = parser.take()?;
        let mut games = Vec::new();
        let fault = match input.next() {
            Some(chunk) => {
                let fault = chunk
                    .and_then(|chunk| current.read(&chunk, deck, &mut games))
                    .err();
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
        sizes: [usize; 2],
    },
}

impl Parser {
    fn read(&mut self, chunk: &Chunk, deck: Deck, games: &mut Vec<Game>) -> Result<()> {
        for (number, line) in chunk.lines() {
            // A spreadsheet pads short rows, and empty ones, with separators.
            let line = line.trim_matches(is_separator);
            if !line.is_empty() {
                self.line = number;
                games.extend(
                    self.read_line(line, deck)
                        .with_context(|| chunk.file.at(number))?,
                );
            }
        }
        Ok(())
    }

    fn read_line(&mut self, line: &str, deck: Deck) -> Result<Option<Game>> {
        match self.next {
            Expected::TitleOrCount if is_title(line) => self.next = Expected::Count,
            Expected::TitleOrCount | Expected::Count => {
                self.declared = line
                    .parse()
                    .map_err(|_| unexpected(line, self.expected()))?;
                (self.count_line, self.next) = (self.line, Expected::PileSize);
            }
            Expected::PileSize => {
                let sizes = pile_sizes(line).filter(|_| self.games < self.declared);
                let sizes = sizes.ok_or_else(|| unexpected(line, self.expected()))?;
                self.cards.reserve(sizes[0] + sizes[1]);
                (self.game_line, self.next) = (self.line, Expected::Pile { sizes });
            }
            Expected::Pile { sizes } => {
                read_pile(
                    line,
                    sizes[usize::from(!self.cards.is_empty())],
                    deck,
                    &mut self.cards,
                )?;
                if self.cards.len() > sizes[0] {
                    (self.games, self.next) = (self.games + 1, Expected::PileSize);
                    let (number, line) = (self.games, self.game_line);
                    let deal = Deal::new(mem::take(&mut self.cards), sizes[0]);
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
        let declared = format!(
            "line {} declares {} game(s)",
            self.count_line, self.declared
        );
        match self.next {
            Expected::TitleOrCount | Expected::Count => "the number of games".into(),
            Expected::PileSize if game > self.declared => {
                format!("the end of the file: {declared}")
            }
            Expected::PileSize => {
                let largest = Deck::MOST_CARDS / 2;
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

/// One size for both piles, or one for each.
fn pile_sizes(line: &str) -> Option<[usize; 2]> {
    let (first, second) = line.split_once(is_separator).unwrap_or((line, line));
    let size = |text: &str| {
        text.trim_start_matches(is_separator)
            .parse::<u8>()
            .ok()
            .filter(|&size| size > 0)
            .map(usize::from)
    };
    Some([size(first)?, size(second)?]).filter(|[first, second]| first + second <= Deck::MOST_CARDS)
}

fn is_suit(symbol: char) -> bool {
    matches!(
        symbol.to_ascii_uppercase(),
        'S' | 'H' | 'D' | 'C' | '♠'..='♧'
    )
}

/// The card that is written as a number at the start of `text`, and the text after it.
/// Only a ten may be joined to other cards: `123` could be read in two ways.
fn numbered(text: &str, is_set_off: bool, deck: Deck) -> Option<(Rank, &str)> {
    let (digits, rest) = text.split_at(
        text.find(|symbol: char| !symbol.is_ascii_digit())
            .unwrap_or(text.len()),
    );
    let is_alone = is_set_off
        && rest
            .chars()
            .next()
            .is_none_or(|next| is_separator(next) || is_suit(next));
    match text.strip_prefix("10").filter(|_| !deck.is_numbered()) {
        Some(rest) => Some((deck.by_number(10)?, rest)),
        None => Some((
            deck.by_number(digits.parse().ok().filter(|_| is_alone)?)?,
            rest,
        )),
    }
}

fn read_pile(line: &str, size: usize, deck: Deck, cards: &mut Vec<Rank>) -> Result<()> {
    let (before, mut symbols) = (cards.len(), line.chars());
    while let Some(symbol) = symbols.next() {
        if let Some(rank) = deck.by_symbol(symbol) {
            cards.push(rank);
        } else if !is_separator(symbol) {
            let (earlier, text) =
                line.split_at(line.len() - symbols.as_str().len() - symbol.len_utf8());
            let is_set_off = earlier
                .chars()
                .next_back()
                .is_none_or(|last| is_separator(last) || is_suit(last));
            // A phone's keyboard puts a selector after a suit's sign.
            if is_suit(symbol) && !is_set_off || symbol == '\u{fe0f}' {
                continue;
            }
            let Some((rank, rest)) = numbered(text, is_set_off, deck) else {
                let digits = text
                    .find(|symbol: char| !symbol.is_ascii_digit())
                    .unwrap_or(text.len());
                return Err(unexpected(
                    &text[..digits.max(symbol.len_utf8())],
                    format!("a card: {}", deck.describe()),
                ));
            };
            cards.push(rank);
            symbols = rest.chars();
        }
    }
    match cards.len() - before {
        found if found == size => Ok(()),
        found => Err(anyhow!(
            "found {found} card(s) in {}, expected {size}",
            excerpt(line)
        )),
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::super::deal::tests::deal;
    use super::*;
    use crate::testing::seeded;

    fn games(text: &str, chunk_size: usize) -> Vec<Result<Game, String>> {
        let batches = read(Input::of(text).chunk_size(chunk_size), Deck::USUAL);
        batches
            .flatten_ok()
            .map(|game| game.map_err(|error| format!("{error:#}")))
            .collect()
    }

    #[test]
    fn a_spreadsheet_of_games_is_read() {
        let game = Game {
            number: 1,
            line: 4,
            deal: deal("TA2", "KT9"),
        };
        assert_eq!(
            games("Friday;;\n1;;\n;;\n3;;\n10;a;2\nk10\t9\n", 99),
            [Ok(game)]
        );
    }

    #[test]
    fn a_card_may_have_a_suit_or_be_a_number() {
        let pile = |line, deck: &str| {
            let (mut cards, deck) = (Vec::new(), deck.parse().unwrap());
            read_pile(line, 3, deck, &mut cards).ok().map(|()| {
                cards
                    .iter()
                    .map(|&card| deck.name(card))
                    .collect::<Vec<_>>()
                    .join(" ")
            })
        };
        for line in ["AD 10h 2C", "A♦\u{fe0f}10♡2♣", "14,10;2", "14S T 2", "A102"] {
            assert_eq!(pile(line, "13x4").as_deref(), Some("A T 2"), "{line}");
        }
        for line in [
            "15 2 3", "1 2 3", "A14 2", "14A 2", "142 3", "A S 2 3", "ASS 2 3", "0 2 3",
        ] {
            assert_eq!(pile(line, "13x4"), None, "{line}");
        }
        assert_eq!(pile("1 102H 208", "208x1").as_deref(), Some("1 102 208"));
        assert_eq!(
            [
                pile("1 2 15", "14x1"),
                pile("1 2 A", "14x1"),
                pile("2 3 5", "3x2")
            ],
            [None, None, None]
        );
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
