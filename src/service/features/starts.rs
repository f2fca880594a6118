//! Beginning games: against the bot, by the channel's vote, and by challenge.

use std::time::Duration;

use super::Games;
use crate::model::{Ballot, GameId, Input, MATCH_GAMES, Person, Place, Strength, Theme, fresh_seed};
use crate::rules::{Color, DrawRule};
use crate::service::runtime::{Claim, Runtime, Scheduler, ServiceResult, Voice};
use crate::store::Store;
use crate::table::{BotGame, Challenge, Command, FirstMove, Fixture, Purpose, Terms, TimeControl};

/// The options of a new game as the player gave them.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameOptions {
    pub level: Option<Strength>,
    pub side: Option<Color>,
    pub fen: Option<String>,
    pub theme: Option<Theme>,
    /// How long a vote stays open, if the whole channel plays.
    pub vote_window: Option<Duration>,
}

/// The further options of a challenge.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChallengeOptions {
    pub opponent: Option<Person>,
    pub clock: Option<String>,
    pub rated: Option<bool>,
    pub random_opening: bool,
    pub tournament: bool,
    /// How many games the match has.
    pub games: Option<usize>,
    pub ballots: bool,
}

#[derive(Clone)]
pub(crate) struct Starts {
    store: Store,
    voice: Voice,
    scheduler: Scheduler,
    games: Games,
}

impl Starts {
    pub fn new(runtime: &Runtime, games: &Games) -> Self {
        Self {
            store: runtime.store.clone(),
            voice: runtime.voice.clone(),
            scheduler: runtime.scheduler.clone(),
            games: games.clone(),
        }
    }

    async fn terms(&self, place: Place, input: &Input, options: &GameOptions) -> ServiceResult<Terms> {
        input.settings.check_allowed(place)?;
        let position = options.fen.as_ref().map(|fen| input.read_position(fen)).transpose()?;
        Ok(Terms {
            private: input.in_private_thread,
            position: position.unwrap_or(input.variant().start()),
            rule: DrawRule::Standard,
            language: input.language,
            theme: options.theme.unwrap_or(input.settings.theme),
            counts: position.is_none() && options.vote_window.is_none(),
            teaches: !self.store.has_played(input.who.id, input.variant()).await?,
            time: None,
            first_move: FirstMove::default(),
            idle: input.settings.idle,
            vote_window: options.vote_window,
            series: [0; 2],
            fixture: None,
        })
    }

    pub async fn play(&self, place: Place, input: Input, options: GameOptions) -> ServiceResult {
        let terms = self.terms(place, &input, &options).await?;
        // Each of the bot's searches is checked anyway. This spares the player a game that would stop at once.
        self.scheduler.fair_play(Claim::new(place, input.who.id)).await?.check(Purpose::Move, &terms.position)?;
        let game =
            BotGame { id: GameId::fresh(), level: options.level, side: options.side.unwrap_or(Color::White), terms };
        self.games.command(place, input, Command::Play(game)).await
    }

    pub async fn challenge(
        &self,
        place: Place,
        input: Input,
        options: GameOptions,
        invitation: ChallengeOptions,
    ) -> ServiceResult {
        place.require_server()?;
        if [invitation.random_opening, invitation.ballots, options.fen.is_some()].into_iter().filter(|&set| set).count()
            > 1
        {
            return Ok(self.voice.tell(&input, "challenge-two-starts"));
        }
        let games = invitation.games.unwrap_or(1);
        if !MATCH_GAMES.contains(&games) {
            return Ok(self.voice.tell(&input, "plan-games"));
        }
        let mut terms = self.terms(place, &input, &options).await?;
        let is_none = |clock: &String| {
            ["none", "no", "no clock", "-", "нет", "без часов"].contains(&&*clock.trim().to_lowercase())
        };
        if let Some(clock) = invitation.clock.filter(|clock| !is_none(clock)) {
            let Some(control) = TimeControl::read(&clock) else {
                return Ok(self.voice.tell(&input, "clock-unreadable"));
            };
            terms.time = Some(control);
        }
        terms.counts = invitation.rated.unwrap_or(terms.counts);
        if invitation.tournament {
            terms.rule = DrawRule::Tournament;
        }
        if let Some(opponent) = &invitation.opponent {
            terms.teaches |= !self.store.has_played(opponent.id, input.variant()).await?;
        }
        if invitation.random_opening {
            let claim = Claim::new(place, input.who.id);
            let _admitted = self.scheduler.admit(claim)?;
            terms.position = self.scheduler.balanced_opening(claim, input.variant()).await?;
        }
        if invitation.ballots {
            terms.position = Ballot::drawn(input.variant(), fresh_seed() as u32).position;
        }
        if games > 1 || invitation.ballots {
            terms.fixture = Some(Fixture { game: 1, games, ballots: invitation.ballots, tournament: None });
        }
        let (from, side) = (input.who.clone(), options.side.unwrap_or(Color::White));
        let challenge =
            Challenge { id: GameId::fresh(), from, to: invitation.opponent, side, terms, made_at: input.at };
        self.games.command(place, input, Command::Challenge(Box::new(challenge))).await
    }
}
