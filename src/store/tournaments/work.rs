//! Finding the tournaments that need something done, and keeping two processes from doing it at once.

use std::time::Duration;

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe};

use crate::model::{GameId, Place, Snowflake, Time, TimeControl, TournamentId};
use crate::store::row::{Fields, place_in};
use crate::store::{OutboxKind, OutboxRow, Result, Shards, Store, outbox};
use crate::table::Table;

/// A game of a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TournamentGame {
    pub tournament: TournamentId,
    pub game: GameId,
}

impl TournamentGame {
    /// Of the row in the outbox which says that it is over.
    pub fn key(self) -> String {
        format!("ended-{}", self.game)
    }

    fn read(row: &OutboxRow) -> Option<Self> {
        let (tournament, game) = row.body.split_once(' ')?;
        Some(Self { tournament: TournamentId(tournament.parse().ok()?), game: GameId(game.parse().ok()?) })
    }
}

/// A game that its tournament would wait for in vain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StalledGame {
    /// It was deleted or set aside, which no commit reports.
    Lost(TournamentGame),
    /// Its board has not got through to this thread, so no clock runs.
    Unseen { game: TournamentGame, thread: Place, since: Time, is_slow: bool },
}

/// The right to do a tournament's chores, for as long as it is renewed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lease {
    pub tournament: TournamentId,
    steward: i64,
    /// Whether the last holder stopped without finishing, and so may have done a chore without recording it.
    pub follows_failure: bool,
}

/// A message that tells of an earlier state of its round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bulletin {
    pub round: usize,
    pub message: Snowflake,
}

impl Store {
    /// Leaves word for a tournament, if this change of a table ends one of its games.
    pub(in crate::store) async fn report_to_tournament(
        connection: &mut AnyConnection,
        before: &Table,
        next: &Table,
    ) -> Result<()> {
        let Some((tournament, game)) = next.tournament_game_ended_since(before) else { return Ok(()) };
        let row = OutboxRow {
            key: TournamentGame { tournament, game }.key(),
            kind: OutboxKind::TournamentGame,
            place: Place { channel: next.channel, server: next.server, parent: None },
            about: Vec::new(),
            body: format!("{tournament} {game}"),
            made_at: Time::default(),
            custody_until: None,
        };
        outbox::put(connection, &[row]).await
    }

    /// Nobody else gets them until `retry_at`.
    pub async fn claim_ended_games(&self, shards: Shards, now: Time, retry_at: Time) -> Result<Vec<TournamentGame>> {
        let rows = self.claim_outbox(&[OutboxKind::TournamentGame], shards, now, retry_at, 256).await?;
        Ok(rows.iter().filter_map(TournamentGame::read).collect())
    }

    /// Adds to the outage of each tournament that meets `condition` and has a deadline, and makes it due.
    pub(in crate::store) async fn note_outage(
        connection: &mut AnyConnection,
        condition: &str,
        length: Duration,
        ended_at: Time,
    ) -> Result<()> {
        let sql = format!(
            "UPDATE tournaments SET version = version + 1, outage = COALESCE(outage, 0) + $1, outage_ended_at = $2, due_at = $2
             WHERE due_at IS NOT NULL AND ended_at IS NULL AND {condition}"
        );
        let query = sqlx::query(AssertSqlSafe(sql)).bind(length.as_millis() as i64).bind(ended_at.0);
        Ok(query.execute(connection).await.map(drop)?)
    }

    /// The tournaments whose deadline has come, each with that deadline.
    pub async fn due_tournaments(&self, shards: Shards, now: Time) -> Result<Vec<(TournamentId, Place, Time)>> {
        let sql = format!(
            "SELECT id, server, channel, due_at FROM tournaments WHERE due_at <= $1 AND {}",
            shards.condition()
        );
        let read =
            |row: &AnyRow| Ok((TournamentId(row.int("id")?), place_in(row, "channel")?, Time(row.int("due_at")?)));
        sqlx::query(AssertSqlSafe(sql)).bind(now.0).fetch_all(&self.reader).await?.iter().map(read).collect()
    }

    /// A board counts as unseen if it has been owed since `owed_since`.
    pub async fn stalled_games(&self, shards: Shards, owed_since: Time) -> Result<Vec<StalledGame>> {
        let sql = format!(
            "SELECT tournament, running_game, own.server, channel, turn_began, clock,
                    CASE WHEN games.id IS NULL OR ended_at IS NOT NULL OR set_aside IS NOT NULL THEN 'lost' ELSE 'unseen' END AS fate
             FROM (SELECT * FROM pairings WHERE running_game IS NOT NULL AND {}) AS own
             LEFT JOIN games ON games.id = running_game
             WHERE games.id IS NULL OR ended_at IS NOT NULL OR set_aside IS NOT NULL
                OR (shown_changes < changes AND turn_began <= $1)",
            shards.condition()
        );
        let read = |row: &AnyRow| {
            let game = TournamentGame {
                tournament: TournamentId(row.int("tournament")?),
                game: GameId(row.int("running_game")?),
            };
            if row.text("fate")? == "lost" {
                return Ok(StalledGame::Lost(game));
            }
            let clock = row.maybe_text("clock")?.and_then(|clock| TimeControl::read_stored(&clock));
            let (since, is_slow) = (Time(row.int("turn_began")?), matches!(clock, Some(TimeControl::PerMove(_))));
            Ok(StalledGame::Unseen { game, thread: place_in(row, "channel")?, since, is_slow })
        };
        sqlx::query(AssertSqlSafe(sql)).bind(owed_since.0).fetch_all(&self.reader).await?.iter().map(read).collect()
    }

