//! Who plays a side.

use super::UserId;
use crate::engine::Level;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Person {
    pub id: UserId,
    /// As Discord showed it when the game began. Text from a user: escape it.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Person(Person),
    Bot(Level),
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

    pub fn level(&self) -> Option<Level> {
        match self {
            Self::Bot(level) => Some(*level),
            _ => None,
        }
    }
}
