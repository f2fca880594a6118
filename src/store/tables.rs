//! Loading and committing a channel's table.

use super::keys::Keyed;
use super::row::{Fields, columns, upsert};
use super::{Result, Store, StoreError, games};
use crate::engine::Level;
use crate::table::{ChannelId, Event, GameId, Place, ServerId, Table};

impl Store {
    /// The channel's table; a new one, at its parent's level, if nothing has happened there.
    pub async fn table(&self, place: Place) -> Result<Table> {
        let Some(row) = self.channel_row(place.channel).await? else {
            let parent = match place.parent {
                Some(parent) => self.channel_row(parent).await?,
                None => None,
            };
            return Ok(Table::new(place, parent.map_or(Ok(Level::Easy), |row| row.keyed("level"))?));
        };
        let server = row.maybe_int("server")?.map(ServerId);
        // The version is read first: if a commit falls between the reads, the next commit of ours conflicts.
        let contest = match row.maybe_int("game")? {
            Some(id) => self.game(server, GameId(id)).await?,
            None => None,
        };
        Ok(Table { channel: place.channel, server, version: row.int("version")?, level: row.keyed("level")?, contest })
    }

    async fn channel_row(&self, channel: ChannelId) -> Result<Option<sqlx::any::AnyRow>> {
        Ok(sqlx::query("SELECT * FROM channels WHERE id = $1").bind(channel.0).fetch_optional(&self.reader).await?)
    }

    pub async fn version(&self, channel: ChannelId) -> Result<i64> {
        let query = sqlx::query_scalar("SELECT version FROM channels WHERE id = $1").bind(channel.0);
        Ok(query.fetch_optional(&self.reader).await?.unwrap_or(0))
    }

    /// Saves `next` in one transaction and raises its version, if the stored table is still `before`.
    pub async fn commit(&self, before: &Table, next: &mut Table, events: &[Event]) -> Result<()> {
        let mut transaction = self.write().await?;
        let row = columns![
            "id" => next.channel.0,
            "server" => next.server.map(|server| server.0),
            "version" => before.version + 1,
            "level" => next.level.stored(),
            "game" => next.contest.as_ref().map(|contest| contest.id.0),
            "owed" => next.owes(),
        ];
        if !upsert(&mut transaction, "channels", "id", "channels.version + 1 = excluded.version", row).await? {
            return Err(StoreError::Conflict);
        }
        for event in events {
            if let Event::Displaced(contest) = event {
                games::save(&mut transaction, next, contest).await?;
            }
        }
        if let Some(contest) = next.contest.as_ref().filter(|_| next.contest != before.contest) {
            games::save(&mut transaction, next, contest).await?;
        }
        transaction.commit().await?;
        next.version = before.version + 1;
        Ok(())
    }

    /// The channels where the bot owes a move or a board.
    pub async fn owed(&self) -> Result<Vec<Place>> {
        let rows = sqlx::query("SELECT id, server FROM channels WHERE owed = 1").fetch_all(&self.reader).await?;
        rows.iter().map(place).collect()
    }
}

pub(super) fn place(row: &sqlx::any::AnyRow) -> Result<Place> {
    Ok(Place { channel: ChannelId(row.int("id")?), server: row.maybe_int("server")?.map(ServerId), parent: None })
}
