//! The words under which enum values are stored. They are part of the format: add to them, never change one.

use super::{OutboxKind, Result, StoreError};
use crate::archive::NameKind;
use crate::coach::Motif;
use crate::engine::Level;
use crate::homework::Stage;
use crate::model::{GameResult, Language, Step, Strength, Theme, Threads};
use crate::rules::{Color, DrawRule, Variant};
use crate::study::PuzzleSource;
use crate::table::{Cause, EarlyEnd, Proposal};
use crate::tournament::{Format, Status};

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
    Format { Swiss = "swiss", RoundRobin = "round-robin", Knockout = "knockout", Arena = "arena" }
    Status { Active = "active", Withdrawn = "withdrawn", Dropped = "dropped", Removed = "removed" }
    Language { English = "en", Russian = "ru" }
    Theme { Blue = "blue", Classic = "classic" }
    Cause {
        Board = "board", Resignation = "resignation", Aborted = "aborted", Abandoned = "abandoned",
        ChannelGone = "channel-gone", CalledOff = "called-off", Agreement = "agreement", Flag = "flag", Idle = "idle",
        Void = "void", NoFirstMove = "no-first-move", SharedPosition = "shared-position",
        PlayerOnTheClock = "player-on-the-clock",
    }
    OutboxKind { Message = "message", Apology = "apology", TournamentGame = "tournament-game" }
    Color { White = "white", Black = "black" }
    DrawRule { Standard = "standard", Tournament = "tournament", None = "none" }
    EarlyEnd { Void = "void", Stands = "stands" }
    Proposal { Draw = "draw", Undo = "undo" }
    Threads { Always = "always", WhenBusy = "when-busy", Never = "never" }
    NameKind { Player = "player", Event = "event" }
    Stage { Set = "set", Reminded = "reminded", Overdue = "overdue", Closed = "closed" }
    GameResult { Win = "win", Draw = "draw", Loss = "loss" }
}

impl Keyed for Variant {
    fn stored(self) -> &'static str {
        self.key()
    }

    fn from_stored(key: &str) -> Result<Self> {
        Self::from_key(key).ok_or_else(|| unknown(key))
    }
}

impl Keyed for Strength {
    fn stored(self) -> &'static str {
        const STEPS: [&str; Step::COUNT as usize] = [
            "adaptive-1",
            "adaptive-2",
            "adaptive-3",
            "adaptive-4",
            "adaptive-5",
            "adaptive-6",
            "adaptive-7",
            "adaptive-8",
            "adaptive-9",
            "adaptive-10",
        ];
        match self {
            Self::Fixed(level) => level.key(),
            Self::Adaptive(step) => STEPS[usize::from(step.number() - 1)],
        }
    }

    fn from_stored(key: &str) -> Result<Self> {
        let mut all = Level::ALL.iter().copied().map(Self::Fixed).chain(Step::all().map(Self::Adaptive));
        all.find(|strength| strength.stored() == key).ok_or_else(|| unknown(key))
    }
}

impl Keyed for PuzzleSource {
    fn stored(self) -> &'static str {
        match self {
            Self::Rated => "rated",
            Self::Themed(motif) => motif.key(),
            Self::Daily => "daily",
            Self::Missed => "missed",
        }
    }

    fn from_stored(key: &str) -> Result<Self> {
        let mut all = [Self::Rated, Self::Daily, Self::Missed].into_iter().chain(Motif::ALL.map(Self::Themed));
        all.find(|source| source.stored() == key).ok_or_else(|| unknown(key))
    }
}
