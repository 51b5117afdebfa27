//! Finds out whether a regular expression can match no word at all, as `\d+` cannot while digits
//! only separate words.

use itertools::Itertools;
use regex_syntax::hir::{self, ClassUnicode, ClassUnicodeRange, Hir, HirKind};
use regex_syntax::is_word_character;

use crate::concordance::text::character::Class;
use crate::concordance::text::word::WordOptions;

/// Some characters that words would need to have for `pattern` to match one. There are none if it
/// may match as it is. `has_tokens` says that a word may have any punctuation beside its letters.
pub fn lacking_characters(pattern: &str, options: WordOptions, has_tokens: bool) -> String {
    let Ok(syntax) = regex_syntax::parse(pattern) else {
        return String::new();
    };
    let sets = character_sets(&syntax);
    // The newest letters are unknown to the library, which therefore has them in `\W`.
    let is_known = |character| is_word_character(character) || options.keeps(character);
    let is_letter = |character| is_known(character) && options.classify(character) == Class::Letter;
    let lacking = if !sets.iter().flat_map(members).any(is_letter) {
        sets.iter().filter_map(example).collect()
    } else if has_tokens {
        Vec::new()
    } else {
        required_separators(&syntax, options)
    };
    lacking.into_iter().unique().collect()
}

/// The separators that stand in the way of every match.
fn required_separators(syntax: &Hir, options: WordOptions) -> Vec<char> {
    let of_part = |part| required_separators(part, options);
    match syntax.kind() {
        HirKind::Repetition(repetition) if repetition.min == 0 => Vec::new(),
        HirKind::Alternation(parts) => {
            let of_each = parts.iter().map(of_part).collect_vec();
            let has_way_round = of_each.iter().any(Vec::is_empty);
            if has_way_round {
                Vec::new()
            } else {
                of_each.concat()
            }
        }
        HirKind::Literal(_) | HirKind::Class(_) => {
            let is_separator = |character| options.classify(character) == Class::Separator;
            let mut sets = character_sets(syntax);
            sets.retain(|set| members(set).all(is_separator));
            sets.iter().filter_map(example).collect()
        }
        other => other.subs().iter().flat_map(of_part).collect(),
    }
}

/// Every class in `syntax`, with one of its own for each literal character.
fn character_sets(syntax: &Hir) -> Vec<ClassUnicode> {
    match syntax.kind() {
        HirKind::Literal(literal) => {
            let set_of = |only| ClassUnicode::new([ClassUnicodeRange::new(only, only)]);
            String::from_utf8_lossy(&literal.0)
                .chars()
                .map(set_of)
                .collect()
        }
        HirKind::Class(hir::Class::Unicode(set)) => vec![set.clone()],
        HirKind::Class(hir::Class::Bytes(set)) => set.to_unicode_class().into_iter().collect(),
        other => other.subs().iter().flat_map(character_sets).collect(),
    }
}

fn members(set: &ClassUnicode) -> impl Iterator<Item = char> {
    set.iter().flat_map(|range| range.start()..=range.end())
}

/// A member that can be seen, if there is one.
fn example(set: &ClassUnicode) -> Option<char> {
    let is_visible = |member: &char| !member.is_whitespace() && !member.is_control();
    members(set).find(is_visible).or(members(set).next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_every_match_needs_is_lacking() {
        for (pattern, in_plain_text, in_tokens) in [
            (r"\d+", "0", "0"),
            (r"^(?:[0-9]*)$", "0", "0"),
            (r"\d+\.\d+", "0.", "0."),
            (r"\W+", "!", "!"),
            (r"#\w+|@\w+", "#@", ""),
            (r"\w+-\w+", "-", ""),
            (r"a\sb", "\t", ""),
            (r"#?\w+", "", ""),
            (r"\d+|one", "", ""),
            (r"[a-z0-9]+['’]s", "", ""),
            (r"(?-u:\w).*", "", ""),
        ] {
            let lacking = |has_tokens| lacking_characters(pattern, Default::default(), has_tokens);
            assert_eq!([lacking(false), lacking(true)], [in_plain_text, in_tokens]);
        }
    }
}
