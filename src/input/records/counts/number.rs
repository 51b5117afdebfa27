//! Reads a count as spreadsheets and programs write it: `5000`, `5,000`, `5 000` or `5000.0`.

use anyhow::{Result, bail};
use itertools::Itertools;

use crate::input::is_space;
use crate::name::Name;

const DECIMAL_MARKS: [char; 2] = ['.', ','];

/// Floating point holds every whole number up to this one.
const MAX_EXACT_FLOAT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// Whether `cell` is a number of any kind, and so no word.
pub fn is_number(cell: &str) -> bool {
    let is_figure = |it: char| it.is_ascii_digit() || is_group_mark(it) || "+-%".contains(it);
    cell.contains(|it: char| it.is_ascii_digit())
        && (cell.chars().all(is_figure) || cell.parse::<f64>().is_ok())
}

/// Returns `None` unless `cell` is a whole number. Three digits after a mark are thousands.
pub fn parse_count(cell: &str) -> Option<u64> {
    let without_decimals = || {
        let (whole, decimals) = cell.rsplit_once(DECIMAL_MARKS)?;
        parse_groups(whole).filter(|_| decimals.bytes().all(|digit| digit == b'0'))
    };
    // R writes 100000 as 1e+05.
    let with_exponent = || {
        let number: f64 = cell.parse().ok().filter(|_| cell.contains(['e', 'E']))?;
        let is_count = number.fract() == 0.0 && (0.0..=MAX_EXACT_FLOAT).contains(&number);
        is_count.then_some(number as u64)
    };
    parse_groups(cell)
        .or_else(without_decimals)
        .or_else(with_exponent)
}

/// Whether `cell` might be a number with three decimals.
pub fn may_have_decimals(cell: &str, decimal_mark: char) -> bool {
    let parts = cell.split_once(decimal_mark);
    parts.is_some_and(|(_, decimals)| decimals.len() == 3)
}

/// Looks out for a list in which `12.000` may be twelve. A count of any other shape, such as `7`,
/// shows that its maker does not write three decimals.
pub struct DecimalCheck {
    decimal_mark: char,
    all_may_have_decimals: bool,
    /// The first count that was read as thousands, after its line.
    first_in_doubt: Option<(u64, String)>,
}

impl DecimalCheck {
    pub fn new(delimiter: Option<u8>) -> Self {
        Self {
            // Spreadsheets write semicolons where the comma is the decimal mark.
            decimal_mark: if delimiter == Some(b';') { ',' } else { '.' },
            all_may_have_decimals: true,
            first_in_doubt: None,
        }
    }

    pub fn add(&mut self, line: u64, count: &str) {
        self.all_may_have_decimals &= may_have_decimals(count, self.decimal_mark);
        if self.all_may_have_decimals && parse_groups(count).is_some() {
            self.first_in_doubt.get_or_insert((line, count.into()));
        }
    }

    pub fn finish(self, file: &Name) -> Result<()> {
        match self.first_in_doubt {
            Some((line, count)) if self.all_may_have_decimals => bail!(
                "{}: found {count:?}, and no count that shows whether {:?} marks thousands or \
                 decimals, expected counts without it",
                file.at(line),
                self.decimal_mark
            ),
            _ => Ok(()),
        }
    }
}

/// Reads digits, which one kind of mark may divide into thousands, or into India's lakhs.
fn parse_groups(text: &str) -> Option<u64> {
    let Some(mark) = text.chars().find(|it| !it.is_ascii_digit()) else {
        return text.parse().ok();
    };
    let groups = text.split(mark).collect_vec();
    let [first, middle @ .., last] = groups.as_slice() else {
        return None;
    };
    let is_grouped = is_group_mark(mark)
        && matches!(first.len(), 1..=3)
        && !first.starts_with('0')
        && middle.iter().all(|group| matches!(group.len(), 2 | 3))
        && last.len() == 3;
    groups.concat().parse().ok().filter(|_| is_grouped)
}

fn is_group_mark(character: char) -> bool {
    matches!(character, ',' | '.' | '\'' | '’' | '_') || is_space(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_may_have_thousands_or_zeros_after_its_point() {
        for cell in "1200000|1,200,000|1.200.000,00|1\u{202f}200\u{202f}000|1'200'000|12,00,000|\
                     1200000.000|1,200,000.0|1.2e+06"
            .split('|')
        {
            assert_eq!(parse_count(cell), Some(1_200_000), "{cell}");
            assert!(is_number(cell), "{cell}");
        }
    }

    #[test]
    fn no_other_number_is_a_count() {
        for cell in [
            "0.123", "12,34", "1234.567", "-5", "5%", "1e-3", "1e30", ",000",
        ] {
            assert!(is_number(cell) && parse_count(cell).is_none(), "{cell}");
        }
    }
}
