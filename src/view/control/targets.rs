//! What a control names: a game, a page, a ply. How each is written is part of the id.

use serde::{Deserialize, Serialize};

use crate::archive::{GameNumber, Search};
use crate::model::{GameId, Stamp, UserId};
use crate::view::tournament::Opens;

/// Whom a new game is against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Opponent {
    Bot,
    Member,
}

/// Where a game is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum GameRef {
    #[serde(rename = "g")]
    Played(GameId),
    #[serde(rename = "i")]
    Imported(ImportedGame),
    #[serde(rename = "a")]
    Archived(GameNumber),
    /// On a study board in this channel.
    #[serde(rename = "b")]
    Board(GameId),
}

/// What a study board's own controls do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum BoardControl {
    MainLine,
    Flip,
    Comment,
    Promote,
    AskToDelete,
    Delete,
    /// Closes the board at once if it holds no work.
    AskToClose,
    Close,
    PlayOn,
    Show,
    Hide,
    Save,
    Export,
    ForHomework,
    /// A stop of its review, counted from 0.
    Stop(usize),
    BetterLine,
    PlayedLine,
    EndReview,
}

/// What the controls of saved lessons do. A lesson gets a new id whenever it is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LessonControl {
    /// A page of their list, counted from 0.
    List(usize),
    /// By the id that it had first, so that the button outlives a replacement.
    Open(GameId),
    /// Replaces the lesson with the board.
    Replace(GameId, GameId),
    Delete(GameId),
}

/// Declares structs that an id holds as a bare list of their fields, since an id has only 100 characters. The order of
/// the fields is therefore part of the id.
macro_rules! listed {
    ($($(#[$about:meta])* struct $name:ident { $($field:ident: $kind:ty),* $(,)? })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
        pub(crate) struct $name { $(pub $field: $kind),* }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                ($(self.$field,)*).serialize(serializer)
            }
        }
    )*};
}

listed! {
    /// The position after some plies of an archived game.
    struct ArchivedPly { number: GameNumber, ply: usize }
    /// One position of a piece of homework, counted from 0.
    struct HomeworkTask { homework: GameId, task: usize }
    /// A move by its label in the archive, or none to give up, in an attempt that has had so many changes.
    struct HomeworkResponse { homework: GameId, task: usize, changes: i64, mv: Option<u32> }
    /// A board's legal moves from the one at `first` on.
    struct MovesPage { stamp: Stamp, first: usize }
    /// A page of a member's games. With no page, the list opens as a new message.
    struct HistoryPage { member: UserId, page: Option<usize> }
    /// How much a hint gives away, counted from 0, and the position that it is about.
    struct HintStep { stamp: Stamp, step: usize }
    /// A ply to show on a study board.
    struct StudyPly { stamp: Stamp, ply: usize }
    /// A page of a tournament's table, counted from 0.
    struct StandingsPage { page: usize, opens: Opens }
    /// A page of an import's list of games.
    struct ImportListPage { import: GameId, page: usize }
    /// One game of an import, counted from 0.
    struct ImportedGame { import: GameId, index: usize }
    /// The position after some plies of an imported game.
    struct ImportedPly { import: GameId, index: usize, ply: usize }
}

/// A page of the games that a search finds, counted from 0. With no page, the list opens as a new message.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct SearchPage {
    pub search: Search,
    pub page: Option<usize>,
}

impl Serialize for SearchPage {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.search, self.page).serialize(serializer)
    }
}

impl ImportedPly {
    pub fn game(self) -> ImportedGame {
        ImportedGame { import: self.import, index: self.index }
    }
}

/// Which puzzle to open. An id holds it as whether it is a missed one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "bool", into = "bool")]
pub(crate) enum PuzzleChoice {
    /// A new one near the user's rating.
    Rated,
    /// A combination that the user missed in a game.
    Missed,
}

impl From<bool> for PuzzleChoice {
    fn from(missed: bool) -> Self {
        if missed { Self::Missed } else { Self::Rated }
    }
}

impl From<PuzzleChoice> for bool {
    fn from(choice: PuzzleChoice) -> Self {
        choice == PuzzleChoice::Missed
    }
}
