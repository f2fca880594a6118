//! Loading and committing a tournament. Its entrants and pairings have a row each, and a commit writes those that changed.

mod letters;
mod look_ups;
mod work;

pub(crate) use letters::LetterSubject;
pub(crate) use work::{Lease, StalledGame, TournamentGame};

use sqlx::AnyConnection;
use sqlx::any::AnyRow;

use super::keys::Keyed;
use super::row::{Columns, Fields, columns, place_in, upsert};
use super::{OutboxRow, Result, Store, StoreError, outbox};
use crate::model::{ChannelId, Person, Place, Time, TimeControl, TournamentId, UserId};
use crate::tournament::{Conditions, Entrant, LegState, Outage, Pairing, Phase, Tournament, stale_bulletins};

/// What is saved together with a change of a tournament.
#[derive(Default)]
pub(crate) struct Consequences {
    pub letters: Vec<(OutboxRow, Option<LetterSubject>)>,
    /// New words for letters that were saved earlier.
    pub rewritten: Vec<OutboxRow>,
    /// The keys of the outbox rows that the change has dealt with.
    pub finished: Vec<String>,
}

impl Store {
    /// One that cannot be read is logged and closed, so that it holds up neither its channel nor the other work.
    pub async fn tournament(&self, id: TournamentId) -> Result<Option<Tournament>> {
        match self.read_tournament(id).await {
            Err(error) if error.is_damage() => {
                let close =
                    "UPDATE tournaments SET ended_at = COALESCE(ended_at, 0), due_at = NULL, owed = 0 WHERE id = $1";
                sqlx::query(close).bind(id.0).execute(&self.writer).await?;
                let release = "UPDATE pairings SET running_game = NULL WHERE tournament = $1";
                sqlx::query(release).bind(id.0).execute(&self.writer).await?;
                tracing::error!(tournament = %id, %error, "a tournament cannot be read, and was set aside");
                Ok(None)
            }
            read => read,
        }
    }

    async fn read_tournament(&self, id: TournamentId) -> Result<Option<Tournament>> {
        let mut snapshot = self.snapshot().await?;
        let mut rows = async |sql| sqlx::query(sql).bind(id.0).fetch_all(&mut *snapshot).await;
        let Some(row) = rows("SELECT * FROM tournaments WHERE id = $1").await?.pop() else { return Ok(None) };
        let entrants = rows("SELECT * FROM entrants WHERE tournament = $1 ORDER BY number").await?;
        let pairings = rows("SELECT pairing FROM pairings WHERE tournament = $1 ORDER BY number").await?;
        let pairing = |row: &AnyRow| {
            let pairing: Pairing = serde_json::from_str(&row.text("pairing")?)?;
            let is_whole = pairing.players().all(|player| player.0 < entrants.len());
            is_whole.then_some(pairing).ok_or_else(|| StoreError::Damaged("a pairing names no entrant".into()))
        };
        Ok(Some(Tournament {
            id,
            place: place_in(&row, "channel")?,
            version: row.int("version")?,
            conditions: conditions(&row)?,
            organiser: row.maybe_int("organiser")?.map(UserId),
            seed: row.int("seed")?,
            phase: serde_json::from_str(&row.text("phase")?)?,
            paused_since: row.maybe_int("paused_since")?.map(Time),
            outage: (row.span("outage")?.zip(row.maybe_int("outage_ended_at")?))
                .map(|(length, ended_at)| Outage { length, ended_at: Time(ended_at) }),
            round: row.int("round")? as usize,
            pairings: pairings.iter().map(pairing).collect::<Result<_>>()?,
            entrants: entrants.iter().map(entrant).collect::<Result<_>>()?,
        }))
    }

    /// The latest tournament of this channel, or of the channel that this thread belongs to.
    pub async fn latest_tournament(&self, place: Place) -> Result<Option<TournamentId>> {
        let ChannelId(channel) = place.parent.unwrap_or(place.channel);
        let query = sqlx::query_scalar("SELECT id FROM tournaments WHERE channel = $1 ORDER BY id DESC LIMIT 1");
        Ok(query.bind(channel).fetch_optional(&self.reader).await?.map(TournamentId))
    }

