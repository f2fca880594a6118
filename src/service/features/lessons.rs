//! Saving a study board as a lesson, and opening, listing and deleting a server's lessons.

use std::time::Duration;

use super::Boards;
use super::boards::BoardChange;
use super::records::read_tree;
use crate::model::{GameId, Input, Place, Stale};
use crate::service::runtime::{Allowance, Answer, Claim, Placement, Runtime, Scheduler, ServiceResult, Size, Voice};
use crate::store::{BoardsOf, Store, StoreError};
use crate::study::{LessonLabel, Origin, SavedLesson, StudyBoard};
use crate::view::study_board::lessons as view;
use crate::view::{Explain, LessonControl, Reply, Words, say};

/// A control names a lesson that has been replaced or deleted, or is another server's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct LessonGone;

impl Explain for LessonGone {
    fn explain(&self, words: Words) -> Reply {
        say!(words, "shelf-gone").into()
    }
}

pub(crate) struct Lessons {
    store: Store,
    voice: Voice,
    scheduler: Scheduler,
    boards: Boards,
    /// Discord asks for suggestions at every key that is pressed.
    keystrokes: Allowance,
}

impl Lessons {
    pub fn new(runtime: &Runtime, boards: &Boards) -> Self {
        Self {
            store: runtime.store.clone(),
            voice: runtime.voice.clone(),
            scheduler: runtime.scheduler.clone(),
            boards: boards.clone(),
            keystrokes: Allowance::new(60, Duration::from_millis(100)),
        }
    }

    /// The names that hold what has been typed. On any failure the member can still type the whole name.
    pub async fn suggest(&self, place: Place, input: &Input, typed: &str) -> Vec<String> {
        let Some(server) = place.server.filter(|_| self.keystrokes.spend(input.who.id).is_ok()) else {
            return Vec::new();
        };
        let Ok(shelf) = self.store.shelf(server).await else { return Vec::new() };
        shelf.matching(typed).into_iter().map(|label| label.name.clone()).collect()
    }

    pub async fn press(&self, place: Place, input: &Input, control: LessonControl) -> ServiceResult {
        match control {
            LessonControl::List(page) => self.list(place, input, page).await.map(Answer::Update),
            LessonControl::Open(first_id) => {
                let shelf = self.store.shelf(place.require_server()?).await?;
                let label = shelf.0.iter().find(|label| label.first_id == first_id).ok_or(LessonGone)?;
                self.open_on_board(place, input, label.id, true).await
            }
            LessonControl::Replace(id, board) => {
                let (old, board) = (self.lesson(place, id).await?, self.boards.owned(place, input, board).await?);
                old.label.check_may_change(input)?;
                self.keep(place, input, &board, old.label.name.clone(), Some(&old.label)).await.map(Answer::Update)
            }
            LessonControl::Delete(id) => {
                let label = self.lesson(place, id).await?.label;
                label.check_may_change(input)?;
                self.store.delete_lesson(place.require_server()?, id).await?;
                Ok(Answer::Update(view::deleted(self.voice.words_for(input), &label)))
            }
        }
    }

    async fn lesson(&self, place: Place, id: GameId) -> ServiceResult<SavedLesson> {
        Ok(self.store.lesson(place.require_server()?, id).await?.ok_or(LessonGone)?)
    }

    async fn list(&self, place: Place, input: &Input, page: usize) -> ServiceResult<Reply> {
        Ok(view::list(self.voice.words_for(input), &self.store.shelf(place.require_server()?).await?, page))
    }

    /// Opens the lesson that `name` finds, or without one lists them all.
    pub async fn open(&self, place: Place, input: &Input, name: Option<&str>, is_private: bool) -> ServiceResult {
        let Some(name) = name else { return self.list(place, input, 0).await.map(Answer::Private) };
        let id = self.store.shelf(place.require_server()?).await?.find(name)?.id;
        self.open_on_board(place, input, id, is_private).await
    }

    /// The board is a copy, so nothing that is done on it changes the lesson.
    async fn open_on_board(&self, place: Place, input: &Input, id: GameId, is_private: bool) -> ServiceResult {
        if !is_private {
            input.settings.check_allowed(place)?;
        }
        let (SavedLesson { label, tree, bottom }, asked) = (self.lesson(place, id).await?, input.clone());
        let read = move || read_tree(&tree).map(|tree| StudyBoard::new(&asked, &tree, Origin::Own));
        let board = self.scheduler.run(Claim::new(place, input.who.id), Size::Instant, read).await??;
        let board = StudyBoard { lesson: Some(label.name), lesson_id: Some(id), bottom, is_private, ..board };
        self.boards.make(place, input, BoardChange::opening(board), Placement::Below).await
    }

    /// Saves the board that the user used last here.
    pub async fn save_latest(&self, place: Place, input: &Input, name: &str) -> ServiceResult {
        match self.store.latest_board(place.channel, input.who.id, BoardsOf::Own).await? {
            Some(board) => self.save(place, input, &board, name).await,
            None => Ok(self.voice.tell(input, "board-none")),
        }
    }

    /// It asks before it replaces a lesson, unless that is the asker's own and the board came from that very one.
    pub async fn save(&self, place: Place, input: &Input, board: &StudyBoard, name: &str) -> ServiceResult {
        let shelf = self.store.shelf(place.require_server()?).await?;
        let (name, replaced) = shelf.place_for(input, name)?;
        Ok(match replaced {
            Some(old) if board.lesson_id != Some(old.id) || old.author.id != input.who.id => {
                Answer::Private(view::confirm_replacement(self.voice.words_for(input), old, board.id))
            }
            _ => super::boards::audience(board)(self.keep(place, input, board, name, replaced).await?),
        })
    }

    async fn keep(
        &self,
        place: Place,
        input: &Input,
        board: &StudyBoard,
        name: String,
        replaced: Option<&LessonLabel>,
    ) -> ServiceResult<Reply> {
        let (id, author, variant) = (GameId(input.id.0), input.who.clone(), board.line.variant());
        let first_id = replaced.map_or(id, |old| old.first_id);
        let label = LessonLabel { id, first_id, name, author, variant, saved_at: input.at };
        let lesson = SavedLesson { label, tree: board.tree.clone(), bottom: board.bottom };
        match self.store.save_lesson(place.require_server()?, &lesson, board.id, replaced.map(|old| old.id)).await {
            Err(StoreError::Conflict) => Err(Stale.into()),
            saved => Ok(saved.map(|()| view::saved(self.voice.words_for(input), &lesson.label))?),
        }
    }

    /// Asks whether to delete the lesson that `name` finds.
    pub async fn offer_deletion(&self, place: Place, input: &Input, name: &str) -> ServiceResult {
        let shelf = self.store.shelf(place.require_server()?).await?;
        let label = shelf.find(name)?;
        label.check_may_change(input)?;
        Ok(Answer::Private(view::confirm_deletion(self.voice.words_for(input), label)))
    }
}
