//! Counts moves without listing them.

use super::{Board, Color, MoveBuffer};

impl Board {
    /// How many legal moves there are.
    #[inline(always)]
    pub(crate) fn count_moves(&self) -> u32 {
        if self.must_capture() {
            let mut captures = MoveBuffer::new();
            self.captures(&mut captures);
            return captures.len() as u32;
        }
        let [left, right] = self.forward().map(|step| (self.own & !self.kings).rotate_left(step) & self.empty());
        left.count_ones() + right.count_ones() + self.king_mobility(self.own)
    }

    /// How many moves a side without kings has, or 0 where that takes `count_moves`: when a capture crowns, has three
    /// jumps, or meets another on its way. There is no branch, so a loop over boards runs in vector registers.
    #[inline(always)]
    pub(crate) fn count_mens_moves(&self) -> u64 {
        let (own, enemy, empty) = (self.own, self.enemy, self.empty());
        // The squares with a jump in each direction, in the order of `STEPS`.
        let [a, b, c, d] = [
            (empty >> 4 & enemy) >> 4,
            (empty >> 5 & enemy) >> 5,
            (empty << 4 & enemy) << 4,
            (empty << 5 & enemy) << 5,
        ];
        let jump = |from: u64| [(from & a) << 8, (from & b) << 10, (from & c) >> 8, (from & d) >> 10];
        let first = jump(own);
        let (up, down) = (first[0] | first[1], first[2] | first[3]);
        let (landed, met) = (up | down, first[0] & first[1] | first[2] & first[3] | up & down);
        // A second jump cannot undo the first, whose origin is not empty.
        let second = jump(landed);
        let onward = a | b | c | d;
        let (up, down) = (second[0] | second[1], second[2] | second[3]);
        let third =
            second[0] & (a | b | d) | second[1] & (a | b | c) | second[2] & (b | c | d) | second[3] & (a | c | d);
        let hard = third
            | met
            | (landed | up | down) & self.far_row()
            | second[0] & second[1]
            | second[2] & second[3]
            | up & down;
        // Both directions' steps lie side by side in one word.
        let steps = match self.turn {
            Color::White => own & empty >> 4 | (own & empty >> 5) << 32,
            Color::Black => own >> 4 & empty | (own >> 5 & empty) << 32,
        };
        // Without those cases, each capture ends on a square of its own among the single or the double jumps.
        let (one, other) = if landed == 0 { (steps, 0) } else { (landed & !onward, up | down) };
        if hard == 0 { u64::from(one.count_ones() + other.count_ones()) } else { 0 }
    }
}
