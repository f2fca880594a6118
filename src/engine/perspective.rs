//! A board as the side to move sees it from its own end, so that one table or one net serves both colours.

use crate::rules::Color;
use crate::rules::bits::{Board, Rules};

/// Own men, own kings, enemy men and enemy kings. In each set the squares are numbered without gaps from the near left
/// corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Perspective(pub(super) [u64; 4]);

impl Perspective {
    #[inline(always)]
    pub(super) fn of(board: &Board<impl Rules>) -> Perspective {
        let geometry = board.geometry();
        let seen = |set| geometry.packed(if board.turn == Color::White { set } else { geometry.turned(set) });
        Perspective::from_sides(seen(board.own), seen(board.enemy), seen(board.kings))
    }

    #[inline(always)]
    pub(super) fn from_sides(own: u64, enemy: u64, kings: u64) -> Perspective {
        Perspective([own & !kings, own & kings, enemy & !kings, enemy & kings])
    }

    /// The board that White, to move, sees like this.
    #[cfg(feature = "dev")]
    #[inline(always)]
    pub(super) fn board(self, variant: crate::rules::Variant) -> Board {
        let ([men, kings, enemy_men, enemy_kings], geometry) = (self.0, variant.geometry());
        let [own, enemy, kings] =
            [men | kings, enemy_men | enemy_kings, kings | enemy_kings].map(|set| geometry.unpacked(set));
        Board { own, enemy, kings, turn: Color::White, rules: variant }
    }

    #[inline(always)]
    pub(super) fn counts(self) -> [u32; 4] {
        let [a, b, c, d] = self.0;
        [a.count_ones(), b.count_ones(), c.count_ones(), d.count_ones()]
    }
}
