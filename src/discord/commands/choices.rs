//! The fixed choices of options. Discord sends a choice as its index, so new ones go at the end.

use crate::engine::Level;
use crate::rules::Color;

#[derive(Clone, Copy, poise::ChoiceParameter)]
pub(super) enum LevelChoice {
    Easy,
    Hard,
    Expert,
}

impl From<LevelChoice> for Level {
    fn from(choice: LevelChoice) -> Self {
        match choice {
            LevelChoice::Easy => Self::Easy,
            LevelChoice::Hard => Self::Hard,
            LevelChoice::Expert => Self::Expert,
        }
    }
}

#[derive(Clone, Copy, poise::ChoiceParameter)]
pub(super) enum SideChoice {
    First,
    Second,
    Random,
}

impl From<SideChoice> for Color {
    fn from(choice: SideChoice) -> Self {
        match choice {
            SideChoice::First => Self::White,
            SideChoice::Random if rand::random() => Self::White,
            SideChoice::Second | SideChoice::Random => Self::Black,
        }
    }
}
