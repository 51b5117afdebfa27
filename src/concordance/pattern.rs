//! Respells a regular expression as the words of a text are respelt, so that `ﬁsh` finds `fish`.
//!
//! Only the characters that stand for themselves may change, and none may turn into syntax, as a
//! wide `＊` would. So the pattern is parsed, and its literals are replaced where they stand.

use std::ops::Range;
use std::{mem, slice};

use itertools::Itertools;
use regex_syntax::ast::parse::Parser;
use regex_syntax::ast::{Ast, ClassBracketed, ClassSet, ClassSetItem, Literal, Span};
use regex_syntax::escape;

use super::text::language::Language;
use super::text::spelling;

/// A pattern that does not parse is left for the compiler to refuse.
pub fn standardize(pattern: &str, language: Language) -> String {
    // An accent joins its letter first, so that a `+` after it repeats both.
    let mut pattern = spelling::to_nfc(pattern);
    let mut respeller = Respeller {
        language,
        edits: Vec::new(),
    };
    if let Ok(syntax) = Parser::new().parse(&pattern) {
        respeller.visit(&syntax);
    }
    for (range, text) in respeller.edits.into_iter().rev() {
        pattern.replace_range(range, &text);
    }
    pattern
}

struct Respeller {
    language: Language,
    /// Parts of the pattern and what replaces them, from left to right.
    edits: Vec<(Range<usize>, String)>,
}

impl Respeller {
    fn visit(&mut self, syntax: &Ast) {
        match syntax {
            Ast::Literal(literal) => self.respell_run(&[literal]),
            Ast::Concat(sequence) => self.visit_sequence(&sequence.asts),
            Ast::Alternation(choice) => choice.asts.iter().for_each(|each| self.visit(each)),
            Ast::Repetition(repetition) => self.visit(&repetition.ast),
            Ast::Group(group) => self.visit(&group.ast),
            Ast::ClassBracketed(class) => self.visit_class(class),
            _ => {}
        }
    }

    /// Literals in a row are respelt together, because a letter may depend on its neighbours.
    fn visit_sequence(&mut self, parts: &[Ast]) {
        let mut run = Vec::new();
        for part in parts {
            if let Ast::Literal(literal) = part {
                run.push(&**literal);
            } else {
                self.respell_run(&mem::take(&mut run));
                self.visit(part);
            }
        }
        self.respell_run(&run);
    }

    fn respell_run(&mut self, run: &[&Literal]) {
        let written: String = run.iter().map(|literal| literal.c).collect();
        let respelt = self.language.normalize_literal(&written);
        if let Some((first, last)) = run.first().zip(run.last())
            && respelt != written
        {
            self.replace(
                Span::new(first.span.start, last.span.end),
                format!("(?:{})", escape(&respelt)),
            );
        }
    }

    /// A class matches one character, so a member that becomes several stands beside it:
    /// `[ﬁa]` is `(?:[ﬁa]|fi)`.
    fn visit_class(&mut self, class: &ClassBracketed) {
        let members = match &class.kind {
            ClassSet::Item(ClassSetItem::Union(union)) => &union.items[..],
            ClassSet::Item(item) => slice::from_ref(item),
            ClassSet::BinaryOp(_) => &[],
        };
        let respelt = members.iter().filter_map(|member| match member {
            ClassSetItem::Literal(literal) => Some(self.respell(literal.c)),
            _ => None,
        });
        let long = respelt
            .filter(|text| text.chars().count() > 1 && !class.negated)
            .collect_vec();
        if !long.is_empty() {
            self.replace(Span::splat(class.span.start), "(?:".into());
        }
        self.visit_set(&class.kind);
        if !long.is_empty() {
            let alternatives = long.iter().map(|text| escape(text)).join("|");
            self.replace(Span::splat(class.span.end), format!("|{alternatives})"));
        }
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
                self.respell_range(literal.span, literal.c, literal.c)
            }
            ClassSetItem::Range(range) => {
                self.respell_range(range.span, range.start.c, range.end.c)
            }
            ClassSetItem::Union(union) => {
                union.items.iter().for_each(|item| self.visit_member(item))
            }
            ClassSetItem::Bracketed(inner) => self.visit_set(&inner.kind),
            _ => {}
        }
    }

    /// A range moves only as a whole, as `Ａ-Ｚ` does to `A-Z`.
    fn respell_range(&mut self, span: Span, first: char, last: char) {
        let single = |character| self.respell(character).chars().exactly_one().ok();
        if let Some((new_first, new_last)) = single(first).zip(single(last))
            && new_first != first
            && (new_first..=new_last).count() == (first..=last).count()
        {
            let [from, to] = [new_first, new_last].map(u32::from);
            self.replace(span, format!(r"\x{{{from:x}}}-\x{{{to:x}}}"));
        }
    }

    fn respell(&self, character: char) -> String {
        self.language.normalize_literal(&character.to_string())
    }

    fn replace(&mut self, span: Span, text: String) {
        self.edits.push((span.start.offset..span.end.offset, text));
    }
}

#[cfg(test)]
mod tests {
    use super::super::query::Query;
    use super::*;

    fn matching(tag: &str, pattern: &str, words: &str) -> String {
        let query =
            Query::parse_regex(pattern, crate::concordance::text::testing::language(tag)).unwrap();
        words
            .split(' ')
            .filter(|word| query.words[0].is_match(word))
            .join(" ")
    }

    #[test]
    fn literals_are_respelt_and_syntax_is_not() {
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
    fn a_turkish_capital_changes_only_where_it_is_a_letter() {
        assert_eq!(matching("tr", r"[Iİ]\p{IsLatin}", "ız iz az"), "ız iz");
    }
}
