//! A position that could stand on a board: at most 12 pieces a side, and no man left uncrowned on its far row.

use super::geometry::{FAR_ROW, rank, turned};
use super::{Board, Color, Move, Piece, Square};

/// The pieces, the side to move and the count towards the 15-move draw. Playing a move returns a new position.
///
/// ```
/// use shashki::{Color, Position};
///
/// let start = Position::start();
/// let moves = start.legal_moves();
/// assert_eq!(moves.len(), 7);
/// assert!(moves.iter().any(|&mv| start.route(mv).to_string() == "a3-b4"));
/// assert_eq!(start.play(moves[0]).turn(), Color::Black);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    quiet_plies: u32,
}

/// Why a set of pieces is no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SetupError {
    #[error("two pieces stand on {0}")]
    Occupied(Square),
    #[error("the man on {0} stands on its far row, where it would be a king")]
    UncrownedMan(Square),
    #[error("{0:?} has more than 12 pieces")]
    TooManyPieces(Color),
    #[error("the board is empty")]
    NoPieces,
}

impl Position {
    /// Twelve men a side, White to move.
    pub const fn start() -> Position {
        let white = rank(0) | rank(1) | rank(2);
        Position::new(Board { own: white, enemy: turned(white), kings: 0, turn: Color::White }, 0)
    }

    pub(crate) const fn new(board: Board, quiet_plies: u32) -> Position {
        Position { board, quiet_plies }
    }

    pub(crate) fn from_pieces(
        turn: Color,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
        quiet_plies: u32,
    ) -> Result<Position, SetupError> {
        let mut board = Board { own: 0, enemy: 0, kings: 0, turn };
        for (square, piece) in pieces {
            if board.occupied() & square.set() != 0 {
                return Err(SetupError::Occupied(square));
            }
            if piece.is_king() {
                board.kings |= square.set();
            } else if FAR_ROW[piece.color().index()] & square.set() != 0 {
                return Err(SetupError::UncrownedMan(square));
            }
            *(if piece.color() == turn { &mut board.own } else { &mut board.enemy }) |= square.set();
        }
        match [Color::White, Color::Black].into_iter().find(|&color| board.side(color).count_ones() > 12) {
            Some(color) => Err(SetupError::TooManyPieces(color)),
            None if board.occupied() == 0 => Err(SetupError::NoPieces),
            None => Ok(Position { board, quiet_plies }),
        }
    }

    pub(crate) const fn board(&self) -> Board {
        self.board
    }

    /// The side to move.
    pub const fn turn(&self) -> Color {
        self.board.turn
    }

    /// What stands on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.board.own & square.set() != 0 { self.turn() } else { self.turn().opponent() };
        let piece = if self.board.kings & square.set() != 0 { Piece::king(color) } else { Piece::man(color) };
        (self.board.occupied() & square.set() != 0).then_some(piece)
    }

    /// Every piece, in [`Square`] order.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + use<> {
        let position = *self;
        Square::each(self.board.occupied()).filter_map(move |square| Some((square, position.piece_at(square)?)))
    }

    /// How many plies in a row were king moves that took nothing. The game is drawn at 30.
    pub const fn quiet_plies(&self) -> u32 {
        self.quiet_plies
    }

    /// Every legal move, once. Draws are the business of a [`Game`](super::Game) and are ignored here.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(16);
        self.board.moves(&mut moves);
        moves
    }

    /// The position after one of [`legal_moves`](Self::legal_moves). The move is not checked, as it is by
    /// [`Game::play`](super::Game::play).
    #[must_use]
    pub const fn play(&self, mv: Move) -> Position {
        let quiet_plies = if mv.is_reversible() { self.quiet_plies.saturating_add(1) } else { 0 };
        Position { board: self.board.play(mv), quiet_plies }
    }
}