    /// Takes, until `until`, the tournaments that are owed something and that nobody holds.
    pub async fn lease_tournaments(&self, shards: Shards, now: Time, until: Time) -> Result<Vec<Lease>> {
        let sql = format!(
            "SELECT id, steward, leased_until FROM tournaments WHERE owed = 1 AND leased_until <= $1 AND {} LIMIT 20",
            shards.condition()
        );
        let mut leases = Vec::new();
        for row in sqlx::query(AssertSqlSafe(sql)).bind(now.0).fetch_all(&self.reader).await? {
            let (id, steward) = (row.int("id")?, rand::random());
            let take = sqlx::query(
                "UPDATE tournaments SET steward = $1, leased_until = $2 WHERE id = $3 AND leased_until = $4",
            );
            let take = take.bind(steward).bind(until.0).bind(id).bind(row.int("leased_until")?);
            if take.execute(&self.writer).await?.rows_affected() == 1 {
                let follows_failure = row.maybe_int("steward")?.is_some();
                leases.push(Lease { tournament: TournamentId(id), steward, follows_failure });
            }
        }
        Ok(leases)
    }

    /// Returns whether it was still held.
    pub async fn renew_lease(&self, lease: Lease, until: Time) -> Result<bool> {
        let query = sqlx::query("UPDATE tournaments SET leased_until = $1 WHERE id = $2 AND steward = $3");
        let query = query.bind(until.0).bind(lease.tournament.0).bind(lease.steward);
        Ok(query.execute(&self.writer).await?.rows_affected() == 1)
    }

    /// Gives a lease back when all the chores of this version are done. A later version is still owed its own, and so
    /// is a bulletin that is out of date.
    pub async fn end_lease(&self, lease: Lease, version: i64, rest_until: Time) -> Result<()> {
        let query = sqlx::query(
            "UPDATE tournaments SET steward = NULL, leased_until = $1, owed = CASE WHEN version = $2 AND NOT EXISTS
                 (SELECT 1 FROM bulletins WHERE tournament = $3 AND message IS NOT NULL AND shown < changed) THEN 0 ELSE 1 END
             WHERE id = $3 AND steward = $4",
        );
        let query = query.bind(rest_until.0).bind(version).bind(lease.tournament.0).bind(lease.steward);
        Ok(query.execute(&self.writer).await.map(drop)?)
    }

    pub async fn stale_bulletins(&self, id: TournamentId) -> Result<Vec<Bulletin>> {
        let query = sqlx::query(
            "SELECT * FROM bulletins WHERE tournament = $1 AND message IS NOT NULL AND shown < changed ORDER BY round",
        );
        let read =
            |row: &AnyRow| Ok(Bulletin { round: row.int("round")? as usize, message: Snowflake(row.int("message")?) });
        query.bind(id.0).fetch_all(&self.reader).await?.iter().map(read).collect()
    }

    pub async fn bulletin_shown(&self, id: TournamentId, round: usize, version: i64) -> Result<()> {
        let query = sqlx::query("UPDATE bulletins SET shown = $1 WHERE tournament = $2 AND round = $3");
        Ok(query.bind(version).bind(id.0).bind(round as i64).execute(&self.writer).await.map(drop)?)
    }

    /// Notes the message that a letter became. If it is a bulletin, it can be edited from now on.
    pub(in crate::store) async fn note_bulletin(
        connection: &mut AnyConnection,
        letter: &str,
        message: Snowflake,
    ) -> Result<()> {
        // Zero stands for a message that another process has posted and noted, or for a letter that was deleted.
        if message == Snowflake::default() {
            return Ok(());
        }
        let unsent = "letter = $1 AND message IS NULL";
        // The tournament's row is locked first, as in its commits. A new version keeps a steward that is just finishing
        // from clearing `owed`.
        let owe = format!(
            "UPDATE tournaments SET owed = 1, version = version + 1 WHERE id IN (SELECT tournament FROM bulletins WHERE {unsent})"
        );
        if sqlx::query(AssertSqlSafe(owe)).bind(letter.to_owned()).execute(&mut *connection).await?.rows_affected() > 0
        {
            let note = sqlx::query(AssertSqlSafe(format!("UPDATE bulletins SET message = $2 WHERE {unsent}")));
            note.bind(letter.to_owned()).bind(message.0).execute(connection).await?;
        }
        Ok(())
    }
}
