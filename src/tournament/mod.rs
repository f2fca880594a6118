//! A club's event, from the first Join to the final table. A tournament is pure: a state, a command or a signal and the
//! time go in; the next state and its events, or a refusal, come out. It plays no game itself. It names each game
//! beforehand, lists what has to be done for it as [`Chore`]s, and is told how it ended.

mod bulletins;
mod chores;
mod command;
mod conditions;
mod entrants;
mod formats;
mod organiser;
mod outage;
mod pairing;
mod refusal;
mod results;
mod rounds;
mod standings;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use bulletins::stale_bulletins;
pub(crate) use chores::Chore;
pub(crate) use command::{Act, TournamentCommand, TournamentEvent, TournamentSignal};
pub(crate) use conditions::{Conditions, Format, Plan};
pub(crate) use entrants::{Entrant, StartNumber, Status};
pub(crate) use formats::Obstacle;
pub(crate) use outage::Outage;
pub(crate) use pairing::{Award, Basis, Leg, LegResult, LegState, Pairing};
pub(crate) use refusal::{Setting, TournamentRefusal};
pub(crate) use standings::{TableLine, TieBreak};

use serde::{Deserialize, Serialize};

use crate::model::{GameId, Input, Place, Time, TournamentId, UserId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tournament {
    pub id: TournamentId,
    pub place: Place,
    /// Raised by every commit; 0 until the first.
    pub version: i64,
    pub conditions: Conditions,
    /// None once they have had their data deleted.
    pub organiser: Option<UserId>,
    /// Decides the games' ids and the ballots. It is shown to nobody, so no opening is known before it is drawn.
    pub seed: i64,
    pub phase: Phase,
    pub paused_since: Option<Time>,
    /// The store adds to this, and the next change makes it good.
    pub outage: Option<Outage>,
    /// The latest round to be paired, counted from 1. An arena is one round.
    pub round: usize,
    /// In the order of joining until the start, and from then on in the order of seeding, with late joiners last.
    pub entrants: Vec<Entrant>,
    /// Round by round, and within a round board by board.
    pub pairings: Vec<Pairing>,
}

/// Stored as JSON, so the names are part of the database's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Phase {
    /// Members are joining. With no `start`, the organiser starts it.
    Signup {
        start: Option<Time>,
        reminder: Option<Time>,
    },
    Round,
    /// The pause between two rounds.
    Interval {
        until: Time,
    },
    /// `rematch_at` is when two players who have only each other to play may meet again.
    Arena {
        until: Time,
        rematch_at: Option<Time>,
    },
    /// An arena's time is up, and its last games are being played out.
    LastGames,
    Over {
        finish: Finish,
        at: Time,
    },
}

/// Why a tournament is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Finish {
    Completed,
    TooFewPlayers,
    NoPairing(Obstacle),
    Cancelled,
}

/// What a command caused, or why it was refused.
type TournamentDecision = Result<Vec<TournamentEvent>, TournamentRefusal>;

impl Tournament {
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    pub fn has_begun(&self) -> bool {
        self.round > 0
    }

    /// When it is to start by itself, or an arena is to end.
    pub fn announced_time(&self) -> Option<Time> {
        match self.phase {
            Phase::Signup { start, .. } => start,
            Phase::Arena { until, .. } => Some(until),
            _ => None,
        }
    }

    /// Whether it is over with a final table, as against called off.
    pub fn has_winners(&self) -> bool {
        self.has_begun() && matches!(self.phase, Phase::Over { finish, .. } if finish != Finish::Cancelled)
    }

    /// The tournament after a person's command.
    pub fn apply(
        &self,
        input: &Input,
        command: TournamentCommand,
    ) -> Result<(Self, Vec<TournamentEvent>), TournamentRefusal> {
        let (mut next, mut events) = (self.clone(), Vec::new());
        next.make_good_outage(&mut events);
        events.extend(match command {
            TournamentCommand::Join { rating } => next.join(&input.who, rating),
            TournamentCommand::Leave => next.leave(input.who.id),
            TournamentCommand::Organise(act) => next.organise(input, act),
        }?);
        next.advance(input.at, &mut events);
        Ok((next, events))
    }

    /// The tournament after things that no person did. A signal that was heard already, or that is about an earlier
    /// state, changes nothing.
    pub fn observe(&self, signals: &[TournamentSignal], now: Time) -> (Self, Vec<TournamentEvent>) {
        let (mut next, mut events) = (self.clone(), Vec::new());
        next.make_good_outage(&mut events);
        for &signal in signals {
            match signal {
                TournamentSignal::ThreadOpened { game, thread } => next.thread_opened(game, thread),
                TournamentSignal::ThreadRefused { game } => next.thread_refused(game, now, &mut events),
                TournamentSignal::ThreadTaken { game } => next.thread_taken(game),
                TournamentSignal::ThreadArchived { thread } => next.thread_archived(thread),
                TournamentSignal::Begun { game } => next.game_begun(game),
                TournamentSignal::Ended { game, result } => next.game_ended(game, result, &mut events),
                TournamentSignal::BoardStuck { game } => next.board_stuck(game, now, &mut events),
                TournamentSignal::Interrupted { game } => next.game_interrupted(game),
                TournamentSignal::Forgotten(user) => next.forget(user, now),
                TournamentSignal::ChannelGone if next.is_over() => {}
                TournamentSignal::ChannelGone => next.cancel(now),
            }
        }
        next.advance(now, &mut events);
        (next, events)
    }

    /// The numbers of a round's pairings, which are their places in `pairings`.
    pub fn boards(&self, round: usize) -> std::ops::Range<usize> {
        let before = |round| self.pairings.partition_point(|pairing| pairing.round < round);
        before(round)..before(round.saturating_add(1))
    }

    /// The ids of all its games so far. Some may never have begun.
    pub fn games(&self) -> Vec<GameId> {
        self.pairings.iter().flat_map(|pairing| &pairing.legs).map(Leg::stored_game).collect()
    }

    /// A pairing's board in its round, counted from 1.
    pub fn board_number(&self, pairing: usize) -> usize {
        pairing - self.boards(self.pairings[pairing].round).start + 1
    }
}
