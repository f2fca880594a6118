//! The gateway. It never resumes a session, so whatever happens while a bot is away is lost to it.

use std::collections::BTreeMap;

use axum::extract::ws::{CloseFrame, Message, WebSocket};
use axum::extract::{State as With, WebSocketUpgrade};
use axum::response::Response;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::{BOT, Discord, State, TOKEN};

const MESSAGE_CONTENT: u64 = 1 << 15;

pub(super) struct Session {
    shard: [u64; 2],
    sequence: u64,
    frames: UnboundedSender<Value>,
}

impl Session {
    fn serves(&self, server: Option<u64>) -> bool {
        (server.unwrap_or(0) >> 22) % self.shard[1] == self.shard[0]
    }

    fn send(&mut self, event: &str, data: &Value) {
        self.sequence += 1;
        let _ = self.frames.send(json!({ "op": 0, "s": self.sequence, "t": event, "d": data }));
    }
}

impl State {
    /// Sends an event to every session that serves the channel.
    pub fn dispatch(&mut self, channel: u64, event: &str, data: &Value) {
        let server = self.channel(channel).server;
        self.sessions.iter_mut().filter(|session| session.serves(server)).for_each(|session| session.send(event, data));
    }

    /// Cuts every connection, with no closing frame.
    pub fn cut_gateway(&mut self) {
        self.sessions.clear();
    }

    fn identify(&mut self, url: &str, identity: &Value, frames: UnboundedSender<Value>) -> Result<(), u16> {
        self.identifies += 1;
        if identity["token"].as_str().map(|token| token.trim_start_matches("Bot ")) != Some(TOKEN) {
            return Err(4004);
        }
        if self.hides_content && identity["intents"].as_u64().unwrap() & MESSAGE_CONTENT != 0 {
            return Err(4014);
        }
        self.close_on_identify.map_or(Ok(()), Err)?;
        let mut session =
            Session { shard: serde_json::from_value(identity["shard"].clone()).unwrap(), sequence: 0, frames };
        let mut servers = BTreeMap::<u64, Vec<Value>>::new();
        for (id, channel) in self.channels.iter().filter(|(_, channel)| session.serves(channel.server)) {
            let last = channel.history.last().map(|message| &message["id"]);
            let listed = json!({ "id": id.to_string(), "type": 0, "name": "channel", "last_message_id": last });
            channel.server.into_iter().for_each(|server| servers.entry(server).or_default().push(listed.clone()));
        }
        let guilds: Vec<_> = servers.keys().map(|id| json!({ "id": id.to_string(), "unavailable": true })).collect();
        let ready = json!({
            "v": 10, "user": bot_user(), "session_id": "session", "resume_gateway_url": url, "shard": session.shard,
            "application": { "id": BOT.to_string(), "flags": 0 }, "guilds": guilds,
        });
        session.send("READY", &ready);
        servers.into_iter().for_each(|(id, channels)| session.send("GUILD_CREATE", &guild(id, channels)));
        self.sessions.push(session);
        Ok(())
    }
}

pub(super) fn bot_user() -> Value {
    json!({ "id": BOT.to_string(), "username": "shashki", "bot": true })
}

fn guild(id: u64, channels: Vec<Value>) -> Value {
    json!({
        "id": id.to_string(), "name": "club", "owner_id": "1", "preferred_locale": "en-US", "channels": channels,
        "joined_at": "2026-01-01T00:00:00Z", "large": false, "member_count": 3, "premium_progress_bar_enabled": false,
        "verification_level": 0, "default_message_notifications": 0, "explicit_content_filter": 0, "mfa_level": 0,
        "system_channel_flags": 0, "premium_tier": 0, "nsfw_level": 0, "roles": [], "members": [], "emojis": [],
        "features": [], "stickers": [], "voice_states": [], "threads": [], "presences": [], "stage_instances": [],
        "guild_scheduled_events": [],
    })
}

pub(super) async fn upgrade(With(discord): With<Discord>, socket: WebSocketUpgrade) -> Response {
    socket.on_upgrade(async move |socket| converse(discord, socket).await.unwrap_or_default())
}

async fn converse(discord: Discord, mut socket: WebSocket) -> Option<()> {
    let text = |frame: Value| Message::text(frame.to_string());
    let (frames, mut outgoing) = unbounded_channel();
    let mut frames = Some(frames);
    socket.send(text(json!({ "op": 10, "d": { "heartbeat_interval": 41_250 } }))).await.ok()?;
    loop {
        let reply = tokio::select! {
            frame = outgoing.recv() => text(frame?),
            heard = socket.recv() => {
                let Message::Text(heard) = heard?.ok()? else { return None };
                let heard: Value = serde_json::from_str(&heard).ok()?;
                match heard["op"].as_u64()? {
                    1 => text(json!({ "op": 11 })),
                    2 => match discord.state().identify(&discord.url.replace("http", "ws"), &heard["d"], frames.take()?) {
                        Ok(()) => continue,
                        Err(code) => Message::Close(Some(CloseFrame { code, reason: "".into() })),
                    },
                    _ => text(json!({ "op": 9, "d": false })),
                }
            }
        };
        socket.send(reply).await.ok()?;
    }
}
