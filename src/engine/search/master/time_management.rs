//! Time management: how soon Master may stop deepening when a move looks obvious.

use super::Line;
use crate::rules::Move;

/// A score that falls by this much in one iteration is a sign of trouble.
const ALARMING_FALL: i32 = 8;

/// Watches the best line from one iteration to the next.
#[derive(Default)]
pub(super) struct TimeManager {
    /// The last iteration's best move and its score.
    last: Option<(Move, i32)>,
    /// For how many iterations in a row that move has stayed the best.
    stable_for: u32,
}

impl TimeManager {
    /// Takes in an iteration's best line, and gives the share of the budget beyond which no further one should begin.
    /// An iteration takes about half as long as all before it, so a search spends somewhat more than this.
    pub(super) fn share_worth_spending(&mut self, best: &Line) -> f64 {
        let (mv, score) = (best.moves[0], best.score);
        let last = self.last.replace((mv, score));
        self.stable_for = if last.is_some_and(|(last, _)| last == mv) { self.stable_for + 1 } else { 0 };
        let share = match self.stable_for {
            0..2 => 0.55,
            2..6 => 0.38,
            6..10 => 0.27,
            10.. => 0.2,
        };
        if last.is_some_and(|(_, last)| last - score >= ALARMING_FALL) { 2.0 * share } else { share }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Position;

    #[test]
    fn a_steady_move_needs_less_and_a_new_move_or_a_falling_score_more() {
        let (moves, mut timing) = (Position::start().legal_moves(), TimeManager::default());
        let mut share = |index: usize, score| {
            timing.share_worth_spending(&Line { moves: vec![moves[index]], score, depth: 1, exact: false })
        };
        let steady: Vec<f64> = (0..12).map(|_| share(0, 20)).collect();
        assert!(steady.is_sorted_by(|earlier, later| earlier >= later) && steady[11] < steady[0] / 2.0);
        assert!(share(0, 0) > steady[11]);
        assert_eq!(share(1, 0), steady[0]);
    }
}
