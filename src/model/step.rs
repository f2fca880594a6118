//! Adaptive's ladder: a player climbs a step with each win and drops one with each loss.

use super::GameResult;
pub(crate) use crate::coach::Step;

impl Step {
    /// Where a game played at this step sends its player. The ladder's ends hold them.
    pub fn after(self, result: GameResult) -> Self {
        let number = match result {
            GameResult::Win => self.number() + 1,
            GameResult::Draw => self.number(),
            GameResult::Loss => self.number() - 1,
        };
        Self::new(number).unwrap_or(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_climbs_a_loss_drops_and_the_ends_hold() {
        let after = |step| {
            [GameResult::Win, GameResult::Draw, GameResult::Loss]
                .map(|result| Step::new(step).unwrap().after(result).number())
        };
        assert_eq!([after(1), after(3), after(10)], [[2, 1, 1], [4, 3, 2], [10, 10, 9]]);
    }
}
