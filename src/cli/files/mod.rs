//! The subcommands that read positions and game files, and draw them.

mod pdn;
mod position;

use super::Failure;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Play moves from a position; print its FEN, the result and the legal moves
    Position(position::Arguments),
    /// Read a PDN file; print each game's number, plies and final FEN
    Pdn(pdn::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Position(arguments) => arguments.run(),
            Self::Pdn(arguments) => arguments.run(),
        }
    }
}

#[cfg(feature = "dev")]
#[derive(clap::Subcommand)]
pub(super) enum Workshop {}

#[cfg(feature = "dev")]
impl Workshop {
    pub(super) fn run(self) -> Result<(), Failure> {
        match self {}
    }
}
