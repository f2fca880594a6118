//! The positions that self-play records, and what training makes of them.

use crate::engine::eval::net::POINTS;
use crate::engine::perspective::Perspective;
use crate::rules::Variant;

/// A position without a capture. A file holds each game's samples in the order of play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sample {
    pub(super) seen: Perspective,
    /// The search's score for the side to move.
    pub(super) score: i16,
    /// 1, 0 or -1: how the game ended for the side to move, if it was played to its end.
    pub(super) result: Option<i8>,
    pub(super) white: bool,
    /// Whether it is the last sample of its game.
    pub(super) last: bool,
}

impl Sample {
    /// The bytes of one set of squares in a file.
    fn set_bytes(variant: Variant) -> usize {
        usize::from(variant.square_count()).div_ceil(8)
    }

    /// The length of a sample in a file: own pieces, enemy pieces and kings, then the score, the result and the flags.
    pub(super) fn bytes(variant: Variant) -> usize {
        3 * Sample::set_bytes(variant) + 4
    }

    pub(super) fn to_bytes(self, variant: Variant) -> impl Iterator<Item = u8> {
        let [men, kings, enemy_men, enemy_kings] = self.seen.0;
        let sets = [men | kings, enemy_men | enemy_kings, kings | enemy_kings].into_iter();
        let sets = sets.flat_map(move |set| set.to_le_bytes().into_iter().take(Sample::set_bytes(variant)));
        let flags = u8::from(self.white) | u8::from(self.last) << 1 | u8::from(self.result.is_none()) << 2;
        sets.chain(self.score.to_le_bytes()).chain([self.result.unwrap_or(0) as u8, flags])
    }

    /// The whole samples in the bytes of a file, or `None` if any is no sample of this variant's board. A run that was
    /// stopped may have left part of one at the end.
    pub(super) fn read_all(variant: Variant, bytes: &[u8]) -> Option<Vec<Sample>> {
        bytes.chunks_exact(Sample::bytes(variant)).map(|bytes| Sample::read(variant, bytes)).collect()
    }

    fn read(variant: Variant, bytes: &[u8]) -> Option<Sample> {
        let (sets, &[low, high, result, flags]) = bytes.split_last_chunk()?;
        let [own, enemy, kings] = [0, 1, 2].map(|nth| {
            sets.chunks(sets.len() / 3).nth(nth).into_iter().flatten().rfold(0, |set, &byte| set << 8 | u64::from(byte))
        });
        let is_board = own & enemy == 0 && kings & !(own | enemy) == 0 && (own | enemy) >> variant.square_count() == 0;
        (is_board && (-1..=1).contains(&(result as i8)) && flags < 8).then(|| Sample {
            seen: Perspective::from_sides(own, enemy, kings),
            score: i16::from_le_bytes([low, high]),
            result: (flags & 4 == 0).then_some(result as i8),
            white: flags & 1 != 0,
            last: flags & 2 != 0,
        })
    }
}

pub(super) fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Each position with the share of the points that it should predict: its own score blended with the later scores and
/// the result of its game, each step on weighing `lambda` times as much (TD-lambda).
pub(super) fn targets(
    samples: impl DoubleEndedIterator<Item = Sample>,
    lambda: f32,
) -> impl Iterator<Item = (Perspective, f32)> {
    let mut for_white = None;
    samples.rev().map(move |sample| {
        let relative = |share: f32| if sample.white { share } else { 1.0 - share };
        let own = sigmoid(f32::from(sample.score) / POINTS as f32);
        let end = sample.result.map_or(own, |result| f32::from(result + 1) / 2.0);
        let target = (1.0 - lambda) * own + lambda * for_white.filter(|_| !sample.last).map_or(end, relative);
        for_white = Some(relative(target));
        (sample.seen, target)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn result_flows_back_through_its_own_game_only() {
        let sample =
            |white, result, last| Sample { seen: Perspective([1, 2, 4, 1 << 49]), score: 0, result, white, last };
        let unfinished = Sample { score: i16::MAX, ..sample(true, None, true) };
        let games =
            [sample(true, Some(1), false), sample(false, Some(-1), true), sample(true, Some(0), true), unfinished];
        let stored: Vec<u8> = games.iter().flat_map(|sample| sample.to_bytes(Variant::International)).collect();
        assert_eq!(Sample::read_all(Variant::International, &stored), Some(games.to_vec()));
        assert_eq!(Sample::read_all(Variant::Russian, &stored), None);
        assert_eq!(
            targets(games.into_iter(), 0.5).map(|(_, target)| target).collect::<Vec<_>>(),
            [1.0, 0.5, 0.25, 0.625]
        );
    }
}
