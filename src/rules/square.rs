//! The dark squares, by coordinates and by PDN number.

use std::fmt;

use super::geometry::{SQUARES, bit_of, bits, file_of, rank_of};

/// One of the 32 dark squares, ordered by rank and then by file.
///
/// ```
/// let square = shashki::Square::new(2, 2).unwrap();
/// assert_eq!(square.to_string(), "c3");
/// assert_eq!(shashki::Square::new(1, 0), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on `file` and `rank`, both counted from 0; `None` if it is light or off the board.
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < 8 && rank < 8 && file % 2 == rank % 2 { Some(Square(bit_of(file, rank))) } else { None }
    }

    /// The file, from 0 for a to 7 for h.
    pub const fn file(self) -> u8 {
        file_of(self.0)
    }

    /// The rank, from 0 for White's back row to 7 for Black's.
    pub const fn rank(self) -> u8 {
        rank_of(self.0)
    }

    /// Every square, from a1 to h8.
    pub fn all() -> impl Iterator<Item = Square> {
        Square::each(SQUARES)
    }

    /// The square that PDN gives this number: b8 is 1 and g1 is 32.
    pub(crate) fn from_number(number: u8) -> Option<Square> {
        let index = number.checked_sub(1).filter(|index| *index < 32)?;
        let rank = 7 - index / 4;
        Square::new(2 * (index % 4) + rank % 2, rank)
    }

    pub(crate) const fn number(self) -> u8 {
        4 * (7 - self.rank()) + self.file() / 2 + 1
    }

    pub(crate) fn each(set: u64) -> impl Iterator<Item = Square> {
        bits(set).map(Square::from_bit)
    }

    pub(super) const fn from_bit(bit: u32) -> Square {
        Square(bit as u8)
    }

    pub(crate) const fn bit(self) -> u32 {
        self.0 as u32
    }

    /// The set that holds this square alone.
    pub(crate) const fn set(self) -> u64 {
        1 << self.0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
