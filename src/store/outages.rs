//! The record of when each shard was last live, and giving back the time that an outage took.

use std::collections::HashMap;
use std::time::Duration;

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe};

use super::row::{Fields, columns, upsert};
use super::{Result, Shards, Store};
use crate::model::{ServerId, Time};

/// While a shard has no deadline its proof is recorded only this often, so that an idle bot hardly writes.
const IDLE_RECORD: Duration = Duration::from_secs(60);

impl Store {
    /// For each shard that has been served, a time since which it has not been. Ask before it is served again.
    pub async fn absences(&self) -> Result<HashMap<u32, Time>> {
        let rows = sqlx::query("SELECT shard, beat_at FROM heartbeats").fetch_all(&self.reader).await?;
        // An idle shard may outlive its last record by `IDLE_RECORD` and the wait for one more proof.
        let absence = |row: &AnyRow| Ok((row.int("shard")? as u32, Time(row.int("beat_at")?) + 2 * IDLE_RECORD));
        rows.iter().map(absence).collect()
    }

    /// Records that one shard was live up to `proof`. The `unavailable` servers were not, so they get the time since
    /// the last record back.
    pub async fn record_proof(&self, shard: Shards, proof: Time, unavailable: &[ServerId]) -> Result<()> {
        let sql = format!(
            "SELECT shard FROM heartbeats WHERE shard = $1 AND beat_at > $2
             AND NOT EXISTS (SELECT id FROM channels WHERE due_at IS NOT NULL AND {0})
             AND NOT EXISTS (SELECT id FROM tournaments WHERE due_at IS NOT NULL AND {0})",
            shard.condition()
        );
        let recent_enough = sqlx::query(AssertSqlSafe(sql)).bind(i64::from(shard.first));
        let recent_enough = recent_enough.bind(proof.0 - IDLE_RECORD.as_millis() as i64);
        if recent_enough.fetch_optional(&self.reader).await?.is_some() {
            return Ok(());
        }
        let mut transaction = self.write().await?;
        let gap = advance_record(&mut transaction, shard, proof).await?;
        if !unavailable.is_empty() {
            let servers: Vec<_> = unavailable.iter().map(ServerId::to_string).collect();
            shift_turns(&mut transaction, &format!("server IN ({})", servers.join(", ")), gap, proof).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Gives every running turn, open challenge and tournament on one shard the time since its last record back. A turn that began
    /// later than that, or on a shard with no record, starts again.
    pub async fn give_back(&self, shard: Shards, now: Time) -> Result<()> {
        let mut transaction = self.write().await?;
        let gap = advance_record(&mut transaction, shard, now).await?;
        shift_turns(&mut transaction, &shard.condition(), gap, now).await?;
        Ok(transaction.commit().await?)
    }
}

/// Moves a shard's record on to `at`, and returns by how much. Two processes may serve one shard for a while, so it never
/// moves back.
async fn advance_record(connection: &mut AnyConnection, shard: Shards, at: Time) -> Result<Duration> {
    // Writing the row locks it on PostgreSQL, so two processes cannot both give the same time back.
    let last = sqlx::query_scalar("UPDATE heartbeats SET beat_at = beat_at WHERE shard = $1 RETURNING beat_at");
    let last = last.bind(i64::from(shard.first)).fetch_optional(&mut *connection).await?;
    let row = columns!["shard" => i64::from(shard.first), "beat_at" => at.0];
    upsert(connection, "heartbeats", "shard", "heartbeats.beat_at < excluded.beat_at", row).await?;
    Ok(at - Time(last.unwrap_or(0)))
}

/// Makes the turns and challenges in the channels that meet `condition` begin `gap` later, but no later than `latest`.
/// The tournaments there are told of the gap.
async fn shift_turns(connection: &mut AnyConnection, condition: &str, gap: Duration, latest: Time) -> Result<()> {
    // A game against the bot has no deadline, but it may be closed for being idle. Only a long outage bears on that.
    let untimed = if gap > 2 * IDLE_RECORD { "game IN (SELECT id FROM games WHERE ended_at IS NULL)" } else { "FALSE" };
    let channels = format!("SELECT id FROM channels WHERE (due_at IS NOT NULL OR {untimed}) AND {condition}");
    // A raised version makes each table reload, and `due_at` then corrects itself at the first wake-up.
    let raise = format!("UPDATE channels SET version = version + 1 WHERE id IN ({channels})");
    sqlx::query(AssertSqlSafe(raise)).execute(&mut *connection).await?;
    for (table, column, live) in [("games", "turn_began", "ended_at IS NULL"), ("challenges", "made_at", "TRUE")] {
        let shift = format!(
            "UPDATE {table} SET {column} = CASE WHEN {column} + $1 < $2 THEN {column} + $1 ELSE $2 END
             WHERE {live} AND {column} < $2 AND channel IN ({channels})"
        );
        let shift = sqlx::query(AssertSqlSafe(shift)).bind(gap.as_millis() as i64).bind(latest.0);
        shift.execute(&mut *connection).await?;
    }
    Store::note_outage(connection, condition, gap, latest).await
}
