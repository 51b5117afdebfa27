//! Reads a file of games.
//!
//! After an optional title comes the number of games, and then three lines for each: the size of
//! the piles, player 1's pile and player 2's. Empty lines are skipped.
//!
//! ```text
//! 1
//! 4
//! 8 9 K 7
//! Q K 4 Q
//! ```

use std::mem;

use anyhow::{Context, Error, Result, bail};

use super::card::{Deck, Rank};
use super::deal::Deal;
use super::pile_text::{self, is_separator};
use crate::input::{Chunk, Input, unexpected};
use crate::name::Name;

/// One game of the file.
#[derive(Debug, PartialEq)]
pub struct NumberedDeal {
    /// The game's place in the file, counting from 1.
    pub number: u64,
    /// The number of the game's first line, for messages.
    pub line: u64,
    pub deal: Deal,
}

/// Yields the games in batches, one for each chunk of the input, so that games that are typed can
/// be answered as they arrive. An error comes after all the games before it, and is the last item.
pub struct GamesFile {
    input: Input,
    parser: Parser,
    state: State,
}

enum State {
    Reading,
    /// This error has been found, and is the next item.
    Failed(Error),
    Finished,
}

impl GamesFile {
    pub fn new(input: Input, deck: Deck) -> Self {
        Self {
            input,
            parser: Parser::new(deck),
            state: State::Reading,
        }
    }

    /// Reads the next chunk, and sets the state for the one after it.
    fn read_batch(&mut self) -> Vec<NumberedDeal> {
        let mut entries = Vec::new();
        let next_state = match self.input.next() {
            Some(Ok(chunk)) => {
                let parsed = self.parser.read_chunk(&chunk, &mut entries);
                parsed.map(|()| State::Reading)
            }
            Some(Err(error)) => Err(error),
            None => {
                let checked = self.parser.check_complete(self.input.name());
                checked.map(|()| State::Finished)
            }
        };
        self.state = next_state.unwrap_or_else(State::Failed);
        entries
    }
}

impl Iterator for GamesFile {
    type Item = Result<Vec<NumberedDeal>>;

    fn next(&mut self) -> Option<Self::Item> {
        match mem::replace(&mut self.state, State::Finished) {
            State::Reading => Some(Ok(self.read_batch())),
            State::Failed(error) => Some(Err(error)),
            State::Finished => None,
        }
    }
}

/// A state machine that takes a line at a time, because a game may span two chunks.
struct Parser {
    deck: Deck,
    expected: Expected,
    /// The number of games that the file says it holds.
    declared_games: u64,
    /// The number of the line that says so.
    declaration_line: u64,
    games_read: u64,
    /// The number of the last line that was not empty.
    last_line: u64,
    /// The number of the first line of the game that is being read.
    game_line: u64,
    /// The cards so far of the game that is being read.
    cards: Vec<Rank>,
}

/// What the next line must hold.
#[derive(Clone, Copy)]
enum Expected {
    TitleOrCount,
    Count,
    /// The sizes that start the next game. After the last game, no line may follow.
    PileSizes,
    FirstPile(PileSizes),
    SecondPile(PileSizes),
}

impl Parser {
    fn new(deck: Deck) -> Self {
        Self {
            deck,
            expected: Expected::TitleOrCount,
            declared_games: 0,
            declaration_line: 0,
            games_read: 0,
            last_line: 0,
            game_line: 0,
            cards: Vec::new(),
        }
    }

    /// Appends to `entries` each game that ends in `chunk`, up to the first error.
    fn read_chunk(&mut self, chunk: &Chunk, entries: &mut Vec<NumberedDeal>) -> Result<()> {
        for (number, line) in chunk.lines() {
            // A spreadsheet pads short rows, and empty ones, with separators.
            let line = line.trim_matches(is_separator);
            if line.is_empty() {
                continue;
            }
            self.last_line = number;
            self.expected = self
                .read_line(line, entries)
                .with_context(|| chunk.file.at(number))?;
        }
        Ok(())
    }

    /// Takes in one line, and returns what the next must hold.
    fn read_line(&mut self, line: &str, entries: &mut Vec<NumberedDeal>) -> Result<Expected> {
        match self.expected {
            Expected::TitleOrCount if is_title(line) => Ok(Expected::Count),
            Expected::TitleOrCount | Expected::Count => {
                self.declared_games = line.parse().map_err(|_| self.unexpected(line))?;
                self.declaration_line = self.last_line;
                Ok(Expected::PileSizes)
            }
            Expected::PileSizes if self.has_all_games() => Err(self.unexpected(line)),
            Expected::PileSizes => {
                let sizes = PileSizes::parse(line).ok_or_else(|| self.unexpected(line))?;
                self.cards.reserve(sizes.first + sizes.second);
                self.game_line = self.last_line;
                Ok(Expected::FirstPile(sizes))
            }
            Expected::FirstPile(sizes) => {
                pile_text::read(line, sizes.first, self.deck, &mut self.cards)?;
                Ok(Expected::SecondPile(sizes))
            }
            Expected::SecondPile(sizes) => {
                pile_text::read(line, sizes.second, self.deck, &mut self.cards)?;
                let cards = mem::take(&mut self.cards);
                self.games_read += 1;
                entries.push(NumberedDeal {
                    number: self.games_read,
                    line: self.game_line,
                    deal: Deal::new(cards, sizes.first).context("cannot deal such piles")?,
                });
                Ok(Expected::PileSizes)
            }
        }
    }

