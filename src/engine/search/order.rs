//! Move ordering that both searches share.

use arrayvec::ArrayVec;

use crate::rules::Move;
use crate::rules::bits::Bitboard;

/// The merit of the move that the transposition table recommends, which is above every other.
pub(super) const HASH_MOVE_MERIT: i32 = 1 << 20;
/// Stands for a move's place in its list where there is no such move.
pub(super) const NO_MOVE: usize = usize::MAX;

/// Hands out the places of a list of moves, greatest merit first. It sorts only as far as it is asked, since most
/// nodes are cut off after a move or two. An entry holds a move's merit above a byte for its place.
pub(super) struct MoveOrder(ArrayVec<i32, 256>);

impl MoveOrder {
    #[inline(always)]
    pub(super) fn new() -> MoveOrder {
        MoveOrder(ArrayVec::new())
    }

    #[inline(always)]
    pub(super) fn add(&mut self, place: usize, merit: i32) {
        self.0.push(merit << 8 | place as i32);
    }

    /// The place of the best move after the first `tried`, which must all have been picked.
    #[inline(always)]
    pub(super) fn pick(&mut self, tried: usize) -> usize {
        let rest = &mut self.0[tried..];
        let mut best = rest[0];
        for other in &mut rest[1..] {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        rest[0] = best;
        best as usize & 255
    }

    /// The places of the first `count` moves that were picked.
    #[inline(always)]
    pub(super) fn picked(&self, count: usize) -> impl Iterator<Item = usize> {
        self.0[..count].iter().map(|&entry| entry as usize & 255)
    }
}

/// What a capture takes, counting a king as three men.
#[inline(always)]
pub(super) fn capture_merit(mv: Move, kings: Bitboard) -> i32 {
    (mv.captured_set().count() + 2 * (mv.captured_set() & kings).count()) as i32
}

/// How well quiet moves have done, by `Move::ends`.
pub(super) type History = [i16; 4096];

/// No history score gets further than this from 0.
pub(super) const HISTORY_BOUND: i32 = 1 << 14;

/// Moves a history score by `bonus`, less the nearer it is to its bound.
#[inline(always)]
pub(super) fn reward(merit: &mut i16, bonus: i32) {
    *merit += (bonus - ((i32::from(*merit) * bonus.abs()) >> HISTORY_BOUND.ilog2())) as i16;
}
