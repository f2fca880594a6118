//! The names of an archive's players and events, for suggesting them and for telling whom a search means.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use sqlx::AssertSqlSafe;
use sqlx::any::AnyRow;

use super::{Locked, listed};
use crate::archive::{Key, Name, NameKind, fold};
use crate::model::{ServerId, UserId};
use crate::store::keys::Keyed;
use crate::store::row::Fields;
use crate::store::{Result, Store};

/// How many names that fit are looked at before the likeliest are picked.
const CANDIDATES: usize = 200;
/// As many names as Discord suggests.
const ENOUGH: usize = 25;

fn read(row: &AnyRow) -> Result<Name> {
    Ok(Name {
        key: Key::from_stored(row.int("id")?),
        kind: row.keyed("kind")?,
        text: row.text("name")?,
        member: row.maybe_int("player")?.map(UserId),
    })
}

impl Store {
    /// Those of these names that the archive still has.
    pub async fn archive_names(&self, server: ServerId, keys: &[Key]) -> Result<Vec<Name>> {
        let mut names = Vec::new();
        for key in keys {
            let query = sqlx::query("SELECT * FROM archive_names WHERE server = $1 AND id = $2");
            names
                .extend(query.bind(server.0).bind(key.stored()).fetch_optional(&self.reader).await?.as_ref().map(read));
        }
        names.into_iter().collect()
    }

    /// The names that are written like this, the one with the most games first.
    pub async fn names_equal_to(&self, server: ServerId, kind: NameKind, text: &str) -> Result<Vec<Name>> {
        self.find_names(server, kind, "=", fold(text), text).await
    }

    /// Names that hold this text: those that begin with it first, and then those with the most games. Members come before
    /// them all if there is no text, or it begins with an `@`.
    pub async fn names_holding(&self, server: ServerId, kind: NameKind, text: &str) -> Result<Vec<Name>> {
        // Those that begin with it lie together in the index. Finding the others takes a scan of all the names.
        let typed = fold(text);
        let mut names = self.find_names(server, kind, ">=", typed.clone(), text).await?;
        names.retain(|name| fold(&name.text).starts_with(&typed));
        if names.len() < ENOUGH && !typed.is_empty() {
            // A folded name has no sign that LIKE would take for a wildcard.
            let mut holding = self.find_names(server, kind, "LIKE", format!("%{typed}%"), text).await?;
            holding.retain(|name| !names.contains(name));
            names.append(&mut holding);
        }
        if kind == NameKind::Player && (typed.is_empty() || text.trim_start().starts_with('@')) {
            let members = self.members_holding(server, &typed).await?;
            names.retain(|name| !members.contains(name));
            names.splice(..0, members);
        }
        Ok(names)
    }

    /// The members whose names hold this folded text, those with the most games first.
    async fn members_holding(&self, server: ServerId, folded: &str) -> Result<Vec<Name>> {
        let query = sqlx::query(
            "SELECT * FROM archive_names WHERE server = $1 AND player IS NOT NULL AND folded LIKE $2
             ORDER BY games DESC LIMIT $3",
        );
        let query = query.bind(server.0).bind(format!("%{folded}%")).bind(ENOUGH as i64);
        query.fetch_all(&self.reader).await?.iter().map(read).collect()
    }

    async fn find_names(
        &self,
        server: ServerId,
        kind: NameKind,
        comparison: &str,
        pattern: String,
        text: &str,
    ) -> Result<Vec<Name>> {
        let sql = format!(
            "SELECT * FROM archive_names WHERE server = $1 AND kind = $2 AND folded {comparison} $3
             ORDER BY folded LIMIT {CANDIDATES}"
        );
        let query = sqlx::query(AssertSqlSafe(sql)).bind(server.0).bind(kind.stored()).bind(pattern);
        let (mut ranked, typed) = (Vec::new(), fold(text));
        for row in query.fetch_all(&self.reader).await? {
            ranked.push((Reverse((row.text("folded")?.starts_with(&typed), row.int("games")?)), read(&row)?));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        Ok(ranked.into_iter().map(|(_, name)| name).collect())
    }
}

impl Locked<'_> {
    /// Counts a game for each time that a name is listed. Its latest spelling is the one that is shown.
    pub(super) async fn count_names(&mut self, names: &[&Name]) -> Result<()> {
        let mut counts = BTreeMap::<Key, (&Name, i64)>::new();
        for &name in names {
            let before = counts.get(&name.key).map_or(0, |(_, games)| *games);
            counts.insert(name.key, (name, before + 1));
        }
        let row = |(name, games): (&Name, i64)| {
            let (id, player) = (name.key.stored(), name.member.map(|member| member.0));
            let (text, folded) = (name.text.as_str(), fold(&name.text));
            [id.into(), name.kind.stored().into(), text.into(), folded.into(), player.into(), games.into()]
        };
        let add = "ON CONFLICT (server, id) DO UPDATE
                   SET name = excluded.name, folded = excluded.folded, games = archive_names.games + excluded.games";
        let rows = counts.into_values().map(row).collect();
        self.insert("archive_names (server, id, kind, name, folded, player, games)", rows, add).await
    }

    /// Takes a game off for each time that a name's id is listed, and deletes the names that have none left.
    pub(super) async fn discount_names(&mut self, mut ids: Vec<i64>) -> Result<()> {
        ids.sort_unstable();
        let mut by_count = BTreeMap::<usize, Vec<i64>>::new();
        for same in ids.chunk_by(i64::eq) {
            by_count.entry(same.len()).or_default().push(same[0]);
        }
        for (count, ids) in by_count {
            let these = format!("server = $1 AND id IN ({})", listed(ids));
            self.run(format!("DELETE FROM archive_names WHERE {these} AND games <= {count}")).await?;
            self.run(format!("UPDATE archive_names SET games = games - {count} WHERE {these}")).await?;
        }
        Ok(())
    }
}
