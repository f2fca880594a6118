//! The six games, each a row of constants. What their draws add to these is in `draw`.

use std::fmt;
use std::str::FromStr;

use super::geometry::Geometry;
use super::{Color, Position, Square};

/// A kind of draughts.
///
/// ```
/// use shashki::Variant;
///
/// assert_eq!("checkers".parse(), Ok(Variant::English));
/// assert_eq!(Variant::default().to_string(), "Russian");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Flying kings, a free choice among captures, and a man that is crowned in mid-capture goes on as a king.
    #[default]
    Russian,
    /// American checkers: men capture only forward, and kings move one square.
    English,
    /// The 10x10 game, with flying kings and the duty to take the most pieces.
    International,
    /// International rules on the 8x8 board.
    Brazilian,
    /// American pool checkers: as Brazilian, but with a free choice among captures.
    Pool,
    /// Russian rules, but the side that has no piece or no move wins.
    Giveaway,
}

/// What happens to a man that reaches the far row in the middle of a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Crowning {
    /// It is crowned at once, and goes on capturing as a king.
    GoesOnAsKing,
    /// It goes on if a man can, and is crowned only if the move ends there.
    GoesOnAsMan,
    /// It is crowned, and the move ends.
    EndsMove,
}

struct Constants {
    key: &'static str,
    geometry: Geometry,
    men_capture_backwards: bool,
    kings_fly: bool,
    must_take_most: bool,
    crowning: Crowning,
    giveaway: bool,
    quiet_limit: u32,
    numeric: bool,
    capture_sign: char,
    black_opens: bool,
}

const RUSSIAN: Constants = Constants {
    key: "russian",
    geometry: Geometry::Eight,
    men_capture_backwards: true,
    kings_fly: true,
    must_take_most: false,
    crowning: Crowning::GoesOnAsKing,
    giveaway: false,
    quiet_limit: 30,
    numeric: false,
    capture_sign: ':',
    black_opens: false,
};
const GIVEAWAY: Constants = Constants { key: "giveaway", giveaway: true, ..RUSSIAN };
const BRAZILIAN: Constants =
    Constants { key: "brazilian", must_take_most: true, crowning: Crowning::GoesOnAsMan, capture_sign: 'x', ..RUSSIAN };
const INTERNATIONAL: Constants =
    Constants { key: "international", geometry: Geometry::Ten, quiet_limit: 50, numeric: true, ..BRAZILIAN };
const POOL: Constants =
    Constants { key: "pool", must_take_most: false, quiet_limit: 60, numeric: true, black_opens: true, ..BRAZILIAN };
const ENGLISH: Constants = Constants {
    key: "english",
    men_capture_backwards: false,
    kings_fly: false,
    crowning: Crowning::EndsMove,
    quiet_limit: 80,
    ..POOL
};

impl Variant {
    /// Every variant, Russian first.
    pub const ALL: &[Variant] = &[
        Variant::Russian,
        Variant::English,
        Variant::International,
        Variant::Brazilian,
        Variant::Pool,
        Variant::Giveaway,
    ];

    /// Its place in `ALL`.
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    #[inline(always)]
    const fn constants(self) -> &'static Constants {
        match self {
            Variant::Russian => &RUSSIAN,
            Variant::English => &ENGLISH,
            Variant::International => &INTERNATIONAL,
            Variant::Brazilian => &BRAZILIAN,
            Variant::Pool => &POOL,
            Variant::Giveaway => &GIVEAWAY,
        }
    }

    /// The name in lower case, as commands and the database spell it.
    pub(crate) const fn key(self) -> &'static str {
        self.constants().key
    }

    /// The variant with exactly this key. Stored text is read with this, and what people type with `FromStr`.
    pub(crate) fn from_key(key: &str) -> Option<Variant> {
        Variant::ALL.iter().copied().find(|variant| variant.key() == key)
    }

    /// The position before the first move.
    pub(crate) const fn start(self) -> Position {
        Position::start_of(self)
    }
}

/// The rules of play.
impl Variant {
    #[inline(always)]
    pub(crate) const fn men_capture_backwards(self) -> bool {
        self.constants().men_capture_backwards
    }

