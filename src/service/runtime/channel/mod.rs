//! The task that owns one channel's table: one command at a time, saved before it is answered.

mod backoff;
mod chat;
mod delivery;
mod owed;
mod sending;

pub(super) use sending::Outgoing;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use self::backoff::Backoff;
use self::delivery::Delivery;
use super::answer::PendingReceipt;
use super::{
    Allowance, Answer, Mailboxes, MissedMessages, Outages, Outlet, Scheduler, ServiceError, ServiceResult, Voice,
    WallClock,
};
use crate::model::{Input, Language, Place, Time};
use crate::store::{Custody, OutboxRow, ProcessId, Store, StoreError};
use crate::table::{Command, Contest, Event, Overflow, Signal, Table, TableRefusal};
use crate::view::{self, Reply};

/// How long a task with nothing to do stays, in case the next move comes quickly.
const LINGER: Duration = Duration::from_secs(10);

/// What the channel tasks share.
pub(super) struct ChannelContext {
    pub store: Store,
    pub clock: WallClock,
    pub voice: Voice,
    pub outlet: Arc<dyn Outlet>,
    pub scheduler: Scheduler,
    pub pings: Allowance,
    pub outages: Outages,
    pub process: ProcessId,
    /// When this process began to serve.
    pub started_at: Time,
    pub mailboxes: Mailboxes<Mail>,
    pub stopping: CancellationToken,
}

pub(super) enum Mail {
    Command(Box<(Place, Input, Command)>, Requester),
    Signal(Signal),
    /// The sender is told whether the table has taken them.
    Missed(Arc<MissedMessages>, oneshot::Sender<Result<(), StoreError>>),
    /// The outbox holds letters for this channel.
    Letters,
    /// A letter that is being given as an interaction's answer.
    Answered(Box<Outgoing>, PendingReceipt),
    Remark(Box<Reply>),
    /// The sender is dropped once nothing is under way.
    Settle(oneshot::Sender<()>),
    /// Dropped as soon as it is read, which tells its sender that the mail before it has been dealt with.
    Marker(oneshot::Sender<()>),
}

pub(super) type Asker = oneshot::Sender<ServiceResult<TableAnswer>>;

/// What a table makes of a command that it accepts.
pub(crate) enum TableAnswer {
    Answer(Answer),
    /// The asker opens the thread, so that this channel's game does not wait for it.
    Overflow(Box<Overflow>),
}

impl From<Answer> for TableAnswer {
    fn from(answer: Answer) -> Self {
        Self::Answer(answer)
    }
}

pub(super) enum Requester {
    /// A slash command or a control, which is always answered.
    Asker(Asker),
    /// A chat message. Unless it is `certain` to be a move, it may be conversation.
    Chat { certain: bool },
}

/// A change that has been saved: what happened, and the messages that were saved with it.
struct Saved {
    events: Vec<Event>,
    notices: Vec<Outgoing>,
}

pub(super) struct ChannelTask {
    context: Arc<ChannelContext>,
    place: Place,
    /// None until loaded, and whenever the stored one may differ.
    table: Option<Table>,
    /// That of the channel's game, remembered apart from the table so that an outage is explained in it.
    language: Option<Language>,
    /// Signals that are not saved yet. Nothing more is started until they are.
    unsaved: VecDeque<Signal>,
    backoff: Backoff,
    /// Of what the table owes, as it was last read or saved.
    custody: Custody,
    search: JoinSet<Option<Signal>>,
    delivery: Delivery,
    settling: Vec<oneshot::Sender<()>>,
}

impl ChannelTask {
    pub fn new(context: Arc<ChannelContext>, place: Place) -> Self {
        Self {
            delivery: Delivery::new(context.clone(), place.channel),
            context,
            place,
            table: None,
            language: None,
            unsaved: VecDeque::new(),
            backoff: Backoff::default(),
            custody: Custody::default(),
            search: JoinSet::new(),
            settling: Vec::new(),
        }
    }

    pub async fn run(mut self, mut inbox: mpsc::Receiver<Mail>) {
        let stopping = self.context.stopping.clone();
        // What an earlier process left unsent comes before anything new.
        self.load_letters(OutboxRow::HEAD_START).await;
        loop {
            let wake = self.do_what_is_owed().await;
            let working = !self.search.is_empty() || self.delivery.is_busy();
            if !working && wake.is_none() {
                self.settling.clear();
            }
            // What is only waiting for a retry is in the database, and the next run takes it up.
            let may_leave = !working && (wake.is_none() || stopping.is_cancelled());
            let linger = if stopping.is_cancelled() { Duration::from_millis(10) } else { LINGER };
            tokio::select! {
                biased;
                Some(found) = self.search.join_next() => match found {
                    Ok(Some(reply)) => self.unsaved.push_back(reply),
                    _ => self.backoff.fail(),
                },
                signal = self.delivery.finished() => self.unsaved.extend(signal),
                Some(mail) = inbox.recv() => self.receive(mail).await,
                () = sleep_until(wake.unwrap_or_else(Instant::now)), if wake.is_some() => {}
                () = stopping.cancelled(), if !stopping.is_cancelled() => {}
                () = sleep_until(Instant::now() + linger), if may_leave => {
                    if self.context.mailboxes.retire(self.place.channel, &inbox) {
                        return;
                    }
                }
            }
        }
    }

