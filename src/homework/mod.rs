//! Positions that an organiser gives a channel to solve by a due date, and each member's way through them. Like the
//! table it is pure.

mod attempt;
mod due;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use attempt::{Attempt, End, Feedback, Pupil, PupilResponse};
pub(crate) use due::Timetable;
pub(crate) use task::{Task, as_pdn, as_typed};

use crate::model::{GameId, Input, Language, Place, Theme, Time, UserId};
use crate::notation::{MoveError, PdnError};
use crate::rules::Variant;

pub(crate) const MOST_TASKS: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Homework {
    pub id: GameId,
    pub place: Place,
    /// None once they have had their data deleted.
    pub organiser: Option<UserId>,
    /// Text from a user: escape it.
    pub title: Option<String>,
    pub tasks: Vec<Task>,
    pub language: Language,
    pub theme: Theme,
    pub timetable: Timetable,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Set,
    Reminded,
    /// Members may still solve it, and are marked as late.
    Overdue,
    Closed,
}

/// Why homework is not set, shown or answered. A position's `number` is counted from 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum HomeworkRefusal {
    /// The channel has homework that is not yet due.
    AlreadySet,
    /// The channel has overdue homework that this member may not close.
    OverdueNotOwn,
    NoHomework,
    /// Somebody else set it, and this member does not oversee the server.
    NotOwn,
    Closed,
    BadDue(String),
    DueOutOfRange,
    BadReminder(String),
    /// Both the organiser's own positions and options that choose puzzles were given.
    TwoSources,
    NoPositions,
    TooManyPositions,
    NoPuzzles,
    Unreadable(PdnError),
    SolutionTooLong {
        number: usize,
    },
    NoMove {
        number: usize,
    },
    TooManyMoves {
        number: usize,
    },
    /// No solution was given, and the engine finds more than one good move.
    NoSingleSolution {
        number: usize,
    },
    /// What a member typed is not one legal move.
    BadMove {
        error: MoveError,
        variant: Variant,
    },
}

impl Homework {
    /// When time next changes its stage.
    pub fn wakes_at(&self) -> Option<Time> {
        match self.stage {
            Stage::Set => Some(self.timetable.remind_at.unwrap_or(self.timetable.due_at)),
            Stage::Reminded => Some(self.timetable.due_at),
            Stage::Overdue | Stage::Closed => None,
        }
    }

    /// The stage that it has reached by now. A reminder that an outage kept back until the due date is skipped.
    pub fn stage_at(&self, now: Time) -> Stage {
        match self.wakes_at() {
            Some(_) if now >= self.timetable.due_at => Stage::Overdue,
            Some(wakes_at) if now >= wakes_at => Stage::Reminded,
            _ => self.stage,
        }
    }

    /// Whether this member may see its results and close it.
    pub fn is_overseen_by(&self, input: &Input) -> bool {
        input.oversees() || self.organiser == Some(input.who.id)
    }

    pub fn is_late(&self, at: Time) -> bool {
        at > self.timetable.due_at
    }
}
