//! The net's latest scores. Moves in draughts commute, so a search meets many of its leaves again soon, and looking a
//! score up is several times as quick as running the net.

use std::sync::Arc;

use crate::engine::eval::net::{Evaluator, Net};
use crate::engine::search::transposition::board_key;
use crate::rules::Variant;
use crate::rules::bits::{Board, Rules};

/// No static evaluation goes beyond this.
const MAX_EVALUATION: i32 = 5000;
/// The entries take 256 KiB, which stays in the processor's cache.
const ENTRIES: usize = 1 << 15;
/// An entry is a board's key, with the score in place of these bits. They chose the entry, so little of the key is lost.
const SCORE_BITS: u64 = 0xffff;

pub(super) struct EvaluationCache {
    evaluator: Evaluator,
    entries: Box<[u64; ENTRIES]>,
}

impl EvaluationCache {
    pub(super) fn new(net: Arc<Net>) -> EvaluationCache {
        let entries = vec![0; ENTRIES].try_into().expect("it has that length");
        EvaluationCache { evaluator: Evaluator::new(net), entries }
    }

    pub(super) fn variant(&self) -> Variant {
        self.evaluator.net().variant()
    }

    /// The net's score for the side to move.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, board: &Board<impl Rules>) -> i32 {
        let key = board_key(board);
        let entry = &mut self.entries[key as usize % ENTRIES];
        if *entry ^ key > SCORE_BITS {
            let score = self.evaluator.evaluate(board).clamp(-MAX_EVALUATION, MAX_EVALUATION);
            *entry = key & !SCORE_BITS | u64::from(score as u16);
        }
        (*entry as i16).into()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::Position;
    use crate::rules::tests::{any_variant, scattered_in, seeded};

    proptest! {
        #![proptest_config(seeded(12))]

        #[test]
        fn a_board_gets_the_nets_score_the_first_time_and_the_second(
            positions in any_variant().prop_flat_map(|variant| prop::collection::vec(scattered_in(variant, 2..=18), 10))
        ) {
            let net = Net::embedded(positions[0].variant());
            let (mut cache, mut evaluator) = (EvaluationCache::new(Arc::clone(&net)), Evaluator::new(net));
            for board in positions.iter().chain(&positions).map(Position::board).flat_map(|board| [board, board.passed()]) {
                prop_assert_eq!(cache.evaluate(&board), evaluator.evaluate(&board));
            }
        }
    }
}
