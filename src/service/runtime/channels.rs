//! The way to every channel's table. Each call finds the one task that owns the table, or starts it, and leaves mail.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio_util::task::TaskTracker;

use super::channel::{ChannelContext, ChannelTask, Mail, Outgoing, Requester};
use super::letters::answer_key;
use super::{Answer, MissedMessages, Placement, Receipt, ServiceError, ServiceResult, TableAnswer, letter};
use crate::model::{Input, Place};
use crate::notation::Typed;
use crate::store::{Custody, OutboxRow};
use crate::table::{Command, Signal};
use crate::view::Reply;

/// How long mail waits for room in a full mailbox.
const MAIL_PATIENCE: Duration = Duration::from_secs(30);
/// How often missed moves are offered to a table whose database is failing, and the pause between. No clock on the shard
/// runs meanwhile, so after about eight minutes the channel is given up for the sake of the others.
const CATCH_UP_ATTEMPTS: u32 = 240;
const CATCH_UP_PAUSE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(crate) struct Channels {
    context: Arc<ChannelContext>,
    tasks: TaskTracker,
}

impl Channels {
    pub(super) fn new(context: Arc<ChannelContext>, tasks: TaskTracker) -> Self {
        Self { context, tasks }
    }

    /// Gives a command to the channel's table, and waits until it is saved or refused.
    pub async fn command(&self, place: Place, input: Input, command: Command) -> ServiceResult<TableAnswer> {
        let (asker, answer) = oneshot::channel();
        self.post(place, Mail::Command(Box::new((place, input, command)), Requester::Asker(asker))).await;
        answer.await.unwrap_or(Err(ServiceError::Panicked))
    }

    /// Gives the table a chat message that reads as a move. Unless it is `certain` to be one, it may be conversation.
    /// Returns when the table has played or refused it.
    pub async fn chat_move(&self, place: Place, input: Input, typed: Typed, certain: bool) {
        let command = Box::new((place, input, Command::Move(typed)));
        self.post(place, Mail::Command(command, Requester::Chat { certain })).await;
        self.mail_is_read(place).await;
    }

    /// Plays at most one of the moves that were typed while the bot was away, and then does whatever is owed. Returns
    /// once the table has taken them.
    pub async fn catch_up(&self, place: Place, missed: MissedMessages) {
        let missed = Arc::new(missed);
        for _ in 0..CATCH_UP_ATTEMPTS {
            let (taken, done) = oneshot::channel();
            self.post(place, Mail::Missed(missed.clone(), taken)).await;
            let Ok(Err(error)) = done.await else { return };
            tracing::error!(channel = %place.channel, %error, "the database failed");
            if error.is_damage() {
                return;
            }
            tokio::time::sleep(CATCH_UP_PAUSE).await;
        }
    }

    /// Has the channel's task send the [letters](super::letter) that have been saved for it.
    pub async fn deliver(&self, place: Place) {
        self.post(place, Mail::Letters).await;
    }

    /// The public answer to an input, as a letter. Save it with the change that it shows, and then give the same reply
    /// to [`answer`](Self::answer). Its custody runs from now, since the work may have taken longer than one lasts.
    pub async fn answer_letter(&self, place: Place, input: &Input, reply: Reply, placement: Placement) -> OutboxRow {
        if placement == Placement::InChat {
            return letter(format!("s{:x}", input.id.0), place, vec![input.who.id], reply, input.at).await;
        }
        let about = reply.pings.iter().copied().chain([input.who.id]).collect();
        let letter = letter(answer_key(input), place, about, reply, input.at).await;
        OutboxRow { custody_until: Some(self.context.clock.now() + Custody::SPAN), ..letter }
    }

    /// The answer to an input, once its [letter](Self::answer_letter) has been saved. The channel gets it as a new
    /// message if it does not arrive as the answer.
    pub async fn answer(&self, place: Place, input: &Input, reply: Reply, placement: Placement) -> Answer {
        if placement == Placement::InChat {
            self.deliver(place).await;
            return Answer::Silence;
        }
        let (receipt, pending) = Receipt::issue();
        let letter = Outgoing::letter(answer_key(input), reply.clone(), input.at);
        self.post(place, Mail::Answered(Box::new(letter), pending)).await;
        if placement == Placement::InPlace { Answer::OwedUpdate(reply, receipt) } else { Answer::Owed(reply, receipt) }
    }

    /// Posts a public answer that its interaction could not carry. It is saved first, so that it outlives the process.
    pub async fn answer_late(&self, place: Place, input: &Input, reply: Reply) {
        let letter = self.answer_letter(place, input, reply.clone(), Placement::Below).await;
        // A custody that is over has the history read first, where a failed answer may have arrived after all.
        let row = OutboxRow { custody_until: Some(input.at), ..letter };
        match self.context.store.put_outbox(&[row]).await {
            Ok(()) => self.deliver(place).await,
            Err(error) => {
                tracing::error!(channel = %place.channel, %error, "the database failed");
                self.announce(place, reply).await;
            }
        }
    }

    /// Says something in the channel, in its turn among the boards. It is not saved, so this is only for what no saved
    /// change depends on.
    pub async fn announce(&self, place: Place, reply: Reply) {
        self.post(place, Mail::Remark(Box::new(reply))).await;
    }

    pub async fn signal(&self, place: Place, signal: Signal) {
        self.post(place, Mail::Signal(signal)).await;
    }

    /// Waits until the channel has no move or message under way.
    pub async fn settled(&self, place: Place) {
        let (sender, settled) = oneshot::channel();
        self.post(place, Mail::Settle(sender)).await;
        let _ = settled.await;
    }

    /// How many channels have a task now.
    pub fn active(&self) -> usize {
        self.tasks.len()
    }

    async fn mail_is_read(&self, place: Place) {
        let (marker, read) = oneshot::channel();
        self.post(place, Mail::Marker(marker)).await;
        let _ = read.await;
    }

    async fn post(&self, place: Place, mail: Mail) {
        let mailbox = self.context.mailboxes.open(place.channel, |inbox| {
            self.tasks.spawn(ChannelTask::new(self.context.clone(), place).run(inbox));
        });
        if mailbox.send_timeout(mail, MAIL_PATIENCE).await.is_err() {
            tracing::warn!(channel = %place.channel, "a channel is not taking commands");
        }
    }
}
