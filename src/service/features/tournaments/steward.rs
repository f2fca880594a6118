//! Does one tournament's chores: opens threads, begins and stops games, edits the bulletins and archives threads.
//!
//! A chore is done first and recorded afterwards, so a crash may have it done twice. That is harmless for all but one,
//! opening a thread, and so a steward who follows a failed one looks for the thread by its name first.

use std::sync::Arc;
use std::time::Duration;

use super::games::{new_game, report};
use super::secretary::{Secretary, TournamentChange};
use crate::model::{ChannelId, GameId, Input, Person, Place, Snowflake, UserId};
use crate::service::runtime::{Channels, Outlet, Runtime, SendError, ServiceResult, Voice, WallClock};
use crate::store::{Lease, Store};
use crate::table::{Command, TableRefusal};
use crate::tournament::{Chore, Leg, LegResult, Tournament, TournamentSignal};
use crate::view::tournament as view;

/// How long a tournament waits for a steward that has died, and so also for another try after a failure.
pub(super) const LEASE: Duration = Duration::from_secs(4);
/// The time between tries in an event in days, whose games wait long for a thread. Refusals count towards a ban.
const SLOW_RETRY: Duration = Duration::from_secs(60);
/// The least time between two stewards, and so between two edits of a message.
const REST: Duration = Duration::from_secs(1);
/// Threads are opened or archived one at a time, and after this many the games that are ready get their turn.
const THREADS_AT_ONCE: usize = 8;
/// How long the last board of a game may keep its thread from being archived.
const LAST_BOARD: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(super) struct Steward {
    store: Store,
    clock: WallClock,
    voice: Voice,
    outlet: Arc<dyn Outlet>,
    channels: Channels,
    secretary: Secretary,
}

/// What a batch of chores came to.
#[derive(Default)]
struct ChoreReport {
    signals: Vec<TournamentSignal>,
    /// Discord failed or refused, so the rest waits until the lease has run out.
    held_up: bool,
}

impl Steward {
    pub fn new(runtime: &Runtime, secretary: &Secretary) -> Self {
        Self {
            store: runtime.store.clone(),
            clock: runtime.clock.clone(),
            voice: runtime.voice.clone(),
            outlet: runtime.outlet.clone(),
            channels: runtime.channels.clone(),
            secretary: secretary.clone(),
        }
    }

    /// Works for as long as there are chores and the lease can be renewed.
    pub async fn serve(self, lease: Lease) -> ServiceResult<()> {
        let keep_lease = async {
            loop {
                tokio::time::sleep(LEASE / 4).await;
                if !self.store.renew_lease(lease, self.clock.now() + LEASE).await? {
                    return Ok(());
                }
            }
        };
        tokio::select! {
            lost = keep_lease => lost,
            done = self.work(lease) => done,
        }
    }

    async fn work(&self, lease: Lease) -> ServiceResult<()> {
        let (id, mut in_doubt) = (lease.tournament, lease.follows_failure);
        let mut edited_at = None;
        loop {
            let Some((tournament, mut report)) = self.see_to_tables(lease).await? else { return Ok(()) };
            if report.signals.is_empty() {
                self.see_to_threads(&tournament, std::mem::take(&mut in_doubt), &mut report).await;
            }
            let (is_done, held_up) = (report.signals.is_empty(), report.held_up);
            let tournament = match is_done {
                true => Some(tournament),
                false => self.secretary.change(id, TournamentChange::signals(report.signals, self.clock.now())).await?,
            };
            let Some(tournament) = tournament else { return Ok(()) };
            // While a large round begins, its message is edited now and then, not after every batch.
            let since = *edited_at.get_or_insert(self.clock.now());
            if is_done || held_up || self.clock.now() - since >= LEASE {
                edited_at = None;
                self.edit_bulletins(&tournament).await?;
            }
            if held_up {
                if tournament.conditions.is_slow() {
                    self.store.renew_lease(lease, self.clock.now() + SLOW_RETRY).await?;
                }
                return Ok(());
            }
            if is_done {
                return Ok(self.store.end_lease(lease, tournament.version, self.clock.now() + REST).await?);
            }
        }
    }

    /// Stops and begins games. The tournament is held meanwhile, so that nobody is seated who has just been forgotten.
    async fn see_to_tables(&self, lease: Lease) -> ServiceResult<Option<(Tournament, ChoreReport)>> {
        let _held = self.secretary.hold(lease.tournament).await;
        let Some(tournament) = self.store.tournament(lease.tournament).await? else { return Ok(None) };
        let mut report = ChoreReport::default();
        for chore in tournament.chores().collect::<Vec<_>>() {
            report.signals.push(match chore {
                Chore::CallOff { game, thread } => self.call_off(&tournament, game, thread).await?,
                Chore::Begin { pairing, game, thread } => self.begin(&tournament, pairing, game, thread).await?,
                Chore::OpenThread { .. } | Chore::Archive { .. } => continue,
            });
        }
        Ok(Some((tournament, report)))
    }

    async fn begin(
        &self,
        tournament: &Tournament,
        pairing: usize,
        game: GameId,
        thread: ChannelId,
    ) -> ServiceResult<TournamentSignal> {
        let (server, now) = (tournament.place.server, self.clock.now());
        if self.store.game(server, game).await?.is_some() {
            return Ok(TournamentSignal::Begun { game });
        }
        let interrupted = match tournament.pairings[pairing].open_leg().and_then(|leg| leg.resumes) {
            Some(old) => self.store.game(server, old).await?,
            None => None,
        };
        let contest = interrupted.map(|old| old.resumed_as(game, now)).or_else(|| new_game(tournament, pairing, now));
        let contest = contest.expect("the chore names a waiting game");
        match self.order(tournament, thread, Command::Host(Box::new(contest))).await {
            Ok(()) => Ok(TournamentSignal::Begun { game }),
            Err(error) if error.refusal::<TableRefusal>().is_some() => Ok(TournamentSignal::ThreadTaken { game }),
            Err(error) => Err(error),
        }
    }

