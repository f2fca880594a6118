//! Writes a record as strict PDN: algebraic squares, `x` for a capture, and `*` at the end.

use super::Record;
use crate::rules::{Color, Move, Position};

const LINE_WIDTH: usize = 80;

impl Record {
    /// The game as PDN. `GameType` and `FEN` come from the game itself.
    pub(crate) fn to_pdn(&self) -> String {
        let start = self.game.start();
        let derived = |name: &str| ["GameType", "FEN"].iter().any(|own| own.eq_ignore_ascii_case(name));
        let mut text: String =
            self.tags.iter().filter(|(name, _)| !derived(name)).map(|(name, value)| tag(name, value)).collect();
        text += &tag("GameType", "25");
        if start != Position::start() {
            text += &tag("FEN", &start.to_string());
        }
        let mut words = Vec::new();
        for (ply, (position, &mv)) in self.game.positions().iter().zip(self.game.moves()).enumerate() {
            let name = name(position, mv);
            let numbered = ply == 0 || position.turn() == Color::White;
            words.push(if numbered { format!("{} {name}", move_number(start.turn(), ply)) } else { name });
        }
        words.push("*".into());
        text + "\n" + &wrap(&words)
    }
}

/// "12." for White's move and "12..." for Black's, in a game that `first` began.
pub(super) fn move_number(first: Color, ply: usize) -> String {
    let ply = ply + first.index();
    format!("{}{}", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "..." })
}

fn tag(name: &str, value: &str) -> String {
    let value = value.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{value}\"]\n")
}

/// A move by its ends, or by its whole route when another move shares them.
fn name(position: &Position, mv: Move) -> String {
    let shared =
        position.legal_moves().iter().any(|&other| other != mv && (other.from(), other.to()) == (mv.from(), mv.to()));
    if shared {
        position.route(mv).to_string().replace(':', "x")
    } else {
        format!("{}{}{}", mv.from(), if mv.is_capture() { 'x' } else { '-' }, mv.to())
    }
}

fn wrap(words: &[String]) -> String {
    let mut text = String::new();
    let mut column = 0;
    for word in words {
        let width = word.chars().count();
        if column + 1 + width > LINE_WIDTH && column > 0 {
            text.push('\n');
            column = 0;
        } else if column > 0 {
            text.push(' ');
            column += 1;
        }
        text += word;
        column += width;
    }
    text + "\n"
}
