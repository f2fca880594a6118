//! A move as its effect on the board, and the lists that the generator fills.

use std::fmt;

use arrayvec::ArrayVec;

use super::Square;
use super::geometry::BITS;

/// A move: origin, destination, captured pieces and whether it crowns. Routes with the same effect are one move;
/// [`Position::route`](super::Position::route) gives one of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u64);

const TO: u32 = 6;
const CROWNS: u32 = 12;
const KING: u32 = 13;
const CAPTURED: u32 = 64 - BITS as u32;

impl Move {
    #[inline(always)]
    pub(super) const fn of_man(from: u32, to: u32, captured: u64, crowns: bool) -> Move {
        Move(from as u64 | (to as u64) << TO | (crowns as u64) << CROWNS | captured << CAPTURED)
    }

    #[inline(always)]
    pub(super) const fn of_king(from: u32, to: u32, captured: u64) -> Move {
        Move(from as u64 | (to as u64) << TO | 1 << KING | captured << CAPTURED)
    }

    /// Where the piece starts.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_bit(self.0 as u32 & 63)
    }

    /// Where the piece ends, which for a capture may be where it started.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_bit(self.0 as u32 >> TO & 63)
    }

    /// Whether it takes anything.
    #[inline(always)]
    pub const fn is_capture(self) -> bool {
        self.captured_set() != 0
    }

    /// The squares of the pieces that it takes, in [`Square`] order.
    pub fn captured(self) -> impl Iterator<Item = Square> {
        Square::each(self.captured_set())
    }

    /// Whether a man becomes a king, at the end of the move or in mid-capture.
    #[inline(always)]
    pub const fn crowns(self) -> bool {
        self.0 >> CROWNS & 1 != 0
    }

    #[inline(always)]
    pub(crate) const fn captured_set(self) -> u64 {
        self.0 >> CAPTURED
    }

    /// Whether the piece was a king before it moved.
    #[inline(always)]
    pub(crate) const fn by_king(self) -> bool {
        self.0 >> KING & 1 != 0
    }

    /// Whether it counts towards the 15-move draw: a king moves and takes nothing.
    #[inline(always)]
    pub(crate) const fn is_reversible(self) -> bool {
        self.0 >> KING == 1
    }

    /// Origin and destination as one number below 4096, for the tables of a search.
    #[inline(always)]
    pub(crate) const fn ends(self) -> usize {
        self.0 as usize & 4095
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.from(), if self.is_capture() { ':' } else { '-' }, self.to())?;
        self.captured().try_for_each(|square| write!(f, " x{square}"))
    }
}

/// Where the generator puts moves.
pub(crate) trait MoveList: std::ops::Deref<Target = [Move]> {
    fn add(&mut self, mv: Move);
}

impl MoveList for Vec<Move> {
    fn add(&mut self, mv: Move) {
        self.push(mv);
    }
}

/// A list on the stack, for the inside of a search. Quiet moves cannot fill it, since at most four of them end on
/// each empty square; captures beyond its room would go unsearched.
pub(crate) type MoveBuffer = ArrayVec<Move, 256>;

impl MoveList for MoveBuffer {
    #[inline(always)]
    fn add(&mut self, mv: Move) {
        let _ = self.try_push(mv);
    }
}
