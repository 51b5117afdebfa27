//! A whole game between two players, from the first draw to the final scores.

use super::bag::Bag;
use super::ending::Ending;
use super::moves::{Move, Play};
use super::position::{Position, Setup};
use super::seat::{BySeat, Seat};
use crate::scrabble::tiles::{Rack, RackTile, Rules, STANDARD_RACK_SIZE, Score, Word};
use crate::scrabble::words::Lexicon;

/// Some rules let two programs that are stuck exchange or pass for ever. So a game ends once it has
/// gone this far past the rules' limit of turns that lay no tile, as if both had agreed to stop.
const MAX_EXTRA_IDLE_TURNS: u32 = 20;

/// A game with both racks and a bag. The seed and the moves fix everything in it.
#[derive(Clone)]
pub struct Game<'a> {
    /// Unlike a position from a file, it knows both racks.
    position: Position<'a>,
    bag: Bag,
    to_move: Seat,
    /// How many turns in a row have laid no tile, whether or not the rules count them.
    idle_turns: u32,
    /// `None` until the game is over.
    ending: Option<Ending>,
}

/// Why a game refuses a move.
#[derive(Debug, PartialEq)]
pub enum IllegalMove {
    GameOver,
    NotOnRack,
    /// The play was made for another board. On this one it does not fit, or has another score.
    DoesNotFit,
    /// The play forms this word, which is not in the list.
    Phony(Word),
    /// The exchange is of no tiles, or of more than the rules allow with this bag.
    CannotExchange,
}

/// The result of a game.
#[derive(Debug, PartialEq)]
pub struct GameOutcome {
    /// The final scores, adjusted for the tiles that are left on the racks.
    pub scores: BySeat<Score>,
}

impl GameOutcome {
    /// The points by which `seat` has won, or less than 0 if it has lost.
    pub fn spread(&self, seat: Seat) -> Score {
        self.scores[seat] - self.scores[seat.other()]
    }
}

impl<'a> Game<'a> {
    /// Starts a game on an empty board. The first seat draws first, and is to move.
    pub fn new(rules: &'a Rules, lexicon: &'a Lexicon, seed: u64) -> Self {
        let mut bag = Bag::new(rules.distribution, seed);
        let first_rack = bag.draw(STANDARD_RACK_SIZE, Seat::First).into_iter().sum();
        let second_rack = bag.draw(STANDARD_RACK_SIZE, Seat::Second).into_iter().sum();
        let setup = Setup {
            racks: [first_rack, second_rack],
            ..Setup::default()
        };
        Self {
            position: Position::new(setup, rules, lexicon),
            bag,
            to_move: Seat::First,
            idle_turns: 0,
            ending: None,
        }
    }

    /// Goes on from `position`, whose mover takes the first seat. The `bag` holds all the unseen
    /// tiles. The opponent draws a new rack from it, and the mover any tiles that are missing.
    pub fn resume(mut position: Position<'a>, mut bag: Bag, rack_size: usize) -> Self {
        position.set_opponent_rack(bag.draw(rack_size, Seat::Second).into_iter().sum());
        let missing = rack_size.saturating_sub(position.rack().len());
        let drawn: Rack = bag.draw(missing, Seat::First).into_iter().sum();
        position.set_rack(position.rack() + drawn);
        Self {
            position,
            bag,
            to_move: Seat::First,
            idle_turns: 0,
            ending: None,
        }
    }

