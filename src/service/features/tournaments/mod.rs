//! Tournaments. This file answers members' commands and buttons. Every change goes through the [`Secretary`], and the
//! [`Director`] keeps each event going between commands.

mod clerk;
mod director;
mod games;
mod secretary;
mod steward;

pub(crate) use director::Director;

use std::time::Duration;

use self::secretary::{Secretary, TournamentChange};
use crate::model::{Input, Place, Stale, TournamentId, fresh_seed};
use crate::rating::FIRST_RATING;
use crate::service::runtime::{Allowance, Answer, Runtime, ServiceResult, Voice};
use crate::store::Store;
use crate::tournament::{Act, Plan, Tournament, TournamentCommand, TournamentRefusal, TournamentSignal};
use crate::view::StandingsPage;
use crate::view::tournament::{self as view, Opens, TournamentAction};

#[derive(Clone)]
pub(crate) struct Tournaments {
    store: Store,
    voice: Voice,
    secretary: Secretary,
    pub director: Director,
    /// Joining edits a message and a page is a picture, so each member gets only so many.
    presses: Allowance,
    /// An export reads every game.
    exports: Allowance,
}

impl Tournaments {
    pub fn new(runtime: &Runtime) -> Self {
        let secretary = Secretary::new(runtime);
        Self {
            store: runtime.store.clone(),
            voice: runtime.voice.clone(),
            director: Director::new(runtime, &secretary),
            secretary,
            presses: Allowance::new(40, Duration::from_secs(1)),
            exports: Allowance::new(30, Duration::from_secs(2)),
        }
    }

    pub async fn create(&self, place: Place, input: &Input, plan: &Plan) -> ServiceResult {
        place.require_server()?;
        input.require_organiser()?;
        input.settings.check_allowed(place)?;
        let tournament = Tournament::announce(place, input, plan, fresh_seed() as i64)?;
        self.presses.spend(input.who.id)?;
        if self.secretary.announce(&tournament).await? {
            return Ok(self.voice.tell(input, "tournament-created"));
        }
        match self.load(place, self.latest(place).await?).await? {
            running if running.id == tournament.id => Ok(Answer::Silence),
            running => Err(TournamentRefusal::AnotherRunning(running.conditions.name).into()),
        }
    }

    pub async fn organise(&self, place: Place, input: &Input, act: Act) -> ServiceResult {
        self.command(self.latest(place).await?, input, TournamentCommand::Organise(act)).await
    }

    pub async fn standings(&self, place: Place, input: &Input) -> ServiceResult {
        self.presses.spend(input.who.id)?;
        let tournament = self.load(place, self.latest(place).await?).await?;
        Ok(Answer::Public(view::standings(self.voice.words_for(input), &tournament, 0, Opens::Here)))
    }

    pub async fn export(&self, place: Place, input: &Input) -> ServiceResult {
        self.exports.spend(input.who.id)?;
        let (tournament, words) = (self.load(place, self.latest(place).await?).await?, self.voice.words_for(input));
        let games = self.store.games_named(&tournament.games()).await?;
        self.secretary
            .clerk
            .compute(tournament, move |tournament| Answer::Public(view::export(words, tournament, &games)))
            .await
    }

    pub async fn press(
        &self,
        place: Place,
        input: &Input,
        id: TournamentId,
        action: TournamentAction,
    ) -> ServiceResult {
        self.presses.spend(input.who.id)?;
        let (tournament, words) = (self.load(place, id).await?, self.voice.words_for(input));
        let (page, opens) = match action {
            TournamentAction::Join => {
                let rating =
                    self.store.seeding(place.require_server()?, input.who.id, tournament.conditions.variant).await?;
                return self
                    .command(id, input, TournamentCommand::Join { rating: rating.unwrap_or(FIRST_RATING) })
                    .await;
            }
            TournamentAction::Leave => return self.command(id, input, TournamentCommand::Leave).await,
            TournamentAction::MyGame => (view::my_game(words, &tournament, input.who.id), Opens::Privately),
            TournamentAction::Round { round, page, opens } => {
                (view::round(words, &tournament, round, page, Opens::Here), opens)
            }
            TournamentAction::Standings(StandingsPage { page, opens }) => {
                (view::standings(words, &tournament, page, Opens::Here), opens)
            }
        };
        Ok(if opens == Opens::Here { Answer::Update(page) } else { Answer::Private(page) })
    }

    /// Takes a user's name and id out of every tournament. Their opponent in a running pairing wins it.
    pub async fn forget(&self, input: &Input) -> ServiceResult<()> {
        for id in self.store.tournaments_of(input.who.id).await? {
            self.secretary
                .change(id, TournamentChange::signals(vec![TournamentSignal::Forgotten(input.who.id)], input.at))
                .await?;
        }
        Ok(())
    }

    async fn command(&self, id: TournamentId, input: &Input, command: TournamentCommand) -> ServiceResult {
        let tournament = self
            .secretary
            .change(id, TournamentChange::TournamentCommand(Box::new(input.clone()), command))
            .await?
            .ok_or(Stale)?;
        Ok(Answer::Private(view::acknowledgement(self.voice.words_for(input), &tournament, command)))
    }

    async fn latest(&self, place: Place) -> ServiceResult<TournamentId> {
        place.require_server()?;
        Ok(self.store.latest_tournament(place).await?.ok_or(TournamentRefusal::NoTournament)?)
    }

    /// Nothing crosses servers.
    async fn load(&self, place: Place, id: TournamentId) -> ServiceResult<Tournament> {
        Ok(self
            .store
            .tournament(id)
            .await?
            .filter(|tournament| tournament.place.server == place.server)
            .ok_or(Stale)?)
    }
}
