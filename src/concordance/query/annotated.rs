//! Parses the parts of a query that ask for a lemma or a tag, such as `{book}_VERB`.
//!
//! Tokens are kept whole, so such a part is always one word, whatever punctuation it has.

use anyhow::{Result, ensure};

use super::term::{Choice, Form, Term, compile_regex, compile_tags, compile_words};
use crate::concordance::text::language::Language;
use crate::concordance::text::lexicon::Layers;
use crate::input::excerpt;

/// Some words and lemmas, and the tags of which any will do for them.
#[derive(Default)]
struct Alternatives<'a> {
    words: Vec<&'a str>,
    lemmas: Vec<&'a str>,
    tags: Vec<&'a str>,
}

/// Parses a part with `*` and `|`.
///
/// A tag applies to all the alternatives since the last tag, and a bare alternative after it is
/// another tag. So `go|went_VERB|AUX` has two words and two tags, and `go_VERB|run_NOUN` two pairs.
pub fn parse(part: &str, language: Language) -> Result<Term> {
    let mut groups: Vec<Alternatives> = Vec::new();
    for alternative in split_outside_braces(part).filter(|it| !it.is_empty()) {
        let (form, tag) = split_tag(alternative);
        ensure!(
            tag != Some(""),
            "has {}, expected a tag after the _",
            excerpt(part)
        );
        let lemmas = between_braces(form);
        ensure!(
            !lemmas.unwrap_or(form).contains(['{', '}']) && lemmas != Some(""),
            "has {}, expected one lemma between braces, as in {{go}}",
            excerpt(part)
        );

        let mut group = match groups.pop() {
            Some(last) if last.tags.is_empty() => last,
            Some(mut last) if tag.is_none() && lemmas.is_none() => {
                last.tags.push(form);
                groups.push(last);
                continue;
            }
            last => {
                groups.extend(last);
                Alternatives::default()
            }
        };
        match lemmas {
            Some(lemmas) => group.lemmas.extend(lemmas.split('|')),
            None if form.is_empty() => group.words.push("*"),
            None => group.words.push(form),
        }
        group.tags.extend(tag);
        groups.push(group);
    }

    let mut choices = Vec::new();
    for group in groups {
        choices.extend(group.compile(language)?);
    }
    Ok(Term(choices))
}

impl Alternatives<'_> {
    fn compile(&self, language: Language) -> Result<Vec<Choice>> {
        let mut forms = Vec::new();
        if !self.words.is_empty() {
            forms.push(Form::Word(compile_words(&self.words, language)?));
        }
        if !self.lemmas.is_empty() {
            forms.push(Form::Lemma(compile_words(&self.lemmas, language)?));
        }
        let has_tags = !self.tags.is_empty();
        let tag = has_tags
            .then(|| compile_tags(&self.tags, language))
            .transpose()?;
        let with_tag = |form| Choice {
            form,
            tag: tag.clone(),
        };
        Ok(forms.into_iter().map(with_tag).collect())
    }
}

/// Parses a part whose word or lemma, and whose tag, are regular expressions. Braces and `_` have
/// their meaning only for the `layers` that the text has.
pub fn parse_regex(part: &str, language: Language, layers: Layers) -> Result<Term> {
    let (form, tag) = if layers.tags {
        split_tag(part)
    } else {
        (part, None)
    };
    let form = match between_braces(form) {
        Some(lemma) if layers.lemmas => Form::Lemma(compile_regex(lemma, language)?),
        _ if form.is_empty() => Form::Word(compile_regex(".*", language)?),
        _ => Form::Word(compile_regex(form, language)?),
    };
    let tag = tag.map(|tag| compile_regex(tag, language)).transpose()?;
    Ok(Term(vec![Choice { form, tag }]))
}

fn split_outside_braces(part: &str) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    part.split(move |character| {
        is_inside = character == '{' || (is_inside && character != '}');
        character == '|' && !is_inside
    })
}

/// Cuts at the last `_`, unless that is inside braces.
fn split_tag(text: &str) -> (&str, Option<&str>) {
    match text.rsplit_once('_') {
        Some((form, tag)) if form.matches('{').count() <= form.matches('}').count() => {
            (form, Some(tag))
        }
        _ => (text, None),
    }
}

fn between_braces(form: &str) -> Option<&str> {
    form.strip_prefix('{')?.strip_suffix('}')
}