    /// The position for the seat that is to move. A fair player ignores its opponent's rack.
    pub fn position(&self) -> &Position<'a> {
        &self.position
    }

    pub fn bag(&self) -> &Bag {
        &self.bag
    }

    pub fn to_move(&self) -> Seat {
        self.to_move
    }

    /// Checks a move, scores it, refills its player's rack and passes the turn. Returns the tiles
    /// that were drawn. If the move is illegal, the game does not change.
    pub fn try_play(&mut self, mv: Move) -> Result<Vec<RackTile>, IllegalMove> {
        self.check(mv)?;
        Ok(self.play(mv))
    }

    /// As [`Game::try_play`], for a move that is known to fit. Its words need not be in the list.
    pub fn play(&mut self, mv: Move) -> Vec<RackTile> {
        let used = mv.tiles_used();
        let drawn = self.bag.draw(used.len(), self.to_move);
        // Exchanged tiles go back only after the draw, so that they cannot be drawn again at once.
        if let Move::Exchange(tiles) = mv {
            self.bag.put_back(tiles);
        }
        let new_tiles: Rack = drawn.iter().copied().sum();
        let refilled = self.position.rack().without(used) + new_tiles;
        self.idle_turns = mv.play().map_or(self.idle_turns + 1, |_| 0);
        self.ending = self.ending_after(mv, refilled);

        // Making the move turns its player into the position's opponent.
        self.position.make(mv);
        self.position.set_opponent_rack(refilled);
        self.to_move = self.to_move.other();
        drawn
    }

    /// `rack` is what the player of `mv` holds after it.
    fn ending_after(&self, mv: Move, rack: Rack) -> Option<Ending> {
        let rules = self.position.rules;
        let opponent_rack = self.position.opponent_rack();
        if self.idle_turns >= rules.limits.scoreless_turns + MAX_EXTRA_IDLE_TURNS {
            return Some(Ending::Scoreless {
                own_value: rules.rack_value(rack),
                opponent_value: rules.rack_value(opponent_rack),
            });
        }
        let turns_left = self.position.scoreless_turns_left();
        Ending::after(mv, rack, opponent_rack, turns_left, rules)
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<GameOutcome> {
        let going_out = self.position.rules.going_out;
        let [last_mover_adjustment, other_adjustment] = self.ending?.adjustments(going_out);
        // A position lists first the player who would move next.
        let [other_score, last_mover_score] = self.position.setup().scores;
        let mut scores = BySeat::default();
        scores[self.to_move.other()] = last_mover_score + last_mover_adjustment;
        scores[self.to_move] = other_score + other_adjustment;
        Some(GameOutcome { scores })
    }

    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.ending.is_some() {
            return Err(IllegalMove::GameOver);
        }
        if !self.position.rack().contains(mv.tiles_used()) {
            return Err(IllegalMove::NotOnRack);
        }
        match mv {
            Move::Place(play) => self.check_play(play),
            Move::Exchange(tiles) => self.check_exchange(tiles),
            Move::Pass => Ok(()),
        }
    }

    /// Places the play's tiles on this board afresh, which must give the same play.
    fn check_play(&self, play: Play) -> Result<(), IllegalMove> {
        let tiles: Vec<_> = play.tiles().map(|(_, tile)| Some(tile)).collect();
        if self.position.place(play.start, &tiles) != Ok(play) {
            return Err(IllegalMove::DoesNotFit);
        }
        match self.position.phonies(play).next() {
            Some(word) => Err(IllegalMove::Phony(word)),
            None => Ok(()),
        }
    }

    fn check_exchange(&self, tiles: Rack) -> Result<(), IllegalMove> {
        let largest = self.position.rules.limits.largest_exchange(self.bag.len());
        if (1..=largest).contains(&tiles.len()) {
            Ok(())
        } else {
            Err(IllegalMove::CannotExchange)
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::random::Random;
    use crate::scrabble::game::{Generator, PlayListener, Subrack};
    use crate::scrabble::notation::{self, rule_file};
    use crate::scrabble::testing::{english, play, rack, word, word_list};
    use crate::scrabble::tiles::{GoingOut, TileCounts};
    use crate::testing::for_all;

    /// English rules for a set of only these tiles.
    fn with_tiles(tiles: &str) -> Rules {
        let mut distribution = TileCounts::EMPTY;
        for tile in tiles
            .chars()
            .flat_map(|tile| rack(&tile.to_string()).tiles())
        {
            distribution.add(tile, 1);
        }
        Rules {
            distribution,
            ..english()
        }
    }

    /// A game in which the racks are `first` and `second`, whatever was drawn.
    fn dealt<'a>(rules: &'a Rules, lexicon: &'a Lexicon, first: &str, second: &str) -> Game<'a> {
        let mut game = Game::new(rules, lexicon, 1);
        game.position.set_rack(rack(first));
        game.position.set_opponent_rack(rack(second));
        game
    }

    #[test]
    fn an_illegal_move_is_refused_and_changes_nothing() {
        let rules = english();
        let lexicon = Lexicon::new(word_list(&["at", "cat", "cats"]));
        let mut game = dealt(&rules, &lexicon, "CAT", "AST");
        let on_empty_board = play(game.position(), "8H AT");
        game.try_play(play(game.position(), "8G CAT")).unwrap();

        let before = game.clone();
        let played = |text| play(before.position(), text);
        for (mv, error) in [
            (played("8G CATs"), IllegalMove::NotOnRack),
            (Move::Exchange(rack("SS")), IllegalMove::NotOnRack),
            (on_empty_board, IllegalMove::DoesNotFit),
            (played("8F SCAT"), IllegalMove::Phony(word("scat"))),
            (played("9G AT"), IllegalMove::Phony(word("ca"))),
            (Move::Exchange(rack("")), IllegalMove::CannotExchange),
        ] {
            assert_eq!(game.try_play(mv), Err(error));
            assert!(game.position == before.position && game.bag == before.bag);
            assert_eq!(game.to_move(), Seat::Second);
        }
    }

    #[test]
    fn an_exchange_needs_a_full_enough_bag_and_cannot_draw_its_own_tiles() {
        let lexicon = Lexicon::new(word_list(&["at"]));
        let exchange = Move::Exchange(rack("QQQQQQQ"));

        let six_in_bag = with_tiles(&"E".repeat(20));
        let mut game = dealt(&six_in_bag, &lexicon, "QQQQQQQ", "A");
        assert_eq!(game.try_play(exchange), Err(IllegalMove::CannotExchange));

        let seven_in_bag = with_tiles(&"E".repeat(21));
        let mut game = dealt(&seven_in_bag, &lexicon, "QQQQQQQ", "A");
        game.try_play(exchange).unwrap();
        assert_eq!(game.position().opponent_rack(), rack("EEEEEEE"));
        assert!(
            game.bag()
                .tiles()
                .iter()
                .copied()
                .eq(rack("QQQQQQQ").tiles())
        );
    }

    #[test]
    fn going_out_gains_twice_the_other_rack_or_takes_its_value() {
        for (going_out, scores) in [
            (GoingOut::Double, [0, 10 + 2 * 20]),
            (GoingOut::Transfer, [-20, 10 + 20]),
        ] {
            let rules = Rules {
                going_out,
                ..with_tiles("CATQZ")
            };
            let lexicon = Lexicon::new(word_list(&["cat"]));
            let mut game = dealt(&rules, &lexicon, "QZ", "CAT");
            game.try_play(Move::Pass).unwrap();
            game.try_play(play(game.position(), "8G CAT")).unwrap();
            assert_eq!(game.outcome().unwrap().scores, BySeat(scores));
            assert_eq!(game.try_play(Move::Pass), Err(IllegalMove::GameOver));
        }
    }

    #[test]
    fn scoreless_turns_end_the_game_and_both_lose_their_tiles() {
        let rules = english();
        let lexicon = Lexicon::new(word_list(&["cat"]));
        let mut game = dealt(&rules, &lexicon, "Q", "B");
        for _ in 0..6 {
            game.try_play(Move::Pass).unwrap();
        }
        assert_eq!(game.outcome().unwrap().scores, BySeat([-10, -3]));
    }

    #[test]
    fn each_rule_set_counts_its_own_scoreless_turns() {
        let lexicon = Lexicon::new(word_list(&["at"]));
        // Each game ends with its last turn: a `w`ord, a `p`ass or an e`x`change.
        for (name, turns) in [
            ("scrabble", "xpxpxx"),
            ("wwf", "xxxpppwxpx"),
            ("wordfeud", "xxxxxxppxppp"),
            ("german", "pppxpppp"),
            ("polish", "pppxpppp"),
            ("spanish", "pppxpppp"),
            // By the rules alone these two would never end.
            ("german", &"x".repeat(24)),
            ("wwf", &"p".repeat(23)),
        ] {
            let rules = rule_file::built_in(name).unwrap();
            let mut game = dealt(&rules, &lexicon, "ABEN", "ABEN");
            for turn in turns.chars() {
                assert_eq!(game.outcome(), None, "{name}");
                game.play(match turn {
                    'w' => play(game.position(), "8H AT"),
                    'x' => Move::Exchange(game.position().rack()),
                    _ => Move::Pass,
                });
            }
            assert!(game.outcome().is_some(), "{name}");
        }
    }

    #[test]
    fn a_resumed_game_deals_each_seat_from_its_own_end_of_a_stacked_bag() {
        let rules = english();
        let lexicon = Lexicon::new(word_list(&["at"]));
        let setup = Setup {
            racks: [rack("AT"), rack("QQ")],
            ..Setup::default()
        };
        let bag = Bag::stacked(rack("BCDEFGHI").tiles().collect(), Random::new(0));
        let mut game = Game::resume(Position::new(setup, &rules, &lexicon), bag, 3);
        assert_eq!(game.position().setup().racks, [rack("ABT"), rack("GHI")]);

        game.play(play(game.position(), "8G AT"));
        game.play(play(game.position(), "G7 HA"));
        assert_eq!(game.position().setup().racks, [rack("BCD"), rack("FGI")]);
    }

    struct AllMoves(Vec<Move>);

    impl PlayListener for AllMoves {
        fn min_score(&self, _: Subrack) -> Score {
            0
        }

        fn on_play(&mut self, play: Play, _: Subrack) {
            self.0.push(Move::Place(play));
        }
    }

    /// Now and then an exchange, and otherwise any play, or a pass if there is none.
    fn random_move(game: &Game, random: &mut Random) -> Move {
        let position = game.position();
        if game.bag().len() >= STANDARD_RACK_SIZE && random.below(8) == 0 {
            return Move::Exchange(position.rack());
        }
        let mut all = AllMoves(Vec::new());
        Generator::new(position.lexicon, position.rack()).plays(position, &mut all);
        let choice = random.below(all.0.len());
        all.0.get(choice).copied().unwrap_or(Move::Pass)
    }

    fn all_tiles(game: &Game) -> TileCounts {
        let setup = game.position().setup();
        let on_board = setup.board.tiles().map(|(_, tile)| tile.on_rack());
        let on_racks = setup.racks.into_iter().flat_map(Rack::tiles);
        let mut tiles = TileCounts::EMPTY;
        for tile in on_board.chain(on_racks).chain(game.bag().tiles().to_vec()) {
            tiles.add(tile, 1);
        }
        tiles
    }

    #[test]
    fn a_random_game_keeps_every_tile_and_is_fixed_by_its_seed() {
        let rules = english();
        let max_word_length = 4;
        let list = notation::word_list::built_in(&rules.alphabet, max_word_length);
        let lexicon = Lexicon::new(list);
        for_all(20, any::<u64>(), |seed| {
            let mut random = Random::new(seed);
            let mut game = Game::new(&rules, &lexicon, seed);
            let mut twin = Game::new(&rules, &lexicon, seed);
            while game.outcome().is_none() {
                let mv = random_move(&game, &mut random);
                let drawn = game.try_play(mv).unwrap();
                assert_eq!(twin.try_play(mv), Ok(drawn));
                assert_eq!(all_tiles(&game), rules.distribution);
                let is_refilled = game.position().opponent_rack().len() == STANDARD_RACK_SIZE;
                assert!(is_refilled || game.bag().len() == 0);
            }
        });
    }
}
