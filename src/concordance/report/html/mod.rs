//! Writes HTML documents that need no other file and make no request.
//!
//! A document is a template from `assets/`, with a style and perhaps a script from there inside it.
//! Its content security policy allows exactly those two, by their hashes, and nothing else.

mod book;
mod columns;
mod list_data;
mod page;
mod text_data;
mod thumb_index;
mod word_rules;

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use crate::concordance::text::language::Language;
use crate::escape::html_text;

/// A template is HTML with slots, such as `{{title}}`.
const DOCUMENT: &str = include_str!("assets/document.html");

/// What a document says of itself.
#[derive(Default)]
pub struct FrontMatter {
    pub title: String,
    pub subtitle: String,
    /// Whether conditions have chosen a part of the text.
    pub is_selection: bool,
    /// The language of the text, such as `de`. It is empty if that is not known.
    pub language_code: String,
    pub language: Language,
}

/// The fixed parts of one kind of document.
struct Assets<'a> {
    /// The template of the `body` element.
    body: &'a str,
    style: &'a str,
    script: Option<&'a str>,
}

impl Assets<'_> {
    /// Writes the template. `fill` is called to write each slot that only this kind has.
    fn write<W: Write>(
        &self,
        out: &mut W,
        front: &FrontMatter,
        mut fill: impl FnMut(&str, &mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        // Only the template is searched for slots, so braces in a user's text mean nothing.
        let template = DOCUMENT.replace("{{body}}", self.body);
        let mut rest = template.as_str();
        while let Some((before, from_slot)) = rest.split_once("{{")
            && let Some((slot, after)) = from_slot.split_once("}}")
        {
            out.write_all(before.as_bytes())?;
            match slot {
                "policy" => write!(out, "{}", self.policy())?,
                "style" => write!(out, "{}", self.style)?,
                "script" => write!(out, "{}", self.script.unwrap_or_default())?,
                "title" => write!(out, "{}", html_text(&front.title))?,
                "subtitle" => write!(out, "{}", html_text(&front.subtitle))?,
                "language" => write!(out, "{}", html_text(&front.language_code))?,
                _ => fill(slot, out)?,
            }
            rest = after;
        }
        out.write_all(rest.as_bytes())
    }

    fn policy(&self) -> String {
        let hash = |source| {
            format!(
                "'sha256-{}'",
                BASE64_STANDARD.encode(Sha256::digest(source))
            )
        };
        let style = hash(self.style);
        let script = self.script.map_or("'none'".into(), hash);
        format!(
            "default-src 'none'; style-src {style}; script-src {script}; base-uri 'none'; \
             form-action 'none'; require-trusted-types-for 'script'"
        )
    }
}
