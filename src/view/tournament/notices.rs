//! What a tournament announces besides its rounds and its end, and what it answers in private.

use super::round::{pairing_line, round_title};
use super::{TournamentAction, button, entry_buttons, moment, standings_button};
use crate::model::{Time, UserId};
use crate::tournament::{Act, Format, Tournament, TournamentCommand, TournamentEvent};
use crate::view::{Reply, Row, Words, say};

/// So many mentions fit in a message, and Discord lets one ping 100.
const PINGS_A_MESSAGE: usize = 70;

fn mention(user: &UserId) -> String {
    format!("<@{user}>")
}

/// The call to the players before a start. A large field needs several messages.
pub(crate) fn reminder(words: Words, tournament: &Tournament, start: Time) -> Vec<Reply> {
    let users: Vec<_> = tournament.active().into_iter().filter_map(|entry| tournament.entrant(entry).user()).collect();
    let text = say!(words, "tournament-reminder", name = words.event_name(tournament), moment = moment(start));
    let buttons = (!tournament.is_over()).then(|| Row::Buttons(entry_buttons(words, tournament)));
    let mut replies = vec![Reply { controls: Vec::from_iter(buttons), ..text.into() }];
    for (index, pinged) in users.chunks(PINGS_A_MESSAGE).enumerate() {
        replies.resize_with(index + 1, Reply::default);
        let mentions: Vec<_> = pinged.iter().map(mention).collect();
        replies[index].text = format!("{}\n{}", replies[index].text, mentions.join(" ")).trim().to_owned();
        replies[index].pings = pinged.to_vec();
    }
    replies
}

/// The public message for an event. A reminder, a round's message and the final table are made elsewhere.
pub(crate) fn notice(words: Words, tournament: &Tournament, event: &TournamentEvent) -> Option<Reply> {
    let (words, name) = (words.about_event(tournament), words.event_name(tournament));
    let with_standings =
        |text: String| Reply { controls: vec![Row::Buttons(vec![standings_button(words, tournament)])], ..text.into() };
    let for_organiser = |text: String| match tournament.organiser {
        Some(organiser) => Reply { pings: vec![organiser], ..format!("{} {text}", mention(&organiser)).into() },
        None => text.into(),
    };
    Some(match event {
        TournamentEvent::Reminder { .. } | TournamentEvent::RoundBegan(_) | TournamentEvent::Finished => return None,
        TournamentEvent::Organised { by, act } => {
            let by = words.bold(&by.name);
            match act {
                Act::Start => say!(words, "act-start", by = by, name = name),
                Act::Pause => say!(words, "act-pause", by = by, name = name),
                Act::Resume => say!(words, "act-resume", by = by, name = name),
                Act::Cancel => say!(words, "act-cancel", by = by, name = name),
                Act::Remove(user) => say!(words, "act-remove", by = by, name = name, player = mention(user)),
                Act::SetResult { .. } => return None,
            }
            .into()
        }
        TournamentEvent::Ruled { by, pairing } => {
            let pairing = &tournament.pairings[*pairing];
            let (round, line) =
                (round_title(words, tournament, pairing.round), pairing_line(words, tournament, pairing));
            say!(words, "act-result", by = words.bold(&by.name), round = round, line = line).into()
        }
        TournamentEvent::IntervalBegan { until } => {
            with_standings(say!(words, "round-over", name = name, moment = moment(*until)))
        }
        TournamentEvent::TimeUp => with_standings(say!(words, "round-time-up", name = name)),
        TournamentEvent::Dropped(entry) => {
            say!(words, "tournament-dropped", player = words.entrant(tournament, *entry)).into()
        }
        TournamentEvent::Prolonged { until } => {
            say!(words, "round-prolonged", name = name, moment = moment(*until)).into()
        }
        TournamentEvent::NoThreads => for_organiser(say!(
            words,
            "tournament-no-threads",
            span = words.span(tournament.conditions.thread_patience())
        )),
        TournamentEvent::NoBoards(thread) => {
            for_organiser(say!(words, "tournament-no-boards", thread = format!("<#{thread}>")))
        }
    })
}

/// The private answer to a command that was carried out. `tournament` is the state after it.
pub(crate) fn acknowledgement(words: Words, tournament: &Tournament, command: TournamentCommand) -> Reply {
    let name = words.event_name(tournament);
    match command {
        TournamentCommand::Join { .. } if !tournament.has_begun() => say!(words, "entry-joined", name = name).into(),
        TournamentCommand::Join { .. } if tournament.conditions.format == Format::Arena => {
            say!(words, "entry-joined.arena", name = name).into()
        }
        TournamentCommand::Join { .. } => say!(words, "entry-joined.late", name = name).into(),
        TournamentCommand::Leave if !tournament.has_begun() => say!(words, "entry-left", name = name).into(),
        TournamentCommand::Leave => Reply {
            controls: vec![Row::Buttons(vec![button(words, tournament, "button-rejoin", TournamentAction::Join)])],
            ..say!(words, "entry-left.late", name = name).into()
        },
        TournamentCommand::Organise(_) => say!(words, "done").into(),
    }
}
