//! Which positions are the same but for the way that the board is looked at.

use super::bitboard::Bitboard;
use super::{Color, Position, Variant};

/// A position as a search sees it, from the side to move. Two positions have the same one if a search of either answers
/// the other: a position and its mirrors, whatever their draw counts, in any variant with nearly the same rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CanonicalPosition {
    family: Variant,
    own: Bitboard,
    opposing: Bitboard,
    kings: Bitboard,
}

/// One of the four ways to look at a board that keep its dark squares dark.
#[derive(Clone, Copy)]
struct Symmetry {
    turned_half_round: bool,
    reflected_in_long_diagonal: bool,
}

impl CanonicalPosition {
    pub(crate) fn of(position: &Position) -> Self {
        let under = |turned_half_round, reflected_in_long_diagonal| {
            Self::under(Symmetry { turned_half_round, reflected_in_long_diagonal }, position)
        };
        if position.pieces().all(|(_, piece)| piece.is_king()) {
            // Only a man has a forward direction, so kings alone play alike under every symmetry.
            let all = [under(false, false), under(false, true), under(true, false), under(true, true)];
            all.into_iter().min_by_key(|canonical| (canonical.own.0, canonical.opposing.0)).expect("there are four")
        } else {
            under(position.turn() == Color::Black, false)
        }
    }

    fn under(symmetry: Symmetry, position: &Position) -> Self {
        let family = match position.variant() {
            // These differ only in which capture may be chosen, and in how a man is crowned during one.
            Variant::Brazilian | Variant::Pool => Variant::Russian,
            variant => variant,
        };
        let size = family.size();
        let mut canonical = Self { family, own: Bitboard::EMPTY, opposing: Bitboard::EMPTY, kings: Bitboard::EMPTY };
        for (square, piece) in position.pieces() {
            let (file, rank) = (square.file(), square.rank());
            let index = if symmetry.reflected_in_long_diagonal { file * size + rank } else { rank * size + file };
            let index = if symmetry.turned_half_round { size * size - 1 - index } else { index };
            // Of each two squares in a row, one is dark.
            let bit = Bitboard::at(u32::from(index / 2));
            *if piece.color() == position.turn() { &mut canonical.own } else { &mut canonical.opposing } |= bit;
            canonical.kings |= if piece.is_king() { bit } else { Bitboard::EMPTY };
        }
        canonical
    }

    /// Those of a position and of every position that is one move on.
    pub(crate) fn near(position: &Position) -> Vec<Self> {
        let next = position.legal_moves().into_iter().map(|mv| Self::of(&position.play(mv)));
        next.chain([Self::of(position)]).collect()
    }
}
