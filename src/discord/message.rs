//! A [`Reply`] as a Discord message, and posting one in a channel.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::{
    ButtonStyle, CreateActionRow, CreateButton, CreateEmbed, CreateSelectMenu, CreateSelectMenuKind,
    CreateSelectMenuOption, GenericId, LightMethod, Route,
};
use tokio::sync::Semaphore;

use super::rest::{Call, Rest, RestError};
use super::venue::{self, ThreadKind};
use crate::model::{ChannelId, Place, Snowflake, Time, UserId};
use crate::service::{OpenThread, Outlet, SendError, Sending};
use crate::view::{Look, Question, Reply, Row, TEXT_LENGTH};

/// Discord's limit for a menu's entry and a thread's name, in UTF-16 units.
const ENTRY_LENGTH: usize = 100;
/// The longest that a quiet thread stays open. Commands do not work in an archived one.
const WEEK_MINUTES: u32 = 10_080;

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
        "content": clip(&reply.text, TEXT_LENGTH),
        "components": components(reply.controls),
        "embeds": embeds,
        "attachments": attachments,
        "allowed_mentions": { "parse": [], "users": reply.pings.iter().map(ToString::to_string).collect::<Vec<_>>() },
    });
    if reply.files.is_empty() {
        return (json, Vec::new());
    }
    let _turn = DRAWING.acquire().await;
    let draw = move || reply.files.into_iter().map(|file| (file.name, file.content.bytes())).collect();
    (json, tokio::task::spawn_blocking(draw).await.expect("drawing does not panic"))
}

fn clip(text: &str, mut room: usize) -> String {
    text.chars().take_while(|c| room.checked_sub(c.len_utf16()).map(|left| room = left).is_some()).collect()
}

/// A button's id is its control. A menu's id means nothing: each entry's value is a control.
fn components(rows: Vec<Row>) -> Vec<CreateActionRow> {
    let mut places = 0..;
    let row = |(number, row)| match row {
        Row::Buttons(buttons) => CreateActionRow::Buttons(
            (buttons.into_iter().zip(&mut places))
                .map(|(button, place)| {
                    let style = match button.look {
                        Look::Main => ButtonStyle::Primary,
                        Look::Danger => ButtonStyle::Danger,
                        Look::Plain | Look::Disabled => ButtonStyle::Secondary,
                    };
                    let created = CreateButton::new(button.control.id(place)).label(button.label);
                    created.style(style).disabled(button.look == Look::Disabled)
                })
                .collect(),
        ),
        Row::Menu { prompt, entries } => {
            let options = entries.into_iter().zip(&mut places).map(|(entry, place)| {
                CreateSelectMenuOption::new(clip(&entry.label, ENTRY_LENGTH), entry.control.id(place))
                    .description(clip(&entry.detail, ENTRY_LENGTH))
            });
            let kind = CreateSelectMenuKind::String { options: options.collect() };
            CreateActionRow::SelectMenu(CreateSelectMenu::new(format!("menu{number}"), kind).placeholder(prompt))
        }
    };
    rows.into_iter().enumerate().map(row).collect()
}

pub(super) fn channel_id(channel: ChannelId) -> serenity::all::ChannelId {
    (channel.0 as u64).into()
}

#[derive(Deserialize)]
struct Created {
    id: GenericId,
}

#[derive(Deserialize)]
struct ActiveThreads {
    threads: Vec<ActiveThread>,
}

#[derive(Deserialize)]
struct ActiveThread {
    id: GenericId,
    parent_id: Option<GenericId>,
    name: String,
}

impl Outlet for Rest {
    fn post(&self, channel: ChannelId, reply: Reply, nonce: String) -> Sending<'_, Snowflake> {
        Box::pin(async move {
            let _room = self.posts.acquire().await;
            let answers = reply.answers;
            let (mut json, files) = compose(reply).await;
            json["nonce"] = nonce.into();
            json["enforce_nonce"] = true.into();
            let call = |json| {
                let route = Route::ChannelMessages { channel_id: channel_id(channel) };
                self.fetch::<Created>(Call::new(LightMethod::Post, route).body(json, files.clone()))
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

    fn find(&self, channel: ChannelId, reply: Reply, since: Time) -> Sending<'_, Vec<Snowflake>> {
        Box::pin(async move { Ok(self.find_posted(channel, &reply, since).await?) })
    }

    fn find_question(&self, channel: ChannelId, question: Question) -> Sending<'_, Option<Snowflake>> {
        Box::pin(async move { Ok(self.find_asked(channel, question).await?) })
    }

    fn open_thread(&self, parent: ChannelId, name: String, members: Vec<UserId>) -> Sending<'_, ChannelId> {
        Box::pin(async move {
            let mut body = json!({ "name": clip(&name, ENTRY_LENGTH), "auto_archive_duration": WEEK_MINUTES });
            match self.directory.thread_kind(parent) {
                ThreadKind::Plain(kind) => body["type"] = json!(kind),
                ThreadKind::Post => {
                    body["message"] = json!({ "content": body["name"], "allowed_mentions": { "parse": [] } })
                }
            }
            let call = Call::new(LightMethod::Post, Route::ChannelThreads { channel_id: channel_id(parent) });
            let thread = ChannelId(self.fetch::<Created>(call.body(body, Vec::new()).attempts(2)).await?.id.into());
            for member in members {
                let route =
                    Route::ChannelThreadMember { channel_id: channel_id(thread), user_id: (member.0 as u64).into() };
                // The thread is public, so a player who could not be added still has its link.
                if let Err(error) = self.send(Call::new(LightMethod::Put, route).attempts(2)).await {
                    tracing::warn!(channel = %thread, %error, "a player was not added to their thread");
                }
            }
            Ok(thread)
        })
    }

    fn edit(&self, channel: ChannelId, message: Snowflake, reply: Reply) -> Sending<'_, ()> {
        Box::pin(async move {
            let (json, files) = compose(reply).await;
            let route =
                Route::ChannelMessage { channel_id: channel_id(channel), message_id: (message.0 as u64).into() };
            Ok(self.send(Call::new(LightMethod::Patch, route).body(json, files).attempts(2)).await.map(drop)?)
        })
    }

    fn archive_thread(&self, thread: ChannelId) -> Sending<'_, ()> {
        let call = Call::new(LightMethod::Patch, Route::Channel { channel_id: channel_id(thread) });
        let call = call.body(json!({ "archived": true }), Vec::new()).attempts(2);
        Box::pin(async move { Ok(self.send(call).await.map(drop)?) })
    }

    fn active_threads(&self, parent: Place) -> Sending<'_, Vec<OpenThread>> {
        Box::pin(async move {
            let Some(server) = parent.server else { return Ok(Vec::new()) };
            let call = Call::new(LightMethod::Get, Route::GuildThreadsActive { guild_id: (server.0 as u64).into() });
            let mut threads = self.fetch::<ActiveThreads>(call).await?.threads;
            threads.retain(|thread| thread.parent_id.map(i64::from) == Some(parent.channel.0));
            Ok(threads
                .into_iter()
                .map(|thread| OpenThread { id: ChannelId(thread.id.into()), name: thread.name })
                .collect())
        })
    }

    fn is_public(&self, channel: ChannelId) -> Sending<'_, bool> {
        Box::pin(async move { Ok(venue::is_public(self, channel).await?) })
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
