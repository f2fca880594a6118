//! Rows that cannot be read. One damaged row must not stop its channel or anybody else's, so every reader passes over
//! it. A game's row stays for the operator, with the reason in its `set_aside` column.

use sqlx::any::AnyRow;

use super::row::{Fields, place_in};
use super::{Apology, Mishap, Result, Store, games, outbox};
use crate::model::{GameId, Time};
use crate::table::Contest;

/// What was read, or none if the row is damaged. This is for rows that the next save replaces.
pub(super) fn unless_damaged<T>(what: &str, read: Result<T>) -> Result<Option<T>> {
    match read {
        Err(error) if error.is_damage() => {
            tracing::warn!(%error, "{what} cannot be read, and is passed over");
            Ok(None)
        }
        read => read.map(Some),
    }
}

impl Store {
    /// The game in a whole row of `games`; or none if it cannot be read, in which case it is set aside.
    pub(super) async fn read_game(&self, row: &AnyRow) -> Result<Option<Contest>> {
        match games::read(row) {
            Err(error) if error.is_damage() => self.set_aside(row, &error.to_string()).await.map(|()| None),
            read => read.map(Some),
        }
    }

    pub(super) async fn read_games(&self, rows: &[AnyRow]) -> Result<Vec<Contest>> {
        let mut games = Vec::new();
        for row in rows {
            games.extend(self.read_game(row).await?);
        }
        Ok(games)
    }

    /// A running game is closed without a result, as of its last move, and its channel is freed and told.
    async fn set_aside(&self, row: &AnyRow, reason: &str) -> Result<()> {
        if row.maybe_text("set_aside")?.is_some() {
            return Ok(());
        }
        let (id, place) = (row.int("id")?, place_in(row, "channel")?);
        let moved_at = Time(row.int("turn_began").unwrap_or_default());
        let mut transaction = self.write().await?;
        // The channel comes first, as in a commit, so that the two cannot deadlock.
        let free =
            sqlx::query("UPDATE channels SET version = version + 1, game = NULL, owed = 0 WHERE id = $1 AND game = $2");
        free.bind(place.channel.0).bind(id).execute(&mut *transaction).await?;
        let close = sqlx::query(
            "UPDATE games SET set_aside = $2, cause = COALESCE(cause, 'abandoned'), ended_at = COALESCE(ended_at, $3)
             WHERE id = $1 AND set_aside IS NULL",
        );
        if close.bind(id).bind(reason.to_owned()).bind(moved_at.0).execute(&mut *transaction).await?.rows_affected()
            == 0
        {
            return Ok(());
        }
        if row.maybe_int("ended_at").is_ok_and(|ended| ended.is_none()) {
            let apology = Apology { mishap: Mishap::SetAside, language: row.keyed("language").unwrap_or_default() };
            outbox::put(&mut transaction, &[apology.row(GameId(id), place, moved_at)]).await?;
        }
        transaction.commit().await?;
        tracing::error!(game = id, channel = %place.channel, reason, "a stored game cannot be read, and is set aside");
        Ok(())
    }
}
