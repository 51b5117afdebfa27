//! A recorded game that can be changed: corrected or cut short at any turn, and continued.
//!
//! A [`Replay`] only goes forward. A [`Transcript`] keeps the events too, so it can replay them
//! up to any turn. It also tracks the racks after the last event, as far as they are known.
//!
//! Turns are counted from 0 here. The number of turns stands for the one that would come next.

use std::mem;

use itertools::{Itertools, chain};

use super::bag::Bag;
use super::ending::Ending;
use super::moves::Move;
use super::position::{Position, Setup};
use super::replay::{
    Action, Disclosure, Event, RecordedTurn, Replay, ReplayError, SeenMove, Supply, place_written,
};
use super::seat::{BySeat, Seat};
use crate::random::Random;
use crate::scrabble::tiles::{Rack, Rules, TileCounts};

#[derive(Clone)]
pub struct Transcript<'a> {
    /// The game before the first entry.
    start: Replay<'a>,
    entries: Vec<AnnotatedEvent>,
    /// The game after the last entry.
    replay: Replay<'a>,
    /// As much as is known of the racks after the last entry.
    racks: BySeat<Rack>,
    /// Whose turn it is then. In a record either player may start, or move twice in a row.
    to_move: Seat,
}

/// An event, with what a record says after it.
#[derive(Clone)]
pub struct AnnotatedEvent {
    pub event: Event,
    pub note: Option<String>,
    /// The lines that follow it in the record, as they were read. They include the note.
    pub other_lines: Vec<String>,
}

impl<'a> Transcript<'a> {
    /// A game that has no entry yet. `start` must have no turns.
    pub fn new(start: Replay<'a>) -> Self {
        Self {
            replay: start.clone(),
            start,
            entries: Vec::new(),
            racks: BySeat::default(),
            to_move: Seat::First,
        }
    }

    /// A game under the same rules that starts from `setup`, in which `mover` is to move.
    pub fn restarted(&self, setup: &Setup, mover: Seat) -> Self {
        let mut start = self.start.restarted(setup, mover);
        // The later turns of the old game are gone.
        start.disclosure.take_if(|it| it.turn > 0);
        let mut transcript = Self::new(start);
        transcript.to_move = mover;
        let [rack, opponent_rack] = setup.racks;
        transcript.set_last_rack(mover.other(), opponent_rack);
        transcript.set_last_rack(mover, rack);
        transcript
    }

