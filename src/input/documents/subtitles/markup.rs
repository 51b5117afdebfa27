//! Takes the tags and entities out of a line of a caption.

use std::sync::LazyLock;

use quick_xml::escape::unescape;
use regex::Regex;

use super::super::html;

/// Matches a ruby gloss, a tag, a time inside a cue, an override such as `{\an8}`, an escaped line
/// break or space, or an entity.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let gloss = r"<r[tp](?:[. ][^<>]*)?>.*?(?:</r[tp]>|</ruby>|$)";
    let others = r"</?[a-zA-Z][^<>]*>|<[0-9:.]+>|\{\\[^{}]*\}|\\[Nh]|&#?[a-zA-Z0-9]+;";
    Regex::new(&format!("{gloss}|{others}")).expect("the pattern is valid")
});

/// What a viewer sees of a line.
pub struct ShownLine {
    pub text: String,
    /// Each offset at which the speaker changes, with the new one's name, which may be empty.
    pub voices: Vec<(usize, String)>,
    /// Whether its words have times of their own, and so are being said now.
    pub is_timed: bool,
}

impl ShownLine {
    pub fn of(source: &str) -> Self {
        let mut line = Self {
            text: String::with_capacity(source.len()),
            voices: Vec::new(),
            is_timed: false,
        };
        let mut start = 0;
        for markup in MARKUP.find_iter(source) {
            line.text += &source[start..markup.start()];
            line.apply(markup.as_str());
            start = markup.end();
        }
        line.text += &source[start..];
        line
    }

    fn apply(&mut self, markup: &str) {
        if let Some(name) = markup.strip_prefix('&') {
            let text = html::entity_text(name.trim_end_matches(';'));
            self.text += text.as_deref().unwrap_or(markup);
            return;
        }
        // A voice is `<v Ann>`, or with classes `<v.loud Ann>`.
        let tag = markup.trim_matches(['<', '>']);
        match tag.split(['.', ' ', '/']).next() {
            Some("v") => {
                let (_, name) = tag.split_once(' ').unwrap_or_default();
                let name = unescape(name).unwrap_or(name.into());
                self.voices.push((self.text.len(), name.into()));
            }
            Some("br" | "\\N" | "\\h") => self.text.push(' '),
            _ if tag == "/v" => self.voices.push((self.text.len(), String::new())),
            _ => self.is_timed |= tag.starts_with(char::is_numeric),
        }
    }

    /// Whether the same speaker says the same words in both.
    pub fn says_the_same_as(&self, other: &Self) -> bool {
        let name = |(_, name): &(usize, String)| name.clone();
        let words = self.text.split_whitespace();
        words.eq(other.text.split_whitespace())
            && self.voices.first().map(name) == other.voices.first().map(name)
    }
}
