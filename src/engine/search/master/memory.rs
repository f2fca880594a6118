//! What Master keeps from one node to the next, and from one search to the next.

use std::array::from_fn;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::evaluations::EvaluationCache;
use super::history::Histories;
use super::pruning::ReductionTable;
use crate::engine::eval::net::Net;
use crate::engine::search::transposition::TranspositionTable;
use crate::rules::Move;

/// No line is searched beyond this ply.
pub(super) const MAX_PLY: usize = 100;
/// Room for the game's positions before the root. No variant lets kings shuffle for longer.
pub(super) const MAX_EARLIER: usize = 80;

pub(super) struct Memory {
    pub(super) table: TranspositionTable,
    pub(super) evaluations: EvaluationCache,
    pub(super) histories: Histories,
    pub(super) reductions: ReductionTable,
    /// The principal variation from each ply of the current line.
    pub(super) variations: [ArrayVec<Move, MAX_PLY>; MAX_PLY + 1],
    /// The keys of the boards that the current line could repeat. The root's is at `MAX_EARLIER`, after the game's.
    pub(super) path: [u64; MAX_EARLIER + MAX_PLY + 1],
}

impl Memory {
    pub(super) fn new(net: Arc<Net>, table_bytes: usize) -> Memory {
        Memory {
            table: TranspositionTable::new(table_bytes),
            histories: Histories::new(net.variant()),
            evaluations: EvaluationCache::new(net),
            reductions: ReductionTable::new(),
            variations: from_fn(|_| ArrayVec::new()),
            path: [0; _],
        }
    }

    /// Takes up another net, and with it perhaps another variant.
    pub(super) fn change_net(&mut self, net: Arc<Net>) {
        self.evaluations = EvaluationCache::new(net);
        self.forget();
    }

    pub(super) fn forget(&mut self) {
        self.table.clear();
        self.histories = Histories::new(self.evaluations.variant());
    }

    /// Makes `mv`, and the variation after it, the principal variation from `ply`.
    pub(super) fn extend_variation(&mut self, ply: usize, mv: Move) {
        let (variation, rest) = self.variations[ply..].split_at_mut(1);
        variation[0].clear();
        variation[0].push(mv);
        variation[0].extend(rest[0].iter().copied());
    }
}
