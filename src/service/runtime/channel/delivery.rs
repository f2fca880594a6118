//! Sends one channel's messages beside its table, one at a time: first the queue of letters and remarks, in order, and
//! then the board. A failed send never undoes a move.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::Instant;

use super::backoff::Backoff;
use super::sending::{Outgoing, OutgoingKind, board_nonce};
use super::{Asker, ChannelContext};
use crate::model::{ChannelId, Language, Snowflake, Stamp};
use crate::service::runtime::answer::PendingReceipt;
use crate::service::runtime::{Answer, Receipt, SendError};
use crate::store::{OutboxRow, StoreError};
use crate::table::{Contest, Shown, Signal};
use crate::view::{self, Reply, say};

/// How long a player's move waits for the bot's move, so that one message can carry both.
const HOLD: Duration = Duration::from_secs(1);
/// A remark is given up after this many failures in a row, by when it has lost its point.
const REMARK_FAILURES: u32 = 3;
/// A letter from this process that is younger than this has only just been saved, so nobody has tried to send it.
const FRESH: Duration = Duration::from_secs(2);

/// How a send ended. With no result, it was given as an interaction's answer whose receipt came back unsigned.
type SendAttempt = (Outgoing, Option<Result<Snowflake, SendError>>);

pub(super) struct Delivery {
    context: Arc<ChannelContext>,
    channel: ChannelId,
    queue: VecDeque<Outgoing>,
    /// The nonces of the letters that are queued or on their way, in the order that they were saved.
    letters: Vec<String>,
    /// Whoever's command the next board answers.
    asker: Option<(Asker, Language)>,
    /// The board that waits for the bot's move, and until when.
    held: Option<(Stamp, Instant)>,
    /// The board that may be in the channel already.
    doubted: Option<Stamp>,
    sending: JoinSet<SendAttempt>,
    /// The letters that features are giving as answers. The table's messages do not wait for them.
    answering: JoinSet<SendAttempt>,
    backoff: Backoff,
    /// Discord refused the board. Refusals count towards a ban, so it waits until a player acts.
    paused: bool,
}

impl Delivery {
    pub fn new(context: Arc<ChannelContext>, channel: ChannelId) -> Self {
        Self {
            context,
            channel,
            queue: VecDeque::new(),
            letters: Vec::new(),
            asker: None,
            held: None,
            doubted: None,
            sending: JoinSet::new(),
            answering: JoinSet::new(),
            backoff: Backoff::default(),
            paused: false,
        }
    }

    /// Whether any message is on its way.
    pub fn is_busy(&self) -> bool {
        self.is_sending() || !self.answering.is_empty()
    }

    fn is_sending(&self) -> bool {
        !self.sending.is_empty()
    }

    /// Queues a message that is not saved. Processes that overlap give the same `nonce` to the same remark.
    pub fn remark(&mut self, reply: Reply, nonce: Option<String>) {
        let nonce = nonce.unwrap_or_else(|| format!("n{:x}", rand::random::<u64>()));
        self.queue.push_back(Outgoing { nonce, reply, kind: OutgoingKind::Remark, in_doubt: false });
    }

    /// Queues a letter that has been saved.
    pub fn queue(&mut self, letter: Outgoing) {
        if !self.letters.contains(&letter.nonce) {
            self.letters.push(letter.nonce.clone());
            self.queue.push_back(letter);
        }
    }

    /// Queues the letters that others have saved for this channel, that are `older_than` some age and in nobody's custody.
    pub async fn load_letters(&mut self, older_than: Duration) -> Result<(), StoreError> {
        let now = self.context.clock.now();
        for OutboxRow { key, body, made_at, custody_until, .. } in
            self.context.store.owed_messages(self.channel).await?
        {
            let age = now - made_at;
            match serde_json::from_str(&body) {
                _ if custody_until.is_some_and(|until| now < until) => {}
                _ if age < older_than => break,
                Ok(reply) => {
                    let in_doubt = age > FRESH || made_at < self.context.started_at || custody_until.is_some();
                    self.queue(Outgoing { in_doubt, ..Outgoing::letter(key, reply, made_at) });
                }
                Err(error) => {
                    tracing::error!(channel = %self.channel, %error, "a saved message cannot be read, and is dropped");
                    self.context.store.finish_outbox(&key).await?;
                }
            }
        }
        Ok(())
    }

