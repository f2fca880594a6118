//! Runs the club. The `runtime` gives each busy channel one task, which alone changes its table: it saves a change
//! before anybody hears of it, and then does whatever the new state owes. The `features` answer commands with its help.
//! A front end holds a [`Service`], brings each command to its feature, and carries the answer back.

mod controls;
mod features;
mod runtime;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use features::{
    ChallengeOptions, ExploreOptions, GameOptions, HOMEWORK_BYTES, HomeworkOptions, IMPORT_BYTES, SearchOptions,
    SettingsChange, StudyOptions, Topic,
};
pub(crate) use runtime::{
    Answer, ChatMove, Liveness, MissedMessages, OpenThread, Outlet, Probe, Receipt, SendError, Sending, ServiceError,
    ServiceResult, WallClock,
};

use std::sync::Arc;

use self::features::*;
use self::runtime::Runtime;
use crate::store::{Shards, Store, StoreError};
use crate::view::Medium;

/// The runtime and every feature, put together.
pub(crate) struct Service {
    pub runtime: Runtime,
    pub analysis: Analysis,
    pub archive: Archive,
    pub archivist: Archivist,
    pub board_buttons: BoardButtons,
    pub boards: Boards,
    pub collections: Collections,
    pub daily: Daily,
    pub games: Games,
    pub homework: Assignments,
    pub imports: Imports,
    pub lessons: Lessons,
    pub moves: Moves,
    pub privacy: Privacy,
    pub replays: Replays,
    pub responses: Responses,
    pub reviews: Reviews,
    pub settings: ServerSettings,
    pub solving: Solving,
    pub standings: Standings,
    pub starts: Starts,
    pub studies: Studies,
    pub welcome: Welcome,
    pub tournaments: Tournaments,
}

impl Service {
    pub fn new(store: Store, shards: Shards, outlet: Arc<dyn Outlet>, medium: Medium, clock: WallClock) -> Arc<Self> {
        let runtime = Runtime::start(store, shards, outlet, medium, clock);
        let assistance = Assistance::new(&runtime);
        let games = Games::new(&runtime);
        let studies = Studies::new(&runtime);
        let records = Records::new(&runtime, &games);
        let starts = Starts::new(&runtime, &games);
        let boards = Boards::new(&runtime, &games, &records, &starts);
        let tournaments = Tournaments::new(&runtime);
        Arc::new(Self {
            analysis: Analysis::new(&runtime, &games, &studies, &boards, &assistance),
            board_buttons: BoardButtons::new(&runtime, &games, &starts),
            archive: Archive::new(&runtime),
            archivist: Archivist::new(&runtime),
            collections: Collections::new(&runtime),
            homework: Assignments::new(&runtime),
            daily: Daily::new(&runtime, &studies),
            imports: Imports::new(&runtime, &records, &boards),
            lessons: Lessons::new(&runtime, &boards),
            moves: Moves::new(&runtime, &games, &studies, &boards),
            privacy: Privacy::new(&runtime, &tournaments),
            replays: Replays::new(&runtime, &records),
            responses: Responses::new(&runtime, &games),
            reviews: Reviews::new(&runtime, &records, &boards, &assistance),
            settings: ServerSettings::new(&runtime),
            solving: Solving::new(&runtime),
            standings: Standings::new(&runtime),
            welcome: Welcome::new(&runtime),
            boards,
            games,
            starts,
            studies,
            tournaments,
            runtime,
        })
    }

    /// Lets time pass. Call it several times a second, whether or not Discord can be reached.
    pub async fn tick(&self) -> Result<(), StoreError> {
        let periodic = async {
            self.runtime.postman.do_round().await?;
            self.tournaments.director.tick().await?;
            self.daily.post_due().await?;
            self.homework.wake_due().await?;
            self.archivist.tick();
            // During an outage, a server may have invited the bot back without its hearing of it.
            if self.runtime.shards.each().all(|shard| self.runtime.liveness.is_live(shard))
                && let Some(swept_at) = self.privacy.sweep_if_due().await?
            {
                self.archivist.note_sweep(swept_at);
            }
            Ok(())
        };
        self.runtime.timekeeper.tick(periodic).await
    }
}
