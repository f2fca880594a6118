//! The steps of the Adaptive level. A lower one errs as a person does: it considers only some of its moves and looks
//! less far ahead, so it overlooks combinations, its own and the opponent's. None leaves a man to a plain capture,
//! and in giveaway none takes the last enemy piece while it has a choice.

use std::time::Duration;

use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::material::safe_moves;
use crate::engine::{Choice, Level, Limits, Root, Searcher};
use crate::rules::{Move, Variant};

/// A step of the Adaptive level, from 1, which is below Easy, to [`Step::COUNT`], which is Master.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Step(u8);

/// How many nodes steps 2 to 9 search. Matches between neighbours chose them, so that each step is as far above the last.
const fn nodes_of_steps(variant: Variant) -> [u64; Step::COUNT as usize - 2] {
    match variant {
        Variant::Russian | Variant::Brazilian | Variant::Pool => [15, 48, 105, 220, 410, 730, 2200, 16_000],
        Variant::English => [16, 44, 87, 175, 310, 580, 1700, 8400],
        Variant::International => [15, 38, 95, 210, 460, 1000, 3500, 30_000],
        Variant::Giveaway => [15, 34, 87, 230, 570, 1650, 7400, 40_000],
    }
}

/// Step 1 plays the poorest of this many moves that lose nothing at once. Matches against step 2 chose the number.
const fn moves_of_first_step(variant: Variant) -> usize {
    match variant {
        Variant::Russian | Variant::Brazilian | Variant::Pool => 2,
        Variant::English | Variant::International | Variant::Giveaway => 3,
    }
}

/// The chance that a step with so many nodes notices a move. It is nothing at 15 nodes, and certain from about 700.
fn chance_of_noticing(nodes: u64) -> f64 {
    (0.18 * (nodes as f64 / 15.0).log2()).clamp(0.0, 1.0)
}

/// No step's nodes take this long. A search with a time limit does not wait for the endgame tables to be built.
const PATIENCE: Duration = Duration::from_millis(500);

impl Step {
    pub(crate) const COUNT: u8 = 10;
    /// Where a new player starts.
    pub(crate) const FIRST_GAME: Step = Step(3);

    pub(crate) fn new(number: u8) -> Option<Step> {
        (1..=Step::COUNT).contains(&number).then_some(Step(number))
    }

    /// Every step, weakest first.
    pub(crate) fn all() -> impl Iterator<Item = Step> {
        (1..=Step::COUNT).map(Step)
    }

    pub(crate) fn number(self) -> u8 {
        self.0
    }

    /// This step's move, or `None` if there is no legal one.
    pub(crate) fn choose<'a>(self, searcher: &mut Searcher, root: impl Into<Root<'a>>, seed: u64) -> Option<Choice> {
        let root = root.into();
        let position = &root.position;
        let mut rng = SmallRng::seed_from_u64(seed);
        let mut safe = safe_moves(position);
        safe.shuffle(&mut rng);
        let mut search = |moves: &[Move], nodes, lines| {
            let limits = Limits { depth: None, nodes: Some(nodes), time: Some(PATIENCE) };
            searcher.analyse_moves(root, moves, limits, lines).pop().map(Choice::from)
        };
        match self.0 {
            1 => {
                safe.truncate(moves_of_first_step(position.variant()));
                search(&safe, 1, safe.len())
            }
            Step::COUNT => searcher.choose(root, Level::Master, seed),
            number => {
                let (sure, nodes) = (*safe.first()?, nodes_of_steps(position.variant())[usize::from(number - 2)]);
                let (mut noticed, chance) = (position.legal_moves(), chance_of_noticing(nodes));
                noticed.retain(|&mv| mv == sure || rng.random_bool(chance));
                let choice = search(&noticed, nodes, 1)?;
                if safe.contains(&choice.mv) || choice.score >= 0 {
                    return Some(choice);
                }
                // A sacrifice that only loses more slowly would look like a man dropped.
                noticed.retain(|mv| safe.contains(mv));
                search(&noticed, nodes, 1)
            }
        }
    }
}
