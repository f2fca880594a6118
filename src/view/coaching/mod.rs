//! The coach's words and pictures: a game's review, a position's analysis, and hints.

mod analysis;
mod comment;
mod review;
#[cfg(test)]
mod tests;

pub(crate) use analysis::{analysis, hint};
pub(crate) use review::{annotated, review, review_text};

use super::{Words, say};
use crate::coach::{Motif, steps};
use crate::rules::{Move, Position};

/// The most arrows that one board can show clearly.
const MOST_ARROWS: usize = 7;

pub(crate) fn motif(words: Words, motif: Motif) -> String {
    say!(words, &format!("motif-{}", motif.key()))
}

fn arrows(start: &Position, line: &[Move]) -> Vec<(Position, Move)> {
    steps(start, line).take(MOST_ARROWS).collect()
}
