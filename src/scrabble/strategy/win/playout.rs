//! Plays *continuations*: deals the unseen tiles, makes a candidate move, and plays on quickly.
//!
//! The deals are numbered, and one number gives every candidate the same opponent's rack and the
//! same order of tiles. These *common random numbers* put much the same luck into each candidate's
//! result, so that it drops out of their difference.

use super::continuation::Continuation;
use super::model::WinModel;
use super::timing::Timing;
use crate::random::Random;
use crate::scrabble::game::{Bag, Game, Move, Position};
use crate::scrabble::strategy::{EquityRanker, RankedMove};
use crate::scrabble::tiles::{Rack, RackTile, Score};

/// The turns that follow a candidate: the opponent's reply, and the mover's next move. More turns
/// add more noise than knowledge in the same time.
const TURNS_AHEAD: usize = 2;

/// From a bag of no more tiles, the game is played to its end. By then it matters who draws which
/// tile and who goes out, and the model knows nothing of either.
const MAX_BAG_TO_PLAY_OUT: usize = 14;

/// One shuffle of the unseen tiles gives several deals, each turned about this many places further.
const ROTATION: usize = 4;

/// No game can make up this lead, and sums with it cannot overflow.
const MAX_LEAD: Score = 100_000_000;

/// The points by which the mover is ahead.
pub fn lead_of(position: &Position) -> Score {
    let [own, opponent] = position.setup().scores;
    own.saturating_sub(opponent).clamp(-MAX_LEAD, MAX_LEAD)
}

/// How a continuation ends for the player who moved first in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Payoff {
    /// The chance of winning from there.
    pub win: f64,
    /// The final lead, or the one that is expected.
    pub spread: f64,
}

/// The continuations of one position. In each of their games, its mover has the first seat.
pub struct Playouts<'a> {
    /// Its scores are the lead and 0.
    pub position: Position<'a>,
    pub equity_ranker: &'a EquityRanker<'a>,
    /// The unseen tiles that may be anywhere, in the bag or on the opponent's rack.
    pub hidden: Vec<RackTile>,
    /// Those that the opponent is known to hold.
    shown: Rack,
    model: WinModel,
    seed: u64,
}

impl<'a> Playouts<'a> {
    pub fn new(
        position: &Position<'a>,
        equity_ranker: &'a EquityRanker,
        model: WinModel,
        seed: u64,
    ) -> Self {
        let mut position = position.clone();
        position.set_scores([lead_of(&position), 0]);
        let mut hidden = position.unseen();
        // A record may be wrong, and show a tile that is on the board or the mover's rack.
        let mut shown = Rack::default();
        for tile in position.setup().shown.tiles() {
            if hidden.count(tile) > 0 && shown.len() < equity_ranker.rack_size {
                hidden.remove_one(tile);
                shown = shown + tile.into();
            }
        }
        Self {
            hidden: hidden.tiles().collect(),
            shown,
            position,
            equity_ranker,
            model,
            seed,
        }
    }

    /// The game in which the hidden tiles lie in the order with this number.
    ///
    /// The deals are *stratified*. The rotations of one shuffle give each tile to each player about
    /// equally often, which leaves less luck in their mean than as many shuffles would.
    pub fn deal(&self, number: u64) -> Game<'a> {
        let count = self.hidden.len();
        let rotations = (count / ROTATION).max(1);
        let shuffle = number / rotations as u64;
        let rotation = (number % rotations as u64) as usize;

        let mut random = Random::new(Random::derive_seed(self.seed, shuffle));
        let mut tiles = self.hidden.clone();
        random.partial_shuffle(&mut tiles, count);
        tiles.rotate_left(rotation * count / rotations);
        self.resume(tiles, random)
    }

    /// The game in which the bag holds these tiles in this order, and the opponent the others.
    pub fn deal_bag(&self, in_bag: &[RackTile]) -> Game<'a> {
        let hidden: Rack = self.hidden.iter().copied().sum();
        let on_rack = hidden.without(in_bag.iter().copied().sum());
        let tiles = in_bag.iter().copied().chain(on_rack.tiles()).collect();
        self.resume(tiles, Random::new(self.seed))
    }

    fn resume(&self, mut hidden: Vec<RackTile>, random: Random) -> Game<'a> {
        // The opponent draws a rack from this end.
        hidden.extend(self.shown.tiles());
        let bag = Bag::stacked(hidden, random);
        Game::resume(self.position.clone(), bag, self.equity_ranker.rack_size)
    }

    /// What `candidate` seems to be worth without looking ahead.
    pub fn guess(&self, candidate: RankedMove) -> Payoff {
        let mut continuation = Continuation::new(self.deal(0), Timing::LEARNT);
        continuation.play(candidate);
        continuation.payoff(self.model)
    }

    /// Plays the continuation of `candidate` in the deal with this number. `on_reply` is given the
    /// opponent's first move, if there is one.
    pub fn play(&self, candidate: RankedMove, deal: u64, on_reply: impl Fn(Move)) -> Payoff {
        let game = self.deal(deal);
        let is_played_out = game.bag().len() <= MAX_BAG_TO_PLAY_OUT;
        let mut continuation = Continuation::new(game, Timing::LEARNT);
        continuation.play(candidate);
        for turn in 1.. {
            let game = &continuation.game;
            let has_gone_far_enough = turn > TURNS_AHEAD && !is_played_out && game.bag().len() > 0;
            if has_gone_far_enough || game.outcome().is_some() {
                break;
            }
            let mv = continuation.play_quickly(self.equity_ranker);
            if turn == 1 {
                on_reply(mv);
            }
        }
        continuation.payoff(self.model)
    }
}
