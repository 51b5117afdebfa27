//! Reads the move of `--move`, and checks that it can be made. Its words need not be in the list.

use anyhow::{Result, bail, ensure};

use crate::scrabble::game::{Action, Move, Position, place_written};
use crate::scrabble::notation::game_file;
use crate::scrabble::notation::text::capitalise_if_all_blank;
use crate::scrabble::report::{counted, warnings};

pub fn read(text: &str, position: &Position, rack_size: usize) -> Result<Move> {
    let as_typed = game_file::parse_move(text, &position.rules.alphabet)?;
    let mut in_capitals = as_typed.clone();
    capitalise_if_all_blank(in_capitals.tiles_mut());

    // A word without a capital is most likely ordinary tiles, but it may be nothing but blanks.
    let try_reading = |action| to_move(action, text, position, rack_size);
    try_reading(in_capitals).or_else(|error| try_reading(as_typed).map_err(|_| error))
}

fn to_move(action: Action, text: &str, position: &Position, rack_size: usize) -> Result<Move> {
    let mv = match action {
        Action::Place(start, tiles) => match place_written(position, start, &tiles) {
            Ok(play) => Move::Place(play),
            Err(error) => bail!(warnings::about_placement_error(error)),
        },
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
    let could_mean_blank = mv.play().is_some() && (rack.blanks > 0 || missing.blanks > 0);
    let hint = match could_mean_blank {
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
    use crate::scrabble::report::moves::MoveNotation;
    use crate::scrabble::testing::{english, for_all_inputs, play, rack, word_list};
    use crate::scrabble::words::Lexicon;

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
