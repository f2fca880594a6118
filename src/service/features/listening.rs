//! What puzzles and study boards have in common: which of a member's takes their typed moves.

use crate::model::{GameId, Input, Language, Place, Snowflake, Stamp, Time, UserId};
use crate::notation::Typed;
use crate::rules::Position;
use crate::store::{BoardsOf, Store, StoreError};
use crate::study::{Study, StudyBoard};
use crate::view::{Words, say};

/// Something of a member's own, beside the channel's table, that takes moves.
pub(super) enum Listener {
    Study(Box<Study>),
    Board(Box<StudyBoard>),
}

/// How a move was given.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heard {
    /// Everybody sees it, so it is not meant for what is secret.
    InChat,
    ByCommand,
}

impl Listener {
    pub fn position(&self) -> Position {
        match self {
            Self::Study(study) => study.position(),
            Self::Board(board) => board.position(),
        }
    }

    pub fn stamp(&self) -> Stamp {
        match self {
            Self::Study(study) => study.stamp(),
            Self::Board(board) => board.stamp(),
        }
    }

    pub fn language(&self) -> Language {
        match self {
            Self::Study(study) => study.language,
            Self::Board(board) => board.language,
        }
    }

    /// The latest input that it has taken, and when.
    pub fn last_use(&self) -> (Snowflake, Time) {
        match self {
            Self::Study(study) => (study.input, study.used_at),
            Self::Board(board) => (board.input, board.used_at),
        }
    }

    pub fn is_listening(&self, now: Time) -> bool {
        match self {
            Self::Study(study) => study.is_listening(now),
            Self::Board(board) => board.is_listening(now),
        }
    }
}

/// The study or the board that a control names.
pub(super) async fn named(store: &Store, place: Place, id: GameId) -> Result<Option<Listener>, StoreError> {
    Ok(match store.study(place.channel, id).await? {
        Some(study) => Some(Listener::Study(Box::new(study))),
        None => store.board(place.channel, id).await?.map(Box::new).map(Listener::Board),
    })
}

/// The study or the board that the user used last in this channel.
pub(super) async fn last_used(
    store: &Store,
    place: Place,
    user: UserId,
    heard: Heard,
) -> Result<Option<Listener>, StoreError> {
    let study = store.study_of(place.channel, user).await?;
    let among = if heard == Heard::InChat { BoardsOf::OwnPublic } else { BoardsOf::Own };
    let board = store.latest_board(place.channel, user, among).await?;
    let both = study.map(Box::new).map(Listener::Study).into_iter().chain(board.map(Box::new).map(Listener::Board));
    let is_secret = |latest: &Listener| matches!(latest, Listener::Study(study) if study.is_secret());
    Ok(both.max_by_key(Listener::last_use).filter(|latest| heard == Heard::ByCommand || !is_secret(latest)))
}

/// What this person's moves go to instead of the table: what they used last, if it is open and they are not seated.
/// While the channel votes, it takes only a move that is legal on it, and none if the vote began later.
pub(super) async fn listener(
    store: &Store,
    place: Place,
    input: &Input,
    heard: Heard,
    typed: Option<&Typed>,
) -> Result<Option<Listener>, StoreError> {
    let latest = last_used(store, place, input.who.id, heard).await?;
    let Some(latest) = latest.filter(|latest| latest.is_listening(input.at)) else { return Ok(None) };
    let yields = store.table(place).await?.live().is_some_and(|contest| {
        let is_vote =
            |typed: &Typed| contest.started_at >= latest.last_use().1 || typed.resolve(&latest.position()).is_err();
        contest.side_held_by(input.who.id).is_some() || (contest.vote_window.is_some() && typed.is_some_and(is_vote))
    });
    Ok((!yields).then_some(latest))
}

/// Tells a member who is playing here that their typed moves will not go to what they have just opened.
pub(super) async fn seated_note(
    store: &Store,
    place: Place,
    input: &Input,
    words: Words,
) -> Result<Option<String>, StoreError> {
    let is_seated =
        store.table(place).await?.live().is_some_and(|contest| contest.side_held_by(input.who.id).is_some());
    Ok(is_seated.then(|| say!(words, "study-seated")))
}
