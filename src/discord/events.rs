//! Gateway events other than slash commands.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use serenity::all::{FullEvent, Message};

use super::Bot;
use super::answer::person;
use crate::table::{ChannelId, Input, Language, Place, ServerId, Snowflake};

/// The latest inputs, because Discord may deliver an event twice.
#[derive(Default)]
pub(super) struct Seen(Mutex<VecDeque<u64>>);

impl Seen {
    pub fn is_new(&self, input: impl std::hash::Hash) -> bool {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(input);
        let mut seen = self.0.lock().expect("never poisoned");
        let new = !seen.contains(&key);
        if new {
            seen.truncate(4095);
            seen.push_front(key);
        }
        new
    }
}

pub(super) async fn handle(bot: &Arc<Bot>, event: &FullEvent) {
    match event {
        FullEvent::Ready { data_about_bot } => tracing::info!(servers = data_about_bot.guilds.len(), "connected"),
        FullEvent::Message { new_message } => heard(bot, new_message).await,
        _ => {}
    }
}

async fn heard(bot: &Bot, message: &Message) {
    if message.author.bot || !bot.seen.is_new((message.id, &message.content)) {
        return;
    }
    let place = Place {
        channel: ChannelId(message.channel_id.into()),
        server: message.guild_id.map(|guild| ServerId(guild.into())),
        parent: None,
    };
    let input = Input {
        who: person(&message.author, None),
        id: Snowflake(message.id.into()),
        at: bot.service.now(),
        language: Language::default(),
        moderates: false,
    };
    let text = message.content.replace(&format!("<@{}>", bot.user), "").replace(&format!("<@!{}>", bot.user), "");
    bot.service.hear(place, input, &text).await;
}
