//! Games entering an archive.

use std::collections::HashMap;

use super::pages::Additions;
use super::{Locked, limit, values};
use crate::archive::{Added, Destination, Entry, Full, GameNumber, Key, Label, Name, Posting, Source};
use crate::store::row::{Fields, Value};
use crate::store::{Result, Store};

/// A game that has been given its number.
struct Numbered {
    number: GameNumber,
    /// None if another game has it.
    fingerprint: Option<i64>,
    entry: Entry,
}

impl Store {
    /// Adds a batch of games to a collection, which is begun if need be. A game that the archive has
    /// already joins the collection and is not stored again, but takes this copy's notes unless another collection gave it some.
    pub async fn add_to_archive(&self, to: &Destination, entries: Vec<Entry>) -> Result<Added> {
        let mut added = Added::default();
        let mut transaction = self.write().await?;
        let mut archive = Locked::new(&mut transaction, to.server).await?;
        let Some(label) = archive.collection(to).await? else {
            return Ok(Added { full: Some(Full::OfCollections), ..added });
        };
        let limit = limit(archive.connection, to.server).await?;
        let mut known = archive.known(&entries).await?;
        let (mut new, mut held, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for entry in entries {
            let fingerprint = entry.fingerprint(to.server);
            if let Some(&number) = known.get(&fingerprint) {
                added.known += 1;
                held.push(number);
                if let Source::File { annotated: Some(pdn), .. } = entry.source {
                    notes.push((number, pdn));
                }
            } else if archive.games >= limit {
                added.full = Some(Full::OfGames { limit });
            } else {
                let number = archive.take_number();
                known.insert(fingerprint, number);
                added.new += 1;
                held.push(number);
                new.push(Numbered { number, fingerprint: Some(fingerprint), entry });
            }
        }
        // With nothing to hold, the collection is not begun either.
        if !held.is_empty() {
            archive.enter(new, label, &held).await?;
            archive.annotate(label, notes, &mut added).await?;
            transaction.commit().await?;
        }
        Ok(added)
    }
}

impl Locked<'_> {
    /// Adds games that were played in the server. The limit does not hold them back, since it keeps them anyway.
    pub(super) async fn add_played(&mut self, entries: Vec<Entry>) -> Result<()> {
        let mut known = self.known(&entries).await?;
        let mut new = Vec::new();
        for entry in entries {
            let number = self.take_number();
            // Two members may play the same game twice in a day, and both count.
            let fingerprint =
                Some(entry.fingerprint(self.server)).filter(|&fingerprint| known.insert(fingerprint, number).is_none());
            new.push(Numbered { number, fingerprint, entry });
        }
        let held: Vec<_> = new.iter().map(|game| game.number).collect();
        self.enter(new, Label::PLAYED_HERE, &held).await
    }

    /// The numbers of those of these games that are here already, by fingerprint.
    async fn known(&mut self, entries: &[Entry]) -> Result<HashMap<i64, GameNumber>> {
        if entries.is_empty() {
            return Ok(HashMap::new());
        }
        // Adding 0 keeps the primary key from being used to read the whole server.
        let sql = format!(
            "SELECT * FROM (
                 SELECT CAST(column1 AS BIGINT) AS fingerprint,
                        (SELECT number FROM archive_games WHERE fingerprint = column1 AND server + 0 = $1) AS number
                 FROM {}
             ) AS probes WHERE number IS NOT NULL",
            values(entries.iter().map(|entry| entry.fingerprint(self.server)))
        );
        self.run(sql).await?.iter().map(|row| Ok((row.int("fingerprint")?, GameNumber(row.int("number")?)))).collect()
    }

    fn take_number(&mut self) -> GameNumber {
        self.games += 1;
        let after = GameNumber(self.next.0 + 1);
        std::mem::replace(&mut self.next, after)
    }

    /// Stores and indexes the `new` games, and lists those that are `held` under a collection's label.
    async fn enter(&mut self, new: Vec<Numbered>, collection: Label, held: &[GameNumber]) -> Result<()> {
        let mut additions = Additions::default();
        new.iter().for_each(|game| additions.add(game.number, game.entry.postings.iter().copied()));
        held.iter().for_each(|&number| additions.add(number, [Posting { key: Key::collections(), label: collection }]));
        self.rewrite(&additions.pages(), |number, page| additions.write_on(number, page)).await?;
        let names: Vec<_> = new.iter().flat_map(|game| game.entry.names()).collect();
        self.count_names(&names).await?;
        let into = "archive_games (server, number, fingerprint, game, white, black, event, pdn, annotated, annotator)";
        self.insert(into, new.into_iter().map(|game| game_row(game, collection)).collect(), "").await?;
        self.save_counts().await
    }
}

fn game_row(Numbered { number, fingerprint, entry }: Numbered, collection: Label) -> [Value; 9] {
    let id = |name: Option<Name>| Value::from(name.filter(|name| name.member.is_none()).map(|name| name.key.stored()));
    let (game, pdn, annotated) = match entry.source {
        Source::File { pdn, annotated } => (None, Some(pdn), annotated),
        Source::Played(game) => (Some(game.0), None, None),
    };
    let [white, black] = entry.players.map(id);
    let annotator = annotated.as_ref().map(|_| i64::from(collection.0));
    [
        number.0.into(),
        fingerprint.into(),
        game.into(),
        white,
        black,
        id(entry.event),
        pdn.into(),
        annotated.into(),
        annotator.into(),
    ]
}