    pub fn rules(&self) -> &'a Rules {
        self.replay.rules
    }

    pub fn rack_size(&self) -> usize {
        self.replay.rack_size
    }

    /// The entries in the form in which they are saved. Each has its score and its total, and a
    /// play names only its new tiles, however the record wrote them.
    pub fn entries(&self) -> &[AnnotatedEvent] {
        &self.entries
    }

    /// Whether the game starts otherwise than on an empty board with no score.
    pub fn is_set_up(&self) -> bool {
        let start = self.start.position(Seat::First, Rack::default());
        let shown = start.setup().shown;
        *start.setup()
            != Setup {
                shown,
                ..Setup::default()
            }
    }

    pub fn turns(&self) -> &[RecordedTurn] {
        &self.replay.turns
    }

    pub fn mover(&self, turn: usize) -> Seat {
        let recorded = self.turns().get(turn);
        recorded.map_or(self.to_move, |recorded| recorded.seat)
    }

    /// Where the tiles are before `turn`.
    pub fn supply(&self, turn: usize) -> Supply {
        let recorded = self.turns().get(turn);
        recorded.map_or_else(|| self.replay.supply(), |recorded| recorded.supply)
    }

    /// The position before `turn`, as its mover sees it.
    pub fn position(&self, turn: usize) -> Position<'a> {
        match self.turns().get(turn) {
            Some(recorded) => self.replay.position_before(recorded),
            None => self.last_position(self.to_move),
        }
    }

    /// The position after the last entry, as `seat` sees it.
    pub fn last_position(&self, seat: Seat) -> Position<'a> {
        self.replay.position(seat, self.racks[seat])
    }

    /// The tiles that are not on the board before `turn`.
    pub fn off_board(&self, turn: usize) -> TileCounts {
        self.position(turn).off_board()
    }

    /// As much as is known of what `seat` holds before `turn`.
    pub fn rack(&self, turn: usize, seat: Seat) -> Rack {
        let mut later_turns = self.turns().iter().skip(turn);
        match later_turns.find(|later| later.seat == seat) {
            Some(own_turn) => own_turn.setup.racks[0],
            None => self.racks[seat],
        }
    }

    /// What the mover at `turn` is known to hold, if the recorded move may have been mistyped. Part
    /// of a rack that was learnt only from that move is then not known at all.
    pub fn rack_for_other_move(&self, turn: usize) -> Rack {
        match self.turns().get(turn) {
            Some(it) if it.shows_only_tiles_used() && !it.is_rack_whole => Rack::default(),
            _ => self.rack(turn, self.mover(turn)),
        }
    }

    /// The notes between `turn` and the next.
    pub fn notes(&self, turn: usize) -> impl Iterator<Item = &str> {
        let entries = self.entries_of(turn).iter();
        entries.filter_map(|entry| entry.note.as_deref())
    }

    /// The entry of `turn`, and those that follow it before the next.
    fn entries_of(&self, turn: usize) -> &[AnnotatedEvent] {
        &self.entries[self.entry_index(turn)..self.entry_index(turn + 1)]
    }

    /// Whether `seat` can hold `rack` after the last entry.
    pub fn can_hold(&self, seat: Seat, rack: Rack) -> bool {
        let end = self.turns().len();
        rack.len() <= self.supply(end).held[seat] && self.off_board(end).contains(rack)
    }

    /// Whether `turn`, of another game, can come next in this one. Its tiles must go on the same
    /// squares, and form no word outside the list that they did not form there.
    fn can_follow_with(&self, turn: &RecordedTurn) -> bool {
        let [rack, _] = turn.setup.racks;
        let position = self.replay.position(turn.seat, rack);
        let is_allowed = |word| turn.is_withdrawn || turn.phonies.contains(&word);
        let largest_exchange = self
            .rules()
            .limits
            .largest_exchange(self.replay.supply().bag);
        let is_possible = match Action::of(turn.seen_move()) {
            Action::Place(start, tiles) => place_written(&position, start, &tiles)
                .is_ok_and(|play| position.phonies(play).all(is_allowed)),
            Action::Exchange(tiles) => tiles.len() <= largest_exchange,
            Action::HiddenExchange(count) => count <= largest_exchange,
            Action::Pass | Action::Withdrawal | Action::Adjustment(_) => true,
        };
        is_possible && self.can_hold(turn.seat, rack) && !self.is_over()
    }

    pub fn is_over(&self) -> bool {
        self.replay.is_over()
    }

    /// The index of the entry that holds `turn`, or else the number of entries.
    fn entry_index(&self, turn: usize) -> usize {
        let is_turn = |index: &usize| self.entries[*index].event.action.is_turn();
        let index = (0..self.entries.len()).filter(is_turn).nth(turn);
        index.unwrap_or(self.entries.len())
    }
}

