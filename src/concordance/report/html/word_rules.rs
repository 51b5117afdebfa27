//! Gives the script of a page the rules for words as data, so that it reads a typed query as
//! `--kwic` would. `assets/word-rules.js` applies them.
//!
//! The patterns are JavaScript's regular expressions. They restate `text/word.rs` over our own
//! classes of characters, and `tests/browser/search.test.js` holds the two equal.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use compact_str::format_compact;
use icu_normalizer::ComposingNormalizerBorrowed;
use itertools::Itertools;
use serde::Serialize;

use crate::concordance::text::character::{
    Class, is_apostrophe, is_armenian, is_hebrew, is_of_alphabet,
};
use crate::concordance::text::headwords::Layers;
use crate::concordance::text::language::Language;
use crate::concordance::text::segmentation::is_unspaced;
use crate::concordance::text::spelling::Word;

/// No letter or mark lies beyond these, and no symbol that anyone would keep.
const CHARACTERS: [RangeInclusive<char>; 2] = ['\0'..='\u{33fff}', '\u{e0000}'..='\u{e0fff}'];

/// Outside these, a normal form is just what Unicode's NFKC and lower case make it.
const RESPELT: [RangeInclusive<char>; 2] = ['!'..='\u{20ff}', '\u{fb00}'..='\u{ffef}'];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WordRules {
    /// Finds the words of some text, before any dictionary cuts them.
    word: String,
    /// Finds the least pieces into which a dictionary may cut a word, if one does.
    piece: Option<String>,
    /// Matches a character of a script without spaces.
    unspaced: String,
    /// The normal forms of those characters for which Unicode's own are not ours.
    respellings: BTreeMap<char, Word>,
    keeps_case: bool,
    has_lemmas: bool,
    has_tags: bool,
}

impl WordRules {
    pub fn new(language: Language, layers: Layers) -> Self {
        let sets = CharacterSets::new(language);
        let unspaced = sets.matching(|it| it.is_unspaced);
        let mark = sets.of_class(Class::Mark);
        // Unicode's rules for word boundaries keep a run of katakana together.
        let piece = format!(r"[\p{{sc=Kana}}ー]+|{unspaced}{mark}*|(?:(?!{unspaced}).)+");
        Self {
            word: word_pattern(language, &sets),
            piece: language.splits_runs.then_some(piece),
            unspaced,
            respellings: respellings(language),
            keeps_case: language.keeps_case(),
            has_lemmas: layers.lemmas,
            has_tags: layers.tags,
        }
    }
}

fn word_pattern(language: Language, sets: &CharacterSets) -> String {
    let letter = sets.of_class(Class::Letter);
    let mark = sets.of_class(Class::Mark);
    let joiner = sets.of_class(Class::Joiner);
    let connector = sets.of_class(Class::Apostrophe);
    let mid_letter = sets.of_class(Class::MidLetter);
    let sign = sets.of_class(Class::Sign);
    let unseen = sets.matching(|it| matches!(it.class, Class::Joiner | Class::Ignorable));
    let alphabetic = sets.matching(|it| it.class == Class::Letter && it.is_of_alphabet);
    let hebrew = sets.matching(|it| it.is_hebrew);
    let takes_sign = sets.matching(|it| it.is_hebrew || it.is_armenian);
    let continuations = [
        letter.clone(),
        format!("{mark}{joiner}?"),
        format!("{connector}{unseen}*{letter}"),
        format!("(?<={alphabetic}{mark}*){mid_letter}{alphabetic}"),
        format!("(?<={hebrew})\"(?={hebrew}){letter}"),
        format!("(?<={takes_sign}){sign}"),
    ];
    let run = format!("{letter}(?:{unseen}*(?:{}))*", continuations.join("|"));
    let Some(elision) = language.elision else {
        return run;
    };
    let apostrophe = sets.matching(|it| it.is_apostrophe);
    let elided = elision.pattern(&format!("(?:{letter}|{mark})"), &apostrophe);
    // In a query, an apostrophe at the end marks an elision, unless it closes a quotation.
    format!("{elided}|{run}(?:(?<!^{apostrophe}.*){apostrophe}$)?")
}

fn respellings(language: Language) -> BTreeMap<char, Word> {
    /// An accent needs a letter to stand on, and after this one a `"` is the Hebrew gershayim.
    const BASE: char = 'א';
    let nfkc = ComposingNormalizerBorrowed::new_nfkc();
    let respell = |character: char| {
        let written = format_compact!("{BASE}{character}");
        let ours = language.normalize(written.clone());
        let unicodes = match language.keeps_case() {
            true => nfkc.normalize(&written).into_owned(),
            false => nfkc.normalize(&written).to_lowercase(),
        };
        (ours != unicodes).then(|| (character, ours.chars().skip(1).collect()))
    };
    let characters = RESPELT.into_iter().flatten();
    characters
        .filter(|it| !it.is_whitespace())
        .filter_map(respell)
        .collect()
}

/// All that the patterns ask of a character.
#[derive(Clone, Copy, PartialEq)]
struct Traits {
    class: Class,
    is_apostrophe: bool,
    is_armenian: bool,
    is_hebrew: bool,
    is_of_alphabet: bool,
    is_unspaced: bool,
}

/// The characters in order, as runs that have the same traits.
struct CharacterSets(Vec<(RangeInclusive<u32>, Traits)>);

impl CharacterSets {
    fn new(language: Language) -> Self {
        let traits_of = |character| Traits {
            class: language.word_options.classify(character),
            is_apostrophe: is_apostrophe(character),
            is_armenian: is_armenian(character),
            is_hebrew: is_hebrew(character),
            is_of_alphabet: is_of_alphabet(character),
            is_unspaced: is_unspaced(character),
        };
        let characters = CHARACTERS.into_iter().flatten();
        Self(join_runs(characters.map(|it| (it.into()..=it.into(), traits_of(it)))).collect())
    }

    fn of_class(&self, class: Class) -> String {
        self.matching(|it| it.class == class)
    }

    /// A pattern for one character that passes the test.
    fn matching(&self, test: impl Fn(Traits) -> bool) -> String {
        let passing = self.0.iter().filter(|(_, traits)| test(*traits));
        let runs = join_runs(passing.map(|(run, _)| (run.clone(), ())));
        let ranges =
            runs.map(|(run, ())| format!(r"\u{{{:x}}}-\u{{{:x}}}", run.start(), run.end()));
        format!("[{}]", ranges.format(""))
    }
}

/// Joins each run to the next, if they touch and have equal values.
fn join_runs<T: PartialEq>(
    runs: impl Iterator<Item = (RangeInclusive<u32>, T)>,
) -> impl Iterator<Item = (RangeInclusive<u32>, T)> {
    runs.coalesce(|first, second| {
        if first.1 == second.1 && first.0.end() + 1 == *second.0.start() {
            Ok((*first.0.start()..=*second.0.end(), first.1))
        } else {
            Err((first, second))
        }
    })
}
