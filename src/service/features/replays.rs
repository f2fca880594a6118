//! A game as an animation.

use super::Records;
use super::boards::audience;
use super::records::OpenedGame;
use crate::model::{Input, Place};
use crate::render;
use crate::service::runtime::{Answer, Claim, Runtime, Scheduler, ServiceResult, Size, Voice};
use crate::view::{self, GameRef, say};

/// The longest game that is drawn as a replay.
const REPLAY_PLIES: usize = 600;

pub(crate) struct Replays {
    voice: Voice,
    scheduler: Scheduler,
    records: Records,
}

impl Replays {
    pub fn new(runtime: &Runtime, records: &Records) -> Self {
        Self { voice: runtime.voice.clone(), scheduler: runtime.scheduler.clone(), records: records.clone() }
    }

    /// Of the game that a control names, else of what is in view. On a study board it is the line that the board follows.
    pub async fn replay(&self, place: Place, input: &Input, source: Option<GameRef>) -> ServiceResult {
        let claim = Claim::new(place, input.who.id);
        let _admitted = self.scheduler.admit(claim)?;
        let source = match source {
            Some(source) => source,
            None => self.records.in_view(place, input).await?,
        };
        let OpenedGame { mut record, mut bottom, theme, board, .. } = self.records.open(place, input, source).await?;
        let answer = board.as_ref().map_or(Answer::Public as fn(_) -> _, audience);
        let mut branch = None;
        if let Some(board) = board {
            let (played, followed) = (record.game.moves(), board.line.moves());
            branch = (0..followed.len()).find(|&ply| played.get(ply) != Some(&followed[ply]));
            (record.game, bottom) = (board.line, board.bottom);
        }
        let words = self.voice.words_for(input);
        if record.game.moves().len() > REPLAY_PLIES {
            return Ok(Answer::Private(say!(words, "replay-too-long", n = REPLAY_PLIES / 2).into()));
        }
        let game = record.game.clone();
        let gif = self.scheduler.run(claim, Size::Long, move || render::replay(&game, bottom, theme.into())).await?;
        Ok(answer(view::replay(view::Words { theme, ..words }, &record, branch, gif)))
    }
}
