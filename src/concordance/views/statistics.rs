//! Whether something occurs in a sample more often than chance would have it.

/// A word is `seen` in a `sample` of words, and has a `frequency` among the `total`.
#[derive(Clone, Copy)]
pub struct Contingency {
    pub seen: f64,
    pub sample: f64,
    pub frequency: f64,
    pub total: f64,
}

impl Contingency {
    fn excess(self) -> f64 {
        self.seen - self.sample * self.frequency / self.total
    }

    pub fn t_score(self) -> f64 {
        self.excess() / self.seen.sqrt()
    }

    /// Dunning's G² over all four cells, and negative for less than chance.
    pub fn log_likelihood(self) -> f64 {
        let Self { seen, sample, .. } = self;
        // Spans that overlap count a word twice, so the margins grow until no cell is below 0.
        let frequency = self.frequency.max(seen);
        let total = self.total.max(sample + frequency - seen);
        let cells = [
            (seen, sample * frequency),
            (sample - seen, sample * (total - frequency)),
            (frequency - seen, (total - sample) * frequency),
            (
                total - sample - frequency + seen,
                (total - sample) * (total - frequency),
            ),
        ];
        let filled = cells.into_iter().filter(|&(cell, _)| cell > 0.0);
        let sum: f64 = filled
            .map(|(cell, margins)| cell * (cell * total / margins).ln())
            .sum();
        (2.0 * sum).copysign(self.excess())
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn assert_close(found: f64, expected: f64) {
        assert!(
            (found - expected).abs() < 1e-4,
            "found {found}, expected {expected}"
        );
    }

    fn table(seen: u8, sample: u8, frequency: u8, total: u8) -> Contingency {
        let [seen, sample, frequency, total] = [seen, sample, frequency, total].map(f64::from);
        Contingency {
            seen,
            sample,
            frequency,
            total,
        }
    }

    #[test]
    fn more_than_chance_is_positive_and_less_is_negative() {
        // The cells are 4, 1, 1, 4 where chance has 2.5 in each: 2 (8 ln 1.6 + 2 ln 0.4).
        assert_close(table(4, 5, 5, 10).log_likelihood(), 3.8549);
        assert_close(table(1, 5, 5, 10).log_likelihood(), -3.8549);
        assert_close(table(4, 5, 5, 10).t_score(), 0.75);
        assert_close(table(1, 5, 5, 10).t_score(), -1.5);
        assert_close(table(2, 4, 5, 10).log_likelihood(), 0.0);
    }

    #[test]
    fn empty_cells_and_overlapping_spans_give_finite_figures() {
        // 2, 0, 0, 2 where chance has 1 in each: 8 ln 2.
        assert_close(table(2, 2, 2, 4).log_likelihood(), 5.5452);
        assert_close(table(2, 2, 1, 4).log_likelihood(), 5.5452);
        assert_close(table(2, 20, 1, 3).log_likelihood(), 0.0);
    }
}
