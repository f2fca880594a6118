//! One channel's game. The table is pure: a state, a command and the time go in; the next state and its events, or
//! a refusal, come out. What is owed (a reply, a board) is read off the state, so recovery needs nothing else.

mod command;
mod contest;
mod ids;
mod moves;
mod record;
mod seat;
mod start;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use command::{Command, Event, Input, Refusal, Signal};
pub(crate) use contest::{Cause, Contest, Ending, Shown, Stamp};
pub(crate) use ids::{ChannelId, GameId, Language, Place, ServerId, Snowflake, Time, UserId};
pub(crate) use seat::{Person, Seat};
pub(crate) use start::{Setup, Terms};

use crate::engine::Level;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    pub channel: ChannelId,
    pub server: Option<ServerId>,
    /// Raised by every commit; 0 until the first.
    pub version: i64,
    /// The level last chosen here.
    pub level: Level,
    /// The running game, else the last one.
    pub contest: Option<Contest>,
}

type Verdict = Result<Vec<Event>, Refusal>;

impl Table {
    pub fn new(place: Place, level: Level) -> Self {
        Self { channel: place.channel, server: place.server, version: 0, level, contest: None }
    }

    pub fn live(&self) -> Option<&Contest> {
        self.contest.as_ref().filter(|contest| contest.is_live())
    }

    fn live_mut(&mut self) -> Result<&mut Contest, Refusal> {
        self.contest.as_mut().filter(|contest| contest.is_live()).ok_or(Refusal::NoGame)
    }

    /// Whether the bot has something to do here without being asked.
    pub fn owes(&self) -> bool {
        self.contest.as_ref().is_some_and(|contest| contest.owes_board() || contest.owed_reply().is_some())
    }

    /// The table after a person's command.
    pub fn obey(&self, input: &Input, command: &Command) -> Result<(Self, Vec<Event>), Refusal> {
        let mut next = self.clone();
        let events = match command {
            Command::Play(setup) => next.play(input, setup),
            Command::SetLevel(level) => next.set_level(input, *level),
            Command::Move(typed) => next.make_move(input, typed),
            Command::Tap(stamp, route) => next.tap(input, *stamp, route),
            Command::Rematch(finished, id) => next.rematch(input, *finished, *id),
            Command::Resign => next.resign(input),
            Command::Abort => next.abort(input),
            Command::Show => next.contest.as_ref().map(|_| vec![Event::Board]).ok_or(Refusal::NoGame),
        }?;
        Ok((next, events))
    }

    /// The table after something that no person did. A signal about an earlier state changes nothing.
    pub fn note(&self, signal: &Signal, now: Time) -> (Self, Vec<Event>) {
        let mut next = self.clone();
        if let Some(contest) = &mut next.contest {
            match *signal {
                Signal::Reply { stamp, choice } if stamp == contest.stamp() => contest.bot_plays(choice, now),
                Signal::Shown { game, shown } if game == contest.id => contest.was_shown(shown),
                Signal::ChannelGone => contest.close_unseen(Cause::ChannelGone, now),
                Signal::Reply { .. } | Signal::Shown { .. } | Signal::Wake => {}
            }
        }
        (next, Vec::new())
    }

    fn set_level(&mut self, input: &Input, level: Level) -> Verdict {
        if let Ok(contest) = self.live_mut() {
            contest.side_of(input)?;
            contest.set_level(level);
        }
        self.level = level;
        Ok(vec![Event::LevelSet(level)])
    }

    fn resign(&mut self, input: &Input) -> Verdict {
        let contest = self.live_mut()?;
        let side = contest.side_of(input)?;
        contest.end(Some(side.opponent()), Cause::Resignation, input.at);
        Ok(vec![Event::Board])
    }

    fn abort(&mut self, input: &Input) -> Verdict {
        let contest = self.live_mut()?;
        if !input.moderates {
            return Err(Refusal::NotModerator);
        }
        contest.end(None, Cause::Aborted, input.at);
        Ok(vec![Event::Board])
    }
}
