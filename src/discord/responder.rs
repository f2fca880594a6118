//! Discord's protocol for answering one interaction: a first answer within three seconds, or a deferral and then edits.

use std::pin::pin;
use std::time::Duration;

use serde_json::{Value, json};
use serenity::all::{ApplicationId, InteractionId, InteractionType, LightMethod, MessageFlags, Route};
use tokio::time::{Instant, timeout_at};

use super::form::modal;
use super::message::compose;
use super::rest::{self, Call, Rest, RestError};
use crate::model::Snowflake;
use crate::view::Reply;

/// A first answer that is not on its way this long after the interaction came is too likely to be late.
pub(super) const PATIENCE: Duration = Duration::from_secs(2);
/// The three seconds include the upload, so more bytes than these follow a deferral. A board is a quarter of this.
const LARGE_UPLOAD: usize = 128 << 10;
const ALREADY_ANSWERED: i64 = 40_060;

/// Who sees an answer, and where.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Audience {
    Private,
    Public,
    /// It takes the place of the message whose control was pressed.
    InPlace,
}

/// Discord's kinds of first answer.
#[derive(Clone, Copy)]
enum Callback {
    Message = 4,
    DeferMessage = 5,
    DeferUpdate = 6,
    Update = 7,
    Modal = 9,
}

#[derive(Clone, Copy, PartialEq)]
enum Deferral {
    NotDeferred,
    /// A command shows "thinking", which each later answer replaces.
    Thinking,
    /// A tap has been acknowledged and shows nothing. `note` is the private message that has followed it since.
    Acknowledged {
        note: Option<Snowflake>,
    },
}

/// Why an answer is not known to be in place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unsent {
    /// Another process that serves this shard answered first.
    Forestalled,
    Failed,
}

pub(super) struct Responder<'a> {
    rest: &'a Rest,
    application_id: ApplicationId,
    interaction_id: InteractionId,
    token: &'a str,
    is_tap: bool,
    deferral: Deferral,
    pub arrived: Instant,
}

impl<'a> Responder<'a> {
    pub fn new(
        rest: &'a Rest,
        application_id: ApplicationId,
        interaction_id: InteractionId,
        token: &'a str,
        kind: InteractionType,
    ) -> Self {
        let is_tap = matches!(kind, InteractionType::Component | InteractionType::Modal);
        Self {
            rest,
            application_id,
            interaction_id,
            token,
            is_tap,
            deferral: Deferral::NotDeferred,
            arrived: Instant::now(),
        }
    }

    pub fn is_deferred(&self) -> bool {
        self.deferral != Deferral::NotDeferred
    }

    /// Whether "thinking" or a report of progress is showing, which would stay for ever if nothing replaced it.
    pub fn shows_placeholder(&self) -> bool {
        matches!(self.deferral, Deferral::Thinking | Deferral::Acknowledged { note: Some(_) })
    }

    /// Deletes the private report that has followed a tap, if there is one.
    pub async fn withdraw_note(&mut self) {
        let Self { application_id, token, .. } = *self;
        let Deferral::Acknowledged { note: Some(note) } = self.deferral else { return };
        let route = Route::WebhookFollowupMessage { application_id, token, message_id: (note.0 as u64).into() };
        if self.rest.send(Call::new(LightMethod::Delete, route).attempts(3)).await.is_ok() {
            self.deferral = Deferral::Acknowledged { note: None };
        }
    }

    /// Asks for more time. For a command this fixes the answer's audience; a tap is deferred as an update, which leaves
    /// every audience open.
    pub async fn defer(&mut self, audience: Audience) -> Result<(), Unsent> {
        let (callback, deferral) = match self.is_tap {
            true => (json!({ "type": Callback::DeferUpdate as u8 }), Deferral::Acknowledged { note: None }),
            false => (
                json!({ "type": Callback::DeferMessage as u8, "data": flagged(json!({}), audience) }),
                Deferral::Thinking,
            ),
        };
        self.callback(callback, Vec::new()).await?;
        self.deferral = deferral;
        Ok(())
    }

