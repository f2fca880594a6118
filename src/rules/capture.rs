//! Captures on bitboards. Jumped pieces stay on the board until the move ends, so they block and cannot be jumped
//! again (the Turkish strike); only the moving piece's own square is freed.

use super::geometry::{STEPS, bits, slide};
use super::{Board, Move, MoveBuffer, MoveList};

impl Board {
    /// Whether the side to move has a capture, and so must make one.
    #[inline(always)]
    pub(crate) fn must_capture(&self) -> bool {
        let (kings, empty) = (self.own & self.kings, self.empty());
        jumpers(self.enemy, empty) & self.own != 0 || kings != 0 && king_can_capture(kings, self.enemy, empty)
    }

    /// Appends every capture, each effect once.
    #[inline(always)]
    pub(crate) fn captures(&self, list: &mut impl MoveList) {
        let men = jumpers(self.enemy, self.empty()) & self.own & !self.kings;
        for from in bits(men) {
            self.raid(from).man(1 << from, self.enemy, list);
        }
        for from in bits(self.own & self.kings) {
            self.raid(from).king(1 << from, self.enemy, list);
        }
    }

    /// How many moves `captures` would append. Men's single jumps are counted without listing them.
    #[inline(always)]
    pub(crate) fn count_captures(&self) -> u32 {
        if self.own & self.kings == 0 {
            let (mut count, mut longer) = (0, 0);
            let empty = self.empty();
            for step in STEPS {
                let landings = (self.own.rotate_left(step) & self.enemy).rotate_left(step) & empty;
                count += landings.count_ones();
                longer |= landings;
            }
            // A second jump cannot end on the man's own square, nor undo the first, whose origin is not empty.
            if longer & (jumpers(self.enemy, empty) | self.far_row()) == 0 {
                return count;
            }
        }
        let mut captures = MoveBuffer::new();
        self.captures(&mut captures);
        captures.len() as u32
    }

    #[inline(always)]
    fn raid(&self, from: u32) -> Raid {
        let by_king = self.kings >> from & 1 != 0;
        Raid { from, by_king, enemy: self.enemy, empty: self.empty() | 1 << from, far_row: self.far_row() }
    }
}

/// The squares from which a man could jump one of `prey`, mixed with bits that are no squares.
#[inline(always)]
pub(super) fn jumpers(prey: u64, empty: u64) -> u64 {
    let mut from = 0;
    for step in STEPS {
        from |= (empty.rotate_left(step) & prey).rotate_left(step);
    }
    from
}

#[inline(always)]
fn king_can_capture(kings: u64, prey: u64, empty: u64) -> bool {
    let mut landings = 0;
    for step in STEPS {
        landings |= (slide(kings, empty, step).rotate_left(step) & prey).rotate_left(step);
    }
    landings & empty != 0
}

/// What stays fixed while one piece captures. In its methods `at` is the piece's square and `prey` the enemy pieces
/// that it has not jumped yet.
struct Raid {
    from: u32,
    by_king: bool,
    enemy: u64,
    empty: u64,
    far_row: u64,
}

impl Raid {
    /// Follows a man that has at least one jump.
    fn man(&self, at: u64, prey: u64, list: &mut impl MoveList) {
        for step in STEPS {
            let jumped = at.rotate_left(step) & prey;
            let landing = jumped.rotate_left(step) & self.empty;
            if landing == 0 {
                continue;
            }
            let prey = prey ^ jumped;
            if landing & self.far_row != 0 {
                if !self.king(landing, prey, list) {
                    self.finish(landing, prey, true, list);
                }
            } else if jumpers(prey, self.empty) & landing != 0 {
                self.man(landing, prey, list);
            } else {
                self.finish(landing, prey, false, list);
            }
        }
    }

    /// Follows a king, and says whether it had anything to take.
    fn king(&self, at: u64, prey: u64, list: &mut impl MoveList) -> bool {
        let mut took = false;
        for step in STEPS {
            let jumped = slide(at, self.empty, step).rotate_left(step) & prey;
            let behind = jumped.rotate_left(step) & self.empty;
            if behind == 0 {
                continue;
            }
            took = true;
            let (landings, prey) = (slide(behind, self.empty, step), prey ^ jumped);
            // The king may stop only if the capture goes on from none of its landing squares.
            if king_can_capture(landings, prey, self.empty) {
                for landing in bits(landings) {
                    self.king(1 << landing, prey, list);
                }
            } else {
                for landing in bits(landings) {
                    self.finish(1 << landing, prey, true, list);
                }
            }
        }
        took
    }

    #[inline(always)]
    fn finish(&self, at: u64, prey: u64, ends_as_king: bool, list: &mut impl MoveList) {
        let (to, captured) = (at.trailing_zeros(), self.enemy ^ prey);
        let mv = match self.by_king {
            true => Move::of_king(self.from, to, captured),
            false => Move::of_man(self.from, to, captured, ends_as_king),
        };
        if captured & (captured - 1) == 0 || !list.contains(&mv) {
            list.add(mv);
        }
    }
}
