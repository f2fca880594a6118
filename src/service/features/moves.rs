//! Where a person's move goes: to the channel's table if they are seated there, else to their own study or homework.

use super::boards::BoardChange;
use super::listening::{Heard, Listener, last_used, listener, named};
use super::{Boards, Games, ServerSettings, Solving, Studies};
use crate::model::{Input, Language, Place, Stale, Stamp};
use crate::notation::Typed;
use crate::rules::Route;
use crate::service::runtime::{
    Answer, Channels, ChatMove, MissedMessages, Placement, Runtime, ServiceError, ServiceResult, Voice,
};
use crate::store::{Store, StoreError};
use crate::study::{Action, BoardAction, StudyRefusal};
use crate::table::{Command, Contest};
use crate::view::{self, Explain, MovesPage, Reply, Words, say};

/// A line of moves from somebody who has no study to take it.
#[derive(Debug)]
struct SeveralMoves;

impl Explain for SeveralMoves {
    fn explain(&self, words: Words) -> Reply {
        say!(words, "one-move-at-a-time").into()
    }
}

pub(crate) struct Moves {
    store: Store,
    voice: Voice,
    channels: Channels,
    games: Games,
    studies: Studies,
    solving: Solving,
    settings: ServerSettings,
    boards: Boards,
}

impl Moves {
    pub fn new(runtime: &Runtime, games: &Games, studies: &Studies, boards: &Boards) -> Self {
        Self {
            store: runtime.store.clone(),
            voice: runtime.voice.clone(),
            channels: runtime.channels.clone(),
            games: games.clone(),
            studies: studies.clone(),
            solving: Solving::new(runtime),
            settings: ServerSettings::new(runtime),
            boards: boards.clone(),
        }
    }

    /// Text that was certainly meant as a move.
    pub async fn make_move(&self, place: Place, input: Input, text: &str) -> ServiceResult {
        let ChatMove { typed, line, .. } = ChatMove::given(text);
        let is_a_line = line.len() > 1;
        let study = listener(&self.store, place, &input, Heard::ByCommand, typed.as_ref()).await?;
        if let Some(desk) =
            self.solving.listening(place, &input, study.as_ref().map(|study| study.last_use().1)).await?
        {
            return self.solving.type_move(place, &input, desk, typed.as_ref()).await;
        }
        if let Some(study) = study {
            return self.give(place, &input, study, (typed, line), Placement::Below).await;
        }
        match typed {
            Some(typed) => self.games.command(place, input, Command::Move(typed)).await,
            None if is_a_line => Err(SeveralMoves.into()),
            None => Ok(Answer::Private(view::unreadable_move(self.voice.words_for(&input)))),
        }
    }

    /// Gives a study or a board what was typed, read both as one move and as a line of several.
    async fn give(
        &self,
        place: Place,
        input: &Input,
        listener: Listener,
        (one, line): (Option<Typed>, Vec<Typed>),
        placement: Placement,
    ) -> ServiceResult {
        match listener {
            Listener::Study(study) => self.studies.act(place, input, &study, Action::Typed(one), placement).await,
            Listener::Board(board) => {
                self.boards
                    .make(place, input, BoardChange::to(*board, [BoardAction::Typed { one, line }]), placement)
                    .await
            }
        }
    }

    /// A move that was chosen on a board's controls. The stamp says whether that board was a game's or a study's.
    pub async fn tap(&self, place: Place, input: Input, stamp: Stamp, route: String) -> ServiceResult {
        match named(&self.store, place, stamp.game).await? {
            Some(Listener::Study(study)) => self.studies.tap(place, &input, &study, stamp, Action::Tap(route)).await,
            Some(Listener::Board(board)) => {
                self.boards.tap(place, &input, *board, stamp, BoardAction::Tap(route)).await
            }
            None => self.games.command(place, input, Command::Tap(stamp, route)).await,
        }
    }

