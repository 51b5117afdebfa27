//! A collector is how a view reads a corpus on all threads, where the order of the text does not
//! matter to it.

use super::segment::Segment;
use crate::concordance::text::headwords::Headwords;

/// Each thread has a collector of its own. Every passage goes to exactly one of them, and it is
/// not fixed to which.
pub trait Collector: Send + Sized {
    /// What is known of the whole corpus.
    type Total;

    /// Takes in one segment, on this collector's thread.
    fn add(&mut self, segment: &Segment);

    /// Puts together what all the threads have collected. It gets them at once and not in pairs,
    /// since one parallel sort of all their words is the quickest merge.
    fn merge(parts: Vec<Self>, headwords: Headwords) -> Self::Total;
}
