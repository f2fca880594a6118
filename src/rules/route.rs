//! The squares that a move passes through. Routes come from a plain walk over coordinates that shares no logic with
//! the bitboard generator, so each checks the other.

use std::fmt;

use super::{Color, Move, Piece, Position, Square};

/// One way to play a move: its origin and every square where the piece lands. Shown as `c3-d4` or `c3:e5:c7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    squares: Vec<Square>,
    mv: Move,
}

impl Route {
    /// The origin, then each landing square.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The move that this route plays.
    pub fn mv(&self) -> Move {
        self.mv
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.mv.is_capture() { ':' } else { '-' };
        write!(f, "{}", self.squares[0])?;
        self.squares[1..].iter().try_for_each(|square| write!(f, "{sign}{square}"))
    }
}

impl Position {
    /// The usual route of a move: where a king does not turn, it lands just behind the piece that it took.
    /// A move that is not legal here gets its two ends.
    pub fn route(&self, mv: Move) -> Route {
        let found = mv.is_capture().then(|| self.routes().into_iter().find(|route| route.mv == mv));
        found.flatten().unwrap_or_else(|| Route { squares: vec![mv.from(), mv.to()], mv })
    }

    /// Every legal route, including those that differ only in where the piece lands on the way.
    pub(crate) fn routes(&self) -> Vec<Route> {
        let walks = || {
            let own = self.pieces().filter(|(_, piece)| piece.color() == self.turn());
            own.map(|(from, piece)| Walk { position: self, piece, squares: vec![from], jumped: 0 })
        };
        let captures: Vec<Route> = walks().flat_map(|walk| walk.captures()).collect();
        if captures.is_empty() { walks().flat_map(|walk| walk.steps()).collect() } else { captures }
    }
}

const DIRECTIONS: [(i8, i8); 4] = [(-1, 1), (1, 1), (-1, -1), (1, -1)];

/// The squares along a diagonal from `from`, nearest first.
fn ray(from: Square, (right, up): (i8, i8)) -> impl Iterator<Item = Square> {
    let next = move |at: &Square| Square::new(at.file().checked_add_signed(right)?, at.rank().checked_add_signed(up)?);
    std::iter::successors(next(&from), next)
}

/// A piece part of the way through its move.
struct Walk<'a> {
    position: &'a Position,
    piece: Piece,
    squares: Vec<Square>,
    jumped: u64,
}

impl Walk<'_> {
    fn at(&self) -> Square {
        self.squares[self.squares.len() - 1]
    }

    fn is_king(&self) -> bool {
        let far_rank = if self.piece.color() == Color::White { 7 } else { 0 };
        self.piece.is_king() || self.squares.iter().any(|square| square.rank() == far_rank)
    }

    fn reach(&self) -> usize {
        if self.is_king() { 7 } else { 1 }
    }

    fn is_free(&self, square: &Square) -> bool {
        *square == self.squares[0] || self.position.piece_at(*square).is_none()
    }

    fn then(&self, landing: Square, jumped: u64) -> Self {
        Walk { squares: [&self.squares[..], &[landing]].concat(), jumped: self.jumped | jumped, ..*self }
    }

    fn into_route(self) -> Route {
        let (from, to) = (self.squares[0].bit(), self.at().bit());
        let mv = match self.piece.is_king() {
            true => Move::of_king(from, to, self.jumped),
            false => Move::of_man(from, to, self.jumped, self.is_king()),
        };
        Route { squares: self.squares, mv }
    }

    fn steps(&self) -> Vec<Route> {
        let forward = if self.piece.color() == Color::White { 1 } else { -1 };
        let directions = DIRECTIONS.into_iter().filter(|&(_, up)| self.piece.is_king() || up == forward);
        directions
            .flat_map(|direction| ray(self.at(), direction).take(self.reach()).take_while(|to| self.is_free(to)))
            .map(|to| self.then(to, 0).into_route())
            .collect()
    }

    /// Every complete route that goes on from here with at least one more jump.
    fn captures(&self) -> Vec<Route> {
        let mut routes = Vec::new();
        for direction in DIRECTIONS {
            let Some(prey) = ray(self.at(), direction).take(self.reach()).find(|square| !self.is_free(square)) else {
                continue;
            };
            let own = self.position.piece_at(prey).is_some_and(|piece| piece.color() == self.piece.color());
            if own || self.jumped & prey.set() != 0 {
                continue;
            }
            let landings = ray(prey, direction).take(self.reach()).take_while(|to| self.is_free(to));
            let landed: Vec<Walk> = landings.map(|to| self.then(to, prey.set())).collect();
            let longer: Vec<Route> = landed.iter().flat_map(Walk::captures).collect();
            if longer.is_empty() {
                routes.extend(landed.into_iter().map(Walk::into_route));
            } else {
                routes.extend(longer);
            }
        }
        routes
    }
}
