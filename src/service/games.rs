//! What front ends ask about games, where a table's command alone does not do.

use std::sync::Arc;

use super::channel::{Mail, Origin};
use super::{Answer, Answered, Service};
use crate::notation::Typed;
use crate::store::StoreError;
use crate::table::{Command, Contest, GameId, Input, Place, Refusal};
use crate::view;

impl Service {
    /// A move that was certainly meant as one.
    pub async fn make_move(self: &Arc<Self>, place: Place, input: Input, text: &str) -> Answered {
        match Typed::read(text) {
            Some(typed) => self.ask(place, input, Command::Move(typed)).await,
            None => Ok(self.tell(&input, "move-unreadable")),
        }
    }

    /// A chat message, which is a move only if it reads as one and its author is playing.
    pub async fn hear(self: &Arc<Self>, place: Place, input: Input, heard: Heard) {
        let origin = Origin::Chat { certain: heard.certain };
        self.post(place, Mail::Command(Box::new((place, input, Command::Move(heard.typed))), origin)).await;
    }

    /// The full routes of the moves that this person could play now.
    pub async fn legal_moves(&self, place: Place, input: &Input) -> Result<Vec<String>, StoreError> {
        let table = self.store.table(place).await?;
        let may_move = |contest: &&Contest| match contest.window {
            Some(_) => contest.owed_reply().is_none(),
            None => contest.side_held_by(input.who.id) == Some(contest.turn()),
        };
        let contest = table.live().filter(may_move);
        let routes = contest.map(|contest| view::legal_routes(&contest.game.position())).unwrap_or_default();
        Ok(routes.iter().map(ToString::to_string).collect())
    }

    pub async fn is_playing(&self, place: Place) -> Result<bool, StoreError> {
        Ok(self.store.table(place).await?.live().is_some())
    }

    /// The game that a control names.
    pub(super) async fn contest(&self, place: Place, id: GameId) -> Answered<Contest> {
        Ok(self.store.game(place.server, id).await?.ok_or(Refusal::Stale)?)
    }

    /// The channel's running game, else its last.
    pub(super) async fn latest(&self, place: Place) -> Answered<Contest> {
        Ok(self.store.table(place).await?.contest.ok_or(Refusal::NoGame)?)
    }

    pub async fn text_board(&self, place: Place, input: &Input) -> Answered {
        Ok(Answer::Private(view::text_board(self.words(input.language), &self.latest(place).await?)))
    }

    pub async fn export(&self, place: Place) -> Answered {
        let contest = self.latest(place).await?;
        Ok(Answer::Public(view::export(self.words(contest.language), &contest)))
    }
}

/// A chat message that reads as a move.
pub(crate) struct Heard {
    pub(super) typed: Typed,
    pub(super) certain: bool,
}

impl Heard {
    /// `addressed` is whether the message mentioned the bot.
    pub fn read(text: &str, addressed: bool) -> Option<Self> {
        Typed::read(text).map(|typed| Self { certain: addressed || typed.is_plain(), typed })
    }
}