    /// More of a board's legal moves than fit under it.
    pub async fn more(&self, place: Place, input: &Input, page: MovesPage) -> ServiceResult {
        let (stamp, position) = match named(&self.store, place, page.stamp.game).await? {
            Some(study) => (study.stamp(), study.position()),
            None => self.games.latest(place).await.map(|contest| (contest.stamp(), contest.game.position()))?,
        };
        if stamp != page.stamp {
            return Err(Stale.into());
        }
        Ok(Answer::Private(view::more_moves(self.voice.words_for(input), &position, page)))
    }

    /// A chat message that reads as a move.
    pub async fn hear(&self, place: Place, mut input: Input, ChatMove { typed, line, certain }: ChatMove) {
        // If the database is down, the table finds that out too, and apologises.
        if input.addressed {
            self.settings.complete_mention(place, &mut input, "").await.ok();
        }
        let study = listener(&self.store, place, &input, Heard::InChat, typed.as_ref()).await.ok().flatten();
        let Some(study) = study else {
            return match typed {
                Some(typed) => self.channels.chat_move(place, input, typed, certain).await,
                None if input.addressed => self.refuse(place, &input, input.language, &SeveralMoves.into()).await,
                None => {}
            };
        };
        let is_plain = |typed: &Typed| typed.is_plain_in(&study.position());
        let certain = certain || typed.as_ref().is_some_and(is_plain) || (line.len() > 1 && line.iter().all(is_plain));
        let language = study.language();
        if let Err(error) = self.give(place, &input, study, (typed, line), Placement::InChat).await
            && deserves_answer(&error, &input, certain)
        {
            self.refuse(place, &input, language, &error).await;
        }
    }

    async fn refuse(&self, place: Place, input: &Input, language: Language, error: &ServiceError) {
        if let Some(reply) = self.voice.explain_in_chat(self.voice.words(language), input, error) {
            self.channels.announce(place, reply).await;
        }
    }

    /// The moves that were typed in a channel while the bot was away.
    pub async fn catch_up(&self, place: Place, mut missed: MissedMessages) {
        // What a study has taken was never meant for the table.
        for (input, heard) in std::mem::take(&mut missed.moves) {
            let study = last_used(&self.store, place, input.who.id, Heard::InChat).await.ok().flatten();
            if study.is_none_or(|study| study.last_use().0 < input.id) {
                missed.moves.push((input, heard));
            }
        }
        self.channels.catch_up(place, missed).await;
    }

    /// The full routes of the moves that this person could play now.
    pub async fn legal_moves(&self, place: Place, input: &Input) -> Result<Vec<Route>, StoreError> {
        let may_move = |contest: &&Contest| match contest.vote_window {
            Some(_) => contest.owed_move().is_none(),
            None => contest.side_held_by(input.who.id) == Some(contest.turn()),
        };
        let study = listener(&self.store, place, input, Heard::ByCommand, None).await?;
        if let Some(desk) = self.solving.listening(place, input, study.as_ref().map(|study| study.last_use().1)).await?
        {
            return Ok(view::legal_routes(&desk.position()));
        }
        let position = match study {
            Some(study) => Some(study.position()),
            None => self.store.table(place).await?.live().filter(may_move).map(|contest| contest.game.position()),
        };
        Ok(position.iter().flat_map(view::legal_routes).collect())
    }
}

/// Whether a chat message that a study did not take gets an answer. One that may be conversation does only if it fits a
/// legal move.
fn deserves_answer(error: &ServiceError, input: &Input, certain: bool) -> bool {
    match error.refusal() {
        Some(StudyRefusal::Move(refusal)) => certain || refusal.fits_a_move(),
        Some(StudyRefusal::BadLine { .. } | StudyRefusal::LineTooLong { .. }) => certain,
        Some(StudyRefusal::Repeated) => false,
        // A board refused a legal move for a reason of its own, or something failed.
        None if error.refusal::<Stale>().is_none() => true,
        _ => input.addressed,
    }
}
