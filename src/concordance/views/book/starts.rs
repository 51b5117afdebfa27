//! The offsets at which the lines, or other parts, of a text start.
//!
//! A book looks up the line of every word, in no useful order. A binary search of all the lines
//! would then spend most of its time waiting for memory, so a directory narrows it to one block.

use std::ops::Range;

/// The bytes of text that one entry of the directory stands for.
const BLOCK_BYTES: usize = 1024;

#[derive(Default)]
pub struct Starts {
    offsets: Vec<usize>,
    /// For each block up to that of the last offset, how many offsets are before it.
    counts_before: Vec<usize>,
}

impl Starts {
    /// `offset` must not be less than the last.
    pub fn push(&mut self, offset: usize) {
        self.counts_before
            .resize(offset / BLOCK_BYTES + 1, self.offsets.len());
        self.offsets.push(offset);
    }

    pub fn push_if_new(&mut self, offset: usize) {
        if self.offsets.last() != Some(&offset) {
            self.push(offset);
        }
    }

    pub fn as_slice(&self) -> &[usize] {
        &self.offsets
    }

    /// Those after the start of `range` and before its end.
    pub fn inside(&self, range: &Range<usize>) -> &[usize] {
        let later = &self.offsets[self.index_at(range.start).map_or(0, |index| index + 1)..];
        &later[..later.partition_point(|&start| start < range.end)]
    }

    /// The index of the last start that is not after `offset`, if there is one.
    pub fn index_at(&self, offset: usize) -> Option<usize> {
        let count_before = |block| self.counts_before.get(block).copied();
        let block = offset / BLOCK_BYTES;
        let first = count_before(block).unwrap_or(self.offsets.len());
        let end = count_before(block + 1).unwrap_or(self.offsets.len());
        let in_block = self.offsets[first..end].partition_point(|&start| start <= offset);
        (first + in_block).checked_sub(1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;

    use super::*;
    use crate::testing::for_all;

    #[test]
    fn the_directory_finds_what_a_plain_search_does() {
        // These fall on and beside the edges of blocks.
        let offset = |(block, distance)| block * BLOCK_BYTES + distance - 1;
        let near_edges = (1..6_usize, 0..3_usize);
        let cases = (vec(near_edges.clone(), 0..9), near_edges);
        for_all(500, cases, |(points, sought)| {
            let mut offsets: Vec<_> = points.into_iter().map(offset).collect();
            offsets.sort();
            let mut starts = Starts::default();
            offsets.iter().for_each(|&it| starts.push(it));
            let want = offsets.iter().rposition(|&it| it <= offset(sought));
            assert_eq!(starts.index_at(offset(sought)), want);
        });
    }
}
