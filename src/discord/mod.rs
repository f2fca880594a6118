//! The Discord front end: gateway events become commands for the service, and its replies become requests.

mod answer;
mod commands;
mod events;
mod gateway;
mod message;
mod pacer;
mod preflight;
mod rest;

pub(crate) use preflight::{Preflight, preflight};
pub(crate) use rest::Rest;

use std::sync::Arc;
use std::time::Duration;

use crate::config::Config;
use crate::service::{Service, system_time};
use crate::store::{Shards, Store};
use crate::table::{ChannelId, Snowflake, UserId};

/// How long a shutdown waits for moves and messages that are under way.
const GRACE: Duration = Duration::from_secs(20);

/// What every handler needs.
struct Bot {
    service: Arc<Service>,
    rest: Arc<Rest>,
    user: UserId,
    seen: events::Seen,
    /// The newest message of each channel that we have heard from.
    latest: dashmap::DashMap<ChannelId, Snowflake>,
}

/// Runs the bot until it is told to stop. An error says what the operator has to change.
pub(crate) async fn run(config: &Config) -> Result<(), String> {
    let rest = Arc::new(Rest::new(config)?);
    let store = Store::open(&config.database_url).await.map_err(|error| format!("database: {error}"))?;
    let found = preflight(&rest).await?;
    tracing::info!("signed in as {}; invite link: {}", found.name, found.invite_link());
    let service = Service::new(store, Shards::all(found.shards), rest.clone(), found.medium(), system_time);
    let bot = Arc::new(Bot {
        service: service.clone(),
        rest,
        user: found.user,
        seen: events::Seen::default(),
        latest: dashmap::DashMap::new(),
    });
    let registration = tokio::spawn(commands::register(bot.clone(), found.application));
    service.recover().await.map_err(|error| format!("database: {error}"))?;
    let ended = gateway::listen(config, &found, bot).await;
    registration.abort();
    if tokio::time::timeout(GRACE, service.stop()).await.is_err() {
        tracing::warn!("stopping with messages unsent; the next start sends the boards among them");
    }
    ended
}
