//! Notices when the bars of a query were probably meant to divide whole phrases.
//!
//! A bar gives alternatives for one word, so `in spite of|despite` asks for `in spite despite`. Its
//! shape is no different from that of `he|she said`, and so only the text can tell. The bars are
//! taken for a mistake if they make no difference to the hits, while the phrases between them
//! would find something more.

use std::sync::Arc;

use itertools::Itertools;
use parking_lot::Mutex;

use super::criteria::{Criteria, Window};
use super::finder::Finder;
use super::query::Query;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::text::headwords::Headwords;
use crate::concordance::text::language::Language;
use crate::concordance::text::spelling::Word;
use crate::warning::Warning;

/// A query that can be read in two ways. Clones share what the text has shown.
#[derive(Clone)]
pub struct DoubtfulBar {
    /// The query as it is read, and then the phrases.
    queries: Vec<Query>,
    warning: Warning,
    evidence: Arc<Mutex<Evidence>>,
}

#[derive(Default)]
struct Evidence {
    /// The words that one hit has where the query has bars.
    first_choice: Option<Vec<Word>>,
    /// Whether another hit has other words there.
    has_second_choice: bool,
    /// Whether a phrase has matched outside every hit.
    would_find_more: bool,
}

impl DoubtfulBar {
    pub fn new(query: &Query, phrases: Vec<Query>, warning: Warning) -> Self {
        Self {
            queries: [vec![query.clone()], phrases].concat(),
            warning,
            evidence: Arc::default(),
        }
    }

    /// What to tell the user, once the text has been searched.
    pub fn warning(&self) -> Option<Warning> {
        let evidence = self.evidence.lock();
        (evidence.would_find_more && !evidence.has_second_choice).then(|| self.warning.clone())
    }
}

/// One thread's search for evidence, which ends as soon as the bars have made a difference.
pub struct BarWatcher {
    doubt: DoubtfulBar,
    finder: Finder,
    language: Language,
}

impl BarWatcher {
    pub fn new(doubt: &DoubtfulBar, gap: usize, headwords: Headwords) -> Self {
        let criteria = Criteria {
            queries: doubt.queries.clone(),
            gap,
            neighbour: None,
            is_search: true,
            doubtful_bars: Vec::new(),
        };
        Self {
            doubt: doubt.clone(),
            finder: Finder::new(&criteria, Window::NONE, headwords),
            language: headwords.language,
        }
    }

    /// Searches `segment`, and returns whether any doubt remains.
    pub fn watch(&mut self, segment: &Segment) -> bool {
        let query = &self.doubt.queries[0];
        let mut hit_spans = Vec::new();
        let mut phrase_spans = Vec::new();
        let mut choices = Vec::new();
        self.finder.for_each_match(segment, |found| {
            if !found.queries().contains(&0) {
                return phrase_spans.push(found.span());
            }
            hit_spans.push(found.span());
            // Where a hit has gaps, only the words of its first and last terms are certain.
            let last = found.words.len() - 1;
            let word_of = |&term: &usize| {
                let is_last = term + 1 == query.terms.len();
                let token = &found.words[if is_last { last } else { term.min(last) }];
                self.language.normalize(&segment.text[token.span.clone()])
            };
            choices.push(query.terms_with_bars.iter().map(word_of).collect_vec());
        });
        if hit_spans.is_empty() && phrase_spans.is_empty() {
            return true;
        }

        let would_find_more = phrase_spans.iter().any(|phrase| {
            let started = hit_spans.partition_point(|hit| hit.start <= phrase.start);
            hit_spans[..started]
                .last()
                .is_none_or(|hit| hit.end < phrase.end)
        });
        let mut evidence = self.doubt.evidence.lock();
        evidence.would_find_more |= would_find_more;
        for choice in choices {
            let is_other = *evidence.first_choice.get_or_insert_with(|| choice.clone()) != choice;
            evidence.has_second_choice |= is_other;
        }
        !evidence.has_second_choice
    }
}
