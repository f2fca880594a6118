//! The rules of Russian draughts: squares, positions, legal moves and how a game ends.

mod board;
mod capture;
mod count;
mod draw;
mod game;
pub(crate) mod geometry;
mod moves;
mod piece;
mod position;
mod route;
mod square;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use board::Board;
pub use draw::DrawReason;
pub(crate) use draw::{DrawCount, DrawRule, QUIET_LIMIT};
pub use game::{Game, IllegalMove, Outcome};
pub use moves::Move;
pub(crate) use moves::{MoveBuffer, MoveList};
pub use piece::{Color, Piece};
pub use position::Position;
pub(crate) use position::SetupError;
pub use route::Route;
pub use square::Square;
