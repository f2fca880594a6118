//! The two sides and their pieces.

/// A side. White moves first, from ranks 1 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    White,
    Black,
}

impl Color {
    /// The other side.
    #[inline(always)]
    pub const fn opponent(self) -> Color {
        match self {
            Color::White => Color::Black,
            Color::Black => Color::White,
        }
    }

    /// 0 for White and 1 for Black.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

/// A man or a king of either side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    color: Color,
    king: bool,
}

impl Piece {
    /// An uncrowned piece.
    pub const fn man(color: Color) -> Piece {
        Piece { color, king: false }
    }

    /// A crowned piece.
    pub const fn king(color: Color) -> Piece {
        Piece { color, king: true }
    }

    /// The side that owns it.
    pub const fn color(self) -> Color {
        self.color
    }

    /// Whether it has been crowned.
    pub const fn is_king(self) -> bool {
        self.king
    }
}
