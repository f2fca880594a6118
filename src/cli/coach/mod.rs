use super::Failure;

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) fn run(self) -> Result<(), Failure> {
        match self {}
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
