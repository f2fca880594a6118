//! The numbers that name places, people, games and messages.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub(crate) struct $name(pub i64);

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

ids!(
    ChannelId,
    ServerId,
    UserId,
    RoleId,
    /// Names a game, and the challenge that it began as. The other things that get a random id have one of these too:
    /// homework, collections, saved lessons, imports, studies and study boards.
    GameId,
    TournamentId,
    /// The id of a message or an interaction. Later ones are greater.
    Snowflake
);

impl GameId {
    /// Random, so that processes need not agree on a counter.
    pub fn fresh() -> Self {
        Self(rand::random_range(1..i64::MAX))
    }

    /// The id of a game that follows this one with no command to bring a fresh one. It looks as random as this.
    pub fn successor(self) -> Self {
        Self(StdRng::seed_from_u64(self.0 as u64).random_range(1..i64::MAX))
    }
}
