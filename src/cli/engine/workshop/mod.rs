//! The engine's part of `shashki dev`.

mod ballots;
mod generation;

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use self::ballots::Ballots;
use self::generation::Generation;
use super::{Failure, VariantFlag, hub, progress_bar};
use crate::cli::values::fraction;
use crate::engine::{ExpertCost, LearnError, Level, Net, NetError, Searcher, SelfPlay, Training, bench};
use crate::rules::Variant;

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Workshop {
    /// Measure Expert's time and depth over whole games
    Expert {
        #[arg(long, default_value_t = 20)]
        games: u32,
        #[arg(long, default_value = "expert")]
        opponent: Level,
        #[command(flatten)]
        flag: VariantFlag,
    },
    /// Count Master's nodes in a fixed set of searches, and time them
    Bench {
        #[arg(long, default_value_t = 12)]
        depth: u32,
        #[command(flatten)]
        flag: VariantFlag,
    },
    /// Print a variant's ballots, as `assets/ballots` holds them
    Ballots(Ballots),
    /// As `shashki hub`, with another net than the embedded one
    Hub {
        net: PathBuf,
        #[command(flatten)]
        flag: VariantFlag,
    },
    /// Play Master against itself and record the positions
    Selfplay {
        /// Where the samples go; a run that was stopped goes on from what is there
        file: PathBuf,
        /// The net that plays [default: none, material alone]
        #[arg(long)]
        net: Option<PathBuf>,
        /// Stop when the file holds this many samples
        #[arg(long)]
        samples: u64,
        /// Nodes for each move
        #[arg(long, default_value_t = 2000)]
        nodes: u64,
        #[arg(long, default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        flag: VariantFlag,
    },
    /// Fit a net to self-play samples
    Train {
        /// Files of samples
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Where the net goes; a run that was stopped goes on from its last whole epoch
        #[arg(long)]
        out: PathBuf,
        /// The net to start from [default: random weights]
        #[arg(long)]
        from: Option<PathBuf>,
        #[command(flatten)]
        fit: Fit,
        #[command(flatten)]
        flag: VariantFlag,
    },
    /// Make a better net: play, train, match the new net against the best so far, and keep or drop it
    Generation(Generation),
}

/// How a net is fitted.
#[derive(clap::Args)]
pub(in crate::cli) struct Fit {
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The first learning rate, which falls to 0 in a straight line
    #[arg(long, default_value_t = 0.002, value_parser = fraction)]
    rate: f32,
    /// How far targets look ahead: 0 is the search's score, 1 the game's result
    #[arg(long, default_value_t = 0.7, value_parser = fraction)]
    lambda: f32,
    /// A larger error, as a share of the points, teaches no more than this one
    #[arg(long, default_value_t = 0.1, value_parser = fraction)]
    error_cap: f32,
    /// Show the net only the pieces, and not the threats, safe steps and other facts; it then searches faster
    #[arg(long)]
    pieces_only: bool,
}

impl Fit {
    fn training(&self, variant: Variant, files: Vec<PathBuf>, start: Option<Vec<u8>>) -> Training {
        let Fit { epochs, rate, lambda, error_cap, pieces_only } = *self;
        Training { variant, files, start, epochs, rate, lambda, error_cap, pieces_only }
    }
}

impl Workshop {
    pub(in crate::cli) fn run(self) -> Result<(), Failure> {
        let mut out = io::stdout();
        match self {
            Workshop::Expert { games, opponent, flag } => {
                write!(out, "{}", ExpertCost::measure(flag.variant, games, opponent))?;
            }
            Workshop::Ballots(ballots) => ballots.run()?,
            Workshop::Bench { depth, flag } => {
                let (nodes, time) = bench(flag.variant, depth);
                writeln!(out, "{nodes} nodes, {:.0} nodes a second", nodes as f64 / time.as_secs_f64())?;
            }
            Workshop::Hub { net, flag } => {
                hub::serve(
                    Searcher::with_net(Net::from_bytes(flag.variant, &read_net(flag.variant, &net)?)?),
                    flag.variant,
                )?;
            }
            Workshop::Selfplay { file, net, samples, nodes, seed, flag } => {
                let weights =
                    net.map_or_else(|| Ok(Net::blank_file(flag.variant)), |path| read_net(flag.variant, &path))?;
                self_play(&SelfPlay { net: Net::from_bytes(flag.variant, &weights)?, samples, nodes, seed }, &file)?;
            }
            Workshop::Train { files, out, from, fit, flag } => {
                let start = from.map(|path| read_net(flag.variant, &path)).transpose()?;
                train(&fit.training(flag.variant, files, start), &out)?;
            }
            Workshop::Generation(generation) => generation.run()?,
        }
        Ok(())
    }
}

/// The bytes of a weights file that holds a net of this variant's board.
fn read_net(variant: Variant, path: &Path) -> Result<Vec<u8>, Failure> {
    let refuse = |cause: &dyn Display| Failure::Setup(format!("{}: {cause}", path.display()));
    let bytes = fs::read(path).map_err(|error| refuse(&error))?;
    Net::from_bytes(variant, &bytes).map_err(|error| refuse(&error))?;
    Ok(bytes)
}

fn self_play(play: &SelfPlay, file: &Path) -> Result<(), LearnError> {
    let bar = progress_bar(play.samples);
    play.run(file, |samples| bar.set_position(samples))
}

fn train(training: &Training, out: &Path) -> Result<(), LearnError> {
    // Training is worth finishing even if nobody reads its reports.
    training.run(out, |epoch| {
        let _ = writeln!(
            io::stdout(),
            "epoch {}: error {:.6}, held out {:.6}",
            epoch.number,
            epoch.error,
            epoch.held_out_error
        );
    })
}

impl From<LearnError> for Failure {
    fn from(error: LearnError) -> Failure {
        Failure::Setup(error.to_string())
    }
}

impl From<NetError> for Failure {
    fn from(error: NetError) -> Failure {
        Failure::Setup(error.to_string())
    }
}
