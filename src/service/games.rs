//! What front ends ask about games, where a table's command alone does not do.

use std::sync::Arc;

use super::channel::{Mail, Origin};
use super::{Answer, Service};
use crate::engine::Level;
use crate::notation::{MoveError, Typed};
use crate::render::Theme;
use crate::rules::Color;
use crate::store::StoreError;
use crate::table::{Command, GameId, Input, Person, Place, Refusal, Setup, Terms};
use crate::view;

type Answered = Result<Answer, StoreError>;

/// The options of a new game as the player gave them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wish {
    pub level: Option<Level>,
    pub side: Option<Color>,
    pub fen: Option<String>,
}

impl Service {
    pub async fn play(self: &Arc<Self>, place: Place, input: Input, wish: Wish) -> Answered {
        let position = match wish.fen.map(|fen| fen.parse()).transpose() {
            Ok(position) => position,
            Err(error) => return Ok(Answer::Private(view::bad_position(self.words(input.language), &error))),
        };
        let setup = Setup {
            id: GameId::fresh(),
            level: wish.level,
            side: wish.side.unwrap_or(Color::White),
            teaches: !self.store.has_played(input.who.id).await?,
            terms: Terms { position, language: input.language, theme: Theme::default() },
        };
        Ok(self.ask(place, input, Command::Play(setup)).await)
    }

    /// A move that was certainly meant as one.
    pub async fn make_move(self: &Arc<Self>, place: Place, input: Input, text: &str) -> Answered {
        Ok(match Typed::read(text) {
            Some(typed) => self.ask(place, input, Command::Move(typed)).await,
            None => self.refuse(&input, &Refusal::BadMove(MoveError::Unreadable)),
        })
    }

    /// A chat message, which is a move only if it reads as one and its author is playing.
    pub async fn hear(self: &Arc<Self>, place: Place, input: Input, text: &str) {
        if let Some(typed) = Typed::read(text) {
            self.post(place, Mail::Command(Box::new((input, Command::Move(typed))), Origin::Chat)).await;
        }
    }

    /// The full routes of the moves that this person could play now.
    pub async fn legal_moves(&self, place: Place, input: &Input) -> Result<Vec<String>, StoreError> {
        let table = self.store.table(place).await?;
        let contest = table.live().filter(|contest| contest.side_held_by(input.who.id) == Some(contest.turn()));
        let routes = contest.map(|contest| view::legal_routes(&contest.game.position())).unwrap_or_default();
        Ok(routes.iter().map(ToString::to_string).collect())
    }

    pub async fn is_playing(&self, place: Place) -> Result<bool, StoreError> {
        Ok(self.store.table(place).await?.live().is_some())
    }

    pub async fn export(&self, place: Place, input: &Input) -> Answered {
        Ok(match self.store.table(place).await?.contest {
            Some(contest) => Answer::Public(view::export(self.words(contest.language), &contest)),
            None => self.refuse(input, &Refusal::NoGame),
        })
    }

    pub async fn score(&self, place: Place, input: &Input, person: &Person) -> Answered {
        let score = self.store.score(place.server, person.id).await?;
        Ok(Answer::Public(view::score(self.words(input.language), person, &score)))
    }

    pub(super) fn refuse(&self, input: &Input, refusal: &Refusal) -> Answer {
        Answer::Private(view::refusal(self.words(input.language), refusal))
    }
}
