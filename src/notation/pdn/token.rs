//! Splits a stream into PDN's tokens, holding only a small window of it.

use std::io::{self, Read};

use super::MOST_BYTES;
use crate::notation::Typed;
use crate::notation::alphabet::{Alphabet, is_dash, is_invisible};
use crate::notation::dressing::{split_marks, split_number};
use crate::notation::encoding::Text;

/// How far we look ahead, in bytes. It bounds a tag, but not a line or a comment.
const WINDOW: usize = 4 << 10;
const LONGEST_WORD: usize = 128;

#[derive(Debug, PartialEq)]
pub(super) enum Token {
    Tag(String, String),
    Number(u32),
    /// Should be a move, and may carry marks.
    Word(String),
    Nag(u8),
    Comment(String),
    Open,
    Close,
    /// `/FEN "..."/`
    Setup(String),
    /// As a Result tag should spell it.
    Result(&'static str),
    /// The start of a comment that never ends.
    Unclosed(String),
}

pub(super) struct Tokens<R> {
    source: Option<Text<R>>,
    text: String,
    at: usize,
    /// Bytes consumed since the stream began.
    pub offset: u64,
    /// Line ends between the last token and the next.
    pub breaks: usize,
    pub failure: Option<io::Error>,
}

impl<R: Read> Tokens<R> {
    pub fn new(source: R) -> Self {
        Self { source: Some(Text::new(source)), text: String::new(), at: 0, offset: 0, breaks: 0, failure: None }
    }

    /// The next `WINDOW` bytes or so, or all that is left.
    fn window(&mut self) -> &str {
        while self.text.len() - self.at < WINDOW
            && let Some(source) = &mut self.source
        {
            self.text.drain(..std::mem::take(&mut self.at));
            let read = source.read_into(&mut self.text);
            if !matches!(read, Ok(true)) {
                (self.source, self.failure) = (None, read.err());
            }
        }
        &self.text[self.at..self.text.floor_char_boundary(self.at + WINDOW)]
    }

    fn advance(&mut self, bytes: usize) {
        self.at += bytes;
        self.offset += bytes as u64;
    }

    fn skip_line(&mut self) {
        loop {
            let window = self.window();
            let end = window.find('\n');
            let length = end.unwrap_or(window.len());
            self.advance(length);
            if end.is_some() || length == 0 {
                return;
            }
        }
    }

    /// Skips white space and line comments, and shows what comes next.
    pub fn ahead(&mut self) -> &str {
        while let Some(c) = self.window().chars().next() {
            if c == '%' || (c == ';' && (self.breaks > 0 || self.offset == 0)) {
                self.skip_line();
            } else if is_blank(c) {
                self.breaks += usize::from(c == '\n');
                self.advance(c.len_utf8());
            } else {
                break;
            }
        }
        self.window()
    }

    /// Between games: skips titles and any other lines that do not begin one.
    pub fn skip_prose(&mut self) {
        while self.ahead().lines().next().is_some_and(|line| !begins_game(line)) {
            self.skip_line();
        }
    }

    pub fn next(&mut self) -> Option<Token> {
        loop {
            let ahead = self.ahead();
            let (token, length) = match ahead.chars().next()? {
                '{' => return Some(self.comment()),
                _ => scan(ahead),
            };
            self.advance(length);
            if token.is_some() {
                self.breaks = 0;
                return token;
            }
        }
    }

