//! What a button or a menu entry does. Its id says all of that, so a control outlives a restart. Ids stay on old
//! messages: add new kinds, and never change one.

mod forms;
mod targets;
#[cfg(test)]
mod tests;

pub(crate) use targets::*;

use serde::{Deserialize, Serialize};

use self::forms::{level_name, packed_route, variant_key};
use super::tournament::TournamentAction;
use crate::archive::{Search, Walk};
use crate::model::{GameId, Snowflake, Stamp, Strength, TournamentId, UserId};
use crate::rules::Variant;
use crate::table::Response;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Control {
    /// A move by its full route, in a game or a study.
    #[serde(rename = "m")]
    Move(Stamp, #[serde(with = "packed_route")] String),
    #[serde(rename = "moves")]
    MoreMoves(MovesPage),
    #[serde(rename = "text")]
    TextBoard(GameId),
    #[serde(rename = "flip")]
    OtherSide(GameId),
    #[serde(rename = "undo")]
    Undo(Stamp),
    #[serde(rename = "draw")]
    OfferDraw(GameId),
    #[serde(rename = "resign")]
    AskToResign(GameId),
    #[serde(rename = "resign!")]
    Resign(GameId),
    /// A game against the level above the one that lost this game.
    #[serde(rename = "harder")]
    NextLevel(GameId),
    /// A new game against the bot.
    #[serde(rename = "play")]
    Play(#[serde(with = "level_name")] Strength),
    /// A challenge to anyone, with the clock as `/challenge` takes it.
    #[serde(rename = "invite")]
    Invite(String),
    /// Asks how the next game is to be played.
    #[serde(rename = "new")]
    SetUp(Opponent),
    /// Asks that again in place, for another variant.
    #[serde(rename = "switch")]
    SwitchGame(Opponent),
    #[serde(rename = "rules")]
    Rules,
    #[serde(rename = "commands")]
    Commands,
    #[serde(rename = "challenge")]
    Challenge(GameId, Response),
    #[serde(rename = "offer")]
    Offer(Snowflake, Response),
    /// A page of the leaderboard, counted from 0.
    #[serde(rename = "top")]
    Leaders(usize),
    #[serde(rename = "games")]
    History(HistoryPage),
    #[serde(rename = "pdn")]
    ExportGames(UserId),
    #[serde(rename = "forget")]
    Forget(UserId),
    #[serde(rename = "hint")]
    Hint(HintStep),
    #[serde(rename = "review")]
    Review(GameRef),
    #[serde(rename = "puzzle")]
    Puzzle(PuzzleChoice),
    /// The puzzle of a day since 1970.
    #[serde(rename = "daily")]
    Daily(i64),
    #[serde(rename = "clue")]
    PuzzleHint(Stamp),
    #[serde(rename = "solution")]
    Solution(Stamp),
    /// A lesson, counted from 0.
    #[serde(rename = "lesson")]
    Lesson(usize),
    /// Steps along a study board's line.
    #[serde(rename = "ply")]
    GoTo(StudyPly),
    #[serde(rename = "engine")]
    AskEngine(GameId),
    /// What older messages have for [`BoardControl::AskToClose`].
    #[serde(rename = "close")]
    CloseStudy(GameId),
    #[serde(rename = "board")]
    Board(Stamp, BoardControl),
    /// A game on a study board, as a new message.
    #[serde(rename = "study")]
    Open(GameRef),
    /// The solution of the puzzle with this id on a study board.
    #[serde(rename = "solved")]
    OpenSolution(GameId),
    /// A line that the id itself holds, such as the solution of homework, at its start on a new study board.
    #[serde(rename = "line")]
    OpenLine(Walk),
    #[serde(rename = "summary")]
    ReviewSummary(GameRef),
    #[serde(rename = "shelf")]
    SavedLesson(LessonControl),
    #[serde(rename = "event")]
    Tournament(TournamentId, TournamentAction),
    #[serde(rename = "again")]
    Rematch(GameId),
    #[serde(rename = "gif")]
    Replay(GameRef),
    #[serde(rename = "list")]
    ImportPage(ImportListPage),
    /// An imported game on a study board, in place of the message that has this control.
    #[serde(rename = "step")]
    ImportStep(ImportedPly),
    /// A game against the bot from an imported position.
    #[serde(rename = "on")]
    PlayOn(ImportedPly),
    /// A rated puzzle of the theme with this key.
    #[serde(rename = "theme")]
    ThemedPuzzle(String),
    /// The explorer, in place of the message that has this control.
    #[serde(rename = "x")]
    Explore(Walk),
    /// The explorer, as a new message.
    #[serde(rename = "tree")]
    OpenExplorer(Walk),
    /// The explorer's moves on a study board.
    #[serde(rename = "put")]
    ToBoard(Walk),
    #[serde(rename = "find")]
    Search(SearchPage),
    #[serde(rename = "found")]
    ExportFound(Search),
    #[serde(rename = "open")]
    OpenArchived(ArchivedPly),
    /// A page of the archive's collections, counted from 0.
    #[serde(rename = "collections")]
    Collections(usize),
    #[serde(rename = "remove")]
    RemoveCollection(GameId),
    /// The member's own board for this homework, as a new message.
    #[serde(rename = "homework")]
    Homework(GameId),
    #[serde(rename = "task")]
    HomeworkTask(HomeworkTask),
    #[serde(rename = "try")]
    HomeworkResponse(HomeworkResponse),
    /// Another control, for a variant that it could not tell from a game or a study.
    #[serde(rename = "v")]
    In(#[serde(with = "variant_key")] Variant, Box<Control>),
}

impl Control {
    /// `place` tells apart the controls of one message, which may do the same.
    pub fn id(&self, place: usize) -> String {
        format!("{place}|{}", serde_json::to_string(self).expect("plain data"))
    }

    pub fn in_variant(self, variant: Variant) -> Self {
        if self.variant() == Some(variant) { self } else { Self::In(variant, Box::new(self.without_variant())) }
    }

    pub fn without_variant(self) -> Self {
        if let Self::In(_, control) = self { *control } else { self }
    }

    /// The variant that it asks for. The kinds that were sent before there was a choice mean Russian when they are bare.
    pub fn variant(&self) -> Option<Variant> {
        match self {
            Self::In(variant, _) => Some(*variant),
            Self::Leaders(_) | Self::History(_) | Self::ExportGames(_) | Self::Puzzle(_) | Self::Daily(_) => {
                Some(Variant::Russian)
            }
            _ => None,
        }
    }

    /// Whether it begins a game or shows a board in the channel, where the bot must then be allowed and able to post.
    pub fn starts_game(&self) -> bool {
        matches!(
            self.clone().without_variant(),
            Self::Play(_)
                | Self::Invite(_)
                | Self::SetUp(_)
                | Self::NextLevel(_)
                | Self::Rematch(_)
                | Self::PlayOn(..)
                | Self::Board(_, BoardControl::PlayOn | BoardControl::Show)
                | Self::Challenge(_, Response::Accept)
        )
    }

    /// Whether an answer that is [`in_place`](super::Reply::in_place) may replace the message that carries this control.
    pub fn may_be_replaced(&self) -> bool {
        matches!(self, Self::Move(..) | Self::Undo(_) | Self::OfferDraw(_) | Self::Challenge(..) | Self::Offer(..))
    }

    pub fn from_id(id: &str) -> Option<Self> {
        serde_json::from_str(id.split_once('|')?.1).ok()
    }
}
