//! A [`Reply`] on a terminal. Colours are dropped where it has none, so pieces differ by letter too.

use std::io::{self, Write};

use crate::render::{Scene, Skin};
use crate::rules::{Color, Square};
use crate::view::{Content, Reply};

const RESET: &str = "\x1b[0m";
const BOLD: &str = "\x1b[1m";

pub(super) fn print(reply: &Reply) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    for file in &reply.files {
        match &file.content {
            Content::Board(scene) | Content::DrawnBoard(scene, _) => writeln!(out, "\n{}", board(scene))?,
            Content::Chart(_) | Content::Crosstable(_) => {}
            Content::Bytes(bytes) => writeln!(out, "{}", String::from_utf8_lossy(bytes))?,
        }
    }
    for (title, text) in &reply.sections {
        writeln!(out, "{BOLD}{title}{RESET}\n{}\n", styled(text))?;
    }
    writeln!(out, "{}", styled(&reply.text))
}

/// Markdown's bold and code both become bold.
fn styled(text: &str) -> String {
    let marked = text.trim_start_matches("-# ").replace("**", "`").replace("\n> ", "\n  ").replace("\n-# ", "\n");
    let parts = marked.split('`').enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { format!("{BOLD}{part}{RESET}") } else { part.to_owned() }).collect()
}

/// Named squares are read off the edges. Numbered ones cannot be, so each carries its number.
fn board(scene: &Scene) -> String {
    let variant = scene.position.variant();
    let size = variant.size();
    let order = |n: u8| if scene.bottom == Color::White { n } else { size - 1 - n };
    let mut text = String::new();
    for rank in (0..size).rev().map(order) {
        let cells: String = (0..size).map(|column| cell(scene, variant.square(order(column), rank))).collect();
        let edge = if variant.is_numeric() { String::new() } else { format!("{} ", rank + 1) };
        text += &format!(" {edge}{cells}{RESET}\n");
    }
    if variant.is_numeric() {
        return text;
    }
    let files: String = (0..size).map(|column| format!(" {} ", char::from(b'a' + order(column)))).collect();
    format!("{text}   {files}\n")
}

/// Three columns in the 256-colour palette, after two for a number. A man is a small letter in brackets and a king a
/// capital.
fn cell(scene: &Scene, square: Option<Square>) -> String {
    let variant = scene.position.variant();
    let number = if variant.is_numeric() {
        format!("{:>2}", square.map(|square| variant.label(square)).unwrap_or_default())
    } else {
        String::new()
    };
    let Some(square) = square else { return format!("\x1b[0;48;5;223m{number}   ") };
    let last = scene.trail.last().map(|(_, mv)| *mv);
    let ground = if last.is_some_and(|mv| [mv.from(), mv.to()].contains(&square)) { 143 } else { 137 };
    let empty = format!("\x1b[0;38;5;16;48;5;{ground}m{number}");
    let Some(piece) = scene.position.piece_at(square) else {
        let mark = if last.is_some_and(|mv| mv.captured().any(|taken| taken == square)) { 'x' } else { '.' };
        return format!("{empty} {mark} ");
    };
    let is_first = piece.color() == Color::White;
    let (letter, ink, fill) = match scene.skin {
        Skin::Blue if is_first => ('b', 16, 117),
        Skin::Blue => ('r', 231, 88),
        Skin::Classic if is_first != variant.black_opens() => ('w', 16, 231),
        Skin::Classic => ('b', 231, 16),
    };
    let face = if piece.is_king() { format!("[{}]", letter.to_ascii_uppercase()) } else { format!("({letter})") };
    format!("{empty}\x1b[0;1;38;5;{ink};48;5;{fill}m{face}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    fn rows(variant: Variant, skin: Skin) -> Vec<String> {
        let drawn = board(&Scene { skin, ..Scene::new(variant.start()) });
        let plain = anstream::adapter::strip_str(&drawn).to_string();
        plain.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }

    #[test]
    fn the_large_board_has_ten_rows_with_a_number_on_every_square() {
        let rows = rows(Variant::International, Skin::Blue);
        assert_eq!(rows.len(), 10);
        assert_eq!(rows[0], "1(r) 2(r) 3(r) 4(r) 5(r)");
        assert_eq!(rows[5], "26 . 27 . 28 . 29 . 30 .");
        assert_eq!(rows[9], "46(b) 47(b) 48(b) 49(b) 50(b)");
    }

    #[test]
    fn in_classic_colours_the_first_player_is_black_only_where_black_opens() {
        assert_eq!(rows(Variant::English, Skin::Classic)[7], "4(b) 3(b) 2(b) 1(b)");
        assert_eq!(rows(Variant::Brazilian, Skin::Classic)[7], "1 (w) (w) (w) (w)");
    }
}
