//! What time does to a game: warnings, flags and idleness.
//!
//! A turn's time runs from `turn_began`, which is set when its board has been delivered. Until then nothing runs.

use std::time::Duration;

use super::{Cause, Contest, Event};
use crate::model::{Time, TimeControl};
use crate::rules::Color;

/// How long a turn of a rated game with no clock waits before its player is pinged.
const REMINDER: Duration = Duration::from_secs(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    pub control: TimeControl,
    /// What each side had when the turn began.
    pub left: [Duration; 2],
}

/// How long the side to move may take, and how much of that is left at the warning.
struct Limit {
    time: Duration,
    low: Duration,
}

impl Contest {
    pub fn is_slow(&self) -> bool {
        matches!(self.clock, Some(Clock { control: TimeControl::PerMove(_), .. }))
    }

    pub fn is_quick(&self) -> bool {
        self.clock.is_some() && !self.is_slow()
    }

    pub fn time_left(&self, side: Color, now: Time) -> Option<Duration> {
        let running = self.is_live() && side == self.turn() && !self.owes_board() && self.first_move_limit().is_none();
        Some(self.clock?.left[side.index()].saturating_sub(if running {
            now - self.turn_began
        } else {
            Duration::ZERO
        }))
    }

    /// Charges the side to move for its turn so far.
    pub(super) fn stop_clock(&mut self, now: Time) {
        let side = self.turn();
        if let Some((left, clock)) = self.time_left(side, now).zip(self.clock.as_mut()) {
            clock.left[side.index()] = left;
        }
    }

    /// Ends the turn of the side to move. Minutes are warned of once a game, other limits once a turn.
    pub(super) fn press_clock(&mut self, now: Time) {
        let side = self.turn().index();
        if let Some(clock) = self.clock.filter(|_| self.is_quick()) {
            self.clock_history.push(clock.left[side]);
        }
        self.stop_clock(now);
        match &mut self.clock {
            Some(Clock { control: TimeControl::Minutes { increment, .. }, left }) => left[side] += *increment,
            Some(Clock { control: control @ TimeControl::PerMove(_), left }) => left[side] = control.allowance(),
            None => {}
        }
        if !self.is_quick() || self.first_move_limit().is_some() {
            self.warned = [false; 2];
        }
        self.begin_turn(now);
    }

    pub(super) fn begin_turn(&mut self, now: Time) {
        self.reminded = false;
        self.turn_began = now;
    }

    /// After a move has been taken back, gives its side the time that it had before it. Where the history does not
    /// reach, all that is known is the increment that the move earned.
    pub(super) fn turn_clock_back(&mut self) {
        let side = self.turn().index();
        match &mut self.clock {
            Some(Clock { control: control @ TimeControl::Minutes { .. }, left }) => {
                left[side] = self.clock_history.pop().unwrap_or(left[side].saturating_sub(control.increment()));
                self.warned[side] &= left[side] <= control.low();
            }
            _ => self.warned = [false; 2],
        }
    }

    /// A game against the bot has no limit: it waits for its player until somebody needs the channel.
    fn limit(&self) -> Option<Limit> {
        if !self.is_live() || self.owed_move().is_some() || self.is_solo() {
            return None;
        }
        match (self.first_move_limit(), self.clock) {
            (None, None) => Some(Limit { time: self.idle, low: self.idle / 4 }),
            _ if self.owes_board() => None,
            (Some(time), _) => Some(Limit { time, low: time / 4 }),
            (None, Some(clock)) => Some(Limit { time: clock.left[self.turn().index()], low: clock.control.low() }),
        }
    }

    /// When time next changes something.
    pub(super) fn deadline(&self) -> Option<Time> {
        self.poll_closes().or_else(|| {
            let Limit { time, low } = self.limit()?;
            let warning = time.saturating_sub(low);
            let wait = match self.warned[self.turn().index()] {
                true => time,
                false if self.clock.is_none() && self.is_rated() && !self.reminded => warning.min(REMINDER),
                false => warning,
            };
            Some(self.turn_began + wait)
        })
    }

    pub(super) fn lapse(&mut self, now: Time) -> Option<Event> {
        self.deadline().filter(|&deadline| deadline <= now)?;
        if self.poll_closes().is_some() {
            self.close_poll(now);
            return None;
        }
        let (side, limit) = (self.turn(), self.limit()?);
        let left = self.turn_began + limit.time - now;
        if !left.is_zero() {
            self.reminded = true;
            self.warned[side.index()] = left <= limit.low;
            return Some(Event::Warning { left });
        }
        if self.clock.is_some() || self.first_move_limit().is_some() {
            self.decide(Some(side.opponent()), Cause::Flag, now);
        } else if self.is_binding() && !self.owes_board() {
            self.end(Some(side.opponent()), Cause::Idle, now);
        } else {
            self.end(None, Cause::Abandoned, now);
        }
        None
    }
}
