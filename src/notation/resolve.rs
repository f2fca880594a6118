//! Finds the legal move that a list of squares means, or the most useful reason why there is none.

use super::MoveError;
use super::spot::Spot;
use crate::rules::{Color, Move, Position, Route, Square};

/// The legal moves that `spots` can mean, each once. There are at least two spots.
///
/// They are a move's two ends and any of its landing squares, in order. A route given in full wins over a longer
/// capture that merely shares its ends, which could not otherwise be told from it.
pub(super) fn candidates(spots: &[Spot], position: &Position) -> Vec<Move> {
    let (first, last) = (spots[0], spots[spots.len() - 1]);
    let mut moves: Vec<Move> =
        position.legal_moves().into_iter().filter(|mv| first.fits(mv.from()) && last.fits(mv.to())).collect();
    if moves.is_empty() || (moves.len() == 1 && spots.len() == 2) {
        return moves;
    }
    let mut routes = position.routes();
    routes.retain(|route| follows(spots, route.squares()));
    let in_full = |route: &Route| route.squares().len() == spots.len();
    if spots.iter().all(|spot| spot.rank.is_some()) && routes.iter().any(in_full) {
        routes.retain(in_full);
    }
    moves.retain(|&mv| routes.iter().any(|route| route.mv() == mv));
    moves
}

/// Whether `spots` are the ends of `squares` and some of those between, in order.
fn follows(spots: &[Spot], squares: &[Square]) -> bool {
    let ([first, between @ .., last], [from, landings @ .., to]) = (spots, squares) else {
        return false;
    };
    let mut landings = landings.iter();
    first.fits(*from) && last.fits(*to) && between.iter().all(|spot| landings.any(|&square| spot.fits(square)))
}

/// The routes of `moves`, in alphabetical order.
pub(super) fn listed(position: &Position, moves: &[Move]) -> Vec<Route> {
    let mut routes: Vec<Route> = moves.iter().map(|&mv| position.route(mv)).collect();
    routes.sort_by_cached_key(Route::to_string);
    routes
}

/// Explains spots that have no candidates.
pub(super) fn diagnose(spots: &[Spot], position: &Position) -> MoveError {
    if let Some(light) = spots.iter().find(|spot| spot.is_light()) {
        return MoveError::LightSquare(light.to_string());
    }
    let unfinished = unfinished(spots, position);
    if !unfinished.is_empty() {
        return MoveError::Unfinished(unfinished);
    }
    let legal: Vec<Route> = listed(position, &position.legal_moves());
    let must_capture = legal.iter().any(|route| route.mv().is_capture());
    let Some(from) = spots[0].square() else {
        return if must_capture {
            MoveError::MustCapture(legal)
        } else {
            MoveError::Illegal { from: None, options: legal }
        };
    };
    let piece = match position.piece_at(from) {
        None => return MoveError::EmptySquare(from),
        Some(piece) if piece.color() != position.turn() => return MoveError::OpponentsPiece(from),
        Some(piece) => piece,
    };
    let options: Vec<Route> = legal.iter().filter(|route| route.mv().from() == from).cloned().collect();
    let step = if let [_, to] = spots { to.square() } else { None };
    if must_capture && (options.is_empty() || step.is_some_and(|to| is_slide(position, from, to))) {
        MoveError::MustCapture(legal)
    } else if !piece.is_king() && step.is_some_and(|to| is_step_back(piece.color(), from, to)) {
        MoveError::Backwards { from, options }
    } else {
        MoveError::Illegal { from: Some(from), options }
    }
}

/// The captures that begin as `spots` do and go further, one route for each move.
fn unfinished(spots: &[Spot], position: &Position) -> Vec<Route> {
    let mut found: Vec<Route> = Vec::new();
    for route in position.routes() {
        let begins = (2..route.squares().len()).any(|length| follows(spots, &route.squares()[..length]));
        if begins && found.iter().all(|other| other.mv() != route.mv()) {
            found.push(route);
        }
    }
    found.sort_by_cached_key(Route::to_string);
    found
}

/// Whether `to` is on a diagonal from `from` with no piece between them.
fn is_slide(position: &Position, from: Square, to: Square) -> bool {
    let diagonal = |a: Square, b: Square| a.file().abs_diff(b.file()) == a.rank().abs_diff(b.rank());
    let between = |square: Square| {
        let files = from.file().min(to.file()) + 1..from.file().max(to.file());
        files.contains(&square.file()) && diagonal(from, square) && diagonal(square, to)
    };
    diagonal(from, to) && !position.pieces().any(|(square, _)| between(square))
}

fn is_step_back(color: Color, from: Square, to: Square) -> bool {
    let (behind, ahead) = if color == Color::White { (to, from) } else { (from, to) };
    behind.rank() + 1 == ahead.rank() && from.file().abs_diff(to.file()) == 1
}

#[cfg(test)]
mod tests {
    use crate::rules::Position;

    /// The route played, or the refusal.
    fn answer(fen: &str, text: &str) -> String {
        let position: Position = fen.parse().unwrap();
        position.read_move(text).map_or_else(|error| error.to_string(), |mv| position.route(mv).to_string())
    }

    #[test]
    fn a_capture_is_named_by_its_ends_and_any_of_its_landings() {
        for text in ["a3:e3", "a3:c5:e3", "a3:e7:e3", "a3:c5:e7:g5:e3"] {
            assert_eq!(answer("W:Wa3:Bb4,d6,f6,f4", text), "a3:c5:e7:g5:e3");
        }
    }

    #[test]
    fn a_full_route_wins_over_a_longer_capture_with_the_same_ends() {
        assert_eq!(answer("W:WKf8:Bc5,e5,g5,g7,h8", "f8:b4"), "f8:b4");
    }

    #[test]
    fn routes_with_one_effect_are_one_move() {
        let ring: Position = "W:Wc1:Bb2,b4,d2,d4,h8".parse().unwrap();
        for text in ["c1:c1", "c1:e3:c5:a3:c1", "c1:a3:c5:e3:c1"] {
            assert_eq!(ring.read_move(text), Ok(ring.legal_moves()[0]));
        }
    }

    #[test]
    fn a_refusal_says_why_and_what_would_work() {
        for (fen, text, expected) in [
            ("start", "c3-c4", "c4 is a light square, and play is on the dark ones"),
            ("start", "d4-e5", "there is no piece on d4"),
            ("start", "f6-e5", "the piece on f6 belongs to the other side"),
            ("start", "a3-c5", "that move is not legal; the piece on a3 can play a3-b4"),
            ("start", "b2-c3", "that move is not legal; the piece on b2 has no move"),
            ("W:Wh4:Bh8", "h4-g3", "a man steps only forward; the piece on h4 can play h4-g5"),
            ("W:Wd4,h2:Bc3,h8", "h2-g3", "capturing is compulsory: play d4:b2"),
            ("W:Wd4,h2:Bc3,h8", "d4-e5", "capturing is compulsory: play d4:b2"),
            ("W:Wb6:Bc7,f6", "b6:d8:e7", "that move is not legal; the piece on b6 can play b6:d8:g5 or b6:d8:h4"),
            ("W:Wc3:Bd4,d6", "c3:e5", "the capture must go on: play c3:e5:c7"),
        ] {
            assert_eq!(answer(fen, text), expected);
        }
        let both = answer("W:We1:Bd2,d4,f2,f4,f6", "e1:g7");
        assert!(both.contains("more than one") && both.contains("e1:c3:e5:g7") && both.contains("e1:g3:e5:g7"));
    }
}
