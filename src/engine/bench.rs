//! A fixed set of Master's searches. Its node count changes only when the search or the net does.

use std::time::Duration;

use cpu_time::ThreadTime;

use super::{Budget, Level, Limits, Searcher, Stop};
use crate::rules::{Game, Variant};

/// Master plays one game against itself at `depth` from each first move, without endgame tables, for at most 50 plies.
/// Returns the nodes and the processor time.
pub(crate) fn bench(variant: Variant, depth: u32) -> (u64, Duration) {
    let (mut searcher, mut total, started) = (Searcher::standalone(), 0, ThreadTime::now());
    for first in variant.start().legal_moves() {
        let mut game = Game::new(variant.start().play(first));
        while game.outcome().is_none() && game.moves().len() < 50 {
            let (budget, mut nodes) =
                (Budget::new(Limits { depth: Some(depth), ..Limits::default() }, Stop::default()), 0);
            let line =
                searcher.think(&game.position(), Level::Master, 0, budget, &mut |_, budget| nodes = budget.nodes);
            game.play(line.expect("a game that goes on has a move").moves[0]).expect("the move is legal");
            total += nodes;
        }
    }
    (total, started.elapsed())
}

#[cfg(test)]
mod tests {
    /// Only a change to the Russian search or net may change this count, and a match must confirm such a change.
    #[test]
    fn node_count_is_unchanged() {
        assert_eq!(super::bench(super::Variant::Russian, 5).0, 193_295);
    }
}
