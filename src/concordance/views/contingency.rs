//! Tests whether a word occurs in a sample of a text more often than chance would have it.

/// A 2×2 contingency table, given by one cell and its margins. It divides all the words of a text
/// by whether they are in the sample, and by whether they are the word in question.
#[derive(Clone, Copy)]
pub struct ContingencyTable {
    /// The word's occurrences in the sample.
    pub observed: f64,
    /// All words in the sample.
    pub sample_size: f64,
    /// The word's occurrences in the whole text, including the sample.
    pub frequency: f64,
    /// All words in the whole text.
    pub total: f64,
}

impl ContingencyTable {
    /// How often chance would put the word in the sample.
    fn expected(self) -> f64 {
        self.sample_size * self.frequency / self.total
    }

    pub fn t_score(self) -> f64 {
        (self.observed - self.expected()) / self.observed.sqrt()
    }

    /// Dunning's G² over all four cells, made negative if the word is rarer than expected.
    pub fn log_likelihood(self) -> f64 {
        let observed = self.observed;
        let inside = self.sample_size;
        // Windows that overlap count a word twice, so the margins are raised as far as is needed
        // to leave no cell below 0.
        let word = self.frequency.max(observed);
        let total = self.total.max(inside + word - observed);
        let outside = total - inside;
        let other_words = total - word;

        // A cell's term is O ln(O / E), where E is the product of its margins over the total.
        let term = |cell: f64, row: f64, column: f64| {
            if cell > 0.0 {
                cell * (cell * total / (row * column)).ln()
            } else {
                0.0
            }
        };
        let sum = term(observed, inside, word)
            + term(inside - observed, inside, other_words)
            + term(word - observed, outside, word)
            + term(outside - word + observed, outside, other_words);
        (2.0 * sum).copysign(observed - self.expected())
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    #[track_caller]
    pub fn assert_close(found: f64, expected: f64) {
        assert!(
            (found - expected).abs() < 1e-4,
            "found {found}, expected {expected}"
        );
    }

    fn table(observed: u8, sample_size: u8, frequency: u8, total: u8) -> ContingencyTable {
        ContingencyTable {
            observed: observed.into(),
            sample_size: sample_size.into(),
            frequency: frequency.into(),
            total: total.into(),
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
