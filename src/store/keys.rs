//! The words under which enum values are stored. They are part of the format: add to them, never change one.

use super::{Fate, Result, StoreError};
use crate::engine::Level;
use crate::render::Theme;
use crate::rules::{Color, DrawRule};
use crate::table::{Cause, Language, Proposal, Threads};

pub(super) trait Keyed: Sized {
    fn stored(self) -> &'static str;
    fn from_stored(key: &str) -> Result<Self>;
}

fn unknown(key: &str) -> StoreError {
    StoreError::Damaged(format!("unknown value {key:?}"))
}

macro_rules! keys {
    ($($kind:ident { $($variant:ident = $key:literal),* $(,)? })*) => {$(
        impl Keyed for $kind {
            fn stored(self) -> &'static str {
                match self { $(Self::$variant => $key),* }
            }

            fn from_stored(key: &str) -> Result<Self> {
                match key { $($key => Ok(Self::$variant),)* _ => Err(unknown(key)) }
            }
        }
    )*};
}

keys! {
    Language { English = "en", Russian = "ru" }
    Theme { Blue = "blue", Classic = "classic" }
    Cause {
        Board = "board", Resignation = "resignation", Aborted = "aborted", Abandoned = "abandoned",
        ChannelGone = "channel-gone", Agreement = "agreement", Flag = "flag", Idle = "idle",
    }
    Color { White = "white", Black = "black" }
    DrawRule { Standard = "standard", Tournament = "tournament", None = "none" }
    Proposal { Draw = "draw", Undo = "undo" }
    Threads { Always = "always", WhenBusy = "when-busy", Never = "never" }
    Fate { Win = "win", Draw = "draw", Loss = "loss" }
}

impl Keyed for Level {
    fn stored(self) -> &'static str {
        self.key()
    }

    fn from_stored(key: &str) -> Result<Self> {
        key.parse().map_err(|_| unknown(key))
    }
}
