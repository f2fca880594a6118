//! What the engine can teach: verdicts on a game's moves, puzzles, and an opponent of adjustable strength.

mod adaptive;
mod judge;
mod line;
mod material;
#[cfg(feature = "dev")]
mod mine;
mod motif;
mod puzzle;
mod review;
mod solve;

pub(crate) use adaptive::Step;
pub(crate) use judge::{Judgement, PLY_TIME, Verdict, chances, judge};
pub(crate) use line::{Gist, steps};
#[cfg(feature = "dev")]
pub(crate) use mine::Miner;
pub(crate) use motif::Motif;
pub(crate) use puzzle::Puzzle;
pub(crate) use review::Review;
#[cfg(feature = "dev")]
pub(crate) use solve::Bar;
