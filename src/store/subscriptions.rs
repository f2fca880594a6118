//! The channels that get a daily puzzle.

use sqlx::AssertSqlSafe;

use super::keys::Keyed;
use super::row::{Fields, columns, place, upsert};
use super::{Result, Shards, Store};
use crate::model::{ChannelId, Language, Place, Time, UserId};
use crate::rules::Variant;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Subscription {
    pub place: Place,
    pub language: Language,
    pub variant: Variant,
    /// When the next puzzle is meant to come.
    pub daily_at: Time,
}

impl Store {
    pub async fn subscribe(&self, subscription: Subscription, by: UserId) -> Result<()> {
        let row = columns![
            "id" => subscription.place.channel.0,
            "server" => subscription.place.server.map(|server| server.0),
            "player" => subscription.place.server.is_none().then_some(by.0),
            "language" => subscription.language.stored(),
            "variant" => subscription.variant.stored(),
            "daily_at" => subscription.daily_at.0,
            "due_at" => subscription.daily_at.0,
        ];
        let mut transaction = self.write().await?;
        upsert(&mut transaction, "subscriptions", "id", "TRUE", row).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn unsubscribe(&self, channel: ChannelId) -> Result<()> {
        Ok(sqlx::query("DELETE FROM subscriptions WHERE id = $1")
            .bind(channel.0)
            .execute(&self.writer)
            .await
            .map(drop)?)
    }

    /// Takes one subscription that is due, which nobody else gets until `retry_at`.
    pub async fn claim_subscription(&self, shards: Shards, now: Time, retry_at: Time) -> Result<Option<Subscription>> {
        let sql = format!(
            "SELECT * FROM subscriptions WHERE due_at <= $1 AND {} ORDER BY due_at LIMIT 1",
            shards.condition()
        );
        let Some(row) = sqlx::query(AssertSqlSafe(sql)).bind(now.0).fetch_optional(&self.reader).await? else {
            return Ok(None);
        };
        let due = Subscription {
            place: place(&row)?,
            language: row.keyed("language")?,
            variant: row.keyed("variant")?,
            daily_at: Time(row.int("daily_at")?),
        };
        let claim = sqlx::query("UPDATE subscriptions SET due_at = $1 WHERE id = $2 AND due_at <= $3");
        let claimed = claim.bind(retry_at.0).bind(due.place.channel.0).bind(now.0).execute(&self.writer).await?;
        Ok((claimed.rows_affected() == 1).then_some(due))
    }

    /// Moves a subscription on, unless it has been ended meanwhile.
    pub async fn postpone_subscription(&self, channel: ChannelId, daily_at: Time) -> Result<()> {
        let query = sqlx::query("UPDATE subscriptions SET daily_at = $1, due_at = $1 WHERE id = $2");
        Ok(query.bind(daily_at.0).bind(channel.0).execute(&self.writer).await.map(drop)?)
    }
}
