//! How quiet moves have done elsewhere in the tree, which is how Master orders and reduces them.

use super::memory::MAX_PLY;
use crate::engine::search::Node;
use crate::engine::search::order::{History, reward};
use crate::rules::bits::Rules;
use crate::rules::{Move, Variant};

/// What the killer move gains in the order of moves.
const KILLER_MERIT: i32 = 10_000;

pub(super) struct Histories {
    by_side: [History; 2],
    /// For each square that the opponent's last move may have ended on.
    by_arrival: Vec<History>,
    /// For each ply, `Move::ends` of the killer move: the last to cause a cutoff there.
    killers: [usize; MAX_PLY],
    /// Where the move that led to each ply of the current line ended.
    arrivals: [u8; MAX_PLY + 1],
}

impl Histories {
    pub(super) fn new(variant: Variant) -> Histories {
        let by_arrival = vec![[0; _]; variant.geometry().bits() as usize];
        Histories { by_side: [[0; _]; 2], by_arrival, killers: [0; _], arrivals: [0; _] }
    }

    /// Notes the move that the current line makes at `ply`.
    #[inline(always)]
    pub(super) fn follow(&mut self, ply: usize, mv: Move) {
        self.arrivals[ply + 1] = mv.destination_bit() as u8;
    }

    /// How well the move has done for this side, and after the opponent's last move.
    #[inline(always)]
    pub(super) fn score(&self, node: &Node<impl Rules>, mv: Move) -> i32 {
        let by_arrival = &self.by_arrival[usize::from(self.arrivals[node.ply])];
        i32::from(self.by_side[node.board.turn.index()][mv.ends()]) + i32::from(by_arrival[mv.ends()])
    }

    /// The move's merit in the order of moves.
    #[inline(always)]
    pub(super) fn merit(&self, node: &Node<impl Rules>, mv: Move) -> i32 {
        self.score(node, mv) + if self.killers[node.ply] == mv.ends() { KILLER_MERIT } else { 0 }
    }

    /// Rewards the move that caused a cutoff in a search of `depth` plies, and blames those that `failed` before it.
    #[inline(always)]
    pub(super) fn cutoff(&mut self, node: &Node<impl Rules>, depth: i32, mv: Move, failed: impl Iterator<Item = Move>) {
        let by_side = &mut self.by_side[node.board.turn.index()];
        let by_arrival = &mut self.by_arrival[usize::from(self.arrivals[node.ply])];
        let bonus = (60 * depth * depth).min(4980);
        for (mv, bonus) in failed.map(|mv| (mv, -bonus)).chain([(mv, bonus)]) {
            reward(&mut by_side[mv.ends()], bonus);
            reward(&mut by_arrival[mv.ends()], bonus);
        }
        self.killers[node.ply] = mv.ends();
    }
}
