//! A person's move.

use super::{Contest, Decision, Event, Table, TableRefusal};
use crate::model::{Input, MoveRefusal, Stamp};
use crate::notation::Typed;
use crate::rules::{Color, Move};

impl Table {
    pub(super) fn make_move(&mut self, input: &Input, typed: &Typed) -> Decision {
        let contest = self.moving(input, None)?;
        let position = contest.game.position();
        let mv = typed.resolve(&position).map_err(|error| MoveRefusal::NotPlayable {
            error,
            variant: position.variant(),
            stamp: contest.stamp(),
        })?;
        if typed.is_question() {
            return Err(MoveRefusal::Question { route: position.route(mv), stamp: contest.stamp() }.into());
        }
        contest.person_plays(input, mv)
    }

    pub(super) fn tap(&mut self, input: &Input, stamp: Stamp, route: &str) -> Decision {
        let contest = self.moving(input, Some(stamp))?;
        let mv = contest.game.position().read_stored_move(route).map_err(|_| TableRefusal::Stale)?;
        contest.person_plays(input, mv)
    }

    /// The game, if this input may make its next move.
    fn moving(&mut self, input: &Input, stamp: Option<Stamp>) -> Result<&mut Contest, TableRefusal> {
        let contest =
            self.contest.as_mut().ok_or(if stamp.is_some() { TableRefusal::Stale } else { TableRefusal::NoGame })?;
        let crowd = contest.vote_window.and(contest.bot_side()).map(Color::opponent);
        let side = crowd.map_or_else(|| contest.side_of(input), Ok);
        // Looked at before the game's end, so that the move which ended it is a repeat too.
        if side.as_ref().is_ok_and(|side| input.id <= contest.inputs[side.index()]) {
            return Err(TableRefusal::Repeated);
        }
        if stamp.is_some_and(|stamp| stamp != contest.stamp()) {
            return Err(TableRefusal::Stale);
        }
        if !contest.is_live() {
            return Err(TableRefusal::NoGame);
        }
        if side? != contest.turn() {
            return Err(TableRefusal::NotYourTurn);
        }
        Ok(contest)
    }
}

impl Contest {
    fn person_plays(&mut self, input: &Input, mv: Move) -> Decision {
        if let Some(vote_window) = self.vote_window {
            return self.vote(input, mv, vote_window);
        }
        self.inputs[self.turn().index()] = input.id;
        self.advance(mv, input.at);
        Ok(vec![Event::Board])
    }
}
