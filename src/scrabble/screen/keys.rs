//! The keys, and the commands that they give. Every letter is part of a move, so each command is
//! on a control key or on one that types nothing.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use crate::scrabble::game::Square;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Type(char),
    Backspace,
    Delete,
    Clear,
    Confirm,
    Cancel,
    Arrow(Arrow),
    Click(Square),
    Step(Step),
    ListBestMoves,
    FindWorstTurn,
    Shuffle,
    TakeBack,
    SetRack,
    EditBoard,
    Save,
    ReadAll,
    Help,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrow {
    Left,
    Right,
    Up,
    Down,
}

/// A way to move through the turns of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    First,
    Previous,
    Next,
    Last,
}

pub const HELP: &str = "\
Type a move, and press Enter
  8D WORD, D8 WORD   Play across from D8, or down. Include the tiles that are
                     there already. A blank is used where the rack needs one,
                     or where you type a small letter among capitals
  WORD               Play from the cursor. The arrows or a click move it, and
                     Space or another click turns it
  -UV, pass          Exchange tiles, or pass

  Tab     List the best moves. The arrows show each, and Enter plays it
  Ctrl-U  Clear the prompt           Ctrl-X  Shuffle the rack
  Ctrl-Z  Take back                  Ctrl-C  Leave

In a recorded game, or one that you are following
  Page Down, Page Up, Home, End   Go through the turns; or Ctrl-N and Ctrl-P
  Ctrl-R  Set the mover's rack       Ctrl-O  Read a long note
  Ctrl-F  Find the worst turns       Ctrl-S  Save under a name
  Ctrl-E  Put tiles down and take them off freely, and set the scores
  8D WORD*, -3   Play a word that is not in the list; exchange unknown tiles";

/// The command that `event` gives, if any. `square_at` says which square has been drawn at a
/// column and a row of the terminal.
pub fn command(event: &Event, square_at: impl Fn(u16, u16) -> Option<Square>) -> Option<Command> {
    match *event {
        // Windows reports the release of a key too.
        Event::Key(key) if key.kind != KeyEventKind::Release => of_key(key),
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            let square = square_at(mouse.column, mouse.row)?;
            Some(Command::Click(square))
        }
        _ => None,
    }
}

fn of_key(key: KeyEvent) -> Option<Command> {
    // Windows reports AltGr, which types the letters of many languages, as Ctrl with Alt.
    let is_control =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    Some(match key.code {
        KeyCode::Char(letter) if is_control => of_control_key(letter.to_ascii_lowercase())?,
        KeyCode::Char(character) => Command::Type(character),
        KeyCode::Backspace => Command::Backspace,
        KeyCode::Delete => Command::Delete,
        KeyCode::Enter => Command::Confirm,
        KeyCode::Tab => Command::ListBestMoves,
        KeyCode::Esc => Command::Cancel,
        KeyCode::Left => Command::Arrow(Arrow::Left),
        KeyCode::Right => Command::Arrow(Arrow::Right),
        KeyCode::Up => Command::Arrow(Arrow::Up),
        KeyCode::Down => Command::Arrow(Arrow::Down),
        KeyCode::Home => Command::Step(Step::First),
        KeyCode::PageUp => Command::Step(Step::Previous),
        KeyCode::PageDown => Command::Step(Step::Next),
        KeyCode::End => Command::Step(Step::Last),
        KeyCode::F(1) => Command::Help,
        _ => return None,
    })
}

fn of_control_key(letter: char) -> Option<Command> {
    Some(match letter {
        'c' | 'd' | 'q' => Command::Quit,
        'e' => Command::EditBoard,
        'f' => Command::FindWorstTurn,
        // Some terminals send these two for Backspace and Enter.
        'h' => Command::Backspace,
        'j' => Command::Confirm,
        'n' => Command::Step(Step::Next),
        'o' => Command::ReadAll,
        'p' => Command::Step(Step::Previous),
        'r' => Command::SetRack,
        's' => Command::Save,
        'u' => Command::Clear,
        'x' => Command::Shuffle,
        'z' => Command::TakeBack,
        _ => return None,
    })
}