    /// Saves what is unsaved and starts what is owed. Returns when to look again, if time alone can change that.
    async fn do_what_is_owed(&mut self) -> Option<Instant> {
        while !self.backoff.is_waiting()
            && let Some(signal) = self.unsaved.front().cloned()
        {
            match self.observe(&signal, self.context.clock.now()).await {
                Ok(()) => drop(self.unsaved.pop_front()),
                Err(StoreError::Conflict) => {}
                Err(error) => {
                    tracing::error!(channel = %self.place.channel, %error, "the database failed");
                    if error.is_damage() { self.unsaved.clear() } else { self.backoff.fail() }
                }
            }
        }
        if self.table.is_some() && self.unsaved.is_empty() && self.is_left_to_another() {
            self.delivery.dismiss_asker();
            // The postman wakes this task if the other process fails.
            return self.delivery.send_next(None);
        }
        let table = self.table.as_ref().filter(|_| self.unsaved.is_empty() && !self.backoff.is_waiting());
        if let Some(contest) = table.and_then(Table::live)
            && let Some(level) = contest.owed_move()
            && self.search.is_empty()
        {
            let (scheduler, server, contest) = (self.context.scheduler.clone(), self.place.server, contest.clone());
            self.search.spawn(async move {
                let signal = scheduler.bot_move(server, contest, level).await;
                signal.inspect_err(|error| tracing::error!(?error, "the bot could not move")).ok()
            });
        }
        let next_send = self.delivery.send_next(table.and_then(|table| table.contest.as_ref()));
        // Read off `table`, not the time again, so that a wait which ends just now still gets its wake-up.
        let retry =
            self.backoff.until().filter(|_| table.is_none() && (self.table.is_some() || !self.unsaved.is_empty()));
        next_send.into_iter().chain(retry).min()
    }

    /// Whether another process has custody of what the table owes.
    fn is_left_to_another(&self) -> bool {
        self.custody.excludes(self.context.process, self.context.clock.now())
    }

    async fn receive(&mut self, mail: Mail) {
        match mail {
            Mail::Command(mail, requester) => {
                let (place, input, command) = *mail;
                // A chat message does not name a thread's parent, whose level a new table takes.
                if place.parent.is_some() && self.place.parent.is_none() {
                    (self.place, self.table) = (place, None);
                }
                self.command(&input, &command, requester).await;
            }
            Mail::Signal(Signal::Wake) => self.look_again(),
            Mail::Signal(signal) => self.unsaved.push_back(signal),
            Mail::Missed(missed, taken) => drop(taken.send(self.catch_up(&missed).await)),
            Mail::Letters => self.load_letters(Duration::ZERO).await,
            Mail::Answered(letter, pending) => self.delivery.follow_answer(*letter, pending),
            Mail::Remark(reply) => self.delivery.remark(*reply, None),
            Mail::Settle(sender) => self.settling.push(sender),
            Mail::Marker(sender) => drop(sender),
        }
    }

    /// A failure is only logged, since the postman comes round again.
    async fn load_letters(&mut self, older_than: Duration) {
        if let Err(error) = self.delivery.load_letters(older_than).await {
            tracing::error!(channel = %self.place.channel, %error, "the database failed");
        }
    }

    /// Has the stored table read before anything more is started. Any unsaved signal does that.
    fn look_again(&mut self) {
        if self.unsaved.is_empty() {
            self.unsaved.push_back(Signal::Wake);
        }
    }

    /// The stored table: ours, unless somebody else has committed since.
    async fn current(&mut self) -> Result<&Table, StoreError> {
        let store = &self.context.store;
        if let Some(table) = &self.table
            && table.version != store.version(self.place.channel).await?
        {
            self.table = None;
        }
        Ok(match &mut self.table {
            Some(table) => table,
            empty => {
                let table = store.table(self.place).await?;
                self.custody = if table.owes() { store.custody(self.place.channel).await? } else { Custody::default() };
                // Whoever saved a board that is still owed may have sent it and died before saving that too.
                self.delivery.doubt_board(table.contest.as_ref().map(Contest::stamp));
                empty.insert(table)
            }
        })
    }

