//! Custody: which of two processes on one shard does what a change owes. An interaction's answer has no nonce, so nothing
//! else would keep the second from posting what the first is giving as its answer.

use std::ops::RangeInclusive;
use std::time::Duration;

use sqlx::AssertSqlSafe;
use sqlx::any::AnyRow;

use super::row::{Fields, place};
use super::{Result, Shards, Store};
use crate::model::{ChannelId, Place, Time};

/// Tells apart the processes that share a database.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ProcessId(pub(super) i64);

impl ProcessId {
    pub fn fresh() -> Self {
        Self(rand::random())
    }
}

/// What a table owes is left to one process until a certain time. After that, the process is taken to have died.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Custody {
    pub process: ProcessId,
    pub until: Time,
}

impl Custody {
    /// Far more than the three seconds in which Discord takes an answer, since a slow one is deferred and sent later.
    pub const SPAN: Duration = Duration::from_secs(10);

    pub fn new(process: ProcessId, now: Time) -> Self {
        Self { process, until: now + Self::SPAN }
    }

    /// Whether this process has to leave the table's debts alone for now.
    pub fn excludes(self, process: ProcessId, now: Time) -> bool {
        self.process != process && now < self.until
    }
}

impl Store {
    /// Who has custody of what the channel's table owes. It has run out if the table owes nothing.
    pub async fn custody(&self, channel: ChannelId) -> Result<Custody> {
        let query = sqlx::query("SELECT custodian, custody_until FROM channels WHERE id = $1 AND owed = 1");
        let Some(row) = query.bind(channel.0).fetch_optional(&self.reader).await? else {
            return Ok(Custody::default());
        };
        Ok(Custody { process: ProcessId(row.int("custodian")?), until: Time(row.int("custody_until")?) })
    }

    /// The tables that still owe something after another process's custody ran out in this span, each with that time.
    pub async fn orphaned_tables(
        &self,
        shards: Shards,
        own: ProcessId,
        span: RangeInclusive<Time>,
    ) -> Result<Vec<(Place, Time)>> {
        let sql = format!(
            "SELECT id, server, custody_until FROM channels
             WHERE owed = 1 AND custody_until BETWEEN $1 AND $2 AND custodian <> $3 AND {}",
            shards.condition()
        );
        let query = sqlx::query(AssertSqlSafe(sql)).bind(span.start().0).bind(span.end().0).bind(own.0);
        let read = |row: &AnyRow| Ok((place(row)?, Time(row.int("custody_until")?)));
        query.fetch_all(&self.reader).await?.iter().map(read).collect()
    }

    /// Ends every custody at once. This is for a process that is known to be the only one.
    pub(super) async fn end_custodies(&self) -> Result<()> {
        let mut transaction = self.write().await?;
        for sql in [
            "UPDATE channels SET custody_until = 0 WHERE owed = 1",
            "UPDATE outbox SET custody_until = made_at, due_at = made_at WHERE custody_until IS NOT NULL AND refusals = 0",
        ] {
            sqlx::query(sql).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }
}
