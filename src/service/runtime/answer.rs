//! What a command comes to, which the service hands back to the front end that brought it.

use std::any::Any;

use tokio::sync::oneshot;

use crate::model::Snowflake;
use crate::store::StoreError;
use crate::view::{Explain, Reply};

pub(crate) type ServiceResult<T = Answer> = Result<T, ServiceError>;

/// Why there is no ordinary answer. A refusal is explained to whoever asked. The others are faults, which are logged,
/// and for which they get an apology.
#[derive(Debug)]
pub(crate) enum ServiceError {
    Refused(Box<dyn Explain>),
    Store(StoreError),
    Panicked,
}

impl ServiceError {
    /// The refusal, if this is one of that kind.
    pub fn refusal<R: Explain>(&self) -> Option<&R> {
        let Self::Refused(refusal) = self else { return None };
        (refusal.as_ref() as &dyn Any).downcast_ref()
    }
}

impl<R: Explain> From<R> for ServiceError {
    fn from(refusal: R) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

impl From<StoreError> for ServiceError {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

/// What to tell the person who asked.
#[derive(Debug)]
pub(crate) enum Answer {
    Private(Reply),
    Public(Reply),
    /// Takes the place of the message whose control was pressed.
    Update(Reply),
    /// A message that the channel is owed, such as a game's new board. Unless the receipt is signed, the service posts
    /// it in the channel instead.
    Owed(Reply, Receipt),
    /// The same, in the place of the message whose control was pressed.
    OwedUpdate(Reply, Receipt),
    /// The input was a repeat, and the first had its answer.
    Silence,
}

/// Where the answer to a change is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    /// In a new message, as a command's answer.
    Below,
    /// In the message whose control was pressed.
    InPlace,
    /// In a new message, for a move in chat, which no interaction waits on.
    InChat,
}

impl Placement {
    /// Only an interaction can carry a private answer, so none is saved.
    pub fn private(self, reply: Reply) -> Answer {
        if self == Self::InPlace { Answer::Update(reply) } else { Answer::Private(reply) }
    }
}

impl Answer {
    /// Turns an owed message into `update`, for the message whose control was pressed. Its receipt is left unsigned, so
    /// the service posts what is owed as a new message.
    pub fn after_update(self, update: Reply) -> Self {
        if matches!(self, Self::Owed(..)) { Self::Update(update) } else { self }
    }
}

#[derive(Debug)]
pub(crate) struct Receipt(oneshot::Sender<Option<Snowflake>>);

/// The service's end of a [`Receipt`].
pub(super) type PendingReceipt = oneshot::Receiver<Option<Snowflake>>;

impl Receipt {
    pub(super) fn issue() -> (Self, PendingReceipt) {
        let (receipt, pending) = oneshot::channel();
        (Self(receipt), pending)
    }

    /// What was owed is in the channel, in this message or in one just after it.
    pub fn sign(self, message: Snowflake) {
        let _ = self.0.send(Some(message));
    }

    /// It was sent, but nobody knows whether it arrived. A receipt that is simply dropped says that it was not sent.
    pub fn doubt(self) {
        let _ = self.0.send(None);
    }
}
