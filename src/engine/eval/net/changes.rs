//! Which of a net's inputs differ between two boards. Neighbouring boards of a search differ in few, so adding and taking
//! off their rows is much quicker than summing the first layer afresh.

use super::inputs::{INPUT_NUMBERS, Inputs, PIECE_SETS, SETS};
use crate::rules::Color;
use crate::rules::bits::{Bitboard, Board, Geometry, Rules};

/// An input that differs between two boards.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    pub(super) input: u16,
    /// 1 if it came on, and -1 if it went off.
    pub(super) sign: i16,
}

/// Follows inputs from one board to the next.
pub(super) trait Tracker {
    /// What it needs to know of a board.
    type Seen;

    /// What has changed since the last board, in one list or several.
    fn move_to(&mut self, seen: Self::Seen) -> impl IntoIterator<Item: Iterator<Item = Change>>;
}

/// Follows all the inputs.
pub(super) struct InputTracker {
    last: Inputs,
    list: Box<[Change; INPUT_NUMBERS]>,
}

impl InputTracker {
    pub(super) fn new() -> InputTracker {
        InputTracker { last: Inputs::default(), list: Box::new([Change::default(); _]) }
    }
}

impl Tracker for InputTracker {
    type Seen = Inputs;

    /// The first two places of each set are filled whether or not they are needed, which costs less than a branch that
    /// the processor cannot foresee.
    #[inline(always)]
    fn move_to(&mut self, inputs: Inputs) -> impl IntoIterator<Item: Iterator<Item = Change>> {
        let (before, mut listed) = (std::mem::replace(&mut self.last, inputs), 0);
        for set in 0..SETS {
            let (now, mut changed) = (inputs.0[set], before.0[set] ^ inputs.0[set]);
            let (mut place, end) = (listed, listed + changed.count_ones() as usize);
            loop {
                for _ in 0..2 {
                    let bit = changed.trailing_zeros() % 64;
                    let sign = 2 * (now >> bit & 1) as i16 - 1;
                    self.list[place % INPUT_NUMBERS] = Change { input: 64 * set as u16 + bit as u16, sign };
                    changed &= changed.wrapping_sub(1);
                    place += 1;
                }
                if changed == 0 {
                    break;
                }
            }
            listed = end;
        }
        [self.list[..listed].iter().copied()]
    }
}

/// The men and the kings, each with the side to move in the low half and its opponent in the high one.
type PieceBits = (u128, u128);

#[inline(always)]
pub(super) fn piece_bits(board: &Board<impl Rules>) -> PieceBits {
    let joined = |kind: Bitboard| u128::from((board.own & kind).0) | u128::from((board.enemy & kind).0) << 64;
    (joined(!board.kings), joined(board.kings))
}

/// Follows the pieces alone, for the boards that one colour is to move in. It is quicker than an `InputTracker` because
/// it turns no board.
pub(super) struct PieceTracker {
    last: PieceBits,
    /// The input number of each of those bits.
    inputs: [[u8; 128]; 2],
}

impl PieceTracker {
    pub(super) fn new(geometry: Geometry, turn: Color) -> PieceTracker {
        let mut inputs = [[0; 128]; 2];
        for bit in geometry.squares() {
            let seen = if turn == Color::White { bit } else { geometry.turned(Bitboard(1 << bit)).first() };
            for set in 0..PIECE_SETS {
                inputs[set % 2][set / 2 * 64 + bit as usize] = 64 * set as u8 + seen as u8;
            }
        }
        PieceTracker { last: (0, 0), inputs }
    }
}

impl Tracker for PieceTracker {
    type Seen = PieceBits;

    #[inline(always)]
    fn move_to(&mut self, (men, kings): PieceBits) -> impl IntoIterator<Item: Iterator<Item = Change>> {
        let (old_men, old_kings) = std::mem::replace(&mut self.last, (men, kings));
        [
            PieceChanges { changed: men ^ old_men, now: men, inputs: &self.inputs[0] },
            PieceChanges { changed: kings ^ old_kings, now: kings, inputs: &self.inputs[1] },
        ]
    }
}

struct PieceChanges<'a> {
    changed: u128,
    now: u128,
    inputs: &'a [u8; 128],
}

impl Iterator for PieceChanges<'_> {
    type Item = Change;

    #[inline(always)]
    fn next(&mut self) -> Option<Change> {
        if self.changed == 0 {
            return None;
        }
        let (bit, rest) = (self.changed.trailing_zeros() as usize, self.changed & (self.changed - 1));
        let came = (self.changed ^ rest) & self.now != 0;
        self.changed = rest;
        Some(Change { input: self.inputs[bit % 128].into(), sign: 2 * i16::from(came) - 1 })
    }
}
