//! A square as somebody named it: perhaps a light one, perhaps only a file.

use std::fmt;

use super::alphabet::Alphabet;
use crate::rules::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub file: u8,
    /// Club shorthand (`cd4`) leaves out the rank.
    pub rank: Option<u8>,
}

impl Spot {
    /// Reads `c3` or `C3`, in Latin letters or their Cyrillic look-alikes.
    pub fn algebraic(text: &str) -> Option<Self> {
        let mut chars = text.chars().map(|c| Alphabet::Look.latin(c));
        let spot = Self { file: file_of(chars.next()?)?, rank: Some(rank_of(chars.next()?)?) };
        chars.next().is_none().then_some(spot)
    }

    /// The dark square that this names, if it names one.
    pub fn square(self) -> Option<Square> {
        Square::new(self.file, self.rank?)
    }

    pub fn is_light(self) -> bool {
        self.rank.is_some() && self.square().is_none()
    }

    pub fn fits(self, square: Square) -> bool {
        self.file == square.file() && self.rank.is_none_or(|rank| rank == square.rank())
    }
}

impl From<Square> for Spot {
    fn from(square: Square) -> Self {
        Self { file: square.file(), rank: Some(square.rank()) }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", char::from(b'a' + self.file))?;
        self.rank.map_or(Ok(()), |rank| write!(f, "{}", rank + 1))
    }
}

pub(super) fn file_of(letter: char) -> Option<u8> {
    let letter = letter.to_ascii_lowercase();
    matches!(letter, 'a'..='h').then(|| letter as u8 - b'a')
}

pub(super) fn rank_of(digit: char) -> Option<u8> {
    matches!(digit, '1'..='8').then(|| digit as u8 - b'1')
}

/// Reads a square's PDN number, 1 to 32.
pub(super) fn numbered(text: &str) -> Option<Square> {
    if text.len() > 2 || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Square::from_number(text.parse().ok()?)
}
