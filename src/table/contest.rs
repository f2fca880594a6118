//! A game at a table: the moves, and everything about them that the rules do not know.

use std::time::Duration;

use super::{Clock, FairPlayRefusal, FirstMove, Fixture, Offer, Poll, TableRefusal};
use crate::engine::Choice;
use crate::model::{
    GameId, GameResult, Input, Language, RatingChange, Seat, Snowflake, Stamp, Step, Strength, Theme, Time, UserId,
};
use crate::rules::{Color, Game, Move, Outcome};

/// The bot counts a score above this, where a man is 100, as an advantage.
const ADVANTAGE: i32 = 30;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Contest {
    pub id: GameId,
    /// White's, then Black's.
    pub seats: [Seat; 2],
    /// Whom the first board pings, because the game began by somebody else's doing.
    pub summoned: [bool; 2],
    pub game: Game,
    pub language: Language,
    pub theme: Theme,
    /// The level that the game counts at; none between people.
    pub lowest_level: Option<Strength>,
    /// Whether the result enters the score or, between people, the ratings.
    pub counts: bool,
    /// Whether it is a player's first game, which explains the rules as they come up.
    pub teaches: bool,
    /// Whether it was begun in a private thread, which keeps it out of the archive.
    pub private: bool,
    pub started_at: Time,
    pub turn_began: Time,
    pub ending: Option<Ending>,
    /// Each side's latest input that was played; one that is not newer is a repeat.
    pub inputs: [Snowflake; 2],
    /// Counts the changes that call for a new board.
    pub changes: i64,
    /// The value of `changes` after the last undo.
    pub rewound: i64,
    pub shown: Shown,
    pub clock: Option<Clock>,
    /// What the mover had on a minutes clock as each turn began, for takebacks. It ends with the latest move, and may
    /// not reach back to the first.
    pub clock_history: Vec<Duration>,
    pub first_move: FirstMove,
    /// How long a game with no clock may go without a move.
    pub idle: Duration,
    pub warned: [bool; 2],
    /// Whether the side to move has been reminded of this turn.
    pub reminded: bool,
    /// At most one of each proposal from each side.
    pub offers: Vec<Offer>,
    /// The bot's moves in a row on which it saw no advantage.
    pub moves_without_advantage: i64,
    /// How long a vote stays open, if the channel plays.
    pub vote_window: Option<Duration>,
    pub poll: Poll,
    /// White's and Black's half points from the earlier games of a match.
    pub series: [i64; 2],
    pub fixture: Option<Fixture>,
    /// Set by the store, in the commit that ends a rated game, unless the game changed no rating.
    pub ratings: Option<[RatingChange; 2]>,
}

/// The last board that reached the channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shown {
    pub changes: i64,
    pub plies: usize,
    /// Its message, or the interaction that it answered.
    pub message: Snowflake,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub winner: Option<Color>,
    pub cause: Cause,
    pub at: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The rules ended it: see [`Game::outcome`].
    Board,
    Resignation,
    Agreement,
    Flag,
    /// A rated game was left.
    Idle,
    /// It was resigned or agreed drawn before both players had moved.
    Void,
    /// The side to move did not make its first move in time.
    NoFirstMove,
    /// A game against the bot came to the position of a game between people.
    SharedPosition,
    /// The bot's opponent is playing a rated game on a minutes clock.
    PlayerOnTheClock,
    Aborted,
    Abandoned,
    ChannelGone,
    /// Its tournament settled the result without it, or was cancelled.
    CalledOff,
}

impl From<FairPlayRefusal> for Cause {
    fn from(refusal: FairPlayRefusal) -> Self {
        match refusal {
            FairPlayRefusal::BetweenPeople => Self::SharedPosition,
            FairPlayRefusal::OnTheClock => Self::PlayerOnTheClock,
        }
    }
}

impl Ending {
    /// Whether it was won or drawn, as against called off.
    pub fn is_result(self) -> bool {
        self.winner.is_some() || matches!(self.cause, Cause::Board | Cause::Agreement)
    }
}

