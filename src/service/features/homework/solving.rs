//! A member solving homework on a private board, by its buttons or by `/move`. A move in the chat would give the answer
//! away, so none is taken from there.

use std::time::Duration;

use super::{on_conflict, open};
use crate::archive::Label;
use crate::homework::{Feedback, Homework, HomeworkRefusal, Pupil, PupilResponse};
use crate::model::{GameId, Input, Place, Stale, Time};
use crate::notation::{MoveError, Typed};
use crate::rules::Position;
use crate::service::runtime::{Answer, Runtime, ServiceResult, Voice};
use crate::store::{Store, StoreError};
use crate::view::homework::{self as view, TaskBoard};
use crate::view::{HomeworkResponse, HomeworkTask, Reply};

/// How long after it was shown a position takes its member's `/move`.
const ATTENTION: Duration = Duration::from_secs(3600);

/// One member at one position of a piece of homework.
pub(crate) struct Desk {
    homework: Homework,
    pupil: Pupil,
    index: usize,
}

impl Desk {
    fn new(homework: Homework, pupil: Pupil, index: usize) -> Option<Self> {
        (index < homework.tasks.len()).then_some(Self { homework, pupil, index })
    }

    pub fn position(&self) -> Position {
        self.homework.tasks[self.index].solution.positions()[self.pupil.attempts[self.index].ply]
    }
}

#[derive(Clone)]
pub(crate) struct Solving {
    store: Store,
    voice: Voice,
}

impl Solving {
    pub fn new(runtime: &Runtime) -> Self {
        Self { store: runtime.store.clone(), voice: runtime.voice.clone() }
    }

    /// The member at one position; with no `index`, at the first that they have not finished.
    async fn desk(&self, place: Place, input: &Input, id: GameId, index: Option<usize>) -> ServiceResult<Desk> {
        let homework = open(self.store.homework(place.channel, id).await?.ok_or(Stale)?)?;
        let pupil = self.store.pupil(&homework, &input.who).await?;
        let index = index.or(pupil.open_task(0)).unwrap_or(0);
        Ok(Desk::new(homework, pupil, index).ok_or(Stale)?)
    }

    pub async fn begin(&self, place: Place, input: &Input, id: GameId) -> ServiceResult {
        let desk = self.desk(place, input, id, None).await?;
        self.present(place, input, &desk, None).await.map(Answer::Private)
    }

    pub async fn show(&self, place: Place, input: &Input, wanted: HomeworkTask) -> ServiceResult {
        let desk = self.desk(place, input, wanted.homework, Some(wanted.task)).await?;
        self.present(place, input, &desk, None).await.map(Answer::Update)
    }

    /// A button from before the last try costs no other, and brings its board up to date.
    pub async fn respond(&self, place: Place, input: &Input, pressed: HomeworkResponse) -> ServiceResult {
        let desk = self.desk(place, input, pressed.homework, Some(pressed.task)).await?;
        if desk.pupil.attempts[desk.index].changes != pressed.changes {
            return self.present(place, input, &desk, None).await.map(Answer::Update);
        }
        let response = match pressed.mv {
            Some(label) => PupilResponse::Move(Label(label).to_move(&desk.position()).ok_or(Stale)?),
            None => PupilResponse::GiveUp,
        };
        self.take(place, input, desk, response).await.map(Answer::Update)
    }

    /// The position that this member's `/move` goes to: the one that they were shown a short while ago, unless they
    /// have used a study since or the channel's game wants their moves.
    pub async fn listening(
        &self,
        place: Place,
        input: &Input,
        studied_at: Option<Time>,
    ) -> Result<Option<Desk>, StoreError> {
        let Some((homework, index, shown_at)) = self.store.shown_task(place.channel, input.who.id).await? else {
            return Ok(None);
        };
        if input.at - shown_at >= ATTENTION
            || studied_at > Some(shown_at)
            || self.yields_to_table(place, input, shown_at).await?
        {
            return Ok(None);
        }
        let pupil = self.store.pupil(&homework, &input.who).await?;
        Ok(Desk::new(homework, pupil, index))
    }

    /// Whether the member is seated in the channel's game, or a vote has begun since their position was shown.
    async fn yields_to_table(&self, place: Place, input: &Input, shown_at: Time) -> Result<bool, StoreError> {
        Ok(self.store.table(place).await?.live().is_some_and(|contest| {
            contest.side_held_by(input.who.id).is_some()
                || (contest.vote_window.is_some() && contest.started_at > shown_at)
        }))
    }

    /// Text that is no legal move costs no try.
    pub async fn type_move(&self, place: Place, input: &Input, desk: Desk, typed: Option<&Typed>) -> ServiceResult {
        let position = desk.position();
        let read = typed.map_or(Err(MoveError::Unreadable), |typed| typed.resolve(&position));
        let mv = read.map_err(|error| HomeworkRefusal::BadMove { error, variant: position.variant() })?;
        self.take(place, input, desk, PupilResponse::Move(mv)).await.map(Answer::Private)
    }

    async fn take(&self, place: Place, input: &Input, mut desk: Desk, response: PupilResponse) -> ServiceResult<Reply> {
        let (attempt, feedback) =
            desk.pupil.attempts[desk.index].respond(&desk.homework.tasks[desk.index], response, input.at)?;
        desk.pupil.attempts[desk.index] = attempt;
        self.store.save_attempt(&desk.homework, &desk.pupil, desk.index).await.map_err(on_conflict(Stale))?;
        self.present(place, input, &desk, feedback).await
    }

    async fn present(
        &self,
        place: Place,
        input: &Input,
        Desk { homework, pupil, index }: &Desk,
        feedback: Option<Feedback>,
    ) -> ServiceResult<Reply> {
        self.store.note_shown(homework, &input.who, *index, input.at).await?;
        let takes_command = !self.yields_to_table(place, input, input.at).await?;
        Ok(view::task(
            self.voice.words_for(input),
            TaskBoard { homework, pupil, index: *index, feedback, takes_command },
        ))
    }
}
