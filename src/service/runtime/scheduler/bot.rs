//! The searches that the bot makes on its own account: its moves, and level openings.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use super::{Claim, Scheduler, Size};
use crate::engine::{Level, Searcher};
use crate::model::{Seat, ServerId, Step, Strength, fresh_seed};
use crate::rules::{Color, Position, Variant};
use crate::service::runtime::{ServiceError, ServiceResult};
use crate::table::{Contest, Purpose, Signal};

fn size_of_move(level: Strength) -> Size {
    match level {
        Strength::Fixed(Level::Easy | Level::Hard) => Size::Instant,
        Strength::Fixed(Level::Expert) => Size::Tenth,
        Strength::Adaptive(step) if step.number() < Step::COUNT => Size::Instant,
        _ => Size::Second,
    }
}

fn is_even(position: &Position) -> bool {
    2 * position.pieces().filter(|(_, piece)| piece.color() == Color::White).count() == position.pieces().count()
}

/// Four random plies after which the sides have as many men, nothing hangs, and Expert sees less than a third of a man
/// in it. Where such openings are rare, it is the most level of a dozen.
fn balanced_opening(searcher: &mut Searcher, variant: Variant, seed: u64) -> Position {
    let mut rng = SmallRng::seed_from_u64(seed);
    let mut step = |position: Position, _| position.legal_moves().choose(&mut rng).map(|&mv| position.play(mv));
    let openings = std::iter::repeat_with(|| (0..4).try_fold(variant.start(), &mut step)).flatten();
    let (mut least, mut most_level) = (i32::MAX, variant.start());
    for position in openings.filter(|position| is_even(position) && !position.must_capture()).take(12) {
        let lead = searcher.choose(&position, Level::Expert, 0).map_or(i32::MAX, |choice| choice.score.abs());
        if lead < 30 {
            return position;
        } else if lead < least {
            (least, most_level) = (lead, position);
        }
    }
    most_level
}

impl Scheduler {
    /// What to tell a table whose bot has to move: the move, or why fair play forbids it. The search is charged to the
    /// bot's opponent.
    pub async fn bot_move(&self, server: Option<ServerId>, contest: Contest, level: Strength) -> ServiceResult<Signal> {
        let member = contest.seats.iter().find_map(Seat::person).map(|person| person.id).unwrap_or_default();
        let (claim, stamp, position) = (Claim { server, member }, contest.stamp(), contest.game.position());
        // The whole game goes to the search, so that the bot sees repetitions.
        let choose = move |searcher: &mut Searcher, _: &Position| match level {
            Strength::Fixed(level) => searcher.choose(&contest.game, level, fresh_seed()),
            Strength::Adaptive(step) => step.choose(searcher, &contest.game, fresh_seed()),
        };
        match self.search(claim, size_of_move(level), Purpose::Move, position, choose).await {
            Ok(choice) => Ok(Signal::BotMove { stamp, choice: choice.ok_or(ServiceError::Panicked)? }),
            Err(error) => error.refusal().map(|&refusal| Signal::Barred { stamp, refusal }).ok_or(error),
        }
    }

    /// A random start that is about level. Nobody chooses the position or learns a move, so fair play has no say.
    pub async fn balanced_opening(&self, claim: Claim, variant: Variant) -> ServiceResult<Position> {
        self.with_searcher(claim, Size::Second, move |searcher| balanced_opening(searcher, variant, fresh_seed())).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_random_opening_is_level_and_whites_to_play() {
        for (&variant, seed) in Variant::ALL.iter().zip(0..) {
            let position = balanced_opening(&mut Searcher::new(), variant, seed);
            let count = |side| position.pieces().filter(|(_, piece)| piece.color() == side).count();
            assert!(position.variant() == variant && position != variant.start());
            assert_eq!((position.turn(), count(Color::White)), (Color::White, count(Color::Black)));
        }
    }
}
