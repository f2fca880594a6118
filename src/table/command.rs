//! What goes into a table and what comes out.

use std::time::Duration;

use super::{Contest, GameId, Language, Person, Seat, Setup, Shown, Snowflake, Stamp, Time};
use crate::engine::{Choice, Level};
use crate::notation::{FenError, MoveError, Typed};
use crate::rules::Route;

/// Who gave a command, and when it arrived.
#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub who: Person,
    pub id: Snowflake,
    pub at: Time,
    pub language: Language,
    /// Whether they have Manage Messages here.
    pub moderates: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Play(Setup),
    SetLevel(Level),
    Move(Typed),
    /// A move chosen on a control: the state that it was offered in, and its full route.
    Tap(Stamp, String),
    /// The finished game, and the id for the next.
    Rematch(GameId, GameId),
    Resign,
    Abort,
    Show,
}

#[derive(Clone, Debug)]
pub(crate) enum Signal {
    /// The engine's move for the position with this stamp.
    Reply {
        stamp: Stamp,
        choice: Choice,
    },
    /// A board reached the channel.
    Shown {
        game: GameId,
        shown: Shown,
    },
    ChannelGone,
    /// Look at what is owed.
    Wake,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// The next board is the answer.
    Board,
    LevelSet(Level),
    /// An idle game was closed to make room.
    Displaced(Box<Contest>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Refusal {
    NoGame,
    /// Somebody else's game is running, which anyone may start over after `free_in`.
    Busy {
        seats: [Seat; 2],
        free_in: Option<Duration>,
    },
    OwnGameRunning,
    NotSeated {
        seats: [Seat; 2],
    },
    NotYourTurn,
    NotModerator,
    /// The position that was asked for has no move to play.
    AlreadyOver,
    BadMove(MoveError, Stamp),
    /// The move was followed by a question mark, so it is offered and not played.
    Question(Route, Stamp),
    /// A control of an earlier position or game.
    Stale,
    BadPosition(FenError),
    ImportGone,
    TooFast,
    Overloaded,
    /// This input has been played already.
    Repeated,
}
