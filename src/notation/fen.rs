//! Positions as FEN: written with algebraic squares, read with either kind, and refused with a cause.

use std::fmt;
use std::str::FromStr;

use super::alphabet::is_dash;
use super::spot::{Spot, numbered};
use super::{book, excerpt};
use crate::rules::{Color, Piece, Position, SetupError, Square};

/// The largest draw counter that we keep, as lidraughts does.
const MOST_QUIET_PLIES: u32 = 100;

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// There is no text.
    #[error("the position is empty; give a FEN such as W:Wc3,Ke5:Bh8, or the word start")]
    Empty,
    /// The first field is not a side to move.
    #[error("a FEN starts with W or B for the side to move, as in W:Wc3,Ke5:Bh8, not with \"{0}\"")]
    Turn(String),
    /// A field is neither a side's pieces nor a counter.
    #[error("\"{0}\" is not a FEN field; each list of pieces starts with W or B, as in W:Wc3,Ke5:Bh8")]
    Field(String),
    /// A side has no list, not even an empty one.
    #[error("the list of {0:?}'s pieces is missing")]
    MissingSide(Color),
    /// A side has two lists.
    #[error("{0:?}'s pieces are listed twice")]
    RepeatedSide(Color),
    /// An entry in a list is not a square.
    #[error("\"{0}\" is not a square; write a1 to h8 or 1 to 32, with K before a king")]
    Square(String),
    /// A piece is on a light square.
    #[error("{0} is a light square, and pieces stand only on dark ones")]
    LightSquare(String),
    /// Some squares are numbers and some are names.
    #[error("the squares must be all names (c3) or all numbers (22)")]
    MixedSquares,
    /// An `H` or `F` field holds no number.
    #[error("\"{0}\" is not a counter; write H or F and a number, as in H12")]
    Counter(String),
    /// Two pieces are on one square.
    #[error("two pieces are on {0}")]
    Occupied(Square),
    /// A man is on the row where it would have been crowned.
    #[error("a man on {0} would have been crowned; write K{0} for a king")]
    UncrownedMan(Square),
    /// A side has more pieces than it starts with.
    #[error("{0:?} has more than 12 pieces")]
    TooManyPieces(Color),
    /// The board is empty.
    #[error("there are no pieces on the board")]
    NoPieces,
}

impl From<SetupError> for FenError {
    fn from(error: SetupError) -> Self {
        match error {
            SetupError::Occupied(square) => Self::Occupied(square),
            SetupError::UncrownedMan(square) => Self::UncrownedMan(square),
            SetupError::TooManyPieces(color) => Self::TooManyPieces(color),
            SetupError::NoPieces => Self::NoPieces,
        }
    }
}

/// Reads a FEN, the word `start`, or a position as books print it (`White: c3, king e5; Black: h8`).
///
/// ```
/// let position: shashki::Position = "W:W22,K15:B4".parse()?;
/// assert_eq!(position.to_string(), "W:Wc3,Ke5:Bh8");
/// # Ok::<(), shashki::FenError>(())
/// ```
impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let text = unwrapped(text);
        if text.is_empty() {
            Err(FenError::Empty)
        } else if text.eq_ignore_ascii_case("start") {
            Ok(Self::start())
        } else if book::names_a_side(text) {
            book::read(text)
        } else {
            read(text)
        }
    }
}

/// Writes the FEN, with `:H` and the count of quiet king plies when that is running.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", letter(self.turn()))?;
        for color in [Color::White, Color::Black] {
            write!(f, ":{}", letter(color))?;
            for (index, (square, piece)) in self.pieces().filter(|(_, piece)| piece.color() == color).enumerate() {
                let comma = if index == 0 { "" } else { "," };
                let king = if piece.is_king() { "K" } else { "" };
                write!(f, "{comma}{king}{square}")?;
            }
        }
        match self.quiet_plies() {
            0 => Ok(()),
            plies => write!(f, ":H{plies}"),
        }
    }
}

fn letter(color: Color) -> char {
    match color {
        Color::White => 'W',
        Color::Black => 'B',
    }
}

fn side(letter: &str) -> Option<Color> {
    match letter {
        "W" | "w" => Some(Color::White),
        "B" | "b" | "В" => Some(Color::Black),
        _ => None,
    }
}

/// Drops what comes along when a FEN is copied: backticks, quotes, a final dot, the PDN tag around it.
fn unwrapped(text: &str) -> &str {
    let wrapping = |c: char| c.is_whitespace() || "`\"'«»“”[].\u{feff}".contains(c);
    let text = text.trim_matches(wrapping);
    match text.split_at_checked(3) {
        Some((name, rest)) if name.eq_ignore_ascii_case("fen") => {
            rest.trim_start_matches(|c| wrapping(c) || c == ':' || c == '=')
        }
        _ => text,
    }
}

