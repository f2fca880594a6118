//! Organisers adding files to the archive, and removing them.

use std::io::Cursor;

use crate::archive::{Batch, Collection, Destination, Name};
use crate::model::{GameId, Input, Place, ServerId, Stale};
use crate::notation::read_pdn;
use crate::service::runtime::{Answer, Claim, Runtime, Scheduler, ServiceResult, Size, Voice};
use crate::store::Store;
use crate::view::archive::{self as view, AddedFile, ArchiveRefusal};
use crate::view::{Reply, say};

const ERRORS_SHOWN: usize = 3;

pub(crate) struct Collections {
    store: Store,
    voice: Voice,
    scheduler: Scheduler,
}

impl Collections {
    pub fn new(runtime: &Runtime) -> Self {
        Self { store: runtime.store.clone(), voice: runtime.voice.clone(), scheduler: runtime.scheduler.clone() }
    }

    /// Adds a PDN file to the collection of this name. `bytes` is awaited only once the work is admitted, and is none if
    /// the download fails. `progress` is told how far it has come.
    pub async fn add(
        &self,
        place: Place,
        input: &Input,
        name: &str,
        bytes: impl Future<Output = Option<Vec<u8>>>,
        progress: impl Fn(String),
    ) -> ServiceResult {
        let server = place.require_server()?;
        let all = self.collections_for_organiser(server, input).await?;
        let collection = match Collection::named(&all, name) {
            Some(collection) => check_may_change(input, collection).map(|()| collection.name.clone())?,
            None => Name::tidy(name),
        };
        let to = Destination { server, collection, organiser: Some(input.who.id) };
        let (claim, words) = (Claim::new(place, input.who.id), self.voice.words_for(input));
        let _admitted = self.scheduler.admit(claim)?;
        let _room = self.scheduler.room_for_file(claim).await;
        let Some(bytes) = bytes.await else { return Ok(self.voice.tell(input, "import-download")) };
        let mut games = read_pdn(Cursor::new(bytes)).assuming(input.asked_variant);
        let mut file = AddedFile::default();
        while file.added.full.is_none() {
            let batch;
            (batch, games) = self.scheduler.run(claim, Size::Long, move || (Batch::read(&mut games), games)).await?;
            let Some(Batch { entries, unreadable, assumed }) = batch else { break };
            file.added += self.store.add_to_archive(&to, entries).await?;
            file.assumed += assumed;
            file.unreadable += unreadable.len();
            file.errors.extend(unreadable.into_iter().take(ERRORS_SHOWN - file.errors.len()));
            progress(say!(words, "collection-progress", n = file.added.new + file.added.known));
        }
        Ok(Answer::Private(view::added(words, &to.collection, &file)))
    }

    pub async fn list(&self, place: Place, input: &Input, page: usize) -> ServiceResult<Reply> {
        let server = place.require_server()?;
        let (games, limit) = (self.store.archive_size(server).await?, self.store.archive_limit(Some(server)).await?);
        Ok(view::collections(self.voice.words_for(input), &self.store.collections(server).await?, page, games, limit))
    }

    /// Asks whether the collection of this name should really go.
    pub async fn offer_removal(&self, place: Place, input: &Input, name: &str) -> ServiceResult {
        let all = self.collections_for_organiser(place.require_server()?, input).await?;
        let collection =
            Collection::named(&all, name).ok_or_else(|| ArchiveRefusal::UnknownCollection(name.to_owned()))?;
        check_may_change(input, collection)?;
        Ok(Answer::Private(view::confirm_removal(self.voice.words_for(input), collection)))
    }

    pub async fn remove(&self, place: Place, input: &Input, id: GameId, progress: impl Fn(String)) -> ServiceResult {
        let (server, words) = (place.require_server()?, self.voice.words_for(input));
        let all = self.collections_for_organiser(server, input).await?;
        let collection = all.iter().find(|collection| collection.id == id).ok_or(Stale)?;
        check_may_change(input, collection)?;
        let _admitted = self.scheduler.admit(Claim::new(place, input.who.id))?;
        let report = |left| progress(say!(words, "collection-removing", n = left, total = collection.games));
        let erased = self.store.remove_collection(server, id, report).await?;
        Ok(Answer::Update(view::removed(words, collection, erased)))
    }

    async fn collections_for_organiser(&self, server: ServerId, input: &Input) -> ServiceResult<Vec<Collection>> {
        input.require_organiser()?;
        Ok(self.store.collections(server).await?)
    }
}

/// Where everyone may organise, only those who oversee may add to or remove what somebody else added.
fn check_may_change(input: &Input, collection: &Collection) -> Result<(), ArchiveRefusal> {
    let may = input.oversees() || collection.organiser == Some(input.who.id);
    if may { Ok(()) } else { Err(ArchiveRefusal::NotOwnCollection) }
}