impl Contest {
    pub fn is_live(&self) -> bool {
        self.ending.is_none()
    }

    pub fn stamp(&self) -> Stamp {
        Stamp { game: self.id, changes: self.changes }
    }

    pub fn turn(&self) -> Color {
        self.game.position().turn()
    }

    pub fn seat(&self, side: Color) -> &Seat {
        &self.seats[side.index()]
    }

    pub fn side_held_by(&self, user: UserId) -> Option<Color> {
        [Color::White, Color::Black].into_iter().find(|&side| self.seat(side).person().is_some_and(|p| p.id == user))
    }

    pub(super) fn side_of(&self, input: &Input) -> Result<Color, TableRefusal> {
        self.side_held_by(input.who.id).ok_or_else(|| TableRefusal::NotSeated { seats: self.seats.clone() })
    }

    pub fn bot_side(&self) -> Option<Color> {
        [Color::White, Color::Black].into_iter().find(|&side| self.seat(side).level().is_some())
    }

    /// Whether one person plays the bot.
    pub fn is_solo(&self) -> bool {
        self.bot_side().is_some() && self.vote_window.is_none()
    }

    pub fn is_rated(&self) -> bool {
        self.counts && self.bot_side().is_none()
    }

    /// The Adaptive step that this game's result sends its player to.
    pub fn next_step(&self) -> Option<Step> {
        let (bot, ending) = (self.bot_side()?, self.ending.filter(|ending| self.counts && ending.is_result())?);
        let step = self.seat(bot).level()?.step()?;
        Some(step.after(GameResult::of(bot.opponent(), ending.winner)))
    }

    /// Whether its result would be rated, so that leaving it loses it.
    pub fn is_binding(&self) -> bool {
        self.is_rated() && self.both_have_moved()
    }

    /// The level that has to move now.
    pub fn owed_move(&self) -> Option<Strength> {
        self.seat(self.turn()).level().filter(|_| self.is_live())
    }

    pub fn owes_board(&self) -> bool {
        self.shown.changes < self.changes
    }

    pub(super) fn set_level(&mut self, level: Strength) {
        if let Some(side) = self.bot_side() {
            // A game that was Adaptive for a part only is neither a level's nor a step's.
            self.counts &= self.seat(side).level().and_then(Strength::step) == level.step();
            self.seats[side.index()] = Seat::Bot(level);
            self.lowest_level = self.lowest_level.min(Some(level));
        }
    }

    /// Plays a move that is known to be legal.
    pub(super) fn advance(&mut self, mv: Move, now: Time) {
        self.press_clock(now);
        self.lapse_offers();
        self.game.play(mv).expect("the move was resolved against this position");
        self.changes += 1;
        match self.game.outcome() {
            Some(Outcome::Win(side)) => self.end(Some(side), Cause::Board, now),
            Some(Outcome::Draw(_)) => self.end(None, Cause::Board, now),
            None => {}
        }
    }

    pub(super) fn bot_plays(&mut self, choice: Choice, now: Time) {
        self.moves_without_advantage = if choice.score > ADVANTAGE { 0 } else { self.moves_without_advantage + 1 };
        self.advance(choice.mv, now);
    }

    pub(super) fn end(&mut self, winner: Option<Color>, cause: Cause, at: Time) {
        self.stop_clock(at);
        self.ending = Some(Ending { winner, cause, at });
        self.offers.clear();
        self.poll.votes.clear();
        self.changes += 1;
    }

    /// Calls the game off with no last board.
    pub(super) fn close_unseen(&mut self, cause: Cause, now: Time) {
        if self.is_live() {
            self.end(None, cause, now);
        }
        self.shown.changes = self.changes;
    }

    pub(super) fn was_shown(&mut self, shown: Shown, now: Time) {
        if shown.changes > self.shown.changes {
            self.shown = shown;
            if !self.owes_board() && self.poll.votes.is_empty() {
                self.turn_began = now;
            }
        }
    }
}
