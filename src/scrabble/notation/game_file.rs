//! The record of a game: GCG, as Woogles, Quackle and Macondo write it, or a bare list of moves.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::cgp::Operations;
use super::pattern;
use super::rack::{TypedRack, first_symbol};
use crate::input::{Input, is_space, unexpected};
use crate::name::Name;
use crate::scrabble::game::{Action, Event};
use crate::scrabble::tiles::{Alphabet, Rack, SIZE, Score, Tile, Word};

/// Many times what a game can have.
const MOST_MOVES: usize = 2000;

pub const USE_GAME: &str = "found the record of a game, which only --game reads";

/// What GCG has for the operations of CGP.
pub const PRAGMAS: [&str; 4] = ["#lexicon", "#game-type", "#board-layout", "#tile-distribution"];

pub struct GameFile {
    pub name: Name,
    /// Their nicknames.
    pub players: [String; 2],
    /// The value of each of `PRAGMAS`.
    pragmas: [Option<String>; 4],
    /// For each move its line, in GCG its player, and its text.
    moves: Vec<(u64, Option<usize>, String)>,
}

/// Whether a line could only be from GCG.
pub fn is_gcg(line: &str) -> bool {
    const USUAL: [&str; 9] = [
        "player1",
        "player2",
        "character-encoding",
        "lexicon",
        "note",
        "title",
        "description",
        "rack1",
        "rack2",
    ];
    let first = line.split(is_space).find(|field| !field.is_empty()).unwrap_or_default();
    first.starts_with('>') && first.ends_with(':')
        || first.strip_prefix('#').is_some_and(|name| USUAL.contains(&name))
}

/// For a file whose `#` lines are comments, and that would be misread or refused unhelpfully.
pub fn rule_out(text: &str) -> Result<()> {
    let is_event = |line: &str| line.starts_with('>') && is_gcg(line);
    ensure!(!text.lines().take(20).any(is_event), USE_GAME);
    Ok(())
}

impl GameFile {
    pub fn read(input: Input) -> Result<Self> {
        let mut file = Self {
            name: input.name().clone(),
            players: Default::default(),
            pragmas: Default::default(),
            moves: Vec::new(),
        };
        // In GCG a note runs on until the next event. In a bare list, what follows it are moves.
        let (mut is_in_note, mut is_gcg, mut after_notes) = (false, false, Vec::new());
        input.for_each_line(|number, line| {
            let line = line.split(is_space).filter(|field| !field.is_empty()).join(" ");
            if let Some(pragma) = line.strip_prefix('#') {
                is_in_note = file.read_pragma(pragma);
                return Ok(());
            }
            let event = line.strip_prefix('>').and_then(|event| event.split_once(':'));
            let is_note = is_in_note && !file.is_meant_as_event(&line);
            match event.map(|(nick, text)| (file.player(nick.trim()), nick, text)) {
                Some((Some(player), _, text)) => {
                    file.moves.push((number, Some(player), text.into()));
                    (is_in_note, is_gcg) = (false, true);
                    after_notes.clear();
                }
                _ if is_note => after_notes.extend((!is_gcg).then_some((number, None, line))),
                Some((None, nick, _)) => {
                    return Err(unexpected(nick, "the nickname of one of the two players"));
                }
                None if is_gcg || line.starts_with('>') => {
                    return Err(unexpected(&line, "an event such as >ann: 8D WINDY +32 32"));
                }
                None => file.moves.push((number, None, line)),
            }
            let moves = file.moves.len() + after_notes.len();
            ensure!(moves <= MOST_MOVES, "found over {MOST_MOVES} moves, expected one game");
            Ok(())
        })?;
        file.moves.extend(after_notes);
        file.moves.sort();
        for (number, nick) in (1..).zip(&mut file.players).filter(|(_, nick)| nick.is_empty()) {
            *nick = format!("player{number}");
        }
        Ok(file)
    }

    /// Even in a note, and even if it is mistyped.
    fn is_meant_as_event(&self, line: &str) -> bool {
        line.strip_prefix('>').is_some_and(|event| {
            let is_players = self
                .players
                .iter()
                .any(|nick| event.starts_with(&format!("{nick} ")) && !nick.is_empty());
            (is_players || event.contains(':')) && event.contains(char::is_numeric)
        })
    }

