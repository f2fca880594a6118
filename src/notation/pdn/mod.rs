//! Games as PDN 3.0. One bad game in a file spares the rest.

mod read;
mod record;
mod write;

pub(crate) use read::read_pdn;
pub(crate) use record::Record;

use super::{FenError, MoveError};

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
    #[error("its FEN tag: {0}")]
    Fen(FenError),
    #[error("GameType \"{0}\" is not Russian draughts, which is 25")]
    GameType(String),
    #[error("cannot read \"{0}\"")]
    Syntax(String),
    #[error("it is too long")]
    TooLong,
    #[error("its variations are nested too deeply")]
    TooDeep,
    #[error("the file cannot be read: {0}")]
    Io(String),
}
