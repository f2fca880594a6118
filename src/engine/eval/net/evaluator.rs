//! Runs a net on the boards of a search. One board differs from the last in a few pieces, so the first layer's sums are
//! updated rather than recomputed.

use std::sync::Arc;

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::changes::{InputTracker, PieceTracker, Tracker, piece_bits};
use super::inputs::Inputs;
use super::{Net, NeuronRow, WIDE, material, phase, portable};
use crate::rules::Color;
use crate::rules::bits::{Board, Rules};

/// A net with the first layer's sums for the last board that each colour was to move in.
pub(in crate::engine) struct Evaluator {
    net: Arc<Net>,
    sums: [NeuronRow<WIDE>; 2],
    inputs: [InputTracker; 2],
    /// These take the place of `inputs` if the net sees only pieces.
    pieces: [PieceTracker; 2],
}

impl Evaluator {
    pub(in crate::engine) fn new(net: Arc<Net>) -> Evaluator {
        let pieces = [Color::White, Color::Black].map(|turn| PieceTracker::new(net.variant.geometry(), turn));
        Evaluator { sums: [net.biases; 2], inputs: [InputTracker::new(), InputTracker::new()], pieces, net }
    }

    pub(in crate::engine) fn net(&self) -> &Net {
        &self.net
    }

    /// The score for the side to move, which should have no capture.
    #[inline(always)]
    pub(in crate::engine) fn evaluate(&mut self, board: &Board<impl Rules>) -> i32 {
        let (own, enemy, kings) = (board.own, board.enemy, board.kings);
        let counts = [(own & !kings).count(), (own & kings).count(), (enemy & !kings).count(), (enemy & kings).count()];
        let (variant, side) = (board.variant(), board.turn.index());
        let (net, sums, phase) = (&*self.net, &mut self.sums[side], phase(variant, counts));
        let output = match net.sees_only_pieces {
            true => forward(net, phase, sums, &mut self.pieces[side], piece_bits(board)),
            false => forward(net, phase, sums, &mut self.inputs[side], inputs_of(board)),
        };
        material(variant, counts) + output
    }
}

accelerated! {
    // A function of its own, or it would be copied into the search at every evaluation.
    fn inputs_of<R: Rules>(board: &Board<R>) -> Inputs {
        Inputs::of(board)
    }
}

accelerated! {
    // Brings the sums up to date, and gives the net's output in points.
    fn forward<T: Tracker>(net: &Net, phase: usize, sums: &mut NeuronRow<WIDE>, tracker: &mut T, seen: T::Seen) -> i32 {
        let changes = tracker.move_to(seen);
        let head = &net.heads[phase];
        head.finish(multiversion::target::match_target! {
            "x86_64+avx2" => avx2::updated_narrow_sums(sums, &net.inputs, changes, head),
            _ => {
                portable::update(sums, &net.inputs, changes.into_iter().flatten());
                portable::narrow_sums(sums, head)
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::eval::net::changes::Change;
    use crate::rules::bits::Bitboard;
    use crate::rules::tests::{any_variant, scattered_in, seeded};
    use crate::rules::{Position, Variant};

    /// The portable path, from nothing, on the board as its side to move sees it.
    fn afresh(board: &Board) -> i32 {
        let (variant, seen) = (board.variant(), Inputs::of(board));
        let net = Net::embedded(variant);
        let (mut sums, head) = (net.biases, &net.heads[phase(variant, seen.counts())]);
        portable::update(&mut sums, &net.inputs, seen.numbers().map(|input| Change { input: input as u16, sign: 1 }));
        material(variant, seen.counts()) + head.finish(portable::narrow_sums(&sums, head))
    }

    proptest! {
        #![proptest_config(seeded(30))]

        #[test]
        fn updates_on_this_processor_give_the_portable_scores(
            positions in any_variant().prop_flat_map(|variant| prop::collection::vec(scattered_in(variant, 2..=18), 10))
        ) {
            let mut evaluator = Evaluator::new(Net::embedded(positions[0].variant()));
            for board in positions.iter().map(Position::board) {
                prop_assert_eq!(evaluator.evaluate(&board), afresh(&board));
            }
        }
    }

    #[test]
    fn start_is_level_and_a_man_is_about_100() {
        for variant in Variant::ALL.iter().filter(|variant| !variant.is_giveaway()) {
            let start = variant.start().board();
            let a_man_up = Board { enemy: start.enemy ^ Bitboard::at(start.enemy.first()), ..start };
            assert!(afresh(&start).abs() < 25, "{variant}");
            assert!((50..=180).contains(&afresh(&a_man_up)), "{variant}");
        }
    }
}
