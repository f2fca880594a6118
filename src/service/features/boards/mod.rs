//! Acting on study boards. A board has one owner, so the store's check of its last input is all the order that it needs,
//! and the channel's game never waits for it.

mod controls;
mod opening;

pub(crate) use opening::StudyOptions;

use std::time::Duration;

use super::listening::seated_note;
use super::records::read_tree;
use super::{Games, Records, Starts};
use crate::coach::judge;
use crate::engine::Searcher;
use crate::model::{Input, Place, Stale};
use crate::rules::Position;
use crate::service::runtime::{
    Answer, Channels, Claim, Placement, Runtime, Scheduler, ServiceResult, Size, Voice, drawn,
};
use crate::store::{Store, StoreError};
use crate::study::{BoardAction, BoardEvent, BoardRefusal, ReviewWalk, StudyBoard};
use crate::table::{Command, FairPlayRefusal, Purpose};
use crate::view::Reply;
use crate::view::study_board::{self as view, Captions, NotYourBoard, OnTheClock};

/// For judging a move that is tried in a review. Its owner is waiting for this one alone, so it gets more than a ply did.
const TRY_TIME: Duration = Duration::from_millis(300);

/// What one input does to a board.
pub(super) struct BoardChange {
    pub board: StudyBoard,
    /// Whether the board has yet to be saved for the first time.
    pub is_new: bool,
    pub actions: Vec<BoardAction>,
    pub captions: Captions,
}

impl BoardChange {
    pub fn to(board: StudyBoard, actions: impl Into<Vec<BoardAction>>) -> Self {
        Self { board, is_new: false, actions: actions.into(), captions: Captions::default() }
    }

    pub fn opening(board: StudyBoard) -> Self {
        Self { is_new: true, ..Self::to(board, []) }
    }
}

#[derive(Clone)]
pub(crate) struct Boards {
    store: Store,
    voice: Voice,
    scheduler: Scheduler,
    channels: Channels,
    games: Games,
    records: Records,
    starts: Starts,
}

impl Boards {
    pub fn new(runtime: &Runtime, games: &Games, records: &Records, starts: &Starts) -> Self {
        Self {
            store: runtime.store.clone(),
            voice: runtime.voice.clone(),
            scheduler: runtime.scheduler.clone(),
            channels: runtime.channels.clone(),
            games: games.clone(),
            records: records.clone(),
            starts: starts.clone(),
        }
    }

