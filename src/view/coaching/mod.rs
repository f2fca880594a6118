//! The coach's words and pictures: a game's review, a position's analysis, and hints.

mod analysis;
mod comment;
mod review;
#[cfg(test)]
mod tests;

pub(crate) use analysis::{analysis, hint};
pub(super) use comment::{Comment, LineLength};
pub(super) use review::heading;
pub(crate) use review::{accuracy, annotated, review_files, review_text, summary};

use super::{Words, say};
use crate::coach::Motif;

pub(crate) fn motif(words: Words, motif: Motif) -> String {
    say!(words, &format!("motif-{}", motif.key()))
}
