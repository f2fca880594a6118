//! Games that belong to something larger: a match between two members, or a tournament.

use serde::{Deserialize, Serialize};

use super::{Cause, Contest, Decision, Event, NewGame, Shown, Table, TableRefusal, Terms};
use crate::model::{Ballot, GameId, Snowflake, Time, TournamentId};

/// A game's place in its match. Stored as JSON, so the names are part of the database's format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fixture {
    /// Counted from 1. One beyond `games` is a knockout's decider.
    pub game: usize,
    pub games: usize,
    /// Whether the openings are drawn, a new one for every two games.
    pub ballots: bool,
    /// With none, the table begins the match's next game by itself.
    pub tournament: Option<TournamentRound>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TournamentRound {
    pub id: TournamentId,
    /// Text from a user: escape it.
    pub name: String,
    /// An arena has no rounds, so there this is the number of the pairing.
    pub round: usize,
    pub is_arena: bool,
}

impl Terms {
    /// The terms of a match's game, given those of the one before. A new game's id is random, and so draws the ballot.
    fn for_game(mut self, game: usize, id: GameId) -> Self {
        if let Some(fixture) = &mut self.fixture {
            fixture.game = game;
            if fixture.ballots && !game.is_multiple_of(2) {
                self.position = Ballot::drawn(self.position.variant(), id.0 as u32).position;
            }
        }
        self
    }

    /// A rematch of a match is a whole match again, with a score of its own.
    pub(super) fn for_rematch(self, finished: GameId) -> Self {
        match &self.fixture {
            None => self,
            Some(fixture) if fixture.games == 1 => self.for_game(1, finished.successor()),
            Some(_) => Self { series: [0; 2], ..self.for_game(1, finished.successor()) },
        }
    }
}

impl Contest {
    pub fn tournament(&self) -> Option<&TournamentRound> {
        self.fixture.as_ref()?.tournament.as_ref()
    }

    /// Whether it is over and its match goes on. A game with no result ends the match.
    pub fn has_sequel(&self) -> bool {
        let goes_on = self.fixture.as_ref().is_some_and(|fixture| fixture.game < fixture.games);
        goes_on && self.ending.is_some_and(|ending| ending.is_result())
    }

    /// A game that lost its thread, as a new one that goes on from the same moves and clocks.
    pub fn resumed_as(self, id: GameId, now: Time) -> Self {
        Self { id, ending: None, turn_began: now, changes: 1, rewound: 0, summoned: [true; 2], ..self }
    }

    /// Somebody who leaves ends the match with this game.
    pub(super) fn cut_match_short(&mut self) {
        if let Some(fixture) = self.fixture.as_mut().filter(|fixture| fixture.tournament.is_none()) {
            fixture.games = fixture.game;
        }
    }
}

impl Table {
    /// Seats a tournament's game. Doing it again changes nothing.
    pub(super) fn host(&mut self, contest: &Contest) -> Decision {
        match &self.contest {
            Some(own) if own.id == contest.id => Ok(Vec::new()),
            Some(own) if own.is_live() => Err(TableRefusal::Busy { seats: own.seats.clone(), free_in: None }),
            _ => Ok(self.follow_with(contest.clone())),
        }
    }

    /// Stops a game whose tournament has no more use for it.
    pub(super) fn call_off(&mut self, game: GameId, now: Time) -> Decision {
        if let Some(contest) = self.live_mut().ok().filter(|contest| contest.id == game) {
            contest.end(None, Cause::CalledOff, now);
        }
        Ok(Vec::new())
    }

    /// Begins a match's next game, once the last board of the one before has been shown.
    pub(super) fn continue_match(&mut self, now: Time) {
        let is_due = |last: &&Contest| last.has_sequel() && !last.owes_board() && last.tournament().is_none();
        let Some(last) = self.contest.as_ref().filter(is_due) else { return };
        let (id, game) = (last.id.successor(), last.fixture.as_ref().map_or(1, |fixture| fixture.game + 1));
        let ([white, black], [first, second]) = (last.series_after(), last.seats.clone());
        let terms = Terms { series: [black, white], teaches: false, ..last.terms().for_game(game, id) };
        let new_game = NewGame { id, seats: [second, first], terms, summoned: [true; 2] };
        self.follow_with(Contest::new(new_game, Snowflake::default(), now));
    }

    /// No input began this game, so whatever was said before it, here or since the thread was opened, is no move of it.
    fn follow_with(&mut self, contest: Contest) -> Vec<Event> {
        let earlier = self.contest.iter().flat_map(|last| last.inputs.into_iter().chain([last.shown.message]));
        let latest = earlier.fold(Snowflake(self.channel.0), Snowflake::max);
        self.contest =
            Some(Contest { inputs: [latest; 2], shown: Shown { message: latest, ..Shown::default() }, ..contest });
        Vec::new()
    }

    /// The tournament whose game was running in `before` and is over in this table, and that game.
    pub fn tournament_game_ended_since(&self, before: &Self) -> Option<(TournamentId, GameId)> {
        let game = before.live()?;
        let is_over = self.live().is_none_or(|live| live.id != game.id);
        Some((game.tournament().filter(|_| is_over)?.id, game.id))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_of_a_fixture_is_fixed() {
        let stored =
            r#"{"game":3,"games":2,"ballots":true,"tournament":{"id":7,"name":"Cup","round":4,"is_arena":false}}"#;
        assert_eq!(serde_json::to_string(&serde_json::from_str::<Fixture>(stored).unwrap()).unwrap(), stored);
    }
}
