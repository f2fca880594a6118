//! A person's move.

use super::{Event, Input, Refusal, Table, Verdict};
use crate::notation::Typed;

impl Table {
    pub(super) fn make_move(&mut self, input: &Input, typed: &Typed) -> Verdict {
        // Looked at before the game's end, so that the move which ended it is a repeat too.
        if let Some(contest) = &self.contest
            && let Some(side) = contest.side_held_by(input.who.id)
            && input.id <= contest.inputs[side.index()]
        {
            return Err(Refusal::Repeated);
        }
        let contest = self.live_mut()?;
        let side = contest.side_of(input)?;
        if side != contest.turn() {
            return Err(Refusal::NotYourTurn);
        }
        let mv = typed.resolve(&contest.game.position()).map_err(Refusal::BadMove)?;
        contest.inputs[side.index()] = input.id;
        contest.advance(mv, input.at);
        Ok(vec![Event::Board])
    }
}
