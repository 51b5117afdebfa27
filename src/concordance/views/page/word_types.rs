//! Numbers the distinct words of a text, so that a page can sort them and match them to a query.
//!
//! A *type* is all the words that no query can tell apart. In plain text that is just a headword.

use std::iter;

use itertools::Itertools;
use serde::Serialize;

use crate::concordance::text::collation::Collation;
use crate::concordance::text::headwords::Layers;
use crate::concordance::text::spelling::Word;
use crate::concordance::text::vocabulary::Vocabulary;
use crate::input::annotation::Annotation;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WordTypes {
    /// In alphabetical order.
    pub headwords: Vec<Word>,
    /// Without lemmas or tags there is none, and the number of a type is that of its headword.
    annotation: Option<AnnotatedTypes>,
}

#[derive(Serialize)]
struct AnnotatedTypes {
    /// The words themselves, in normal form and in alphabetical order.
    forms: Vec<Word>,
    types: Vec<AnnotatedType>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AnnotatedType {
    /// These two are indices.
    form: usize,
    headword: usize,
    lemmas: Vec<Word>,
    tags: Vec<Word>,
    /// Whether its file has cut it out, and not our own rules.
    is_token: bool,
}

impl WordTypes {
    /// The types of a vocabulary of keys, and for each ID in that the number of its type.
    pub fn of(vocabulary: Vocabulary, layers: Layers) -> (Self, Vec<usize>) {
        let rule = vocabulary.headwords;
        let collation = rule.language.collation;
        if layers == Layers::NONE {
            let (headwords, numbers) = rank(vocabulary.into_words(), collation);
            let annotation = None;
            return (
                Self {
                    headwords,
                    annotation,
                },
                numbers,
            );
        }

        let keys = vocabulary.into_words().collect_vec();
        let analyses = keys.iter().map(|key| rule.analyze(key)).collect_vec();
        let (forms, form_ranks) = rank(analyses.iter().map(|it| it.word.clone()), collation);
        let headwords = keys.iter().map(|key| rule.headword(key.clone()));
        let (headwords, headword_ranks) = rank(headwords, collation);
        let types = iter::zip(&keys, &analyses).enumerate();
        let types = types.map(|(id, (key, analysis))| AnnotatedType {
            form: form_ranks[id],
            headword: headword_ranks[id],
            lemmas: analysis.lemmas().to_vec(),
            tags: analysis.all_tags().unique().map(Word::from).collect(),
            is_token: Annotation::is_packed_in(key),
        });
        let types = types.collect();
        let annotation = Some(AnnotatedTypes { forms, types });
        (
            Self {
                headwords,
                annotation,
            },
            (0..keys.len()).collect(),
        )
    }

    /// The place of a type's form in alphabetical order.
    pub fn form_of(&self, word_type: usize) -> usize {
        self.annotation
            .as_ref()
            .map_or(word_type, |it| it.types[word_type].form)
    }
}

/// The distinct `words` in alphabetical order, and the index there of each that was given.
fn rank(words: impl Iterator<Item = Word>, collation: Collation) -> (Vec<Word>, Vec<usize>) {
    let mut numbered = words.enumerate().collect_vec();
    collation.sort_by(&mut numbered, |(_, word)| word);
    let mut ranks = vec![0; numbered.len()];
    let mut distinct = Vec::new();
    for (number, word) in numbered {
        if distinct.last() != Some(&word) {
            distinct.push(word);
        }
        ranks[number] = distinct.len() - 1;
    }
    (distinct, ranks)
}
