//! Endgame tables: the exact result of every position with a few pieces, under the 15-move draw.

mod build;
mod cache;
mod index;
#[cfg(test)]
mod tests;

pub(crate) use cache::{Cache, Shared};
use index::Material;

use super::view::View;
use crate::rules::{Board, QUIET_LIMIT};

/// The most pieces that tables can be built for.
pub(crate) const MOST_PIECES: u32 = 5;

/// A position's result for the side to move. The number is how far the count towards the 15-move draw must still
/// run with best play: the plies up to and including the next capture or man's move, or up to the end of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Win(u8),
    Draw,
    Loss(u8),
}

impl Verdict {
    #[inline(always)]
    const fn to_byte(self) -> u8 {
        match self {
            Verdict::Draw => 0,
            Verdict::Win(plies) => 64 | plies,
            Verdict::Loss(plies) => 128 | plies,
        }
    }

    #[inline(always)]
    const fn from_byte(byte: u8) -> Verdict {
        match byte >> 6 {
            0 => Verdict::Draw,
            1 => Verdict::Win(byte & 63),
            _ => Verdict::Loss(byte & 63),
        }
    }
}

/// One byte for each position of up to `pieces` pieces.
pub(crate) struct Tables {
    pieces: u32,
    /// By `Material::code`; empty where there is no table.
    slices: Vec<Vec<u8>>,
}

impl Tables {
    fn empty(pieces: u32) -> Tables {
        Tables { pieces, slices: vec![Vec::new(); Material::CODES] }
    }

    /// The most pieces that a position in the tables has.
    #[inline(always)]
    pub(crate) fn pieces(&self) -> u32 {
        self.pieces
    }

    /// The result of a board on which `quiet_plies` already count towards the draw, if the tables hold it.
    #[inline(always)]
    pub(crate) fn probe(&self, board: &Board, quiet_plies: u32) -> Option<Verdict> {
        if board.occupied().count_ones() > self.pieces {
            return None;
        }
        if board.own == 0 {
            return Some(Verdict::Loss(0));
        }
        let view = View::of(board);
        let material = Material(view.counts());
        Some(match Verdict::from_byte(*self.slices[material.code()].get(material.index(view))?) {
            Verdict::Win(plies) | Verdict::Loss(plies) if plies > 0 && quiet_plies + u32::from(plies) > QUIET_LIMIT => {
                Verdict::Draw
            }
            verdict => verdict,
        })
    }
}
