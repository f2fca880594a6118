//! Russian draughts: read a position, list and play its moves, and ask a level for one.

mod cli;
mod engine;
mod notation;
#[cfg(feature = "app")]
mod render;
mod rules;

#[doc(hidden)]
pub use cli::main as command_line;
