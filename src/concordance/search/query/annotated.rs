//! Parses the parts of a query that ask for a lemma or a tag, such as `{book}_VERB`.
//!
//! Tokens are kept whole, so such a part is always one word, whatever punctuation it has.

use std::mem;

use anyhow::{Result, ensure};
use regex::Regex;

use super::term::{Choice, Form, Term, compile_regex, compile_tags, compile_words};
use crate::concordance::text::language::Language;
use crate::input::excerpt;

/// How the words, lemmas and tags of a part are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Wildcards,
    Regex,
}

/// Some words and lemmas, and the tags of which any will do for them.
#[derive(Default)]
struct Alternatives<'a> {
    words: Vec<&'a str>,
    lemmas: Vec<&'a str>,
    tags: Vec<&'a str>,
}

/// Parses one part.
///
/// A tag applies to all the alternatives since the last tag, and a bare alternative after it is
/// another tag. So `go|went_VERB|AUX` has two words and two tags, and `go_VERB|run_NOUN` two pairs.
pub fn parse(part: &str, syntax: Syntax, language: Language) -> Result<Term> {
    let mut groups = Vec::new();
    let mut group = Alternatives::default();
    for alternative in syntax.split(part, '|').filter(|it| !it.is_empty()) {
        let (form, tag) = syntax.split_tag(alternative);
        let lemma = form.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
        let has_stray_brace =
            syntax == Syntax::Wildcards && lemma.unwrap_or(form).contains(['{', '}']);
        ensure!(
            tag != Some(""),
            "has {}, expected a tag after the _",
            excerpt(part)
        );
        ensure!(
            !has_stray_brace && lemma != Some(""),
            "has {}, expected one lemma between braces, as in {{go}}",
            excerpt(part)
        );

        if !group.tags.is_empty() {
            if tag.is_none() && lemma.is_none() {
                group.tags.push(form);
                continue;
            }
            groups.push(mem::take(&mut group));
        }
        match lemma {
            Some(lemmas) => group.lemmas.extend(syntax.split(lemmas, '|')),
            None if form.is_empty() => group.words.push(syntax.any_word()),
            None => group.words.push(form),
        }
        group.tags.extend(tag);
    }
    groups.push(group);

    let mut choices = Vec::new();
    for group in groups {
        choices.extend(group.compile(syntax, language)?);
    }
    Ok(Term(choices))
}

impl Alternatives<'_> {
    fn compile(&self, syntax: Syntax, language: Language) -> Result<Vec<Choice>> {
        let compile = |alternatives: &[&str], wildcards: fn(&[&str], Language) -> Result<Regex>| {
            let compile = || match syntax {
                Syntax::Wildcards => wildcards(alternatives, language),
                Syntax::Regex => compile_regex(&alternatives.join("|"), language),
            };
            (!alternatives.is_empty()).then(compile).transpose()
        };
        let word = compile(&self.words, compile_words)?.map(Form::Word);
        let lemma = compile(&self.lemmas, compile_words)?.map(Form::Lemma);
        let tag = compile(&self.tags, compile_tags)?;
        let with_tag = |form| Choice {
            form,
            tag: tag.clone(),
        };
        Ok(word.into_iter().chain(lemma).map(with_tag).collect())
    }
}

impl Syntax {
    fn any_word(self) -> &'static str {
        match self {
            Self::Wildcards => "*",
            Self::Regex => ".*",
        }
    }

    /// Splits at each `separator` that is not between braces. In a regular expression, other
    /// brackets and a backslash protect one too.
    fn split(self, text: &str, separator: char) -> impl Iterator<Item = &str> {
        let is_regex = self == Self::Regex;
        let mut depth = 0usize;
        let mut is_escaped = false;
        text.split(move |character| {
            match character {
                _ if is_escaped => is_escaped = false,
                '\\' if is_regex => is_escaped = true,
                '{' => depth += 1,
                '(' | '[' if is_regex => depth += 1,
                '}' => depth = depth.saturating_sub(1),
                ')' | ']' if is_regex => depth = depth.saturating_sub(1),
                _ => return character == separator && depth == 0,
            }
            false
        })
    }

    /// Cuts at the last `_` that is not protected.
    fn split_tag(self, text: &str) -> (&str, Option<&str>) {
        let tag = self.split(text, '_').skip(1).last();
        let form_length = tag.map_or(text.len(), |tag| text.len() - tag.len() - "_".len());
        (&text[..form_length], tag)
    }
}
