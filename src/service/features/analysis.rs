//! Engine help with one position: hints in a game against the bot, and analyses.

use std::time::Duration;

use dashmap::DashMap;

use super::assistance::{HelpedWith, note_unscored};
use super::boards::audience;
use super::listening::{Heard, Listener, listener};
use super::records::read_tree;
use super::{Assistance, Boards, Games, Studies};
use crate::engine::{Limits, Line, Searcher};
use crate::model::{GameId, Input, Place, Stale, Stamp, UserId};
use crate::notation::MoveNumber;
use crate::rules::{Color, Position};
use crate::service::runtime::{Answer, Claim, Placement, Runtime, Scheduler, ServiceResult, Size, Voice};
use crate::store::Store;
use crate::study::{Action, StudyBoard, StudyKind};
use crate::table::{Contest, FairPlayRefusal, Purpose, TableRefusal};
use crate::view::{self, Control, HintStep, Reply, Words, coaching, number_at};

const HINT_TIME: Duration = Duration::from_millis(500);
const ANALYSIS_TIME: Duration = Duration::from_millis(1200);
const LAST_HINT: usize = 2;

/// How far a user's hint has gone, with the lines that all its steps speak of.
#[derive(Clone)]
struct Hinted {
    stamp: Stamp,
    lines: Vec<Line>,
    step: usize,
}

/// A position to analyse, and how it is shown.
struct AnalysisRequest {
    position: Position,
    number: MoveNumber,
    bottom: Color,
    words: Words,
}

impl AnalysisRequest {
    /// About a position that stands alone, seen from the side to move.
    fn about(position: Position, words: Words) -> Self {
        Self { position, number: MoveNumber { number: 1, side: position.turn() }, bottom: position.turn(), words }
    }
}

pub(crate) struct Analysis {
    store: Store,
    voice: Voice,
    scheduler: Scheduler,
    games: Games,
    studies: Studies,
    boards: Boards,
    assistance: Assistance,
    /// Each user's latest hint, so that its next step needs no new search.
    hints: DashMap<UserId, Hinted>,
}

impl Analysis {
    pub fn new(runtime: &Runtime, games: &Games, studies: &Studies, boards: &Boards, assistance: &Assistance) -> Self {
        Self {
            store: runtime.store.clone(),
            voice: runtime.voice.clone(),
            scheduler: runtime.scheduler.clone(),
            games: games.clone(),
            studies: studies.clone(),
            boards: boards.clone(),
            assistance: assistance.clone(),
            hints: DashMap::new(),
        }
    }

    async fn lines(&self, claim: Claim, position: Position, time: Duration, count: usize) -> ServiceResult<Vec<Line>> {
        if position.legal_moves().is_empty() {
            return Err(TableRefusal::AlreadyOver.into());
        }
        let _admitted = self.scheduler.admit(claim)?;
        // A study or an import may have gone past our draw, which would make every line level.
        let position = position.within_draw_limit();
        let limits = Limits { time: Some(time), ..Limits::default() };
        let analyse = move |searcher: &mut Searcher, position: &Position| searcher.analyse(position, limits, count);
        self.scheduler.search(claim, Size::Second, Purpose::Advice, position, analyse).await
    }

    /// The lines, cut where they run into a game between people. That game may have moved on since they were found.
    async fn fit_to_show(&self, claim: Claim, position: &Position, mut lines: Vec<Line>) -> ServiceResult<Vec<Line>> {
        let fair_play = self.scheduler.fair_play(claim).await?;
        fair_play.check(Purpose::Advice, position)?;
        lines.iter_mut().for_each(|line| line.moves.truncate(fair_play.moves_to_show(position, &line.moves)));
        Ok(lines)
    }

