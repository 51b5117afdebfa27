//! The keys, and the commands that they give. Every letter is part of a move, so each command is
//! on a control key or on one that types nothing, or is a whole word at the prompt.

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
    Hint,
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

/// The words that give a command in place of a move, each with what it does.
const WORDS: [(&str, Command, &str); 5] = [
    ("help", Command::Help, "list all that you can type"),
    ("hint", Command::Hint, "get a hint"),
    ("undo", Command::TakeBack, "take back"),
    ("shuffle", Command::Shuffle, "shuffle the rack"),
    ("quit", Command::Quit, "stop for now"),
];

pub const HELP: &str = "\
Type a move, and press Enter
  word               Play at the arrow if it fits, or else choose a place
  d8 word across     Play from D8, across or down. Include any tiles that are
                     there. For short, 8D WORD is across and D8 WORD is down
  swap uv, pass      Exchange tiles such as U and V for new ones; miss a turn
A blank, ?, is used where the rack needs one, or for a small letter: WOrD.
The arrow keys or a click move the arrow, and Space or another click turns it.

  hint               Where a good move lies. Ask again to be told more
  Tab                List the best moves. The arrows show each, Enter plays it
  undo, Ctrl-Z       Take back            shuffle, Ctrl-X   Shuffle the rack
  quit, Ctrl-C       Stop for now         Ctrl-U            Clear the prompt
  names Ann Bob      Name the players     hint across       Play the word HINT
Equity is a move's score, plus what the tiles that it keeps are worth later.
Unseen tiles are those in the bag and on the other rack.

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

/// The command that is `typed` at the prompt, if one is, and what it does.
pub fn of_word(typed: &str) -> Option<(Command, &'static str)> {
    let is_typed = |(word, ..): &(&str, _, _)| word.eq_ignore_ascii_case(typed.trim());
    let (_, command, purpose) = WORDS.into_iter().find(is_typed)?;
    Some((command, purpose))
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
