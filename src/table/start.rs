//! Beginning a game, and when a running one must give way.

use std::time::Duration;

use super::{Cause, Contest, Event, GameId, Input, Language, Refusal, Seat, Shown, Table, Verdict};
use crate::engine::Level;
use crate::render::Theme;
use crate::rules::{Color, Game, Position};

const IDLE: Duration = Duration::from_secs(3600);

/// What holds for a game whoever plays it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Terms {
    /// None for the usual start.
    pub position: Option<Position>,
    pub language: Language,
    pub theme: Theme,
}

/// A game against the bot, as asked for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    pub id: GameId,
    /// None for the channel's.
    pub level: Option<Level>,
    /// The player's.
    pub side: Color,
    pub teaches: bool,
    pub terms: Terms,
}

impl Table {
    pub(super) fn play(&mut self, input: &Input, setup: &Setup) -> Verdict {
        let game = Game::new(setup.terms.position.unwrap_or_else(Position::start));
        if game.outcome().is_some() {
            return Err(Refusal::AlreadyOver);
        }
        let mut events = self.make_room(input)?;
        self.level = setup.level.unwrap_or(self.level);
        let mut seats = [Seat::Bot(self.level), Seat::Bot(self.level)];
        seats[setup.side.index()] = Seat::Person(input.who.clone());
        self.contest = Some(Contest {
            id: setup.id,
            seats,
            game,
            language: setup.terms.language,
            theme: setup.terms.theme,
            lowest_level: Some(self.level),
            counts: setup.terms.position.is_none(),
            teaches: setup.teaches,
            started_at: input.at,
            turn_began: input.at,
            ending: None,
            inputs: [input.id; 2],
            changes: 1,
            shown: Shown { message: input.id, ..Shown::default() },
        });
        events.push(Event::Board);
        Ok(events)
    }

    /// The same game again, from its last board's button.
    pub(super) fn rematch(&mut self, input: &Input, finished: GameId, id: GameId) -> Verdict {
        let contest = self.contest.as_ref().filter(|contest| contest.id == finished && !contest.is_live());
        let contest = contest.ok_or(Refusal::Stale)?;
        let position = Some(contest.game.start()).filter(|&start| start != Position::start());
        let terms = Terms { position, language: contest.language, theme: contest.theme };
        self.play(input, &Setup { id, level: None, side: contest.side_of(input)?, teaches: false, terms })
    }

    /// Closes the running game if it has been idle long enough, and refuses otherwise.
    fn make_room(&mut self, input: &Input) -> Verdict {
        let Ok(contest) = self.live_mut() else { return Ok(Vec::new()) };
        let free_in = contest.turn_began + IDLE - input.at;
        if free_in.is_zero() {
            contest.close_unseen(Cause::Abandoned, input.at);
            Ok(vec![Event::Displaced(Box::new(contest.clone()))])
        } else if contest.side_held_by(input.who.id).is_some() {
            Err(Refusal::OwnGameRunning)
        } else {
            Err(Refusal::Busy { seats: contest.seats.clone(), free_in: Some(free_in) })
        }
    }
}
