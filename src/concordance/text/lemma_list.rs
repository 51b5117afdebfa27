//! A lemma list gives lemmas to a text that has none of its own.

use foldhash::HashMap;

use super::language::Language;
use super::spelling::Word;
use crate::input::excerpt;

#[derive(Default)]
pub struct LemmaList {
    /// The lemmas of each form, in the order of the list. A lemma is a form of itself.
    pub lemmas_by_form: HashMap<Word, Vec<Word>>,
    /// The first form that was given a second lemma.
    first_ambiguous: Option<Word>,
}

impl LemmaList {
    pub fn add(&mut self, form: &Word, lemma: &Word) {
        let lemmas = self.lemmas_by_form.entry(form.clone()).or_default();
        // A search for repeats would be slow where a third column gives every lemma one form, such
        // as its tag. Repeats do no harm, and this much keeps them rare.
        if lemmas.first() != Some(lemma) && lemmas.last() != Some(lemma) {
            lemmas.push(lemma.clone());
            if lemmas.len() > 1 {
                self.first_ambiguous.get_or_insert_with(|| form.clone());
            }
        }
    }

    /// The lemmas of a normalized `word`, if it is listed.
    pub fn lemmas_of(&self, word: &str, language: Language) -> Option<&[Word]> {
        let found = self.lemmas_by_form.get(word).or_else(|| {
            // `Went` at the start of a sentence is a form of `go` too.
            let may_have_capital = language.keeps_case();
            let lower_case = may_have_capital.then(|| language.in_lower_case().normalize(word))?;
            self.lemmas_by_form.get(&lower_case)
        });
        found.map(Vec::as_slice)
    }

    /// What to tell someone who counts by lemma, if some form has several.
    pub fn ambiguity(&self) -> Option<String> {
        let form = self.first_ambiguous.as_ref()?;
        Some(several_lemmas(form, &self.lemmas_by_form[form][0]))
    }
}

/// Tells someone who counts by lemma what becomes of a `form` that has more than its `first`.
pub fn several_lemmas(form: &str, first: &str) -> String {
    let (form, first) = (excerpt(form), excerpt(first));
    format!("a form with several lemmas counts under the first, as {form} does under {first}")
}
