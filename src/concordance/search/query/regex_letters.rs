//! Normalizes the letters of a regular expression as the words of a text are normalized, so that
//! the pattern `ﬁsh`, with a ligature, finds the word `fish`.
//!
//! Only characters that stand for themselves may change, and none may turn into syntax, as a wide
//! `＊` would. So the pattern is parsed, and its literals are replaced where they stand.

use std::ops::Range;
use std::slice;

use itertools::Itertools;
use regex_syntax::ast::parse::Parser;
use regex_syntax::ast::{Ast, ClassBracketed, ClassSet, ClassSetItem, Literal, Span};
use regex_syntax::escape;

use crate::concordance::text::language::Language;
use crate::concordance::text::spelling;

/// `pattern` with its literals normalized. If it does not parse, compiling it will say why.
pub fn normalize(pattern: &str, language: Language) -> String {
    // An accent is joined to its letter first, so that a `+` after it repeats both.
    let mut pattern = spelling::to_nfc(pattern);
    let Ok(syntax) = Parser::new().parse(&pattern) else {
        return pattern;
    };
    let mut visitor = Visitor {
        language,
        edits: Vec::new(),
    };
    visitor.visit(&syntax);
    // From right to left, no edit moves the offsets of those that are still to be made.
    for edit in visitor.edits.into_iter().rev() {
        pattern.replace_range(edit.range, &edit.replacement);
    }
    pattern
}

/// Walks a syntax tree, and collects the edits that its literals need.
struct Visitor {
    language: Language,
    /// In order from left to right.
    edits: Vec<Edit>,
}

struct Edit {
    range: Range<usize>,
    replacement: String,
}

impl Visitor {
    fn visit(&mut self, syntax: &Ast) {
        match syntax {
            Ast::Literal(literal) => self.normalize_run(&[literal]),
            Ast::Concat(sequence) => self.visit_sequence(&sequence.asts),
            Ast::Alternation(alternation) => {
                for alternative in &alternation.asts {
                    self.visit(alternative);
                }
            }
            Ast::Repetition(repetition) => self.visit(&repetition.ast),
            Ast::Group(group) => self.visit(&group.ast),
            Ast::ClassBracketed(class) => self.visit_class(class),
            _ => {}
        }
    }

    /// Literals in a row are normalized together, because a letter may depend on its neighbours.
    fn visit_sequence(&mut self, parts: &[Ast]) {
        let mut run: Vec<&Literal> = Vec::new();
        for part in parts {
            if let Ast::Literal(literal) = part {
                run.push(literal);
            } else {
                self.normalize_run(&run);
                run.clear();
                self.visit(part);
            }
        }
        self.normalize_run(&run);
    }

    fn normalize_run(&mut self, run: &[&Literal]) {
        let (Some(first), Some(last)) = (run.first(), run.last()) else {
            return;
        };
        let written: String = run.iter().map(|literal| literal.c).collect();
        let normalized = self.language.normalize_literal(&written);
        if normalized != written {
            // The group makes a following `+` repeat all that one character has become.
            let group = format!("(?:{})", escape(&normalized));
            self.replace(Span::new(first.span.start, last.span.end), group);
        }
    }

    /// A class matches one character, so a member that becomes several is added as an alternative
    /// to the class: `[ﬁa]` becomes `(?:[ﬁa]|fi)`.
    fn visit_class(&mut self, class: &ClassBracketed) {
        let expansions = self.expansions_of_members(class);
        if class.negated || expansions.is_empty() {
            self.visit_set(&class.kind);
            return;
        }
        let alternatives = expansions.iter().map(|text| escape(text)).join("|");
        self.replace(Span::splat(class.span.start), "(?:".into());
        self.visit_set(&class.kind);
        self.replace(Span::splat(class.span.end), format!("|{alternatives})"));
    }

    /// The normal forms of those literals directly in `class` that become several characters.
    fn expansions_of_members(&self, class: &ClassBracketed) -> Vec<String> {
        let members = match &class.kind {
            ClassSet::Item(ClassSetItem::Union(union)) => union.items.as_slice(),
            ClassSet::Item(item) => slice::from_ref(item),
            ClassSet::BinaryOp(_) => &[],
        };
        let mut expansions = Vec::new();
        for member in members {
            if let ClassSetItem::Literal(literal) = member {
                let normalized = self.normalize_character(literal.c);
                if normalized.chars().count() > 1 {
                    expansions.push(normalized);
                }
            }
        }
        expansions
    }

    fn visit_set(&mut self, set: &ClassSet) {
        match set {
            ClassSet::Item(member) => self.visit_member(member),
            ClassSet::BinaryOp(operation) => {
                self.visit_set(&operation.lhs);
                self.visit_set(&operation.rhs);
            }
        }
    }

