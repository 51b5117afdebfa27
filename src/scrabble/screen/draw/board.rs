//! Draws the board and the rack.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::layout::BoardArea;
use super::theme::{Theme, TileRole};
use crate::output::styled_width;
use crate::scrabble::game::{Board, Direction, Move, Square, Start};
use crate::scrabble::report::drawing::tile_symbol;
use crate::scrabble::screen::state::{Focus, State};
use crate::scrabble::tiles::{BOARD_SIZE, RackTile, Score, Tile};

/// A tile of the rack takes up to this many columns, and one more to set it apart.
const RACK_TILE_WIDTH: u16 = 4;

/// What lies on the board besides its settled tiles.
struct Overlay {
    tiles: Vec<(Square, Tile)>,
    role: TileRole,
    cursor: Option<Start>,
}

/// What is written on a tile.
struct Face {
    letter: String,
    /// `None` for a tile that is not known.
    value: Option<Score>,
    brackets: [char; 2],
    style: Style,
}

pub fn board(buffer: &mut Buffer, area: BoardArea, state: &State, theme: Theme) {
    let position = state.position();
    let rules = position.rules;
    let overlay = overlay(state);
    let latest = latest_tiles(state);
    draw_labels(buffer, area, overlay.cursor, theme);

    for square in Square::all() {
        let rect = area.of_square(square);
        let Some((tile, role)) = tile_on(square, &position.setup().board, &overlay, &latest) else {
            let premium = rules.premium(square.row, square.column);
            let (label, style) = theme.empty_square(square, premium);
            buffer.set_style(rect, style);
            buffer.set_string(rect.x, rect.y, label, style);
            continue;
        };
        let is_shaded = (square.row + square.column) % 2 == 1;
        let face = Face {
            letter: tile_symbol(tile, &rules.alphabet),
            value: Some(rules.tile_value(tile)),
            brackets: theme.brackets(role),
            style: theme.tile(role, tile.is_blank, is_shaded),
        };
        draw_tile(buffer, rect, &face, theme);
    }
    if let Some(cursor) = overlay.cursor {
        let square = cursor.square();
        let is_on_tile = tile_on(square, &position.setup().board, &overlay, &latest).is_some();
        draw_cursor(buffer, area.of_square(square), cursor, is_on_tile, theme);
    }
}

/// The move that is being typed or has been chosen, or else the one that the record has here.
fn overlay(state: &State) -> Overlay {
    if let Some(attempt) = state.attempt() {
        return Overlay {
            cursor: attempt.start.filter(|_| attempt.tiles.is_empty()),
            tiles: attempt.tiles,
            role: match attempt.ruling {
                Ok(_) => TileRole::Proposed,
                Err(_) => TileRole::Refused,
            },
        };
    }
    if let Some(chosen) = state.chosen_move() {
        return Overlay {
            tiles: new_tiles(Some(chosen.mv)),
            role: TileRole::Proposed,
            cursor: None,
        };
    }
    if state.is_editing() {
        return Overlay {
            tiles: Vec::new(),
            role: TileRole::Settled,
            cursor: Some(state.cursor),
        };
    }
    // Someone who only reads a record has no use for the cursor.
    let is_reading = state.recorded_turn().is_some() && !state.has_moved_cursor;
    let takes_word = state.focus == Focus::Move && !state.shows_result() && !is_reading;
    Overlay {
        tiles: new_tiles(state.recorded_turn().map(|turn| turn.mv)),
        role: TileRole::Latest,
        cursor: takes_word.then_some(state.cursor),
    }
}

/// At the end of the record, the tiles of its last move. An earlier turn shows its own move.
fn latest_tiles(state: &State) -> Vec<(Square, Tile)> {
    let last_turn = state.game.turns().last();
    let is_shown = state.recorded_turn().is_none();
    new_tiles(last_turn.filter(|_| is_shown).map(|turn| turn.mv))
}

fn new_tiles(mv: Option<Move>) -> Vec<(Square, Tile)> {
    let play = mv.and_then(Move::play);
    play.into_iter().flat_map(|play| play.new_tiles()).collect()
}

fn tile_on(
    square: Square,
    board: &Board,
    overlay: &Overlay,
    latest: &[(Square, Tile)],
) -> Option<(Tile, TileRole)> {
    match board[square] {
        Some(tile) if latest.contains(&(square, tile)) => Some((tile, TileRole::Latest)),
        Some(tile) => Some((tile, TileRole::Settled)),
        None => {
            let &(_, tile) = overlay.tiles.iter().find(|(place, _)| *place == square)?;
            Some((tile, overlay.role))
        }
    }
}

