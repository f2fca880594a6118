//! A tournament's messages: its announcement, its rounds, its table and its files.

mod announcement;
mod control;
mod export;
mod notices;
mod record;
mod refusals;
mod round;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use announcement::announcement;
pub(crate) use control::{Opens, TournamentAction};
pub(crate) use export::{export, files};
pub(crate) use notices::{acknowledgement, notice, reminder};
pub(crate) use record::{head_to_head, placings};
pub(crate) use round::{my_game, round, thread_names};
pub(crate) use table::{final_table, standings};

use super::buttons::Button;
use super::{Control, StandingsPage, Words, say};
use crate::model::Time;
use crate::tournament::{StartNumber, Tournament};

/// Names are cut to this many characters, so that a page always fits in a message.
const NAME_LENGTH: usize = 24;

impl Words {
    /// The same language, with the variant and the sides as this tournament has them.
    fn about_event(self, tournament: &Tournament) -> Self {
        Self { theme: tournament.conditions.theme, ..self.in_variant(tournament.conditions.variant) }
    }

    fn entrant_plain(self, tournament: &Tournament, entry: StartNumber) -> String {
        let name = self.plain_name(&tournament.entrant(entry).seat());
        match name.char_indices().nth(NAME_LENGTH) {
            Some((cut, _)) => format!("{}…", &name[..cut]),
            None => name,
        }
    }

    fn entrant(self, tournament: &Tournament, entry: StartNumber) -> String {
        self.bold(&self.entrant_plain(tournament, entry))
    }

    fn event_name(self, tournament: &Tournament) -> String {
        self.bold(&tournament.conditions.name)
    }
}

/// A moment that Discord shows in each reader's own time zone: in full, and as "in 5 minutes".
fn moment(time: Time) -> String {
    format!("<t:{0}:f> (<t:{0}:R>)", time.0 / 1000)
}

fn button(words: Words, tournament: &Tournament, label: &str, action: TournamentAction) -> Button {
    let make =
        if matches!(action, TournamentAction::Join | TournamentAction::MyGame) { Button::main } else { Button::plain };
    make(say!(words, label), Control::Tournament(tournament.id, action))
}

/// Join and Leave, as far as they can still be of use.
fn entry_buttons(words: Words, tournament: &Tournament) -> Vec<Button> {
    let join = tournament.takes_entries().then(|| button(words, tournament, "button-join", TournamentAction::Join));
    let leave = (!tournament.is_over()).then(|| button(words, tournament, "button-leave", TournamentAction::Leave));
    join.into_iter().chain(leave).collect()
}

fn standings_button(words: Words, tournament: &Tournament) -> Button {
    button(
        words,
        tournament,
        "button-standings",
        TournamentAction::Standings(StandingsPage { page: 0, opens: Opens::Privately }),
    )
}
