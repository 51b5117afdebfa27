//! The colours, and what stands in for them under `NO_COLOR`.
//!
//! Nothing tells a program whether its terminal is dark or light. So a square sets both of its
//! colours, and text keeps the terminal's background and takes only colours of middling brightness.
//! All are from the fixed part of the 256-colour palette, which no terminal's scheme changes.

use ratatui::style::{Color, Style};

use crate::scrabble::game::Square;
use crate::scrabble::report::drawing::premium_symbol;
use crate::scrabble::screen::remark::Tone;
use crate::scrabble::tiles::Premium;

const INK: Color = Color::Indexed(16);
const BLANKS_INK: Color = Color::Indexed(124);

#[derive(Clone, Copy)]
pub struct Theme {
    has_colour: bool,
}

/// Why a tile is on show.
#[derive(Clone, Copy, PartialEq)]
pub enum TileRole {
    Settled,
    /// It is part of the move that was played last.
    Latest,
    /// It is part of a move that could be made.
    Proposed,
    /// It is part of a move that cannot.
    Refused,
}

impl Theme {
    pub fn new(has_colour: bool) -> Self {
        Self { has_colour }
    }

    /// The style of a tile. Neighbours differ in `is_shaded`, so that their edges can be seen.
    pub(super) fn tile(self, role: TileRole, is_blank: bool, is_shaded: bool) -> Style {
        let bold = Style::new().bold();
        if !self.has_colour {
            return match role {
                TileRole::Settled | TileRole::Latest | TileRole::Refused => bold,
                TileRole::Proposed => bold.reversed(),
            };
        }
        let [plain, shaded] = match role {
            TileRole::Settled => [230, 223],
            TileRole::Latest => [221, 220],
            TileRole::Proposed => [157, 114],
            TileRole::Refused => [217, 210],
        };
        let face = Color::Indexed(if is_shaded { shaded } else { plain });
        bold.bg(face).fg(if is_blank { BLANKS_INK } else { INK })
    }

    /// The style of the value on a tile of the style `face`.
    pub(super) fn value_on(self, face: Style) -> Style {
        face.patch(self.text(241)).not_bold()
    }

    /// The characters on either side of a tile's letter, which say what colour cannot.
    pub(super) fn brackets(self, role: TileRole) -> [char; 2] {
        match role {
            _ if self.has_colour => [' ', ' '],
            TileRole::Settled => [' ', ' '],
            TileRole::Latest => ['(', ')'],
            TileRole::Proposed => ['[', ']'],
            TileRole::Refused => ['!', '!'],
        }
    }

    /// The label and the style of an empty square. Without colour, only tiles have letters.
    pub(super) fn empty_square(self, square: Square, premium: Premium) -> (String, Style) {
        if !self.has_colour {
            return (
                format!(" {}", premium_symbol(square, premium)),
                Style::new(),
            );
        }
        let (label, ink, face) = match premium {
            Premium { word: 3, .. } => (" 3W", 224, 124),
            Premium { word: 2, .. } => (" 2W", 224, 132),
            Premium { letter: 3, .. } => (" 3L", 195, 25),
            Premium { letter: 2, .. } => (" 2L", 195, 31),
            _ => (" ·", 243, 237),
        };
        let label = if square == Square::CENTRE {
            " *"
        } else {
            label
        };
        let style = Style::new().fg(Color::Indexed(ink));
        (label.into(), style.bg(Color::Indexed(face)))
    }

    pub(super) fn cursor(self) -> Style {
        let bold = Style::new().bold();
        match self.has_colour {
            true => bold.fg(INK).bg(Color::Indexed(120)),
            false => bold.reversed(),
        }
    }

    /// For the graph, whose part above an even chance is the brighter.
    pub(super) fn bar(self, is_above_even: bool) -> Style {
        match self.has_colour {
            true => self.text(if is_above_even { 32 } else { 24 }),
            false => Style::new().dim(),
        }
    }

    /// For headings and keys.
    pub(super) fn accent(self) -> Style {
        self.text(32).bold()
    }

    /// For what matters less.
    pub(super) fn faint(self) -> Style {
        self.text(244)
    }

    pub(super) fn tone(self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::new(),
            Tone::Good => self.text(29).bold(),
            Tone::Bad => self.text(167).bold(),
        }
    }

    fn text(self, colour: u8) -> Style {
        match self.has_colour {
            true => Style::new().fg(Color::Indexed(colour)),
            false => Style::new(),
        }
    }
}
