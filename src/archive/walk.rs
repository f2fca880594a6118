//! Where somebody stands in the explorer, short enough for the id of a button, so that nothing need be stored.

use serde::{Deserialize, Serialize};

use super::key::place;
use super::{Key, Label, Search, digits};
use crate::model::GameId;
use crate::notation::MoveNumber;
use crate::rules::{Color, DrawRule, Game, Move, Piece, Position, Variant};

/// An id has 100 characters, and this many of them are for the walk.
const MOST_CHARACTERS: usize = 84;
/// Each half of a board's id.
const HALF_DIGITS: usize = 6;
/// What a square can hold. Two squares make one digit.
const CONTENTS: [Option<Piece>; 5] = [
    None,
    Some(Piece::man(Color::White)),
    Some(Piece::man(Color::Black)),
    Some(Piece::king(Color::White)),
    Some(Piece::king(Color::Black)),
];

/// The moves that led to a position, and whose games are counted there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "WalkText")]
pub(crate) struct Walk {
    pub line: Game,
    /// The number of the line's first move.
    pub first_number: u32,
    pub player: Option<Key>,
    /// The side that `player` held. It is at the bottom of the picture.
    pub side: Option<Color>,
    /// The study board that the explorer was opened from.
    pub board: Option<GameId>,
}

impl Walk {
    /// The whole club's games, from a position.
    pub fn new(position: Position) -> Self {
        Self { line: Game::with_rule(position, DrawRule::None), first_number: 1, player: None, side: None, board: None }
    }

    pub fn position(&self) -> Position {
        self.line.position()
    }

    /// The games that are counted here.
    pub fn search(&self) -> Search {
        let position = Some(Key::position(&self.position()));
        Search { player: self.player, side: self.side, position, ..Search::default() }
    }

    /// One move further. A move that is not legal leaves the walk where it is.
    pub fn then(&self, mv: Move) -> Self {
        let mut next = self.clone();
        let _ = next.line.play(mv);
        next
    }

    /// Back to the position after so many plies.
    pub fn back_to(&self, plies: usize) -> Self {
        let mut earlier = self.clone();
        while earlier.line.moves().len() > plies {
            earlier.line.undo();
        }
        earlier
    }
}

/// The legal moves in an order that no change to the generator disturbs.
fn ordered_moves(position: &Position) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&mv| Label::of_move(position, mv));
    moves
}

/// The variant; then, unless it is the variant's start, the side to move and the squares.
fn position_text(position: &Position) -> String {
    let variant = position.variant();
    let mut text = digits::write(Variant::ALL.iter().position(|&other| other == variant).unwrap_or(0) as u64, 1);
    if *position != variant.start() {
        let mut pairs = [0; 25];
        for (square, piece) in position.pieces() {
            let content = CONTENTS.iter().position(|&content| content == Some(piece)).unwrap_or(0) as u64;
            pairs[place(square) as usize / 2] += content * 5u64.pow(place(square) % 2);
        }
        digits::push(&mut text, position.turn().index() as u64, 1);
        let used = pairs.iter().rposition(|&pair| pair != 0).map_or(0, |last| last + 1);
        pairs[..used].iter().for_each(|&pair| digits::push(&mut text, pair, 1));
    }
    text
}

fn read_position(text: &str) -> Option<Position> {
    let values: Vec<usize> = text.bytes().map(|digit| Some(digits::read(&[digit])? as usize)).collect::<Option<_>>()?;
    let variant = *Variant::ALL.get(*values.first()?)?;
    let [_, turn, pairs @ ..] = &values[..] else { return Some(variant.start()) };
    let pieces = variant.squares().filter_map(|square| {
        let pair = pairs.get(place(square) as usize / 2)?;
        Some((square, CONTENTS[pair / 5usize.pow(place(square) % 2) % 5]?))
    });
    Position::set_up(variant, *[Color::White, Color::Black].get(*turn)?, pieces, 0).ok()
}

fn board_text(GameId(id): GameId) -> String {
    [id as u64 >> 32, id as u64 % (1 << 32)].map(|half| digits::write(half, HALF_DIGITS)).concat()
}

fn read_board(text: &str) -> Option<GameId> {
    let (high, low) = text.as_bytes().split_at_checked(HALF_DIGITS)?;
    Some(GameId((digits::read(high)? << 32 | digits::read(low)?) as i64))
}

/// The player, the side, the first position, a digit for each move, the board and the first move's number, with dots
/// between them. Those at the end are left out if they say nothing.
#[derive(Deserialize)]
struct WalkText(String);

impl From<Walk> for String {
    /// A line that does not fit loses its earliest moves, so only the way back is cut short.
    fn from(walk: Walk) -> Self {
        let (player, side) = (walk.player.map(Key::to_text), walk.side.map(|side| side.index().to_string()));
        let whose = format!("{}.{}", player.unwrap_or_default(), side.unwrap_or_default());
        let (positions, moves) = (walk.line.positions(), walk.line.moves());
        let place_of = |ply: usize| ordered_moves(&positions[ply]).iter().position(|&mv| mv == moves[ply]);
        let places = (0..moves.len()).rev().map_while(|ply| place_of(ply).filter(|&place| place < 64));
        let backwards: Vec<_> = places.take(MOST_CHARACTERS).map(|place| digits::write(place as u64, 1)).collect();
        let board = walk.board.map(board_text).unwrap_or_default();
        let with = |kept: usize| {
            let path: String = backwards[..kept].iter().rev().map(String::as_str).collect();
            let first = moves.len() - kept;
            let number = MoveNumber { number: walk.first_number, side: positions[0].turn() }.after(first).number;
            let end = if number == 1 { format!(".{board}") } else { format!(".{board}.{number}") };
            format!("{whose}.{}.{path}{}", position_text(&positions[first]), end.trim_end_matches('.'))
        };
        (1..=backwards.len()).rev().map(with).find(|text| text.len() <= MOST_CHARACTERS).unwrap_or_else(|| with(0))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("not the text of a walk")]
struct NoWalk;

impl TryFrom<WalkText> for Walk {
    type Error = NoWalk;

    fn try_from(WalkText(text): WalkText) -> Result<Self, NoWalk> {
        let parts: Vec<_> = text.split('.').collect();
        let [player, side, first, path, ..] = parts[..] else { return Err(NoWalk) };
        let mut walk = Self::new(read_position(first).ok_or(NoWalk)?);
        walk.player = (!player.is_empty()).then(|| Key::from_text(player).ok_or(NoWalk)).transpose()?;
        let given = |part: usize| parts.get(part).filter(|text| !text.is_empty());
        walk.board = given(4).map(|text| read_board(text).ok_or(NoWalk)).transpose()?;
        walk.first_number = given(5).map_or(Ok(1), |text| text.parse().map_err(|_| NoWalk))?;
        walk.side = [Color::White, Color::Black].into_iter().find(|color| color.index().to_string() == side);
        for digit in path.bytes() {
            let place = digits::read(&[digit]).ok_or(NoWalk)? as usize;
            walk.line.play(*ordered_moves(&walk.position()).get(place).ok_or(NoWalk)?).map_err(|_| NoWalk)?;
        }
        Ok(walk)
    }
}
