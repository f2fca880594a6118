//! The rules of six kinds of draughts: squares, positions, legal moves and how a game ends.
//!
//! A [`Position`] carries its [`Variant`], so the rest of the program needs one type for all six. The library exports
//! these same types, and they are Russian for its users, since only this crate can make a position of another variant.

mod bitboard;
mod board;
mod capture;
mod count;
mod draw;
mod fixed;
mod game;
mod geometry;
mod moves;
mod piece;
mod position;
mod route;
mod square;
mod symmetry;
#[cfg(test)]
pub(crate) mod tests;
mod variant;

pub use draw::DrawReason;
pub(crate) use draw::{DrawCount, DrawRule};
pub use game::{Game, IllegalMove, Outcome};
pub use moves::Move;
pub use piece::{Color, Piece};
pub use position::Position;
pub(crate) use position::SetupError;
pub use route::Route;
pub use square::Square;
pub(crate) use symmetry::CanonicalPosition;
pub(crate) use variant::Crowning;
pub use variant::{UnknownVariant, Variant};

/// Positions as sets of bits. These layouts are free to change, so nothing but the engine may use them.
pub(crate) mod bits {
    pub(crate) use super::bitboard::Bitboard;
    pub(crate) use super::board::Board;
    pub(crate) use super::fixed::{Fixed, Rules, with_fixed_rules};
    pub(crate) use super::geometry::Geometry;
    pub(crate) use super::moves::MoveBuffer;
}
