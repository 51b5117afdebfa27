//! Counts words or n-grams. This is much quicker than an `index` of them, and records no places.

use anyhow::Result;

use super::entries::Concordance;
use super::frequency::Frequency;
use super::grams;
use super::occurrences::{Count, GroupedCount};
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::collector::Collector;
use crate::concordance::corpus::overlap::Overlap;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::text::headwords::Headwords;
use crate::concordance::text::scanner::Scanner;
use crate::concordance::text::stop_words::StopWords;

/// Counts the runs of `gram_length` words that have no stop word in them. With `has_groups` it
/// also counts the groups that each is in.
pub fn count(
    corpus: Corpus,
    gram_length: usize,
    has_groups: bool,
    stop_words: &StopWords,
) -> Result<Concordance<Frequency>> {
    let language = corpus.language();
    let mut words = match (gram_length, has_groups) {
        (1, false) => count_words(corpus)?,
        (1, true) => corpus.collect(Overlap::NONE, || GroupCollector(Scanner::new(language)))?,
        (length, false) => return grams::count::<u64>(corpus, length, stop_words),
        (length, true) => return grams::count::<GroupedCount>(corpus, length, stop_words),
    };
    words.drop_stop_words(stop_words);
    Ok(words)
}

fn count_words(corpus: Corpus) -> Result<Concordance<Frequency>> {
    let headwords = corpus.headwords();
    let new = || Scanner::new(headwords.language);
    let scanners = corpus.fold_words_per_thread(new, Scanner::count_words)?;
    Ok(Concordance::from_scanners(scanners, headwords, u64::merge).map(Frequency::from))
}

/// Counts single words, and the groups that each is in.
struct GroupCollector(Scanner<GroupedCount>);

impl Collector for GroupCollector {
    type Total = Concordance<Frequency>;

    fn add(&mut self, segment: &Segment) {
        let add = |_, count: &mut GroupedCount| count.add(segment.origin.group.into());
        self.0
            .scan(segment.owned_words(), |_| GroupedCount::default(), add);
    }

    fn merge(parts: Vec<Self>, headwords: Headwords) -> Self::Total {
        let scanners: Vec<_> = parts.into_iter().map(|part| part.0).collect();
        let counts = Concordance::from_scanners(scanners, headwords, GroupedCount::merge);
        counts.map(|count| count.frequency())
    }
}