    /// Whether the board with this stamp is looked for in the history before it is posted.
    pub fn doubt_board(&mut self, stamp: Option<Stamp>) {
        self.doubted = stamp;
    }

    /// A player has acted, so whatever kept messages from the channel may have been mended.
    pub fn resume(&mut self) {
        self.paused = false;
        self.backoff.succeed();
    }

    pub fn next_board_goes_to(&mut self, asker: Asker, language: Language) {
        self.dismiss_asker();
        self.asker = Some((asker, language));
    }

    /// Tells whoever waits for the board that their command is done, because the board comes some other way.
    pub fn dismiss_asker(&mut self) {
        if let Some((asker, language)) = self.asker.take() {
            let _ = asker.send(Ok(Answer::Private(say!(self.context.voice.words(language), "done").into()).into()));
        }
    }

    /// Gives a message as the answer to a command, which costs no request. If that fails, it is posted after all.
    pub fn answer_with(&mut self, asker: Asker, outgoing: Outgoing) {
        if let OutgoingKind::Letter { .. } = outgoing.kind {
            self.letters.push(outgoing.nonce.clone());
        }
        let (receipt, pending) = Receipt::issue();
        let _ = asker.send(Ok(Answer::Owed(outgoing.reply.clone(), receipt).into()));
        self.sending.spawn(await_receipt(self.context.clone(), outgoing, pending));
    }

    /// Follows a letter that a feature is giving as an answer. If that fails, it is posted after all.
    pub fn follow_answer(&mut self, letter: Outgoing, pending: PendingReceipt) {
        self.letters.push(letter.nonce.clone());
        self.answering.spawn(await_receipt(self.context.clone(), letter, pending));
    }

    /// Starts the next send if none is under way. Returns when to look again.
    pub fn send_next(&mut self, contest: Option<&Contest>) -> Option<Instant> {
        if self.is_sending() {
            return None;
        }
        let board = contest.filter(|contest| self.asker.is_some() || (contest.owes_board() && !self.paused));
        if board.is_none() && self.queue.is_empty() {
            return None;
        }
        if self.backoff.is_waiting() {
            return self.backoff.until();
        }
        let held = board.and_then(|contest| self.hold(contest)).filter(|&until| until > Instant::now());
        let board = board.filter(|_| held.is_none());
        // An interaction has three seconds, so its board does not wait for the queue.
        let queued = if board.is_some() && self.asker.is_some() { None } else { self.queue.pop_front() };
        match (queued, board) {
            (Some(outgoing), _) => self.post(outgoing),
            (None, Some(contest)) => self.send_board(contest),
            (None, None) => return held,
        }
        // A board that was only asked for again is answered at once, and the queue may go on.
        if self.is_sending() { None } else { self.send_next(contest) }
    }

    fn hold(&mut self, contest: &Contest) -> Option<Instant> {
        contest.owed_move()?;
        let held = self.held.filter(|(stamp, _)| *stamp == contest.stamp());
        let (_, until) = *self.held.insert(held.unwrap_or((contest.stamp(), Instant::now() + HOLD)));
        // While sends queue, a board for the player's move alone would only delay everybody's.
        let queued = self.asker.is_none() && self.context.outlet.is_busy();
        Some(if queued { until.max(Instant::now() + HOLD / 4) } else { until })
    }

    fn send_board(&mut self, contest: &Contest) {
        let (stamp, language) = (contest.stamp(), contest.language);
        let board = Outgoing {
            nonce: board_nonce(stamp),
            reply: view::board(self.context.voice.words(language), contest, self.context.clock.now()),
            kind: OutgoingKind::Board { stamp, plies: contest.game.moves().len(), language },
            in_doubt: self.doubted == Some(stamp),
        };
        match self.asker.take() {
            None => self.post(board),
            Some((asker, _)) if contest.owes_board() => self.answer_with(asker, board),
            // Asked for again. Nobody would post it in the asker's place, so it is an ordinary answer.
            Some((asker, _)) => drop(asker.send(Ok(Answer::Public(board.reply).into()))),
        }
    }

