//! All SQL, as named operations. The database decides: a table changes only through [`Store::commit`], which refuses
//! a state that was computed from an outdated one.

mod apologies;
mod archive;
mod backend;
mod boards;
mod challenges;
mod copy;
mod custody;
mod games;
mod homework;
mod imports;
mod keys;
mod learners;
mod lessons;
mod migrations;
mod outages;
mod outbox;
mod privacy;
mod ratings;
#[cfg(test)]
mod released;
mod reviews;
mod row;
mod schedule;
mod scores;
mod set_aside;
mod settings;
mod shards;
mod studies;
mod subscriptions;
mod tables;
#[cfg(test)]
pub(crate) mod tests;
mod tournaments;

pub(crate) use apologies::{Apology, Mishap};
pub(crate) use archive::{ArchivedGame, GameDetail, WaitingGame};
pub(crate) use boards::BoardsOf;
pub(crate) use custody::{Custody, ProcessId};
pub(crate) use imports::ImportedText;
pub(crate) use outbox::{OutboxKind, OutboxRow};
pub(crate) use reviews::ReviewKey;
pub(crate) use schedule::Unfinished;
pub(crate) use shards::Shards;
pub(crate) use subscriptions::Subscription;
pub(crate) use tournaments::{Consequences, Lease, LetterSubject, StalledGame, TournamentGame};

use sqlx::AnyPool;

#[derive(Clone)]
pub(crate) struct Store {
    backend: backend::Backend,
    reader: AnyPool,
    writer: AnyPool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("{0}")]
    Database(#[from] sqlx::Error),
    #[error("{0}")]
    Migration(#[from] sqlx::migrate::MigrateError),
    #[error("the channel was changed by another process")]
    Conflict,
    #[error("unreadable data in the database: {0}")]
    Damaged(String),
    #[error("it failed a moment ago")]
    StillDown,
    /// Something for the operator to change, in words that say what.
    #[error("{0}")]
    Setup(String),
}

impl StoreError {
    /// Whether the database answered, but with a value that makes no sense. Asking again would not help.
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Damaged(_) | Self::Database(sqlx::Error::ColumnDecode { .. }))
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

type Result<T> = std::result::Result<T, StoreError>;
