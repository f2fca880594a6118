//! One channel's game. The table is pure: a state, a command and the time go in; the next state and its events, or
//! a refusal, come out. What is owed (a move, a board) is read off the state, so recovery needs nothing else.

mod challenges;
mod clock;
mod command;
mod contest;
mod fair_play;
#[cfg(test)]
mod fairness_tests;
mod first_move;
mod matches;
mod moves;
mod offers;
mod poll;
mod record;
mod refusal;
mod settlement;
mod start;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use challenges::Challenge;
pub(crate) use clock::Clock;
pub(crate) use command::{Command, Event, Signal};
pub(crate) use contest::{Cause, Contest, Ending, Shown};
pub(crate) use fair_play::{Duel, FairPlay, FairPlayRefusal, Purpose};
pub(crate) use first_move::{EarlyEnd, FirstMove};
pub(crate) use matches::{Fixture, TournamentRound};
pub(crate) use offers::{Offer, Proposal, Response};
pub(crate) use poll::Poll;
pub(crate) use refusal::TableRefusal;
pub(crate) use settlement::Settlement;
pub(crate) use start::{BotGame, NewGame, Overflow, Terms};

pub(crate) use crate::model::TimeControl;
use crate::model::{ChannelId, Input, Place, Seat, ServerId, Strength, Time, UserId};
use crate::rules::Variant;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    pub channel: ChannelId,
    pub server: Option<ServerId>,
    /// Raised by every commit; 0 until the first.
    pub version: i64,
    /// The level last chosen here.
    pub level: Strength,
    /// The variant last chosen here. Until one is, the channel follows its parent or its server.
    pub variant: Option<Variant>,
    /// The running game, else the last one.
    pub contest: Option<Contest>,
    pub challenges: Vec<Challenge>,
    /// When time next changes something here.
    pub due: Option<Time>,
}

/// What a command caused, or why it was refused.
type Decision = Result<Vec<Event>, TableRefusal>;

impl Table {
    pub fn new(place: Place, level: Strength) -> Self {
        Self {
            channel: place.channel,
            server: place.server,
            version: 0,
            level,
            variant: None,
            contest: None,
            challenges: Vec::new(),
            due: None,
        }
    }

    pub fn live(&self) -> Option<&Contest> {
        self.contest.as_ref().filter(|contest| contest.is_live())
    }

    fn live_mut(&mut self) -> Result<&mut Contest, TableRefusal> {
        self.contest.as_mut().filter(|contest| contest.is_live()).ok_or(TableRefusal::NoGame)
    }

    /// Everybody who is seated or has a part in a challenge here.
    pub fn people(&self) -> impl Iterator<Item = UserId> {
        let seated = self.contest.iter().flat_map(|contest| &contest.seats).filter_map(Seat::person);
        let challenging =
            self.challenges.iter().flat_map(|challenge| std::iter::once(&challenge.from).chain(&challenge.to));
        seated.chain(challenging).map(|person| person.id)
    }

    /// Whether the bot has something to do here without being asked.
    pub fn owes(&self) -> bool {
        self.contest.as_ref().is_some_and(|contest| contest.owes_board() || contest.owed_move().is_some())
    }

    /// The table after a person's command. The caller first lets it [`observe`](Self::observe) the command's time.
    pub fn apply(&self, input: &Input, command: &Command) -> Result<(Self, Vec<Event>), TableRefusal> {
        let mut next = self.clone();
        let mut events = match command {
            Command::Play(game) => next.play(input, game),
            Command::Begin(new_game) => next.seat(input, (**new_game).clone(), None),
            Command::Challenge(challenge) => next.challenge(challenge),
            Command::AnswerChallenge(id, response) => next.answer_challenge(input, *id, *response),
            Command::Rematch { finished, next: id } => next.rematch(input, *finished, *id),
            Command::SetLevel(level) => next.set_level(input, *level),
            Command::Move(typed) => next.make_move(input, typed),
            Command::Tap(stamp, route) => next.tap(input, *stamp, route),
            Command::Propose(proposal) => next.propose(input, *proposal),
            Command::AnswerOffer(id, response) => next.answer_offer(input, *id, *response),
            Command::Assist(game) => {
                next.live_mut()
                    .into_iter()
                    .filter(|contest| contest.id == *game)
                    .for_each(|contest| contest.counts = false);
                Ok(Vec::new())
            }
            Command::Host(contest) => next.host(contest),
            Command::CallOff(game) => next.call_off(*game, input.at),
            Command::Resign => next.resign(input),
            Command::Abort => next.abort(input),
            Command::Leave => Ok(next.leave(input)),
            Command::Show => next.contest.as_ref().map(|_| vec![Event::Board]).ok_or(TableRefusal::NoGame),
        }?;
        events.extend(self.offers_closed_in(&next, Some(command)));
        Ok((next.scheduled(), events))
    }

