//! The pieces as bitboards, seen by the side to move, with quiet moves and the playing of a move.

use super::geometry::{FAR_ROW, SQUARES, STEPS, bits, slide};
use super::{Color, Move, MoveBuffer, MoveList};

/// A position without its draw count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    /// The pieces of the side to move.
    pub(crate) own: u64,
    pub(crate) enemy: u64,
    /// The kings of both sides.
    pub(crate) kings: u64,
    pub(crate) turn: Color,
}

impl Board {
    #[inline(always)]
    pub(crate) const fn occupied(&self) -> u64 {
        self.own | self.enemy
    }

    #[inline(always)]
    pub(crate) const fn empty(&self) -> u64 {
        SQUARES ^ self.occupied()
    }

    #[inline(always)]
    pub(crate) fn side(&self, color: Color) -> u64 {
        if color == self.turn { self.own } else { self.enemy }
    }

    #[inline(always)]
    pub(crate) const fn far_row(&self) -> u64 {
        FAR_ROW[self.turn.index()]
    }

    /// The two steps that a man of the side to move may take.
    #[inline(always)]
    pub(crate) const fn forward(&self) -> [u32; 2] {
        match self.turn {
            Color::White => [STEPS[0], STEPS[1]],
            Color::Black => [STEPS[2], STEPS[3]],
        }
    }

    /// A bit such that every man of the side to move stands on it or on one of the next 31.
    #[inline(always)]
    const fn first_man(&self) -> u32 {
        4 * self.turn.index() as u32
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub(crate) const fn passed(&self) -> Board {
        Board { own: self.enemy, enemy: self.own, kings: self.kings, turn: self.turn.opponent() }
    }

    /// Appends every legal move, each effect once.
    #[inline(always)]
    pub(crate) fn moves(&self, list: &mut impl MoveList) {
        if self.must_capture() { self.captures(list) } else { self.quiet_moves(|mv| list.add(mv)) }
    }

    /// Visits every legal move, listing them first only where captures may share an effect.
    #[inline(always)]
    pub(crate) fn each_move(&self, mut visit: impl FnMut(Move)) {
        if self.must_capture() {
            let mut captures = MoveBuffer::new();
            self.captures(&mut captures);
            for &mv in &captures {
                visit(mv);
            }
        } else {
            self.quiet_moves(visit);
        }
    }

    /// Visits the moves that take nothing, which are legal unless the side must capture.
    #[inline(always)]
    pub(crate) fn quiet_moves(&self, mut visit: impl FnMut(Move)) {
        let empty = self.empty();
        let [left, right] = self.forward();
        let men = self.own & !self.kings;
        // One loop over both directions: men stand within 32 bits, so the two sets fit side by side.
        let [lefts, rights] = [left, right].map(|step| (men & empty.rotate_right(step)) >> self.first_man());
        for bit in bits(lefts | rights << 32) {
            let from = bit % 32 + self.first_man();
            let to = (from + if bit < 32 { left } else { right }) % 64;
            visit(Move::of_man(from, to, 0, self.far_row() >> to & 1 != 0));
        }
        for from in bits(self.own & self.kings) {
            let mut reach = 0;
            for step in STEPS {
                reach |= slide(1 << from, empty, step);
            }
            for to in bits(reach & empty) {
                visit(Move::of_king(from, to, 0));
            }
        }
    }

    /// How many quiet moves the kings among `pieces` have.
    #[inline(always)]
    pub(crate) fn king_mobility(&self, pieces: u64) -> u32 {
        let (kings, empty) = (pieces & self.kings, self.empty());
        let mut count = 0;
        if kings != 0 {
            for step in STEPS {
                count += (slide(kings, empty, step) & empty).count_ones();
            }
        }
        count
    }

    /// Whether `quiet_moves` would visit any.
    #[inline(always)]
    pub(crate) fn can_step(&self) -> bool {
        let [left, right] = self.forward();
        let kings = self.own & self.kings;
        let ahead = self.own.rotate_left(left) | self.own.rotate_left(right);
        (ahead | kings.rotate_right(left) | kings.rotate_right(right)) & self.empty() != 0
    }

    #[inline(always)]
    pub(crate) fn can_move(&self) -> bool {
        self.can_step() || self.must_capture()
    }

    #[inline(always)]
    pub(crate) const fn play(&self, mv: Move) -> Board {
        let (from, to) = (mv.from().set(), mv.to().set());
        let king = if mv.by_king() | mv.crowns() { to } else { 0 };
        Board {
            own: self.enemy & !mv.captured_set(),
            enemy: self.own & !from | to,
            kings: self.kings & !(from | mv.captured_set()) | king,
            turn: self.turn.opponent(),
        }
    }
}
