//! Which feature each button, menu entry and form goes to.

use super::{Answer, ChallengeOptions, GameOptions, Service, ServiceResult};
use crate::coach::Motif;
use crate::model::{Input, Place, Stale};
use crate::study::Action;
use crate::view::{self, BoardControl, Control, GameRef, HistoryPage, PuzzleChoice, SearchPage};

impl Service {
    /// `text` was written in the form that `control` opened.
    pub async fn submit(&self, place: Place, input: Input, control: Control, text: String) -> ServiceResult {
        match control {
            Control::Board(stamp, BoardControl::Comment) => self.boards.comment(place, &input, stamp, text).await,
            Control::Board(stamp, BoardControl::Save) => {
                self.lessons.save(place, &input, &self.boards.owned(place, &input, stamp.game).await?, &text).await
            }
            _ => Err(Stale.into()),
        }
    }

    /// `progress` is told how a long job is getting on.
    pub async fn press(
        &self,
        place: Place,
        input: Input,
        control: Control,
        progress: impl Fn(String) + Sync,
    ) -> ServiceResult {
        self.route(place, input, control, &progress).await
    }

    /// Not generic, so that it is compiled once and not for each front end.
    async fn route(
        &self,
        place: Place,
        input: Input,
        control: Control,
        progress: &(dyn Fn(String) + Sync),
    ) -> ServiceResult {
        let input = input.asking(control.variant());
        if control.starts_game() {
            input.settings.check_allowed(place)?;
        }
        let words = self.runtime.voice.words_for(&input);
        match control.without_variant() {
            Control::In(..) => Err(Stale.into()),
            Control::Move(stamp, route) => self.moves.tap(place, input, stamp, route).await,
            Control::MoreMoves(page) => self.moves.more(place, &input, page).await,

            Control::TextBoard(game) => self.games.text_board(place, &input, Some(game)).await,
            Control::OtherSide(game) => self.games.other_side(place, &input, game).await,
            Control::Undo(stamp) => self.board_buttons.undo(place, input, stamp).await,
            Control::OfferDraw(game) => self.board_buttons.offer_draw(place, input, game).await,
            Control::AskToResign(game) => self.board_buttons.ask_to_resign(place, &input, game).await,
            Control::Resign(game) => self.board_buttons.resign(place, input, game).await,
            Control::NextLevel(beaten) => self.board_buttons.next_level(place, input, beaten).await,
            Control::Play(level) => {
                self.starts.play(place, input, GameOptions { level: Some(level), ..GameOptions::default() }).await
            }
            Control::Invite(clock) => {
                let invitation = ChallengeOptions { clock: Some(clock), ..ChallengeOptions::default() };
                self.starts.challenge(place, input, GameOptions::default(), invitation).await
            }
            Control::Challenge(id, response) => self.responses.challenge(place, input, id, response).await,
            Control::Offer(id, response) => self.responses.offer(place, input, id, response).await,
            Control::Rematch(finished) => self.responses.rematch(place, input, finished).await,

            Control::SetUp(opponent) => Ok(Answer::Private(view::set_up(words, opponent))),
            Control::SwitchGame(opponent) => Ok(Answer::Update(view::set_up(words, opponent))),
            Control::Rules => Ok(Answer::Private(view::rules(words))),
            Control::Commands => Ok(Answer::Private(view::commands(words))),
            Control::Tournament(id, action) => self.tournaments.press(place, &input, id, action).await,

            Control::Leaders(page) => self.standings.leaderboard(place, &input, page).await.map(Answer::Update),
            Control::History(HistoryPage { member, page }) => {
                let list = self.standings.history(place, &input, member, page.unwrap_or(0)).await?;
                Ok(if page.is_some() { Answer::Update(list) } else { Answer::Private(list) })
            }
            Control::ExportGames(member) => self.standings.export_games(place, &input, member).await,

            Control::Forget(user) if user == input.who.id => self.privacy.forget(&input).await,
            Control::Forget(_) => Err(Stale.into()),

            Control::Hint(step) => self.analysis.hint(place, &input, Some(step)).await,
            Control::AskEngine(study) => self.analysis.ask_engine(place, &input, study).await,
            Control::Review(game) => self.reviews.review(place, &input, game, progress).await,
            Control::ReviewSummary(game) => self.reviews.summary(place, &input, game, progress).await,
            Control::Replay(game) => self.replays.replay(place, &input, Some(game)).await,

            Control::Puzzle(PuzzleChoice::Rated) => self.studies.puzzle(place, &input, None).await,
            Control::ThemedPuzzle(key) => {
                let theme = Motif::ALL.into_iter().find(|motif| motif.key() == key).ok_or(Stale)?;
                self.studies.themed_puzzle(place, &input, Some(theme), None).await
            }
            Control::Puzzle(PuzzleChoice::Missed) => self.studies.missed_puzzle(place, &input).await,
            Control::PuzzleHint(stamp) => self.studies.press(place, &input, stamp, Action::Hint).await,
            Control::Solution(stamp) => self.studies.press(place, &input, stamp, Action::Solution).await,
            Control::Lesson(number) => self.studies.lesson(place, &input, number).await,
            Control::Daily(day) => self.daily.solve(place, &input, day).await,

            Control::Open(game) => self.boards.open(place, &input, game, 0).await,
            Control::OpenSolution(puzzle) => self.boards.open_solution(place, &input, puzzle).await,
            Control::OpenLine(walk) => self.boards.open_line(place, &input, walk.line).await,
            Control::GoTo(at) => self.boards.go_to(place, &input, at).await,
            Control::Board(stamp, control) => self.boards.press(place, input, stamp, control).await,
            Control::CloseStudy(board) => self.boards.ask_to_close(place, &input, board).await,
            Control::SavedLesson(control) => self.lessons.press(place, &input, control).await,

            Control::Explore(walk) => self.archive.explorer(place, &input, &walk).await.map(Answer::Update),
            Control::OpenExplorer(walk) => self.archive.explorer(place, &input, &walk).await.map(Answer::Private),
            Control::ToBoard(walk) => self.boards.open_walk(place, &input, walk).await,
            Control::Search(SearchPage { search, page }) => {
                let list = self.archive.list(place, &input, &search, page.unwrap_or(0)).await?;
                Ok(if page.is_some() { Answer::Update(list) } else { Answer::Private(list) })
            }
            Control::ExportFound(search) => self.archive.export(place, &input, &search).await,
            Control::OpenArchived(at) => self.boards.open(place, &input, GameRef::Archived(at.number), at.ply).await,
            Control::Collections(page) => self.collections.list(place, &input, page).await.map(Answer::Update),
            Control::RemoveCollection(id) => self.collections.remove(place, &input, id, progress).await,

            Control::Homework(id) => self.solving.begin(place, &input, id).await,
            Control::HomeworkTask(task) => self.solving.show(place, &input, task).await,
            Control::HomeworkResponse(pressed) => self.solving.respond(place, &input, pressed).await,

            Control::ImportPage(page) => self.imports.list(place, &input, page).await,
            Control::ImportStep(at) => self.imports.open(place, &input, at).await,
            Control::PlayOn(at) => self.imports.play_on(place, input, at).await,
        }
    }
}