    /// A comment that lacks its brace ends before the next game's tags, so that it spoils one game only.
    fn comment(&mut self) -> Token {
        let mut text = String::new();
        self.advance(1);
        self.breaks = 0;
        loop {
            let window = self.window();
            if window.is_empty() || (window.starts_with("\n[") && tag(&window[1..]).is_some_and(|tag| tag.quoted)) {
                return Token::Unclosed(format!("{{{text}"));
            }
            if window.starts_with('}') {
                self.advance(1);
                return Token::Comment(text.split_whitespace().collect::<Vec<_>>().join(" "));
            }
            let first = window.ceil_char_boundary(1);
            let length = window[first..].find(['}', '\n']).map_or(window.len(), |end| first + end);
            if text.len() <= MOST_BYTES {
                text += &window[..length];
            }
            self.advance(length);
        }
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control() || is_invisible(c)
}

fn begins_game(line: &str) -> bool {
    let (number, rest) = split_number(line);
    let mut words = rest.split_whitespace();
    let is_plain = |word: &str| Typed::read(word).is_some_and(|typed| typed.is_plain());
    match scan(if rest.is_empty() { line } else { rest }).0 {
        _ if line.starts_with('{') => true,
        Some(Token::Tag(..) | Token::Setup(_)) => true,
        Some(Token::Result(_)) => number.is_some(),
        Some(Token::Word(word)) if number.is_some() => Typed::read(&word).is_some() || words.any(is_plain),
        Some(Token::Word(word)) => is_plain(&word) || words.all(|word| Typed::read(word).is_some()),
        _ => number.is_some() && words.any(is_plain),
    }
}

/// The token at the start of a text that is not empty, and its length. Mere punctuation is no token.
pub(super) fn scan(text: &str) -> (Option<Token>, usize) {
    if let Some(tag) = tag(text) {
        return (Some(Token::Tag(tag.name.into(), tag.value)), tag.length);
    }
    if let Some((fen, _)) = text.strip_prefix("/FEN").and_then(|rest| rest.lines().next()?.split_once('/')) {
        return (Some(Token::Setup(fen.into())), "/FEN/".len() + fen.len());
    }
    let run = |from: usize, belongs: fn(&u8) -> bool| from + text.bytes().skip(from).take_while(belongs).count();
    match text.as_bytes()[0] {
        b'(' => {
            let end = run(1, |byte| b"!?".contains(byte));
            let is_mark = end > 1 && text[end..].starts_with(')');
            return if is_mark { (nag(&text[1..end]).map(Token::Nag), end + 1) } else { (Some(Token::Open), 1) };
        }
        b')' => return (Some(Token::Close), 1),
        b'$' => {
            let end = run(1, u8::is_ascii_digit);
            return (text[1..end].parse().ok().map(Token::Nag), end);
        }
        b';' => return (None, 1),
        _ => {}
    }
    let word = word(&text[..text.floor_char_boundary(LONGEST_WORD)]);
    if let Some(result) = result(word) {
        return (Some(Token::Result(result)), word.len());
    }
    let (number, rest) = split_number(word);
    if rest.len() < word.len() {
        return (number.map(Token::Number), word.len() - rest.len());
    }
    let word = first_move(word);
    let token = if word.bytes().all(|byte| byte.is_ascii_digit()) {
        word.parse().ok().map(Token::Number)
    } else if split_marks(word).0.contains(char::is_alphanumeric) {
        Some(Token::Word(word.into()))
    } else {
        nag(word).map(Token::Nag)
    };
    (token, word.len())
}

/// Up to the next blank or bracket, but across a stray space beside a move's sign: `f6— e5`, `c3 : e5`.
fn word(text: &str) -> &str {
    let end =
        |from: usize| text[from..].find(|c| is_blank(c) || "{}()[$".contains(c)).map_or(text.len(), |at| from + at);
    let is_sign = |c: char| is_dash(c) || matches!(c, ':' | '>');
    let mut length = end(text.ceil_char_boundary(1));
    loop {
        let (word, rest) = text.split_at(length);
        let next = rest.trim_start_matches(|c| is_blank(c) || is_sign(c));
        let gap = &text[word.trim_end_matches(is_sign).len()..text.len() - next.len()];
        let joined = end(text.len() - next.len());
        // The word after the gap must open with a lone square, or the gap is a dash between two moves.
        let opening = text[text.len() - next.len()..joined].split(|c: char| !c.is_alphanumeric() || c == 'x').next();
        let so_far = split_number(word).1.trim_end_matches(is_sign);
        let is_square = |name: &str| (1..=2).contains(&name.chars().count());
        let continues = is_square(so_far) || gap.contains(':');
        if next.len() == rest.len() || !gap.contains(is_sign) || !continues || !opening.is_some_and(is_square) {
            return word;
        }
        length = joined;
    }
}

/// The first of two moves that have no space between them: `a3—b4h6—g5`.
fn first_move(word: &str) -> &str {
    let latin = |c| Alphabet::Look.latin(c);
    let is_sign = |c| matches!(latin(c), '-' | ':' | 'x');
    let mut before = ' ';
    for (at, c) in word.char_indices() {
        let meet = matches!(before, '1'..='8' | '!' | '?' | ',') && matches!(latin(c), 'a'..='h');
        if meet && word[..at].contains(is_sign) && split_marks(&word[at..]).0.contains(is_sign) {
            return &word[..at];
        }
        before = latin(c);
    }
    word
}

fn result(word: &str) -> Option<&'static str> {
    if !word.starts_with(['0', '1', '2', '½', '*']) {
        return None;
    }
    let sign = |c| if is_dash(c) || c == ':' { '-' } else { c };
    let word: String = word.trim_end_matches(['.', ',', ';']).chars().filter(|&c| !is_blank(c)).map(sign).collect();
    match word.as_str() {
        "1-0" | "2-0" => Some("1-0"),
        "0-1" | "0-2" => Some("0-1"),
        "1-1" | "1/2-1/2" | "½-½" | "1/2" | "½" | "0.5-0.5" | "0,5-0,5" => Some("1/2-1/2"),
        "0-0" => Some("0-0"),
        "*" => Some("*"),
        _ => None,
    }
}

/// The number that PDN gives to marks such as `?!`.
pub(super) fn nag(marks: &str) -> Option<u8> {
    let marks: String = marks.matches(['!', '?']).collect();
    (1..).zip(["!", "?", "!!", "??", "!?", "?!"]).find(|(_, known)| *known == marks).map(|(nag, _)| nag)
}

struct Tag<'a> {
    name: &'a str,
    value: String,
    quoted: bool,
    length: usize,
}

/// `[Name "value"]` on one line. People leave inner quotes unescaped, and editors curl or lose the outer ones.
fn tag(text: &str) -> Option<Tag<'_>> {
    let line = text.strip_prefix('[')?.lines().next()?;
    let named = line.trim_start();
    let (name, rest) = named.split_at(named.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    if !name.starts_with(char::is_alphabetic) {
        return None;
    }
    let rest = rest.trim_start();
    let length = |after: &str| 1 + line.len() - after.len();
    if let Some((value, after)) = rest.strip_prefix('"').and_then(quoted) {
        return Some(Tag { name, value, quoted: true, length: length(after) });
    }
    let (value, after) = rest.split_once(']').or_else(|| rest.starts_with('"').then_some((rest, "")))?;
    let value = value.trim().trim_matches(['"', '\'', '“', '”', '„', '«', '»']).into();
    Some(Tag { name, value, quoted: false, length: length(after) })
}

/// The value up to the first unescaped quote that a bracket follows, and what comes after that bracket.
fn quoted(text: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        match c {
            '\\' if rest.starts_with(['"', '\\']) => value.extend(chars.next()),
            '"' if rest.trim_start().starts_with(']') => return Some((value, &rest.trim_start()[1..])),
            _ => value.push(c),
        }
    }
    None
}