    async fn call_off(
        &self,
        tournament: &Tournament,
        game: GameId,
        thread: ChannelId,
    ) -> ServiceResult<TournamentSignal> {
        self.order(tournament, thread, Command::CallOff(game)).await?;
        let contest = self.store.game(tournament.place.server, game).await?;
        Ok(report(game, contest.as_ref()).unwrap_or(TournamentSignal::Ended { game, result: LegResult::Unplayed }))
    }

    /// Gives a thread's table a command that no member gave.
    async fn order(&self, tournament: &Tournament, thread: ChannelId, command: Command) -> ServiceResult<()> {
        let nobody = Person { id: UserId::default(), name: String::new() };
        let input = Input::new(nobody, Snowflake::default(), self.clock.now(), tournament.conditions.language);
        self.channels.command(in_thread(tournament, thread), input, command).await.map(drop)
    }

    /// New threads come before the archiving of old ones, since players are waiting for them.
    async fn see_to_threads(&self, tournament: &Tournament, in_doubt: bool, report: &mut ChoreReport) {
        let (mut to_open, mut to_archive) = (Vec::new(), Vec::new());
        for chore in tournament.chores() {
            match chore {
                Chore::OpenThread { pairing, game } => to_open.push((pairing, game)),
                Chore::Archive { thread } => to_archive.push(thread),
                Chore::CallOff { .. } | Chore::Begin { .. } => {}
            }
        }
        // A game that Discord has refused a thread must not keep the others from theirs.
        to_open.sort_by_key(|&(pairing, _)| tournament.pairings[pairing].open_leg().and_then(Leg::refused_since));
        if !to_open.is_empty() {
            self.open_threads(tournament, &to_open, in_doubt, report).await;
            // A server has room for only so many open threads, so archiving goes on while all new ones are refused.
            if !report.held_up || report.signals.is_empty() {
                return;
            }
        }
        for thread in to_archive.into_iter().take(THREADS_AT_ONCE) {
            // A board that came later would open the thread again.
            let _ = tokio::time::timeout(LAST_BOARD, self.channels.settled(in_thread(tournament, thread))).await;
            if let Err(SendError::Passing(_)) = self.outlet.archive_thread(thread).await {
                report.held_up = true;
                return;
            }
            // One that may not be archived is left to Discord, which does it after a quiet week.
            report.signals.push(TournamentSignal::ThreadArchived { thread });
        }
    }

    async fn open_threads(
        &self,
        tournament: &Tournament,
        wanted: &[(usize, GameId)],
        in_doubt: bool,
        report: &mut ChoreReport,
    ) {
        let names = |pairing| view::thread_names(self.voice.words(tournament.conditions.language), tournament, pairing);
        if in_doubt {
            let open = match self.outlet.active_threads(tournament.place).await {
                Err(SendError::Passing(_)) => return report.held_up = true,
                listed => listed.unwrap_or_default(),
            };
            for &(pairing, game) in wanted {
                // An older thread of that name belongs to an earlier tournament.
                let found =
                    open.iter().find(|thread| thread.id.0 > tournament.id.0 && names(pairing).contains(&thread.name));
                report.signals.extend(found.map(|thread| TournamentSignal::ThreadOpened { game, thread: thread.id }));
            }
            if !report.signals.is_empty() {
                return;
            }
        }
        let mut has_opened = false;
        for &(pairing, game) in wanted.iter().take(THREADS_AT_ONCE) {
            match self.open_thread(tournament.place.channel, names(pairing)).await {
                Ok(thread) => {
                    report.signals.push(TournamentSignal::ThreadOpened { game, thread });
                    has_opened = true;
                }
                Err(SendError::Gone) => return report.signals.push(TournamentSignal::ChannelGone),
                Err(error) => {
                    tracing::warn!(channel = %tournament.place.channel, %error, "a tournament's thread was not opened");
                    if let SendError::Passing(_) = error {
                        return report.held_up = true;
                    }
                    report.signals.push(TournamentSignal::ThreadRefused { game });
                }
            }
        }
        // Refusals count towards a ban, so a batch of nothing else is followed by a wait.
        report.held_up = !has_opened;
    }

    /// The first board mentions both players, which adds them to the thread without a request for each.
    async fn open_thread(&self, parent: ChannelId, [name, plain]: [String; 2]) -> Result<ChannelId, SendError> {
        match self.outlet.open_thread(parent, name, Vec::new()).await {
            // A server's filter may block a word in a player's name.
            Err(SendError::Refused(_)) => self.outlet.open_thread(parent, plain, Vec::new()).await,
            opened => opened,
        }
    }

    /// An edit that is refused waits for the next change: the message may be deleted, or too old to be edited again yet.
    async fn edit_bulletins(&self, tournament: &Tournament) -> ServiceResult<()> {
        for bulletin in self.store.stale_bulletins(tournament.id).await? {
            let reply = self.secretary.clerk.bulletin(tournament, bulletin.round);
            if let Err(SendError::Passing(_)) =
                self.outlet.edit(tournament.place.channel, bulletin.message, reply).await
            {
                break;
            }
            self.store.bulletin_shown(tournament.id, bulletin.round, tournament.version).await?;
        }
        Ok(())
    }
}

fn in_thread(tournament: &Tournament, thread: ChannelId) -> Place {
    Place { channel: thread, parent: Some(tournament.place.channel), ..tournament.place }
}
