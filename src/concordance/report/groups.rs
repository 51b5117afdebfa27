//! Prints the tables that have a row for each group: dispersion and the summary.

use std::io;

use super::Report;
use crate::concordance::views::dispersion::{BINS, Dispersion};
use crate::concordance::views::listing::Listing;
use crate::concordance::views::summary::{Size, Summary};
use crate::escape::printable;
use crate::output::width::{GUTTER, display_width};
use crate::output::{Cell, Format};

/// The characters of a plot, from no hits to the most that any part of the group has.
const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];

/// The terminal columns that are set aside for the numbers of a row.
const NUMBERS_WIDTH: usize = 33;
/// However narrow the terminal, a group's name may be this wide.
const MIN_NAME_WIDTH: usize = 12;

impl Report {
    /// Prints the dispersion of the `queries`, and then the number of all hits. A single query gets
    /// no column.
    pub fn dispersion(
        &mut self,
        listing: Listing,
        queries: &[String],
        results: &[Dispersion],
    ) -> io::Result<()> {
        let has_several_queries = queries.len() > 1;
        let headings = [
            has_several_queries.then_some("query"),
            Some("file"),
            Some("words"),
            Some("hits"),
            Some("per_million"),
            Some("plot"),
        ];
        let mut fixed_width = NUMBERS_WIDTH;
        if has_several_queries {
            let widths = queries.iter().map(|query| display_width(&printable(query)));
            fixed_width += widths.fold("query".len(), usize::max) + GUTTER;
        }
        // On a narrow terminal the plot is half as wide, or a fifth beside long queries.
        let fits = |bins_per_character| {
            let needed = MIN_NAME_WIDTH + fixed_width + BINS / bins_per_character;
            self.line_width().is_none_or(|width| needed <= width)
        };
        let narrowest = if has_several_queries { 5 } else { 2 };
        let bins_per_character = [1, 2].into_iter().find(|&it| fits(it)).unwrap_or(narrowest);
        let names = results.iter().map(|result| result.name.as_str());
        let names = self.leaving_room(names, fixed_width + BINS / bins_per_character);

        let format = self.format;
        let selected: Vec<_> = listing
            .select(0..results.len(), |&it| results[it].hits())
            .collect();
        let rows = selected.iter().map(|&index| {
            let result = &results[index];
            let plot = if format.is_text() {
                draw_plot(&result.histogram(), bins_per_character).into()
            } else {
                Cell::counts(format, result.histogram().into_iter())
            };
            [
                queries[result.query].as_str().into(),
                names[index].as_str().into(),
                result.words.into(),
                result.hits().into(),
                Cell::Score(result.per_million()),
                plot,
            ]
        });
        self.table(headings, rows)?;
        if let Some(list) = &mut self.kept_list {
            list.result_indices = selected;
        }
        self.note_hit_count(results.iter().map(Dispersion::hits).sum())
    }

    /// Prints the size of each group and, if there are several, of all together.
    pub fn summary(&mut self, listing: Listing, summary: &Summary) -> io::Result<()> {
        let headings = [
            Some("file"),
            Some("words"),
            Some("distinct"),
            listing.columns.coverage.then_some("covered"),
        ];
        let row = |name, size: &Size| {
            let covered = Cell::Score(size.coverage());
            [name, size.words.into(), size.distinct.into(), covered]
        };
        let names = self.leaving_room(summary.names.iter().map(String::as_str), NUMBERS_WIDTH);
        let mut rows: Vec<_> = listing
            .select(names.into_iter().zip(&summary.groups), |(_, size)| {
                size.words
            })
            .map(|(name, size)| row(Cell::from(name), size))
            .collect();
        if summary.groups.len() > 1 && rows.len() < listing.top {
            let name = match self.format {
                Format::Text => "total".into(),
                // This is `null`.
                Format::Json => Cell::json(&()),
                Format::Csv | Format::Xlsx => Cell::Absent,
            };
            rows.push(row(name, &summary.total));
        }
        self.table(headings, rows.into_iter())
    }

    /// `names`, shortened on a terminal so that `columns` are left for the rest of a row.
    fn leaving_room<'a>(
        &self,
        names: impl Iterator<Item = &'a str>,
        columns: usize,
    ) -> Vec<String> {
        self.shortened(names, |line_width| {
            line_width.saturating_sub(columns).max(MIN_NAME_WIDTH)
        })
    }
}

/// Draws `histogram` as a row of shades. They are rounded up, so that a single hit always shows.
fn draw_plot(histogram: &[u64], bins_per_character: usize) -> String {
    let counts = histogram
        .chunks(bins_per_character)
        .map(|bins| bins.iter().sum::<u64>());
    // Starting from 1 avoids a division by zero for a group without hits.
    let max_count = counts.clone().fold(1, u64::max);
    let darkest = SHADES.len() as u64 - 1;
    counts
        .map(|count| SHADES[(darkest * count).div_ceil(max_count) as usize])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_single_hit_shows_beside_any_number() {
        assert_eq!(draw_plot(&[0, 1, 25, 26, 75, 100], 1), "·░░▒▓█");
        assert_eq!(draw_plot(&[0, 0, 1, 0, 1, 1], 2), "·▒█");
        assert_eq!(draw_plot(&[0, 0], 1), "··");
    }
}
