//! Deleting what we hold on a user or a server. `docs/privacy.md` states what this file does.

use std::time::Duration;

use sqlx::{AnyConnection, AssertSqlSafe};

use super::row::place;
use super::{Result, Shards, Store, archive, boards};
use crate::model::{Place, ServerId, Time, UserId};

/// How long a server's data outlasts the bot's removal, an import its upload, and a study its last use.
const RETENTION: Duration = Duration::from_secs(30 * 86_400);

/// The tables with a `server` column, and those with a `player` column.
const OF_SERVER: [&str; 26] = [
    "archives",
    "archive_limits",
    "archive_games",
    "archive_pages",
    "archive_names",
    "archive_collections",
    "homework",
    "homework_attempts",
    "tournaments",
    "entrants",
    "pairings",
    "bulletins",
    "outbox",
    "channels",
    "games",
    "challenges",
    "ratings",
    "settings",
    "imports",
    "long_imports",
    "studies",
    "boards",
    "lessons",
    "reviews",
    "missed",
    "subscriptions",
];
const OF_PLAYER: [&str; 11] = [
    "homework_attempts",
    "ratings",
    "imports",
    "long_imports",
    "studies",
    "boards",
    "lessons",
    "reviews",
    "missed",
    "learners",
    "subscriptions",
];

async fn execute_each(
    connection: &mut AnyConnection,
    statements: impl IntoIterator<Item = String>,
    value: i64,
) -> Result<()> {
    for sql in statements {
        sqlx::query(AssertSqlSafe(sql)).bind(value).execute(&mut *connection).await?;
    }
    Ok(())
}

impl Store {
    /// The channels where the user is playing, challenging, challenged or voting.
    pub async fn places_of(&self, user: UserId) -> Result<Vec<Place>> {
        let query = sqlx::query(
            "SELECT channel AS id, server FROM games
             WHERE ended_at IS NULL AND (white_player = $1 OR black_player = $1 OR poll LIKE $2)
             UNION SELECT channel, server FROM challenges WHERE challenger = $1 OR opponent = $1",
        );
        query
            .bind(user.0)
            .bind(format!(r#"%"voter":{user}}}%"#))
            .fetch_all(&self.reader)
            .await?
            .iter()
            .map(place)
            .collect()
    }

    /// Deletes the user. A game stays, without them, only while somebody else has it too.
    pub async fn forget(&self, user: UserId) -> Result<()> {
        let own = "(white_player = $1 OR black_player = $1)";
        let theirs_alone = format!("FROM games WHERE {own} AND (white_player IS NULL OR black_player IS NULL)");
        // Raising the versions first keeps a table in memory from writing the name back.
        let mut statements = vec![
            format!("UPDATE channels SET version = version + 1 WHERE game IN (SELECT id FROM games WHERE {own})"),
            format!("DELETE FROM channels WHERE server IS NULL AND game IN (SELECT id {theirs_alone})"),
            format!("DELETE FROM reviews WHERE game IN (SELECT id {theirs_alone})"),
            format!("DELETE {theirs_alone}"),
            "DELETE FROM outbox WHERE about LIKE '% ' || CAST(CAST($1 AS BIGINT) AS TEXT) || ' %'".to_owned(),
        ];
        statements.extend(["white", "black"].map(|side| {
            format!(
                "UPDATE games SET {side}_seat = 'forgotten', {side}_player = NULL, {side}_name = NULL, {side}_input = 0
                 WHERE {side}_player = $1"
            )
        }));
        statements.extend(OF_PLAYER.map(|table| format!("DELETE FROM {table} WHERE player = $1")));
        statements.extend(boards::forgetting());
        statements.push("UPDATE homework SET organiser = NULL WHERE organiser = $1".to_owned());
        // Tournaments have let the user go by now, except one that cannot be read or that they have entered meanwhile.
        statements.extend(
            [
                "UPDATE tournaments SET version = version + 1, organiser = NULLIF(organiser, $1)
             WHERE organiser = $1 OR id IN (SELECT tournament FROM entrants WHERE player = $1)",
                "UPDATE entrants SET player = NULL, name = NULL, rating = 0, status = 'withdrawn' WHERE player = $1",
            ]
            .map(str::to_owned),
        );
        let mut transaction = self.write().await?;
        execute_each(&mut transaction, statements, user.0).await?;
        archive::forget(&mut transaction, user).await?;
        transaction.commit().await?;
        self.drop_log().await
    }

    async fn execute_all(&self, statements: impl IntoIterator<Item = String>, value: i64) -> Result<()> {
        let mut transaction = self.write().await?;
        execute_each(&mut transaction, statements, value).await?;
        Ok(transaction.commit().await?)
    }

    /// The servers on these shards that we hold something of and believe the bot to be in.
    pub async fn servers(&self, shards: Shards) -> Result<Vec<ServerId>> {
        // Whatever else a server has comes with one of these, and games are too many to go through.
        let held = [
            "channels",
            "archives",
            "homework",
            "tournaments",
            "settings",
            "imports",
            "studies",
            "boards",
            "lessons",
            "subscriptions",
        ]
        .map(|table| format!("SELECT server FROM {table}"));
        let sql = format!(
            "SELECT server FROM ({}) AS held WHERE server IS NOT NULL AND {} EXCEPT SELECT server FROM departures",
            held.join(" UNION "),
            shards.condition()
        );
        Ok(sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(&self.reader).await?.into_iter().map(ServerId).collect())
    }

    pub async fn departed(&self, server: ServerId, now: Time) -> Result<()> {
        let query = sqlx::query("INSERT INTO departures (server, left_at) VALUES ($1, $2) ON CONFLICT DO NOTHING");
        Ok(query.bind(server.0).bind(now.0).execute(&self.writer).await.map(drop)?)
    }

    pub async fn returned(&self, server: ServerId) -> Result<()> {
        Ok(sqlx::query("DELETE FROM departures WHERE server = $1")
            .bind(server.0)
            .execute(&self.writer)
            .await
            .map(drop)?)
    }

    /// Deletes one batch from the large archive of a server whose time has come, which [`sweep`](Self::sweep) leaves
    /// alone until it is small. Returns whether there was one.
    pub async fn thin_expired_archive(&self, shards: Shards, now: Time) -> Result<bool> {
        match self.archive_to_thin(shards, Time(now.0 - RETENTION.as_millis() as i64)).await? {
            Some(server) => self.thin_archive(server).await,
            None => Ok(false),
        }
    }

    /// Deletes what has been kept for as long as we promise.
    pub async fn sweep(&self, shards: Shards, now: Time) -> Result<()> {
        let before = now.0 - RETENTION.as_millis() as i64;
        let expired = format!(
            "SELECT server FROM departures WHERE left_at <= $1 AND {} AND server NOT IN ({})",
            shards.condition(),
            archive::LARGE_ARCHIVES
        );
        for server in sqlx::query_scalar(AssertSqlSafe(expired)).bind(before).fetch_all(&self.reader).await? {
            let tables = OF_SERVER.into_iter().chain(["departures"]);
            self.execute_all(
                tables.map(|table| format!("DELETE FROM {table} WHERE server = $1")).collect::<Vec<_>>(),
                server,
            )
            .await?;
        }
        let expired = [
            "imports WHERE made_at",
            "long_imports WHERE made_at",
            "reviews WHERE player IS NOT NULL AND made_at",
            "studies WHERE used_at",
            "boards WHERE used_at",
        ];
        self.execute_all(expired.map(|rows| format!("DELETE FROM {rows} <= $1")), before).await
    }
}
