//! What the engine can teach: verdicts on a game's moves, puzzles, and an opponent of adjustable strength.

mod adaptive;
mod deciding;
mod judge;
#[cfg(any(test, feature = "dev"))]
mod likeness;
mod line;
mod material;
#[cfg(feature = "dev")]
mod mine;
mod motif;
mod puzzle;
mod review;
mod score;
mod solve;
#[cfg(test)]
pub(crate) mod tests;
#[cfg(test)]
mod variant_tests;

pub(crate) use adaptive::Step;
pub(crate) use judge::{Judgement, PLY_TIME, Verdict, judge};
pub(crate) use line::{Gist, HORIZON, routes, steps};
#[cfg(feature = "dev")]
pub(crate) use mine::Miner;
pub(crate) use motif::Motif;
pub(crate) use puzzle::Puzzle;
pub(crate) use review::Review;
pub(crate) use score::{Assessment, Outlook, chances};
#[cfg(feature = "dev")]
pub(crate) use solve::Threshold;
