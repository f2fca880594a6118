//! A person's move.

use super::{Contest, Event, Input, Refusal, Stamp, Table, Verdict};
use crate::notation::Typed;
use crate::rules::Move;

impl Table {
    pub(super) fn make_move(&mut self, input: &Input, typed: &Typed) -> Verdict {
        let contest = self.moving(input, None)?;
        let position = contest.game.position();
        let mv = typed.resolve(&position).map_err(|error| Refusal::BadMove(error, contest.stamp()))?;
        if typed.is_question() {
            return Err(Refusal::Question(position.route(mv), contest.stamp()));
        }
        Ok(contest.person_plays(input, mv))
    }

    pub(super) fn tap(&mut self, input: &Input, stamp: Stamp, route: &str) -> Verdict {
        let contest = self.moving(input, Some(stamp))?;
        let mv = contest.game.position().read_move(route).map_err(|_| Refusal::Stale)?;
        Ok(contest.person_plays(input, mv))
    }

    /// The game, if this input may make its next move.
    fn moving(&mut self, input: &Input, stamp: Option<Stamp>) -> Result<&mut Contest, Refusal> {
        let contest = self.contest.as_mut().ok_or(if stamp.is_some() { Refusal::Stale } else { Refusal::NoGame })?;
        // Looked at before the game's end, so that the move which ended it is a repeat too.
        if contest.side_held_by(input.who.id).is_some_and(|side| input.id <= contest.inputs[side.index()]) {
            return Err(Refusal::Repeated);
        }
        if stamp.is_some_and(|stamp| stamp != contest.stamp()) {
            return Err(Refusal::Stale);
        }
        if !contest.is_live() {
            return Err(Refusal::NoGame);
        }
        if contest.side_of(input)? != contest.turn() {
            return Err(Refusal::NotYourTurn);
        }
        Ok(contest)
    }
}

impl Contest {
    fn person_plays(&mut self, input: &Input, mv: Move) -> Vec<Event> {
        self.inputs[self.turn().index()] = input.id;
        self.advance(mv, input.at);
        vec![Event::Board]
    }
}
