//! The levels of play, as data.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::eval::heuristic::Heuristic;
use super::search::classic::{Horizon, Profile};
use super::{Limits, Searcher};
use crate::rules::{Move, Position};

/// How well the engine plays, weakest first.
///
/// ```
/// use shashki::{Level, Position};
///
/// let level: Level = "easy".parse()?;
/// let start = Position::start();
/// let mv = level.choose(&start, 7).unwrap();
/// assert!(start.legal_moves().contains(&mv));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Looks 2 plies ahead and counts material.
    Easy,
    /// Looks 6 plies ahead, and also values advanced men and the centre.
    Hard,
    /// Looks 12 plies ahead, plays out pending captures, and also values active kings.
    Expert,
    /// Thinks for up to half a second, with a selective search and an evaluation learned from self-play.
    Master,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Level] = &[Level::Easy, Level::Hard, Level::Expert, Level::Master];

    /// The name in lower case, as commands and the database spell it.
    pub(crate) const fn key(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Hard => "hard",
            Level::Expert => "expert",
            Level::Master => "master",
        }
    }

    /// This level's move, or `None` if the side to move has none. `seed` decides between equally good moves.
    /// Master plays without endgame tables here, so the call touches no file.
    pub fn choose(self, position: &Position, seed: u64) -> Option<Move> {
        Searcher::standalone().choose(position, self, seed).map(|choice| choice.mv)
    }

    /// What the level spends on a move unless it is told otherwise, on the wall clock.
    pub(crate) fn limits(self) -> Limits {
        match self.profile() {
            Some((profile, _)) => Limits { depth: Some(profile.depth), ..Limits::default() },
            None => Limits { time: Some(Duration::from_millis(500)), ..Limits::default() },
        }
    }

    /// The search, and the most processor time that it may take. Master has a search of its own.
    pub(super) const fn profile(self) -> Option<(Profile, Duration)> {
        let (depth, heuristic, horizon, millis) = match self {
            Level::Easy => (2, Heuristic::Material, Horizon::Evaluate, 400),
            Level::Hard => (6, Heuristic::Placement, Horizon::Evaluate, 400),
            Level::Expert => (12, Heuristic::Activity, Horizon::Quiesce, 700),
            Level::Master => return None,
        };
        Some((Profile { depth, heuristic, horizon }, Duration::from_millis(millis)))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// The text names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no level {0:?}: choose from {names}", names = Level::ALL.iter().map(|level| level.key()).collect::<Vec<_>>().join(", "))]
pub struct UnknownLevel(String);

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Level, UnknownLevel> {
        let level = Level::ALL.iter().find(|level| level.key().eq_ignore_ascii_case(text.trim()));
        level.copied().ok_or_else(|| UnknownLevel(text.to_owned()))
    }
}
