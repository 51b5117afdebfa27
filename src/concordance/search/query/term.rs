//! A term is what a query asks of one word: its form or its lemma, and perhaps its tag.

use anyhow::{Result, anyhow};
use itertools::Itertools;
use regex::{Regex, RegexBuilder};

use super::regex_letters;
use crate::concordance::text::headwords::{Analysis, Layers};
use crate::concordance::text::language::Language;
use crate::input::excerpt;

/// A word must fit one of these choices.
#[derive(Clone)]
pub struct Term(pub Vec<Choice>);

/// Each pattern matches only a whole, normalized word, or a whole tag.
#[derive(Clone)]
pub struct Choice {
    pub form: Form,
    pub tag: Option<Regex>,
}

#[derive(Clone)]
pub enum Form {
    Any,
    Word(Regex),
    Lemma(Regex),
}

impl Term {
    /// A term that asks only for the word itself.
    pub fn word(pattern: Regex) -> Self {
        let form = Form::Word(pattern);
        Self(vec![Choice { form, tag: None }])
    }

    /// A term that every word fits.
    pub fn any() -> Self {
        let form = Form::Any;
        Self(vec![Choice { form, tag: None }])
    }

    pub fn accepts(&self, analysis: &Analysis) -> bool {
        self.0.iter().any(|choice| {
            let has_form = match &choice.form {
                Form::Any => true,
                Form::Word(pattern) => pattern.is_match(&analysis.word),
                Form::Lemma(pattern) => analysis.lemmas().iter().any(|it| pattern.is_match(it)),
            };
            let has_tag = |pattern: &Regex| analysis.all_tags().any(|tag| pattern.is_match(tag));
            has_form && choice.tag.as_ref().is_none_or(has_tag)
        })
    }

    /// The patterns that ask for a word, with or without a tag.
    pub fn words(&self) -> impl Iterator<Item = &Regex> {
        self.0.iter().filter_map(|choice| match &choice.form {
            Form::Word(pattern) => Some(pattern),
            Form::Any | Form::Lemma(_) => None,
        })
    }

    /// The patterns that ask for a word and for nothing of its lemma or tag.
    pub fn bare_words(&self) -> impl Iterator<Item = &Regex> {
        self.0.iter().filter_map(|choice| match &choice.form {
            Form::Word(pattern) if choice.tag.is_none() => Some(pattern),
            _ => None,
        })
    }

    pub fn needs(&self) -> Layers {
        Layers {
            lemmas: self.0.iter().any(|it| matches!(it.form, Form::Lemma(_))),
            tags: self.0.iter().any(|it| it.tag.is_some()),
        }
    }
}

/// A pattern for any of these `spellings`, each of which may hold `*`.
pub fn compile_words(spellings: &[&str], language: Language) -> Result<Regex> {
    let pattern = spellings
        .iter()
        .map(|spelling| wildcard_to_regex(spelling, language))
        .join("|");
    // The letters are escaped, so only the limit on an expression's size can make this fail.
    Regex::new(&anchored(&pattern)).map_err(|_| anyhow!("has too long a word"))
}

/// A pattern for any of these `tags`, each of which may hold `*`.
pub fn compile_tags(tags: &[&str], language: Language) -> Result<Regex> {
    let to_regex = |tag: &&str| tag.split('*').map(regex::escape).join(".*");
    compile_regex(&tags.iter().map(to_regex).join("|"), language)
}

fn wildcard_to_regex(spelling: &str, language: Language) -> String {
    let pattern = spelling
        .split('*')
        .map(|letters| regex::escape(&language.normalize(letters)))
        .join(".*");
    if spelling.contains('*') {
        // Whether a sigma has its final form depends on what the `*` beside it stands for.
        pattern.replace(['σ', 'ς'], "[σς]")
    } else {
        pattern
    }
}

/// A pattern for whole words, from a regular expression as the user wrote it.
pub fn compile_regex(written: &str, language: Language) -> Result<Regex> {
    let pattern = regex_letters::normalize(written, language);
    let compile = |pattern: &str| {
        RegexBuilder::new(pattern)
            .case_insensitive(!language.keeps_case())
            .build()
            .map_err(|error| invalid_regex(written, &error))
    };
    // It is checked alone first, because the brackets around it would make `a)|(b` valid.
    compile(&pattern)?;
    compile(&anchored(&pattern))
}

fn invalid_regex(written: &str, error: &regex::Error) -> anyhow::Error {
    // The library's message draws the pattern over several lines, and ends with the reason.
    let message = error.to_string();
    let reason = message.rsplit("error: ").next().unwrap_or_default();
    let found = excerpt(written);
    anyhow!("has {found}, expected a regular expression: {reason}")
}

/// Makes `pattern` match only a whole word.
fn anchored(pattern: &str) -> String {
    format!("^(?:{pattern})$")
}
