//! What makes two puzzles the same one, whichever colour solves them.

use super::Puzzle;
use crate::rules::{Color, Piece, Square};

/// The pieces as the solver sees them, the solver's being White.
pub(super) type SolverDiagram = Vec<(Square, Piece)>;
/// The origin and the destination of each move of the solution, as the solver sees them.
pub(super) type SolverLine = Vec<[Square; 2]>;

impl Puzzle {
    pub(super) fn diagram(&self) -> SolverDiagram {
        let seen = |(square, piece): (Square, Piece)| {
            let color = if piece.color() == self.position.turn() { Color::White } else { Color::Black };
            (self.as_seen(square), if piece.is_king() { Piece::king(color) } else { Piece::man(color) })
        };
        let mut pieces: SolverDiagram = self.position.pieces().map(seen).collect();
        pieces.sort_by_key(|&(square, _)| square);
        pieces
    }

    pub(super) fn solver_line(&self) -> SolverLine {
        self.line.iter().map(|mv| [mv.from(), mv.to()].map(|square| self.as_seen(square))).collect()
    }

    fn as_seen(&self, square: Square) -> Square {
        let (variant, last) = (self.position.variant(), self.position.variant().size() - 1);
        let opposite = variant.square(last - square.file(), last - square.rank());
        opposite.filter(|_| self.position.turn() == Color::Black).unwrap_or(square)
    }
}
