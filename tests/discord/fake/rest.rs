//! The REST API, with the limits on a message that the bot could break.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::{FromRequest, Multipart, Path, Request, State as With};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::gateway::bot_user;
use super::{BOT, Discord, Kind, Sent, State, TOKEN, number};

type Files = Vec<(String, Vec<u8>)>;
/// The answer, or the status and Discord's error code.
type Outcome = Result<Value, (u16, u32)>;

struct Call {
    route: String,
    query: String,
    authorised: bool,
    body: Value,
    files: Files,
}

pub(super) async fn download(With(discord): With<Discord>, Path(name): Path<String>) -> Response {
    discord.state().uploads.get(&name).cloned().ok_or(StatusCode::NOT_FOUND).into_response()
}

pub(super) async fn answer(With(discord): With<Discord>, Path(path): Path<String>, request: Request) -> Response {
    let headers = request.headers().clone();
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let mut call = Call {
        route: format!("{} {path}", request.method()),
        query: request.uri().query().unwrap_or_default().to_owned(),
        authorised: header("authorization") == format!("Bot {TOKEN}"),
        body: Value::Null,
        files: Vec::new(),
    };
    if header("content-type").starts_with("multipart") {
        let mut parts = Multipart::from_request(request, &()).await.unwrap();
        while let Ok(Some(part)) = parts.next_field().await {
            let name = part.file_name().map(str::to_owned);
            let Ok(bytes) = part.bytes().await else { return StatusCode::BAD_REQUEST.into_response() };
            match name {
                Some(name) => call.files.push((name, bytes.into())),
                None => call.body = serde_json::from_slice(&bytes).unwrap(),
            }
        }
    } else if let Ok(bytes) = axum::body::to_bytes(request.into_body(), usize::MAX).await {
        call.body = serde_json::from_slice(&bytes).unwrap_or_default();
    }
    let (outcome, latency) = {
        let (mut state, route) = (discord.state(), call.route.clone());
        let outcome = state.serve(&discord.url, call);
        state.requests.push((route, outcome.as_ref().map_or_else(|error| error.0, |_| 200)));
        (outcome, state.latency)
    };
    tokio::time::sleep(latency).await;
    match outcome {
        Ok(Value::Null) => StatusCode::NO_CONTENT.into_response(),
        Ok(value) => Json(value).into_response(),
        Err((status, code)) => {
            let wait = discord.state().retry_after.map_or(0.5, |wait| wait.as_secs_f64());
            let mut body = json!({ "code": code, "message": "refused", "retry_after": wait, "global": true });
            if code == 50_035 {
                let fault = json!({ "_errors": [{ "code": "BASE_TYPE_MAX_LENGTH", "message": "Too long." }] });
                body["errors"] = json!({ "components": { "0": { "label": fault } } });
            }
            (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
        }
    }
}

fn fits(body: &Value) -> bool {
    let rows = body["components"].as_array().map_or(&[][..], Vec::as_slice);
    let controls = |row: &Value| row["components"].as_array().cloned().unwrap_or_default();
    let ids: Vec<_> =
        rows.iter().flat_map(controls).map(|control| control["custom_id"].as_str().unwrap().to_owned()).collect();
    body["content"].as_str().is_none_or(|text| text.chars().count() <= 2000)
        && body["nonce"].as_str().is_none_or(|nonce| nonce.len() <= 25)
        && rows.len() <= 5
        && rows.iter().all(|row| (1..=5).contains(&controls(row).len()))
        && ids.iter().all(|id| id.len() <= 100)
        && ids.iter().collect::<HashSet<_>>().len() == ids.len()
}

impl State {
    fn serve(&mut self, url: &str, call: Call) -> Outcome {
        let is_exempt = ["interactions/", "webhooks/"].iter().any(|route| call.route.contains(route));
        if !is_exempt && !call.authorised {
            return Err((401, 0));
        }
        if self.limits_rate && !is_exempt {
            let now = Instant::now();
            let (began, used) =
                self.window.filter(|(began, _)| now - *began < Duration::from_secs(1)).unwrap_or((now, 0));
            self.window = Some((began, used + 1));
            if used >= 50 {
                return Err((429, 0));
            }
        }
        let matches = |route: &str| {
            route
                .split_once(' ')
                .is_some_and(|(method, end)| call.route.starts_with(method) && call.route.ends_with(end))
        };
        let Some(fault) = self.faults.pop_front_if(|fault| matches(fault.route)) else { return self.route(url, call) };
        if fault.applied {
            self.route(url, call)?;
        }
        Err((fault.status, fault.code))
    }

    fn route(&mut self, url: &str, Call { route, query, body, files, .. }: Call) -> Outcome {
        let id = |text: &str| text.parse::<u64>().unwrap();
        let gateway = self.gateway_url.clone().unwrap_or_else(|| url.replace("http", "ws"));
        match route.split([' ', '/']).collect::<Vec<_>>()[..] {
            ["GET", "gateway", "bot"] => {
                let remaining = if self.has_no_sessions { 0 } else { 1000 };
                let limit = json!({ "total": 1000, "remaining": remaining, "reset_after": 500, "max_concurrency": 16 });
                Ok(json!({ "url": gateway, "shards": self.shards.unwrap_or(1), "session_start_limit": limit }))
            }
            ["GET", "users", "@me"] => Ok(bot_user()),
            ["GET", "oauth2", "applications", "@me"] => Ok(json!({
                "id": BOT.to_string(), "name": "shashki", "description": "", "bot_public": true, "verify_key": "",
                "bot_require_code_grant": false, "flags": if self.hides_content { 0 } else { 1 << 19 },
            })),
            ["GET", "applications", _, "commands"] => Ok(self.commands.clone().into()),
            ["PUT", "applications", _, "commands"] => {
                let has_entry_point = |commands: &[Value]| commands.iter().any(|command| command["type"] == 4);
                if has_entry_point(&self.commands) && !has_entry_point(body.as_array().unwrap()) {
                    return Err((400, 50_240));
                }
                self.commands = body.as_array().unwrap().clone();
                Ok(body)
            }
            ["GET", "channels", channel] => Ok(self.channel(id(channel)).json(id(channel))),
            ["GET", "channels", channel, "messages"] => {
                let after = query.split('&').find_map(|pair| pair.strip_prefix("after=")).map(id);
                let history = self.channel(id(channel)).history.iter().cloned();
                Ok(match after {
                    Some(after) => history.filter(|message| number(&message["id"]) > after).take(100).collect(),
                    None => history.rev().take(100).collect(),
                })
            }
            ["POST", "channels", channel, "messages"] => {
                let nonce = body["nonce"].as_str().filter(|_| body["enforce_nonce"] == true).map(str::to_owned);
                if let Some(message) = nonce.as_ref().and_then(|nonce| self.nonces.get(nonce)) {
                    return Ok(message.clone());
                }
                let message = self.write(id(channel), None, body, files)?;
                self.nonces.extend(nonce.filter(|_| !self.forgetful).map(|nonce| (nonce, message.clone())));
                Ok(message)
            }
            ["POST", "channels", parent, "threads"] => {
                let parent = id(parent);
                let kind = match (self.channel(parent).kind, body["type"].as_u64()) {
                    (Kind::Text, Some(11)) => Kind::PublicThread,
                    (Kind::Text, Some(12) | None) => Kind::PrivateThread,
                    (Kind::Announcements, Some(10)) => Kind::AnnouncementThread,
                    (Kind::Forum, _) if body["message"]["content"].is_string() => Kind::PublicThread,
                    (Kind::Text | Kind::Announcements | Kind::Forum, _) => return Err((400, 50_035)),
                    _ => return Err((400, 50_024)),
                };
                let server = self.channel(parent).server;
                let thread = self.add_channel(kind, server, Some(parent));
                self.channel(thread).name = body["name"].as_str().unwrap().to_owned();
                Ok(json!({ "id": thread.to_string() }))
            }
            ["PATCH", "channels", thread] => {
                self.channel(id(thread)).archived = body["archived"] == true;
                Ok(json!({ "id": thread }))
            }
            ["GET", "guilds", _, "threads", "active"] => {
                let active = self.channels.iter().filter(|(_, thread)| !thread.name.is_empty() && !thread.archived);
                let listed = active.map(|(id, thread)| {
                    json!({ "id": id.to_string(), "parent_id": thread.parent.map(|id| id.to_string()), "name": thread.name })
                });
                Ok(json!({ "threads": listed.collect::<Vec<_>>(), "members": [] }))
            }
            ["PATCH", "channels", channel, "messages", message] => {
                self.write(id(channel), Some(id(message)), body, files)
            }
            ["PUT", "channels", _, "thread-members", _] => Ok(Value::Null),
            ["POST", "interactions", _, token, "callback"] => self.callback(token, body, files),
            ["POST", "webhooks", _, token] => self.write(self.interactions[token].channel, None, body, files),
            ["DELETE", "webhooks", _, _, "messages", _] => Ok(Value::Null),
            ["PATCH", "webhooks", _, token, "messages", message] => {
                let (interaction, mut body) = (&self.interactions[token], body);
                let replaced = match interaction.answer.as_ref().ok_or((404, 10_015))? {
                    _ if message != "@original" => Some(id(message)),
                    (6 | 7, _) => interaction.source,
                    // "Thinking" is not kept as a message, so what takes its place is a new one.
                    (_, flags) => {
                        body["flags"] = flags.clone();
                        None
                    }
                };
                self.write(interaction.channel, replaced, body, files)
            }
            _ => Err((404, 0)),
        }
    }

    fn callback(&mut self, token: &str, body: Value, files: Files) -> Outcome {
        let interaction = self.interactions.get_mut(token).ok_or((404, 10_062))?;
        if interaction.answer.is_some() {
            return Err((400, 40_060));
        }
        let (kind, data) = (body["type"].as_u64().unwrap(), body["data"].clone());
        let (channel, source) = (interaction.channel, interaction.source);
        interaction.answer = Some((kind, data["flags"].clone()));
        self.callbacks.push(kind);
        match kind {
            4 | 7 => {
                let message = self.write(channel, source.filter(|_| kind == 7), data, files)?;
                return Ok(json!({ "resource": { "message": message } }));
            }
            9 => self.modals.push(data),
            8 => self.suggestions.push(data["choices"].clone()),
            _ => {}
        }
        Ok(Value::Null)
    }

    /// Creates a message of the bot's, or changes the one that is named.
    fn write(&mut self, channel: u64, replaced: Option<u64>, body: Value, mut files: Files) -> Outcome {
        if !fits(&body) {
            return Err((400, 50_035));
        }
        let mut message = self.message(channel, bot_user(), body["content"].as_str().unwrap_or_default());
        let attachment = |(name, bytes): &(String, Vec<u8>)| json!({ "id": "1", "filename": name, "size": bytes.len(), "url": "", "proxy_url": "" });
        message["attachments"] = files.iter().map(attachment).collect();
        for field in ["components", "flags"].into_iter().filter(|field| !body[field].is_null()) {
            message[field] = body[field].clone();
        }
        if let Some(id) = replaced {
            message["id"] = id.to_string().into();
            match self.channel(channel).history.iter_mut().find(|old| old["id"] == message["id"]) {
                Some(old) => *old = message.clone(),
                None => message["flags"] = 64.into(),
            }
        } else if message["flags"] != 64 {
            self.publish(channel, message.clone());
        } else {
            self.dispatch(channel, "MESSAGE_CREATE", &message);
        }
        if self.forgetful {
            files.iter_mut().for_each(|(_, bytes)| *bytes = Vec::new());
        }
        let sent = Sent { at: Instant::now(), message: message.clone(), body, files, edited: replaced.is_some() };
        self.channel(channel).unread.push_back(sent);
        Ok(message)
    }
}