    fn post(&mut self, outgoing: Outgoing) {
        let (context, channel) = (self.context.clone(), self.channel);
        self.sending.spawn(async move {
            let sent = outgoing.send(&context, channel).await;
            outgoing.record(&context, &sent).await;
            (outgoing, Some(sent))
        });
    }

    /// Waits for a send that is under way, for ever if there is none, and returns what the table should hear of it.
    /// Safe to cancel.
    pub async fn finished(&mut self) -> Option<Signal> {
        let joined = tokio::select! {
            Some(joined) = self.sending.join_next() => joined,
            Some(joined) = self.answering.join_next() => joined,
            else => std::future::pending().await,
        };
        match joined {
            Ok(attempt) => self.conclude(attempt),
            Err(error) => {
                tracing::error!(channel = %self.channel, %error, "a send panicked");
                self.paused = true;
                None
            }
        }
    }

    fn conclude(&mut self, (outgoing, sent): SendAttempt) -> Option<Signal> {
        let (channel, kind) = (self.channel, outgoing.kind);
        let Some(sent) = sent else {
            self.try_again(outgoing);
            return None;
        };
        if let Err(SendError::Passing(error)) = sent {
            tracing::warn!(%channel, %error, "a message was not sent; trying again later");
            self.backoff.fail();
            // It may have arrived all the same, and its nonce may have run out by the next try.
            self.try_again(Outgoing { in_doubt: !matches!(kind, OutgoingKind::Remark), ..outgoing });
            return None;
        }
        if let OutgoingKind::Letter { .. } = kind {
            self.letters.retain(|nonce| *nonce != outgoing.nonce);
        }
        match (kind, sent) {
            (OutgoingKind::Board { stamp, plies, .. }, Ok(message)) => {
                self.backoff.succeed();
                // If the game was replaced meanwhile, its last board was saved as a letter too.
                self.queue.iter_mut().filter(|next| next.nonce == outgoing.nonce).for_each(|same| same.in_doubt = true);
                return Some(Signal::Shown {
                    game: stamp.game,
                    shown: Shown { changes: stamp.changes, plies, message },
                });
            }
            (_, Ok(_)) => self.backoff.succeed(),
            (_, Err(SendError::Gone)) => return Some(Signal::ChannelGone),
            (OutgoingKind::Board { language, .. }, Err(SendError::Permission)) => {
                tracing::warn!(%channel, "cannot post a board: give the bot View Channel, Send Messages and Attach Files there");
                self.paused = true;
                self.remark(say!(self.context.voice.words(language), "cannot-post-board").into(), None);
            }
            (_, Err(error)) => {
                tracing::warn!(%channel, %error, "a message was not sent");
                self.paused |= matches!(kind, OutgoingKind::Board { .. });
                self.queue.retain(|next| !matches!(next.kind, OutgoingKind::Remark));
            }
        }
        None
    }

    fn try_again(&mut self, outgoing: Outgoing) {
        match outgoing.kind {
            OutgoingKind::Board { stamp, .. } => self.doubted = outgoing.in_doubt.then_some(stamp),
            OutgoingKind::Remark if self.backoff.failures() >= REMARK_FAILURES => {}
            OutgoingKind::Remark => self.queue.push_front(outgoing),
            // One that was given as an answer went ahead of the queue, and takes its place there again.
            OutgoingKind::Letter { .. } => {
                let rank = |letter: &Outgoing| self.letters.iter().position(|nonce| *nonce == letter.nonce);
                let later = self.queue.iter().position(|queued| rank(queued) > rank(&outgoing));
                self.queue.insert(later.unwrap_or(self.queue.len()), outgoing);
            }
        }
    }
}

async fn await_receipt(context: Arc<ChannelContext>, outgoing: Outgoing, pending: PendingReceipt) -> SendAttempt {
    match pending.await {
        Ok(Some(message)) => {
            outgoing.record(&context, &Ok(message)).await;
            (outgoing, Some(Ok(message)))
        }
        unsigned => (Outgoing { in_doubt: outgoing.in_doubt || unsigned.is_ok(), ..outgoing }, None),
    }
}