    /// Every change to a board is made, checked for fair play, saved and shown here. The future is boxed, so that it is
    /// no part of each of its many callers'.
    pub(super) fn make<'a>(
        &'a self,
        place: Place,
        input: &'a Input,
        change: BoardChange,
        placement: Placement,
    ) -> std::pin::Pin<Box<dyn Future<Output = ServiceResult> + Send + 'a>> {
        Box::pin(async move {
            let (claim, before) = (Claim::new(place, input.who.id), change.board.clone());
            let BoardChange { board, is_new, mut actions, mut captions } = change;
            check_owner(&board, input)?;
            // A repeat is not worth a search.
            board.admits(input)?;
            if let Some(first) = actions.first_mut() {
                self.judge_try(claim, &board, first).await?;
            }
            let words = self.voice.words(board.language);
            if is_new && !board.is_private {
                captions.notes.extend(seated_note(&self.store, place, input, words).await?);
            }
            let asked = input.clone();
            let work = move || -> ServiceResult<(StudyBoard, Reply)> {
                let mut tree = read_tree(&board.tree)?;
                let (next, event) = board.apply(&mut tree, &asked, &actions).map_err(|refusal| match refusal {
                    BoardRefusal::Study(refusal) => refusal.into(),
                    refusal => crate::service::ServiceError::from(refusal),
                })?;
                let reply = view::board(words, &next, &tree, &event, captions);
                Ok((next, reply))
            };
            let (next, mut reply) = self.scheduler.run(claim, Size::Instant, work).await??;
            // Leaving a review would uncover the lines that it has put on the board.
            if before.holds_advice() && !next.holds_advice() {
                self.scheduler.fair_play(claim).await?.check_member().map_err(|_| OnTheClock)?;
            }
            self.check_fair_play(claim, &next).await?;

            let placement = if next.is_private == before.is_private { placement } else { Placement::Below };
            let mut letter = None;
            if !next.is_private {
                reply.files = drawn(reply.files).await;
                let row = letter.insert(self.channels.answer_letter(place, input, reply.clone(), placement).await);
                row.about.extend(next.tree.members.iter().flatten().chain([&next.owner]).map(|person| person.id));
            }
            match self.store.save_board(place, (!is_new).then_some(&before), &next, letter).await {
                Err(StoreError::Conflict) => Ok(Answer::Silence),
                Err(error) => Err(error.into()),
                Ok(()) if next.is_private => Ok(placement.private(reply)),
                Ok(()) => Ok(self.channels.answer(place, input, reply, placement).await),
            }
        })
    }

    /// Has Master judge a move that `action` tries at a review's stop, since it may be as good as the review's own.
    async fn judge_try(&self, claim: Claim, board: &StudyBoard, action: &mut BoardAction) -> ServiceResult<()> {
        let Some(mv) = board.move_to_judge(action) else { return Ok(()) };
        let (_admitted, position) = (self.scheduler.admit(claim)?, board.position());
        let job = move |searcher: &mut Searcher, position: &Position| judge(searcher, position, mv, TRY_TIME);
        let mut tried = self.scheduler.search(claim, Size::Second, Purpose::Advice, position, job).await?;
        let shown = self.scheduler.fair_play(claim).await?.moves_to_show(&position, &tried.played.moves);
        tried.played.moves.truncate(shown.max(1));
        *action = BoardAction::Tried(Box::new(tried));
        Ok(())
    }

    /// A game between people may have come to a review's position since the review was made.
    async fn check_fair_play(&self, claim: Claim, board: &StudyBoard) -> ServiceResult<()> {
        match &board.walk {
            Some(walk) if self.open_stop(claim, walk, walk.stop).await? == walk.stop => Ok(()),
            Some(_) => Err(FairPlayRefusal::BetweenPeople.into()),
            None if board.holds_advice() => {
                Ok(self.scheduler.fair_play(claim).await?.check_member().map_err(|_| OnTheClock)?)
            }
            None => Ok(()),
        }
    }

    /// The first stop from `first` on that no running game between people bears on.
    async fn open_stop(&self, claim: Claim, walk: &ReviewWalk, first: usize) -> ServiceResult<usize> {
        let fair_play = self.scheduler.fair_play(claim).await?;
        fair_play.check_member().map_err(|_| OnTheClock)?;
        let open = walk.open_stop(first, |position, line| fair_play.moves_to_show(position, line) == line.len());
        Ok(open.ok_or(FairPlayRefusal::BetweenPeople)?)
    }

    /// The board as it stands, which is not changed by being looked at.
    async fn look(&self, place: Place, input: &Input, board: StudyBoard, captions: Captions) -> ServiceResult<Reply> {
        let (claim, words) = (Claim::new(place, input.who.id), self.voice.words(board.language));
        self.check_fair_play(claim, &board).await?;
        let show =
            move || read_tree(&board.tree).map(|tree| view::board(words, &board, &tree, &BoardEvent::Shown, captions));
        Ok(self.scheduler.run(claim, Size::Instant, show).await??)
    }

    /// `/board`: the study board that is in view, else the channel's game.
    pub async fn show(&self, place: Place, input: Input) -> ServiceResult {
        match self.records.board_in_view(place, &input).await? {
            Some(board) => Ok(audience(&board)(self.look(place, &input, board, Captions::default()).await?)),
            None => self.games.command(place, input, Command::Show).await,
        }
    }

    /// The same in words.
    pub async fn describe(&self, place: Place, input: &Input) -> ServiceResult {
        match self.records.board_in_view(place, input).await? {
            Some(board) => Ok(Answer::Private(view::in_words(self.voice.words_for(input), &board))),
            None => self.games.text_board(place, input, None).await,
        }
    }

    /// `/export`: the study board that is in view, else the channel's game.
    pub async fn export(&self, place: Place, input: &Input) -> ServiceResult {
        match self.records.board_in_view(place, input).await? {
            Some(board) => Ok(audience(&board)(self.file(place, input, board).await?)),
            None => self.games.export(place).await,
        }
    }

    async fn file(&self, place: Place, input: &Input, board: StudyBoard) -> ServiceResult<Reply> {
        let words = self.voice.words_for(input);
        let write = move || read_tree(&board.tree).map(|tree| view::export(words, &board, &tree));
        Ok(self.scheduler.run(Claim::new(place, input.who.id), Size::Instant, write).await??)
    }
}

/// What is said about a board is seen by those who see the board.
pub(super) fn audience(board: &StudyBoard) -> fn(Reply) -> Answer {
    if board.is_private { Answer::Private } else { Answer::Public }
}

pub(super) fn check_owner(board: &StudyBoard, input: &Input) -> ServiceResult<()> {
    match board.owner.id == input.who.id {
        true => Ok(()),
        false if board.is_private => Err(Stale.into()),
        false => Err(NotYourBoard::of(board).into()),
    }
}
