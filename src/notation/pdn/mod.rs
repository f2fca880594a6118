//! Games as PDN 3.0. One bad game in a file spares the rest.

mod moves;
mod read;
mod record;
#[cfg(test)]
mod tests;
mod token;
mod write;

pub(crate) use read::read_pdn;
pub(crate) use record::Record;

use super::{FenError, MoveError};

/// The most text that one game may have, in bytes.
const MOST_BYTES: usize = 1 << 20;
/// The most plies in a game or in one of its variations.
const MOST_PLIES: usize = 2000;
/// The most variations inside one another.
const MOST_DEPTH: usize = 64;

/// A game that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}: {cause}")]
pub(crate) struct PdnError {
    /// Its place in the file, from 1.
    pub game: usize,
    pub cause: PdnCause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PdnCause {
    /// `number` is "12." or "12...".
    #[error("move {number} {text}: {error}")]
    Move { number: String, text: String, error: MoveError },
    #[error("its FEN: {0}")]
    Fen(FenError),
    #[error("GameType \"{0}\" is not Russian draughts, which is 25")]
    GameType(String),
    #[error("cannot read \"{0}\"")]
    Syntax(String),
    #[error("it is longer than {MOST_PLIES} plies or {} MB of text", MOST_BYTES >> 20)]
    TooLong,
    #[error("its variations are nested more than {MOST_DEPTH} deep")]
    TooDeep,
    #[error("the file cannot be read: {0}")]
    Io(String),
}
