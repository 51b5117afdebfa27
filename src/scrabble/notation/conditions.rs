//! The conditions of play that a position or a record may state: its word list, its board, its
//! tiles, and some numbers of the rules.
//!
//! CGP calls these *operations* and GCG calls them *pragmas*. We follow the numbers and the
//! language. For the rest we play by the user's own rules and list, and warn where they differ.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::stamp::Stamp;
use super::{lexicon_name, rule_file};
use crate::input::excerpt;
use crate::scrabble::tiles::{Rules, Score};

/// The names that Macondo and MAGPIE give to the standard board.
const STANDARD_BOARD_NAMES: [&str; 2] = ["CrosswordGame", "standard15"];

static STANDARD_RULES: LazyLock<Option<Rules>> = LazyLock::new(|| rule_file::built_in("scrabble"));

/// What a file states. A condition that it does not state is `None`.
#[derive(Default)]
pub struct Conditions {
    pub bonus: Option<Score>,
    pub tiles_for_exchange: Option<u16>,
    pub scoreless_turns: Option<u16>,
    /// Present if we saved the file.
    pub stamp: Option<Stamp>,
    lexicon: Option<String>,
    variant: Option<String>,
    board: Option<String>,
    tiles: Option<String>,
}

/// What one notation calls each of the conditions whose value is a name.
pub struct ConditionNames {
    pub lexicon: &'static str,
    pub variant: &'static str,
    pub board: &'static str,
    pub tiles: &'static str,
}

impl ConditionNames {
    pub fn contains(&self, name: &str) -> bool {
        [self.lexicon, self.variant, self.board, self.tiles].contains(&name)
    }
}

/// A condition that a file states and that we do not follow.
pub struct Ignored {
    /// The notation's name for it.
    pub name: &'static str,
    pub warning: String,
}

impl Conditions {
    /// Sets the condition that a notation with these `names` calls `name`, if there is one.
    pub fn set(&mut self, names: &ConditionNames, name: &str, value: &str) {
        let condition = match name {
            _ if name == names.lexicon => &mut self.lexicon,
            _ if name == names.variant => &mut self.variant,
            _ if name == names.board => &mut self.board,
            _ if name == names.tiles => &mut self.tiles,
            _ => return,
        };
        *condition = Some(value.into());
    }

    pub fn names_lexicon(&self) -> bool {
        self.lexicon.is_some()
    }

    /// The language whose tiles are named, or else the language of a word list such as `FRA24`.
    pub fn language(&self) -> Option<&'static str> {
        match &self.tiles {
            Some(tiles) => lexicon_name::known_language(tiles),
            None => lexicon_name::language(self.lexicon.as_ref()?),
        }
    }

    /// Returns `rules` with the numbers that these conditions change.
    pub fn apply_to<'r>(&self, rules: &'r Rules) -> Cow<'r, Rules> {
        let mut rules = Cow::Borrowed(rules);
        if let Some(bonus) = self.bonus {
            rules.to_mut().bonus = bonus;
        }
        if let Some(tiles) = self.tiles_for_exchange {
            rules.to_mut().limits.tiles_for_exchange = tiles.into();
        }
        if let Some(turns) = self.scoreless_turns {
            rules.to_mut().limits.scoreless_turns = turns.into();
        }
        rules
    }

    /// The conditions that play under `rules` does not follow. A list that the user has named is
    /// taken to be the one that the file means.
    pub fn ignored(
        &self,
        names: &ConditionNames,
        rules: &Rules,
        is_list_built_in: bool,
    ) -> Vec<Ignored> {
        let mut ignored = Vec::new();
        let mut ignore = |name, value: &str, instead: &str| {
            let warning = format!("ignored {name} {}, {instead}", excerpt(value));
            ignored.push(Ignored { name, warning });
        };
        if let Some(lexicon) = &self.lexicon
            && is_list_built_in
        {
            let instead = "using the built-in list; name yours with --words";
            ignore(names.lexicon, lexicon, instead);
        }
        if let Some(variant) = &self.variant
            && !variant.eq_ignore_ascii_case("classic")
        {
            ignore(names.variant, variant, "playing the classic game");
        }
        if let Some(board) = &self.board
            && !has_board_named(rules, board)
        {
            ignore(names.board, board, "using the board of --rules");
        }
        if let Some(tiles) = &self.tiles
            && !has_tiles_named(rules, tiles)
        {
            ignore(names.tiles, tiles, "using the tiles of --rules");
        }
        ignored
    }
}

fn has_board_named(rules: &Rules, name: &str) -> bool {
    let is_name = |known: &&str| name.eq_ignore_ascii_case(known);
    let has_layout = |standard: &Rules| rules.layout == standard.layout;
    STANDARD_BOARD_NAMES.iter().any(is_name) && STANDARD_RULES.as_ref().is_some_and(has_layout)
}

/// Several games have English tiles of their own, but in a file "english" means Scrabble's.
fn has_tiles_named(rules: &Rules, name: &str) -> bool {
    let has_values = |standard: &Rules| rules.values == standard.values;
    name.eq_ignore_ascii_case(&rules.language)
        && (!rules.is_english() || STANDARD_RULES.as_ref().is_some_and(has_values))
}
