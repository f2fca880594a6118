//! Why a typed move was not played, with what would work instead.

use crate::rules::{Route, Square};

/// Why a text names no one legal move. Each list holds one route for each move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not shaped like a move.
    #[error("that is not a move; write a step as c3-d4 and a capture as c3:e5:c7")]
    Unreadable,
    /// The move names a light square.
    #[error("{0} is a light square, and play is on the dark ones")]
    LightSquare(String),
    /// The move starts on an empty square.
    #[error("there is no piece on {0}")]
    EmptySquare(Square),
    /// The move starts on a piece of the side that is not to move.
    #[error("the piece on {0} belongs to the other side")]
    OpponentsPiece(Square),
    /// One of these captures has to be played.
    #[error("capturing is compulsory: play {}", choice(.0))]
    MustCapture(Vec<Route>),
    /// The capture stops short, and goes on in one of these ways.
    #[error("the capture must go on: play {}", choice(.0))]
    Unfinished(Vec<Route>),
    /// The text fits each of these moves.
    #[error("that fits more than one move: play {}", choice(.0))]
    Ambiguous(Vec<Route>),
    /// A man steps backwards.
    #[error("a man steps only forward; {}", instead(Some(*.from), .options))]
    Backwards {
        /// Where the man stands.
        from: Square,
        /// Its legal moves.
        options: Vec<Route>,
    },
    /// Any other illegal move.
    #[error("that move is not legal; {}", instead(*.from, .options))]
    Illegal {
        /// Where the piece stands, if the text names one piece.
        from: Option<Square>,
        /// That piece's legal moves, or all of them if the text names no one piece.
        options: Vec<Route>,
    },
}

/// "a, b or c".
fn choice(routes: &[Route]) -> String {
    let names: Vec<_> = routes.iter().map(Route::to_string).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}

fn instead(from: Option<Square>, options: &[Route]) -> String {
    match (from, options) {
        (Some(from), []) => format!("the piece on {from} has no move"),
        (Some(from), _) => format!("the piece on {from} can play {}", choice(options)),
        (None, []) => "there is no move left".into(),
        (None, _) => format!("play {}", choice(options)),
    }
}