    /// Saves `next` and its consequences in one transaction and raises its version, if the stored tournament is still
    /// `before`. A new one is its own `before`, and conflicts with any other that is running in its channel.
    pub async fn commit_tournament(&self, before: &Tournament, next: &Tournament, with: &Consequences) -> Result<()> {
        let mut transaction = self.write().await?;
        let (version, stale) = (before.version + 1, stale_bulletins(before, next));
        let mut row = own_columns(next);
        row.extend(columns!["version" => version, "owed" => true]);
        let is_next = "tournaments.version + 1 = excluded.version";
        match upsert(&mut transaction, "tournaments", "id", is_next, row).await {
            Ok(true) => {}
            Ok(false) => return Err(StoreError::Conflict),
            Err(StoreError::Database(sqlx::Error::Database(error))) if error.is_unique_violation() => {
                return Err(StoreError::Conflict);
            }
            Err(error) => return Err(error),
        }
        save_entrants(&mut transaction, before, next).await?;
        for (number, pairing) in next.pairings.iter().enumerate() {
            if before.pairings.get(number) != Some(pairing) {
                let running = pairing.open_leg().filter(|leg| leg.state == LegState::Playing);
                let mut row = part_of(next, "number", number);
                row.extend(columns!["pairing" => serde_json::to_string(pairing)?, "running_game" => running.map(|leg| leg.game.0)]);
                upsert(&mut transaction, "pairings", "tournament, number", "TRUE", row).await?;
            }
        }
        for round in stale {
            let query = sqlx::query("UPDATE bulletins SET changed = $1 WHERE tournament = $2 AND round = $3");
            query.bind(version).bind(next.id.0).bind(round as i64).execute(&mut *transaction).await?;
        }
        for key in &with.finished {
            outbox::finish(&mut transaction, key).await?;
        }
        for (letter, subject) in &with.letters {
            if let Some(LetterSubject::Bulletin(round)) = *subject {
                let mut row = part_of(next, "round", round);
                row.extend(columns!["letter" => letter.key.as_str(), "changed" => version, "shown" => version]);
                upsert(&mut transaction, "bulletins", "tournament, round", "TRUE", row).await?;
            }
            letters::put(&mut transaction, next.id, letter, *subject).await?;
        }
        for letter in &with.rewritten {
            outbox::rewrite(&mut transaction, letter).await?;
        }
        Ok(transaction.commit().await?)
    }
}

async fn save_entrants(connection: &mut AnyConnection, before: &Tournament, next: &Tournament) -> Result<()> {
    let final_table = |tournament: &Tournament| {
        let mut lines = if tournament.has_winners() { tournament.standings() } else { Vec::new() };
        lines.sort_by_key(|line| line.entry);
        lines
    };
    let (old_table, table) = (final_table(before), final_table(next));
    for (number, entrant) in next.entrants.iter().enumerate() {
        let line = table.get(number);
        if (before.entrants.get(number), old_table.get(number)) != (Some(entrant), line) {
            let mut row = part_of(next, "number", number);
            row.extend(columns![
                "player" => entrant.user().map(|user| user.0),
                "name" => entrant.person.as_ref().map(|person| person.name.as_str()),
                "rating" => entrant.rating,
                "status" => entrant.status.stored(),
                "place" => line.map(|line| line.place as i64),
                "points" => line.map(|line| i64::from(line.points)),
            ]);
            upsert(connection, "entrants", "tournament, number", "TRUE", row).await?;
        }
    }
    if next.entrants.len() < before.entrants.len() {
        let query = sqlx::query("DELETE FROM entrants WHERE tournament = $1 AND number >= $2");
        query.bind(next.id.0).bind(next.entrants.len() as i64).execute(connection).await?;
    }
    Ok(())
}

/// The columns that say which part of which tournament a row is.
fn part_of(tournament: &Tournament, column: &'static str, number: usize) -> Columns {
    let server = tournament.place.server.unwrap_or_default();
    columns!["tournament" => tournament.id.0, column => number as i64, "server" => server.0]
}

fn own_columns(tournament: &Tournament) -> Columns {
    let conditions = &tournament.conditions;
    columns![
        "id" => tournament.id.0,
        "server" => tournament.place.server.unwrap_or_default().0,
        "channel" => tournament.place.channel.0,
        "organiser" => tournament.organiser.map(|user| user.0),
        "seed" => tournament.seed,
        "name" => conditions.name.as_str(),
        "format" => conditions.format.stored(),
        "variant" => conditions.variant.stored(),
        "clock" => conditions.clock.to_string(),
        "rounds" => conditions.rounds.map(|rounds| rounds as i64),
        "games" => conditions.games as i64,
        "ballots" => conditions.ballots,
        "rated" => conditions.rated,
        "length" => Some(conditions.length),
        "pause" => Some(conditions.pause),
        "language" => conditions.language.stored(),
        "theme" => conditions.theme.stored(),
        "phase" => serde_json::json!(tournament.phase).to_string(),
        "round" => tournament.round as i64,
        "paused_since" => tournament.paused_since.map(|since| since.0),
        "outage" => tournament.outage.map(|outage| outage.length),
        "outage_ended_at" => tournament.outage.map(|outage| outage.ended_at.0),
        "ended_at" => if let Phase::Over { at, .. } = tournament.phase { Some(at.0) } else { None },
        "due_at" => tournament.due().map(|due| due.0),
    ]
}

fn conditions(row: &AnyRow) -> Result<Conditions> {
    let clock = row.text("clock")?;
    Ok(Conditions {
        name: row.text("name")?,
        format: row.keyed("format")?,
        variant: row.keyed("variant")?,
        clock: TimeControl::read_stored(&clock).ok_or(StoreError::Damaged(clock))?,
        rounds: row.maybe_int("rounds")?.map(|rounds| rounds as usize),
        games: row.int("games")? as usize,
        ballots: row.flag("ballots")?,
        rated: row.flag("rated")?,
        length: row.span("length")?.unwrap_or_default(),
        pause: row.span("pause")?.unwrap_or_default(),
        language: row.keyed("language")?,
        theme: row.keyed("theme")?,
    })
}

fn entrant(row: &AnyRow) -> Result<Entrant> {
    let person = row.maybe_int("player")?.zip(row.maybe_text("name")?);
    Ok(Entrant {
        person: person.map(|(id, name)| Person { id: UserId(id), name }),
        rating: row.int("rating")?,
        status: row.keyed("status")?,
    })
}