    /// Fails unless the file may end here.
    fn check_complete(&self, file: &Name) -> Result<()> {
        if matches!(self.expected, Expected::PileSizes) && self.has_all_games() {
            return Ok(());
        }
        let place = file.at(self.last_line + 1);
        let expected = self.describe_expected();
        bail!("{place}: found the end of the file, expected {expected}")
    }

    fn has_all_games(&self) -> bool {
        self.games_read == self.declared_games
    }

    fn unexpected(&self, line: &str) -> Error {
        unexpected(line, self.describe_expected())
    }

    /// What the next line must hold, in words for a message.
    fn describe_expected(&self) -> String {
        let game = self.games_read + 1;
        let declaration = format!(
            "line {} declares {} game(s)",
            self.declaration_line, self.declared_games
        );
        match self.expected {
            Expected::TitleOrCount | Expected::Count => "the number of games".into(),
            Expected::PileSizes if self.has_all_games() => {
                format!("the end of the file: {declaration}")
            }
            Expected::PileSizes => {
                let largest = Deck::MAX_CARDS / 2;
                format!("the pile size (1 to {largest}) of game {game}: {declaration}")
            }
            Expected::FirstPile(_) => format!("player 1's pile in game {game}"),
            Expected::SecondPile(_) => format!("player 2's pile in game {game}"),
        }
    }
}

/// Whether the file's first line is a title. A line such as `-3` or `2.5` is not: it is a bad
/// count, and skipping it would hide that.
fn is_title(line: &str) -> bool {
    line.contains(char::is_alphabetic) || !line.contains(char::is_numeric)
}

/// The number of cards in player 1's pile, and in player 2's.
#[derive(Clone, Copy)]
struct PileSizes {
    first: usize,
    second: usize,
}

impl PileSizes {
    /// Reads one size for both piles, or one for each. Returns `None` unless they make a legal
    /// deal.
    fn parse(line: &str) -> Option<Self> {
        let (first, second) = line.split_once(is_separator).unwrap_or((line, line));
        let first = usize::from(first.parse::<u8>().ok()?);
        let second = usize::from(second.trim_start_matches(is_separator).parse::<u8>().ok()?);
        let is_legal = first > 0 && second > 0 && first + second <= Deck::MAX_CARDS;
        is_legal.then_some(Self { first, second })
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::compete::card::tests::any_deck;
    use crate::compete::deal::tests::deal;
    use crate::testing::for_all;

    /// Every game of `input`, and then any error's message.
    fn read(input: Input, deck: Deck) -> Vec<Result<NumberedDeal, String>> {
        GamesFile::new(input, deck)
            .flatten_ok()
            .map(|entry| entry.map_err(|error| format!("{error:#}")))
            .collect()
    }

    #[test]
    fn a_spreadsheet_of_games_is_read() {
        let input = Input::of("Friday;;\n1;;\n;;\n3;;\n10;a;2\nk10\t9\n");
        let expected = NumberedDeal {
            number: 1,
            line: 4,
            deal: deal("TA2", "KT9"),
        };
        assert_eq!(read(input, Deck::STANDARD), [Ok(expected)]);
    }

    #[test]
    fn any_text_reads_the_same_wherever_it_is_cut() {
        let texts = "[0-3x]\n(2\n([2A] 10\n){2}|[12é]\n([2A1, ]{1,3}\n){1,2}){0,4}";
        for_all(500, (texts, 1..9usize), |(text, chunk_size)| {
            let whole = Input::of(text.as_str());
            let cut = Input::of(text.as_str()).chunk_size(chunk_size);
            assert_eq!(read(cut, Deck::STANDARD), read(whole, Deck::STANDARD));
        });
    }

    #[test]
    fn no_input_makes_the_reader_panic_and_only_its_last_item_is_an_error() {
        // Random bytes seldom get past the count, so most cases start well and go wrong later.
        let files = prop_oneof![
            vec(any::<u8>(), 0..40),
            "[0-9]{1,21}\n([-+0-9 ,]{1,8}\n){0,3}".prop_map(String::into_bytes),
            "2\n[12]\n(([0-9AaTSh♠♧\u{fe0f}é ,;]|10|[0-9]{21}|.){1,3}\n){1,5}"
                .prop_map(String::into_bytes),
        ];
        for_all(3000, (files, any_deck()), |(bytes, deck)| {
            let items = read(Input::of(bytes), deck);
            assert!(items.iter().rev().skip(1).all(Result::is_ok));
        });
    }

    #[test]
    fn printed_piles_read_back() {
        let games = any_deck().prop_flat_map(|deck| {
            let pile = vec(select(deck.cards()), 1..=Deck::MAX_CARDS / 2);
            (Just(deck), pile.clone(), pile)
        });
        for_all(200, games, |(deck, one, two)| {
            let lines = [
                "1".to_string(),
                format!("{} {}", one.len(), two.len()),
                pile_text::write(&one, deck),
                pile_text::write(&two, deck),
            ];
            let items = read(Input::of(lines.join("\n")), deck);
            let entry = items.into_iter().exactly_one().unwrap().unwrap();
            assert_eq!(entry.deal.piles(), [one, two]);
        });
    }
}
