//! What is due or owed on one process's shards.

use sqlx::AssertSqlSafe;
use sqlx::any::AnyRow;

use super::row::{Fields, place};
use super::{Result, Shards, Store};
use crate::model::{GameId, Place, Snowflake, Time};

/// A game to look at after a restart.
#[derive(Debug, PartialEq)]
pub(crate) struct Unfinished {
    pub place: Place,
    pub id: GameId,
    pub owed: bool,
    /// The message and the stamp of the last board that is known to have arrived.
    pub shown: Snowflake,
    pub shown_changes: i64,
}

/// When time next changes something in a channel.
#[derive(Debug, PartialEq)]
pub(crate) struct Deadline {
    pub place: Place,
    pub at: Time,
}

impl Store {
    /// Every running game, and every finished one whose last board is owed: those that are owed something first,
    /// then the most recently active.
    pub async fn unfinished(&self, shards: Shards) -> Result<Vec<Unfinished>> {
        let sql = format!(
            "SELECT own.id, own.server, game, owed, shown_message, shown_changes
             FROM (SELECT * FROM channels WHERE {}) AS own JOIN games ON games.id = game
             WHERE owed = 1 OR ended_at IS NULL ORDER BY owed DESC, turn_began DESC",
            shards.condition()
        );
        let unfinished = |row: &AnyRow| {
            Ok(Unfinished {
                place: place(row)?,
                id: GameId(row.int("game")?),
                owed: row.flag("owed")?,
                shown: Snowflake(row.int("shown_message")?),
                shown_changes: row.int("shown_changes")?,
            })
        };
        sqlx::query(AssertSqlSafe(sql)).fetch_all(&self.reader).await?.iter().map(unfinished).collect()
    }

    /// The earliest deadlines up to `until`, in their order.
    pub async fn deadlines(&self, shards: Shards, until: Time) -> Result<Vec<Deadline>> {
        let sql = format!(
            "SELECT id, server, due_at FROM channels WHERE due_at <= $1 AND {} ORDER BY due_at LIMIT 100",
            shards.condition()
        );
        let deadline = |row: &AnyRow| Ok(Deadline { place: place(row)?, at: Time(row.int("due_at")?) });
        sqlx::query(AssertSqlSafe(sql)).bind(until.0).fetch_all(&self.reader).await?.iter().map(deadline).collect()
    }
}
