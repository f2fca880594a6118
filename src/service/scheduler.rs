//! Time passing: waking the tables whose deadline has come, and noticing when we were not there to do it.

use std::sync::Arc;
use std::time::Duration;

use super::Service;
use crate::store::StoreError;
use crate::table::{Signal, Time};

const BEAT: Duration = Duration::from_secs(1);
/// A longer silence is an outage.
const TOLERANCE: Duration = Duration::from_millis(2500);
const SWEEP: Duration = Duration::from_secs(3600);

/// When each periodic job last succeeded.
#[derive(Default)]
pub(super) struct Pulse {
    beat: Option<Time>,
    sweep: Option<Time>,
}

impl Service {
    /// Call it several times a second, and only while players can reach the bot: a pause counts as an outage.
    pub async fn tick(self: &Arc<Self>) -> Result<(), StoreError> {
        self.beat().await?;
        let now = self.now();
        for place in self.store.due(self.shards, now).await? {
            self.signal(place, Signal::Wake).await;
        }
        if self.pulse.lock().await.sweep.is_none_or(|last| now - last >= SWEEP) {
            self.store.sweep(self.shards, now).await?;
            self.pulse.lock().await.sweep = Some(now);
        }
        Ok(())
    }

    /// Comes before anything that can end a game on time, so that an outage is made good first.
    pub(super) async fn beat(&self) -> Result<(), StoreError> {
        let mut pulse = self.pulse.lock().await;
        let now = self.now();
        if pulse.beat.is_none_or(|last| now - last >= BEAT) {
            // The first beat follows a restart, however short.
            self.store.beat(self.shards, now, if pulse.beat.is_some() { TOLERANCE } else { Duration::ZERO }).await?;
            pulse.beat = Some(now);
        }
        Ok(())
    }
}
