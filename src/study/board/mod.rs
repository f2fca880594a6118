//! The study board, on which any game is looked at: a tree of moves with comments and variations, and its owner's place
//! in it. The tree is kept as text and read for each action, so a board that is only asked for its position costs little.

mod action;
#[cfg(test)]
mod tests;
mod tree;
mod walk;

pub(crate) use action::{BoardAction, BoardEvent, MOST_COMMENT};
pub(crate) use tree::{StoredTree, Tree};
pub(crate) use walk::{ReviewWalk, StopLine};

use serde::{Deserialize, Serialize};

use super::{ATTENTION, StudyRefusal, check_input};
use crate::model::{GameId, Input, Language, Person, Snowflake, Stamp, Theme, Time};
use crate::notation::MOST_DEPTH;
use crate::rules::{Color, DrawRule, Game, Move, Position};

/// The most PDN that a board holds, so that a tap costs little.
pub(crate) const BOARD_BYTES: usize = 64 << 10;
/// How many of the boards that a member only looked at are kept.
pub(crate) const VIEWED_BOARDS_KEPT: i64 = 20;
/// How many of those that they worked on are kept.
pub(crate) const EDITED_BOARDS_KEPT: i64 = 50;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StudyBoard {
    pub id: GameId,
    pub owner: Person,
    pub origin: Origin,
    /// The name of the lesson that it was opened from or last saved as.
    pub lesson: Option<String>,
    /// That lesson's id, since its name may pass to another.
    pub lesson_id: Option<GameId>,
    pub tree: StoredTree,
    /// The line of the tree that the board follows, from the start to its end.
    pub line: Game,
    /// How many of its moves are on the board.
    pub ply: usize,
    /// The side that sits at the bottom.
    pub bottom: Color,
    pub is_private: bool,
    /// Whether its tree holds work of the owner's.
    pub is_edited: bool,
    pub walk: Option<ReviewWalk>,
    pub language: Language,
    pub theme: Theme,
    pub changes: i64,
    /// The owner's latest input that was taken; one that is not newer is a repeat.
    pub input: Snowflake,
    pub used_at: Time,
}

/// Where a board's game came from. It is stored as JSON, so its names are part of the database's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Origin {
    /// A position, the explorer's line or a lesson.
    Own,
    /// The solution of a puzzle or of homework, which others may still be looking for.
    Solution,
    Played(GameId),
    /// The game at `index` of an import that holds `games`.
    Imported {
        import: GameId,
        index: usize,
        games: usize,
    },
    /// By its number in the server's archive.
    Archived(i64),
}

/// Why a board does not do what it was asked.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BoardRefusal {
    Study(StudyRefusal),
    /// The tree would grow past [`BOARD_BYTES`], or its variations nest too deeply.
    Full,
    /// The same for a comment, which is given back.
    FullForComment(String),
    /// The comment, so that it can be given back.
    CommentTooLong(String),
    /// The board has changed while this comment was being written, so it may be meant for another move.
    CommentOvertaken(String),
}

impl From<StudyRefusal> for BoardRefusal {
    fn from(refusal: StudyRefusal) -> Self {
        Self::Study(refusal)
    }
}

impl StudyBoard {
    /// A private board at the start of the tree's main line. It takes the id of the input that opens it, so an input that
    /// arrives twice opens one board.
    pub fn new(input: &Input, tree: &Tree, origin: Origin) -> Self {
        Self {
            id: GameId(input.id.0),
            owner: input.who.clone(),
            origin,
            lesson: None,
            lesson_id: None,
            tree: tree.stored(),
            line: tree.line_through(&[]),
            ply: 0,
            bottom: Color::White,
            is_private: true,
            is_edited: false,
            walk: None,
            language: input.language,
            theme: input.settings.theme,
            changes: 0,
            input: Snowflake::default(),
            used_at: input.at,
        }
    }

    /// A private board of the asker's own with the same tree, at the same place.
    pub fn copy_for(&self, input: &Input) -> Self {
        Self {
            id: GameId(input.id.0),
            owner: input.who.clone(),
            // An import opens for its importer alone.
            origin: if matches!(self.origin, Origin::Imported { .. }) { Origin::Own } else { self.origin },
            is_private: true,
            is_edited: false,
            walk: None,
            language: input.language,
            changes: 0,
            input: Snowflake::default(),
            ..self.clone()
        }
    }

    pub fn stamp(&self) -> Stamp {
        Stamp { game: self.id, changes: self.changes }
    }

    /// The moves that are on the board.
    pub fn path(&self) -> &[Move] {
        &self.line.moves()[..self.ply]
    }

    pub fn position(&self) -> Position {
        self.line.positions()[self.ply]
    }

    /// Whether a move can be played on it.
    pub fn is_open(&self) -> bool {
        Game::with_rule(self.position(), DrawRule::None).outcome().is_none()
    }

    /// Whether it stands at a review's stop whose better move is still to be found.
    pub fn is_asking(&self) -> bool {
        self.walk.as_ref().is_some_and(|walk| walk.is_asking)
    }

    pub fn is_listening(&self, now: Time) -> bool {
        now - self.used_at < ATTENTION
    }

    /// Whether it shows what the club or the engine knows, which fair play keeps from a player on the clock.
    pub fn holds_advice(&self) -> bool {
        self.walk.is_some() || self.lesson.is_some() || matches!(self.origin, Origin::Archived(_))
    }

    /// Whether this input may act on the board.
    pub fn admits(&self, input: &Input) -> Result<(), StudyRefusal> {
        check_input(&self.owner, self.input, input)
    }

    /// The board after all the actions of one input, and what the last came to. `tree` is the board's, and changes with
    /// it; after a refusal it is of no further use.
    pub fn apply(
        &self,
        tree: &mut Tree,
        input: &Input,
        actions: &[BoardAction],
    ) -> Result<(Self, BoardEvent), BoardRefusal> {
        self.admits(input)?;
        let (mut next, mut event, depth) = (self.clone(), BoardEvent::Shown, tree.depth());
        for action in actions {
            event = next.take(tree, action)?;
        }
        next.tree = tree.stored();
        let outgrows = |now: usize, before: usize, most: usize| now > most.max(before);
        // The depth is limited as in our PDN reader, so that whatever a board exports can be imported again.
        let is_full = outgrows(next.tree.pdn.len(), self.tree.pdn.len(), BOARD_BYTES)
            || outgrows(tree.depth(), depth, MOST_DEPTH);
        // A review adds little, and must not fail for want of room.
        if is_full && actions.iter().any(|action| self.is_edited_by(action)) {
            let comment = actions.iter().find_map(|action| match action {
                BoardAction::Comment(text) if !text.is_empty() => Some(text.clone()),
                _ => None,
            });
            return Err(comment.map_or(BoardRefusal::Full, BoardRefusal::FullForComment));
        }
        // The buttons of its old messages must not bring a board back where it is no longer meant to be seen.
        if next.is_private != self.is_private {
            next.id = GameId(input.id.0);
        }
        let changes = self.changes + i64::from(!actions.is_empty());
        Ok((Self { changes, input: input.id, used_at: input.at, ..next }, event))
    }

    fn is_edited_by(&self, action: &BoardAction) -> bool {
        match action {
            BoardAction::Typed { .. } | BoardAction::Tap(_) | BoardAction::Enter { .. } => !self.is_asking(),
            action => matches!(action, BoardAction::Promote | BoardAction::Comment(_)),
        }
    }
}
