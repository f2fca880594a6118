//! A [`Reply`] as a Discord message, and posting one in a channel.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::{CreateEmbed, LightMethod, MessageId, Route};
use tokio::sync::Semaphore;

use super::rest::{Call, Rest, RestError};
use crate::service::{Outlet, SendError, Sending};
use crate::table::{ChannelId, Snowflake};
use crate::view::Reply;

const CONTENT_LENGTH: usize = 2000;

/// Each picture being drawn takes a thread and a few megabytes.
static DRAWING: Semaphore = Semaphore::const_new(2);

/// A message's JSON, and its files by name.
pub(super) async fn compose(reply: Reply) -> (Value, Vec<(String, Vec<u8>)>) {
    let attachments: Vec<_> = (reply.files.iter().enumerate())
        .map(|(id, file)| json!({ "id": id, "filename": file.name, "description": file.alt }))
        .collect();
    let embeds: Vec<_> =
        reply.sections.into_iter().map(|(title, text)| CreateEmbed::new().title(title).description(text)).collect();
    let json = json!({
        "content": reply.text.chars().take(CONTENT_LENGTH).collect::<String>(),
        "embeds": embeds,
        "attachments": attachments,
        "allowed_mentions": { "parse": [] },
    });
    if reply.files.is_empty() {
        return (json, Vec::new());
    }
    let _turn = DRAWING.acquire().await;
    let draw = move || reply.files.into_iter().map(|file| (file.name, file.content.bytes())).collect();
    (json, tokio::task::spawn_blocking(draw).await.expect("drawing does not panic"))
}

pub(super) fn channel_id(channel: ChannelId) -> serenity::all::ChannelId {
    (channel.0 as u64).into()
}

#[derive(Deserialize)]
struct Posted {
    id: MessageId,
}

impl Outlet for Rest {
    fn post(&self, channel: ChannelId, reply: Reply, nonce: String) -> Sending<'_, Snowflake> {
        Box::pin(async move {
            let _room = self.parcels.acquire().await;
            let answers = reply.answers;
            let (mut json, files) = compose(reply).await;
            json["nonce"] = nonce.into();
            json["enforce_nonce"] = true.into();
            let call = |json| {
                let route = Route::ChannelMessages { channel_id: channel_id(channel) };
                self.fetch::<Posted>(Call::new(LightMethod::Post, route).body(json, files.clone()))
            };
            let mut as_reply = json.clone();
            if let Some(message) = answers {
                as_reply["message_reference"] =
                    json!({ "message_id": message.to_string(), "fail_if_not_exists": false });
            }
            let posted = match call(as_reply).await {
                // A reply needs Read Message History; the words matter more than the arrow.
                Err(RestError::Refused { code: 160_002, .. }) => call(json).await,
                posted => posted,
            };
            Ok(Snowflake(posted?.id.into()))
        })
    }

    fn is_busy(&self) -> bool {
        self.pacer.backlog() > Duration::from_millis(200)
    }
}

impl From<RestError> for SendError {
    fn from(error: RestError) -> Self {
        match error {
            RestError::Refused { code: 10_003, .. } => Self::Gone,
            RestError::Refused { code: 50_013, .. } => Self::Permission,
            RestError::Refused { .. } => Self::Refused(error.to_string()),
            RestError::Unanswered(cause) => Self::Passing(cause),
        }
    }
}