    fn visit_member(&mut self, member: &ClassSetItem) {
        match member {
            ClassSetItem::Literal(literal) => {
                self.normalize_range(literal.span, literal.c, literal.c)
            }
            ClassSetItem::Range(range) => {
                self.normalize_range(range.span, range.start.c, range.end.c)
            }
            ClassSetItem::Union(union) => {
                for item in &union.items {
                    self.visit_member(item);
                }
            }
            ClassSetItem::Bracketed(inner) => self.visit_set(&inner.kind),
            _ => {}
        }
    }

    /// Replaces a range only if its normalized ends span a range of the same size, as those of the
    /// wide `Ａ-Ｚ` do.
    fn normalize_range(&mut self, span: Span, first: char, last: char) {
        let to_single = |character| {
            self.normalize_character(character)
                .chars()
                .exactly_one()
                .ok()
        };
        let (Some(new_first), Some(new_last)) = (to_single(first), to_single(last)) else {
            return;
        };
        let has_same_size = (new_first..=new_last).count() == (first..=last).count();
        if new_first != first && has_same_size {
            // As code points, the ends cannot be taken for syntax.
            let from = u32::from(new_first);
            let to = u32::from(new_last);
            self.replace(span, format!(r"\x{{{from:x}}}-\x{{{to:x}}}"));
        }
    }

    fn normalize_character(&self, character: char) -> String {
        self.language.normalize_literal(&character.to_string())
    }

    fn replace(&mut self, span: Span, replacement: String) {
        let range = span.start.offset..span.end.offset;
        self.edits.push(Edit { range, replacement });
    }
}

#[cfg(test)]
mod tests {
    use regex::Regex;

    use super::*;
    use crate::concordance::text::testing::{any_language, language};
    use crate::testing::for_all;

    /// Those of `words` that the normalized `pattern` matches, whole and in any case.
    fn matching(tag: &str, pattern: &str, words: &str) -> String {
        let pattern = normalize(pattern, language(tag));
        let regex = Regex::new(&format!("(?i)^(?:{pattern})$")).unwrap();
        words
            .split(' ')
            .filter(|word| regex.is_match(word))
            .join(" ")
    }

    #[test]
    fn literals_are_normalized_and_syntax_is_not() {
        for (pattern, words, found) in [
            ("ﬁsh(es)?", "fish fishes", "fish fishes"),
            (r"\x{fb01}sh|ＣＡＴ", "fish cat", "fish cat"),
            ("aﬁ+", "afi afii afifi", "afi afifi"),
            ("co\u{ad}op.*", "cooperate", "cooperate"),
            ("ａ＊", "a aa", ""),
            ("to‑day", "to-day", "to-day"),
            ("[ﬁﬂａ]t", "fit flt at ft", "fit flt at"),
            ("[^ａ’]t", "at 't it", "it"),
            ("[ａ-ｃ]+", "cab dab", "cab"),
            ("[ª-ÿ]", "a é", "é"),
            ("[a‐z]", "a b -", "a -"),
            ("น้ำ.?", "น้ำ", "น้ำ"),
        ] {
            assert_eq!(matching("en", pattern, words), found, "{pattern}");
        }
    }

    #[test]
    fn literals_are_normalized_inside_groups_and_operations_on_classes() {
        assert_eq!(matching("en", "(ﬁ|ａ)t", "fit at it"), "fit at");
        assert_eq!(matching("en", "[ａ-ｃ--ｂ]", "a b c"), "a c");
    }

    #[test]
    fn a_negated_class_does_not_match_what_its_member_becomes() {
        assert_eq!(matching("en", "[^ﬁ]t", "fit at"), "at");
    }

    #[test]
    fn a_turkish_capital_changes_only_where_it_is_a_letter() {
        assert_eq!(matching("tr", r"[Iİ]\p{IsLatin}", "ız iz az"), "ız iz");
    }

    #[test]
    fn no_pattern_panics_and_a_valid_one_stays_valid() {
        let letter = "[aIİﬁａｚ＊（’‐\u{ad}政]";
        let class = format!(r"\[\^?({letter}|ａ-ｚ|&&){{1,3}}\]");
        let pattern = format!(r"({letter}|{class}|[()|+*?.\\\[\]-]|\PC){{0,8}}");
        for_all(
            1000,
            (pattern.as_str(), any_language()),
            |(pattern, spec)| {
                let is_valid = |pattern: &str| Parser::new().parse(pattern).is_ok();
                let normalized = normalize(&pattern, spec.build());
                assert_eq!(is_valid(&normalized), is_valid(&spelling::to_nfc(&pattern)));
            },
        );
    }
}