    /// Returns the answer's message or, where Discord does not name it, the interaction, which comes just before it.
    pub async fn send(&mut self, audience: Audience, mut reply: Reply) -> Result<Snowflake, Unsent> {
        // A modal can only be a first answer.
        if let Some(form) = reply.form.take().filter(|_| !self.is_deferred()) {
            return self.callback(json!({ "type": Callback::Modal as u8, "data": modal(*form) }), Vec::new()).await;
        }
        let mut composing = pin!(compose(reply));
        if self.is_deferred() {
            let (message, files) = composing.await;
            return self.send_deferred(audience, message, files).await;
        }
        let (message, files) = match timeout_at(self.arrived + PATIENCE, &mut composing).await {
            Ok((message, files)) if files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() <= LARGE_UPLOAD => {
                let kind = if audience == Audience::InPlace { Callback::Update } else { Callback::Message };
                return self.callback(json!({ "type": kind as u8, "data": flagged(message, audience) }), files).await;
            }
            Ok(large) => self.defer(audience).await.map(|()| large)?,
            Err(_) => {
                let (deferred, composed) = tokio::join!(self.defer(audience), composing);
                deferred.map(|()| composed)?
            }
        };
        self.send_deferred(audience, message, files).await
    }

    async fn send_deferred(
        &mut self,
        audience: Audience,
        message: Value,
        files: Vec<(String, Vec<u8>)>,
    ) -> Result<Snowflake, Unsent> {
        let Self { application_id, token, .. } = *self;
        let call = match (self.deferral, audience) {
            (Deferral::Acknowledged { note: Some(note) }, Audience::Private) => {
                let route = Route::WebhookFollowupMessage { application_id, token, message_id: (note.0 as u64).into() };
                Call::new(LightMethod::Patch, route).body(message, files)
            }
            (Deferral::Acknowledged { .. }, Audience::Private | Audience::Public) => {
                let route = Route::WebhookFollowupMessages { application_id, token };
                Call::new(LightMethod::Post, route).attempts(3).body(flagged(message, audience), files)
            }
            _ => {
                let route = Route::WebhookOriginalInteractionResponse { application_id, token };
                Call::new(LightMethod::Patch, route).body(message, files)
            }
        };
        let sent = self.rest.fetch::<Value>(call).await.map_err(|error| self.failed(&error))?;
        let sent = self.message_id(&sent);
        if let (Deferral::Acknowledged { note }, Audience::Private) = (&mut self.deferral, audience) {
            *note = Some(sent);
        }
        Ok(sent)
    }

    async fn callback(&self, body: Value, files: Vec<(String, Vec<u8>)>) -> Result<Snowflake, Unsent> {
        let route = Route::InteractionResponse { interaction_id: self.interaction_id, token: self.token };
        let call = Call::new(LightMethod::Post, route).query("with_response=true").attempts(3);
        let answer: Value = match self.rest.send(call.body(body, files)).await {
            Ok(response) => rest::json(response).await.unwrap_or_default(),
            Err(RestError::Refused { code: ALREADY_ANSWERED, attempt: 1, .. }) => return Err(Unsent::Forestalled),
            // An earlier attempt did arrive, and only Discord's answer to it was lost.
            Err(RestError::Refused { code: ALREADY_ANSWERED, .. }) => Value::Null,
            Err(error) => return Err(self.failed(&error)),
        };
        Ok(self.message_id(&answer["resource"]["message"]))
    }

    fn message_id(&self, message: &Value) -> Snowflake {
        Snowflake(message["id"].as_str().and_then(|id| id.parse().ok()).unwrap_or(self.interaction_id.into()))
    }

    fn failed(&self, error: &RestError) -> Unsent {
        tracing::warn!(interaction = %self.interaction_id, %error, "an interaction's answer was not sent");
        Unsent::Failed
    }
}

fn flagged(mut message: Value, audience: Audience) -> Value {
    if audience == Audience::Private {
        message["flags"] = json!(MessageFlags::EPHEMERAL);
    }
    message
}
