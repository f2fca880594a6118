//! Who plays a side.

use super::UserId;
use crate::coach::Step;
use crate::engine::Level;

/// How the bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strength {
    /// In a seat, at this step. As a channel's choice the step means nothing: each player brings their own.
    Adaptive(Step),
    Fixed(Level),
}

impl Strength {
    pub const ADAPTIVE: Self = Self::Adaptive(Step::FIRST_GAME);

    /// The same choice for a player who stands at `step`.
    pub fn at(self, step: Step) -> Self {
        if self.step().is_some() { Self::Adaptive(step) } else { self }
    }

    pub fn step(self) -> Option<Step> {
        if let Self::Adaptive(step) = self { Some(step) } else { None }
    }
}

impl From<Level> for Strength {
    fn from(level: Level) -> Self {
        Self::Fixed(level)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Person {
    pub id: UserId,
    /// As Discord showed it when the game began. Text from a user: escape it.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Person(Person),
    Bot(Strength),
    /// The channel's vote, and the member who began the game.
    Crowd(Person),
    /// A person who had their data deleted.
    Forgotten,
}

impl Seat {
    /// The person who answers for this seat.
    pub fn person(&self) -> Option<&Person> {
        match self {
            Self::Person(person) | Self::Crowd(person) => Some(person),
            Self::Bot(_) | Self::Forgotten => None,
        }
    }

    pub fn level(&self) -> Option<Strength> {
        match self {
            Self::Bot(level) => Some(*level),
            _ => None,
        }
    }
}
