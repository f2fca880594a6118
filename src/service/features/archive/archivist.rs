//! The background job that archives games between members, erases those that were forgotten, and empties the archives of
//! servers that are being deleted. All that it has left to do is in the database, so a restart resumes it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;
use tokio_util::task::TaskTracker;

use crate::model::{ChannelId, ServerId, Time};
use crate::service::runtime::{Outlet, Runtime, SendError, WallClock};
use crate::store::{Shards, Store, StoreError, WaitingGame};

/// How often it looks for work while it finds none.
const REST: Duration = Duration::from_secs(1);
/// How long a server waits after its games could not be archived. The others go on meanwhile.
const RETRY: Duration = Duration::from_secs(60);
/// How many channels one step asks Discord about.
const QUESTIONS_A_STEP: usize = 4;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ArchivingError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("Discord did not say whether a thread is private: {0}")]
    Discord(#[from] SendError),
}

#[derive(Clone)]
pub(crate) struct Archivist {
    store: Store,
    shards: Shards,
    clock: WallClock,
    outlet: Arc<dyn Outlet>,
    tasks: TaskTracker,
    /// One step runs at a time.
    turn: Arc<Semaphore>,
    resting_until: Arc<Mutex<Time>>,
    put_off_until: Arc<Mutex<HashMap<ServerId, Time>>>,
    /// When expired data was last swept.
    swept_at: Arc<Mutex<Option<Time>>>,
}

impl Archivist {
    pub fn new(runtime: &Runtime) -> Self {
        Self {
            store: runtime.store.clone(),
            shards: runtime.shards,
            clock: runtime.clock.clone(),
            outlet: runtime.outlet.clone(),
            tasks: runtime.tasks.clone(),
            turn: Arc::new(Semaphore::new(1)),
            resting_until: Arc::default(),
            put_off_until: Arc::default(),
            swept_at: Arc::default(),
        }
    }

    /// Starts one step in the background, if it is time for one. A backlog thus takes a short transaction each tick,
    /// and leaves the database to live games for at least half of the time.
    pub fn tick(&self) {
        let now = self.clock.now();
        if now < *self.resting_until.lock().expect("never poisoned") {
            return;
        }
        let Ok(turn) = self.turn.clone().try_acquire_owned() else { return };
        let archivist = self.clone();
        self.tasks.spawn(async move {
            let began = Instant::now();
            let step = archivist.step().await.inspect_err(|error| tracing::error!(%error, "archiving failed"));
            let rest = if matches!(step, Ok(true)) { 2 * began.elapsed() } else { REST };
            *archivist.resting_until.lock().expect("never poisoned") = now + rest;
            drop(turn);
        });
    }

    /// Returns whether there was anything to do.
    pub async fn step(&self) -> Result<bool, ArchivingError> {
        let now = self.clock.now();
        let waiting = self.store.waiting_games(self.shards, &self.put_off(now)).await?;
        let mut answers = HashMap::new();
        for (&server, games) in &waiting {
            self.archive(server, games, &mut answers).await.inspect_err(|_| {
                self.put_off_until.lock().expect("never poisoned").insert(server, now + RETRY);
            })?;
        }
        let erased = self.store.erase_forgotten_games(self.shards).await? || self.thin().await?;
        Ok(erased || !waiting.is_empty())
    }

    pub fn note_sweep(&self, at: Time) {
        *self.swept_at.lock().expect("never poisoned") = Some(at);
    }

    /// Goes by the time of the last sweep, which waits until a server that invited the bot back would have been heard of.
    async fn thin(&self) -> Result<bool, StoreError> {
        let Some(swept_at) = *self.swept_at.lock().expect("never poisoned") else { return Ok(false) };
        self.store.thin_expired_archive(self.shards, swept_at).await
    }

    fn put_off(&self, now: Time) -> Vec<ServerId> {
        let mut put_off = self.put_off_until.lock().expect("never poisoned");
        put_off.retain(|_, until| now < *until);
        put_off.keys().copied().collect()
    }

    /// Archives one server's games, except those that may have been played in a private thread. `answers` holds whether
    /// each channel that this step has asked about is public.
    async fn archive(
        &self,
        server: ServerId,
        games: &[WaitingGame],
        answers: &mut HashMap<ChannelId, bool>,
    ) -> Result<(), ArchivingError> {
        let mut public = Vec::new();
        for game in games {
            if let Some(channel) = game.unchecked.filter(|channel| !answers.contains_key(channel)) {
                if answers.len() == QUESTIONS_A_STEP {
                    break;
                }
                let is_public = self.outlet.is_public(channel).await?;
                if is_public {
                    self.store.note_public(channel).await?;
                }
                answers.insert(channel, is_public);
            }
            match game.unchecked {
                Some(channel) if !answers[&channel] => self.store.note_private(game.id).await?,
                _ => public.push(game.id),
            }
        }
        if !public.is_empty() {
            self.store.archive_played(server, &public).await?;
        }
        Ok(())
    }

    /// Waits for the step that is under way.
    #[cfg(test)]
    pub async fn settled(&self) {
        drop(self.turn.acquire().await);
    }
}
