//! All SQL, as named operations. The database decides: a table changes only through [`Store::commit`], which refuses
//! a state that was computed from an outdated one.

mod backend;
mod games;
mod imports;
mod keys;
mod row;
mod scores;
mod tables;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use scores::Tally;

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
    /// Something for the operator to change, in words that say what.
    #[error("{0}")]
    Setup(String),
}

type Result<T> = std::result::Result<T, StoreError>;
