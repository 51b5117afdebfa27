//! The *pre-endgame*, with one or two tiles in the bag. There are so few draws that each can be
//! tried, so a candidate's chance is the share of the draws that win.
//!
//! `draws` judges one candidate, a step deeper each time that it is asked. This file decides which
//! to ask. First every candidate gets a quick look, the most promising first, for up to half of the
//! budget. Then the best so far are searched more deeply, until they are proved and no other one
//! could beat them.

mod draws;

use std::thread;

use itertools::Itertools;
use parking_lot::Mutex;

use self::draws::Draws;
use super::Shown;
use super::playout::Playouts;
use crate::scrabble::game::Move;
use crate::scrabble::strategy::RankedMove;
use crate::scrabble::strategy::budget::Budget;
use crate::scrabble::strategy::chance::Chance;
use crate::scrabble::strategy::endgame::Probes;

const SHARE_OF_FIRST_LOOKS: f64 = 0.5;

/// The standard error of a chance that rests on equity alone.
pub(super) const ERROR_OF_GUESS: f64 = 0.25;

/// Returns the chances of the first candidates: all that were looked at, and enough to be shown.
pub fn chances(
    playouts: &Playouts,
    candidates: &[RankedMove],
    shown: Shown,
    budget: &Budget,
) -> Vec<Chance> {
    let found = search(playouts, candidates, shown, budget);
    // Two may come before the most promising: a pass that ends the game, and the played move.
    let count = found.len().max(shown.count.saturating_add(2));
    fill_in(found, playouts, &candidates[..count.min(candidates.len())])
}

/// Returns what the search finds of the first candidates, as many as there is time to take up.
pub fn search(
    playouts: &Playouts,
    candidates: &[RankedMove],
    shown: Shown,
    budget: &Budget,
) -> Vec<Option<Chance>> {
    let threads = playouts.equity_ranker.endgame_solver.threads();
    let probes = Probes::new(&playouts.position, threads);
    let agenda = Mutex::new(Agenda {
        entries: Vec::new(),
        candidate_count: candidates.len(),
        shown,
    });

    let work = || {
        let mut prober = probes.prober(budget);
        loop {
            let Some((index, draws)) = agenda.lock().take_next(budget) else {
                return;
            };
            let mut draws = draws.unwrap_or_else(|| Draws::new(playouts, candidates[index].mv));
            draws.deepen(&mut prober);
            agenda.lock().put_back(index, draws);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.get() {
            // If the system has no more threads to give, those that have started do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });

    let entries = agenda.into_inner().entries;
    entries.into_iter().map(|entry| entry.chance).collect()
}

/// Gives a chance by equity to each candidate that there was no time to look at. Such a guess is
/// put behind every move that was looked at, except a pass that is likely to lose the game at once.
/// That is looked at first without being promising, and would otherwise be advised.
fn fill_in(
    found: Vec<Option<Chance>>,
    playouts: &Playouts,
    candidates: &[RankedMove],
) -> Vec<Chance> {
    let unless_losing_pass = |(chance, candidate): (&Option<Chance>, &RankedMove)| {
        chance.filter(|it| !(candidate.mv == Move::Pass && it.is_exact() && it.win < 0.5))
    };
    let ceilings = found.iter().zip(candidates).filter_map(unless_losing_pass);
    let worst = ceilings.max_by_key(|chance| chance.rank());
    let guess = |candidate| {
        let mut guess = playouts.guess(candidate);
        if let Some(worst) = worst {
            guess.win = guess.win.min(worst.win);
            guess.spread = guess.spread.min(worst.spread - 1.0);
        }
        Chance::estimated(guess.win, ERROR_OF_GUESS, guess.spread)
    };
    let chance = |(index, &candidate)| match found.get(index) {
        Some(&Some(chance)) => chance,
        _ => guess(candidate),
    };
    candidates.iter().enumerate().map(chance).collect()
}

/// What is known of the candidates, which the threads share.
struct Agenda {
    /// One for each candidate that has been taken up, in their order.
    entries: Vec<Entry>,
    candidate_count: usize,
    shown: Shown,
}

#[derive(Default)]
struct Entry {
    /// `None` while a thread is working on it.
    draws: Option<Draws>,
    /// `None` until its first look is complete.
    chance: Option<Chance>,
    /// The share of the draws that are proved to win.
    proved_wins: f64,
}

impl Agenda {
    /// The index of the candidate to work on next, with its draws unless it is a new one.
    fn take_next(&mut self, budget: &Budget) -> Option<(usize, Option<Draws>)> {
        if budget.is_spent() {
            return None;
        }
        let has_new = self.entries.len() < self.candidate_count;
        let prefers_new = has_new && budget.share_used() < SHARE_OF_FIRST_LOOKS;
        if !prefers_new && let Some(index) = self.most_worth_deepening() {
            return Some((index, self.entries[index].draws.take()));
        }
        has_new.then(|| {
            self.entries.push(Entry::default());
            (self.entries.len() - 1, None)
        })
    }

    fn put_back(&mut self, index: usize, draws: Draws) {
        self.entries[index] = Entry {
            chance: draws.chance(),
            proved_wins: draws.proved_wins(),
            draws: Some(draws),
        };
    }

    fn most_worth_deepening(&self) -> Option<usize> {
        let rank = |(index, entry): (usize, &Entry)| Some((entry.chance?.rank(), index));
        let ranked = self.entries.iter().enumerate().filter_map(rank).sorted();
        let best_first = ranked.map(|(_, index)| index).collect_vec();
        let listed = best_first.iter().take(self.shown.count);
        let proved = listed.map(|&index| self.entries[index].proved_wins);
        let wins_to_beat = proved.fold(1.0, f64::min);

        let urgency = |(place, &index): (usize, &usize)| {
            let draws = self.entries[index].draws.as_ref()?;
            let is_played = self.shown.played == Some(index);
            let matters =
                place < self.shown.count || is_played || draws.possible_wins() > wins_to_beat;
            let place = if is_played { 0 } else { place };
            // The second gets a quarter of the work of the first, and the third a ninth.
            let delay = (place as u64 + 1).pow(2) * draws.work;
            (matters && !draws.is_settled()).then_some((delay, index))
        };
        let (_, index) = best_first.iter().enumerate().filter_map(urgency).min()?;
        Some(index)
    }
}
