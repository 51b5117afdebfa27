//! Says whether a move that is being typed can be made. Its square may come from the cursor.

use anyhow::{Result, anyhow, bail, ensure};
use itertools::Itertools;

use crate::scrabble::game::{
    Action, Move, PlacementError, Play, Position, RecordedTile, SeenMove, Square, Start,
    place_written,
};
use crate::scrabble::notation::phrase::Phrase;
use crate::scrabble::notation::{game_file, typed_move};
use crate::scrabble::report::counted;
use crate::scrabble::tiles::{Rack, RackTile, Tile};

pub struct Referee<'a> {
    pub position: Position<'a>,
    /// How many tiles the mover holds besides those of the position's rack.
    pub unknown_tiles: usize,
    pub bag_size: usize,
    /// Whether a word that is not in the list may stand if the user insists.
    pub allows_phonies: bool,
}

/// What has been typed so far.
pub struct Attempt {
    /// Where its word starts, if it is a play.
    pub start: Option<Start>,
    /// The tiles that it would put down. They are shown even if the move is refused.
    pub tiles: Vec<(Square, Tile)>,
    /// The tiles that the mover was taken to hold.
    pub rack: Rack,
    /// The move, or why it cannot be made.
    pub ruling: Result<SeenMove>,
}

impl Referee<'_> {
    /// Rules on `text`. A word without a square starts at the `cursor`.
    pub fn rule_on(&self, text: &str, cursor: Start) -> Attempt {
        match Phrase::of(text) {
            Phrase::Pass => self.without_tiles(None, Ok(SeenMove::Whole(Move::Pass))),
            Phrase::Exchange(tiles) => self.without_tiles(None, self.rule_on_exchange(&tiles)),
            Phrase::Placed(start, word) => self.rule_on_word(start, &word),
            Phrase::Unplaced(_, word) if word.contains(char::is_numeric) => {
                let advice = "Name a square and then a word: 8D WORD runs across, D8 WORD down.";
                self.without_tiles(None, Err(anyhow!(advice)))
            }
            Phrase::Unplaced(direction, word) => self.rule_on_word(cursor.turned(direction), &word),
        }
    }

    fn without_tiles(&self, start: Option<Start>, ruling: Result<SeenMove>) -> Attempt {
        Attempt {
            start,
            tiles: Vec::new(),
            rack: self.position.rack(),
            ruling,
        }
    }

    fn rule_on_exchange(&self, tiles: &str) -> Result<SeenMove> {
        let (seen, count) = match typed_move::parse(&format!("-{tiles}"), &self.position)? {
            Action::Exchange(tiles) => {
                ensure!(self.can_supply(tiles), self.explain_shortage(tiles));
                (SeenMove::Whole(Move::Exchange(tiles)), tiles.len())
            }
            Action::HiddenExchange(count) if self.unknown_tiles > 0 && count > 0 => {
                ensure!(count <= self.tiles_held(), self.explain_rack_size());
                (SeenMove::HiddenExchange(count), count)
            }
            _ => bail!("Name the tiles to exchange, as in: swap UV"),
        };
        let limits = self.position.rules.limits;
        ensure!(
            count <= limits.largest_exchange(self.bag_size),
            "That exchange needs {} in the bag, which has {}.",
            counted(count.max(limits.tiles_for_exchange), "tile"),
            self.bag_size
        );
        Ok(seen)
    }

    fn rule_on_word(&self, start: Start, word: &str) -> Attempt {
        // Players mark a phony with a star, and here that asks for it to stand.
        let (word, may_be_phony) = match word.strip_suffix('*') {
            Some(word) => (word, self.allows_phonies),
            None => (word, false),
        };
        let written = match self.read_word(start, word) {
            Ok(written) => written,
            Err(error) => return self.without_tiles(Some(start), Err(error)),
        };
        let play = self.place(start, &written);
        let tiles = match play {
            Ok(play) => play.new_tiles().collect(),
            Err(_) => typed_move::named_tiles(start, &written).collect(),
        };
        let ruling = play.and_then(|play| {
            if !may_be_phony {
                self.check_words(play)?;
            }
            Ok(SeenMove::Whole(Move::Place(play)))
        });
        Attempt {
            start: Some(start),
            tiles,
            rack: self.position.rack(),
            ruling,
        }
    }

    fn read_word(&self, start: Start, word: &str) -> Result<Vec<RecordedTile>> {
        ensure!(!word.is_empty(), "Now type the word.");
        ensure!(
            !word.contains('?'),
            "For a blank, type the letter that it stands for."
        );
        match typed_move::parse(&format!("{start} {word}"), &self.position)? {
            Action::Place(_, written) => Ok(written),
            _ => Err(game_file::not_a_move(word)),
        }
    }

    /// Fits a word onto the board, with any blanks that it needs.
    fn place(&self, start: Start, written: &[RecordedTile]) -> Result<Play> {
        let play = place_written(&self.position, start, written).map_err(explain_misfit)?;
        typed_move::with_needed_blanks(play, &self.position, |tiles| self.can_supply(tiles))
            .ok_or_else(|| anyhow!(self.explain_shortage(Move::Place(play).tiles_used())))
    }

    /// Whether the mover may hold `tiles`. The unknown ones can be any that are unseen.
    fn can_supply(&self, tiles: Rack) -> bool {
        let missing = tiles.without(self.position.rack());
        missing.len() <= self.unknown_tiles && self.position.unseen().contains(missing)
    }

    fn explain_shortage(&self, tiles: Rack) -> String {
        if tiles.len() > self.tiles_held() {
            return self.explain_rack_size();
        }
        let rack = self.position.rack();
        let missing = tiles.without(rack);
        let name = |tile: RackTile| self.position.rules.alphabet.format_rack(tile.into());
        let names = missing.tiles().map(name).join(", ");
        if missing.len() <= self.unknown_tiles {
            format!("The tiles that are left do not include all of {names}.")
        } else if missing.blanks > 0 {
            "The rack has too few blanks. A small letter among capitals asks for one.".into()
        } else if rack.blanks > 0 {
            let blanks = counted(rack.blanks, "blank");
            format!("The rack lacks {names}, and has only {blanks}.")
        } else {
            format!("The rack lacks {names}.")
        }
    }

    fn explain_rack_size(&self) -> String {
        format!("The rack has only {}.", counted(self.tiles_held(), "tile"))
    }

    fn tiles_held(&self) -> usize {
        self.position.rack().len() + self.unknown_tiles
    }

    fn check_words(&self, play: Play) -> Result<()> {
        let spell = |word| self.position.rules.alphabet.spell(word).to_uppercase();
        let phonies = self.position.phonies(play).unique().map(spell).join(", ");
        let advice = match self.allows_phonies {
            true => " To play it all the same, end with *.",
            false => "",
        };
        ensure!(phonies.is_empty(), "Not in the list: {phonies}.{advice}");
        Ok(())
    }
}

/// These come and go with every key, so they are shorter than the errors about a record.
fn explain_misfit(error: PlacementError) -> anyhow::Error {
    match error {
        PlacementError::OffTheBoard => anyhow!("The word runs off the board."),
        PlacementError::NoTileToPlayThrough(square) => anyhow!("There is no tile on {square}."),
        PlacementError::Occupied(square) => {
            anyhow!(
                "Another letter is on {square}. Type the whole word, with the tiles it crosses."
            )
        }
        PlacementError::NoNewTile => anyhow!("The word needs a new tile."),
        PlacementError::LoneTile => anyhow!("A word has two letters or more."),
        PlacementError::Unconnected => {
            anyhow!("The word must join another, or as the first word cover H8.")
        }
    }
}
