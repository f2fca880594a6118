//! When a game is drawn: the 15-move rule, or the tournament rules of section 7.2 of the FMJD-64 code.

use super::{Board, Color, Position};

/// The plies of king moves without a capture that draw a game.
pub(crate) const QUIET_LIMIT: u32 = 30;

/// Which draws a game knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DrawRule {
    /// The 15-move rule alone.
    Standard,
    /// Rules 7.2.3 to 7.2.6 and 7.2.8. Rule 7.2.7 needs a judge of winning positions, and is left out.
    Tournament,
    /// No draw, for a record that was played under rules we do not know.
    None,
}

/// Why a game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawReason {
    /// Each side made 15 moves in a row with kings only and without a capture.
    KingMoves,
    /// The same position stood three times with the same side to move (tournament rules).
    Repetition,
    /// Three or more kings did not take a lone king in 15 moves (tournament rules).
    ThreeKings,
    /// Both sides have kings, and nothing was taken or crowned in 30 moves with 4 or 5 pieces on the board, or in 60
    /// with 6 or 7 (tournament rules).
    Material,
    /// One or two pieces, a king among them, did not take a lone king in 5 moves (tournament rules).
    LoneKing,
}

/// A count that draws the game when `plies` reaches `limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DrawCount {
    pub(crate) reason: DrawReason,
    pub(crate) plies: u32,
    pub(crate) limit: u32,
}

impl DrawRule {
    /// Why the game that went through `positions` is drawn, if it is.
    pub(super) fn verdict(self, positions: &[Position]) -> Option<DrawReason> {
        let now = positions.last()?.board();
        if self == DrawRule::Tournament && positions.iter().filter(|earlier| earlier.board() == now).count() >= 3 {
            return Some(DrawReason::Repetition);
        }
        self.count(positions).filter(|count| count.plies >= count.limit).map(|count| count.reason)
    }

    /// The running count that is nearest to its limit.
    pub(super) fn count(self, positions: &[Position]) -> Option<DrawCount> {
        let plies = positions.last()?.quiet_plies();
        let king_moves = (plies > 0).then_some(DrawCount { reason: DrawReason::KingMoves, plies, limit: QUIET_LIMIT });
        match self {
            DrawRule::None => None,
            DrawRule::Standard => king_moves,
            DrawRule::Tournament => tournament_counts(positions)
                .chain(king_moves)
                .min_by_key(|count| count.limit.saturating_sub(count.plies)),
        }
    }
}

fn tournament_counts(positions: &[Position]) -> impl Iterator<Item = DrawCount> {
    let now = positions[positions.len() - 1].board();
    let material = |board: &Board| (board.occupied().count_ones(), board.kings.count_ones());
    let material_limit = match material(&now).0 {
        _ if now.own & now.kings == 0 || now.enemy & now.kings == 0 => None,
        4 | 5 => Some(60),
        6 | 7 => Some(120),
        _ => None,
    };
    let three_kings = |board: &Board| faces_lone_king(board, |_, kings| kings >= 3);
    let few_pieces = |board: &Board| faces_lone_king(board, |pieces, kings| pieces <= 2 && kings >= 1);
    let count = |reason, limit, plies: Option<u32>| Some(DrawCount { reason, plies: plies?, limit });
    [
        count(DrawReason::LoneKing, 10, plies_while(positions, few_pieces)),
        count(DrawReason::ThreeKings, 30, plies_while(positions, three_kings)),
        material_limit.and_then(|limit| {
            count(DrawReason::Material, limit, plies_while(positions, |board| material(board) == material(&now)))
        }),
    ]
    .into_iter()
    .flatten()
}

/// Whether one side is a lone king, and the other's numbers of pieces and of kings pass `test`.
fn faces_lone_king(board: &Board, test: impl Fn(u32, u32) -> bool) -> bool {
    [Color::White, Color::Black].into_iter().any(|color| {
        let (lone, other) = (board.side(color), board.side(color.opponent()));
        let (pieces, kings) = (other.count_ones(), (other & board.kings).count_ones());
        lone.count_ones() == 1 && lone & board.kings != 0 && test(pieces, kings)
    })
}

/// For how many plies `holds` has been true of the material; `None` if it is false now. The quiet plies that a
/// set-up position brings along count too, since they changed no material.
fn plies_while(positions: &[Position], holds: impl Fn(&Board) -> bool) -> Option<u32> {
    let run = positions.iter().rev().take_while(|position| holds(&position.board())).count();
    let before = if run == positions.len() { positions[0].quiet_plies() } else { 0 };
    Some((run.checked_sub(1)? as u32).saturating_add(before))
}
