//! What a member has beside the channel's table: a *study*, which is a puzzle or a lesson on the rules, and study boards,
//! with the lessons that are saved from them. Like the table, all of it is pure.

mod board;
mod lessons;
mod shelf;
#[cfg(test)]
mod tests;

pub(crate) use board::{
    BOARD_BYTES, BoardAction, BoardEvent, BoardRefusal, EDITED_BOARDS_KEPT, MOST_COMMENT, Origin, ReviewWalk, StopLine,
    StoredTree, StudyBoard, Tree, VIEWED_BOARDS_KEPT,
};
pub(crate) use lessons::{LESSONS, WrongMove, course};
pub(crate) use shelf::{LONGEST_NAME, LessonLabel, SavedLesson, Shelf, ShelfRefusal, folded};

use std::time::Duration;

use crate::coach::{Motif, Puzzle};
use crate::model::{GameId, GameResult, Input, Language, MoveRefusal, Person, Snowflake, Stamp, Theme, Time};
use crate::notation::{MoveError, Typed};
use crate::rules::{DrawRule, Game, Move, Position, Variant};

/// For how long after its last use a study or a board takes its owner's typed moves. Its controls work for longer.
const ATTENTION: Duration = Duration::from_secs(3600);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Study {
    pub id: GameId,
    pub owner: Person,
    pub kind: StudyKind,
    pub game: Game,
    pub language: Language,
    pub theme: Theme,
    pub changes: i64,
    /// The owner's latest input that was taken; one that is not newer is a repeat.
    pub input: Snowflake,
    pub used_at: Time,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StudyKind {
    /// `failed` once a move was wrong or help was asked for.
    Puzzle {
        puzzle: Puzzle,
        source: PuzzleSource,
        failed: bool,
    },
    Lesson(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleSource {
    Rated,
    /// Rated too, and chosen for this theme.
    Themed(Motif),
    Daily,
    /// From the owner's own game.
    Missed,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// What was typed, if it reads as a move.
    Typed(Option<Typed>),
    Tap(String),
    Hint,
    Solution,
}

/// What the last action came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Shown,
    Moved,
    /// A legal move that does not solve the puzzle.
    Wrong,
    /// A move that a lesson offers and the rules forbid.
    Forbidden(WrongMove),
    Hinted,
    Revealed,
}

/// Why a study or a board does not do what it was asked.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StudyRefusal {
    /// It is this person's.
    NotOwner(Person),
    Move(MoveRefusal),
    /// One move of a typed line, counted from 1, cannot be played.
    BadLine {
        number: usize,
        error: MoveError,
        variant: Variant,
    },
    LineTooLong {
        most_moves: usize,
    },
    /// The position has no move to play.
    AlreadyOver,
    /// The control belongs to an earlier position, or the study is finished.
    Stale,
    /// This input has been taken already.
    Repeated,
}

/// What a decided puzzle changes beyond its study.
#[derive(Debug, PartialEq)]
pub(crate) enum Credit<'a> {
    /// The owner's puzzle rating moves, as after a game against the puzzle.
    Rate { puzzle: &'a Puzzle, result: GameResult },
    /// A combination that the owner once missed in a game is not offered again.
    StrikeOffMissed,
}

/// A study or a board takes only its owner's inputs, and each of them once. `latest` is the last that it took.
fn check_input(owner: &Person, latest: Snowflake, input: &Input) -> Result<(), StudyRefusal> {
    if input.who.id != owner.id {
        Err(StudyRefusal::NotOwner(owner.clone()))
    } else if input.id <= latest {
        Err(StudyRefusal::Repeated)
    } else {
        Ok(())
    }
}

impl Study {
    pub fn new(input: &Input, kind: StudyKind, position: Position) -> Self {
        Self {
            id: GameId::fresh(),
            owner: input.who.clone(),
            kind,
            game: Game::with_rule(position, DrawRule::None),
            language: input.language,
            theme: input.settings.theme,
            changes: 0,
            input: input.id,
            used_at: input.at,
        }
    }

    pub fn lesson(input: &Input, number: usize) -> Option<Self> {
        Some(Self::new(input, StudyKind::Lesson(number), LESSONS.get(number)?.position()))
    }

    pub fn puzzle(input: &Input, puzzle: &Puzzle, source: PuzzleSource) -> Self {
        Self::new(input, StudyKind::Puzzle { puzzle: puzzle.clone(), source, failed: false }, puzzle.position)
    }

    pub fn stamp(&self) -> Stamp {
        Stamp { game: self.id, changes: self.changes }
    }

    pub fn position(&self) -> Position {
        self.game.position()
    }

    /// How many moves have been played.
    pub fn ply(&self) -> usize {
        self.game.moves().len()
    }

    pub fn is_over(&self) -> bool {
        match &self.kind {
            StudyKind::Puzzle { puzzle, .. } => self.ply() >= puzzle.line.len(),
            StudyKind::Lesson(_) => self.ply() > 0,
        }
    }

    pub fn is_listening(&self, now: Time) -> bool {
        !self.is_over() && now - self.used_at < ATTENTION
    }

    /// A daily puzzle is the same for everybody, so its moves stay out of the channel.
    pub fn is_secret(&self) -> bool {
        matches!(self.kind, StudyKind::Puzzle { source: PuzzleSource::Daily, .. })
    }

    /// Lessons and the daily puzzle are one person's business; the rest is for the channel to watch.
    pub fn is_private(&self) -> bool {
        self.is_secret() || matches!(self.kind, StudyKind::Lesson(_))
    }

    /// Whether a puzzle was solved at the first try and unaided, once that is decided.
    fn success(&self) -> Option<bool> {
        match self.kind {
            StudyKind::Puzzle { failed, .. } if failed || self.is_over() => Some(!failed),
            _ => None,
        }
    }

    /// What the owner has earned, if their first try at a puzzle was decided between `before` and this state.
    pub fn credit_since(&self, before: &Self) -> Option<Credit<'_>> {
        let solved = self.success().filter(|_| before.success().is_none())?;
        match &self.kind {
            StudyKind::Puzzle { puzzle, source: PuzzleSource::Rated | PuzzleSource::Themed(_), .. } => {
                Some(Credit::Rate { puzzle, result: if solved { GameResult::Win } else { GameResult::Loss } })
            }
            StudyKind::Puzzle { source: PuzzleSource::Missed, .. } if solved => Some(Credit::StrikeOffMissed),
            _ => None,
        }
    }

    /// Whether this input may act on the study. `stamp` is the state that a control was offered in.
    pub fn admits(&self, input: &Input, stamp: Option<Stamp>) -> Result<(), StudyRefusal> {
        check_input(&self.owner, self.input, input)?;
        let is_stale = self.is_over() || stamp.is_some_and(|stamp| stamp != self.stamp());
        if is_stale { Err(StudyRefusal::Stale) } else { Ok(()) }
    }

    /// The study after an action.
    pub fn apply(&self, input: &Input, action: &Action) -> Result<(Self, Progress), StudyRefusal> {
        self.admits(input, None)?;
        let mut next = Self { changes: self.changes + 1, input: input.id, used_at: input.at, ..self.clone() };
        if let Some(wrong) = self.wrong_move(action) {
            return Ok((next, Progress::Forbidden(wrong)));
        }
        let progress = match (action, &mut next.kind) {
            (Action::Typed(typed), _) => next.take(self.resolve(typed.as_ref())?)?,
            (Action::Tap(route), _) => {
                next.take(self.position().read_stored_move(route).map_err(|_| StudyRefusal::Stale)?)?
            }
            (Action::Hint, StudyKind::Puzzle { failed, .. }) => {
                *failed = true;
                // A hint is private, and the public board's controls must go on working.
                next.changes = self.changes;
                Progress::Hinted
            }
            (Action::Solution, StudyKind::Puzzle { puzzle, failed, .. }) => {
                *failed = true;
                puzzle.line.clone().into_iter().skip(self.ply()).try_for_each(|mv| next.advance(mv))?;
                Progress::Revealed
            }
            _ => return Err(StudyRefusal::Stale),
        };
        Ok((next, progress))
    }

    /// The wrong moves that this study offers, if it is a lesson.
    pub fn wrong_moves(&self) -> &'static [WrongMove] {
        let StudyKind::Lesson(number) = self.kind else { return &[] };
        LESSONS.get(number).map_or(&[], |lesson| lesson.wrong)
    }

    fn wrong_move(&self, action: &Action) -> Option<WrongMove> {
        self.wrong_moves().iter().copied().find(|wrong| match action {
            Action::Tap(route) => route == wrong.route,
            Action::Typed(typed) => typed.is_some() && *typed == Typed::read(wrong.route),
            _ => false,
        })
    }

    fn resolve(&self, typed: Option<&Typed>) -> Result<Move, StudyRefusal> {
        let (position, stamp) = (self.position(), self.stamp());
        match typed.map_or(Err(MoveError::Unreadable), |typed| typed.resolve(&position)) {
            Ok(mv) if typed.is_some_and(Typed::is_question) => {
                Err(MoveRefusal::Question { route: position.route(mv), stamp })
            }
            Ok(mv) => Ok(mv),
            Err(error) => Err(MoveRefusal::NotPlayable { error, variant: position.variant(), stamp }),
        }
        .map_err(StudyRefusal::Move)
    }

    /// A legal move of the owner's. In a puzzle the right one is answered, and a wrong one leaves the position.
    fn take(&mut self, mv: Move) -> Result<Progress, StudyRefusal> {
        let ply = self.ply();
        let moves = match &mut self.kind {
            StudyKind::Puzzle { puzzle, failed, .. } if puzzle.line[ply] != mv => {
                *failed = true;
                return Ok(Progress::Wrong);
            }
            StudyKind::Puzzle { puzzle, .. } => puzzle.line.iter().copied().skip(ply).take(2).collect(),
            StudyKind::Lesson(_) => vec![mv],
        };
        moves.into_iter().try_for_each(|mv| self.advance(mv))?;
        Ok(Progress::Moved)
    }

    fn advance(&mut self, mv: Move) -> Result<(), StudyRefusal> {
        self.game.play(mv).map_err(|_| StudyRefusal::AlreadyOver)
    }
}
