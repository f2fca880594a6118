//! The small values that name places, people, games, times and languages.

use std::ops::{Add, Sub};
use std::time::Duration;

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
    GameId,
    /// The id of a message or an interaction. Later ones are greater.
    Snowflake,
    /// Milliseconds since 1970.
    Time
);

impl GameId {
    /// Random, so that processes need not agree on a counter.
    pub fn fresh() -> Self {
        Self(rand::random_range(1..i64::MAX))
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self(self.0 + span.as_millis() as i64)
    }
}

impl Sub for Time {
    type Output = Duration;

    /// Zero when `earlier` is in fact later.
    fn sub(self, earlier: Self) -> Duration {
        Duration::from_millis((self.0 - earlier.0).max(0) as u64)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub channel: ChannelId,
    /// None in a direct message.
    pub server: Option<ServerId>,
    /// The channel that a thread belongs to.
    pub parent: Option<ChannelId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    English,
    Russian,
}

impl Language {
    /// The language for a locale such as `ru`, `en-GB` or `ru_RU.UTF-8`: English unless we have theirs.
    pub fn of_locale(locale: &str) -> Self {
        if locale.split(['-', '_', '.']).next() == Some("ru") { Self::Russian } else { Self::English }
    }
}
