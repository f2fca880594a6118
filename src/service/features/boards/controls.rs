//! What a study board's buttons and menu entries do.

use super::{BoardChange, Boards, check_owner};
use crate::model::{GameId, Input, Place, Stale, Stamp};
use crate::rules::Position;
use crate::service::features::GameOptions;
use crate::service::features::records::read_tree;
use crate::service::runtime::{Answer, Claim, Placement, ServiceResult, Size};
use crate::study::{BoardAction, BoardRefusal, StopLine, StudyBoard};
use crate::view::study_board::{Captions, Loss, for_homework, forms};
use crate::view::{BoardControl, StudyPly, say};

impl Boards {
    /// The asker's own board that a control names.
    pub async fn owned(&self, place: Place, input: &Input, id: GameId) -> ServiceResult<StudyBoard> {
        let board = self.store.board(place.channel, id).await?.ok_or(Stale)?;
        check_owner(&board, input).map(|()| board)
    }

    /// Steps along the board's line. It does no harm from an older message, so a quick second tap is not turned away.
    pub async fn go_to(&self, place: Place, input: &Input, StudyPly { stamp, ply }: StudyPly) -> ServiceResult {
        let board = self.owned(place, input, stamp.game).await?;
        self.make(place, input, BoardChange::to(board, [BoardAction::GoTo(ply)]), Placement::InPlace).await
    }

    /// An action that is meant for the position in which its control was offered. From an older message it only brings
    /// that message up to date.
    pub async fn tap(
        &self,
        place: Place,
        input: &Input,
        board: StudyBoard,
        stamp: Stamp,
        action: BoardAction,
    ) -> ServiceResult {
        check_owner(&board, input)?;
        if stamp != board.stamp() && input.id > board.input {
            return self.renew(place, input, board).await;
        }
        self.make(place, input, BoardChange::to(board, [action]), Placement::InPlace).await
    }

    async fn renew(&self, place: Place, input: &Input, board: StudyBoard) -> ServiceResult {
        let notes = vec![say!(self.voice.words(board.language), "board-moved-on")];
        self.look(place, input, board, Captions { notes, ..Captions::default() }).await.map(Answer::Update)
    }

    /// Asks in the board's own message, so that the answer can take its place whoever sees it.
    async fn ask(&self, place: Place, input: &Input, board: StudyBoard, loss: Loss) -> ServiceResult {
        self.look(place, input, board, Captions { loss: Some(loss), ..Captions::default() }).await.map(Answer::Update)
    }

    /// Goes to a stop of the review, or past it to the next that fair play allows.
    async fn go_to_stop(&self, place: Place, input: &Input, board: StudyBoard, stop: usize) -> ServiceResult {
        let walk = board.walk.as_ref().ok_or(Stale)?;
        let (stop, words) = (stop.min(walk.stops().len() - 1), self.voice.words(board.language));
        let open = self.open_stop(Claim::new(place, input.who.id), walk, stop).await?;
        let mut change = BoardChange::to(board, [BoardAction::Stop(open)]);
        change.captions.notes.extend((open > stop).then(|| say!(words, "walk-skipped", n = open - stop)));
        self.make(place, input, change, Placement::InPlace).await
    }

    pub async fn press(&self, place: Place, input: Input, stamp: Stamp, control: BoardControl) -> ServiceResult {
        if control == BoardControl::Export {
            let board = self.records.board(place, &input, stamp.game).await?;
            return self.file(place, &input, board).await.map(Answer::Private);
        }
        let board = self.owned(place, &input, stamp.game).await?;
        let present = board.stamp();
        let (stamp, action) = match control {
            BoardControl::MainLine => (stamp, BoardAction::MainLine),
            BoardControl::Promote => (stamp, BoardAction::Promote),
            BoardControl::Delete => (stamp, BoardAction::Delete),
            BoardControl::BetterLine => (stamp, BoardAction::ShowLine(StopLine::Better)),
            BoardControl::PlayedLine => (stamp, BoardAction::ShowLine(StopLine::Played)),
            // These mean the same in any position.
            BoardControl::Stop(stop) => return self.go_to_stop(place, &input, board, stop).await,
            BoardControl::AskToClose => return self.ask_to_close(place, &input, board.id).await,
            BoardControl::EndReview => (present, BoardAction::EndReview),
            BoardControl::Flip => (present, BoardAction::Flip),
            BoardControl::Hide => (present, BoardAction::SetPrivate(true)),
            BoardControl::Show => (present, BoardAction::SetPrivate(false)),
            BoardControl::PlayOn if stamp == present => return self.play_on(place, input, board.position()).await,
            BoardControl::Comment if stamp == present => return self.offer_comment(place, &input, board).await,
            BoardControl::AskToDelete if stamp == present => return self.ask(place, &input, board, Loss::Moves).await,
            BoardControl::ForHomework if stamp == present => return self.for_homework(place, &input, board).await,
            BoardControl::Close if stamp == present => return self.close(&board).await,
            BoardControl::PlayOn
            | BoardControl::Close
            | BoardControl::Comment
            | BoardControl::AskToDelete
            | BoardControl::ForHomework
            | BoardControl::Export => {
                return self.renew(place, &input, board).await;
            }
            BoardControl::Save => {
                place.require_server()?;
                return Ok(Answer::Private(forms::lesson_name(self.voice.words_for(&input), &board)));
            }
        };
        self.tap(place, &input, board, stamp, action).await
    }

    async fn offer_comment(&self, place: Place, input: &Input, board: StudyBoard) -> ServiceResult {
        let (claim, words) = (Claim::new(place, input.who.id), self.voice.words_for(input));
        self.check_fair_play(claim, &board).await?;
        let form = move || read_tree(&board.tree).map(|tree| forms::comment(words, &board, &tree));
        Ok(Answer::Private(self.scheduler.run(claim, Size::Instant, form).await??))
    }

    async fn for_homework(&self, place: Place, input: &Input, board: StudyBoard) -> ServiceResult {
        let claim = Claim::new(place, input.who.id);
        self.check_fair_play(claim, &board).await?;
        let copy = move || read_tree(&board.tree).map(|tree| for_homework(&board, &tree));
        Ok(Answer::Private(self.scheduler.run(claim, Size::Instant, copy).await??))
    }

    /// What was written in the form for a comment.
    pub async fn comment(&self, place: Place, input: &Input, stamp: Stamp, text: String) -> ServiceResult {
        let board = self.owned(place, input, stamp.game).await?;
        board.admits(input)?;
        if stamp != board.stamp() {
            return Err(BoardRefusal::CommentOvertaken(text).into());
        }
        self.make(place, input, BoardChange::to(board, [BoardAction::Comment(text)]), Placement::InPlace).await
    }

    /// A game against the bot from a position, with the side that is to move.
    pub async fn play_on(&self, place: Place, input: Input, position: Position) -> ServiceResult {
        let options =
            GameOptions { side: Some(position.turn()), fen: Some(position.to_string()), ..GameOptions::default() };
        self.starts.play(place, input.asking(Some(position.variant())), options).await
    }

    /// Whether there is work to ask about is decided now, since the message may be older than that work.
    pub async fn ask_to_close(&self, place: Place, input: &Input, id: GameId) -> ServiceResult {
        let board = self.owned(place, input, id).await?;
        if board.is_edited { self.ask(place, input, board, Loss::Board).await } else { self.close(&board).await }
    }

    async fn close(&self, board: &StudyBoard) -> ServiceResult {
        self.store.close_board(board.id).await?;
        Ok(Answer::Update(say!(self.voice.words(board.language), "study-closed").into()))
    }
}
