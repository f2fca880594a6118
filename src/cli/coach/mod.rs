//! The subcommands that review games and analyse positions.

#[cfg(feature = "dev")]
mod workshop;

#[cfg(feature = "dev")]
pub(super) use workshop::Workshop;

use super::Failure;

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) fn run(self) -> Result<(), Failure> {
        match self {}
    }
}
