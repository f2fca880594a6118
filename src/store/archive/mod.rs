//! Each server's archive. A change to its games and the change to its index are always one transaction, and a short
//! one: no more than a batch of games.

mod adding;
mod collections;
mod names;
mod notes;
mod pages;
mod played;
mod reading;
mod removing;
mod repair;
#[cfg(test)]
mod tests;

pub(crate) use played::WaitingGame;
pub(crate) use reading::{ArchivedGame, GameDetail};
pub(super) use removing::{LARGE_ARCHIVES, forget};

use std::time::Instant;

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe};

use super::migrations::LATEST_FORMAT;
use super::row::{Fields, Value, bound, columns, upsert};
use super::{Result, Store};
use crate::archive::{DEFAULT_LIMIT, GameNumber};
use crate::model::ServerId;

/// How many rows one statement writes. SQLite takes time in the square of the number of a statement's parameters.
const ROWS_A_STATEMENT: usize = 64;

impl Store {
    /// Opens a database that a bot may be running on. It is locked only if it has to be created or brought up to date.
    pub async fn open_beside_bot(url: &str) -> Result<Self> {
        let store = Self::create(url).await?;
        if store.format().await? == LATEST_FORMAT {
            return Ok(store);
        }
        store.close().await;
        Ok(Self::open(url).await?.0)
    }

    /// Sets how many games one server's archive may hold, or, with no server, that of every server not named before.
    pub async fn set_archive_limit(&self, server: Option<ServerId>, games: i64) -> Result<()> {
        let row = columns!["server" => server.unwrap_or_default().0, "games" => games];
        upsert(&mut *self.writer.acquire().await?, "archive_limits", "server", "TRUE", row).await.map(drop)
    }

    pub async fn archive_limit(&self, server: Option<ServerId>) -> Result<i64> {
        limit(&mut *self.reader.acquire().await?, server.unwrap_or_default()).await
    }

    /// How many games the archive holds.
    pub async fn archive_size(&self, server: ServerId) -> Result<i64> {
        let query = sqlx::query_scalar("SELECT games FROM archives WHERE server = $1").bind(server.0);
        Ok(query.fetch_optional(&self.reader).await?.unwrap_or(0))
    }
}

/// Does one step of a long job, and then rests for as long as it took. SQLite keeps no queue of other processes'
/// writers, so they need gaps to find.
async fn leaving_a_gap<T>(step: impl Future<Output = T>) -> T {
    let began = Instant::now();
    let done = step.await;
    tokio::time::sleep(began.elapsed()).await;
    done
}

async fn limit(connection: &mut AnyConnection, server: ServerId) -> Result<i64> {
    let query = sqlx::query_scalar("SELECT games FROM archive_limits WHERE server IN (0, $1) ORDER BY server DESC");
    Ok(query.bind(server.0).fetch_optional(connection).await?.unwrap_or(DEFAULT_LIMIT))
}

/// One server's archive, locked until its transaction ends.
struct Locked<'a> {
    connection: &'a mut AnyConnection,
    server: ServerId,
    /// The number that the next game will get.
    next: GameNumber,
    games: i64,
}

impl<'a> Locked<'a> {
    /// The idle update locks the row.
    async fn new(connection: &'a mut AnyConnection, server: ServerId) -> Result<Self> {
        let query = sqlx::query(
            "INSERT INTO archives (server, numbered, games) VALUES ($1, 0, 0)
             ON CONFLICT (server) DO UPDATE SET games = archives.games RETURNING *",
        );
        let row = query.bind(server.0).fetch_one(&mut *connection).await?;
        Ok(Self { connection, server, next: GameNumber(row.int("numbered")?), games: row.int("games")? })
    }

    async fn save_counts(&mut self) -> Result<()> {
        let query = sqlx::query("UPDATE archives SET numbered = $1, games = $2 WHERE server = $3");
        query.bind(self.next.0).bind(self.games).bind(self.server.0).execute(&mut *self.connection).await?;
        Ok(())
    }

    /// Runs `INSERT INTO {into} VALUES … {on_conflict}`, with the server's id as each row's first value.
    async fn insert<const N: usize>(&mut self, into: &str, rows: Vec<[Value; N]>, on_conflict: &str) -> Result<()> {
        let mut rows = rows.into_iter();
        while rows.len() > 0 {
            let count = rows.len().min(ROWS_A_STATEMENT);
            let tuple = |row| {
                (0..N).fold("($1".to_owned(), |tuple, column| format!("{tuple}, ${}", 2 + row * N + column)) + ")"
            };
            let tuples: Vec<_> = (0..count).map(tuple).collect();
            let sql = format!("INSERT INTO {into} VALUES {} {on_conflict}", tuples.join(", "));
            let values = std::iter::once(self.server.0.into()).chain(rows.by_ref().take(count).flatten());
            bound(sql, values).persistent(count == ROWS_A_STATEMENT).execute(&mut *self.connection).await?;
        }
        Ok(())
    }

    /// Runs a statement whose `$1` is the server's id, and returns its rows. It is not kept, since it has its numbers
    /// written into it.
    async fn run(&mut self, sql: String) -> Result<Vec<AnyRow>> {
        let query = sqlx::query(AssertSqlSafe(sql)).persistent(false).bind(self.server.0);
        Ok(query.fetch_all(&mut *self.connection).await?)
    }
}

/// Numbers for `IN (…)`. With none, it is a list that matches nothing.
fn listed(numbers: impl IntoIterator<Item = i64>) -> String {
    let numbers: Vec<_> = numbers.into_iter().map(|number| number.to_string()).collect();
    if numbers.is_empty() { "NULL".into() } else { numbers.join(",") }
}

/// A condition that a column has one of these values, which lie close together.
///
/// Until PostgreSQL has analysed a server's new rows it expects a handful, and answers a bare `IN` by reading them all.
/// The range keeps that to the neighbourhood.
fn among(column: &str, values: impl IntoIterator<Item = i64>) -> String {
    let values: Vec<_> = values.into_iter().collect();
    let [least, most] = [values.iter().min(), values.iter().max()].map(|end| end.copied().unwrap_or(0));
    format!("{column} BETWEEN {least} AND {most} AND {column} IN ({})", listed(values))
}

/// A table of these numbers, of which there is at least one, with the single column `column1`. Unlike `IN`, a subquery
/// on it is one probe of an index for each number, whatever the database believes about its table.
fn values(numbers: impl IntoIterator<Item = i64>) -> String {
    let rows: Vec<_> = numbers.into_iter().map(|number| format!("({number})")).collect();
    format!("(VALUES {}) AS list", rows.join(","))
}
