//! Makes up tiles for a turn that other programs would refuse, and takes them away again.
//!
//! They need a rack with every pass and exchange, and the tiles of an exchange by name. And once
//! the bag is empty, MAGPIE takes a play of all the tiles that a rack shows for going out. A
//! followed game knows too little of the other rack for that, so it gets *stand-ins*, which its
//! stamp lists.

use crate::scrabble::game::{Action, Event, Transcript};
use crate::scrabble::tiles::Rack;

/// Completes `event`, which is the `turn` of `game`, if it needs that. Returns the tiles that were
/// added to its rack, which for an exchange may be none.
pub fn add(event: &mut Event, game: &Transcript, turn: usize) -> Option<Rack> {
    let recorded = game.turns().get(turn)?;
    let seems_to_go_out = recorded.supply.bag == 0
        && recorded.shows_only_tiles_used()
        && event.rack.len() < recorded.supply.held[event.seat];
    let needed = match event.action {
        Action::Place(..) if seems_to_go_out => event.rack.len() + 1,
        Action::HiddenExchange(count) => count,
        Action::Pass if event.rack.is_empty() => 1,
        _ => return None,
    };
    let mut available = game.position(turn).unseen();
    for tile in game.rack(turn, event.seat.other()).tiles() {
        available.remove_one(tile);
    }
    let missing = needed.saturating_sub(event.rack.len());
    let stand_ins: Rack = available.tiles().take(missing).sum();
    // Only a record with more tiles than the set has can leave too few.
    if stand_ins.len() < missing {
        return None;
    }
    event.rack = event.rack + stand_ins;
    if let Action::HiddenExchange(_) = event.action {
        event.action = Action::Exchange(event.rack.tiles().take(needed).sum());
    }
    Some(stand_ins)
}

/// Undoes [`add`]. An event that cannot have come from it has been edited, and is left as it is.
pub fn remove(event: &mut Event, stand_ins: Rack) {
    if !event.rack.contains(stand_ins) {
        return;
    }
    match event.action {
        Action::Exchange(tiles) => event.action = Action::HiddenExchange(tiles.len()),
        Action::Pass if event.rack == stand_ins => {}
        Action::Place(..) => {}
        _ => return,
    }
    event.rack = event.rack.without(stand_ins);
}
