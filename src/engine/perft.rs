//! Counts the move tree, to check and to time the generator.

use crate::rules::{Board, Position};

/// How many sequences of `depth` moves start at `position`. Draws are ignored.
pub(crate) fn perft(position: &Position, depth: u32) -> u64 {
    if depth == 0 { 1 } else { count(&position.board(), depth) }
}

accelerated! {
    fn count(board: &Board, depth: u32) -> u64 {
        let mut total = 0;
        match depth {
            1 => total = leaves(board),
            2 => board.each_move(#[inline(always)] |mv| total += leaves(&board.play(mv))),
            _ => board.each_move(#[inline(always)] |mv| total += count(&board.play(mv), depth - 1)),
        }
        total
    }
}

#[inline(always)]
fn leaves(board: &Board) -> u64 {
    if board.must_capture() { board.count_captures().into() } else { board.count_quiet_moves().into() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn counts_match_the_published_ones() {
        for line in include_str!("../../tests/data/perft.tsv").lines().filter(|line| !line.starts_with('#')) {
            let [fen, depth, count] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
            assert_eq!(super::perft(&fen.parse().unwrap(), depth.parse().unwrap()).to_string(), count, "{line}");
        }
    }
}
