//! A pattern of letters to look up, and the name of a square.

use anyhow::{Result, ensure};

use super::rack::first_symbol;
use crate::input::{is_space, unexpected};
use crate::scrabble::game::{Direction, Square, Start};
use crate::scrabble::tiles::{Alphabet, BOARD_SIZE};
use crate::scrabble::words::lookup::PatternPart;

pub fn parse(typed: &str, alphabet: &Alphabet) -> Result<Vec<PatternPart>> {
    let plain = alphabet.normalize(typed.trim_matches(is_space));
    let (mut rest, mut parts) = (&*plain, Vec::new());
    ensure!(
        !rest.is_empty(),
        "found nothing, expected a word or a pattern"
    );
    while !rest.is_empty() {
        let part = if let Some(after) = rest.strip_prefix(['?', '_', '.', '*']) {
            if std::mem::replace(&mut rest, after).starts_with('*') {
                PatternPart::AnyRun
            } else {
                PatternPart::AnyLetter
            }
        } else {
            let letter = alphabet
                .take_letter(&mut rest)
                .or_else(|| Some(alphabet.take_tile(&mut rest)?.letter));
            let expected = || {
                format!(
                    "a letter ({}), ? for any one, or * for any run",
                    alphabet.describe()
                )
            };
            PatternPart::Letter(letter.ok_or_else(|| unexpected(first_symbol(rest), expected()))?)
        };
        parts.push(part);
    }
    parts.dedup_by(|a, b| *a == PatternPart::AnyRun && a == b);
    Ok(parts)
}

/// `8G` runs across, and `G8` down.
pub fn start(text: &str) -> Option<Start> {
    let is_letter = |symbol: char| symbol.is_ascii_alphabetic();
    let (row, column, direction) = match text.strip_prefix(is_letter) {
        Some(row) => (row, text.bytes().next()?, Direction::Down),
        None => (
            text.strip_suffix(is_letter)?,
            text.bytes().last()?,
            Direction::Across,
        ),
    };
    let row = row
        .parse::<usize>()
        .ok()
        .filter(|_| !row.starts_with('+'))?
        .checked_sub(1)?;
    let column = usize::from(column.to_ascii_uppercase() - b'A');
    (row < BOARD_SIZE && column < BOARD_SIZE).then(|| Start::of(Square { row, column }, direction))
}
