//! A tournament's letters that name many players. `/forget` deletes every letter that names its user, so these keep their
//! subject, from which they are written again first.

use serde::{Deserialize, Serialize};
use sqlx::AnyConnection;
use sqlx::any::AnyRow;

use crate::model::{Time, TournamentId};
use crate::store::row::Fields;
use crate::store::{OutboxRow, Result, Store, outbox};
use crate::tournament::Tournament;

/// Stored as JSON, so the names are part of the database's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum LetterSubject {
    /// A round's message, or with 0 the announcement. It is edited later.
    Bulletin(usize),
    /// A large field is pinged in several parts, counted from 0.
    Reminder {
        start: Time,
        part: usize,
    },
    FinalTable,
}

impl Store {
    /// The key and the subject of each such letter that has yet to be sent.
    pub async fn unsent_subjects(&self, tournament: &Tournament) -> Result<Vec<(String, LetterSubject)>> {
        let query = sqlx::query("SELECT key, subject FROM outbox WHERE channel = $1 AND subject IS NOT NULL");
        let read = |row: &AnyRow| {
            let (id, subject): (TournamentId, _) = serde_json::from_str(&row.text("subject").ok()?).ok()?;
            (id == tournament.id).then_some((row.text("key").ok()?, subject))
        };
        Ok(query.bind(tournament.place.channel.0).fetch_all(&self.reader).await?.iter().filter_map(read).collect())
    }
}

pub(super) async fn put(
    connection: &mut AnyConnection,
    tournament: TournamentId,
    letter: &OutboxRow,
    subject: Option<LetterSubject>,
) -> Result<()> {
    outbox::put(connection, std::slice::from_ref(letter)).await?;
    if let Some(subject) = subject {
        let query = sqlx::query("UPDATE outbox SET subject = $2 WHERE key = $1").bind(letter.key.clone());
        query.bind(serde_json::to_string(&(tournament, subject))?).execute(connection).await?;
    }
    Ok(())
}