    pub fn operations(&self) -> Operations<'_> {
        let [lexicon, variant, board, tiles] = self.pragmas.each_ref().map(Option::as_deref);
        Operations { lexicon, variant, board, tiles, ..Operations::default() }
    }

    /// Whether its text may run over several lines.
    fn read_pragma(&mut self, pragma: &str) -> bool {
        let (name, value) = pragma.split_once(' ').unwrap_or((pragma, ""));
        let first = value.split(' ').next().unwrap_or_default().to_owned();
        let name = name.to_ascii_lowercase();
        match (name.as_str(), PRAGMAS.iter().position(|pragma| pragma[1..] == name)) {
            ("player1", _) => self.players[0] = first,
            ("player2", _) => self.players[1] = first,
            (_, Some(at)) => self.pragmas[at] = Some(first),
            (name, None) => return matches!(name, "note" | "description" | "title" | "comment"),
        }
        false
    }

    /// A player whom no line has named takes the first free seat.
    fn player(&mut self, nick: &str) -> Option<usize> {
        let known = self.players.iter().position(|known| known == nick);
        let seat = known.or_else(|| self.players.iter().position(String::is_empty))?;
        self.players[seat] = nick.into();
        Some(seat)
    }

    /// Each with its line.
    pub fn events(&self, alphabet: &Alphabet) -> Result<Vec<(u64, Event)>> {
        let (mut events, mut turns) = (Vec::new(), 0);
        for (number, player, text) in &self.moves {
            let event = event(&alphabet.plain(text), *player, turns, alphabet)
                .with_context(|| self.name.at(*number))?;
            turns +=
                usize::from(!matches!(event.action, Action::Withdrawal | Action::Adjustment(_)));
            events.push((*number, event));
        }
        // Without a capital to tell them from, lower-case letters are ordinary tiles.
        let words = events.iter_mut().filter_map(|(_, event)| {
            if let Action::Place(_, tiles) = &mut event.action { Some(tiles) } else { None }
        });
        let tiles = words.flatten().filter_map(|(tile, _)| tile.as_mut()).collect_vec();
        if tiles.iter().all(|tile| tile.is_blank) {
            tiles.into_iter().for_each(|tile| tile.is_blank = false);
        }
        Ok(events)
    }
}

/// Without a `player`, the players take turns, and `turns` have been taken.
fn event(text: &str, player: Option<usize>, turns: usize, alphabet: &Alphabet) -> Result<Event> {
    let fault = || unexpected(text.trim(), "a move such as 8D WINDY, -UV or pass");
    let mut fields = text.split(' ').filter(|field| !field.is_empty()).peekable();
    fields.next_if(|first| {
        first.strip_suffix('.').is_some_and(|number| number.parse::<u32>().is_ok())
    });
    let is_rack = |field: &&str| {
        player.is_some() && !field.starts_with(['-', '(']) && !field.contains(char::is_numeric)
    };
    let rack = match fields.next_if(is_rack).filter(|rack| !rack.eq_ignore_ascii_case("unknown")) {
        Some(tiles) => TypedRack::parse(tiles, Word::LONGEST, alphabet)?.rack,
        None => Rack::default(),
    };

    let first = fields.next().ok_or_else(fault)?;
    let action = match (first, first.strip_prefix('-')) {
        ("--", _) => Action::Withdrawal,
        ("-" | "-0", _) => Action::Pass,
        _ if first.eq_ignore_ascii_case("pass") => Action::Pass,
        (_, Some(tiles)) => match tiles.parse() {
            Ok(count) => Action::HiddenExchange(count),
            Err(_) => Action::Exchange(TypedRack::parse(tiles, Word::LONGEST, alphabet)?.rack),
        },
        _ if first.starts_with('(') && first.ends_with(')') => Action::Adjustment(first.into()),
        _ => {
            let start = pattern::start(first)
                .ok_or_else(|| unexpected(first, "a square from A1 to O15, or another move"))?;
            let word = fields.next().filter(|word| points(word).is_none()).ok_or_else(fault)?;
            Action::Place(start, tiles(word, alphabet)?)
        }
    };
    let mut figure = || fields.next_if(|field| points(field).is_some()).and_then(points);
    let (score, total) = (figure(), figure());
    // In GCG the other words that a play makes may follow its total.
    let is_whole = fields.next().is_none() || player.is_some() && total.is_some();
    let is_aside = matches!(action, Action::Withdrawal | Action::Adjustment(_));
    ensure!(is_whole && (score.is_some() || !matches!(action, Action::Adjustment(_))), fault());
    Ok(Event {
        player: player.unwrap_or((turns + usize::from(is_aside)) % 2),
        rack,
        action,
        score,
        total,
    })
}

