//! Forgetting a user when they ask, and a server some time after it has removed the bot.

use std::sync::Mutex;
use std::time::Duration;

use super::Tournaments;
use crate::model::{Input, ServerId, Time};
use crate::service::runtime::{Answer, Channels, Runtime, ServiceResult, Voice, WallClock};
use crate::store::{Shards, Store, StoreError};
use crate::table::Command;
use crate::view::say;

/// How often expired data is deleted. The first time is this long after the start, so that a server which invited the
/// bot back has been heard of by then.
const SWEEP: Duration = Duration::from_secs(600);

pub(crate) struct Privacy {
    store: Store,
    shards: Shards,
    clock: WallClock,
    voice: Voice,
    channels: Channels,
    tournaments: Tournaments,
    /// When the last sweep succeeded, or else when one was first considered.
    swept: Mutex<Option<Time>>,
}

impl Privacy {
    pub fn new(runtime: &Runtime, tournaments: &Tournaments) -> Self {
        Self {
            store: runtime.store.clone(),
            shards: runtime.shards,
            clock: runtime.clock.clone(),
            voice: runtime.voice.clone(),
            channels: runtime.channels.clone(),
            tournaments: tournaments.clone(),
            swept: Mutex::default(),
        }
    }

    pub async fn forget(&self, input: &Input) -> ServiceResult {
        for place in self.store.places_of(input.who.id).await? {
            self.channels.command(place, input.clone(), Command::Leave).await?;
        }
        self.tournaments.forget(input).await?;
        self.store.forget(input.who.id).await?;
        Ok(Answer::Update(say!(self.voice.words_for(input), "forget-done").into()))
    }

    /// Notes the servers of one shard that removed the bot while it was away.
    pub async fn note_departures(&self, shard: u32, present: &[ServerId]) -> Result<(), StoreError> {
        for server in self.store.servers(self.shards.only(shard)).await? {
            if !present.contains(&server) {
                self.departed(server).await?;
            }
        }
        Ok(())
    }

    pub async fn departed(&self, server: ServerId) -> Result<(), StoreError> {
        self.store.departed(server, self.clock.now()).await
    }

    pub async fn returned(&self, server: ServerId) -> Result<(), StoreError> {
        self.store.returned(server).await
    }

    /// Deletes what has been kept for as long as we promise, if it is time to. Returns the time if it was.
    pub async fn sweep_if_due(&self) -> Result<Option<Time>, StoreError> {
        let now = self.clock.now();
        let last = *self.swept.lock().expect("never poisoned").get_or_insert(now);
        if now - last < SWEEP {
            return Ok(None);
        }
        self.store.sweep(self.shards, now).await?;
        *self.swept.lock().expect("never poisoned") = Some(now);
        Ok(Some(now))
    }
}
