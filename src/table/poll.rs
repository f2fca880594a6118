//! The whole channel as one player: its move is the one with most votes. A turn's first vote sets `turn_began`.

use std::cmp::Reverse;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Contest, Decision, Event, TableRefusal};
use crate::model::{Input, Snowflake, Time, UserId};
use crate::rules::Move;

/// Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Poll {
    /// In the order that they were cast.
    pub votes: Vec<Vote>,
    /// How the channel's last move was chosen.
    pub last: Option<VoteCount>,
}

/// Stored as a pair, in the order of its fields.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "(usize, usize)", into = "(usize, usize)")]
pub(crate) struct VoteCount {
    pub in_favour: usize,
    pub cast: usize,
}

impl From<(usize, usize)> for VoteCount {
    fn from((in_favour, cast): (usize, usize)) -> Self {
        Self { in_favour, cast }
    }
}

impl From<VoteCount> for (usize, usize) {
    fn from(count: VoteCount) -> Self {
        (count.in_favour, count.cast)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vote {
    pub voter: UserId,
    input: Snowflake,
    route: String,
}

impl Contest {
    pub(super) fn poll_closes(&self) -> Option<Time> {
        self.vote_window
            .filter(|_| self.is_live() && !self.poll.votes.is_empty())
            .map(|vote_window| self.turn_began + vote_window)
    }

    /// A member's later vote replaces their earlier one.
    pub(super) fn vote(&mut self, input: &Input, mv: Move, vote_window: Duration) -> Decision {
        let (voter, votes) = (input.who.id, &mut self.poll.votes);
        if votes.iter().any(|vote| vote.voter == voter && vote.input >= input.id) {
            return Err(TableRefusal::Repeated);
        }
        let route = self.game.position().route(mv);
        let mut events = vec![Event::Voted(route.clone())];
        if votes.is_empty() {
            self.turn_began = input.at;
            events.push(Event::PollOpened(route.clone(), vote_window));
        }
        votes.retain(|vote| vote.voter != voter);
        votes.push(Vote { voter, input: input.id, route: route.to_string() });
        votes.sort_by_key(|vote| vote.input);
        Ok(events)
    }

    pub(super) fn close_poll(&mut self, now: Time) {
        let votes = std::mem::take(&mut self.poll.votes);
        let support = |route: &str| votes.iter().filter(|vote| vote.route == route).count();
        // Of equals the first is taken, so a tie goes to the earliest.
        let Some(winner) = votes.iter().min_by_key(|vote| Reverse(support(&vote.route))) else { return };
        self.poll.last = Some(VoteCount { in_favour: support(&winner.route), cast: votes.len() });
        self.inputs[self.turn().index()] = votes[votes.len() - 1].input;
        self.advance(self.game.position().read_stored_move(&winner.route).expect("votes are for legal moves"), now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_keeps_its_stored_form() {
        let poll = Poll { votes: Vec::new(), last: Some(VoteCount { in_favour: 2, cast: 3 }) };
        let stored = r#"{"votes":[],"last":[2,3]}"#;
        assert_eq!(serde_json::to_string(&poll).unwrap(), stored);
        assert_eq!(serde_json::from_str::<Poll>(stored).unwrap(), poll);
    }
}