    /// The table after something that no person did. A signal about an earlier state changes nothing.
    pub fn observe(&self, signal: &Signal, now: Time) -> (Self, Vec<Event>) {
        let mut next = self.clone();
        let mut events = Vec::new();
        match (signal, &mut next.contest) {
            (Signal::BotMove { stamp, choice }, Some(contest)) if *stamp == contest.stamp() => {
                contest.bot_plays(*choice, now)
            }
            (Signal::Barred { stamp, refusal }, Some(contest)) if *stamp == contest.stamp() => {
                contest.end(None, Cause::from(*refusal), now)
            }
            (Signal::Shown { game, shown }, Some(contest)) if *game == contest.id => {
                contest.was_shown(*shown, now);
                next.continue_match(now);
            }
            (Signal::Outdated { game, changes }, Some(contest)) if *game == contest.id => {
                // A stamp beyond all that the channel has seen owes a new board, and makes the lost ones' buttons stale.
                contest.changes = contest.changes.max(*changes) + 1;
                contest.shown.plies = contest.game.moves().len();
                events.push(Event::Restored);
            }
            (Signal::BotMove { .. } | Signal::Barred { .. } | Signal::Shown { .. } | Signal::Outdated { .. }, _) => {}
            (Signal::ChannelGone, contest) => {
                contest.iter_mut().for_each(|contest| contest.close_unseen(Cause::ChannelGone, now));
                next.challenges.clear();
            }
            (Signal::ReopenChallenge(challenge), _) => next.challenges.push((**challenge).clone()),
            (Signal::Wake, contest) => {
                events.extend(contest.as_mut().and_then(|contest| contest.lapse(now)));
                let expired = next.challenges.extract_if(.., |challenge| challenge.expires_at() <= now);
                events.extend(expired.map(|challenge| Event::Expired(Box::new(challenge))));
            }
        }
        if !matches!(signal, Signal::ChannelGone) {
            events.extend(self.offers_closed_in(&next, None));
        }
        (next.scheduled(), events)
    }

    fn scheduled(self) -> Self {
        let expiries = self.challenges.iter().map(Challenge::expires_at);
        Self { due: expiries.chain(self.contest.as_ref().and_then(Contest::deadline)).min(), ..self }
    }

    /// Withdraws a user who is about to be forgotten. Leaving does not dodge a rated loss.
    fn leave(&mut self, input: &Input) -> Vec<Event> {
        let closed = self.close_challenges(|challenge| challenge.involves(input.who.id));
        if let Ok(contest) = self.live_mut() {
            contest.poll.votes.retain(|vote| vote.voter != input.who.id);
            if contest.side_held_by(input.who.id).is_some() {
                contest.cut_match_short();
            }
            match contest.side_held_by(input.who.id) {
                Some(side) if contest.is_binding() => contest.end(Some(side.opponent()), Cause::Resignation, input.at),
                Some(side) if contest.first_move.early_end == EarlyEnd::Stands => {
                    contest.decide(Some(side.opponent()), Cause::Resignation, input.at)
                }
                Some(_) if contest.is_solo() => contest.close_unseen(Cause::Abandoned, input.at),
                Some(_) => contest.end(None, Cause::Abandoned, input.at),
                None => {}
            }
        }
        closed
    }

    fn set_level(&mut self, input: &Input, level: Strength) -> Decision {
        if let Ok(contest) = self.live_mut() {
            contest.side_of(input)?;
            contest.set_level(level.at(input.step(contest.game.variant())));
        }
        self.level = level;
        Ok(vec![Event::LevelSet(level)])
    }

    fn resign(&mut self, input: &Input) -> Decision {
        let contest = self.live_mut()?;
        let side = contest.side_of(input)?;
        contest.decide(Some(side.opponent()), Cause::Resignation, input.at);
        Ok(vec![Event::Board])
    }

    /// A moderator frees the channel: of its game if it has one, and otherwise of its challenges.
    fn abort(&mut self, input: &Input) -> Decision {
        if self.live().is_none() && self.challenges.is_empty() {
            return Err(TableRefusal::NoGame);
        }
        if !input.moderates {
            return Err(TableRefusal::NotModerator);
        }
        let Ok(contest) = self.live_mut() else {
            let cleared = vec![Event::ChallengesCleared(self.challenges.len())];
            return Ok([cleared, self.close_challenges(|_| true)].concat());
        };
        if (contest.is_rated() || contest.tournament().is_some()) && contest.side_held_by(input.who.id).is_some() {
            return Err(TableRefusal::OwnRatedGame);
        }
        contest.end(None, Cause::Aborted, input.at);
        Ok(vec![Event::Board])
    }
}
