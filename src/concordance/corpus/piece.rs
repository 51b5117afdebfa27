//! A piece is a part of a long segment on its way to a passage.
//!
//! A chunk may end anywhere in a sentence. So where text is divided into units, a piece gives up
//! its unfinished end to the next, and every passage then holds whole units.

use std::ops::Range;

use anyhow::Result;

use super::labels::Label;
use super::segment::Origin;
use crate::concordance::text::tokenizer::Tokenizer;
use crate::concordance::text::units::Divider;
use crate::input::{MAX_UNIT_SIZE, count_line_ends, is_space, too_long};
use crate::name::Name;

/// A piece holds at most two units and a chunk. Only tagged text whose units all end inside tokens
/// makes a longer one, which is then taken for one unit.
const MAX_PIECE_SIZE: usize = 4 * MAX_UNIT_SIZE;

/// The fields are those of a [`Segment`](super::segment::Segment).
pub struct Piece {
    pub text: String,
    pub owned: Range<usize>,
    pub origin: Origin,
    pub labels: Vec<Label>,
}

impl Piece {
    /// Removes and returns whatever follows the last unit that is sure to be complete. The piece
    /// must own all of its text.
    pub fn split_off_unfinished(&mut self, divider: Divider, tokenizer: Tokenizer) -> Self {
        // No edge is inside a plain word, but one may be inside a tagged token.
        let can_cut = |&edge: &usize| match tokenizer {
            Tokenizer::Plain(_) => true,
            Tokenizer::Tagged(_) => tokenizer.can_cut_at(&self.text, edge),
        };
        let edge = divider
            .sure_edges(&tokenizer.as_shown(&self.text))
            .find(can_cut);
        self.split_off(edge.unwrap_or(0))
    }

    fn split_off(&mut self, offset: usize) -> Self {
        let text = self.text.split_off(offset);
        self.owned.end = offset;
        let origin = self.origin.after(&self.text);
        // The label that holds at the cut belongs to both sides.
        let started = self
            .labels
            .partition_point(|label| label.start <= origin.bytes_before);
        let labels = self.labels[started.saturating_sub(1)..].to_vec();
        self.labels.truncate(started);
        Self {
            owned: 0..text.len(),
            text,
            origin,
            labels,
        }
    }

    /// Fails if a unit, complete or not, is too long to be kept in memory. `file` is the piece's.
    pub fn check_units(&self, divider: Divider, tokenizer: Tokenizer, file: &Name) -> Result<()> {
        if divider.is_whole() || self.text.len() <= MAX_UNIT_SIZE {
            return Ok(());
        }
        let text = tokenizer.as_shown(&self.text);
        let long_unit = divider.units(&text).find(|it| it.len() > MAX_UNIT_SIZE);
        let uncut = (text.len() > MAX_PIECE_SIZE).then_some(0..text.len());
        let Some(unit) = long_unit.or(uncut) else {
            return Ok(());
        };
        let from_start = text[unit.start..].trim_start_matches(is_space);
        let lines_before = count_line_ends(&text[..text.len() - from_start.len()]);
        let line = self.origin.place.plus_lines(lines_before).line();
        Err(too_long(divider.unit_name(), from_start).context(file.at(line)))
    }
}
