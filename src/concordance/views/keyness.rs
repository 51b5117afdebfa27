//! Finds keywords: the words or n-grams that make up a larger share of a *target* corpus than of
//! a *reference* corpus.

use anyhow::{Context, Result, ensure};

use super::List;
use super::contingency::ContingencyTable;
use super::listing::{Listing, Order, SAME_FOR_ALL};
use crate::concordance::sources::Sources;
use crate::concordance::sources::frequency_list::FrequencyList;
use crate::concordance::tally::counts;
use crate::concordance::tally::entries::{Concordance, WordEntry};
use crate::concordance::tally::frequency::{Frequency, Threshold};
use crate::concordance::text::spelling::Word;
use crate::concordance::text::stop_words::StopWords;
use crate::output::{Cell, Table};

/// Stands in for a reference count of 0, which would make the ratio infinite.
const MIN_REFERENCE_COUNT: f64 = 0.5;

struct Keyword {
    word: Word,
    /// The occurrences in the target.
    count: u64,
    /// The groups of the target that it occurs in, or 0 if those were not counted.
    group_count: u64,
    reference_count: u64,
    /// How certain the difference is.
    log_likelihood: f64,
    /// How large the difference is: the binary logarithm of the ratio of the two shares.
    log_ratio: f64,
}

pub fn list(sources: Sources, gram_length: usize, listing: Listing) -> Result<List> {
    let Sources {
        corpus,
        reference,
        stop_words,
    } = sources;
    let reference = reference.context("found no reference, expected one to compare with")?;
    let headwords = corpus.headwords();
    let sample = corpus.sample.clone();
    // Stop words are counted too, since they add to the size of a corpus.
    let target = counts::count(
        corpus,
        gram_length,
        listing.needs_groups(),
        &StopWords::default(),
    )?;
    // This comes second, because a misspelt field may leave nothing for the reference, and the
    // target reports that.
    ensure!(
        reference.counts.total > 0,
        "{}: found nothing to count, expected words to compare with",
        reference.name
    );
    if reference.is_list {
        let tokens = sample.tokens();
        reference
            .counts
            .require_layer_of(headwords, &tokens)
            .context(reference.name)?;
    }

    let keywords = compare(target, &reference.counts, &stop_words, listing.threshold);
    let rows = listing.select_by_score(keywords, |it| match listing.order {
        Order::Natural => SAME_FOR_ALL,
        Order::Count => it.count as f64,
        // The flags allow keywords no other order.
        _ => it.log_likelihood,
    });
    let table = Table::of(rows)
        .column("word", |it| it.word.as_str().into())
        .column("count", |it| it.count.into())
        .column("reference", |it| it.reference_count.into())
        .column("log_likelihood", |it| Cell::Score(it.log_likelihood))
        .column("log_ratio", |it| Cell::Score(it.log_ratio))
        .column_if(listing.columns.groups, "files", |it| it.group_count.into())
        .build();
    Ok(List::new(table, None))
}

/// The keywords of `target` that meet `threshold` and have no stop word, in alphabetical order.
fn compare(
    target: Concordance<Frequency>,
    reference: &FrequencyList,
    stop_words: &StopWords,
    threshold: Threshold,
) -> Vec<Keyword> {
    let target_size = target.total();
    let mut keywords = Vec::new();
    for WordEntry { word, value } in target.into_entries() {
        if !threshold.is_met_by(value) || word.split(' ').any(|part| stop_words.contains(part)) {
            continue;
        }
        let in_target = Share {
            count: value.count,
            corpus_size: target_size,
        };
        let in_reference = Share {
            count: reference.counts.get(&word).copied().unwrap_or(0),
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

fn score(word: Word, group_count: u64, target: Share, reference: Share) -> Keyword {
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
    use super::super::contingency::tests::assert_close;
    use super::*;
    use crate::concordance::corpus::Corpus;

    #[test]
    fn only_what_is_relatively_more_frequent_is_key() {
        let text = "a a a a b c d d";
        let count =
            |text| counts::count(Corpus::of(text, 99), 1, false, &StopWords::default()).unwrap();
        let against = |reference| {
            let reference = count(reference).into();
            compare(
                count(text),
                &reference,
                &StopWords::default(),
                Threshold::NONE,
            )
        };
        assert!(against(text).is_empty());

        let [a, d] = &against("a b c c")[..] else {
            panic!("expected two keywords");
        };
        assert_eq!((&*a.word, a.count, a.reference_count), ("a", 4, 1));
        assert_eq!((&*d.word, d.count, d.reference_count), ("d", 2, 0));
        // 4/8 against 1/4, and 2/8 against 0.5/4.
        assert_close(a.log_ratio, 1.0);
        assert_close(d.log_ratio, 1.0);
        // 2 (4 ln 6/5 + 4 ln 6/7 + ln 3/5 + 3 ln 9/7)
        assert_close(a.log_likelihood, 0.7116);
    }
}