    /// The running game, if this person may have help on it.
    fn helped<'a>(contest: &'a Contest, input: &Input) -> ServiceResult<&'a Contest> {
        match contest.side_held_by(input.who.id) {
            _ if !contest.is_live() => Err(TableRefusal::NoGame.into()),
            _ if contest.bot_side().is_none() => Err(FairPlayRefusal::BetweenPeople.into()),
            None if contest.is_solo() => Err(TableRefusal::NotSeated { seats: contest.seats.clone() }.into()),
            _ => Ok(contest),
        }
    }

    /// The next step of a hint: the one that a button names, else the one after the user's last.
    pub async fn hint(&self, place: Place, input: &Input, asked: Option<HintStep>) -> ServiceResult {
        if asked.is_none()
            && let Some(Listener::Study(study)) = listener(&self.store, place, input, Heard::ByCommand, None).await?
            && matches!(study.kind, StudyKind::Puzzle { .. })
        {
            return self.studies.act(place, input, &study, Action::Hint, Placement::Below).await;
        }
        let contest = self.games.latest(place).await?;
        let (stamp, position) = (Self::helped(&contest, input)?.stamp(), contest.game.position());
        if asked.is_some_and(|asked| asked.stamp != stamp) {
            return Err(Stale.into());
        }
        if contest.owed_move().is_some() {
            return Err(TableRefusal::NotYourTurn.into());
        }
        let earlier = self.hints.get(&input.who.id).map(|hinted| hinted.clone()).filter(|hinted| hinted.stamp == stamp);
        let step = asked
            .map(|asked| asked.step)
            .or(earlier.as_ref().map(|hinted| hinted.step + 1))
            .unwrap_or(0)
            .min(LAST_HINT);
        let claim = Claim::new(place, input.who.id);
        let lines = match earlier {
            Some(hinted) => hinted.lines,
            None => self.lines(claim, position, HINT_TIME, 2).await?,
        };
        let lines = self.fit_to_show(claim, &position, lines).await?;
        let unscored = self.assistance.record(place, input, HelpedWith::OwnGame(position)).await?;
        let words = self.voice.words_for(input).about(&contest);
        let mut reply = note_unscored(
            self.voice.words_for(input),
            unscored,
            coaching::hint(words, &position, number_at(&contest.game, 1, contest.game.moves().len()), &lines, step),
        );
        if self.hints.len() >= 1000 {
            self.hints.clear();
        }
        self.hints.insert(input.who.id, Hinted { stamp, lines, step });
        if step < LAST_HINT {
            reply = view::with_button(words, reply, "button-more", Control::Hint(HintStep { stamp, step: step + 1 }));
        }
        // The first step is asked for on the public board, and a later one on the hint itself.
        Ok(if asked.is_some() && step > 0 { Answer::Update(reply) } else { Answer::Private(reply) })
    }

    /// The best lines of a position: the given one, else that of the user's study board, else the channel's game. If
    /// those are not of the variant that was asked for, it is that variant's start.
    pub async fn analyse(&self, place: Place, input: &Input, fen: Option<String>) -> ServiceResult {
        let words = self.voice.words_for(input);
        let request = match (fen, listener(&self.store, place, input, Heard::ByCommand, None).await?) {
            (Some(fen), _) => AnalysisRequest::about(input.read_position(&fen)?, words),
            (None, Some(Listener::Board(board))) if input.accepts(board.line.variant()) => {
                self.on_board(place, input, *board, words).await?
            }
            (None, _) => match (self.store.table(place).await?.contest, input.asked_variant) {
                (Some(contest), _) if input.accepts(contest.game.variant()) => {
                    if contest.is_live() && contest.is_solo() {
                        Self::helped(&contest, input)?;
                    }
                    let number = number_at(&contest.game, 1, contest.game.moves().len());
                    AnalysisRequest { number, ..AnalysisRequest::about(contest.game.position(), words.about(&contest)) }
                }
                (_, Some(variant)) => AnalysisRequest::about(variant.start(), words),
                (_, None) => return Ok(self.voice.tell(input, "help-no-position")),
            },
        };
        self.analysis(place, input, request).await.map(Answer::Private)
    }

    pub async fn ask_engine(&self, place: Place, input: &Input, id: GameId) -> ServiceResult {
        let board = self.boards.owned(place, input, id).await?;
        let (answer, words) = (audience(&board), self.voice.words(board.language));
        self.analysis(place, input, self.on_board(place, input, board, words).await?).await.map(answer)
    }

    async fn on_board(
        &self,
        place: Place,
        input: &Input,
        board: StudyBoard,
        words: Words,
    ) -> ServiceResult<AnalysisRequest> {
        let request = AnalysisRequest::about(board.position(), Words { theme: board.theme, ..words });
        let bottom = board.bottom;
        let number = move || read_tree(&board.tree).map(|tree| number_at(&board.line, tree.first_number(), board.ply));
        let number = self.scheduler.run(Claim::new(place, input.who.id), Size::Instant, number).await??;
        Ok(AnalysisRequest { number, bottom, ..request })
    }

    /// The help is recorded last, so that a request which is turned away costs no game its place in the score.
    async fn analysis(&self, place: Place, input: &Input, request: AnalysisRequest) -> ServiceResult<Reply> {
        let AnalysisRequest { position, number, bottom, words } = request;
        let claim = Claim::new(place, input.who.id);
        let lines = self.lines(claim, position, ANALYSIS_TIME, 3).await?;
        let lines = self.fit_to_show(claim, &position, lines).await?;
        let unscored = self.assistance.record(place, input, HelpedWith::Position(position)).await?;
        Ok(note_unscored(
            self.voice.words_for(input),
            unscored,
            coaching::analysis(words, &position, number, &lines, bottom),
        ))
    }
}
