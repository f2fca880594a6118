//! What each button and menu entry does.

use std::sync::Arc;

use super::{Answer, Answered, Service};
use crate::table::{Command, Input, Place};
use crate::view::{self, Control};

impl Service {
    pub async fn press(self: &Arc<Self>, place: Place, input: Input, control: Control) -> Answered {
        let words = self.words(input.language);
        match control {
            Control::Move(stamp, route) => self.ask(place, input, Command::Tap(stamp, route)).await,
            Control::TextBoard(game) => Ok(Answer::Private(view::text_board(words, &self.contest(place, game).await?))),
            Control::Rematch(game) => {
                self.ask(place, input, Command::Rematch(game, crate::table::GameId::fresh())).await
            }
            Control::Replay(source) => self.replay(place, &input, Some(source)).await,
            Control::ImportPage(import, page) => self.import_page(&input, import, page).await,
            Control::ImportStep(import, index, ply) => self.import_step(&input, import, index, ply).await,
            Control::PlayOn(import, index, ply) => self.play_on(place, input, (import, index, ply)).await,
        }
    }
}
