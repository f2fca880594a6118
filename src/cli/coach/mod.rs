//! The subcommands that review games and analyse positions.

mod analyze;
#[cfg(feature = "app")]
mod review;
#[cfg(feature = "dev")]
mod workshop;

use std::time::Duration;

#[cfg(feature = "dev")]
pub(super) use workshop::Workshop;

use super::Failure;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Judge every move of a game in a PDN file
    #[cfg(feature = "app")]
    Review(review::Arguments),
    /// Print a position's best lines, each with its score and depth
    #[command(alias = "analyse")]
    Analyze(analyze::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<(), Failure> {
        match self {
            #[cfg(feature = "app")]
            Command::Review(arguments) => arguments.run(),
            Command::Analyze(arguments) => arguments.run(),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds, from 0.001 to 3600")
}
