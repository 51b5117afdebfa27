//! Gives a good move away by degrees: where it lies, then how it begins, and then the move.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::{Focus, State};
use crate::scrabble::game::{Direction, Move, Play};
use crate::scrabble::report::counted;
use crate::scrabble::strategy::RankedMove;

#[derive(Clone, Copy, Default)]
pub(super) struct Hint {
    /// The first move that a search has advised with confidence. Later ones may differ, but the
    /// hints must agree.
    pub about: Option<RankedMove>,
    /// How often the user has asked in this position.
    pub requests: usize,
}

impl Hint {
    pub fn is_awaited(self) -> bool {
        self.requests > 0 && self.about.is_none()
    }
}

impl State<'_> {
    pub(super) fn give_hint(&mut self) -> Result<()> {
        self.check_that_moves_are_open()?;
        ensure!(
            self.can_list_best_moves() && !self.has_unnamed_draw(),
            "A hint needs the rack. Ctrl-R sets it."
        );
        self.analysis.count_request_for_hint();
        self.point_out_hint();
        Ok(())
    }

    /// Shows on the board as much as has been asked for, once a search has found the move.
    pub(super) fn point_out_hint(&mut self) {
        let Hint { about, requests } = self.analysis.hint();
        let Some(about) = about else { return };
        match (requests, about.mv) {
            (1 | 2, Move::Place(play)) => self.cursor = play.start,
            (3.., _) => self.set_focus(Focus::Choices {
                moves: vec![about],
                chosen: None,
            }),
            _ => {}
        }
    }

    /// What has been given away so far, if anything.
    pub(super) fn describe_hint(&self) -> Option<String> {
        if self.analysis.hint().is_awaited() {
            return Some("Hint: thinking…".into());
        }
        let Hint { about, requests } = self.analysis.hint();
        let (place, beginning) = match about.filter(|_| requests > 0)?.mv {
            Move::Place(play) => (describe_place(play), self.describe_beginning(play)),
            Move::Exchange(tiles) => {
                let first = self.alphabet().format_rack(tiles.tiles().take(1).sum());
                let count = counted(tiles.len(), "tile");
                (format!("swap {count}"), format!("Start with {first}."))
            }
            Move::Pass => return Some("Hint: nothing is better than to pass.".into()),
        };
        let more = match requests {
            1 => "Ask again for more.",
            _ => &beginning,
        };
        Some(format!("Hint: {place}. {more}"))
    }

    /// The letters up to the first new one, since those before it are on the board for all to see.
    fn describe_beginning(&self, play: Play) -> String {
        let first_new = play.new_tiles().next();
        let tiles = play
            .tiles()
            .take_while_inclusive(|&it| Some(it) != first_new);
        let letters = tiles.map(|(_, tile)| tile.letter).collect();
        format!(
            "It begins with {}.",
            self.alphabet().spell_in_capitals(letters)
        )
    }
}

fn describe_place(play: Play) -> String {
    let direction = match play.start.lane.direction() {
        Direction::Across => "across",
        Direction::Down => "down",
    };
    let square = play.start.square();
    format!("a word for {} runs {direction} from {square}", play.score)
}
