//! Counts material as a player does at a glance: in men, with the pending captures played out.

use crate::rules::{Move, Position};

/// A king's worth in men.
const KING: i32 = 3;

/// By how many men the side to move leads.
pub(super) fn lead(position: &Position) -> i32 {
    let board = position.board();
    let worth = |side: u64| side.count_ones() as i32 + (KING - 1) * (side & board.kings).count_ones() as i32;
    worth(board.own) - worth(board.enemy)
}

/// The lead of the side to move once nobody has to capture.
pub(super) fn settled(position: &Position) -> i32 {
    if !position.board().must_capture() {
        return lead(position);
    }
    position.legal_moves().into_iter().map(|mv| settled_after(position, mv)).max().unwrap_or(0)
}

/// The mover's lead after `mv` and the captures that follow it.
pub(super) fn settled_after(position: &Position, mv: Move) -> i32 {
    -settled(&position.play(mv))
}

/// The moves that lose nothing to a plain capture, or else those that lose least. Empty only if there is no move.
pub(super) fn safe_moves(position: &Position) -> Vec<Move> {
    let moves: Vec<_> = position.legal_moves().into_iter().map(|mv| (mv, settled_after(position, mv))).collect();
    let best = moves.iter().map(|&(_, lead)| lead).max().unwrap_or(0);
    let enough = if position.board().must_capture() { best } else { best.min(lead(position)) };
    moves.into_iter().filter(|&(_, lead)| lead >= enough).map(|(mv, _)| mv).collect()
}

/// Whether the side that has just moved crowns a man within `moves` more moves, whatever the answers, and is then
/// left with a lead above `floor`.
pub(super) fn runs_through(position: &Position, moves: u32, floor: i32) -> bool {
    let runs = |position: Position| {
        position.legal_moves().into_iter().filter(|mv| !mv.by_king()).any(|mv| match mv.crowns() {
            true => settled_after(&position, mv) > floor,
            false => {
                let rank = u32::from(mv.to().rank());
                let to_go = if position.turn().index() == 0 { 7 - rank } else { rank };
                to_go < moves && runs_through(&position.play(mv), moves - 1, floor)
            }
        })
    };
    let answers = position.legal_moves();
    !answers.is_empty() && answers.into_iter().all(|answer| runs(position.play(answer)))
}
