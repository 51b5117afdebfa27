//! Tables with a row for each file.

use std::io;

use super::Report;
use super::lists::Listing;
use crate::concordance::views::dispersion::{Dispersion, STRETCHES};
use crate::concordance::views::summary::{Size, Summary};
use crate::output::{Cell, Format};

/// From no hits in a stretch to the most in any stretch of the file.
const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];

/// What text calls the last row of a summary.
const TOTAL: &str = "total";

/// The columns of a terminal that a row's figures need, and the fewest that are left for a name.
const FIGURES: usize = 33;
const SHORTEST_NAME: usize = 12;

impl Report {
    pub fn dispersion(&mut self, listing: Listing, found: &[Dispersion]) -> io::Result<()> {
        let is_narrow = self
            .room()
            .is_some_and(|room| room < SHORTEST_NAME + FIGURES + STRETCHES);
        let (stretches_a_block, format) = (1 + usize::from(is_narrow), self.format);
        let names = self.names_beside(FIGURES + STRETCHES / stretches_a_block);
        let files = listing.arrange(names.into_iter().zip(found), |(_, file)| file.hits());
        let rows = files.map(|(name, file)| {
            let plot = if format == Format::Text {
                bar_code(&file.plot, stretches_a_block).into()
            } else {
                Cell::counts(format, file.plot.into_iter())
            };
            [
                name.into(),
                file.words.into(),
                file.hits().into(),
                Cell::Score(file.per_million()),
                plot,
            ]
        });
        self.table(&["file", "words", "hits", "per_million", "plot"], rows)?;
        self.count_hits(found.iter().map(Dispersion::hits).sum())
    }

    pub fn summary(&mut self, listing: Listing, summary: &Summary) -> io::Result<()> {
        let no_file = match self.format {
            Format::Text => TOTAL.into(),
            Format::Json => Cell::json(&()),
            Format::Csv | Format::Xlsx => Cell::Absent,
        };
        let files = self.names_beside(FIGURES).into_iter().zip(&summary.files);
        let files = listing.arrange(files, |(_, size)| size.words);
        let all = (summary.files.len() > 1).then_some((no_file, &summary.all));
        let rows = files
            .map(|(name, size)| (name.into(), size))
            .chain(all)
            .take(listing.top);
        let rows =
            rows.map(|(file, &Size { words, distinct })| [file, words.into(), distinct.into()]);
        self.table(&["file", "words", "distinct"], rows)
    }

    fn names_beside(&self, columns: usize) -> Vec<String> {
        self.names(|room| room.saturating_sub(columns).max(SHORTEST_NAME))
    }
}

fn bar_code(plot: &[u64], stretches_a_block: usize) -> String {
    let blocks = plot
        .chunks(stretches_a_block)
        .map(|block| block.iter().sum::<u64>());
    let (most, darkest) = (blocks.clone().fold(1, u64::max), SHADES.len() as u64 - 1);
    blocks
        .map(|hits| SHADES[(darkest * hits).div_ceil(most) as usize])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_single_hit_shows_beside_any_number() {
        assert_eq!(bar_code(&[0, 1, 25, 26, 75, 100], 1), "·░░▒▓█");
        assert_eq!(bar_code(&[0, 0, 1, 0, 1, 1], 2), "·▒█");
        assert_eq!(bar_code(&[0, 0], 1), "··");
    }
}
