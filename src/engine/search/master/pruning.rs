//! What makes Master's search selective: the margins by which it prunes, and the plies that it takes off late moves.
//! Matches chose every number here. There is no null move, since having to move is how draughts is lost.

use std::array::from_fn;

/// Reverse futility pruning: up to this depth, a node that is under no threat, and whose static evaluation beats beta by
/// the margin, is cut off.
pub(super) const REVERSE_FUTILITY_DEPTH: i32 = 3;

#[inline(always)]
pub(super) const fn reverse_futility_margin(depth: i32) -> i32 {
    15 + 15 * depth
}

/// From this depth, a node for which the transposition table has no move is searched a ply less deep. It was of too
/// little interest to be searched before, and the next iteration will find a move there.
pub(super) const NO_HASH_MOVE_DEPTH: i32 = 4;

/// ProbCut: a shallow search that ends outside the window by a margin stands in for the deep one.
pub(super) struct ProbCut {
    pub(super) depth: i32,
    /// Positive above beta, and negative below alpha.
    pub(super) margin: i32,
}

impl ProbCut {
    /// The shallow search that is worth trying, at a node whose static evaluation is `deficit` below alpha. Giving a
    /// node up takes a wider margin and a deeper search than cutting it off, since one overlooked move would save it.
    #[inline(always)]
    pub(super) const fn of(depth: i32, deficit: i32) -> Option<ProbCut> {
        match (depth, deficit) {
            (3.., ..0) => Some(ProbCut { depth: depth * 45 / 100, margin: 6 + depth * 3 / 2 }),
            (3.., 21..) => Some(ProbCut { depth: depth * 58 / 100, margin: -(13 + 2 * depth) }),
            _ => None,
        }
    }
}

/// What is known of a move that is not the first of its node.
pub(super) struct LateMove {
    /// How many moves were tried before it.
    pub(super) tried: usize,
    /// How well it has done elsewhere. Each of its two histories is within 16,384 of 0.
    pub(super) history: i32,
    /// Whether the opponent must capture after it.
    pub(super) offers_capture: bool,
    /// How far its node's static evaluation stands below alpha.
    pub(super) deficit: i32,
}

/// Late-move reductions in hundredths of a ply, by depth and by the number of moves already tried.
pub(super) struct ReductionTable([[i16; 32]; 32]);

impl ReductionTable {
    pub(super) fn new() -> ReductionTable {
        let log = |n: usize| (n.max(1) as f64).ln();
        ReductionTable(from_fn(|depth| from_fn(|tried| (65.0 + 62.0 * log(depth) * log(tried)) as i16)))
    }

    /// The plies to take off a late move. Only a sacrifice can make up much ground, so a deficit does not count against it.
    #[inline(always)]
    pub(super) fn plies(&self, depth: i32, late: LateMove) -> i32 {
        let usual = i32::from(self.0[depth.min(31) as usize][late.tried.min(31)]);
        let doubt = if late.offers_capture { 30 } else { 2 * late.deficit.clamp(0, 80) };
        (usual + doubt - late.history * 70 / 16_384) / 100
    }
}
