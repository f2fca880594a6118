//! Makes Master's net: self-play writes samples, and training fits the net to them.

mod sample;
mod selfplay;
mod train;

pub(crate) use selfplay::SelfPlay;
pub(crate) use train::Training;
