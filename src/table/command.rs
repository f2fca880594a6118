//! What goes into a table and what comes out.

use std::time::Duration;

use super::{BotGame, Challenge, Contest, FairPlayRefusal, NewGame, Offer, Overflow, Proposal, Response, Shown, Table};
use crate::engine::Choice;
use crate::model::{GameId, Language, Snowflake, Stamp, Strength, UserId};
use crate::notation::Typed;
use crate::rules::Route;

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Play(BotGame),
    /// A game that another channel had no room for.
    Begin(Box<NewGame>),
    /// From a tournament: one of its games, and stopping one.
    Host(Box<Contest>),
    CallOff(GameId),
    Challenge(Box<Challenge>),
    AnswerChallenge(GameId, Response),
    Propose(Proposal),
    AnswerOffer(Snowflake, Response),
    /// The engine has helped the player of this game against the bot.
    Assist(GameId),
    /// The user is about to be forgotten.
    Leave,
    SetLevel(Strength),
    Move(Typed),
    /// A move chosen on a control: the state that it was offered in, and its full route.
    Tap(Stamp, String),
    Rematch {
        finished: GameId,
        next: GameId,
    },
    Resign,
    Abort,
    Show,
}

#[derive(Clone, Debug)]
pub(crate) enum Signal {
    /// The engine's move for the position with this stamp.
    BotMove {
        stamp: Stamp,
        choice: Choice,
    },
    /// Fair play forbids the bot's move in the position with this stamp.
    Barred {
        stamp: Stamp,
        refusal: FairPlayRefusal,
    },
    /// A board reached the channel.
    Shown {
        game: GameId,
        shown: Shown,
    },
    /// The channel's history holds boards that this table knows nothing of, so it comes from a backup. The latest board
    /// of its own game there had this many changes.
    Outdated {
        game: GameId,
        changes: i64,
    },
    ChannelGone,
    /// An accepted challenge whose game found no thread.
    ReopenChallenge(Box<Challenge>),
    /// Look at the time, and at what is owed.
    Wake,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// The next board is the answer.
    Board,
    LevelSet(Strength),
    /// The game has gone back to the state that a backup held.
    Restored,
    /// An idle game was closed to make room.
    Displaced(Box<Contest>),
    Overflow(Box<Overflow>),
    Challenged(Box<Challenge>),
    /// By its opponent, withdrawn by its maker, or removed by a moderator.
    Declined(Box<Challenge>, UserId),
    Expired(Box<Challenge>),
    /// A moderator removed all the open challenges, which were this many.
    ChallengesCleared(usize),
    /// One of those, or one whose maker or opponent is about to be forgotten.
    ChallengeClosed(Box<Challenge>),
    Offered(Offer),
    OfferDeclined(Offer),
    /// The opponent offered a draw in return.
    OfferReturned(Offer),
    /// The game, which is in this language, went on or ended without an answer.
    OfferLapsed(Offer, Language),
    /// The side to move has this long before its flag falls or its idle game is closed.
    Warning {
        left: Duration,
    },
    Voted(Route),
    PollOpened(Route, Duration),
}

impl Event {
    /// Whether it calls on other members, and so spends an allowance of whoever caused it. `table` is the state after
    /// it. A challenge pays both for its own ping and for the one on its acceptance.
    pub fn calls_on_others(&self, table: &Table) -> bool {
        match self {
            Self::Challenged(_) => true,
            Self::Offered(_) => table.live().is_some_and(Contest::is_slow),
            _ => false,
        }
    }
}
