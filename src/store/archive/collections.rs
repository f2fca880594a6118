//! An archive's collections. Which games each holds is in the index, under its label.

use std::collections::HashMap;

use super::{Locked, leaving_a_gap, pages};
use crate::archive::{
    BATCH_GAMES, Collection, Destination, GameSet, Key, Label, MOST_COLLECTIONS, Name, PageNumber, Posting,
};
use crate::model::{GameId, ServerId, UserId};
use crate::store::row::Fields;
use crate::store::{Result, Store};

impl Store {
    /// The server's collections, by name.
    pub async fn collections(&self, server: ServerId) -> Result<Vec<Collection>> {
        let mut connection = self.reader.acquire().await?;
        let mut sizes = HashMap::<Label, u64>::new();
        let segments = pages::all_segments(&mut connection, server).await?;
        for segment in pages::look_up(&mut connection, server, segments, vec![Key::collections()]).await? {
            for (label, games) in segment.labelled(Key::collections()) {
                *sizes.entry(*label).or_default() += games.count();
            }
        }
        let query = sqlx::query("SELECT * FROM archive_collections WHERE server = $1 ORDER BY name").bind(server.0);
        let collection = |row: &sqlx::any::AnyRow| {
            let games = sizes.get(&Label(row.int("label")? as u32)).copied().unwrap_or(0);
            let organiser = row.maybe_int("organiser")?.map(UserId);
            Ok(Collection { id: GameId(row.int("id")?), name: row.text("name")?, organiser, games })
        };
        query.fetch_all(&mut *connection).await?.iter().map(collection).collect()
    }

    /// Removes a collection with its notes, and those of its games that were neither played here nor are in another one.
    /// Returns how many games that was. If it is cut short, the collection is left smaller, and can be removed again.
    /// `progress` is told how many games have left it so far.
    pub async fn remove_collection(&self, server: ServerId, id: GameId, progress: impl Fn(u64)) -> Result<usize> {
        let (mut left, mut erased) = (0, 0);
        while let Some((batch, unheld)) = leaving_a_gap(self.shrink_collection(server, id)).await? {
            (left, erased) = (left + batch, erased + unheld);
            progress(left);
        }
        Ok(erased)
    }

    /// Takes one batch out of a collection. Returns its size and how many games went with it, or none once it is gone.
    async fn shrink_collection(&self, server: ServerId, id: GameId) -> Result<Option<(u64, usize)>> {
        let mut transaction = self.write().await?;
        let mut archive = Locked::new(&mut transaction, server).await?;
        let this = format!("archive_collections WHERE server = $1 AND id = {id}");
        let Some(row) = archive.run(format!("SELECT label FROM {this}")).await?.pop() else { return Ok(None) };
        let (key, label) = (Key::collections(), Label(row.int("label")? as u32));
        let segments = archive.look_up(key).await?;
        let Some(segment) = segments.iter().find(|segment| segment.labelled(key).iter().any(|line| line.0 == label))
        else {
            archive.run(format!("DELETE FROM {this}")).await?;
            transaction.commit().await?;
            return Ok(None);
        };
        let held = segment.games(key, |other| other == label).numbers(segment.number);
        let batch = GameSet::of(&held.take(BATCH_GAMES).collect::<Vec<_>>());
        let page = PageNumber::of(key, segment.number);
        archive.rewrite(&[page], |_, page| page.remove(Posting { key, label }, &batch)).await?;
        let unheld: Vec<_> = (batch - segment.games(key, |other| other != label)).numbers(segment.number).collect();
        archive.erase(&unheld).await?;
        archive.clear_notes(label, batch.numbers(segment.number)).await?;
        transaction.commit().await?;
        Ok(Some((batch.count(), unheld.len())))
    }
}

impl Locked<'_> {
    /// The label of the collection that is named, which is begun if there is none. None if there is no room for it.
    pub(super) async fn collection(&mut self, to: &Destination) -> Result<Option<Label>> {
        let name = Name::tidy(&to.collection);
        let mut taken = Vec::new();
        for row in self.run("SELECT label, name FROM archive_collections WHERE server = $1".into()).await? {
            if row.text("name")? == name {
                return Ok(Some(Label(row.int("label")? as u32)));
            }
            taken.push(row.int("label")?);
        }
        let Some(label) = (1..=MOST_COLLECTIONS as i64).find(|label| !taken.contains(label)) else { return Ok(None) };
        let row = [label.into(), GameId::fresh().0.into(), name.into(), to.organiser.map(|user| user.0).into()];
        self.insert("archive_collections (server, label, id, name, organiser)", vec![row], "").await?;
        Ok(Some(Label(label as u32)))
    }
}
