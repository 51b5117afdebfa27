//! Says whether a move that is being typed can be made. Its square may come from the cursor, and
//! a word that does not fit there is tried everywhere else.

use anyhow::{Result, anyhow, bail, ensure};
use compact_str::CompactString;
use itertools::Itertools;

use crate::scrabble::game::{
    Action, Direction, Move, PlacementError, Play, Position, RecordedTile, SeenMove, Square, Start,
    place_written,
};
use crate::scrabble::notation::phrase::Phrase;
use crate::scrabble::notation::typed_move;
use crate::scrabble::report::counted;
use crate::scrabble::strategy::RankedMove;
use crate::scrabble::tiles::{Rack, RackTile, Score, Tile, Word};

const NOT_UNDERSTOOD: &str =
    "That is no move. Press Esc, and type one word, or hint, undo, help or quit.";

/// Roughly the points that a blank is worth. Beside that, the tiles that the places of one word use
/// hardly differ.
const WORTH_OF_BLANK: Score = 25;

pub struct Referee<'a> {
    pub position: Position<'a>,
    /// How many tiles the mover holds besides those of the position's rack.
    pub unknown_tiles: usize,
    pub bag_size: usize,
    /// Whether a word that is not in the list may stand if the user insists.
    pub allows_phonies: bool,
    /// Where a word starts if it is typed without a square.
    pub cursor: Start,
    /// Whether the user has put the cursor there, and so wants to know why a word does not fit.
    pub is_cursor_meant: bool,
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
    /// For a word that does not fit at the cursor, its legal plays, with the best first.
    pub places: Vec<RankedMove>,
}

impl Attempt {
    pub fn is_hopeless(&self) -> bool {
        self.ruling.is_err() && self.places.is_empty()
    }
}

