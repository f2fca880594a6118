//! Beginning a game: here, over an idle one, or in a thread.

use std::time::Duration;

use super::{
    Cause, Challenge, Clock, Contest, Decision, Event, FirstMove, Fixture, Poll, Shown, Table, TableRefusal,
    TimeControl,
};
use crate::model::{GameId, Input, Language, Seat, Snowflake, Strength, Theme, Threads, Time};
use crate::rules::{Color, DrawRule, Game, Position, Variant};

/// What holds for a game whoever plays it. [`Contest`] explains the fields.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Terms {
    pub position: Position,
    pub rule: DrawRule,
    pub language: Language,
    pub theme: Theme,
    pub counts: bool,
    pub teaches: bool,
    pub private: bool,
    pub time: Option<TimeControl>,
    pub first_move: FirstMove,
    pub idle: Duration,
    pub vote_window: Option<Duration>,
    pub series: [i64; 2],
    pub fixture: Option<Fixture>,
}

/// A game against the bot, as asked for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BotGame {
    pub id: GameId,
    /// None for the channel's.
    pub level: Option<Strength>,
    /// The player's.
    pub side: Color,
    pub terms: Terms,
}

/// A game that lacks only a channel.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NewGame {
    pub id: GameId,
    pub seats: [Seat; 2],
    pub terms: Terms,
    pub summoned: [bool; 2],
}

/// A game that has to be played in a thread.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Overflow {
    pub new_game: NewGame,
    /// Why it cannot be played here, unless the server wants a thread for every game.
    pub busy: Option<TableRefusal>,
    /// What to put back if no thread can be opened.
    pub challenge: Option<Challenge>,
}

impl Terms {
    pub(super) fn playable(&self) -> Result<(), TableRefusal> {
        Game::with_rule(self.position, self.rule).outcome().map_or(Ok(()), |_| Err(TableRefusal::AlreadyOver))
    }
}

impl Contest {
    /// `input` is what began it.
    pub fn new(NewGame { id, seats, terms, summoned }: NewGame, input: Snowflake, now: Time) -> Self {
        Self {
            id,
            lowest_level: seats.iter().find_map(Seat::level),
            seats,
            summoned,
            game: Game::with_rule(terms.position, terms.rule),
            language: terms.language,
            theme: terms.theme,
            counts: terms.counts,
            teaches: terms.teaches,
            private: terms.private,
            started_at: now,
            turn_began: now,
            ending: None,
            inputs: [input; 2],
            changes: 1,
            rewound: 0,
            shown: Shown { message: input, ..Shown::default() },
            clock: terms.time.map(|control| Clock { control, left: [control.allowance(); 2] }),
            clock_history: Vec::new(),
            first_move: terms.first_move,
            idle: terms.idle,
            warned: [false; 2],
            reminded: false,
            offers: Vec::new(),
            moves_without_advantage: 0,
            vote_window: terms.vote_window,
            poll: Poll::default(),
            series: terms.series,
            fixture: terms.fixture,
            ratings: None,
        }
    }

    pub fn terms(&self) -> Terms {
        Terms {
            position: self.game.start(),
            rule: self.game.rule(),
            language: self.language,
            theme: self.theme,
            counts: self.counts,
            teaches: self.teaches,
            private: self.private,
            time: self.clock.map(|clock| clock.control),
            first_move: self.first_move,
            idle: self.idle,
            vote_window: self.vote_window,
            series: self.series,
            fixture: self.fixture.clone(),
        }
    }
}

impl Table {
    pub(super) fn play(&mut self, input: &Input, game: &BotGame) -> Decision {
        game.terms.playable()?;
        let level = game.level.unwrap_or(self.level).at(input.step(game.terms.position.variant()));
        let mut seats = [Seat::Bot(level), Seat::Bot(level)];
        let player = if game.terms.vote_window.is_some() { Seat::Crowd } else { Seat::Person };
        seats[game.side.index()] = player(input.who.clone());
        self.seat(input, NewGame { id: game.id, seats, terms: game.terms.clone(), summoned: [false; 2] }, None)
    }

    /// The same game again, from its last board's button.
    pub(super) fn rematch(&mut self, input: &Input, finished: GameId, id: GameId) -> Decision {
        let contest = self.contest.clone().filter(|contest| contest.id == finished && !contest.is_live());
        let contest = contest.ok_or(TableRefusal::Stale)?;
        let Some(bot) = contest.bot_side() else { return self.return_match(input, &contest, id) };
        if contest.is_solo() {
            contest.side_of(input)?;
        }
        let counts = contest.is_solo() && contest.game.start() == contest.game.variant().start();
        let terms = Terms { counts, teaches: false, idle: input.settings.idle, ..contest.terms() };
        self.play(input, &BotGame { id, level: None, side: bot.opponent(), terms })
    }

    /// Begins the game here if the channel is free and the server allows it; else sends it to a thread, or refuses.
    pub(super) fn seat(&mut self, input: &Input, new_game: NewGame, challenge: Option<Challenge>) -> Decision {
        if self.contest.as_ref().is_some_and(|contest| contest.inputs.contains(&input.id)) {
            return Err(TableRefusal::Repeated);
        }
        let busy = self.live().and_then(|contest| {
            let free_in = contest.is_solo().then(|| contest.turn_began + contest.idle - input.at);
            (free_in != Some(Duration::ZERO)).then(|| TableRefusal::Busy { seats: contest.seats.clone(), free_in })
        });
        let is_own = self.live().is_some_and(|contest| contest.side_held_by(input.who.id).is_some());
        match (busy, input.settings.threads) {
            (Some(_), _) if is_own && challenge.is_none() => Err(TableRefusal::OwnGameRunning),
            (Some(busy), Threads::Never) => Err(busy),
            (None, Threads::Never | Threads::WhenBusy) => Ok(self.begin(input, new_game)),
            (busy, _) => {
                self.level =
                    new_game.seats.iter().find_map(Seat::level).filter(|_| busy.is_none()).unwrap_or(self.level);
                if busy.is_none() {
                    self.remember(input, new_game.terms.position.variant());
                }
                Ok(vec![Event::Overflow(Box::new(Overflow { new_game, busy, challenge }))])
            }
        }
    }

    /// A game that merely follows the default leaves the channel following it, so that a new default takes effect.
    fn remember(&mut self, input: &Input, variant: Variant) {
        if input.asked_variant.is_some() || variant != input.usual_variant {
            self.variant = Some(variant);
        }
    }

    fn begin(&mut self, input: &Input, new_game: NewGame) -> Vec<Event> {
        let contest = Contest::new(new_game, input.id, input.at);
        self.level = contest.lowest_level.unwrap_or(self.level);
        self.remember(input, contest.game.variant());
        let displaced = self.contest.replace(contest).filter(Contest::is_live).map(|mut idle| {
            idle.close_unseen(Cause::Abandoned, input.at);
            Event::Displaced(Box::new(idle))
        });
        displaced.into_iter().chain([Event::Board]).collect()
    }
}