/// The cursor's row and column stand out, so that its square is easy to name.
fn draw_labels(buffer: &mut Buffer, area: BoardArea, cursor: Option<Start>, theme: Theme) {
    let cursor = cursor.map(Start::square);
    let style = |is_cursors| {
        if is_cursors {
            theme.accent()
        } else {
            theme.faint()
        }
    };
    for index in 0..BOARD_SIZE {
        let name = Square {
            row: 0,
            column: index,
        }
        .column_name();
        let place = area.above(index);
        let is_cursors = cursor.is_some_and(|square| square.column == index);
        buffer.set_string(place.x, place.y, format!(" {name}"), style(is_cursors));

        let place = area.left_of(index);
        let is_cursors = cursor.is_some_and(|square| square.row == index);
        let number = format!("{:2}", index + 1);
        buffer.set_string(place.x, place.y, number, style(is_cursors));
    }
}

/// The value is drawn only where `rect` has a second row for it.
fn draw_tile(buffer: &mut Buffer, rect: Rect, face: &Face, theme: Theme) {
    let width = usize::from(rect.width);
    let [open, close] = face.brackets;
    let text = match width.saturating_sub(styled_width(&face.letter)) {
        0 => face.letter.clone(),
        _ => format!("{open}{}{close}", face.letter),
    };
    buffer.set_style(rect, face.style);
    buffer.set_stringn(rect.x, rect.y, text, width, face.style);
    if let Some(value) = face.value.filter(|_| rect.height > 1) {
        let text = format!("{value:>0$}", width.min(3));
        buffer.set_stringn(rect.x, rect.y + 1, text, width, theme.value_on(face.style));
    }
}

/// On a tile the arrow stands before the letter, which stays in view.
fn draw_cursor(buffer: &mut Buffer, rect: Rect, cursor: Start, is_on_tile: bool, theme: Theme) {
    let arrow = match cursor.lane.direction() {
        Direction::Across => '→',
        Direction::Down => '↓',
    };
    let text = match is_on_tile {
        true => arrow.to_string(),
        false => format!(" {arrow} "),
    };
    buffer.set_style(rect, theme.cursor());
    buffer.set_string(rect.x, rect.y, text, theme.cursor());
}

/// The tiles that the move on show would use are marked, as they are on the board.
pub fn rack(buffer: &mut Buffer, area: Rect, state: &State, theme: Theme) {
    let known = state.rack_in_order().into_iter().map(Some);
    let tiles: Vec<_> = known.chain(vec![None; state.unknown_tiles()]).collect();
    let step = (RACK_TILE_WIDTH + 1).min(area.width / tiles.len().max(1) as u16);
    let left = area.x + (area.width + 1 - step * tiles.len() as u16) / 2;

    let overlay = overlay(state);
    let board = state.position().setup().board.clone();
    let placed = overlay
        .tiles
        .iter()
        .filter(|(square, _)| board[*square].is_none());
    let mut in_use: Vec<_> = placed.map(|(_, tile)| tile.on_rack()).collect();
    for (x, tile) in (left..).step_by(step.into()).zip(tiles) {
        let role = match in_use.iter().position(|&used| Some(used) == tile) {
            Some(index) => {
                in_use.swap_remove(index);
                overlay.role
            }
            None => TileRole::Settled,
        };
        let rect = Rect::new(x, area.y, step - 1, area.height);
        draw_tile(buffer, rect, &rack_face(tile, role, state, theme), theme);
    }
}

fn rack_face(tile: Option<RackTile>, role: TileRole, state: &State, theme: Theme) -> Face {
    let rules = state.game.rules();
    let (letter, value) = match tile {
        Some(RackTile::Letter(letter)) => {
            let is_blank = false;
            let symbol = tile_symbol(Tile { letter, is_blank }, &rules.alphabet);
            (symbol, Some(rules.value(letter)))
        }
        Some(RackTile::Blank) => ("?".into(), Some(0)),
        None => ("_".into(), None),
    };
    Face {
        letter,
        value,
        brackets: theme.brackets(role),
        style: match tile {
            Some(tile) => theme.tile(role, tile == RackTile::Blank, true),
            None => theme.faint(),
        },
    }
}
