//! The subcommands that run the engine.

use std::io::{self, Write};

use super::Failure;
use crate::engine::{self, Level};
use crate::rules::{Game, Position};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Print a level's move in a position
    Best {
        /// The position, or `start`
        fen: String,
        /// easy, hard or expert
        #[arg(long)]
        level: Level,
        /// Decides between equally good moves [default: at random]
        #[arg(long)]
        seed: Option<u64>,
    },
    /// Count the move sequences of a given length
    Perft {
        /// Plies
        #[arg(value_parser = clap::value_parser!(u32).range(..=64))]
        depth: u32,
        /// The position
        #[arg(default_value = "start")]
        fen: String,
    },
}

impl Command {
    pub(super) fn run(self) -> Result<(), Failure> {
        match self {
            Command::Best { fen, level, seed } => {
                let position = read_position(&fen)?;
                if let Some(outcome) = Game::new(position).outcome() {
                    return Err(Failure::Refused(format!("the game is over: {outcome}")));
                }
                let mv = level.choose(&position, seed.unwrap_or_else(rand::random));
                writeln!(io::stdout(), "{}", position.route(mv.expect("a game that goes on has a move")))?;
            }
            Command::Perft { depth, fen } => writeln!(io::stdout(), "{}", engine::perft(&read_position(&fen)?, depth))?,
        }
        Ok(())
    }
}

fn read_position(fen: &str) -> Result<Position, Failure> {
    fen.parse().map_err(|error| Failure::Refused(format!("{error}")))
}

#[cfg(feature = "dev")]
#[derive(clap::Subcommand)]
pub(super) enum Workshop {
    /// Measure Expert's time and depth over whole games
    Expert {
        #[arg(long, default_value_t = 20)]
        games: u32,
        #[arg(long, default_value = "expert")]
        opponent: Level,
    },
}

#[cfg(feature = "dev")]
impl Workshop {
    pub(super) fn run(self) -> Result<(), Failure> {
        match self {
            Workshop::Expert { games, opponent } => write!(io::stdout(), "{}", engine::Cost::measure(games, opponent))?,
        }
        Ok(())
    }
}