/// Changing the game.
impl Transcript<'_> {
    /// Adds an entry of a record. Its player is then known to hold the tiles that it kept.
    pub fn append(&mut self, mut entry: AnnotatedEvent) -> Result<(), ReplayError> {
        let event = &mut entry.event;
        let total_before = self.replay.scores()[event.seat];
        self.replay.apply(event)?;
        let total = self.replay.scores()[event.seat];
        event.score = Some(total.saturating_sub(total_before));
        event.total = Some(total);

        if let Some(last_turn) = self.replay.turns.last() {
            // A recorded rack that cannot have made its move is kept all the same.
            let [rack, _] = last_turn.setup.racks;
            if !matches!(event.action, Action::Adjustment(_)) && rack.contains(event.rack) {
                event.rack = rack;
            }
            if event.action.is_turn() {
                event.action = Action::of(last_turn.seen_move());
            }
            self.set_last_rack(last_turn.seat, last_turn.leave());
        }
        self.to_move = self.replay.to_move();
        self.entries.push(entry);
        Ok(())
    }

    /// Drops `turn` and all that follows it.
    pub fn truncate(&mut self, turn: usize) {
        let racks = Seat::BOTH.map(|seat| self.rack(turn, seat));
        self.to_move = self.mover(turn);
        self.entries.truncate(self.entry_index(turn));
        self.replay_entries();
        self.racks = BySeat(racks);
    }

    /// Makes a move for the player whose turn it is, and settles the scores if that ends the game.
    /// With a `seed` the player then draws. Without one, the new tiles stay unknown.
    pub fn play(&mut self, seen: SeenMove, seed: Option<u64>) -> Result<(), ReplayError> {
        let seat = self.to_move;
        let used = seen.as_move().tiles_used();
        // What was thought of the rack gives way to a move that it has no room for.
        let kept = self.racks[seat].without(used);
        let has_room = used.len() + kept.len() <= self.replay.supply().held[seat];
        let event = Event {
            seat,
            rack: if has_room { used + kept } else { used },
            action: Action::of(seen),
            score: None,
            total: None,
        };
        self.append(AnnotatedEvent::of(event))?;
        if let Some(seed) = seed {
            let is_exchange = matches!(seen, SeenMove::Whole(Move::Exchange(_)));
            self.fill_racks(seed, if is_exchange { used } else { Rack::default() });
        }
        self.settle()
    }

    /// Makes `seen` the move of `turn`, which keeps its notes. The later turns are kept and scored
    /// afresh, up to the first that no longer fits.
    pub fn replace(&mut self, turn: usize, seen: SeenMove) -> Result<(), ReplayError> {
        let old = self.clone();
        let rack = self.rack_for_other_move(turn);
        self.truncate(turn);
        self.racks[self.to_move] = rack;
        let index = self.entries.len();
        self.play(seen, None)?;
        let replaced = old.entries_of(turn);
        if replaced.is_empty() {
            return Ok(());
        }
        // A challenge goes with the old move, but what was written after it stays.
        let lines = replaced.iter().flat_map(|entry| entry.other_lines.clone());
        self.entries[index].other_lines = lines.collect();
        self.entries[index].note = Some(old.notes(turn).join("\n")).filter(|it| !it.is_empty());

        for (later, recorded) in old.turns().iter().enumerate().skip(turn + 1) {
            if !self.can_follow_with(recorded) {
                break;
            }
            self.copy_turn(&old, later)?;
        }
        let end = self.turns().len();
        self.recall_last_racks(BySeat(Seat::BOTH.map(|seat| old.rack(end, seat))));
        self.settle()
    }

    /// Adds the entries of `turn` in the `old` game, which must be the next turn in this one.
    fn copy_turn(&mut self, old: &Self, turn: usize) -> Result<(), ReplayError> {
        for entry in old.entries_of(turn) {
            let action = &entry.event.action;
            // The points that ended the old game hold only if the same tiles are left. If not, they
            // are worked out again, and a penalty for time stays if the game still ends here.
            if action.is_final_adjustment() && self.off_board(turn + 1) != old.off_board(turn + 1) {
                self.settle()?;
                if action.tiles_left().is_some() || !self.is_over() {
                    continue;
                }
            }
            self.append(entry.clone())?;
        }
        Ok(())
    }

    /// Takes what was known of the last racks before a change, as far as it can still be true.
    fn recall_last_racks(&mut self, racks: BySeat<Rack>) {
        for seat in Seat::BOTH {
            if racks[seat].contains(self.racks[seat]) && self.can_hold(seat, racks[seat]) {
                self.set_last_rack(seat, racks[seat]);
            }
        }
    }

    /// Draws at random every tile of both racks that is not known. Tiles that have just been
    /// `exchanged` are not yet back in the bag.
    ///
    /// The draw depends only on the `seed`, the number of turns and the tiles in the bag. So a game
    /// goes on in the same way after it has been saved, or after a move has been taken back.
    pub fn fill_racks(&mut self, seed: u64, exchanged: Rack) {
        let end = self.turns().len();
        let mut in_bag = self.off_board(end);
        let [first, second] = self.racks.0;
        for tile in chain!(first.tiles(), second.tiles(), exchanged.tiles()) {
            in_bag.remove_one(tile);
        }
        let mut bag = Bag::new(in_bag, Random::derive_seed(seed, end as u64));
        for seat in Seat::BOTH {
            let missing = self.supply(end).held[seat].saturating_sub(self.racks[seat].len());
            self.racks[seat] = self.racks[seat] + bag.draw(missing, seat).into_iter().sum();
        }
    }

    /// Says what the mover holds at `turn`. If the recorded move needs other tiles, the game is cut
    /// short there.
    pub fn set_rack(&mut self, turn: usize, rack: Rack) {
        let mover = self.mover(turn);
        if turn == 0 {
            // On a board that was set up, only the rack shows how the last tiles are shared.
            let mut position = self.position(0);
            position.set_rack(rack);
            self.start = self.start.restarted(position.setup(), mover);
        }
        let recorded = self.turns().get(turn);
        if recorded.is_some_and(|recorded| rack.contains(recorded.mv.tiles_used())) {
            let index = self.entry_index(turn);
            self.entries[index].event.rack = rack;
            let racks = self.racks;
            self.replay_entries();
            self.recall_last_racks(racks);
        } else {
            self.truncate(turn);
            self.set_last_rack(mover, rack);
        }
    }

    /// Lets the mover at `turn` know that the other player holds these `tiles`.
    pub fn disclose(&mut self, turn: usize, tiles: Rack) {
        let seat = self.mover(turn).other();
        self.start.disclosure = Some(Disclosure { turn, seat, tiles });
        let racks = self.racks;
        self.replay_entries();
        self.racks = racks;
    }

    /// Says what `seat` holds after the last entry, and works out what follows for the other rack.
    pub fn set_last_rack(&mut self, seat: Seat, rack: Rack) {
        self.racks[seat] = rack;
        let other = seat.other();
        let mut position = self.last_position(seat);
        position.set_opponent_rack(self.racks[other]);
        let supply = self.replay.supply();
        if position.surplus_tile().is_some() || self.racks[other].len() > supply.held[other] {
            self.racks[other] = Rack::default();
        }

        // Once the bag is empty, a player holds all the tiles that the other cannot see.
        for (viewer, holder) in [(seat, other), (other, seat)] {
            let unseen = self.last_position(viewer).unseen();
            if supply.bag == 0 && unseen.len() == supply.held[holder] {
                self.racks[holder] = unseen.tiles().sum();
            }
        }
    }

    /// Adds the points for the tiles left, if the last move ended the game and they are known.
    fn settle(&mut self) -> Result<(), ReplayError> {
        let racks = self.racks;
        let held = self.replay.supply().held;
        let is_whole = |seat| racks[seat].len() == held[seat];
        let are_racks_whole = Seat::BOTH.into_iter().all(is_whole);
        let is_due = |last: &&RecordedTurn| are_racks_whole && !last.has_final_adjustment();
        let Some(last) = self.turns().last().filter(is_due) else {
            return Ok(());
        };
        let (mover, other) = (last.seat, last.seat.other());
        let turns_left = self.replay.position_before(last).scoreless_turns_left();
        let rules = self.rules();
        let mv = last.seen_move().as_move();
        let Some(ending) = Ending::after(mv, racks[mover], racks[other], turns_left, rules) else {
            return Ok(());
        };

        let adjustment = |seat, counted: Rack, points| Event {
            seat,
            rack: racks[seat],
            action: Action::Adjustment(format!("({})", rules.alphabet.format_rack(counted))),
            score: Some(points),
            total: None,
        };
        let [own_points, others_points] = ending.adjustments(rules.going_out);
        let counted_for_mover = match ending {
            Ending::WentOut { .. } => racks[other],
            Ending::Scoreless { .. } => racks[mover],
        };
        let mut events = vec![adjustment(mover, counted_for_mover, own_points)];
        if others_points != 0 || matches!(ending, Ending::Scoreless { .. }) {
            events.push(adjustment(other, racks[other], others_points));
        }
        for event in events {
            self.append(AnnotatedEvent::of(event))?;
        }
        self.racks = racks;
        Ok(())
    }

    fn replay_entries(&mut self) {
        let to_move = self.to_move;
        self.replay = self.start.clone();
        for entry in mem::take(&mut self.entries) {
            // Whether an event can happen depends only on the board, which is as it was before.
            let _ = self.append(entry);
        }
        self.to_move = to_move;
    }
}

impl AnnotatedEvent {
    fn of(event: Event) -> Self {
        Self {
            event,
            note: None,
            other_lines: Vec::new(),
        }
    }
}
