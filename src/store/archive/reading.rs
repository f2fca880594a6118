//! Asking an archive: searches, the explorer, and the games themselves.

use sqlx::any::AnyRow;

use super::pages;
use crate::archive::{Condition, Exploration, Found, GameNumber, Search, Walk};
use crate::model::{GameId, ServerId};
use crate::notation::Record;
use crate::store::row::Fields;
use crate::store::set_aside::unless_damaged;
use crate::store::{Result, Store, StoreError};
use crate::table::Contest;

/// How much of an archived game to read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GameDetail {
    /// Its tags and its moves.
    Bare,
    /// Its comments and variations too.
    Whole,
}

/// A game as the archive keeps it. Replaying a file's game is left to [`record`](Self::record), which may take long.
pub(crate) enum ArchivedGame {
    /// Its review is kept under its fingerprint, as `id`.
    File { id: GameId, pdn: String },
    /// `annotated` is a collection's copy of it, of which only the notes are used.
    Played { contest: Box<Contest>, annotated: Option<String> },
}

impl ArchivedGame {
    pub(super) fn of_file(row: &AnyRow) -> Result<Self> {
        Ok(Self::File { id: GameId(row.int("fingerprint")?), pdn: row.text("pdn")? })
    }

    /// Like [`record`](Self::record), for a list that one damaged game must not spoil.
    pub fn readable(&self) -> Option<Record> {
        unless_damaged("an archived game", self.record()).ok().flatten()
    }

    /// How much PDN [`record`](Self::record) has to read.
    pub fn bytes_to_read(&self) -> usize {
        match self {
            Self::File { pdn, .. } => pdn.len(),
            Self::Played { annotated, .. } => annotated.as_ref().map_or(0, String::len),
        }
    }

    pub fn record(&self) -> Result<Record> {
        let read = |pdn| Record::read_stored(pdn).map_err(|error| StoreError::Damaged(error.to_string()));
        match self {
            Self::File { pdn, .. } => read(pdn).map(Record::with_opening),
            Self::Played { contest, annotated: Some(pdn) } => {
                Ok(Record { notes: read(pdn)?.notes, ..contest.record() })
            }
            Self::Played { contest, annotated: None } => Ok(contest.record()),
        }
    }
}

impl Store {
    /// Each condition is looked up only in the segments where the ones before it have left a game. No number is used
    /// twice, so a game that comes or goes between two statements is at worst left out.
    async fn narrow(&self, server: ServerId, mut found: Found, conditions: &[Condition]) -> Result<Found> {
        for &condition in conditions {
            let segments = found.segments();
            if segments.is_empty() {
                break;
            }
            let read = pages::look_up(&mut *self.reader.acquire().await?, server, segments, condition.keys()).await?;
            found.narrow(condition, read);
        }
        Ok(found)
    }

    /// The archive is searched in two halves, so that the database reads for one while the other is being unpacked.
    async fn meeting(&self, server: ServerId, search: &Search, conditions: &[Condition]) -> Result<Found> {
        let segments = pages::all_segments(&mut *self.reader.acquire().await?, server).await?;
        let (earlier, later) = segments.split_at(segments.len() / 2);
        let half = |segments| self.narrow(server, search.candidates(segments), conditions);
        let (earlier, later) = tokio::join!(half(earlier), half(later));
        Ok(earlier?.followed_by(later?))
    }

    pub async fn search_archive(&self, server: ServerId, search: &Search) -> Result<Found> {
        self.meeting(server, search, &search.conditions()).await
    }

    pub async fn explore(&self, server: ServerId, walk: &Walk) -> Result<Exploration> {
        let (position, player) = (walk.position(), walk.player.map(Condition::Player));
        let candidates = self.meeting(server, &walk.search(), player.as_slice()).await?;
        let (segments, keys) = (candidates.segments(), Exploration::keys(&position));
        let read = pages::look_up(&mut *self.reader.acquire().await?, server, segments, keys).await?;
        Ok(Exploration::of(&position, &candidates, read))
    }

    pub async fn archived_game(
        &self,
        server: ServerId,
        number: GameNumber,
        detail: GameDetail,
    ) -> Result<Option<ArchivedGame>> {
        let query = sqlx::query(match detail {
            GameDetail::Bare => "SELECT game, fingerprint, pdn FROM archive_games WHERE server = $1 AND number = $2",
            GameDetail::Whole => {
                "SELECT game, fingerprint, COALESCE(annotated, pdn) AS pdn FROM archive_games WHERE server = $1 AND number = $2"
            }
        });
        let Some(row) = query.bind(server.0).bind(number.0).fetch_optional(&self.reader).await? else {
            return Ok(None);
        };
        Ok(match row.maybe_int("game")? {
            Some(id) => {
                let (contest, annotated) = (self.game(Some(server), GameId(id)).await?, row.maybe_text("pdn")?);
                contest.map(|contest| ArchivedGame::Played { contest: Box::new(contest), annotated })
            }
            None => Some(ArchivedGame::of_file(&row)?),
        })
    }

    /// Those of these games that the archive still has.
    pub async fn archived_games(
        &self,
        server: ServerId,
        numbers: &[GameNumber],
        detail: GameDetail,
    ) -> Result<Vec<(GameNumber, ArchivedGame)>> {
        let mut found = Vec::new();
        for &number in numbers {
            found.extend(self.archived_game(server, number, detail).await?.map(|game| (number, game)));
        }
        Ok(found)
    }
}