fn read(text: &str) -> Result<Position, FenError> {
    let mut fields = text.split(':').map(str::trim);
    let turn = fields.next().unwrap_or_default();
    let turn = side(turn).ok_or_else(|| FenError::Turn(excerpt(turn)))?;
    let mut setup = Setup::default();
    let mut quiet_plies = 0;
    for field in fields.filter(|field| !field.is_empty()) {
        let (kind, rest) = field.split_at(field.ceil_char_boundary(1));
        let counter = || rest.parse::<u32>().map_err(|_| FenError::Counter(excerpt(field)));
        if let Some(color) = side(kind) {
            setup.open(color)?;
            for entry in rest.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
                match entry.strip_prefix(['K', 'k', 'К', 'к']) {
                    Some(squares) => setup.place(Piece::king(color), squares.trim_start())?,
                    None => setup.place(Piece::man(color), entry)?,
                }
            }
        } else if kind.eq_ignore_ascii_case("H") {
            quiet_plies = counter()?.min(MOST_QUIET_PLIES);
        } else if kind.eq_ignore_ascii_case("F") {
            counter()?;
        } else {
            return Err(FenError::Field(excerpt(field)));
        }
    }
    setup.finish(turn, quiet_plies)
}

/// The pieces read so far.
#[derive(Default)]
pub(super) struct Setup {
    pieces: Vec<(Square, Piece)>,
    listed: [bool; 2],
    numeric: Option<bool>,
}

impl Setup {
    /// Starts a side's list.
    pub fn open(&mut self, color: Color) -> Result<(), FenError> {
        if std::mem::replace(&mut self.listed[color.index()], true) {
            return Err(FenError::RepeatedSide(color));
        }
        Ok(())
    }

    /// Puts `piece` on a named square, a numbered one or a range of numbers.
    pub fn place(&mut self, piece: Piece, text: &str) -> Result<(), FenError> {
        let spot = Spot::algebraic(text);
        if let Some(spot) = spot {
            let square = spot.square().ok_or_else(|| FenError::LightSquare(spot.to_string()))?;
            self.pieces.push((square, piece));
        } else {
            let (first, last) = text.split_once(is_dash).unwrap_or((text, text));
            let (first, last) = numbered(first)
                .zip(numbered(last))
                .filter(|(first, last)| first.number() <= last.number())
                .ok_or_else(|| FenError::Square(excerpt(text)))?;
            let squares = (first.number()..=last.number()).filter_map(Square::from_number);
            self.pieces.extend(squares.map(|square| (square, piece)));
        }
        if self.numeric.replace(spot.is_none()) == Some(spot.is_some()) {
            return Err(FenError::MixedSquares);
        }
        Ok(())
    }

    pub fn finish(self, turn: Color, quiet_plies: u32) -> Result<Position, FenError> {
        match [Color::White, Color::Black].into_iter().find(|color| !self.listed[color.index()]) {
            Some(color) => Err(FenError::MissingSide(color)),
            None => Ok(Position::from_pieces(turn, self.pieces, quiet_plies)?),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fen(text: &str) -> Result<String, FenError> {
        text.parse::<Position>().map(|position| position.to_string())
    }

    #[test]
    fn every_spelling_is_written_back_in_one_form() {
        for text in [
            "W:Wc3,Ke5:Bh8",
            "W:Bh8:WKe5,c3.",
            "w:wC3, kE5 :bH8",
            "W:W22,K15:B4:H0:F1",
            "`W:Wc3,Ke5,:Bh8`",
            "[FEN \"W:Wc3,Ke5:Bh8\"]",
        ] {
            assert_eq!(fen(text).as_deref(), Ok("W:Wc3,Ke5:Bh8"), "{text}");
        }
    }

    #[test]
    fn ranges_counters_and_empty_lists_are_read() {
        assert_eq!("W:W21-32:B1-12".parse(), Ok(Position::start()));
        assert_eq!(" Start ".parse(), Ok(Position::start()));
        assert_eq!(fen("B:WK4-6:B9").unwrap(), "B:WKa7,Kc7,Kh8:Bb6");
        assert_eq!(fen("B:WKc1:BKh8:H29:F40").unwrap(), "B:WKc1:BKh8:H29");
        assert_eq!(fen("B:Wa1:B").unwrap(), "B:Wa1:B");
    }

    #[test]
    fn an_impossible_position_is_refused_with_its_cause() {
        let square = |name| Spot::algebraic(name).and_then(Spot::square).unwrap();
        for (text, cause) in [
            (" ", FenError::Empty),
            ("?:Wc3:Bh8", FenError::Turn("?".into())),
            ("W:Wc3:Xh8", FenError::Field("Xh8".into())),
            ("W:Wc3", FenError::MissingSide(Color::Black)),
            ("W:Wc3:We3:Bh8", FenError::RepeatedSide(Color::White)),
            ("W:W33:B1", FenError::Square("33".into())),
            ("W:W32-21:B1", FenError::Square("32-21".into())),
            ("W:Wc4:Bh8", FenError::LightSquare("c4".into())),
            ("W:Wc3:B4", FenError::MixedSquares),
            ("W:Wc3:Bh8:Hx", FenError::Counter("Hx".into())),
            ("W:Wc3:Bc3", FenError::Occupied(square("c3"))),
            ("W:Wb8:Bh8", FenError::UncrownedMan(square("b8"))),
            ("W:W20-32:B1", FenError::TooManyPieces(Color::White)),
            ("W:W:B", FenError::NoPieces),
        ] {
            assert_eq!(fen(text), Err(cause), "{text}");
        }
    }
}
