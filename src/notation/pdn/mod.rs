//! Games as PDN 3.0, and as books and forums print them. One bad game in a file spares the rest.
//!
//! Reading goes in steps: `tokens` cuts the text into words, `split` finds where each game begins and ends while
//! `sentence` follows its prose, `choose` decides on its variant, and `replay` plays its moves, asking `prose` which of
//! them a sentence only mentions. `games` drives these steps over a stream.

mod choose;
mod clues;
mod draft;
mod games;
mod prose;
mod record;
mod replay;
mod scan;
mod sentence;
mod split;
mod stored;
#[cfg(test)]
mod tests;
mod tokens;
mod write;

use std::fmt;

pub(crate) use games::read_pdn;
pub(crate) use record::{Annotation, Note, Record, StatedResult, Variation};

use super::{FenError, MoveError};
use crate::rules::Variant;

/// The most text that one game may have, in bytes.
const MOST_BYTES: usize = 1 << 20;
/// The most plies in a game or in one of its variations.
pub(crate) const MOST_PLIES: usize = 2000;
/// The most variations inside one another.
pub(crate) const MOST_DEPTH: usize = 64;

/// A game that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PdnError {
    /// Its place in the file, from 1.
    pub game: usize,
    pub cause: PdnCause,
    /// What it was read as.
    pub variant: Variant,
    /// Another variant, under whose rules all its moves are legal.
    pub replays_as: Option<Variant>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PdnCause {
    /// `number` is "12." or "12...".
    Move {
        number: String,
        text: String,
        error: MoveError,
    },
    Fen(FenError),
    /// The GameType tag names a game that we do not play.
    GameType(String),
    Syntax(String),
    TooLong,
    TooDeep,
    Io(String),
}

impl fmt::Display for PdnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}", self.game)?;
        if self.variant != Variant::Russian {
            write!(f, ", read as {}", self.variant)?;
        }
        match &self.cause {
            PdnCause::Move { number, text, error } => {
                write!(f, ": move {number} {text}: {}", error.explain(self.variant))
            }
            PdnCause::Fen(error) => write!(f, ": its FEN: {}", error.explain(self.variant)),
            PdnCause::GameType(text) => write!(f, ": GameType \"{text}\" is none of 20, 21, 23, 25 and 26"),
            PdnCause::Syntax(text) => write!(f, ": cannot read \"{text}\""),
            PdnCause::TooLong => write!(f, ": it is longer than {MOST_PLIES} plies or {} MB of text", MOST_BYTES >> 20),
            PdnCause::TooDeep => write!(f, ": its variations are nested more than {MOST_DEPTH} deep"),
            PdnCause::Io(error) => write!(f, ": the file cannot be read: {error}"),
        }?;
        self.replays_as.map_or(Ok(()), |other| write!(f, " (it would replay as {other})"))
    }
}

impl std::error::Error for PdnError {}
