//! Finds keywords: the words or n-grams that make up a larger share of a *target* corpus than of
//! a *reference* corpus.

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::contingency::ContingencyTable;
use super::layout::Layout;
use super::listing::{Listing, Order, SAME_FOR_ALL};
use super::{List, word_rows};
use crate::concordance::corpus::Corpus;
use crate::concordance::search::criteria::Criteria;
use crate::concordance::sources::Sources;
use crate::concordance::sources::reference::{Reference, ReferenceKind};
use crate::concordance::tally::frequency::Frequency;
use crate::concordance::tally::locator::Detail;
use crate::concordance::tally::matrix::{Matrix, Selected};
use crate::concordance::tally::matrix_part::{MatrixCell, Totals};
use crate::concordance::tally::{by_group, counts};
use crate::concordance::text::stop_words::StopWords;
use crate::output::Cell;

/// Stands in for a reference count of 0, which would make the ratio infinite.
const MIN_REFERENCE_COUNT: f64 = 0.5;

struct Keyword {
    /// In the target.
    frequency: Frequency,
    reference_count: u64,
    /// How certain the difference is.
    log_likelihood: f64,
    /// How large the difference is: the binary logarithm of the ratio of the two shares.
    log_ratio: f64,
}

pub fn list(
    sources: Sources,
    gram_length: usize,
    listing: Listing,
    layout: &Layout,
) -> Result<List> {
    let Sources {
        corpus,
        reference,
        stop_words,
        ..
    } = sources;
    let reference = reference.context("found no reference, expected one to compare with")?;
    let headwords = corpus.headwords();
    let sample = corpus.sample.clone();
    let names = corpus.groups.clone();
    let target = count(corpus, gram_length, listing)?;
    // This comes second, because a misspelt field may leave nothing for the reference, and the
    // target reports that.
    if reference.counts.total == 0 {
        let name = &reference.name;
        ensure!(
            reference.kind == ReferenceKind::OtherGroups,
            "{name}: found nothing to count, expected words to compare with"
        );
        ensure!(
            target.has_hits_in_two_groups(),
            "{name}: found fewer than two groups with words, expected others to compare each with"
        );
    }
    if reference.kind == ReferenceKind::List {
        let tokens = sample.tokens();
        reference
            .counts
            .require_layer_of(headwords, &tokens)
            .with_context(|| reference.name.clone())?;
    }

    let keywords = compare(target, &reference, &stop_words, listing);
    let (rows, groups) = word_rows::of_matrix(keywords, &names, layout);
    let table = word_rows::table(rows, groups, listing, |it| it.frequency.count)
        .column("reference", |row| row.value.reference_count.into())
        .column("log_likelihood", |row| {
            Cell::Score(row.value.log_likelihood)
        })
        .column("log_ratio", |row| Cell::Score(row.value.log_ratio));
    let table = word_rows::with_range(table, listing, |it| it.frequency).build();
    Ok(List::new(table, None))
}

/// Counts each target: every group, or all of the corpus. Stop words are counted too, since they
/// add to its size.
fn count(corpus: Corpus, gram_length: usize, listing: Listing) -> Result<Matrix<Frequency>> {
    let none = &StopWords::default();
    if listing.is_by_group {
        let criteria = Criteria::every_gram(gram_length);
        let (counts, _) = by_group::count(corpus, &criteria, Detail::default(), none)?;
        Ok(counts)
    } else {
        let counts = counts::count(corpus, gram_length, listing.needs_groups(), none)?;
        // Only a divided list has rates, and needs the number of words.
        let totals = Totals {
            words: 0,
            hits: counts.total(),
        };
        Ok(Matrix::of_one_row(counts.into_entries(), totals))
    }
}

/// The keywords of each of the `targets` that are to be listed, in order.
fn compare(
    targets: Matrix<Frequency>,
    reference: &Reference,
    stop_words: &StopWords,
    listing: Listing,
) -> Selected<Keyword> {
    let words = targets.words.par_iter();
    let has_stop_word = |word: &str| word.split(' ').any(|part| stop_words.contains(part));
    let is_listed: Vec<_> = words.clone().map(|word| !has_stop_word(word)).collect();
    let list = &reference.counts;
    let mut reference_counts: Vec<_> = words.map(|word| list.count_of(word)).collect();
    let mut reference_size = list.total;
    // The other groups are all of them, less the one that is compared.
    let has_own_text = reference.kind == ReferenceKind::OtherGroups;
    if has_own_text {
        reference_size += targets.hit_count();
        for (column, frequency) in targets.cells() {
            reference_counts[column] += frequency.count;
        }
    }

    targets.select(|totals, cells| {
        let to_keyword = |&MatrixCell::<Frequency> { column, value }| {
            let in_target = Share {
                count: value.count,
                corpus_size: totals.hits,
            };
            let mut in_reference = Share {
                count: reference_counts[column as usize],
                corpus_size: reference_size,
            };
            if has_own_text {
                in_reference.count -= in_target.count;
                in_reference.corpus_size -= in_target.corpus_size;
            }
            let is_wanted = is_listed[column as usize] && listing.threshold.is_met_by(value);
            (is_wanted && in_target.exceeds(in_reference)).then(|| MatrixCell {
                column,
                value: score(value, in_target, in_reference),
            })
        };
        let keywords = cells.iter().filter_map(to_keyword);
        listing.select_by_score(keywords, |keyword| match listing.order {
            Order::Natural => SAME_FOR_ALL,
            Order::Count => keyword.frequency.count as f64,
            // The flags allow keywords no other order.
            _ => keyword.log_likelihood,
        })
    })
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

fn score(frequency: Frequency, target: Share, reference: Share) -> Keyword {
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
        frequency,
        reference_count: reference.count,
        log_likelihood: table.log_likelihood(),
        log_ratio: (target_share / reference_share).log2(),
    }
}

#[cfg(test)]
mod tests {
    use super::super::contingency::tests::assert_close;
    use super::*;
    use crate::name::Name;

    #[test]
    fn only_what_is_relatively_more_frequent_is_key() {
        let text = "a a a a b c d d";
        let none = StopWords::default();
        let corpus = |text| Corpus::of(text, 99);
        let against = |reference| {
            let reference = Reference {
                name: Name::of("in".as_ref()),
                kind: ReferenceKind::Text,
                counts: counts::count(corpus(reference), 1, false, &none)
                    .unwrap()
                    .into(),
            };
            let target = count(corpus(text), 1, Listing::ALL_WORDS).unwrap();
            compare(target, &reference, &none, Listing::ALL_WORDS).into_entries()
        };
        assert!(against(text).is_empty());

        let [(first, a), (second, d)] = &against("a b c c")[..] else {
            panic!("expected two keywords");
        };
        assert_eq!(
            (&**first, a.frequency.count, a.reference_count),
            ("a", 4, 1)
        );
        assert_eq!(
            (&**second, d.frequency.count, d.reference_count),
            ("d", 2, 0)
        );
        // 4/8 against 1/4, and 2/8 against 0.5/4.
        assert_close(a.log_ratio, 1.0);
        assert_close(d.log_ratio, 1.0);
        // 2 (4 ln 6/5 + 4 ln 6/7 + ln 3/5 + 3 ln 9/7)
        assert_close(a.log_likelihood, 0.7116);
    }
}
