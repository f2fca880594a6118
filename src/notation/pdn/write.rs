//! Writes a record as strict PDN: algebraic squares, `x` for a capture, and `*` at the end.

use super::Record;
use super::record::{Note, Notes};
use crate::rules::{Color, Game, Move, Position};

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
        let mut words = line(&self.game, &self.notes, self.first_number);
        words.push("*".into());
        text + "\n" + &wrap(&words)
    }
}

/// The words of a game or a variation.
///
/// Black's move is numbered only where it opens the line: pydraughts loses moves when a number comes twice.
fn line(game: &Game, notes: &Notes, first_number: u32) -> Vec<String> {
    let first = game.start().turn();
    let notes_after = |plies: usize, words: &mut Vec<String>| {
        for note in notes.get(&plies).into_iter().flatten() {
            match note {
                Note::Comment(text) => words.extend(enclosed('{', comment(text), '}')),
                Note::Nag(nag) => words.push(format!("${nag}")),
                Note::Variation(other, notes) => {
                    words.extend(enclosed('(', line(other, notes, full_move(first_number, first, plies - 1)), ')'));
                }
            }
        }
    };
    let mut words = Vec::new();
    notes_after(0, &mut words);
    for (ply, (position, &mv)) in game.positions().iter().zip(game.moves()).enumerate() {
        let name = name(position, mv);
        let numbered = ply == 0 || position.turn() == Color::White;
        words.push(if numbered { format!("{} {name}", move_number(first_number, first, ply)) } else { name });
        notes_after(ply + 1, &mut words);
    }
    words
}

fn enclosed(open: char, mut words: Vec<String>, close: char) -> Vec<String> {
    if let Some(first) = words.first_mut() {
        first.insert(0, open);
    }
    if let Some(last) = words.last_mut() {
        last.push(close);
    }
    words
}

/// A comment's words, with look-alikes for whatever would end the comment, a variation or the game in some reader.
fn comment(text: &str) -> Vec<String> {
    let mut chars: Vec<char> = text.chars().collect();
    let mut open = Vec::new();
    for (at, c) in chars.iter_mut().enumerate() {
        match *c {
            '{' => *c = '｛',
            '}' => *c = '｝',
            '(' => open.push(at),
            ')' if open.pop().is_none() => *c = '）',
            _ if c.is_control() => *c = ' ',
            _ => {}
        }
    }
    open.into_iter().for_each(|at| chars[at] = '（');
    let mut words: Vec<String> = Vec::new();
    for word in String::from_iter(chars).split_whitespace() {
        let is_result = |part| ["1-0", "0-1", "2-0", "0-2", "1-1", "0-0", "1/2-1/2", "*"].contains(&part);
        let word = if word.split(['|', '[', ']']).any(is_result) {
            word.replace('-', "–").replace('*', "∗")
        } else {
            word.into()
        };
        match words.last_mut() {
            // At the start of a line it would pass for a tag or a line comment.
            Some(last) if word.starts_with(['[', '%']) => last.extend([" ", &word]),
            _ => words.push(word),
        }
    }
    words
}

fn full_move(first_number: u32, first: Color, ply: usize) -> u32 {
    first_number.saturating_add(((ply + first.index()) / 2) as u32)
}

/// "12." for White's move and "12..." for Black's, in a line that `first` began at `first_number`.
pub(super) fn move_number(first_number: u32, first: Color, ply: usize) -> String {
    let dots = if (ply + first.index()).is_multiple_of(2) { "." } else { "..." };
    format!("{}{dots}", full_move(first_number, first, ply))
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
