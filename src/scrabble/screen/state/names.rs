//! Naming the players, by typing `names Ann Bob`.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::State;
use crate::input::{is_space, split_at_spaces};
use crate::scrabble::game::BySeat;
use crate::scrabble::notation::phrase::Phrase;

impl State<'_> {
    /// The names at the prompt or what is wrong with them, if it has that command. Alone, or with a
    /// square or a direction, NAMES is a word to play.
    pub(super) fn typed_names(&self) -> Option<Result<[String; 2]>> {
        let (verb, names) = self.typed.split_once(is_space)?;
        let (Phrase::Placed(_, words) | Phrase::Unplaced(_, words)) = Phrase::of(&self.typed)
        else {
            return None;
        };
        let has_more = words != verb;
        (verb.eq_ignore_ascii_case("names") && has_more).then(|| parse_names(names))
    }

    pub(super) fn name_players(&mut self, names: [String; 2]) {
        self.header.nicknames = BySeat(names);
        self.header.full_names = BySeat::default();
        self.typed.clear();
        if self.game.is_set_up() {
            self.warn("The file of a position has no room for names.".into());
        }
        self.request_automatic_save();
    }
}

/// A comma divides names that have spaces.
fn parse_names(text: &str) -> Result<[String; 2]> {
    let names = match text.contains(',') {
        true => text
            .split(',')
            .map(|name| split_at_spaces(name).join(" "))
            .collect_vec(),
        false => split_at_spaces(text).map(String::from).collect_vec(),
    };
    let names = names.into_iter().filter(|name| !name.is_empty());
    let [first, second] = names
        .collect_array()
        .context("Give two names, as in: names Ann Bob, or: names Ann Lee, Bob")?;
    ensure!(first != second, "The two names must differ.");
    Ok([first, second])
}
