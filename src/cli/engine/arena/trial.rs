//! The match that decides whether a new net replaces the old one.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::{Failure, Match, MatchPlayer, MatchResults, Openings, Sprt, VariantFlag};
use crate::cli::engine::skill::Skill;
use crate::engine::{Endgames, Level, Net, Searcher};

/// The match goes on until it is sure whether the new net is no better, or this many Elo better.
const GAIN: f64 = 15.0;

pub(in crate::cli::engine) struct Trial {
    pub(in crate::cli::engine) results: MatchResults,
    pub(in crate::cli::engine) first_is_better: bool,
}

impl Match {
    /// Master with one net against Master with another, by nodes, so that a busy machine gives the same result.
    pub(in crate::cli::engine) fn trial(
        nets: [Arc<Net>; 2],
        games: u32,
        nodes: u64,
        seed: u64,
    ) -> Result<Trial, Failure> {
        let (variant, sprt) = (nets[0].variant(), Sprt([0.0, GAIN]));
        let terms = Match {
            first: String::new(),
            second: String::new(),
            games,
            move_time: None,
            nodes: Some(nodes),
            stop_early: false,
            openings: None,
            seed,
            sprt: Some(sprt),
            adjudicate: Endgames::wait(variant).map(|tables| tables.pieces()),
            pdn: None,
            flag: VariantFlag { variant },
        };
        let mut players =
            nets.map(|net| MatchPlayer::ours(Skill::Level(Level::Master), Searcher::with_net(net), variant));
        let (mut results, openings) = (MatchResults::default(), Openings::new(variant, None, seed)?);
        terms.play_pairs(openings, &mut players, &mut results, &mut SmallRng::seed_from_u64(seed))?;
        Ok(Trial { first_is_better: sprt.decision(&results) == Some(GAIN), results })
    }
}
