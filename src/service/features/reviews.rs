//! Reviewing a game: judging its moves, and beginning the walk through its mistakes on a study board.

use super::assistance::HelpedWith;
use super::boards::BoardChange;
use super::records::OpenedGame;
use super::{Assistance, Boards, Records};
use crate::coach::{Judgement, PLY_TIME, Puzzle, Review, judge};
use crate::engine::Searcher;
use crate::model::{Input, Place, Seat, Snowflake, UserId};
use crate::notation::Record;
use crate::rules::{Color, Game, Position};
use crate::service::runtime::{Answer, Claim, Placement, Runtime, Scheduler, ServiceResult, Size, Voice};
use crate::store::{BoardsOf, Store};
use crate::study::{BoardAction, Origin, ReviewWalk, StudyBoard};
use crate::table::{Contest, FairPlayRefusal, Purpose};
use crate::view::{self, Control, Explain, GameRef, ImportedGame, PuzzleChoice, Reply, Words, coaching, say};

/// The longest game that is reviewed in Discord.
const REVIEW_PLIES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ReviewRefusal {
    StillRunning,
    /// The game has no move, or too many.
    Length,
}

impl Explain for ReviewRefusal {
    fn explain(&self, words: Words) -> Reply {
        match self {
            Self::StillRunning => say!(words, "help-still-running"),
            Self::Length => say!(words, "help-unreviewable", n = REVIEW_PLIES / 2),
        }
        .into()
    }
}

/// A game with as much of its review as fair play lets the asker see.
struct Reviewed {
    game: OpenedGame,
    review: Review,
    words: Words,
    /// Says that the review has taken a running game of the asker's out of the score.
    note: Option<String>,
}

/// Told how a review is getting on, in words.
type OnProgress<'a> = &'a (dyn Fn(String) + Sync);

pub(crate) struct Reviews {
    store: Store,
    voice: Voice,
    scheduler: Scheduler,
    records: Records,
    boards: Boards,
    assistance: Assistance,
}

impl Reviews {
    pub fn new(runtime: &Runtime, records: &Records, boards: &Boards, assistance: &Assistance) -> Self {
        Self {
            store: runtime.store.clone(),
            voice: runtime.voice.clone(),
            scheduler: runtime.scheduler.clone(),
            records: records.clone(),
            boards: boards.clone(),
            assistance: assistance.clone(),
        }
    }

    /// `/review`: game `number` of the user's import; else the channel's last game, which the channel gets to see if the
    /// bot `may_post` there; else the game that the user is looking at, the first of that import, or their study board.
    pub async fn review_latest(
        &self,
        place: Place,
        input: &Input,
        number: Option<usize>,
        may_post: bool,
        progress: OnProgress<'_>,
    ) -> ServiceResult {
        let contest = self.store.table(place).await?.contest.filter(|_| number.is_none());
        let board = match (&contest, number) {
            (None, None) => self.store.latest_board(place.channel, input.who.id, BoardsOf::Own).await?,
            _ => None,
        };
        let is_at_hand = |board: &StudyBoard| {
            board.is_listening(input.at)
                && (!matches!(board.origin, Origin::Own | Origin::Solution) || board.lesson.is_some())
        };
        let source = match (&contest, board, self.store.import_of(input.who.id).await?) {
            (Some(contest), ..) => GameRef::Played(contest.id),
            (None, Some(board), import) if import.is_none() || is_at_hand(&board) => GameRef::Board(board.id),
            (None, _, Some((import, games))) if number.unwrap_or(1) <= games => {
                GameRef::Imported(ImportedGame { import, index: number.unwrap_or(1).saturating_sub(1) })
            }
            (None, _, Some((_, games))) => {
                return Ok(Answer::Private(say!(self.voice.words_for(input), "help-no-such-game", n = games).into()));
            }
            (None, _, None) => return Ok(self.voice.tell(input, "help-nothing-to-review")),
        };
        let is_public = contest.is_some() && may_post && input.settings.check_allowed(place).is_ok();
        self.walk(place, input, source, (!is_public, Placement::Below), progress).await
    }

    /// The Review button. On the asker's own board the walk begins there, and otherwise on the private one on which they
    /// worked at the game, or a new one.
    pub async fn review(
        &self,
        place: Place,
        input: &Input,
        source: GameRef,
        progress: OnProgress<'_>,
    ) -> ServiceResult {
        self.walk(place, input, source, (true, Placement::InPlace), progress).await
    }

    pub async fn summary(
        &self,
        place: Place,
        input: &Input,
        source: GameRef,
        progress: OnProgress<'_>,
    ) -> ServiceResult {
        let reviewed = self.reviewed(place, input, source, progress).await?;
        self.sum_up(place, input, reviewed).await.map(Answer::Private)
    }