/// Some programs write a loss as `+-10`, and some as `--10`.
fn points(field: &str) -> Option<Score> {
    let digits = field.trim_start_matches(['+', '-']);
    let points: Score = digits.parse().ok().filter(|points| *points < 1 << 24)?;
    Some(if field.contains('-') { -points } else { points })
}

/// A `.`, or a letter in parentheses, is a tile that is there already.
fn tiles(word: &str, alphabet: &Alphabet) -> Result<Vec<(Option<Tile>, bool)>> {
    let (mut rest, mut tiles, mut is_old) = (word, Vec::new(), false);
    while let Some(symbol) = rest.chars().next() {
        match alphabet.take_tile(&mut rest) {
            Some(tile) => tiles.push((Some(tile), is_old)),
            None if symbol == '.' || symbol == if is_old { ')' } else { '(' } => {
                tiles.extend((symbol == '.').then_some((None, true)));
                (is_old, rest) = (is_old ^ (symbol != '.'), &rest[1..]);
            }
            None => {
                return Err(unexpected(
                    first_symbol(rest),
                    "a letter, or . for a tile on the board",
                ));
            }
        }
    }
    ensure!(
        !is_old && (1..=SIZE).contains(&tiles.len()),
        unexpected(word, format!("a word of up to {SIZE} tiles"))
    );
    Ok(tiles)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::scrabble::game::{Move, Replay};
    use crate::scrabble::report::moves::notation;
    use crate::scrabble::testing::{english, rack, word_list};
    use crate::scrabble::words::Lexicon;
    use crate::testing::seeded;

    fn events(text: &str) -> Result<Vec<Event>> {
        let events = GameFile::read(Input::of(text))?.events(&english().alphabet)?;
        Ok(events.into_iter().map(|(_, event)| event).collect())
    }

    #[test]
    fn a_note_may_run_on_and_a_rack_may_be_missing() {
        let gcg = "#player1 a A\n#player2 b B\n#note 8D is\nbetter\n>c: said so\n>b: UNKNOWN -4 +0 0\n>a: -- +-24 -9\n>b: Q (Q) -10 5 x";
        let event = |player, tiles, action, score, total| Event {
            player,
            rack: rack(tiles),
            action,
            score: Some(score),
            total: Some(total),
        };
        let expected = [
            event(1, "", Action::HiddenExchange(4), 0, 0),
            event(0, "", Action::Withdrawal, -24, -9),
            event(1, "Q", Action::Adjustment("(Q)".into()), -10, 5),
        ];
        assert_eq!(events(gcg).unwrap(), expected);
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn any_record_is_refused_or_replays_as_moves_that_read_back(
            text in r"((>[ab]: ([AB?]{1,9} )?)?((8[GHI]|[HI][78]|15O) [ABa.(é]{1,9}|8H AB|H8 .B|-[AB9]{0,2}|--|\(x\))( \+?[0-9]{1,9}){0,2}\n){1,4}",
        ) {
            let (rules, lexicon) = (english(), Lexicon::new(word_list(&["ab"])));
            let replay = |text: &str| {
                let mut replay = Replay::new(&rules, &lexicon, 7);
                events(text).ok()?.iter().try_for_each(|event| replay.add(event).ok().map(drop))?;
                Some(replay.turns.iter().map(|turn| (turn.made, turn.is_withdrawn)).collect_vec())
            };
            if let Some(moves) = replay(&text) {
                let mut printed = moves.iter().map(|&(made, is_withdrawn)| notation(made, &rules.alphabet).join(" ") + if is_withdrawn { "\n--" } else { "" });
                let (printed, has_capital) = (printed.join("\n"), |(made, _): &(Move, _)| made.play().is_some_and(|play| play.tiles().any(|(_, tile)| !tile.is_blank)));
                prop_assume!(moves.iter().any(has_capital) || moves.iter().all(|(made, _)| made.play().is_none()));
                prop_assert_eq!(replay(&printed), Some(moves));
            }
        }
    }
}
