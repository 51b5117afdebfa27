//! The words that set a corpus apart from a reference.

use anyhow::Result;
use foldhash::HashMap;

use super::index::{Detail, Index, Settings};
use super::lists::{Concordance, Entry};
use super::occurrences::{Occurrences, Threshold};
use super::statistics::Contingency;
use crate::concordance::text::corpus::Corpus;
use crate::concordance::text::stop_words::StopWords;

pub struct Keyword<'a> {
    pub word: &'a str,
    pub count: u64,
    pub reference: u64,
    pub log_likelihood: f64,
    pub log_ratio: f64,
}

/// Every entry of `length` words, since what is not listed still counts towards a corpus's size.
pub fn count(corpus: Corpus, length: usize, detail: Detail) -> Result<Concordance<Occurrences>> {
    Ok(Index::build(corpus, Settings { length, detail }, &StopWords::default())?.concordance)
}

/// What is relatively more frequent in `ours` than in `theirs`, in alphabetical order.
pub fn compare<'a>(
    ours: &'a Concordance<Occurrences>,
    theirs: &Concordance<Occurrences>,
    stop_words: &StopWords,
    threshold: Threshold,
) -> Vec<Keyword<'a>> {
    let [size, their_size] =
        [ours, theirs].map(|list| list.entries().map(|entry| entry.value.count).sum::<u64>());
    let references: HashMap<_, _> = theirs
        .entries()
        .map(|entry| (entry.word.as_str(), entry.value.count))
        .collect();
    let wanted = ours.entries().filter(|Entry { word, value }| {
        threshold.is_met_by(value) && !word.split(' ').any(|word| stop_words.contains(word))
    });
    let keywords = wanted.filter_map(|Entry { word, value }| {
        let (count, reference) = (value.count, references.get(word.as_str()).map_or(0, |&n| n));
        let is_key =
            u128::from(count) * u128::from(their_size) > u128::from(reference) * u128::from(size);
        let [seen, other, sample, rest] = [count, reference, size, their_size].map(|n| n as f64);
        let table = Contingency {
            seen,
            sample,
            frequency: seen + other,
            total: sample + rest,
        };
        is_key.then(|| Keyword {
            word,
            count,
            reference,
            log_likelihood: table.log_likelihood(),
            log_ratio: (seen / sample / (other.max(0.5) / rest)).log2(),
        })
    });
    keywords.collect()
}

#[cfg(test)]
mod tests {
    use super::super::statistics::tests::assert_close;
    use super::*;

    #[test]
    fn only_what_is_relatively_more_frequent_is_key() {
        let none = StopWords::default();
        let [ours, theirs] = ["a a a a b c d d", "a b c c"]
            .map(|text| count(Corpus::of(text, 99), 1, Detail::Count).unwrap());
        let [a, d] = &compare(&ours, &theirs, &none, Threshold::default())[..] else {
            panic!()
        };
        assert_eq!(
            (a.word, a.count, a.reference, d.word, d.reference),
            ("a", 4, 1, "d", 0)
        );
        assert!(compare(&ours, &ours, &none, Threshold::default()).is_empty());
        // 4/8 against 1/4, and 2/8 against 0.5/4.
        assert_close(a.log_ratio, 1.0);
        assert_close(d.log_ratio, 1.0);
        // 2 (4 ln 6/5 + 4 ln 6/7 + ln 3/5 + 3 ln 9/7)
        assert_close(a.log_likelihood, 0.7116);
    }
}
