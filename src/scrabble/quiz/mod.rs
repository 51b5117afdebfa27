//! An anagram quiz: which questions are asked, and in what order.
//!
//! A question is an alphagram, which is some letters in alphabetical order, and its answers are all
//! the words that they spell. `cards` decides when a question is asked again on a later day.

mod cards;

use std::cmp::Reverse;
use std::collections::VecDeque;

use foldhash::HashMap;
use itertools::Itertools;
use jiff::civil::Date;

pub use self::cards::{Card, Cardbox};
use super::tiles::{TileCounts, Word};
use super::words::WordList;
use super::words::lookup::combinations;

pub struct Question {
    pub alphagram: Word,
    /// In alphabetical order.
    pub answers: Vec<Word>,
}

/// How soon a question is asked. The first case comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Missed,
    DueSince(Date),
    New,
}

/// Chooses up to `count` of the `alphagrams`, leaving out those whose cards are resting. Among
/// equally urgent ones, the most probable comes first.
pub fn choose(
    alphagrams: &[Word],
    count: usize,
    cards: &Cardbox,
    today: Date,
    distribution: &TileCounts,
) -> Vec<Word> {
    let urgency = |alphagram| match cards.get(&alphagram) {
        None => Some(Urgency::New),
        Some(card) if card.was_missed() => Some(Urgency::Missed),
        Some(card) => (card.due <= today).then_some(Urgency::DueSince(card.due)),
    };
    let rank = |&alphagram: &Word| {
        let probability = Reverse(combinations(alphagram, distribution));
        Some((urgency(alphagram)?, probability, alphagram))
    };
    let best = alphagrams
        .iter()
        .filter_map(rank)
        .k_smallest(count.min(alphagrams.len()));
    best.map(|(.., alphagram)| alphagram).collect()
}

/// Finds the answers to all the `alphagrams`, in one pass through the list.
pub fn questions(alphagrams: &[Word], list: &WordList) -> Vec<Question> {
    let mut answers: HashMap<Word, Vec<Word>> =
        alphagrams.iter().map(|&it| (it, Vec::new())).collect();
    for &word in list.words() {
        if let Some(found) = answers.get_mut(&word.alphagram()) {
            found.push(word);
        }
    }
    let question = |&alphagram| Question {
        alphagram,
        answers: answers.remove(&alphagram).unwrap_or_default(),
    };
    alphagrams.iter().map(question).collect()
}

/// How a reply differs from the answers.
pub struct Grade<'a> {
    pub missed: Vec<Word>,
    /// What was typed and is no answer.
    pub wrong: Vec<&'a str>,
}

impl Grade<'_> {
    /// A wrong word spoils a reply, as it would lose a turn in a game.
    pub fn is_right(&self) -> bool {
        self.missed.is_empty() && self.wrong.is_empty()
    }
}

impl Question {
    /// Grades the `typed` texts. `parse` gives the word that a text spells, if it spells one. A
    /// `valid` anagram is never wrong, even if it is too rare to be asked for.
    pub fn grade<'a>(
        &self,
        typed: impl Iterator<Item = &'a str>,
        parse: impl Fn(&str) -> Option<Word>,
        valid: &WordList,
    ) -> Grade<'a> {
        let is_anagram = |&word: &Word| word.alphagram() == self.alphagram && valid.contains(word);
        let mut missed = self.answers.clone();
        let mut wrong = Vec::new();
        for text in typed.unique() {
            match parse(text).filter(is_anagram) {
                Some(answer) => missed.retain(|&word| word != answer),
                None => wrong.push(text),
            }
        }
        Grade { missed, wrong }
    }
}

/// One sitting. Each question is asked in turn, and one that is missed goes to the back.
pub struct Sitting<'a> {
    queue: VecDeque<&'a Question>,
    pub question_count: usize,
    /// How many questions have had a first reply.
    pub tried_count: usize,
    /// The alphagrams whose first reply was not right.
    pub missed: Vec<Word>,
}

impl<'a> Sitting<'a> {
    pub fn new(questions: &'a [Question]) -> Self {
        Self {
            queue: questions.iter().collect(),
            question_count: questions.len(),
            tried_count: 0,
            missed: Vec::new(),
        }
    }

    /// The question to ask now, until every one has been answered rightly.
    pub fn question(&self) -> Option<&'a Question> {
        self.queue.front().copied()
    }

    /// Whether the question to ask now has not been asked before.
    pub fn is_first_try(&self) -> bool {
        self.tried_count < self.question_count
    }

    /// Takes the result of the question that was asked, and moves on to the next.
    pub fn advance(&mut self, is_right: bool) {
        let Some(question) = self.queue.pop_front() else {
            return;
        };
        if !is_right {
            self.queue.push_back(question);
        }
        if self.is_first_try() {
            self.tried_count += 1;
            if !is_right {
                self.missed.push(question.alphagram);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::scrabble::testing::{english, word};

    #[test]
    fn missed_cards_come_first_then_the_longest_due_then_the_most_probable() {
        let card = |letters, streak, day| {
            let due = date(2026, 3, day);
            (word(letters), Card { streak, due })
        };
        let cards = Cardbox::from_iter([
            card("ae", 1, 11),
            card("ai", 1, 10),
            card("ax", 3, 2),
            // A clock that has gone back must not hide a missed card.
            card("iq", 0, 12),
            card("ab", 0, 1),
        ]);
        let alphagrams = ["ae", "ai", "at", "ax", "az", "an", "iq"].map(word);
        let today = date(2026, 3, 10);
        let chosen = |count| choose(&alphagrams, count, &cards, today, &english().distribution);
        assert_eq!(chosen(9), ["iq", "ax", "ai", "an", "at", "az"].map(word));
        assert_eq!(chosen(2), ["iq", "ax"].map(word));
    }
}
