//! The outbox: what must follow from a saved change. A row is written in the transaction that makes the change, so a
//! crash cannot part the two. Whoever takes a row may die before deleting it, and so must be able to do its work twice.

use std::time::Duration;

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe};

use super::keys::Keyed;
use super::row::{Fields, place_in};
use super::{Result, Shards, Store};
use crate::model::{ChannelId, Place, Snowflake, Time, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutboxKind {
    /// A finished message for the channel.
    Message,
    /// The channel has to be told that it has lost a game. The body is an [`Apology`](super::Apology).
    Apology,
    /// A tournament has to be told that one of its games is over. The body is the two ids.
    TournamentGame,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OutboxRow {
    /// The same whenever the same thing is owed.
    pub key: String,
    pub kind: OutboxKind,
    pub place: Place,
    /// The users whom the body names. The row is deleted when one of them is forgotten.
    pub about: Vec<UserId>,
    pub body: String,
    pub made_at: Time,
    /// Until when it is left to the task that wrote it. A message that has this may have gone out without a nonce.
    pub custody_until: Option<Time>,
}

impl OutboxRow {
    /// How long the process that wrote a message has to send it, before the postman looks into it.
    pub const HEAD_START: Duration = Duration::from_secs(3);
}

fn read(row: &AnyRow) -> Result<OutboxRow> {
    Ok(OutboxRow {
        key: row.text("key")?,
        kind: row.keyed("kind")?,
        place: place_in(row, "channel")?,
        about: row.text("about")?.split(' ').filter_map(|id| id.parse().ok().map(UserId)).collect(),
        body: row.text("body")?,
        made_at: Time(row.int("made_at")?),
        custody_until: row.maybe_int("custody_until")?.map(Time),
    })
}

/// Adds rows after those that their channels have. A key that is there already is passed over.
pub(super) async fn put(connection: &mut AnyConnection, rows: &[OutboxRow]) -> Result<()> {
    for row in rows {
        let query = sqlx::query(
            "INSERT INTO outbox (key, kind, server, channel, about, body, made_at, due_at, custody_until, refusals, number)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0,
                     (SELECT COALESCE(MAX(number), 0) + 1 FROM outbox WHERE channel = $4))
             ON CONFLICT DO NOTHING",
        );
        let head_start = if row.kind == OutboxKind::Message { OutboxRow::HEAD_START } else { Duration::ZERO };
        let due_at = row.custody_until.unwrap_or(row.made_at + head_start);
        let query = query.bind(row.key.clone()).bind(row.kind.stored()).bind(row.place.server.map(|server| server.0));
        let query = query.bind(row.place.channel.0).bind(about(row)).bind(row.body.clone());
        let query = query.bind(row.made_at.0).bind(due_at.0).bind(row.custody_until.map(|until| until.0));
        query.execute(&mut *connection).await?;
    }
    Ok(())
}

/// Gives the row with this key another body, if it is still there. It keeps its place.
pub(super) async fn rewrite(connection: &mut AnyConnection, row: &OutboxRow) -> Result<()> {
    let query = sqlx::query("UPDATE outbox SET about = $2, body = $3 WHERE key = $1").bind(row.key.clone());
    Ok(query.bind(about(row)).bind(row.body.clone()).execute(connection).await.map(drop)?)
}

fn about(row: &OutboxRow) -> String {
    row.about.iter().map(|user| format!(" {user} ")).collect()
}

/// Deletes a row. Returns whether it was still there.
pub(super) async fn finish(connection: &mut AnyConnection, key: &str) -> Result<bool> {
    let query = sqlx::query("DELETE FROM outbox WHERE key = $1").bind(key.to_owned());
    Ok(query.execute(connection).await?.rows_affected() == 1)
}

impl Store {
    /// Adds rows that no other change goes with.
    pub async fn put_outbox(&self, rows: &[OutboxRow]) -> Result<()> {
        put(&mut *self.writer.acquire().await?, rows).await
    }

    pub async fn finish_outbox(&self, key: &str) -> Result<()> {
        finish(&mut *self.writer.acquire().await?, key).await.map(drop)
    }

    /// Finishes a row by putting others in its place, unless somebody else has finished it.
    pub async fn replace_outbox(&self, key: &str, rows: &[OutboxRow]) -> Result<()> {
        let mut transaction = self.write().await?;
        if finish(&mut transaction, key).await? {
            put(&mut transaction, rows).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Finishes a row that has been posted as this message, and tells the rows that wait behind it or look just like it.
    /// Any other row was overtaken, and may have been given as an answer before this message.
    pub async fn finish_message(&self, key: &str, message: Snowflake) -> Result<()> {
        let mut transaction = self.write().await?;
        Self::note_bulletin(&mut transaction, key, message).await?;
        let query = sqlx::query(
            "UPDATE outbox SET follows = $2 WHERE follows < $2 AND key IN
               (SELECT other.key FROM outbox AS posted JOIN outbox AS other ON other.channel = posted.channel
                WHERE posted.key = $1 AND (other.number > posted.number OR other.body = posted.body))",
        );
        query.bind(key.to_owned()).bind(message.0).execute(&mut *transaction).await?;
        finish(&mut transaction, key).await?;
        Ok(transaction.commit().await?)
    }

    /// The last message that was posted while this row waited, or else zero. It is none if the row is finished.
    pub async fn message_before(&self, key: &str) -> Result<Option<Snowflake>> {
        let query = sqlx::query_scalar("SELECT follows FROM outbox WHERE key = $1").bind(key.to_owned());
        Ok(query.fetch_optional(&self.reader).await?.map(Snowflake))
    }

    /// Takes up to `limit` rows of these kinds that are due, oldest first. Nobody else gets them until `retry_at`.
    pub async fn claim_outbox(
        &self,
        kinds: &[OutboxKind],
        shards: Shards,
        now: Time,
        retry_at: Time,
        limit: usize,
    ) -> Result<Vec<OutboxRow>> {
        let kinds: Vec<_> = kinds.iter().map(|kind| format!("'{}'", kind.stored())).collect();
        let due =
            format!("FROM outbox WHERE kind IN ({}) AND due_at <= $1 AND {}", kinds.join(", "), shards.condition());
        // This is asked several times a second, so the writer is spared while nothing is due.
        let any = sqlx::query(AssertSqlSafe(format!("SELECT 1 {due} LIMIT 1"))).bind(now.0);
        if any.fetch_optional(&self.reader).await?.is_none() {
            return Ok(Vec::new());
        }
        let claim = format!(
            "UPDATE outbox SET due_at = $2
             WHERE due_at <= $1 AND key IN (SELECT key {due} ORDER BY due_at LIMIT $3) RETURNING *"
        );
        let claim = sqlx::query(AssertSqlSafe(claim)).bind(now.0).bind(retry_at.0);
        let rows = claim.bind(limit as i64).fetch_all(&self.writer).await?;
        let mut rows = rows.iter().map(read).collect::<Result<Vec<_>>>()?;
        rows.sort_by_key(|row| row.made_at);
        Ok(rows)
    }

    /// The messages that a channel is owed, in order.
    pub async fn owed_messages(&self, channel: ChannelId) -> Result<Vec<OutboxRow>> {
        let query = sqlx::query("SELECT * FROM outbox WHERE channel = $1 AND kind = $2 ORDER BY number");
        query
            .bind(channel.0)
            .bind(OutboxKind::Message.stored())
            .fetch_all(&self.reader)
            .await?
            .iter()
            .map(read)
            .collect()
    }

    /// Puts off a row whose work was refused, or deletes it once that has happened `most` times.
    pub async fn postpone_outbox(&self, key: &str, retry_at: Time, most: i64) -> Result<()> {
        let mut transaction = self.write().await?;
        let query = sqlx::query("UPDATE outbox SET refusals = refusals + 1, due_at = $2 WHERE key = $1");
        query.bind(key.to_owned()).bind(retry_at.0).execute(&mut *transaction).await?;
        let query = sqlx::query("DELETE FROM outbox WHERE key = $1 AND refusals >= $2");
        query.bind(key.to_owned()).bind(most).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }
}