    /// Memory changes only after the commit. After a failed one nobody knows what is stored, so it is read again.
    async fn commit(
        &mut self,
        mut next: Table,
        events: Vec<Event>,
        input: Option<&Input>,
    ) -> Result<Saved, StoreError> {
        let before = self.table.take().expect("the next state was computed from it");
        let change = owed::SavedChange { before: &before, next: &next, events: &events, input, custody: self.custody };
        let owed::Owed { last_board, notices, rows, custody } = change.owed(&self.context, self.place).await;
        if next != before || !rows.is_empty() {
            if let Err(error) = self.context.store.commit(&before, &mut next, &events, &rows, custody).await {
                self.look_again();
                return Err(error);
            }
            self.custody = if next.owes() { custody } else { Custody::default() };
            self.backoff.succeed();
            let plies = |table: &Table| table.contest.as_ref().map_or(0, |contest| contest.game.moves().len());
            metrics::counter!("shashki_moves_total").increment(plies(&next).saturating_sub(plies(&before)) as u64);
        }
        if let Some(board) = last_board {
            // Whoever waits for this board would otherwise be answered with the next game's, ahead of it.
            self.delivery.dismiss_asker();
            self.delivery.queue(board);
        }
        self.language = next.contest.as_ref().map(|contest| contest.language);
        self.table = Some(next);
        Ok(Saved { events, notices })
    }

    async fn observe(&mut self, signal: &Signal, now: Time) -> Result<(), StoreError> {
        let proven = self.context.outages.refund_outages(self.place).await?;
        // A deadline has passed only when Discord is known to have reached us after it.
        let now = if matches!(signal, Signal::Wake) { now.min(proven) } else { now };
        let (next, events) = self.current().await?.observe(signal, now);
        for notice in self.commit(next, events, None).await?.notices {
            self.delivery.queue(notice);
        }
        Ok(())
    }

    async fn apply(&mut self, input: &Input, command: &Command) -> Result<Result<Saved, TableRefusal>, StoreError> {
        loop {
            // A flag that fell before the command arrived has fallen, whether or not the timekeeper has been round.
            match self.observe(&Signal::Wake, input.at).await {
                Err(StoreError::Conflict) => continue,
                observed => observed?,
            }
            let (next, events) = match self.table.as_ref().expect("just observed").apply(input, command) {
                Ok(step) => step,
                Err(refusal) => {
                    // A board that was only ever tapped is edited in place, and so no history shows that it is ahead.
                    if let (TableRefusal::Stale, Command::Tap(stamp, _)) = (&refusal, command) {
                        self.notice_restore(Some(*stamp), None).await?;
                    }
                    return Ok(Err(refusal));
                }
            };
            if events.iter().any(|event| event.calls_on_others(&next))
                && self.context.pings.spend(input.who.id).is_err()
            {
                return Ok(Err(TableRefusal::TooManyPings));
            }
            match self.commit(next, events, Some(input)).await {
                Err(StoreError::Conflict) => {}
                saved => return saved.map(Ok),
            }
        }
    }

    async fn command(&mut self, input: &Input, command: &Command, requester: Requester) {
        let error: ServiceError = match self.apply(input, command).await {
            Ok(Ok(saved)) => return self.accepted(input, saved, requester),
            Ok(Err(refusal)) => refusal.into(),
            Err(error) => error.into(),
        };
        match requester {
            Requester::Asker(asker) if error.refusal() == Some(&TableRefusal::Repeated) => {
                let _ = asker.send(Ok(Answer::Silence.into()));
            }
            Requester::Asker(asker) => drop(asker.send(Err(error))),
            Requester::Chat { certain } if self.is_answered(input, &error, certain || self.names_squares(command)) => {
                self.answer_in_chat(input, &error)
            }
            Requester::Chat { .. } => {}
        }
    }

    /// Answers whoever asked: with the board, else with a private word, else with the first notice.
    fn accepted(&mut self, input: &Input, Saved { events, notices }: Saved, requester: Requester) {
        self.delivery.resume();
        let mut notices = notices.into_iter();
        if let Requester::Asker(asker) = requester {
            let words = self.context.voice.words_for(input);
            if events.contains(&Event::Board) {
                self.delivery.next_board_goes_to(asker, input.language);
            } else if let [Event::Overflow(overflow)] = &events[..] {
                let _ = asker.send(Ok(TableAnswer::Overflow(overflow.clone())));
            } else if let Some(private) = events.iter().find_map(|event| view::acknowledgement(words, event)) {
                let _ = asker.send(Ok(Answer::Private(private).into()));
            } else if let Some(notice) = notices.next() {
                self.delivery.answer_with(asker, notice);
            } else {
                let _ = asker.send(Ok(self.context.voice.tell(input, "done").into()));
            }
        }
        notices.for_each(|notice| self.delivery.queue(notice));
    }
}
