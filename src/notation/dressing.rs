//! Takes off what surrounds a written move: markdown, emoji, its number and its marks.

use super::alphabet::{Alphabet, is_invisible};

/// Turns emoji back into the text that Discord swallowed, and drops markdown.
pub(super) fn without_markup(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(c) = text.chars().next() {
        if let Some((name, rest)) = server_emoji(text) {
            plain.extend([":", name, ":"]);
            text = rest;
            continue;
        }
        match c {
            '🅰' => plain.push_str(":a:"),
            '🅱' => plain.push_str(":b:"),
            '❌' => plain.push('x'),
            '*' | '_' | '`' | '~' | '|' | '"' | '«' | '»' | '“' | '”' => plain.push(' '),
            '\\' => {}
            _ if is_invisible(c) => {}
            _ => plain.push(c),
        }
        text = &text[c.len_utf8()..];
    }
    plain
}

/// The name in a leading `<:e5:1234>`, and what follows it.
fn server_emoji(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix("<:").or_else(|| text.strip_prefix("<a:"))?;
    let (emoji, rest) = inside.split_once('>')?;
    let (name, id) = emoji.split_once(':')?;
    id.bytes().all(|byte| byte.is_ascii_digit()).then_some((name, rest))
}

/// Splits off a leading `12.`, `12...`, `12. …` or `12)`. Dots alone are dropped too.
pub(super) fn split_number(text: &str) -> (Option<u32>, &str) {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let (number, rest) = text.split_at(digits);
    let rest = rest.trim_start_matches(' ');
    let rest = match rest.strip_prefix(['.', '…']) {
        Some(rest) => rest,
        None if digits > 0 && rest.starts_with(')') => &rest[1..],
        None => return (None, text),
    };
    (number.parse().ok(), rest.trim_start_matches(['.', '…', ' ']))
}

/// Splits off the marks after a move: `!?`, `(?)`, `$3`, `=`, and the `x` that means "and wins".
pub(super) fn split_marks(text: &str) -> (&str, &str) {
    let is_mark = |c: char| c.is_whitespace() || "!?()+#=.,;…*".contains(c) || Alphabet::Look.latin(c) == 'x';
    let mut body = text.trim_end_matches(is_mark);
    while let Some(before) = body.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix('$') {
        body = before.trim_end_matches(is_mark);
    }
    text.split_at(body.len())
}
