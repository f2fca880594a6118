//! `shashki dev generation`: one round of making a better net. Everything that it knows is in its folder, so a run that
//! was stopped goes on where it was, and a finished one is followed by the next generation.
//!
//! Generation N leaves its samples in `N.samples` and its net in `N.net`, and ends by adding a line to `log.txt`. The best
//! net so far is that of the last line that says "kept".

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use super::{Failure, Fit, VariantFlag, read_net, self_play, train};
use crate::cli::engine::arena::Match;
use crate::cli::values::even;
use crate::engine::{Net, SelfPlay};

#[derive(clap::Args)]
pub(in crate::cli) struct Generation {
    /// Holds the samples, the nets and the log of one variant
    folder: PathBuf,
    /// Begin from material alone, and not from the embedded net
    #[arg(long)]
    from_nothing: bool,
    /// How many samples to play
    #[arg(long, default_value_t = 1_000_000)]
    samples: u64,
    /// Nodes for each move of self-play
    #[arg(long, default_value_t = 1000)]
    nodes: u64,
    /// Train on the samples of this many generations, this one included
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    window: u32,
    #[command(flatten)]
    fit: Fit,
    /// The most games of the match, which ends as soon as it is sure
    #[arg(long, default_value_t = 2000, value_parser = even)]
    games: u32,
    /// Nodes for each move of the match
    #[arg(long, default_value_t = 4000)]
    match_nodes: u64,
    #[command(flatten)]
    flag: VariantFlag,
}

const KEPT: &str = "kept";

impl Generation {
    pub(super) fn run(&self) -> Result<(), Failure> {
        let (variant, Fit { epochs, rate, lambda, error_cap, pieces_only }) = (self.flag.variant, &self.fit);
        let log = self.read_log()?;
        let number = log.lines().count();
        let file = |generation: usize, kind: &str| self.folder.join(format!("{generation}.{kind}"));
        let best = match log.lines().enumerate().filter(|(_, line)| line.ends_with(KEPT)).last() {
            Some((generation, _)) => read_net(variant, &file(generation, "net"))?,
            None if self.from_nothing => Net::blank_file(variant),
            None => Net::embedded_file(variant).to_vec(),
        };
        let (champion, seed) = (Net::from_bytes(variant, &best)?, number as u64);

        if !file(number, "net").exists() {
            let play = SelfPlay { net: champion.clone(), samples: self.samples, nodes: self.nodes, seed };
            self_play(&play, &file(number, "samples"))?;
            let window = (number + 1).saturating_sub(self.window as usize)..=number;
            let files = window.map(|generation| file(generation, "samples")).collect();
            train(&self.fit.training(variant, files, Some(best)), &file(number, "net"))?;
        }
        let challenger = Net::from_bytes(variant, &read_net(variant, &file(number, "net"))?)?;
        let trial = Match::trial([challenger, champion], self.games, self.match_nodes, seed)?;

        let line = format!(
            "{variant} {number}: {} samples at {} nodes, window {}, {epochs} epochs, rate {rate}, lambda {lambda}, error cap {error_cap}{}; at {} nodes, {}: {}\n",
            self.samples,
            self.nodes,
            self.window,
            if *pieces_only { ", pieces only" } else { "" },
            self.match_nodes,
            trial.results,
            if trial.first_is_better { KEPT } else { "dropped" }
        );
        OpenOptions::new().create(true).append(true).open(self.folder.join("log.txt"))?.write_all(line.as_bytes())?;
        Ok(io::stdout().write_all(line.as_bytes())?)
    }

    /// A line for each finished generation. The folder is made if it is new.
    fn read_log(&self) -> Result<String, Failure> {
        let refuse = |cause: &dyn std::fmt::Display| Failure::Setup(format!("{}: {cause}", self.folder.display()));
        let log = match fs::create_dir_all(&self.folder).and_then(|()| fs::read_to_string(self.folder.join("log.txt")))
        {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            other => other.map_err(|error| refuse(&error))?,
        };
        match log.split_whitespace().next().filter(|&name| name != self.flag.variant.to_string()) {
            Some(other) => Err(refuse(&format_args!("its nets are for {other}, not for {}", self.flag.variant))),
            None => Ok(log),
        }
    }
}