impl Referee<'_> {
    pub fn rule_on(&self, text: &str) -> Attempt {
        match Phrase::of(text) {
            Phrase::Pass => self.without_tiles(None, Ok(SeenMove::Whole(Move::Pass))),
            Phrase::Exchange(tiles) => self.without_tiles(None, self.rule_on_exchange(&tiles)),
            Phrase::Placed(start, word) => self.rule_on_word(start, &word),
            Phrase::Unplaced(_, word) if word.contains(char::is_numeric) => {
                let advice = "Name a square and then a word: 8D WORD runs across, D8 WORD down.";
                self.without_tiles(None, Err(anyhow!(advice)))
            }
            Phrase::Unplaced(direction, word) => self.rule_on_unplaced(&word, direction),
        }
    }

    fn without_tiles(&self, start: Option<Start>, ruling: Result<SeenMove>) -> Attempt {
        Attempt {
            start,
            tiles: Vec::new(),
            rack: self.position.rack(),
            ruling,
            places: Vec::new(),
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

    fn rule_on_unplaced(&self, word: &str, direction: Option<Direction>) -> Attempt {
        let cursor = self.cursor.turned(direction);
        let mut attempt = self.rule_on_word(cursor, word);
        let (Err(_), Ok(written)) = (&attempt.ruling, self.read_word(cursor, word)) else {
            return attempt;
        };
        let starts = self.starts_of(&written, direction);
        attempt.places = self.places(word, &starts);
        // A word with a dot in it has no spelling of its own to find fault with.
        let tiles: Option<Vec<Tile>> = written.iter().map(|it| it.tile()).collect();
        if let Some(tiles) = tiles.filter(|_| !self.is_cursor_meant) {
            let near_miss = starts
                .iter()
                .find_map(|&start| self.place(start, &written).ok());
            attempt.tiles.clear();
            attempt.ruling = Err(self.explain_no_place(&tiles, self.may_be_phony(word), near_miss));
        }
        attempt
    }

    /// Where `written` would be the whole of a main word, whatever the rack and the list have.
    fn starts_of(&self, written: &[RecordedTile], direction: Option<Direction>) -> Vec<Start> {
        let is_whole_word = |&start: &Start| {
            let play = place_written(&self.position, start, written);
            play.is_ok_and(|play| play.start == start && play.word.len() == written.len())
        };
        let starts = Square::all().flat_map(Start::both_of);
        let starts = starts.filter(|&start| start.turned(direction) == start);
        starts.filter(is_whole_word).collect()
    }

    /// The legal plays of `word` from any of `starts`, with the best first.
    fn places(&self, word: &str, starts: &[Start]) -> Vec<RankedMove> {
        let legal_play = |&start: &Start| match self.rule_on_word(start, word).ruling {
            Ok(SeenMove::Whole(mv)) => {
                let cost = WORTH_OF_BLANK * mv.tiles_used().blanks as Score;
                Some(RankedMove::new(mv, (mv.score() - cost).into()))
            }
            _ => None,
        };
        let plays = starts.iter().filter_map(legal_play).sorted();
        // A single tile may make the same word in both directions.
        plays
            .unique_by(|it| self.position.as_listed(it.mv))
            .collect()
    }

    /// Why a word cannot be played, if it has no place at all. A `near_miss` is a play of it that
    /// the rack could make.
    fn explain_no_place(
        &self,
        tiles: &[Tile],
        may_be_phony: bool,
        near_miss: Option<Play>,
    ) -> anyhow::Error {
        if tiles.len() == 1 {
            return explain_misfit(PlacementError::LoneTile);
        }
        let word: Word = tiles.iter().map(|tile| tile.letter).collect();
        if !may_be_phony && let Err(error) = self.check_words([word]) {
            return error;
        }
        let needed: Rack = tiles.iter().map(|tile| tile.on_rack()).sum();
        let shortfall = needed.without(self.position.rack()).len();
        let spare = self.position.rack().without(needed).blanks + self.unknown_tiles;
        let word = self.spell(word);
        if shortfall <= spare {
            anyhow!("{word} fits nowhere. It must join a word, and make only valid words.")
        } else if let Some(play) = near_miss {
            let phonies = self
                .position
                .phonies(play)
                .map(|it| self.spell(it))
                .join(", ");
            anyhow!(
                "{word} fits nowhere. From {} it would also make {phonies}.",
                play.start.square()
            )
        } else if self.position.is_board_empty() {
            anyhow!(self.explain_shortage(needed))
        } else {
            anyhow!(
                "{} Nor does {word} fit through tiles on the board.",
                self.explain_shortage(needed)
            )
        }
    }

    /// Players mark a phony with a star, and here that asks for it to stand.
    fn may_be_phony(&self, word: &str) -> bool {
        word.ends_with('*') && self.allows_phonies
    }

    fn rule_on_word(&self, start: Start, word: &str) -> Attempt {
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
            if !self.may_be_phony(word) {
                self.check_words(self.position.words_formed(play))?;
            }
            Ok(SeenMove::Whole(Move::Place(play)))
        });
        Attempt {
            start: Some(start),
            tiles,
            rack: self.position.rack(),
            ruling,
            places: Vec::new(),
        }
    }

    fn read_word(&self, start: Start, word: &str) -> Result<Vec<RecordedTile>> {
        let word = word.strip_suffix('*').unwrap_or(word);
        ensure!(!word.is_empty(), "Now type the word.");
        match typed_move::parse(&format!("{start} {word}"), &self.position) {
            Ok(Action::Place(_, written)) => Ok(written),
            Ok(_) => bail!(NOT_UNDERSTOOD),
            Err(_) if word.contains(' ') => bail!(NOT_UNDERSTOOD),
            Err(_) if word.contains('?') => {
                bail!("For a blank, type the letter that it stands for.")
            }
            Err(error) => Err(error),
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

    fn spell(&self, word: Word) -> CompactString {
        self.position.rules.alphabet.spell_in_capitals(word)
    }

    /// Fails if any of `words` is not in the list.
    fn check_words(&self, words: impl IntoIterator<Item = Word>) -> Result<()> {
        let phonies = words
            .into_iter()
            .filter(|&word| !self.position.lexicon.is_valid(word));
        let phonies = phonies.unique().map(|word| self.spell(word)).join(", ");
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
