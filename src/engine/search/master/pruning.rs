//! What makes Master's search selective: the margins by which it prunes, and the plies that it takes off late moves.
//! Matches chose every number here. There is no null move, since having to move is how draughts is lost.

use std::array::from_fn;

use crate::engine::search::order::HISTORY_BOUND;
use crate::engine::search::score::PROVEN;

/// Reverse futility pruning: up to this depth, a node that is under no threat, and whose static evaluation beats beta by
/// the margin, is cut off.
pub(super) const REVERSE_FUTILITY_DEPTH: i32 = 3;

#[inline(always)]
pub(super) const fn reverse_futility_margin(depth: i32) -> i32 {
    15 + 15 * depth
}

/// From this depth, a node that the transposition table does not hold is searched a ply less deep. It was of too little
/// interest to be searched before, and the next iteration will find it there.
pub(super) const NEW_NODE_DEPTH: i32 = 4;

/// How much a search may overlook.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Selectivity {
    /// To win games. Giving up nodes far below alpha wins more by its depth than it loses in long combinations.
    Play,
    /// To explain a position. No node is given up, so a series of sacrifices is found early.
    Analysis,
}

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
    pub(super) const fn of(depth: i32, deficit: i32, selectivity: Selectivity) -> Option<ProbCut> {
        match (depth, deficit, selectivity) {
            (3.., ..0, _) => Some(ProbCut { depth: depth * 45 / 100, margin: 6 + depth * 3 / 2 }),
            (3.., 21.., Selectivity::Play) => Some(ProbCut { depth: depth * 58 / 100, margin: -(13 + 2 * depth) }),
            _ => None,
        }
    }

    /// The node's score, if the shallow search's `score` lies beyond the margin from a null window that ends at `beta`.
    #[inline(always)]
    pub(super) fn settled_score(&self, score: i32, beta: i32) -> Option<i32> {
        let is_clear = if self.margin > 0 { score >= beta + self.margin } else { score < beta + self.margin };
        is_clear.then_some(if score.abs() > PROVEN { score } else { score - self.margin })
    }
}

/// What is known of a move that is not the first of its node.
pub(super) struct LateMove {
    /// How many moves were tried before it.
    pub(super) tried: usize,
    /// How well it has done elsewhere. It is the sum of two histories.
    pub(super) history: i32,
    /// Whether the opponent must capture after it.
    pub(super) offers_capture: bool,
    /// How far its node's static evaluation stands below alpha.
    pub(super) deficit: i32,
}

/// What is added to a late move's reduction or, for its history, taken off, in hundredths of a ply.
const FOR_A_SACRIFICE: i32 = 30;
const MOST_FOR_A_DEFICIT: i32 = 160;
const FOR_EACH_FULL_HISTORY: i32 = 70;

/// Late-move reductions in hundredths of a ply, by depth and by the number of moves already tried.
pub(super) struct ReductionTable([[i16; 32]; 32]);

impl ReductionTable {
    pub(super) fn new() -> ReductionTable {
        let log = |n: usize| (n.max(1) as f64).ln();
        ReductionTable(from_fn(|depth| from_fn(|tried| (65.0 + 62.0 * log(depth) * log(tried)) as i16)))
    }

    /// The plies to take off a late move. A quiet move loses more the further its node is behind. A sacrifice may make
    /// up any deficit, so it loses a fixed amount instead.
    #[inline(always)]
    pub(super) fn plies(&self, depth: i32, late: LateMove) -> i32 {
        let usual = i32::from(self.0[depth.min(31) as usize][late.tried.min(31)]);
        let doubt = if late.offers_capture { FOR_A_SACRIFICE } else { (2 * late.deficit).clamp(0, MOST_FOR_A_DEFICIT) };
        (usual + doubt - late.history * FOR_EACH_FULL_HISTORY / HISTORY_BOUND) / 100
    }
}
