//! Plays one game's tokens into a record.
//!
//! The main line must be legal. A variation that is not legal costs only itself: it is kept as a comment.

use super::record::{Note, Notes};
use super::token::{Token, nag};
use super::write::move_number;
use super::{MOST_PLIES, PdnCause, Record};
use crate::notation::dressing::split_marks;
use crate::notation::{MoveError, excerpt};
use crate::rules::{DrawRule, Game, Position};

pub(super) fn replay(tags: Vec<(String, String)>, body: &[Token]) -> Result<Record, PdnCause> {
    let mut record = Record::new(tags, Game::new(Position::start()));
    let given = |name| record.tag(name).map(str::trim).filter(|value| !["", "?"].contains(value));
    if let Some(kind) = given("GameType").filter(|kind| kind.split(',').next().map(str::trim) != Some("25")) {
        return Err(PdnCause::GameType(excerpt(kind)));
    }
    let start = given("FEN").unwrap_or("start").parse().map_err(PdnCause::Fen)?;
    let Line { game, notes, first_number } = Line::play(start, body, Role::Main)?;
    (record.game, record.notes, record.first_number) = (game, notes, first_number);
    Ok(record)
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Main,
    Variation,
}

struct Line {
    game: Game,
    notes: Notes,
    first_number: u32,
}

impl Line {
    fn new(start: Position) -> Self {
        Self { game: Game::with_rule(start, DrawRule::None), notes: Notes::new(), first_number: 1 }
    }

    fn play(start: Position, tokens: &[Token], role: Role) -> Result<Self, PdnCause> {
        let mut line = Self::new(start);
        let (mut superseded, mut rest) = (&tokens[..0], tokens);
        while let [token, after @ ..] = rest {
            rest = after;
            match token {
                Token::Number(number) if line.game.moves().is_empty() => line.first_number = (*number).max(1),
                Token::Word(word) => line.play_word(word)?,
                Token::Nag(nag) => line.note(Note::Nag(*nag)),
                Token::Comment(text) => line.note(Note::Comment(text.clone())),
                Token::Open => {
                    let unclosed = || PdnCause::Syntax(excerpt(&format!("({}", transcript(rest))));
                    let close = closing(rest).ok_or_else(unclosed)?;
                    line.note(line.variation(&rest[..close]));
                    rest = &rest[close + 1..];
                }
                Token::Setup(fen) if role == Role::Variation => return Err(PdnCause::Syntax(excerpt(fen))),
                // A game is one start and its moves, so it starts again here, and what came before becomes a comment.
                Token::Setup(fen) => {
                    line = Self::new(fen.parse().map_err(PdnCause::Fen)?);
                    superseded = &tokens[..tokens.len() - rest.len() - 1];
                }
                _ => {}
            }
        }
        if !superseded.is_empty() {
            line.notes.entry(0).or_default().insert(0, Note::Comment(transcript(superseded)));
        }
        Ok(line)
    }

    fn play_word(&mut self, word: &str) -> Result<(), PdnCause> {
        let ply = self.game.moves().len();
        if ply == MOST_PLIES {
            return Err(PdnCause::TooLong);
        }
        let over = |_| MoveError::Illegal { from: None, options: Vec::new() };
        let played = self.game.position().read_move(word).and_then(|mv| self.game.play(mv).map_err(over));
        played.map_err(|error| PdnCause::Move {
            number: move_number(self.first_number, self.game.start().turn(), ply),
            text: excerpt(word),
            error,
        })?;
        if let Some(nag) = nag(split_marks(word).1) {
            self.note(Note::Nag(nag));
        }
        Ok(())
    }

    fn note(&mut self, note: Note) {
        self.notes.entry(self.game.moves().len()).or_default().push(note);
    }

    /// An alternative to the move just played.
    fn variation(&self, tokens: &[Token]) -> Note {
        let before = self.game.positions().iter().nth_back(1);
        match before.map(|&before| Self::play(before, tokens, Role::Variation)) {
            Some(Ok(line)) if !line.game.moves().is_empty() => Note::Variation(line.game, line.notes),
            _ => Note::Comment(transcript(tokens)),
        }
    }
}

/// The place of the bracket that closes a variation which is already open.
fn closing(tokens: &[Token]) -> Option<usize> {
    let mut depth = 1;
    tokens.iter().position(|token| {
        depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
        depth == 0
    })
}

fn transcript(tokens: &[Token]) -> String {
    let words = tokens.iter().filter_map(|token| match token {
        Token::Number(number) => Some(format!("{number}.")),
        Token::Word(text) | Token::Comment(text) | Token::Setup(text) => Some(text.clone()),
        Token::Nag(nag) => Some(format!("${nag}")),
        Token::Open => Some("(".into()),
        Token::Close => Some(")".into()),
        _ => None,
    });
    words.collect::<Vec<_>>().join(" ")
}
