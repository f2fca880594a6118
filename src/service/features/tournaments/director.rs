//! Keeps every tournament of this process's shards going: it brings them their games' results and their deadlines, and
//! sends a [`Steward`] to those that have chores. All of it is found in the database, so a restart needs nothing more.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use dashmap::DashSet;
use tokio_util::task::TaskTracker;

use super::games::report;
use super::secretary::{Secretary, TournamentChange};
use super::steward::{LEASE, Steward};
use crate::model::{Time, TournamentId};
use crate::service::runtime::{Channels, Liveness, Runtime, ServiceResult, WallClock};
use crate::store::{Shards, StalledGame, Store, StoreError, TournamentGame};
use crate::table::Signal;
use crate::tournament::TournamentSignal;

/// How long a result is left to the process that took it.
const RETRY: Duration = Duration::from_secs(5);
/// How often the running games are looked over for any that would never end.
const ROUNDS: Duration = Duration::from_secs(20);
/// The organiser is told of a board that has not got through for this long.
const STUCK: Duration = Duration::from_secs(30);
/// A game whose board has not got through for this long moves to a new thread.
const UNSEEN: Duration = Duration::from_secs(120);
/// The same with a clock in days, so that a permission which is lost overnight does not use up a game's threads.
const UNSEEN_SLOW: Duration = Duration::from_secs(8 * 3600);

#[derive(Clone)]
pub(crate) struct Director {
    store: Store,
    shards: Shards,
    clock: WallClock,
    liveness: Liveness,
    channels: Channels,
    secretary: Secretary,
    steward: Steward,
    /// The runtime's tasks, which a shutdown waits for, and those of them that work for a tournament.
    tasks: TaskTracker,
    own_tasks: TaskTracker,
    waking: Arc<DashSet<TournamentId>>,
    looked_over: Arc<Mutex<Option<Time>>>,
}

impl Director {
    pub(super) fn new(runtime: &Runtime, secretary: &Secretary) -> Self {
        Self {
            store: runtime.store.clone(),
            shards: runtime.shards,
            clock: runtime.clock.clone(),
            liveness: runtime.liveness.clone(),
            channels: runtime.channels.clone(),
            secretary: secretary.clone(),
            steward: Steward::new(runtime, secretary),
            tasks: runtime.tasks.clone(),
            own_tasks: TaskTracker::new(),
            waking: Arc::default(),
            looked_over: Arc::default(),
        }
    }

    /// Starts whatever is due, and does not wait for it.
    pub async fn tick(&self) -> Result<(), StoreError> {
        let now = self.clock.now();
        let mut ended = self.store.claim_ended_games(self.shards, now, now + RETRY).await?;
        ended.extend(self.look_over_games(now).await?);
        let mut by_tournament = HashMap::<_, Vec<_>>::new();
        ended.into_iter().for_each(|game| by_tournament.entry(game.tournament).or_default().push(game));
        for (id, games) in by_tournament {
            self.spawn(id, self.clone().take_results(id, games));
        }
        for (id, place, due) in self.store.due_tournaments(self.shards, now).await? {
            let proven = self.liveness.proven(place);
            if due <= proven && self.waking.insert(id) {
                self.spawn(id, self.clone().wake(id, proven));
            }
        }
        for lease in self.store.lease_tournaments(self.shards, now, now + LEASE).await? {
            self.spawn(lease.tournament, self.steward.clone().serve(lease));
        }
        Ok(())
    }

    /// Whether anything that a tick started is still under way.
    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        !self.own_tasks.is_empty()
    }

    fn spawn(&self, tournament: TournamentId, work: impl Future<Output = ServiceResult<()>> + Send + 'static) {
        self.tasks.spawn(self.own_tasks.track_future(async move {
            if let Err(error) = work.await {
                tracing::error!(%tournament, ?error, "a tournament's work failed, and will be tried again");
            }
        }));
    }

    async fn take_results(self, id: TournamentId, ended: Vec<TournamentGame>) -> ServiceResult<()> {
        let ids: Vec<_> = ended.iter().map(|ended| ended.game).collect();
        let games = self.store.games_named(&ids).await?;
        let signals = ids.into_iter().filter_map(|id| report(id, games.iter().find(|game| game.id == id))).collect();
        let finished = ended.into_iter().map(TournamentGame::key).collect();
        self.secretary
            .change(id, TournamentChange::Signals { signals, now: self.clock.now(), finished })
            .await
            .map(drop)
    }

    async fn wake(self, id: TournamentId, proven: Time) -> ServiceResult<()> {
        let woken = self.secretary.change(id, TournamentChange::signals(Vec::new(), proven)).await;
        self.waking.remove(&id);
        woken.map(drop)
    }

    /// Returns the games that are over without a word. A stuck board is reported, and in the end its game is closed.
    async fn look_over_games(&self, now: Time) -> Result<Vec<TournamentGame>, StoreError> {
        {
            let mut looked_over = self.looked_over.lock().expect("never poisoned");
            if now - *looked_over.get_or_insert(now) < ROUNDS {
                return Ok(Vec::new());
            }
            *looked_over = Some(now);
        }
        let (mut lost, mut stuck) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for game in self.store.stalled_games(self.shards, Time(now.0 - STUCK.as_millis() as i64)).await? {
            match game {
                StalledGame::Lost(game) => lost.push(game),
                // While Discord is out of reach no board gets through, and no thread is to blame.
                StalledGame::Unseen { thread, .. } if now - self.liveness.proven(thread) > ROUNDS => {}
                StalledGame::Unseen { game: TournamentGame { tournament, game }, thread, since, is_slow } => {
                    stuck.entry(tournament).or_default().push(TournamentSignal::BoardStuck { game });
                    if now - since >= if is_slow { UNSEEN_SLOW } else { UNSEEN } {
                        self.channels.signal(thread, Signal::ChannelGone).await;
                    }
                }
            }
        }
        for (id, signals) in stuck {
            let secretary = self.secretary.clone();
            self.spawn(
                id,
                async move { secretary.change(id, TournamentChange::signals(signals, now)).await.map(drop) },
            );
        }
        Ok(lost)
    }
}