    /// `is_private` is for a new board, and `placement` for one that the asker has already. With no mistake to stop at,
    /// the answer is the summary. Only that has the annotated file, which would give the walk's answers away.
    async fn walk(
        &self,
        place: Place,
        input: &Input,
        source: GameRef,
        (is_private, placement): (bool, Placement),
        progress: OnProgress<'_>,
    ) -> ServiceResult {
        let reviewed = self.reviewed(place, input, source, progress).await?;
        let side = reviewed.game.side_of_interest(input);
        let Some(walk) = ReviewWalk::new(&reviewed.game.record, &reviewed.review, side) else {
            let (words, is_on_board) = (reviewed.words, reviewed.game.board.is_some());
            let mut summary = self.sum_up(place, input, reviewed).await?;
            if !is_on_board {
                summary = view::with_button(words, summary, "button-study", Control::Open(source));
            }
            return Ok(if is_private { Answer::Private(summary) } else { Answer::Public(summary) });
        };
        let (Reviewed { game, review, words, note }, input) = (reviewed, &mut input.clone());
        let (mut change, placement) = match &game.board {
            // It is read again, since its owner may have used it while the moves were judged.
            Some(board) if board.owner.id == input.who.id => {
                (BoardChange::to(self.boards.owned(place, input, board.id).await?, []), placement)
            }
            _ if is_private => (self.boards.reopening(place, input, source, 0).await?, Placement::Below),
            // What the asker wrote in private is not for the channel.
            _ => (self.boards.opening(place, input, source).await?, Placement::Below),
        };
        if change.is_new {
            change.board.is_private = is_private;
            change.board.bottom = side.unwrap_or(change.board.bottom);
        } else {
            input.id = input.id.max(Snowflake(change.board.input.0 + 1));
        }
        change.actions.push(BoardAction::BeginReview(Box::new(walk)));
        change.captions.summary = Some(coaching::accuracy(words, &game.record, &review));
        change.captions.notes.extend(note);
        self.boards.make(place, input, change, placement).await
    }

    async fn sum_up(&self, place: Place, input: &Input, reviewed: Reviewed) -> ServiceResult<Reply> {
        let Reviewed { game, review, words, note } = reviewed;
        let (claim, variant) = (Claim::new(place, input.who.id), game.record.game.variant());
        let has_missed = game.contest.as_ref().is_some_and(|contest| !missed_by_players(contest, &review).is_empty());
        let side = game.side_played(input);
        let present = move |record: &Record| coaching::summary(words, record, &review, side);
        let mut reply = self.records.with_notes(claim, game, present).await?;
        reply.text.extend(note.map(|note| format!("\n{note}")));
        let retry = Control::Puzzle(PuzzleChoice::Missed).in_variant(variant);
        Ok(if has_missed { view::with_button(words, reply, "button-retry", retry) } else { reply })
    }

    /// What has been judged is kept. The plies that fair play bars are passed over, until somebody asks after that game.
    async fn reviewed(
        &self,
        place: Place,
        input: &Input,
        source: GameRef,
        progress: OnProgress<'_>,
    ) -> ServiceResult<Reviewed> {
        let claim = Claim::new(place, input.who.id);
        let _admitted = self.scheduler.admit(claim)?;
        let opened = self.records.open(place, input, source).await?;
        let (words, game) = (Words { theme: opened.theme, ..self.voice.words_for(input) }, &opened.record.game);
        match &opened.contest {
            Some(contest) if contest.is_live() => return Err(ReviewRefusal::StillRunning.into()),
            _ if !(1..=REVIEW_PLIES).contains(&game.moves().len()) => return Err(ReviewRefusal::Length.into()),
            _ => {}
        }
        self.scheduler.fair_play(claim).await?.check_member()?;
        let kept = self.store.review(opened.key, game).await?;
        let report = |percent: usize| progress(say!(words, "help-progress", percent = percent));
        let review = self.complete(claim, game, kept.as_ref(), report).await?;
        let is_new = kept.as_ref() != Some(&review);
        if is_new {
            let missed = opened.contest.as_ref().map(|contest| missed_by_players(contest, &review)).unwrap_or_default();
            self.store.save_review(place.server, opened.key, &review, &missed, input.at).await?;
        }

        let fair_play = self.scheduler.fair_play(claim).await?;
        let keep_allowed = move || {
            let review = review.keeping(|position, line| fair_play.moves_to_show(position, line) == line.len());
            match review.plies().is_empty() {
                true => Err(fair_play.check_member().err().unwrap_or(FairPlayRefusal::BetweenPeople)),
                false => Ok(review),
            }
        };
        let review = self.scheduler.run(claim, Size::Tenth, keep_allowed).await??;
        let subject = if opened.contest.is_some() { HelpedWith::History } else { HelpedWith::Record(game.positions()) };
        let note = self.assistance.record(place, input, subject).await?.then(|| say!(words, "help-unscored"));
        // One of its players may have asked to be forgotten while the moves were judged.
        let again = if is_new && opened.contest.is_some() {
            Some(self.records.open(place, input, source).await?)
        } else {
            None
        };
        let game = again.filter(|again| again.record.game.moves() == game.moves()).unwrap_or(opened);
        Ok(Reviewed { game, review, words, note })
    }

    /// Judges the plies that `kept` lacks, each as a job of its own, so that other work gets its turn between.
    async fn complete(
        &self,
        claim: Claim,
        game: &Game,
        kept: Option<&Review>,
        report: impl Fn(usize),
    ) -> ServiceResult<Review> {
        let mut judgements: Vec<Option<Judgement>> = Vec::new();
        for (ply, (&position, &mv)) in game.positions().iter().zip(game.moves()).enumerate() {
            if let Some(judgement) = kept.and_then(|review| review.judgement(ply)) {
                judgements.push(Some(judgement.clone()));
                continue;
            }
            report(ply * 100 / game.moves().len());
            let job = move |searcher: &mut Searcher, position: &Position| judge(searcher, position, mv, PLY_TIME);
            judgements.push(match self.scheduler.search(claim, Size::Tenth, Purpose::Advice, position, job).await {
                Err(error) if error.refusal::<FairPlayRefusal>().is_some() => None,
                judged => Some(judged?),
            });
        }
        Ok(Review::with_gaps(game, judgements))
    }
}

/// The combinations that the people who played a game missed in it.
fn missed_by_players(contest: &Contest, review: &Review) -> Vec<(UserId, Puzzle)> {
    let mut missed = Vec::new();
    for side in [Color::White, Color::Black] {
        if let Seat::Person(person) = contest.seat(side) {
            missed.extend(review.missed(&contest.game, side).into_iter().map(|puzzle| (person.id, puzzle)));
        }
    }
    missed
}
