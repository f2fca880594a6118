//! The one way in which a tournament changes: load it, let it decide, and save it with the messages that follow.

use std::sync::Arc;

use tokio::sync::{Mutex, MutexGuard};

use super::clerk::Clerk;
use crate::model::{Input, Time, TournamentId};
use crate::service::runtime::{Channels, Outages, Runtime, ServiceResult};
use crate::store::{Consequences, Store, StoreError};
use crate::tournament::{Tournament, TournamentCommand, TournamentEvent, TournamentSignal};

/// Tournaments share this many locks.
const LOCKS: usize = 64;

#[derive(Clone)]
pub(super) enum TournamentChange {
    TournamentCommand(Box<Input>, TournamentCommand),
    /// `finished` are the keys of the outbox rows that brought the signals.
    Signals {
        signals: Vec<TournamentSignal>,
        now: Time,
        finished: Vec<String>,
    },
}

impl TournamentChange {
    pub fn signals(signals: Vec<TournamentSignal>, now: Time) -> Self {
        Self::Signals { signals, now, finished: Vec::new() }
    }

    fn forgets_somebody(&self) -> bool {
        let forgets = |signal: &TournamentSignal| matches!(signal, TournamentSignal::Forgotten(_));
        matches!(self, Self::Signals { signals, .. } if signals.iter().any(forgets))
    }
}

#[derive(Clone)]
pub(super) struct Secretary {
    store: Store,
    channels: Channels,
    outages: Outages,
    pub clerk: Clerk,
    /// The version check is what keeps changes apart. The locks only spare this process from conflicts with itself.
    locks: Arc<[Mutex<()>; LOCKS]>,
}

impl Secretary {
    pub fn new(runtime: &Runtime) -> Self {
        Self {
            store: runtime.store.clone(),
            channels: runtime.channels.clone(),
            outages: runtime.outages.clone(),
            clerk: Clerk::new(runtime),
            locks: Arc::new(std::array::from_fn(|_| Mutex::default())),
        }
    }

    /// Keeps this process from changing the tournament. An id's upper bits are its time, which spreads them.
    pub async fn hold(&self, id: TournamentId) -> MutexGuard<'_, ()> {
        self.locks[(id.0 >> 22) as usize % LOCKS].lock().await
    }

    /// Saves a new tournament with its announcement. Returns false if the channel has one that is not over.
    pub async fn announce(&self, tournament: &Tournament) -> ServiceResult<bool> {
        // An outage that came before it must not be given back to it.
        self.outages.refund_outages(tournament.place).await?;
        let letters = self.clerk.letters(tournament, &[TournamentEvent::RoundBegan(0)]).await?;
        let with = Consequences { letters, ..Consequences::default() };
        match self.store.commit_tournament(tournament, tournament, &with).await {
            Err(StoreError::Conflict) => return Ok(false),
            saved => saved?,
        }
        self.channels.deliver(tournament.place).await;
        Ok(true)
    }

    /// Returns the tournament as it is afterwards, or none if there is no such tournament any more.
    pub async fn change(&self, id: TournamentId, change: TournamentChange) -> ServiceResult<Option<Tournament>> {
        let _held = self.hold(id).await;
        let finished = match &change {
            TournamentChange::Signals { finished, .. } => finished.clone(),
            TournamentChange::TournamentCommand(..) => Vec::new(),
        };
        loop {
            let Some(before) = self.store.tournament(id).await? else {
                for key in &finished {
                    self.store.finish_outbox(key).await?;
                }
                return Ok(None);
            };
            // If this finds an outage to give back, the commit below conflicts, so no deadline passes for want of it.
            self.outages.refund_outages(before.place).await?;
            let step = change.clone();
            let decided = self.clerk.compute(before.clone(), move |before| match step {
                TournamentChange::TournamentCommand(input, command) => before.apply(&input, command),
                TournamentChange::Signals { signals, now, .. } => Ok(before.observe(&signals, now)),
            });
            let (next, events) = decided.await??;
            if next == before && events.is_empty() && finished.is_empty() {
                return Ok(Some(next));
            }
            let with = Consequences {
                letters: self.clerk.letters(&next, &events).await?,
                rewritten: if change.forgets_somebody() { self.clerk.rewritten(&next).await? } else { Vec::new() },
                finished: finished.clone(),
            };
            match self.store.commit_tournament(&before, &next, &with).await {
                Err(StoreError::Conflict) => continue,
                saved => saved?,
            }
            if !with.letters.is_empty() {
                self.channels.deliver(next.place).await;
            }
            return Ok(Some(Tournament { version: before.version + 1, ..next }));
        }
    }
}
