//! What every feature runs on: the channel tasks, time, delivery and the work scheduler. Each part is reached through a
//! small handle that is cheap to clone, so a feature holds only those that it uses.

mod allowance;
mod answer;
mod channel;
mod channels;
mod chat_move;
mod letters;
mod liveness;
mod mailboxes;
mod missed;
mod outages;
mod outlet;
mod postman;
mod scheduler;
mod timekeeper;
mod voice;
mod wall_clock;

pub(crate) use allowance::{Allowance, Throttled};
pub(crate) use answer::{Answer, Placement, Receipt, ServiceError, ServiceResult};
pub(crate) use channel::TableAnswer;
pub(crate) use channels::Channels;
pub(crate) use chat_move::ChatMove;
pub(crate) use letters::{drawn, letter};
pub(crate) use liveness::{Liveness, Probe};
pub(crate) use missed::MissedMessages;
pub(crate) use outages::Outages;
pub(crate) use outlet::{OpenThread, Outlet, SendError, Sending};
pub(crate) use scheduler::{Claim, Scheduler, Size};
pub(crate) use voice::Voice;
pub(crate) use wall_clock::WallClock;

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::mailboxes::Mailboxes;
use self::postman::Postman;
use self::timekeeper::Timekeeper;
use crate::store::{ProcessId, Shards, Store};
use crate::view::Medium;

pub(crate) struct Runtime {
    pub store: Store,
    /// Those that this process serves.
    pub shards: Shards,
    pub clock: WallClock,
    pub voice: Voice,
    pub outlet: Arc<dyn Outlet>,
    pub channels: Channels,
    pub liveness: Liveness,
    pub outages: Outages,
    pub timekeeper: Timekeeper,
    pub postman: Postman,
    pub scheduler: Scheduler,
    /// Pings disturb and threads stay, so each member may cause only so many.
    pub pings: Allowance,
    /// The background work that a shutdown waits for.
    pub tasks: TaskTracker,
    stopping: CancellationToken,
}

impl Runtime {
    pub(super) fn start(
        store: Store,
        shards: Shards,
        outlet: Arc<dyn Outlet>,
        medium: Medium,
        clock: WallClock,
    ) -> Self {
        let (voice, tasks, stopping) = (Voice::new(medium), TaskTracker::new(), CancellationToken::new());
        let scheduler = Scheduler::start(store.clone(), std::thread::available_parallelism().map_or(1, usize::from));
        let pings = Allowance::new(10, Duration::from_secs(20));
        let liveness = Liveness::new(shards, clock.clone());
        let outages = Outages::new(store.clone(), shards, clock.clone(), liveness.clone());
        let context = Arc::new(channel::ChannelContext {
            store: store.clone(),
            clock: clock.clone(),
            voice: voice.clone(),
            outlet: outlet.clone(),
            scheduler: scheduler.clone(),
            pings: pings.clone(),
            outages: outages.clone(),
            process: ProcessId::fresh(),
            started_at: clock.now(),
            mailboxes: Mailboxes::default(),
            stopping: stopping.clone(),
        });
        let channels = Channels::new(context.clone(), tasks.clone());
        Self {
            timekeeper: Timekeeper::new(
                store.clone(),
                shards,
                clock.clone(),
                liveness.clone(),
                outages.clone(),
                channels.clone(),
            ),
            liveness,
            outages,
            postman: Postman::new(context, shards, channels.clone()),
            pings,
            store,
            shards,
            clock,
            voice,
            outlet,
            channels,
            scheduler,
            tasks,
            stopping,
        }
    }

    /// Finishes what is under way, then closes the database.
    pub async fn stop(&self) {
        self.stopping.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        self.store.close().await;
    }
}
