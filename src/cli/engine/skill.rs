//! Whoever plays in `hub` and `match`: a level, or a step of the Adaptive level as `adaptive-N`.

use std::fmt;
use std::str::FromStr;

use crate::coach::Step;
use crate::engine::{Budget, Endgames, Level, Limits, Line, Root, Searcher, UnknownLevel};
use crate::rules::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Skill {
    Level(Level),
    Adaptive(Step),
}

impl Skill {
    pub(super) fn all() -> impl Iterator<Item = Skill> {
        Level::ALL.iter().copied().map(Skill::Level).chain(Step::all().map(Skill::Adaptive))
    }

    pub(super) fn key(self) -> String {
        self.to_string().to_lowercase()
    }

    /// The level whose search it uses.
    fn level(self) -> Level {
        match self {
            Skill::Level(level) => level,
            Skill::Adaptive(_) => Level::Master,
        }
    }

    pub(super) fn limits(self) -> Limits {
        self.level().limits()
    }

    /// Waits for the endgame tables if it uses them.
    pub(super) fn prepare(self, variant: Variant) {
        if self.level() == Level::Master {
            Endgames::wait(variant);
        }
    }

    /// The top step is Master within `budget`. The others answer in a few milliseconds, whatever it allows.
    pub(super) fn think(
        self,
        searcher: &mut Searcher,
        root: Root,
        seed: u64,
        budget: Budget,
        report: &mut dyn FnMut(&Line, &Budget),
    ) -> Option<Line> {
        match self {
            Skill::Adaptive(step) if step.number() < Step::COUNT => step.choose(searcher, root, seed).map(Line::from),
            _ => searcher.think(root, self.level(), seed, budget, report),
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Skill::Level(level) => level.fmt(f),
            Skill::Adaptive(step) => write!(f, "Adaptive-{}", step.number()),
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}, or adaptive-1 to adaptive-{top}", top = Step::COUNT)]
pub(super) struct UnknownSkill(UnknownLevel);

impl FromStr for Skill {
    type Err = UnknownSkill;

    fn from_str(text: &str) -> Result<Skill, UnknownSkill> {
        match Skill::all().find(|skill| skill.key().eq_ignore_ascii_case(text.trim())) {
            Some(skill) => Ok(skill),
            None => text.parse().map(Skill::Level).map_err(UnknownSkill),
        }
    }
}
