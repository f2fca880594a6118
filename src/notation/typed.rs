//! A move as somebody typed it: parsed without a position, then resolved against one.

use super::MoveError;
use super::resolve::{candidates, diagnose, listed};
use super::spot::Spot;
use crate::rules::{Move, Position};

/// A text that is shaped like a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Typed {
    spots: Vec<Spot>,
    question: bool,
}

impl Typed {
    /// `None` for a text that is not shaped like a move.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        let names = text.trim_end_matches(['?', '!']).split(['-', ':', 'x', 'X']);
        let spots: Vec<Spot> = names.map(|name| Spot::algebraic(name.trim())).collect::<Option<_>>()?;
        (spots.len() >= 2).then(|| Self { spots, question: text.ends_with('?') })
    }

    /// Whether the text is wholly two or more algebraic squares, and so cannot be chat.
    pub(crate) fn is_plain(&self) -> bool {
        self.spots.iter().all(|spot| spot.rank.is_some())
    }

    /// Whether the text ends in a question mark.
    pub(crate) fn is_question(&self) -> bool {
        self.question
    }

    /// The one legal move that the text means.
    pub(crate) fn resolve(&self, position: &Position) -> Result<Move, MoveError> {
        match candidates(&self.spots, position)[..] {
            [] => Err(diagnose(&self.spots, position)),
            [only] => Ok(only),
            ref several => Err(MoveError::Ambiguous(listed(position, several))),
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