    /// Whether a king moves and captures from any distance. Otherwise it steps and jumps as a man does, both ways.
    #[inline(always)]
    pub(crate) const fn kings_fly(self) -> bool {
        self.constants().kings_fly
    }

    /// Whether only the captures that take the most pieces are legal. A king counts as one piece.
    #[inline(always)]
    pub(crate) const fn must_take_most(self) -> bool {
        self.constants().must_take_most
    }

    #[inline(always)]
    pub(crate) const fn crowning(self) -> Crowning {
        self.constants().crowning
    }

    /// Whether the side that has no piece or no move wins.
    #[inline(always)]
    pub(crate) const fn is_giveaway(self) -> bool {
        self.constants().giveaway
    }

    /// The plies of king moves without a capture that draw a game.
    #[inline(always)]
    pub(crate) const fn quiet_limit(self) -> u32 {
        self.constants().quiet_limit
    }
}

/// The board, as the first player sees it.
impl Variant {
    #[inline(always)]
    pub(crate) const fn geometry(self) -> Geometry {
        self.constants().geometry
    }

    /// The files, or the ranks.
    pub(crate) const fn size(self) -> u8 {
        self.geometry().size() as u8
    }

    pub(crate) const fn square_count(self) -> u8 {
        self.geometry().square_count() as u8
    }

    /// The men fill all but the two middle ranks.
    pub(crate) const fn men_a_side(self) -> u8 {
        (self.square_count() - self.size()) / 2
    }

    /// The rank, counted from 0, on which the men of `color` are crowned.
    pub(crate) const fn far_rank(self, color: Color) -> u8 {
        [self.size() - 1, 0][color.index()]
    }

    /// The square on `file` and `rank`, both counted from 0; `None` if it is light or off the board.
    pub(crate) const fn square(self, file: u8, rank: u8) -> Option<Square> {
        let on_board = file < self.size() && rank < self.size();
        if on_board && file % 2 == rank % 2 { Some(Square::at(file, rank)) } else { None }
    }

    /// Every square, a1 first.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        self.geometry().each(self.geometry().squares())
    }
}

/// How its players write.
impl Variant {
    /// Whether squares go by number (`11-15`) and not by name (`c3-d4`).
    pub(crate) const fn is_numeric(self) -> bool {
        self.constants().numeric
    }

    pub(crate) const fn capture_sign(self) -> char {
        self.constants().capture_sign
    }

    /// Whether its books and files call the first player Black. In this program that side is always `Color::White`.
    pub(crate) const fn black_opens(self) -> bool {
        self.constants().black_opens
    }

    /// A square's number in PDN. The side that is called Black starts on the low numbers, with 1 at its near right.
    pub(crate) const fn number(self, square: Square) -> u8 {
        self.for_opener(self.size() / 2 * (self.size() - 1 - square.rank()) + square.file() / 2 + 1)
    }

    /// The square that has this `number`.
    pub(crate) fn numbered(self, number: u8) -> Option<Square> {
        let index = (1..=self.square_count()).contains(&number).then(|| self.for_opener(number) - 1)?;
        let width = self.size() / 2;
        let rank = self.size() - 1 - index / width;
        self.square(2 * (index % width) + rank % 2, rank)
    }

    /// Where Black opens, the numbers run the other way across the first player's board.
    const fn for_opener(self, number: u8) -> u8 {
        if self.black_opens() { self.square_count() + 1 - number } else { number }
    }

    /// What its players call a square: `11` or `c3`.
    pub(crate) fn label(self, square: Square) -> String {
        if self.is_numeric() { self.number(square).to_string() } else { square.to_string() }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// The text names no variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no variant {0:?}: choose from {names}", names = Variant::ALL.iter().map(|variant| variant.key()).collect::<Vec<_>>().join(", "))]
pub struct UnknownVariant(String);

/// Reads a name in any case. `checkers` is English.
impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(text: &str) -> Result<Variant, UnknownVariant> {
        let is = |name: &str| name.eq_ignore_ascii_case(text.trim());
        let named = Variant::ALL.iter().copied().find(|variant| is(variant.key()));
        named.or(is("checkers").then_some(Variant::English)).ok_or_else(|| UnknownVariant(text.to_owned()))
    }
}
