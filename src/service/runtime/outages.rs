//! Giving back the time that an outage took. Each shard's proofs are recorded in the database, so that the last one
//! outlives the process, and the clocks on the shard get back whatever has passed since then.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Mutex;

use super::{Liveness, WallClock};
use crate::model::{Place, Time};
use crate::store::{Shards, Store, StoreError};

/// Giving time back rewrites every timed game on the shard, so while an outage lasts it is done no more often than this.
const REFUND_PACE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct Outages {
    store: Store,
    shards: Shards,
    clock: WallClock,
    liveness: Liveness,
    ledgers: Arc<[Mutex<Ledger>]>,
}

/// What the database has been told about one shard.
#[derive(Default)]
struct Ledger {
    /// The time up to which the shard has been recorded as live, or has had its time back.
    settled_to: Time,
    /// The link's count of breaks when time was last given back. It is none after a start and after the database has
    /// failed, since moves were lost then too.
    settled_breaks: Option<u64>,
    failed_at: Option<Instant>,
}

impl Outages {
    pub(super) fn new(store: Store, shards: Shards, clock: WallClock, liveness: Liveness) -> Self {
        Self { store, shards, clock, liveness, ledgers: shards.each().map(|_| Mutex::default()).collect() }
    }

    /// Comes before every step of a table or a tournament. Returns the time by which deadlines there may be decided.
    pub async fn refund_outages(&self, place: Place) -> Result<Time, StoreError> {
        // Read first, so that every outage before this proof is among those that are made good below.
        let proven = self.liveness.proven(place);
        self.update_ledger(self.shards.of(place.server), None).await?;
        Ok(proven)
    }

    /// Records a live shard's latest proof, after making good the outage that it may have ended.
    pub async fn record(&self, shard: u32) -> Result<(), StoreError> {
        let link = self.liveness.state(shard);
        if link.is_live { self.update_ledger(shard, Some(link.proof)).await } else { Ok(()) }
    }

    /// Players could not move while the database was failing, so that time is given back like an outage's.
    pub async fn note_database_failure(&self) {
        for ledger in self.ledgers.iter() {
            ledger.lock().await.settled_breaks = None;
        }
    }

    async fn update_ledger(&self, shard: u32, proof: Option<Time>) -> Result<(), StoreError> {
        // Another process keeps the time of the shards that are not ours.
        let ledger = shard.checked_sub(self.shards.first).and_then(|index| self.ledgers.get(index as usize));
        let Some(ledger) = ledger else { return Ok(()) };
        let asked_at = Instant::now();
        let mut ledger = ledger.lock().await;
        // Whoever queued behind a failing write shares its failure, or each would wait out the database in turn.
        if ledger.failed_at.is_some_and(|failed_at| failed_at > asked_at) {
            return Err(StoreError::StillDown);
        }
        let written = self.write(&mut ledger, shard, proof).await;
        if written.is_err() {
            (ledger.failed_at, ledger.settled_breaks) = (Some(Instant::now()), None);
        }
        written
    }

    async fn write(&self, ledger: &mut Ledger, shard: u32, proof: Option<Time>) -> Result<(), StoreError> {
        // Read before the link, so that a server which has come back is either still listed or has broken the link.
        let unavailable = proof.map(|_| self.liveness.unavailable_servers(shard)).unwrap_or_default();
        let (link, now) = (self.liveness.state(shard), self.clock.now());
        let goes_on = !link.is_live && now - ledger.settled_to >= REFUND_PACE;
        if goes_on || ledger.settled_breaks != Some(link.breaks) {
            self.store.give_back(self.shards.only(shard), now).await?;
            (ledger.settled_to, ledger.settled_breaks) = (now, Some(link.breaks));
        } else if let Some(proof) = proof.filter(|&proof| proof != ledger.settled_to) {
            self.store.record_proof(self.shards.only(shard), proof, &unavailable).await?;
            ledger.settled_to = proof;
        }
        Ok(())
    }
}
