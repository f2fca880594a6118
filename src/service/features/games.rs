//! The channel's game: giving its table a command, showing it and exporting it. A game that finds the channel taken is
//! moved to a thread here.

use std::sync::Arc;

use crate::model::{GameId, Input, Place, Stale, Threads};
use crate::service::runtime::{
    Allowance, Answer, Channels, Outlet, Runtime, SendError, ServiceResult, TableAnswer, Voice,
};
use crate::store::{Store, StoreError};
use crate::table::{Challenge, Command, Contest, Overflow, Signal, TableRefusal};
use crate::view::{self, NoThread};

#[derive(Clone)]
pub(crate) struct Games {
    store: Store,
    voice: Voice,
    outlet: Arc<dyn Outlet>,
    channels: Channels,
    pings: Allowance,
}

impl Games {
    pub fn new(runtime: &Runtime) -> Self {
        Self {
            store: runtime.store.clone(),
            voice: runtime.voice.clone(),
            outlet: runtime.outlet.clone(),
            channels: runtime.channels.clone(),
            pings: runtime.pings.clone(),
        }
    }

    /// Gives a command to the channel's table and waits for what to answer.
    pub async fn command(&self, place: Place, input: Input, command: Command) -> ServiceResult {
        match self.channels.command(place, input.clone(), command).await? {
            TableAnswer::Answer(answer) => Ok(answer),
            TableAnswer::Overflow(overflow) => self.begin_in_thread(place, input, *overflow).await,
        }
    }

    async fn begin_in_thread(&self, place: Place, mut input: Input, overflow: Overflow) -> ServiceResult {
        if let Err(throttled) = self.pings.spend(input.who.id) {
            let busy = overflow.busy.filter(|_| overflow.challenge.is_none());
            self.reopen(place, overflow.challenge).await;
            return Err(busy.map_or(throttled.into(), Into::into));
        }
        let (new_game, parent) = (&overflow.new_game, place.parent.unwrap_or(place.channel));
        let (public, private) = (self.voice.words(new_game.terms.language), self.voice.words_for(&input));
        let members = new_game.seats.iter().filter_map(|seat| Some(seat.person()?.id)).collect();
        let thread = match self.outlet.open_thread(parent, view::thread_name(public, &new_game.seats), members).await {
            Ok(thread) => thread,
            // The server only prefers a thread, and this channel is free.
            Err(_) if overflow.busy.is_none() => return self.begin_in_place(place, input, overflow).await,
            Err(error) => {
                let why = if error == SendError::Permission { NoThread::MissingPermission } else { NoThread::Failed };
                let refusal = view::thread_refused(private, &overflow, why);
                self.reopen(place, overflow.challenge).await;
                return Ok(Answer::Private(refusal));
            }
        };
        input.settings.threads = Threads::Never;
        // The answer holds the first board. Its receipt is left unsigned, so the board is posted in the thread.
        let in_thread = Place { channel: thread, parent: Some(parent), ..place };
        self.channels.command(in_thread, input, Command::Begin(Box::new(new_game.clone()))).await?;
        Ok(if overflow.challenge.is_none() && new_game.terms.vote_window.is_none() {
            Answer::Private(view::thread_opened(private, &overflow, thread))
        } else {
            Answer::Public(view::thread_opened(public, &overflow, thread))
        })
    }

    async fn begin_in_place(&self, place: Place, mut input: Input, overflow: Overflow) -> ServiceResult {
        input.settings.threads = Threads::Never;
        let begun = self.channels.command(place, input, Command::Begin(Box::new(overflow.new_game))).await;
        // Another game may have taken the channel while the thread was being asked for.
        if begun.is_err() {
            self.reopen(place, overflow.challenge).await;
        }
        match begun? {
            TableAnswer::Answer(answer) => Ok(answer),
            TableAnswer::Overflow(_) => unreachable!("a table that may not use threads sends no game to one"),
        }
    }

    /// Puts back an accepted challenge whose game found no place.
    async fn reopen(&self, place: Place, challenge: Option<Challenge>) {
        if let Some(challenge) = challenge {
            self.channels.signal(place, Signal::ReopenChallenge(Box::new(challenge))).await;
        }
    }

    pub async fn is_playing(&self, place: Place) -> Result<bool, StoreError> {
        Ok(self.store.table(place).await?.live().is_some())
    }

    /// The game that a control names.
    pub async fn contest(&self, place: Place, id: GameId) -> ServiceResult<Contest> {
        Ok(self.store.game_shown_in(place, id).await?.ok_or(Stale)?)
    }

    /// The channel's running game, else its last.
    pub async fn latest(&self, place: Place) -> ServiceResult<Contest> {
        Ok(self.store.table(place).await?.contest.ok_or(TableRefusal::NoGame)?)
    }

    /// The board in words: of the game that a control names, else of the channel's.
    pub async fn text_board(&self, place: Place, input: &Input, game: Option<GameId>) -> ServiceResult {
        let contest = match game {
            Some(id) => self.contest(place, id).await?,
            None => self.latest(place).await?,
        };
        Ok(Answer::Private(view::text_board(self.voice.words_for(input), &contest)))
    }

    pub async fn other_side(&self, place: Place, input: &Input, game: GameId) -> ServiceResult {
        Ok(Answer::Private(view::other_side(self.voice.words_for(input), &self.contest(place, game).await?)))
    }

    pub async fn export(&self, place: Place) -> ServiceResult {
        let contest = self.latest(place).await?;
        Ok(Answer::Public(view::export(self.voice.words(contest.language), &contest)))
    }
}
