//! Move numbers as records print them: "12." before the first player's move and "12..." before the second's.

use std::cmp::Ordering;
use std::fmt;

use crate::rules::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveNumber {
    pub number: u32,
    pub side: Color,
}

impl MoveNumber {
    /// Whether this move comes before `other` in a game, or after it.
    pub fn compare(self, other: Self) -> Ordering {
        (self.number, self.side.index()).cmp(&(other.number, other.side.index()))
    }

    /// The number of the move that comes `plies` later.
    pub fn after(self, plies: usize) -> Self {
        let plies = plies + self.side.index();
        let side = if plies.is_multiple_of(2) { Color::White } else { Color::Black };
        Self { number: self.number.saturating_add((plies / 2) as u32), side }
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, if self.side == Color::White { "." } else { "..." })
    }
}
