//! Draws figures as bars of block characters.

use anstyle::{AnsiColor, Style};

use crate::output::Terminal;
use crate::scrabble::strategy::Chance;

const LOSS_STYLE: Style = AnsiColor::Red.on_default();
const CHANCE_STYLE: Style = AnsiColor::Green.on_default();

/// The longest bar is eight blocks, each of eight parts.
const MAX_EIGHTHS: usize = 64;

/// A space and a bar with an eighth of a block for each point, or nothing for under half a point.
pub fn loss(points: f64, terminal: Terminal) -> String {
    bar(points, terminal.paint(LOSS_STYLE))
}

/// A chance with its standard error and a bar, as in ` 54.3% ±0.4  ████▍`.
pub fn chance(chance: Chance, terminal: Option<Terminal>) -> String {
    let sureness = match chance.error {
        Some(error) => format!("±{:.1}", 100.0 * error),
        None => "exact".into(),
    };
    let style = terminal.map_or(Style::new(), |terminal| terminal.paint(CHANCE_STYLE));
    let bar = bar(chance.win * MAX_EIGHTHS as f64, style);
    format!("{:5.1}% {sureness:5}{bar}", 100.0 * chance.win)
}

fn bar(eighths: f64, style: Style) -> String {
    const PART_BLOCKS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (eighths.round() as usize).min(MAX_EIGHTHS);
    if eighths == 0 {
        return String::new();
    }
    let bar = "█".repeat(eighths / 8) + PART_BLOCKS[eighths % 8];
    format!(" {style}{bar}{style:#}")
}
