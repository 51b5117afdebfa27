//! Lists of words, with their counts, places or scores, as users see them.

use std::cmp::Reverse;
use std::io::{self, Write};

use foldhash::HashSet;
use itertools::Either;

use super::collocates::Collocate;
use super::corpus::Place;
use super::index::Index;
use super::lists::{Concordance, Entry};
use crate::output::{Cell, Format, Rows};
use crate::top;

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Word,
    Count,
    LogDice,
}

/// How a list is shown. Ties in any order stay alphabetical.
#[derive(Clone, Copy)]
pub struct Listing {
    pub format: Format,
    pub order: Order,
    pub top: usize,
    pub with_counts: bool,
}

impl Listing {
    pub fn words<T>(
        self,
        out: &mut impl Write,
        concordance: &Concordance<T>,
        count: fn(&T) -> u64,
    ) -> io::Result<()> {
        let entries = self.arrange(concordance, count);
        let mut entries = entries.map(|Entry { word, value }| (word.as_str(), count(value)));
        match (self.with_counts, self.format) {
            (false, Format::Text) => entries.try_for_each(|(word, _)| {
                out.write_all(word.as_bytes())?;
                out.write_all(b"\n")
            }),
            (false, format) => table(out, format, ["word"], entries.map(|(word, _)| [word.into()])),
            (true, format) => {
                let rows = entries.map(|(word, count)| [word.into(), Cell::Count(count)]);
                table(out, format, ["word", "count"], rows)
            }
        }
    }

    pub fn places(self, out: &mut impl Write, index: &Index, with_file: bool) -> io::Result<()> {
        let entries = self.arrange(&index.concordance, |each| each.count);
        let rows = entries.map(|Entry { word, value }| {
            let mut labels = HashSet::default();
            // Lines far apart may have one label.
            let places = index.places(value).filter(|&place| {
                place.label.as_ref().is_none_or(|label| labels.insert((place.file.as_str(), label)))
            });
            let places = places.map(|place| reference(place, with_file));
            [word.as_str().into(), Cell::List(places.collect())]
        });
        table(out, self.format, ["word", "places"], rows)
    }

    pub fn collocates(self, out: &mut impl Write, found: Vec<Collocate>) -> io::Result<()> {
        let found = match self.order {
            Order::Word => found,
            Order::Count => top::best(found, self.top, |collocate| Reverse(collocate.count)),
            Order::LogDice => {
                top::best(found, self.top, |collocate| top::highest_first(collocate.log_dice))
            }
        };
        let rows = found.iter().take(self.top).map(|Collocate { word, count, log_dice, mi }| {
            [word.as_str().into(), Cell::Count(*count), Cell::Score(*log_dice), Cell::Score(*mi)]
        });
        table(out, self.format, ["word", "count", "log_dice", "mi"], rows)
    }

    fn arrange<T>(
        self,
        words: &Concordance<T>,
        count: fn(&T) -> u64,
    ) -> impl Iterator<Item = &Entry<T>> {
        let entries = if self.order == Order::Count {
            Either::Left(
                top::best(words.entries(), self.top, |entry| Reverse(count(&entry.value)))
                    .into_iter(),
            )
        } else {
            Either::Right(words.entries())
        };
        entries.take(self.top)
    }
}

/// A place's label or else its line, after its file if there are several.
pub fn reference(place: &Place, with_file: bool) -> Cell<'_> {
    let within = place.label.as_deref().map_or(Cell::Count(place.line), Cell::from);
    if with_file {
        Cell::Text(format!("{}:{}", place.file.as_str(), within.to_text()).into())
    } else {
        within
    }
}

pub fn table<'a, const N: usize>(
    out: &mut impl Write,
    format: Format,
    columns: [&'static str; N],
    mut cells: impl Iterator<Item = [Cell<'a>; N]>,
) -> io::Result<()> {
    let mut rows = Rows::start(out, format, &columns)?;
    cells.try_for_each(|row| rows.write(&row))?;
    rows.finish()
}
