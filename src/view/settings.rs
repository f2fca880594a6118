//! A server's settings.

use super::{Reply, Words, say};
use crate::model::{ChannelId, Language, Organisers, Settings, Theme, Threads};

pub(super) fn channel_links(channels: &[ChannelId]) -> String {
    channels.iter().map(|channel| format!("<#{channel}>")).collect::<Vec<_>>().join(", ")
}

pub(super) fn organisers(words: Words, organisers: Organisers) -> String {
    match organisers {
        Organisers::Moderators => say!(words, "organisers"),
        Organisers::Role(role) => say!(words, "organisers.role", role = format!("<@&{role}>")),
        Organisers::Everyone => say!(words, "organisers.everyone"),
    }
}

pub(crate) fn settings(words: Words, settings: &Settings) -> Reply {
    let language = match settings.language {
        None => "choice-auto",
        Some(Language::English) => "choice-english",
        Some(Language::Russian) => "choice-russian",
    };
    let threads = match settings.threads {
        Threads::Always => "choice-always",
        Threads::WhenBusy => "choice-whenbusy",
        Threads::Never => "choice-never",
    };
    let theme = match settings.theme {
        Theme::Blue => "choice-blue",
        Theme::Classic => "choice-classic",
    };
    say!(
        words,
        "settings",
        language = say!(words, language),
        channels = if settings.channels.is_empty() {
            say!(words, "settings-anywhere")
        } else {
            channel_links(&settings.channels)
        },
        threads = say!(words, threads),
        idle = words.span(settings.idle),
        theme = say!(words, theme),
        organisers = organisers(words, settings.organisers),
        game = words.in_variant(settings.variant).variant_name(),
    )
    .into()
}
