//! Moves, positions and games as text, in each variant's own notation.
//!
//! There are two readers. The one for what people type and paste is forgiving but never guesses: text that could mean
//! two moves is refused with both. The one for what we stored (`stored`, `pdn::stored`) takes only what we write.

mod alphabet;
mod book;
mod diagram;
mod dressing;
mod encoding;
mod fen;
mod numbering;
mod pdn;
#[cfg(test)]
mod properties;
mod refusal;
mod resolve;
mod spot;
mod stored;
mod typed;

pub(crate) use encoding::{decode_text, read_lines};
pub use fen::FenError;
pub(crate) use numbering::MoveNumber;
pub(crate) use pdn::{
    Annotation, MOST_DEPTH, MOST_PLIES, Note, PdnCause, PdnError, Record, StatedResult, Variation, read_pdn,
};
pub use refusal::MoveError;
pub(crate) use stored::StoredTextError;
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
