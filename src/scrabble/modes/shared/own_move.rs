//! Reads the move of `--move`, and checks that it can be made. Its words need not be in the list.

use anyhow::{Result, anyhow, bail, ensure};

use crate::scrabble::game::{Action, Move, Position, place_written};
use crate::scrabble::notation::{game_file, typed_move};
use crate::scrabble::report::{counted, warnings};

pub fn read(text: &str, position: &Position, rack_size: usize) -> Result<Move> {
    let mv = match typed_move::parse(text, position)? {
        Action::Place(start, tiles) => {
            let play = place_written(position, start, &tiles)
                .map_err(|error| anyhow!(warnings::about_placement_error(error)))?;
            let is_held = |tiles| position.rack().contains(tiles);
            Move::Place(typed_move::with_needed_blanks(play, position, is_held).unwrap_or(play))
        }
        Action::Exchange(tiles) => Move::Exchange(tiles),
        Action::Pass => Move::Pass,
        Action::HiddenExchange(_) | Action::Withdrawal | Action::Adjustment(_) => {
            return Err(game_file::not_a_move(text));
        }
    };
    check_rack(mv, position)?;
    if let Move::Exchange(tiles) = mv {
        let bag_size = position.bag_size(rack_size);
        let largest = position.rules.limits.largest_exchange(bag_size);
        ensure!(
            tiles.len() <= largest,
            "found an exchange of {}, expected at most {largest} with {bag_size} in the bag",
            counted(tiles.len(), "tile")
        );
    }
    Ok(mv)
}

fn check_rack(mv: Move, position: &Position) -> Result<()> {
    let rack = position.rack();
    let missing = mv.tiles_used().without(rack);
    if missing.is_empty() {
        return Ok(());
    }
    let hint = match mv.play().is_some() && missing.blanks > 0 {
        true => "; a blank is a small letter among capitals",
        false => "",
    };
    let [missing, rack] = [missing, rack].map(|it| position.rules.alphabet.format_rack(it));
    bail!("found a move that needs {missing}, expected only tiles of {rack}{hint}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scrabble::game::Setup;
    use crate::scrabble::report::move_notation::MoveNotation;
    use crate::scrabble::testing::{english, for_all_inputs, play, rack, word_list};
    use crate::scrabble::words::Lexicon;

    #[test]
    fn a_play_is_read_as_it_is_on_the_full_screen() {
        let rules = english();
        let lexicon = Lexicon::new(word_list(&["at"]));
        let mut position = Position::new(Setup::default(), &rules, &lexicon);
        position.make(play(&position, "8H At"));
        for (tiles, typed, expected) in [
            ("EIPRW", "9D Wiper", "9D WIPER"),
            ("EIPRW?", "9D wipers", "9D WIPERs"),
            ("EIPRW?", "9D WIPeR", "9D WIPeR"),
            // The small t is on the board, so the rack has a blank for each new small letter.
            ("E?", "8H Ate", "8H Ate"),
            ("E", "8H Ate", "8H AtE"),
        ] {
            position.set_rack(rack(tiles));
            let mv = read(typed, &position, 7).unwrap();
            assert_eq!(MoveNotation::new(mv, &rules.alphabet).to_string(), expected);
        }
    }

    #[test]
    fn any_text_is_a_move_of_the_rack_that_reads_back_or_is_refused() {
        let rules = english();
        let lexicon = Lexicon::new(word_list(&["at"]));
        let mut position = Position::new(Setup::default(), &rules, &lexicon);
        position.make(play(&position, "8H AT"));
        position.set_rack(rack("AABT?"));

        let plays = r"(8[GHJ]|H[78]|9H|15O) ([ABTa.]{1,3}|[Aa.()\[é]{1,17})( \+?9{1,11})?";
        let texts = format!(r"{plays}|-[AB?9é-]{{0,3}}|pass|\(x\) 1|[ 8H.é]{{0,4}}");
        for_all_inputs(1000, texts.as_str(), |text| {
            let Ok(mv) = read(&text, &position, 7) else {
                return false;
            };
            assert!(position.rack().contains(mv.tiles_used()));
            let written = MoveNotation::new(mv, &rules.alphabet).to_string();
            assert_eq!(read(&written, &position, 7).unwrap(), mv);
            true
        });
    }
}
