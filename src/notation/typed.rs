//! A move as somebody typed it: parsed without a position, then resolved against one.

use super::MoveError;
use super::alphabet::Alphabet;
use super::dressing::{split_marks, split_number, without_markup};
use super::resolve::{candidates, diagnose, listed};
use super::spot::{Spot, file_of, numbered, rank_of};
use crate::rules::{Move, Position};

/// In bytes: room for the longest capture with an emoji for every square.
const LONGEST: usize = 600;

/// A text that is shaped like a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Typed {
    /// One, or two where Cyrillic letters can be read both by look and by key.
    readings: Vec<Reading>,
    plain: bool,
    question: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Reading {
    /// At least two.
    spots: Vec<Spot>,
    /// Set for forms that would too often be chat if they could mean a step: 10:15 is a time of day.
    capture_only: bool,
}

impl Typed {
    /// `None` for a text that is not shaped like a move.
    pub(crate) fn read(text: &str) -> Option<Self> {
        if text.len() > LONGEST {
            return None;
        }
        let text = without_markup(text);
        let (body, marks) = split_marks(split_number(text.trim()).1);
        let look = Reading::parse(body, Alphabet::Look);
        let keys = if body.is_ascii() { None } else { Reading::parse(body, Alphabet::Keys) };
        let plain = look.as_ref().is_some_and(|look| look.spots.iter().all(|spot| spot.rank.is_some()))
            && body.contains(|c: char| c.is_ascii_digit())
            && !body.starts_with(|c: char| c.is_ascii_digit());
        let mut readings: Vec<Reading> = look.into_iter().chain(keys).collect();
        readings.dedup();
        (!readings.is_empty()).then(|| Self { readings, plain, question: marks.contains('?') })
    }

    /// Whether the move is wholly two or more algebraic squares, and so cannot be chat.
    pub(crate) fn is_plain(&self) -> bool {
        self.plain
    }

    /// Whether the marks that end the text hold a question mark.
    pub(crate) fn is_question(&self) -> bool {
        self.question
    }

    /// The one legal move that the text means.
    pub(crate) fn resolve(&self, position: &Position) -> Result<Move, MoveError> {
        let mut moves = Vec::new();
        for reading in &self.readings {
            for mv in candidates(&reading.spots, position) {
                if (mv.is_capture() || !reading.capture_only) && !moves.contains(&mv) {
                    moves.push(mv);
                }
            }
        }
        match moves[..] {
            [] => Err(self.refusal(position)),
            [only] => Ok(only),
            _ => Err(MoveError::Ambiguous(listed(position, &moves))),
        }
    }

    /// The reason for the reading that comes nearest to a move.
    fn refusal(&self, position: &Position) -> MoveError {
        let distance = |error: &MoveError| match error {
            MoveError::Unfinished(_) => 0,
            MoveError::EmptySquare(_) | MoveError::OpponentsPiece(_) => 2,
            MoveError::LightSquare(_) => 3,
            _ => 1,
        };
        let reasons = self.readings.iter().map(|reading| diagnose(&reading.spots, position));
        reasons.min_by_key(distance).unwrap_or(MoveError::Unreadable)
    }
}

impl Reading {
    fn parse(body: &str, alphabet: Alphabet) -> Option<Self> {
        let latin: String = body.chars().map(|c| alphabet.latin(c)).collect();
        if body.starts_with(|c: char| c.is_ascii_digit()) {
            return Self::numeric(&latin);
        }
        // With neither a digit nor a sign it is a word, such as "gel" or "ВАЗ".
        if !body.contains(|c: char| c.is_ascii_digit()) && !latin.contains(['-', ':']) {
            return None;
        }
        Self::algebraic(&latin)
    }

    /// `22-18`, `22x15x6`.
    fn numeric(text: &str) -> Option<Self> {
        let squares = text.split(['-', ':', 'x']).map(|number| numbered(number.trim()).map(Spot::from));
        let spots: Vec<Spot> = squares.collect::<Option<_>>()?;
        (spots.len() >= 2).then(|| Self { spots, capture_only: !text.contains('-') })
    }

    /// `c3-d4`, `c3 e5 c7`, `cd4`, `e:g5`, `a:c:e`.
    fn algebraic(text: &str) -> Option<Self> {
        let mut spots: Vec<Spot> = Vec::new();
        let mut rest = text;
        loop {
            let file = file_of(rest.chars().next()?)?;
            let rank = rest[1..].chars().next().and_then(rank_of);
            rest = &rest[1 + usize::from(rank.is_some())..];
            spots.push(Spot { file, rank });
            if rest.is_empty() {
                let capture_only = rank.is_none();
                let files_only = text.contains(':') && spots.iter().all(|spot| spot.rank.is_none());
                return (spots.len() >= 2 && (!capture_only || files_only)).then_some(Self { spots, capture_only });
            }
            let next = rest.trim_start_matches(|c: char| c.is_whitespace() || "-:x>".contains(c));
            let separator = &rest[..rest.len() - next.len()];
            // A bare file is followed by a sign, or is the first letter of `cd4`.
            if rank.is_none() && separator.trim().is_empty() && !(separator.is_empty() && spots.len() == 1) {
                return None;
            }
            rest = next;
        }
    }
}

