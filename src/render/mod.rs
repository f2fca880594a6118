//! Pictures of the board, drawn in one fixed palette so that they are quick to make and small to send.

mod arrow;
mod canvas;
mod palette;
mod piece;
mod scene;
mod shape;
#[cfg(test)]
mod tests;
mod text;
mod theme;

pub(crate) use scene::Scene;
pub(crate) use theme::Theme;
