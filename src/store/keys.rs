//! The words under which enum values are stored. They are part of the format: add to them, never change one.

use super::{Result, StoreError};
use crate::engine::Level;
use crate::render::Theme;
use crate::table::{Cause, Language};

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
        ChannelGone = "channel-gone",
    }
}

impl Keyed for Level {
    fn stored(self) -> &'static str {
        self.key()
    }

    fn from_stored(key: &str) -> Result<Self> {
        key.parse().map_err(|_| unknown(key))
    }
}