impl Position {
    /// Reads a move as a player would type it.
    ///
    /// ```
    /// let position: shashki::Position = "W:Wc3:Bd4,d6".parse()?;
    /// let capture = position.read_move("c3xc7")?;
    /// assert_eq!(position.route(capture).to_string(), "c3:e5:c7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        Typed::read(text).ok_or(MoveError::Unreadable)?.resolve(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(fen: &str, text: &str) -> Result<String, MoveError> {
        let position: Position = fen.parse().unwrap();
        position.read_move(text).map(|mv| position.route(mv).to_string())
    }

    #[test]
    fn a_step_is_read_however_it_is_written() {
        let spellings = "c3-d4|C3-D4|c3d4|c3 d4| c3 - d4 |c3—d4|c3– d4|c3 -> d4|c3→d4|cd4|c-d4|с3-d4|сЗ—d4|22-18|\
            1.c3-d4|17... c3-d4|6…cd4|1. … cd4|1) cd4|cd4?|c3-d4!!|c3-d4 (?)|c3-d4 $3|c3-d4X|cd4!x|cd4 ×|c3-d4=|c3-d4.|\
            `c3-d4`|**c3**-d4|c3\\-d4|\u{200b}c3\u{a0}d4";
        for text in spellings.split('|').chain(["||c3-d4||"]) {
            assert_eq!(played("start", text).as_deref(), Ok("c3-d4"), "{text}");
        }
    }

    #[test]
    fn a_capture_is_read_however_it_is_written() {
        let spellings = "c3:e5:c7|c3xc7|C3XE5XC7|c3хe5хc7|c3×e5×c7|c3-e5-c7|c3*e5*c7|c3e5c7|c:c7|cc7|c:e:c|22x15x6|22:6|\
            c3<:e5:123456789012345678>c7|c3<a:E5:1>c7|с3чу5чс7|с3Жу5Жс7";
        for text in spellings.split('|') {
            assert_eq!(played("W:Wc3,a1:Bd4,d6,h8", text).as_deref(), Ok("c3:e5:c7"), "{text}");
        }
    }

    #[test]
    fn cyrillic_is_read_by_look_and_by_key_but_never_guessed() {
        for (text, route) in [("аЗ-Ь4", "a3-b4"), ("у3-в4", "e3-d4"), ("п3-а4", "g3-f4"), ("фи4", "a3-b4")] {
            assert_eq!(played("start", text).as_deref(), Ok(route), "{text}");
        }
        assert_eq!(played("W:Wc1:Bh8", "cl-b2").as_deref(), Ok("c1-b2"));
        let error = played("start", "с3-в4").unwrap_err();
        assert_eq!(error.to_string(), "that fits more than one move: play c3-b4 or c3-d4");
    }

    #[test]
    fn shorthand_that_fits_two_moves_offers_both() {
        let error = played("W:Wc3,c7:Bd4,d6", "c:e5").unwrap_err();
        assert!(matches!(error, MoveError::Ambiguous(routes) if routes.len() == 2));
    }

    #[test]
    fn chat_is_neither_plain_nor_a_move() {
        let chat = "be4|gg|2-0|1-1|see you at 10:30|10:15|c3|b2b|ok|a b4|bad|a-b|e:d|el-al|ВАЗ|раз|:)|<:e5:1>|> c3-d4|\
            c3-d4 is good|1.|?||x|2024-12-25";
        for text in chat.split('|') {
            assert!(!Typed::read(text).is_some_and(|typed| typed.is_plain()), "{text}");
            for fen in ["start", "B:W21-32:B1-12", "W:Wb2:Bh8"] {
                assert!(played(fen, text).is_err(), "{text}");
            }
        }
    }

    #[test]
    fn whole_squares_are_plain_and_a_question_mark_asks() {
        for (text, plain, question) in
            [("e2-e4", true, false), ("с3 d4?", true, true), ("cd4?", false, true), ("22-18", false, false)]
        {
            let typed = Typed::read(text).unwrap();
            assert_eq!((typed.is_plain(), typed.is_question()), (plain, question), "{text}");
        }
    }
}
