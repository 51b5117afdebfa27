//! Reads the query of a flag, and tells the user of whatever in it may not work as meant.

use anyhow::Result;
use itertools::Itertools;

use crate::cli::refuse;
use crate::concordance::search::doubtful_bar::DoubtfulBar;
use crate::concordance::search::query::{Query, split_into_parts};
use crate::concordance::sources::FileLists;
use crate::concordance::text::character::{is_digit, is_hyphen};
use crate::concordance::text::headwords::Layers;
use crate::concordance::text::language::Language;
use crate::concordance::text::segmentation;
use crate::escape::shell_word;
use crate::input::{excerpt, is_space};
use crate::name::Location;
use crate::output::warn;
use crate::warning::Warning;

/// What decides the meaning of a query.
pub struct QueryReader<'a> {
    pub is_regex: bool,
    pub language: Language,
    pub files: &'a FileLists,
}

impl QueryReader<'_> {
    /// Parses `text`, which was given to `flag`.
    pub fn parse(&self, flag: &str, text: &str) -> Result<Query> {
        let language = self.language;
        let layers = self.files.layers();
        let mut hints = "";
        if !self.is_regex && !language.word_options.keep_digits && text.contains(char::is_numeric) {
            hints = "; to find digits, add --keep-digits";
        }
        let parsed = self.parse_quietly(text);
        let query = parsed.or_else(|problem| refuse(format!("{flag} {problem}{hints}")))?;

        let warning = |problem: &str| Warning::new(format!("in {flag}, {problem}"));
        if !query.ignored.is_empty() {
            let ignored = excerpt(&query.ignored);
            if query.ignored.contains(['#', '@']) {
                hints = "; for hashtags and mentions, add --keep-chars '#@'";
            }
            warn(warning(&format!(
                "{ignored} only separates words; * is any letters, and --regex takes patterns{hints}"
            )));
        } else if self.misses_plain_text(text, &query) {
            warn(warning(
                "a word with punctuation is one token, which the plain files never have",
            ));
        }
        if self.is_regex
            && let Some(advice) = advice_on_lacking(&query.lacking_characters(language, layers))
        {
            let text = shell_word(text);
            warn(warning(&format!("no word can match {text}; {advice}")));
        }
        if !language.splits_runs && !layers.tags && text.contains(segmentation::is_unspaced) {
            warn(segmentation::warning(Location::of_flag(flag)));
        }
        Ok(query)
    }

    fn parse_quietly(&self, text: &str) -> Result<Query> {
        if self.is_regex {
            Query::parse_regex(text, self.language, self.files.layers())
        } else {
            Query::parse(text, self.language, self.files.layers())
        }
    }

    /// The other way to read `query`, if the bars of its `text` could divide whole phrases.
    pub fn doubtful_bar(&self, flag: &str, text: &str, query: &Query) -> Option<DoubtfulBar> {
        if query.terms.len() == 1 || query.terms_with_bars.is_empty() {
            return None;
        }
        // Single words in a row can stay one query, however long their list is.
        let is_word = |piece: &str| !piece.contains(is_space);
        let pieces = text.split('|').map(str::trim).filter(|it| !it.is_empty());
        let phrases = pieces.map(String::from).coalesce(|first, second| {
            match is_word(&first) && is_word(&second) {
                true => Ok(format!("{first}|{second}")),
                false => Err((first, second)),
            }
        });
        let phrases = phrases.collect_vec();
        let queries = phrases.iter().map(|it| self.parse_quietly(it).ok());
        let queries = queries.collect::<Option<_>>()?;

        let bracketed = |part: String| match part.contains('|') {
            true => format!("({part})"),
            false => part,
        };
        let reading = split_into_parts(text).into_iter().map(bracketed).join(" ");
        let flags = phrases
            .iter()
            .map(|it| format!("{flag} {}", shell_word(it)));
        let advice = match flag {
            "--near" => format!("search once with each of {}", flags.format(", ")),
            _ => format!("use {}", flags.format(" ")),
        };
        let warning = Warning::new(format!(
            "in {flag}, | offers one word, so this was read as {reading}; \
             for whole phrases, {advice}"
        ));
        Some(DoubtfulBar::new(query, queries, warning))
    }

    /// Whether the query was read for annotated files in a way that plain ones beside them cannot
    /// match, as `well-known` is.
    fn misses_plain_text(&self, text: &str, query: &Query) -> bool {
        if self.is_regex || !self.files.is_mixed() || query.needs() != Layers::NONE {
            return false;
        }
        let for_plain_text = Query::parse(text, self.language, Layers::NONE);
        for_plain_text.is_ok_and(|it| it.terms.len() != query.terms.len() || !it.ignored.is_empty())
    }
}

/// How to make words have these `characters`, if there are any.
fn advice_on_lacking(characters: &str) -> Option<String> {
    if characters.contains(|character: char| is_space(character) || character.is_control()) {
        return Some("write a pattern for each word, with a plain space between them".into());
    }
    let others = characters.replace(is_digit, "").replace(is_hyphen, "");
    let mut flags = String::new();
    if characters.contains(is_digit) {
        flags += " --keep-digits";
    }
    if characters.contains(is_hyphen) {
        flags += " --keep-hyphens";
    }
    if !others.is_empty() {
        flags += &format!(" --keep-chars {}", shell_word(&others));
    }
    (!flags.is_empty()).then(|| format!("add{flags}"))
}
