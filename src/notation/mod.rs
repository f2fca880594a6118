//! Moves, positions and games as text.
//!
//! Reading is forgiving and never guesses: text that could mean two moves is refused with both. Writing is strict.

mod alphabet;
mod book;
mod dressing;
mod encoding;
mod fen;
mod pdn;
#[cfg(test)]
mod properties;
mod refusal;
mod resolve;
mod spot;
mod typed;

pub(crate) use encoding::decode_text;
pub use fen::FenError;
pub(crate) use pdn::{PdnCause, PdnError, Record, read_pdn};
pub use refusal::MoveError;
pub(crate) use typed::Typed;

/// The start of `text`, short enough for an error message and free of control characters.
fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut shown: String = chars.by_ref().take(LONGEST).collect();
    if chars.next().is_some() {
        shown.push('…');
    }
    shown
}
