//! Finds keywords: the words or n-grams that make up a larger share of a *target* corpus than of
//! a *reference* corpus.

use anyhow::Result;

use super::statistics::ContingencyTable;
use crate::concordance::corpus::Corpus;
use crate::concordance::sources::frequency_list::FrequencyList;
use crate::concordance::tally::counts;
use crate::concordance::tally::entries::{Concordance, WordEntry};
use crate::concordance::tally::frequency::{Frequency, Threshold};
use crate::concordance::tally::index::IndexOptions;
use crate::concordance::text::stop_words::StopWords;

/// Stands in for a reference count of 0, which would make the ratio infinite.
const MIN_REFERENCE_COUNT: f64 = 0.5;

pub struct Keyword<'a> {
    pub word: &'a str,
    /// The occurrences in the target.
    pub count: u64,
    /// The groups of the target that it occurs in, or 0 if those were not counted.
    pub group_count: u64,
    pub reference_count: u64,
    /// How certain the difference is.
    pub log_likelihood: f64,
    /// How large the difference is: the binary logarithm of the ratio of the two shares.
    pub log_ratio: f64,
}

/// The entries of the target that may be keywords.
pub struct Target {
    frequencies: Concordance<Frequency>,
    /// The sum of the counts of all its entries, those below the threshold too.
    size: u64,
}

/// Counts what meets `threshold`. Stop words are included, since they add to the size of a corpus.
pub fn count_target(corpus: Corpus, options: IndexOptions, threshold: Threshold) -> Result<Target> {
    let mut frequencies = counts::count(
        corpus,
        options.gram_length,
        options.detail.has_groups,
        &StopWords::default(),
    )?;
    let size = frequencies.total();
    frequencies.retain(|&found| threshold.is_met_by(found));
    Ok(Target { frequencies, size })
}

/// The keywords of `target` that have no stop word, in alphabetical order.
pub fn compare<'a>(
    target: &'a Target,
    reference: &FrequencyList,
    stop_words: &StopWords,
) -> Vec<Keyword<'a>> {
    let mut keywords = Vec::new();
    for WordEntry { word, value } in target.frequencies.entries() {
        if word.split(' ').any(|part| stop_words.contains(part)) {
            continue;
        }
        let in_target = Share {
            count: value.count,
            corpus_size: target.size,
        };
        let in_reference = Share {
            count: reference.counts.get(word).copied().unwrap_or(0),
            corpus_size: reference.total,
        };
        if in_target.exceeds(in_reference) {
            keywords.push(score(word, value.group_count, in_target, in_reference));
        }
    }
    keywords
}

/// A word's share of one corpus, as a fraction.
#[derive(Clone, Copy)]
struct Share {
    count: u64,
    corpus_size: u64,
}

impl Share {
    /// Compares exactly, by cross-multiplying.
    fn exceeds(self, other: Self) -> bool {
        u128::from(self.count) * u128::from(other.corpus_size)
            > u128::from(other.count) * u128::from(self.corpus_size)
    }
}

fn score(word: &str, group_count: u64, target: Share, reference: Share) -> Keyword<'_> {
    let target_count = target.count as f64;
    let target_size = target.corpus_size as f64;
    let reference_count = reference.count as f64;
    let reference_size = reference.corpus_size as f64;
    // The target is treated as a sample of the two corpora together.
    let table = ContingencyTable {
        observed: target_count,
        sample_size: target_size,
        frequency: target_count + reference_count,
        total: target_size + reference_size,
    };
    let target_share = target_count / target_size;
    let reference_share = reference_count.max(MIN_REFERENCE_COUNT) / reference_size;
    Keyword {
        word,
        count: target.count,
        group_count,
        reference_count: reference.count,
        log_likelihood: table.log_likelihood(),
        log_ratio: (target_share / reference_share).log2(),
    }
}

#[cfg(test)]
mod tests {
    use super::super::statistics::tests::assert_close;
    use super::*;

    #[test]
    fn only_what_is_relatively_more_frequent_is_key() {
        let text = "a a a a b c d d";
        let options = IndexOptions {
            gram_length: 1,
            detail: Default::default(),
        };
        let target = count_target(Corpus::of(text, 99), options, Threshold::default()).unwrap();
        let against = |reference| {
            let reference =
                counts::count(Corpus::of(reference, 99), 1, false, &StopWords::default()).unwrap();
            compare(&target, &reference.into(), &StopWords::default())
        };
        assert!(against(text).is_empty());

        let [a, d] = &against("a b c c")[..] else {
            panic!("expected two keywords");
        };
        assert_eq!((a.word, a.count, a.reference_count), ("a", 4, 1));
        assert_eq!((d.word, d.count, d.reference_count), ("d", 2, 0));
        // 4/8 against 1/4, and 2/8 against 0.5/4.
        assert_close(a.log_ratio, 1.0);
        assert_close(d.log_ratio, 1.0);
        // 2 (4 ln 6/5 + 4 ln 6/7 + ln 3/5 + 3 ln 9/7)
        assert_close(a.log_likelihood, 0.7116);
    }
}
